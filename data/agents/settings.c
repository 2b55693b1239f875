// Each agent's settings files.
#include "model/rules/settings.h"
#include "model/rules/paths.h"
#include "model/rules/tools.h"

// clang-format off

#define MISNAMED(paths, name) {{paths}, .role = ROLE_UNREAD, .right_name = (name)}
#define ABOVE_THE_START(path) {{path, CLIMB_ABOVE}, .role = ROLE_UNREAD, .cause = "it is above the starting folder", \
    .effect = "does not apply it to a session that starts here", .advice = "Start the agent in that project's own folder"}

// For a file of which only the syntax is known.
static const SettingsRules UNCHECKED = {&AN_OBJECT, .bad_syntax = LOSES_FILE};

// Claude Code

// Seen in 2.1.358. The path on macOS and the names of the styles are from its documentation.
static const PermissionRules CLAUDE_PERMISSIONS = {
    .tools = CLAUDE_TOOLS, .former_tools = CLAUDE_FORMER_TOOLS, .domain_tool = "WebFetch",
    .path_tools = ROWS(PathTool, {"Read", "Read"}, {"Glob", "Read"}, {"Edit", "Edit"}, {"Write", "Edit"},
        {"MultiEdit", "Edit"}, {"NotebookEdit", "Edit"})};
static const SettingsRules CLAUDE = {&CLAUDE_SETTINGS_SHAPE, .bad_syntax = LOSES_FILE, .bad_value = LOSES_FILE,
    .permissions = &CLAUDE_PERMISSIONS};
static const SettingsRules CLAUDE_MANAGED = {&CLAUDE_SETTINGS_SHAPE, .bad_syntax = LOSES_START, .bad_value = LOSES_VALUE,
    .most = LOSES_VALUE, .permissions = &CLAUDE_PERMISSIONS};
static const SettingsRules CLAUDE_OWN_POLICY = {&CLAUDE_SETTINGS_SHAPE, .bad_syntax = LOSES_FILE, .bad_value = LOSES_VALUE,
    .most = LOSES_VALUE, .permissions = &CLAUDE_PERMISSIONS};

// In Windows's registry. Its rank among the managed files was seen in 2.1.358, under Wine.
#define CLAUDE_POLICY_VALUE "/SOFTWARE/Policies/ClaudeCode/Settings"

const SettingsFile CLAUDE_SETTINGS[] = {
    {{"~/.claude/settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE},
    {{".claude/settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE},
    {{".claude/settings.local.json", CLIMB_ENDS, .outermost_first = true}, SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE},
    {{"/HKCU" CLAUDE_POLICY_VALUE}, SYNTAX_JSON, &CLAUDE_OWN_POLICY, .policy = POLICY_FALLBACK},
    {{CLAUDE_MANAGED("managed-settings.json") ";" CLAUDE_MANAGED("managed-settings.d/[!.]*.json")},
     SYNTAX_BOM | SYNTAX_EMPTY, &CLAUDE_MANAGED, .policy = POLICY_MANAGED},
    {{"/HKLM" CLAUDE_POLICY_VALUE}, SYNTAX_JSON, &CLAUDE_MANAGED, .policy = POLICY_MANAGED, .merged_by = "managedSourcesBehavior"},
    {{"~/.claude/output-styles/*.md;.claude/output-styles/*.md", CLIMB_TO_ROOT, .outermost_first = true}, .role = ROLE_OUTPUT_STYLES,
     .built_in = "default concise explanatory learning proactive"},
    ABOVE_THE_START(".claude/settings.json"),
    MISNAMED("~/.claude/settings.jsonc;~/.claude/setting.json;.claude/settings.jsonc;.claude/setting.json", "settings.json"),
    MISNAMED(".claude/local.settings.json;.claude/settings-local.json;.claude/settings.local.jsonc", "settings.local.json"),
    {{".claude/settings.yaml;.claude/settings.yml;.claude/settings.toml;.claude/permissions.json"}, .role = ROLE_UNREAD,
     .advice = "Put the settings in .claude/settings.json"},
    {{".claudeignore"}, .role = ROLE_UNREAD, .cause = "no file of this name is read", .effect = "can still read the files that it lists",
     .advice = "Write each path as a rule in 'permissions.deny' of .claude/settings.json, such as Read(./secrets/**)"},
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
static const SettingsRules CODEX = {&CODEX_SETTINGS_SHAPE, .bad_syntax = LOSES_START, .bad_value = LOSES_START, .waits_for_trust = true,
    .file_key = "model_instructions_file", .open_tables = "marketplaces.* mcp_servers.* model_providers.* notice plugins.* projects.* tui"};

const SettingsFile CODEX_SETTINGS[] = {
    {{CODEX_SYSTEM("config.toml") ";~/.codex/config.toml"}, SYNTAX_TOML, &CODEX},
    {{".codex/config.toml", CLIMB_TO_ROOT, .outermost_first = true, .needs = NEEDS_TRUST}, SYNTAX_TOML, &CODEX},
    {{"~/.codex/rules/*.rules"}, .rules = &CODEX, .role = ROLE_COMMAND_RULES},
    {{".codex/rules/*.rules", CLIMB_TO_ROOT, .outermost_first = true, .needs = NEEDS_TRUST}, .rules = &CODEX, .role = ROLE_COMMAND_RULES},
    {{"~/.codex/rules/*.md;.codex/rules/*.md"}, .role = ROLE_UNREAD, .cause = "only .rules files, which govern commands, are read in this folder",
     .effect = "does not send it", .advice = "Put the text in AGENTS.md"},
    MISNAMED("~/.codex/settings.toml;.codex/settings.toml;.codex/codex.toml", "config.toml"),
    {{"~/.codex/config.yaml;~/.codex/settings.json;.codex/config.yaml;.codex/settings.json"}, .role = ROLE_UNREAD,
     .advice = "Put the settings in config.toml, in the same folder"},
    {0},
};

// Copilot CLI

// Seen in 1.0.102, for the user's file. What a bad value costs in a repository's file was not seen.
static const SettingsRules COPILOT = {&COPILOT_SETTINGS_SHAPE, .bad_syntax = LOSES_FILE, .bad_value = LOSES_FILE};
static const SettingsRules COPILOT_PROJECT = {&COPILOT_PROJECT_SETTINGS_SHAPE, .bad_syntax = LOSES_FILE, .bad_value = LOSES_VALUE};

#define PLUGIN_KEYS "enabledPlugins extraKnownMarketplaces"

const SettingsFile COPILOT_SETTINGS[] = {
    {{"~/.copilot/settings.json"}, SYNTAX_JSONC, &COPILOT},
    {{".claude/settings.json", CLIMB_ROOT_ALONE, .needs = NEEDS_TRUST}, SYNTAX_JSONC, &UNCHECKED,
     .only_keys = PLUGIN_KEYS, .repository_keys = PLUGIN_KEYS},
    {{".github/copilot/settings.json;.github/copilot/settings.local.json", CLIMB_ROOT_ALONE,
      .needs = NEEDS_TRUST}, SYNTAX_JSONC, &COPILOT_PROJECT, .repository_keys = PLUGIN_KEYS},
    {{".copilot/settings.json;.github/copilot-settings.json"}, .role = ROLE_UNREAD, .advice = "Put the settings in .github/copilot/settings.json"},
    {0},
};

// Gemini CLI

// Seen in 0.72.0.
static const SettingsRules GEMINI = {&GEMINI_SETTINGS_SHAPE, .bad_syntax = LOSES_START, .bad_value = LOSES_VALUE};

const SettingsFile GEMINI_SETTINGS[] = {
    {{"~/.gemini/settings.json"}, SYNTAX_COMMENTS, &GEMINI},
    {{".gemini/settings.json", .needs = NEEDS_TRUST}, SYNTAX_COMMENTS, &GEMINI},
    {{GEMINI_SYSTEM_SETTINGS}, SYNTAX_COMMENTS, &GEMINI},
    ABOVE_THE_START(".gemini/settings.json"),
    MISNAMED("~/.gemini/settings.jsonc;.gemini/settings.jsonc;.gemini/setting.json", "settings.json"),
    {{".gemini/settings.local.json"}, .role = ROLE_UNREAD, .advice = "Put the settings in .gemini/settings.json or ~/.gemini/settings.json"},
    {0},
};

// OpenCode

// Seen in 1.19.5.
static const SettingsRules OPENCODE = {&OPENCODE_SETTINGS_SHAPE, .bad_syntax = LOSES_START, .bad_value = LOSES_START, .expands_files = true};

const SettingsFile OPENCODE_SETTINGS[] = {
    OPENCODE_CONFIGS(SYNTAX_JSONC, &OPENCODE),
    MISNAMED("~/.config/opencode/settings.json;.opencode/config.json;.opencode/settings.json", "opencode.json"),
    {0},
};

// clang-format on
