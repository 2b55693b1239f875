#include "install/package.h"

#include "base/folder.h"
#include "base/nearest.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/archive.h"
#include "format/file_names.h"
#include "format/frontmatter.h"
#include "format/limits.h"
#include "install/clone.h"
#include "project/fields.h"

enum { LONGEST_NAME = 64, MAX_FOLDERS = 100000, MAX_SOURCE_BYTES = 1024 * MIB };

#define SKIPPED_FOLDERS ".git node_modules .venv venv __pycache__ build dist .loadout .skillporter"

Str skill_version(const Value *frontmatter)
{
    const Value *version = value_get(frontmatter, "metadata.version");
    version = value_is_scalar(version) ? version : value_get(frontmatter, "version");
    return value_is_scalar(version) && version->text.len ? version->text : S("1.0.0");
}

Package package_of_tree(Arena *arena, Str name, Tree tree, Origin origin)
{
    Str path = {0};
    const TreeFile *file = tree_follow(arena, &tree, S("SKILL.md"), &path) == LEADS_INSIDE
                               ? tree_file(&tree, path)
                               : NULL;
    const Value *fields = file && file->bytes.len <= MAX_TEXT_BYTES
                              ? document_parse(arena, file->bytes).fields
                              : NULL;
    // Only a map counts: in the wild, a list or a string under this key names Python packages.
    const Value *dependencies = value_get(fields, "metadata.dependencies");
    if (!value_is(dependencies, VALUE_MAP))
        dependencies = value_get(fields, "dependencies");
    return (Package){name,
                     tree,
                     origin,
                     .description = value_get_text(fields, "description"),
                     .version = skill_version(fields),
                     .dependencies = text_map(arena, dependencies)};
}

Package self_package(Arena *arena)
{
    Tree tree = {0};
    PUSH(arena, tree.files, (TreeFile){S("SKILL.md"), .bytes = str(SELF_SKILL)});
    tree_seal(arena, &tree);
    Str name = S(SELF_SKILL_NAME);
    Package package = package_of_tree(arena, name, tree, origin_none(arena, name));
    package.is_built_in = true;
    return package;
}

bool package_is_sound(Site *site, const Package *package)
{
    if (!is_safe_name(package->name))
        return site_fail(site, "'{}' cannot be a skill's name", package->name);
    Error error = package->tree.error;
    // A line end in a name could make two different trees hash alike.
    FOR_EACH (file, package->tree.files)
        if (!failed(error) && has_control_character(file.path))
            error.cause = fmt(site->arena, "'{}' has a control character in its name", file.path);
    TRY(error, check_collisions(site->arena, &package->tree));
    return !failed(error) ||
           site_fail(site, "cannot use the skill '{}': {}", package->name, error.cause);
}

bool package_follow_lock(Site *site, Package *package, const LockEntry *entry)
{
    package->commit = entry->commit;
    package->is_pinned = entry->commit.len;
    package->dependencies = entry->dependencies;
    package->is_built_in = str_is(entry->name, SELF_SKILL_NAME) &&
                           str_eq(package->tree.hash, self_package(site->arena).tree.hash);
    Error error = origin_parse_canonical(site, entry->source, entry->ref, &package->origin);
    return !failed(error) ||
           site_fail(site, "cannot use the locked source of '{}': {}", entry->name, error.cause);
}

typedef struct {
    Site *site;
    const Origin *origin;
    Selection selection;
    Folders folders;
    Str top, top_name; // A clone's or an archive's folder has no name of its own
    Strs names, matched;
    size_t visits, size;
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
    Str name = str_copy(f->site->arena,
                        utf8_trim(value_get_text(document_parse(&scratch, bytes).fields, "name")));
    arena_free(&scratch);
    return name;
}

static bool add_skill(Finder *f, Str folder, const Child *file)
{
    Arena *arena = f->site->arena;
    Str folder_name = str_eq(folder, f->top) ? f->top_name : path_name(folder);
    Str name = declared_name(f, folder, file);
    name = is_valid_skill_name(name) ? name : folder_name;
    PUSH(arena, f->names, name);
    size_t matches = f->matched.len;
    FOR_EACH (wanted, f->selection.names)
        if (str_eq(wanted, name) || str_eq(wanted, folder_name) ||
            str_eq(wanted, path_below(folder, f->top)))
            PUSH(arena, f->matched, wanted);
    if (f->selection.names.len && f->matched.len == matches)
        return true;
    FOR_EACH (other, f->found)
        if (!f->selection.allows_twins && str_eq_nocase(other.name, name))
            return site_fail(
                f->site, "{} has two skills named '{}'; choose one by its path, as in --skill {q}",
                f->origin->canonical, name, path_below(folder, f->top));
    Tree tree = tree_read(arena, f->folders.overlay, folder, (TreeOptions){.keeps_bytes = true});
    Origin origin =
        f->origin->kind == ORIGIN_LOCAL ? origin_of_folder(f->site, folder) : *f->origin;
    PUSH(arena, f->found, package_of_tree(arena, name, tree, origin));
    if ((f->size += tree.size) > MAX_SOURCE_BYTES)
        return site_fail(f->site, "the skills of {} are over the limit of 1 GiB",
                         f->origin->canonical);
    return package_is_sound(f->site, &LAST(f->found));
}

static bool search(Finder *f, Str path, size_t depth)
{
    if (depth > MAX_NESTING || ++f->visits > MAX_FOLDERS)
        return site_fail(f->site, "{} is over the limit of 64 folder levels or 100,000 folders",
                         f->origin->canonical);
    const Folder *folder = folder_at_real_path(&f->folders, path);
    if (!site_check(f->site, "read", path, folder->error))
        return false;
    const Child *file = folder_child(folder, S("SKILL.md"));
    if (file && file->kind != FILE_FOLDER)
        return add_skill(f, path, file);
    FOR_EACH (child, folder->children)
        if (child.kind == FILE_FOLDER && !child.is_link && !str_in(child.name, SKIPPED_FOLDERS) &&
            !search(f, child.real_path, depth + 1))
            return false;
    return true;
}

static bool find_skills(Finder *f, const Overlay *overlay, Str top, Str top_name)
{
    Arena *arena = f->site->arena;
    Str source = f->origin->canonical;
    f->folders = (Folders){arena, overlay};
    f->top = top;
    f->top_name = top_name;
    Str start = file_real_path(arena, overlay, path_join(arena, top, f->origin->subpath));
    if (!path_within(start, top) || file_kind(overlay, start) != FILE_FOLDER)
        return site_fail(f->site, "{} is not a folder inside the repository", source);
    if (!search(f, start, 0))
        return false;
    if (!f->names.len)
        return site_fail(f->site, "{} holds no skill: no folder in it has a SKILL.md", source);
    FOR_EACH (wanted, f->selection.names) {
        if (strs_have(f->matched, wanted))
            continue;
        Str hint = did_you_mean(arena, wanted, f->names);
        return site_fail(f->site, "{} has no skill '{}'{}", source, wanted,
                         hint.len ? hint
                                  : fmt(arena, "; it has {}", strs_sentence(arena, f->names, 8)));
    }
    return true;
}

static bool find_in_folder(Finder *f)
{
    const Overlay *overlay = f->site->disk;
    Str path = f->origin->path;
    FileKind kind = file_kind(overlay, path);
    if (kind == FILE_FOLDER)
        return find_skills(f, overlay, path, path_name(path));
    return site_fail(f->site, "cannot use {}: {}", f->origin->canonical,
                     kind == FILE_MISSING ? "there is no such file or folder"
                     : str_ends(path, ".skillpack")
                         ? "a pack is installed with 'loadout import'"
                         : "it is not a folder, a SKILL.md, or a .zip, .tar, .tar.gz or .tgz file");
}

static bool find_in_archive(Finder *f)
{
    Site *site = f->site;
    Str path = f->origin->path;
    FileContent file = file_read(site->arena, site->disk, path, MAX_CONFIG_BYTES);
    if (!site_check(site, "read", path, file.error))
        return false;
    Tree members = archive_unpack(site->arena, file.bytes);
    if (!site_check(site, "unpack", path, members.error))
        return false;
    Overlay overlay = tree_overlay(S("/archive"));
    tree_mount(site->arena, &overlay, overlay.folder, &members);
    Str name = path_stem(path);
    str_eat_end(&name, ".tar");
    return find_skills(f, &overlay, overlay.folder, name);
}

static bool find_in_repository(Finder *f)
{
    Site *site = f->site;
    Str ref = f->selection.commit.len ? f->selection.commit : f->origin->ref;
    Str name = f->origin->url;
    str_eat_end(&name, "/");
    str_eat_end(&name, ".git");
    str_eat_end(&name, "/");
    name = path_name(str_swap(site->arena, name, ":", '/'));
    Clone *clone = OBTAIN(site->arena, &site->clones,
                          fmt(site->arena, "{} {}", ref, f->origin->address), Clone);
    if (!clone->revision && !site_check(site, "fetch", f->origin->url,
                                        clone_open(site->context, f->origin->address, ref, clone)))
        return false;
    bool is_found = find_skills(f, revision_overlay(clone->revision), clone->folder, name);
    for (size_t i = 0; i < f->found.len; i++) {
        f->found.at[i].commit = revision_commit(clone->revision);
        f->found.at[i].is_pinned = clone->is_tag || is_commit(ref);
    }
    return is_found;
}

void close_sources(Site *site)
{
    FOR_EACH (entry, site->clones.items)
        clone_close(site->arena, entry.value);
    site->clones = (Map){0};
}

// Git reads past the boundary, so under one a repository must be whole, and point nowhere else.
static bool repository_is_confined(Site *site, Str path)
{
    if (!site->context->workspace.len)
        return true;
    FOR_EACH_FIELD (shape, S("{} {}/.git {}.git {}.git/.git"), ' ') {
        Str top = fmt(site->arena, str_c(site->arena, shape), path);
        bool points = file_kind(site->disk, top) == FILE_REGULAR;
        FOR_EACH_FIELD (name, S("commondir objects/info/alternates"), ' ')
            points |= file_exists(site->disk, path_join(site->arena, top, name));
        FOR_EACH_FIELD (name, S("objects/pack refs HEAD"), ' ')
            points |= file_leaves_workspace(site->disk, path_join(site->arena, top, name));
        if (points)
            return site_deny(site, "'{}' points to another repository, and so " BOUNDARY_ERROR,
                             path);
    }
    return true;
}

bool origin_is_allowed(Site *site, const Origin *origin)
{
    if (origin->path.len)
        return site_require_reach(site, origin->path) &&
               (!origin_is_git(origin) || repository_is_confined(site, origin->path));
    return !origin_is_git(origin) || !site->context->is_offline ||
           site_deny(site,
                     "remote sources are disabled, so {} was not fetched; launch with "
                     "--allow-writes or set LOADOUT_MCP_ALLOW_REMOTE=1",
                     origin->url);
}

bool fetch_packages(Site *site, const Origin *origin, Selection selection, Packages *packages)
{
    Finder f = {site, origin, selection};
    if (origin->kind == ORIGIN_NONE)
        return site_fail(site, "{} has no upstream to fetch from, and no copy of it is here",
                         origin->canonical);
    bool is_found =
        origin_is_allowed(site, origin) && (origin_is_git(origin) ? find_in_repository(&f)
                                            : origin->kind == ORIGIN_ARCHIVE ? find_in_archive(&f)
                                                                             : find_in_folder(&f));
    *packages = f.found;
    return is_found;
}
