// What each agent accepts in an MCP server's entry, and what a fault there costs.
#include "model/rules/servers.h"

// clang-format off

#define ENTRY(...) SHAPE("an object", KIND(MAP), __VA_ARGS__)

// People's remarks, and the switches that mcp-config-ignored judges.
#define HARMLESS "type disabled enabled description name note comment _comment $comment"

#define WITHOUT_VARIABLES "starts the server without these variables"
#define WITHOUT_HEADERS "sends none of these headers"
#define URL_AS(written) {written, "url", .effect = "drops the server", .loses = LOSES_ENTRY}
#define OTHERS_ENV {"environment", "env", .effect = WITHOUT_VARIABLES}
#define OTHERS_HEADERS {"http_headers", "headers", .effect = WITHOUT_HEADERS}

// Claude Code. Seen in 2.1.358; more_keys are from its manual, or Copilot's in the file that they share.

#define CLAUDE_FIELDS {"timeout", &A_NUMBER}, {"alwaysLoad", &A_BOOLEAN}

const EntryRules CLAUDE_ENTRIES = {
    .local = {ENTRY(.fields = FIELDS({"command", &A_STRING}, {"args", &STRING_LIST}, {"env", &STRING_MAP}, CLAUDE_FIELDS),
        .more_keys = HARMLESS " cwd tools oauth", .misnomers = MISNOMERS(OTHERS_ENV), .ignores_others = true), "stdio"},
    .remote = {ENTRY(.fields = FIELDS({"url", &A_STRING}, {"headers", &STRING_MAP}, CLAUDE_FIELDS),
        .more_keys = HARMLESS " headersHelper oauth tools", .ignores_others = true,
        .misnomers = MISNOMERS(URL_AS("serverUrl"), URL_AS("httpUrl"), OTHERS_HEADERS)),
        "http sse ws streamable-http", .needs_type = true},
    .reserved_names = "workspace", .replaced_in_names = ". ", .replacement = '_',
    .ignores_cwd = true, .knows_variables = true, .variables_setting = "env.$name"};

// Codex. The costs were seen in 0.177.3; the keys, and which transport takes each, are from its source.

#define CODEX_FIELDS {"enabled", &A_BOOLEAN}, {"required", &A_BOOLEAN}, {"startup_timeout_sec", &A_NUMBER}, \
    {"startup_timeout_ms", &A_NUMBER}, {"tool_timeout_sec", &A_NUMBER}, {"enabled_tools", &STRING_LIST}, \
    {"disabled_tools", &STRING_LIST}, {"scopes", &STRING_LIST}, {"tools", &AN_OBJECT}
#define CODEX_KEYS "disabled name default_tools_approval_mode supports_parallel_tool_calls experimental_environment " \
    "environment_id startup_readiness tool_input_schema_max_bytes omit_tools_from"
#define CODEX_MISNOMERS {"includeTools", "enabled_tools", .effect = "offers every tool"}, \
    {"excludeTools", "disabled_tools", .effect = "offers every tool"}, \
    {"timeout", .advice = "Use startup_timeout_sec or tool_timeout_sec, in seconds"}

static const Shape CODEX_ENV = {.name = "a table of strings", .kinds = KIND(MAP), .others = &A_STRING,
    .misnomers = MISNOMERS({"env_vars", .advice = "Move env_vars out of the env table, up beside the command", .loses = LOSES_START})};

const EntryRules CODEX_ENTRIES = {
    .local = {ENTRY(.fields = FIELDS({"command", &A_STRING}, {"args", &STRING_LIST}, {"env", &CODEX_ENV},
            {"env_vars", SHAPE("a list", KIND(LIST))}, {"cwd", &A_STRING}, CODEX_FIELDS),
        .more_keys = CODEX_KEYS, .misnomers = MISNOMERS(OTHERS_ENV, CODEX_MISNOMERS), .ignores_others = true),
        .refused_keys = "url bearer_token bearer_token_env_var http_headers env_http_headers http_headers_helper oauth oauth_resource auth"},
    .remote = {ENTRY(.fields = FIELDS({"url", &A_STRING}, {"http_headers", &STRING_MAP}, {"env_http_headers", &STRING_MAP},
            {"bearer_token_env_var", &A_STRING}, CODEX_FIELDS),
        .more_keys = CODEX_KEYS " http_headers_helper oauth oauth_resource auth", .ignores_others = true,
        .misnomers = MISNOMERS({"headers", "http_headers", .effect = WITHOUT_HEADERS}, {"serverUrl", "url", .loses = LOSES_START},
            {"httpUrl", "url", .loses = LOSES_START}, CODEX_MISNOMERS)),
        .refused_keys = "args env env_vars cwd bearer_token"},
    .is_fatal = true, .refused_in_names = " ", .knows_variables = true};

// Copilot CLI. Seen in 1.0.102. It shares .mcp.json with other agents, so their keys are let be.

#define COPILOT_FIELDS {"timeout", &A_NUMBER}, {"tools", &STRING_LIST}

const EntryRules COPILOT_ENTRIES = {
    .local = {ENTRY(.fields = FIELDS({"command", &A_STRING}, {"args", &STRING_LIST}, {"env", &STRING_MAP}, COPILOT_FIELDS),
        .misnomers = MISNOMERS(OTHERS_ENV)), "stdio local"},
    .remote = {ENTRY(.fields = FIELDS({"url", &A_STRING}, {"headers", &STRING_MAP}, COPILOT_FIELDS),
        .misnomers = MISNOMERS(URL_AS("serverUrl"), URL_AS("httpUrl"), OTHERS_HEADERS)), "http sse streamable-http"},
    .replaced_in_names = ". ", .replacement = '-', .knows_variables = true};

// Gemini CLI. Seen in 0.72.0, which warns of most wrong types and goes on; the keys are from its schema.

#define GEMINI_FIELDS {"timeout", &A_NUMBER, .loses = LOSES_NOTHING}, {"includeTools", &STRING_LIST, .loses = LOSES_NOTHING}, \
    {"excludeTools", &STRING_LIST, .loses = LOSES_NOTHING}
#define GEMINI_KEYS HARMLESS " command url httpUrl tcp headers trust extension oauth authProviderType targetAudience targetServiceAccount"
#define GEMINI_MISNOMERS {"enabled_tools", "includeTools", .effect = "offers every tool"}, \
    {"disabled_tools", "excludeTools", .effect = "offers every tool"}

const EntryRules GEMINI_ENTRIES = {
    .local = {ENTRY(.fields = FIELDS({"env", SHAPE("an object of strings", KIND(MAP), .others = SHAPE("a string", KIND(STRING),
            .loses = LOSES_ENTRY)), .loses = LOSES_VALUE}, GEMINI_FIELDS),
        .more_keys = GEMINI_KEYS " args cwd", .misnomers = MISNOMERS(OTHERS_ENV, GEMINI_MISNOMERS), .ignores_others = true)},
    .remote = {ENTRY(.fields = FIELDS(GEMINI_FIELDS), .more_keys = GEMINI_KEYS " env", .ignores_others = true,
        .misnomers = MISNOMERS(URL_AS("serverUrl"), OTHERS_HEADERS, GEMINI_MISNOMERS))},
    .knows_variables = true, .empties_unset_env = true};

// OpenCode. Seen in 1.19.5.

#define OPENCODE_FIELDS {"enabled", &A_BOOLEAN}, {"timeout", &A_NUMBER}

const EntryRules OPENCODE_ENTRIES = {
    .local = {ENTRY(.fields = FIELDS({"command", &STRING_LIST}, {"environment", &STRING_MAP}, OPENCODE_FIELDS),
        .more_keys = HARMLESS " cwd", .ignores_others = true,
        .misnomers = MISNOMERS({"env", "environment", .effect = WITHOUT_VARIABLES},
            {"args", .advice = "Move the arguments to the end of the command's list", .effect = "starts the server without them"})),
        "local", .needs_type = true},
    .remote = {ENTRY(.fields = FIELDS({"url", &A_STRING}, {"headers", &STRING_MAP}, OPENCODE_FIELDS),
        .more_keys = HARMLESS " oauth", .ignores_others = true,
        .misnomers = MISNOMERS({"serverUrl", "url", .loses = LOSES_START}, {"httpUrl", "url", .loses = LOSES_START}, OTHERS_HEADERS)),
        "remote", .needs_type = true},
    .is_fatal = true, .spared_by = "enabled", .replaced_in_names = ". ", .replacement = '_', .knows_variables = true};

// Cursor, VS Code and Windsurf. Their manuals give the keys, and not what a wrong type costs.

const EntryRules EDITOR_ENTRIES = {
    .local = {ENTRY(.misnomers = MISNOMERS(OTHERS_ENV))},
    .remote = {ENTRY(.misnomers = MISNOMERS(URL_AS("httpUrl"), OTHERS_HEADERS))}};

// clang-format on
