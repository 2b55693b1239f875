// Each agent's settings files, and the settings that turn things off.
#include "model/rules/settings.h"
#include "model/rules/paths.h"

// clang-format off

#define SKILLS (1U << ITEM_SKILL | 1U << ITEM_COMMAND)
#define SERVERS (1U << ITEM_SERVER)

// For a file of which only the syntax is known.
static const SettingsRules UNCHECKED = {&AN_OBJECT, .bad_syntax = LOSES_FILE};

// Claude Code

// Seen in 2.1.358. The path on macOS is from its documentation.
static const SettingsRules CLAUDE = {&CLAUDE_SETTINGS_SHAPE, .bad_syntax = LOSES_FILE, .bad_value = LOSES_VALUE};
static const SettingsRules CLAUDE_MANAGED = {&CLAUDE_SETTINGS_SHAPE, .bad_syntax = LOSES_START, .bad_value = LOSES_VALUE, .most = LOSES_VALUE};

const SettingsFile CLAUDE_SETTINGS[] = {
    {{"~/.claude/settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE},
    {{".claude/settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE},
    {{".claude/settings.local.json", CLIMB_ENDS, .outermost_first = true}, SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE},
    {{"/etc/claude-code/managed-settings.json;/Library/Application Support/ClaudeCode/managed-settings.json"},
     SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE_MANAGED},
    {0},
};

const Switch CLAUDE_SWITCHES[] = {
    {"skillOverrides.$name", .is = "off", .kinds = SKILLS, .spares_plugins = true, .state = STATE_DISABLED},
    {"skillOverrides.$name", .is = "user-invocable-only", .kinds = SKILLS, .spares_plugins = true, .state = STATE_HIDDEN},
    {"skillOverrides.$name", .is = "name-only", .kinds = SKILLS, .spares_plugins = true, .state = STATE_LOADED},
    {"strictPluginOnlyCustomization", .is = "true", .lists = "skills", .kinds = SKILLS, .set_at = LEVEL_MACHINE,
     .affects = LEVEL_USER | LEVEL_PROJECT, .spares_plugins = true, .state = STATE_DISABLED},
    {"disabledMcpjsonServers", .lists = "$name", .kinds = SERVERS, .only_in = ".mcp.json", .spares_plugins = true, .state = STATE_DISABLED},
    {"projects.$project.disabledMcpjsonServers", .lists = "$name", .file = "~/.claude.json", .kinds = SERVERS,
     .only_in = ".mcp.json", .spares_plugins = true, .state = STATE_DISABLED},
    {"projects.$project.disabledMcpServers", .lists = "$name", .file = "~/.claude.json", .kinds = SERVERS, .state = STATE_DISABLED},
    {"permissions.deny", .lists = "mcp__$toolname", .kinds = SERVERS, .state = STATE_DISABLED},
    {"claudeMdExcludes", .match = MATCH_PATH, .kinds = 1U << ITEM_INSTRUCTION, .affects = LEVEL_USER | LEVEL_PROJECT, .state = STATE_DISABLED},
    {"disableAllHooks", .is = "true", .kinds = 1U << ITEM_HOOK, .state = STATE_DISABLED},
    {0},
};

// Pi

const SettingsFile PI_SETTINGS[] = {
    {{"~/.pi/agent/settings.json"}, SYNTAX_BOM, &UNCHECKED},
    {{".pi/settings.json", .needs = NEEDS_TRUST}, SYNTAX_BOM, &UNCHECKED},
    {0},
};

// Codex

// Seen in 0.177.3.
static const SettingsRules CODEX = {&AN_OBJECT, .bad_syntax = LOSES_START, .bad_value = LOSES_START, .waits_for_trust = true};

const SettingsFile CODEX_SETTINGS[] = {
    {{"/etc/codex/config.toml;~/.codex/config.toml"}, SYNTAX_TOML, &CODEX},
    {{".codex/config.toml", CLIMB_TO_ROOT, .outermost_first = true, .needs = NEEDS_TRUST}, SYNTAX_TOML, &CODEX},
    {0},
};

const Switch CODEX_SWITCHES[] = {
    {"skills.bundled.enabled", .is = "false", .kinds = SKILLS, .system_only = true, .state = STATE_DISABLED},
    {"skills.include_instructions", .is = "false", .kinds = SKILLS, .state = STATE_HIDDEN},
    {0},
};

// Copilot CLI

// Seen in 1.0.102.
static const SettingsRules COPILOT = {&AN_OBJECT, .bad_syntax = LOSES_FILE, .bad_value = LOSES_FILE};

const SettingsFile COPILOT_SETTINGS[] = {
    {{"~/.copilot/settings.json"}, SYNTAX_JSONC, &COPILOT},
    {{".claude/settings.json", CLIMB_ROOT_ALONE, .needs = NEEDS_TRUST}, SYNTAX_JSONC, &UNCHECKED,
     .only_keys = "enabledPlugins extraKnownMarketplaces"},
    {{".github/copilot/settings.json;.github/copilot/settings.local.json", CLIMB_ROOT_ALONE,
      .needs = NEEDS_TRUST}, SYNTAX_JSONC, &COPILOT},
    {0},
};

const Switch COPILOT_SWITCHES[] = {
    {"disabledSkills", .lists = "$name", .kinds = SKILLS, .state = STATE_DISABLED},
    {"disabledSkills", .lists = "$plugin:$name", .kinds = SKILLS, .state = STATE_DISABLED},
    {"disabledMcpServers", .lists = "$name", .kinds = SERVERS, .state = STATE_DISABLED},
    {0},
};

// Gemini CLI

// Seen in 0.72.0.
static const SettingsRules GEMINI = {&AN_OBJECT, .bad_syntax = LOSES_START, .bad_value = LOSES_VALUE};

const SettingsFile GEMINI_SETTINGS[] = {
    {{"~/.gemini/settings.json"}, SYNTAX_COMMENTS, &GEMINI},
    {{".gemini/settings.json", .needs = NEEDS_TRUST}, SYNTAX_COMMENTS, &GEMINI},
    {{GEMINI_SYSTEM_SETTINGS}, SYNTAX_COMMENTS, &GEMINI},
    {0},
};

const Switch GEMINI_SWITCHES[] = {
    {"skills.disabled", .lists = "$name", .match = MATCH_ANY_CASE, .kinds = 1U << ITEM_SKILL, .state = STATE_DISABLED},
    {"skills.enabled", .is = "false", .kinds = 1U << ITEM_SKILL, .state = STATE_DISABLED},
    {"mcp.excluded", .lists = "$name", .strongest_only = true, .kinds = SERVERS, .state = STATE_DISABLED},
    {"$name.enabled", .is = "false", .file = "~/.gemini/mcp-server-enablement.json", .kinds = SERVERS, .state = STATE_DISABLED},
    {0},
};

// OpenCode

// Seen in 1.19.5.
static const SettingsRules OPENCODE = {&AN_OBJECT, .bad_syntax = LOSES_START, .bad_value = LOSES_START};

const SettingsFile OPENCODE_SETTINGS[] = {
    OPENCODE_CONFIGS(SYNTAX_JSONC, &OPENCODE),
    {0},
};

// clang-format on
