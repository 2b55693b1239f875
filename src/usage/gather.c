// One list of uses out of many traces: copies dropped, and names as the loadout has them.
#include "base/file.h"
#include "base/path.h"
#include "usage/usage.h"

#include <limits.h>

// One agent's items, by each thing that a trace may know them by.
typedef struct {
    const Agent *agent;
    Map by_name, by_path;
    Map by_alias;  // Items, by folder, by declared name and by name without the plugin
    Map subagents; // Item, by name and by the name of its file
    Map servers;   // Item, by name
} NameIndex;

static void add_alias(Arena *arena, NameIndex *index, Str alias, Item *item)
{
    Items *items = OBTAIN(arena, &index->by_alias, alias, Items);
    if (!items->len || !str_eq(LAST(*items)->name, item->name))
        PUSH(arena, *items, item);
}

static NameIndex index_names(const Loadout *loadout, const Harness *harness)
{
    Arena *arena = loadout->context->arena;
    NameIndex index = {0};
    FOR_EACH (agent, loadout->agents)
        if (agent->harness == harness)
            index.agent = agent;
    if (!index.agent)
        return index;
    FOR_EACH (item, index.agent->skills) {
        if (!item->asset || !item->name.len || item->status.state == STATE_IGNORED)
            continue;
        Item **named = (Item **)map_slot(arena, &index.by_name, item->name);
        if (!*named || item_is_effective(item))
            *named = item;
        *map_slot(arena, &index.by_path, item->path) = item;
        *map_slot(arena, &index.by_path, item->asset->path) = item;
        add_alias(arena, &index, skill_folder_name(item->path), item);
        add_alias(arena, &index, item->asset->name, item);
        add_alias(arena, &index, str_skip(item->name, str_find_last(item->name, ':') + 1), item);
    }
    FOR_EACH (item, index.agent->subagents) {
        Str file = path_name(item->path);
        *map_slot(arena, &index.subagents, str_cut(&file, '.')) = item;
    }
    FOR_EACH (item, index.agent->subagents)
        *map_slot(arena, &index.subagents, item->name) = item;
    FOR_EACH (item, index.agent->servers)
        if (item_is_effective(item))
            *map_slot(arena, &index.servers, item->name) = item;
    return index;
}

static void name_skill(const Loadout *loadout, const NameIndex *index, Use *use)
{
    Arena *arena = loadout->context->arena;
    Str file = use->file;
    if (str_eat(&file, "~/") || str_eat(&file, "$HOME/"))
        file = path_join(arena, loadout->context->home, file);
    const Item *item = map_get(&index->by_path, file);
    const Items *alike = map_get(&index->by_alias, use->name);
    bool is_known = map_get(&index->by_name, use->name);
    // A plugin's folder changes with its version, and would otherwise pass for a plain skill's.
    for (size_t i = 0; alike && !item && i < alike->len; i++)
        if (alike->at[i]->plugin &&
            str_find(file, fmt(arena, "/{}/", alike->at[i]->plugin->name)) != NOT_FOUND)
            item = alike->at[i];
    if (!item && !is_known && alike && alike->len == 1 && use->status != USE_IF_INSTALLED)
        item = alike->at[0];
    if (item)
        use->name = item->name;
    if (use->status == USE_IF_INSTALLED)
        use->status = is_known ? USE_COUNTS : USE_VOID;
}

// Agents put '_' for the characters that a tool's name cannot hold, and some fold the case.
static bool starts_mangled(Str text, Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (to_lower(str_at(text, i)) != to_lower(name.ptr[i]) &&
            (is_alnum(name.ptr[i]) || str_at(text, i) != '_'))
            return false;
    return true;
}

static void name_server(Arena *arena, const NameIndex *index, Use *use)
{
    const char *separator = use->trace->reader->separator;
    if (!separator || !index->agent)
        return;
    Str joined = fmt(arena, "{}{}{}", use->server, separator, use->name);
    Str best = {0};
    FOR_EACH (server, index->agent->servers) {
        Str name = server->name;
        bool is_exact = str_eq(str_take(joined, name.len), name);
        if ((name.len > best.len || (name.len == best.len && is_exact)) &&
            starts_mangled(joined, name) && str_starts(str_skip(joined, name.len), separator) &&
            joined.len > name.len + strlen(separator))
            best = name;
    }
    if (best.len) {
        use->server = best;
        use->name = str_skip(joined, best.len + strlen(separator));
    }
}

static void name_use(const Loadout *loadout, const NameIndex *index, Use *use)
{
    const Item *item;
    if (use->server.len) {
        name_server(loadout->context->arena, index, use);
        item = map_get(&index->servers, use->server);
    } else if (use->is_subagent) {
        item = map_get(&index->subagents, use->name);
        if (item)
            use->name = item->name;
    } else {
        name_skill(loadout, index, use);
        item = map_get(&index->by_name, use->name);
    }
    if (item && item->plugin)
        use->plugin = item->plugin->id;
}

static int by_opening(const void *a, const void *b)
{
    return ORDER((*(Trace *const *)a)->opened, (*(Trace *const *)b)->opened);
}

static int by_time(const void *a, const void *b)
{
    return ORDER((*(Use *const *)a)->time, (*(Use *const *)b)->time);
}

// Of a use and its copies, the one in the session that was opened first is the original.
static void gather_for(const Loadout *loadout, const TraceReader *reader, Traces traces, Uses *uses)
{
    Arena *arena = loadout->context->arena;
    NameIndex index = index_names(loadout, reader_agent(reader));
    Map seen = {0};
    FOR_EACH (trace, traces) {
        if (trace->reader != reader)
            continue;
        FOR_EACH (use, trace->uses) {
            if (use->identity.len && !map_add(arena, &seen, use->identity))
                continue;
            name_use(loadout, &index, use);
            if (use->status != USE_VOID)
                PUSH(arena, *uses, use);
        }
    }
}

Uses gather_uses(const Loadout *loadout, Traces traces)
{
    Traces ordered = {0};
    FOR_EACH (trace, traces)
        PUSH(loadout->context->arena, ordered, trace);
    SORT(ordered, by_opening);
    Uses uses = {0};
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++)
        gather_for(loadout, *reader, ordered, &uses);
    SORT(uses, by_time);
    return uses;
}

bool project_filter_accepts(ProjectFilter *filter, const Trace *trace, Str project)
{
    if (!filter->folder.len)
        return true;
    if (!project.len)
        return trace->reader->path_names_project &&
               trace->reader->path_names_project(trace->path, filter->folder);
    bool *answer = map_get(&filter->known, project);
    if (!answer) {
        answer = OBTAIN(filter->arena, &filter->known, project, bool);
        Str path = path_join(filter->arena, S("/"), str_take(project, SYSTEM_PATH_LIMIT));
        *answer = path_is_absolute(project) &&
                  path_within(file_eventual_path(filter->arena, ON_DISK, path), filter->folder);
    }
    return *answer;
}
