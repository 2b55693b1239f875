// Which harnesses to resolve: those whose markers exist, and then, so that a gate never passes by
// seeing nothing, one for each project file that none of those reads.
#include "resolve/resolver.h"

static bool is_detected(Resolver *r)
{
    const Quirks *quirks = r->harness->quirks;
    if (quirks && quirks->is_in_use)
        return quirks->is_in_use(r);
    return find_spots(r, &(Place){.paths = r->harness->markers, .climb = CLIMB_TO_ROOT}).len > 0;
}

static void add_project_paths(Resolver *r, const Place *place, Strs *paths)
{
    if (is_one_of(place->paths[0], "~/$@"))
        return;
    Spots spots = find_spots(r, place);
    FOR_EACH (spot, spots) {
        // For an unverified harness, a plain folder such as skills/ proves nothing.
        bool telling = r->harness->verified || str_starts(str(place->paths), ".");
        if (telling && path_in_project(r->loadout, spot.path))
            PUSH(r->arena, *paths, spot.path);
    }
}

static Strs project_paths(Resolver *r)
{
    Strs paths = {0};
    FOR_ROWS (row, r->harness->sources, place.paths)
        add_project_paths(r, &row->place, &paths);
    FOR_ROWS (row, r->harness->mcp.files, place.paths)
        add_project_paths(r, &row->place, &paths);
    FOR_ROWS (row, r->harness->instructions, place.paths)
        add_project_paths(r, &row->place, &paths);
    return paths;
}

typedef struct {
    Resolver *resolver;
    Strs paths;
    bool chosen;
} Candidate;

static void choose(Candidate *candidate, Map *covered)
{
    candidate->chosen = true;
    FOR_EACH (path, candidate->paths)
        map_add(candidate->resolver->arena, covered, path);
}

typedef enum { ROUND_ADOPTERS, ROUND_VERIFIED, ROUND_REST, ROUND_COUNT } Round;

static bool is_needed(const Candidate *candidate, const Map *covered, Round round)
{
    const Harness *harness = candidate->resolver->harness;
    if (round == ROUND_VERIFIED && !(harness->verified & FACT_PATHS))
        return false;
    FOR_EACH (path, candidate->paths)
        if (!map_get(covered, path) &&
            (round != ROUND_ADOPTERS || (harness->adopts && str_ends(path, harness->adopts))))
            return true;
    return false;
}

Resolvers choose_harnesses(Disk *disk)
{
    Arena *arena = disk->folders.arena;
    const Harness *only = disk->options->harness;
    size_t count = only ? 1 : HARNESS_COUNT;
    Candidate *candidates = NEW_ARRAY(arena, Candidate, count);
    Map covered = {0};
    for (size_t i = 0; i < count; i++) {
        Resolver *r = resolver_new(disk, disk->loadout, only ? only : &HARNESSES[i]);
        r->agent->detected = is_detected(r);
        candidates[i] = (Candidate){.resolver = r, .paths = project_paths(r)};
        if (only || disk->options->every_harness || r->agent->detected)
            choose(&candidates[i], &covered);
    }
    for (Round round = 0; round < ROUND_COUNT; round++)
        for (size_t i = 0; i < count; i++)
            if (is_needed(&candidates[i], &covered, round))
                choose(&candidates[i], &covered);

    Resolvers chosen = {0};
    for (size_t i = 0; i < count; i++)
        if (candidates[i].chosen)
            PUSH(arena, chosen, candidates[i].resolver);
    return chosen;
}
