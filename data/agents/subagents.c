// Where each agent looks for subagents, and what it accepts in one. Unless a comment says
// otherwise, this was seen in the version that the harness table names.
#include "model/rules/subagents.h"

#include "base/path.h"
#include "model/rules/paths.h"
#include "model/rules/tools.h"

static bool is_positive(Str text)
{
    return str_to_count(text) > 0;
}

static bool is_slug(Str text)
{
    return str_all(text, LOWER DIGITS "-_");
}

static bool is_gemini_tool(Str name)
{
    return str_in(name, GEMINI_TOOLS) || str_in(name, "* mcp_*") ||
           str_starts(name, "discovered_tool_") || name_matches(S("mcp_[!_]*_?*"), name);
}

static bool is_opencode_color(Str text)
{
    if (str_eat(&text, "#"))
        return text.len == strlen("rrggbb") && str_all(text, HEX_DIGITS);
    return str_in(text, "primary secondary accent success warning error info");
}

// clang-format off

#define SUBAGENTS_IN(walk, reader, ...) {{__VA_ARGS__}, walk, reader, ITEM_SUBAGENT}
#define NOT_IN(paths, walk) {{paths}, walk, &UNKNOWN_READER, ITEM_SUBAGENT, .mistaken_for = "agents"}
#define NEEDS_BOTH .no_name = THEN_REJECT, .blank_name = THEN_REJECT, .odd_name = THEN_REJECT, \
    .no_description = THEN_REJECT, .empty_description = THEN_REJECT, .odd_description = THEN_REJECT

static const Shape A_COUNT = {"a whole number above 0", KIND(INTEGER), .accepts = is_positive};

// Claude Code. The keys and their choices are from its documentation.

#define UNLIMITED(key) {key, "tools"}
#define UNDENIED(key) {key, "disallowedTools"}
#define NOT_ITS_KEY(key, what) {key, .advice = (what), .loses = LOSES_NOTHING}

static const Shape CLAUDE_TOOL_LIST = {"a list of names", KIND(STRING) | KIND(LIST) | KIND(NULL), .items = &A_STRING};

static const ToolListRules CLAUDE_TOOL_RULES = {
    .deny_key = "disallowedTools", .servers_key = "mcpServers",
    .shape = SHAPE("a map", KIND(MAP), .fields = FIELDS({"tools", &CLAUDE_TOOL_LIST}, {"disallowedTools", &CLAUDE_TOOL_LIST}),
        .misnomers = MISNOMERS(UNLIMITED("allowed-tools"), UNLIMITED("allowed_tools"), UNLIMITED("allowedTools"), UNLIMITED("tool"),
            UNLIMITED("Tools"), UNDENIED("disallowed-tools"), UNDENIED("disallowed_tools"), UNDENIED("deniedTools"),
            UNDENIED("denied-tools"), UNDENIED("excludeTools"))),
    .names = (const char *const[]){CLAUDE_TOOLS, "ListAgents ReportFindings StructuredOutput", NULL},
    .former_names = CLAUDE_FORMER_TOOLS,
    .open_names = "mcp__*",
    .server_prefix = "mcp__", .built_in_servers = "ide claude_ai_* claude-in-chrome computer-use",
    .with_none = "refuses to run the subagent",
    .splits_at_spaces = true,
};

static const Shape CLAUDE_SUBAGENT_SHAPE = {"a map", KIND(MAP), .loses = LOSES_VALUE, .ignores_others = true,
    .fields = FIELDS(
        {"model", SHAPE("a string", KIND(STRING) | KIND(NULL))},
        {"permissionMode", SHAPE("acceptEdits, auto, bypassPermissions, default, dontAsk or plan", KIND(STRING),
            .words = "acceptEdits auto bypassPermissions default dontAsk manual plan")},
        {"maxTurns", SHAPE("a whole number above 0", KIND(INTEGER) | KIND(STRING), .accepts = is_positive)},
        {"memory", SHAPE("user, project or local", KIND(STRING), .words = "user project local")},
        {"isolation", SHAPE("worktree", KIND(STRING), .words = "worktree remote")},
        {"background", SHAPE("true or false", KIND(BOOL) | KIND(STRING), .words = "true false True False")},
        {"skills", &CLAUDE_TOOL_LIST},
        {"mcpServers", SHAPE("a list", KIND(LIST) | KIND(NULL))}),
    .more_keys = "name description color effort hooks initialPrompt omitClaudeMd experimental "
        // Judged with the tools
        "tools disallowedTools allowed-tools allowed_tools allowedTools tool Tools disallowed-tools disallowed_tools deniedTools "
        "denied-tools excludeTools "
        // Plainly for people
        "author category license metadata tags title version",
    .misnomers = MISNOMERS(NOT_ITS_KEY("mode", "Remove mode, unless another agent reads this file"),
        {"readonly", .advice = "List the tools that it may use under tools", .loses = LOSES_NOTHING})};

static const Reader CLAUDE_SUBAGENT = {CLAUDE_PARSER, .needs_frontmatter = true, .no_name = THEN_REJECT, .blank_name = THEN_REJECT,
    .odd_name = THEN_REJECT, .refused_in_name = ":", .no_description = THEN_REJECT, .empty_description = THEN_REJECT,
    .shape = &CLAUDE_SUBAGENT_SHAPE};
static const Reader CLAUDE_PLUGIN_SUBAGENT = {CLAUDE_PARSER, .survives_bad_yaml = true, .stock_description = "Agent from $plugin plugin",
    .shape = &CLAUDE_SUBAGENT_SHAPE};

const Source CLAUDE_PLUGIN_SUBAGENTS = {.walk = &CLAUDE_COMMAND_FOLDERS, .reader = &CLAUDE_PLUGIN_SUBAGENT, .kind = ITEM_SUBAGENT, .prefixed = true};

const SubagentRules CLAUDE_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&NESTED_MARKDOWN, &CLAUDE_SUBAGENT, CLAUDE_MANAGED(".claude/agents")),
        SUBAGENTS_IN(&NESTED_MARKDOWN, &CLAUDE_SUBAGENT, ".claude/agents", CLIMB_TO_ROOT_OR_HOME),
        SUBAGENTS_IN(&NESTED_MARKDOWN, &CLAUDE_SUBAGENT, "~/.claude/agents"),
        NOT_IN(".claude/agent;.claude/subagents", &NESTED_MARKDOWN), NOT_IN("~/.claude/agent;~/.claude/subagents", &NESTED_MARKDOWN)),
    .last_wins = true,
    .tools = &CLAUDE_TOOL_RULES,
    .models = {"inherit default best sonnet opus opusplan haiku fable *1m? *claude* arn:*", "sends that name to the API as it is"},
    .built_in_skills = "batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init keybindings-help "
        "loop plugin-authoring run run-skill-generator security-review simplify update-config verify workflow-authoring",
};

// Codex

static const Reader CODEX_SUBAGENT = {NEEDS_BOTH, .shape = SHAPE("a table", KIND(MAP), .loses = LOSES_ENTRY, .closed = true,
    .fields = FIELDS({"name", &A_STRING}, {"description", &A_STRING}, {"nickname_candidates", &STRING_LIST},
        {"developer_instructions", &A_STRING},
        {"sandbox_mode", SHAPE("read-only, workspace-write or danger-full-access", KIND(STRING),
            .words = "read-only workspace-write danger-full-access")},
        {"tools", SHAPE("a table of settings", KIND(MAP))}, {"skills", SHAPE("a table of settings", KIND(MAP))}),
    .misnomers = MISNOMERS({"prompt", "developer_instructions"}, {"system_prompt", "developer_instructions"}))};
static const Walk NESTED_TOML = {.extension = ".toml", .depth = ANY_DEPTH};

const SubagentRules CODEX_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&NESTED_TOML, &CODEX_SUBAGENT, ".codex/agents", CLIMB_TO_ROOT, .needs = NEEDS_TRUST),
        SUBAGENTS_IN(&NESTED_TOML, &CODEX_SUBAGENT, "~/.codex/agents"),
        NOT_IN(".codex/agent;.codex/subagents", &NESTED_TOML), NOT_IN("~/.codex/agent;~/.codex/subagents", &NESTED_TOML)),
    .settings_key = "agents", .file_key = "config_file", .prompt_key = "developer_instructions", .holds_settings = true,
};

// Copilot CLI. The tools' aliases are from its documentation; VS Code reads the same files.

static const ToolListRules COPILOT_TOOL_RULES = {
    .servers_key = "mcp-servers",
    .shape = SHAPE("a map", KIND(MAP), .misnomers = MISNOMERS(UNLIMITED("allowed-tools"), UNLIMITED("allowed_tools"),
        UNLIMITED("allowedTools"), UNLIMITED("tool"))),
    .names = (const char *const[]){COPILOT_TOOLS, "agent custom-agent edit execute MultiEdit NotebookEdit NotebookRead read search "
        "shell todo TodoWrite web WebFetch WebSearch Write",
        // VS Code's, of which it translates many
        "browser changes codebase createDirectory createFile editFiles editNotebook extensions fetch fileSearch findTestFiles "
        "getTerminalOutput githubRepo listDirectory memory new openSimpleBrowser problems readFile runCommands runInTerminal "
        "runNotebooks runSubagent runTasks runTests searchResults terminalCommand terminalLastCommand terminalSelection testFailure "
        "textSearch think todos usages vscode vscodeAPI", NULL},
    .open_names = "*/* *-* github playwright",
    .with_none = "runs the subagent with no tools",
    .any_case = true, .shares_files = true,
};

static const Shape COPILOT_SUBAGENT_SHAPE = {"a map", KIND(MAP), .loses = LOSES_ENTRY, .fields = FIELDS(
    {"tools", SHAPE("a list of names", KIND(STRING) | KIND(LIST))}, {"skills", SHAPE("a list", KIND(LIST))},
    {"mcp-servers", &AN_OBJECT}, {"infer", &A_BOOLEAN}, {"user-invocable", &A_BOOLEAN}, {GUARD_KEY, &A_BOOLEAN})};

#define COPILOT_READER .needs_frontmatter = true, .rejects_repeated_keys = true, .predates_yaml_1_2 = true, .odd_name = THEN_REJECT, \
    .no_description = THEN_REJECT, .empty_description = THEN_KEEP, .odd_description = THEN_REJECT, .shape = &COPILOT_SUBAGENT_SHAPE
static const Reader COPILOT_SUBAGENT = {COPILOT_READER};
static const Reader COPILOT_PLUGIN_SUBAGENT = {COPILOT_READER, .named_by_path = true};
static const Walk COPILOT_WALK = {.extension = ".md", .infix = ".agent", .depth = ANY_DEPTH, .separator = "--"};

const Source COPILOT_PLUGIN_SUBAGENTS = {.walk = &COPILOT_WALK, .reader = &COPILOT_PLUGIN_SUBAGENT, .kind = ITEM_SUBAGENT, .prefixed = true};

const SubagentRules COPILOT_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&COPILOT_WALK, &COPILOT_SUBAGENT, "~/.copilot/agents"),
        SUBAGENTS_IN(&COPILOT_WALK, &COPILOT_SUBAGENT, ".github/agents;.claude/agents", CLIMB_TO_ROOT_OR_HOME),
        NOT_IN(".github/agent;.github/subagents", &COPILOT_WALK), NOT_IN("~/.copilot/agent", &COPILOT_WALK)),
    .known_by_file = true,
    .holdbacks = ROWS(Holdback, {GUARD_KEY, "true", STATE_HIDDEN}, {"infer", "false", STATE_HIDDEN}),
    .tools = &COPILOT_TOOL_RULES,
    .models = {"auto inherit sonnet opus haiku *[0-9]*", "sends that name to the API as it is"},
};

// Gemini CLI. The keys, the skipped files and the approvals are from its source.

static const Reader GEMINI_SUBAGENT = {NEEDS_BOTH, .needs_frontmatter = true, .rejects_tags = true,
    .rejects_repeated_keys = true, .merges_keys = true, .remote_sign = "agent_card_",
    .shape = SHAPE("a map", KIND(MAP), .loses = LOSES_ENTRY, .closed = true, .more_keys = "description", .fields = FIELDS(
        {"name", SHAPE("made of a-z, 0-9, - and _", KIND(STRING), .accepts = is_slug)},
        {"kind", SHAPE("local", KIND(STRING), .words = "local")},
        {"tools", SHAPE("a list of its tools", KIND(LIST),
            .items = SHAPE("one of its own tools, such as read_file", KIND(STRING), .accepts = is_gemini_tool))},
        {"display_name", &A_STRING}, {"mcp_servers", &AN_OBJECT}, {"model", &A_STRING}, {"temperature", &A_NUMBER},
        {"max_turns", &A_COUNT}, {"timeout_mins", &A_COUNT}))};
static const Walk GEMINI_WALK = {.extension = ".md", .skips_files = "_*", .skips_linked_files = true};

const Source GEMINI_EXTENSION_SUBAGENTS = {.walk = &GEMINI_WALK, .reader = &GEMINI_SUBAGENT, .kind = ITEM_SUBAGENT};

const SubagentRules GEMINI_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&GEMINI_WALK, &GEMINI_SUBAGENT, ".gemini/agents", .needs = NEEDS_TRUST),
        SUBAGENTS_IN(&GEMINI_WALK, &GEMINI_SUBAGENT, "~/.gemini/agents"),
        NOT_IN(".gemini/agent;.gemini/subagents", &GEMINI_WALK), NOT_IN("~/.gemini/agent;~/.gemini/subagents", &GEMINI_WALK)),
    .approvals = "~/.gemini/acknowledgments/agents.json",
    .models = {"inherit auto* pro flash flash-lite *gemini* *gemma*", "sends that name to the API as it is"},
};

// OpenCode. The keys are from its source. It passes any other to the model's provider.

const Shape OPENCODE_SUBAGENT_SHAPE = {"an object", KIND(MAP), .loses = LOSES_START, .fields = FIELDS(
    {"description", &A_STRING}, {"model", &A_STRING}, {"variant", &A_STRING}, {"temperature", &A_NUMBER}, {"top_p", &A_NUMBER},
    {"mode", SHAPE("subagent, primary or all", KIND(STRING), .words = "subagent primary all")},
    {"color", SHAPE("\"#rrggbb\" in quotes, or a theme's colour such as accent", KIND(STRING), .accepts = is_opencode_color)},
    {"tools", SHAPE("a map of names to true or false", KIND(MAP), .others = &A_BOOLEAN)},
    {"permission", SHAPE("allow, ask, deny or a map", KIND(STRING) | KIND(MAP), .words = "allow ask deny",
        .others = SHAPE("allow, ask, deny or a map", KIND(STRING) | KIND(MAP), .words = "allow ask deny",
            .others = SHAPE("allow, ask or deny", KIND(STRING), .words = "allow ask deny")))},
    {"disable", &A_BOOLEAN}, {"hidden", &A_BOOLEAN}, {"options", &AN_OBJECT}, {"steps", &A_COUNT}, {"maxSteps", &A_COUNT})};

static const Reader OPENCODE_SUBAGENT = {OPENCODE_PARSER, .survives_bad_yaml = true, .empty_description = THEN_KEEP, .odd_description = THEN_KEEP,
    .stock_description = "This subagent should only be called manually by the user.", .shape = &OPENCODE_SUBAGENT_SHAPE};

const SubagentRules OPENCODE_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&NESTED_MARKDOWN, &OPENCODE_SUBAGENT, "$OPENCODE_CONFIG_DIR/agents;$OPENCODE_CONFIG_DIR/agent;~/.opencode/agents;~/.opencode/agent"),
        SUBAGENTS_IN(&NESTED_MARKDOWN, &OPENCODE_SUBAGENT, ".opencode/agents;.opencode/agent", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT),
        SUBAGENTS_IN(&NESTED_MARKDOWN, &OPENCODE_SUBAGENT, "~/.config/opencode/agents;~/.config/opencode/agent"),
        NOT_IN(".opencode/subagents", &NESTED_MARKDOWN)),
    .settings_key = "agent", .merges = true, .last_wins = true, .built_in = "build plan general explore compaction summary title",
    .holdbacks = ROWS(Holdback, {"disable", "true", STATE_DISABLED}, {"mode", "primary", STATE_HIDDEN}),
    .models = {"?*/?*", "fails when the subagent is called; it wants provider/model", .is_complete = true},
};

// Cursor and VS Code, from their documentation

const SubagentRules CURSOR_SUBAGENTS = {.sources = ROWS(Source,
    SUBAGENTS_IN(&FLAT_MARKDOWN, &UNKNOWN_READER, ".cursor/agents;.claude/agents;.codex/agents"),
    SUBAGENTS_IN(&FLAT_MARKDOWN, &UNKNOWN_READER, "~/.cursor/agents;~/.claude/agents;~/.codex/agents"))};

static const Walk VSCODE_WALK = {.extension = ".md", .infix = ".agent", .skips_files = "README.md"};

const SubagentRules VSCODE_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&VSCODE_WALK, &UNKNOWN_READER, ".github/agents;.claude/agents"),
        SUBAGENTS_IN(&VSCODE_WALK, &UNKNOWN_READER, "~/.copilot/agents")),
    .known_by_file = true,
    .holdbacks = ROWS(Holdback, {GUARD_KEY, "true", STATE_HIDDEN}, {"infer", "false", STATE_HIDDEN}),
};

// clang-format on
