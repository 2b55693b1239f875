// The keys that frontmatter can have, gathered from the specification's shape and each agent's.
#pragma once

#include "model/asset.h"
#include "model/harness.h"
#include "model/rules/keys.h"

typedef struct {
    const Harness *harness;
    const Field *field; // Its `shape` is what this agent accepts, and its `use` what it does
} KeyUse;

typedef struct {
    Str name;
    const char *meaning; // One or two sentences
    const Field *spec;   // NULL unless the Agent Skills specification has it
    VEC(KeyUse) uses;    // In the order of the agents. Those not here are not known to read it.
} FrontmatterKey;

typedef VEC(FrontmatterKey) FrontmatterKeys;

// For a skill, a command, a subagent, or a rule (ITEM_INSTRUCTION). Some agents keep commands or
// subagents in TOML files, which have other keys.
FrontmatterKeys frontmatter_keys(Arena *arena, ItemKind kind, bool in_toml);
// NULL if nobody is known to have such a key.
const FrontmatterKey *frontmatter_key(FrontmatterKeys keys, Str name);

// Where a key or a value of its `document.fields` is in the file's bytes; empty if that is not
// known.
Span frontmatter_span(const Asset *asset, Span in_block);
