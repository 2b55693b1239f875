// The rules' patterns, compiled as they are needed. Threads may share one set.
#pragma once

#include "threat/outline.h"
#include "threat/rule.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdatomic.h>

// A zeroed one is ready for use.
typedef struct {
    _Atomic(pcre2_code *) interpreted[MAX_RULES], native[MAX_RULES];
    _Atomic(Outline *) outlines[MAX_RULES];
    atomic_size_t bytes[MAX_RULES]; // Of the lines interpreted
} Patterns;

typedef struct {
    Str subject;
    size_t from;
    pcre2_match_data *match;
} PatternInput;

const Outline *pattern_outline(Patterns *patterns, size_t rule);
// As pcre2_match().
int pattern_match(Patterns *patterns, size_t rule, PatternInput input);
void patterns_free(Patterns *patterns);
