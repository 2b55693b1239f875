// The settings that turn things off. `make check-agents` writes those that have `files`, and asks
// the agent. Pi's are from a run of 1.10.0 and its manual, and the editors' from their manuals.
#include "model/rules/switches.h"

// clang-format off

#define SKILLS (1U << ITEM_SKILL | 1U << ITEM_COMMAND)
#define TRUE_SKILLS (1U << ITEM_SKILL)
#define SERVERS (1U << ITEM_SERVER)
#define HOOKS (1U << ITEM_HOOK)
#define SUBAGENTS (1U << ITEM_SUBAGENT)

#define DISABLES .state = STATE_DISABLED
#define DISABLES_APART .state = STATE_DISABLED, .is_read_apart = true
#define WHEN_FALSE .is = "false", .on = "true"
#define ENTRY_SWITCH .kinds = SERVERS, .spares_plugins = true, .is_in_entry = true, DISABLES_APART

// Claude Code

#define CLAUDE_FILES .files = {".claude/settings.local.json;./.claude/settings.local.json", "./.claude/settings.json", "~/.claude/settings.json"}
#define OVERRIDE(value) "skillOverrides.$name", .is = (value), .on = "on", .kinds = SKILLS, .spares_plugins = true, \
    .instead = "Remove the override. Only the whole plugin can be turned off, under 'enabledPlugins'"

const Switch CLAUDE_SWITCHES[] = {
    {OVERRIDE("off"), DISABLES, CLAUDE_FILES},
    {OVERRIDE("user-invocable-only"), .state = STATE_HIDDEN},
    {OVERRIDE("name-only"), .state = STATE_LOADED},
    {"strictPluginOnlyCustomization", .is = "true", .lists = "skills", .kinds = SKILLS, .set_at = LEVEL_MACHINE,
     .affects = LEVEL_USER | LEVEL_PROJECT, .spares_plugins = true, DISABLES},
    {"deniedMcpServers", .lists = "$name", .element_key = "serverName", .kinds = SERVERS, DISABLES_APART, CLAUDE_FILES},
    {"disabledMcpjsonServers", .lists = "$name", .kinds = SERVERS, .only_in = ".mcp.json", .spares_plugins = true, DISABLES,
     .instead = "List it under 'deniedMcpServers' instead, as {\"serverName\": \"$name\"}"},
    {"projects.$project.disabledMcpjsonServers", .lists = "$name", .file = "~/.claude.json", .kinds = SERVERS,
     .only_in = ".mcp.json", .spares_plugins = true, DISABLES},
    {"projects.$project.disabledMcpServers", .lists = "$name", .file = "~/.claude.json", .kinds = SERVERS, DISABLES},
    // The tools are hidden, but the process starts.
    {"permissions.deny", .lists = "mcp__$toolname", .kinds = SERVERS, .state = STATE_HIDDEN},
    {"permissions.deny", .lists = "mcp__$toolname__*", .kinds = SERVERS, .state = STATE_HIDDEN},
    {"permissions.deny", .lists = "Agent($name)", .kinds = SUBAGENTS, DISABLES, CLAUDE_FILES},
    {"permissions.deny", .lists = "Task($name)", .kinds = SUBAGENTS, DISABLES},
    {"enabledPlugins.$name", WHEN_FALSE, .kinds = WHOLE_PLUGINS, DISABLES_APART, CLAUDE_FILES},
    {"claudeMdExcludes", .match = MATCH_PATH, .kinds = 1U << ITEM_INSTRUCTION, .affects = LEVEL_USER | LEVEL_PROJECT, DISABLES},
    {"disableAllHooks", .is = "true", .kinds = HOOKS, DISABLES},
    {"allowManagedHooksOnly", .is = "true", .kinds = HOOKS, .set_at = LEVEL_MACHINE, .affects = LEVEL_USER | LEVEL_PROJECT, DISABLES},
    {0},
};

// Pi. Each level's list filters only that level's skills.

#define PI_FILTER "skills", .lists = "!$folder", .kinds = TRUE_SKILLS, .spares_plugins = true, DISABLES_APART

const Switch PI_SWITCHES[] = {
    {PI_FILTER, .affects = LEVEL_PROJECT, .files[SCOPE_PROJECT] = "./.pi/settings.json"},
    {PI_FILTER, .affects = LEVEL_USER, .files[SCOPE_USER] = "~/.pi/agent/settings.json"},
    {"mcpServers.$name.enabled", WHEN_FALSE, ENTRY_SWITCH, .files[SCOPE_PROJECT] = "./.pi/mcp.json"},
    {0},
};

// Codex. It ignores [[skills.config]] in a project, but a path there names one project's skill.

#define CODEX_HOME_FILE "~/.codex/config.toml"
#define CODEX_FILES .files = {NULL, ".codex/config.toml", CODEX_HOME_FILE}
#define SKILL_TABLE(by) "skills.config", .lists = "$" by, .element_key = by, .flag = "enabled", .kinds = TRUE_SKILLS, DISABLES_APART

const Switch CODEX_SWITCHES[] = {
    {SKILL_TABLE("path"), .spares_plugins = true, .affects = LEVEL_PROJECT, .files[SCOPE_LOCAL] = CODEX_HOME_FILE},
    {SKILL_TABLE("path"), .spares_plugins = true, .affects = LEVEL_USER | LEVEL_MACHINE, .files[SCOPE_USER] = CODEX_HOME_FILE},
    {SKILL_TABLE("name"), .files[SCOPE_USER] = CODEX_HOME_FILE},
    {"mcp_servers.$name.enabled", WHEN_FALSE, ENTRY_SWITCH, .needs_transport = true, CODEX_FILES},
    {"plugins.$id.mcp_servers.$name.enabled", WHEN_FALSE, .kinds = SERVERS, .plugins_only = true, DISABLES_APART, CODEX_FILES},
    {"plugins.$name.enabled", WHEN_FALSE, .kinds = WHOLE_PLUGINS, DISABLES_APART, CODEX_FILES},
    {"features.hooks", .is = "false", .kinds = HOOKS, DISABLES},
    {"skills.bundled.enabled", .is = "false", .kinds = SKILLS, .system_only = true, DISABLES},
    {"skills.include_instructions", .is = "false", .kinds = SKILLS, .state = STATE_HIDDEN},
    {0},
};

// Copilot CLI

#define COPILOT_HOME_FILE "~/.copilot/settings.json"
#define COPILOT_FILES .files = {".github/copilot/settings.local.json", ".github/copilot/settings.json", COPILOT_HOME_FILE}

const Switch COPILOT_SWITCHES[] = {
    {"disabledSkills", .lists = "$name", .kinds = SKILLS, DISABLES, COPILOT_FILES,
     .doubt = "'copilot -p' lists a skill that only a project's settings disable"},
    {"disabledSkills", .lists = "$plugin:$name", .kinds = SKILLS, DISABLES},
    {"disabledMcpServers", .lists = "$name", .kinds = SERVERS, DISABLES, COPILOT_FILES},
    {"mcpServers.$name.disabled", .is = "true", ENTRY_SWITCH},
    {"subagents.disabledSubagents", .lists = "$name", .kinds = SUBAGENTS, DISABLES, .files[SCOPE_USER] = COPILOT_HOME_FILE},
    {"enabledPlugins.$name", WHEN_FALSE, .kinds = WHOLE_PLUGINS, .names = "*@*", DISABLES_APART, COPILOT_FILES},
    {"installedPlugins", .lists = "$name", .element_key = "name", .flag = "enabled", .file = "~/.copilot/config.json",
     .kinds = WHOLE_PLUGINS, DISABLES_APART, .files[SCOPE_USER] = "~/.copilot/config.json"},
    {"disableAllHooks", .is = "true", .kinds = HOOKS, .affects = LEVEL_USER | LEVEL_PROJECT, DISABLES},
    {0},
};

// Gemini CLI

#define GEMINI_FILES .files = {NULL, "./.gemini/settings.json", "~/.gemini/settings.json"}
#define ENABLEMENT "~/.gemini/extensions/extension-enablement.json"
#define EXTENSION_IN(folders) "$name.overrides", .lists = "!" folders, .on = folders, .file = ENABLEMENT, .kinds = WHOLE_PLUGINS, DISABLES_APART

const Switch GEMINI_SWITCHES[] = {
    {"skills.disabled", .lists = "$name", .match = MATCH_ANY_CASE, .kinds = TRUE_SKILLS, DISABLES, GEMINI_FILES},
    {"skills.enabled", .is = "false", .kinds = TRUE_SKILLS, DISABLES},
    {"mcp.excluded", .lists = "$name", .strongest_only = true, .kinds = SERVERS, DISABLES, GEMINI_FILES},
    {"$name.enabled", WHEN_FALSE, .file = "~/.gemini/mcp-server-enablement.json", .kinds = SERVERS, DISABLES},
    {"agents.overrides.$name.enabled", WHEN_FALSE, .kinds = SUBAGENTS, DISABLES, GEMINI_FILES},
    {EXTENSION_IN("$start/*"), .files[SCOPE_LOCAL] = ENABLEMENT},
    {EXTENSION_IN("/*"), .files[SCOPE_USER] = ENABLEMENT},
    {"hooksConfig.enabled", .is = "false", .kinds = HOOKS, DISABLES},
    {0},
};

// OpenCode

#define OPENCODE_FILES .files = {NULL, OPENCODE_PROJECT_FILES, OPENCODE_USER_FILES}

const Switch OPENCODE_SWITCHES[] = {
    {"permission.skill.$name", .is = "deny", .on = "allow", .wildcard = "*", .kinds = TRUE_SKILLS, .state = STATE_HIDDEN,
     .is_read_apart = true, OPENCODE_FILES},
    {"mcp.$name.enabled", WHEN_FALSE, ENTRY_SWITCH, OPENCODE_FILES},
    {"mcp.$name.disabled", .is = "true", ENTRY_SWITCH},
    {"agent.$name.disable", .is = "true", .kinds = SUBAGENTS, DISABLES_APART, OPENCODE_FILES},
    {0},
};

// Cline and Windsurf

const Switch EDITOR_SWITCHES[] = {
    {"mcpServers.$name.disabled", .is = "true", ENTRY_SWITCH},
    {0},
};

// clang-format on
