// Files that lie where an agent reads them, such as .claude/settings.json or AGENTS.md. They depend
// on each other and on the project, so their folder is resolved as `scan` resolves it, and `lint`
// keeps the findings about the files that it was given.
#include "model/rules/hooks.h"
#include "model/rules/instructions.h"
#include "model/rules/subagents.h"
#include "resolve/authored/survey.h"
#include "resolve/instructions.h"

// No path of the table starts further above its files than this.
enum { MOST_NAMES = 12 };

// Where a file lies as some agent sees it.
typedef struct {
    Str root;               // That the agent is started in
    const Harness *harness; // The first that reads such a path; NULL if none does
    bool is_near_miss;      // Only its name resembles one that the agent reads
} Placement;

static void add_places(Survey *s, KnownPlace place, const char *paths, const char *below)
{
    FOR_EACH_FIELD (path, str(paths), ';') {
        place.pattern = fmt(s->arena, "{}{}", path, below);
        if (place_path_is_relative(path))
            PUSH(s->arena, s->places, place);
    }
}

static void add_source_places(Survey *s, KnownPlace place, const Source *sources)
{
    FOR_ROWS (source, sources, place.paths)
        if (source->kind != ITEM_SKILL)
            add_places(s, place, source->place.paths, "/**/*");
}

static void list_places(Survey *s)
{
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        KnownPlace place = {.harness = harness};
        add_source_places(s, place, harness->sources);
        if (harness->subagents)
            add_source_places(s, place, harness->subagents->sources);
        FOR_ROWS (file, harness->settings, place.paths)
            add_places(s, place, file->place.paths, "");
        FOR_ROWS (file, harness->instructions, place.paths)
            add_places(s, place, file->place.paths, "");
        if (harness->hooks)
            FOR_ROWS (file, harness->hooks->files, place.paths)
                add_places(s, place, file->place.paths, "");
    }
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        FOR_ROWS (file, harness->instructions, place.paths)
            FOR_ROWS (unread, file->unread, paths)
                add_places(s, (KnownPlace){.harness = harness, .is_near_miss = true}, unread->paths,
                           "");
}

static const KnownPlace *place_matching(const Survey *s, Str ending)
{
    for (size_t i = 0; i < s->places.len; i++) {
        Str pattern = s->places.at[i].pattern;
        if ((pattern.ptr[0] == ending.ptr[0] || pattern.ptr[0] == '[') &&
            path_matches(pattern, ending))
            return &s->places.at[i];
    }
    return NULL;
}

// The longest ending counts, so that .claude/CLAUDE.md is not taken for a CLAUDE.md.
static Placement find_placement(Survey *survey, Str path)
{
    if (!survey->places.len)
        list_places(survey);
    Placement found = {0};
    Str root = path;
    for (size_t names = 1; names <= MOST_NAMES && !path_is_root(root); names++) {
        bool is_hidden = str_starts(path_name(root), ".");
        root = path_parent(root);
        const KnownPlace *place =
            names == 1 || is_hidden ? place_matching(survey, path_below(path, root)) : NULL;
        if (place)
            found = (Placement){.root = root,
                                .harness = place->harness,
                                .is_near_miss = place->is_near_miss && !is_hidden};
    }
    return found;
}

bool takes_files_in(const Search *search, Str folder)
{
    for (; !is_last_upward(search, folder); folder = path_parent(folder))
        if (folder_has(search, folder, "SKILL.md"))
            return false;
    return search->survey->disk.loadout->is_linted;
}

static bool is_usual_instruction_name(Str name)
{
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        FOR_ROWS (file, harness->instructions, place.paths)
            if (file->usual_name && str_is(name, file->usual_name))
                return true;
    return false;
}

// A monorepo has hundreds of those, and one resolution from its top reads them all.
static bool is_nested_in_repository(const Search *search, Str path)
{
    Str top = search->named_folder;
    Str folder = path_parent(path);
    if (!is_usual_instruction_name(path_name(path)) || str_eq(folder, top) ||
        !folder_has(search, top, ".git") ||
        str_eq(top, search->survey->disk.loadout->context->system_root))
        return false;
    for (; folder.len > top.len; folder = path_parent(folder))
        if (str_starts(path_name(folder), ".") || folder_has(search, folder, ".git"))
            return false;
    return true;
}

// docs/agents.md is no slip for AGENTS.md.
static bool add_to_set_up(Search *search, Str path, bool is_named)
{
    Survey *s = search->survey;
    Placement place = find_placement(s, path);
    if (!place.harness || (place.is_near_miss && !folder_has(search, place.root, ".git")))
        return false;
    bool is_nested = !is_named && is_nested_in_repository(search, path);
    if (is_nested)
        place.root = search->named_folder;
    Target *target = add_target(search, TARGET_SET_UP, place.root, place.root);
    target->has_nested |= is_nested;
    *map_slot(s->arena, &target->chosen_files, path) = (void *)place.harness;
    target->is_certain |= is_named;
    if (!path_within(place.root, target->named_folder))
        target->named_folder = place.root;
    // An ack names one path, under which every one of these files must be found again.
    if (!path_within(search->named_path, target->named_path))
        target->named_path = place.root;
    return true;
}

void add_named_file(Search *search, Str path)
{
    if (takes_files_in(search, path_parent(path)) && !add_to_set_up(search, path, true))
        add_loose_target(search, path, TYPE_ANY, !search->is_unchosen);
}

void add_found_file(Search *search, WalkEntry file)
{
    if (!search->takes_files)
        return;
    FOR_EACH_FIELD (name, file.relative, '/')
        if (is_foreign_folder(name))
            return;
    if (!add_to_set_up(search, file.path, false))
        add_loose_target(search, file.path, TYPE_ANY, false);
}

// With no home folder, the files in it are a project's like any other, and none of its others
// count.
static Loadout *resolve_with(Survey *s, const Target *target, const Project *project,
                             const Harness *also)
{
    Context *context = NEW(s->arena, Context);
    *context = *s->disk.loadout->context;
    context->home = S("");
    ResolveOptions *options = NEW(s->arena, ResolveOptions);
    *options = (ResolveOptions){.project = project,
                                .root = target->path,
                                .set_up = target,
                                .also = also,
                                .as_trusted = true,
                                .without_home = true,
                                .for_checks = true,
                                .count_bodies_over = s->options.count_bodies_over};
    Disk *disk = disk_new(context, options);
    disk->folders = s->disk.folders;
    disk->work_tree = map_get(&s->work_trees, disk->loadout->git_root);
    Loadout *loadout = resolve_disk(disk);
    s->disk.folders = disk->folders;
    *map_slot(s->arena, &s->work_trees, loadout->git_root) = disk->work_tree;
    return loadout;
}

// The reader of a file that was asked for by name, and that none of the project's agents reads.
static const Harness *missing_reader(Arena *arena, const Target *target, const Loadout *loadout)
{
    Map read = {0};
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items)
            map_add(arena, &read, item->path);
    }
    FOR_EACH (file, target->chosen_files.items)
        if (target->is_certain && !map_get(&read, file.key))
            return file.value;
    return NULL;
}

// Findings name a file by its real path, and what it imports is sent as a part of it.
static void choose_related_files(Arena *arena, Target *target, const Agent *agent)
{
    Items items = agent_items(arena, agent);
    FOR_EACH (item, items) {
        const Item *importer = item->instruction.importer;
        if (!item->asset || !(target_takes(target, item->path) ||
                              (importer && target_takes(target, importer->path))))
            continue;
        *map_slot(arena, &target->chosen_files, item->path) = (void *)agent->harness;
        *map_slot(arena, &target->chosen_files, item->asset->path) = (void *)agent->harness;
    }
}

Loadout *resolve_set_up(Survey *survey, Target *target, const Project *project)
{
    Loadout *loadout = resolve_with(survey, target, project, NULL);
    const Harness *missing = missing_reader(survey->arena, target, loadout);
    if (missing)
        loadout = resolve_with(survey, target, project, missing);
    FOR_EACH (agent, loadout->agents) {
        choose_related_files(survey->arena, target, agent);
        agent->servers.len = 0; // Each file of them is a target of its own
    }
    FOR_EACH (file, target->chosen_files.items)
        map_add(survey->arena, &survey->claimed, file.key);
    return loadout;
}
