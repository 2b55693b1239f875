// Sums up a plan. After a change the project is resolved again, so that what each agent now loads,
// and at what cost, is computed and not guessed.
#include "ops/install_result.h"

#include "base/path.h"
#include "install/adoption.h"
#include "resolve/bill.h"
#include "resolve/resolve.h"

// `items` are the agent's views of the copies of one skill.
static void add_skill_effect(Arena *arena, AgentEffect *effect, Str name, Items items)
{
    const Item *best = items.at[0];
    size_t listings = 0;
    FOR_EACH (item, items) {
        if (state_is_better(item->status.state, best->status.state))
            best = item;
        listings += item_is_effective(item);
        effect->added_tokens += item_billed_cost(item, true);
    }
    if (listings)
        PUSH(arena, effect->loaded, name);
    Str note = {0};
    if (best->status.state != STATE_LOADED)
        note = best->status.reason;
    else if (listings > 1)
        note = S("it reads several of the copies, and lists each");
    if (note.len && !strs_have(effect->notes, note))
        PUSH(arena, effect->notes, note);
}

static void add_agent_effect(Arena *arena, InstallResult *result, const Agent *agent,
                             const Map *written)
{
    Map by_name = {0};
    FOR_EACH (item, agent->skills) {
        const Str *name = item->asset ? map_get(written, path_parent(item->asset->path)) : NULL;
        if (name)
            GROUP(arena, &by_name, *name, Items, item);
    }
    if (!by_name.items.len)
        return;
    AgentEffect effect = {.harness = agent->harness,
                          .startup_tokens = agent_bill(agent, true).total};
    FOR_EACH (entry, by_name.items)
        add_skill_effect(arena, &effect, entry.key, *(const Items *)entry.value);
    SORT(effect.loaded, str_compare);
    PUSH(arena, result->agents, effect);
}

// The name of each skill that was created or updated, by the real folder of each of its copies.
static Map written_folders(const Installer *installer, PlanRows rows)
{
    Arena *arena = installer->arena;
    Map changed = {0};
    Map written = {0};
    FOR_EACH (row, rows)
        if (row.action == ACTION_CREATED || row.action == ACTION_UPDATED)
            map_add(arena, &changed, row.skill);
    FOR_EACH (row, rows)
        if (map_get(&changed, row.skill))
            *OBTAIN(arena, &written, file_real_path(arena, installer->disk, row.destination), Str) =
                row.skill;
    return written;
}

// Other agents than the targets may read the same folders, so the resolver is asked about all.
static void add_agent_effects(const Installer *installer, InstallResult *result)
{
    InstallScope *scope = installer->scope;
    Map written = written_folders(installer, result->rows);
    if (!written.items.len)
        return;
    ResolveOptions options = {.root = scope->root,
                              .project = installer->project,
                              .every_harness = true,
                              .without_project = scope->level == LEVEL_USER,
                              .without_home = installer->context->workspace.len > 0,
                              .count_bodies_over = SIZE_MAX};
    const Loadout *loadout = resolve(installer->context, &options);
    Strs ids = ids_united(installer->arena, result->harnesses, scope_detected_harnesses(scope));
    FOR_EACH (id, ids)
        FOR_EACH (agent, loadout->agents)
            if (str_is(id, agent->harness->id))
                add_agent_effect(installer->arena, result, agent, &written);
}

InstallResult *install_result_set(InstallCommand *cmd, InstallKind kind)
{
    const Installer *installer = &cmd->installer;
    Arena *arena = installer->arena;
    InstallResult *result = NEW(arena, InstallResult);
    *result = (InstallResult){.kind = kind,
                              .scope = installer->scope,
                              .plan = &cmd->plan,
                              .is_dry_run = cmd->request->dry_run,
                              .is_blocked = installer->stop != STOP_NONE,
                              .source = cmd->subject.source,
                              .commit = cmd->subject.commit,
                              .harnesses = plan_harnesses(&cmd->plan)};
    if (!result->is_blocked)
        result->rows = cmd->plan.rows;
    FOR_EACH (install, cmd->plan.installs)
        FOR_EACH (error, install.assessment->spec_errors)
            PUSH(arena, result->spec_errors, fmt(arena, "{}: {}", install.package.name, error));
    FOR_EACH (install, cmd->plan.installs)
        package_notice_gaps(&cmd->installer, &install.package);
    if (!result->is_dry_run)
        add_agent_effects(installer, result);
    cmd->result.kind = RESULT_INSTALL;
    cmd->result.install = result;
    return result;
}

static bool adopt_installed_copies(Plan *plan)
{
    Installer *installer = plan->installer;
    Map skill_folders = scope_skill_folders(installer->scope);
    const Inventory *inventory = NULL;
    for (size_t i = 0; i < plan->installs.len; i++) {
        const Origin *origin = &plan->installs.at[i].package.origin;
        if (origin->kind != ORIGIN_LOCAL || !map_get(&skill_folders, path_parent(origin->path)))
            continue;
        if (!inventory)
            inventory = installer_inventory(installer);
        if (!adopt_upstream(installer, inventory, &plan->installs.at[i]))
            return false;
    }
    return true;
}

void install_packages(InstallCommand *cmd, Packages packages, InstallKind kind)
{
    Installer *installer = &cmd->installer;
    if (!install_command_lock(cmd))
        return;
    Strs harnesses = cmd->harness_words.len ? install_command_harnesses(cmd)
                                            : scope_default_harnesses(installer->scope);
    FOR_EACH (package, packages) {
        const LockEntry *locked = map_get(&installer->files->lock.entries, package.name);
        package.is_pinned |= locked && str_eq(locked->commit, package.commit);
        PUSH(installer->arena, cmd->plan.installs,
             (PlannedInstall){.package = package,
                              .harnesses = harnesses,
                              .strategy =
                                  choose_strategy(installer->scope, package.name, cmd->strategy),
                              .replaces_unedited = package.is_built_in,
                              .is_declared = true});
    }
    if (!adopt_installed_copies(&cmd->plan) || !plan_installs(&cmd->plan))
        return;
    install_command_commit(cmd);
    install_result_set(cmd, kind);
}
