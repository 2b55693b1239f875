// Gives each target a Loadout of its own, in which every agent that was observed running has read
// its skills. A target's findings thus never depend on what else is linted with it.
#include "model/rules/servers.h"
#include "model/rules/skills.h"
#include "resolve/agents/claude_code.h"
#include "resolve/authored/survey.h"
#include "resolve/grants.h"
#include "resolve/inspect.h"
#include "resolve/leaks.h"
#include "resolve/subagents.h"

typedef struct {
    Survey *survey;
    Target *target;
    Loadout *loadout;
    Resolvers resolvers;
} Part;

static Resolver *resolver_for(Part *part, const Harness *harness)
{
    FOR_EACH (r, part->resolvers)
        if (r->harness == harness)
            return r;
    Resolver *r = resolver_new(&part->survey->disk, part->loadout, harness);
    r->agent->index = part->loadout->agents.len;
    PUSH(r->arena, part->loadout->agents, r->agent);
    PUSH(r->arena, part->resolvers, r);
    return r;
}

static bool claim(Survey *s, Str real_path)
{
    return map_add(s->arena, &s->claimed, real_path);
}

// The agent's first folder that is the user's to fill has its usual rules.
static const Source *usual_source(const Harness *harness)
{
    FOR_ROWS (source, harness->sources, place.paths)
        if (source->kind == ITEM_SKILL && !source->system && harness->was_run)
            return source;
    return NULL;
}

static void offer_skill(Part *part, Str path, const Harness *except)
{
    Str folder = path_parent(path);
    bool is_whole_plugin =
        part->target->kind == TARGET_PLUGIN && str_eq(folder, part->target->path);
    Location root = {.path = is_whole_plugin ? folder : path_parent(folder),
                     .level = LEVEL_PROJECT};
    Str real_path = folders_real_path(&part->survey->disk.folders, path);
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        if (harness != except && usual_source(harness))
            walk_skill_file(resolver_for(part, harness), usual_source(harness), &root, path,
                            real_path);
}

static void add_skill_files(Part *part, Strs files)
{
    Survey *s = part->survey;
    FOR_EACH (path, files)
        if (!path_is_ignored(s->disk.ignored, path, false) &&
            claim(s, folders_real_path(&s->disk.folders, path)))
            offer_skill(part, path, NULL);
}

static Items unclaimed(Survey *s, Items items)
{
    Items kept = {0};
    FOR_EACH (item, items)
        if (item->status.cause != CAUSE_INTENDED && !map_get(&s->claimed, item->asset->path) &&
            !path_is_ignored(s->disk.ignored, item->path, false))
            PUSH(s->arena, kept, item);
    return kept;
}

static void note_server_file(Part *part, Str path)
{
    if (file_exists(part->survey->overlay, path) && claim(part->survey, path))
        PUSH(part->survey->arena, part->target->server_files, path);
}

static void add_claude_plugin(Part *part, const Manifest *manifest)
{
    Survey *s = part->survey;
    const Target *target = part->target;
    Resolver *r = resolver_for(part, harness_find(S("claude-code")));
    Str name = target->name.len ? target->name : path_name(target->path);
    const Plugin *plugin = add_plugin(r, (Plugin){.id = name,
                                                  .name = name,
                                                  .folder = target->path,
                                                  .level = LEVEL_PROJECT,
                                                  .is_authored = true});
    Setting declared = {0};
    if (manifest)
        declared = (Setting){.value = manifest->config.meant, .file = manifest->path};
    claude_add_components(r, plugin, declared,
                          (Setting){.value = target->entry, .file = target->entry_file});
    r->agent->skills = unclaimed(s, r->agent->skills);
    r->agent->subagents = unclaimed(s, r->agent->subagents);
    Items items = agent_items(s->arena, r->agent);
    FOR_EACH (item, items) {
        if (item->server && !str_eq(item->path, declared.file) &&
            !str_eq(item->path, target->entry_file))
            note_server_file(part, item->path);
        if (item->asset && claim(s, item->asset->path) && item->kind == ITEM_SKILL &&
            item_is_installed(item))
            offer_skill(part, item->path, r->harness);
    }
    note_server_file(part, path_join(s->arena, target->path, S(".mcp.json")));
}

static void add_config(Part *part, Str path, Dialect dialect)
{
    Location location = {.path = path, .level = LEVEL_PROJECT};
    if (map_get(&part->survey->claimed, path))
        return;
    note_server_file(part, path);
    Resolver *r = resolver_for(part, dialect.harness);
    if (dialect.is_mistaken)
        add_mistaken_server_file(r, dialect.file, &location);
    else
        add_server_file(r, dialect.file, &location, NULL);
    // Of ~/.claude.json's servers for single projects, an author's copy may hold any project's.
    const Value *root = read_config(r, path, dialect.file->syntax)->root;
    FOR_EACH (project, value_members(value_get(root, "projects")))
        add_server_map(r, value_get(project.value, "mcpServers"), &location, NULL);
}

// The format's own checks judge the entries' shapes, so only a file that does not parse is a
// problem here.
static void add_portable_servers(Part *part, const Manifest *manifest)
{
    Resolver *r = resolver_for(part, any_agents_dialect(true).harness);
    size_t problems = part->loadout->problems.len;
    size_t first = r->agent->servers.len;
    note_server_file(part, manifest->path);
    add_server_map(r, value_get(manifest->config.meant, "mcpServers"),
                   &(Location){.path = manifest->path, .level = LEVEL_PROJECT}, NULL);
    for (size_t i = first; i < r->agent->servers.len; i++)
        r->agent->servers.at[i]->server->is_portable = true;
    part->loadout->problems.len = problems;
    if (failed(manifest->config.error))
        PUSH(r->arena, part->loadout->problems,
             (Problem){.kind = PROBLEM_MCP_CONFIG,
                       .agent = r->agent,
                       .path = manifest->path,
                       .error = manifest->config.error});
}

static void add_other_vendors(Part *part)
{
    FOR_EACH (manifest, part->target->manifests) {
        const Harness *harness = manifest_harness(manifest);
        if (!harness)
            continue;
        add_vendor_components(resolver_for(part, harness), part->target, manifest);
        add_skill_files(part, declared_skill_files(part->survey, manifest));
    }
}

// One agent's reading is enough to find what is wrong with the files of a plugin that is not Claude
// Code's.
static void add_first_vendor(Part *part, const Manifest *manifest)
{
    Survey *s = part->survey;
    Resolver *r = resolver_for(part, manifest_harness(manifest));
    Items skills = r->agent->skills;
    r->agent->skills = (Items){0};
    add_vendor_components(r, part->target, manifest);
    Items commands = unclaimed(s, r->agent->skills);
    FOR_EACH (command, commands)
        PUSH(s->arena, skills, command);
    r->agent->skills = skills;
    r->agent->subagents = unclaimed(s, r->agent->subagents);
}

// So that none of them is linted again as a loose file.
static void claim_contents(Part *part)
{
    FOR_EACH (manifest, part->target->manifests)
        if (manifest->kind == MANIFEST_CLAUDE_HOOKS || manifest->kind == MANIFEST_HOOKS)
            claim(part->survey, manifest->path);
    FOR_EACH (r, part->resolvers) {
        Items items = agent_items(r->arena, r->agent);
        FOR_EACH (item, items)
            if (item->asset || item->hook)
                claim(part->survey, item->asset ? item->asset->path : item->path);
        FOR_EACH (fault, r->agent->faults)
            if (fault->kind == FAULT_HOOK_INVALID)
                claim(part->survey, fault->path);
    }
}

static void add_plugin_contents(Part *part)
{
    Survey *s = part->survey;
    Target *target = part->target;
    const Manifest *claudes = target_manifest(target, MANIFEST_CLAUDE_PLUGIN);
    bool is_portable = target_manifest(target, MANIFEST_PLUGIN);
    Str config = path_join(s->arena, target->path, S(".mcp.json"));
    if (claudes || target->entry)
        add_claude_plugin(part, claudes);
    else if (!is_portable && !s->reads_every_vendor && file_exists(s->overlay, config))
        add_config(part, config, any_agents_dialect(true));
    if (is_portable || !(claudes || target->entry))
        add_skill_files(part, folder_glob(&s->disk.folders, target->path, S("skills/*/SKILL.md")));
    if (is_portable)
        list_plugin_files(s, target, part->loadout);
    if (s->reads_every_vendor)
        add_other_vendors(part);
    const Manifest *foreign = target_manifest(target, MANIFEST_FOREIGN);
    if (part->loadout->is_linted && foreign && !claudes && !target->entry && !is_portable)
        add_first_vendor(part, foreign);
    claim_contents(part);
}

// An ack of a finding about several skills must still count when one of them is linted alone.
static void read_neighbours(Part *part)
{
    Survey *s = part->survey;
    Str parent = path_parent(part->target->path);
    if (!part->loadout->project->acks.len || !str_is(path_name(parent), "skills") ||
        !claim(s, parent))
        return;
    Strs paths = folder_glob(&s->disk.folders, parent, S("*/SKILL.md"));
    FOR_EACH (path, paths)
        PUSH(s->arena, s->disk.loadout->neighbours,
             asset_at(&s->disk, folders_real_path(&s->disk.folders, path)));
}

static bool discover(Part *part)
{
    Target *target = part->target;
    if (target->kind == TARGET_PLUGIN_MCP && map_get(&part->survey->claimed, target->path))
        return false;
    read_manifests(part->survey, target);
    if (target->kind == TARGET_PLUGIN)
        add_plugin_contents(part);
    if (target->kind == TARGET_MCP)
        add_config(part, target->path, target->dialect);
    if (target->kind == TARGET_LOOSE &&
        claim(part->survey, folders_real_path(&part->survey->disk.folders, target->path)))
        add_loose_file(resolver_for(part, target->reader), target->loose_kind, target->path);
    if (target_manifest(target, MANIFEST_MCP))
        add_portable_servers(part, target_manifest(target, MANIFEST_MCP));
    if (target->kind == TARGET_SKILL)
        read_neighbours(part);
    add_skill_files(part, target->skill_files);
    return part->resolvers.len || target->manifests.len;
}

static void judge(Part *part)
{
    Loadout *loadout = part->loadout;
    bool runs_here = part->target->kind == TARGET_MCP && !part->target->dialect.is_plugins;
    Map listed = {0};
    Assets assets = {0};
    FOR_EACH (r, part->resolvers) {
        settle_skills(r);
        judge_subagents(r);
        judge_server_entries(r, runs_here);
        Items items = agent_items(r->arena, r->agent);
        FOR_EACH (item, items)
            if (item->asset && map_add(r->arena, &listed, item->asset->path))
                PUSH(r->arena, assets, item->asset);
    }
    FOR_EACH (asset, assets) {
        enlist_asset(loadout, asset);
        enlist_asset(part->survey->disk.loadout, asset);
    }
    if (part->target->kind == TARGET_SKILL && loadout->assets.len)
        part->target->name = loadout->assets.at[0]->name;
}

// Whatever contains another target comes first, and so claims its files.
static int wholes_first(const void *a, const void *b)
{
    static const int ranks[] = {
        [TARGET_PLUGIN] = 0, [TARGET_MARKETPLACE] = 1, [TARGET_SKILL_FOLDER] = 2,
        [TARGET_SKILL] = 3,  [TARGET_PLUGIN_MCP] = 4,  [TARGET_MCP] = 5,
        [TARGET_SET_UP] = 6, [TARGET_LOOSE] = 7};
    return ORDER(ranks[(*(Target *const *)a)->kind], ranks[(*(Target *const *)b)->kind]);
}

static const Project *project_of(Survey *survey, const Target *target)
{
    Project *project = map_get(&survey->projects, target->path);
    if (project)
        return project;
    project = NEW(survey->arena, Project);
    *project = (Project){.start = target->folder,
                         .root = target->folder,
                         .overlay = survey->overlay,
                         .settings = DEFAULT_SETTINGS};
    return project;
}

static void add_search_problems(Survey *survey, Loadout *part)
{
    Target *target = (Target *)part->target;
    FOR_EACH (problem, survey->problems) {
        PUSH(survey->arena, part->problems, problem);
        map_add(survey->arena, &target->chosen_files, problem.path);
    }
}

const Loadout *resolve_survey(Survey *survey, size_t count_bodies_over)
{
    Arena *arena = survey->arena;
    Loadout *whole = survey->disk.loadout;
    Loadout empty = *whole;
    VEC(Part) parts = {0};
    VEC(Loadout *) set_ups = {0};
    survey->options = (ResolveOptions){.count_bodies_over = count_bodies_over, .for_checks = true};
    SORT(survey->targets, wholes_first);
    FOR_EACH (target, survey->targets) {
        if (target->kind == TARGET_SET_UP) {
            PUSH(arena, set_ups, resolve_set_up(survey, target, project_of(survey, target)));
            continue;
        }
        Part part = {.survey = survey, .target = target, .loadout = NEW(arena, Loadout)};
        *part.loadout = empty;
        part.loadout->target = target;
        part.loadout->project = project_of(survey, target);
        if (discover(&part))
            PUSH(arena, parts, part);
    }
    load_assets(&survey->disk);
    FOR_EACH (part, parts) {
        judge(&part);
        part.loadout->neighbours = whole->neighbours;
        PUSH(arena, whole->parts, part.loadout);
    }
    identify_skills(&survey->disk);
    inspect_files(&survey->disk);
    FOR_EACH (part, whole->parts) {
        resolve_grants(&survey->disk, part);
        find_leaks(&survey->disk, part);
        if (whole->is_linted)
            label_locked_copies(&survey->disk, part);
    }
    if (whole->is_linted)
        check_references(&survey->disk);
    FOR_EACH (set_up, set_ups)
        PUSH(arena, whole->parts, set_up);
    if (whole->parts.len)
        add_search_problems(survey, whole->parts.at[0]);
    return whole;
}
