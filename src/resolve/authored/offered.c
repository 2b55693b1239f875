// The plugins that a source offers, for `inspect`. Where `lint` gives each file to one target, each
// plugin here is resolved by itself, since its verdict must cover all that it would install.
#include "base/sha256.h"
#include "format/limits.h"
#include "format/text.h"
#include "model/rules/hooks.h"
#include "model/rules/instructions.h"
#include "model/rules/skills.h"
#include "model/rules/subagents.h"
#include "resolve/agents/plugins.h"
#include "resolve/authored/survey.h"
#include "resolve/hooks.h"

enum { LONGEST_PATH = 256 };

const Harness *manifest_harness(const Manifest *manifest)
{
    static const struct {
        const char *ending, *harness;
    } vendors[] = {{.ending = "/.codex-plugin/plugin.json", .harness = "codex"},
                   {.ending = "/.cursor-plugin/plugin.json", .harness = "cursor"},
                   {.ending = "/gemini-extension.json", .harness = "gemini-cli"}};
    if (manifest->kind != MANIFEST_PLUGIN && manifest->kind != MANIFEST_FOREIGN)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (str_ends(manifest->path, vendors[i].ending))
            return harness_find(str(vendors[i].harness));
    return harness_find(S("copilot"));
}

Values manifest_declarations(Arena *arena, const Value *manifest)
{
    Values all = {0};
    PUSH(arena, all, manifest);
    FOR_EACH (extension, value_members(value_get(manifest, "extensions")))
        PUSH(arena, all, extension.value);
    return all;
}

Strs declared_skill_files(Survey *survey, const Manifest *manifest)
{
    Arena *arena = survey->arena;
    Strs files = {0};
    Values declarations = manifest_declarations(arena, manifest->config.meant);
    FOR_EACH (declared, declarations) {
        Strs paths = value_texts(arena, value_get(declared, "skills"));
        FOR_EACH (path, paths) {
            Str folder = path_join(arena, manifest->root, path);
            if (!path_within(folder, manifest->root))
                continue;
            Strs found = folder_glob(&survey->disk.folders, folder, S("SKILL.md"));
            if (!found.len)
                found = folder_glob(&survey->disk.folders, folder, S("*/SKILL.md"));
            FOR_EACH (file, found)
                PUSH(arena, files, file);
        }
    }
    return files;
}

// Where the agent has no rules of its own for such files, Claude Code's find them.
static const Source *source_of_kind(const Source *sources, ItemKind kind, const Source *otherwise)
{
    FOR_ROWS (source, sources, place.paths)
        if (source->kind == kind && !source->mistaken_for)
            return source;
    return otherwise;
}

static void add_declared(Resolver *r, const Plugin *plugin, Setting declared, bool has_defaults)
{
    const Harness *harness = r->harness;
    const Source *subagents = harness->subagents ? harness->subagents->sources : NULL;
    const Value *hooks = value_get(declared.value, "hooks");
    plugin_walk_paths(r, plugin,
                      source_of_kind(harness->sources, ITEM_COMMAND, &CLAUDE_PLUGIN_COMMANDS),
                      value_get(declared.value, "commands"), has_defaults ? "commands" : NULL);
    plugin_walk_paths(r, plugin, source_of_kind(subagents, ITEM_SUBAGENT, &CLAUDE_PLUGIN_SUBAGENTS),
                      value_get(declared.value, "agents"), has_defaults ? "agents" : NULL);
    if (hooks || has_defaults)
        add_plugin_hooks(r, plugin, hooks, declared.file);
    if (!r->loadout->is_linted && (has_defaults || value_get(declared.value, "mcpServers")))
        plugin_add_servers(r, plugin, declared);
}

static void add_context_files(Resolver *r, const Plugin *plugin, const Manifest *manifest)
{
    const Value *declared = value_get(manifest->config.meant, "contextFileName");
    Strs names =
        value_texts(r->arena, declared ? declared : value_string(r->arena, S("GEMINI.md")));
    FOR_EACH (name, names) {
        Location location = plugin_location(r, plugin, name);
        if (file_exists(r->overlay, location.path))
            add_instruction(r, &GEMINI_EXTENSION_CONTEXT, &location, plugin);
    }
}

void add_vendor_components(Resolver *r, const Target *target, const Manifest *manifest)
{
    Str name = target->name.len ? target->name : path_name(target->path);
    const Plugin *plugin = add_plugin(r, (Plugin){.id = name,
                                                  .name = name,
                                                  .folder = target->path,
                                                  .level = LEVEL_PROJECT,
                                                  .is_authored = true});
    Values declarations = manifest_declarations(r->arena, manifest->config.meant);
    FOR_EACH (declared, declarations)
        add_declared(r, plugin, (Setting){.value = declared, .file = manifest->path},
                     declared_index == 0);
    if (str_is(path_name(manifest->path), "gemini-extension.json"))
        add_context_files(r, plugin, manifest);
}

typedef struct {
    Survey *survey;
    Loadout *loadout;
    Scanner *scanner;
    Map seen; // The files that are scanned already
} NamedFiles;

static void scan_named_file(NamedFiles *named, Asset *asset, Str relative_path)
{
    Arena *arena = named->survey->arena;
    const Overlay *overlay = named->survey->overlay;
    Str path =
        file_real_path(arena, overlay, path_join(arena, named->loadout->root, relative_path));
    if (!path_within(path, named->loadout->root) || file_kind(overlay, path) != FILE_REGULAR ||
        !map_add(arena, &named->seen, path))
        return;
    FileContent read = file_read(arena, overlay, path, MAX_TEXT_BYTES);
    BundledFile *file = NEW(arena, BundledFile);
    *file = (BundledFile){.path = path, .content = classify_content(path, read.bytes)};
    file->digest = sha256(arena, content_is_text(file->content) ? text_normalize(arena, read.bytes)
                                                                : read.bytes);
    if (!named->scanner)
        named->scanner = scanner_new(arena);
    if (content_is_read(file->content))
        file->scan = scan_file_content(arena, named->scanner, read.bytes, file->content);
    else if (file->content != CONTENT_DATA)
        read.error.cause = S("it is compiled");
    if (file->scan.gave_up_at)
        read.error.cause = S("a line is too intricate for a pattern to finish");
    if (failed(read.error))
        PUSH(arena, named->loadout->problems,
             (Problem){.kind = PROBLEM_UNREADABLE, .path = path, .error = read.error});
    PUSH(arena, asset->bundle, file);
}

// A command has no folder of its own, and names its scripts and documents from the plugin's. Those
// are scanned as if it bundled them.
static void scan_named_files(Survey *survey, Loadout *loadout)
{
    NamedFiles named = {.survey = survey, .loadout = loadout};
    FOR_EACH (asset, loadout->assets) {
        map_add(survey->arena, &named.seen, asset->path);
        FOR_EACH (file, asset->bundle)
            map_add(survey->arena, &named.seen, file->path);
    }
    FOR_EACH (asset, loadout->assets) {
        Str rest = asset->document.text;
        for (size_t at; (at = str_find(rest, S("PLUGIN_ROOT"))) != NOT_FOUND;) {
            rest = str_skip(rest, at + strlen("PLUGIN_ROOT"));
            rest = str_skip(rest, str_span(rest, "}\"/"));
            Str path = str_take(rest, str_span(str_take(rest, LONGEST_PATH), ALNUM "_-./"));
            str_eat_end(&path, ".");
            scan_named_file(&named, asset, path);
        }
    }
    if (named.scanner)
        scanner_free(named.scanner);
}

const Loadout *resolve_offered_plugin(const Context *context, const OfferedPlugin *plugin)
{
    Survey *survey = survey_new(context);
    Target *target = NEW(context->arena, Target);
    *target = (Target){.kind = TARGET_PLUGIN,
                       .path = plugin->folder,
                       .folder = plugin->folder,
                       .named_folder = plugin->folder,
                       .named_path = plugin->folder,
                       .name = plugin->name,
                       .entry = plugin->entry,
                       .entry_file = plugin->entry_file};
    survey->reads_every_vendor = true;
    PUSH(context->arena, survey->targets, target);
    const Loadout *whole = resolve_survey(survey, SIZE_MAX);
    if (!whole->parts.len)
        return NULL;
    scan_named_files(survey, whole->parts.at[0]);
    return whole->parts.at[0];
}

typedef struct {
    Survey *survey;
    Str top;
    OfferedPlugins offered;
    Map folders; // Target, for each plugin that has a manifest
    Map listed;  // By name and folder, since each vendor has a marketplace of the same plugins
} Offers;

static Str remote_absence(Arena *arena, const Value *source)
{
    FOR_EACH_FIELD (key, S("repo url package command"), ' ')
        if (value_text(value_key(source, key)).len)
            return fmt(arena, "it comes from {}", value_key(source, key)->text);
    if (str_has(value_text(source), "://"))
        return fmt(arena, "it comes from {}", source->text);
    return S("its entry names no folder");
}

static OfferedPlugin offer_of_entry(const Offers *o, const Manifest *marketplace,
                                    const Value *entry)
{
    Arena *arena = o->survey->arena;
    OfferedPlugin plugin = {.name = value_get_text(entry, "name"), .entry_file = marketplace->path};
    Str source = marketplace_source(arena, marketplace->config.meant, entry);
    if (str_is(value_get_text(entry, "source.source"), "local"))
        source = value_get_text(entry, "source.path");
    else if (str_starts(value_get_text(entry, "source.url"), "./"))
        source = value_get_text(entry, "source.url");
    Str path =
        file_real_path(arena, o->survey->overlay, path_join(arena, marketplace->root, source));
    if (!source.len || str_has(source, "://"))
        plugin.absence = remote_absence(arena, value_get(entry, "source"));
    else if (!path_within(path, o->top))
        plugin.absence = fmt(arena, "its folder {} is outside the source", source);
    else if (file_kind(o->survey->overlay, path) != FILE_FOLDER)
        plugin.absence = fmt(arena, "its folder {} is not there", source);
    else
        plugin.folder = path;
    // An entry makes it a plugin of Claude Code's, whose reader also takes what the entry declares.
    if (marketplace->kind == MANIFEST_MARKETPLACE || !map_get(&o->folders, plugin.folder) ||
        value_get(entry, "hooks") || value_get(entry, "mcpServers"))
        plugin.entry = entry;
    return plugin;
}

static void offer_entries(Offers *o, const Manifest *marketplace)
{
    Arena *arena = o->survey->arena;
    if (!marketplace->config.meant)
        PUSH(arena, o->offered,
             (OfferedPlugin){.name = path_below(marketplace->path, o->top),
                             .absence = error_text(arena, marketplace->config.error)});
    FOR_EACH (entry, value_items(value_get(marketplace->config.meant, "plugins"))) {
        OfferedPlugin plugin = offer_of_entry(o, marketplace, entry);
        Str key = fmt(arena, "{}\n{}\n{}", plugin.name, plugin.folder, plugin.absence);
        bool declares = value_get(entry, "hooks") || value_get(entry, "mcpServers");
        if (map_add(arena, &o->listed, key) || (declares && plugin.folder.len))
            PUSH(arena, o->offered, plugin);
    }
}

static void offer_marketplaces(Offers *o, ManifestKind kind)
{
    FOR_EACH (target, o->survey->targets)
        if (target->kind == TARGET_MARKETPLACE && target_manifest(target, kind))
            offer_entries(o, target_manifest(target, kind));
}

OfferedPlugins find_offered_plugins(const Context *context, Str top)
{
    Arena *arena = context->arena;
    Offers o = {.survey = survey_new(context), .top = top};
    survey_search(o.survey, top);
    FOR_EACH (target, o.survey->targets) {
        read_manifests(o.survey, target);
        if (target->kind == TARGET_PLUGIN && target->manifests.len)
            *map_slot(arena, &o.folders, target->path) = target;
    }
    offer_marketplaces(&o, MANIFEST_MARKETPLACE);
    offer_marketplaces(&o, MANIFEST_FOREIGN);
    Map taken = {0};
    FOR_EACH (plugin, o.offered)
        map_add(arena, &taken, plugin.folder);
    FOR_EACH (folder, o.folders.items) {
        const Target *target = folder.value;
        if (!map_get(&taken, folder.key))
            PUSH(arena, o.offered,
                 (OfferedPlugin){.name = target->name.len ? target->name : path_name(folder.key),
                                 .folder = folder.key});
    }
    return o.offered;
}
