#include "base/path.h"
#include "ops/job.h"

static bool fetch_one(Job *job, Packages *packages)
{
    Site *site = &job->site;
    const Overlay *overlay = site->disk;
    Str typed = job->request->arguments.at[0];
    Str path = site_typed_path(site, typed);
    path = str_is(path_name(path), "SKILL.md") ? path_parent(path) : path;
    if (!job->harness_words.len)
        return site_deny(site, "install needs --harness; 'loadout add' chooses the agents itself");
    if (!site_require_reach(site, path))
        return false;
    Origin origin = origin_of_folder(site, file_real_path(site->arena, overlay, path));
    job->source = origin.canonical;
    if (!file_exists(overlay, path_join(site->arena, path, S("SKILL.md"))))
        return site_fail(
            site, "'{}' is not a folder with a SKILL.md; 'loadout add' takes other sources", typed);
    return fetch_packages(site, &origin, (Selection){0}, packages);
}

static Result install(const Context *context, const Request *request)
{
    Job job;
    Packages packages = {0};
    if (job_begin(&job, context, request, "install") && job_read_policies(&job) &&
        fetch_one(&job, &packages))
        job_install(&job, packages);
    return job_end(&job);
}

const Operation INSTALL_OPERATION = {
    .name = "install",
    .purpose = TO_INSTALL,
    .summary = "Install one local skill for the agents that you name",
    .description = "As 'add', for a folder that has a SKILL.md. --harness is required.",
    .arguments = "DIR",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, STRATEGY_OPTION, GATE_OPTIONS, SITE_OPTIONS),
    .examples = "loadout install skills/notes --harness claude-code --harness codex",
    .exit_codes = WRITE_EXIT_CODES,
    .run = install,
};
