// The harness table: what each coding agent reads, and by which rules. model/harness.h explains the
// fields, and docs/agents.md the evidence.
//
// Order matters. It is the order of discovery; a project file that no detected harness reads goes
// to the first verified one that would; and an instruction with several harnesses' keywords belongs
// to the first of them.
#include "resolve/agents/agents.h"

#define ROWS(Type, ...) ((const Type[]){__VA_ARGS__, {0}})
#define SKILLS (1U << ITEM_SKILL | 1U << ITEM_COMMAND)
#define SERVERS (1U << ITEM_SERVER)

// clang-format off

// Shapes that several agents share

static const Walk ONE_LEVEL = {.depth = 1};
static const Walk RECURSIVE = {.depth = ANY_DEPTH, .nested = true, .skips = ".* node_modules"};
static const Walk FLAT_MARKDOWN = {.extension = ".md"};
static const Walk NESTED_MARKDOWN = {.extension = ".md", .depth = ANY_DEPTH, .separator = "/"};

// For an agent whose parser nobody has watched: it is not said to refuse or misread anything.
static const Reader UNKNOWN_READER = {.odd_name = THEN_KEEP, .no_description = THEN_KEEP,
    .empty_description = THEN_KEEP, .odd_description = THEN_KEEP, .survives_bad_yaml = true,
    .reads_lines = true};
static const Reader COMMAND_READER = {.named_by_path = true, .odd_description = THEN_KEEP,
    .survives_bad_yaml = true, .reads_lines = true};

#define XML_ENTRY "  <skill>\n    <name>$name</name>\n    <description>$description</description>\n    <location>$path</location>\n  </skill>\n"

const ServerFile PLUGIN_SERVER_FILE = {.syntax = SYNTAX_JSON, .key = "mcpServers", .may_be_bare = true};

// Claude Code

#define CLAUDE_PARSER .repair = &(const Repair){.holding = "{}[]*&#!|>%@`", .colon = ": ", .tabs = true, .breaks_blocks = true, \
    .spares_lists = true}, .merges_keys = true, .reprints_numbers = true, .closes_mid_line = true, .odd_description = THEN_KEEP
#define CLAUDE_LISTING CLAUDE_PARSER, .survives_bad_yaml = true, .named_by_path = true, .fallback_length = 100, .suffix = "when_to_use", \
    .guard_words = "true yes on 1", .guard_may_be_quoted = true

static const Reader CLAUDE_SKILL = {CLAUDE_LISTING, .max_bytes = 1000000, .fallback_for_empty = "Skill", .condition = "paths"};
static const Reader CLAUDE_COMMAND = {CLAUDE_LISTING, .fallback_for_empty = "Custom command"};
static const Reader CLAUDE_PLUGIN_ITEM = {CLAUDE_LISTING, .max_bytes = 1000000, .hides_without_description = true};
static const Reader CLAUDE_SUBAGENT = {CLAUDE_PARSER, .no_name = THEN_REJECT, .odd_name = THEN_REJECT, .no_description = THEN_REJECT};
static const Reader CLAUDE_PLUGIN_SUBAGENT = {CLAUDE_PARSER, .survives_bad_yaml = true};

static const Walk CLAUDE_SKILLS = {.depth = 1, .order = ORDER_BY_COLLATION, .skips = "synced anthropic-skills"};
#define CLAUDE_COMMAND_WALK .extension = ".md", .depth = ANY_DEPTH, .separator = ":", .folder_commands = true, .order = ORDER_BY_COLLATION
static const Walk CLAUDE_COMMANDS = {CLAUDE_COMMAND_WALK};

const Source CLAUDE_PLUGIN_SKILLS = {.walk = &(const Walk){.depth = 1, .root_file = ROOT_FILE_HIDES_REST, .order = ORDER_BY_COLLATION},
    .reader = &CLAUDE_PLUGIN_ITEM, .prefixed = true};
const Source CLAUDE_PLUGIN_COMMANDS = {.walk = &(const Walk){CLAUDE_COMMAND_WALK, .skips_linked_files = true},
    .reader = &CLAUDE_PLUGIN_ITEM, .kind = ITEM_COMMAND, .prefixed = true};
const Source CLAUDE_PLUGIN_SUBAGENTS = {.walk = &CLAUDE_COMMANDS, .reader = &CLAUDE_PLUGIN_SUBAGENT, .kind = ITEM_SUBAGENT, .prefixed = true};

#define CLAUDE_CODE { \
    .id = "claude-code", .name = "Claude Code", .evidence = "ran 2.1.358", .was_run = true, .verified = FACT_ALL, \
    .aliases = "claude", .programs = "claude", .markers = ".claude;.mcp.json;CLAUDE.md;.claude-plugin;~/.claude;~/.claude.json", \
    .is_core = true, .is_default_target = true, .docs = "https://code.claude.com/docs/en/skills", .traits = TRAIT_FORK | TRAIT_HOOKS, \
    .keywords = "claude;claudecode;subagent", .limitation = "Claude Code does not read .agents/skills.", \
    .quirks = &CLAUDE_CODE_QUIRKS, .hidden_yields = true, .commands_are_skills = true, \
    .listing = {.entry = "- $name: $description\n", .bare_entry = "- $name\n", .subagent_entry = "- $name: $description (Tools: $tools)\n", .escapes = "<>", \
        .frame = {.tokens = 12}, .ellipsis = "…", .cap_counts_utf16 = true, .joins_lines = true, .overflow = OVERFLOW_DROPS_WHAT_WONT_FIT, \
        .budget_variable = "SLASH_COMMAND_TOOL_CHAR_BUDGET", .advice = "Raise skillListingBudgetFraction in settings.json to $fraction"}, \
    .traces = "~/.claude/projects", \
    .off = {.skill = {.advice = "Set skillOverrides.$name to \"off\" in $settings", \
            .key = "skillOverrides.$name", .value = "off"}, .server.command = "claude mcp remove --scope $scope $name", \
        .user_scope = "user", .project_scope = "project", .local_scope = "local", \
        .user_settings = "~/.claude/settings.json", .project_settings = ".claude/settings.local.json"}, \
    .not_in_home = ".claude/AGENTS.md", .shell_switch = "disableSkillShellExecution", \
    .moves = ROWS(Move, {"CLAUDE_CONFIG_DIR", "~/.claude", ""}, {"CLAUDE_CONFIG_DIR", "~/.claude.json", ".claude.json"}), \
    .settings = ROWS(SettingsFile, \
        {{"~/.claude/settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY}, \
        {{".claude/settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY}, \
        {{".claude/settings.local.json", CLIMB_ENDS, .outermost_first = true}, SYNTAX_BOM | SYNTAX_EMPTY}, \
        {{"/etc/claude-code/managed-settings.json"}, SYNTAX_BOM | SYNTAX_EMPTY}), \
    .sources = ROWS(Source, \
        {{"/etc/claude-code/.claude/skills"}, &CLAUDE_SKILLS, &CLAUDE_SKILL}, \
        {{"~/.claude/skills"}, &CLAUDE_SKILLS, &CLAUDE_SKILL}, \
        {{".claude/skills", CLIMB_TO_ROOT_OR_HOME}, &CLAUDE_SKILLS, &CLAUDE_SKILL}, \
        {{"~/.claude/commands"}, &CLAUDE_COMMANDS, &CLAUDE_COMMAND, ITEM_COMMAND}, \
        {{".claude/commands", CLIMB_TO_ROOT_OR_HOME}, &CLAUDE_COMMANDS, &CLAUDE_COMMAND, ITEM_COMMAND}, \
        {{".claude/agents", CLIMB_TO_ROOT_OR_HOME}, &NESTED_MARKDOWN, &CLAUDE_SUBAGENT, ITEM_SUBAGENT}, \
        {{"~/.claude/agents"}, &NESTED_MARKDOWN, &CLAUDE_SUBAGENT, ITEM_SUBAGENT}), \
    .switches = ROWS(Switch, \
        {"skillOverrides.$name", .is = "off", .kinds = SKILLS, .spares_plugins = true, .state = STATE_DISABLED}, \
        {"skillOverrides.$name", .is = "user-invocable-only", .kinds = SKILLS, .spares_plugins = true, .state = STATE_HIDDEN}, \
        {"skillOverrides.$name", .is = "name-only", .kinds = SKILLS, .spares_plugins = true, .state = STATE_LOADED}, \
        {"strictPluginOnlyCustomization", .is = "true", .lists = "skills", .kinds = SKILLS, .set_at = LEVEL_MACHINE, \
         .affects = LEVEL_USER | LEVEL_PROJECT, .spares_plugins = true, .state = STATE_DISABLED}, \
        {"disabledMcpjsonServers", .lists = "$name", .kinds = SERVERS, .only_in = ".mcp.json", .spares_plugins = true, .state = STATE_DISABLED}, \
        {"projects.$project.disabledMcpjsonServers", .lists = "$name", .file = "~/.claude.json", .kinds = SERVERS, \
         .only_in = ".mcp.json", .spares_plugins = true, .state = STATE_DISABLED}, \
        {"projects.$project.disabledMcpServers", .lists = "$name", .file = "~/.claude.json", .kinds = SERVERS, .state = STATE_DISABLED}, \
        {"permissions.deny", .lists = "mcp__$toolname", .kinds = SERVERS, .state = STATE_DISABLED}, \
        {"claudeMdExcludes", .match = MATCH_PATH, .kinds = 1U << ITEM_INSTRUCTION, .affects = LEVEL_USER | LEVEL_PROJECT, .state = STATE_DISABLED}, \
        {"disableAllHooks", .is = "true", .kinds = 1U << ITEM_HOOK, .state = STATE_DISABLED}), \
    .imports = {.hops = 4, .may_precede = ".", .reads_like_markdown = true}, \
    .instructions = ROWS(InstructionFile, \
        {{"/etc/claude-code/CLAUDE.md;/etc/claude-code/.claude/rules/**/*.md"}, .imports_in = "*", .scoping = {.paths_key = "paths"}}, \
        {{"~/.claude/CLAUDE.md;~/.claude/rules/**/*.md"}, .imports_in = "*", .scoping = {.paths_key = "paths"}}, \
        {{"CLAUDE.md;.claude/CLAUDE.md;.claude/rules/**/*.md;CLAUDE.local.md", CLIMB_TO_TOP, .outermost_first = true}, \
         .imports_in = "*", .scoping = {.paths_key = "paths"}}, \
        {{"AGENTS.md;.claude/AGENTS.md", CLIMB_TO_TOP, .outermost_first = true}, .unless_found = "CLAUDE.md CLAUDE.local.md", .imports_in = "*"}, \
        {{"~/.claude/projects/{slug}/memory/MEMORY.md"}, .most_lines = 200}), \
    .mcp = { \
        .files = ROWS(ServerFile, \
            {{"~/.claude.json"}, SYNTAX_BOM, "mcpServers"}, \
            {{".mcp.json", CLIMB_TO_TOP, .outermost_first = true}, SYNTAX_BOM, "mcpServers"}, \
            {{"~/.claude.json"}, SYNTAX_BOM, "projects.$project.mcpServers"}, \
            {{"/etc/claude-code/managed-mcp.json"}, SYNTAX_BOM, "mcpServers", .exclusive = true}), \
        .mistaken = ROWS(ServerFile, \
            {{"~/.claude/settings.json;~/.claude/settings.local.json;~/.claude/mcp.json;~/.claude/.mcp.json;~/.claude/mcp_servers.json"}}, \
            {{".claude/settings.json;.claude/settings.local.json;.claude/mcp.json;.claude/.mcp.json;.claude/mcp_servers.json"}}), \
        .advice = ".mcp.json in the project, or to ~/.claude.json for every project", \
        .useless_keys = "disabled enabled", .off_advice = "turn it off in the /mcp menu of Claude Code", .url_needs_type = true, \
        .expands = EXPANDS_BRACES, .tool_prefix = "mcp__$server__", .instructions_cap = 4096, .description_cap = 4096, \
        .exposure = SENDS_NAMES, .exposed_by = "alwaysLoad=true", .exposing_variable = "ENABLE_TOOL_SEARCH=false"}}

// Pi

static const Reader PI_SKILL = {.needs_frontmatter = true, .rejects_repeated_keys = true, .no_description = THEN_REJECT,
    .empty_description = THEN_REJECT, .odd_description = THEN_REJECT, .guard_words = "true", .opening_tails = "-",
    .keeps_name_padding = true};

#define PI_WALK .depth = ANY_DEPTH, .root_file = ROOT_FILE_HIDES_REST, .skips = ".* node_modules", .obeys_ignore_files = true
static const Walk PI_OWN = {PI_WALK, .loose = LOOSE_AT_TOP};
static const Walk PI_SHARED = {PI_WALK, .loose = LOOSE_BELOW_TOP};

const Source PI_LISTED_SKILLS = {.walk = &PI_OWN, .reader = &PI_SKILL};

#define PI { \
    .id = "pi", .name = "Pi", .evidence = "ran 1.10.0", .was_run = true, .verified = FACT_ALL, \
    .markers = ".pi;~/.pi/agent", .quirks = &PI_QUIRKS, \
    .listing = {.entry = XML_ENTRY, .escapes = "<>&\"'", .frame = {.tokens = 62}}, \
    .traces = "~/.pi/agent/sessions;$PI_CODING_AGENT_SESSION_DIR;@sessionDir", \
    .off = {.skill = {.advice = "Add \"!$name\" to skills in $settings", .key = "skills", .value = "!$name", .appends = true}, \
        .server.command = "pi mcp remove $name$scope", .plugin.command = "pi remove $name$scope", \
        .user_scope = "", .project_scope = " --local", \
        .user_settings = "~/.pi/agent/settings.json", .project_settings = ".pi/settings.json"}, \
    .moves = ROWS(Move, {"PI_CODING_AGENT_DIR", "~/.pi/agent", ""}), \
    .settings = ROWS(SettingsFile, \
        {{"~/.pi/agent/settings.json"}, SYNTAX_BOM}, \
        {{".pi/settings.json", .needs = NEEDS_TRUST}, SYNTAX_BOM}), \
    .sources = ROWS(Source, \
        {{".pi/skills", .needs = NEEDS_TRUST}, &PI_OWN, &PI_SKILL}, \
        {{".agents/skills", CLIMB_TO_ROOT_OR_TOP, .needs = NEEDS_TRUST}, &PI_SHARED, &PI_SKILL}, \
        {{"~/.pi/agent/skills"}, &PI_OWN, &PI_SKILL}, \
        {{"~/.agents/skills"}, &PI_SHARED, &PI_SKILL}, \
        {{".pi/prompts", .needs = NEEDS_TRUST}, &FLAT_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true}, \
        {{"~/.pi/agent/prompts"}, &FLAT_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true}), \
    .instructions = ROWS(InstructionFile, \
        {{".pi/APPEND_SYSTEM.md", .needs = NEEDS_TRUST}}, \
        {{"~/.pi/agent/APPEND_SYSTEM.md"}, .unless_found = "APPEND_SYSTEM.md"}, \
        {{"~/.pi/agent/AGENTS.override.md;~/.pi/agent/AGENTS.md;~/.pi/agent/CLAUDE.md", .first_only = true}}, \
        {{"AGENTS.override.md;AGENTS.md;CLAUDE.md", CLIMB_TO_TOP, .outermost_first = true, .first_only = true}}), \
    .mcp = { \
        .files = ROWS(ServerFile, \
            {{"~/.pi/agent/mcp.json"}, SYNTAX_BOM, "mcpServers"}, \
            {{".pi/mcp.json", .needs = NEEDS_TRUST}, SYNTAX_BOM, "mcpServers"}), \
        .mistaken = ROWS(ServerFile, {{"~/.pi/mcp.json;~/.pi/agent/settings.json"}}, {{".pi/settings.json"}}), \
        .advice = ".pi/mcp.json or ~/.pi/agent/mcp.json", \
        .off_key = "enabled", .useless_keys = "disabled", .off_advice = "set enabled to false", .adjusts = true, .runs_bang_values = true, \
        .expands = EXPANDS_BRACES, .exposure = SENDS_NOTHING, .exposed_by = "exposure=direct"}}

// Codex

static const Reader CODEX_SKILL = {.needs_frontmatter = true, .rejects_bom = true, .rejects_bad_utf8 = true,
    .needs_bare_closing = true, .fences_may_be_indented = true, .rejects_repeated_keys = true, .may_repeat_other_keys = true,
    .repair = &(const Repair){.colon = ": ", .starting = "[{@`", .nested = true, .keeps_comments = true,
        .spares_lists = true, .on_wrong_type = true},
    .typed_keys = ROWS(TypedKey, {"metadata", TYPE_MAP}), .max_name = 64, .odd_name = THEN_KEEP,
    .no_description = THEN_REJECT, .empty_description = THEN_REJECT, .odd_description = THEN_KEEP};
static const Reader CODEX_SUBAGENT = {.no_description = THEN_KEEP, .empty_description = THEN_KEEP};

#define CODEX_WALK .most_folders = 2000, .root_file = ROOT_FILE_LOADS, .skips = ".*", .nested = true, .skips_linked_files = true
static const Walk CODEX_SKILLS = {CODEX_WALK, .depth = 6};
static const Walk FLAT_TOML = {.extension = ".toml"};

const Source CODEX_PLUGIN_SKILLS = {.walk = &CODEX_SKILLS, .reader = &CODEX_SKILL, .prefixed = true, .turn = 5};
const Source CODEX_PORTABLE_PLUGIN_SKILLS = {.walk = &ONE_LEVEL, .reader = &CODEX_SKILL, .prefixed = true, .turn = 5};

#define CODEX { \
    .id = "codex", .name = "Codex CLI", .evidence = "ran 0.177.3", .was_run = true, .verified = FACT_ALL, \
    .aliases = "openai-codex", .programs = "codex", .markers = ".codex;AGENTS.md;~/.codex;/etc/codex", \
    .is_core = true, .is_default_target = true, .docs = "https://developers.openai.com/codex/skills", \
    .keywords = "codex", .limitation = "Codex does not read .claude/skills.", \
    .mentions_skills = true, .quirks = &CODEX_QUIRKS, .collision = ALL_KEPT, \
    .adopts = ".agents/skills", .root_markers = "project_root_markers", \
    .listing = {.entry = "- $name: $description (file: $short)\n", .bare_entry = "- $name: (file: $short)\n", .cap = 1024, .ellipsis = "...", \
        .frame = {.tokens = 106, .bytes = 494, .bare_tokens = 103, .bare_bytes = 480}, \
        .rooted_frame = {.tokens = 80, .bytes = 353, .bare_tokens = 77, .bare_bytes = 339}, \
        .squeezes_spaces = true, .overflow = OVERFLOW_CUTS_ALL_ALIKE, .advice = "Raise max_context_tokens under [skills] in config.toml; it stops at 10,000"}, \
    .traces = "~/.codex/sessions;~/.codex/archived_sessions", \
    .off = {.skill.command = "printf '\\n[[skills.config]]\\nname = \"%s\"\\nenabled = false\\n' $name >> $settings", \
        .server.command = "codex mcp remove $name", .users_servers_only = true, .plugin.command = "codex plugin remove $name", \
        .user_settings = "~/.codex/config.toml", .project_settings = "~/.codex/config.toml"}, \
    .moves = ROWS(Move, {"CODEX_HOME", "~/.codex", ""}), \
    .settings = ROWS(SettingsFile, \
        {{"/etc/codex/config.toml;~/.codex/config.toml"}, SYNTAX_TOML}, \
        {{".codex/config.toml", CLIMB_TO_ROOT, .outermost_first = true, .needs = NEEDS_TRUST}, SYNTAX_TOML}), \
    .sources = ROWS(Source, \
        {{"~/.codex/skills/.system"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 3, .system = true}, \
        {{"/etc/codex/skills"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 4}, \
        {{".agents/skills", CLIMB_TO_ROOT, .outermost_first = true}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 6}, \
        {{".codex/skills", CLIMB_TO_ROOT}, &CODEX_SKILLS, &CODEX_SKILL}, \
        {{"~/.agents/skills"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 2}, \
        {{"~/.codex/skills"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 1}, \
        {{"~/.codex/prompts"}, &FLAT_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true}, \
        {{".codex/agents", CLIMB_TO_ROOT, .needs = NEEDS_TRUST}, &FLAT_TOML, &CODEX_SUBAGENT, ITEM_SUBAGENT}, \
        {{"~/.codex/agents"}, &FLAT_TOML, &CODEX_SUBAGENT, ITEM_SUBAGENT}), \
    .switches = ROWS(Switch, \
        {"skills.bundled.enabled", .is = "false", .kinds = SKILLS, .system_only = true, .state = STATE_DISABLED}, \
        {"skills.include_instructions", .is = "false", .kinds = SKILLS, .state = STATE_HIDDEN}), \
    .instruction_setting = "developer_instructions", \
    .instructions = ROWS(InstructionFile, \
        {{"~/.codex/AGENTS.override.md"}}, \
        {{"~/.codex/AGENTS.md"}, .unless_found = "AGENTS.override.md"}, \
        {{"AGENTS.override.md;AGENTS.md", CLIMB_TO_ROOT, .outermost_first = true, .first_only = true, \
          .needs = NEEDS_NO_REFUSAL, .more_names = "project_doc_fallback_filenames"}, \
         .most_bytes = 32768, .bytes_setting = "project_doc_max_bytes"}), \
    .mcp = { \
        .files = ROWS(ServerFile, \
            {{"/etc/codex/config.toml;~/.codex/config.toml"}, SYNTAX_TOML, "mcp_servers"}, \
            {{".codex/config.toml", CLIMB_TO_ROOT, .outermost_first = true, .needs = NEEDS_TRUST}, SYNTAX_TOML, "mcp_servers"}), \
        .mistaken = ROWS(ServerFile, {{"~/.codex/mcp.json;~/.codex/config.json"}}, {{".codex/mcp.json"}}), \
        .advice = "mcp_servers tables in .codex/config.toml or ~/.codex/config.toml", \
        .off_key = "enabled", .useless_keys = "disabled", .off_advice = "set enabled to false", .merges = true, \
        .plugin_rank = PLUGINS_LOSE_IN_ORDER, .instructions_cap = 250, \
        .exposure = SENDS_NOTHING, .only_tools = "enabled_tools", .except_tools = "disabled_tools", .passes_named_variables = true}}

// Copilot CLI

#define COPILOT_PARSER .needs_bare_closing = true, .null_is_odd = true, \
    .rejects_repeated_keys = true, .odd_name = THEN_REJECT, .blank_name = THEN_REJECT, .dashed_in_name = " ", \
    .allowed_in_name = ALNUM "._:-", .max_name = 64, .max_description = 1024, .empty_description = THEN_KEEP, \
    .odd_description = THEN_REJECT, .fallback_lines = 3, .guard_words = "true", \
    .typed_keys = ROWS(TypedKey, {GUARD_KEY, TYPE_BOOL}, {"user-invocable", TYPE_BOOL}, \
        {"argument-hint", TYPE_STRING}, {"allowed-tools", TYPE_STRING_OR_LIST})
static const Reader COPILOT_SKILL = {COPILOT_PARSER, .needs_frontmatter = true};
static const Reader COPILOT_COMMAND = {COPILOT_PARSER, .rejects_broken_fences = true};

static const Walk COPILOT_SKILLS = {.depth = ANY_DEPTH, .root_file = ROOT_FILE_HIDES_REST, .order = ORDER_BY_PATH, .skips = ".*"};
static const Walk COPILOT_COMMANDS = {.extension = ".md", .any_case = true, .skips_dot_files = true};

const Source COPILOT_PLUGIN_SKILLS = {.walk = &COPILOT_SKILLS, .reader = &COPILOT_SKILL};
const Source COPILOT_PLUGIN_COMMANDS = {.walk = &COPILOT_COMMANDS, .reader = &COPILOT_COMMAND, .kind = ITEM_COMMAND};

#define COPILOT_PROJECT_SERVERS(climb) {{".mcp.json;.github/mcp.json", climb, .outermost_first = true, .first_only = true, \
    .needs = NEEDS_TRUST}, SYNTAX_BOM, "mcpServers", .may_be_bare = true}
#define COPILOT { \
    .id = "copilot", .name = "GitHub Copilot CLI", .evidence = "ran 1.0.102", .was_run = true, .verified = FACT_ALL, \
    .aliases = "github-copilot", .programs = "copilot", .markers = ".github/instructions;~/.copilot", \
    .is_core = true, .docs = "https://docs.github.com/en/copilot/how-tos/copilot-cli/customize-copilot/add-skills", \
    .rule_format = {.name = "copilot-instructions", .path = ".github/instructions/$name.instructions.md", \
        .head = "---\ndescription: \"$description\"\napplyTo: \"**\"\n---"}, \
    .keywords = "copilot", .quirks = &COPILOT_QUIRKS, .commands_are_skills = true, .sends_text_once = true, \
    .not_in_home = ".claude/skills .claude/commands .claude/settings.json", .home_is_project = true, \
    .listing = {.entry = "<skill>\n  <name>$name</name>\n  <description>$description</description>\n  <location>$scope</location>\n</skill>\n", \
        .overflow_entry = " $name,", .escapes = "<>&\"'", .frame = {.tokens = 14}, .overflow = OVERFLOW_DROPS_THE_REST, .budget = 15000, \
        .budget_variable = "SKILL_CHAR_BUDGET", .advice = "Set the variable SKILL_CHAR_BUDGET to $needed"}, \
    .traces = "~/.copilot/session-state", \
    .off = {.skill.command = "copilot skill disable $name", .server.command = "copilot mcp disable $name", .plugin.command = "copilot plugin disable $name"}, \
    .moves = ROWS(Move, {"COPILOT_HOME", "~/.copilot", ""}), \
    .settings = ROWS(SettingsFile, \
        {{"~/.copilot/settings.json"}, SYNTAX_JSONC}, \
        {{".claude/settings.json", CLIMB_ROOT_ALONE, .needs = NEEDS_TRUST}, SYNTAX_JSONC, \
         .only_keys = "enabledPlugins extraKnownMarketplaces"}, \
        {{".github/copilot/settings.json;.github/copilot/settings.local.json", CLIMB_ROOT_ALONE, \
          .needs = NEEDS_TRUST}, SYNTAX_JSONC}), \
    .sources = ROWS(Source, \
        {{".github/skills", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_SKILLS, &COPILOT_SKILL}, \
        {{".agents/skills", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_SKILLS, &COPILOT_SKILL}, \
        {{".claude/skills", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_SKILLS, &COPILOT_SKILL}, \
        {{"~/.copilot/skills"}, &COPILOT_SKILLS, &COPILOT_SKILL}, \
        {{"~/.agents/skills", .unless = "COPILOT_HOME"}, &COPILOT_SKILLS, &COPILOT_SKILL}, \
        {{"$COPILOT_SKILLS_DIRS;@skillDirectories", .user_setting = true}, &COPILOT_SKILLS, &COPILOT_SKILL}, \
        {{".claude/commands", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_COMMANDS, &COPILOT_COMMAND, ITEM_COMMAND}), \
    .switches = ROWS(Switch, \
        {"disabledSkills", .lists = "$name", .kinds = SKILLS, .state = STATE_DISABLED}, \
        {"disabledSkills", .lists = "$plugin:$name", .kinds = SKILLS, .state = STATE_DISABLED}, \
        {"disabledMcpServers", .lists = "$name", .kinds = SERVERS, .state = STATE_DISABLED}), \
    .imports = {.hops = 10, .may_follow = "(", .may_precede = ".)", .stays_inside = true}, \
    .instructions = ROWS(InstructionFile, \
        {{"~/.copilot/copilot-instructions.md;~/.copilot/instructions/**/*.instructions.md"}, .scoping = {.paths_key = "applyTo"}}, \
        {{".github/copilot-instructions.md;AGENTS.md;CLAUDE.md;GEMINI.md", CLIMB_TO_ROOT, .outermost_first = true}, \
         .imports_in = "AGENTS.md CLAUDE.md"}, \
        {{".claude/CLAUDE.md", CLIMB_BETWEEN}, .imports_in = "*"}, \
        {{".github/instructions/**/*.instructions.md", CLIMB_ENDS, .outermost_first = true}, .scoping = {.paths_key = "applyTo"}}, \
        {{".claude/rules/*.md", CLIMB_ENDS, .outermost_first = true}, .scoping = {.paths_key = "paths"}}), \
    .mcp = { \
        .files = ROWS(ServerFile, \
            COPILOT_PROJECT_SERVERS(CLIMB_ABOVE), \
            {{"~/.copilot/mcp-config.json"}, SYNTAX_JSONC, "mcpServers"}, \
            COPILOT_PROJECT_SERVERS(CLIMB_NONE)), \
        .mistaken = ROWS(ServerFile, {{"~/.copilot/mcp.json;~/.copilot/settings.json"}}), \
        .advice = ".mcp.json or ~/.copilot/mcp-config.json", .off_key = "disabled", .useless_keys = "enabled", .off_advice = "list it under disabledMcpServers", \
        .plugin_rank = PLUGINS_WIN, .expands = EXPANDS_BRACES | EXPANDS_BARE}}

// Gemini CLI

static const Reader GEMINI_SKILL = {.needs_frontmatter = true, .rejects_tags = true, .needs_bare_closing = true,
    .rejects_repeated_keys = true, .reads_lines = true, .no_name = THEN_REJECT, .blank_name = THEN_KEEP,
    .dashed_in_name = ":\\/<>*?\"|", .no_description = THEN_REJECT, .empty_description = THEN_KEEP, .merges_keys = true,
    .keeps_name_padding = true};

static const Walk GEMINI_SKILLS = {.depth = 1, .root_file = ROOT_FILE_LOADS_LAST, .skips = ".* node_modules"};
static const Walk GEMINI_COMMANDS = {.extension = ".toml", .depth = ANY_DEPTH, .separator = ":"};
static const Reader GEMINI_COMMAND = {.named_by_path = true, .no_description = THEN_KEEP, .empty_description = THEN_KEEP};

const Source GEMINI_EXTENSION_SKILLS = {.walk = &GEMINI_SKILLS, .reader = &GEMINI_SKILL};
const InstructionFile GEMINI_EXTENSION_CONTEXT = {.imports_in = "*"};

#define GEMINI_SYSTEM_SETTINGS "/etc/gemini-cli/settings.json;/Library/Application Support/GeminiCli/settings.json"
#define GEMINI { \
    .id = "gemini-cli", .name = "Gemini CLI", .evidence = "ran 0.72.0", .was_run = true, .verified = FACT_ALL, \
    .aliases = "gemini", .programs = "gemini", .markers = ".gemini;GEMINI.md;~/.gemini", \
    .is_core = true, .docs = "https://geminicli.com/docs/cli/skills/", .keywords = "gemini cli;gemini.md", .quirks = &GEMINI_QUIRKS, \
    .listing = {.entry = XML_ENTRY, .frame = {.tokens = 50}}, .traces = "~/.gemini/tmp", \
    .off = {.skill.command = "gemini skills disable --scope $scope $name", .server.command = "gemini mcp remove --scope $level $name", \
        .plugin.command = "gemini extensions disable $name", .user_scope = "user", .project_scope = "workspace"}, \
    .moves = ROWS(Move, {"GEMINI_CLI_HOME", "~", ""}), \
    .settings = ROWS(SettingsFile, \
        {{"~/.gemini/settings.json"}, SYNTAX_COMMENTS}, \
        {{".gemini/settings.json", .needs = NEEDS_TRUST}, SYNTAX_COMMENTS}, \
        {{GEMINI_SYSTEM_SETTINGS}, SYNTAX_COMMENTS}), \
    .sources = ROWS(Source, \
        {{".agents/skills;.gemini/skills", .needs = NEEDS_TRUST}, &GEMINI_SKILLS, &GEMINI_SKILL}, \
        {{"~/.agents/skills;~/.gemini/skills"}, &GEMINI_SKILLS, &GEMINI_SKILL}, \
        {{".gemini/commands", .needs = NEEDS_TRUST}, &GEMINI_COMMANDS, &GEMINI_COMMAND, ITEM_COMMAND, .typed_only = true}, \
        {{"~/.gemini/commands"}, &GEMINI_COMMANDS, &GEMINI_COMMAND, ITEM_COMMAND, .typed_only = true}), \
    .switches = ROWS(Switch, \
        {"skills.disabled", .lists = "$name", .match = MATCH_ANY_CASE, .kinds = 1U << ITEM_SKILL, .state = STATE_DISABLED}, \
        {"skills.enabled", .is = "false", .kinds = 1U << ITEM_SKILL, .state = STATE_DISABLED}, \
        {"mcp.excluded", .lists = "$name", .strongest_only = true, .kinds = SERVERS, .state = STATE_DISABLED}, \
        {"$name.enabled", .is = "false", .file = "~/.gemini/mcp-server-enablement.json", .kinds = SERVERS, .state = STATE_DISABLED}), \
    .imports = {.hops = 5, .stays_inside = true}, \
    .instructions = ROWS(InstructionFile, \
        {{"~/.gemini/GEMINI.md", .more_names = "context.fileName"}, .imports_in = "*"}, \
        {{"GEMINI.md", CLIMB_TO_ROOT, .outermost_first = true, .more_names = "context.fileName"}, .imports_in = "*"}), \
    .mcp = { \
        .files = ROWS(ServerFile, \
            {{"~/.gemini/settings.json"}, SYNTAX_COMMENTS, "mcpServers"}, \
            {{".gemini/settings.json"}, SYNTAX_COMMENTS, "mcpServers"}, \
            {{GEMINI_SYSTEM_SETTINGS}, SYNTAX_COMMENTS, "mcpServers"}), \
        .mistaken = ROWS(ServerFile, {{"~/.gemini/mcp.json"}}, {{".gemini/mcp.json"}}), \
        .advice = "mcpServers in .gemini/settings.json or ~/.gemini/settings.json", .useless_keys = "disabled enabled", .off_advice = "list it under mcp.excluded", \
        .expands = EXPANDS_BRACES | EXPANDS_BARE, .only_tools = "includeTools", .except_tools = "excludeTools"}}

// OpenCode

static const Reader OPENCODE_SKILL = {.needs_frontmatter = true, .takes_unclosed = true, .rejects_repeated_keys = true,
    .repair = &(const Repair){.colon = ":", .tabs = true, .as_block = true}, .rejects_tags = true,
    .opening_tails = "yaml yml", .merges_keys = true, .keeps_name_padding = true,
    .dates_are_odd = true, .null_is_odd = true, .no_name = THEN_REJECT, .odd_name = THEN_REJECT, .blank_name = THEN_KEEP,
    .no_description = THEN_HIDE, .empty_description = THEN_KEEP, .odd_description = THEN_REJECT};

static const Walk OPENCODE_OWN = {.depth = ANY_DEPTH, .root_file = ROOT_FILE_LOADS, .nested = true, .skips = ".*"};
static const Walk OPENCODE_SHARED = {.depth = ANY_DEPTH, .root_file = ROOT_FILE_LOADS, .nested = true};

#define NO_PROJECT "OPENCODE_DISABLE_PROJECT_CONFIG"
#define NO_EXTERNAL "OPENCODE_DISABLE_EXTERNAL_SKILLS"
#define NO_CLAUDE "OPENCODE_DISABLE_CLAUDE_CODE"
#define NO_CLAUDE_SKILLS NO_EXTERNAL " " NO_CLAUDE " OPENCODE_DISABLE_CLAUDE_CODE_SKILLS"
#define OPENCODE_CONFIGS(...) \
    {{"~/.config/opencode/config.json;~/.config/opencode/opencode.json;~/.config/opencode/opencode.jsonc;$OPENCODE_CONFIG"}, __VA_ARGS__}, \
    {{"opencode.json;opencode.jsonc", CLIMB_TO_ROOT_OR_TOP, .outermost_first = true, .unless = NO_PROJECT}, __VA_ARGS__}, \
    {{".opencode/opencode.json;.opencode/opencode.jsonc", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, __VA_ARGS__}, \
    {{"~/.opencode/opencode.json;~/.opencode/opencode.jsonc;$OPENCODE_CONFIG_DIR/opencode.json;$OPENCODE_CONFIG_DIR/opencode.jsonc"}, __VA_ARGS__}
#define OPENCODE { \
    .id = "opencode", .name = "OpenCode", .evidence = "ran 1.19.5", .was_run = true, .verified = FACT_ALL, \
    .programs = "opencode", .markers = ".opencode;opencode.json;opencode.jsonc;~/.config/opencode", \
    .is_core = true, .docs = "https://opencode.ai/docs/skills", .quirks = &OPENCODE_QUIRKS, .collision = RACE, \
    .moves = ROWS(Move, {"XDG_CONFIG_HOME", "~/.config", ""}, {"XDG_DATA_HOME", "~/.local/share", ""}), \
    .listing = {.entry = XML_ENTRY, .frame = {.tokens = 33}}, \
    .traces = "~/.local/share/opencode", .off = {.skill = {.advice = "Set permission.skill.$name to \"deny\" in $settings", \
            .key = "permission.skill.$name", .value = "deny"}, \
        .user_settings = "~/.config/opencode/opencode.json", .project_settings = "opencode.json"}, \
    .settings = ROWS(SettingsFile, OPENCODE_CONFIGS(SYNTAX_JSONC)), \
    .sources = ROWS(Source, \
        {{".opencode/skills;.opencode/skill", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, &OPENCODE_OWN, &OPENCODE_SKILL}, \
        {{"~/.config/opencode/skills;~/.config/opencode/skill;~/.opencode/skills;~/.opencode/skill"}, &OPENCODE_OWN, &OPENCODE_SKILL}, \
        {{"$OPENCODE_CONFIG_DIR/skills;$OPENCODE_CONFIG_DIR/skill;@skills.paths", .strongest_setting = true}, &OPENCODE_OWN, &OPENCODE_SKILL}, \
        {{".agents/skills", CLIMB_TO_ROOT_OR_TOP, .unless = NO_EXTERNAL}, &OPENCODE_SHARED, &OPENCODE_SKILL}, \
        {{".claude/skills", CLIMB_TO_ROOT_OR_TOP, .unless = NO_CLAUDE_SKILLS}, &OPENCODE_SHARED, &OPENCODE_SKILL}, \
        {{"~/.agents/skills", .unless = NO_EXTERNAL}, &OPENCODE_SHARED, &OPENCODE_SKILL}, \
        {{"~/.claude/skills", .unless = NO_CLAUDE_SKILLS}, &OPENCODE_SHARED, &OPENCODE_SKILL}, \
        {{".opencode/commands;.opencode/command", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, &NESTED_MARKDOWN, &COMMAND_READER, \
         ITEM_COMMAND, .typed_only = true}, \
        {{"~/.config/opencode/commands;~/.config/opencode/command"}, &NESTED_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true}), \
    .instructions = ROWS(InstructionFile, \
        {{"~/.config/opencode/AGENTS.md"}}, \
        {{"~/.claude/CLAUDE.md", .unless = NO_CLAUDE}, .unless_found = "AGENTS.md"}, \
        {{"AGENTS.md", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}}, \
        {{"CLAUDE.md", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT " " NO_CLAUDE}, .unless_found = "AGENTS.md"}, \
        {{"CONTEXT.md", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, .unless_found = "AGENTS.md CLAUDE.md"}, \
        {{"@instructions", CLIMB_TO_ROOT}}), \
    .mcp = { \
        .files = ROWS(ServerFile, OPENCODE_CONFIGS(SYNTAX_JSONC, "mcp")), \
        .mistaken = ROWS(ServerFile, {{"~/.config/opencode/mcp.json"}}, {{".opencode/mcp.json"}}), \
        .advice = "mcp in opencode.json", \
        .off_key = "enabled", .takes_disabled = true, .merges = true, .command_is_list = true, \
        .expands = EXPANDS_OPENCODE}}

// Editors and desktop apps, known from their source or documentation

#define XDG ROWS(Move, {"XDG_CONFIG_HOME", "~/.config", ""})
#define IN_APP_DATA(path) "~/.config/" path ";~/Library/Application Support/" path ";$APPDATA/" path

#define CURSOR { \
    .id = "cursor", .name = "Cursor", .evidence = "docs", .verified = FACT_PATHS, \
    .programs = "cursor cursor-agent", .markers = ".cursor;.cursorrules;~/.cursor", \
    .is_core = true, .is_default_target = true, .docs = "https://cursor.com/docs/context/skills", \
    .rule_format = {.name = "cursor-mdc", .path = ".cursor/rules/$name.mdc", \
        .head = "---\ndescription: \"$description\"\nglobs:\nalwaysApply: false\n---"}, \
    .keywords = "cursor;.mdc;alwaysapply;composer", .collision = ALL_KEPT, \
    .sources = ROWS(Source, \
        {{".cursor/skills;.agents/skills;.claude/skills;.codex/skills"}, &RECURSIVE, &UNKNOWN_READER}, \
        {{"~/.cursor/skills;~/.agents/skills;~/.claude/skills;~/.codex/skills"}, &RECURSIVE, &UNKNOWN_READER}), \
    .instructions = ROWS(InstructionFile, \
        {{"AGENTS.md;.cursorrules;.cursor/rules/**/*.mdc"}, .scoping = {.always_key = "alwaysApply", .needs_always = true}}, \
        {{".cursor/rules/*.md"}, .scoping = {.paths_key = "globs", .always_key = "alwaysApply"}}), \
    .mcp = {.expands = EXPANDS_EDITOR, .files = ROWS(ServerFile, \
        {{"~/.cursor/mcp.json"}, SYNTAX_JSONC, "mcpServers"}, {{".cursor/mcp.json"}, SYNTAX_JSONC, "mcpServers"})}}

static const Reader CLINE_SKILL = {.needs_frontmatter = true, .no_name = THEN_REJECT, .odd_name = THEN_REJECT, .blank_name = THEN_REJECT,
    .name_must_match_folder = true, .no_description = THEN_REJECT, .empty_description = THEN_REJECT, .odd_description = THEN_REJECT};

#define CLINE_SERVERS "~/.cline/data/settings/cline_mcp_settings.json"
#define CLINE { \
    .id = "cline", .name = "Cline", .evidence = "source 4.1.13", .verified = FACT_ALL, \
    .programs = "cline", .markers = ".clinerules;.cline;~/.cline", \
    .is_core = true, .docs = "https://docs.cline.bot/customization/skills", .keywords = "cline", .traits = TRAIT_HOOKS, \
    .moves = ROWS(Move, {"CLINE_MCP_SETTINGS_PATH", CLINE_SERVERS, ""}, {"CLINE_DATA_DIR", "~/.cline/data", ""}), \
    .sources = ROWS(Source, \
        {{"~/.agents/skills;~/.cline/skills"}, &ONE_LEVEL, &CLINE_SKILL}, \
        {{".agents/skills;.claude/skills;.cline/skills;.clinerules/skills"}, &ONE_LEVEL, &CLINE_SKILL}), \
    .instructions = ROWS(InstructionFile, \
        {{"~/.agents/AGENTS.md;~/.cline/rules/*.md"}, .scoping = {.paths_key = "paths"}}, \
        {{"AGENTS.md;.clinerules;.clinerules/*.md;.cline/rules/*.md"}, .scoping = {.paths_key = "paths"}}), \
    .mcp = {.off_key = "disabled", .expands = EXPANDS_EDITOR, .files = ROWS(ServerFile, \
        {{CLINE_SERVERS ";" IN_APP_DATA("Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"), \
          .first_only = true}, SYNTAX_BOM, "mcpServers"})}}

#define CLAUDE_DESKTOP { \
    .id = "claude-desktop", .name = "Claude Desktop", .evidence = "third parties", \
    .markers = IN_APP_DATA("Claude/claude_desktop_config.json"), \
    .mcp = {.files = ROWS(ServerFile, {{IN_APP_DATA("Claude/claude_desktop_config.json")}, SYNTAX_JSON, "mcpServers"})}}

#define VSCODE { \
    .id = "vscode", .name = "VS Code", .evidence = "source and docs", .verified = FACT_PATHS | FACT_MCP, \
    .markers = ".vscode/mcp.json;" IN_APP_DATA("Code/User"), .moves = XDG, .traces = IN_APP_DATA("Code/User/workspaceStorage"), \
    .sources = ROWS(Source, \
        {{".github/skills;.agents/skills;.claude/skills"}, &ONE_LEVEL, &UNKNOWN_READER}, \
        {{"~/.copilot/skills;~/.agents/skills;~/.claude/skills"}, &ONE_LEVEL, &UNKNOWN_READER}, \
        {{".github/prompts"}, &(const Walk){.extension = ".prompt.md"}, &COMMAND_READER, ITEM_COMMAND, .typed_only = true}), \
    .instructions = ROWS(InstructionFile, \
        {{".github/copilot-instructions.md;.github/instructions/**/*.instructions.md"}, .scoping = {.paths_key = "applyTo"}}, \
        {{".claude/rules/**/*.md"}, .scoping = {.paths_key = "paths"}}), \
    .mcp = {.expands = EXPANDS_EDITOR, .files = ROWS(ServerFile, \
        {{"~/.copilot/mcp-config.json"}, SYNTAX_JSONC, "mcpServers"}, \
        {{IN_APP_DATA("Code/User/mcp.json")}, SYNTAX_JSONC, "servers"}, \
        {{".mcp.json"}, SYNTAX_JSONC, "mcpServers"}, \
        {{".vscode/mcp.json"}, SYNTAX_JSONC, "servers"})}}

#define WINDSURF { \
    .id = "windsurf", .name = "Windsurf", .evidence = "docs", .verified = FACT_PATHS, \
    .programs = "windsurf", .markers = ".windsurf;.windsurfrules;~/.codeium/windsurf", \
    .is_core = true, .docs = "https://docs.windsurf.com/windsurf/cascade/skills", .keywords = "windsurf;cascade", \
    .rule_format = {.name = "windsurf-rules", .path = ".windsurf/rules/$name.md", .head = "# $name\n\n> $description"}, \
    .sources = ROWS(Source, \
        {{".windsurf/skills;.agents/skills"}, &ONE_LEVEL, &UNKNOWN_READER}, \
        {{"~/.codeium/windsurf/skills;~/.agents/skills"}, &ONE_LEVEL, &UNKNOWN_READER}), \
    .instructions = ROWS(InstructionFile, \
        {{"~/.codeium/windsurf/memories/global_rules.md"}}, \
        {{"AGENTS.md;.windsurfrules;.windsurf/rules/*.md"}, .scoping = {.mode_key = "trigger", .modes = "glob model_decision manual"}}), \
    .mcp = {.off_key = "disabled", .expands = EXPANDS_EDITOR, .files = ROWS(ServerFile, {{"~/.codeium/windsurf/mcp_config.json"}, SYNTAX_JSONC, "mcpServers"})}}

// The rest: where the `skills` installer (1.7.4) puts skills for them, which is not proof of what they read

#define SKILL_FOLDER(...) {{__VA_ARGS__}, &ONE_LEVEL, &UNKNOWN_READER}
#define NAMED(id_, name_, markers_) .id = (id_), .name = (name_), .markers = (markers_), .evidence = "installer's table"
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
    {LISTED("goose", "Goose", ".goose;.goosehints;~/.config/goose", ".goose/skills", "~/.config/goose/skills"), .moves = XDG,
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
    {LISTED("zed", "Zed", ".zed;~/.config/zed", ".agents/skills", "~/.agents/skills"), .moves = XDG,
     CORE("https://zed.dev/docs/ai/skills"), .programs = "zed", READS({"AGENTS.md"})},
    {LISTED("zencoder", "Zencoder", "~/.zencoder", ".zencoder/skills", "~/.zencoder/skills")},
    {LISTED("zenflow", "Zenflow", "~/.zencoder", ".zencoder/skills", "~/.zencoder/skills")},
};
// clang-format on

const size_t HARNESS_COUNT = COUNT_OF(HARNESSES);
_Static_assert(COUNT_OF(HARNESSES) <= MAX_HARNESSES, "AgentSet has one bit for each harness");
