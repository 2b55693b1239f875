// The documents of `status` and loadout_diagnose. Their "findings" and "lock_drift" are the active
// findings, told in Skillporter's sentences.
#include "compat/finding_json.h"
#include "compat/skillporter/documents.h"
#include "ops/items.h"

static Str shown_path(const StatusResult *result, Str path)
{
    return scope_shown_path(result->inventory->scope, path);
}

static void add_hidden(Arena *arena, Value *list, const SkillStatus *status)
{
    Strs visible = strs_without(arena, status->skill->wanted_by, status->missing);
    Str rest = visible.len ? fmt(arena, ": {}", strs_join(arena, visible, ", ")) : S(" no harness");
    add_text(arena, list,
             fmt(arena, "skill '{}' is not visible to: {} (visible to{})", status->skill->name,
                 strs_join(arena, status->missing, ", "), rest));
}

static Value *put_findings(Object o, const StatusResult *result)
{
    Arena *arena = o.arena;
    Value *list = put_list(o, "findings");
    FOR_EACH (link, result->broken_links)
        add_text(arena, list,
                 fmt(arena, "broken symlink {} (read by: {})", shown_path(result, link.path),
                     strs_join(arena, link.readers, ", ")));
    FOR_EACH (status, result->skills)
        if (status.has_drifted && status.copies_differ)
            add_text(arena, list,
                     fmt(arena, "skill '{}' has content drift across copies: {}",
                         status.skill->name,
                         inventory_describe_copies(result->inventory, status.skill)));
    FOR_EACH (status, result->skills)
        if ((status.is_hidden || status.is_absent) && status.skill->copies.len &&
            status.missing.len)
            add_hidden(arena, list, &status);
    FOR_EACH (status, result->skills)
        FOR_EACH (finding, status.spec_errors)
            add_text(arena, list,
                     fmt(arena, "{}: {}", status.skill->name, issue_text(arena, finding)));
    FOR_EACH (finding, result->other_findings)
        add_text(arena, list, issue_text(arena, finding));
    return list;
}

static void put_lock_drift(Object o, const StatusResult *result)
{
    Arena *arena = o.arena;
    const ProjectFiles *files = result->inventory->scope->files;
    Value *list = put_list(o, "lock_drift");
    if (result->has_unusable_lock)
        add_text(arena, list,
                 fmt(arena, "cannot use {}: {}", shown_path(result, files->lock_file),
                     error_text(arena, files->lock_error)));
    FOR_EACH (status, result->skills) {
        const InventorySkill *skill = status.skill;
        if (!skill->locked)
            continue;
        Str locked = str_take(skill->locked->tree_hash, SHORT_HASH);
        if (status.is_absent && !skill->copies.len)
            add_text(arena, list,
                     fmt(arena, "{}: locked at {} but missing on disk", skill->name, locked));
        FOR_EACH (copy, skill->copies)
            if (status.has_drifted && skill_copy_differs_from_lock(skill, copy))
                add_text(arena, list,
                         fmt(arena, "{} ({}): locked {} != disk {}", skill->name,
                             shown_path(result, copy->folder), locked,
                             str_take(copy->tree.hash, SHORT_HASH)));
    }
}

// A map whose keys come from outside, and are put in sorted order.
static void put_sorted(Object o, const char *key, const Map *values)
{
    Object inner = put_object(o, key);
    FOR_EACH (entry, values->items)
        put_value(inner, str_c(o.arena, entry.key), entry.value);
    inner.map->members = value_sorted_members(o.arena, inner.map);
}

static Value *obtain(Arena *arena, Map *values, Str key, Value *(*make)(Arena *))
{
    void **slot = map_slot(arena, values, key);
    if (!*slot)
        *slot = make(arena);
    return *slot;
}

static void put_duplicates(Object o, const StatusResult *result)
{
    Arena *arena = o.arena;
    Map by_harness = {0};
    FOR_EACH (status, result->skills)
        FOR_EACH (id, status.doubled) {
            Object skills = {.arena = arena, .map = obtain(arena, &by_harness, id, value_map)};
            Value *paths = put_list(skills, masked_key(arena, status.skill->name));
            SkillCopies copies = skill_copies_read_by(arena, status.skill, id);
            FOR_EACH (copy, copies)
                add_text(arena, paths, shown_path(result, copy->folder));
        }
    put_sorted(o, "duplicates", &by_harness);
}

static void put_skill(Object o, const SkillStatus *status, Level level)
{
    const InventorySkill *skill = status->skill;
    LockEntry locked = skill->locked ? *skill->locked : (LockEntry){0};
    put_text(o, "name", skill->name);
    put_text(o, "version", status->version);
    put_text(o, "tree_hash", skill->copies.len ? skill->copies.at[0]->tree.hash : locked.tree_hash);
    put_text(o, "source", status->source);
    put_optional(o, "resolved_commit", locked.commit);
    put_text(o, "strategy", str(strategy_name(status->strategy)));
    put_text(o, "scope", str(scope_name(level)));
    put_flag(o, "managed", skill->locked);
    put_flag(o, "in_manifest", skill->declared);
    put_flag(o, "in_lockfile", skill->locked);
    put_optional(o, "recorded_by", skill->foreign ? foreign_record_name(skill->foreign) : S(""));
    put_flag(o, "on_disk", skill->copies.len);
    put_flag(o, "valid", !status->invalid_copy);
    put_texts(o, "desired_harnesses", skill->wanted_by);
    put_texts(o, "installed_harnesses", skill->reached_by);
    put_texts(o, "missing_harnesses", status->missing);
    put_texts(o, "duplicate_harnesses", status->doubled);
    put_flag(o, "drifted", status->copies_differ);
    put_flag(o, "lock_drifted", status->differs_from_lock);
    put_text(o, "status", str(skill_state_name(status->state)));
}

static void put_name_lists(Object o, const StatusResult *result)
{
    Value *managed = put_list(o, "managed_skills");
    Value *unmanaged = put_list(o, "unmanaged_skills");
    Value *orphaned = put_list(o, "orphaned_skills");
    Value *attention = put_list(o, "attention_skills");
    Value *discovered = put_list(o, "discovered_skills");
    put_value(o, "locked_skills", managed);
    Value *drifted = put_list(o, "drifted_skills");
    FOR_EACH (status, result->skills) {
        const InventorySkill *skill = status.skill;
        if (skill->locked)
            add_text(o.arena, managed, skill->name);
        else if (!skill->declared)
            add_text(o.arena, unmanaged, skill->name);
        if (status.state == SKILL_ORPHANED)
            add_text(o.arena, orphaned, skill->name);
        if (status.state <= SKILL_DUPLICATE)
            add_text(o.arena, attention, skill->name);
        if (skill->copies.len)
            add_text(o.arena, discovered, skill->name);
        if (status.has_drifted)
            add_text(o.arena, drifted, skill->name);
    }
}

const Value *skillporter_status(Arena *arena, const Result *result)
{
    const StatusResult *answer = result->status;
    const InstallScope *scope = answer->inventory->scope;
    Object o = skillporter_document(arena, "loadout_status");
    put_text(o, "label", fmt(arena, "{}:{}", scope_name(scope->level), scope->base));
    put_text(o, "root", scope->base);
    put_text(o, "scope", str(scope_name(scope->level)));
    put_text(o, "active_profile", S(""));
    put_flag(o, "manifest_present", scope->manifest->is_present);
    put_flag(o, "lockfile_present", scope->files->lock.exists);
    put_texts(o, "detected_harnesses", answer->detected);
    put_texts(o, "selected_harnesses", answer->selected);
    put_name_lists(o, answer);
    put_lock_drift(o, answer);
    put_duplicates(o, answer);
    Object skills = put_object(o, "skills");
    Value *findings = put_findings(o, answer);
    FOR_EACH (status, answer->skills) {
        const InventorySkill *skill = status.skill;
        put_skill(put_object(skills, masked_key(arena, skill->name)), &status, scope->level);
        if (status.is_absent && !skill->copies.len)
            add_text(arena, findings,
                     fmt(arena, "skill '{}' is {}", skill->name,
                         !skill->locked || skill->declared
                             ? "declared but not on disk"
                             : "locked but neither on disk nor declared"));
    }
    FOR_EACH (sentence, answer->interruptions)
        add_text(arena, findings, sentence);
    put_texts(o, "remediations", ids_united(arena, answer->repairs, answer->adoptions));
    put_flag(o, "healthy", answer->is_healthy);
    return o.map;
}

const Value *skillporter_diagnose(Arena *arena, const Result *result)
{
    const StatusResult *answer = result->diagnose->status;
    Object o = skillporter_document(arena, "loadout_diagnose");
    put_text(o, "root", answer->inventory->scope->base);
    Value *names = put_list(o, "skills");
    put_findings(o, answer);
    Object drifted = put_object(o, "drifted");
    Map reachable = {0};
    FOR_EACH (status, answer->skills) {
        const InventorySkill *skill = status.skill;
        if (skill->copies.len)
            add_text(arena, names, skill->name);
        FOR_EACH (id, skill->reached_by)
            add_text(arena, obtain(arena, &reachable, id, value_list), skill->name);
        if (!status.copies_differ)
            continue;
        Object hashes = put_object(drifted, masked_key(arena, skill->name));
        FOR_EACH (copy, skill->copies)
            put_text(hashes, masked_key(arena, shown_path(answer, copy->folder)), copy->tree.hash);
    }
    put_duplicates(o, answer);
    Value *links = put_list(o, "broken_symlinks");
    FOR_EACH (link, answer->broken_links)
        add_text(arena, links, shown_path(answer, link.path));
    put_sorted(o, "reachable", &reachable);
    const Report *scan = result->diagnose->scan;
    put_texts(o, "start_faults", describe_start_faults(arena, scan->loadout));
    put_value(o, "checks", findings_value(arena, scan->loadout, scan->active));
    return o.map;
}
