// The hooks of one file, as the stages of resolving them hand them on.
#pragma once

#include "model/rules/hooks.h"
#include "resolve/faults.h"

// Where some hooks are written.
typedef struct {
    DataFile file;
    Status status; // Of the file
    KeyPath at;    // Of the events in it
    const HookRules *shared_with;
    Consequence loses; // By a malformed entry
    bool can_be_void;  // A malformed entry can cost more than itself
    bool is_borrowed;  // See HookFile
    bool is_quiet;     // Faults of form decide states, but something else reports them
} HookSource;

typedef struct {
    Hook hook;
    const HookEvent *event; // NULL if the agent does not know it
    const Value *handler;
    const Value *matcher; // May be NULL
    KeyPath at, matcher_at;
    Str action_key;
    size_t line;
    Status status; // By its form alone
} HookEntry;

typedef struct {
    HookSource source;
    VEC(HookEntry) entries;
    const Fault *worst;
} HookEntries;

// hook_entries.c

// `events` is what stands under "hooks", and `root`, which may be NULL, the object around it.
HookEntries *read_hook_entries(Resolver *r, HookSource source, const Value *root,
                               const Value *events);
// For a flaw that is not one of form. It fills in the file.
const Fault *add_hook_fault(Resolver *r, const HookSource *source, Fault fault);

// hook_matchers.c

// The fault by which it never fires, or NULL.
const Fault *judge_hook_matcher(Resolver *r, const HookSource *source, const HookEntry *entry);

// For an active hook: rejects it, and all others of its event, if the agent trips on a matcher
// there.
void judge_matcher_type(Resolver *r, const HookSource *source, const HookEntry *entry, Item *item);

// hook_scripts.c

Scripts find_hook_scripts(Resolver *r, const HookSource *source, const HookEntry *entry);
// The first fault by which it fails, or NULL.
const Fault *judge_hook_scripts(Resolver *r, const HookSource *source, const HookEntry *entry);

// hook_windows.c

// Whether on this system something other than sh runs it, or another of its commands runs instead.
bool hook_avoids_sh(Resolver *r, const HookEntry *entry);
// The fault by which it fails on Windows; NULL if there is none, and on other systems.
const Fault *judge_hook_on_windows(Resolver *r, const HookSource *source, const HookEntry *entry);
// A status line is run by the same shell.
void judge_status_line_on_windows(Resolver *r, const Item *settings);
