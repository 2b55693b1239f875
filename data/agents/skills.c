// Where each agent looks for skills and commands, and how it reads them.
#include "model/rules/skills.h"
#include "model/rules/paths.h"

// clang-format off

// Shapes that several agents share

#define KEYS(...) SHAPE("a map", KIND(MAP), .fields = FIELDS(__VA_ARGS__))
#define OPTIONAL(what, kinds) SHAPE(what, (kinds) | KIND(NULL))
#define NOT_COMMANDS(paths, walk) {{paths}, walk, &UNKNOWN_READER, ITEM_COMMAND, .mistaken_for = "commands"}

const Walk ONE_LEVEL = {.depth = 1};
static const Walk RECURSIVE = {.depth = ANY_DEPTH, .nested = true, .skips = ".* node_modules"};
const Walk FLAT_MARKDOWN = {.extension = ".md"};
const Walk NESTED_MARKDOWN = {.extension = ".md", .depth = ANY_DEPTH, .separator = "/"};

#define LISTED_NAME READ_KEY("name", "lists the skill by it")
#define LISTED_DESCRIPTION READ_KEY("description", "lists it for the model")
#define MENU_DESCRIPTION READ_KEY("description", "shows it in the menu of commands")
#define HINT_USE "shows it after the command's name"
#define GUARD_USE "leaves the skill out of the model's list if it is true"
#define MENU_USE "leaves the skill out of the menu of commands if it is false"
#define COMMAND_PARSER .named_by_path = true, .odd_description = THEN_KEEP, .survives_bad_yaml = true, .reads_lines = true

const Reader UNKNOWN_READER = {UNWATCHED_PARSER};
static const Reader COMMAND_READER = {COMMAND_PARSER, .shape = READ_KEYS(MENU_DESCRIPTION, READ_KEY("argument-hint", HINT_USE))};

// Claude Code. The keys and their choices are from its documentation. A value is judged only where
// its row says what a wrong one loses.

static bool is_claude_switch(Str text)
{
    return str_in_nocase(text, "true false yes no on off 1 0");
}

static const Shape CLAUDE_SWITCH = {"true or false", KIND(BOOL) | KIND(STRING) | KIND(INTEGER), .accepts = is_claude_switch};
static const Shape TEXT_OR_LIST = {"a string or a list", KIND(STRING) | KIND(LIST)};

#define CLAUDE_KEYS \
    READ_KEY("description", "lists it for the model, cut at 1,536 characters"), \
    {"when_to_use", &A_STRING, .use = "adds it to the description"}, \
    READ_KEY("argument-hint", HINT_USE), \
    {"arguments", &TEXT_OR_LIST, .use = "puts each argument in the place of its $name"}, \
    {GUARD_KEY, &CLAUDE_SWITCH, .loses = LOSES_VALUE, .use = GUARD_USE}, \
    {"user-invocable", &CLAUDE_SWITCH, .use = MENU_USE}, \
    READ_KEY("allowed-tools", "uses these tools without asking; the others stay available"), \
    {"disallowed-tools", &TEXT_OR_LIST, .use = "takes these tools away from the model"}, \
    {"model", &A_STRING, .use = "switches to that model"}, \
    {"effort", SHAPE("low, medium, high, xhigh or max", KIND(STRING) | KIND(INTEGER), .words = "low medium high xhigh max"), \
     .loses = LOSES_VALUE, .use = "switches to that effort"}, \
    {"context", SHAPE("fork", KIND(STRING), .words = "fork inline"), .loses = LOSES_NOTHING, \
     .use = "runs the body in a subagent if it is fork"}, \
    {"agent", &A_STRING, .use = "forks into that subagent"}, \
    {"background", &CLAUDE_SWITCH, .use = "runs the fork in the background if it is true"}, \
    {"hooks", &AN_OBJECT, .use = "runs these hooks once it is invoked"}, \
    {"shell", SHAPE("bash or powershell", KIND(STRING), .words = "bash powershell"), .loses = LOSES_VALUE, \
     .use = "runs embedded commands in that shell"}
#define CLAUDE_SHAPE(...) .shape = SHAPE("a map", KIND(MAP), .loses = LOSES_NOTHING, .fields = FIELDS(__VA_ARGS__))

#define CLAUDE_LISTED CLAUDE_PARSER, .survives_bad_yaml = true, .named_by_path = true, .fallback_length = 100, .suffix = "when_to_use", \
    .guard_words = "true yes on 1", .guard_may_be_quoted = true

static const Reader CLAUDE_SKILL = {CLAUDE_LISTED, .max_bytes = 1000000, .fallback_for_empty = "Skill", .condition = "paths",
    CLAUDE_SHAPE(READ_KEY("name", "lists the skill by its folder, and takes this for a second name"), CLAUDE_KEYS,
        {"paths", &TEXT_OR_LIST, .use = "offers the skill only once a matching file is read"})};
static const Reader CLAUDE_COMMAND = {CLAUDE_LISTED, .fallback_for_empty = "Custom command", CLAUDE_SHAPE(CLAUDE_KEYS)};
static const Reader CLAUDE_PLUGIN_ITEM = {CLAUDE_LISTED, .max_bytes = 1000000, .hides_without_description = true,
    CLAUDE_SHAPE(CLAUDE_KEYS)};

// That it opens SKILL.md by name was seen with strace.
static const Walk CLAUDE_SKILLS = {.depth = 1, .opens_by_name = true, .order = ORDER_BY_COLLATION, .skips = "synced anthropic-skills"};
#define CLAUDE_COMMAND_WALK .extension = ".md", .depth = ANY_DEPTH, .separator = ":", .folder_commands = true, .order = ORDER_BY_COLLATION, \
    .any_case_on_windows = true
const Walk CLAUDE_COMMAND_FOLDERS = {CLAUDE_COMMAND_WALK};

const Source CLAUDE_PLUGIN_SKILLS = {.walk = &(const Walk){.depth = 1, .root_file = ROOT_FILE_HIDES_REST, .order = ORDER_BY_COLLATION,
    .any_case_on_windows = true},
    .reader = &CLAUDE_PLUGIN_ITEM, .prefixed = true};
const Source CLAUDE_PLUGIN_COMMANDS = {.walk = &(const Walk){CLAUDE_COMMAND_WALK, .skips_linked_files = true},
    .reader = &CLAUDE_PLUGIN_ITEM, .kind = ITEM_COMMAND, .prefixed = true};

const Source CLAUDE_SOURCES[] = {
    {{CLAUDE_MANAGED(".claude/skills")}, &CLAUDE_SKILLS, &CLAUDE_SKILL},
    {{"~/.claude/skills"}, &CLAUDE_SKILLS, &CLAUDE_SKILL},
    {{".claude/skills", CLIMB_TO_ROOT_OR_HOME, .reads_below = true}, &CLAUDE_SKILLS, &CLAUDE_SKILL},
    {{"~/.claude/commands"}, &CLAUDE_COMMAND_FOLDERS, &CLAUDE_COMMAND, ITEM_COMMAND},
    {{".claude/commands", CLIMB_TO_ROOT_OR_HOME}, &CLAUDE_COMMAND_FOLDERS, &CLAUDE_COMMAND, ITEM_COMMAND},
    NOT_COMMANDS(".claude/command", &NESTED_MARKDOWN), NOT_COMMANDS("~/.claude/command", &NESTED_MARKDOWN),
    {0},
};

// Pi

static const Reader PI_SKILL = {.shape = READ_KEYS(LISTED_NAME, LISTED_DESCRIPTION, READ_KEY(GUARD_KEY, GUARD_USE)),
    .needs_frontmatter = true, .rejects_repeated_keys = true, .no_description = THEN_REJECT,
    .empty_description = THEN_REJECT, .odd_description = THEN_REJECT, .guard_words = "true", .opening_tails = "-",
    .keeps_name_padding = true};

#define PI_WALK .depth = ANY_DEPTH, .root_file = ROOT_FILE_HIDES_REST, .skips = ".* node_modules", .obeys_ignore_files = true
static const Walk PI_OWN = {PI_WALK, .loose = LOOSE_AT_TOP};
static const Walk PI_SHARED = {PI_WALK, .loose = LOOSE_BELOW_TOP};

const Source PI_LISTED_SKILLS = {.walk = &PI_OWN, .reader = &PI_SKILL};

const Source PI_SOURCES[] = {
    {{".pi/skills", .needs = NEEDS_TRUST}, &PI_OWN, &PI_SKILL},
    {{".agents/skills", CLIMB_TO_ROOT_OR_TOP, .needs = NEEDS_TRUST}, &PI_SHARED, &PI_SKILL},
    {{"~/.pi/agent/skills"}, &PI_OWN, &PI_SKILL},
    {{"~/.agents/skills"}, &PI_SHARED, &PI_SKILL},
    {{".pi/prompts", .needs = NEEDS_TRUST}, &FLAT_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true},
    {{"~/.pi/agent/prompts"}, &FLAT_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true},
    {0},
};

// Codex

static const Reader CODEX_SKILL = {.needs_frontmatter = true, .rejects_bom = true, .rejects_bad_utf8 = true,
    .needs_bare_closing = true, .fences_may_be_indented = true, .rejects_repeated_keys = true, .may_repeat_other_keys = true,
    .repair = &(const Repair){.colon = ": ", .starting = "[{@`", .nested = true, .keeps_comments = true,
        .spares_lists = true, .on_wrong_type = true},
    .shape = KEYS(LISTED_NAME, READ_KEY("description", "lists it for the model, cut at 1,024 characters"),
        {"metadata", OPTIONAL("a map", KIND(MAP)), .use = "drops the skill unless it is a map"}),
    .predates_yaml_1_2 = true, .max_name = 64, .odd_name = THEN_KEEP,
    .no_description = THEN_REJECT, .empty_description = THEN_REJECT, .odd_description = THEN_KEEP};

#define CODEX_WALK .most_folders = 2000, .root_file = ROOT_FILE_LOADS, .skips = ".*", .nested = true, .skips_linked_files = true
static const Walk CODEX_SKILLS = {CODEX_WALK, .depth = 6};

const Source CODEX_PLUGIN_SKILLS = {.walk = &CODEX_SKILLS, .reader = &CODEX_SKILL, .prefixed = true, .turn = 5};
const Source CODEX_PORTABLE_PLUGIN_SKILLS = {.walk = &ONE_LEVEL, .reader = &CODEX_SKILL, .prefixed = true, .turn = 5};

const Source CODEX_SOURCES[] = {
    {{"~/.codex/skills/.system"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 3, .system = true},
    {{CODEX_SYSTEM("skills")}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 4},
    {{".agents/skills", CLIMB_TO_ROOT, .outermost_first = true}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 6},
    {{".codex/skills", CLIMB_TO_ROOT}, &CODEX_SKILLS, &CODEX_SKILL},
    {{"~/.agents/skills"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 2},
    {{"~/.codex/skills"}, &CODEX_SKILLS, &CODEX_SKILL, .turn = 1},
    {{"~/.codex/prompts"}, &FLAT_MARKDOWN, &COMMAND_READER, ITEM_COMMAND, .typed_only = true},
    {0},
};

// Copilot CLI

#define COPILOT_PARSER .needs_bare_closing = true, .predates_yaml_1_2 = true, .null_is_odd = true, \
    .rejects_repeated_keys = true, .odd_name = THEN_REJECT, .blank_name = THEN_REJECT, .dashed_in_name = " ", \
    .allowed_in_name = ALNUM "._:-", .max_name = 64, .max_description = 1024, .empty_description = THEN_KEEP, \
    .odd_description = THEN_REJECT, .fallback_lines = 3, .guard_words = "true"
#define COPILOT_KEYS LISTED_NAME, READ_KEY("description", "lists it for the model, and drops a skill with over 1,024 characters"), \
    {GUARD_KEY, OPTIONAL("true or false", KIND(BOOL)), .use = GUARD_USE}, \
    {"argument-hint", OPTIONAL("a string", KIND(STRING)), .use = HINT_USE}, \
    {"allowed-tools", OPTIONAL("a string or a list", KIND(STRING) | KIND(LIST)), .use = "uses these tools without asking"}
static const Reader COPILOT_SKILL = {COPILOT_PARSER, .needs_frontmatter = true,
    .shape = KEYS(COPILOT_KEYS, {"user-invocable", OPTIONAL("true or false", KIND(BOOL)), .use = MENU_USE})};
static const Reader COPILOT_COMMAND = {COPILOT_PARSER, .rejects_broken_fences = true, .shape = KEYS(COPILOT_KEYS)};

static const Walk COPILOT_SKILLS = {.depth = ANY_DEPTH, .root_file = ROOT_FILE_HIDES_REST, .order = ORDER_BY_PATH, .skips = ".*", .any_case_on_windows = true};
static const Walk COPILOT_COMMANDS = {.extension = ".md", .any_case = true, .skips_files = ".*"};

const Source COPILOT_PLUGIN_SKILLS = {.walk = &COPILOT_SKILLS, .reader = &COPILOT_SKILL};
const Source COPILOT_PLUGIN_COMMANDS = {.walk = &COPILOT_COMMANDS, .reader = &COPILOT_COMMAND, .kind = ITEM_COMMAND};

const Source COPILOT_SOURCES[] = {
    {{".github/skills", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_SKILLS, &COPILOT_SKILL},
    {{".agents/skills", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_SKILLS, &COPILOT_SKILL},
    {{".claude/skills", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_SKILLS, &COPILOT_SKILL},
    {{"~/.copilot/skills"}, &COPILOT_SKILLS, &COPILOT_SKILL},
    {{"~/.agents/skills", .unless = "COPILOT_HOME"}, &COPILOT_SKILLS, &COPILOT_SKILL},
    {{"$COPILOT_SKILLS_DIRS;@skillDirectories", .user_setting = true}, &COPILOT_SKILLS, &COPILOT_SKILL},
    {{".claude/commands", CLIMB_TO_ROOT_OR_HOME}, &COPILOT_COMMANDS, &COPILOT_COMMAND, ITEM_COMMAND},
    {0},
};

// Gemini CLI

static const Reader GEMINI_SKILL = {.needs_frontmatter = true, .rejects_tags = true, .needs_bare_closing = true,
    .rejects_repeated_keys = true, .reads_lines = true, .no_name = THEN_REJECT, .blank_name = THEN_KEEP,
    .dashed_in_name = ":\\/<>*?\"|", .no_description = THEN_REJECT, .empty_description = THEN_KEEP, .merges_keys = true,
    .keeps_name_padding = true, .shape = READ_KEYS(LISTED_NAME, LISTED_DESCRIPTION)};

static const Walk GEMINI_SKILLS = {.depth = 1, .root_file = ROOT_FILE_LOADS_LAST, .skips = ".* node_modules", .any_case_on_windows = true};
static const Walk GEMINI_COMMANDS = {.extension = ".toml", .depth = ANY_DEPTH, .separator = ":"};
static const Reader GEMINI_COMMAND = {.named_by_path = true, .no_description = THEN_KEEP, .empty_description = THEN_KEEP,
    .shape = KEYS({"prompt", &A_STRING, .required = true, .use = "sends it when the command is typed"}, // From its source
        {"description", &A_STRING, .use = "shows it in the menu of commands"})};

const Source GEMINI_EXTENSION_SKILLS = {.walk = &GEMINI_SKILLS, .reader = &GEMINI_SKILL};

const Source GEMINI_SOURCES[] = {
    {{".agents/skills;.gemini/skills", .needs = NEEDS_TRUST}, &GEMINI_SKILLS, &GEMINI_SKILL},
    {{"~/.agents/skills;~/.gemini/skills"}, &GEMINI_SKILLS, &GEMINI_SKILL},
    {{".gemini/commands", .needs = NEEDS_TRUST}, &GEMINI_COMMANDS, &GEMINI_COMMAND, ITEM_COMMAND, .typed_only = true},
    {{"~/.gemini/commands"}, &GEMINI_COMMANDS, &GEMINI_COMMAND, ITEM_COMMAND, .typed_only = true},
    NOT_COMMANDS(".gemini/command", &GEMINI_COMMANDS), NOT_COMMANDS("~/.gemini/command", &GEMINI_COMMANDS),
    {0},
};

// OpenCode

static const Reader OPENCODE_COMMAND = {OPENCODE_PARSER, .named_by_path = true, .survives_bad_yaml = true,
    .shape = SHAPE("a map", KIND(MAP), .loses = LOSES_START,
        .fields = FIELDS({"description", &A_STRING, .use = "shows it in the menu of commands"},
            {"agent", &A_STRING, .use = "gives the command to that agent"}, {"model", &A_STRING, .use = "switches to that model"},
            {"subtask", &A_BOOLEAN, .use = "runs the command in a subagent if it is true"}))};
static const Reader OPENCODE_SKILL = {OPENCODE_PARSER, .needs_frontmatter = true, .keeps_name_padding = true,
    .dates_are_odd = true, .null_is_odd = true, .no_name = THEN_REJECT, .odd_name = THEN_REJECT, .blank_name = THEN_KEEP,
    .no_description = THEN_HIDE, .empty_description = THEN_KEEP, .odd_description = THEN_REJECT,
    .shape = READ_KEYS(LISTED_NAME, LISTED_DESCRIPTION)};

static const Walk OPENCODE_OWN = {.depth = ANY_DEPTH, .root_file = ROOT_FILE_LOADS, .nested = true, .skips = ".*", .any_case_on_windows = true};
static const Walk OPENCODE_SHARED = {.depth = ANY_DEPTH, .root_file = ROOT_FILE_LOADS, .nested = true, .any_case_on_windows = true};

const Source OPENCODE_SOURCES[] = {
    {{".opencode/skills;.opencode/skill", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, &OPENCODE_OWN, &OPENCODE_SKILL},
    {{"~/.config/opencode/skills;~/.config/opencode/skill;~/.opencode/skills;~/.opencode/skill"}, &OPENCODE_OWN, &OPENCODE_SKILL},
    {{"$OPENCODE_CONFIG_DIR/skills;$OPENCODE_CONFIG_DIR/skill;@skills.paths", .strongest_setting = true}, &OPENCODE_OWN, &OPENCODE_SKILL},
    {{".agents/skills", CLIMB_TO_ROOT_OR_TOP, .unless = NO_EXTERNAL}, &OPENCODE_SHARED, &OPENCODE_SKILL},
    {{".claude/skills", CLIMB_TO_ROOT_OR_TOP, .unless = NO_CLAUDE_SKILLS}, &OPENCODE_SHARED, &OPENCODE_SKILL},
    {{"~/.agents/skills", .unless = NO_EXTERNAL}, &OPENCODE_SHARED, &OPENCODE_SKILL},
    {{"~/.claude/skills", .unless = NO_CLAUDE_SKILLS}, &OPENCODE_SHARED, &OPENCODE_SKILL},
    {{".opencode/commands;.opencode/command", CLIMB_TO_ROOT_OR_TOP, .unless = NO_PROJECT}, &NESTED_MARKDOWN, &OPENCODE_COMMAND,
     ITEM_COMMAND, .typed_only = true},
    {{"~/.config/opencode/commands;~/.config/opencode/command"}, &NESTED_MARKDOWN, &OPENCODE_COMMAND, ITEM_COMMAND, .typed_only = true},
    {0},
};

// Cursor

static const Reader CURSOR_SKILL = {UNWATCHED_PARSER, .shape = READ_KEYS(LISTED_NAME, LISTED_DESCRIPTION, READ_KEY(GUARD_KEY, GUARD_USE))};

const Source CURSOR_SOURCES[] = {
    {{".cursor/skills;.agents/skills;.claude/skills;.codex/skills", .reads_below = true}, &RECURSIVE, &CURSOR_SKILL},
    {{"~/.cursor/skills;~/.agents/skills;~/.claude/skills;~/.codex/skills"}, &RECURSIVE, &CURSOR_SKILL},
    {0},
};

// Cline

static const Reader CLINE_SKILL = {.needs_frontmatter = true, .no_name = THEN_REJECT, .odd_name = THEN_REJECT, .blank_name = THEN_REJECT,
    .name_must_match_folder = true, .no_description = THEN_REJECT, .empty_description = THEN_REJECT, .odd_description = THEN_REJECT,
    .shape = READ_KEYS(READ_KEY("name", "lists the skill by it, and drops one whose folder has another"), LISTED_DESCRIPTION)};

const Source CLINE_SOURCES[] = {
    {{"~/.agents/skills;~/.cline/skills"}, &ONE_LEVEL, &CLINE_SKILL},
    {{".agents/skills;.claude/skills;.cline/skills;.clinerules/skills"}, &ONE_LEVEL, &CLINE_SKILL},
    {0},
};

// VS Code

static const Reader VSCODE_SKILL = {UNWATCHED_PARSER, .shape = READ_KEYS(LISTED_NAME, LISTED_DESCRIPTION, READ_KEY("argument-hint", HINT_USE),
    READ_KEY(GUARD_KEY, GUARD_USE), READ_KEY("user-invocable", MENU_USE))};
static const Reader VSCODE_PROMPT = {COMMAND_PARSER, .shape = READ_KEYS(READ_KEY("name", "calls the command by it"), MENU_DESCRIPTION,
    READ_KEY("argument-hint", HINT_USE), READ_KEY("agent", "gives the command to that agent"), READ_KEY("model", "switches to that model"),
    READ_KEY("tools", "offers the model only these tools"))};

const Source VSCODE_SOURCES[] = {
    {{".github/skills;.agents/skills;.claude/skills"}, &ONE_LEVEL, &VSCODE_SKILL},
    {{"~/.copilot/skills;~/.agents/skills;~/.claude/skills"}, &ONE_LEVEL, &VSCODE_SKILL},
    {{".github/prompts"}, &(const Walk){.extension = ".prompt.md"}, &VSCODE_PROMPT, ITEM_COMMAND, .typed_only = true},
    {0},
};

// Windsurf

static const Reader WINDSURF_SKILL = {UNWATCHED_PARSER, .shape = READ_KEYS(LISTED_NAME, LISTED_DESCRIPTION)};

const Source WINDSURF_SOURCES[] = {
    {{".windsurf/skills;.agents/skills"}, &ONE_LEVEL, &WINDSURF_SKILL},
    {{"~/.codeium/windsurf/skills;~/.agents/skills"}, &ONE_LEVEL, &WINDSURF_SKILL},
    {0},
};

// clang-format on
