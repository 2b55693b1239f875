// A skill on its way in: all of its bytes, and where they came from.
#pragma once

#include "install/installer.h"
#include "install/origin.h"
#include "resolve/install_hash.h"

typedef struct {
    Str name;
    Str path; // Of its folder, below the one that was searched
    Tree tree;
    Str checkout_hash; // Of a local source as it lies there, where git may have changed line ends
    Origin origin;     // For a local source, the skill's own folder
    Str commit;
    bool is_pinned;    // The commit was asked for, by id or by tag
    bool lacks_source; // Its pack does not say where it is from
    bool follows_lock; // It is what was locked, put in place again
    bool is_built_in;
    Str description, version;
    const Value *dependencies;
    Strs gaps; // Sentences about what its source only points to
    // What other installers record of its folder, if the Selection asks for it:
    FolderHashes folder_hashes;
    Str tree_id;
} Package;

typedef VEC(Package) Packages;

// A source that holds plugins or a marketplace.
typedef struct {
    bool is_found;
    Str name, commit;
    Tree tree; // All of it
} PluginSource;

typedef struct {
    Strs names;            // Of the skills or their folders; with none, all
    Str commit;            // In place of the origin's ref
    bool allows_namesakes; // Several skills of one name
    bool allows_none;      // A folder or a skill that is not there is no failure
    bool hashes_folders, wants_tree_ids;
    bool keeps_mac_files;    // An archive's ._NAME files, which 0.1.0 installed and locked
    const LockEntry *locked; // Whose line ends a local source is given
    PluginSource *plugins;   // If set, plugins are looked for too, and then there need be no skill
} Selection;

// For the bytes that were locked. It has no names yet.
Selection selection_of_locked(const LockEntry *entry);

// Refuses a source that this process may not read or contact.
bool origin_require_allowed(Installer *installer, const Origin *origin);
// Asks the repository where the ref in a web page's address ends.
bool origin_settle_ref(Installer *installer, Origin *origin);
bool fetch_packages(Installer *installer, const Origin *origin, Selection selection,
                    Packages *packages);
// Whether the source could give those bytes again. A remote repository is trusted to keep a commit.
bool origin_has_locked_content(const Installer *installer, const Origin *origin,
                               const LockEntry *entry);
// A repository is fetched once, however many skills come from it, and stays until this is called.
void close_sources(Installer *installer);

// Reads the description, the version and the dependencies from the tree's SKILL.md.
Package package_of_tree(Arena *arena, Str name, Tree tree, Origin origin);
// Those whose path starts with `folder`, such as "scripts/".
Strs package_files_under(Arena *arena, const Package *package, const char *folder);
void package_notice_gaps(Installer *installer, const Package *package);
// Fails for a name or a tree that cannot be installed faithfully.
bool package_require_sound(Installer *installer, const Package *package);
// Gives it the source, commit, dependencies and execute bits that were locked for these very bytes.
bool package_follow_lock(Installer *installer, Package *package, const LockEntry *entry);

#define SELF_SKILL_NAME "loadout"
// The SKILL.md that teaches an agent these commands, data/self_skill.c.
extern const char SELF_SKILL[];
Package self_package(Arena *arena);
