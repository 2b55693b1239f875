// How an agent searches for skills, commands and subagents, and how it reads their frontmatter.
#pragma once

#include "model/harness.h"
#include "model/shape.h"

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
    size_t depth;            // Folders below the root
    size_t most_folders;     // After which the agent gives up; 0 for no limit
    RootFile root_file;      // A SKILL.md directly in the root
    Loose loose;             // Where any *.md with a description is a skill
    WalkOrder order;         // In which its skills claim names and are listed
    const char *skips;       // Folder name patterns, space-separated
    const char *extension;   // Commands and subagents are single files that end so
    const char *separator;   // Joins their folders into their name; NULL to leave folders out
    const char *infix;       // May come before the extension, and is no part of the name
    const char *skips_files; // A pattern for names that it passes over by design
    bool any_case;           // Of the extension
    bool nested;             // It looks inside skills for more
    bool opens_by_name;      // It asks the disk for SKILL.md, and does not look for it in a listing
    bool any_case_on_windows; // There it takes a skill.md too
    bool skips_linked_files;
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
    bool must_succeed;    // If it changes the text in vain, the file is refused
} Repair;

// The key that keeps the model from calling a skill.
#define GUARD_KEY "disable-model-invocation"

// How an agent reads frontmatter.
typedef struct {
    size_t max_bytes, max_name, max_description;
    size_t fallback_length;         // The body's first line is cut to this
    size_t fallback_lines;          // Instead, it joins this many lines that are not headings
    const char *fallback_for_empty; // The description of a file with no text
    const char *stock_description;  // Instead of the body; $plugin is filled in
    const Repair *repair;
    FieldPolicy no_name, blank_name, odd_name;
    FieldPolicy no_description, empty_description, odd_description;
    const char *dashed_in_name;  // Each of these characters becomes '-'
    const char *allowed_in_name; // Any other rejects the skill
    const char *refused_in_name; // This one does
    const char *remote_sign;   // Frontmatter with this text describes a service, and is not judged
    const Shape *shape;        // Of the frontmatter, with every key that the agent reads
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
    bool predates_yaml_1_2;
    bool may_repeat_other_keys; // Than name and description
    bool null_is_odd;           // Not absent
    bool dates_are_odd;         // Not strings
    bool needs_bare_closing;    // Nothing may follow the dashes
    bool closes_mid_line, takes_unclosed;
    bool survives_bad_yaml; // It loads the file with no fields
    bool reads_lines;       // If YAML fails, it picks out "name:" and "description:" lines
} Reader;

// A folder of skills, commands or subagents. Earlier sources win names.
struct Source {
    Place place;
    const Walk *walk;
    const Reader *reader;
    ItemKind kind;
    const char *mistaken_for; // The agent does not read this folder, but that one beside it
    unsigned turn;   // Of two paths to one file, the agent keeps the one whose turn is lower
    bool typed_only; // Commands that the model is never told about
    bool system;     // Shipped by the agent
    bool prefixed;   // Names start with the plugin's
};

extern const Source CLAUDE_SOURCES[], PI_SOURCES[], CODEX_SOURCES[], COPILOT_SOURCES[],
    GEMINI_SOURCES[], OPENCODE_SOURCES[], CURSOR_SOURCES[], CLINE_SOURCES[], VSCODE_SOURCES[],
    WINDSURF_SOURCES[];

// For what plugins hold. Their folders come from manifests, not from a Place.
extern const Source CLAUDE_PLUGIN_SKILLS, CLAUDE_PLUGIN_COMMANDS, CODEX_PLUGIN_SKILLS,
    CODEX_PORTABLE_PLUGIN_SKILLS, COPILOT_PLUGIN_SKILLS, COPILOT_PLUGIN_COMMANDS,
    GEMINI_EXTENSION_SKILLS, PI_LISTED_SKILLS;

extern const Walk ONE_LEVEL, FLAT_MARKDOWN, NESTED_MARKDOWN, CLAUDE_COMMAND_FOLDERS;
extern const Reader UNKNOWN_READER;

// Whether a fault against this shape of frontmatter is known to cost anything.
static inline bool shape_is_enforced(const Shape *shape)
{
    return shape && shape->loses != LOSES_NOTHING;
}

// clang-format off
// A key whose value is not judged, and a shape that has only such keys.
#define READ_KEY(key, what) {key, &ANYTHING, .use = (what)}
#define READ_KEYS(...) SHAPE("a map", KIND(MAP), .loses = LOSES_NOTHING, .fields = FIELDS(__VA_ARGS__))
// For an agent whose parser nobody has watched: it is not said to refuse or misread anything.
#define UNWATCHED_PARSER .odd_name = THEN_KEEP, .no_description = THEN_KEEP, .empty_description = THEN_KEEP, \
    .odd_description = THEN_KEEP, .survives_bad_yaml = true, .reads_lines = true
#define CLAUDE_PARSER .repair = &(const Repair){.holding = "{}[]*&#!|>%@`", .colon = ": ", .tabs = true, .breaks_blocks = true, \
    .spares_lists = true}, .merges_keys = true, .reprints_numbers = true, .closes_mid_line = true, .odd_description = THEN_KEEP
#define OPENCODE_PARSER .repair = &(const Repair){.colon = ":", .tabs = true, .as_block = true, .must_succeed = true}, \
    .takes_unclosed = true, .rejects_repeated_keys = true, .rejects_tags = true, .opening_tails = "yaml yml", .merges_keys = true
// clang-format on
