// The rules' patterns, compiled as they are needed. Threads may share one set.
#pragma once

#include "threat/rule.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdatomic.h>

// A zeroed one is ready for use.
typedef struct {
    _Atomic(pcre2_code *) interpreted[MAX_RULES], native[MAX_RULES];
    atomic_uint uses[MAX_RULES];
} Patterns;

const pcre2_code *pattern_for(Patterns *patterns, size_t rule, Str subject);
void patterns_free(Patterns *patterns);
