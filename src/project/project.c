// Finds the project's root, and reads the files that belong to it. project.h gives the rules.
#include "project/project.h"

#include "base/file.h"
#include "base/path.h"

#define RECORD_NAMES "loadout.toml drskill.toml loadout.lock"
#define WEAKER_SIGNS POLICY_NAMES " .loadout/cache .drskill/cache"

// A container image's root is as far as any climb goes.
static bool is_top(const Context *context, Str folder)
{
    return path_is_root(folder) || str_eq(folder, context->system_root);
}

static bool holds_any(const Context *context, Str folder, Strs names)
{
    FOR_EACH (name, names)
        if (name.len && file_exists(context->overlay, path_join(context->arena, folder, name)))
            return true;
    return false;
}

Str find_marked_folder(const Context *context, Str folder, Strs markers)
{
    for (; !holds_any(context, folder, markers); folder = path_parent(folder))
        if (is_top(context, folder))
            return S("");
    return folder;
}

Str find_git_root(const Context *context, Str folder)
{
    return find_marked_folder(context, folder, strs_split(context->arena, S(".git"), ' '));
}

// Files there would be nobody's project, or anybody's.
static bool is_common_ground(const Context *context, Str folder)
{
    unsigned mode = file_mode(context->overlay, folder);
    return is_top(context, folder) || path_within(context->home, folder) || !mode || mode & S_IWOTH;
}

// From the starting folder up to the last that can be the project's.
static Strs search_path(const Context *context, ProjectScope scope)
{
    Str from = scope.start;
    if (scope.named.len && path_within(scope.start, scope.named))
        from = scope.named;
    Str top = find_git_root(context, from);
    if (!top.len)
        for (top = from; !is_top(context, top) && !is_common_ground(context, path_parent(top));)
            top = path_parent(top);
    Strs folders = {0};
    PUSH(context->arena, folders, scope.start);
    for (Str folder = scope.start; folder.len > top.len;) {
        folder = path_parent(folder);
        PUSH(context->arena, folders, folder);
    }
    return folders;
}

static Str first_holding(const Context *context, Strs folders, Str names)
{
    Strs list = strs_split(context->arena, names, ' ');
    FOR_EACH (folder, folders)
        if (holds_any(context, folder, list))
            return folder;
    return S("");
}

static Str choose_root(const Context *context, ProjectScope scope, Strs folders)
{
    Str root = first_holding(context, folders, S(RECORD_NAMES));
    if (root.len)
        return root;
    // A repository of dotfiles does not make the home folder the project of all below it.
    while (folders.len > 1 && path_within(context->home, LAST(folders)))
        folders.len--;
    root = first_holding(context, folders, S(WEAKER_SIGNS));
    if (root.len)
        return root;
    if (first_holding(context, (Strs){.at = &LAST(folders), .len = 1}, S(".git")).len)
        return LAST(folders);
    return scope.named.len ? scope.named : scope.start;
}

Str project_find_root(const Context *context, ProjectScope scope)
{
    return choose_root(context, scope, search_path(context, scope));
}

static Str at_place(Arena *arena, Str file, Error error)
{
    return fmt(arena, "{}: {}", file, error_text(arena, error));
}

static void keep_first_error(Arena *arena, Project *project, Str file, Error error)
{
    if (failed(error) && !project->error.len)
        project->error = at_place(arena, file, error);
}

static void add_acks(Arena *arena, Project *project, const Ledger *ledger, bool is_machines)
{
    keep_first_error(arena, project, ledger->file, ledger->acks_error);
    FOR_EACH (warning, ledger->warnings)
        PUSH(arena, project->warnings, at_place(arena, ledger->file, warning));
    FOR_EACH (ack, ledger->acks) {
        ack.is_machines = is_machines;
        PUSH(arena, project->acks, ack);
    }
}

// Takes the acks of our ledger and of drskill's. Returns ours, unless drskill's is alone.
static Ledger read_ledgers(Arena *arena, Project *project, Str folder, bool is_home)
{
    const char *dot = is_home ? "." : "";
    Ledger ours = ledger_read(arena, project->overlay,
                              path_join(arena, folder, fmt(arena, "{}loadout.toml", dot)));
    Ledger theirs = ledger_read(arena, project->overlay,
                                path_join(arena, folder, fmt(arena, "{}drskill.toml", dot)));
    add_acks(arena, project, &ours, is_home);
    add_acks(arena, project, &theirs, is_home);
    return theirs.exists && !ours.exists ? theirs : ours;
}

static Str cache_folder(Arena *arena, const Overlay *overlay, Str folder)
{
    Str ours = path_join(arena, folder, S(".loadout/cache"));
    Str theirs = path_join(arena, folder, S(".drskill/cache"));
    return file_exists(overlay, theirs) && !file_exists(overlay, ours) ? theirs : ours;
}

static ProjectFiles read_files(Arena *arena, Project *project, Str folder, bool is_home)
{
    ProjectFiles files = {
        .folder = folder,
        .ledger = read_ledgers(arena, project, folder, is_home),
        .cache = cache_folder(arena, project->overlay, folder),
        .lock_file =
            path_join(arena, folder, is_home ? S(".loadout/loadout.lock") : S("loadout.lock")),
    };
    files.lock_error = lockfile_read(arena, project->overlay, files.lock_file, &files.lock);
    return files;
}

void project_files_reread(Arena *arena, const Overlay *overlay, ProjectFiles *files)
{
    if (!files->folder.len)
        return;
    files->ledger = ledger_read(arena, overlay, files->ledger.file);
    files->lock_error = lockfile_read(arena, overlay, files->lock_file, &files->lock);
}

// Returns the nearest ledger that exists.
static Ledger read_project_files(Arena *arena, Project *project, Strs folders)
{
    project->local = read_files(arena, project, project->root, false);
    Ledger nearest = project->local.ledger;
    FOR_EACH (folder, folders) {
        if (folder.len >= project->root.len)
            continue;
        Ledger outer = read_ledgers(arena, project, folder, false);
        if (!nearest.exists)
            nearest = outer;
    }
    return nearest;
}

// An MCP client may choose any folder of the workspace, and must not get past its policy that way.
static void read_policies(const Context *context, Project *project, Str top)
{
    if (context->workspace.len && path_within(top, context->workspace))
        top = context->workspace;
    for (Str folder = project->start;; folder = path_parent(folder)) {
        policies_add(context->arena, context->overlay, folder, &project->policies);
        if (folder.len <= top.len)
            return;
    }
}

static const Project *open_outer(const Context *context, const Project *inner, Strs folders)
{
    FOR_EACH (folder, folders) {
        Str lock = path_join(context->arena, folder, S("loadout.lock"));
        if (folder.len < inner->root.len && file_exists(context->overlay, lock))
            return project_open(context, (ProjectScope){.start = folder, .without_home = true});
    }
    return NULL;
}

Project *project_open(const Context *context, ProjectScope scope)
{
    Arena *arena = context->arena;
    Strs folders = search_path(context, scope);
    Project *project = NEW(arena, Project);
    *project = (Project){.start = scope.start,
                         .root = choose_root(context, scope, folders),
                         .git_root = find_git_root(context, scope.start),
                         .overlay = context->overlay};
    read_policies(context, project, LAST(folders));
    Ledger in_force = {.settings = DEFAULT_SETTINGS};
    if (!scope.without_project) {
        in_force = read_project_files(arena, project, folders);
        project->outer = open_outer(context, project, folders);
    }
    if (!scope.without_home && context->home.len) {
        project->home = read_files(arena, project, context->home, true);
        if (scope.without_project)
            in_force = project->home.ledger;
    }
    keep_first_error(arena, project, in_force.file, in_force.settings_error);
    project->settings = in_force.settings;
    project->settings.project = project->root;
    project->settings.typed_root = scope.typed_root;
    return project;
}

const ProjectFiles *project_own_files(const Project *project)
{
    return project->local.folder.len ? &project->local : &project->home;
}
