// Claude Code's allowedMcpServers and deniedMcpServers. Each list adds up across settings files,
// and an entry picks servers by name, by whole command line or by a pattern for the URL.
#include "resolve/agents/claude_code.h"

static const char *definition_key(const Item *item)
{
    return item->server->written.is_remote ? "serverUrl" : "serverCommand";
}

static bool picks_by_name(const Value *entry, const Item *item)
{
    return !item->plugin && str_eq(value_get_text(entry, "serverName"), item->name);
}

static bool picks_by_definition(Resolver *r, const Value *entry, const Item *item)
{
    const ServerDefinition *server = &item->server->written;
    const Value *wanted = value_get(entry, definition_key(item));
    if (server->is_remote)
        return wanted && name_matches(value_text(wanted), server->url);
    Str words = strs_join(r->arena, server->args, "\n");
    return wanted &&
           str_eq(strs_join(r->arena, value_texts(r->arena, wanted), "\n"),
                  fmt(r->arena, server->args.len ? "{}\n{}" : "{}{}", server->command, words));
}

// Once any entry pins a server of this kind by its definition, a name is not enough.
static bool is_allowed(Resolver *r, Settings lists, const Item *item)
{
    bool named = false;
    bool pinned = false;
    FOR_EACH (list, lists)
        FOR_EACH (entry, value_items(list.value)) {
            if (picks_by_definition(r, entry, item))
                return true;
            named |= picks_by_name(entry, item);
            pinned |= value_get(entry, definition_key(item)) != NULL;
        }
    return named && !pinned;
}

void claude_apply_server_policy(Resolver *r, Item *item)
{
    Settings denied = find_settings(r, "deniedMcpServers", S(""));
    FOR_EACH (list, denied)
        FOR_EACH (entry, value_items(list.value))
            if (picks_by_name(entry, item) || picks_by_definition(r, entry, item))
                item_turn_off(r, item, STATE_DISABLED, S("deniedMcpServers"), list.file);
    Settings allowed = find_settings(r, "allowedMcpServers", S(""));
    if (allowed.len && !is_allowed(r, allowed, item))
        item_turn_off(r, item, STATE_DISABLED, S("allowedMcpServers"), LAST(allowed).file);
}
