// Where each agent reads MCP servers, and its dialect for an entry.
#include "model/rules/launches.h"
#include "model/rules/paths.h"

// clang-format off

const ServerFile PLUGIN_SERVER_FILE = {.syntax = SYNTAX_JSON, .key = "mcpServers", .may_be_bare = true};

const McpRules NO_MCP = {0};

// Claude Code

const McpRules CLAUDE_MCP = {.entries = &CLAUDE_ENTRIES, .launch = &CLAUDE_LAUNCH,
    .files = ROWS(ServerFile,
        {{"~/.claude.json"}, SYNTAX_BOM, "mcpServers"},
        {{".mcp.json", CLIMB_TO_TOP, .outermost_first = true}, SYNTAX_BOM, "mcpServers"},
        {{"~/.claude.json"}, SYNTAX_BOM, "projects.$project_small_drive.mcpServers"},
        {{"~/.claude.json"}, SYNTAX_BOM, "projects.$project.mcpServers"},
        {{CLAUDE_MANAGED("managed-mcp.json")}, SYNTAX_BOM, "mcpServers", .exclusive = true}),
    .mistaken = ROWS(ServerFile,
        {{"~/.claude/settings.json;~/.claude/settings.local.json;~/.claude/mcp.json;~/.claude/.mcp.json;~/.claude/mcp_servers.json"}},
        {{".claude/settings.json;.claude/settings.local.json;.claude/mcp.json;.claude/.mcp.json;.claude/mcp_servers.json"}}),
    .advice = ".mcp.json in the project, or to ~/.claude.json for every project",
    .useless_keys = "disabled enabled",
    .expands = EXPANDS_BRACES, .tool_prefix = "mcp__$server__", .instructions_cap = 4096, .description_cap = 4096,
    .exposure = SENDS_NAMES, .exposed_by = "alwaysLoad=true", .exposing_variable = "ENABLE_TOOL_SEARCH=false"};

// Pi

const McpRules PI_MCP = {.launch = &PI_LAUNCH,
    .files = ROWS(ServerFile,
        {{"~/.pi/agent/mcp.json"}, SYNTAX_BOM, "mcpServers"},
        {{".pi/mcp.json", .needs = NEEDS_TRUST}, SYNTAX_BOM, "mcpServers"}),
    .mistaken = ROWS(ServerFile, {{"~/.pi/mcp.json;~/.pi/agent/settings.json"}}, {{".pi/settings.json"}}),
    .advice = ".pi/mcp.json or ~/.pi/agent/mcp.json",
    .off_key = "enabled", .useless_keys = "disabled", .adjusts = true, .runs_bang_values = true,
    .expands = EXPANDS_BRACES, .exposure = SENDS_NOTHING, .exposed_by = "exposure=direct"};

// Codex

const McpRules CODEX_MCP = {.entries = &CODEX_ENTRIES, .launch = &CODEX_LAUNCH,
    .files = ROWS(ServerFile,
        {{CODEX_SYSTEM("config.toml") ";~/.codex/config.toml"}, SYNTAX_TOML, "mcp_servers"},
        {{".codex/config.toml", CLIMB_TO_ROOT, .outermost_first = true, .needs = NEEDS_TRUST}, SYNTAX_TOML, "mcp_servers"}),
    .mistaken = ROWS(ServerFile, {{"~/.codex/mcp.json;~/.codex/config.json"}}, {{".codex/mcp.json"}}),
    .advice = "mcp_servers tables in .codex/config.toml or ~/.codex/config.toml",
    .off_key = "enabled", .useless_keys = "disabled", .merges = true,
    .plugin_rank = PLUGINS_LOSE_IN_ORDER, .instructions_cap = 250,
    .exposure = SENDS_NOTHING, .only_tools = "enabled_tools", .except_tools = "disabled_tools", .passes_named_variables = true};

// Copilot CLI

#define COPILOT_PROJECT_SERVERS(climb) {{".mcp.json;.github/mcp.json", climb, .outermost_first = true, .first_only = true, \
    .needs = NEEDS_TRUST}, SYNTAX_BOM, "mcpServers", .may_be_bare = true}

const McpRules COPILOT_MCP = {.entries = &COPILOT_ENTRIES, .launch = &COPILOT_LAUNCH,
    .files = ROWS(ServerFile,
        COPILOT_PROJECT_SERVERS(CLIMB_ABOVE),
        {{"~/.copilot/mcp-config.json"}, SYNTAX_JSONC, "mcpServers"},
        COPILOT_PROJECT_SERVERS(CLIMB_NONE)),
    .mistaken = ROWS(ServerFile, {{"~/.copilot/mcp.json;~/.copilot/settings.json"}}),
    .advice = ".mcp.json or ~/.copilot/mcp-config.json", .off_key = "disabled", .useless_keys = "enabled",
    .plugin_rank = PLUGINS_WIN, .expands = EXPANDS_BRACES | EXPANDS_BARE};

// Gemini CLI

const McpRules GEMINI_MCP = {.entries = &GEMINI_ENTRIES, .launch = &GEMINI_LAUNCH,
    .files = ROWS(ServerFile,
        {{"~/.gemini/settings.json"}, SYNTAX_COMMENTS, "mcpServers"},
        {{".gemini/settings.json"}, SYNTAX_COMMENTS, "mcpServers"},
        {{GEMINI_SYSTEM_SETTINGS}, SYNTAX_COMMENTS, "mcpServers"}),
    .mistaken = ROWS(ServerFile, {{"~/.gemini/mcp.json"}}, {{".gemini/mcp.json"}}),
    .advice = "mcpServers in .gemini/settings.json or ~/.gemini/settings.json", .useless_keys = "disabled enabled",
    .expands = EXPANDS_BRACES | EXPANDS_BARE, .only_tools = "includeTools", .except_tools = "excludeTools"};

// OpenCode

const McpRules OPENCODE_MCP = {.entries = &OPENCODE_ENTRIES, .launch = &OPENCODE_LAUNCH,
    .files = ROWS(ServerFile, OPENCODE_CONFIGS(SYNTAX_JSONC, "mcp")),
    .mistaken = ROWS(ServerFile, {{"~/.config/opencode/mcp.json"}}, {{".opencode/mcp.json"}}),
    .advice = "mcp in opencode.json",
    .off_key = "enabled", .takes_disabled = true, .merges = true, .command_is_list = true,
    .expands = EXPANDS_OPENCODE};

// Cursor

const McpRules CURSOR_MCP = {.entries = &EDITOR_ENTRIES, .launch = &EDITOR_LAUNCH, .expands = EXPANDS_EDITOR, .files = ROWS(ServerFile,
    {{"~/.cursor/mcp.json"}, SYNTAX_JSONC, "mcpServers"}, {{".cursor/mcp.json"}, SYNTAX_JSONC, "mcpServers"})};

// Cline

const McpRules CLINE_MCP = {.off_key = "disabled", .expands = EXPANDS_EDITOR, .files = ROWS(ServerFile,
    {{CLINE_SERVERS ";" IN_APP_DATA("Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"),
      .first_only = true}, SYNTAX_BOM, "mcpServers"})};

// Claude Desktop

const McpRules CLAUDE_DESKTOP_MCP = {.files = ROWS(ServerFile, {{CLAUDE_DESKTOP_CONFIG}, SYNTAX_JSON, "mcpServers"})};

// VS Code

const McpRules VSCODE_MCP = {.entries = &EDITOR_ENTRIES, .launch = &EDITOR_LAUNCH, .expands = EXPANDS_EDITOR, .files = ROWS(ServerFile,
    {{"~/.copilot/mcp-config.json"}, SYNTAX_JSONC, "mcpServers"},
    {{IN_APP_DATA("Code/User/mcp.json")}, SYNTAX_JSONC, "servers"},
    {{".mcp.json"}, SYNTAX_JSONC, "mcpServers"},
    {{".vscode/mcp.json"}, SYNTAX_JSONC, "servers"})};

// Windsurf

const McpRules WINDSURF_MCP = {.entries = &EDITOR_ENTRIES, .off_key = "disabled", .expands = EXPANDS_EDITOR, .files = ROWS(ServerFile, {{"~/.codeium/windsurf/mcp_config.json"}, SYNTAX_JSONC, "mcpServers"})};

// clang-format on
