// The answer of `update`.
#pragma once

#include "install/update.h"
#include "model/grant.h"
#include "ops/change_command.h"
#include "resolve/outdated_plugins.h"

typedef struct UpdateResult {
    const InstallScope *scope;
    Updates updates; // In name order
    bool is_check;
    OutdatedPlugins plugins; // Only for --check without names

    // Without --check. `change` has steps only if some skill can be updated.
    ChangeResult *change;
    const Loadout *after;
    GrantChanges grants; // That widen
    Strs commands;       // Sentences about the commands that skills run when they load
    Findings findings;   // That are new
} UpdateResult;

// update_review.c. Resolves the project with and without the edits, and compares the two.
void update_review(const Project *project, const Request *request, Edits edits,
                   UpdateResult *answer, Proposal *proposal);
