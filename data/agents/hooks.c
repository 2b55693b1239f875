// Where each agent reads hooks, and what it accepts in one. What `windows` says of the four agents
// that were run was seen under Wine.
#include "model/rules/hooks.h"
#include "model/rules/tools.h"

// clang-format off

#define OBJECT(...) SHAPE("an object", KIND(MAP), __VA_ARGS__)
#define TOOLS .matches_tools = true

static bool is_positive(Str number)
{
    return !str_starts(number, "-") && !str_all(number, "0.");
}

static bool is_whole(Str number)
{
    return !str_any(number, "-.eE");
}

static const Shape A_LIST = {.name = "a list", .kinds = KIND(LIST)};
static const Shape DURATION = {.name = "a number above 0", .kinds = KIND(INTEGER) | KIND(FLOAT), .accepts = is_positive};
static const Shape GROUP = {.name = "an object", .kinds = KIND(MAP),
    .fields = FIELDS({"hooks", &A_LIST, .required = true}, {"matcher", &A_STRING})};
static const Shape LOOSE_GROUP = {.name = "an object", .kinds = KIND(MAP), .fields = FIELDS({"hooks", &A_LIST, .required = true})};
static const Shape HOOKS_FILE = {.name = "an object", .kinds = KIND(MAP)};

// Claude Code. The events, the costs and the matchers were seen in 2.1.358; the handlers' keys and
// the values of matchers are from its published schema and documentation.

#define CLAUDE_HANDLER(...) OBJECT(.fields = FIELDS({"timeout", &DURATION}, {"if", &A_STRING}, \
    {"statusMessage", &A_STRING}, {"once", &A_BOOLEAN}, __VA_ARGS__))

const HookRules CLAUDE_HOOKS = {
    .files = ROWS(HookFile,
        {{".claude/hooks.json;~/.claude/hooks.json"}, SYNTAX_JSONC, .belongs_in = "settings.json"},
        {{".claude/hooks/hooks.json;~/.claude/hooks/hooks.json"}, SYNTAX_JSONC, .belongs_in = "../settings.json"}),
    .file_shape = &HOOKS_FILE, .plugin_syntax = SYNTAX_BOM | SYNTAX_EMPTY,
    .events = ROWS(HookEvent,
        {"PreToolUse", AT_TOOL_START, TOOLS, .loses = LOSES_FILE},
        {"PermissionRequest", TOOLS, .loses = LOSES_FILE},
        {"PostToolUse", AT_TOOL_END, TOOLS},
        {"PostToolUseFailure PermissionDenied", TOOLS},
        {"SessionStart", AT_SESSION_START, .values = "startup resume clear compact fork"},
        {"UserPromptSubmit", AT_PROMPT},
        {"PreCompact", AT_COMPACTION, .values = "manual auto"},
        {"PostCompact", .values = "manual auto"},
        {"Setup", .values = "init maintenance"},
        {"Stop", AT_STOP},
        {"PostToolBatch Notification UserPromptExpansion SessionEnd StopFailure Interrupt SubagentStart SubagentStop "
         "PreModelSwitch PostModelSwitch TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange "
         "WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged FileChanged DirectoryAdded MessageDisplay"},
        {"PreSkillShellCommand", TOOLS}),
    .handlers = ROWS(HookHandler,
        {"command", HOOK_COMMAND, CLAUDE_HANDLER({"command", &A_STRING, .required = true}, {"args", &STRING_LIST},
            {"async", &A_BOOLEAN}, {"asyncRewake", &A_BOOLEAN},
            {"shell", SHAPE("bash or powershell", KIND(STRING), .words = "bash powershell")}), "command"},
        {"http", HOOK_HTTP, CLAUDE_HANDLER({"url", &A_STRING, .required = true}, {"headers", &STRING_MAP},
            {"allowedEnvVars", &STRING_LIST}), "url"},
        {"prompt", HOOK_PROMPT, CLAUDE_HANDLER({"prompt", &A_STRING, .required = true}, {"model", &A_STRING}), "prompt"},
        {"agent", HOOK_AGENT, CLAUDE_HANDLER({"prompt", &A_STRING, .required = true}, {"model", &A_STRING}), "prompt"},
        {"mcp_tool", HOOK_MCP_TOOL, CLAUDE_HANDLER({"server", &A_STRING, .required = true},
            {"tool", &A_STRING, .required = true}, {"input", &AN_OBJECT}), "tool"}),
    .needs_type = true, .group = &GROUP,
    .loses = LOSES_ENTRY, .settings_lose = LOSES_ENTRY, .events_lose = LOSES_FILE,
    .tools = CLAUDE_TOOLS, .former_tools = CLAUDE_FORMER_TOOLS,
    .splits_on_commas = true, .has_conditions = true, .has_mcp_separator = true,
    .project_variables = "CLAUDE_PROJECT_DIR", .plugin_variables = "CLAUDE_PLUGIN_ROOT",
    .windows = {SHELL_GIT_BASH, .sh_tool = "Bash", .powershell_tool = "PowerShell", .rewritten = "CLAUDE_PROJECT_DIR CLAUDE_PLUGIN_ROOT"},
};

// Codex. Seen in 0.177.3; the events and the names that hooks see for tools are from its source.

static const Shape CODEX_TEXT = {.name = "a string", .kinds = KIND(STRING) | KIND(NULL)};
static const Shape CODEX_SECONDS = {.name = "a whole number", .kinds = KIND(INTEGER) | KIND(FLOAT) | KIND(NULL), .accepts = is_whole};

#define UNWRAPPED(event) {event, "hooks." event}

const HookRules CODEX_HOOKS = {
    .files = ROWS(HookFile,
        {{"~/.codex/hooks.json;.codex/hooks.json", CLIMB_TO_ROOT}},
        {{".codex/hooks/hooks.json;~/.codex/hooks/hooks.json"}, SYNTAX_JSONC, .belongs_in = "../hooks.json"}),
    .file_shape = OBJECT(.closed = true, .fields = FIELDS({"description", &CODEX_TEXT}), .more_keys = "hooks",
        .misnomers = MISNOMERS(UNWRAPPED("PreToolUse"), UNWRAPPED("PermissionRequest"), UNWRAPPED("PostToolUse"),
            UNWRAPPED("SessionStart"), UNWRAPPED("UserPromptSubmit"), UNWRAPPED("PreCompact"), UNWRAPPED("PostCompact"),
            UNWRAPPED("Stop"), UNWRAPPED("SessionEnd"), UNWRAPPED("SubagentStart"), UNWRAPPED("SubagentStop"))),
    .plugin_files = "hooks/hooks.json", .foreign_plugin = ".claude-plugin", .other_keys = "state",
    .events = ROWS(HookEvent,
        {"PreToolUse", AT_TOOL_START, TOOLS},
        {"PermissionRequest", TOOLS},
        {"PostToolUse", AT_TOOL_END, TOOLS},
        {"SessionStart", AT_SESSION_START, .values = "startup resume clear compact fork"},
        {"UserPromptSubmit", AT_PROMPT},
        {"PreCompact", AT_COMPACTION, .values = "manual auto"},
        {"PostCompact", .values = "manual auto"},
        {"Stop", AT_STOP},
        {"SessionEnd SubagentStart SubagentStop Interrupt PreModelRequest"}),
    .handlers = ROWS(HookHandler,
        {"command", HOOK_COMMAND, OBJECT(.fields = FIELDS({"command", &A_STRING, .required = true}, {"timeout", &CODEX_SECONDS},
            {"async", &A_BOOLEAN}, {"statusMessage", &CODEX_TEXT}, {"commandWindows", &CODEX_TEXT})), "command"},
        {"mcp_tool", HOOK_MCP_TOOL, OBJECT(.fields = FIELDS({"server", &A_STRING, .required = true},
            {"tool", &A_STRING, .required = true}, {"timeout", &CODEX_SECONDS})), "tool"},
        {"prompt", HOOK_PROMPT, NULL, "prompt"},
        {"agent", HOOK_AGENT, NULL, "prompt"}),
    .needs_type = true, .group = OBJECT(.fields = FIELDS({"hooks", &A_LIST}, {"matcher", &CODEX_TEXT})),
    .loses = LOSES_FILE, .settings_lose = LOSES_START, .events_lose = LOSES_FILE,
    .tools = CODEX_TOOLS, .tool_aliases = "Bash Edit Write Agent", .has_mcp_separator = true,
    .review = "Codex runs a hook only once it has been reviewed and trusted",
    .plugin_variables = "PLUGIN_ROOT CLAUDE_PLUGIN_ROOT",
    .windows = {SHELL_POWERSHELL, "commandWindows", .filled_in = "PLUGIN_ROOT CLAUDE_PLUGIN_ROOT"},
};

// Copilot CLI. The files and the costs were seen in 1.0.102; the rest is from its documentation. Under
// an event with a capital it takes Claude Code's tool names as well as its own.

#define COPILOT_HANDLER(...) OBJECT(.fields = FIELDS({"timeoutSec", &A_NUMBER}, {"timeout", &A_NUMBER}, __VA_ARGS__))

const HookRules COPILOT_HOOKS = {
    .files = ROWS(HookFile,
        {{"/etc/github-copilot/policy.d/*.json;/ProgramData/GitHub/Copilot/policy.d/*.json;~/.copilot/hooks/*.json"}},
        {{".github/hooks/**/*.json", CLIMB_ROOT_ALONE, .needs = NEEDS_TRUST}, .shared_with = &VSCODE_HOOKS},
        {{".claude/settings.json;.claude/settings.local.json", CLIMB_ROOT_ALONE, .needs = NEEDS_TRUST}, SYNTAX_JSONC,
         .is_borrowed = true, .is_settings = true},
        {{".github/hooks.json"}, SYNTAX_JSONC, .belongs_in = "hooks/hooks.json"}),
    .file_shape = OBJECT(.fields = FIELDS({"version", SHAPE("1", KIND(INTEGER), .words = "1")})),
    .plugin_files = "hooks.json hooks/hooks.json", .foreign_plugin = ".claude-plugin",
    .events = ROWS(HookEvent,
        {"preToolUse", AT_TOOL_START, TOOLS},
        {"PreToolUse", AT_TOOL_START},
        {"postToolUse", AT_TOOL_END, TOOLS},
        {"permissionRequest", TOOLS},
        {"sessionStart SessionStart", AT_SESSION_START},
        {"userPromptSubmitted UserPromptSubmit", AT_PROMPT},
        {"preCompact", AT_COMPACTION, .values = "manual auto"},
        {"agentStop Stop", AT_STOP},
        {"sessionEnd postToolUseFailure errorOccurred notification subagentStart subagentStop userPromptTransformed preMcpToolCall "
         "SessionEnd PostToolUse PostToolUseFailure ErrorOccurred Notification SubagentStart SubagentStop PermissionRequest PreCompact"}),
    .handlers = ROWS(HookHandler,
        {"command", HOOK_COMMAND, COPILOT_HANDLER({"bash", &A_STRING}, {"command", &A_STRING}, {"exec", &A_STRING},
            {"powershell", &A_STRING}, {"args", &STRING_LIST}, {"cwd", &A_STRING}, {"env", &AN_OBJECT}), "bash command exec powershell"},
        {"http", HOOK_HTTP, COPILOT_HANDLER({"url", &A_STRING, .required = true}, {"headers", &AN_OBJECT}), "url"},
        {"prompt", HOOK_PROMPT, COPILOT_HANDLER({"prompt", &A_STRING, .required = true}), "prompt"}),
    .group = &LOOSE_GROUP, .takes_lone_handlers = true,
    .loses = LOSES_ENTRY, .settings_lose = LOSES_FILE, .events_lose = LOSES_FILE, .list_loses = LOSES_FILE,
    .tools = COPILOT_TOOLS, .tool_matcher = MATCHER_WHOLE, .value_matcher = MATCHER_WHOLE,
    .starts_at_root = true, .folder_key = "cwd", .blocking = BLOCKS_TOOLS_ON_ANY,
    .windows = {SHELL_POWERSHELL, "powershell command", .sh_tool = "bash", .powershell_tool = "powershell",
        .filled_in = "PLUGIN_ROOT CLAUDE_PLUGIN_ROOT COPILOT_PROJECT_DIR CLAUDE_PROJECT_DIR"},
    .project_variables = "COPILOT_PROJECT_DIR CLAUDE_PROJECT_DIR", .plugin_variables = "PLUGIN_ROOT COPILOT_PLUGIN_ROOT CLAUDE_PLUGIN_ROOT",
};

// Gemini CLI. Seen in 0.72.0, and read in its source.

const HookRules GEMINI_HOOKS = {
    .files = ROWS(HookFile,
        {{".gemini/hooks.json;~/.gemini/hooks.json"}, SYNTAX_JSONC, .belongs_in = "settings.json"},
        {{".gemini/hooks/hooks.json"}, SYNTAX_JSONC, .belongs_in = "../settings.json"}),
    .file_shape = &HOOKS_FILE, .plugin_files = "hooks/hooks.json", .foreign_plugin = ".claude-plugin",
    .other_keys = "enabled disabled notifications",
    .events = ROWS(HookEvent,
        {"BeforeTool", AT_TOOL_START, TOOLS},
        {"AfterTool", AT_TOOL_END, TOOLS},
        {"SessionStart", AT_SESSION_START, .values = "startup resume clear"},
        {"SessionEnd", .values = "exit clear logout prompt_input_exit other"},
        {"BeforeAgent", AT_PROMPT},
        {"AfterAgent", AT_STOP},
        {"PreCompress", AT_COMPACTION, .values = "manual auto"},
        {"BeforeModel AfterModel BeforeToolSelection Notification"}),
    .handlers = ROWS(HookHandler,
        {"command", HOOK_COMMAND, OBJECT(.fields = FIELDS({"command", &SOME_TEXT, .required = true})), "command"}),
    .needs_type = true, .group = &LOOSE_GROUP, .trips_on_matchers = true,
    .loses = LOSES_ENTRY, .settings_lose = LOSES_ENTRY, .events_lose = LOSES_VALUE,
    .tools = GEMINI_TOOLS, .tool_matcher = MATCHER_PATTERN, .value_matcher = MATCHER_SINGLE_NAME,
    .counts_milliseconds = true, .disabled_list = "hooksConfig.disabled", .needs_trust = true,
    .project_variables = "GEMINI_PROJECT_DIR GEMINI_CWD CLAUDE_PROJECT_DIR workspacePath", .plugin_variables = "extensionPath",
    .blocking = BLOCKS_ABOVE_1,
    .windows = {SHELL_POWERSHELL, .filled_in = "extensionPath workspacePath", .quoted = "GEMINI_PROJECT_DIR GEMINI_CWD CLAUDE_PROJECT_DIR"},
};

// The editors, from their documentation. It does not say what a malformed entry costs, so these
// claim the least.

const HookRules CURSOR_HOOKS = {
    .files = ROWS(HookFile,
        {{"/etc/cursor/hooks.json;/Library/Application Support/Cursor/hooks.json;/ProgramData/Cursor/hooks.json;~/.cursor/hooks.json;.cursor/hooks.json"}, SYNTAX_JSONC},
        {{".cursor/hooks/hooks.json"}, SYNTAX_JSONC, .belongs_in = "../hooks.json"}),
    .file_shape = &HOOKS_FILE,
    .events = ROWS(HookEvent,
        {"preToolUse beforeShellExecution beforeMCPExecution beforeReadFile", AT_TOOL_START},
        {"postToolUse", AT_TOOL_END},
        {"sessionStart", AT_SESSION_START},
        {"beforeSubmitPrompt", AT_PROMPT},
        {"preCompact", AT_COMPACTION},
        {"stop sessionEnd postToolUseFailure subagentStart subagentStop afterShellExecution afterMCPExecution afterFileEdit "
         "afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen"}),
    .handlers = ROWS(HookHandler,
        {"command", HOOK_COMMAND, OBJECT(.fields = FIELDS({"command", &A_STRING, .required = true}, {"timeout", &A_NUMBER},
            {"failClosed", &A_BOOLEAN})), "command"},
        {"prompt", HOOK_PROMPT, OBJECT(.fields = FIELDS({"prompt", &A_STRING, .required = true}, {"timeout", &A_NUMBER})), "prompt"}),
    .takes_lone_handlers = true, .loses = LOSES_ENTRY, .events_lose = LOSES_FILE,
    .project_variables = "CURSOR_PROJECT_DIR CLAUDE_PROJECT_DIR",
};

// It ignores matchers, and takes Copilot's names for its events too.
const HookRules VSCODE_HOOKS = {
    .files = ROWS(HookFile,
        {{".github/hooks/*.json"}, SYNTAX_JSONC, .shared_with = &COPILOT_HOOKS},
        {{"~/.claude/settings.json;.claude/settings.json;.claude/settings.local.json"}, SYNTAX_JSONC, .is_borrowed = true}),
    .file_shape = &HOOKS_FILE,
    .events = ROWS(HookEvent,
        {"PreToolUse preToolUse", AT_TOOL_START},
        {"PostToolUse postToolUse", AT_TOOL_END},
        {"SessionStart sessionStart", AT_SESSION_START},
        {"UserPromptSubmit userPromptSubmitted", AT_PROMPT},
        {"PreCompact", AT_COMPACTION},
        {"Stop agentStop", AT_STOP},
        {"SubagentStart SubagentStop subagentStop"}),
    .handlers = ROWS(HookHandler, {"command", HOOK_COMMAND, &AN_OBJECT, "linux bash command osx windows powershell"}),
    .group = &GROUP, .takes_lone_handlers = true, .loses = LOSES_ENTRY, .events_lose = LOSES_FILE, .folder_key = "cwd",
    .windows.actions = "windows powershell",
};

const HookRules WINDSURF_HOOKS = {
    .files = ROWS(HookFile, {{"/etc/windsurf/hooks.json;/Library/Application Support/Windsurf/hooks.json;/ProgramData/Windsurf/hooks.json;~/.codeium/windsurf/hooks.json;.windsurf/hooks.json"}, SYNTAX_JSONC}),
    .file_shape = &HOOKS_FILE,
    .events = ROWS(HookEvent,
        {"pre_run_command pre_read_code pre_write_code pre_mcp_tool_use", AT_TOOL_START},
        {"pre_user_prompt", AT_PROMPT},
        {"post_run_command post_read_code post_write_code post_mcp_tool_use post_cascade_response "
         "post_cascade_response_with_transcript post_setup_worktree"}),
    .handlers = ROWS(HookHandler, {"command", HOOK_COMMAND, &AN_OBJECT, "command powershell"}),
    .takes_lone_handlers = true, .loses = LOSES_ENTRY, .events_lose = LOSES_FILE, .folder_key = "working_directory",
    .windows.actions = "powershell",
};

// The hooks.json of Agent Plugins 1.1.0, from its specification. Only `lint` reads it.

const HookRules AGENT_PLUGINS_HOOKS = {
    .file_shape = OBJECT(.closed = true, .fields = FIELDS({"$schema", &A_STRING, .required = true}, {"hooks", &AN_OBJECT, .required = true})),
    .events = ROWS(HookEvent, {"SessionStart UserPromptSubmit PreToolUse PostToolUse Stop"}),
    .handlers = ROWS(HookHandler, {"command", HOOK_COMMAND, OBJECT(.closed = true,
        .fields = FIELDS({"command", &SOME_TEXT, .required = true}, {"args", &STRING_LIST}, {"extensions", &AN_OBJECT})), "command"}),
};

// clang-format on
