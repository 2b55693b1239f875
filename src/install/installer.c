// Opening a project or the home folder for the installer, and the reasons for not going on.
#include "install/installer.h"

#include "base/path.h"
#include "base/write.h"
#include "resolve/resolve.h"

bool installer_stop(Installer *installer, Stop stop, Str reason)
{
    if (installer->stop == STOP_NONE) {
        installer->stop = stop;
        installer->error = reason;
    }
    return false;
}

bool installer_check(Installer *installer, const char *verb, Str path, Error error)
{
    if (!failed(error))
        return true;
    return installer_fail(installer, "cannot {} {}: {}", verb,
                          installer_shown_path(installer, path),
                          error_text(installer->arena, error));
}

static bool deny_escape(Installer *installer, Str path)
{
    return installer_deny(installer, "'{}' " BOUNDARY_ERROR, path);
}

bool installer_open(Installer *installer, const Context *context, Str typed_root, Level level)
{
    Arena *arena = context->arena;
    *installer = (Installer){.context = context, .arena = arena, .disk = context->overlay};
    Str start = installer_typed_path(installer, typed_root);
    if (context->workspace.len &&
        !path_within(file_eventual_path(arena, ON_DISK, start), context->workspace))
        return deny_escape(installer, start);
    if (file_kind(context->overlay, start) != FILE_FOLDER)
        return installer_deny(installer, "'{}' is not a directory", start);
    if (level == LEVEL_USER && !context->home.len)
        return installer_deny(installer, "there is no home folder to work on; set HOME");
    Project *project = project_open(
        context, (ProjectScope){.start = file_real_path(arena, context->overlay, start),
                                .typed_root = typed_root,
                                .without_project = level == LEVEL_USER});
    installer->project = project;
    installer->scope = scope_new(context, project, level);
    installer->files = level == LEVEL_USER ? &project->home : &project->local;
    installer->notices = project->warnings;
    return true;
}

bool installer_require_manifest(Installer *installer)
{
    const Ledger *ledger = &installer->files->ledger;
    return installer_check(installer, "use", ledger->file, ledger->manifest_error);
}

bool installer_require_records(Installer *installer)
{
    if (!installer_require_manifest(installer))
        return false;
    const ProjectFiles *files = installer->files;
    return installer_check(installer, "use", files->lock_file, files->lock_error);
}

bool installer_require_reach(Installer *installer, Str path)
{
    if (scope_may_reach(installer->scope, path))
        return true;
    return deny_escape(installer, path);
}

static bool require_no_link(Installer *installer, Str path)
{
    if (!file_is_link(installer->disk, path))
        return true;
    if (!installer_require_reach(installer, path))
        return false;
    return installer_deny(installer,
                          "{} is a symlink, and the installer does not write through one",
                          installer_shown_path(installer, path));
}

bool installer_require_writable(Installer *installer)
{
    const InstallScope *scope = installer->scope;
    Str folder = scope->level == LEVEL_USER ? scope->base : installer->project->start;
    if (path_enters_git(folder))
        return installer_deny(installer, "'{}' is inside a .git folder", folder);
    FOR_EACH_FIELD (name, S(". tmp backups store profiles"), ' ')
        if (!require_no_link(installer, scope_state_path(scope, str_c(installer->arena, name))))
            return false;
    // People link their own dotfiles; a project's link may be a stranger's.
    if (scope->level == LEVEL_PROJECT && !require_no_link(installer, scope->files->ledger.file))
        return false;
    return require_no_link(installer, scope->files->lock_file);
}

Str installer_typed_path(const Installer *installer, Str typed)
{
    return path_join(installer->arena, installer->context->cwd, typed);
}

Str installer_shown_path(const Installer *installer, Str path)
{
    return scope_shown_path(installer->scope, path);
}

const Loadout *installer_resolve(const Installer *installer)
{
    const InstallScope *scope = installer->scope;
    ResolveOptions options = {.root = scope->root,
                              .project = installer->project,
                              .every_harness = true,
                              .without_project = scope->level == LEVEL_USER,
                              .without_home = scope->level == LEVEL_PROJECT,
                              .count_bodies_over = SIZE_MAX,
                              .for_inventory = true};
    return resolve(installer->context, &options);
}

const Inventory *installer_inventory(const Installer *installer)
{
    return installer_resolve(installer)->inventories.at[0];
}
