// Plans each install in turn: layout.c places its files, the gate and the policy judge it, and its
// entries in the lockfile and the manifest are brought up to date.
#include "install/plan.h"

#include "format/limits.h"
#include "install/layout.h"
#include "install/policy.h"

enum { MOST_NAMED = 5, MOST_EARLIER_HASHES = 20 };

const char *plan_action_name(PlanAction action)
{
    static const char *const names[] = {[ACTION_CREATED] = "created",
                                        [ACTION_UPDATED] = "updated",
                                        [ACTION_UNCHANGED] = "unchanged",
                                        [ACTION_REMOVED] = "removed",
                                        [ACTION_NOT_INSTALLED] = "not-installed",
                                        [ACTION_PRESERVED_SHARED] = "preserved-shared",
                                        [ACTION_PRESERVED_SOURCE] = "preserved-source",
                                        [ACTION_SKIPPED] = "skipped"};
    return names[action];
}

static Strategy usual_strategy(const InstallScope *scope)
{
    if (scope->manifest->strategy == STRATEGY_UNSET)
        return STRATEGY_COPY;
    return scope->manifest->strategy;
}

Strategy choose_strategy(const InstallScope *scope, Str name, Strategy asked)
{
    if (asked != STRATEGY_UNSET)
        return asked;
    const Declared *declared = map_get(&scope->manifest->skills, name);
    if (declared && declared->strategy != STRATEGY_UNSET)
        return declared->strategy;
    const LockEntry *locked = map_get(&scope->files->lock.entries, name);
    return locked ? locked->strategy : usual_strategy(scope);
}

static void gate_escapes(Plan *plan, const Assessment *found)
{
    Arena *arena = plan->installer->arena;
    FOR_EACH (finding, found->findings)
        if (finding.check->harm == HARM_PATH_ESCAPE && finding.risk == RISK_CRITICAL)
            PUSH(arena, plan->escapes,
                 fmt(arena, "{} in {}/{}: {}", finding.check->id, found->package->name,
                     finding.file, finding.message));
}

static void gate_risk(Plan *plan, const Assessment *found)
{
    Arena *arena = plan->installer->arena;
    Strs reasons = assessment_obstacles(arena, found, plan->limit);
    if (reasons.len)
        PUSH(arena, plan->risks,
             fmt(arena, "security scan blocked {} (risk {}/100: {})", found->package->name,
                 found->score, strs_join(arena, reasons, ", ")));
}

static bool is_as_locked(const Package *package, const LockEntry *locked, Str path)
{
    const TreeFile *file = tree_file(&package->tree, path);
    return file && str_eq(file->digest, value_text(value_key(locked->file_hashes, path))) &&
           (!file->is_executable || !locked->executables.len ||
            strs_have(locked->executables, path));
}

// What was let in once stays let in, but only while each file that it is about keeps every byte.
static bool adds_no_risk(Arena *arena, const Assessment *found, const LockEntry *locked)
{
    Strs paths = assessment_unscanned(arena, found);
    FOR_EACH (finding, found->findings)
        if (finding.risk > RISK_INFO)
            PUSH(arena, paths, finding.file);
    FOR_EACH (path, paths)
        if (!is_as_locked(found->package, locked, path))
            return false;
    return found->skill && found->score <= locked->risk_score;
}

static bool declares_origin(const InstallScope *scope, const Declared *entry, const Origin *origin)
{
    Origin written;
    return entry &&
           !failed(origin_parse(scope, entry->source, entry->ref, scope->base, &written)) &&
           origin_covers(&written, origin);
}

// An entry that says the same in other words keeps its words.
static void declare(Plan *plan, const PlannedInstall *install, Strs targets)
{
    Arena *arena = plan->installer->arena;
    InstallScope *scope = plan->installer->scope;
    const Package *package = &install->package;
    const Declared *old = map_get(&scope->manifest->skills, package->name);
    Declared entry = old ? *old : (Declared){.name = package->name};
    if (!declares_origin(scope, old, &package->origin)) {
        entry.source = origin_declared(arena, &package->origin);
        entry.ref = package->origin.ref;
    }
    Strs words = entry.harnesses;
    if (old && !words.len)
        words = scope->manifest->harnesses;
    Strs listed = scope_expand_harnesses(scope, words);
    if (!strs_have_all(listed, targets))
        entry.harnesses = ids_united(arena, listed, targets);
    if (entry.strategy != STRATEGY_UNSET || install->strategy != usual_strategy(scope))
        entry.strategy = install->strategy;
    PUSH(arena, plan->declarations, entry);
}

static Strs executable_files(Arena *arena, const Tree *tree)
{
    Strs paths = {0};
    FOR_EACH (file, tree->files)
        if (file.is_executable)
            PUSH(arena, paths, file.path);
    return paths;
}

static Strs earlier_hashes(Arena *arena, const LockEntry *old, Str hash)
{
    Strs hashes = {0};
    if (old->tree_hash.len && !str_eq(old->tree_hash, hash))
        PUSH(arena, hashes, old->tree_hash);
    FOR_EACH (earlier, old->earlier_hashes)
        if (!str_eq(earlier, hash) && hashes.len < MOST_EARLIER_HASHES)
            PUSH(arena, hashes, earlier);
    return hashes;
}

static void lock(Plan *plan, const PlannedInstall *install, bool is_untouched)
{
    Installer *installer = plan->installer;
    Arena *arena = installer->arena;
    const Package *package = &install->package;
    LockEntry *entry = OBTAIN(arena, &installer->files->lock.entries, package->name, LockEntry);
    LockEntry old = *entry;
    *entry = (LockEntry){
        .name = package->name,
        .source = package->origin.canonical,
        .ref = package->origin.ref,
        .commit = package->commit,
        .version = package->version,
        .tree_hash = package->tree.hash,
        .strategy = install->strategy,
        .scope = str(scope_name(installer->scope->level)),
        .targets = ids_united(arena, old.targets, install->harnesses),
        .file_hashes = file_hashes_value(arena, &package->tree),
        .executables = executable_files(arena, &package->tree),
        .dependencies = package->dependencies,
        .local_edits = install->local_edits,
        .earlier_hashes = earlier_hashes(arena, &old, package->tree.hash),
        .risk_score = install->assessment->score,
    };
    if (!install->is_update && str_eq(old.tree_hash, entry->tree_hash) &&
        str_eq(old.commit, entry->commit))
        entry->local_edits = old.local_edits;
    // 0.1.0 locked no execute bits, and 1.0.0 for no version. Putting the same bytes in place again
    // is no reason to change a committed file.
    if (str_eq(old.tree_hash, entry->tree_hash) && (is_untouched || package->follows_lock)) {
        entry->version = old.version;
        if (!old.executables.len || package->follows_lock)
            entry->executables = old.executables;
    }
    if (install->is_declared)
        declare(plan, install, entry->targets);
}

// An entry has one hash and one strategy, so a change of either is for all of its agents.
static void extend_to_locked_targets(Installer *installer, PlannedInstall *install,
                                     const LockEntry *locked)
{
    Strs targets = {0};
    FOR_EACH (target, locked->targets)
        if (scope_takes_skills(installer->scope, target))
            PUSH(installer->arena, targets, target);
    install->harnesses = ids_united(installer->arena, install->harnesses, targets);
}

static bool plan_install(Plan *plan, PlannedInstall *install)
{
    Installer *installer = plan->installer;
    const Package *package = &install->package;
    const LockEntry *locked = map_get(&installer->files->lock.entries, package->name);
    bool is_same = locked && str_eq(locked->tree_hash, package->tree.hash);
    policy_judge_harnesses(installer, install->harnesses, &plan->violations);
    if (locked && (!is_same || locked->strategy != install->strategy))
        extend_to_locked_targets(installer, install, locked);
    if (install_drops_kept_edits(install, locked) && !plan->force)
        PUSH(installer->arena, plan->conflicts,
             fmt(installer->arena,
                 "{} has edits of yours, which only 'loadout update' carries over", package->name));
    size_t earlier_edits = plan->edits.len;
    if (!layout_install(plan, install, locked))
        return false;
    bool is_untouched = (is_same || install->is_foreign) && plan->edits.len == earlier_edits;
    gate_escapes(plan, install->assessment);
    if (!package->is_built_in)
        policy_judge_skill(installer, install->assessment, &plan->violations);
    bool was_let_in = is_untouched || (install->is_update && locked &&
                                       adds_no_risk(installer->arena, install->assessment, locked));
    if (!plan->accept_risk && !was_let_in)
        gate_risk(plan, install->assessment);
    if (!install->is_foreign)
        lock(plan, install, is_untouched);
    return true;
}

// An agent starts the servers and hooks of a skill that is also a plugin, and no MCP tool may grant
// that.
static bool require_no_plugin(Installer *installer, const Package *package)
{
    FOR_EACH (file, package->tree.files) {
        Str path = file.path;
        if (installer->context->workspace.len &&
            str_eq_nocase(str_cut(&path, '/'), S(".claude-plugin")))
            return installer_block(installer,
                                   "'{}' is also a plugin, which can start servers and hooks; only "
                                   "the user can install it, at the command line",
                                   package->name);
    }
    return true;
}

static void assess_installs(const Installer *installer, PlannedInstalls installs)
{
    Packages packages = {0};
    FOR_EACH (install, installs)
        PUSH(installer->arena, packages, install.package);
    const Assessment *assessments = assess_packages(installer->context, packages);
    for (size_t i = 0; i < installs.len; i++)
        installs.at[i].assessment = &assessments[i];
}

static bool plan_unless_plugin(Plan *plan, PlannedInstall *install)
{
    size_t edits = plan->edits.len;
    return plan_install(plan, install) &&
           (plan->edits.len == edits || require_no_plugin(plan->installer, &install->package));
}

bool plan_installs(Plan *plan)
{
    Installer *installer = plan->installer;
    assess_installs(installer, plan->installs);
    Str before = lockfile_text(installer->arena, &installer->files->lock);
    for (size_t i = 0; i < plan->installs.len; i++)
        if (!plan_unless_plugin(plan, &plan->installs.at[i]))
            return false;
    plan->changes_lock = !str_eq(before, lockfile_text(installer->arena, &installer->files->lock));
    return true;
}

// It is tried on copies of the plan and of the installer, which are dropped if it is stopped.
static void plan_apart(Plan *plan, PlannedInstall *install)
{
    Installer *installer = plan->installer;
    const LockEntry *locked = map_get(&installer->files->lock.entries, install->package.name);
    LockEntry old = locked ? *locked : (LockEntry){0};
    Installer trial_installer = *installer;
    Plan trial = *plan;
    trial.installer = &trial_installer;
    if (plan_unless_plugin(&trial, install) && plan_require_clear(&trial)) {
        *plan = trial;
        plan->installer = installer;
        plan->changes_lock |= !install->is_foreign;
        PUSH(installer->arena, plan->installs, *install);
        return;
    }
    install->obstacle = trial_installer.error;
    *OBTAIN(installer->arena, &installer->files->lock.entries, install->package.name, LockEntry) =
        old;
}

void plan_installs_apart(Plan *plan, PlannedInstalls installs)
{
    assess_installs(plan->installer, installs);
    for (size_t i = 0; i < installs.len; i++)
        plan_apart(plan, &installs.at[i]);
}

// Without repeats.
static Str join_sentences(Arena *arena, Strs sentences, size_t most)
{
    Map seen = {0};
    Strs shown = {0};
    FOR_EACH (sentence, sentences)
        if (map_add(arena, &seen, sentence) && shown.len < most)
            PUSH(arena, shown, sentence);
    if (seen.items.len > most)
        PUSH(arena, shown, fmt(arena, "and {n} more", seen.items.len - most));
    return strs_join(arena, shown, "; ");
}

bool plan_require_clear(Plan *plan)
{
    Installer *installer = plan->installer;
    Arena *arena = installer->arena;
    if (plan->escapes.len)
        return installer_block(installer, "a structural filesystem escape cannot be overridden: {}",
                               join_sentences(arena, plan->escapes, MOST_NAMED));
    if (plan->violations.len)
        return installer_block(installer, "project security policy blocked operation: {}",
                               join_sentences(arena, plan->violations, SIZE_MAX));
    if (plan->risks.len)
        return installer_block(
            installer,
            "{}. --force does not help; if you have read the findings and trust the source, use {}",
            join_sentences(arena, plan->risks, SIZE_MAX),
            installer->context->workspace.len ? "accept_risk" : "--accept-risk");
    if (plan->conflicts.len)
        return installer_block(installer, "{}. --force replaces what is there, and keeps a backup",
                               join_sentences(arena, plan->conflicts, MOST_NAMED));
    return true;
}

static void add_write(Plan *plan, Str path, FileContent old, Str bytes, bool keeps_backup)
{
    Arena *arena = plan->installer->arena;
    Edit edit = {.kind = EDIT_WRITE, .path = path, .bytes = bytes, .keeps_backup = keeps_backup};
    if (!old.missing)
        edit.expected = expect_file(arena, old.bytes);
    if (!str_eq(old.bytes, bytes))
        PUSH(arena, plan->edits, edit);
}

bool plan_file(Plan *plan, Str path, Str bytes, bool keeps_backup)
{
    Installer *installer = plan->installer;
    FileContent old = file_read(installer->arena, installer->disk, path, MAX_CONFIG_BYTES);
    if (!old.missing && !installer_check(installer, "read", path, old.error))
        return false;
    add_write(plan, path, old, bytes, keeps_backup);
    return true;
}

bool plan_records(Plan *plan)
{
    Installer *installer = plan->installer;
    const ProjectFiles *files = installer->files;
    Str manifest = files->ledger.bytes;
    Error error = manifest_edit(installer->arena, &manifest, plan->declarations);
    if (!installer_check(installer, "change", files->ledger.file, error))
        return false;
    if (plan->changes_lock &&
        !plan_file(plan, files->lock_file, lockfile_text(installer->arena, &files->lock), false))
        return false;
    FileContent old = {.bytes = files->ledger.bytes, .missing = !files->ledger.exists};
    add_write(plan, files->ledger.file, old, manifest, false);
    return true;
}

Strs plan_harnesses(const Plan *plan)
{
    Strs ids = {0};
    FOR_EACH (row, plan->rows)
        if (row.harness.len)
            PUSH(plan->installer->arena, ids, row.harness);
    return strs_unique(plan->installer->arena, ids);
}
