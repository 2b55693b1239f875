// The tools that a subagent really gets, and where those are not the ones that its author wrote.
#include "base/nearest.h"
#include "resolve/subagents.h"

// Looking for the name that was meant is too slow for a hostile list.
enum { MOST_NAMES_CORRECTED = 50 };

typedef struct {
    Resolver *r;
    const Item *item;
    Subagent *subagent;
    const ToolListRules *rules;
} ToolJudge;

static void report(const ToolJudge *j, Fault fault)
{
    fault.kind = FAULT_SUBAGENT_TOOLS;
    fault.loses = LOSES_VALUE;
    add_subagent_fault(j->r, j->item, fault);
}

static Str shown_path(const ToolJudge *j)
{
    return shell_path(j->r->loadout, j->item->path);
}

static Strs names_under(const ToolJudge *j, const char *key)
{
    const Value *value = key ? value_get(j->subagent->fields, key) : NULL;
    return listed_names(j->r->arena, value, j->rules->splits_at_spaces ? ", \n" : ",");
}

// "Bash(git *)" names Bash.
static Str tool_of(Str name)
{
    return str_cut(&name, '(');
}

static bool may_name_a_tool(const ToolJudge *j, Str name)
{
    const ToolListRules *rules = j->rules;
    for (const char *const *list = rules->names; *list; list++)
        if (rules->any_case ? str_in_nocase(tool_of(name), *list) : str_in(tool_of(name), *list))
            return true;
    return name_matches_any(rules->open_names, name);
}

static void *index_known_names(Resolver *r, const void *subject)
{
    const ToolListRules *rules = subject;
    Strs *names = NEW(r->arena, Strs);
    for (const char *const *list = rules->names; *list; list++)
        FOR_EACH_FIELD (name, str(*list), ' ')
            PUSH(r->arena, *names, name);
    return names;
}

// The name with its slip corrected; empty if it is no slip.
static Str meant_name(const ToolJudge *j, Str name)
{
    const Strs *known = cached_index(j->r, j->rules, index_known_names);
    Str meant = slip_of(tool_of(name), *known);
    return meant.len ? fmt(j->r->arena, "{}{}", meant, str_skip(name, tool_of(name).len)) : meant;
}

static bool is_unknown(const ToolJudge *j, Str name)
{
    return !may_name_a_tool(j, name) && !str_in(tool_of(name), j->rules->former_names) &&
           !str_is(name, "*");
}

// The list with its slips corrected; NULL if it has none.
static const Value *corrected_list(const ToolJudge *j, const char *key, Strs *corrections)
{
    Arena *arena = j->r->arena;
    Strs names = names_under(j, key);
    for (size_t i = 0; i < MIN(names.len, MOST_NAMES_CORRECTED); i++) {
        Str meant = is_unknown(j, names.at[i]) ? meant_name(j, names.at[i]) : S("");
        if (!meant.len)
            continue;
        PUSH(arena, *corrections, fmt(arena, "{} to {}", names.at[i], meant));
        names.at[i] = meant;
    }
    if (!corrections->len)
        return NULL;
    if (value_is(value_get(j->subagent->fields, key), VALUE_LIST))
        return value_strings(arena, names);
    return value_string(arena, strs_join(arena, names, ", "));
}

static Strs unknown_names(const ToolJudge *j, const char *key, bool with_former)
{
    Strs names = names_under(j, key);
    Strs unknown = {0};
    FOR_EACH (name, names)
        if (is_unknown(j, name) || (with_former && str_in(name, j->rules->former_names)))
            PUSH(j->r->arena, unknown, tool_of(name));
    return unknown;
}

static bool has_own_servers(const ToolJudge *j)
{
    return value_get(j->subagent->fields, j->rules->servers_key) != NULL;
}

static bool has_no_tools(const Subagent *subagent)
{
    return !subagent->has_all_tools && !subagent->tools.len;
}

static void judge_names(const ToolJudge *j, const char *key, bool denies)
{
    Resolver *r = j->r;
    bool has_none = !denies && has_no_tools(j->subagent);
    Strs unknown = unknown_names(j, key, has_none);
    if (!unknown.len)
        return;
    Strs corrections = {0};
    const Value *corrected = corrected_list(j, key, &corrections);
    bool may_be_of_a_server =
        !j->rules->server_prefix &&
        (r->agent->servers.len || has_own_servers(j) || r->loadout->is_authored);
    if (j->rules->shares_files && !corrected && (!has_none || may_be_of_a_server))
        return;
    const char *them = unknown.len == 1 ? "it" : "them";
    Fault fault = {
        .line = written_line(j->item, key),
        .names_version = true,
        .subject = fmt(r->arena, "{} {}", key, strs_join(r->arena, unknown, " ")),
        .cause = fmt(r->arena, "{Q} names the unknown tool{} {}", key, unknown.len == 1 ? "" : "s",
                     strs_sentence(r->arena, unknown, MOST_NAMES_SHOWN)),
        .effect =
            fmt(r->arena, denies ? "denies nothing by {}" : "runs the subagent without {}", them),
        .fix = fix_advice(
            fmt(r->arena, "Use the names of {}'s tools in {}", r->harness->name, shown_path(j))),
        .may_be_meant = denies ? !corrected : j->rules->shares_files && !has_none};
    if (has_none)
        fault.effect = str(j->rules->with_none);
    if (corrected) {
        Str sentence = fmt(r->arena, "Change {} in {}",
                           strs_sentence(r->arena, corrections, MOST_NAMES_SHOWN), shown_path(j));
        fault.fix = set_value_fix(r, item_file(j->item), KEY_PATH(key), corrected, sentence);
        if (corrections.len == unknown.len)
            fault.fix = fix_certain(fault.fix);
    }
    report(j, fault);
}

static void add_server_name(Resolver *r, Map *names, Str name)
{
    map_add(r->arena, names, str_swap(r->arena, name, ". :", '_'));
}

static void *index_servers(Resolver *r, const void *agent)
{
    Map *names = NEW(r->arena, Map);
    FOR_EACH (server, ((const Agent *)agent)->servers)
        add_server_name(r, names, server->name);
    return names;
}

// Others who use the subagent may have the server.
static void judge_servers(const ToolJudge *j)
{
    Resolver *r = j->r;
    if (!j->rules->server_prefix || r->loadout->is_authored || has_own_servers(j))
        return;
    Strs missing = {0};
    FOR_EACH (name, j->subagent->tools) {
        if (!str_eat(&name, j->rules->server_prefix))
            continue;
        Str server = str_take(name, str_find(name, S("__")));
        if (!is_pattern(server) && !name_matches_any(j->rules->built_in_servers, server) &&
            !map_get(cached_index(r, r->agent, index_servers), server))
            PUSH(r->arena, missing, server);
    }
    bool has_none = missing.len == j->subagent->tools.len;
    missing = strs_unique(r->arena, missing);
    if (!missing.len)
        return;
    report(j, (Fault){.line = written_line(j->item, "tools"),
                      .may_be_meant = true,
                      .subject = fmt(r->arena, "servers {}", strs_join(r->arena, missing, " ")),
                      .cause = fmt(r->arena, "no server is configured as {}",
                                   strs_sentence(r->arena, missing, MOST_NAMES_SHOWN)),
                      .effect = str(has_none ? j->rules->with_none
                                             : "runs the subagent without those tools"),
                      .fix = fix_advice(fmt(r->arena, "Add the server, or take its tools out of {}",
                                            shown_path(j)))});
}

static Str effect_of_mismatch(const ToolJudge *j, const Mismatch *mismatch)
{
    const Subagent *subagent = j->subagent;
    if (subagent->has_all_tools && !subagent->denied_tools.len)
        return S("gives the subagent every tool");
    if (mismatch->kind != MISMATCH_KEY && has_no_tools(subagent))
        return S("gives the subagent no tools");
    return S("ignores it");
}

static void judge_keys(const ToolJudge *j)
{
    Resolver *r = j->r;
    Mismatches found =
        shape_mismatches(r->arena, j->subagent->fields, (KeyPath){0}, j->rules->shape, LOSES_VALUE);
    FOR_EACH (mismatch, found) {
        Str key = key_path_text(r->arena, mismatch.at);
        Fault fault = {.line = mismatch.line,
                       .subject = key,
                       .cause = mismatch.cause,
                       .effect = effect_of_mismatch(j, &mismatch),
                       .fix = fix_advice(fmt(r->arena, "Make {Q} {} in {}", key,
                                             mismatch.shape->name, shown_path(j)))};
        if (mismatch.misnomer) {
            const char *meant = mismatch.misnomer->meant;
            bool has_both = value_get(j->subagent->fields, meant);
            Str sentence =
                fmt(r->arena, has_both ? "Merge {Q} into {Q} in {}" : "Change {Q} to {Q} in {}",
                    key, meant, shown_path(j));
            fault.cause = fmt(r->arena, "a subagent's key is {Q}, not {Q}", meant, key);
            fault.fix = fix_certain(
                move_key_fix(r, item_file(j->item), mismatch.at, mismatch.meant_at, sentence));
            fault.may_be_meant = has_both;
        }
        report(j, fault);
    }
}

static void work_out_tools(const ToolJudge *j)
{
    Arena *arena = j->r->arena;
    Subagent *subagent = j->subagent;
    subagent->denied_tools = names_under(j, j->rules->deny_key);
    Map denied = {0};
    FOR_EACH (name, subagent->denied_tools)
        map_add(arena, &denied, name);
    Strs names = names_under(j, "tools");
    subagent->has_all_tools =
        value_is_absent(value_get(subagent->fields, "tools")) || strs_have(names, S("*"));
    if (subagent->has_all_tools)
        return;
    FOR_EACH (name, names) {
        if (map_get(&denied, name))
            continue;
        PUSH(arena, subagent->listed_tools, name);
        if (may_name_a_tool(j, name))
            PUSH(arena, subagent->tools, name);
    }
}

// Where no name is left out: a list of tools, or a map that turns some off.
static void take_as_written(Arena *arena, Subagent *subagent)
{
    const Value *tools = value_get(subagent->fields, "tools");
    subagent->tools = subagent->listed_tools = listed_names(arena, tools, ",");
    subagent->has_all_tools =
        !tools || value_is(tools, VALUE_MAP) || strs_have(subagent->tools, S("*"));
    FOR_EACH (tool, value_members(tools))
        if (value_is_false(tool.value))
            PUSH(arena, subagent->denied_tools, tool.key);
    FOR_EACH (tool, value_members(value_get(subagent->fields, "permission")))
        if (str_is(value_text(tool.value), "deny"))
            PUSH(arena, subagent->denied_tools, tool.key);
}

void judge_subagent_tools(Resolver *r, Item *item)
{
    ToolJudge j = {
        .r = r, .item = item, .subagent = item->subagent, .rules = r->harness->subagents->tools};
    const Value *tools = value_get(j.subagent->fields, "tools");
    if (!j.rules || !j.subagent->fields) {
        take_as_written(r->arena, j.subagent);
        return;
    }
    work_out_tools(&j);
    judge_keys(&j);
    judge_names(&j, "tools", false);
    judge_names(&j, j.rules->deny_key, true);
    judge_servers(&j);
    if (value_is(tools, VALUE_LIST) && !tools->items.len && !j.rules->shares_files)
        report(&j,
               (Fault){.line = tools->line,
                       .subject = S("no tools"),
                       .may_be_meant = true,
                       .cause = S("'tools' is empty"),
                       .effect =
                           S("tells the model that the subagent has all tools, and gives it none"),
                       .fix = fix_advice(
                           fmt(r->arena, "List its tools in {}, or remove the key to give it all",
                               shown_path(&j)))});
}
