// .loadout/audit.jsonl: one line for each command that changed, or tried to change, a skill or an
// agent's files. Only the installer starts that file in a project. Until it does, the lines are
// kept with the project's history in the home folder, so that `fix` and `undo` leave nothing
// behind.
#pragma once

#include "change/scope.h"
#include "install/plan.h"

// What a command was about, besides its plan and its outcome.
typedef struct {
    const char *command;
    Str source, commit, detail;
} TrailSubject;

typedef struct {
    Str time, command, status, source, detail;
    Strs skills; // That were scanned
    bool has_succeeded, was_forced, accepted_risk;
    const Value *stored; // The whole line, which another version may have written
} TrailEvent;

typedef VEC(TrailEvent) TrailEvents;

// Credentials are masked on the way in and on the way out.
Error trail_append(const Plan *plan, TrailSubject subject);
Error trail_append_change(const Context *context, ChangeScope change, Edits edits, Error outcome);
// The last `limit` events, oldest first; with 0, all. Lines that are no events are skipped.
bool trail_read(Installer *installer, Str history_base, size_t limit, TrailEvents *events);
