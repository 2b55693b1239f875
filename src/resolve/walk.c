// Searches one folder of skills, commands or subagents as its agent does. It first goes where the
// agent goes, breadth first, and then a little further, to find the near misses: files that look
// like skills but that the agent never reads.
//
// It does not use base/walk.h, because the agent's order decides which of two links to a folder is
// followed and where a limit on folders falls, and because each level is listed on every core.
#include "base/walk.h"
#include "base/path.h"
#include "format/collation.h"
#include "format/limits.h"
#include "model/rules/skills.h"
#include "resolve/ignore_file.h"
#include "resolve/link_as_text.h"
#include "resolve/mend.h"
#include "resolve/single_files.h"

// A link to "/" must not send us through the whole disk.
enum { MAX_FOLDERS = 100000, NEAR_MISS_FOLDERS = 2000, NEAR_MISS_FOLDERS_PER_SKILL = 8 };

typedef struct {
    Str path, real_path;
    size_t depth;
    Status barrier; // Why the agent does not come here; STATE_LOADED if it does
    const IgnoreRule *ignore_rules;
    bool is_link, in_skill;
} Visit;

typedef VEC(Visit *) Visits;

typedef struct {
    Resolver *r;
    const Source *source;
    const Walk *walk;
    const Location *root;
    const Plugin *plugin;
    Visits reached, beyond;
    Map entered;
} Walker;

static Status ignored(Cause cause, Str reason)
{
    return (Status){.state = STATE_IGNORED, .cause = cause, .reason = reason};
}

static bool is_barred(const Visit *visit)
{
    return visit->barrier.state != STATE_LOADED;
}

static void report(const Walker *w, ProblemKind kind, Str path, Str cause)
{
    add_problem(w->r,
                (Problem){.kind = kind, .path = path, .error.cause = cause, .plugin = w->plugin});
}

static void report_broken_link(const Walker *w, Str path)
{
    Arena *arena = w->r->arena;
    const char *fault =
        file_link_loops(w->r->overlay, path) ? "leads round in a loop" : "does not exist";
    report(w, PROBLEM_BROKEN_LINK, path,
           fmt(arena, "its target '{}' {}", file_link_target(arena, w->r->overlay, path), fault));
}

static Str name_from_path(const Walker *w, Str path)
{
    Str below = path_below(path, w->root->path);
    if (str_eq_nocase(path_name(path), S("SKILL.md")) &&
        (!w->walk->extension || w->walk->folder_commands))
        below = str_has(below, "/") ? path_parent(below) : path_name(path_parent(path));
    else if (below.len && w->walk->extension)
        below = without_extension(w->walk, below);
    else if (below.len)
        below.len -= path_name(below).len - path_stem(below).len;
    else
        below = path_stem(path);
    const char *separator = w->walk->separator;
    if (!separator)
        return path_name(below);
    return str_replace(w->r->arena, below, "/", str(separator));
}

// A link can lead anywhere, so neither the folder nor a skill in it counts by where it points.
static Str system_folder(const Walker *w)
{
    Str parent = folders_real_path(&w->r->disk->folders, path_parent(w->root->path));
    return path_join(w->r->arena, parent, path_name(w->root->path));
}

static Item *add_file(const Walker *w, Str path, Str real_path, Status status)
{
    Location location = *w->root;
    location.path = path;
    Item *item = add_item(w->r, w->source->kind, &location, w->plugin);
    item->skill.source = w->source;
    item->skill.root = item->skill.listed_root = w->root->path;
    item->name = name_from_path(w, path);
    attach_asset(w->r, item, real_path);
    item->skill.is_system = w->source->system && path_within(real_path, system_folder(w));
    item_demote(item, status);
    return item;
}

// Such a link would lead somewhere else after a move.
static bool has_relative_link_out(Resolver *r, Str folder)
{
    Folders *folders = &r->disk->folders;
    Str top = folders_real_path(folders, folder);
    FolderWalk walk = folder_walk(folders, top, (WalkOptions){.most_entries = NEAR_MISS_FOLDERS});
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        Str target = entry.is_link ? file_link_target(r->arena, r->overlay, entry.path) : S("");
        if (target.len && !path_is_absolute(target) &&
            !path_within(path_join(r->arena, path_parent(entry.path), target), top))
            return true;
    }
    return walk.is_cut_short;
}

// Moves a skill's folder to where every agent looks: directly in the root.
static Fix move_up_fix(const Walker *w, const Visit *visit)
{
    Resolver *r = w->r;
    Str folder = visit->path;
    Str name = str_skip(path_name(folder), str_span(path_name(folder), "."));
    Str target = path_join(r->arena, w->root->path, name);
    if (file_is_link(r->overlay, folder) || has_relative_link_out(r, folder) ||
        !claim_target(r, target, folder))
        return fix_advice(fmt(r->arena, "Put {} directly in {} under a name of its own",
                              shell_path(r->loadout, folder),
                              shell_path(r->loadout, w->root->path)));
    Fix fix = fix_edit(r->context, edit_move(folder, target));
    bool may_be_meant = visit->barrier.cause != CAUSE_DEPTH || w->plugin ||
                        str_starts(path_name(folder), ".") ||
                        is_set_aside(path_below(path_parent(folder), w->root->path));
    return may_be_meant ? fix : fix_certain(fix);
}

static Fix own_folder_fix(const Walker *w, Str path, Str name)
{
    Resolver *r = w->r;
    Str folder = path_join(r->arena, w->root->path, name);
    if (!name.len || file_is_link(r->overlay, path) || !claim_target(r, folder, path))
        return fix_advice(fmt(r->arena, "Put {} in a folder of its own, as SKILL.md",
                              shell_path(r->loadout, path)));
    Fix fix = fix_edit(r->context, edit_move(path, path_join(r->arena, folder, S("SKILL.md"))));
    return is_set_aside(name) ? fix : fix_certain(fix);
}

// A skill.md that also answers to SKILL.md, as on the disks of macOS.
static const Child *folded_skill_file(const Resolver *r, const Folder *folder)
{
    if (folder_child(folder, S("SKILL.md")))
        return NULL;
    FOR_EACH (child, folder->children)
        if (str_eq_nocase(child.name, S("SKILL.md")) &&
            file_exists(r->overlay, path_join(r->arena, folder->real_path, S("SKILL.md"))))
            return &folder->children.at[child_index];
    return NULL;
}

static const Child *skill_file_of(const Walker *w, const Folder *folder)
{
    const Child *exact = folder_child(folder, S("SKILL.md"));
    bool any_case = w->walk->any_case_on_windows && w->r->context->on_windows;
    if (exact || !(w->walk->opens_by_name || any_case))
        return exact;
    return folded_skill_file(w->r, folder);
}

static Fix rename_fix(const Walker *w, Str path)
{
    Resolver *r = w->r;
    Str right = path_join(r->arena, path_parent(path), S("SKILL.md"));
    if (folded_skill_file(r, folder_at(&r->disk->folders, path_parent(path))))
        return fix_advice(fmt(
            r->arena,
            "Rename {} to SKILL.md, with git mv if git tracks it: this disk ignores letter case",
            shell_path(r->loadout, path)));
    if (!claim_target(r, right, path))
        return fix_advice(
            fmt(r->arena, "Merge {} into the SKILL.md beside it, or give it a folder of its own",
                shell_path(r->loadout, path)));
    return fix_certain(fix_edit(r->context, edit_move(path, right)));
}

static Fix link_folder_fix(const Walker *w, const Visit *visit, const Child *file)
{
    Resolver *r = w->r;
    Str folder = shell_path(r->loadout, visit->path);
    Str original = path_parent(file->real_path);
    bool is_alone = folder_at_real_path(&r->disk->folders, visit->real_path)->children.len == 1;
    if (!is_alone || visit->is_link || !visit->depth ||
        !str_is(path_name(file->real_path), "SKILL.md"))
        return fix_advice(
            fmt(r->arena, "Make SKILL.md a real file, or make {} a link to a folder that has one",
                folder));
    Str target = path_relative(r->arena, original, path_parent(visit->real_path));
    Edits edits = {0};
    PUSH(r->arena, edits, edit_remove(visit->path));
    PUSH(r->arena, edits, edit_link(visit->path, target));
    return fix_certain(fix_edits(r->context, edits));
}

static Status skill_file_status(const Walker *w, const Visit *visit, const Child *file, Str path)
{
    Resolver *r = w->r;
    Status status = visit->barrier;
    Str ignore_file = ignoring_file(r->arena, visit->ignore_rules, path, false);
    if (is_barred(visit)) {
        // Another program's folder is its own affair, unless it is itself a skill of that name.
        if (visit->depth == 1 && !str_starts(path_name(visit->path), ".") && !w->plugin)
            status.cause = CAUSE_OTHER;
        if (!status.fix.text.len && status.cause != CAUSE_INTENDED)
            status.fix = move_up_fix(w, visit);
    } else if (visit->depth == 0 && w->walk->root_file == ROOT_FILE_IGNORED) {
        status = ignored(CAUSE_OTHER, S("a SKILL.md directly in the skills folder is not read"));
        status.fix = own_folder_fix(w, path, S(""));
    } else if (file->is_link && w->walk->skips_linked_files) {
        status =
            ignored(CAUSE_OTHER,
                    S("a SKILL.md that is itself a link is skipped; only folders may be linked"));
        status.fix = link_folder_fix(w, visit, file);
    } else if (ignore_file.len) {
        status =
            ignored(CAUSE_OTHER, fmt(r->arena, "{} excludes it", shown(r->loadout, ignore_file)));
    }
    return status;
}

static bool takes_loose_file(const Walker *w, const Visit *visit)
{
    return !is_barred(visit) && w->walk->loose == (visit->depth ? LOOSE_BELOW_TOP : LOOSE_AT_TOP);
}

// Any file but SKILL.md, in a folder that is not part of a skill.
static void consider_stray_file(const Walker *w, const Visit *visit, const Child *file)
{
    Resolver *r = w->r;
    bool miscased = str_eq_nocase(file->name, S("SKILL.md")) && visit->depth > 0;
    bool loose = str_ends(file->name, ".md") && !str_starts(file->name, ".");
    if (!miscased && !loose)
        return;
    Str path = path_join(r->arena, visit->path, file->name);
    if (loose && takes_loose_file(w, visit)) {
        if (!ignoring_file(r->arena, visit->ignore_rules, path, false).len)
            add_file(w, path, file->real_path, (Status){0})->skill.speculative = true;
    } else if (miscased && visit->barrier.cause != CAUSE_INTENDED) {
        Status status =
            ignored(CAUSE_OTHER,
                    fmt(r->arena, "the file is named {}, and only SKILL.md is read", file->name));
        status.fix = rename_fix(w, path);
        add_file(w, path, file->real_path, status);
    } else if (visit->depth == 0 && !str_eq_nocase(file->name, S("README.md"))) {
        Status status = ignored(
            CAUSE_OTHER,
            S("a loose .md file is not a skill; it must be SKILL.md in a folder of its own"));
        status.fix = own_folder_fix(w, path, path_stem(path));
        add_file(w, path, file->real_path, status)->skill.speculative = true;
    }
}

static Status skipped_name_barrier(const Walker *w, Str name)
{
    // Other programs' own folders are not the user's mistakes.
    Cause cause = str_in(name, ".system node_modules synced") ? CAUSE_INTENDED : CAUSE_OTHER;
    if (str_starts(name, "."))
        return ignored(cause, S("folders that start with a dot are skipped"));
    return ignored(cause, fmt(w->r->arena, "a folder named {q} is skipped", name));
}

// Why the agent does not go from `parent` into `child`, if it does not.
static Status barrier_before(const Walker *w, const Visit *parent, const Visit *child,
                             bool parent_is_skill)
{
    Resolver *r = w->r;
    const Walk *walk = w->walk;
    if (parent_is_skill && parent->depth > 0 && !walk->nested)
        return ignored(CAUSE_INTENDED, S("it is inside another skill's folder"));
    if (is_barred(parent))
        return parent->barrier;
    if (parent_is_skill && parent->depth == 0 && walk->root_file == ROOT_FILE_HIDES_REST) {
        Str file = path_join(r->arena, parent->path, S("SKILL.md"));
        Status status =
            ignored(w->plugin ? CAUSE_INTENDED : CAUSE_OTHER,
                    fmt(r->arena, "{} hides everything beside it", shown(r->loadout, file)));
        status.fix = own_folder_fix(w, file, S(""));
        return status;
    }
    if (name_matches_any(walk->skips, path_name(child->path)))
        return skipped_name_barrier(w, path_name(child->path));
    if (child->depth > walk->depth)
        return ignored(CAUSE_DEPTH,
                       fmt(r->arena, "it is too deep: only {} folder level{s} below {} {} searched",
                           walk->depth, shown(r->loadout, w->root->path),
                           walk->depth == 1 ? "is" : "are"));
    Str ignore_file = ignoring_file(r->arena, child->ignore_rules, child->path, true);
    if (ignore_file.len) {
        Status status =
            ignored(CAUSE_OTHER, fmt(r->arena, "{} excludes it", shown(r->loadout, ignore_file)));
        status.fix = fix_advice(
            fmt(r->arena, "Remove the rule from {}", shell_path(r->loadout, ignore_file)));
        return status;
    }
    if (walk->most_folders && w->reached.len >= walk->most_folders)
        return ignored(CAUSE_OTHER, fmt(r->arena, "the search stops after about {n} folders",
                                        walk->most_folders));
    return (Status){0};
}

static void queue_folder(Walker *w, const Visit *parent, const Child *folder, bool parent_is_skill)
{
    Arena *arena = w->r->arena;
    Visit *visit = NEW(arena, Visit);
    *visit = (Visit){
        .path = path_join(arena, parent->path, folder->name),
        .real_path = folder->real_path,
        .depth = parent->depth + 1,
        .ignore_rules = parent->ignore_rules,
        .is_link = folder->is_link,
        .in_skill = parent->in_skill || (parent_is_skill && parent->depth > 0),
    };
    if (str_is(folder->name, ".git"))
        return;
    visit->barrier = barrier_before(w, parent, visit, parent_is_skill);
    if (is_barred(visit) && visit->in_skill)
        visit->barrier.cause = CAUSE_INTENDED;
    if (!is_barred(visit) && visit->depth > MAX_NESTING)
        report(w, PROBLEM_UNREADABLE, visit->path,
               S("it is deeper than the limit of 64 folder levels"));
    else if (!is_barred(visit))
        PUSH(arena, w->reached, visit);
    else if (visit->depth <= MAX_NESTING &&
             (!w->walk->extension || looks_for_near_misses(w->r, w->source, w->plugin)))
        PUSH(arena, w->beyond, visit);
}

// A command or a subagent.
static void consider_single_file(const Walker *w, const Visit *visit, const Child *file)
{
    Str path = path_join(w->r->arena, visit->path, file->name);
    SingleFile single = {.source = w->source,
                         .plugin = w->plugin,
                         .root = w->root->path,
                         .path = path,
                         .child = file,
                         .depth = visit->depth};
    Status status;
    if (single_file_status(w->r, &single, &status))
        add_file(w, path, file->real_path, status)->skill.speculative =
            status.cause == CAUSE_WRONG_FILE;
}

static bool stands_for_a_folder(const Walker *w, const Visit *visit, const Child *child)
{
    if (visit->depth || child->kind != FILE_REGULAR || str_starts(child->name, ".") ||
        str_ends_nocase(child->name, S(".md")))
        return false;
    if (w->walk->extension && (!w->walk->depth || str_has(child->name, ".")))
        return false;
    return file_is_link_as_text(w->r, child->real_path);
}

static void consider_child(Walker *w, const Visit *visit, const Child *child, bool is_skill)
{
    const Walk *walk = w->walk;
    Arena *arena = w->r->arena;
    if (child->kind == FILE_MISSING) {
        if (child->is_link && visit->depth <= walk->depth)
            report_broken_link(w, path_join(arena, visit->path, child->name));
    } else if (child->kind == FILE_FOLDER) {
        queue_folder(w, visit, child, is_skill);
    } else if (!is_skill && stands_for_a_folder(w, visit, child)) {
        add_file(w, path_join(arena, visit->path, child->name), child->real_path, (Status){0});
    } else if (walk->extension) {
        if (!is_skill)
            consider_single_file(w, visit, child);
    } else if (!is_skill && !visit->in_skill && child->kind == FILE_REGULAR) {
        consider_stray_file(w, visit, child);
    }
}

static void visit_folder(Walker *w, Visit *visit)
{
    Resolver *r = w->r;
    const Folder *folder = folder_at_real_path(&r->disk->folders, visit->real_path);
    if (failed(folder->error) && !is_barred(visit))
        report(w, PROBLEM_UNREADABLE, visit->path, folder->error.cause);
    if (w->walk->obeys_ignore_files && !is_barred(visit))
        visit->ignore_rules = ignore_rules_in(&r->disk->folders, folder, visit->path,
                                              visit->depth > 0, visit->ignore_rules);

    bool has_skills = !w->walk->extension || (w->walk->folder_commands && visit->depth > 0);
    const Child *skill = has_skills ? skill_file_of(w, folder) : NULL;
    bool is_skill = skill && skill->kind != FILE_MISSING;
    if (is_skill) {
        Str path = path_join(r->arena, visit->path, S("SKILL.md"));
        add_file(w, path, skill->real_path, skill_file_status(w, visit, skill, path));
    }
    // A second way into a folder is a second path to its skill, and no more; but loose files
    // that do not count at the top do when a link leads back there.
    bool may_return = !visit->depth && w->walk->loose == LOOSE_BELOW_TOP;
    if ((visit->is_link && is_barred(visit)) ||
        (!may_return && !map_add(r->arena, &w->entered, visit->real_path)))
        return;
    bool owns_folder = is_skill && (visit->depth > 0 || w->walk->root_file == ROOT_FILE_HIDES_REST);
    FOR_EACH (child, folder->children)
        if (!is_skill || !str_eq(child.name, skill->name))
            consider_child(w, visit, &child, owns_folder);
}

static Str sort_key(const Item *item)
{
    Str below = path_below(item->path, item->skill.root);
    bool last = item->skill.source->walk->root_file == ROOT_FILE_LOADS_LAST && !str_has(below, "/");
    return last ? S("\xFF") : below;
}

// A command's name, or a skill's folder.
static Str collation_key(const Item *item)
{
    return item->skill.source->walk->extension ? item->name : path_parent(item->path);
}

static int by_collation(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    int order = locale_compare(collation_key(a), collation_key(b));
    if (!order)
        order = locale_compare(a->path, b->path);
    return order;
}

// The order of a depth-first walk through sorted folders, in which '/' comes before everything.
static int by_folder(const void *left, const void *right)
{
    Str a = sort_key(*(Item *const *)left);
    Str b = sort_key(*(Item *const *)right);
    int order = 0;
    while (!order && (a.len || b.len))
        order = str_cmp(str_cut(&a, '/'), str_cut(&b, '/'));
    return order;
}

static int by_path(const void *a, const void *b)
{
    return str_cmp((*(Item *const *)a)->path, (*(Item *const *)b)->path);
}

static int (*const COMPARISONS[])(const void *, const void *) = {
    [ORDER_BY_FOLDER] = by_folder, [ORDER_BY_PATH] = by_path, [ORDER_BY_COLLATION] = by_collation};

// A level at a time; the queue grows meanwhile.
static void visit_queue(Walker *w, const Visits *queue, size_t most)
{
    for (size_t next = 0; next < MIN(queue->len, most);) {
        Strs level = {0};
        for (size_t i = next; i < MIN(queue->len, most); i++)
            PUSH(w->r->arena, level, queue->at[i]->real_path);
        folders_list_ahead(w->r->context, &w->r->disk->folders, level);
        for (size_t end = next + level.len; next < end; next++)
            visit_folder(w, queue->at[next]);
    }
}

static void walk_folders(Walker *w, Str real_path)
{
    Visit *top = NEW(w->r->arena, Visit);
    *top = (Visit){.path = w->root->path, .real_path = real_path};
    PUSH(w->r->arena, w->reached, top);
    visit_queue(w, &w->reached, MAX_FOLDERS);
    if (w->reached.len > MAX_FOLDERS)
        report(w, PROBLEM_UNREADABLE, top->path,
               S("it holds more than the limit of 100,000 folders"));
    size_t allowance = NEAR_MISS_FOLDERS + NEAR_MISS_FOLDERS_PER_SKILL * w->reached.len;
    visit_queue(w, &w->beyond, allowance);
}

void walk_source(Resolver *r, const Source *source, const Location *location, const Plugin *plugin)
{
    Walker w = {.r = r, .source = source, .walk = source->walk, .root = location, .plugin = plugin};
    Items *items = source->kind == ITEM_SUBAGENT ? &r->agent->subagents : &r->agent->skills;
    size_t first = items->len;
    if (!path_is_there(r, location->path))
        return;
    FileKind kind = file_kind(r->overlay, location->path);
    if (kind == FILE_FOLDER)
        walk_folders(&w, folders_real_path(&r->disk->folders, location->path));
    else if (kind == FILE_MISSING && file_is_link(r->overlay, location->path))
        report_broken_link(&w, location->path);
    else if (kind != FILE_MISSING && str_ends(location->path, ".md") &&
             (w.walk->extension || w.walk->loose))
        add_file(&w, location->path, folders_real_path(&r->disk->folders, location->path),
                 (Status){0});
    else if (kind == FILE_REGULAR && !source->mistaken_for)
        report_if_link_as_text(r, location, plugin);
    if (items->len > first)
        stable_sort(items->at + first, items->len - first, sizeof(Item *),
                    COMPARISONS[w.walk->order]);
}

void walk_skill_file(Resolver *r, const Source *source, const Location *root, Str path,
                     Str real_path)
{
    Walker w = {.r = r, .source = source, .walk = source->walk, .root = root};
    Visit visit = {.path = path_parent(path), .real_path = path_parent(path), .depth = 1};
    Child file = {.name = path_name(path),
                  .real_path = real_path,
                  .kind = FILE_REGULAR,
                  .is_link = !str_eq(path, real_path) && file_is_link(r->overlay, path)};
    if (str_is(file.name, "SKILL.md"))
        add_file(&w, path, real_path, skill_file_status(&w, &visit, &file, path));
    else
        consider_stray_file(&w, &visit, &file);
}

void walk_single_file(Resolver *r, const Source *source, const Location *file)
{
    Location root = {.path = path_parent(file->path), .level = file->level};
    Walker w = {.r = r, .source = source, .walk = source->walk, .root = &root};
    add_file(&w, file->path, folders_real_path(&r->disk->folders, file->path), (Status){0});
}
