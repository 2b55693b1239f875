// `loadout update`. Upstream is asked without the project's lock, and the plan is made under it.
// The lock is let go again while the user reads, and each edit then checks that it finds what it
// expects.
#include "ops/update.h"

#include "base/nearest.h"
#include "ops/install_command.h"
#include "secret/secret.h"

static bool fail_as_unknown(Installer *installer, Str name, Strs known)
{
    if (map_get(&installer->scope->manifest->skills, name))
        return installer_deny(installer, "'{}' is not installed yet; run 'loadout sync{}'", name,
                              scope_option(installer->scope));
    return installer_deny(installer, "'{}' is not managed: {} has no such skill{}", name,
                          installer_shown_path(installer, installer->files->lock_file),
                          did_you_mean(installer->arena, name, known));
}

static bool choose_skills(InstallCommand *cmd, const Inventory *inventory, Updates *updates)
{
    Installer *installer = &cmd->installer;
    const Map *entries = &installer->files->lock.entries;
    Strs known = {0};
    FOR_EACH (entry, entries->items)
        PUSH(installer->arena, known, entry.key);
    FOR_EACH (item, inventory->skills.items)
        if (skill_is_foreign(item.value))
            PUSH(installer->arena, known, item.key);
    Strs asked = cmd->request->arguments;
    Strs names = strs_unique(installer->arena, asked.len ? asked : known);
    FOR_EACH (name, names) {
        const LockEntry *entry = map_get(entries, name);
        const InventorySkill *skill = map_get(&inventory->skills, name);
        if (entry) {
            PUSH(installer->arena, *updates, update_of_entry(installer, entry));
            update_join_foreign(installer, LAST(*updates), skill);
        } else if (skill && skill_is_foreign(skill)) {
            PUSH(installer->arena, *updates, update_of_foreign(installer, skill));
        } else {
            return fail_as_unknown(installer, name, known);
        }
    }
    return true;
}

// A count of the skills that are up to date must not pass for one of all skills.
static void notice_unasked(Installer *installer, Updates updates)
{
    const InstallScope *scope = installer->scope;
    Strs unlocked = {0};
    FOR_EACH (item, scope->manifest->skills.items)
        if (!map_get(&installer->files->lock.entries, item.key))
            PUSH(installer->arena, unlocked, item.key);
    if (unlocked.len)
        installer_notice(installer,
                         "{}: not installed yet, and so not compared; run 'loadout sync{}'",
                         strs_sentence(installer->arena, unlocked, 5), scope_option(scope));
    if (!updates.len && scope->level == LEVEL_PROJECT &&
        (installer->project->home.lock.entries.items.len ||
         file_exists(installer->disk, foreign_home_lock_path(installer->context))))
        installer_notice(installer, "the home folder's skills need --global");
}

static MergeSide preferred_side(const Request *request)
{
    if (str_is(request->manage.prefer, "local"))
        return SIDE_LOCAL;
    return str_is(request->manage.prefer, "upstream") ? SIDE_UPSTREAM : SIDE_NONE;
}

static bool read_flags(InstallCommand *cmd)
{
    const Request *request = cmd->request;
    if (request->ci && !request->manage.check)
        return installer_deny(&cmd->installer, "--ci goes with --check");
    return true;
}

static size_t count_between(Updates updates, UpdateState first, UpdateState last)
{
    size_t count = 0;
    FOR_EACH (update, updates)
        count += update->state >= first && update->state <= last;
    return count;
}

// An interrupted command may have left the lockfile ahead of the files.
static bool recover(InstallCommand *cmd)
{
    if (!transaction_is_unfinished(cmd->installer.context, cmd->installer.scope->base))
        return true;
    bool is_locked = install_command_lock(cmd);
    install_command_unlock(cmd);
    return is_locked;
}

static void add_refusal_to_trail(InstallCommand *cmd, const Update *update)
{
    Installer stopped = cmd->installer;
    Plan plan = {.installer = &stopped, .force = cmd->plan.force};
    installer_block(&stopped, "{}: {}", update->locked.name, update->reason);
    PUSH(stopped.arena, plan.installs,
         (PlannedInstall){.package.name = update->locked.name, .assessment = update->assessment});
    TrailSubject subject = {
        .command = cmd->subject.command, .source = update->locked.source, .commit = update->commit};
    Error error = trail_append(&plan, subject);
    if (failed(error))
        installer_notice(&cmd->installer, "this was not added to the audit trail: {}", error.cause);
}

static Str commit_range(Arena *arena, const Update *update)
{
    return fmt(arena, "{} {}..{}", update->locked.name, str_take(update->locked.commit, SHORT_HASH),
               str_take(update->commit, SHORT_HASH));
}

static bool plan_updates(InstallCommand *cmd, const Inventory *inventory, Updates updates)
{
    Arena *arena = cmd->installer.arena;
    if (count_between(updates, UPDATE_BEHIND, UPDATE_BEHIND)) {
        if (!install_command_lock(cmd))
            return false;
        updates_plan(&cmd->plan, updates, preferred_side(cmd->request));
    }
    Strs ranges = {0};
    Strs sources = {0};
    FOR_EACH (update, updates) {
        if (update->state == UPDATE_BLOCKED && !cmd->request->dry_run)
            add_refusal_to_trail(cmd, update);
        if (update->state == UPDATE_BEHIND) {
            PUSH(arena, ranges, commit_range(arena, update));
            PUSH(arena, sources, update->origin.url);
        }
    }
    cmd->subject.detail = strs_join(arena, ranges, ", ");
    cmd->subject.source = strs_join(arena, strs_unique(arena, sources), " ");
    return updates_plan_foreign_lock(&cmd->plan, updates, &inventory->foreign_lock) &&
           plan_records(&cmd->plan);
}

static void survey_and_plan(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    const ManageRequest *flags = &cmd->request->manage;
    UpdateResult *answer = NEW(installer->arena, UpdateResult);
    if (!read_flags(cmd) || !install_command_begin_gated(cmd))
        return;
    // Nothing has been tried until the user agrees.
    cmd->needs_trail_entry = false;
    *answer = (UpdateResult){.scope = installer->scope, .is_check = flags->check};
    if (!recover(cmd))
        return;
    const Inventory *inventory = updates_foreign_inventory(installer);
    if (installer->stop != STOP_NONE || !choose_skills(cmd, inventory, &answer->updates))
        return;
    if (!cmd->request->arguments.len)
        notice_unasked(installer, answer->updates);
    updates_survey(installer, answer->updates, flags->follow);
    if (flags->check && !cmd->request->arguments.len)
        answer->plugins = outdated_plugins(installer->context, installer->scope->root,
                                           installer->scope->level == LEVEL_USER);
    if (flags->check || plan_updates(cmd, inventory, answer->updates))
        cmd->result = (Result){.kind = RESULT_UPDATE, .update = answer};
}

// Whatever could not be asked is an error, and never up to date.
static void note_failures(Arena *arena, Result *result)
{
    Strs names = {0};
    FOR_EACH (update, result->update->updates)
        if (update->state == UPDATE_FAILED ||
            (update->state == UPDATE_BLOCKED && result->update->is_check))
            PUSH(arena, names, update->locked.name);
    if (!names.len)
        return;
    PUSH(arena, result->degraded,
         mask_secrets(arena, fmt(arena, "{} could not be compared with upstream",
                                 strs_sentence(arena, names, 5))));
    result->exit_code = EXIT_USAGE;
}

static Error commit_update(const Context *context, void *state, Strs *notices)
{
    (void)context;
    return install_command_commit_later(state, notices);
}

static void propose_update(InstallCommand *cmd, Result *result)
{
    const Installer *installer = &cmd->installer;
    UpdateResult *answer = result->update;
    Proposal proposal = {.command = "update",
                         .is_incomplete =
                             count_between(answer->updates, UPDATE_MOVED, UPDATE_FAILED) > 0,
                         .has_error = result->exit_code == EXIT_USAGE,
                         .commit = commit_update,
                         .state = cmd};
    Result proposed = {.notices = result->notices, .exit_code = proposal_exit_code(&proposal)};
    if (cmd->plan.installs.len) {
        PUSH(installer->arena, proposal.steps, (ChangeStep){.edits = cmd->plan.edits});
        update_review(installer->project, cmd->request, cmd->plan.edits, answer, &proposal);
        propose_change(installer->context, cmd->request, proposal, &proposed);
    }
    answer->change = proposed.change;
    result->exit_code = proposed.exit_code;
    result->error = proposed.error;
    result->notices = proposed.notices;
}

static bool is_anything_behind(const UpdateResult *answer)
{
    return answer->plugins.len || count_between(answer->updates, UPDATE_BEHIND, UPDATE_DELETED);
}

static Result update_skills(const Context *context, const Request *request)
{
    Request *own = NEW(context->arena, Request);
    *own = *request;
    own->dry_run |= request->manage.check;
    InstallCommand *cmd = install_command_new("update", context, own);
    survey_and_plan(cmd);
    Result result = install_command_finish(cmd);
    if (!result.answer)
        return result;
    note_failures(context->arena, &result);
    if (!request->manage.check)
        propose_update(cmd, &result);
    else if (request->ci && result.exit_code == EXIT_OK && is_anything_behind(result.update))
        result.exit_code = EXIT_FAILED;
    return result;
}

const Operation UPDATE_OPERATION = {
    .name = "update",
    .purpose = TO_INSTALL,
    .summary = "Bring installed skills up to date with upstream",
    .description =
        "Each skill moves to the newest commit of the ref that it follows. It shows the diff, new "
        "commands, grants and findings, and the change in each "
        "agent's bill, and then asks. New bytes go through the gate and the policy. Your "
        "own edits are merged in and kept. A skill that is blocked, in conflict, or gone "
        "upstream stays as it is, and so does one that is pinned to a commit.",
    .arguments = "[NAME...]",
    .most_arguments = ANY_NUMBER,
    .options =
        OPTIONS(OPTION("check", manage.check, NULL, "Only say which skills and plugins are behind"),
                OPTION("ci", ci, NULL, "With --check, exit with 1 if anything is behind"),
                OPTION("yes", yes, NULL, "Make the change without asking"),
                OPTION("prefer", manage.prefer, "local|upstream",
                       "The side that wins where edits conflict"),
                OPTION("follow", manage.follow, NULL,
                       "Follow a skill that upstream moved to another folder"),
                GATE_OPTIONS, INSTALLER_OPTIONS),
    .examples = "loadout update --check  # what is behind\n"
                "loadout update  # read the changes, and answer\n"
                "loadout update --dry-run",
    .exit_codes = "0 done, or nothing to do; 1 a skill was not updated, or with --ci is behind; 2 "
                  "upstream could not be asked, or another error",
    .run = update_skills,
};
