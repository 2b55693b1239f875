// Instruction files, rules and skills in the folders below the starting one. The work tree's index
// says which folders hold a name that the agent looks for, and in each of those its own rows apply.
// Nothing here is sent at start, so every item says what would bring it in.
#include "resolve/instructions.h"
#include "resolve/work_tree.h"

#define FOREIGN_FOLDERS                                                                         \
    "fixture fixtures __fixtures__ test-fixtures test_fixtures testdata test-data test_data "   \
    "__snapshots__ __mocks__ vendor vendored third_party third-party thirdparty site-packages " \
    ".venv"

bool is_foreign_folder(Str name)
{
    return str_in_nocase(name, FOREIGN_FOLDERS);
}

// An agent's own folder, such as .claude, is no package.
static bool is_marker(Str name)
{
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        FOR_EACH_FIELD (marker, str(harness->markers), ';')
            if (str_eq(marker, name))
                return true;
    return false;
}

// What a skill's folder holds is the skill's own text.
bool is_own_subfolder(const Resolver *r, const WorkTree *tree, Str folder)
{
    Str root = r->loadout->root;
    if (folder.len == root.len || !path_within(folder, root))
        return false;
    for (; folder.len > root.len; folder = path_parent(folder)) {
        Str name = path_name(folder);
        if (is_foreign_folder(name) || str_eq_nocase(name, S(".agents")) ||
            (str_starts(name, ".") && is_marker(name)) ||
            work_tree_folder_has(tree, folder, S("SKILL.md")))
            return false;
    }
    return true;
}

// Whether the place would be searched in a subfolder, if only because the agent was started there.
static bool applies_below(const Resolver *r, const Place *place)
{
    Climb climb = place->climb;
    return r->harness->verified & FACT_PATHS && climb != CLIMB_BETWEEN &&
           climb != CLIMB_ROOT_ALONE && climb != CLIMB_ABOVE;
}

static void add_holders(Resolver *r, const WorkTree *tree, const Place *place, Strs *folders)
{
    Strs paths = place_paths(r, place);
    FOR_EACH (path, paths) {
        if (!place_path_is_relative(path))
            continue;
        Strs found = work_tree_ending_in(r->arena, tree, str_cut(&path, '/'), SIZE_MAX);
        FOR_EACH (entry, found)
            if (is_own_subfolder(r, tree, path_parent(entry)))
                PUSH(r->arena, *folders, path_parent(entry));
    }
}

static Status waiting_status(Resolver *r, const Place *place, Str folder)
{
    const char *when = place->reads_below ? "it loads once {} works on a file in {}"
                                          : "it loads only if {} is started in {}";
    return (Status){.state = STATE_HIDDEN,
                    .reason = fmt(r->arena, when, r->harness->name, shown(r->loadout, folder))};
}

static Locations locations_in(Resolver *r, const WorkTree *tree, const Place *place, Str folder)
{
    Locations kept = {0};
    Locations found = find_locations_in(r, place, folder);
    FOR_EACH (location, found) {
        if (work_tree_look(tree, location.path) == TREE_IGNORED)
            continue;
        location.nested_in = folder;
        if (state_is_active(location.status.state))
            location.status = waiting_status(r, place, folder);
        PUSH(r->arena, kept, location);
    }
    return kept;
}

// What the files above `folder` have spent of a cap that they share. `spent` has it by folder.
static size_t bytes_spent_above(const Map *spent, Str folder)
{
    const size_t *bytes = NULL;
    while (!bytes) {
        folder = path_parent(folder);
        bytes = map_get(spent, folder);
    }
    return *bytes;
}

// A folder's files neither block nor repeat those of the folder beside it.
static void add_nested_instructions(Resolver *r, const WorkTree *tree)
{
    Strs folders = {0};
    FOR_ROWS (rule, r->harness->instructions, place.paths)
        if (applies_below(r, &rule->place))
            add_holders(r, tree, &rule->place, &folders);
    folders = strs_unique(r->arena, folders);
    Map spent = {0};
    *OBTAIN(r->arena, &spent, r->loadout->root, size_t) = r->instruction_bytes;
    size_t blockers_at_start = r->blockers.len;
    FOR_EACH (folder, folders) {
        r->instruction_bytes = bytes_spent_above(&spent, folder);
        FOR_ROWS (rule, r->harness->instructions, place.paths)
            if (applies_below(r, &rule->place))
                add_instructions(r, rule, locations_in(r, tree, &rule->place, folder));
        *OBTAIN(r->arena, &spent, folder, size_t) = r->instruction_bytes;
        r->blockers.len = blockers_at_start;
    }
}

static void add_nested_skills(Resolver *r, const WorkTree *tree, const Source *source)
{
    Strs folders = {0};
    add_holders(r, tree, &source->place, &folders);
    folders = strs_unique(r->arena, folders);
    FOR_EACH (folder, folders) {
        Locations locations = locations_in(r, tree, &source->place, folder);
        FOR_EACH (location, locations) {
            // A hidden skill can still be called, and this one cannot from here.
            if (!source->place.reads_below) {
                location.status.state = STATE_IGNORED;
                location.status.cause = CAUSE_INTENDED;
            }
            walk_source(r, source, &location, NULL);
        }
    }
}

static void report_limit(Resolver *r, const WorkTree *tree)
{
    Str cause = fmt(r->arena,
                    "the search for nested files stopped at a limit ({n} files, 64 folder levels, "
                    "or too many ignore rules)",
                    (size_t)MAX_TREE_ENTRIES);
    add_shared_problem(r->disk, (Problem){.kind = PROBLEM_UNREADABLE,
                                          .path = tree->root,
                                          .error = {.cause = cause, .kind = ERROR_LIMIT}});
}

static const WorkTree *tree_if_wanted(Disk *disk)
{
    const ResolveOptions *options = disk->options;
    if (options->set_up && !options->set_up->has_nested)
        return NULL;
    if (!options->with_nested && !options->for_checks && !options->for_listing)
        return NULL;
    return work_tree(disk);
}

Str find_nested_file(Resolver *r, Str name)
{
    const WorkTree *tree = tree_if_wanted(r->disk);
    Strs found = tree ? work_tree_ending_in(r->arena, tree, name, SIZE_MAX) : (Strs){0};
    FOR_EACH (path, found)
        if (is_own_subfolder(r, tree, path_parent(path)))
            return path;
    return S("");
}

void resolve_nested(Resolver *r)
{
    const WorkTree *tree = tree_if_wanted(r->disk);
    if (!tree)
        return;
    if (tree->is_cut_short)
        report_limit(r, tree);
    add_nested_instructions(r, tree);
    report_lost_imports(r);
    bool with_skills = !r->disk->options->only_instructions && !r->disk->options->set_up;
    FOR_ROWS (source, r->harness->sources, place.paths)
        if (with_skills && source->kind == ITEM_SKILL && applies_below(r, &source->place))
            add_nested_skills(r, tree, source);
}
