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

// A new loadout.toml would silently take over from the settings in a drskill.toml that is alone.
static Str ledger_in_force(const Site *site)
{
    const Overlay *overlay = site->disk;
    const char *dot = site->level == LEVEL_USER ? "." : "";
    Str ours = path_join(site->arena, site->base, fmt(site->arena, "{}loadout.toml", dot));
    Str theirs = path_join(site->arena, site->base, fmt(site->arena, "{}drskill.toml", dot));
    Str chosen = file_exists(overlay, theirs) && !file_exists(overlay, ours) ? theirs : ours;
    // People link their own dotfiles; a project's link may be a stranger's.
    return site->level == LEVEL_USER ? file_real_path(site->arena, overlay, chosen) : chosen;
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
    site->root = file_real_path(arena, context->overlay, root);
    site->base = is_global ? context->home : site->root;
    site->state = path_join(arena, site->base, S(".loadout"));
    site->manifest_file = ledger_in_force(site);
    site->lock_file = path_join(arena, is_global ? site->state : site->base, S("loadout.lock"));
    return true;
}

bool site_read_manifest(Site *site)
{
    Str path = site->manifest_file;
    FileContent file = file_read(site->arena, site->disk, path, MAX_CONFIG_BYTES);
    return (file.missing || site_check(site, "read", path, file.error)) &&
           site_check(site, "use", path, manifest_parse(site->arena, file.bytes, &site->manifest));
}

bool site_read_lock(Site *site)
{
    return site_check(site, "use", site->lock_file,
                      lockfile_read(site->arena, site->disk, site->lock_file, &site->lock));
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
