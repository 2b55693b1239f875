// .loadout/audit.jsonl: one line for each command that changed, or tried to change, a skill.
#pragma once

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
// The last `limit` events, oldest first; with 0, all. Lines that are no events are skipped.
bool trail_read(Installer *installer, size_t limit, TrailEvents *events);
