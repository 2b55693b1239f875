// Which instruction files an agent sends, when it sends them, and which imports it follows.
#pragma once

#include "model/harness.h"

// The keys by which a rule file's frontmatter keeps it from being sent at start.
typedef struct {
    const char *paths_key;  // Patterns for the files that it is about
    const char *always_key; // True sends it whatever the patterns say, and false does not
    bool needs_always;      // Without that key it is not sent either
    const char *mode_key;   // A key that holds it back with one of the values in `modes`
    const char *modes;
} Scoping;

struct InstructionFile {
    Place place;
    const char *unless_found; // Names of files that, found earlier at this level, block these
    const char *imports_in;   // Patterns for the names of files whose @path imports are followed
    Scoping scoping;          // For the files that a pattern in `place` finds
    size_t most_lines;
    size_t most_bytes;         // Of all these files together
    const char *bytes_setting; // Changes that
};

struct ImportRules {
    size_t hops;
    const char *may_follow, *may_precede; // Punctuation that may touch an @path
    bool reads_like_markdown; // Frontmatter and HTML comments are not sent; "#part" and "\ " are
                              // understood
    bool stays_inside;        // A project's file cannot import from outside the project
};

extern const InstructionFile CLAUDE_INSTRUCTIONS[], PI_INSTRUCTIONS[], CODEX_INSTRUCTIONS[],
    COPILOT_INSTRUCTIONS[], GEMINI_INSTRUCTIONS[], OPENCODE_INSTRUCTIONS[], CURSOR_INSTRUCTIONS[],
    CLINE_INSTRUCTIONS[], VSCODE_INSTRUCTIONS[], WINDSURF_INSTRUCTIONS[], GEMINI_EXTENSION_CONTEXT;
extern const ImportRules CLAUDE_IMPORTS, COPILOT_IMPORTS, GEMINI_IMPORTS;
