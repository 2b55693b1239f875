// The steps of an installer's command. A source is fetched before the lock is taken, and the
// records are read again under it, so that a slow network keeps nobody waiting.
#include "ops/install_command.h"

#include "install/policy.h"
#include "project/fields.h"
#include "secret/secret.h"

bool install_command_open(InstallCommand *cmd)
{
    const Request *request = cmd->request;
    if (request->global && str_is(request->manage.scope, "project"))
        return installer_deny(&cmd->installer, "choose one of --global and --scope project");
    bool is_global = request->global || str_is(request->manage.scope, "user");
    return installer_open(&cmd->installer, cmd->installer.context, request->root,
                          is_global ? LEVEL_USER : LEVEL_PROJECT);
}

static bool read_flags(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    const ManageRequest *flags = &cmd->request->manage;
    cmd->plan.force = flags->force;
    cmd->plan.accept_risk = flags->accept_risk;
    cmd->strategy = strategy_parse(flags->strategy);
    FOR_EACH (words, flags->harnesses)
        FOR_EACH_FIELD (word, words, ',')
            PUSH(installer->arena, cmd->harness_words, word);
    Error error = check_harness_words(installer->arena, cmd->harness_words);
    if (failed(error))
        return installer_stop(installer, STOP_DENIED, error.cause);
    size_t score = 0;
    if (flags->max_risk_score.len && !risk_score_read(flags->max_risk_score, &score))
        return installer_deny(installer,
                              "--max-risk-score is a whole number from 0 to 100, not '{}'",
                              flags->max_risk_score);
    if (flags->strategy.len && cmd->strategy == STRATEGY_UNSET)
        return installer_deny(installer, "the strategy is copy or symlink, not '{}'",
                              flags->strategy);
    return true;
}

bool install_command_begin(InstallCommand *cmd)
{
    if (!install_command_open(cmd) || !read_flags(cmd) ||
        !installer_require_writable(&cmd->installer))
        return false;
    cmd->needs_trail_entry = !cmd->request->dry_run;
    return installer_require_records(&cmd->installer);
}

bool install_command_begin_gated(InstallCommand *cmd)
{
    cmd->is_gated = true;
    return install_command_begin(cmd) && policy_require_usable(&cmd->installer);
}

static bool take_lock(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    ChangeScope scope = {.base = installer->scope->base, .command = str(cmd->subject.command)};
    Error error = transaction_begin(&cmd->transaction, installer->context, scope);
    if (failed(error))
        return installer_stop(installer, STOP_FAILED, error.cause);
    cmd->has_locked = true;
    return true;
}

void install_command_unlock(InstallCommand *cmd)
{
    FOR_EACH (notice, cmd->transaction.notices)
        PUSH(cmd->installer.arena, cmd->installer.notices, notice);
    cmd->transaction.notices = (Strs){0};
    transaction_end(&cmd->transaction);
}

bool install_command_lock(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    const ManageRequest *flags = &cmd->request->manage;
    if (!cmd->request->dry_run) {
        if (!take_lock(cmd))
            return false;
        project_files_reread(installer->arena, installer->disk, installer->files);
    }
    cmd->plan.limit = installer->scope->manifest->limit;
    if (flags->max_risk_score.len)
        cmd->plan.limit.score = str_to_count(flags->max_risk_score);
    return installer_require_records(installer);
}

static Str changed_skills(const Plan *plan)
{
    enum { MOST_NAMED = 3 };
    Arena *arena = plan->installer->arena;
    Strs names = {0};
    FOR_EACH (row, plan->rows)
        if (row.action != ACTION_UNCHANGED && row.action != ACTION_SKIPPED)
            PUSH(arena, names, row.skill);
    return mask_secrets(arena, strs_sentence(arena, strs_unique(arena, names), MOST_NAMED));
}

static bool carry_out(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    Plan *plan = &cmd->plan;
    // An accepted risk is on record before it takes effect, or it does not take effect.
    if (plan->accept_risk &&
        !installer_check(installer, "record the accepted risk in",
                         scope_state_path(installer->scope, ""), trail_append(plan, cmd->subject)))
        return false;
    // The trail needs that file and outlasts an undo, so it is no part of the change.
    transaction_ignore_state(installer->context, installer->scope->base);
    cmd->transaction.scope.summary = changed_skills(plan);
    Error error = transaction_commit(&cmd->transaction, plan->edits);
    if (failed(error))
        return installer_stop(installer, STOP_FAILED, error.cause);
    cmd->needs_trail_entry = !plan->accept_risk;
    return true;
}

bool install_command_commit(InstallCommand *cmd)
{
    return plan_require_clear(&cmd->plan) && plan_records(&cmd->plan) &&
           (cmd->request->dry_run || carry_out(cmd));
}

static void write_trail(InstallCommand *cmd)
{
    if (cmd->has_locked)
        cmd->result.trail = TRAIL_WRITTEN;
    bool leaves_no_trace = cmd->installer.stop == STOP_DENIED && !cmd->has_locked;
    if (!cmd->needs_trail_entry || leaves_no_trace)
        return;
    Error error = trail_append(&cmd->plan, cmd->subject);
    cmd->result.trail = failed(error) ? TRAIL_FAILED : TRAIL_WRITTEN;
    if (failed(error))
        installer_notice(&cmd->installer, "this was not added to the audit trail: {}", error.cause);
}

Result install_command_finish(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    const InstallScope *scope = installer->scope;
    Result *result = &cmd->result;
    close_sources(installer);
    write_trail(cmd);
    if (scope && !cmd->has_locked &&
        transaction_unfinished(installer->context, scope->base).awaits_recovery)
        installer_notice(installer,
                         "an earlier command was interrupted; 'loadout sync{}' will recover it",
                         scope_option(scope));
    install_command_unlock(cmd);
    result->notices = installer->notices;
    result->error = mask_secrets(installer->arena, installer->error);
    if (installer->stop == STOP_BLOCKED) {
        result->exit_code = EXIT_FAILED;
    } else if (installer->stop != STOP_NONE) {
        result->exit_code = EXIT_USAGE;
        result->answer = NULL;
    }
    return *result;
}

Error install_command_commit_later(InstallCommand *cmd, Strs *notices)
{
    cmd->installer.notices = *notices;
    cmd->needs_trail_entry = true;
    if (take_lock(cmd))
        carry_out(cmd);
    Result result = install_command_finish(cmd);
    *notices = result.notices;
    return (Error){.cause = result.error};
}

InstallCommand *install_command_new(const char *name, const Context *context,
                                    const Request *request)
{
    InstallCommand *cmd = NEW(context->arena, InstallCommand);
    *cmd = (InstallCommand){.request = request,
                            .installer = {.context = context, .arena = context->arena},
                            .plan.installer = &cmd->installer,
                            .subject.command = name};
    return cmd;
}

Result install_command_run(const Operation *operation, const Context *context,
                           const Request *request)
{
    InstallCommand *cmd = install_command_new(operation->name, context, request);
    operation->install(cmd);
    return install_command_finish(cmd);
}

Strs install_command_harnesses(InstallCommand *cmd)
{
    return scope_expand_harnesses(cmd->installer.scope, cmd->harness_words);
}

bool install_command_admit(InstallCommand *cmd, const Origin *origin)
{
    Installer *installer = &cmd->installer;
    Plan *plan = &cmd->plan;
    if (!origin_require_allowed(installer, origin))
        return false;
    if (origin_is_git(origin) && cmd->is_gated)
        policy_judge_origin(installer, origin, &plan->violations);
    if (plan->violations.len)
        policy_judge_harnesses(installer, install_command_harnesses(cmd), &plan->violations);
    return plan_require_clear(plan);
}

bool install_command_fetch(InstallCommand *cmd, Origin *origin, Packages *packages,
                           PluginSource *plugins)
{
    Installer *installer = &cmd->installer;
    const ManageRequest *flags = &cmd->request->manage;
    Str typed = cmd->request->arguments.at[0];
    cmd->subject.source = typed;
    Error error =
        origin_parse(installer->scope, typed, flags->ref, installer->context->cwd, origin);
    if (failed(error))
        return installer_fail(installer, "cannot use the source '{}': {}", typed, error.cause);
    cmd->subject.source = origin->canonical;
    if (!install_command_admit(cmd, origin) || !origin_settle_ref(installer, origin))
        return false;
    cmd->subject.source = origin->canonical;
    if (!fetch_packages(installer, origin, (Selection){.names = flags->skills, .plugins = plugins},
                        packages))
        return false;
    cmd->subject.commit = packages->len ? packages->at[0].commit : plugins->commit;
    close_sources(installer);
    return true;
}
