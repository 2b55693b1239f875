// Gives each server the tools of its snapshot: counts and scans every tool once, on all cores, and
// then works out what each agent sends of them at start.
#include "resolve/tools.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "format/text.h"
#include "format/tokens.h"
#include "model/rules/servers.h"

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
        if (goes_on)
            PUT(&out, " {}", words);
        else if (out.len)
            PUT(&out, "\n{}", line);
        else
            buf_add(&out, line);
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
    if (target && (target->kind != TARGET_MCP || target->dialect.is_plugins))
        return target->folder;
    return S("");
}

Str server_key(Arena *arena, const Item *server)
{
    const ServerDefinition *definition = &server->server->effective;
    Str root = server_plugin_root(server);
    if (!root.len)
        return definition->config_hash;
    Str line = fmt(arena, " {} {}", definition->command, strs_join(arena, definition->args, " "));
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
    Str text = tool->description;
    if (tool->name.len)
        text = fmt(arena, "{}: {}", tool->name, text);
    tool->tokens = tool->schema_tokens + count_tokens(text);
    if (pass->scanner)
        scan_tool(arena, pass->scanner, tool);
}

static Exposure exposure_of(const Context *context, const McpRules *rules, const Value *entry)
{
    Str wanted = str(rules->exposed_by);
    const Value *value = value_key(entry, str_cut(&wanted, '='));
    if (rules->exposed_by && value && str_eq(value->text, wanted))
        return SENDS_DEFINITIONS;
    wanted = str(rules->exposing_variable);
    Str variable = str_cut(&wanted, '=');
    if (variable.len && str_eq(context_variable(context, variable), wanted))
        return SENDS_DEFINITIONS;
    return rules->exposure;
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
    const McpRules *rules = item->agent->harness->mcp;
    Server *server = item->server;
    Exposure exposure = exposure_of(context, rules, server->merged);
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
        PUSH(context->arena, server->offered, tool);
        if (exposure == SENDS_DEFINITIONS) {
            item->tokens += after_cap(tool->tokens, tool->description, rules->description_cap);
            continue;
        }
        if (exposure == SENDS_NAMES)
            item->tokens += count_tokens(fmt(context->arena, "{}{}\n", prefix, tool->name));
        server->deferred_tokens += tool->tokens;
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
