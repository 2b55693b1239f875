// What Claude Code calls a skill. Its folder gives the name, and a name key that differs, an alias.
#include "base/utf8.h"
#include "resolve/agents/claude_code.h"

enum { MAX_ALIAS = 256 };

// Commands and skills that Claude Code ships, whose names no alias can take.
#define BUILT_IN_NAMES                                                                            \
    "help clear compact config context init mcp model permissions resume status security-review " \
    "plugin-authoring dataviz update-config keybindings-help code-review simplify "               \
    "fewer-permission-prompts loop claude-api workflow-authoring run"

static Str with_dashes_for_the_rest(Arena *arena, Str name, const char *kept)
{
    Buf out = buf_new(arena);
    for (Rune rune; utf8_next(&name, &rune);) {
        bool is_kept = rune.code < 0x80 && is_one_of((char)rune.code, kept);
        buf_char(&out, (char)(is_kept ? rune.code : '-'));
    }
    return buf_str(&out);
}

// The name key counts only if the manifest points straight at the skill.
void claude_name_plugin_skill(Resolver *r, Item *item)
{
    bool is_pointed_at =
        item->skill.declared_name.len && str_eq(path_parent(item->path), item->skill.root);
    Str name = is_pointed_at ? item->skill.declared_name : path_name(path_parent(item->path));
    item->name = fmt(r->arena, "{}:{}", item->plugin->name,
                     with_dashes_for_the_rest(r->arena, name, ALNUM "_-"));
}

static bool may_be_alias(Str name)
{
    Str rest = name;
    for (Rune rune; utf8_next(&rest, &rune);)
        if (rune.code < 0x80 ? !is_one_of((char)rune.code, ALNUM "_.:-")
                             : !rune_is_letter(rune.code))
            return false;
    return name.len && utf8_length(name) <= MAX_ALIAS;
}

static Str wanted_alias(Resolver *r, const Item *item)
{
    Str declared = item->skill.declared_name;
    if (!may_be_alias(declared) || (item->kind == ITEM_COMMAND && !item->plugin))
        return S("");
    if (!item->plugin)
        return declared;
    Str prefix = str_take(item->name, str_find_last(item->name, ':') + 1);
    if (str_eq(str_take(declared, prefix.len), prefix))
        return declared;
    return fmt(r->arena, "{}{}", prefix, declared);
}

// Hidden skills and those switched off still hold their names; one that waits for a file does not.
static bool is_registered(Resolver *r, const Item *item)
{
    State state = item->status.state;
    bool is_callable = state == STATE_LOADED || state == STATE_HIDDEN;
    if (item->plugin)
        return item->plugin->status.state == STATE_LOADED && is_callable;
    return (is_callable || state == STATE_DISABLED) &&
           !limits_to_paths(r->arena, value_get(item->asset->document.fields, "paths"));
}

static void shadow_by_alias(Resolver *r, Item *loser, const Item *winner)
{
    Str reason =
        fmt(r->arena, "the name key of {} takes the name, as this is above the trusted folder",
            shown(r->loadout, winner->path));
    item_demote(loser, (Status){.state = STATE_SHADOWED,
                                .reason = reason,
                                .fix = fix_advice(S("Rename this copy"))});
}

// Names come before aliases. `holders` has the item behind each of both.
static void claim_names(Resolver *r, Items items, Map *holders)
{
    FOR_EACH (item, items) {
        void **holder = map_slot(r->arena, holders, item->name);
        if (!*holder)
            *holder = item;
        else if (!str_eq(((Item *)*holder)->name, item->name))
            shadow_by_alias(r, item, *holder);
    }
    FOR_EACH (item, items) {
        Str alias = wanted_alias(r, item);
        if (!alias.len || map_get(holders, alias) || str_in(alias, BUILT_IN_NAMES))
            continue;
        *map_slot(r->arena, holders, alias) = item;
        // A skill that is listed by name only shows no alias either.
        if (item->description.len)
            item->skill.alias = alias;
    }
}

// What lies above the trusted folder has its turn after everything else.
void claude_give_aliases(Resolver *r)
{
    Str trusted = claude_trusted_folder(r);
    Items inside = {0};
    Items above = {0};
    FOR_EACH (item, r->agent->skills) {
        bool is_above = trusted.len && item->level == LEVEL_PROJECT && !item->plugin &&
                        !path_within(item->skill.root, trusted);
        Items *turn = is_above ? &above : &inside;
        if (is_registered(r, item) && !item->nested_in.len)
            PUSH(r->arena, *turn, item);
    }
    Map holders = {0};
    claim_names(r, inside, &holders);
    claim_names(r, above, &holders);
}
