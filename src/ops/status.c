// `loadout status`: each skill of the inventory, with a state that its active findings give it. A
// finding that is acked or switched off counts for nothing, as in `scan`.
#include "ops/status.h"

#include "install/foreign.h"
#include "install/remote.h"
#include "ops/pipeline.h"

const char *skill_state_name(SkillState state)
{
    static const char *const names[] = {
        [SKILL_ORPHANED] = "ORPHANED",     [SKILL_OUT_OF_SYNC] = "OUT_OF_SYNC",
        [SKILL_INVALID] = "INVALID",       [SKILL_DRIFTED] = "DRIFTED",
        [SKILL_DUPLICATE] = "DUPLICATE",   [SKILL_SYNCED] = "SYNCED",
        [SKILL_UNVERIFIED] = "UNVERIFIED", [SKILL_UNMANAGED] = "UNMANAGED"};
    return names[state];
}

// That of the locked copy, or else of any. A lock that 0.1.0 wrote says 1.0.0 for none.
static Str version_of(const Inventory *inventory, const InventorySkill *skill)
{
    const SkillCopy *copy = NULL;
    if (skill->locked)
        copy = skill_copy_with_hash(skill, skill->locked->tree_hash);
    else if (skill->copies.len)
        copy = skill->copies.at[0];
    if (copy)
        return skill_copy_version(inventory, copy);
    return skill->locked ? skill->locked->version : S("");
}

static SkillStatus gather_facts(const StatusResult *result, const InventorySkill *skill)
{
    const InstallScope *scope = result->inventory->scope;
    Arena *arena = scope->context->arena;
    SkillStatus status = {.skill = skill,
                          .version = version_of(result->inventory, skill),
                          .strategy = choose_strategy(scope, skill->name, STRATEGY_UNSET),
                          .missing = strs_without(arena, skill->wanted_by, skill->reached_by),
                          .copies_differ = skill_copies_differ(skill)};
    if (skill->locked) {
        status.source = skill->locked->source;
        status.strategy = skill->locked->strategy;
        status.follows_ref = is_git_address(status.source) &&
                             !ref_is_commit(skill->locked->ref, skill->locked->commit);
    } else if (skill->declared) {
        status.source = skill->declared->source;
    } else if (skill->foreign) {
        Origin origin;
        if (!failed(foreign_origin(scope, skill->foreign, &origin)))
            status.source = origin.canonical;
        status.follows_ref = origin_is_git(&origin) && !foreign_is_pinned(skill->foreign);
    }
    FOR_EACH (copy, skill->copies)
        status.differs_from_lock |= skill_copy_differs_from_lock(skill, copy);
    if (skill->copies.len < 2)
        return status;
    Strs watched = ids_united(arena, result->selected, skill->wanted_by);
    FOR_EACH (id, watched)
        if (skill_copies_read_by(arena, skill, id).len > 1)
            PUSH(arena, status.doubled, id);
    return status;
}

static bool is_verified(const InventorySkill *skill)
{
    if (!skill_is_foreign(skill))
        return true;
    FOR_EACH (copy, skill->copies)
        if (copy->foreign_match != LOCK_MATCHES)
            return false;
    return skill->copies.len > 0;
}

static SkillState state_of(const StatusResult *result, const SkillStatus *status)
{
    const InventorySkill *skill = status->skill;
    if (status->is_absent && !skill->copies.len)
        return skill->declared || skill_is_foreign(skill) ? SKILL_OUT_OF_SYNC : SKILL_ORPHANED;
    if (status->invalid_copy)
        return SKILL_INVALID;
    if (status->has_drifted)
        return SKILL_DRIFTED;
    if (status->doubled.len)
        return SKILL_DUPLICATE;
    if (!skill->declared && !skill->locked && !skill->foreign)
        return SKILL_UNMANAGED;
    if (status->is_absent || status->is_outdated || status->is_hidden || result->has_unusable_lock)
        return SKILL_OUT_OF_SYNC;
    return is_verified(skill) ? SKILL_SYNCED : SKILL_UNVERIFIED;
}

// One of the project's agents, and if possible one that already has the skill.
static Str harness_to_adopt_for(Arena *arena, const StatusResult *result,
                                const InventorySkill *skill)
{
    const Strs choices[] = {ids_shared(arena, result->selected, skill->reached_by),
                            result->selected, skill->reached_by};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i].len)
            return choices[i].at[0];
    return S("claude-code");
}

static Str remedy(const StatusResult *result, const SkillStatus *status)
{
    const InstallScope *scope = result->inventory->scope;
    const Context *context = scope->context;
    const InventorySkill *skill = status->skill;
    Arena *arena = context->arena;
    switch (status->state) {
    case SKILL_ORPHANED:
        return fmt(arena, "loadout remove{} {}{q}", scope_option(scope),
                   str_starts(skill->name, "-") ? "-- " : "", skill->name);
    case SKILL_OUT_OF_SYNC:
        return fmt(arena, "loadout sync{}", scope_option(scope));
    case SKILL_INVALID:
        return fmt(arena, "loadout lint {}",
                   shell_word_for_path(context, status->invalid_copy->folder));
    case SKILL_DRIFTED:
        return fmt(arena, "loadout sync --force{}", scope_option(scope));
    case SKILL_UNMANAGED:
        return fmt(arena, "loadout install {} --harness {}{}",
                   shell_word_for_path(context, skill->copies.at[0]->folder),
                   harness_to_adopt_for(arena, result, skill), scope_option(scope));
    default:
        return S("");
    }
}

static void add_states(Arena *arena, StatusResult *result)
{
    for (size_t i = 0; i < result->skills.len; i++) {
        SkillStatus *status = &result->skills.at[i];
        status->state = state_of(result, status);
        // Every remedy but `lint` would stop at the lockfile.
        if (result->has_unusable_lock && status->state != SKILL_INVALID)
            continue;
        Str command = remedy(result, status);
        if (status->state == SKILL_UNMANAGED)
            PUSH(arena, result->adoptions, command);
        else if (command.len)
            PUSH(arena, result->repairs, command);
    }
    result->adoptions = strs_unique(arena, result->adoptions);
    result->repairs = strs_unique(arena, result->repairs);
}

// This is the state of the installer itself, which no check sees and no ack can accept.
static void add_interruptions(const Context *context, Str base, StatusResult *result)
{
    Unfinished unfinished = transaction_unfinished(context, base);
    if (unfinished.awaits_recovery)
        PUSH(context->arena, result->interruptions,
             S("an interrupted transaction awaits recovery"));
    FOR_EACH (folder, unfinished.leftovers)
        PUSH(context->arena, result->interruptions,
             transaction_leftover_text(context, base, folder));
    if (result->interruptions.len)
        result->is_healthy = false;
}

static const StatusResult *status_of(Installer *installer)
{
    Arena *arena = installer->arena;
    const Loadout *loadout = installer_resolve(installer);
    const Inventory *inventory = loadout->inventories.at[0];
    StatusResult *result = NEW(arena, StatusResult);
    *result = (StatusResult){.inventory = inventory,
                             .detected = scope_detected_harnesses(inventory->scope),
                             .selected = scope_selected_harnesses(inventory->scope),
                             .is_healthy = true};
    FOR_EACH (item, inventory->skills.items)
        PUSH(arena, result->skills, gather_facts(result, item.value));
    status_add_findings(result, loadout);
    add_states(arena, result);
    add_interruptions(installer->context, inventory->scope->base, result);
    foreign_notice_inner_lock(installer);
    if (installer->project->error.len)
        PUSH(arena, installer->notices, installer->project->error);
    return result;
}

static void status(InstallCommand *cmd)
{
    if (!install_command_open(cmd) || !installer_require_manifest(&cmd->installer))
        return;
    const StatusResult *answer = status_of(&cmd->installer);
    cmd->result = (Result){.kind = RESULT_STATUS, .status = answer};
    if (cmd->request->ci && !answer->is_healthy)
        cmd->result.exit_code = EXIT_FAILED;
}

const Operation STATUS_OPERATION = {
    .name = "status",
    .purpose = TO_INSTALL,
    .summary = "Compare the skills on disk with loadout.toml and loadout.lock",
    .description =
        "Every copy is hashed, and each agent's reach is worked out. Nothing is changed.",
    .options = OPTIONS(OPTION("ci", ci, NULL, "Exit with 1 unless all is healthy"), VERBOSE_OPTION,
                       INSTALLER_OPTIONS),
    .examples = "loadout status\n"
                "loadout status --ci  # fail a build on drift",
    .exit_codes = "0 done; 1 with --ci, not healthy; 2 an error",
    .install = status,
};

// `status` and `scan` in one answer. It is an MCP tool only.
static void diagnose(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    if (!install_command_open(cmd) || !installer_require_manifest(installer))
        return;
    Result scan = {0};
    DiagnoseResult *answer = NEW(installer->arena, DiagnoseResult);
    answer->scan = examine(installer->context, cmd->request, &scan);
    if (!answer->scan) {
        installer_stop(installer, STOP_FAILED, scan.error);
        return;
    }
    answer->status = status_of(installer);
    cmd->result = (Result){.kind = RESULT_DIAGNOSE, .diagnose = answer};
}

const Operation DIAGNOSE_OPERATION = {.name = "diagnose", .install = diagnose};
