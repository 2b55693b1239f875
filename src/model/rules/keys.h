// What the keys of frontmatter mean, whoever reads them. What one agent does with a key is in the
// Shape of its Reader or its Scoping.
#pragma once

#include "model/shape.h"
#include "model/status.h"

#define FOR_KIND(name) (1U << ITEM_##name)

typedef struct {
    const char *keys; // Space-separated, where agents have different words for one thing
    unsigned kinds;   // A set of FOR_KIND; a rule is an INSTRUCTION
    const char *meaning;
} KeyMeaning;

extern const KeyMeaning KEY_MEANINGS[];

// The limits of the Agent Skills specification, in code points, and its keys and their types.
enum { SPEC_LONGEST_NAME = 64, SPEC_LONGEST_DESCRIPTION = 1024, SPEC_LONGEST_COMPATIBILITY = 500 };
extern const Shape SKILL_SPEC;

// Each is one letter from a known key, and means something else to some agent or its older
// versions.
#define KEYS_THAT_ARE_NO_SLIPS "disallowedTools mode"
