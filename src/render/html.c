// One page that needs nothing else: data/page, with the report inside it as JSON. Its policy lets
// only its own style and script run, and forbids every request.
#include "render/html.h"

#include "base/base64.h"
#include "base/path.h"
#include "base/sha256.h"
#include "render/grants.h"

extern const unsigned char PAGE_HTML[], PAGE_CSS[], PAGE_JS[];
extern const unsigned char PAGE_REPORT_JS[], PAGE_DOM_JS[], PAGE_FINDINGS_JS[], PAGE_TREEMAP_JS[],
    PAGE_COST_JS[], PAGE_REVIEW_JS[], PAGE_ITEMS_JS[];

static void put_heading(Object top, const Report *report)
{
    Arena *arena = top.arena;
    const Loadout *loadout = report->loadout;
    put_text(top, "command", loadout->is_authored ? S("lint") : S("scan"));
    put_shown(top, "project", loadout->without_project ? S("~") : path_name(loadout->root));
    put_shown(top, "subject", describe_subject(arena, report));
    put_shown(top, "stopped", describe_stopped_agents(arena, loadout));
    put_texts(top, "tallyDetails", tally_details(arena, report));
    Value *list = put_list(top, "caveats");
    Strs caveats = render_caveats(arena, report);
    PUSH(arena, caveats, describe_unasked_servers(arena, loadout));
    FOR_EACH (caveat, caveats)
        if (caveat.len)
            add_shown(arena, list, caveat);
}

static void put_change(Object o, const Loadout *loadout, const Change *change)
{
    put_text(o, "verb", str(change_verb(change->kind)));
    put_text(o, "kind", str(change_noun(change)));
    put_shown(o, "name", change->name);
    put_shown(o, "path", display_path(loadout, change->path));
    put_shown(o, "detail", describe_change(o.arena, change));
}

static void put_base(Object o, const Report *report)
{
    Arena *arena = o.arena;
    put_shown(o, "name", report->base.name);
    put_text(o, "commit", str_take(report->base.commit, 7));
    Value *list = put_list(o, "granted");
    Evidences granted = granted_places(arena, report);
    FOR_EACH (place, granted)
        put_page_evidence(add_object(arena, list), report->loadout, place);
    list = put_list(o, "changes");
    FOR_EACH (change, report->base.changes)
        put_change(add_object(arena, list), report->loadout, &change);
    list = put_list(o, "bills");
    FOR_EACH (bill, report->base.bills) {
        Object one = add_object(arena, list);
        put_text(one, "agent", str(bill.harness->name));
        put_count(one, "before", bill.tokens.before);
        put_count(one, "after", bill.tokens.after);
    }
}

static void put_grants(Object top, const Report *report)
{
    put_value(top, "grants", grant_entries_value(top.arena, grants_of_report(report)));
    Value *list = put_list(top, "grantCaveats");
    Strs caveats = grant_caveats(top.arena, report->loadout);
    FOR_EACH (caveat, caveats)
        add_shown(top.arena, list, caveat);
}

static const Value *page_data(Arena *arena, const Report *report)
{
    Agents agents = report->loadout->is_authored ? (Agents){0} : agents_by_id(report->loadout);
    Object top = object(arena);
    put_heading(top, report);
    if (report->base.name.len)
        put_base(put_object(top, "base"), report);
    put_page_bills(top, agents);
    put_page_items(top, agents);
    put_page_findings(top, report);
    put_grants(top, report);
    put_page_usage(top, report->use_counts, agents);
    return top.map;
}

// The modules as one, each after those that it imports. An import takes one line.
static Str page_script(Arena *arena)
{
    static const unsigned char *const modules[] = {PAGE_REPORT_JS,  PAGE_DOM_JS,  PAGE_FINDINGS_JS,
                                                   PAGE_TREEMAP_JS, PAGE_COST_JS, PAGE_REVIEW_JS,
                                                   PAGE_ITEMS_JS,   PAGE_JS};
    Buf script = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        FOR_EACH_FIELD (line, str((const char *)modules[i]), '\n')
            if (!str_starts(line, "import "))
                PUT(&script, "{}\n", line);
    return buf_str(&script);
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
    Str script = page_script(arena);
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
