// Where the project is, and what its own files say: settings, acks, manifest, lockfile and policy.
// Every command opens it once, here, so the answer is the same from any subfolder.
//
// The search climbs from the starting folder to the git root. Outside a repository it stops below
// the home folder, and below any folder that everyone may write to. The project's root is the first
// folder on the way with a ledger or a lockfile; failing that the first with a policy or a cache;
// failing that the git root, or else the starting folder. Acks and policies count from every folder
// on the way, and so do lockfiles, so that a ledger further in hides no decision and no drift, and
// lifts no rule.
#pragma once

#include "base/context.h"
#include "project/ledger.h"
#include "project/lockfile.h"
#include "project/policy.h"

// What loadout keeps in a project's root, or in the home folder. Zeroed if that is left out.
typedef struct {
    Str folder;
    Ledger ledger; // The one to write to, which need not exist
    Str cache;
    Str lock_file;
    Lockfile lock;
    Error lock_error;
} ProjectFiles;

typedef struct {
    Str start;      // Real: where the agent is started
    Str typed_root; // --root as given
    Str named;      // A folder above `start` that the user asked for; the search goes on from there
    bool without_project, without_home;
} ProjectScope;

typedef struct Project {
    Str start, root;
    Str git_root; // Empty outside a repository
    const Overlay *overlay;
    ProjectFiles local, home;
    ProjectSettings settings;    // The nearest ledger's; without the project, the home folder's
    Acks acks;                   // The project's, then the machine's
    const struct Project *outer; // The next one up that has a lockfile; usually NULL
    SecurityPolicies policies;
    Strs warnings; // Each names its file and line,
    Str error;     // as does this, about settings or acks that cannot be used
} Project;

Project *project_open(const Context *context, ProjectScope scope);
// The root alone, without reading any file.
Str project_find_root(const Context *context, ProjectScope scope);

// The project's, or under --global the home folder's.
const ProjectFiles *project_own_files(const Project *project);
void project_files_reread(Arena *arena, const Overlay *overlay, ProjectFiles *files);

// The nearest folder at or above `folder` that holds one of the markers; empty if there is none.
Str find_marked_folder(const Context *context, Str folder, Strs markers);
Str find_git_root(const Context *context, Str folder);
