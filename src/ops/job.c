#include "ops/job.h"

#include "base/path.h"
#include "install/targets.h"
#include "install/trail.h"
#include "project/fields.h"
#include "secret/secret.h"

bool job_open(Job *job, const Context *context, const Request *request, const char *name)
{
    Arena *arena = context->arena;
    *job = (Job){request, name, .document = object(arena)};
    job->plan.site = &job->site;
    put_text(job->document, "operation",
             fmt(arena, "loadout_{}", str_swap(arena, str(name), "-", '_')));
    Str scope = request->manage.scope;
    return site_open(context, request->root, request->global || str_is(scope, "user"),
                     &job->site) &&
           (!request->global || !str_is(scope, "project") ||
            site_deny(&job->site, "choose one of --global and --scope project"));
}

static bool read_flags(Job *job)
{
    Site *site = &job->site;
    const ManageRequest *flags = &job->request->manage;
    size_t score = 0;
    job->plan.force = flags->force;
    job->plan.accept_risk = flags->accept_risk;
    FOR_EACH (words, flags->harnesses)
        FOR_EACH_FIELD (word, words, ',')
            PUSH(site->arena, job->harness_words, word);
    Error error = check_harness_words(site->arena, job->harness_words);
    if (failed(error))
        return site_stop(site, STOP_DENIED, error.cause);
    if (flags->max_risk_score.len && !risk_score_read(flags->max_risk_score, &score))
        return site_deny(site, "--max-risk-score is a whole number from 0 to 100, not '{}'",
                         flags->max_risk_score);
    if (flags->strategy.len && !str_in(flags->strategy, "copy symlink"))
        return site_deny(site, "the strategy is copy or symlink, not '{}'", flags->strategy);
    return true;
}

static bool read_records(Job *job)
{
    Str score = job->request->manage.max_risk_score;
    if (!site_read_manifest(&job->site) || !site_read_lock(&job->site))
        return false;
    job->plan.limit = job->site.manifest.limit;
    if (score.len)
        job->plan.limit.score = str_to_count(score);
    return true;
}

static bool state_is_sound(Site *site)
{
    Strs paths = {0};
    FOR_EACH_FIELD (name, S(". tmp backups store profiles"), ' ')
        PUSH(site->arena, paths, path_join(site->arena, site->state, name));
    PUSH(site->arena, paths, site->manifest_file);
    PUSH(site->arena, paths, site->lock_file);
    FOR_EACH (path, paths)
        if (file_is_link(site->disk, path))
            return site_require_reach(site, path) &&
                   site_deny(site, "{} is a symlink, and the installer does not write through one",
                             site_shown(site, path));
    return true;
}

bool job_begin(Job *job, const Context *context, const Request *request, const char *name)
{
    if (!job_open(job, context, request, name) || !read_flags(job) || !state_is_sound(&job->site))
        return false;
    job->is_logged = !request->manage.dry_run;
    return read_records(job);
}

bool job_read_policies(Job *job)
{
    return policies_read(&job->site, &job->plan.policies);
}

bool job_lock(Job *job)
{
    if (job->request->manage.dry_run)
        return true;
    Error error = transaction_begin(&job->transaction, job->site.context, job->site.base);
    if (failed(error))
        return site_stop(&job->site, STOP_FAILED, error.cause);
    job->is_locked = true;
    project_files_reread(job->site.arena, job->site.disk, &job->site.files);
    return read_records(job);
}

// An accepted risk is on record before it takes effect, or it does not take effect.
static void record_accepted_risk(Job *job)
{
    Site *site = &job->site;
    if (job->plan.accept_risk && site_check(site, "record the accepted risk in", site->state,
                                            trail_append(site, trail_event(job))))
        job->is_logged = false;
}

bool job_commit(Job *job)
{
    Site *site = &job->site;
    Plan *plan = &job->plan;
    if (!plan_is_clear(plan))
        return false;
    if (job->request->manage.dry_run)
        return plan_records(plan);
    if (plan_records(plan))
        record_accepted_risk(job);
    if (site->stop)
        return false;
    Error error = transaction_commit(&job->transaction, plan->edits);
    if (!failed(error))
        return true;
    job->is_logged = true;
    return site_stop(site, STOP_FAILED, error.cause);
}

Result job_end(Job *job)
{
    Site *site = &job->site;
    close_sources(site);
    FOR_EACH (notice, job->transaction.notices)
        PUSH(site->arena, site->notices, notice);
    bool left_no_trace = site->stop == STOP_DENIED && !job->is_locked;
    bool logs = job->is_logged && !left_no_trace;
    Error error = logs ? trail_append(site, trail_event(job)) : (Error){0};
    if (failed(error))
        site_notice(site, "this was not added to the audit trail: {}", error.cause);
    if (!job->is_locked && site->state.len &&
        transaction_unfinished(site->context, site->base).awaits_recovery)
        site_notice(site, "an earlier command was interrupted; 'loadout sync{}' will undo it",
                    site_option(site));
    transaction_end(&job->transaction);
    bool has_answer = job->document.map->members.len > 1 && site->stop <= STOP_BLOCKED;
    return (Result){.kind = RESULT_MANAGED,
                    .exit_code = site->stop == STOP_NONE      ? EXIT_OK
                                 : site->stop == STOP_BLOCKED ? EXIT_FAILED
                                                              : EXIT_USAGE,
                    .error = mask_secrets(site->arena, site->error),
                    .notices = site->notices,
                    .document = has_answer ? job->document.map : NULL,
                    .trail = failed(error)            ? TRAIL_FAILED
                             : logs || job->is_locked ? TRAIL_WRITTEN
                                                      : TRAIL_UNTOUCHED,
                    .is_verbose = job->request->verbose};
}

bool job_admit_origin(Job *job, const Origin *origin)
{
    Site *site = &job->site;
    Plan *plan = &job->plan;
    if (!origin_is_allowed(site, origin))
        return false;
    if (origin_is_git(origin))
        policies_judge_origin(site, plan->policies, origin, &plan->violations);
    if (plan->violations.len)
        policies_judge_harnesses(site, plan->policies, expand_harnesses(site, job->harness_words),
                                 &plan->violations);
    return plan_is_clear(plan);
}

bool job_fetch(Job *job, Origin *origin, Packages *packages)
{
    Site *site = &job->site;
    const ManageRequest *flags = &job->request->manage;
    job->source = job->request->arguments.at[0];
    Error error = origin_parse(site, job->source, flags->ref, site_typed_path(site, S("")), origin);
    if (failed(error))
        return site_fail(site, "cannot use the source '{}': {}", job->source, error.cause);
    job->source = origin->canonical;
    if (!job_admit_origin(job, origin) ||
        !fetch_packages(site, origin, (Selection){flags->skills}, packages))
        return false;
    job->commit = packages->at[0].commit;
    close_sources(site);
    return true;
}

void job_install(Job *job, Packages packages)
{
    Site *site = &job->site;
    if (!job_lock(job))
        return;
    Strs harnesses = job->harness_words.len ? expand_harnesses(site, job->harness_words)
                                            : default_harnesses(site);
    FOR_EACH (package, packages) {
        const LockEntry *locked = map_get(&site->lock.entries, package.name);
        package.is_pinned |= locked && str_eq(locked->commit, package.commit);
        PUSH(site->arena, job->plan.installs,
             (Install){package, harnesses,
                       choose_strategy(site, package.name, job->request->manage.strategy),
                       .replaces_unedited = package.is_built_in, .is_declared = true});
    }
    if (!plan_installs(&job->plan))
        return;
    job_commit(job);
    bool is_add = str_is(str(job->name), "add");
    put_text(job->document, "source", job->source);
    if (is_add)
        put_optional(job->document, "resolved_commit", job->commit);
    put_texts(job->document, "harnesses", planned_harnesses(job));
    if (is_add)
        put_count(job->document, "planned_destinations", job->plan.rows.len);
    put_rows(job, "installed");
    put_gate(job);
    put_outcome(job);
}
