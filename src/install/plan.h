// What a command will change, worked out in full before anything is written. A dry run stops here.
#pragma once

#include "install/assessment.h"
#include "model/edit.h"

// One skill to put in place.
typedef struct {
    Package package;
    Strs harnesses;
    Strategy strategy;
    Strs other_copies;      // Folders to bring into line that are no target's destination
    bool replaces_unedited; // What still matches the lock is no conflict
    bool is_declared;       // It goes into the manifest
    bool is_foreign;        // It stays another installer's, and goes into no record of ours
    Str shared_copy;        // A real copy that new destinations link to; usually empty
    const Assessment *assessment;
    Str obstacle; // Why plan_installs_apart() left it out

    // Only for an update:
    bool is_update;
    const Value *local_edits; // For the lockfile
    Strs merged_hashes;       // Copies with these tree hashes were merged, and are no conflict
    bool drops_edits;         // Some of their edits lost, so they get a backup
} PlannedInstall;

typedef VEC(PlannedInstall) PlannedInstalls;

// The entry, which may be NULL, has local edits that this install knows nothing of.
static inline bool install_drops_kept_edits(const PlannedInstall *install, const LockEntry *locked)
{
    return locked && locked->local_edits && !install->is_update && !install->local_edits &&
           !str_eq(locked->tree_hash, install->package.tree.hash);
}

typedef enum {
    ACTION_CREATED,
    ACTION_UPDATED,
    ACTION_UNCHANGED,
    ACTION_REMOVED,
    ACTION_NOT_INSTALLED,
    ACTION_PRESERVED_SHARED, // Another agent still uses that copy
    ACTION_PRESERVED_SOURCE,
    ACTION_SKIPPED,
    ACTION_COUNT,
} PlanAction;

const char *plan_action_name(PlanAction action);

// What happens to one skill for one agent.
typedef struct {
    Str skill, harness, destination;
    PlanAction action;
} PlanRow;

typedef VEC(PlanRow) PlanRows;

typedef struct {
    Installer *installer;
    bool force, accept_risk;
    RiskLimit limit;
    PlannedInstalls installs;

    PlanRows rows;
    Edits edits;
    Declarations declarations;
    bool changes_lock; // The installer's lockfile already has the changes
    // What stands in the way, as sentences, from what nothing lifts to what --force does:
    Strs escapes, violations, risks, conflicts;
} Plan;

// Assesses the installs, lays them out and gates them. An obstacle is listed, and is no failure.
bool plan_installs(Plan *plan);
// The same for installs that do not depend on each other. One with an obstacle adds nothing to the
// plan, and the others join its `installs`.
void plan_installs_apart(Plan *plan, PlannedInstalls installs);
// Blocks on the gravest kind of obstacle that there is.
bool plan_require_clear(Plan *plan);
// Adds the edits of the lockfile and the manifest.
bool plan_records(Plan *plan);
// Adds the edit for a file, unless it has these bytes already.
bool plan_file(Plan *plan, Str path, Str bytes, bool keeps_backup);
// Every agent that the plan has a row for.
Strs plan_harnesses(const Plan *plan);

// The one that is asked for, or else the skill's earlier one, or else the project's.
Strategy choose_strategy(const InstallScope *scope, Str name, Strategy asked);
