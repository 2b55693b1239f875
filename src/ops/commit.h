// How an operation hands its edits to the transaction, so that `undo` and `log` know of them.
#pragma once

#include "change/transaction.h"
#include "project/project.h"

// A change that is made from this project, or without one from the home folder. Credentials in the
// summary are masked.
ChangeScope change_from(const Context *context, const Project *project, const char *command,
                        Str summary);
// Makes all of the edits or none, and adds the outcome to the audit trail.
Error commit_edits(const Context *context, ChangeScope change, Edits edits, Strs *notices);
// For a change that is made in another way. A failure to write the trail is only a notice.
void add_to_trail(const Context *context, ChangeScope change, Edits edits, Error outcome,
                  Strs *notices);

// The folder whose history `undo` and `log` mean in this project.
Str history_base(const Context *context, const Project *project);
