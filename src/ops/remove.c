#include "base/nearest.h"
#include "install/targets.h"
#include "ops/job.h"
#include "project/fields.h"

static void report_unmanaged(Site *site, Str name)
{
    Strs names = {0};
    FOR_EACH (entry, site->lock.entries.items)
        PUSH(site->arena, names, entry.key);
    site_fail(site, "'{}' is not managed: {} has no such skill{}", name,
              site_shown(site, site->lock_file), did_you_mean(site->arena, name, names));
}

static void remove_named(Job *job, Str name)
{
    Site *site = &job->site;
    LockEntry *entry = map_get(&site->lock.entries, name);
    job->detail = name;
    if (!entry) {
        report_unmanaged(site, name);
        return;
    }
    job->source = entry->source;
    job->commit = entry->commit;
    Strs harnesses =
        job->harness_words.len ? expand_harnesses(site, job->harness_words) : entry->targets;
    if (!plan_removal(&job->plan, entry, harnesses) || !job_commit(job))
        return;
    put_text(job->document, "skill", name);
    put_texts(job->document, "harnesses", harnesses);
    put_rows(job, "results");
    put_outcome(job);
}

static Result remove_skill(const Context *context, const Request *request)
{
    Job job;
    Str name = request->arguments.at[0];
    if (job_begin(&job, context, request, "remove") &&
        (is_safe_name(name) || site_deny(&job.site, "'{}' is not a skill's name", name)) &&
        job_lock(&job))
        remove_named(&job, name);
    return job_end(&job);
}

const Operation REMOVE_OPERATION = {
    .name = "remove",
    .purpose = TO_INSTALL,
    .summary = "Uninstall a skill that loadout installed",
    .description = "A copy that another agent still uses stays, and so does the skill's source. An "
                   "edited copy is backed up first.",
    .arguments = "NAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(HARNESSES_OPTION("Only for this agent; may be repeated"), DRY_RUN_OPTION,
                       SITE_OPTIONS),
    .examples = "loadout remove pdf\n"
                "loadout remove pdf --harness codex",
    .exit_codes = "0 done; 2 the skill is not managed, or another error",
    .run = remove_skill,
};
