// The words that can stand at one place in an agent's file, and what each agent does with them. All
// of it comes from the tables that the validator reads.
#pragma once

#include "format/cursor.h"
#include "model/loadout.h"

typedef enum { TERM_KEY, TERM_VALUE, TERM_EVENT, TERM_TOOL } TermKind;

typedef struct {
    const Harness *harness;
    Str text; // What follows its name: "takes a list"
} TermUse;

typedef struct {
    Str word;
    TermKind kind;
    bool is_bare; // It is no string, and so takes no quotes
    Str meaning;  // May be empty
    VEC(TermUse) uses;
} Term;

typedef struct {
    Map by_word;                  // Term
    VEC(const Harness *) readers; // The agents that have any of them
} Terms;

// For a file of settings, hooks or servers, which is known by its path alone.
Terms terms_in_config(const Context *context, Str path, Cursor cursor);
// `items` are the agents' views of a skill, a command, a subagent or a rule.
Terms terms_in_frontmatter(Arena *arena, Items items, Cursor cursor);
