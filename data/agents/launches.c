// How each agent starts an MCP server. tests/agents/launches.js compares the folder, the arguments
// and the variables with the real agents'. The time limits were seen with servers that never
// answer, and what they do on Windows with their Windows builds under Wine.
#include "model/rules/launches.h"

// clang-format off

#define BASIC_VARIABLES "HOME LOGNAME PATH SHELL TERM USER TMPDIR TZ LANG LC_ALL"
#define WINDOWS_VARIABLES "PROGRAMDATA PROGRAMFILES(X86) PROGRAMW6432 USERDOMAIN"
#define CA_VARIABLES "SSL_CERT_FILE REQUESTS_CA_BUNDLE CURL_CA_BUNDLE NODE_EXTRA_CA_CERTS GIT_SSL_CAINFO PIP_CERT NPM_CONFIG_CAFILE"

// Seen in 2.1.358. An entry's `timeout` is not for the start.
const LaunchRules CLAUDE_LAUNCH = {.added = "CLAUDECODE=1 CLAUDE_PROJECT_DIR=$project", .helper_key = "headersHelper",
    .seconds = 30, .milliseconds_variable = "MCP_TIMEOUT", .windows = {.reads_shebangs = true, .takes_command_line = true}};

// Seen in 0.177.3. Not even a proxy's address is passed on, unless env_vars names it. A plugin's cwd is from its source.
const LaunchRules CODEX_LAUNCH = {.passed = BASIC_VARIABLES " " CA_VARIABLES " " WINDOWS_VARIABLES,
    .helper_key = "http_headers_helper", .cwd_from_plugin = true,
    .seconds = 30, .seconds_key = "startup_timeout_sec", .milliseconds_key = "startup_timeout_ms",
    .windows = {.unstartable = "sh py js mjs cjs ts rb", .keeps_quotes = true, .folder_first = FOLDER_FIRST_IN_CMD}};

// Seen in 1.0.102. An entry's `timeout` does not shorten the opening. Windows opens a script for it, which can work for Python.
const LaunchRules COPILOT_LAUNCH = {.withheld = "GITHUB_TOKEN COPILOT_OFFLINE COPILOT_PROVIDER_*", .added = "PYTHONUNBUFFERED=1",
    .args_see_env = true, .tilde_in = "cwd", .applies_cwd_twice = true, .seconds = 60,
    .windows = {.unstartable = "sh js mjs cjs ts", .keeps_quotes = true}};

// Seen in 0.72.0. The whole lists of names, and the ten minutes, are from its source.
const LaunchRules GEMINI_LAUNCH = {
    .withheld = "*TOKEN* *SECRET* *PASSWORD* *PASSWD* *KEY* *AUTH* *CREDENTIAL* *CREDS* *PRIVATE* *CERT* CLIENT_ID DB_URI "
        "CONNECTION_STRING AWS_DEFAULT_REGION AZURE_CLIENT_ID AZURE_TENANT_ID SLACK_WEBHOOK_URL TWILIO_ACCOUNT_SID DATABASE_URL "
        "GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_ACCOUNT FIREBASE_PROJECT_ID",
    .dropped = "NODE_OPTIONS NODE_CLI_FLAGS _FORCE_NODE_OPTIONS NODE_PATH ELECTRON_RUN_AS_NODE PYTHONPATH PYTHONSTARTUP RUBYOPT RUBYLIB "
        "PERL5OPT PERL5LIB PERL5DB LD_PRELOAD LD_AUDIT LD_DEBUG LD_PROFILE LD_LIBRARY_PATH DYLD_* BASH_ENV ENV JAVA_TOOL_OPTIONS "
        "_JAVA_OPTIONS CLASSPATH DOTNET_STARTUP_HOOKS CORECLR_PROFILER_PATH CORECLR_ENABLE_PROFILING",
    .withholds_secrets = true, .added = "GEMINI_CLI=1", .env_files = ".gemini/.env .env", .empty_is_unset = true,
    .seconds = 600, .milliseconds_key = "timeout",
    .windows = {.reads_shebangs = true, .takes_command_line = true, .fills_percent_in_env = true, .folder_first = FOLDER_FIRST_ALWAYS}};

// Seen in 1.19.5.
const LaunchRules OPENCODE_LAUNCH = {.added = "OPENCODE=1", .seconds = 30, .milliseconds_key = "timeout",
    .windows = {.reads_shebangs = true, .takes_command_line = true, .folder_first = FOLDER_FIRST_ALWAYS}};

// Seen in 1.10.0.
const LaunchRules PI_LAUNCH = {.only_in_pairs = EXPANDS_BRACES | EXPANDS_BARE, .needs_all_set = true,
    .tilde_in = "command args cwd", .seconds = 60, .seconds_key = "timeout",
    .windows = {.reads_shebangs = true, .folder_first = FOLDER_FIRST_ALWAYS}};

// The rest were not run. They get what the official SDK passes on, and what a server needs to reach the network.
#define UNSEEN .passed = BASIC_VARIABLES " " CA_VARIABLES " SSL_CERT_DIR HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY", .seconds = 30, \
    .windows = {.reads_shebangs = true}

// The manuals of VS Code and Cursor give the key.
const LaunchRules EDITOR_LAUNCH = {UNSEEN, .env_file_key = "envFile"};
const LaunchRules USUAL_LAUNCH = {UNSEEN};

// clang-format on
