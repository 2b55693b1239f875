// A skill on its way in: all of its bytes, and where they came from.
#pragma once

#include "install/origin.h"

typedef struct {
    Str name;
    Tree tree;
    Origin origin; // For a local source, the skill's own folder
    Str commit;
    bool is_pinned;    // The commit was asked for, by id or by tag
    bool lacks_source; // Its pack does not say where it is from
    bool is_built_in;
    Str description, version;
    const Value *dependencies;
} Package;

typedef VEC(Package) Packages;

typedef struct {
    Strs names;        // Of the skills or their folders; with none, all
    Str commit;        // In place of the origin's ref
    bool allows_twins; // Several skills of one name
} Selection;

// Refuses a source that this process may not read or contact.
bool origin_is_allowed(Site *site, const Origin *origin);
bool fetch_packages(Site *site, const Origin *origin, Selection selection, Packages *packages);
// A repository is cloned once, however many skills come from it, and stays until this is called.
void close_sources(Site *site);

// Reads the description, the version and the dependencies from the tree's SKILL.md.
Package package_of_tree(Arena *arena, Str name, Tree tree, Origin origin);
// Fails for a name or a tree that cannot be installed faithfully.
bool package_is_sound(Site *site, const Package *package);
// Gives it the source, the commit and the dependencies that were locked for these very bytes.
bool package_follow_lock(Site *site, Package *package, const LockEntry *entry);

Str skill_version(const Value *frontmatter);

#define SELF_SKILL_NAME "loadout"
// The SKILL.md that teaches an agent these commands, data/self_skill.c.
extern const char SELF_SKILL[];
Package self_package(Arena *arena);
