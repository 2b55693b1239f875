// Reads and writes snapshots, and chooses between the project's and the machine's.
#include "state/snapshots.h"

#include "format/limits.h"
#include "resolve/tools.h"

Str snapshot_text(Arena *arena, const Snapshot *snapshot)
{
    Arena *scratch = &(Arena){0};
    Value *root = value_map(scratch);
    Value *tools = value_list(scratch);
    value_put_text(scratch, root, "server", snapshot->server);
    value_put_text(scratch, root, "config_hash", snapshot->config_hash);
    value_put_text(scratch, root, "date", snapshot->date);
    value_put(scratch, root, "tools", tools);
    FOR_EACH (tool, snapshot->tools) {
        Value *entry = value_map(scratch);
        value_put_text(scratch, entry, "name", tool->name);
        value_put_text(scratch, entry, "description", tool->description);
        value_put(scratch, entry, "schema_tokens", value_count(scratch, tool->schema_tokens));
        value_put(scratch, entry, "schema_text", value_strings(scratch, tool->schema_text));
        if (tool->other_text.len)
            value_put(scratch, entry, "other_text", value_strings(scratch, tool->other_text));
        if (tool->schema_is_invalid)
            value_put(scratch, entry, "schema_invalid", value_bool(scratch, true));
        PUSH(scratch, tools->items, entry);
    }
    if (snapshot->instructions.description.len)
        value_put_text(scratch, root, "instructions", snapshot->instructions.description);
    Str text = str_copy(arena, stored_json(scratch, root));
    arena_free(scratch);
    return text;
}

static Tool *parse_tool(Arena *arena, const Value *entry)
{
    const Value *tokens = value_get(entry, "schema_tokens");
    Tool *tool = NEW(arena, Tool);
    tool->name = value_get_text(entry, "name");
    tool->description = value_get_text(entry, "description");
    tool->schema_tokens = tokens ? MIN(str_to_count(tokens->text), MAX_CONFIG_BYTES) : 0;
    tool->schema_text = value_texts(arena, value_get(entry, "schema_text"));
    tool->other_text = value_texts(arena, value_get(entry, "other_text"));
    tool->schema_is_invalid = value_is_true(value_get(entry, "schema_invalid"));
    return tool;
}

Snapshot *snapshot_parse(Arena *arena, Str text)
{
    if (text.len > MAX_CONFIG_BYTES)
        return NULL;
    const Value *root = config_parse(arena, text, SYNTAX_BOM).root;
    const Value *tools = value_get(root, "tools");
    if (!value_is(tools, VALUE_LIST) || tools->items.len > MAX_TOOLS)
        return NULL;
    Snapshot *snapshot = NEW(arena, Snapshot);
    *snapshot = (Snapshot){.server = value_get_text(root, "server"),
                           .config_hash = value_get_text(root, "config_hash"),
                           .date = value_get_text(root, "date")};
    snapshot->instructions.description = value_get_text(root, "instructions");
    FOR_EACH (entry, tools->items)
        PUSH(arena, snapshot->tools, parse_tool(arena, entry));
    return snapshot;
}

Snapshot *snapshot_read(Arena *arena, Cache cache, Str key)
{
    Snapshot *snapshot = snapshot_parse(arena, cache_read(arena, cache, key));
    return snapshot && str_eq(snapshot->config_hash, key) ? snapshot : NULL;
}

Error snapshot_save(Arena *arena, Cache cache, const Snapshot *snapshot)
{
    Arena scratch = {0};
    Str text = snapshot_text(&scratch, snapshot);
    Snapshot *stored = snapshot_read(&scratch, cache, snapshot->config_hash);
    if (stored)
        stored->date = snapshot->date;
    bool is_same = stored && str_eq(snapshot_text(&scratch, stored), text);
    Error error = {0};
    if (!is_same)
        error = cache_write(arena, cache, snapshot->config_hash, text);
    arena_free(&scratch);
    return error;
}

// One of the user's own servers may have been asked since, under --global.
static bool is_newer(Arena *arena, const Snapshot *users, Cache machine, const Snapshot *projects,
                     Cache project)
{
    int order = str_cmp(users->date, projects->date);
    if (order)
        return order > 0;
    return cache_time(arena, machine, users->config_hash) >=
           cache_time(arena, project, users->config_hash);
}

void load_snapshots(const Loadout *loadout, Map *snapshots, Strs *complaints)
{
    Arena *arena = loadout->context->arena;
    Cache project = cache_of(arena, loadout->project, false, SNAPSHOTS);
    Cache machine = cache_of(arena, loadout->project, true, SNAPSHOTS);
    project.overlay = loadout->context->overlay;
    Map tried = {0};
    Items entries = server_entries(loadout, true);
    FOR_EACH (item, entries) {
        Str key = server_key(arena, item);
        if (map_get(snapshots, key))
            continue;
        Snapshot *snapshot = snapshot_read(arena, project, key);
        Snapshot *users = item->server->file_in_project ? NULL : snapshot_read(arena, machine, key);
        if (users && (!snapshot || is_newer(arena, users, machine, snapshot, project)))
            snapshot = users;
        if (snapshot)
            *map_slot(arena, snapshots, key) = snapshot;
        else if (cache_time(arena, project, key) && map_add(arena, &tried, key))
            PUSH(arena, *complaints,
                 fmt(arena,
                     "the tools of '{}' were not checked: {} is corrupt; scan --mcp-connect writes "
                     "it again",
                     item->name, shown(loadout, fmt(arena, "{}/{}.json", project.folder, key))));
    }
}
