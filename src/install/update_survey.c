// Asks upstream. The refs of every repository are listed first, which is all that it takes when
// nothing changed. For a skill that is behind, the locked commit is fetched beside the newest: it
// is the merge's base, and tells where in the repository the skill was.
#include "base/path.h"
#include "format/line_diff.h"
#include "install/clone.h"
#include "install/foreign.h"
#include "install/local_edits.h"
#include "install/policy.h"
#include "install/update.h"

// A repository that a policy refuses is never contacted.
static bool admit(const Installer *installer, Update *update, const Origin *origin)
{
    Installer trial = *installer;
    Plan plan = {.installer = &trial};
    if (!origin_require_allowed(&trial, origin))
        return update_hold(update, UPDATE_FAILED, trial.error);
    policy_judge_origin(&trial, origin, &plan.violations);
    return plan_require_clear(&plan) || update_hold(update, UPDATE_BLOCKED, trial.error);
}

static void find_tip(Installer *installer, Update *update)
{
    const Origin *origin = &update->origin;
    Tip tip;
    Error error =
        remote_tip(installer->context, &installer->clones, origin->address, origin->ref, &tip);
    if (error.kind == ERROR_NO_SUCH_REF && update_changes_ref(update) && is_commit(origin->ref)) {
        update->state = UPDATE_BEHIND;
        return;
    }
    if (failed(error)) {
        update_hold(update, UPDATE_FAILED,
                    fmt(installer->arena, "cannot ask {}: {}", origin->url, error.cause));
        return;
    }
    update->commit = tip.commit;
    update->is_tag = tip.is_tag;
    update->later_tag = remote_later_release(
        remote_at(installer->context, &installer->clones, origin->address), tip);
    if (update_changes_ref(update) || !update->locked.commit.len ||
        !str_eq_nocase(str_take(tip.commit, update->locked.commit.len), update->locked.commit))
        update->state = UPDATE_BEHIND;
}

typedef struct {
    Packages packages; // Their paths are from the top of the repository
    Str error;
} Found;

// A failure is one skill's, and must not stop the command.
static Found search(Installer *installer, const Update *update, Str folder, Selection selection)
{
    Installer trial = *installer;
    Origin origin = update->origin;
    if (update->foreign)
        foreign_ask_for_hash(update->foreign->foreign, &selection);
    Found found = {0};
    origin.subpath = folder;
    selection.allows_namesakes = selection.allows_none = true;
    fetch_packages(&trial, &origin, selection, &found.packages);
    installer->clones = trial.clones;
    found.error = trial.error;
    for (size_t i = 0; i < found.packages.len; i++) {
        Str *path = &found.packages.at[i].path;
        *path = str_skip(path_join(trial.arena, fmt(trial.arena, "/{}", folder), *path), 1);
    }
    return found;
}

static Selection by_name(Arena *arena, Str name, Str commit)
{
    Selection selection = {.commit = commit};
    PUSH(arena, selection.names, name);
    return selection;
}

static void find_base(Installer *installer, Update *update)
{
    Arena *arena = installer->arena;
    const LockEntry *locked = &update->locked;
    if (update->is_foreign) {
        update_find_foreign_base(installer, update);
        return;
    }
    update->base = locked_upstream_outline(arena, locked);
    update->old_name = locked->name;
    if (!locked->commit.len)
        return;
    Found found = search(installer, update, update->origin.subpath,
                         by_name(arena, locked->name, locked->commit));
    FOR_EACH (package, found.packages) {
        if (found.packages.len > 1 && !str_eq(package.tree.hash, update->base.hash))
            continue;
        update->base = package.tree;
        update->has_base = true;
        update->old_name = package.name;
        update->old_folder = package.path;
        return;
    }
}

bool update_fetch_base(Installer *installer, Update *update)
{
    if (!update_is_held(update) && origin_is_git(&update->origin) &&
        admit(installer, update, &update->origin))
        find_base(installer, update);
    return update->has_base;
}

static Str folder_text(Str folder)
{
    return folder.len ? folder : S("the top folder");
}

static void take(Installer *installer, Update *update, Package package)
{
    update->new_folder = package.path;
    update->changed = tree_changed_paths(installer->arena, &update->base, &package.tree);
    update->commit = package.commit;
    package.name = update->locked.name;
    package.origin = update->origin;
    update->package = package;
}

static void report_move(Installer *installer, Update *update, Package package, bool follows)
{
    Arena *arena = installer->arena;
    take(installer, update, package);
    update->has_moved = true;
    if (!update->has_base)
        update->old_folder = update->origin.subpath;
    Str reason = fmt(arena, "upstream moved it from {} to {}", folder_text(update->old_folder),
                     folder_text(package.path));
    Origin *origin = &update->package.origin;
    if (origin->subpath.len && !path_within(package.path, origin->subpath)) {
        Str source = fmt(arena, "{}#{}", origin->url, package.path);
        Error error = origin_parse_canonical(installer->scope, source, origin->ref, origin);
        if (failed(error)) {
            update_hold(update, UPDATE_FAILED, fmt(arena, "{}, but {}", reason, error.cause));
            return;
        }
    }
    update->reason = reason;
    if (!follows) {
        update->state = UPDATE_MOVED;
        update_advise(installer, update, "--follow");
    }
}

// For the agents that have the skill now, and no others.
static void advise_addition(Installer *installer, Update *update, const Origin *origin, Str ref,
                            Str name)
{
    Buf command = buf_new(installer->arena);
    PUT(&command, "loadout add {q}", origin_declared(installer->arena, origin));
    if (ref.len)
        PUT(&command, " --ref {q}", ref);
    PUT(&command, " --skill={q}", name);
    FOR_EACH (target, update->locked.targets)
        PUT(&command, " --harness {q}", target);
    PUT(&command, "{}", scope_option(installer->scope));
    PUSH(installer->arena, update->advice, buf_str(&command));
}

static void report_rename(Installer *installer, Update *update, Package package)
{
    Arena *arena = installer->arena;
    Origin whole = update->origin;
    whole.subpath = S("");
    update_hold(
        update, UPDATE_RENAMED,
        fmt(arena, "upstream renamed it to '{}', in {}", package.name, folder_text(package.path)));
    update->new_folder = package.path;
    advise_addition(installer, update, &whole, whole.ref, package.name);
    update_advise_removal(installer, update);
}

static void report_deletion(Installer *installer, Update *update)
{
    update_hold(update, UPDATE_DELETED, S("upstream no longer has it"));
    update_advise_removal(installer, update);
    if (!update->has_base)
        return;
    update->reason =
        S("upstream no longer has it; remove it, or pin it to the commit that you have");
    advise_addition(installer, update, &update->origin, update->locked.commit, update->locked.name);
}

// As for git, it is the same file if over half of its bytes are.
static bool resembles(Arena *arena, const Tree *old, const Tree *now)
{
    const TreeFile *before = tree_file(old, S("SKILL.md"));
    const TreeFile *after = tree_file(now, S("SKILL.md"));
    if (!tree_file_is_text(before) || !tree_file_is_text(after))
        return false;
    LineDiff diff = line_diff(arena, before->bytes, after->bytes);
    size_t shared = before->bytes.len;
    FOR_EACH (change, diff.changes)
        for (size_t i = change.removed.start; i < change.removed.end; i++)
            shared -= diff.before.at[i].len;
    return 2 * shared > MAX(before->bytes.len, after->bytes.len);
}

// Skills tend to move together, so each revision is read whole only once.
static Found search_whole(Installer *installer, const Update *update, Str commit, Map *searched)
{
    Selection selection = {.commit = commit};
    if (update->foreign)
        foreign_ask_for_hash(update->foreign->foreign, &selection);
    Str key = fmt(installer->arena, "{} {} {} {} {}", update->origin.address, update->origin.ref,
                  commit, selection.wants_tree_ids, selection.hashes_folders);
    if (!map_get(searched, key))
        *OBTAIN(installer->arena, searched, key, Found) =
            search(installer, update, S(""), selection);
    return *(const Found *)map_get(searched, key);
}

// Only a folder that the locked commit lacks can be where the skill went.
static Packages arrivals(Installer *installer, const Update *update, Packages packages,
                         Map *searched)
{
    Map known = {0};
    Found before = {0};
    if (update->has_base)
        before = search_whole(installer, update, update->locked.commit, searched);
    FOR_EACH (package, before.packages)
        map_add(installer->arena, &known, package.path);
    Packages fresh = {0};
    FOR_EACH (package, packages)
        if (!map_get(&known, package.path))
            PUSH(installer->arena, fresh, package);
    return fresh;
}

static void look_elsewhere(Installer *installer, Update *update, bool follows_moves, Map *searched)
{
    Found found = search_whole(installer, update, S(""), searched);
    if (found.error.len) {
        update_hold(update, UPDATE_FAILED, found.error);
        return;
    }
    Packages fresh = arrivals(installer, update, found.packages, searched);
    FOR_EACH (package, fresh)
        if (str_eq(package.name, update->old_name)) {
            report_move(installer, update, package, follows_moves);
            return;
        }
    FOR_EACH (package, fresh)
        if (resembles(installer->arena, &update->base, &package.tree)) {
            report_rename(installer, update, package);
            return;
        }
    report_deletion(installer, update);
}

// Without the locked commit, only the name tells which skill is meant.
static Found find_in_place(Installer *installer, const Update *update)
{
    if (!update->has_base)
        return search(installer, update, update->origin.subpath,
                      by_name(installer->arena, update->locked.name, S("")));
    Found found = search(installer, update, update->old_folder, (Selection){0});
    if (found.packages.len && !str_eq(found.packages.at[0].path, update->old_folder))
        found.packages.len = 0;
    return found;
}

static void find_newest(Installer *installer, Update *update, bool follows_moves, Map *searched)
{
    Found found = find_in_place(installer, update);
    if (found.error.len)
        update_hold(update, UPDATE_FAILED, found.error);
    else if (found.packages.len > 1)
        update_hold(update, UPDATE_FAILED,
                    S("upstream has several skills of that name, and no longer the locked commit"));
    else if (!found.packages.len)
        look_elsewhere(installer, update, follows_moves, searched);
    else if (!str_eq(found.packages.at[0].name, update->old_name) &&
             (update->has_base || !update->foreign))
        report_rename(installer, update, found.packages.at[0]);
    else
        take(installer, update, found.packages.at[0]);
}

// One revision is open at a time, so the skills of one are read in a row.
static int by_revision(const void *left, const void *right)
{
    const Update *a = *(Update *const *)left;
    const Update *b = *(Update *const *)right;
    int order = str_cmp(a->origin.address, b->origin.address);
    return order ? order : str_cmp(a->locked.commit, b->locked.commit);
}

static Updates find_behind(Installer *installer, Updates updates)
{
    Arena *arena = installer->arena;
    Updates asked = {0};
    Strs addresses = {0};
    FOR_EACH (update, updates)
        if (update->state == UPDATE_CURRENT && admit(installer, update, &update->origin)) {
            PUSH(arena, asked, update);
            PUSH(arena, addresses, update->origin.address);
        }
    remotes_list(installer->context, &installer->clones, strs_unique(arena, addresses));
    Updates behind = {0};
    FOR_EACH (update, asked) {
        find_tip(installer, update);
        if (update->state == UPDATE_BEHIND)
            PUSH(arena, behind, update);
    }
    SORT(behind, by_revision);
    return behind;
}

void updates_survey(Installer *installer, Updates updates, bool follows_moves)
{
    Updates behind = find_behind(installer, updates);
    WantedList wanted = {0};
    Map searched = {0};
    FOR_EACH (update, behind) {
        Str address = update->origin.address;
        PUSH(installer->arena, wanted, (Wanted){.address = address, .ref = update->origin.ref});
        if (update->locked.commit.len)
            PUSH(installer->arena, wanted,
                 (Wanted){.address = address, .ref = update->locked.commit});
    }
    clones_fetch(installer->context, &installer->clones, wanted);
    FOR_EACH (update, behind)
        find_base(installer, update);
    FOR_EACH (update, behind)
        if (update->state == UPDATE_BEHIND)
            find_newest(installer, update, follows_moves, &searched);
}
