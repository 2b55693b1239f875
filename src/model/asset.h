// The files that agents read. Each is read and parsed once, and every agent's Item points to it.
#pragma once

#include "compat/drskill/fingerprint.h"
#include "format/frontmatter.h"
#include "model/reference.h"
#include "model/snapshot.h"
#include "threat/embedded.h"
#include "threat/opaque.h"

typedef struct Item Item;
typedef VEC(Item *) Items;

typedef struct {
    Str path;    // Real
    Error error; // Why a text file was not scanned
    Content content;
    Scan scan;
    Str digest; // Only where a finding may need it
} BundledFile;

// A link that leads out of a skill's folder, or with no target, a special file.
typedef struct {
    Str path, target;
} Escape;

typedef VEC(BundledFile *) BundledFiles;

// One real file: a skill, command, subagent or instruction file, however many paths lead to it. A
// server's tool is one too, with no file, where it competes with skills for the model's choice.
typedef struct {
    Str path;    // Real
    Error error; // Why it could not be read
    size_t size;
    int64_t modified;
    Str bytes;
    Document document;
    Str name, description; // As its author wrote them
    Str content_hash; // Of this file alone, whatever its line ends, key order and provenance keys
    Str bundle_hash;  // Of its folder's other files, but only if another file has its content hash
    size_t body_tokens;        // Counted only on request
    size_t listing_tokens;     // Of its own name and description
    size_t text_tokens;        // Of an instruction file, if some agent sends it whole
    Items items;               // Each agent's view of it
    bool reached_from_project; // By a second path
    Str folder;                // Real; empty for a skill that is a single file
    BundledFiles bundle;
    VEC(Escape) escapes;
    Scan scan;
    EmbeddedList commands;
    References stale_references; // In the order of the text
    const char *source;          // What installed it, as `list` shows
    Str suite;
    bool in_skills_lock; // `npx skills` put it there
    Str locked_as;       // Its name in loadout.lock, if the installer put it there
    const Tool *tool;    // Then `items` are its server's entries
} Asset;

typedef VEC(Asset *) Assets;

// Whether two skills are the same in every file, and not only in their SKILL.md.
static inline bool skills_are_same(const Asset *a, const Asset *b)
{
    return str_eq(a->content_hash, b->content_hash) && str_eq(a->bundle_hash, b->bundle_hash);
}

// A key that two skills share just when they are the same.
static inline Str skill_identity(Arena *arena, const Asset *skill)
{
    if (!skill->bundle_hash.len)
        return skill->content_hash;
    return fmt(arena, "{} {}", skill->content_hash, skill->bundle_hash);
}
