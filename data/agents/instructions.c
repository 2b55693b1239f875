// Each agent's instruction files and rules, and the imports that it follows.
#include "model/rules/instructions.h"
#include "model/rules/paths.h"

// clang-format off

// Claude Code

const InstructionFile CLAUDE_INSTRUCTIONS[] = {
    {{"/etc/claude-code/CLAUDE.md;/etc/claude-code/.claude/rules/**/*.md"}, .imports_in = "*", .scoping = {.paths_key = "paths"}},
    {{"~/.claude/CLAUDE.md;~/.claude/rules/**/*.md"}, .imports_in = "*", .scoping = {.paths_key = "paths"}},
    {{"CLAUDE.md;.claude/CLAUDE.md;.claude/rules/**/*.md;CLAUDE.local.md", CLIMB_TO_TOP, .outermost_first = true},
     .imports_in = "*", .scoping = {.paths_key = "paths"}},
    {{"AGENTS.md;.claude/AGENTS.md", CLIMB_TO_TOP, .outermost_first = true}, .unless_found = "CLAUDE.md CLAUDE.local.md", .imports_in = "*"},
    {{"~/.claude/projects/{slug}/memory/MEMORY.md"}, .most_lines = 200},
    {0},
};

const ImportRules CLAUDE_IMPORTS = {.hops = 4, .may_precede = ".", .reads_like_markdown = true};

// Pi

const InstructionFile PI_INSTRUCTIONS[] = {
    {{".pi/APPEND_SYSTEM.md", .needs = NEEDS_TRUST}},
    {{"~/.pi/agent/APPEND_SYSTEM.md"}, .unless_found = "APPEND_SYSTEM.md"},
    {{"~/.pi/agent/AGENTS.override.md;~/.pi/agent/AGENTS.md;~/.pi/agent/CLAUDE.md", .first_only = true}},
    {{"AGENTS.override.md;AGENTS.md;CLAUDE.md", CLIMB_TO_TOP, .outermost_first = true, .first_only = true}},
    {0},
};

// Codex

const InstructionFile CODEX_INSTRUCTIONS[] = {
    {{"~/.codex/AGENTS.override.md"}},
    {{"~/.codex/AGENTS.md"}, .unless_found = "AGENTS.override.md"},
    {{"AGENTS.override.md;AGENTS.md", CLIMB_TO_ROOT, .outermost_first = true, .first_only = true,
      .needs = NEEDS_NO_REFUSAL, .more_names = "project_doc_fallback_filenames"},
     .most_bytes = 32768, .bytes_setting = "project_doc_max_bytes"},
    {0},
};

// Copilot CLI

const InstructionFile COPILOT_INSTRUCTIONS[] = {
    {{"~/.copilot/copilot-instructions.md;~/.copilot/instructions/**/*.instructions.md"}, .scoping = {.paths_key = "applyTo"}},
    {{".github/copilot-instructions.md;AGENTS.md;CLAUDE.md;GEMINI.md", CLIMB_TO_ROOT, .outermost_first = true},
     .imports_in = "AGENTS.md CLAUDE.md"},
    {{".claude/CLAUDE.md", CLIMB_BETWEEN}, .imports_in = "*"},
    {{".github/instructions/**/*.instructions.md", CLIMB_ENDS, .outermost_first = true}, .scoping = {.paths_key = "applyTo"}},
    {{".claude/rules/*.md", CLIMB_ENDS, .outermost_first = true}, .scoping = {.paths_key = "paths"}},
    {0},
};

const ImportRules COPILOT_IMPORTS = {.hops = 10, .may_follow = "(", .may_precede = ".)", .stays_inside = true};

// Gemini CLI

const InstructionFile GEMINI_EXTENSION_CONTEXT = {.imports_in = "*"};

const InstructionFile GEMINI_INSTRUCTIONS[] = {
    {{"~/.gemini/GEMINI.md", .more_names = "context.fileName"}, .imports_in = "*"},
    {{"GEMINI.md", CLIMB_TO_ROOT, .outermost_first = true, .more_names = "context.fileName"}, .imports_in = "*"},
    {0},
};

const ImportRules GEMINI_IMPORTS = {.hops = 5, .stays_inside = true};

// OpenCode

const InstructionFile OPENCODE_INSTRUCTIONS[] = {
    {{"~/.config/opencode/AGENTS.md"}},
    {{"~/.claude/CLAUDE.md", .unless = NO_CLAUDE}, .unless_found = "AGENTS.md"},
    {{"AGENTS.md", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}},
    {{"CLAUDE.md", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT " " NO_CLAUDE}, .unless_found = "AGENTS.md"},
    {{"CONTEXT.md", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, .unless_found = "AGENTS.md CLAUDE.md"},
    {{"@instructions", CLIMB_TO_ROOT}},
    {0},
};

// Cursor

const InstructionFile CURSOR_INSTRUCTIONS[] = {
    {{"AGENTS.md;.cursorrules;.cursor/rules/**/*.mdc"}, .scoping = {.always_key = "alwaysApply", .needs_always = true}},
    {{".cursor/rules/*.md"}, .scoping = {.paths_key = "globs", .always_key = "alwaysApply"}},
    {0},
};

// Cline

const InstructionFile CLINE_INSTRUCTIONS[] = {
    {{"~/.agents/AGENTS.md;~/.cline/rules/*.md"}, .scoping = {.paths_key = "paths"}},
    {{"AGENTS.md;.clinerules;.clinerules/*.md;.cline/rules/*.md"}, .scoping = {.paths_key = "paths"}},
    {0},
};

// VS Code

const InstructionFile VSCODE_INSTRUCTIONS[] = {
    {{".github/copilot-instructions.md;.github/instructions/**/*.instructions.md"}, .scoping = {.paths_key = "applyTo"}},
    {{".claude/rules/**/*.md"}, .scoping = {.paths_key = "paths"}},
    {0},
};

// Windsurf

const InstructionFile WINDSURF_INSTRUCTIONS[] = {
    {{"~/.codeium/windsurf/memories/global_rules.md"}},
    {{"AGENTS.md;.windsurfrules;.windsurf/rules/*.md"}, .scoping = {.mode_key = "trigger", .modes = "glob model_decision manual"}},
    {0},
};

// clang-format on
