// Groups an agent's items by plugin, and words the facts about items that several views show.
#include "ops/items.h"

#include "base/utf8.h"
#include "model/hook.h"
#include "model/rules/hooks.h"
#include "secret/secret.h"

static int by_plugin_id(const void *a, const void *b)
{
    return str_cmp(((const PluginParts *)a)->plugin->id, ((const PluginParts *)b)->plugin->id);
}

// Two plugins may share an id or a folder, so the address is the key.
static Str plugin_key(const Plugin *const *plugin)
{
    return (Str){(const char *)plugin, sizeof(void *)};
}

Plugins agent_plugins(Arena *arena, const Agent *agent)
{
    Plugins plugins = {0};
    if (!agent->plugins.len)
        return plugins;
    Map by_plugin = {0};
    Items items = agent_items(arena, agent);
    FOR_EACH (item, items)
        if (item->plugin)
            GROUP(arena, &by_plugin, plugin_key(&item->plugin), Items, item);
    FOR_EACH (plugin, agent->plugins) {
        const Plugin *address = plugin;
        const Items *parts = map_get(&by_plugin, plugin_key(&address));
        if (plugin->status.cause != CAUSE_STALE)
            PUSH(arena, plugins,
                 (PluginParts){.plugin = plugin, .parts = parts ? *parts : (Items){0}});
    }
    SORT(plugins, by_plugin_id);
    return plugins;
}

Str count_by_kind(Arena *arena, Items items)
{
    static const char *const formats[] = {[ITEM_SKILL] = "{n} skill{s}",
                                          [ITEM_COMMAND] = "{n} command{s}",
                                          [ITEM_SUBAGENT] = "{n} subagent{s}",
                                          [ITEM_SERVER] = "{n} MCP server{s}",
                                          [ITEM_INSTRUCTION] = "{n} instruction file{s}",
                                          [ITEM_HOOK] = "{n} hook{s}",
                                          [ITEM_SETTINGS] = "{n} settings file{s}"};
    size_t counts[COUNT_OF(formats)] = {0};
    FOR_EACH (item, items)
        counts[item->kind]++;
    Strs parts = {0};
    for (size_t kind = 0; kind < COUNT_OF(formats); kind++)
        if (counts[kind])
            PUSH(arena, parts, fmt(arena, formats[kind], counts[kind]));
    return parts.len ? strs_join(arena, parts, ", ") : S("nothing");
}

bool any_cost_is_unknown(Items items)
{
    FOR_EACH (item, items)
        if (item_is_billed(item, false) && item_unknown_cost(item))
            return true;
    return false;
}

Str subtotal_text(Arena *arena, Items items)
{
    size_t tokens = items_billed_cost(items, false);
    if (!any_cost_is_unknown(items))
        return fmt(arena, "{n}", tokens);
    return tokens ? fmt(arena, "{n}+?", tokens) : S("?");
}

Str item_cost_text(Arena *arena, const Item *item)
{
    Item *only = (Item *)item;
    return subtotal_text(arena, (Items){.at = &only, .len = 1});
}

Str item_identity(Arena *arena, const Item *item)
{
    if (item->asset && item->kind != ITEM_HOOK)
        return item->asset->path;
    return fmt(arena, "{}\n{}\n{}\n{}\n{}", (size_t)item->kind, item->path, item->line, item->name,
               item->description);
}

Str item_label(const Item *item)
{
    if (item->kind == ITEM_INSTRUCTION || item->kind == ITEM_SETTINGS)
        return display_path(item->agent->loadout, item->path);
    return item->name;
}

// A handler may have a command of its own for Windows.
static Str command_in_force(const Item *item)
{
    const HookRules *rules = item->agent->harness->hooks;
    if (!item->agent->loadout->context->on_windows || !rules)
        return item->description;
    const Member *own = hook_windows_command(rules, item->hook->handler);
    return own ? value_text(own->value) : item->description;
}

Str hook_shown_action(Arena *arena, const Item *item)
{
    const Hook *hook = item->hook;
    if (hook->type == HOOK_PROMPT || hook->type == HOOK_AGENT)
        return mask_secrets(arena, item->description);
    Buf text = buf_new(arena);
    buf_add(&text, mask_command_line(arena, command_in_force(item)));
    Str previous = {0};
    FOR_EACH (argument, hook->arguments) {
        PUT(&text, " {q}", mask_argument(arena, previous, argument));
        previous = argument;
    }
    return buf_str(&text);
}

static Str fault_place(Arena *arena, const Fault *fault)
{
    Str path = shown(fault->agent->loadout, fault->path);
    return fault->line ? fmt(arena, "{}:{}", path, fault->line) : path;
}

Str describe_fault(Arena *arena, const Fault *fault)
{
    return fmt(arena, "{}: {}, so {} {}", fault_place(arena, fault), fault->cause,
               fault->agent->harness->name, fault->effect);
}

Str describe_start_fault(Arena *arena, const Agent *agent)
{
    const Fault *fault = agent_start_fault(agent);
    if (!fault)
        return S("");
    return fmt(arena, "{} does not start: {}: {}", agent->harness->name, fault_place(arena, fault),
               fault->cause);
}

Strs describe_start_faults(Arena *arena, const Loadout *loadout)
{
    Strs sentences = {0};
    FOR_EACH (agent, loadout->agents)
        if (agent_start_fault(agent) && !loadout->is_authored)
            PUSH(arena, sentences, describe_start_fault(arena, agent));
    return sentences;
}

Str describe_uncounted(Arena *arena, Uncounted uncounted)
{
    enum { LONGEST_ACTION = 60 };
    const Item *item = uncounted.item;
    if (item->kind != ITEM_HOOK)
        return fmt(arena, "{}: {}", item_label(item), uncounted.what);
    Str action = utf8_one_line(arena, hook_shown_action(arena, item));
    Str start = utf8_take(action, LONGEST_ACTION);
    return fmt(arena, "{} ({}{}): {}", item->name, start, start.len < action.len ? "…" : "",
               uncounted.what);
}

Str describe_fixed_part(Arena *arena, const Agent *agent, Bill bill)
{
    return fmt(arena, "Besides that, {} always sends about {n} tokens of its own prompt and tools.",
               agent->harness->name, bill.fixed);
}
