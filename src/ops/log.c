#include "install/trail.h"
#include "ops/job.h"

enum { USUAL_LIMIT = 100 };

static Result show_log(const Context *context, const Request *request)
{
    Job job;
    Str limit = request->manage.limit;
    if (job_open(&job, context, request, "log") &&
        (!limit.len || str_all(limit, DIGITS) ||
         site_deny(&job.site, "--limit is a whole number, not '{}'", limit)))
        trail_read(&job.site, limit.len ? str_to_count(limit) : USUAL_LIMIT,
                   put_list(job.document, "events"));
    return job_end(&job);
}

const Operation LOG_OPERATION = {
    .name = "log",
    .purpose = TO_INSTALL,
    .summary = "Show what was installed, blocked and removed",
    .description = "The latest events of .loadout/audit.jsonl, oldest first.",
    .options = OPTIONS(OPTION("limit", manage.limit, "N", "How many; 0 for all (default: 100)"),
                       VERBOSE_OPTION, SITE_OPTIONS),
    .examples = "loadout log --limit 10",
    .exit_codes = "0 done; 2 an error",
    .run = show_log,
};
