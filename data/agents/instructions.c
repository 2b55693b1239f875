// Each agent's instruction files and rules, and the imports that it follows.
#include "model/rules/instructions.h"
#include "model/rules/paths.h"

// clang-format off

#define MISCASED(pattern, name) {pattern, "the name must be " name ", in exactly that case", .move_to = name}
#define MISCASED_AGENTS_MD MISCASED("[Aa][Gg][Ee][Nn][Tt][Ss].[Mm][Dd]", "AGENTS.md")

#define PATTERNS_USE "sends the rule once it works on a matching file"
#define REQUEST_KEY READ_KEY("description", "lets the model ask for the rule by it")
#define BY_PATHS .paths_key = "paths", .shape = READ_KEYS(READ_KEY("paths", PATTERNS_USE))

// Claude Code: seen in 2.1.358. That it reads subfolders' files is from its documentation.

#define CLAUDE_FILE .imports_in = "*", .largest = 4194304
#define CLAUDE_RULES .scoping = {BY_PATHS, .foreign_keys = "globs glob path applyTo", .dot_slash_fails = true, \
    .reader = &CLAUDE_RULE_READER}

static const Reader CLAUDE_RULE_READER = {CLAUDE_PARSER};

static const UnreadFile CLAUDE_UNREAD[] = {
    MISCASED("[Cc][Ll][Aa][Uu][Dd][Ee].[Mm][Dd];.claude/[Cc][Ll][Aa][Uu][Dd][Ee].[Mm][Dd]", "CLAUDE.md"),
    MISCASED("[Cc][Ll][Aa][Uu][Dd][Ee].[Ll][Oo][Cc][Aa][Ll].[Mm][Dd]", "CLAUDE.local.md"),
    {".claude/CLAUDE.local.md", "CLAUDE.local.md belongs beside .claude and not in it", .move_to = "../CLAUDE.local.md"},
    {".claude/rules/**/*.md[cx];.claude/rules/**/*.markdown;~/.claude/rules/**/*.md[cx]", "a rule's name must end in .md", .ending = ".md"},
    MISCASED("~/.claude/[Cc][Ll][Aa][Uu][Dd][Ee].[Mm][Dd]", "CLAUDE.md"),
    {0},
};

const InstructionFile CLAUDE_INSTRUCTIONS[] = {
    {{CLAUDE_MANAGED("CLAUDE.md") ";" CLAUDE_MANAGED(".claude/rules/**/*.md")}, CLAUDE_FILE, CLAUDE_RULES},
    {{"~/.claude/CLAUDE.md;~/.claude/rules/**/*.md"}, CLAUDE_FILE, CLAUDE_RULES},
    {{"CLAUDE.md;.claude/CLAUDE.md;.claude/rules/**/*.md;CLAUDE.local.md", CLIMB_TO_TOP, .outermost_first = true, .reads_below = true},
     CLAUDE_FILE, CLAUDE_RULES, .usual_name = "CLAUDE.md", .unread = CLAUDE_UNREAD},
    {{"AGENTS.md;.claude/AGENTS.md", CLIMB_TO_TOP, .outermost_first = true, .reads_below = true}, CLAUDE_FILE,
     .unless_found = "CLAUDE.md CLAUDE.local.md", .personal = "CLAUDE.local.md"},
    {{"~/.claude/projects/{slug}/memory/MEMORY.md"}, .most_lines = 200},
    {0},
};

const ImportRules CLAUDE_IMPORTS = {.hops = 4, .may_follow = ">", .may_precede = ".,;:!?)]", .reads_like_markdown = true,
    .extensions = "md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv html htm css scss sass less "
        "js ts tsx jsx mjs cjs mts cts py pyi pyw rb erb rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift "
        "sh bash zsh fish ps1 bat cmd env ini cfg conf config properties sql graphql gql proto vue svelte astro ejs hbs "
        "pug jade php pl pm lua r dart ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for cmake make "
        "makefile gradle sbt lock log diff patch"};

// Pi

const InstructionFile PI_INSTRUCTIONS[] = {
    {{".pi/APPEND_SYSTEM.md", .needs = NEEDS_TRUST}},
    {{"~/.pi/agent/APPEND_SYSTEM.md"}, .unless_found = "APPEND_SYSTEM.md"},
    {{"~/.pi/agent/AGENTS.override.md;~/.pi/agent/AGENTS.md;~/.pi/agent/CLAUDE.md", .first_only = true}},
    {{"AGENTS.override.md;AGENTS.md;CLAUDE.md", CLIMB_TO_TOP, .outermost_first = true, .first_only = true}},
    {0},
};

// Codex: seen in 0.177.3

static const UnreadFile CODEX_UNREAD[] = {
    MISCASED_AGENTS_MD,
    {".codex/AGENTS.md", "a project's AGENTS.md belongs beside .codex and not in it", .move_to = "../AGENTS.md"},
    {".codex/rules/**/*.md;~/.codex/rules/**/*.md", "that folder is for .rules files, which allow or forbid commands"},
    {0},
};

const InstructionFile CODEX_INSTRUCTIONS[] = {
    {{"~/.codex/AGENTS.override.md"}, .ignores_imports = true},
    {{"~/.codex/AGENTS.md"}, .unless_found = "AGENTS.override.md", .ignores_imports = true},
    {{"AGENTS.override.md;AGENTS.md", CLIMB_TO_ROOT, .outermost_first = true, .first_only = true,
      .needs = NEEDS_NO_REFUSAL, .more_names = "project_doc_fallback_filenames"},
     .most_bytes = 32768, .bytes_setting = "project_doc_max_bytes", .empty_file_hides = true, .ignores_imports = true,
     .usual_name = "AGENTS.md", .unread = CODEX_UNREAD},
    {0},
};

// Copilot CLI: seen in 1.0.102. That it reads subfolders' files is from its documentation.

#define APPLY_TO .paths_key = "applyTo", .match_all = "**/*", .foreign_keys = "globs glob paths path"
#define COPILOT_RULES .scoping = {APPLY_TO, .shape = READ_KEYS(READ_KEY("applyTo", PATTERNS_USE))}

static const UnreadFile GITHUB_UNREAD[] = {
    {".github/instructions/**/*.md;.github/instructions/**/*.mdc", "a name in that folder must end in .instructions.md",
     .ending = ".instructions.md", .may_be_meant = true},
    {"copilot-instructions.md", "that file belongs in .github", .move_to = ".github/copilot-instructions.md", .may_be_meant = true},
    {".github/copilot_instructions.md;.github/copilot-instruction.md;.github/copilot.instructions.md",
     "the name must be copilot-instructions.md", .move_to = "copilot-instructions.md"},
    {0},
};

const InstructionFile COPILOT_INSTRUCTIONS[] = {
    {{"~/.copilot/copilot-instructions.md;~/.copilot/instructions/**/*.instructions.md"}, COPILOT_RULES,
     .imports_in = "copilot-instructions.md"},
    {{".github/copilot-instructions.md;AGENTS.md;CLAUDE.md;GEMINI.md", CLIMB_TO_ROOT, .outermost_first = true, .reads_below = true},
     .imports_in = "copilot-instructions.md AGENTS.md CLAUDE.md"},
    {{".claude/CLAUDE.md", CLIMB_BETWEEN}, .imports_in = "*"},
    {{".github/instructions/**/*.instructions.md", CLIMB_ENDS, .outermost_first = true}, COPILOT_RULES, .unread = GITHUB_UNREAD},
    {{".claude/rules/*.md", CLIMB_ENDS, .outermost_first = true}, .scoping = {BY_PATHS}},
    {0},
};

const ImportRules COPILOT_IMPORTS = {.hops = 10, .may_follow = "(>\"':", .may_precede = ".,;:!?)\"'", .stays_inside = true,
    .only_relative = true, .borrowed = "CLAUDE.md"};

// Gemini CLI: seen in 0.72.0. That it reads subfolders' files is from its documentation.

const InstructionFile GEMINI_EXTENSION_CONTEXT = {.imports_in = "*"};

const InstructionFile GEMINI_INSTRUCTIONS[] = {
    {{"~/.gemini/GEMINI.md", .more_names = "context.fileName"}, .imports_in = "*"},
    {{"GEMINI.md", CLIMB_TO_ROOT, .outermost_first = true, .reads_below = true, .more_names = "context.fileName"}, .imports_in = "*",
     .usual_name = "GEMINI.md", .unread = ROWS(UnreadFile, MISCASED("[Gg][Ee][Mm][Ii][Nn][Ii].[Mm][Dd]", "GEMINI.md"))},
    {0},
};

const ImportRules GEMINI_IMPORTS = {.hops = 5, .may_start = LOWER UPPER "./~", .stays_inside = true, .leaves_error = true};

// OpenCode: seen in 1.19.5. That it reads subfolders' files is from its source.

#define OPENCODE_FILE(name, off) {name, CLIMB_TO_ROOT_OR_TOP, .reads_below = true, .unless = off}, .blocked_by_folder = true, \
    .ignores_imports = true

const InstructionFile OPENCODE_INSTRUCTIONS[] = {
    {{"~/.config/opencode/AGENTS.md"}, .ignores_imports = true},
    {{"~/.claude/CLAUDE.md", .unless = NO_CLAUDE}, .unless_found = "AGENTS.md"},
    {OPENCODE_FILE("AGENTS.md", NO_PROJECT), .usual_name = "AGENTS.md", .unread = ROWS(UnreadFile, MISCASED_AGENTS_MD)},
    {OPENCODE_FILE("CLAUDE.md", NO_PROJECT " " NO_CLAUDE), .unless_found = "AGENTS.md"},
    {OPENCODE_FILE("CONTEXT.md", NO_PROJECT), .unless_found = "AGENTS.md CLAUDE.md"},
    {{"@instructions", CLIMB_TO_ROOT}},
    {0},
};

// Cursor: from its documentation and its users' reports

const InstructionFile CURSOR_INSTRUCTIONS[] = {
    {{"AGENTS.md", .reads_below = true}},
    {{".cursorrules"}},
    {{".cursor/rules/**/*.mdc", .reads_below = true},
     .scoping = {.paths_key = "globs", .always_key = "alwaysApply", .waits_unless_told = true, .drops_unclosed = true,
        .shape = READ_KEYS(REQUEST_KEY, READ_KEY("globs", PATTERNS_USE), {"alwaysApply", &A_BOOLEAN, .use = "sends the rule at start if it is true"})},
     .unread = ROWS(UnreadFile, {".cursor/rules/**/*.md", "a rule's name must end in .mdc", .ending = ".mdc", .may_be_meant = true})},
    {0},
};

// Cline

const InstructionFile CLINE_INSTRUCTIONS[] = {
    {{"~/.agents/AGENTS.md;~/.cline/rules/*.md"}, .scoping = {BY_PATHS}},
    {{"AGENTS.md;.clinerules;.clinerules/*.md;.cline/rules/*.md"}, .scoping = {BY_PATHS}},
    {0},
};

// VS Code: from its documentation

const InstructionFile VSCODE_INSTRUCTIONS[] = {
    {{".github/copilot-instructions.md;.github/instructions/**/*.instructions.md"},
     .scoping = {APPLY_TO, .waits_unless_told = true, .request_key = "description",
        .shape = READ_KEYS(REQUEST_KEY, READ_KEY("applyTo", PATTERNS_USE), READ_KEY("name", "shows the rule under that name"))},
     .unread = GITHUB_UNREAD},
    {{".claude/rules/**/*.md"}, .scoping = {BY_PATHS}},
    {0},
};

// Windsurf: from its documentation, and a report of 2025 on a rule with no trigger

const InstructionFile WINDSURF_INSTRUCTIONS[] = {
    {{"~/.codeium/windsurf/memories/global_rules.md"}},
    {{"AGENTS.md", .reads_below = true}},
    {{".windsurfrules"}},
    {{".windsurf/rules/*.md", .reads_below = true}, .scoping = {.paths_key = "globs", .mode_key = "trigger", .always_mode = "always_on",
        .paths_mode = "glob", .request_modes = "model_decision manual", .shape = READ_KEYS(REQUEST_KEY, READ_KEY("globs", PATTERNS_USE),
            {"trigger", SHAPE("always_on, glob, model_decision or manual", KIND(STRING), .words = "always_on glob model_decision manual"),
             .use = "decides by it when to send the rule"})}},
    {0},
};

// clang-format on
