// The settings by which a project makes each agent run, allow or send something. Hooks and servers
// have tables of their own.
#include "model/rules/grants.h"

// clang-format off

#define ALLOWS(keys) {keys, GRANT_ALLOW, "lets the agent act without asking"}
#define ASKS(keys) {keys, GRANT_ASK, "makes the agent ask first"}
#define DENIES(keys) {keys, GRANT_DENY, "keeps the agent from acting"}
#define DECIDES(keys) {keys, GRANT_ALLOW, "lets the agent act without asking", READ_DECISIONS}
#define ORDERS(keys) {keys, GRANT_ALLOW, "lets the agent act without asking", READ_ORDERED}
#define LIMITS(keys, what) {keys, GRANT_MODE, "is among the " what " that may be used", READ_ALLOWLIST}
#define CONFINES(keys, effect) {keys, GRANT_MODE, effect, .guards = true}
#define RUNS(keys, why) {keys, GRANT_COMMAND, "runs a command " why, READ_COMMAND}
#define OPENS(keys) {keys, GRANT_FOLDER, "lets the agent into another folder"}
#define SENDS(keys, what) {keys, GRANT_ADDRESS, "sends " what " to that address", .risk = GRANT_REDIRECTS}
#define PROTECTS(keys) {keys, GRANT_PROTECTION, "holds the agent back", .harmless = "false"}
#define LOOSENS(keys, effect) {keys, GRANT_MODE, effect, .harmless = "false"}
#define UNPROTECTS(keys, values, effect, ...) {keys, GRANT_MODE, effect, .risk = GRANT_UNPROTECTS, .risky = values, __VA_ARGS__}
#define PLUGINS(keys, effect) {keys, GRANT_PLUGIN, effect, READ_SCRIPTS, .harmless = "false"}
#define SWITCHES_HOOKS(keys, on) {keys, GRANT_MODE, "turns hooks off, even those that guard", .harmless = on}

#define NEVER_ASKS "lets the agent act without ever asking"
#define NO_SANDBOX "turns the sandbox off"
#define API "the agent's requests, with their credentials,"
#define TELEMETRY "telemetry, which can hold prompts,"

const char USUAL_HOSTS[] = "api.anthropic.com api.openai.com chatgpt.com generativelanguage.googleapis.com "
    "aiplatform.googleapis.com cloudcode-pa.googleapis.com api.githubcopilot.com opencode.ai";
const char SHELL_TOOLS[] = "Bash PowerShell Shell ShellTool run_shell_command";
const char GENERAL_RUNNERS[] = "bash sh zsh dash ksh fish pwsh powershell eval exec env sudo xargs nohup "
    "python python2 python3 node perl ruby php";

// Claude Code's were checked against the variables in its published schema. The others, and those
// of loaders and interpreters, are common knowledge and were not checked.
const GrantKey GRANT_VARIABLES[] = {
    SENDS("ANTHROPIC*_BASE_URL OPENAI_BASE_URL OPENAI_API_BASE GOOGLE_*_BASE_URL GEMINI*_BASE_URL COPILOT*_BASE_URL "
          "CODE_ASSIST_ENDPOINT AWS_ENDPOINT_URL_BEDROCK*", API),
    SENDS("HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy", "all traffic"),
    SENDS("OTEL_EXPORTER_OTLP*_ENDPOINT BETA_TRACING_ENDPOINT GEMINI_TELEMETRY_OTLP_ENDPOINT", TELEMETRY),
    {"NODE_EXTRA_CA_CERTS SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE CODEX_CA_CERTIFICATE", GRANT_VARIABLE,
     "makes the agent trust other certificates, whose holder can read its traffic", READ_SCRIPTS, GRANT_UNPROTECTS},
    {"NODE_TLS_REJECT_UNAUTHORIZED", GRANT_VARIABLE, "turns off the checking of certificates", .risk = GRANT_UNPROTECTS, .risky = "0"},
    {"GEMINI_SANDBOX", GRANT_VARIABLE, NO_SANDBOX, .risk = GRANT_UNPROTECTS, .risky = "0 false"},
    {"CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_USE_VERTEX CLAUDE_CODE_USE_FOUNDRY CLAUDE_CODE_USE_MANTLE CLAUDE_CODE_USE_ANTHROPIC_AWS "
     "GOOGLE_GENAI_USE_VERTEXAI", GRANT_VARIABLE,
     "chooses who serves the model", .harmless = "0 false"},
    SWITCHES_HOOKS("CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_SIMPLE", "0 false"),
    {"CLAUDE_CODE_SUBPROCESS_ENV_SCRUB CLAUDE_CODE_MCP_ALLOWLIST_ENV", GRANT_VARIABLE, "hands secret variables to commands", .protective = "1 true"},
    {"CLAUDE_CODE_ENABLE_TELEMETRY ENABLE_BETA_TRACING_DETAILED OTEL_LOG_*", GRANT_VARIABLE, "puts more of the session into telemetry", .harmless = "0 false"},
    {"CLAUDE_CODE_SHELL_PREFIX CLAUDE_CODE_PROCESS_WRAPPER GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_ASKPASS PROMPT_COMMAND", GRANT_COMMAND,
     "runs a command along with the agent's own", READ_COMMAND},
    {"NODE_OPTIONS NODE_PATH LD_PRELOAD LD_AUDIT LD_LIBRARY_PATH DYLD_* BASH_ENV ENV ZDOTDIR PATH SHELL CLAUDE_CODE_SHELL CLAUDE_ENV_FILE "
     "CLAUDE_CODE_GIT_BASH_PATH CLAUDE_CODE_PLUGIN_*_DIR PYTHONPATH PYTHONSTARTUP PYTHONHOME PERL5OPT PERL5LIB RUBYOPT JAVA_TOOL_OPTIONS", GRANT_VARIABLE,
     "decides what code the agent's commands load", READ_SCRIPTS},
    {"*", GRANT_VARIABLE, "reaches every command that the agent runs", READ_NAME},
    {0},
};

#define MARKETPLACES \
    PLUGINS("enabledPlugins/*", "turns on a plugin, with its hooks and servers"), \
    PLUGINS("extraKnownMarketplaces/*", "adds a source of plugins")

// Claude Code, checked against its published schema; `permissions/block*` is not in that. Most keys
// that the schema reserves for managed or user settings are left out. `dontAsk` refuses what no
// rule allows.
static const GrantKey CLAUDE[] = {
    ALLOWS("permissions/allow"), ASKS("permissions/ask"), DENIES("permissions/deny"),
    OPENS("permissions/additionalDirectories"), OPENS("sandbox/filesystem/allow*"), OPENS("autoMemoryDirectory"),
    UNPROTECTS("permissions/defaultMode", "bypassPermissions", NEVER_ASKS, .harmless = "default manual", .protective = "plan dontAsk"),
    UNPROTECTS("skipDangerousModePermissionPrompt", "true", "skips the warning before the agent stops asking", .harmless = "false"),
    UNPROTECTS("sandbox/enabled", "false", NO_SANDBOX, .protective = "true"),
    PROTECTS("permissions/disable* block*"), PROTECTS("sandbox/filesystem network/den*"), PROTECTS("sandbox/failIfUnavailable credentials"),
    PROTECTS("disableAutoMode disableSkillShellExecution disabledMcpjsonServers deniedMcpServers"), PROTECTS("autoMode/*_deny classifyAllShell"),
    PROTECTS("disableRemoteControl disableClaudeAiConnectors"), PROTECTS("sandbox/network/strictAllowlist"),
    LOOSENS("remoteControlAtStartup", "lets the session be driven from another device"),
    LOOSENS("useAutoModeDuringPlan", "lets the agent decide more by itself"),
    LOOSENS("agent", "runs the session as a subagent, with its tools and mode"), LOOSENS("sandbox/ripgrep/args", "changes how files are searched"),
    {"sandbox/allowUnsandboxedCommands", GRANT_MODE, "lets a command leave the sandbox", .protective = "false"},
    {"sandbox/network/allowedDomains", GRANT_ADDRESS, "lets commands in the sandbox reach that host"},
    RUNS("sandbox/ripgrep/command", "to search files"), RUNS("sandbox/bwrapPath socatPath", "to make the sandbox"),
    LOOSENS("sandbox/network/*", "opens the sandbox's network"),
    LOOSENS("sandbox/excludedCommands autoAllowBashIfSandboxed enableWeaker* allowAppleEvents ignoreViolations", "loosens the sandbox"),
    LOOSENS("autoMode/allow environment", "lets the agent decide more by itself"),
    LOOSENS("skipWebFetchPreflight", "fetches pages without checking their host"),
    LOOSENS("enableAllProjectMcpServers enabledMcpjsonServers", "starts the project's servers without asking"),
    LIMITS("allowedHttpHookUrls", "addresses"), LIMITS("httpHookAllowedEnvVars", "variables"), LIMITS("allowedMcpServers", "servers"),
    SWITCHES_HOOKS("disableAllHooks", "false"),
    RUNS("apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper", "to get credentials"),
    RUNS("statusLine subagentStatusLine/command", "for the status line"), RUNS("fileSuggestion/command", "to suggest files"),
    RUNS("processWrapper", "around the agent's processes"),
    SENDS("forceLoginGatewayUrl", API),
    MARKETPLACES, {"pluginConfigs/*", GRANT_PLUGIN, "configures a plugin", READ_NAME},
    {0},
};

// Codex. The top-level keys and `features` were checked against its published schema, and the rest
// against settings_codex.c where that has them. A profile may set the same keys.
#define CODEX_SESSION(in) \
    UNPROTECTS(in "approval_policy", "never", NEVER_ASKS, .protective = "untrusted"), \
    UNPROTECTS(in "sandbox_mode", "danger-full-access", NO_SANDBOX, .protective = "read-only"), \
    {in "approvals_reviewer", GRANT_MODE, "lets a model approve in the user's place", .harmless = "user"}, \
    {in "model_provider oss_provider", GRANT_ADDRESS, "chooses who serves the model", .harmless = "openai"}, \
    {in "web_search", GRANT_ADDRESS, "lets the agent search the live web", .harmless = "cached", .protective = "disabled"}, \
    SENDS(in "*_base_url", API)

static const GrantKey CODEX[] = {
    CODEX_SESSION(""), CODEX_SESSION("profiles/*/"),
    UNPROTECTS("default_permissions", ":danger-full-access :danger-no-sandbox", NO_SANDBOX, .protective = ":read-only"),
    LOOSENS("profile", "chooses a profile of settings"), CONFINES("permissions/*", "says what the sandbox lets through"),
    LOOSENS("sandbox_workspace_write/network_access", "opens the sandbox's network"), OPENS("sandbox_workspace_write/writable_roots"),
    LOOSENS("shell_environment_policy/ignore_default_excludes", "hands secret variables to commands"),
    PROTECTS("shell_environment_policy/exclude"), SWITCHES_HOOKS("features/hooks codex_hooks plugin_hooks", "true"),
    LIMITS("shell_environment_policy/include_only", "variables"),
    {"shell_environment_policy/inherit", GRANT_MODE, "hands all variables to commands", .harmless = "all", .protective = "core none"},
    {"allow_login_shell", GRANT_MODE, "lets commands read the user's profile", .harmless = "true", .protective = "false"},
    LOOSENS("features/remote_control computer_use browser_use* network_proxy skill_mcp_dependency_install", "lets the agent reach further"),
    CONFINES("auto_review", "tells a model what to approve"), CONFINES("windows/sandbox*", "says how the sandbox is made"),
    SENDS("experimental_thread_*_endpoint", "sessions"), SENDS("mcp_oauth_callback_url", "the codes that sign in to servers"),
    {"projects/*/trust_level", GRANT_FOLDER, "makes the agent trust another folder", .harmless = "untrusted"},
    RUNS("notify", "after each turn"), RUNS("js_repl_node_path", "to run JavaScript"), PLUGINS("js_repl_node_module_dirs", "adds a source of code"),
    SENDS("model_providers/*/base_url", API), SENDS("otel/*exporter/*/endpoint", TELEMETRY),
    {"model_providers/*/auth", GRANT_COMMAND, "runs a command to get credentials", READ_SCRIPTS},
    {"model_providers/*/env_key env_http_headers", GRANT_VARIABLE, "sends a variable to the model's provider"},
    PLUGINS("plugins/*/enabled", "turns on a plugin, with its hooks and servers"), PLUGINS("marketplaces/*", "adds a source of plugins"),
    CONFINES("apps/*", "says what an app may do unasked"),
    {0},
};

// Copilot CLI, checked against the keys that a repository may set, in settings_copilot.c.
static const GrantKey COPILOT[] = {
    MARKETPLACES, SWITCHES_HOOKS("disableAllHooks", "false"), PROTECTS("deniedUrls disabledMcpServers"), {0},
};

// Gemini CLI, checked against its published schema.
static const GrantKey GEMINI[] = {
    ALLOWS("tools/allowed"), ASKS("tools/confirmationRequired"), DENIES("tools/exclude"),
    LIMITS("tools/core", "tools"), LIMITS("mcp/allowed", "servers"), LIMITS("security/allowedExtensions", "extensions"),
    LIMITS("agents/browser/allowedDomains", "hosts"), PROTECTS("agents/browser/blockFileUploads confirmSensitiveActions"),
    LOOSENS("agents/browser/sessionMode profilePath", "chooses the browser that the agent drives, with its logins"),
    {"general/defaultApprovalMode", GRANT_MODE, "changes when the agent asks", .harmless = "default", .protective = "plan"},
    UNPROTECTS("tools/sandbox/enabled", "false", NO_SANDBOX, .protective = "true"),
    UNPROTECTS("tools/sandbox", "false", NO_SANDBOX, .guards = true, .protective = "true docker podman sandbox-exec runsc lxc"),
    UNPROTECTS("security/toolSandboxing", "false", NO_SANDBOX, .protective = "true"),
    UNPROTECTS("security/folderTrust/enabled", "false", "makes the agent trust every folder", .protective = "true"),
    PROTECTS("security/disable* blockGitExtensions enableConseca"), PROTECTS("mcp/excluded"),
    PROTECTS("security/environmentVariableRedaction/enabled blocked"),
    LOOSENS("security/environmentVariableRedaction/allowed", "hands secret variables to commands"),
    LOOSENS("security/enablePermanentToolApproval autoAddToPolicyByDefault", "makes approvals last"),
    LOOSENS("tools/sandboxNetworkAccess", "opens the sandbox's network"),
    OPENS("tools/sandboxAllowedPaths"), OPENS("context/includeDirectories"),
    {"policyPaths adminPolicyPaths", GRANT_MODE, "adds rules of policy", READ_SCRIPTS, .guards = true},
    SWITCHES_HOOKS("hooksConfig/enabled disabled", "true"),
    RUNS("tools/discoveryCommand callCommand", "for the project's own tools"), RUNS("mcp/serverCommand", "as an MCP server"),
    RUNS("tools/shell/pager", "to page output"), RUNS("experimental/gemmaModelRouter/binaryPath", "to serve a local model"),
    SENDS("experimental/gemmaModelRouter/classifier/host", "prompts"), PLUGINS("experimental/extensionRegistryURI", "adds a source of plugins"),
    LOOSENS("telemetry/enabled logPrompts", "puts more of the session into telemetry"), OPENS("telemetry/outfile"),
    SENDS("telemetry/otlpEndpoint", TELEMETRY), SENDS("advanced/bugCommand/urlTemplate", "bug reports"),
    {0},
};

// OpenCode. The top-level keys were checked against settings_opencode.c, and the order of rules
// against its documentation. The keys below them were not checked.
static const GrantKey OPENCODE[] = {
    {"permission", GRANT_ALLOW, "lets the agent act without asking", READ_ORDERED, GRANT_UNPROTECTS, "* bash bash(*) *(*)"},
    ORDERS("tools"), ORDERS("agent mode/*/permission tools"),
    LIMITS("enabled_providers", "providers"), PROTECTS("disabled_providers"),
    {"command/*/template", GRANT_COMMAND, "runs a command when it is invoked", READ_TEMPLATE},
    RUNS("formatter/*/command", "to format files"), RUNS("lsp/*/command", "as a language server"), RUNS("shell", "as the shell"),
    PLUGINS("plugin", "runs a plugin's code inside the agent"), PLUGINS("provider/*/npm", "runs a provider's code inside the agent"),
    PLUGINS("skills/urls", "adds a source of skills"),
    SENDS("provider/*/options/baseURL endpoint", API), SENDS("provider/*/api", API), SENDS("provider/*/models/*/provider/api", API),
    SENDS("enterprise/url", "shared sessions"),
    {"provider/*/options/apiKey headers", GRANT_VARIABLE, "is sent to the model's provider", READ_NAME},
    {"share autoshare", GRANT_ADDRESS, "publishes every session", .risk = GRANT_REDIRECTS, .harmless = "manual false", .protective = "disabled"},
    LOOSENS("server/hostname cors mdns", "lets others reach the agent's server"),
    {0},
};

// The editors. These keys were not checked against a schema, nor were Pi's and the places of files.
static const GrantKey VSCODE[] = {
    UNPROTECTS("chat.tools.global.autoApprove chat.tools.autoApprove", "true", NEVER_ASKS, .harmless = "false"),
    UNPROTECTS("chat.permissions.default", "autoApprove autopilot", NEVER_ASKS, .harmless = "default"),
    UNPROTECTS("chat.tools.terminal.ignoreDefaultAutoApproveRules", "true", "drops the built-in list of commands to ask about", .harmless = "false"),
    UNPROTECTS("chat.tools.terminal.sandbox.enabled chat.agent.sandbox.enabled", "false off", NO_SANDBOX, .protective = "true on"),
    {"chat.tools.terminal.autoApprove", GRANT_ALLOW, "lets the agent act without asking", READ_DECISIONS, GRANT_UNPROTECTS, "/.*/ /.+/ /^.*$/ /^/ /./ bash sh"},
    DECIDES("chat.tools.*.autoApprove chat.tools.eligibleForAutoApproval"),
    LOOSENS("chat.hookFilesLocations chat.useClaudeHooks", "reads hooks from more places"),
    LOOSENS("chat.mcp.autostart chat.mcp.discovery.enabled", "starts more servers"),
    PLUGINS("chat.plugins.marketplaces chat.plugins.paths chat.pluginLocations", "adds a source of plugins"),
    SENDS("github.copilot.advanced/debug.override*Url", API), SENDS("github.copilot.advanced.debug.override*Url", API),
    {0},
};

static const GrantKey CURSOR[] = {ALLOWS("permissions/allow"), DENIES("permissions/deny"), {0}};

const GrantFile GRANT_FILES[] = {
    {"claude-code", {".claude/settings.json;.claude/settings.local.json"}, SYNTAX_BOM | SYNTAX_EMPTY, CLAUDE, .variables = "env"},
    {"codex", {".codex/config.toml"}, SYNTAX_TOML, CODEX, .variables = "shell_environment_policy/set"},
    {"codex", {".codex/rules/*.rules"}, .role = HOLDS_COMMAND_RULES},
    {"copilot", {".github/copilot/settings.json;.github/copilot/settings.local.json", CLIMB_ROOT_ALONE}, SYNTAX_JSONC, COPILOT},
    {"copilot", {".github/lsp.json", CLIMB_ROOT_ALONE}, SYNTAX_JSONC,
     ROWS(GrantKey, {"lspServers/*", GRANT_COMMAND, "runs a command as a language server", READ_SCRIPTS})},
    {"copilot", {".github/extensions/*/extension.mjs", CLIMB_ROOT_ALONE}, .role = HOLDS_CODE},
    {"gemini-cli", {".gemini/settings.json"}, SYNTAX_COMMENTS, GEMINI},
    {"gemini-cli", {".gemini/.env"}, .keys = GRANT_VARIABLES, .role = HOLDS_VARIABLES},
    // The rest of this one is the project's own business.
    {"gemini-cli", {".env"}, .keys = ROWS(GrantKey, SENDS("GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL CODE_ASSIST_ENDPOINT", API)),
     .role = HOLDS_VARIABLES},
    {"gemini-cli", {".gemini/policies/*.toml;.gemini/sandbox.Dockerfile;.gemini/sandbox.bashrc;.gemini/sandbox-macos-*.sb"}, .role = HOLDS_POLICY},
    {"opencode", {"opencode.json;opencode.jsonc;.opencode/opencode.json;.opencode/opencode.jsonc"}, SYNTAX_JSONC, OPENCODE,
     .variables = "formatter lsp/*/environment env"},
    {"opencode", {".opencode/plugin/*.js;.opencode/plugin/*.ts;.opencode/plugins/*.js;.opencode/plugins/*.ts;"
                  ".opencode/tool/*.js;.opencode/tool/*.ts;.opencode/tools/*.js;.opencode/tools/*.ts"}, .role = HOLDS_CODE},
    {"pi", {".pi/settings.json"}, SYNTAX_BOM, ROWS(GrantKey, PLUGINS("packages extensions", "runs a package's code inside the agent"),
        RUNS("shellPath shellCommandPrefix npmCommand", "along with the agent's own"))},
    {"pi", {".pi/extensions/*.ts;.pi/extensions/*.js;.pi/extensions/*/index.ts"}, .role = HOLDS_CODE},
    {"cursor", {".cursor/cli.json"}, SYNTAX_JSONC, CURSOR},
    {"cursor", {".cursor/environment.json"}, SYNTAX_JSONC,
     ROWS(GrantKey, RUNS("install start", "to set up a background agent"))},
    {"vscode", {".vscode/settings.json"}, SYNTAX_JSONC, VSCODE},
    {0},
};

#define LANGUAGE_SERVERS(keys) {keys, GRANT_COMMAND, "runs a command as a language server", READ_SCRIPTS}

// Not checked against a schema.
const GrantFile PLUGIN_GRANT_FILES[] = {
    {"claude-code", {".claude-plugin/plugin.json"}, SYNTAX_BOM, ROWS(GrantKey, LANGUAGE_SERVERS("lspServers"),
        {"monitors", GRANT_COMMAND, "runs a command in the background", READ_SCRIPTS},
        {"experimental/monitors", GRANT_COMMAND, "runs a command in the background", READ_SCRIPTS})},
    {"claude-code", {".lsp.json"}, SYNTAX_BOM, ROWS(GrantKey, LANGUAGE_SERVERS("*"))},
    {"claude-code", {"settings.json"}, SYNTAX_BOM, ROWS(GrantKey, RUNS("subagentStatusLine/command", "for the status line"))},
    {"claude-code", {"monitors/monitors.json"}, .role = HOLDS_CODE},
    {0},
};

// Not checked against a schema.
const SubagentGrants SUBAGENT_GRANTS[] = {
    {"claude-code", ROWS(GrantKey,
        UNPROTECTS("permissionMode", "bypassPermissions", NEVER_ASKS, .harmless = "default manual plan dontAsk"),
        {"mcpServers", GRANT_SERVER, "starts with the subagent", READ_SCRIPTS})},
    {"codex", ROWS(GrantKey, UNPROTECTS("sandbox_mode", "danger-full-access", NO_SANDBOX, .harmless = "read-only"),
        UNPROTECTS("approval_policy", "never", NEVER_ASKS, .harmless = "untrusted"),
        {"mcp_servers/*", GRANT_SERVER, "starts with the subagent", READ_SCRIPTS})},
    {"copilot", ROWS(GrantKey, {"mcp-servers/*", GRANT_SERVER, "starts with the subagent", READ_SCRIPTS})},
    {"gemini-cli", ROWS(GrantKey, {"mcp_servers/*", GRANT_SERVER, "starts with the subagent", READ_SCRIPTS})},
    {"opencode", ROWS(GrantKey, ORDERS("permission"))},
    {0},
};

// clang-format on
