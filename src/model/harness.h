// The vocabulary of the harness table, data/harnesses.c: what an agent reads, and by which rules.
// Arrays in the table end with a zeroed element, and zero is always the commonest behaviour.
#pragma once

#include "format/config.h"
#include "model/status.h"

// Which folders a relative path is tried in, starting from the one the agent is started in.
typedef enum {
    CLIMB_NONE,
    CLIMB_TO_ROOT,         // Up to the project root; nowhere if there is none
    CLIMB_TO_ROOT_OR_HOME, // The same, but with no root, up to the home folder
    CLIMB_TO_ROOT_OR_TOP,  // The same, but with no root, all the way
    CLIMB_TO_TOP,          // Past the project root
    CLIMB_ENDS,            // The starting folder and the project root
    CLIMB_BETWEEN,         // The folders between those two
    CLIMB_ROOT_ALONE,      // The project root, if there is one
    CLIMB_ABOVE,           // Like CLIMB_TO_ROOT, without the starting folder
} Climb;

typedef enum { NEEDS_NOTHING, NEEDS_TRUST, NEEDS_NO_REFUSAL } TrustNeed;

// `paths` is a ';'-separated list of:
//   a/b      in the project          ~/a     in the home folder     /etc/a   machine-wide
//   $NAME/a  below each folder in that comma-separated variable
//   @a.b     each path in that setting
// A path may hold * and ** to match files, and {slug} for the project path with dashes.
typedef struct {
    const char *paths;
    Climb climb;
    bool outermost_first;
    bool first_only; // In each folder, the first path that exists hides the others
    TrustNeed needs;
    const char *unless;     // Variables that turn it off when set, space-separated
    bool user_setting;      // For @: a project's settings do not count, and "~" is not expanded
    bool strongest_setting; // For @: the strongest file's list replaces the others
    const char *more_names; // A setting with further file names, tried beside the last path
} Place;

// A variable that moves part of the home folder: `from` becomes $variable followed by `to`.
typedef struct {
    const char *variable, *from, *to;
} Move;

typedef enum { LOOSE_NEVER, LOOSE_AT_TOP, LOOSE_BELOW_TOP } Loose;
typedef enum {
    ROOT_FILE_IGNORED,
    ROOT_FILE_LOADS,
    ROOT_FILE_LOADS_LAST,
    ROOT_FILE_HIDES_REST
} RootFile;

typedef enum {
    ORDER_BY_FOLDER,    // Depth first, through folders sorted by their bytes
    ORDER_BY_PATH,      // By the bytes of the whole path, so a.v2/ comes before a/
    ORDER_BY_COLLATION, // As in a dictionary
} WalkOrder;

enum { ANY_DEPTH = 1000 };

// How a folder of skills is searched.
typedef struct {
    size_t depth;          // Folders below the root
    size_t most_folders;   // After which the agent gives up; 0 for no limit
    RootFile root_file;    // A SKILL.md directly in the root
    Loose loose;           // Where any *.md with a description is a skill
    WalkOrder order;       // In which its skills claim names and are listed
    const char *skips;     // Folder name patterns, space-separated
    const char *extension; // Commands and subagents are single files that end so
    const char *separator; // Joins their folders into their name; NULL to leave folders out
    bool any_case;         // Of the extension
    bool nested;           // It looks inside skills for more
    bool skips_linked_files, skips_dot_files;
    bool obeys_ignore_files;
    bool folder_commands; // A folder with a SKILL.md is one command
} Walk;

// What an agent does about a field that is missing, empty or not a string.
typedef enum {
    THEN_FALL_BACK, // To the folder's name, or the body's first line
    THEN_REJECT,
    THEN_KEEP, // As written
    THEN_HIDE,
} FieldPolicy;

// Which unquoted values an agent quotes before its second try at broken YAML.
typedef struct {
    const char *holding;  // Any of these characters
    const char *starting; // One of these
    const char *colon;    // This text
    bool spares_lists;    // Unless the value is a sound [list]
    bool on_wrong_type;   // A list or a map for the name or description counts as broken YAML
    bool nested;          // Not only top-level keys
    bool breaks_blocks;   // It takes the | or > that opens a block for a value, too
    bool as_block;        // The value becomes a block scalar, so it may go on for more lines
    bool keeps_comments;  // " #" still ends the value
    bool tabs;            // Leading tabs become spaces
} Repair;

// The key that keeps the model from calling a skill.
#define GUARD_KEY "disable-model-invocation"

typedef enum { TYPE_BOOL, TYPE_STRING, TYPE_STRING_OR_LIST, TYPE_MAP } FieldType;

// A value of another type under this key makes the agent reject the skill.
typedef struct {
    const char *key;
    FieldType type;
} TypedKey;

// How an agent reads frontmatter.
typedef struct {
    size_t max_bytes, max_name, max_description;
    size_t fallback_length;         // The body's first line is cut to this
    size_t fallback_lines;          // Instead, it joins this many lines that are not headings
    const char *fallback_for_empty; // The description of a file with no text
    const Repair *repair;
    FieldPolicy no_name, blank_name, odd_name;
    FieldPolicy no_description, empty_description, odd_description;
    const char *dashed_in_name;  // Each of these characters becomes '-'
    const char *allowed_in_name; // Any other rejects the skill
    const TypedKey *typed_keys;
    const char *guard_words;   // The values of GUARD_KEY that it honours
    const char *condition;     // A key that holds it back until matching files are read
    const char *suffix;        // A key whose text is added to the description
    const char *opening_tails; // What may follow the opening dashes, space-separated
    bool fences_may_be_indented;
    bool merges_keys;      // It follows YAML's << key
    bool reprints_numbers; // As JavaScript does, so 1.10 is 1.1
    bool keeps_name_padding;
    bool guard_may_be_quoted;
    bool named_by_path;
    bool name_must_match_folder;
    bool needs_frontmatter;
    bool rejects_broken_fences;     // Though it takes a file with none
    bool hides_without_description; // Though it has a fallback for people to read
    bool rejects_bom, rejects_bad_utf8, rejects_tags, rejects_repeated_keys;
    bool may_repeat_other_keys; // Than name and description
    bool null_is_odd;           // Not absent
    bool dates_are_odd;         // Not strings
    bool needs_bare_closing;    // Nothing may follow the dashes
    bool closes_mid_line, takes_unclosed;
    bool survives_bad_yaml; // It loads the file with no fields
    bool reads_lines;       // If YAML fails, it picks out "name:" and "description:" lines
} Reader;

// A folder of skills, commands or subagents. Earlier sources win names.
typedef struct {
    Place place;
    const Walk *walk;
    const Reader *reader;
    ItemKind kind;
    unsigned turn;   // Of two paths to one file, the agent keeps the one whose turn is lower
    bool typed_only; // Commands that the model is never told about
    bool system;     // Shipped by the agent
    bool prefixed;   // Names start with the plugin's
} Source;

typedef enum { FIRST_WINS, ALL_KEPT, RACE } Collision;

typedef struct {
    Place place;
    Syntax syntax;
    const char *only_keys; // If it is another agent's file, the keys that count
} SettingsFile;

// How an element of a list in the settings is compared with an item.
typedef enum {
    MATCH_EXACT,
    MATCH_ANY_CASE,
    MATCH_PATH, // The element is a pattern for the item's path
} ListMatch;

// A setting that turns items off. `key` and `lists` may hold $name; `key` may hold $project,
// and `lists` $plugin, or $toolname for the name as it appears in tool names.
typedef struct {
    const char *key;
    const char *is;    // It applies if the value is this,
    const char *lists; // or is a list that holds this
    ListMatch match;
    bool strongest_only; // Lists usually add up across settings files
    const char *file;    // Where the key is, if not in the settings
    unsigned kinds;      // A set of 1 << ItemKind
    unsigned set_at;     // The levels of settings that count; 0 for all
    unsigned affects;    // The levels of items that it reaches; 0 for all
    const char *only_in; // And the name of their file
    bool spares_plugins, system_only;
    State state; // STATE_LOADED: only the description goes
} Switch;

typedef struct {
    Place place;
    Syntax syntax;
    const char *key;  // Where the servers are. May hold $project, which gives them project scope.
    bool may_be_bare; // Without that key, the whole file is the map
    bool exclusive;   // If it exists, no other file counts
} ServerFile;

// The references to variables that an agent fills in.
typedef enum {
    EXPANDS_BRACES = 1,   // ${NAME} and ${NAME:-default}
    EXPANDS_BARE = 2,     // $NAME
    EXPANDS_EDITOR = 4,   // ${env:NAME}, ${workspaceFolder} and ${userHome}
    EXPANDS_OPENCODE = 8, // {env:NAME}
} Expansion;

// How much of each tool is sent at start. The rest waits until the model looks for it.
typedef enum { SENDS_DEFINITIONS, SENDS_NAMES, SENDS_NOTHING } Exposure;

// How plugins' servers fare against those in the files. Between plugins, the later one wins.
typedef enum {
    PLUGINS_LOSE,
    PLUGINS_LOSE_IN_ORDER, // But between them, the first by id wins
    PLUGINS_WIN,
} PluginRank;

typedef struct {
    const ServerFile *files;               // Weakest first
    const ServerFile *mistaken;            // Where people put servers in vain
    const char *advice;                    // Where they belong
    const char *off_key;                   // "enabled" (false is off) or "disabled" (true is off)
    const char *useless_keys;              // Those of the two that are known to do nothing
    const char *off_advice;                // What works instead
    const char *only_tools, *except_tools; // Keys of an entry that list tools' names
    const char *exposed_by; // "key=value" in an entry that has its definitions sent after all
    const char *exposing_variable; // The same in the environment
    Exposure exposure;
    PluginRank plugin_rank;
    const char *tool_prefix;                  // Before a name that is sent alone; may hold $server
    size_t instructions_cap, description_cap; // In characters, on what is sent at start
    unsigned expands;                         // A set of Expansion
    bool takes_disabled; // For the opposite of "enabled", in an entry without that
    bool merges;         // Entries of one name combine key by key
    bool adjusts;        // They do so only if the stronger has no command or URL
    bool url_needs_type;
    bool command_is_list; // With `environment` for `env`
    bool runs_bang_values;
    bool passes_named_variables; // By env_vars, env_http_headers and bearer_token_env_var
} McpRules;

// The keys by which a rule file's frontmatter keeps it from being sent at start.
typedef struct {
    const char *paths_key;  // Patterns for the files that it is about
    const char *always_key; // True sends it whatever the patterns say, and false does not
    bool needs_always;      // Without that key it is not sent either
    const char *mode_key;   // A key that holds it back with one of the values in `modes`
    const char *modes;
} Scoping;

typedef struct {
    Place place;
    const char *unless_found; // Names of files that, found earlier at this level, block these
    const char *imports_in;   // Patterns for the names of files whose @path imports are followed
    Scoping scoping;          // For the files that a pattern in `place` finds
    size_t most_lines;
    size_t most_bytes;         // Of all these files together
    const char *bytes_setting; // Changes that
} InstructionFile;

typedef struct {
    size_t hops;
    const char *may_follow, *may_precede; // Punctuation that may touch an @path
    bool reads_like_markdown; // Frontmatter and HTML comments are not sent; "#part" and "\ " are
                              // understood
    bool stays_inside;        // A project's file cannot import from outside the project
} ImportRules;

// What an agent does when its list of skills is too long.
typedef enum {
    OVERFLOW_NEVER,
    // Descriptions, whole; a later, shorter one may still get in. The budget is in columns.
    OVERFLOW_DROPS_WHAT_WONT_FIT,
    OVERFLOW_DROPS_THE_REST, // Every description from the first that does not fit
    OVERFLOW_CUTS_ALL_ALIKE, // And then leaves out the last entries. The budget is in tokens.
} Overflow;

// The size of the text around the entries: as a rule, and when no descriptions are sent.
typedef struct {
    size_t tokens, bytes, bare_tokens, bare_bytes;
} Frame;

// How skills are listed for the model. An entry may hold $name, $description, $path, $scope, and
// $short for the path below a numbered root. With no `entry`, it is the name and the description.
typedef struct {
    const char *entry, *bare_entry;
    const char *overflow_entry; // For one that lost its description, if that differs
    const char *subagent_entry; // May hold $tools
    const char *escapes;        // Characters that become XML entities
    Frame frame;
    Frame rooted_frame; // In its place, when $short is below a numbered root and not absolute
    size_t cap;         // On one description, with `ellipsis`
    const char *ellipsis;
    bool cap_counts_utf16; // Not code points
    bool joins_lines, squeezes_spaces;
    Overflow overflow;
    size_t budget; // Unless a quirk works it out
    const char *budget_variable;
    const char *advice; // How to raise the budget
} ListingRules;

// How to turn one thing off: a command, or else a sentence of advice. In both, $name is the thing's
// name, $level is user or project, and $scope and $settings depend on that.
typedef struct {
    const char *command, *advice;
    const char *key, *value; // The string in $settings that the advice sets; `key` is dotted
    bool appends;            // The key holds a list, and the value is added to it
} OffSwitch;

typedef struct {
    OffSwitch skill, server, plugin;
    const char *user_scope, *project_scope;
    const char *local_scope; // For a project's entry in the user's file
    const char *user_settings, *project_settings;
    bool users_servers_only; // `server` does not reach a project's file
} OffSwitches;

// The facts that were seen in the program, its source or its documentation.
typedef enum { FACT_PATHS = 1, FACT_PRECEDENCE = 2, FACT_MCP = 4, FACT_ALL = 7 } Fact;

// What a vendor's documentation says of its agent. Traits do not decide what the agent loads.
typedef enum {
    TRAIT_AUTONOMOUS = 1,
    TRAIT_FORK = 2, // Honours `context: fork`
    TRAIT_HOOKS = 4,
    TRAIT_NO_ALLOWED_TOOLS = 8,
} Trait;

// How an agent takes skills, if it has a folder for them at all.
typedef enum {
    SUPPORT_NATIVE,
    SUPPORT_COMPATIBLE, // Also as a rule file that is sent when it applies
    SUPPORT_ADAPTED,    // Only as plain conventions, which are always sent
} Support;

// How a skill would be written as a plain rule file. $name and $description are filled in.
typedef struct {
    const char *name, *path, *head;
} RuleFormat;

typedef struct Quirks Quirks;

typedef struct {
    const char *id, *name;
    const char *aliases;  // Other ids, space-separated
    const char *programs; // Its commands, space-separated
    const char *markers;  // Paths, written as for a Place, any of which shows that it is in use
    const char *evidence; // How its rules are known, for people
    bool was_run;         // They were seen in the running program
    unsigned verified;    // A set of Fact

    bool is_core;           // Well known: one of those that the installer takes "all" to mean
    bool is_default_target; // The installer serves it when no agent shows a sign of use
    const char *docs;       // An address
    const char *keywords;   // That make an instruction specific to it; ';'-separated
    const char *limitation; // A sentence
    unsigned traits;        // A set of Trait
    Support support;
    RuleFormat rule_format;
    bool mentions_skills; // A person calls a skill with $name, not /name

    const char *adopts; // A shared project folder that is checked under this harness by default
    const char *not_in_home;  // Project paths that it skips when a climb reaches the home folder
    const char *root_markers; // A setting that replaces ".git" as the sign of a project root
    const Move *moves;
    const SettingsFile *settings; // Weakest first
    const Source *sources;
    const Switch *switches;
    const InstructionFile *instructions;
    const char *instruction_setting; // A setting whose text is sent like an instruction file
    const char *shell_switch;        // A setting that stops skills from running embedded commands
    const char *traces;              // The folders of its sessions, written as for a Place
    OffSwitches off;
    ListingRules listing;
    ImportRules imports;
    McpRules mcp;
    Collision collision;
    bool home_is_project;     // A climb reads the home folder like any other
    bool hidden_yields;       // A hidden skill leaves its name to the next copy
    bool commands_are_skills; // They compete for the same names
    bool sends_text_once;     // Instruction files with identical text
    const Quirks *quirks;
} Harness;

enum { MAX_HARNESSES = 128 };

extern const Harness HARNESSES[];
extern const size_t HARNESS_COUNT;

// By id or alias, in any case.
const Harness *harness_find(Str id);
Strs harness_ids(Arena *arena); // Sorted.
// Its skill folders as the table writes them, in the project or from "~".
Strs harness_skill_paths(Arena *arena, const Harness *harness, Level level);
// Whether a path of a Place lies in the project.
bool place_path_is_relative(Str path);
