// The stages, in order. Every agent first says which files it wants, so that all of them can be
// read in one parallel pass; then each agent judges them by its own rules.
#include "model/rules/listing.h"
#include "model/rules/skills.h"
#include "model/rules/subagents.h"
#include "resolve/grants.h"
#include "resolve/hooks.h"
#include "resolve/inspect.h"
#include "resolve/leaks.h"
#include "resolve/permission_rules.h"
#include "resolve/subagents.h"

Disk *disk_new(const Context *context, const ResolveOptions *options)
{
    Loadout *loadout = NEW(context->arena, Loadout);
    *loadout = (Loadout){
        .context = context,
        .project = options->project,
        .root = options->root,
        .git_root = options->without_project ? S("") : find_git_root(context, options->root),
        .without_project = options->without_project,
        .without_home = options->without_home,
        .focus = options->focus,
        .is_linted = options->set_up != NULL,
        .target = options->set_up,
    };
    Disk *disk = NEW(context->arena, Disk);
    *disk = (Disk){.loadout = loadout,
                   .options = options,
                   .folders = {.arena = context->arena, .overlay = context->overlay}};
    return disk;
}

Resolver *resolver_alone(const Context *context, Str root, const Harness *harness)
{
    ResolveOptions *options = NEW(context->arena, ResolveOptions);
    options->root = root;
    Disk *disk = disk_new(context, options);
    return resolver_new(disk, disk->loadout, harness);
}

Resolver *resolver_new(Disk *disk, Loadout *loadout, const Harness *harness)
{
    Arena *arena = disk->folders.arena;
    Resolver *r = NEW(arena, Resolver);
    *r = (Resolver){
        .arena = arena,
        .context = disk->loadout->context,
        .overlay = disk->folders.overlay,
        .loadout = loadout,
        .disk = disk,
        .agent = NEW(arena, Agent),
        .harness = harness,
        .project_root = disk->loadout->git_root,
    };
    *r->agent = (Agent){.harness = harness, .loadout = loadout};
    return r;
}

// The first folder of each level is where a new skill would go.
static void note_skill_folders(Resolver *r, const Source *source)
{
    if (source->kind != ITEM_SKILL || source->system)
        return;
    Str paths = str(source->place.paths);
    Str first = str_cut(&paths, ';');
    bool in_project = place_path_is_relative(first);
    SkillFolder *folder = &r->agent->skill_folders[in_project];
    if (folder->path.len || (!in_project && !str_starts(first, "~/")))
        return;
    if (in_project)
        folder->path = path_join(r->arena, r->loadout->root, first);
    else
        folder->path = locate(r, str_c(r->arena, first));
    folder->real_path = file_eventual_path(r->arena, r->overlay, folder->path);
}

static void walk_sources(Resolver *r, const Source *sources)
{
    const Quirks *quirks = r->harness->quirks;
    FOR_ROWS (source, sources, place.paths) {
        if (source->kind == ITEM_SKILL && r->disk->options->set_up)
            continue;
        if (quirks && quirks->before_source)
            quirks->before_source(r, source);
        note_skill_folders(r, source);
        Locations locations = find_locations(r, &source->place);
        FOR_EACH (location, locations)
            if (location.status.state != STATE_SHADOWED)
                walk_source(r, source, &location, NULL);
    }
}

static void discover(Resolver *r)
{
    const Quirks *quirks = r->harness->quirks;
    walk_sources(r, r->harness->sources);
    if (r->harness->subagents)
        walk_sources(r, r->harness->subagents->sources);
    r->agent->shell_is_off = value_is_true(setting_value(r, r->harness->shell_switch));
    resolve_instructions(r);
    resolve_hooks(r);
    judge_shell_rules(r);
    if (quirks && quirks->add_plugins && !r->disk->options->set_up)
        quirks->add_plugins(r);
    if (r->disk->options->published)
        add_published(r, r->disk->options->published);
}

static void judge(Resolver *r)
{
    settle_skills(r);
    resolve_servers(r);
    if (r->harness->quirks && r->harness->quirks->after_contest)
        r->harness->quirks->after_contest(r);
    judge_subagents(r);
    judge_settings(r);
    plan_listing(r);
}

static void find_shared_skills(Disk *disk, Str base, Level level)
{
    Arena *arena = disk->folders.arena;
    Str root = path_join(arena, base, S(".agents/skills"));
    const Folder *listing = folder_at(&disk->folders, root);
    FOR_EACH (child, listing->children) {
        if (child.kind != FILE_FOLDER || str_starts(child.name, "."))
            continue;
        const Child *file =
            folder_child(folder_at_real_path(&disk->folders, child.real_path), S("SKILL.md"));
        if (file && file->kind == FILE_REGULAR)
            PUSH(arena, disk->loadout->shared,
                 (SharedSkill){.folder = path_join(arena, root, child.name),
                               .level = level,
                               .skill = asset_at(disk, file->real_path)});
    }
}

static void judge_all(Disk *disk, Resolvers resolvers)
{
    const Loadout *loadout = disk->loadout;
    Str home = loadout->context->home;
    if (!loadout->without_project && !str_eq(loadout->root, home) && !disk->options->set_up)
        find_shared_skills(disk, loadout->root, LEVEL_PROJECT);
    if (!loadout->without_home && home.len)
        find_shared_skills(disk, home, LEVEL_USER);
    load_assets(disk);
    FOR_EACH (r, resolvers)
        judge(r);
}

Loadout *resolve_disk(Disk *disk)
{
    const ResolveOptions *options = disk->options;
    Loadout *loadout = disk->loadout;
    const Context *context = loadout->context;
    Resolvers resolvers = choose_harnesses(disk);
    FOR_EACH (r, resolvers) {
        r->agent->index = loadout->agents.len;
        PUSH(context->arena, loadout->agents, r->agent);
        load_settings(r);
        if (options->only_instructions)
            resolve_instructions(r);
        else
            discover(r);
    }
    if (!options->only_instructions)
        judge_all(disk, resolvers);
    FOR_EACH (entry, disk->assets.items)
        enlist_asset(loadout, entry.value);
    identify_skills(disk);
    if (options->for_checks) {
        inspect_files(disk);
        find_leaks(disk, loadout);
    }
    if (options->for_checks || options->for_grants)
        resolve_grants(disk, loadout);
    if (options->for_checks || options->for_references)
        check_references(disk);
    if (!options->only_instructions && !options->set_up)
        trace_provenance(disk);
    return loadout;
}

const Loadout *resolve(const Context *context, const ResolveOptions *options)
{
    return resolve_disk(disk_new(context, options));
}

Strs trace_folders(const Context *context, Str root, const Harness *harness)
{
    Context on_disk = *context;
    on_disk.overlay = ON_DISK;
    Resolver *r = resolver_alone(&on_disk, root, harness);
    if (str_has(str(harness->traces), "@"))
        load_settings(r);
    Strs folders = {0};
    Locations locations = find_locations(r, &(Place){.paths = harness->traces});
    FOR_EACH (location, locations)
        PUSH(context->arena, folders, file_real_path(context->arena, ON_DISK, location.path));
    return folders;
}
