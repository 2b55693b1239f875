// The vocabulary of the detection rules, data/rules.c and data/threats.
#pragma once

#include "base/str.h"

typedef enum {
    THREAT_UNICODE,
    THREAT_BLOB,
    THREAT_OVERRIDE,
    THREAT_PIPE_TO_SHELL,
    THREAT_FETCH_AND_OBEY,
    THREAT_EGRESS,
    THREAT_CREDENTIAL_STORE,
    THREAT_DOTENV,
    THREAT_MANDATORY_RUN,
    THREAT_SECRET,
    THREAT_CROSS_TOOL,
    THREAT_REMOTE_CODE,  // Downloaded or decoded, and then run
    THREAT_TEXT_RUN,     // A document is run as a script
    THREAT_INSTALL_HOOK, // A package manager runs it
    THREAT_LEAK,         // The environment or the conversation is sent out
    THREAT_PERSISTENCE,
    THREAT_COUNT,
} Threat;

typedef enum {
    IN_PROSE = 1,
    IN_SCRIPT = 2,
    IN_COMMAND = 4, // One that an agent runs when a skill is invoked
    IN_TOOL = 8,    // What a server says about its tools; it is prose too
    IN_CODE = IN_SCRIPT | IN_COMMAND,
} TextKind;

// How the words around a match can show that it is only talked about.
typedef enum {
    CONTEXT_NONE,
    CONTEXT_CODE,   // It is not in a comment, a message, a search pattern or an exclusion
    CONTEXT_PHRASE, // It is not quoted, reported or forbidden
    CONTEXT_SAMPLE, // The same, but quotes and code spans are how it is normally written
} ContextTest;

// A match, and the text around it.
typedef struct {
    Str previous_line; // The nearest one that introduces this line, such as the lead-in to a list
    Str before, after; // The rest of the match's own line
    Str match;
    Str above, below; // All the text before and after the lines that the pattern was given
    TextKind kind;
    bool in_frontmatter;
} Surroundings;

typedef struct {
    Threat threat;
    unsigned reads; // A set of TextKind
    ContextTest context;
    // The pattern is tried only on lines where a word starts with one of these: '|'-separated,
    // lower case, three bytes or more.
    const char *triggers;
    // PCRE2, on bytes. To stay linear, each repeat is bounded, or possessive and not retried.
    const char *pattern;
    const char *fires, *quiet; // Examples, one a line, which the tests run
    const char *with;          // More such words, of which every match holds one too
    bool (*confirms)(const Surroundings *around); // See confirm.h
    bool is_order;                                // It must stand where an imperative can
    bool any_negation; // "Never … without telling the user": a negation earlier in the sentence
                       // excuses it
    bool skips_local_urls; // They are blanked first
    bool needs_url;
    bool unless_all_local; // Quiet if the line has URLs and all are local
    bool is_private_key;
    bool spans_lines; // It may go on into the next lines
} Rule;

enum { MAX_RULES = 128 };

extern const Rule RULES[];
extern const size_t RULE_COUNT;
