// What the words in agents' settings, hooks and server entries mean, for people. The keys of
// frontmatter are in keys.h.
#pragma once

#include "base/str.h"

typedef struct {
    const char
        *words; // Space-separated, where several mean one thing. A setting's is its dotted path.
    const char *text; // A sentence
} Meaning;

typedef struct {
    const char *harness;
    const Meaning *meanings;
} SettingMeanings;

// Each ends with a zeroed row.
extern const Meaning EVENT_MEANINGS[], HOOK_KEY_MEANINGS[], SERVER_KEY_MEANINGS[], TOOL_MEANINGS[];
extern const SettingMeanings SETTING_MEANINGS[];
