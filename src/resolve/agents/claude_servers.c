// Claude Code's allowedMcpServers and deniedMcpServers. Each list adds up across settings files,
// and an entry picks servers by name, by whole command line or by a pattern for the URL.
#include "resolve/agents/claude_code.h"
#include "resolve/patterns.h"

// The entries of one list, by the way in which they pick.
typedef struct {
    Map names, commands;
    PatternList urls;
} ServerList;

static void *index_server_list(Resolver *r, const void *list)
{
    ServerList *index = NEW(r->arena, ServerList);
    FOR_EACH (entry, value_items(list)) {
        const Value *command = value_get(entry, "serverCommand");
        const Value *url = value_get(entry, "serverUrl");
        map_add(r->arena, &index->names, value_get_text(entry, "serverName"));
        if (command)
            map_add(r->arena, &index->commands,
                    strs_join(r->arena, value_texts(r->arena, command), "\n"));
        if (url)
            patterns_add(r->arena, &index->urls, value_text(url));
    }
    return index;
}

static bool picks_by_definition(Resolver *r, const ServerList *list, const Item *item)
{
    const ServerDefinition *server = &item->server->written;
    if (server->is_remote)
        return patterns_last_match(&list->urls, name_matches, server->url);
    Str line = server->command;
    if (server->args.len)
        line = fmt(r->arena, "{}\n{}", line, strs_join(r->arena, server->args, "\n"));
    return map_get(&list->commands, line);
}

// Once any entry pins a server of this kind by its definition, a name is not enough.
static bool is_allowed(Resolver *r, Settings lists, const Item *item)
{
    bool named = false;
    bool pinned = false;
    FOR_EACH (found, lists) {
        const ServerList *list = cached_index(r, found.value, index_server_list);
        if (picks_by_definition(r, list, item))
            return true;
        named |= !item->plugin && map_get(&list->names, item->name);
        if (item->server->written.is_remote)
            pinned |= list->urls.count > 0;
        else
            pinned |= list->commands.items.len > 0;
    }
    return named && !pinned;
}

void claude_apply_server_policy(Resolver *r, Item *item)
{
    Settings denied = find_settings(r, "deniedMcpServers", S(""));
    FOR_EACH (found, denied) {
        const ServerList *list = cached_index(r, found.value, index_server_list);
        if (map_get(&list->names, item->name) || picks_by_definition(r, list, item))
            item_turn_off(r, item, STATE_DISABLED, S("deniedMcpServers"), found.file);
    }
    Settings allowed = find_settings(r, "allowedMcpServers", S(""));
    if (allowed.len && !is_allowed(r, allowed, item))
        item_turn_off(r, item, STATE_DISABLED, S("allowedMcpServers"), LAST(allowed).file);
}
