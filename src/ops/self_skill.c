#include "ops/job.h"

static void install_self(Job *job)
{
    Packages packages = {0};
    PUSH(job->site.arena, packages, self_package(job->site.arena));
    job->source = packages.at[0].origin.canonical;
    job_install(job, packages);
}

static Result self_skill(const Context *context, const Request *request)
{
    Job job;
    Str action = request->arguments.at[0];
    if (str_is(action, "install")) {
        if (job_begin(&job, context, request, "self-skill") && job_read_policies(&job))
            install_self(&job);
    } else if (job_open(&job, context, request, "self-skill")) {
        if (str_is(action, "show"))
            put_text(job.document, "content", str(SELF_SKILL));
        else
            site_deny(&job.site, "self-skill takes install or show, not '{}'", action);
    }
    return job_end(&job);
}

const Operation SELF_SKILL_OPERATION = {
    .name = "self-skill",
    .purpose = TO_INSTALL,
    .summary = "Install or print the skill that teaches an agent to use loadout",
    .description = "The skill is built in. It is installed as 'add' would, under the name loadout.",
    .arguments = "install|show",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, STRATEGY_OPTION, GATE_OPTIONS, SITE_OPTIONS),
    .examples = "loadout self-skill show\n"
                "loadout self-skill install --harness detected",
    .exit_codes = WRITE_EXIT_CODES,
    .run = self_skill,
};
