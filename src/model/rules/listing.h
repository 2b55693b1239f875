// The form in which an agent sends skills, subagents and instructions, which sets their cost.
#pragma once

#include "model/harness.h"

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

// The agent's own words before and after a text, and how often they name its file.
typedef struct {
    size_t tokens, paths;
    bool is_relative; // To the importer's folder
} Header;

typedef struct {
    size_t tokens;         // Once, around them all
    size_t user_tokens;    // Once, if a file of that level is sent
    Header project;        // Likewise. Its path is the starting folder.
    size_t divider_tokens; // Between the two levels
    Header file, rule, import;
    Header lost_import; // The error that stands in for one; its path is near the importer's
    size_t style_tokens;
    size_t scoped_table_tokens; // The heading of a table of the rules that are sent later
} InstructionFraming;

typedef struct {
    const char *entry;      // As for a skill, and with $tools
    size_t frame_tokens;    // What comes with the first of them
    size_t stock_tokens;    // Of the sentence that stands for a missing description
    const char *noted_keys; // If it has one of these, a sentence about that is added
    size_t note_tokens;
} SubagentListing;

// How skills are listed for the model. An entry may hold $name, $description, $path, $scope, and
// $short for the path below a numbered root. With no `entry`, it is the name and the description.
struct ListingRules {
    const char *entry, *bare_entry;
    const char *overflow_entry; // For one that lost its description, if that differs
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

    SubagentListing subagents;
    InstructionFraming instructions;
    struct {
        size_t most_lines; // 0 if it sends no tree of the project's files
        const char *skips; // Folders that it does not enter
    } file_tree;
    size_t fixed_tokens; // Of the first request in an empty project, tools included
};

extern const ListingRules CLAUDE_LISTING, PI_LISTING, CODEX_LISTING, COPILOT_LISTING,
    GEMINI_LISTING, OPENCODE_LISTING, PLAIN_LISTING;
