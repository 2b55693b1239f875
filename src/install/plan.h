// What a command will change, worked out in full before anything is written. A dry run stops here.
#pragma once

#include "install/policy.h"
#include "model/edit.h"

typedef struct {
    Package package;
    Strs harnesses;
    Str strategy;
    Strs strays;            // Other copies of it to bring into line
    bool replaces_unedited; // What still matches the lock is no conflict
    bool is_declared;       // It goes into the manifest
    const Assessment *assessment;
} Install;

typedef struct {
    Str skill, harness, dest;
    const char *action;
} Row;

typedef struct {
    Site *site;
    SecurityPolicies policies;
    bool force, accept_risk;
    RiskLimit limit;
    VEC(Install) installs;

    VEC(Row) rows;
    Edits edits;
    Declarations declarations;
    bool changes_lock; // The site's lockfile already has the changes
    // Sentences, from what nothing lifts to what --force does:
    Strs escapes, violations, risks, conflicts;
} Plan;

// Assesses the installs, lays them out and gates them. An obstacle is listed, and is no failure.
bool plan_installs(Plan *plan);
// Blocks on the gravest kind of obstacle that there is.
bool plan_is_clear(Plan *plan);
// Takes these harnesses off a managed skill.
bool plan_removal(Plan *plan, LockEntry *entry, Strs harnesses);
// Adds the steps for the lockfile and the manifest, which is read again for it.
bool plan_records(Plan *plan);
// Adds the step for a file, unless it has these bytes already.
bool plan_file(Plan *plan, Str path, Str bytes, bool backs_up);

// The one that is asked for, or else the skill's earlier one, or else the project's.
Str choose_strategy(const Site *site, Str name, Str asked);
