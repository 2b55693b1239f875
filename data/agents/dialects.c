// How loadout writes a server or a subagent for each agent. `make check-agents` gives what is
// written to the first five; the rest are from their manuals.
#include "model/rules/dialects.h"

// clang-format off

#define HOMES(...) .homes = ROWS(ServerHome, __VA_ARGS__)
#define USUAL_KEYS .env = "env", .headers = "headers"
#define USUAL_TYPES .local_type = "stdio", .http_type = "http", .sse_type = "sse"

const Dialects CLAUDE_DIALECT = {
    .servers = {HOMES({SCOPE_PROJECT, ".mcp.json", "mcpServers"}, {SCOPE_LOCAL, "~/.claude.json", "projects.$project.mcpServers"},
            {SCOPE_USER, "~/.claude.json", "mcpServers"}),
        .variable = "${$name}", USUAL_TYPES, USUAL_KEYS},
    .subagents = {.folders = {NULL, ".claude/agents", "~/.claude/agents"}, .extension = ".md",
        .tools = {[TOOL_READ] = "Read", [TOOL_FIND] = "Glob", [TOOL_SEARCH] = "Grep", [TOOL_EDIT] = "Edit NotebookEdit",
            [TOOL_WRITE] = "Write", [TOOL_SHELL] = "Bash", [TOOL_FETCH] = "WebFetch", [TOOL_WEB_SEARCH] = "WebSearch",
            [TOOL_SKILL] = "Skill", [TOOL_DELEGATE] = "Agent Task", [TOOL_TASK_LIST] = "TodoWrite"},
        .server_tool = "mcp__$server__$tool", .provider = "anthropic", .model_prefix = "claude-"},
};

const Dialects CODEX_DIALECT = {
    .servers = {HOMES({SCOPE_PROJECT, ".codex/config.toml", "mcp_servers"}, {SCOPE_USER, "~/.codex/config.toml", "mcp_servers"}),
        .env = "env", .headers = "http_headers", .cwd = "cwd", .lacks_sse = true},
    .subagents = {.folders = {NULL, ".codex/agents", "~/.codex/agents"}, .extension = ".toml", .limit = LIMITS_BY_SANDBOX,
        .provider = "openai", .model_prefix = "gpt-"},
};

// Claude Code reads .mcp.json too, so that file comes second.
const Dialects COPILOT_DIALECT = {
    .servers = {HOMES({SCOPE_PROJECT, ".github/mcp.json", "mcpServers"}, {SCOPE_PROJECT, ".mcp.json", "mcpServers"},
            {SCOPE_USER, "~/.copilot/mcp-config.json", "mcpServers"}),
        .variable = "${$name}", USUAL_TYPES, USUAL_KEYS, .cwd = "cwd", .all_tools = "tools"},
    .subagents = {.folders = {NULL, ".github/agents", "~/.copilot/agents"}, .extension = ".agent.md",
        .tools = {[TOOL_READ] = "view read", [TOOL_FIND] = "glob search", [TOOL_SEARCH] = "grep rg search", [TOOL_EDIT] = "edit",
            [TOOL_WRITE] = "create edit write", [TOOL_SHELL] = "bash execute shell powershell", [TOOL_FETCH] = "web_fetch web webfetch",
            [TOOL_WEB_SEARCH] = "web_search web websearch", [TOOL_SKILL] = "skill", [TOOL_DELEGATE] = "task agent custom-agent",
            [TOOL_TASK_LIST] = "update_todo todo todowrite"},
        .server_tool = "$server/$tool"},
};

// Its subagents cannot call one another.
const Dialects GEMINI_DIALECT = {
    .servers = {HOMES({SCOPE_PROJECT, "./.gemini/settings.json", "mcpServers"}, {SCOPE_USER, "~/.gemini/settings.json", "mcpServers"}),
        .variable = "${$name}", .sse_type = "sse", .http_url = "httpUrl", USUAL_KEYS, .cwd = "cwd"},
    .subagents = {.folders = {NULL, "./.gemini/agents", "~/.gemini/agents"}, .extension = ".md", .needs_slug = true,
        .tools = {[TOOL_READ] = "read_file read_many_files", [TOOL_FIND] = "glob list_directory",
            [TOOL_SEARCH] = "grep_search search_file_content", [TOOL_EDIT] = "replace", [TOOL_WRITE] = "write_file",
            [TOOL_SHELL] = "run_shell_command", [TOOL_FETCH] = "web_fetch", [TOOL_WEB_SEARCH] = "google_web_search",
            [TOOL_SKILL] = "activate_skill", [TOOL_TASK_LIST] = "write_todos"},
        .server_tool = "mcp_$server_$tool", .provider = "google", .model_prefix = "gemini-"},
};

// One permission covers editing and writing.
const Dialects OPENCODE_DIALECT = {
    .servers = {HOMES({SCOPE_PROJECT, OPENCODE_PROJECT_FILES, "mcp"}, {SCOPE_USER, OPENCODE_USER_FILES, "mcp"}),
        .variable = "{env:$name}", .local_type = "local", .http_type = "remote", .sse_type = "remote",
        .env = "environment", .headers = "headers"},
    .subagents = {.folders = {NULL, ".opencode/agents", "~/.config/opencode/agents"}, .extension = ".md",
        .mode = "subagent", .is_named_by_file = true, .limit = LIMITS_BY_PERMISSION,
        .tools = {[TOOL_READ] = "read", [TOOL_FIND] = "glob", [TOOL_SEARCH] = "grep", [TOOL_EDIT] = "edit patch",
            [TOOL_WRITE] = "edit write", [TOOL_SHELL] = "bash", [TOOL_FETCH] = "webfetch", [TOOL_WEB_SEARCH] = "websearch",
            [TOOL_SKILL] = "skill", [TOOL_DELEGATE] = "task", [TOOL_TASK_LIST] = "todowrite"},
        .names_provider = true},
};

const Dialects PI_DIALECT = {.servers = {
    HOMES({SCOPE_PROJECT, "./.pi/mcp.json", "mcpServers"}, {SCOPE_USER, "~/.pi/agent/mcp.json", "mcpServers"}),
    .variable = "${$name}", USUAL_KEYS, .lacks_sse = true}};

const Dialects CURSOR_DIALECT = {.servers = {
    HOMES({SCOPE_PROJECT, "./.cursor/mcp.json", "mcpServers"}, {SCOPE_USER, "~/.cursor/mcp.json", "mcpServers"}),
    .variable = "${env:$name}", USUAL_KEYS}};

const Dialects VSCODE_DIALECT = {.servers = {HOMES({SCOPE_PROJECT, "./.vscode/mcp.json", "servers"}),
    .variable = "${env:$name}", USUAL_TYPES, USUAL_KEYS, .cwd = "cwd"}};

const Dialects WINDSURF_DIALECT = {.servers = {HOMES({SCOPE_USER, "~/.codeium/windsurf/mcp_config.json", "mcpServers"}),
    .variable = "${env:$name}", .http_url = "serverUrl", USUAL_KEYS}};

// clang-format on
