// Finds the skills of a folder, an archive or a repository. All three are read through an overlay,
// so one search serves them.
#include "base/nearest.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/walk.h"
#include "format/frontmatter.h"
#include "format/limits.h"
#include "install/clone.h"
#include "install/gaps.h"
#include "install/line_ends.h"
#include "install/package.h"
#include "install/source_archive.h"

enum { LONGEST_NAME = 64, MAX_FOLDERS = 100000, MAX_SOURCE_BYTES = 1024 * MIB };

#define PACKAGE_FOLDERS "node_modules .venv venv"
#define SKIPPED_FOLDERS ".git " PACKAGE_FOLDERS " __pycache__ build dist .loadout .skillporter"

typedef struct {
    Installer *installer;
    const Origin *origin;
    Selection selection;
    Folders folders;
    const SourceArchive *archive; // One of these two, unless the source is a folder
    const Clone *clone;
    Str top, top_name; // A clone's or an archive's folder has no name of its own
    Str start;         // The folder in it that is searched
    Strs names, matched;
    Map taken_names; // In lower case
    size_t size;
    Packages found;
} Finder;

static bool is_valid_skill_name(Str name)
{
    return str_all(name, LOWER DIGITS "-") && name.len <= LONGEST_NAME && !str_starts(name, "-") &&
           !str_ends(name, "-") && !str_has(name, "--");
}

static Str declared_name(const Finder *f, Str folder, const Child *file)
{
    if (!path_within(file->real_path, folder))
        return S("");
    Arena scratch = {0};
    Str bytes = file_read(&scratch, f->folders.overlay, file->real_path, MAX_TEXT_BYTES).bytes;
    Str name = str_copy(f->installer->arena,
                        utf8_trim(value_get_text(document_parse(&scratch, bytes).fields, "name")));
    arena_free(&scratch);
    return name;
}

static Tree read_tree(const Finder *f, Str folder, TreeOptions options)
{
    if (f->archive)
        return source_archive_read(f->installer->arena, f->archive, folder, options);
    return tree_read(f->installer->arena, f->folders.overlay, folder, options);
}

static Strs submodules_in(const Finder *f, Str folder)
{
    return f->clone ? submodules_below(f->installer->arena, f->folders.overlay, folder) : (Strs){0};
}

static Package read_package(const Finder *f, Str name, Str folder)
{
    Arena *arena = f->installer->arena;
    Origin origin = *f->origin;
    if (origin.kind == ORIGIN_LOCAL)
        origin = origin_of_folder(f->installer->scope, folder);
    Tree tree = read_tree(f, folder, (TreeOptions){.keeps_bytes = true});
    Str checkout_hash = tree.hash;
    if (origin.kind == ORIGIN_LOCAL)
        tree = tree_with_shared_line_ends(f->installer->context, f->folders.overlay, folder, tree,
                                          f->selection.locked);
    Package package = package_of_tree(arena, name, tree, origin);
    package.checkout_hash = checkout_hash;
    package.path = path_below(folder, f->start);
    package.gaps = describe_gaps(arena, name, &tree, submodules_in(f, folder));
    if (f->selection.hashes_folders && !failed(tree.error))
        package.folder_hashes = folder_hashes(arena, f->folders.overlay, folder);
    if (f->selection.wants_tree_ids && f->clone)
        package.tree_id =
            clone_tree_id(f->installer->context, f->clone, path_below(folder, f->top));
    return package;
}

static bool add_skill(Finder *f, Str folder, const Child *file)
{
    Arena *arena = f->installer->arena;
    Str folder_name = str_eq(folder, f->top) ? f->top_name : path_name(folder);
    Str declared = declared_name(f, folder, file);
    Str name = is_valid_skill_name(declared) ? declared : folder_name;
    PUSH(arena, f->names, name);
    size_t matches = f->matched.len;
    FOR_EACH (wanted, f->selection.names)
        if (str_eq(wanted, name) || str_eq(wanted, folder_name) ||
            str_eq(wanted, path_below(folder, f->top)) ||
            str_eq(wanted, foreign_folder_name(arena, declared)))
            PUSH(arena, f->matched, wanted);
    if (f->selection.names.len && f->matched.len == matches)
        return true;
    if (!map_add(arena, &f->taken_names, str_lower(arena, name)) && !f->selection.allows_namesakes)
        return installer_fail(
            f->installer, "{} has two skills named '{}'; choose one by its path, as in --skill {q}",
            f->origin->canonical, name, path_below(folder, f->top));
    PUSH(arena, f->found, read_package(f, name, folder));
    const Tree *tree = &LAST(f->found).tree;
    if (f->archive && !installer_check(f->installer, "unpack", f->origin->path, tree->error))
        return false;
    f->size += tree->size;
    if (f->size > MAX_SOURCE_BYTES)
        return installer_fail(f->installer, "the skills of {} are over the limit of 1 GiB",
                              f->origin->canonical);
    return package_require_sound(f->installer, &LAST(f->found));
}

static bool search(Finder *f, Str start)
{
    FolderWalk walk = folder_walk(&f->folders, start, (WalkOptions){.includes_top = true});
    size_t folder_count = 0;
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        if (entry.kind != FILE_FOLDER || entry.is_link ||
            (entry.depth && str_in(entry.name, SKIPPED_FOLDERS))) {
            walk_skip(&walk);
            continue;
        }
        if (++folder_count > MAX_FOLDERS)
            return installer_fail(f->installer, "{} is over the limit of 100,000 folders",
                                  f->origin->canonical);
        const Child *file =
            folder_child(folder_at_real_path(&f->folders, entry.real_path), S("SKILL.md"));
        if (!file || file->kind == FILE_FOLDER)
            continue;
        walk_skip(&walk);
        if (!add_skill(f, entry.real_path, file))
            return false;
    }
    if (walk.unread.len)
        return installer_check(f->installer, "read", walk.unread.at[0].path,
                               walk.unread.at[0].error);
    return true;
}

static bool has_manifest(Finder *f)
{
    FolderWalk walk = folder_walk(&f->folders, f->start, (WalkOptions){0});
    size_t folder_count = 0;
    for (WalkEntry entry; folder_count <= MAX_FOLDERS && walk_next(&walk, &entry);) {
        folder_count += entry.kind == FILE_FOLDER;
        if (str_in(entry.name, "plugin.json marketplace.json gemini-extension.json"))
            return true;
        if (str_in(entry.name, ".git " PACKAGE_FOLDERS))
            walk_skip(&walk);
    }
    return false;
}

static bool is_package_folder(Str name)
{
    return str_in(name, PACKAGE_FOLDERS);
}

// Two plugins of one marketplace may well have skills of one name.
static bool read_plugin_source(Finder *f)
{
    PluginSource *source = f->selection.plugins;
    if (!source || !has_manifest(f))
        return false;
    TreeOptions options = {.keeps_bytes = true, .omits = is_package_folder};
    source->is_found = f->selection.allows_namesakes = true;
    source->name = str_eq(f->start, f->top) ? f->top_name : path_name(f->start);
    source->tree = read_tree(f, f->start, options);
    return true;
}

// Those inside a skill are that skill's gaps.
static void notice_unsearched_submodules(const Finder *f)
{
    Arena *arena = f->installer->arena;
    if (f->selection.names.len && strs_have_all(f->matched, f->selection.names))
        return;
    Strs all = submodules_in(f, f->start);
    Strs outside = {0};
    FOR_EACH (path, all) {
        bool is_in_skill = false;
        FOR_EACH (package, f->found)
            is_in_skill |= !package.path.len || path_within(path, package.path);
        if (!is_in_skill)
            PUSH(arena, outside, path);
    }
    if (outside.len)
        installer_notice(f->installer,
                         "loadout does not fetch submodules, so it did not look for skills in {}",
                         strs_sentence(arena, outside, 3));
}

static bool find_skills(Finder *f, const Overlay *overlay, Str top, Str top_name)
{
    Arena *arena = f->installer->arena;
    Str source = f->origin->canonical;
    f->folders = (Folders){.arena = arena, .overlay = overlay};
    f->top = top;
    f->top_name = top_name;
    Str start = file_real_path(arena, overlay, path_join(arena, top, f->origin->subpath));
    if (!path_within(start, top) || file_kind(overlay, start) != FILE_FOLDER)
        return f->selection.allows_none ||
               installer_fail(f->installer, "{} is not a folder inside the repository", source);
    f->start = start;
    bool has_plugins = read_plugin_source(f);
    if (!search(f, start))
        return false;
    if (f->selection.allows_none)
        return true;
    notice_unsearched_submodules(f);
    if (!f->names.len && !has_plugins)
        return installer_fail(f->installer, "{} holds no skill: no folder in it has a SKILL.md",
                              source);
    FOR_EACH (wanted, f->selection.names) {
        if (strs_have(f->matched, wanted))
            continue;
        Str hint = did_you_mean(arena, wanted, f->names);
        if (!hint.len)
            hint = fmt(arena, "; it has {}", strs_sentence(arena, f->names, 8));
        return installer_fail(f->installer, "{} has no skill '{}'{}", source, wanted, hint);
    }
    return true;
}

static bool find_in_folder(Finder *f)
{
    const Overlay *overlay = f->installer->disk;
    Str path = f->origin->path;
    FileKind kind = file_kind(overlay, path);
    if (kind == FILE_FOLDER)
        return find_skills(f, overlay, path, path_name(path));
    const char *cause =
        "it is not a folder, a SKILL.md, or a .zip, .skill, .tar, .tar.gz or .tgz file";
    if (kind == FILE_MISSING)
        cause = "there is no such file or folder";
    else if (str_ends(path, ".skillpack"))
        cause = "a pack is installed with 'loadout import'";
    return installer_fail(f->installer, "cannot use {}: {}", f->origin->canonical, cause);
}

static bool find_in_archive(Finder *f)
{
    Installer *installer = f->installer;
    Str path = f->origin->path;
    FileContent file = file_read(installer->arena, installer->disk, path, MAX_CONFIG_BYTES);
    if (!installer_check(installer, "read", path, file.error))
        return false;
    SourceArchive *archive = NEW(installer->arena, SourceArchive);
    Error error =
        source_archive_open(installer->arena, file.bytes, f->selection.keeps_mac_files, archive);
    if (!installer_check(installer, "unpack", path, error))
        return false;
    f->archive = archive;
    Str name = path_stem(path);
    str_eat_end(&name, ".tar");
    return find_skills(f, &archive->overlay, archive->overlay.folder, name);
}

static bool find_in_repository(Finder *f)
{
    Installer *installer = f->installer;
    Str ref = f->selection.commit.len ? f->selection.commit : f->origin->ref;
    Str name = f->origin->url;
    str_eat_end(&name, "/");
    str_eat_end(&name, ".git");
    str_eat_end(&name, "/");
    name = path_name(str_swap(installer->arena, name, ":", '/'));
    Clone *clone = NEW(installer->arena, Clone);
    Error error = clone_open(installer->context, &installer->clones,
                             (Wanted){.address = f->origin->address, .ref = ref}, clone);
    if (!installer_check(installer, "fetch", f->origin->url, error))
        return false;
    f->clone = clone;
    Str commit = revision_commit(clone->revision);
    bool is_found = find_skills(f, revision_overlay(clone->revision), clone->folder, name);
    if (f->selection.plugins)
        f->selection.plugins->commit = commit;
    for (size_t i = 0; i < f->found.len; i++) {
        f->found.at[i].commit = commit;
        f->found.at[i].is_pinned = clone->is_tag || ref_is_commit(ref, commit);
    }
    return is_found;
}

static bool find_in_origin(Finder *f)
{
    switch (f->origin->kind) {
    case ORIGIN_LOCAL:
        return find_in_folder(f);
    case ORIGIN_ARCHIVE:
        return find_in_archive(f);
    case ORIGIN_GIT:
    case ORIGIN_GITHUB:
        return find_in_repository(f);
    case ORIGIN_NONE:
        break;
    }
    return installer_fail(f->installer,
                          "{} has no upstream to fetch from, and no copy of it is here",
                          f->origin->canonical);
}

bool fetch_packages(Installer *installer, const Origin *origin, Selection selection,
                    Packages *packages)
{
    Origin settled = *origin;
    Finder f = {.installer = installer, .origin = &settled, .selection = selection};
    if (!origin_require_allowed(installer, origin) || !origin_settle_ref(installer, &settled) ||
        !find_in_origin(&f))
        return false;
    *packages = f.found;
    return true;
}
