// Looks on the disk for the links, paths and package scripts that instructions and skills name.
//
// Nearly all of them exist, and Markdown is slow to parse. So they are first found by their marks
// and looked up in the folder listings, and only a file in which one is missing is parsed, to see
// whether that one is meant. A path is fine if any reading of it leads somewhere.
#include "base/parallel.h"
#include "base/path.h"
#include "format/url.h"
#include "resolve/reference_correction.h"
#include "resolve/reference_text.h"
#include "resolve/work_tree.h"

enum {
    MOST_SEARCHES = 5000, // Of the whole work tree. After that, what is missing is only doubtful.
    MOST_PACKAGES = 5000,
    MOST_BUNDLED = 200, // In a larger skill, a missing file is not looked for elsewhere
    FEWEST_TO_KNOW_PROJECT = 3,
};

#define GENERATED_FOLDERS \
    "node_modules dist build out target coverage generated tmp temp vendor .git .next .venv venv"
#define SOURCE_FOLDERS "src app apps lib packages scripts test tests docs cmd internal crates"

// A file with instructions, and the folders from which it may mean its paths.
typedef struct {
    Asset *asset;
    bool is_skill, is_rule;
    bool is_projects;      // The project's own, so that it may speak of the project's files
    bool is_published;     // Its author is linting it, so it must have the scripts that it runs
    bool works_in_a_clone; // So a folder that it lacks may be that repository's
    Strs own_folders;      // Its folder by each name, and its plugin's
    Strs project_folders;
    References references;
    size_t found_in_project;
} Referrer;

typedef VEC(Referrer) Referrers;

typedef struct {
    Disk *disk;
    Arena *arena;
    Map spellings; // For a real folder, a Map of its children by their names in lower case
    size_t searches;
    Map scripts; // Of all packages
    bool has_read_scripts, knows_scripts;
} Lookup;

// From worst to best.
typedef enum { TRAIL_MISSING, TRAIL_OTHER_CASE, TRAIL_CLOSED, TRAIL_FOUND } Outcome;

typedef struct {
    Outcome outcome;
    size_t depth; // How many of its names exist
    Str spelling;
} Trail;

static const Child *child_in_any_case(Lookup *lookup, const Folder *folder, Str name)
{
    Arena *arena = lookup->arena;
    Map *children = OBTAIN(arena, &lookup->spellings, folder->real_path, Map);
    if (!children->items.len)
        for (size_t i = 0; i < folder->children.len; i++)
            *map_slot(arena, children, str_lower(arena, folder->children.at[i].name)) =
                &folder->children.at[i];
    return map_get(children, str_lower(arena, name));
}

// By the listings, so that the answer is the same where the file system ignores case.
static Trail follow(Lookup *lookup, Str from, Str path)
{
    Trail trail = {.outcome = TRAIL_FOUND};
    char *spelling = (char *)str_c(lookup->arena, path);
    FOR_EACH_FIELD (name, path, '/') {
        if (!name.len || str_in(name, ". ..")) {
            from = path_join(lookup->arena, from, name);
            continue;
        }
        const Folder *folder = folder_at(&lookup->disk->folders, from);
        if (failed(folder->error) && file_kind(lookup->disk->folders.overlay, from) != FILE_REGULAR)
            return (Trail){.outcome = TRAIL_CLOSED};
        const Child *child = folder_child(folder, name);
        if (!child) {
            child = child_in_any_case(lookup, folder, name);
            trail.outcome = TRAIL_OTHER_CASE;
        }
        if (!child)
            return (Trail){.outcome = TRAIL_MISSING, .depth = trail.depth};
        memcpy(spelling + (name.ptr - path.ptr), child->name.ptr, name.len);
        from = fmt(lookup->arena, "{}/{}", from, child->name);
        trail.depth++;
    }
    trail.spelling = (Str){spelling, path.len};
    return trail;
}

static Trail better_trail(Trail a, Trail b)
{
    if (a.outcome != b.outcome)
        return a.outcome > b.outcome ? a : b;
    return a.depth >= b.depth ? a : b;
}

static Trail follow_from_any(Lookup *lookup, Strs folders, Str path)
{
    Trail best = {.outcome = TRAIL_MISSING};
    FOR_EACH (folder, folders)
        if (best.outcome != TRAIL_FOUND)
            best = better_trail(best, follow(lookup, folder, path));
    return best;
}

static bool is_generated(Str path)
{
    FOR_EACH_FIELD (name, path, '/')
        if (str_in(name, GENERATED_FOLDERS) || str_has(name, ".local") ||
            str_has(name, ".generated.") || str_starts(name, ".env"))
            return true;
    return false;
}

// Git ignores it, or it is in a submodule or outside the project.
static bool is_beyond_git(Lookup *lookup, const Referrer *file, Str path)
{
    if (file->is_published)
        return path_is_ignored(lookup->disk->ignored,
                               path_join(lookup->arena, file->own_folders.at[0], path), false);
    const WorkTree *tree = work_tree(lookup->disk);
    // Installed skills may be ignored as a whole, and are complete all the same.
    if (!tree || work_tree_look(tree, file->asset->path) != TREE_PRESENT)
        return false;
    Str own = path_join(lookup->arena, file->own_folders.at[0], path);
    if (work_tree_look(tree, own) != TREE_MISSING)
        return true;
    FOR_EACH (folder, file->project_folders)
        if (!str_starts(path, "../") &&
            work_tree_look(tree, path_join(lookup->arena, folder, path)) != TREE_MISSING)
            return true;
    return false;
}

// Whether it leads somewhere from some other folder, such as a package's.
static bool is_elsewhere(Lookup *lookup, const Referrer *file, Reference *reference)
{
    const WorkTree *tree = work_tree(lookup->disk);
    bool is_link = reference->kind == REFERENCE_LINK;
    if (!tree || tree->is_cut_short || ++lookup->searches > MOST_SEARCHES) {
        reference->is_doubtful |= !is_link;
        return false;
    }
    Str path = reference->target;
    str_eat_end(&path, "/");
    while (!is_link && (str_eat(&path, "./") || str_eat(&path, "../")))
        continue;
    if (work_tree_ending_in(lookup->arena, tree, path, 1).len && (!is_link || str_has(path, "/")))
        return true;
    Strs namesakes = work_tree_ending_in(lookup->arena, tree, path_name(path), 2);
    if (namesakes.len == 1 && !str_eq(namesakes.at[0], file->asset->path))
        reference->moved_to = namesakes.at[0];
    return false;
}

static Str bundled_namesake(const Asset *skill, Str path)
{
    Str found = S("");
    if (skill->bundle.len > MOST_BUNDLED)
        return found;
    FOR_EACH (file, skill->bundle) {
        if (!str_eq(path_name(file->path), path_name(path)))
            continue;
        if (found.len)
            return S("");
        found = file->path;
    }
    return found;
}

// As in "the pdf skill's `references/forms.md`".
static bool is_in_named_skill(Lookup *lookup, const Referrer *file, const Reference *reference)
{
    enum { NEARBY = 100 };
    Span span = reference->span;
    Span nearby = {span.start - MIN(span.start, NEARBY), span.end + NEARBY};
    Str text = span_text(file->asset->document.text, nearby);
    const Folder *skills = folder_at(&lookup->disk->folders, path_parent(file->own_folders.at[0]));
    while (text.len) {
        Str word = str_take(text, str_span(text, ALNUM "-_"));
        const Child *skill = folder_child(skills, word);
        if (skill && follow(lookup, skill->real_path, reference->target).outcome == TRAIL_FOUND)
            return true;
        text = str_skip(text, word.len + 1);
    }
    return false;
}

// A module is named without its extension.
static bool is_module(Lookup *lookup, const Referrer *file, Str path)
{
    if (str_has(path_name(path), ".") && !str_eat_end(&path, ".js"))
        return false;
    FOR_EACH_FIELD (extension, S("ts tsx js py md rs"), ' ') {
        Str longer = fmt(lookup->arena, "{}.{}", path, extension);
        if (follow_from_any(lookup, file->own_folders, longer).outcome == TRAIL_FOUND ||
            follow_from_any(lookup, file->project_folders, longer).outcome == TRAIL_FOUND)
            return true;
    }
    return false;
}

static Str first_name(Str path)
{
    str_eat(&path, "./");
    return str_cut(&path, '/');
}

// Whose file a missing one would be.
typedef enum {
    OWNER_UNKNOWN,
    OWNER_SKILL,
    OWNER_PERHAPS_SKILL,
    OWNER_PROJECT,
    OWNER_PERHAPS_PROJECT
} Owner;

static Owner owner_of(const Referrer *file, const Reference *reference, Trail own, Trail project)
{
    Str path = reference->target;
    Str first = first_name(path);
    bool is_link = reference->kind == REFERENCE_LINK && !path_is_absolute(path);
    if (reference->kind == REFERENCE_BUNDLED)
        return file->is_skill ? OWNER_SKILL : OWNER_UNKNOWN;
    if (!is_link && !str_has(path, "/"))
        return OWNER_UNKNOWN;
    if (file->is_skill && (is_link || own.depth || str_is(first, "references")))
        return OWNER_SKILL;
    // Skills keep files in these folders, but so do projects.
    if (file->is_skill && str_in(first, "scripts assets")) {
        bool is_run_here =
            (file->is_projects || file->is_published) && reference->kind == REFERENCE_PROGRAM;
        return is_run_here ? OWNER_SKILL : OWNER_PERHAPS_SKILL;
    }
    if (!file->is_projects)
        return is_link && str_starts(path, ".") ? OWNER_PERHAPS_PROJECT : OWNER_UNKNOWN;
    bool is_file = str_has(path_name(path), ".");
    // Tools make files in their hidden folders as they run.
    bool is_hidden = str_starts(first, ".") && !str_is(first, "..");
    if (reference->kind == REFERENCE_PATH && is_hidden) {
        if (!project.depth || !is_file)
            return OWNER_UNKNOWN;
        return str_is(first, ".github") ? OWNER_PROJECT : OWNER_PERHAPS_PROJECT;
    }
    if (is_link || own.depth || project.depth)
        return OWNER_PROJECT;
    // Rules and skills are often copied from collections, and speak of any project.
    if (file->is_skill || file->is_rule || !is_file || !str_in(first, SOURCE_FOLDERS))
        return OWNER_UNKNOWN;
    return OWNER_PROJECT;
}

static void note_other_case(Lookup *lookup, const Referrer *file, Reference *reference,
                            Str spelling)
{
    reference->staleness = STALE_OTHER_CASE;
    reference->correction = spelling;
    if (!str_eq(span_text(file->asset->document.text, reference->span), reference->target))
        reference->correction = percent_encoded(lookup->arena, spelling, "/");
}

// Sets `owner` if it is stale.
static bool path_is_stale(Lookup *lookup, Referrer *file, Reference *reference, Owner *owner)
{
    Str path = reference->target;
    Trail own = follow_from_any(lookup, file->own_folders, path);
    if (own.outcome == TRAIL_FOUND)
        return false;
    Trail project = {.outcome = TRAIL_MISSING};
    if (!str_starts(path, "../"))
        project = follow_from_any(lookup, file->project_folders, path);
    file->found_in_project += project.outcome == TRAIL_FOUND && project.depth > 1;
    Trail best = file->is_projects ? better_trail(own, project) : own;
    if (project.outcome == TRAIL_FOUND || best.outcome == TRAIL_CLOSED)
        return false;
    *owner = owner_of(file, reference, own, project);
    if (best.outcome == TRAIL_OTHER_CASE) {
        note_other_case(lookup, file, reference, best.spelling);
        if (*owner == OWNER_UNKNOWN || own.outcome != TRAIL_OTHER_CASE)
            *owner = OWNER_PROJECT;
    } else if (*owner == OWNER_UNKNOWN || is_placeholder(path) || is_generated(path) ||
               is_module(lookup, file, path) || is_beyond_git(lookup, file, path)) {
        return false;
    }
    if (*owner != OWNER_SKILL)
        return !file->is_projects || !is_elsewhere(lookup, file, reference);
    if (reference->kind != REFERENCE_LINK && is_in_named_skill(lookup, file, reference))
        return false;
    bool may_be_a_packages = file->is_projects && reference->kind == REFERENCE_PROGRAM;
    if (may_be_a_packages && is_elsewhere(lookup, file, reference))
        return false;
    reference->is_doubtful |=
        !own.depth && reference->kind != REFERENCE_LINK && file->works_in_a_clone;
    reference->moved_to = bundled_namesake(file->asset, path);
    if (file->is_published && reference->staleness == STALE_MISSING &&
        file->asset->bundle.len <= MOST_BUNDLED)
        correct_to_bundled_file(lookup->arena, file->asset, reference);
    return true;
}

// A top package that cannot be read may have any script.
static void read_scripts(Lookup *lookup)
{
    Arena *arena = lookup->arena;
    lookup->has_read_scripts = true;
    const WorkTree *tree = work_tree(lookup->disk);
    if (!tree || tree->is_cut_short)
        return;
    Strs packages = work_tree_ending_in(arena, tree, S("package.json"), MOST_PACKAGES);
    lookup->knows_scripts = packages.len && packages.len < MOST_PACKAGES;
    FOR_EACH (path, packages) {
        Arena scratch = {0};
        Config package = config_read(&scratch, lookup->disk->folders.overlay, path, SYNTAX_JSONC);
        if (!package.meant && str_eq(path_parent(path), tree->root))
            lookup->knows_scripts = false;
        Members scripts = value_members(value_get(package.meant, "scripts"));
        FOR_EACH (script, scripts)
            if (!map_get(&lookup->scripts, script.key))
                map_add(arena, &lookup->scripts, str_copy(arena, script.key));
        arena_free(&scratch);
    }
}

static bool script_is_stale(Lookup *lookup, Reference *reference)
{
    if (!lookup->has_read_scripts)
        read_scripts(lookup);
    if (!lookup->knows_scripts)
        return false;
    if (!map_get(&lookup->scripts, reference->target)) {
        reference->staleness = STALE_MISSING;
        return !is_placeholder(reference->target);
    }
    if (reference->staleness != STALE_WITHOUT_RUN)
        return false;
    reference->correction = fmt(lookup->arena, "run {}", reference->target);
    return true;
}

typedef struct {
    Reference reference;
    Owner owner;
    bool is_stale;
} Verdict;

static const Verdict *judge_once(Lookup *lookup, Referrer *file, Map *verdicts, Reference reference)
{
    Str key = fmt(lookup->arena, "{} {} {}", reference.kind, reference.staleness,
                  span_text(file->asset->document.text, reference.span));
    Verdict *verdict = OBTAIN(lookup->arena, verdicts, key, Verdict);
    if (verdict->reference.target.len)
        return verdict;
    if (reference.kind == REFERENCE_SCRIPT)
        verdict->is_stale = script_is_stale(lookup, &reference);
    else
        verdict->is_stale = path_is_stale(lookup, file, &reference, &verdict->owner);
    reference.is_doubtful |=
        verdict->owner == OWNER_PERHAPS_PROJECT || verdict->owner == OWNER_PERHAPS_SKILL;
    verdict->reference = reference;
    return verdict;
}

// A skill may be written for any project. It is about this one if it names several of its files.
static void keep_stale(Lookup *lookup, Referrer *file)
{
    Map verdicts = {0};
    bool has_stale = false;
    FOR_EACH (reference, file->references)
        has_stale |= judge_once(lookup, file, &verdicts, reference)->is_stale;
    bool is_general = file->is_skill && file->found_in_project < FEWEST_TO_KNOW_PROJECT;
    if (file->is_projects && file->is_skill && !is_general)
        file->references = find_references(lookup->arena, &file->asset->document, true);
    else if (!has_stale)
        file->references.len = 0;
    References stale = {0};
    FOR_EACH (reference, file->references) {
        const Verdict *verdict = judge_once(lookup, file, &verdicts, reference);
        bool is_skills = verdict->owner == OWNER_SKILL || verdict->owner == OWNER_PERHAPS_SKILL;
        if (!verdict->is_stale || (is_general && !is_skills))
            continue;
        PUSH(lookup->arena, stale, verdict->reference);
        LAST(stale).span = reference.span;
    }
    file->references = stale;
}

static void add_folder(Arena *arena, Strs *folders, Str folder)
{
    enum { MOST_FOLDERS = 8 };
    if (folder.len && folders->len < MOST_FOLDERS && !strs_have(*folders, folder))
        PUSH(arena, *folders, folder);
}

// A skill in an author's repository may be for work on that repository.
static void add_repository_folders(Arena *arena, const Item *item, Strs *folders)
{
    add_folder(arena, folders, item->agent->loadout->project->git_root);
    size_t agents_folder = str_find_last(path_parent(item->skill.root), '/');
    if (str_at(item->skill.root, agents_folder + 1) == '.')
        add_folder(arena, folders, str_take(item->skill.root, agents_folder));
}

// It has no folders unless some agent uses it as a skill or as instructions.
static Referrer referrer_of(const Lookup *lookup, Asset *asset)
{
    Arena *arena = lookup->arena;
    const Loadout *loadout = lookup->disk->loadout;
    Referrer file = {.asset = asset, .is_published = loadout->is_authored};
    Str text = asset->document.text;
    file.works_in_a_clone =
        file.is_published && (str_has(text, "git clone") || str_has(text, "clone of"));
    FOR_EACH (item, asset->items) {
        bool is_instruction = item->kind == ITEM_INSTRUCTION && !file.is_published;
        if ((item->kind != ITEM_SKILL && !is_instruction) || !item_is_active(item))
            continue;
        file.is_skill |= item->kind == ITEM_SKILL;
        file.is_rule |= item->instruction.kind == INSTRUCTION_RULE;
        file.is_projects |=
            !file.is_published && !plugin_is_stored(item->plugin) && item->level == LEVEL_PROJECT;
        add_folder(arena, &file.own_folders, path_parent(asset->path));
        add_folder(arena, &file.own_folders, path_parent(item->path));
        if (item->plugin)
            add_folder(arena, &file.own_folders, item->plugin->folder);
        add_folder(arena, &file.project_folders, item->nested_in);
        if (file.is_published)
            add_repository_folders(arena, item, &file.project_folders);
    }
    if (!loadout->without_project && !file.is_published) {
        add_folder(arena, &file.project_folders, loadout->root);
        add_folder(arena, &file.project_folders, loadout->git_root);
    }
    return file;
}

static void find_in_file(Arena *arena, void *shared, size_t index)
{
    Referrer *file = &((Referrers *)shared)->at[index];
    file->references =
        find_references(arena, &file->asset->document, file->is_projects && !file->is_skill);
}

static void confirm_in_file(Arena *arena, void *shared, size_t index)
{
    const Referrer *file = &((Referrers *)shared)->at[index];
    file->asset->stale_references =
        confirm_references(arena, &file->asset->document, file->references);
}

static void check_references_in(Lookup *lookup, Assets assets)
{
    const Context *context = lookup->disk->loadout->context;
    Referrers files = {0};
    FOR_EACH (asset, assets) {
        Referrer file = referrer_of(lookup, asset);
        if (file.own_folders.len && !failed(asset->error) && !asset_is_system(asset))
            PUSH(lookup->arena, files, file);
    }
    parallel_for(context, "finding references", files.len, find_in_file, &files);
    Referrers suspects = {0};
    FOR_EACH (file, files) {
        keep_stale(lookup, &file);
        if (file.references.len)
            PUSH(lookup->arena, suspects, file);
    }
    parallel_for(context, "reading references", suspects.len, confirm_in_file, &suspects);
}

// Skills that miss the same files beside them share a finding.
static bool may_share_finding(const Asset *asset, Assets checked)
{
    FOR_EACH (other, checked) {
        if (str_eq(other->name, asset->name) || str_eq(other->content_hash, asset->content_hash))
            return true;
        FOR_EACH (reference, other->stale_references)
            if (str_starts(reference.target, "../") &&
                str_find(asset->document.text, path_name(reference.target)) != NOT_FOUND)
                return true;
    }
    return false;
}

void check_references(Disk *disk)
{
    const Loadout *loadout = disk->loadout;
    Lookup lookup = {.disk = disk, .arena = disk->folders.arena};
    Assets in_focus = {0};
    Assets alike = {0};
    FOR_EACH (asset, loadout->assets)
        if (asset_is_in_focus(loadout, asset))
            PUSH(lookup.arena, in_focus, asset);
    check_references_in(&lookup, in_focus);
    FOR_EACH (asset, loadout->assets)
        if (!asset_is_in_focus(loadout, asset) && may_share_finding(asset, in_focus))
            PUSH(lookup.arena, alike, asset);
    check_references_in(&lookup, alike);
}
