// `status` and `scan` in one answer. It is an MCP tool only.
#include "ops/diagnosis.h"
#include "ops/job.h"
#include "ops/pipeline.h"

static void put_diagnosis(Object o, const Site *site, Diagnosis diagnosis)
{
    Arena *arena = o.arena;
    Strs names = {0};
    Map reach = {0};
    Object drifted = object(arena);
    FOR_EACH (s, diagnosis.skills) {
        if (s.holding.copies.len)
            PUSH(arena, names, s.holding.name);
        FOR_EACH (id, s.holding.reached_by)
            GROUP(arena, &reach, id, Strs, s.holding.name);
        if (!copies_differ(&s.holding))
            continue;
        Object hashes = put_object(drifted, str_c(arena, s.holding.name));
        FOR_EACH (copy, s.holding.copies)
            put_under(hashes, site_shown(site, copy->folder), value_string(arena, copy->tree.hash));
    }
    put_text(o, "root", site->base);
    put_texts(o, "skills", names);
    put_texts(o, "findings", diagnosis.findings);
    put(o, "drifted", drifted.map);
    put(o, "duplicates", diagnosis.duplicates);
    put_texts(o, "broken_symlinks", diagnosis.broken_links);
    Object reachable = put_object(o, "reachable");
    FOR_EACH (entry, reach.items)
        put_texts(reachable, str_c(arena, entry.key), *(const Strs *)entry.value);
    reachable.map->members = value_sorted_members(arena, reachable.map);
}

static Result diagnose_skills(const Context *context, const Request *request)
{
    Job job;
    Site *site = &job.site;
    Result scan = {0};
    if (!job_open(&job, context, request, "diagnose") || !site_read_manifest(site))
        return job_end(&job);
    const Report *report = examine(context, request, &scan);
    if (!report)
        return scan;
    // A corrupt lockfile is for the checks to report.
    lockfile_read(site->arena, site->disk, site->lock_file, &site->lock);
    put_diagnosis(job.document, site, diagnose(site));
    put(job.document, "checks", findings_value(site->arena, report->loadout, report->active));
    return job_end(&job);
}

const Operation DIAGNOSE_OPERATION = {.name = "diagnose", .run = diagnose_skills};
