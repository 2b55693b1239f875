// Paths and variables that several of the tables in data/agents name.
#pragma once

// clang-format off
#define GEMINI_SYSTEM_SETTINGS "/etc/gemini-cli/settings.json;/Library/Application Support/GeminiCli/settings.json;/ProgramData/gemini-cli/settings.json"
#define CLAUDE_MANAGED(path) "/etc/claude-code/" path ";/Library/Application Support/ClaudeCode/" path ";/Program Files/ClaudeCode/" path
#define CODEX_SYSTEM(path) "/etc/codex/" path ";/ProgramData/OpenAI/Codex/" path
#define OPENCODE_MANAGED(path) "/etc/opencode/" path ";/Library/Application Support/opencode/" path ";/ProgramData/opencode/" path
#define CLAUDE_DESKTOP_CONFIG IN_APP_DATA("Claude/claude_desktop_config.json") \
    ";~/AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json"
#define CLINE_SERVERS "~/.cline/data/settings/cline_mcp_settings.json"

#define NO_PROJECT "OPENCODE_DISABLE_PROJECT_CONFIG"
#define NO_EXTERNAL "OPENCODE_DISABLE_EXTERNAL_SKILLS"
#define NO_CLAUDE "OPENCODE_DISABLE_CLAUDE_CODE"
#define NO_CLAUDE_SKILLS NO_EXTERNAL " " NO_CLAUDE " OPENCODE_DISABLE_CLAUDE_CODE_SKILLS"
#define OPENCODE_CONFIGS(...) \
    {{"~/.config/opencode/config.json;~/.config/opencode/opencode.json;~/.config/opencode/opencode.jsonc;$OPENCODE_CONFIG"}, __VA_ARGS__}, \
    {{"opencode.json;opencode.jsonc", CLIMB_TO_ROOT_OR_TOP, .outermost_first = true, .unless = NO_PROJECT}, __VA_ARGS__}, \
    {{".opencode/opencode.json;.opencode/opencode.jsonc", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, __VA_ARGS__}, \
    {{"~/.opencode/opencode.json;~/.opencode/opencode.jsonc;$OPENCODE_CONFIG_DIR/opencode.json;$OPENCODE_CONFIG_DIR/opencode.jsonc"}, __VA_ARGS__}, \
    {{OPENCODE_MANAGED("opencode.json") ";" OPENCODE_MANAGED("opencode.jsonc")}, __VA_ARGS__}
// clang-format on
