// One page that needs nothing else: data/page, with the report inside it as JSON. Its policy lets
// only its own style and script run, and forbids every request.
#include "base/base64.h"
#include "base/path.h"
#include "base/sha256.h"
#include "compat/finding_json.h"
#include "format/text.h"
#include "render/formats.h"
#include "render/grants.h"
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

// What the treemap cannot show.
static void put_remarks(Object o, const Agent *agent, Bill bill)
{
    enum { MOST_NAMED = 20 };
    Arena *arena = o.arena;
    Strs shares = {0};
    Plugins plugins = agent_plugins(arena, agent);
    FOR_EACH (unit, plugins)
        if (unit.plugin->status.state == STATE_LOADED)
            PUSH(arena, shares,
                 fmt(arena, "{} {}", unit.plugin->id, subtotal_text(arena, unit.parts)));
    Strs remarks = {0};
    if (shares.len)
        PUSH(arena, remarks,
             fmt(arena, "Plugins' shares: {}.", strs_sentence(arena, shares, MOST_NAMED)));
    Uncounteds all = agent_uncounted(arena, agent, false);
    for (size_t i = 0; i < MIN(all.len, MOST_NAMED); i++)
        PUSH(arena, remarks, fmt(arena, "Not counted: {}.", describe_uncounted(arena, all.at[i])));
    if (all.len > MOST_NAMED)
        PUSH(arena, remarks, fmt(arena, "Not counted: {n} more.", all.len - MOST_NAMED));
    size_t once_trusted = agent_bill(agent, true).total;
    if (once_trusted != bill.total)
        PUSH(arena, remarks,
             fmt(arena, "Once the folder is trusted, the bill will be about {n}.", once_trusted));
    if (bill.fixed)
        PUSH(arena, remarks, describe_fixed_part(arena, agent, bill));
    Value *list = put_list(o, "remarks");
    FOR_EACH (remark, remarks)
        add_text(arena, list, excerpt(arena, remark, LONGEST_TEXT));
}

static void put_agent(Object o, const Agent *agent)
{
    Bill bill = agent_bill(agent, false);
    const struct {
        const char *name;
        Items items;
        size_t framing;
    } parts[] = {
        {.name = "skills", .items = agent->skills, .framing = bill.framing.skills},
        {.name = "instructions",
         .items = agent->instructions,
         .framing = bill.framing.instructions},
        {.name = "subagents", .items = agent->subagents, .framing = bill.framing.subagents},
        {.name = "servers", .items = agent->servers}};
    put_text(o, "name", str(agent->harness->name));
    put_count(o, "total", bill.total);
    put_count(o, "deferred", bill.deferred);
    put_remarks(o, agent, bill);
    Value *charges = put_list(o, "charges");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].framing)
            add_charge(o.arena, charges, parts[i].name, S("The agent's framing"), parts[i].framing,
                       S(""));
        FOR_EACH (item, parts[i].items)
            if (item_is_billed(item, false) && (item_cost(item) || !item_unknown_cost(item)))
                add_charge(o.arena, charges, parts[i].name, item_label(item), item_cost(item),
                           describe_loss(o.arena, item));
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

static void put_grants(Object top, const Report *report)
{
    Arena *arena = top.arena;
    put_value(top, "grants", grant_entries_value(arena, grants_of_report(report)));
    Value *list = put_list(top, "granted");
    Evidences granted = granted_places(arena, report);
    FOR_EACH (place, granted)
        add_text(arena, list, shown_evidence(arena, report->loadout, place));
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
    put_shown(top, "stopped", describe_stopped_agents(arena, loadout));
    Value *list = put_list(top, "caveats");
    Strs caveats = render_caveats(arena, report);
    PUSH(arena, caveats, describe_unasked_servers(arena, loadout));
    FOR_EACH (caveat, caveats)
        add_text(arena, list, escaped(arena, caveat));
    list = put_list(top, "agents");
    FOR_EACH (agent, agents)
        put_agent(add_object(arena, list), agent);
    put_value(top, "items", item_grid(arena, agents));
    list = put_list(top, "findings");
    FOR_EACH (finding, report->active)
        put_finding(add_object(arena, list), report, finding);
    put_grants(top, report);
    put_usage(top, report->use_counts, agents);
    return top.map;
}

static Str policy_hash(Arena *arena, Str text)
{
    Sha256 hash = sha256_start();
    Str digest = sha256_bytes(arena, sha256_add(&hash, text));
    return fmt(arena, "sha256-{}", to_base64(arena, digest));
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
