// What a package says of itself, and which sources may be read. package_search.c reads them.
#include "install/package.h"

#include "base/path.h"
#include "format/file_names.h"
#include "format/frontmatter.h"
#include "format/limits.h"
#include "install/clone.h"
#include "project/fields.h"

Package package_of_tree(Arena *arena, Str name, Tree tree, Origin origin)
{
    Str path = {0};
    const Value *fields = NULL;
    if (tree_follow(arena, &tree, S("SKILL.md"), &path) == LEADS_INSIDE) {
        const TreeFile *file = tree_file(&tree, path);
        if (file && file->kind == TREE_FILE && file->bytes.len <= MAX_TEXT_BYTES)
            fields = document_parse(arena, file->bytes).fields;
    }
    // Only a map counts: in the wild, a list or a string under this key names Python packages.
    const Value *dependencies = value_get(fields, "metadata.dependencies");
    if (!value_is(dependencies, VALUE_MAP))
        dependencies = value_get(fields, "dependencies");
    return (Package){.name = name,
                     .tree = tree,
                     .origin = origin,
                     .description = value_get_text(fields, "description"),
                     .version = skill_version(fields),
                     .dependencies = text_map(arena, dependencies)};
}

Package self_package(Arena *arena)
{
    Tree tree = {0};
    PUSH(arena, tree.files, (TreeFile){.path = S("SKILL.md"), .bytes = str(SELF_SKILL)});
    tree_seal(arena, &tree);
    Str name = S(SELF_SKILL_NAME);
    Package package = package_of_tree(arena, name, tree, origin_none(arena, name));
    package.is_built_in = true;
    return package;
}

Strs package_files_under(Arena *arena, const Package *package, const char *folder)
{
    Strs paths = {0};
    FOR_EACH (file, package->tree.files)
        if (str_starts(file.path, folder))
            PUSH(arena, paths, file.path);
    return paths;
}

void package_notice_gaps(Installer *installer, const Package *package)
{
    FOR_EACH (sentence, package->gaps)
        PUSH(installer->arena, installer->notices, sentence);
}

bool package_require_sound(Installer *installer, const Package *package)
{
    if (!is_safe_name(package->name))
        return installer_fail(installer, "'{}' cannot be a skill's name", package->name);
    Error error = package->tree.error;
    // A line end in a name could make two different trees hash alike.
    FOR_EACH (file, package->tree.files)
        if (!failed(error) && has_control_character(file.path))
            error.cause =
                fmt(installer->arena, "'{}' has a control character in its name", file.path);
    TRY(error, check_collisions(installer->arena, &package->tree));
    if (failed(error))
        return installer_fail(installer, "cannot use the skill '{}': {}", package->name,
                              error.cause);
    return true;
}

bool package_follow_lock(Installer *installer, Package *package, const LockEntry *entry)
{
    FOR_EACH (path, entry->executables) {
        const TreeFile *file = tree_file(&package->tree, path);
        if (file && file->kind == TREE_FILE)
            package->tree.files.at[file - package->tree.files.at].is_executable = true;
    }
    package->follows_lock = true;
    package->commit = entry->commit;
    package->is_pinned = entry->commit.len;
    package->dependencies = entry->dependencies;
    package->is_built_in = str_is(entry->name, SELF_SKILL_NAME) &&
                           str_eq(package->tree.hash, self_package(installer->arena).tree.hash);
    Error error =
        origin_parse_canonical(installer->scope, entry->source, entry->ref, &package->origin);
    if (failed(error))
        return installer_fail(installer, "cannot use the locked source of '{}': {}", entry->name,
                              error.cause);
    return true;
}

void close_sources(Installer *installer)
{
    clones_close(installer->arena, &installer->clones);
}

// Git reads past the boundary, so under one a repository must be whole, and point nowhere else.
static bool require_confined_repository(Installer *installer, Str path)
{
    if (!installer->context->workspace.len)
        return true;
    FOR_EACH_FIELD (shape, S("{} {}/.git {}.git {}.git/.git"), ' ') {
        Str top = fmt(installer->arena, str_c(installer->arena, shape), path);
        bool points = file_kind(installer->disk, top) == FILE_REGULAR;
        FOR_EACH_FIELD (name, S("commondir objects/info/alternates"), ' ')
            points |= file_exists(installer->disk, path_join(installer->arena, top, name));
        FOR_EACH_FIELD (name, S("objects/pack refs HEAD"), ' ')
            points |=
                file_leaves_workspace(installer->disk, path_join(installer->arena, top, name));
        if (points)
            return installer_deny(
                installer, "'{}' points to another repository, and so " BOUNDARY_ERROR, path);
    }
    return true;
}

bool origin_require_allowed(Installer *installer, const Origin *origin)
{
    if (origin->path.len && !installer_require_reach(installer, origin->path))
        return false;
    if (!origin_is_git(origin))
        return true;
    if (origin->path.len)
        return require_confined_repository(installer, origin->path);
    if (installer->context->is_offline)
        return installer_deny(installer,
                              "remote sources are disabled, so {} was not fetched; launch with "
                              "--allow-writes or set LOADOUT_MCP_ALLOW_REMOTE=1",
                              origin->url);
    return true;
}

bool origin_settle_ref(Installer *installer, Origin *origin)
{
    if (!origin->place.len || !origin->subpath.len)
        return true;
    Str ref = origin->place;
    for (Tip tip; str_has(ref, "/"); ref = str_take(ref, str_find_last(ref, '/')))
        if (!failed(remote_tip(installer->context, &installer->clones, origin->address, ref, &tip)))
            break;
    return installer_check(installer, "use", origin->url,
                           origin_set_ref(installer->arena, origin, ref));
}

Selection selection_of_locked(const LockEntry *entry)
{
    Selection selection = {.commit = entry->commit, .allows_namesakes = true, .locked = entry};
    FOR_EACH (file, value_members(entry->file_hashes))
        selection.keeps_mac_files |= str_starts(path_name(file.key), "._");
    return selection;
}

bool origin_has_locked_content(const Installer *installer, const Origin *origin,
                               const LockEntry *entry)
{
    if (origin->kind == ORIGIN_NONE)
        return str_eq(entry->tree_hash, self_package(installer->arena).tree.hash);
    if (origin_is_git(origin) && !origin->path.len)
        return entry->commit.len > 0;
    // A failure to fetch is an answer here, and must not stop the command.
    Installer trial = *installer;
    trial.clones = (Map){0};
    Selection selection = selection_of_locked(entry);
    if (origin->kind != ORIGIN_LOCAL)
        PUSH(trial.arena, selection.names, entry->name);
    Packages packages = {0};
    fetch_packages(&trial, origin, selection, &packages);
    close_sources(&trial);
    FOR_EACH (package, packages)
        if (str_eq(package.tree.hash, entry->tree_hash))
            return true;
    return false;
}
