// Where each agent looks for subagents, and what it accepts in one.
#include "model/rules/subagents.h"

// clang-format off

// Claude Code

static const Reader CLAUDE_SUBAGENT = {CLAUDE_PARSER, .no_name = THEN_REJECT, .odd_name = THEN_REJECT, .no_description = THEN_REJECT};
static const Reader CLAUDE_PLUGIN_SUBAGENT = {CLAUDE_PARSER, .survives_bad_yaml = true};

const Source CLAUDE_PLUGIN_SUBAGENTS = {.walk = &CLAUDE_COMMAND_FOLDERS, .reader = &CLAUDE_PLUGIN_SUBAGENT, .kind = ITEM_SUBAGENT, .prefixed = true};

const SubagentRules CLAUDE_SUBAGENTS = {.sources = ROWS(Source,
    {{".claude/agents", CLIMB_TO_ROOT_OR_HOME}, &NESTED_MARKDOWN, &CLAUDE_SUBAGENT, ITEM_SUBAGENT},
    {{"~/.claude/agents"}, &NESTED_MARKDOWN, &CLAUDE_SUBAGENT, ITEM_SUBAGENT})};

// Codex

static const Reader CODEX_SUBAGENT = {.no_description = THEN_KEEP, .empty_description = THEN_KEEP};
static const Walk FLAT_TOML = {.extension = ".toml"};

const SubagentRules CODEX_SUBAGENTS = {.sources = ROWS(Source,
    {{".codex/agents", CLIMB_TO_ROOT, .needs = NEEDS_TRUST}, &FLAT_TOML, &CODEX_SUBAGENT, ITEM_SUBAGENT},
    {{"~/.codex/agents"}, &FLAT_TOML, &CODEX_SUBAGENT, ITEM_SUBAGENT})};

const SubagentRules COPILOT_SUBAGENTS = {0};
const SubagentRules GEMINI_SUBAGENTS = {0};
const SubagentRules OPENCODE_SUBAGENTS = {0};
const SubagentRules CURSOR_SUBAGENTS = {0};
const SubagentRules VSCODE_SUBAGENTS = {0};

// clang-format on
