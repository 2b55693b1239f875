// What the process knows about its surroundings: gathered once in main, then passed down.
#pragma once

#include "base/overlay.h"

// How the front hears from an operation that is still running. Any function may be NULL.
typedef struct {
    void (*show)(void *state, const char *stage, size_t done, size_t total);
    void (*announce)(void *state, Str line); // What the user must know before it happens
    void (*quote)(void *state, Str line);    // ASCII to copy, so neither masked nor wrapped
    void *state;
} Progress;

static inline void progress_show(Progress progress, const char *stage, size_t done, size_t total)
{
    if (progress.show)
        progress.show(progress.state, stage, done, total);
}

static inline void progress_announce(Progress progress, Str line)
{
    if (progress.announce)
        progress.announce(progress.state, line);
}

static inline void progress_quote(Progress progress, Str line)
{
    if (progress.quote)
        progress.quote(progress.state, line);
}

typedef struct Pool Pool;

typedef struct {
    Arena *arena;
    char *const *variables; // As `environ`
    Str cwd;
    Str home;        // Empty if unknown
    Str system_root; // Prefix for machine-wide paths; usually empty
    Str today;       // Local, as YYYY-MM-DD
    int64_t now;     // Seconds since 1970
    bool on_windows; // The agents run there. LOADOUT_SYSTEM may say so on any system.
    size_t threads;
    Pool *pool;             // Keeps threads from one parallel_for() to the next; may be NULL
    const Overlay *overlay; // What the resolver reads through; usually ON_DISK
    Progress progress;
    // Set only under `loadout mcp`:
    Str workspace;   // Real. Its policy applies, whichever folder below it is the project
    bool is_offline; // Remote sources are refused
} Context;

Context context_gather(Arena *arena, char *const *variables);
void context_update_clock(Context *context);

// For a copy that works in memory of its own.
static inline void context_use_arena(Context *context, Arena *arena)
{
    arena->quoting = context->arena->quoting;
    context->arena = arena;
}

// YYYY-MM-DD in the local time zone, and perhaps HH:MM.
Str local_time(Arena *arena, int64_t seconds, bool with_clock);

// Empty when unset.
Str context_variable(const Context *context, Str name);
// LOADOUT_<name>, or else DRSKILL_<name>.
Str context_setting(const Context *context, const char *name);
