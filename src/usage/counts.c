// Counts the uses of each skill and server in this project, for the views that show them beside
// costs.
#include "usage/usage.h"

static Str key_of(Arena *arena, Str harness, bool of_server, Str name)
{
    return fmt(arena, "{} {} {}", harness, of_server ? "server" : "skill", name);
}

UseCounts count_uses(const Loadout *loadout)
{
    const Context *context = loadout->context;
    Arena *arena = context->arena;
    Traces traces = find_traces(context, loadout->root, S(""));
    read_traces(context, traces, READING_CACHE);
    ProjectFilter filter = {.arena = arena};
    if (!loadout->without_project)
        filter.folder = loadout->git_root.len ? loadout->git_root : loadout->root;
    UseCounts counts = {0};
    FOR_EACH (trace, traces) {
        FOR_EACH (entry, trace->spans.items) {
            if (trace->reader->misses_uses || !project_filter_accepts(&filter, trace, entry.key))
                continue;
            map_add(arena, &counts.watched, str(trace->reader->harness));
            period_widen(&counts.span, *(const Period *)entry.value);
        }
    }
    Uses uses = gather_uses(loadout, traces);
    FOR_EACH (use, uses) {
        if (use->is_subagent || !project_filter_accepts(&filter, use->trace, use->project))
            continue;
        Str key = key_of(arena, str(use->trace->reader->harness), use->server.len,
                         use->server.len ? use->server : use->name);
        UseCount *count = OBTAIN(arena, &counts.counts, key, UseCount);
        *count = (UseCount){.uses = count->uses + 1, .last = use->time, .is_watched = true};
    }
    return counts;
}

UseCount use_count(const UseCounts *counts, Str harness, bool of_server, Str name)
{
    Arena scratch = {0};
    const UseCount *count = map_get(&counts->counts, key_of(&scratch, harness, of_server, name));
    arena_free(&scratch);
    if (count)
        return *count;
    return (UseCount){.is_watched = map_get(&counts->watched, harness)};
}
