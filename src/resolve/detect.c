// Decides which agents are resolved.
//
// If loadout.toml names the project's agents, those are the ones. Otherwise an agent is resolved if
// one of its markers exists, in the project or the home folder. A program on PATH is reported but
// decides nothing, since an agent makes its home folder when it is first run.
//
// A gate must not pass by seeing nothing. So for each project file that none of those agents reads,
// one agent that would read it is added as a fallback: first one that adopts that shared folder,
// then the first whose paths are verified, and then any. A file in a subfolder, which only some
// commands look for, brings in the agent whose usual name it has.
#include "resolve/detect.h"

#include "base/process.h"
#include "model/rules/instructions.h"
#include "model/rules/servers.h"
#include "model/rules/skills.h"
#include "model/rules/subagents.h"
#include "project/project.h"
#include "resolve/instructions.h"

// A project file or folder that an agent reads.
typedef struct {
    Str path;
    bool with_imports; // It also follows the file's imports
} ProjectFile;

typedef struct {
    Resolver *resolver;
    DetectedHarness found;
    VEC(ProjectFile) files;
} Candidate;

typedef VEC(Candidate) Candidates;

// The paths that the agents chosen so far read.
typedef struct {
    Map read, with_imports;
    Map surely_read; // By a verified agent, or by one that the user has
} Coverage;

typedef enum { ROUND_ADOPTERS, ROUND_VERIFIED, ROUND_REST, ROUND_COUNT } Round;

static void add_sign(Candidate *candidate, SignKind kind, Str text)
{
    PUSH(candidate->resolver->arena, candidate->found.signs, (Sign){.kind = kind, .text = text});
    candidate->found.sign_kinds |= kind;
}

static void find_programs(Candidate *candidate)
{
    const Resolver *r = candidate->resolver;
    FOR_EACH_FIELD (program, str(r->harness->programs), ' ')
        if (find_program(r->arena, context_variable(r->context, S("PATH")), program).len)
            add_sign(candidate, SIGN_PROGRAM, program);
}

static void find_markers(Candidate *candidate, Resolver *r, SignKind kind)
{
    FOR_EACH_FIELD (marker, str(r->harness->markers), ';') {
        if (place_path_is_relative(marker) != (kind == SIGN_PROJECT))
            continue;
        Place place = {.paths = str_c(r->arena, marker), .climb = CLIMB_TO_ROOT};
        if (find_locations(r, &place).len)
            add_sign(candidate, kind, marker);
    }
}

static Strs named_harnesses(const ResolveOptions *options)
{
    if ((options->without_project && !options->published) || !options->project)
        return (Strs){0};
    return options->project->settings.harnesses;
}

static void find_signs(Candidate *candidate, Disk *home_disk)
{
    Resolver *r = candidate->resolver;
    const Quirks *quirks = r->harness->quirks;
    if (home_disk == r->disk)
        find_markers(candidate, r, SIGN_HOME);
    else
        find_markers(candidate, resolver_new(home_disk, r->loadout, r->harness), SIGN_HOME);
    find_markers(candidate, r, SIGN_PROJECT);
    Str sign = quirks && quirks->project_sign ? quirks->project_sign(r) : S("");
    if (sign.len)
        add_sign(candidate, SIGN_PROJECT, sign);
    if (strs_have(named_harnesses(r->disk->options), str(r->harness->id)))
        add_sign(candidate, SIGN_NAMED, S("loadout.toml"));
    r->agent->detected = candidate->found.sign_kinds & (SIGN_HOME | SIGN_PROJECT | SIGN_NAMED);
}

static void add_project_files(Candidate *candidate, const Place *place, const InstructionFile *rule)
{
    Resolver *r = candidate->resolver;
    // For an unverified harness, a plain name such as skills/ proves nothing.
    if (!place_path_is_relative(str(place->paths)) ||
        (!r->harness->verified && !str_starts(str(place->paths), ".")))
        return;
    Locations locations = find_locations(r, place);
    FOR_EACH (location, locations) {
        ProjectFile file = {.path = location.path,
                            .with_imports = rule && follows_imports(rule, location.path)};
        if (path_in_project(r->loadout, file.path))
            PUSH(r->arena, candidate->files, file);
    }
}

static void find_project_files(Candidate *candidate)
{
    const Harness *harness = candidate->resolver->harness;
    FOR_ROWS (row, harness->sources, place.paths)
        add_project_files(candidate, &row->place, NULL);
    if (harness->subagents)
        FOR_ROWS (row, harness->subagents->sources, place.paths)
            add_project_files(candidate, &row->place, NULL);
    FOR_ROWS (row, harness->mcp->files, place.paths)
        add_project_files(candidate, &row->place, NULL);
    FOR_ROWS (row, harness->instructions, place.paths)
        add_project_files(candidate, &row->place, row);
}

static void cover_files(Coverage *coverage, const Candidate *candidate)
{
    Arena *arena = candidate->resolver->arena;
    bool is_sure =
        candidate->found.harness->verified & FACT_PATHS || candidate->found.sign_kinds & SIGN_HOME;
    FOR_EACH (file, candidate->files) {
        map_add(arena, &coverage->read, file.path);
        if (is_sure)
            map_add(arena, &coverage->surely_read, file.path);
        if (file.with_imports)
            map_add(arena, &coverage->with_imports, file.path);
    }
}

// An unverified agent is not known to refuse anything, so it does not displace a verified one
// merely by having a marker in the project.
static bool is_needed_for(Resolver *r, ProjectFile file, const Coverage *coverage, Round round)
{
    switch (round) {
    case ROUND_ADOPTERS:
        return r->harness->adopts && str_ends(file.path, r->harness->adopts) &&
               !map_get(&coverage->surely_read, file.path);
    case ROUND_VERIFIED:
        if (!(r->harness->verified & FACT_PATHS))
            return false;
        if (!map_get(&coverage->surely_read, file.path))
            return true;
        return file.with_imports && !map_get(&coverage->with_imports, file.path) &&
               imports_a_file(r, file.path);
    default:
        return !map_get(&coverage->read, file.path);
    }
}

static void consider_as_fallback(Candidate *candidate, Coverage *coverage, Round round)
{
    Resolver *r = candidate->resolver;
    FOR_EACH (file, candidate->files) {
        if (!is_needed_for(r, file, coverage, round))
            continue;
        add_sign(candidate, SIGN_FALLBACK, path_relative(r->arena, file.path, r->loadout->root));
        candidate->found.is_scanned = true;
        cover_files(coverage, candidate);
        return;
    }
}

static bool is_read_by_any(Candidates candidates, Str name)
{
    FOR_EACH (candidate, candidates) {
        const Harness *harness = candidate.found.harness;
        if (!candidate.found.is_scanned || !(harness->verified & FACT_PATHS))
            continue;
        FOR_ROWS (row, harness->instructions, place.paths)
            if (place_names(&row->place, name))
                return true;
    }
    return false;
}

static void consider_for_nested_file(Candidate *candidate, Candidates all)
{
    Resolver *r = candidate->resolver;
    FOR_ROWS (row, r->harness->instructions, place.paths) {
        if (!row->usual_name || is_read_by_any(all, str(row->usual_name)))
            continue;
        Str path = find_nested_file(r, str(row->usual_name));
        if (!path.len)
            continue;
        add_sign(candidate, SIGN_FALLBACK, path_relative(r->arena, path, r->loadout->root));
        candidate->found.is_scanned = true;
    }
}

static void add_fallbacks(Candidates candidates)
{
    Coverage coverage = {0};
    for (size_t i = 0; i < candidates.len; i++) {
        find_project_files(&candidates.at[i]);
        if (candidates.at[i].found.is_scanned)
            cover_files(&coverage, &candidates.at[i]);
    }
    for (Round round = 0; round < ROUND_COUNT; round++)
        for (size_t i = 0; i < candidates.len; i++)
            if (!candidates.at[i].found.is_scanned)
                consider_as_fallback(&candidates.at[i], &coverage, round);
    for (size_t i = 0; i < candidates.len; i++)
        consider_for_nested_file(&candidates.at[i], candidates);
}

// With no agent in the home folder, what an author publishes is tried on all that were seen
// running.
static void add_observed(Candidates candidates)
{
    bool has_any = false;
    FOR_EACH (candidate, candidates)
        has_any |= candidate.found.sign_kinds & SIGN_HOME;
    for (size_t i = 0; i < candidates.len && !has_any; i++) {
        Candidate *candidate = &candidates.at[i];
        candidate->found.is_scanned |= candidate->found.harness->was_run;
    }
}

static Candidates detect(Disk *disk, Disk *home_disk, bool with_programs)
{
    const ResolveOptions *options = disk->options;
    bool is_forced = options->harness || options->every_harness;
    bool has_names = named_harnesses(options).len > 0;
    Candidates candidates = {0};
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        if (options->harness && harness != options->harness)
            continue;
        Candidate candidate = {.resolver = resolver_new(disk, disk->loadout, harness),
                               .found.harness = harness};
        if (with_programs)
            find_programs(&candidate);
        find_signs(&candidate, home_disk);
        if (is_forced)
            candidate.found.is_scanned = true;
        else if (has_names)
            candidate.found.is_scanned = candidate.found.sign_kinds & SIGN_NAMED;
        else
            candidate.found.is_scanned = candidate.resolver->agent->detected;
        PUSH(disk->folders.arena, candidates, candidate);
    }
    if (!is_forced && !has_names && options->published)
        add_observed(candidates);
    if (!is_forced && !has_names)
        add_fallbacks(candidates);
    return candidates;
}

Resolvers choose_harnesses(Disk *disk)
{
    Candidates candidates = detect(disk, disk, false);
    Resolvers chosen = {0};
    FOR_EACH (candidate, candidates)
        if (candidate.found.is_scanned || candidate.resolver->harness == disk->options->also)
            PUSH(disk->folders.arena, chosen, candidate.resolver);
    return chosen;
}

DetectedHarnesses detect_harnesses(const Context *context, const ResolveOptions *options)
{
    Disk *disk = disk_new(context, options);
    // Whether a marker exists is all that is learnt of the home folder, so no boundary applies.
    Disk *home_disk = disk_new(context, options);
    home_disk->folders.overlay = ON_DISK;
    Candidates candidates = detect(disk, home_disk, !options->without_home);
    DetectedHarnesses all = {0};
    FOR_EACH (candidate, candidates)
        PUSH(context->arena, all, candidate.found);
    return all;
}
