// Applies the table's Switches: the settings by which an agent turns an item off or hides it.
#include "resolve/switches.h"

#include "model/rules/skills.h"
#include "resolve/settings.h"

Switchable switchable_item(const Item *item)
{
    return (Switchable){.agent = item->agent, .item = item, .plugin = item->plugin};
}

Switchables agent_switchables(Arena *arena, const Agent *agent)
{
    Switchables all = {0};
    Items lists[] = {agent->skills, agent->subagents, agent->servers};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (item, lists[i])
            if (item->status.state != STATE_IGNORED)
                PUSH(arena, all, switchable_item(item));
    FOR_EACH (plugin, agent->plugins)
        if (plugin->status.state != STATE_IGNORED)
            PUSH(arena, all, (Switchable){.agent = agent, .plugin = plugin});
    return all;
}

Str switchable_name(Switchable subject)
{
    return subject.item ? subject.item->name : subject.plugin->id;
}

const char *switchable_type(Switchable subject)
{
    if (!subject.item)
        return "plugin";
    return item_kind_name(subject.item->kind == ITEM_COMMAND ? ITEM_SKILL : subject.item->kind);
}

Status switchable_status(Switchable subject)
{
    return subject.item ? subject.item->status : subject.plugin->status;
}

Level switchable_level(Switchable subject)
{
    return subject.item ? subject.item->level : subject.plugin->level;
}

static bool reaches(const Switch *rule, const Item *item)
{
    if (!(rule->kinds & 1U << item->kind) || (rule->affects && !(rule->affects & item->level)))
        return false;
    if (item->plugin ? rule->spares_plugins : rule->plugins_only)
        return false;
    if (rule->system_only && !(item->skill.source && item->skill.source->system))
        return false;
    return !rule->only_in || str_is(path_name(item->path), rule->only_in);
}

bool switch_reaches(const Switch *rule, Switchable subject)
{
    if (subject.item)
        return reaches(rule, subject.item);
    return rule->kinds & WHOLE_PLUGINS &&
           (!rule->names || name_matches(str(rule->names), subject.plugin->id));
}

Str switch_start_folder(Resolver *r)
{
    Str folder = r->loadout->root;
    str_eat(&folder, "/");
    return fmt(r->arena, "/{}", folder);
}

// Takes the placeholder that `rest` starts with, after its dollar sign.
static Str placeholder_value(Resolver *r, Str *rest, Switchable subject)
{
    const Item *item = subject.item;
    if (str_eat(rest, "name"))
        return switchable_name(subject);
    if (str_eat(rest, "project"))
        return project_folder(r);
    if (str_eat(rest, "start"))
        return switch_start_folder(r);
    if (str_eat(rest, "plugin"))
        return subject.plugin ? subject.plugin->name : S("");
    if (subject.plugin && str_eat(rest, "id"))
        return subject.plugin->id;
    if (!item)
        return S("");
    if (str_eat(rest, "toolname"))
        return str_swap(r->arena, item->name, ". :", '_');
    if (str_eat(rest, "path"))
        return item->asset->path;
    if (!str_eat(rest, "folder"))
        return S("");
    bool has_folder = str_is(path_name(item->path), "SKILL.md");
    return path_name(has_folder ? path_parent(item->path) : item->path);
}

Str switch_text(Resolver *r, Str template, Switchable subject)
{
    Buf text = buf_new(r->arena);
    while (template.len) {
        buf_add(&text, str_cut(&template, '$'));
        buf_add(&text, placeholder_value(r, &template, subject));
    }
    return buf_str(&text);
}

static Str listed_as(Resolver *r, const Switch *rule, const Item *item)
{
    if (rule->match == MATCH_PATH)
        return item->path;
    return switch_text(r, str(rule->lists), switchable_item(item));
}

static bool applies(Resolver *r, const Switch *rule, const Value *value, const Item *item)
{
    if (value_is_scalar(value))
        return rule->is && str_is(value->text, rule->is);
    return value && setting_lists(r, value, listed_as(r, rule, item), rule->match);
}

// Lists add up across settings files; of single values, only the strongest counts.
static Str file_that_applies(Resolver *r, const Switch *rule, const Item *item)
{
    if (rule->file) {
        Str file = locate(r, rule->file);
        const Value *value = setting_look_up(r, read_state(r, file), rule->key, item->name);
        return applies(r, rule, value, item) ? file : S("");
    }
    Str file = {0};
    Settings found = find_settings(r, rule->key, item->name);
    FOR_EACH (one, found) {
        if (rule->set_at && !(rule->set_at & one.level))
            continue;
        if (applies(r, rule, one.value, item))
            file = one.file;
        else if (rule->is || rule->strongest_only)
            file = S("");
    }
    return file;
}

static void apply_switch(Resolver *r, const Switch *rule, Item *item)
{
    Str file = file_that_applies(r, rule, item);
    if (!file.len)
        return;
    Str key = str_replace(r->arena, str(rule->key), "projects.$project.", S(""));
    key = str_replace(r->arena, key, "$name", item->name);
    if (rule->state != STATE_LOADED) {
        item_turn_off(r, item, rule->state, key, file);
    } else if (item->status.state == STATE_LOADED) {
        item->description = S("");
        item->status.reason =
            fmt(r->arena, "listed by name only, by {q} in {}", key, shown(r->loadout, file));
    }
}

void apply_switches(Resolver *r, Item *item)
{
    FOR_ROWS (rule, r->harness->switches, key)
        if (!rule->is_read_apart && reaches(rule, item))
            apply_switch(r, rule, item);
    if (r->harness->quirks && r->harness->quirks->judge)
        r->harness->quirks->judge(r, item);
}

static void report_idle_switch(Resolver *r, const Switch *rule, const Item *item, Str name,
                               Str file)
{
    Str key = str_replace(r->arena, str(rule->key), "$name", name);
    const Item *settings = settings_item(r, file);
    const Value *value = setting_look_up(r, settings->config->meant, rule->key, name);
    Str cause = fmt(r->arena, "{Q} does not reach a plugin's {}", key, item_kind_name(item->kind));
    if (rule->only_in)
        cause = fmt(r->arena, "{Q} reaches only what a project's {} defines", key, rule->only_in);
    add_fault(r, (Fault){.kind = FAULT_SETTING_IGNORED,
                         .loses = LOSES_VALUE,
                         .path = file,
                         .line = value->line,
                         .subject = fmt(r->arena, "{} {}", rule->key, item->name),
                         .cause = cause,
                         .effect = fmt(r->arena, "still loads {Q}", item->name),
                         .fix = fix_advice(
                             str_replace(r->arena, str(rule->instead), "$name", item->name)),
                         .item = settings,
                         // It may be for something of that name that is built in, or is elsewhere.
                         .may_be_meant = !str_eq(name, item->name) ||
                                         (!item->plugin && settings->level != LEVEL_PROJECT)});
}

// People name a plugin's part with its prefix or without.
static void judge_switch(Resolver *r, const Switch *rule, Items items)
{
    Map reached = {0};
    FOR_EACH (item, items)
        if (reaches(rule, item))
            map_add(r->arena, &reached, item->name);
    FOR_EACH (item, items) {
        if (!(rule->kinds & 1U << item->kind) || item->status.state != STATE_LOADED)
            continue;
        Item named = *item;
        Str file = file_that_applies(r, rule, &named);
        if (!file.len && item->plugin && str_has(item->name, ":")) {
            named.name = str_skip(item->name, str_find_last(item->name, ':') + 1);
            file = file_that_applies(r, rule, &named);
        }
        if (file.len && !map_get(&reached, named.name))
            report_idle_switch(r, rule, item, named.name, file);
    }
}

void judge_switches(Resolver *r)
{
    FOR_ROWS (rule, r->harness->switches, key) {
        Str key = str(rule->key);
        if (!rule->instead || !setting_value(r, str_c(r->arena, str_cut(&key, '.'))))
            continue;
        judge_switch(r, rule, r->agent->skills);
        judge_switch(r, rule, r->agent->servers);
    }
}
