// A job as its document and the trail tell it.
#include "base/path.h"
#include "install/targets.h"
#include "ops/job.h"
#include "resolve/resolve.h"

void add_row(Arena *arena, Value *list, Row row)
{
    Object o = add_object(arena, list);
    put_text(o, "skill", row.skill);
    put_text(o, "harness", row.harness);
    put_text(o, "dest", row.dest);
    put_text(o, "action", str(row.action));
}

void put_rows(const Job *job, const char *key)
{
    Value *list = put_list(job->document, key);
    FOR_EACH (row, job->plan.rows)
        if (!job->site.stop)
            add_row(job->site.arena, list, row);
}

void add_hazards(const Job *job, Value *list, Str skill, const Assessment *assessment)
{
    Arena *arena = job->site.arena;
    FOR_EACH (hazard, assessment->hazards) {
        Object finding = {arena, hazard_value(arena, &hazard)};
        put_text(finding, "skill", skill);
        // JSON is what a model reads, and it must not be handed the attack.
        if (!job->request->json)
            put_text(finding, "quote", hazard.quote);
        PUSH(arena, list->items, finding.map);
    }
}

void put_security_findings(const Job *job, Object o)
{
    Value *list = put_list(o, "security_findings");
    FOR_EACH (install, job->plan.installs)
        add_hazards(job, list, install.package.name, install.assessment);
}

void put_gate(const Job *job)
{
    put_flag(job->document, "conflict_override", job->plan.force);
    put_flag(job->document, "risk_accepted", job->plan.accept_risk);
    put_security_findings(job, job->document);
}

Strs planned_harnesses(const Job *job)
{
    Strs ids = {0};
    FOR_EACH (row, job->plan.rows)
        if (row.harness.len && !strs_have(ids, row.harness))
            PUSH(job->site.arena, ids, row.harness);
    return strs_sorted(job->site.arena, ids);
}

// One agent's view of the skills that were just written.
typedef struct {
    Strs loaded, notes;
    size_t tokens;
} Uptake;

static void take_up(Arena *arena, Uptake *uptake, Str name, Items items)
{
    const Item *best = items.at[0];
    size_t listings = 0;
    FOR_EACH (item, items) {
        best = item->status.state < best->status.state ? item : best;
        listings += item_is_effective(item);
        uptake->tokens += item_is_billed(item, true) ? item_cost(item) : 0;
    }
    if (listings)
        PUSH(arena, uptake->loaded, name);
    Str note = best->status.state != STATE_LOADED ? best->status.reason
               : listings > 1 ? S("it reads several of the copies, and lists each")
                              : S("");
    if (note.len && !strs_have(uptake->notes, note))
        PUSH(arena, uptake->notes, note);
}

static void add_agent(const Job *job, const Agent *agent, const Map *written, Value *list)
{
    Arena *arena = job->site.arena;
    Map by_name = {0};
    FOR_EACH (item, agent->skills) {
        const Str *name = item->asset ? map_get(written, path_parent(item->asset->path)) : NULL;
        if (name)
            GROUP(arena, &by_name, *name, Items, item);
    }
    if (!by_name.items.len)
        return;
    Uptake uptake = {0};
    FOR_EACH (entry, by_name.items)
        take_up(arena, &uptake, entry.key, *(const Items *)entry.value);
    Object o = add_object(arena, list);
    put_text(o, "harness", str(agent->harness->id));
    put_text(o, "display_name", str(agent->harness->name));
    put_texts(o, "loads", strs_sorted(arena, uptake.loaded));
    put_count(o, "added_tokens", uptake.tokens);
    put_count(o, "startup_tokens", agent_bill(agent, true).total);
    put_texts(o, "notes", uptake.notes);
}

// Other agents than the targets may read the same folders, so the resolver is asked about all.
static void add_agents(Job *job, Value *list)
{
    Site *site = &job->site;
    Arena *arena = site->arena;
    Map changed = {0};
    Map written = {0};
    FOR_EACH (row, job->plan.rows)
        if (str_in(str(row.action), "created updated"))
            map_add(arena, &changed, row.skill);
    FOR_EACH (row, job->plan.rows)
        if (map_get(&changed, row.skill))
            *OBTAIN(arena, &written, file_real_path(arena, site->disk, row.dest), Str) = row.skill;
    if (!written.items.len)
        return;
    ResolveOptions options = {.project = site->project,
                              .root = site->root,
                              .every_harness = true,
                              .without_project = site->level == LEVEL_USER,
                              .without_home = site->context->workspace.len > 0,
                              .count_bodies_over = SIZE_MAX};
    const Loadout *loadout = resolve(site->context, &options);
    Strs ids = ids_united(arena, planned_harnesses(job), detected_harnesses(site));
    FOR_EACH (id, ids)
        FOR_EACH (agent, loadout->agents)
            if (str_is(id, agent->harness->id))
                add_agent(job, agent, &written, list);
}

void put_outcome(Job *job)
{
    Object document = job->document;
    bool is_dry = job->request->manage.dry_run;
    if (!value_get(document.map, "dry_run"))
        put_flag(document, "dry_run", is_dry);
    if (!value_get(document.map, "root"))
        put_text(document, "root", job->site.base);
    put_text(document, "scope", str(scope_name(job->site.level)));
    if (!job->plan.installs.len)
        return;
    Strs errors = {0};
    FOR_EACH (install, job->plan.installs)
        FOR_EACH (error, install.assessment->spec_errors)
            PUSH(document.arena, errors,
                 fmt(document.arena, "{}: {}", install.package.name, error));
    put_texts(document, "spec_errors", errors);
    Value *agents = put_list(document, "agents");
    if (!is_dry && !job->site.stop)
        add_agents(job, agents);
}

static const Value *scan_result(Arena *arena, const Assessment *found)
{
    Object o = object(arena);
    put_flag(o, "passed", assessment_passed(found));
    put_text(o, "posture", str(assessment_posture(found)));
    put_flag(o, "scan_complete", assessment_is_complete(found));
    put_count(o, "risk_score", found->score);
    put_text(o, "recommendation", str(assessment_recommendation(found)));
    put_texts(o, "finding_codes", assessment_codes(arena, found, RISK_INFO));
    return o.map;
}

// The trail has a scrubber of its own, so nothing is masked here.
Value *trail_event(const Job *job)
{
    static const char *const statuses[] = {"succeeded", "blocked", "failed", "failed"};
    const Site *site = &job->site;
    Arena *arena = site->arena;
    Strs destinations = {0};
    bool overwrites = false;
    FOR_EACH (row, job->plan.rows) {
        if (row.dest.len)
            PUSH(arena, destinations, row.dest);
        overwrites |= str_is(str(row.action), "updated");
    }
    Object o = object(arena);
    put_text(o, "operation",
             fmt(arena, site->context->workspace.len ? "loadout_{}" : "{}", job->name));
    put_text(o, "status", str(statuses[site->stop]));
    value_put_text(arena, o.map, "source", job->source);
    put_text(o, "resolved_commit", job->commit);
    put(o, "destinations", value_strings(arena, strs_unique(arena, destinations)));
    put_texts(o, "harnesses", planned_harnesses(job));
    Object results = put_object(o, "scan_results");
    FOR_EACH (install, job->plan.installs)
        if (install.assessment)
            put_under(results, install.package.name, scan_result(arena, install.assessment));
    put_flag(o, "overwrite", overwrites && !site->stop);
    put_flag(o, "force", job->plan.force);
    put_flag(o, "risk_accepted", job->plan.accept_risk);
    value_put_text(arena, o.map, "detail", site->stop ? site->error : job->detail);
    return o.map;
}
