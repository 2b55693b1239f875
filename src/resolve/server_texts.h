// What the files that judge the strings of a server's entry share.
#pragma once

#include "resolve/server_faults.h"

// One string of the entry.
typedef struct {
    Str key; // Of the entry: "args", "env" and so on
    KeyPath at;
    const Value *value;
} Text;

typedef VEC(Text) Texts;

typedef struct {
    Resolver *r;
    const Item *item;
    const EntryRules *rules;
    unsigned expands;
    bool is_wrapped; // Its command fills in variables by itself
    Map own_variables;
    Strs unset;
    Text first_unset;
} Reading;

// server_values.c

// As opposed to a variable, an address or a header.
bool text_is_argument(Text text);
// The fault's cause follows the string's key.
void add_text_fault(const Reading *g, Text text, Fault fault);
Fix rewrite_text_fix(const Reading *g, Text text, Str rewritten, Str sentence);

// server_variables.c

// Reports a form that the agent does not fill in, and notes the variables that are not set.
void judge_variable_references(Reading *g, Text text);
void report_unset_variables(Reading *g);
