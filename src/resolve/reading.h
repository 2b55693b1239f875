// The state of one agent's reading of one file, shared by reading*.c and misreading.c.
#pragma once

#include "resolve/repair.h"
#include "resolve/resolver.h"

typedef struct {
    Resolver *r;
    Item *item;
    const Reader *reader;
    const Document *document;
    const Value *fields; // As this agent has them; NULL for none
    Str body;
    bool cut_at_dashes;
    bool fell_back; // To the body for a description
} Reading;

static inline bool value_is_collection(const Value *value)
{
    return value_is(value, VALUE_LIST) || value_is(value, VALUE_MAP);
}

void reading_reject(const Reading *reading, Str reason, size_t line, Fix fix);
void reading_hide(const Reading *reading, Str reason, Fix fix);
// "WHAT in FILE"
Fix reading_advice(const Reading *reading, const char *what);
Fix reading_repair_fix(const Reading *reading);
// Whether this value of GUARD_KEY counts, and whether the file has one that does.
bool reader_takes_as_guard(const Reader *reader, Str text);
bool reading_is_guarded(const Reading *reading);

// The steps, in order.
void read_fields(Reading *reading);
void read_name(const Reading *reading);
void read_description(Reading *reading);
void note_misreading(const Reading *reading);
void judge_skill_keys(const Reading *reading);
