// Turns another installer's record into a source, and walks that source's versions from the newest.
#include "install/foreign.h"

#include "base/path.h"
#include "base/write.h"
#include "install/clone.h"

Error foreign_origin(const InstallScope *scope, const ForeignEntry *entry, Origin *origin)
{
    Arena *arena = scope->context->arena;
    Str source = is_git_address(entry->url) ? entry->url : entry->source;
    *origin = (Origin){0};
    if (str_is(entry->type, "local")) {
        source = path_join(arena, path_parent(entry->file), entry->source);
        return origin_parse(scope, source, S(""), scope->base, origin);
    }
    if (!foreign_is_from_git(entry))
        return new_error(arena, "it is of the type '{}', and no repository or folder", entry->type);
    if (!is_git_address(source) && str_is(entry->type, "gitlab"))
        source = fmt(arena, "https://gitlab.com/{}.git", source);
    else if (!is_git_address(source))
        source = fmt(arena, "github:{}", source);
    Error error = origin_parse(scope, source, entry->ref, scope->base, origin);
    if (entry->has_folder)
        origin->subpath = entry->folder;
    return TRY(error, origin_set_ref(arena, origin, origin->ref));
}

void foreign_ask_for_hash(const ForeignEntry *entry, Selection *selection)
{
    selection->wants_tree_ids = foreign_has_tree_id(entry);
    selection->hashes_folders = !selection->wants_tree_ids;
}

typedef struct {
    Installer *installer;
    const ForeignEntry *entry;
    const Origin *origin;
    const Tree *copy; // If it is set, this is looked for; otherwise the recorded hash
} Search;

static bool is_sought(const Search *s, const Package *package)
{
    const ForeignEntry *entry = s->entry;
    if (s->copy)
        return str_eq(foreign_as_installed(s->installer->arena, entry, package->tree, s->copy).hash,
                      s->copy->hash);
    if (foreign_has_tree_id(entry) && entry->hash.len)
        return str_eq_nocase(package->tree_id, entry->hash);
    return !entry->hash.len || folder_hashes_have(package->folder_hashes, entry->hash);
}

// `commit` is empty for the newest.
static RecordedVersion search_version(const Search *s, Str commit)
{
    Installer trial = *s->installer;
    Selection selection = {.commit = commit, .allows_namesakes = true, .allows_none = true};
    foreign_ask_for_hash(s->entry, &selection);
    if (!s->entry->has_folder)
        PUSH(trial.arena, selection.names, s->entry->name);
    Packages packages = {0};
    bool is_read = fetch_packages(&trial, s->origin, selection, &packages);
    s->installer->clones = trial.clones;
    if (!is_read)
        return (RecordedVersion){.state = RECORDED_IS_UNKNOWN, .error = trial.error};
    Str top = fmt(trial.arena, "/{}", s->origin->subpath);
    FOR_EACH (package, packages)
        if (is_sought(s, &package))
            return (RecordedVersion){.state = commit.len ? RECORDED_IS_EARLIER : RECORDED_IS_NEWEST,
                                     .package = package,
                                     .folder =
                                         str_skip(path_join(trial.arena, top, package.path), 1)};
    return (RecordedVersion){.state = RECORDED_IS_LOST};
}

static RecordedVersion search(const Search *s)
{
    Installer *installer = s->installer;
    RecordedVersion newest = search_version(s, S(""));
    if (newest.state == RECORDED_IS_NEWEST || !origin_is_git(s->origin))
        return newest;
    Wanted wanted = {.address = s->origin->address, .ref = s->origin->ref};
    Strs commits =
        clone_history(installer->context, &installer->clones, wanted, s->origin->subpath);
    FOR_EACH (commit, commits) {
        RecordedVersion earlier = search_version(s, commit);
        if (earlier.state == RECORDED_IS_EARLIER)
            return earlier;
    }
    return newest;
}

RecordedVersion foreign_find_recorded(Installer *installer, const ForeignEntry *entry,
                                      const Origin *origin)
{
    return search(&(Search){.installer = installer, .entry = entry, .origin = origin});
}

bool foreign_was_upstream(Installer *installer, const ForeignEntry *entry, const Origin *origin,
                          const Tree *copy)
{
    Search s = {.installer = installer, .entry = entry, .origin = origin, .copy = copy};
    return search(&s).state <= RECORDED_IS_EARLIER;
}

Str foreign_shared_copy(const Installer *installer, Str name, Strs harnesses)
{
    InstallScope *scope = installer->scope;
    Arena *arena = installer->arena;
    Str folder =
        file_eventual_path(arena, ON_DISK, path_join(arena, scope->base, S(".agents/skills")));
    Str path = path_join(arena, folder, name);
    if (!scope_may_write_in(scope, folder) || file_is_link(ON_DISK, path))
        return S("");
    FOR_EACH (harness, harnesses)
        if (str_eq(scope_destination(scope, harness, name), path))
            return path;
    return file_exists(installer->disk, path_join(arena, path, S("SKILL.md"))) ? path : S("");
}

ForeignEntry foreign_entry_for(const ForeignEntry *old, const Package *package, Str folder)
{
    ForeignEntry entry = *old;
    entry.folder = folder;
    entry.hash = foreign_has_tree_id(old) ? package->tree_id : package->folder_hashes.as_is;
    return entry;
}

void foreign_plan_lock(Plan *plan, const ForeignLock *lock, Str text)
{
    Str path = lock->path;
    Installer *installer = plan->installer;
    Str real = file_real_path(installer->arena, ON_DISK, path);
    if (path_within(real, installer->scope->base) && !path_enters_git(real))
        PUSH(installer->arena, plan->edits,
             (Edit){.kind = EDIT_WRITE,
                    .path = real,
                    .bytes = text,
                    .expected = expect_file(installer->arena, lock->text)});
    else
        installer_notice(installer, "{} was not changed, since it lies outside {}", path,
                         installer->scope->base);
}

bool foreign_has_upstream(const InstallScope *scope, const ForeignEntry *entry, Str source)
{
    Origin origin;
    return !failed(foreign_origin(scope, entry, &origin)) && origin_is_git(&origin) &&
           str_eq(origin.url, str_cut(&source, '#'));
}

bool foreign_plan_removal(Plan *plan, const LockEntry *removed)
{
    Installer *installer = plan->installer;
    ForeignLock lock =
        foreign_lock_read(installer->context, inventory_foreign_lock_path(installer->scope));
    FOR_EACH (item, lock.entries.items) {
        const ForeignEntry *entry = item.value;
        if (!str_eq(entry->name, removed->name) ||
            !foreign_has_upstream(installer->scope, entry, removed->source))
            continue;
        Str text = lock.text;
        if (!installer_check(installer, "change", lock.path,
                             foreign_lock_remove(installer->arena, &text, entry)))
            return false;
        foreign_plan_lock(plan, &lock, text);
        break;
    }
    return true;
}

void foreign_notice_inner_lock(Installer *installer)
{
    const Project *project = installer->project;
    Str path = path_join(installer->arena, project->start, S(PROJECT_SKILLS_LOCK));
    if (installer->scope->level == LEVEL_PROJECT && !str_eq(project->start, project->root) &&
        file_exists(installer->disk, path))
        installer_notice(installer,
                         "{} was not read, since it is not in the project's root; an empty "
                         "loadout.toml beside it makes its folder a project",
                         installer_shown_path(installer, path));
}
