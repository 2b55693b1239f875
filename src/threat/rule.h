// The vocabulary of the detection rules, data/rules.c.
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
    CONTEXT_CODE,   // It is not in a comment
    CONTEXT_PHRASE, // It is not quoted, reported or forbidden
    CONTEXT_SAMPLE, // The same, but quotes and code spans are how it is normally written
} ContextTest;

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
    bool (*confirms)(Str match);
    bool is_order;     // It must stand where an imperative can
    bool any_negation; // "Never … without telling the user": a negation earlier in the sentence
                       // excuses it
    bool skips_local_urls; // They are blanked first
    bool needs_url;
    bool unless_all_local; // Quiet if the line has URLs and all are local
    bool is_private_key;
    bool spans_lines; // It may go on into the next lines
} Rule;

enum { MAX_RULES = 64 };

extern const Rule RULES[];
extern const size_t RULE_COUNT;

// Tests that a pattern cannot express, for Rule.confirms.
bool is_live_private_key(Str match);
bool names_secret_variable(Str match);
