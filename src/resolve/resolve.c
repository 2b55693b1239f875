// The stages, in order. Every agent first says which files it wants, so that all of them can be
// read in one parallel pass; then each agent judges them by its own rules.
#include "resolve/profile.h"
#include "resolve/resolver.h"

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

static void note_skill_folders(Resolver *r, const Source *source)
{
    Str paths = str(source->place.paths);
    Str first = str_cut(&paths, ';');
    bool in_project = !str_starts(first, "~/");
    SkillFolder *folder = &r->agent->skill_folders[in_project];
    if (source->kind != ITEM_SKILL || source->system || is_one_of(first.ptr[0], "/$@") ||
        folder->path.len)
        return;
    folder->path = in_project ? path_join(r->arena, r->loadout->root, first)
                              : locate(r, str_c(r->arena, first));
    folder->real_path = file_eventual_path(r->arena, r->overlay, folder->path);
}

static void discover(Resolver *r)
{
    const Quirks *quirks = r->harness->quirks;
    load_settings(r);
    FOR_ROWS (source, r->harness->sources, place.paths) {
        if (quirks && quirks->before_source)
            quirks->before_source(r, source);
        note_skill_folders(r, source);
        Spots spots = find_spots(r, &source->place);
        FOR_EACH (spot, spots)
            if (spot.status.state != STATE_SHADOWED)
                walk_source(r, source, &spot, NULL);
    }
    const char *shell_switch = r->harness->shell_switch;
    r->agent->shell_is_off = shell_switch && value_is_true(setting(r, shell_switch, S("")).value);
    resolve_instructions(r);
    if (quirks && quirks->add_plugins)
        quirks->add_plugins(r);
}

static void judge(Resolver *r)
{
    settle_skills(r);
    resolve_servers(r);
    if (r->harness->quirks && r->harness->quirks->after_contest)
        r->harness->quirks->after_contest(r);
    plan_listing(r);
}

static void find_shared_skills(Disk *disk, Str base, Level level)
{
    Arena *arena = disk->folders.arena;
    Str root = path_join(arena, base, S(".agents/skills"));
    const Folder *listing = folder_at(&disk->folders, root);
    FOR_EACH (child, listing->children) {
        const Folder *folder =
            child.kind == FILE_FOLDER ? folder_at_real_path(&disk->folders, child.real_path) : NULL;
        const Child *file = folder ? folder_child(folder, S("SKILL.md")) : NULL;
        if (file && file->kind == FILE_REGULAR && !str_starts(child.name, "."))
            PUSH(arena, disk->loadout->shared,
                 (SharedSkill){path_join(arena, root, child.name), level,
                               asset_at(disk, file->real_path)});
    }
}

const Loadout *resolve(const Context *context, const ResolveOptions *options)
{
    Loadout *loadout = NEW(context->arena, Loadout);
    *loadout = (Loadout){
        .context = context,
        .project = options->project,
        .root = options->root,
        .git_root = options->without_project ? S("") : find_git_root(context, options->root),
        .without_project = options->without_project,
        .without_home = options->without_home,
    };
    Disk disk = {
        .loadout = loadout, .options = options, .folders = {context->arena, context->overlay}};
    Resolvers resolvers = choose_harnesses(&disk);
    FOR_EACH (r, resolvers) {
        r->agent->index = loadout->agents.len;
        PUSH(context->arena, loadout->agents, r->agent);
        discover(r);
    }
    if (!options->without_project && !str_eq(options->root, context->home))
        find_shared_skills(&disk, options->root, LEVEL_PROJECT);
    if (!options->without_home && context->home.len)
        find_shared_skills(&disk, context->home, LEVEL_USER);
    load_assets(&disk);
    FOR_EACH (r, resolvers)
        judge(r);
    FOR_EACH (entry, disk.assets.items)
        enlist_asset(loadout, entry.value);
    if (options->for_checks)
        inspect_files(&disk);
    trace_provenance(&disk);
    return loadout;
}

Strs trace_folders(const Context *context, Str root, const Harness *harness)
{
    Loadout loadout = {.context = context, .root = root, .git_root = find_git_root(context, root)};
    Disk disk = {
        .loadout = &loadout, .options = &(ResolveOptions){0}, .folders = {context->arena, ON_DISK}};
    Resolver *r = resolver_new(&disk, &loadout, harness);
    if (str_has(str(harness->traces), "@"))
        load_settings(r);
    Strs folders = {0};
    Spots spots = find_spots(r, &(Place){.paths = harness->traces});
    FOR_EACH (spot, spots)
        PUSH(context->arena, folders, file_real_path(context->arena, ON_DISK, spot.path));
    return folders;
}

const Loadout *resolve_instruction_files(const Context *context, Str root)
{
    Loadout *loadout = NEW(context->arena, Loadout);
    *loadout = (Loadout){.context = context,
                         .root = root,
                         .git_root = find_git_root(context, root),
                         .without_home = true};
    Disk disk = {.loadout = loadout,
                 .options = &(ResolveOptions){0},
                 .folders = {context->arena, context->overlay}};
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        const char *more = harness_profile(harness)->instructions;
        if (!harness->instructions && !more)
            continue;
        Resolver *r = resolver_new(&disk, loadout, harness);
        PUSH(context->arena, loadout->agents, r->agent);
        load_settings(r);
        resolve_instructions(r);
        InstructionFile rule = {{str_c(r->arena, str_swap(r->arena, str(more), " ", ';'))}};
        Spots spots = more ? find_spots(r, &rule.place) : (Spots){0};
        FOR_EACH (spot, spots)
            add_instruction(r, &rule, &spot, NULL);
    }
    return loadout;
}
