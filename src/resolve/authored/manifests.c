// Reads a target's manifests, and gathers what the checks need to know about the files around them.
#include "base/path.h"
#include "base/sha256.h"
#include "format/json.h"
#include "format/limits.h"
#include "format/text.h"
#include "resolve/authored/survey.h"

enum { MAX_PLUGIN_FILES = 100000, MAX_EXTENSION_JSON = 256 * 1024 };

static bool leads_out(Survey *s, Str path, Str root)
{
    if (file_is_link(s->overlay, path) && !file_exists(s->overlay, path))
        path = path_join(s->arena, path_parent(path), file_link_target(s->arena, s->overlay, path));
    return !path_within(file_eventual_path(s->arena, s->overlay, path), root);
}

static void probe(Survey *s, Manifest *manifest, Str relative_path)
{
    Str path = path_join(s->arena, manifest->root, relative_path);
    if (!relative_path.len || path_is_absolute(relative_path) || map_get(&manifest->probes, path))
        return;
    Probe *found = OBTAIN(s->arena, &manifest->probes, path, Probe);
    found->kind = file_kind(s->overlay, path);
    found->escapes = manifest_is_of_agent_plugin(manifest) && found->kind != FILE_MISSING &&
                     leads_out(s, path, manifest->root);
    found->has_manifest = manifest->kind == MANIFEST_MARKETPLACE && found->kind == FILE_FOLDER &&
                          file_exists(s->overlay, path_join(s->arena, path, S(CLAUDE_MANIFEST)));
}

static void probe_pointers(Survey *s, Manifest *manifest, const Value *holder, Str folder)
{
    FOR_EACH_FIELD (field, S(CLAUDE_POINTERS), ' ') {
        Values paths = claude_pointer_paths(s->arena, holder, field);
        FOR_EACH (path, paths)
            probe(s, manifest, fmt(s->arena, "{}/{}", folder, path->text));
    }
}

// To tell whether the manifest hides one, or one is misplaced.
static void probe_usual_folders(Survey *s, Manifest *manifest)
{
    const Folder *root = folder_at_real_path(&s->disk.folders, manifest->root);
    const Folder *own = folder_at(&s->disk.folders, path_parent(manifest->path));
    FOR_EACH_FIELD (name, S(CLAUDE_FOLDERS), ' ') {
        if (folder_child(root, name))
            probe(s, manifest, name);
        if (folder_child(own, name))
            probe(s, manifest, fmt(s->arena, ".claude-plugin/{}", name));
    }
}

static void probe_entries(Survey *s, Manifest *manifest)
{
    Values entries = value_items(value_get(manifest->config.meant, "plugins"));
    FOR_EACH (entry, entries) {
        Str source = marketplace_source(s->arena, manifest->config.meant, entry);
        probe(s, manifest, source);
        if (source.len)
            probe_pointers(s, manifest, entry, source);
    }
}

static void probe_program(Survey *s, Manifest *manifest, const Value *entry)
{
    Str command = value_get_text(entry, "command");
    Str folder = value_get_text(entry, "cwd");
    if (str_starts(command, "./"))
        probe(s, manifest, command);
    probe(s, manifest, str_replace(s->arena, folder, "${PLUGIN_ROOT}", S(".")));
}

static void probe_named_paths(Survey *s, Manifest *manifest)
{
    const Value *root = manifest->config.meant;
    if (manifest->kind == MANIFEST_MARKETPLACE)
        probe_entries(s, manifest);
    if (manifest->kind == MANIFEST_CLAUDE_PLUGIN) {
        probe_pointers(s, manifest, root, S("."));
        probe_usual_folders(s, manifest);
    }
    if (manifest->kind == MANIFEST_MCP)
        FOR_EACH (server, value_members(value_get(root, "mcpServers")))
            probe_program(s, manifest, server.value);
    if (manifest->kind == MANIFEST_HOOKS)
        FOR_EACH (event, value_members(value_get(root, "hooks")))
            FOR_EACH (handler, value_items(event.value))
                probe_program(s, manifest, handler);
}

// Reads a file once, and finds out what is at the paths that it names.
static Manifest *manifest_at(Survey *survey, ManifestKind kind, Str path, Str root)
{
    Arena *arena = survey->arena;
    Manifest *manifest =
        OBTAIN(arena, &survey->manifests, fmt(arena, "{}:{}", (size_t)kind, path), Manifest);
    if (manifest->kind)
        return manifest;
    FileContent file = file_read(arena, survey->overlay, path, MAX_CONFIG_BYTES);
    *manifest = (Manifest){
        .kind = kind, .path = path, .root = root, .text = text_normalize(arena, file.bytes)};
    manifest->digest = sha256(arena, manifest->text);
    if (failed(file.error))
        manifest->config.error = file.error;
    else
        manifest->config = config_parse(arena, file.bytes, SYNTAX_BOM);
    manifest->is_beside_plugin =
        kind == MANIFEST_MCP &&
        file_exists(survey->overlay, path_join(arena, root, S("plugin.json")));
    probe_named_paths(survey, manifest);
    return manifest;
}

// Entries that pick skills out of the marketplace's own folder are left out: those skills are found
// where they lie.
Strs listed_plugins(Survey *survey, Str folder)
{
    Arena *arena = survey->arena;
    const Manifest *marketplace = manifest_at(
        survey, MANIFEST_MARKETPLACE, path_join(arena, folder, S(CLAUDE_MARKETPLACE)), folder);
    Values entries = value_items(value_get(marketplace->config.meant, "plugins"));
    Strs paths = {0};
    FOR_EACH (entry, entries) {
        Str source = marketplace_source(arena, marketplace->config.meant, entry);
        if (!source.len || manifest_probe(arena, marketplace, source).kind != FILE_FOLDER)
            continue;
        Str path = folders_real_path(&survey->disk.folders, path_join(arena, folder, source));
        if (!path_within(path, folder) || (str_eq(path, folder) && value_get(entry, "skills")))
            continue;
        *OBTAIN(arena, &survey->entries, path, Setting) =
            (Setting){.value = entry, .file = marketplace->path};
        PUSH(arena, paths, path);
    }
    return paths;
}

static bool is_there(const Survey *s, Str path)
{
    return file_exists(s->overlay, path) || file_is_link(s->overlay, path);
}

bool is_vendor_folder(Str name)
{
    return str_starts(name, ".") && str_ends(name, "-plugin");
}

// Where below a folder of this name another vendor keeps its manifests; NULL if none does.
static const char *foreign_manifest_place(Str folder_name)
{
    if (is_vendor_folder(folder_name) && !str_is(folder_name, ".claude-plugin"))
        return "";
    if (str_is(folder_name, ".agents"))
        return "plugins/";
    if (str_is(folder_name, ".github"))
        return "plugin/";
    return NULL;
}

Strs foreign_manifests(Survey *survey, const Folder *folder, const char *name)
{
    Strs found = {0};
    FOR_EACH (child, folder->children) {
        if (str_is(child.name, "gemini-extension.json") && str_is(str(name), "plugin.json"))
            PUSH(survey->arena, found, path_join(survey->arena, folder->real_path, child.name));
        const char *place = foreign_manifest_place(child.name);
        if (!place)
            continue;
        Str path = fmt(survey->arena, "{}/{}/{}{}", folder->real_path, child.name, place, name);
        if (is_there(survey, path))
            PUSH(survey->arena, found, path);
    }
    return found;
}

Str manifest_root(Str path)
{
    Str folder = path_parent(path);
    if (str_ends(folder, "/.agents/plugins") || str_ends(folder, "/.github/plugin"))
        return path_parent(path_parent(folder));
    if (is_vendor_folder(path_name(folder)))
        return path_parent(folder);
    return folder;
}

// Whether a plugin.json that nobody asked for by name is meant as Agent Plugins'.
static bool is_portable_manifest(Survey *survey, Str path)
{
    const Value *root = manifest_at(survey, MANIFEST_PLUGIN, path, path_parent(path))->config.meant;
    Str schema = value_get_text(root, "$schema");
    if (schema.len)
        return str_has(schema, "agent-plugins");
    FOR_EACH (member, value_members(root))
        if (!str_in(member.key, AGENT_PLUGINS_FIELDS " displayName"))
            return false;
    return true;
}

static Manifest *add_manifest(Survey *s, Target *target, ManifestKind kind, Str relative_path)
{
    Str path = path_join(s->arena, target->folder, relative_path);
    if (!path_within(path, target->folder) || !is_there(s, path))
        return NULL;
    Manifest *manifest = manifest_at(s, kind, path, target->folder);
    PUSH(s->arena, target->manifests, manifest);
    if (!target->name.len)
        target->name = value_get_text(manifest->config.meant, "name");
    return manifest;
}

static void add_parts(Survey *s, Target *target, ManifestKind kind, Str usual, Values declared)
{
    Strs paths = {0};
    PUSH(s->arena, paths, usual);
    FOR_EACH (path, declared)
        if (str_ends(path->text, ".json"))
            PUSH(s->arena, paths, path->text);
    paths = strs_unique(s->arena, paths);
    FOR_EACH (path, paths)
        add_manifest(s, target, kind, path);
}

static void add_claude_manifests(Survey *s, Target *target)
{
    Manifest *manifest = add_manifest(s, target, MANIFEST_CLAUDE_PLUGIN, S(CLAUDE_MANIFEST));
    if (!manifest && !target->entry)
        return;
    const Value *root = manifest ? manifest->config.meant : target->entry;
    if (!target->name.len)
        target->name = value_get_text(root, "name");
    add_parts(s, target, MANIFEST_CLAUDE_HOOKS, S("./hooks/hooks.json"),
              claude_pointer_paths(s->arena, root, S("hooks")));
    add_parts(s, target, MANIFEST_CLAUDE_PART, S("./.lsp.json"),
              claude_pointer_paths(s->arena, root, S("lspServers")));
}

static void add_portable_manifests(Survey *s, Target *target)
{
    const Manifest *manifest = add_manifest(s, target, MANIFEST_PLUGIN, S("plugin.json"));
    add_manifest(s, target, MANIFEST_MCP, S("mcp.json"));
    if (manifest && str_has(value_get_text(manifest->config.meant, "$schema"), "/1.1.0/"))
        add_manifest(s, target, MANIFEST_HOOKS, S("hooks.json"));
}

static void add_plugin_manifests(Survey *s, Target *target)
{
    const Folder *folder = folder_at_real_path(&s->disk.folders, target->path);
    bool is_portable =
        folder_child(folder, S("plugin.json")) &&
        (target->is_certain ||
         is_portable_manifest(s, path_join(s->arena, target->path, S("plugin.json"))));
    if (is_portable)
        add_portable_manifests(s, target);
    else
        add_manifest(s, target, MANIFEST_FOREIGN, S("plugin.json"));
    add_claude_manifests(s, target);
    Strs others = foreign_manifests(s, folder, "plugin.json");
    FOR_EACH (path, others)
        add_manifest(s, target, MANIFEST_FOREIGN, path);
}

void read_manifests(Survey *survey, Target *target)
{
    bool is_claudes = str_eq(path_parent(target->path), target->folder) ||
                      str_ends(target->path, "/" CLAUDE_MARKETPLACE);
    if (target->kind == TARGET_PLUGIN)
        add_plugin_manifests(survey, target);
    if (target->kind == TARGET_MARKETPLACE)
        add_manifest(survey, target, is_claudes ? MANIFEST_MARKETPLACE : MANIFEST_FOREIGN,
                     target->path);
    if (target->kind == TARGET_PLUGIN_MCP)
        add_manifest(survey, target, MANIFEST_MCP, target->path);
}

static const Value *extension_json(Survey *s, const Target *target, PluginFile file)
{
    Str below = path_below(file.path, target->path);
    Str top = str_cut(&below, '/');
    if (!below.len || !str_ends(below, ".json") || !str_has(top, ".") || str_starts(top, ".") ||
        file.escapes)
        return NULL;
    FileContent content = file_read(s->arena, s->overlay, file.path, MAX_EXTENSION_JSON);
    return json_parse(s->arena, content.bytes).root;
}

void list_plugin_files(Survey *survey, Target *target, Loadout *loadout)
{
    WalkOptions options = {.most_entries = MAX_PLUGIN_FILES};
    FolderWalk walk = folder_walk(&survey->disk.folders, target->path, options);
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        if (str_is(entry.name, ".git")) {
            walk_skip(&walk);
            continue;
        }
        PluginFile file = {.path = entry.path, .kind = entry.kind, .is_link = entry.is_link};
        file.escapes = entry.is_link && leads_out(survey, file.path, target->path);
        file.value = extension_json(survey, target, file);
        PUSH(survey->arena, target->files, file);
    }
    if (walk.is_cut_short) {
        Error error = {.cause = S("it holds more than the limit of 100,000 files and folders"),
                       .kind = ERROR_LIMIT};
        PUSH(survey->arena, walk.unread, (UnreadFolder){.path = target->path, .error = error});
    }
    FOR_EACH (folder, walk.unread)
        PUSH(survey->arena, loadout->problems,
             (Problem){.kind = PROBLEM_UNREADABLE, .path = folder.path, .error = folder.error});
}
