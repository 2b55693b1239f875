// Which instruction files an agent sends, when it sends them, and which imports it follows.
#pragma once

#include "model/instruction.h"
#include "model/rules/skills.h"

// The keys by which a rule file's frontmatter says when it is sent.
typedef struct {
    const Shape *shape;     // Every key that the agent reads
    const char *paths_key;  // Patterns for the files that it is about
    const char *match_all;  // Patterns that send it at start, as "**" does; space-separated
    const char *always_key; // True sends it whatever the patterns say, and false does not
    // Or else a key whose value is one of the next three, and must be there
    const char *mode_key, *always_mode, *paths_mode, *request_modes;
    bool waits_unless_told;   // With none of these keys it is not sent by itself
    const char *request_key;  // Its author means that if this key is there, and may not otherwise
    const char *foreign_keys; // Other words for `paths_key`, which it is known to ignore
    // How it retries broken YAML, and loses every key if that fails. If NULL, it goes by lines.
    const Reader *reader;
    bool drops_unclosed;  // A file whose frontmatter has no end
    bool dot_slash_fails; // A pattern that starts with "./" matches nothing
} Scoping;

// Files that look as if the agent read them, and that it does not read.
typedef struct {
    const char *paths;   // As for a Place
    const char *cause;   // As in Fault
    const char *ending;  // That it needs in place of its extension,
    const char *move_to; // or else the path that it needs, from its own folder
    bool may_be_meant;   // Unless it has frontmatter, it may be there for people
} UnreadFile;

struct InstructionFile {
    Place place;
    const char *unless_found; // Names of files that, found earlier at this level, block these
    const char *personal;     // The one of those that is not meant to stand in for them
    bool blocked_by_folder;   // Below the starting folder, only a file beside one blocks it
    bool empty_file_hides;    // Under `first_only`, as any other does
    const char *imports_in;   // Patterns for the names of files whose @path imports are followed
    bool ignores_imports;     // In all the others, as was seen
    Scoping scoping;          // For the files that a pattern in `place` finds
    InstructionKind kind;     // Of a file that no pattern found; those are rules
    size_t largest;           // It sends none of a file with more bytes
    size_t most_lines;
    size_t most_bytes;         // Of all these files together
    const char *bytes_setting; // Changes that
    const char *usual_name;    // Of the file to give it in a project that has only other agents'
    const UnreadFile *unread;
};

struct ImportRules {
    size_t hops;
    const char *may_follow, *may_precede; // Punctuation that may touch an @path
    const char *may_start;                // The first bytes of a path; any, if NULL
    const char *extensions;               // Of the files that it imports; any, if NULL
    const char *borrowed;                 // A file that is written to another agent's rules
    bool reads_like_markdown; // Frontmatter and HTML comments are not sent; "#part", "\ " and the
                              // text of a link are understood, and any other backslash ends a path
    bool stays_inside;        // A project's file cannot import from outside the project
    bool only_relative;       // It follows no absolute path from a project's file
    bool leaves_error;        // A comment takes the place of any @word that it cannot import
};

extern const InstructionFile CLAUDE_INSTRUCTIONS[], PI_INSTRUCTIONS[], CODEX_INSTRUCTIONS[],
    COPILOT_INSTRUCTIONS[], GEMINI_INSTRUCTIONS[], OPENCODE_INSTRUCTIONS[], CURSOR_INSTRUCTIONS[],
    CLINE_INSTRUCTIONS[], VSCODE_INSTRUCTIONS[], WINDSURF_INSTRUCTIONS[], GEMINI_EXTENSION_CONTEXT;
extern const ImportRules CLAUDE_IMPORTS, COPILOT_IMPORTS, GEMINI_IMPORTS;
