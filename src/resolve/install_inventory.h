// A loadout's skills as the installer sees them: by the name of their folder, with every copy's
// tree hash, beside what the manifest and the lockfile say. It holds facts; src/check judges them.
#pragma once

#include "base/folder.h"
#include "model/loadout.h"
#include "project/foreign_lock.h"
#include "resolve/install_scope.h"

// One real folder, however many paths lead to it.
typedef struct {
    Str name, folder;
    const Asset *skill;    // NULL if no agent of the loadout sees it
    Strs readers;          // The agents that take it up, even if it then loses its name
    bool is_installed;     // An agent's skills folder leads to it
    bool is_source;        // The manifest or the lockfile names it as the skill's source
    Tree tree;             // Digests only. Line ends that differ from the lock's do not count.
    Str lf_hash;           // For fingerprints, if it differs from the lock or from another copy
    Strs lost_executables; // Files that were locked with an execute bit, and have none
    LockMatch foreign_match;
} SkillCopy;

typedef VEC(SkillCopy *) SkillCopies;

// One name that the disk, the manifest or the lockfile knows.
typedef struct {
    Str name;
    SkillCopies copies; // In path order
    Strs reached_by;    // Agents
    Strs wanted_by;     // The manifest's agents, or else the lock's, or else the project's
    const Declared *declared;
    const LockEntry *locked;
    const ForeignEntry *foreign; // Another installer's record. Only a complete inventory has it.
} InventorySkill;

typedef VEC(const InventorySkill *) InventorySkills;

typedef struct Inventory {
    InstallScope *scope;
    Map skills; // InventorySkill, in name order
    Map copies; // SkillCopy, by real folder
    ForeignLock foreign_lock;
} Inventory;

// Unless it `is_complete`, it leaves out what cannot lead to a finding: the trees of unlocked
// copies that look alike, and `wanted_by` where every agent sees the skill. What cannot be read is
// added to the loadout's problems.
const Inventory *inventory_take(Loadout *loadout, Folders *folders, InstallScope *scope,
                                bool is_complete);

Str inventory_foreign_lock_path(const InstallScope *scope);

// Another installer has recorded it, and loadout has not.
static inline bool skill_is_foreign(const InventorySkill *skill)
{
    return skill->foreign && !skill->locked && !skill->declared;
}

// NULL unless there is a copy of it.
const InventorySkill *inventory_on_disk(const Inventory *inventory, Str name);
// The lock's, or else the manifest's, or else those of the project's that do see it.
Strs inventory_recorded_harnesses(const Inventory *inventory, const InventorySkill *skill);
// "PATH (hash), PATH (hash)"
Str inventory_describe_copies(const Inventory *inventory, const InventorySkill *skill);

// Empty if it has none.
Str skill_version(const Value *frontmatter);
Str skill_copy_version(const Inventory *inventory, const SkillCopy *copy);

bool skill_copies_differ(const InventorySkill *skill);
bool skill_copy_differs_from_lock(const InventorySkill *skill, const SkillCopy *copy);
// It has what the lockfile had earlier, as after a pull, and so holds nobody's edits.
static inline bool skill_copy_is_outdated(const InventorySkill *skill, const SkillCopy *copy)
{
    return skill_copy_differs_from_lock(skill, copy) && !copy->is_source &&
           strs_have(skill->locked->earlier_hashes, copy->tree.hash);
}

// NULL if none has that tree hash. The source comes before the others.
const SkillCopy *skill_copy_with_hash(const InventorySkill *skill, Str hash);
SkillCopies skill_copies_read_by(Arena *arena, const InventorySkill *skill, Str harness);
