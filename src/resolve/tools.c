#include "resolve/tools.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "format/text.h"
#include "format/tokens.h"

Str tool_text(Arena *arena, const Tool *tool)
{
    Buf text = buf_new(arena);
    PUT(&text, "{}\n{}", tool->name, tool->description);
    FOR_EACH (line, tool->schema_text)
        PUT(&text, "\n{}", line);
    return buf_str(&text);
}

Str unwrapped(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    bool is_open = false;
    FOR_EACH_FIELD (line, text_normalize(arena, text), '\n') {
        Str words = str_skip(line, str_span(line, " \t"));
        bool goes_on = is_open && words.len && !is_one_of(words.ptr[0], "-*+#|>");
        PUT(&out, "{}{}", goes_on ? " " : out.len ? "\n" : "", goes_on ? words : line);
        is_open = words.len && !is_one_of(words.ptr[words.len - 1], ".:!?|\\");
    }
    return buf_str(&out);
}

Tools snapshot_texts(Arena *arena, const Snapshot *snapshot)
{
    Tools texts = {0};
    FOR_EACH (tool, snapshot->tools)
        PUSH(arena, texts, tool);
    if (snapshot->instructions.description.len)
        PUSH(arena, texts, (Tool *)&snapshot->instructions);
    return texts;
}

static void add_entries(const Loadout *loadout, bool in_use, Items *entries)
{
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->servers)
            if (!in_use || item_is_active(item))
                PUSH(loadout->context->arena, *entries, item);
    FOR_EACH (part, loadout->parts)
        add_entries(part, in_use, entries);
}

Items server_entries(const Loadout *loadout, bool in_use)
{
    Items entries = {0};
    add_entries(loadout, in_use, &entries);
    return entries;
}

Str server_plugin_root(const Item *server)
{
    const Target *target = server->agent->loadout->target;
    if (server->plugin)
        return server->plugin->folder;
    return target && (target->kind != TARGET_MCP || target->dialect.is_plugins) ? target->folder
                                                                                : S("");
}

Str server_key(Arena *arena, const Item *server)
{
    const ServerDefinition *definition = &server->server->effective;
    Str root = server_plugin_root(server);
    Str line = root.len ? fmt(arena, " {} {}", definition->command,
                              strs_join(arena, definition->args, " "))
                        : root;
    if (!str_has(line, "PLUGIN_ROOT}") && !str_has(line, "${extensionPath}") &&
        !str_has(line, " ./"))
        return definition->config_hash;
    return sha256(arena, fmt(arena, "{}\n{}", definition->config_hash,
                             server->plugin ? server->plugin->name : path_name(root)));
}

typedef struct {
    Tools tools;
    Scanner *scanner; // NULL if nothing will be checked
} ToolPass;

static void add_unwrapped(Buf *out, Strs texts)
{
    FOR_EACH (text, texts)
        PUT(out, "\n{}", unwrapped(out->arena, text));
}

static void scan_tool(Arena *arena, Scanner *scanner, Tool *tool)
{
    Arena scratch = {0};
    Buf text = buf_new(&scratch);
    PUT(&text, "{}\n{}", unwrapped(&scratch, tool->name), unwrapped(&scratch, tool->description));
    add_unwrapped(&text, tool->schema_text);
    size_t own_lines = str_count(buf_str(&text), '\n') + 1;
    add_unwrapped(&text, tool->other_text);
    tool->scan = scan_text(arena, scanner, buf_str(&text), IN_PROSE | IN_TOOL, 0);
    FOR_EACH (hit, tool->scan.hits)
        tool->other_text_has_hits |= hit.line > own_lines;
    arena_free(&scratch);
}

static void price_and_scan(Arena *arena, void *shared, size_t index)
{
    const ToolPass *pass = shared;
    Tool *tool = pass->tools.at[index];

    tool->tokens = tool->schema_tokens +
                   count_tokens(tool->name.len ? fmt(arena, "{}: {}", tool->name, tool->description)
                                               : tool->description);
    if (pass->scanner)
        scan_tool(arena, pass->scanner, tool);
}

// `pair` is "name=value".
static bool is_set(const char *pair, const Value *entry, const Context *context)
{
    Str wanted = str(pair);
    Str name = str_cut(&wanted, '=');
    const Value *value = value_key(entry, name);
    return pair && str_eq(context ? context_variable(context, name)
                          : value ? value->text
                                  : S(""),
                          wanted);
}

static Map names_under(Arena *arena, const Value *entry, const char *key)
{
    Map names = {0};
    Strs listed = value_texts(arena, key ? value_get(entry, key) : NULL);
    FOR_EACH (name, listed)
        map_add(arena, &names, name);
    return names;
}

// `tokens` counts the whole of `text`, of which the agent sends `cap` characters.
static size_t after_cap(size_t tokens, Str text, size_t cap)
{
    Str lost = cap ? str_skip(text, utf8_take(text, cap).len) : S("");
    return tokens - MIN(tokens, count_tokens(lost));
}

static void offer_tools(const Context *context, Item *item)
{
    const McpRules *rules = &item->agent->harness->mcp;
    Server *server = item->server;
    bool is_exposed = is_set(rules->exposed_by, server->merged, NULL) ||
                      is_set(rules->exposing_variable, NULL, context);
    Exposure exposure = is_exposed ? SENDS_DEFINITIONS : rules->exposure;
    bool is_narrowed =
        rules->only_tools && value_is(value_get(server->merged, rules->only_tools), VALUE_LIST);
    Map only = names_under(context->arena, server->merged, rules->only_tools);
    Map except = names_under(context->arena, server->merged, rules->except_tools);
    const Tool *instructions = &server->snapshot->instructions;
    item->tokens =
        after_cap(instructions->tokens, instructions->description, rules->instructions_cap);
    Str prefix = str_replace(context->arena, str(rules->tool_prefix), "$server",
                             str_swap(context->arena, item->name, ". :", '_'));
    FOR_EACH (tool, server->snapshot->tools) {
        if ((is_narrowed && !map_get(&only, tool->name)) || map_get(&except, tool->name))
            continue;
        size_t sent = exposure == SENDS_DEFINITIONS
                          ? after_cap(tool->tokens, tool->description, rules->description_cap)
                      : exposure == SENDS_NAMES
                          ? count_tokens(fmt(context->arena, "{}{}\n", prefix, tool->name))
                          : 0;
        PUSH(context->arena, server->offered, tool);
        item->tokens += sent;
        server->deferred_tokens += exposure == SENDS_DEFINITIONS ? 0 : tool->tokens;
    }
}

static void enlist_tools(Arena *arena, Map *assets, Item *item)
{
    Loadout *loadout = item->agent->loadout;
    FOR_EACH (tool, item->server->offered) {
        Str id = fmt(arena, "{}:{}", item->server->snapshot->config_hash, tool->name);
        Asset *asset =
            OBTAIN(arena, assets,
                   fmt(arena, "{} {}", loadout->target ? loadout->target->path : S(""), id), Asset);
        if (!asset->tool) {
            *asset = (Asset){
                .path = id, .name = tool->name, .description = tool->description, .tool = tool};
            asset->content_hash =
                fmt(arena, "sha256:{}",
                    sha256(arena, fmt(arena, "{}\n{}", tool->name, tool->description)));
            PUSH(arena, loadout->tools, asset);
        }
        PUSH(arena, asset->items, item);
    }
}

void equip_servers(const Loadout *loadout, const Map *snapshots, bool for_checks)
{
    const Context *context = loadout->context;
    Arena *arena = context->arena;
    if (!snapshots->items.len)
        return;
    ToolPass pass = {.scanner = for_checks ? scanner_new(arena) : NULL};
    FOR_EACH (entry, snapshots->items) {
        Tools texts = snapshot_texts(arena, entry.value);
        FOR_EACH (tool, texts)
            PUSH(arena, pass.tools, tool);
    }
    parallel_for(context, "reading tools", pass.tools.len, price_and_scan, &pass);
    if (pass.scanner)
        scanner_free(pass.scanner);
    Map assets = {0};
    Items entries = server_entries(loadout, true);
    FOR_EACH (item, entries) {
        item->server->snapshot = map_get(snapshots, server_key(arena, item));
        if (item->server->snapshot) {
            offer_tools(context, item);
            enlist_tools(arena, &assets, item);
        }
    }
}
