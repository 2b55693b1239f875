// `loadout import`: install the skills of a pack, for those of its agents that are in use here.
#include "install/profiles.h"
#include "ops/install_result.h"

typedef struct {
    InstallCommand *cmd;
    Installer *installer;
    ImportPlan *plan;
    const Inventory *inventory;
    Map packed_names;
} Importer;

static Strs available_harnesses(const Importer *im)
{
    InstallScope *scope = im->installer->scope;
    Arena *arena = im->installer->arena;
    Strs words = ids_united(arena, scope->manifest->harnesses, im->plan->pack.manifest_harnesses);
    FOR_EACH (item, scope->manifest->skills.items)
        words = ids_united(arena, words, ((const Declared *)item.value)->harnesses);
    words = ids_united(arena, words, scope->named);
    return ids_united(arena, scope_expand_harnesses(scope, words), scope_detected_harnesses(scope));
}

static Strs choose_targets(Importer *im, const PackedSkill *skill)
{
    Installer *installer = im->installer;
    ImportPlan *plan = im->plan;
    if (im->cmd->harness_words.len)
        return install_command_harnesses(im->cmd);
    if (!skill->harnesses.len)
        return scope_default_harnesses(installer->scope);
    Strs targets = {0};
    FOR_EACH (id, skill->harnesses) {
        bool is_wanted = plan->pack.lists_targets || strs_have(plan->available_harnesses, id);
        if (is_wanted && scope_takes_skills(installer->scope, id))
            PUSH(installer->arena, targets, id);
        else
            PUSH(installer->arena, plan->missing_harnesses, id);
    }
    return targets;
}

static bool fetch_unbundled(const Importer *im, const PackedSkill *skill, Package *package)
{
    Installer *installer = im->installer;
    const Package *listed = &skill->package;
    Selection selection = {.commit = listed->commit};
    PUSH(installer->arena, selection.names, listed->name);
    Packages found = {0};
    if (!install_command_admit(im->cmd, &listed->origin) ||
        !fetch_packages(installer, &listed->origin, selection, &found) ||
        !pack_verify(installer, skill, &found.at[0].tree))
        return false;
    *package = found.at[0];
    package->name = listed->name;
    if (listed->dependencies)
        package->dependencies = listed->dependencies;
    if (!origin_is_git(&package->origin))
        package->origin = origin_none(installer->arena, listed->name);
    return true;
}

static void compare_with_inventory(Importer *im, const Package *package)
{
    Arena *arena = im->installer->arena;
    const InventorySkill *here = inventory_on_disk(im->inventory, package->name);
    if (here && package->tree.hash.len && !skill_copy_with_hash(here, package->tree.hash))
        PUSH(arena, im->plan->version_conflicts,
             fmt(arena, "{}{}{} in the pack differs from {}", package->name,
                 package->version.len ? " " : "", package->version,
                 inventory_describe_copies(im->inventory, here)));
    FOR_EACH (needed, value_members(package->dependencies))
        if (!map_get(&im->packed_names, needed.key) &&
            !inventory_on_disk(im->inventory, needed.key))
            PUSH(arena, im->plan->missing_dependencies,
                 fmt(arena, "{} needs the skill {}, which is in neither the pack nor the project",
                     package->name, needed.key));
}

static void list_skill(const Importer *im, const PackedSkill *skill, Strs targets)
{
    Arena *arena = im->installer->arena;
    Str name = skill->package.name;
    Strs destinations = {0};
    FOR_EACH (id, targets)
        PUSH(arena, destinations, scope_destination(im->installer->scope, id, name));
    PUSH(arena, im->plan->skills,
         (ImportedSkill){.packed = skill,
                         .targets = targets,
                         .destinations = strs_unique(arena, destinations)});
    if (!targets.len)
        PUSH(arena, im->plan->skipped, (PlanRow){.skill = name, .action = ACTION_SKIPPED});
}

// A preview through MCP is open to a server that may not use the network.
static bool preview_unbundled(Importer *im, const Package *package)
{
    compare_with_inventory(im, package);
    installer_notice(im->installer, "{} is not in the pack, and was neither fetched nor scanned",
                     package->name);
    if (!package->origin.path.len)
        return true;
    return installer_require_reach(im->installer, package->origin.path);
}

static bool add_skill(Importer *im, const PackedSkill *skill)
{
    Installer *installer = im->installer;
    PlannedInstall install = {.package = skill->package,
                              .harnesses = choose_targets(im, skill),
                              .strategy = skill->strategy,
                              .is_declared = true};
    list_skill(im, skill, install.harnesses);
    if (!install.harnesses.len)
        return true;
    if (!skill->is_bundled && installer->context->workspace.len && im->cmd->request->dry_run)
        return preview_unbundled(im, &skill->package);
    if (!skill->is_bundled && !fetch_unbundled(im, skill, &install.package))
        return false;
    compare_with_inventory(im, &install.package);
    // Where these bytes are already locked, the project knows better where they are from.
    const LockEntry *locked = map_get(&installer->files->lock.entries, skill->package.name);
    if (locked && str_eq(locked->tree_hash, install.package.tree.hash)) {
        if (!package_follow_lock(installer, &install.package, locked))
            return false;
        install.strategy = locked->strategy;
    }
    PUSH(installer->arena, im->cmd->plan.installs, install);
    return true;
}

static bool add_profiles(const Importer *im)
{
    Installer *installer = im->installer;
    Plan *plan = &im->cmd->plan;
    FOR_EACH (profile, value_members(im->plan->pack.profiles)) {
        Str path = profile_path(installer, profile.key);
        Str shown_path = installer_shown_path(installer, path);
        size_t earlier_edits = plan->edits.len;
        if (file_is_link(ON_DISK, path))
            return installer_fail(installer, "{} is a symlink", shown_path);
        if (!plan_file(plan, path, profile.value->text, true))
            return false;
        bool replaces =
            plan->edits.len > earlier_edits && LAST(plan->edits).expected.kind == EXPECT_FILE;
        if (replaces && !plan->force) {
            plan->edits.len--;
            installer_notice(installer, "kept your own {}; --force replaces it", shown_path);
        }
    }
    return true;
}

static void import_pack(InstallCommand *cmd, ImportPlan *plan)
{
    Installer *installer = &cmd->installer;
    Arena *arena = installer->arena;
    Importer im = {.cmd = cmd,
                   .installer = installer,
                   .plan = plan,
                   .inventory = installer_inventory(installer)};
    plan->available_harnesses = available_harnesses(&im);
    FOR_EACH (skill, plan->pack.skills)
        map_add(arena, &im.packed_names, skill.package.name);
    for (size_t i = 0; i < plan->pack.skills.len; i++)
        if (!add_skill(&im, &plan->pack.skills.at[i]))
            return;
    plan->missing_harnesses = strs_unique(arena, plan->missing_harnesses);
    if (!plan_installs(&cmd->plan) || !add_profiles(&im))
        return;
    if (plan_require_clear(&cmd->plan) && plan->missing_dependencies.len)
        installer_stop(installer, STOP_BLOCKED, strs_join(arena, plan->missing_dependencies, "; "));
    if (installer->stop == STOP_NONE)
        install_command_commit(cmd);
    install_result_set(cmd, INSTALL_BY_IMPORT)->import = plan;
}

static void import(InstallCommand *cmd)
{
    Installer *installer = &cmd->installer;
    if (!install_command_begin_gated(cmd))
        return;
    ImportPlan *plan = NEW(installer->arena, ImportPlan);
    plan->path = installer_typed_path(installer, cmd->request->arguments.at[0]);
    cmd->subject.source = plan->path;
    if (pack_read(installer, plan->path, &plan->pack) && install_command_lock(cmd))
        import_pack(cmd, plan);
    // A plan that is not ready is still the answer to a dry run.
    if (cmd->request->dry_run && cmd->result.answer && installer->stop == STOP_BLOCKED) {
        PUSH(installer->arena, installer->notices, installer->error);
        installer->error = S("");
    }
}

const Operation IMPORT_OPERATION = {
    .name = "import",
    .purpose = TO_INSTALL,
    .summary = "Install the skills of a pack",
    .description = "The archive, the hashes, the dependencies and every gate are checked before "
                   "anything is written. The pack's own security settings are never applied.",
    .arguments = "FILE",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, GATE_OPTIONS, INSTALLER_OPTIONS),
    .examples = "loadout import team.skillpack --dry-run\n"
                "loadout import team.skillpack --harness detected",
    .exit_codes = WRITE_EXIT_CODES,
    .install = import,
};
