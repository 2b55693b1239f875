#include "install/site.h"

#include "base/path.h"
#include "format/limits.h"
#include "resolve/install_folder.h"

bool site_stop(Site *site, Stop stop, Str reason)
{
    if (site->stop == STOP_NONE) {
        site->stop = stop;
        site->error = reason;
    }
    return false;
}

bool site_check(Site *site, const char *verb, Str path, Error error)
{
    return !failed(error) || site_fail(site, "cannot {} {}: {}", verb, site_shown(site, path),
                                       error_text(site->arena, error));
}

bool site_open(const Context *context, Str typed_root, bool is_global, Site *site)
{
    Arena *arena = context->arena;
    *site = (Site){context, arena, context->overlay, is_global ? LEVEL_USER : LEVEL_PROJECT};
    Str root = site_typed_path(site, typed_root);
    if (!site_require_reach(site, root))
        return false;
    if (file_kind(context->overlay, root) != FILE_FOLDER)
        return site_deny(site, "'{}' is not a directory", root);
    if (is_global && !context->home.len)
        return site_deny(site, "there is no home folder to work on; set HOME");
    ProjectScope scope = {.start = file_real_path(arena, context->overlay, root),
                          .without_project = is_global};
    site->project = project_open(context, scope);
    site->files = *project_own_files(site->project);
    site->notices = site->project->warnings;
    site->root = site->project->root;
    site->base = site->files.folder;
    site->state = path_join(arena, site->base, S(".loadout"));
    site->manifest_file = site->files.ledger.file;
    // People link their own dotfiles; a project's link may be a stranger's.
    if (is_global)
        site->manifest_file = file_real_path(arena, context->overlay, site->manifest_file);
    site->lock_file = site->files.lock_file;
    return true;
}

bool site_read_manifest(Site *site)
{
    site->manifest = site->files.ledger.manifest;
    return site_check(site, "use", site->manifest_file, site->files.ledger.manifest_error);
}

bool site_read_lock(Site *site)
{
    site->lock = site->files.lock;
    return site_check(site, "use", site->lock_file, site->files.lock_error);
}

Str site_typed_path(const Site *site, Str typed)
{
    const Context *context = site->context;
    return path_join(site->arena, context->workspace.len ? context->workspace : context->cwd,
                     typed);
}

// Only links are looked at, and on the disk itself, since the overlay may hide where they lead.
bool site_may_reach(const Site *site, Str path)
{
    Str workspace = site->context->workspace;
    if (!workspace.len)
        return true;
    Str real = file_eventual_path(site->arena, ON_DISK, path);
    return path_within(real, workspace) ||
           (site->level == LEVEL_USER && path_within(real, site->base));
}

bool site_require_reach(Site *site, Str path)
{
    return site_may_reach(site, path) || site_deny(site, "'{}' escapes workspace boundary", path);
}

Str site_shown(const Site *site, Str path)
{
    if (!path_within(path, site->base) || path.len == site->base.len)
        return path;
    return fmt(site->arena, "{}{}", site->level == LEVEL_USER ? "~/" : "",
               path_below(path, site->base));
}

const char *site_option(const Site *site)
{
    return site->level == LEVEL_USER ? " --global" : "";
}

Str site_state_path(const Site *site, const char *below)
{
    return path_join(site->arena, site->state, str(below));
}

Str site_store(const Site *site, Str name)
{
    return path_join(site->arena, site_state_path(site, "store"), name);
}

Str site_destination(const Site *site, Str harness, Str name)
{
    const Harness *row = harness_find(harness);
    Str folder = row ? harness_install_folder(site->context, site->root, row, site->level) : S("");
    if (!folder.len)
        return folder;
    return path_join(site->arena, file_eventual_path(site->arena, ON_DISK, folder), name);
}

bool site_may_write_in(const Site *site, Str folder)
{
    Str below = str_lower(site->arena, fmt(site->arena, "/{}/", path_below(folder, site->base)));
    return path_within(folder, site->base) && folder.len > site->base.len &&
           !str_has(below, "/.git/") && !str_starts(below, "/.loadout/");
}

Map site_skill_folders(const Site *site)
{
    Map folders = {0};
    map_add(site->arena, &folders, site_state_path(site, "store"));
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        Strs paths = harness_skill_folders(site->context, site->root, harness, site->level);
        FOR_EACH (path, paths) {
            Str real = file_eventual_path(site->arena, ON_DISK, path);
            if (site_may_write_in(site, real))
                map_add(site->arena, &folders, real);
        }
    }
    return folders;
}
