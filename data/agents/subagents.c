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

#define NAME_USE "lists the subagent by it"
#define DESCRIPTION_USE "lists it for the model"
#define MODEL_USE "runs the subagent on that model"
#define TOOLS_USE "gives the subagent only these tools"
#define SERVERS_USE "gives the subagent these servers"
#define TURNS_USE "stops the subagent after that many turns"
#define SAMPLING_USE "passes it to the model"
#define GUARD_USE "keeps the model from calling the subagent if it is true"
#define INFER_USE "keeps the model from calling the subagent if it is false"
#define MENU_USE "leaves the subagent out of the menu if it is false"
#define BACKGROUND_USE "runs the subagent in the background if it is true"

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
        READ_KEY("name", NAME_USE), READ_KEY("description", DESCRIPTION_USE),
        READ_KEY("tools", TOOLS_USE), READ_KEY("disallowedTools", "takes these tools away from the subagent"),
        {"model", SHAPE("a string", KIND(STRING) | KIND(NULL)), .use = MODEL_USE},
        {"permissionMode", SHAPE("acceptEdits, auto, bypassPermissions, default, dontAsk or plan", KIND(STRING),
            .words = "acceptEdits auto bypassPermissions default dontAsk manual plan"), .use = "runs the subagent in that mode"},
        {"maxTurns", SHAPE("a whole number above 0", KIND(INTEGER) | KIND(STRING), .accepts = is_positive), .use = TURNS_USE},
        {"memory", SHAPE("user, project or local", KIND(STRING), .words = "user project local"), .use = "keeps the subagent's notes there"},
        {"isolation", SHAPE("worktree", KIND(STRING), .words = "worktree remote"), .use = "runs the subagent in a git worktree of its own"},
        {"background", SHAPE("true or false", KIND(BOOL) | KIND(STRING), .words = "true false True False"), .use = BACKGROUND_USE},
        {"skills", &CLAUDE_TOOL_LIST, .use = "sends the subagent the whole text of these skills at start"},
        {"mcpServers", SHAPE("a list", KIND(LIST) | KIND(NULL)), .use = SERVERS_USE},
        READ_KEY("color", "shows the subagent in that colour"), READ_KEY("effort", "runs the subagent at that effort"),
        READ_KEY("hooks", "runs these hooks while the subagent works"),
        READ_KEY("initialPrompt", "sends it as the first turn when this is the session's main agent"),
        READ_KEY("omitClaudeMd", "sends the subagent no CLAUDE.md if it is true")),
    .more_keys = "experimental "
        // Judged with the tools
        "allowed-tools allowed_tools allowedTools tool Tools disallowed-tools disallowed_tools deniedTools "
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
    .fields = FIELDS({"name", &A_STRING, .use = NAME_USE}, {"description", &A_STRING, .use = DESCRIPTION_USE},
        {"nickname_candidates", &STRING_LIST, .use = "shows each running copy under one of these names"},
        {"developer_instructions", &A_STRING, .use = "sends it as the subagent's prompt"},
        {"sandbox_mode", SHAPE("read-only, workspace-write or danger-full-access", KIND(STRING),
            .words = "read-only workspace-write danger-full-access"), .use = "runs the subagent's commands in that sandbox"},
        {"tools", SHAPE("a table of settings", KIND(MAP)), .use = "takes it for the [tools] table of its settings"},
        {"skills", SHAPE("a table of settings", KIND(MAP)), .use = "takes it for the [skills] table of its settings"}),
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
    READ_KEY("name", NAME_USE), READ_KEY("description", DESCRIPTION_USE), READ_KEY("model", MODEL_USE),
    {"tools", SHAPE("a list of names", KIND(STRING) | KIND(LIST)), .use = TOOLS_USE},
    {"skills", SHAPE("a list", KIND(LIST)), .use = "drops the subagent unless it is a list"},
    {"mcp-servers", &AN_OBJECT, .use = SERVERS_USE}, {"infer", &A_BOOLEAN, .use = INFER_USE},
    {"user-invocable", &A_BOOLEAN, .use = MENU_USE}, {GUARD_KEY, &A_BOOLEAN, .use = GUARD_USE})};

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
    .shape = SHAPE("a map", KIND(MAP), .loses = LOSES_ENTRY, .closed = true, .fields = FIELDS(
        {"name", SHAPE("made of a-z, 0-9, - and _", KIND(STRING), .accepts = is_slug), .use = NAME_USE},
        READ_KEY("description", DESCRIPTION_USE),
        {"kind", SHAPE("local", KIND(STRING), .words = "local"), .use = "runs the subagent itself if it is local"},
        {"tools", SHAPE("a list of its tools", KIND(LIST),
            .items = SHAPE("one of its own tools, such as read_file", KIND(STRING), .accepts = is_gemini_tool)), .use = TOOLS_USE},
        {"display_name", &A_STRING, .use = "shows the subagent under that name"}, {"mcp_servers", &AN_OBJECT, .use = SERVERS_USE},
        {"model", &A_STRING, .use = MODEL_USE}, {"temperature", &A_NUMBER, .use = SAMPLING_USE},
        {"max_turns", &A_COUNT, .use = TURNS_USE}, {"timeout_mins", &A_COUNT, .use = "stops the subagent after that many minutes"}))};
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
    READ_KEY("name", NAME_USE), {"description", &A_STRING, .use = DESCRIPTION_USE}, {"model", &A_STRING, .use = MODEL_USE},
    {"variant", &A_STRING, .use = "picks that variant of the model"},
    {"temperature", &A_NUMBER, .use = SAMPLING_USE}, {"top_p", &A_NUMBER, .use = SAMPLING_USE},
    {"mode", SHAPE("subagent, primary or all", KIND(STRING), .words = "subagent primary all"),
     .use = "keeps the model from calling the subagent if it is primary"},
    {"color", SHAPE("\"#rrggbb\" in quotes, or a theme's colour such as accent", KIND(STRING), .accepts = is_opencode_color),
     .use = "shows the subagent in that colour"},
    {"tools", SHAPE("a map of names to true or false", KIND(MAP), .others = &A_BOOLEAN), .use = "turns each of these tools on or off"},
    {"permission", SHAPE("allow, ask, deny or a map", KIND(STRING) | KIND(MAP), .words = "allow ask deny",
        .others = SHAPE("allow, ask, deny or a map", KIND(STRING) | KIND(MAP), .words = "allow ask deny",
            .others = SHAPE("allow, ask or deny", KIND(STRING), .words = "allow ask deny"))),
     .use = "allows, asks about or denies the subagent's tools by it"},
    {"disable", &A_BOOLEAN, .use = "leaves the subagent out if it is true"},
    {"hidden", &A_BOOLEAN, .use = "leaves the subagent out of the menu if it is true"},
    {"options", &AN_OBJECT, .use = "passes them to the model's provider"},
    {"steps", &A_COUNT, .use = TURNS_USE}, {"maxSteps", &A_COUNT, .use = TURNS_USE})};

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

#define DOCUMENTED_KEYS READ_KEY("name", NAME_USE), READ_KEY("description", DESCRIPTION_USE), READ_KEY("model", MODEL_USE)

static const Reader CURSOR_SUBAGENT = {UNWATCHED_PARSER, .shape = READ_KEYS(DOCUMENTED_KEYS,
    READ_KEY("readonly", "keeps the subagent from writing if it is true"), READ_KEY("is_background", BACKGROUND_USE))};
static const Reader VSCODE_SUBAGENT = {UNWATCHED_PARSER, .shape = READ_KEYS(DOCUMENTED_KEYS, READ_KEY("tools", TOOLS_USE),
    READ_KEY("argument-hint", "shows it in the input field"), READ_KEY("agents", "lets the subagent call only these others"),
    READ_KEY("handoffs", "shows a button for each after the answer"), READ_KEY("target", "takes it for the product that the file is for"),
    READ_KEY("user-invocable", MENU_USE), READ_KEY(GUARD_KEY, GUARD_USE), READ_KEY("infer", INFER_USE))};

const SubagentRules CURSOR_SUBAGENTS = {.sources = ROWS(Source,
    SUBAGENTS_IN(&FLAT_MARKDOWN, &CURSOR_SUBAGENT, ".cursor/agents;.claude/agents;.codex/agents"),
    SUBAGENTS_IN(&FLAT_MARKDOWN, &CURSOR_SUBAGENT, "~/.cursor/agents;~/.claude/agents;~/.codex/agents"))};

static const Walk VSCODE_WALK = {.extension = ".md", .infix = ".agent", .skips_files = "README.md"};

const SubagentRules VSCODE_SUBAGENTS = {
    .sources = ROWS(Source,
        SUBAGENTS_IN(&VSCODE_WALK, &VSCODE_SUBAGENT, ".github/agents;.claude/agents"),
        SUBAGENTS_IN(&VSCODE_WALK, &VSCODE_SUBAGENT, "~/.copilot/agents")),
    .known_by_file = true,
    .holdbacks = ROWS(Holdback, {GUARD_KEY, "true", STATE_HIDDEN}, {"infer", "false", STATE_HIDDEN}),
};

// clang-format on
