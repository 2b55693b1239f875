// The harness table: every coding agent that loadout knows. The files beside this one hold the rows
// for each subject. model/harness.h explains the fields, and docs/agents.md the evidence.
//
// Order matters. It is the order of discovery; a project file that no detected harness reads goes
// to the first verified one that would; and an instruction with several harnesses' keywords belongs
// to the first of them.
#include "model/rules/dialects.h"
#include "model/rules/hooks.h"
#include "model/rules/instructions.h"
#include "model/rules/listing.h"
#include "model/rules/paths.h"
#include "model/rules/servers.h"
#include "model/rules/settings.h"
#include "model/rules/subagents.h"
#include "resolve/agents/agents.h"

// clang-format off

// Claude Code

#define CLAUDE_CODE { \
    .id = "claude-code", .name = "Claude Code", .evidence = "ran 2.1.358", .version = "2.1.358", .was_run = true, .verified = FACT_ALL, \
    .aliases = "claude", .programs = "claude", .markers = ".claude;.mcp.json;CLAUDE.md;.claude-plugin;~/.claude;~/.claude.json", \
    .is_core = true, .is_default_target = true, .docs = "https://code.claude.com/docs/en/skills", .traits = TRAIT_FORK | TRAIT_HOOKS, \
    .keywords = "claude;claudecode;subagent", .limitation = "Claude Code does not read .agents/skills.", \
    .quirks = &CLAUDE_CODE_QUIRKS, .hidden_yields = true, .commands_are_skills = true, .reads_git_bash_paths = true, \
    .listing = &CLAUDE_LISTING, \
    .traces = "~/.claude/projects", \
    .not_in_home = ".claude/AGENTS.md", .shell_switch = "disableSkillShellExecution", \
    .moves = ROWS(Move, {"CLAUDE_CONFIG_DIR", "~/.claude", ""}, {"CLAUDE_CONFIG_DIR", "~/.claude.json", ".claude.json"}), \
    .settings = CLAUDE_SETTINGS, .sources = CLAUDE_SOURCES, .switches = CLAUDE_SWITCHES, .dialect = &CLAUDE_DIALECT, \
    .imports = &CLAUDE_IMPORTS, .instructions = CLAUDE_INSTRUCTIONS, .mcp = &CLAUDE_MCP, .hooks = &CLAUDE_HOOKS, .subagents = &CLAUDE_SUBAGENTS}

// Pi

#define PI { \
    .id = "pi", .name = "Pi", .evidence = "ran 1.10.0", .version = "1.10.0", .was_run = true, .verified = FACT_ALL, \
    .markers = ".pi;~/.pi/agent", .quirks = &PI_QUIRKS, .reads_git_bash_paths = true, \
    .listing = &PI_LISTING, \
    .traces = "~/.pi/agent/sessions;$PI_CODING_AGENT_SESSION_DIR;@sessionDir", \
    .moves = ROWS(Move, {"PI_CODING_AGENT_DIR", "~/.pi/agent", ""}), \
    .settings = PI_SETTINGS, .sources = PI_SOURCES, .switches = PI_SWITCHES, .instructions = PI_INSTRUCTIONS, .dialect = &PI_DIALECT, .mcp = &PI_MCP}

// Codex

#define CODEX { \
    .id = "codex", .name = "Codex CLI", .evidence = "ran 0.177.3", .version = "0.177.3", .was_run = true, .verified = FACT_ALL, \
    .aliases = "openai-codex", .programs = "codex", .markers = ".codex;AGENTS.md;~/.codex;/etc/codex;/ProgramData/OpenAI/Codex", \
    .is_core = true, .is_default_target = true, .docs = "https://developers.openai.com/codex/skills", \
    .keywords = "codex", .limitation = "Codex does not read .claude/skills.", \
    .mentions_skills = true, .quirks = &CODEX_QUIRKS, .collision = ALL_KEPT, \
    .adopts = ".agents/skills", .root_markers = "project_root_markers", \
    .listing = &CODEX_LISTING, \
    .traces = "~/.codex/sessions;~/.codex/archived_sessions", \
    .moves = ROWS(Move, {"CODEX_HOME", "~/.codex", "", .leaves_project_folder = true}), \
    .settings = CODEX_SETTINGS, .sources = CODEX_SOURCES, .switches = CODEX_SWITCHES, .dialect = &CODEX_DIALECT, \
    .instruction_setting = "developer_instructions", \
    .instructions = CODEX_INSTRUCTIONS, .mcp = &CODEX_MCP, .hooks = &CODEX_HOOKS, .subagents = &CODEX_SUBAGENTS}

// Copilot CLI

#define COPILOT { \
    .id = "copilot", .name = "GitHub Copilot CLI", .evidence = "ran 1.0.102", .version = "1.0.102", .was_run = true, .verified = FACT_ALL, \
    .aliases = "github-copilot", .programs = "copilot", .markers = ".github/instructions;.github/hooks;~/.copilot", \
    .is_core = true, .docs = "https://docs.github.com/en/copilot/how-tos/copilot-cli/customize-copilot/add-skills", \
    .rule_format = {.name = "copilot-instructions", .path = ".github/instructions/$name.instructions.md", \
        .head = "---\ndescription: \"$description\"\napplyTo: \"**\"\n---"}, \
    .keywords = "copilot", .quirks = &COPILOT_QUIRKS, .commands_are_skills = true, .sends_text_once = true, \
    .not_in_home = ".claude/skills .claude/commands .claude/agents .claude/settings.json", .home_is_project = true, \
    .listing = &COPILOT_LISTING, \
    .traces = "~/.copilot/session-state", \
    .moves = ROWS(Move, {"COPILOT_HOME", "~/.copilot", ""}), \
    .settings = COPILOT_SETTINGS, .sources = COPILOT_SOURCES, .switches = COPILOT_SWITCHES, .dialect = &COPILOT_DIALECT, \
    .imports = &COPILOT_IMPORTS, .instructions = COPILOT_INSTRUCTIONS, .mcp = &COPILOT_MCP, .hooks = &COPILOT_HOOKS, .subagents = &COPILOT_SUBAGENTS}

// Gemini CLI

#define GEMINI { \
    .id = "gemini-cli", .name = "Gemini CLI", .evidence = "ran 0.72.0", .version = "0.72.0", .was_run = true, .verified = FACT_ALL, \
    .aliases = "gemini", .programs = "gemini", .markers = ".gemini;GEMINI.md;~/.gemini", \
    .is_core = true, .docs = "https://geminicli.com/docs/cli/skills/", .keywords = "gemini cli;gemini.md", .quirks = &GEMINI_QUIRKS, \
    .listing = &GEMINI_LISTING, .traces = "~/.gemini/tmp", \
    .moves = ROWS(Move, {"GEMINI_CLI_HOME", "~", ""}), \
    .settings = GEMINI_SETTINGS, .sources = GEMINI_SOURCES, .switches = GEMINI_SWITCHES, .dialect = &GEMINI_DIALECT, \
    .imports = &GEMINI_IMPORTS, .instructions = GEMINI_INSTRUCTIONS, .mcp = &GEMINI_MCP, .hooks = &GEMINI_HOOKS, .subagents = &GEMINI_SUBAGENTS}

// OpenCode

#define OPENCODE { \
    .id = "opencode", .name = "OpenCode", .evidence = "ran 1.19.5", .version = "1.19.5", .was_run = true, .verified = FACT_ALL, \
    .programs = "opencode", .markers = ".opencode;opencode.json;opencode.jsonc;~/.config/opencode", \
    .is_core = true, .docs = "https://opencode.ai/docs/skills", .quirks = &OPENCODE_QUIRKS, .collision = RACE, \
    .moves = ROWS(Move, {"XDG_CONFIG_HOME", "~/.config", ""}, {"XDG_DATA_HOME", "~/.local/share", ""}), \
    .listing = &OPENCODE_LISTING, \
    .traces = "~/.local/share/opencode", \
    .settings = OPENCODE_SETTINGS, .sources = OPENCODE_SOURCES, .switches = OPENCODE_SWITCHES, .dialect = &OPENCODE_DIALECT, \
    .instructions = OPENCODE_INSTRUCTIONS, .mcp = &OPENCODE_MCP, .subagents = &OPENCODE_SUBAGENTS}

// Editors and desktop apps, known from their source or documentation

#define XDG ROWS(Move, {"XDG_CONFIG_HOME", "~/.config", ""})

#define CURSOR { \
    .id = "cursor", .name = "Cursor", .evidence = "docs", .verified = FACT_PATHS, \
    .programs = "cursor cursor-agent", .markers = ".cursor;.cursorrules;~/.cursor", \
    .is_core = true, .is_default_target = true, .docs = "https://cursor.com/docs/context/skills", \
    .rule_format = {.name = "cursor-mdc", .path = ".cursor/rules/$name.mdc", \
        .head = "---\ndescription: \"$description\"\nglobs:\nalwaysApply: false\n---"}, \
    .keywords = "cursor;.mdc;alwaysapply;composer", .collision = ALL_KEPT, \
    .sources = CURSOR_SOURCES, .instructions = CURSOR_INSTRUCTIONS, .dialect = &CURSOR_DIALECT, .mcp = &CURSOR_MCP, .hooks = &CURSOR_HOOKS, .subagents = &CURSOR_SUBAGENTS, .listing = &PLAIN_LISTING}

#define CLINE { \
    .id = "cline", .name = "Cline", .evidence = "source 4.1.13", .verified = FACT_ALL, \
    .programs = "cline", .markers = ".clinerules;.cline;~/.cline", \
    .is_core = true, .docs = "https://docs.cline.bot/customization/skills", .keywords = "cline", .traits = TRAIT_HOOKS, \
    .moves = ROWS(Move, {"CLINE_MCP_SETTINGS_PATH", CLINE_SERVERS, ""}, {"CLINE_DATA_DIR", "~/.cline/data", ""}), \
    .sources = CLINE_SOURCES, .switches = EDITOR_SWITCHES, .instructions = CLINE_INSTRUCTIONS, .mcp = &CLINE_MCP, .listing = &PLAIN_LISTING}

#define CLAUDE_DESKTOP { \
    .id = "claude-desktop", .name = "Claude Desktop", .evidence = "third parties", \
    .markers = CLAUDE_DESKTOP_CONFIG, \
    .mcp = &CLAUDE_DESKTOP_MCP, .listing = &PLAIN_LISTING}

#define VSCODE { \
    .id = "vscode", .name = "VS Code", .evidence = "source and docs", .verified = FACT_PATHS | FACT_MCP, \
    .markers = ".vscode/mcp.json;" IN_APP_DATA("Code/User"), .moves = XDG, .traces = IN_APP_DATA("Code/User/workspaceStorage"), \
    .sources = VSCODE_SOURCES, .instructions = VSCODE_INSTRUCTIONS, .dialect = &VSCODE_DIALECT, .mcp = &VSCODE_MCP, .hooks = &VSCODE_HOOKS, .subagents = &VSCODE_SUBAGENTS, .listing = &PLAIN_LISTING}

#define WINDSURF { \
    .id = "windsurf", .name = "Windsurf", .evidence = "docs", .verified = FACT_PATHS, \
    .programs = "windsurf", .markers = ".windsurf;.windsurfrules;~/.codeium/windsurf", \
    .is_core = true, .docs = "https://docs.windsurf.com/windsurf/cascade/skills", .keywords = "windsurf;cascade", \
    .rule_format = {.name = "windsurf-rules", .path = ".windsurf/rules/$name.md", .head = "# $name\n\n> $description"}, \
    .sources = WINDSURF_SOURCES, .switches = EDITOR_SWITCHES, .instructions = WINDSURF_INSTRUCTIONS, .dialect = &WINDSURF_DIALECT, .mcp = &WINDSURF_MCP, .hooks = &WINDSURF_HOOKS, .listing = &PLAIN_LISTING}

// The rest: where the `skills` installer (1.7.4) puts skills for them, which is not proof of what they read

#define SKILL_FOLDER(...) {{__VA_ARGS__}, &ONE_LEVEL, &UNKNOWN_READER}
#define NAMED(id_, name_, markers_) .id = (id_), .name = (name_), .markers = (markers_), .evidence = "installer's table", \
    .listing = &PLAIN_LISTING, .mcp = &NO_MCP
#define LISTED(id, name, markers, project, user) NAMED(id, name, markers), .sources = ROWS(Source, SKILL_FOLDER(project), SKILL_FOLDER(user))
#define MOVED(variable, folder) .moves = ROWS(Move, {variable, folder, ""})
// The well-known ones have more, from their vendors' documentation.
#define CORE(docs_) .is_core = true, .docs = (docs_)
#define READS(...) .instructions = ROWS(InstructionFile, {__VA_ARGS__})

const Harness HARNESSES[] = {
    CLAUDE_CODE, PI, CURSOR, CODEX, COPILOT, GEMINI, CLINE, OPENCODE, CLAUDE_DESKTOP, VSCODE, WINDSURF,
    {LISTED("adal", "AdaL", "~/.adal", ".adal/skills", "~/.adal/skills")},
    {LISTED("aider-desk", "AiderDesk", ".aider.conf.yml;.aider-desk;CONVENTIONS.md;~/.aider-desk", ".aider-desk/skills", "~/.aider-desk/skills"),
     CORE("https://aider.chat/docs/usage/conventions.html"), .aliases = "aider", .programs = "aider", READS({"CONVENTIONS.md"}),
     .keywords = "aider;/add;/architect", .limitation = "The aider CLI loads nothing without --read.",
     .traits = TRAIT_NO_ALLOWED_TOOLS, .support = SUPPORT_ADAPTED,
     .rule_format = {.name = "aider-conventions", .path = ".aider-desk/conventions/$name.md",
         .head = "# Skill: $name\n\nTrigger / Scope: $description"}},
    {LISTED("amp", "Amp", "~/.config/amp", ".agents/skills", "~/.config/agents/skills"), .moves = XDG},
    {LISTED("antigravity", "Antigravity", ".antigravity-plugin;~/.gemini/antigravity", ".agents/skills", "~/.gemini/antigravity/skills"),
     CORE("https://antigravity.google/docs/skills"), .aliases = "google-antigravity", .programs = "antigravity"},
    {LISTED("antigravity-cli", "Antigravity CLI", "~/.gemini/antigravity-cli", ".agents/skills", "~/.gemini/antigravity-cli/skills")},
    {LISTED("astrbot", "AstrBot", "data/skills;~/.astrbot", "data/skills", "~/.astrbot/data/skills")},
    {LISTED("augment", "Augment", "~/.augment", ".augment/skills", "~/.augment/skills")},
    {LISTED("autohand-code", "Autohand Code CLI", "~/.autohand", ".autohand/skills", "~/.autohand/skills"), MOVED("AUTOHAND_HOME", "~/.autohand")},
    {LISTED("bob", "IBM Bob", "~/.bob", ".bob/skills", "~/.bob/skills")},
    {LISTED("codearts-agent", "CodeArts Agent", "~/.codeartsdoer", ".codeartsdoer/skills", "~/.codeartsdoer/skills")},
    {LISTED("codebuddy", "CodeBuddy", ".codebuddy;~/.codebuddy", ".codebuddy/skills", "~/.codebuddy/skills")},
    {LISTED("codemaker", "Codemaker", "~/.codemaker", ".codemaker/skills", "~/.codemaker/skills")},
    {LISTED("codestudio", "Code Studio", "~/.codestudio", ".codestudio/skills", "~/.codestudio/skills")},
    {LISTED("command-code", "Command Code", "~/.commandcode", ".commandcode/skills", "~/.commandcode/skills")},
    {LISTED("continue", "Continue", ".continuerules;.continue;~/.continue", ".continue/skills", "~/.continue/skills"),
     CORE("https://docs.continue.dev/customize/deep-dives/rules"), .aliases = "continue-dev", .programs = "cn",
     READS({".continue/rules/*.md;.continuerules"}, .scoping = {.paths_key = "globs", .always_key = "alwaysApply"}),
     .traits = TRAIT_NO_ALLOWED_TOOLS, .support = SUPPORT_COMPATIBLE,
     .rule_format = {.name = "continue-rules", .path = ".continue/rules/$name.md",
         .head = "---\nname: $name\ndescription: \"$description\"\n---"}},
    {LISTED("cortex", "Cortex Code", "~/.snowflake/cortex", ".cortex/skills", "~/.snowflake/cortex/skills")},
    {LISTED("crush", "Crush", "~/.config/crush", ".crush/skills", "~/.config/crush/skills"), .moves = XDG},
    {LISTED("deepagents", "Deep Agents", "~/.deepagents", ".agents/skills", "~/.deepagents/agent/skills")},
    {LISTED("devin", "Devin for Terminal", "~/.config/devin", ".devin/skills", "~/.config/devin/skills"), .moves = XDG},
    {LISTED("dexto", "Dexto", "~/.dexto", ".agents/skills", "~/.agents/skills")},
    {LISTED("droid", "Droid", "~/.factory", ".agents/skills;.factory/skills", "~/.factory/skills")},
    {NAMED("eve", "Eve", NULL), .quirks = &EVE_QUIRKS, .sources = ROWS(Source, SKILL_FOLDER("agent/skills"))},
    {LISTED("firebender", "Firebender", "~/.firebender", ".agents/skills", "~/.firebender/skills")},
    {LISTED("forgecode", "ForgeCode", "~/.forge", ".forge/skills", "~/.forge/skills")},
    {LISTED("fx", "fx", "~/.fx", ".agents/skills", "~/.agents/skills")},
    {LISTED("goose", "Goose", ".goose;.goosehints;~/.config/goose;~/AppData/Roaming/Block/goose", ".goose/skills", "~/.config/goose/skills"), .moves = XDG,
     CORE("https://block.github.io/goose/docs/guides/context-engineering/using-skills/"), .programs = "goose",
     .traits = TRAIT_AUTONOMOUS, READS({"AGENTS.md;.goosehints"})},
    {LISTED("grok", "Grok Build", "~/.grok", ".grok/skills", "~/.grok/skills"), MOVED("GROK_HOME", "~/.grok")},
    {LISTED("hermes-agent", "Hermes Agent", ".hermes;~/.hermes", ".hermes/skills", "~/.hermes/skills"), MOVED("HERMES_HOME", "~/.hermes"),
     CORE("https://hermes-agent.nousresearch.com/docs"), .aliases = "hermes", .programs = "hermes",
     .traits = TRAIT_AUTONOMOUS | TRAIT_FORK | TRAIT_HOOKS},
    {LISTED("iflow-cli", "iFlow CLI", "~/.iflow", ".iflow/skills", "~/.iflow/skills")},
    {LISTED("inference-sh", "inference.sh", "~/.inferencesh", ".inferencesh/skills", "~/.inferencesh/skills")},
    {LISTED("jazz", "Jazz", "~/.jazz;.jazz", ".jazz/skills", "~/.jazz/skills")},
    {LISTED("junie", "Junie", ".junie;~/.junie", ".junie/skills", "~/.junie/skills"),
     CORE("https://junie.jetbrains.com/docs/agent-skills.html"), .aliases = "jetbrains jetbrains-ai", .programs = "junie"},
    {LISTED("kilo", "Kilo Code", "~/.kilo;~/.kilocode", ".agents/skills;.kilocode/skills", "~/.kilo/skills;~/.kilocode/skills")},
    {LISTED("kimchi", "Kimchi", "~/.config/kimchi", ".kimchi/skills", "~/.config/kimchi/harness/skills"), .moves = XDG},
    {LISTED("kimi-code-cli", "Kimi Code CLI", "~/.kimi-code;~/.kimi", ".agents/skills", "~/.agents/skills")},
    {LISTED("kiro-cli", "Kiro CLI", "~/.kiro", ".kiro/skills", "~/.kiro/skills")},
    {LISTED("kode", "Kode", "~/.kode", ".kode/skills", "~/.kode/skills")},
    {LISTED("lingma", "Lingma", "~/.lingma", ".lingma/skills", "~/.lingma/skills")},
    {LISTED("loaf", "Loaf", "~/.loaf", ".agents/skills", "~/.agents/skills")},
    {LISTED("mcpjam", "MCPJam", "~/.mcpjam", ".mcpjam/skills", "~/.mcpjam/skills")},
    {LISTED("minimax-code", "MiniMax Code", "~/.minimax;/Applications/MiniMax Code.app", ".minimax/skills", "~/.minimax/skills")},
    {LISTED("mistral-vibe", "Mistral Vibe", "~/.vibe", ".vibe/skills", "~/.vibe/skills"), MOVED("VIBE_HOME", "~/.vibe")},
    {LISTED("moxby", "Moxby", "~/.moxby", ".moxby/skills", "~/.moxby/skills")},
    {LISTED("mux", "Mux", "~/.mux", ".mux/skills", "~/.mux/skills")},
    {LISTED("neovate", "Neovate", "~/.neovate", ".neovate/skills", "~/.neovate/skills")},
    {LISTED("ona", "Ona", "~/.ona", ".ona/skills", "~/.ona/skills")},
    {NAMED("openclaw", "OpenClaw", ".openclaw;~/.openclaw;~/.clawdbot;~/.moltbot"),
     .sources = ROWS(Source, SKILL_FOLDER("skills"), SKILL_FOLDER("~/.openclaw/skills;~/.clawdbot/skills;~/.moltbot/skills", .first_only = true)),
     CORE("https://docs.openclaw.ai/tools/skills"), .programs = "openclaw", .traits = TRAIT_AUTONOMOUS},
    {LISTED("openhands", "OpenHands", ".openhands;~/.openhands", ".openhands/skills", "~/.openhands/skills"),
     CORE("https://docs.openhands.dev/overview/skills"), .programs = "openhands", .traits = TRAIT_AUTONOMOUS, READS({"AGENTS.md"})},
    {LISTED("pochi", "Pochi", "~/.pochi", ".pochi/skills", "~/.pochi/skills")},
    {LISTED("posit-assistant", "Posit Assistant", "~/.posit/assistant;~/.positai", ".posit/assistant/skills", "~/.posit/assistant/skills")},
    {NAMED("promptscript", "PromptScript", ".promptscript;promptscript.yaml"), .sources = ROWS(Source, SKILL_FOLDER(".agents/skills"))},
    {LISTED("qoder", "Qoder", "~/.qoder", ".qoder/skills", "~/.qoder/skills")},
    {LISTED("qoder-cn", "Qoder CN", "~/.qoder-cn", ".qoder/skills", "~/.qoder-cn/skills")},
    {LISTED("qwen-code", "Qwen Code", "~/.qwen", ".qwen/skills", "~/.qwen/skills")},
    {LISTED("reasonix", "Reasonix", "~/.reasonix", ".reasonix/skills", "~/.reasonix/skills")},
    {LISTED("replit", "Replit", "replit.nix;.replit", ".agents/skills", "~/.config/agents/skills"), .moves = XDG,
     CORE("https://docs.replit.com/features/agent/skills"), .aliases = "replit-agent"},
    {LISTED("roo", "Roo Code", ".roo;.roorules;~/.roo", ".roo/skills", "~/.roo/skills"),
     CORE("https://roocodeinc.github.io/Roo-Code/features/skills/"), .aliases = "roo-code roocode",
     .keywords = "roo code;roocode", READS({".roorules;.roo/rules/*.md"})},
    {LISTED("rovodev", "Rovo Dev", "~/.rovodev", ".rovodev/skills", "~/.rovodev/skills")},
    {LISTED("sarvam-code", "Sarvam Code", "~/.sarvam", ".agents/skills", "~/.agents/skills"), MOVED("SARVAM_HOME", "~/.sarvam")},
    {LISTED("tabnine-cli", "Tabnine CLI", "~/.tabnine", ".tabnine/agent/skills", "~/.tabnine/agent/skills")},
    {LISTED("terramind", "Terramind", "~/.terramind", ".terramind/skills", "~/.terramind/skills")},
    {LISTED("tinycloud", "Tinycloud", "~/.tinycloud", ".tinycloud/skills", "~/.tinycloud/skills")},
    {LISTED("trae", "Trae", "~/.trae", ".trae/skills", "~/.trae/skills")},
    {LISTED("trae-cn", "Trae CN", "~/.trae-cn", ".trae/skills", "~/.trae-cn/skills")},
    {LISTED("warp", "Warp", "~/.warp", ".agents/skills", "~/.agents/skills")},
    {LISTED("zcode", "ZCode", "~/.zcode;/Applications/ZCode.app", ".zcode/skills", "~/.zcode/skills")},
    {LISTED("zed", "Zed", ".zed;~/.config/zed;~/AppData/Roaming/Zed", ".agents/skills", "~/.agents/skills"), .moves = XDG,
     CORE("https://zed.dev/docs/ai/skills"), .programs = "zed", READS({"AGENTS.md"})},
    {LISTED("zencoder", "Zencoder", "~/.zencoder", ".zencoder/skills", "~/.zencoder/skills")},
    {LISTED("zenflow", "Zenflow", "~/.zencoder", ".zencoder/skills", "~/.zencoder/skills")},
};
// clang-format on

const size_t HARNESS_COUNT = COUNT_OF(HARNESSES);
_Static_assert(COUNT_OF(HARNESSES) <= MAX_HARNESSES, "AgentSet has one bit for each harness");
