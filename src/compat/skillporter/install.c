// The documents of the commands that write, and of `diff` and `log`.
#include "compat/skillporter/documents.h"

static void put_rows(Object o, const char *key, PlanRows rows)
{
    Value *list = put_list(o, key);
    FOR_EACH (row, rows) {
        Object entry = add_object(o.arena, list);
        put_text(entry, "skill", row.skill);
        put_text(entry, "harness", row.harness);
        put_text(entry, "dest", row.destination);
        put_text(entry, "action", str(plan_action_name(row.action)));
    }
}

static void put_security_findings(Object o, const Plan *plan)
{
    Value *list = put_list(o, "security_findings");
    FOR_EACH (install, plan->installs)
        FOR_EACH (finding, install.assessment->findings)
            put_text(skillporter_add_risk(o.arena, list, &finding), "skill", install.package.name);
}

static void put_gate(Object o, const Plan *plan)
{
    put_flag(o, "conflict_override", plan->force);
    put_flag(o, "risk_accepted", plan->accept_risk);
    put_security_findings(o, plan);
}

static void put_addition(Object o, const InstallResult *result)
{
    bool is_add = result->kind == INSTALL_BY_ADD;
    put_text(o, "source", result->source);
    if (is_add)
        put_optional(o, "resolved_commit", result->commit);
    put_texts(o, "harnesses", result->harnesses);
    if (is_add)
        put_count(o, "planned_destinations", result->plan->rows.len);
    put_rows(o, "installed", result->rows);
    put_gate(o, result->plan);
    put_flag(o, "dry_run", result->is_dry_run);
    put_text(o, "root", result->scope->base);
}

static void put_sync(Object o, const InstallResult *result)
{
    put_text(o, "root", result->scope->base);
    put_texts(o, "harnesses", result->harnesses);
    put_rows(o, "synchronized", result->rows);
    put_gate(o, result->plan);
    put_flag(o, "dry_run", result->is_dry_run);
}

static void put_removal(Object o, const InstallResult *result)
{
    put_text(o, "skill", result->removed_skill);
    put_texts(o, "harnesses", result->harnesses);
    put_rows(o, "results", result->rows);
    put_flag(o, "dry_run", result->is_dry_run);
    put_text(o, "root", result->scope->base);
}

static void put_imported_skill(Object o, const ImportedSkill *skill)
{
    const PackedSkill *packed = skill->packed;
    Str hash = packed->is_bundled ? packed->package.tree.hash : packed->tree_hash;
    put_text(o, "name", packed->package.name);
    put_text(o, "version", packed->package.version);
    put_text(o, "tree_hash", str_take(hash, SHORT_HASH));
    put_flag(o, "bundled", packed->is_bundled);
    put_text(o, "source", packed->package.origin.canonical);
    put_texts(o, "target_harnesses", skill->targets);
    put_texts(o, "destinations", skill->destinations);
}

static void put_import_plan(Object o, const InstallResult *result)
{
    Arena *arena = o.arena;
    const ImportPlan *import = result->import;
    const Plan *plan = result->plan;
    Strs blocked =
        ids_united(arena, plan->escapes, ids_united(arena, plan->violations, plan->risks));
    put_text(o, "pack_path", import->path);
    put_text(o, "pack_sha256", import->pack.digest);
    put_count(o, "schema_version", 1);
    put_text(o, "source_scope", import->pack.scope);
    put_text(o, "target_scope", str(scope_name(result->scope->level)));
    Value *skills = put_list(o, "skills");
    put_texts(o, "available_harnesses", import->available_harnesses);
    put_texts(o, "missing_harnesses", import->missing_harnesses);
    Object targets = put_object(o, "target_harnesses_by_skill");
    FOR_EACH (skill, import->skills) {
        put_imported_skill(add_object(arena, skills), &skill);
        put_texts(targets, masked_key(arena, skill.packed->package.name), skill.targets);
    }
    put_texts(o, "version_conflicts", import->version_conflicts);
    put_texts(o, "destination_conflicts", plan->conflicts);
    put_security_findings(o, plan);
    put_texts(o, "security_blocked", blocked);
    put_texts(o, "missing_dependencies", import->missing_dependencies);
    Value *profiles = put_list(o, "profiles_included");
    FOR_EACH (profile, value_members(import->pack.profiles))
        add_text(arena, profiles, profile.key);
    put_flag(o, "ready", !blocked.len && !plan->conflicts.len && !import->missing_dependencies.len);
}

static void put_import(Object o, const InstallResult *result)
{
    put_flag(o, "dry_run", result->is_dry_run);
    put_import_plan(put_object(o, "plan"), result);
    put_rows(o, "installed", result->rows);
    put_rows(o, "skipped", result->import->skipped);
    put_texts(o, "missing_harnesses", result->import->missing_harnesses);
    put_text(o, "root", result->scope->base);
}

static void put_effects(Object o, const InstallResult *result)
{
    put_texts(o, "spec_errors", result->spec_errors);
    Value *list = put_list(o, "agents");
    FOR_EACH (effect, result->agents) {
        Object agent = add_object(o.arena, list);
        put_text(agent, "harness", str(effect.harness->id));
        put_text(agent, "display_name", str(effect.harness->name));
        put_texts(agent, "loads", effect.loaded);
        put_count(agent, "added_tokens", effect.added_tokens);
        put_count(agent, "startup_tokens", effect.startup_tokens);
        put_texts(agent, "notes", effect.notes);
    }
}

const Value *skillporter_install(Arena *arena, const Result *result)
{
    const InstallResult *install = result->install;
    static const struct {
        const char *tool;
        void (*put)(Object o, const InstallResult *install);
    } shapes[] = {
        [INSTALL_BY_ADD] = {.tool = "loadout_add", .put = put_addition},
        [INSTALL_BY_INSTALL] = {.tool = "loadout_install", .put = put_addition},
        [INSTALL_BY_SELF_SKILL] = {.tool = "loadout_self_skill", .put = put_addition},
        [INSTALL_BY_SYNC] = {.tool = "loadout_sync", .put = put_sync},
        [INSTALL_BY_IMPORT] = {.tool = "loadout_import", .put = put_import},
        [INSTALL_BY_REMOVE] = {.tool = "loadout_remove", .put = put_removal},
        [INSTALL_SHOWS_SELF_SKILL] = {.tool = "loadout_self_skill"},
    };
    Object o = skillporter_document(arena, shapes[install->kind].tool);
    if (install->kind == INSTALL_SHOWS_SELF_SKILL) {
        put_text(o, "content", str(SELF_SKILL));
        return o.map;
    }
    shapes[install->kind].put(o, install);
    put_text(o, "scope", str(scope_name(install->scope->level)));
    if (install->plan->installs.len)
        put_effects(o, install);
    return o.map;
}

const Value *skillporter_export(Arena *arena, const Result *result)
{
    const ExportResult *pack = result->export;
    Object o = skillporter_document(arena, "loadout_export");
    put_text(o, "output_path", pack->path);
    put_text(o, "archive_sha256", pack->digest);
    put_count(o, "size_bytes", pack->size);
    put_text(o, "scope", str(scope_name(pack->level)));
    put_flag(o, "manifest_only", false);
    put_texts(o, "skills_exported", pack->skills);
    put_texts(o, "harnesses", pack->harnesses);
    put_texts(o, "profiles_exported", pack->profiles);
    put_texts(o, "excluded_sensitive_files", pack->excluded);
    return o.map;
}

const Value *skillporter_diff(Arena *arena, const Result *result)
{
    const DiffResult *diff = result->diff;
    Object o = skillporter_document(arena, "loadout_diff");
    put_text(o, "left", diff->left);
    put_text(o, "right", diff->right);
    put_texts(o, "identical_skills", diff->identical);
    put_texts(o, "only_in_left", diff->only_in_left);
    put_texts(o, "only_in_right", diff->only_in_right);
    Value *list = put_list(o, "version_diffs");
    FOR_EACH (difference, diff->versions) {
        Object entry = add_object(arena, list);
        put_text(entry, "skill", difference.skill);
        put_text(entry, "left_version", difference.left_version);
        put_text(entry, "right_version", difference.right_version);
        put_text(entry, "left_commit", difference.left_commit);
        put_text(entry, "right_commit", difference.right_commit);
    }
    list = put_list(o, "content_diffs");
    FOR_EACH (difference, diff->contents) {
        Object entry = add_object(arena, list);
        put_text(entry, "skill", difference.skill);
        put_text(entry, "left_hash", difference.left_hash);
        put_text(entry, "right_hash", difference.right_hash);
        put_texts(entry, "changed_files", difference.changed_files);
    }
    list = put_list(o, "harness_diffs");
    FOR_EACH (difference, diff->harnesses) {
        Object entry = add_object(arena, list);
        put_text(entry, "skill", difference.skill);
        put_texts(entry, "left_harnesses", difference.left);
        put_texts(entry, "right_harnesses", difference.right);
        put_texts(entry, "missing_in_left", difference.missing_in_left);
        put_texts(entry, "extra_in_left", difference.extra_in_left);
    }
    put_flag(o, "has_differences", diff->has_differences);
    return o.map;
}

const Value *skillporter_log(Arena *arena, const Result *result)
{
    Object o = skillporter_document(arena, "loadout_log");
    Value *events = put_list(o, "events");
    FOR_EACH (event, result->log->events)
        PUSH(arena, events->items, event.stored);
    Value *undoable = put_list(o, "undoable");
    FOR_EACH (change, result->log->undoable) {
        Object one = add_object(arena, undoable);
        put_text(one, "timestamp", moment_text(arena, change.time * SECOND));
        put_text(one, "operation", change.command);
        put_text(one, "detail", change.summary);
    }
    return o.map;
}
