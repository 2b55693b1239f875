// One skill's way from its locked commit to the newest of its ref. update_survey.c finds out what
// upstream has, and update_plan.c merges local edits into that and plans the install.
#pragma once

#include "install/plan.h"
#include "install/tree_merge.h"

typedef enum {
    UPDATE_CURRENT,
    UPDATE_PINNED,
    UPDATE_NO_UPSTREAM,
    UPDATE_BEHIND, // After planning: it is in the plan
    // From here on the skill stays as it is, and `reason` says why:
    UPDATE_MOVED,
    UPDATE_RENAMED,
    UPDATE_DELETED,
    UPDATE_CONFLICT,
    UPDATE_BLOCKED,
    UPDATE_FAILED, // Upstream could not be asked, or its skill could not be read
    UPDATE_STATE_COUNT,
} UpdateState;

const char *update_state_name(UpdateState state);

typedef struct {
    UpdateState state;
    LockEntry locked; // As it was
    Origin origin;
    const InventorySkill *foreign; // Set if another installer has a record of it too,
    bool is_foreign;               // or that one alone. `locked` is then made up from its record.
    Str reason;
    Strs advice; // Commands

    // The survey:
    Str commit; // The newest
    bool is_tag;
    Str later_tag; // Of a later release than the tag that it follows
    Tree base;     // The locked commit's files
    bool has_base; // Otherwise upstream has lost that commit, and `base` is only an outline
    Str old_name, old_folder, new_folder; // Upstream's; a folder is a path in the repository
    bool has_moved;
    Package package; // At `commit`
    Strs changed;    // The files that upstream changed

    // The plan:
    Tree local, merged; // What is installed, and what would be
    Strs kept;          // The files in which `merged` differs from upstream
    bool locks_kept;    // What differs there goes into loadout.lock
    Conflicts conflicts;
    const Assessment *assessment; // Of `merged`
} Update;

typedef VEC(Update *) Updates;

static inline bool update_is_held(const Update *update)
{
    return update->state > UPDATE_BEHIND;
}

// The manifest names another ref than the lockfile.
static inline bool update_changes_ref(const Update *update)
{
    return !update->is_foreign && !str_eq(update->origin.ref, update->locked.ref);
}

// Contacts nothing. Its state is UPDATE_CURRENT if there is an upstream to ask.
Update *update_of_entry(Installer *installer, const LockEntry *entry);
// Asks each repository once, and fetches only from those that have moved on.
void updates_survey(Installer *installer, Updates updates, bool follows_moves);
// Adds those that are behind to the plan. One that something stands in the way of is left out
// whole.
void updates_plan(Plan *plan, Updates updates, MergeSide winner);

// Fetches only the locked commit. False if it is not to be had.
bool update_fetch_base(Installer *installer, Update *update);
// For `sync --prefer`: makes an install of an edited copy the locked commit with local edits. False
// if those cannot be worked out or recorded.
bool update_keep_edits(Installer *installer, const LockEntry *locked, PlannedInstall *install);

// Leaves the skill as it is, and returns false.
bool update_hold(Update *update, UpdateState state, Str reason);
// Adds `loadout update`, for this skill and with these flags, to the advice.
void update_advise(const Installer *installer, Update *update, const char *flags);
// Adds the command of whichever installer has the skill, if that has one.
void update_advise_removal(const Installer *installer, Update *update);

// update_foreign.c, for the skills that another installer recorded.

// Empty where there can be none. It stops the installer at a lockfile that cannot be read.
const Inventory *updates_foreign_inventory(Installer *installer);
Update *update_of_foreign(Installer *installer, const InventorySkill *skill);
// For one of loadout's own. `skill` may be NULL.
void update_join_foreign(Installer *installer, Update *update, const InventorySkill *skill);
// It may turn out to be current.
void update_find_foreign_base(Installer *installer, Update *update);
// The base is then only one of the copies, and may itself hold edits.
bool update_base_is_unverified(const Update *update);
// Makes the base what that installer would have left, and returns upstream's side of the merge.
Tree update_foreign_sides(Arena *arena, Update *update);
// Adds the edit that gives its lockfile the new hashes.
bool updates_plan_foreign_lock(Plan *plan, Updates updates, const ForeignLock *lock);
