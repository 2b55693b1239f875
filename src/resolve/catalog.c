// Walks a folder for every SKILL.md, reads them on all cores, and decides which of them count.
//
// A path in the layout of Claude Code's plugin store is a plugin's skill, and one version of each
// plugin is served. Any other skill is named after its folder, and of two such the last counts.
#include "resolve/catalog.h"

#include "base/parallel.h"
#include "base/walk.h"
#include "format/semver.h"
#include "resolve/resolver.h"

// Of "marketplace/plugin/version/skills" in a walk.
enum { SKILLS_FOLDER_DEPTH = 4 };

typedef struct {
    const Context *context;
    const CatalogOptions *options;
    Catalog catalog;
    Agent *agent;
    Map versions; // Strs, by plugin id: the versions that have a skills folder, in byte order
} CatalogWalk;

// The asset keeps the path by which it was reached, since a linked skill is named after the link.
static void add_file(CatalogWalk *w, const WalkEntry *entry)
{
    Arena *arena = w->context->arena;
    Str path = path_join(arena, w->options->folder, entry->relative);
    Item *item = NEW(arena, Item);
    *item = (Item){.kind = ITEM_SKILL,
                   .agent = w->agent,
                   .name = path_name(path_parent(path)),
                   .path = path,
                   .level = LEVEL_PROJECT,
                   .asset = NEW(arena, Asset)};
    item->asset->path = path;
    PUSH(arena, item->asset->items, item);
    PUSH(arena, w->agent->skills, item);

    CatalogFile *file = NEW(arena, CatalogFile);
    *file = (CatalogFile){.item = item, .path = entry->relative};
    StorePath store = claude_store_path(arena, entry->relative);
    if (store.plugin_id.len && entry->depth == SKILLS_FOLDER_DEPTH + 2) {
        file->plugin_id = store.plugin_id;
        file->version = store.version;
        item->name = fmt(arena, "{}:{}", store.plugin_name, item->name);
    }
    PUSH(arena, w->catalog.files, file);
}

static void find_files(CatalogWalk *w)
{
    Arena *arena = w->context->arena;
    Folders folders = {.arena = arena, .overlay = w->context->overlay};
    Str top = file_real_path(arena, folders.overlay, w->options->folder);
    FolderWalk walk = folder_walk(&folders, top, (WalkOptions){.follows_links = true});
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        if (entry.kind != FILE_FOLDER && str_is(entry.name, "SKILL.md"))
            add_file(w, &entry);
        if (entry.kind != FILE_FOLDER || entry.depth != SKILLS_FOLDER_DEPTH)
            continue;
        StorePath store = claude_store_path(arena, entry.relative);
        if (store.plugin_id.len && !failed(folder_at_real_path(&folders, entry.real_path)->error))
            GROUP(arena, &w->versions, store.plugin_id, Strs, store.version);
    }
    w->catalog.is_incomplete = walk.unread.len > 0;
}

static void read_file(Arena *arena, void *shared, size_t index)
{
    const CatalogWalk *w = shared;
    CatalogFile *file = w->catalog.files.at[index];
    Asset *asset = file->item->asset;
    load_asset(arena, w->context->overlay, asset);
    const Document *document = &asset->document;
    if (failed(asset->error) || document->invalid_line || document->is_utf16) {
        file->omission = OMISSION_UNREADABLE;
    } else if (document->fence != FENCE_CLOSED) {
        file->omission = OMISSION_UNPARSED;
    } else {
        catalog_read_fields(arena, asset);
        file->item->description = asset->description;
    }
}

// The one that the caller names; else the highest, if all are SemVer; else the last.
static Str served_version(const CatalogWalk *w, Str plugin_id)
{
    const Str *named = map_get(&w->options->versions, plugin_id);
    if (named)
        return *named;
    const Strs *versions = map_get(&w->versions, plugin_id);
    Str highest = versions->at[0];
    FOR_EACH (version, *versions) {
        if (!is_semver(version))
            return LAST(*versions);
        if (semver_compare(version, highest) >= 0)
            highest = version;
    }
    return highest;
}

static void omit_unserved(CatalogWalk *w)
{
    Arena *arena = w->context->arena;
    Map enabled = {0};
    FOR_EACH (id, value_items(w->options->enabled))
        map_add(arena, &enabled, id->text);
    Map versions = {0}; // Str, by plugin id
    FOR_EACH (entry, w->versions.items)
        *OBTAIN(arena, &versions, entry.key, Str) = served_version(w, entry.key);

    Map served = {0}; // CatalogFile, by plugin id and name
    FOR_EACH (file, w->catalog.files) {
        if (file->omission)
            continue;
        const Str *version = map_get(&versions, file->plugin_id);
        if (file->plugin_id.len && w->options->enabled && !map_get(&enabled, file->plugin_id))
            file->omission = OMISSION_NOT_ENABLED;
        else if (!version || str_eq(file->version, *version))
            *map_slot(arena, &served, fmt(arena, "{}/{}", file->plugin_id, file->item->name)) =
                file;
    }
    FOR_EACH (file, w->catalog.files) {
        const CatalogFile *winner =
            map_get(&served, fmt(arena, "{}/{}", file->plugin_id, file->item->name));
        if (!file->omission && winner != file)
            file->omission = winner ? OMISSION_DUPLICATE : OMISSION_STALE;
    }
}

Catalog resolve_catalog(const Context *context, const CatalogOptions *options)
{
    static const State states[] = {
        [OMISSION_NONE] = STATE_LOADED,         [OMISSION_NOT_ENABLED] = STATE_DISABLED,
        [OMISSION_DUPLICATE] = STATE_SHADOWED,  [OMISSION_STALE] = STATE_SHADOWED,
        [OMISSION_UNREADABLE] = STATE_REJECTED, [OMISSION_UNPARSED] = STATE_REJECTED,
    };
    Arena *arena = context->arena;
    Loadout *loadout = NEW(arena, Loadout);
    *loadout = (Loadout){.context = context,
                         .project = options->project,
                         .root = options->project->start,
                         .git_root = options->project->git_root,
                         .is_catalog = true};
    CatalogWalk w = {.context = context,
                     .options = options,
                     .catalog = {.loadout = loadout},
                     .agent = NEW(arena, Agent)};
    *w.agent = (Agent){.harness = harness_find(S("claude-code")), .loadout = loadout};
    PUSH(arena, loadout->agents, w.agent);
    find_files(&w);
    parallel_for(context, "reading skills", w.catalog.files.len, read_file, &w);
    omit_unserved(&w);
    FOR_EACH (file, w.catalog.files) {
        file->item->status.state = states[file->omission];
        if (file->omission != OMISSION_UNREADABLE)
            enlist_asset(loadout, file->item->asset);
    }
    return w.catalog;
}
