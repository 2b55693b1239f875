// One page that needs nothing else: data/page, with the report inside it as JSON. Its policy lets
// only its own style and script run, and forbids every request.
#include "base/path.h"
#include "base/sha256.h"
#include "compat/finding_json.h"
#include "format/text.h"
#include "render/formats.h"
#include "secret/object.h"

extern const unsigned char PAGE_HTML[], PAGE_CSS[], PAGE_JS[];

enum { MOST_EVIDENCE = 12, LONGEST_TEXT = 2000 };

static void put_shown(Object o, const char *key, Str text)
{
    put_value(o, key, value_string(o.arena, excerpt(o.arena, text, LONGEST_TEXT)));
}

static void add_charge(Arena *arena, Value *list, const char *part, Str name, size_t tokens,
                       Str loss)
{
    Object o = add_object(arena, list);
    put_shown(o, "name", name);
    put_text(o, "part", str(part));
    put_count(o, "tokens", tokens);
    put_shown(o, "note", loss);
    put_flag(o, "isCut", loss.len);
}

static Str describe_loss(Arena *arena, const Item *item)
{
    if (item->instruction.losses.len)
        return fmt(arena, "{} {}", item->agent->harness->name, item->instruction.losses.at[0].what);
    if (item->skill.sending == SENT_NO_TEXT)
        return S("");
    return describe_sending(arena, item);
}

static void put_agent(Object o, const Agent *agent)
{
    const struct {
        const char *name;
        Items items;
    } parts[] = {{.name = "skills", .items = agent->skills},
                 {.name = "instructions", .items = agent->instructions},
                 {.name = "subagents", .items = agent->subagents},
                 {.name = "servers", .items = agent->servers}};
    Bill bill = agent_bill(agent, false);
    put_text(o, "name", str(agent->harness->name));
    put_count(o, "total", bill.total);
    put_count(o, "deferred", bill.deferred);
    Value *charges = put_list(o, "charges");
    if (bill.skills)
        add_charge(o.arena, charges, "skills", S("(heading)"), bill.framing.skills, S(""));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        FOR_EACH (item, parts[i].items)
            if (item_is_billed(item, false))
                add_charge(o.arena, charges, parts[i].name, item_label(item), item_cost(item),
                           describe_loss(o.arena, item));
}

static void add_cell(Arena *arena, Value *cells, const Asset *skill, const Agent *agent)
{
    const Item *best = NULL;
    FOR_EACH (item, skill->items)
        if (item->agent == agent &&
            (!best || state_is_better(item->status.state, best->status.state)))
            best = item;
    if (!best) {
        PUSH(arena, cells->items, value_null(arena));
        return;
    }
    Object o = add_object(arena, cells);
    put_text(o, "state", str(state_name(best->status.state)));
    Str reason = best->status.reason;
    if (!reason.len && best->status.state == STATE_LOADED)
        reason = describe_sending(arena, best);
    put_shown(o, "reason", reason);
}

static int by_listed_name(const void *a, const void *b)
{
    return str_cmp((*(Asset *const *)a)->items.at[0]->name,
                   (*(Asset *const *)b)->items.at[0]->name);
}

static void put_skills(Object top, const Loadout *loadout, Agents agents)
{
    Assets skills = {0};
    FOR_EACH (asset, loadout->assets)
        if (agents.len && asset->items.len &&
            (asset->items.at[0]->kind == ITEM_SKILL || asset->items.at[0]->kind == ITEM_COMMAND))
            PUSH(top.arena, skills, asset);
    SORT(skills, by_listed_name);
    Value *list = put_list(top, "skills");
    FOR_EACH (skill, skills) {
        Object o = add_object(top.arena, list);
        put_shown(o, "name",
                  skill->items.at[0]->name.len ? skill->items.at[0]->name
                                               : path_name(path_parent(skill->path)));
        put_shown(o, "path", display_path(loadout, skill->path));
        Value *cells = put_list(o, "cells");
        FOR_EACH (agent, agents)
            add_cell(top.arena, cells, skill, agent);
    }
}

static Str shown_evidence(Arena *arena, const Loadout *loadout, Evidence evidence)
{
    evidence.text = excerpt(arena, str_skip(evidence.text, evidence.focus), LONGEST_TEXT);
    return escaped(arena, evidence_line(loadout, evidence));
}

static void put_finding(Object o, const Report *report, const Finding *finding)
{
    Strs agents = finding_harness_ids(o.arena, report->loadout, finding);
    put_text(o, "check", str(finding->check->id));
    put_text(o, "severity", str(severity_name(finding->severity)));
    put_shown(o, "message", finding->message);
    put_text(o, "agents", strs_join(o.arena, agents, ", "));
    Value *evidence = put_list(o, "evidence");
    for (size_t i = 0; i < MIN(finding->evidence.len, MOST_EVIDENCE); i++)
        add_text(o.arena, evidence,
                 shown_evidence(o.arena, report->loadout, finding->evidence.at[i]));
    if (finding->evidence.len > MOST_EVIDENCE)
        add_text(o.arena, evidence,
                 fmt(o.arena, "and {n} more: loadout show{} {}",
                     finding->evidence.len - MOST_EVIDENCE,
                     scope_options(report->loadout, finding->target), finding->id));
    Value *fixes = put_list(o, "fixes");
    FOR_EACH (fix, finding->fixes) {
        Object one = add_object(o.arena, fixes);
        put_text(one, "text", escaped(o.arena, fix.text));
        put_flag(one, "isCommand", fix_shows_command(fix));
    }
    put_text(o, "ack", escaped(o.arena, ack_command(o.arena, report, finding)));
}

static void add_uses(Object top, Value *list, const UseCounts *counts, Items items)
{
    FOR_EACH (item, items) {
        UseCount count = use_count(counts, str(item->agent->harness->id), item->server, item->name);
        if (!count.is_watched || !item_is_billed(item, false))
            continue;
        Object o = add_object(top.arena, list);
        put_shown(o, "name", item->server ? fmt(top.arena, "{} (server)", item->name) : item->name);
        put_text(o, "agent", str(item->agent->harness->name));
        put_count(o, "tokens", item_cost(item));
        put_count(o, "uses", count.uses);
    }
}

static void put_usage(Object top, const UseCounts *counts, Agents agents)
{
    Value *list = put_list(top, "usage");
    for (size_t i = 0; counts && i < agents.len; i++) {
        add_uses(top, list, counts, agents.at[i]->skills);
        add_uses(top, list, counts, agents.at[i]->servers);
    }
    Str period = {0};
    if (counts && list->items.len)
        period = fmt(
            top.arena,
            "Cost against use in this project's sessions from {} to {}, dearest for its use first.",
            moment_day(top.arena, counts->span.first), moment_day(top.arena, counts->span.last));
    else if (counts)
        period = S("There are no session traces of this project, so use is not known.");
    put_optional(top, "period", period);
}

static const Value *page_data(Arena *arena, const Report *report)
{
    const Loadout *loadout = report->loadout;
    Agents agents = loadout->is_authored ? (Agents){0} : agents_by_id(loadout);
    Object top = object(arena);
    Strs details = tally_details(arena, report);
    put_shown(top, "project", loadout->without_project ? S("~") : path_name(loadout->root));
    put_shown(top, "subject",
              fmt(arena, details.len ? "{} · {} ({})" : "{} · {}", describe_subject(arena, report),
                  render_tally(arena, report), strs_join(arena, details, ", ")));
    Value *list = put_list(top, "caveats");
    Strs caveats = render_caveats(arena, report);
    PUSH(arena, caveats, describe_unasked_servers(arena, loadout));
    FOR_EACH (caveat, caveats)
        add_text(arena, list, escaped(arena, caveat));
    list = put_list(top, "agents");
    FOR_EACH (agent, agents)
        put_agent(add_object(arena, list), agent);
    put_skills(top, loadout, agents);
    list = put_list(top, "findings");
    FOR_EACH (finding, report->active)
        put_finding(add_object(arena, list), report, finding);
    put_usage(top, report->use_counts, agents);
    return top.map;
}

static Str policy_hash(Arena *arena, Str text)
{
    Sha256 hash = sha256_start();
    Str digest = sha256_bytes(arena, sha256_add(&hash, text));
    return fmt(arena, "sha256-{}", base64(arena, digest));
}

Str render_html(Arena *arena, const Report *report)
{
    Str style = str((const char *)PAGE_CSS);
    Str script = str((const char *)PAGE_JS);
    Str page = str_replace(arena, str((const char *)PAGE_HTML), "{{style hash}}",
                           policy_hash(arena, style));
    page = str_replace(arena, page, "{{script hash}}", policy_hash(arena, script));
    page = str_replace(arena, str_replace(arena, page, "{{style}}", style), "{{script}}", script);
    // With no "<" in it, the report cannot end its element. It goes in last, so it is never
    // searched.
    Str data = str_replace(arena, json_text(arena, page_data(arena, report), JSON_COMPACT), "<",
                           S("\\u003c"));
    return str_replace(arena, page, "{{report}}", data);
}
