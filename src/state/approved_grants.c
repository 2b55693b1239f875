// Stores approved grants, reads them back, and holds today's against them.
#include "state/approved_grants.h"

#include "base/file.h"
#include "base/path.h"
#include "model/rules/hooks.h"
#include "state/baseline.h"
#include "state/coverage.h"

static void put_if_any(Arena *arena, Value *map, const char *key, Str text)
{
    if (text.len)
        value_put_text(arena, map, key, text);
}

Value *stored_grants(Arena *arena, Grants grants)
{
    Value *list = value_list(arena);
    FOR_EACH (grant, grants) {
        Value *entry = value_map(arena);
        value_put_text(arena, entry, "kind", str(grant_kind_name(grant->kind)));
        value_put_text(arena, entry, "file", grant->file);
        value_put_text(arena, entry, "key", grant->key);
        put_if_any(arena, entry, "matcher", grant->matcher);
        put_if_any(arena, entry, "if", grant->condition);
        put_if_any(arena, entry, "text", grant->text);
        if (grant->risk)
            value_put(arena, entry, "risk", value_count(arena, grant->risk));
        if (grant->guarding)
            value_put(arena, entry, "guards", value_count(arena, grant->guarding));
        if (grant->timeout_ms)
            value_put(arena, entry, "timeout_ms", value_count(arena, grant->timeout_ms));
        Value *exceptions = value_list(arena);
        FOR_EACH (rule, grant->exceptions)
            PUSH(arena, exceptions->items, value_string(arena, rule));
        if (grant->exceptions.len)
            value_put(arena, entry, "except", exceptions);
        value_put_text(arena, entry, "digest", grant->digest);
        Value *scripts = grant->scripts.len ? value_put_map(arena, entry, "scripts") : NULL;
        FOR_EACH (script, grant->scripts)
            value_put_text(arena, scripts, str_c(arena, script->name), script->digest);
        PUSH(arena, list->items, entry);
    }
    return list;
}

static size_t stored_count(const Value *entry, const char *key)
{
    const Value *count = value_get(entry, key);
    return count ? MIN(str_to_count(count->text), UINT16_MAX) : 0;
}

static Grant *read_grant(const Loadout *loadout, const Value *entry)
{
    Arena *arena = loadout->context->arena;
    Grant *grant = NEW(arena, Grant);
    *grant = (Grant){.risk = (GrantRisk)stored_count(entry, "risk"),
                     .guarding = (Guarding)stored_count(entry, "guards"),
                     .file = value_get_text(entry, "file"),
                     .key = value_get_text(entry, "key"),
                     .matcher = value_get_text(entry, "matcher"),
                     .condition = value_get_text(entry, "if"),
                     .text = value_get_text(entry, "text"),
                     .exceptions = value_texts(arena, value_get(entry, "except")),
                     .timeout_ms = stored_count(entry, "timeout_ms"),
                     .digest = value_get_text(entry, "digest")};
    for (GrantKind kind = 0; kind < GRANT_KIND_COUNT; kind++)
        if (str_is(value_get_text(entry, "kind"), grant_kind_name(kind)))
            grant->kind = kind;
    FOR_EACH (member, value_members(value_get(entry, "scripts"))) {
        GrantScript *script = NEW(arena, GrantScript);
        *script = (GrantScript){.name = member.key, .digest = value_text(member.value)};
        PUSH(arena, grant->scripts, script);
    }
    return grant;
}

typedef struct {
    const Ack *ack; // NULL if nothing is stored, or the ledger does not vouch for it
    Grants grants;
} Approved;

static const Ack *latest_ack(const Project *project, Str fingerprint)
{
    const Ack *latest = NULL;
    for (size_t i = 0; i < project->acks.len; i++)
        if (str_eq(project->acks.at[i].fingerprint, fingerprint))
            latest = &project->acks.at[i];
    return latest;
}

static Approved read_approved(const Loadout *loadout, const Finding *finding, bool for_machine)
{
    Arena *arena = loadout->context->arena;
    Str scope = finding->approval.scope->name;
    Approved approved = {0};
    const Value *list = value_get(baseline_of(loadout, finding, for_machine), "grants");
    if (!list)
        return approved;
    FOR_EACH (entry, value_items(list)) {
        Grant *grant = read_grant(loadout, entry);
        if (str_is(scope, PROJECT_SCOPE))
            grant->path = path_join(arena, loadout->project->root, grant->file);
        PUSH(arena, approved.grants, grant);
    }
    approved.ack = latest_ack(loadout->project, grants_fingerprint(arena, scope, approved.grants));
    return approved;
}

// From a subfolder, or for one agent, some skills and subagents are not looked at.
static bool is_out_of_sight(const Loadout *loadout, const Grant *grant)
{
    bool is_frontmatter = str_ends(grant->path, ".md") || str_has(grant->file, "/agents/");
    if (!is_frontmatter || !file_exists(loadout->context->overlay, grant->path))
        return false;
    FOR_EACH (asset, loadout->assets)
        FOR_EACH (item, asset->items)
            if (str_eq(item->path, grant->path))
                return false;
    return true;
}

static GrantChanges widenings_since(const Loadout *loadout, Approved approved, Grants grants)
{
    Arena *arena = loadout->context->arena;
    GrantChanges all = grant_widenings(arena, approved.grants, grants);
    GrantChanges seen = {0};
    FOR_EACH (change, all)
        if (change.after || !is_out_of_sight(loadout, change.before))
            PUSH(arena, seen, change);
    return seen;
}

static void mark_changed(Arena *arena, Finding *finding, const Ack *ack, const char *remark)
{
    Str name = finding->approval.scope->name;
    finding->approval.scope->has_changed = true;
    finding->severity = SEVERITY_WARNING;
    finding->message =
        fmt(arena, "what {} grants has CHANGED since it was approved{}{}{}",
            str_is(name, PROJECT_SCOPE) ? S("the project") : fmt(arena, "'{}'", name),
            ack->date.len ? " on " : "", ack->date, remark);
}

static void offer_to_extend(const Loadout *loadout, Finding *finding)
{
    Arena *arena = loadout->context->arena;
    finding->check = check_find(arena, S(OUTDATED_CHECK));
    finding->message = fmt(arena,
                           "an earlier version's approval covers only the commands of hooks; "
                           "extend it to {}, with their matchers and scripts",
                           grants_summary(arena, finding->approval.scope->grants));
    Str command = finding->fixes.at[0].command;
    finding->fixes.len = finding->fixes.cap = 0;
    finding->fixes.at = NULL;
    PUSH(arena, finding->fixes,
         fix_command(str_replace(arena, command, APPROVAL_CHECK, S(OUTDATED_CHECK))));
}

static bool is_guard_line(Str command)
{
    Str name = str_cut(&command, ':');
    for (size_t i = 0; i < HARNESS_COUNT; i++) {
        const HookEvent *event = hook_event(HARNESSES[i].hooks, name);
        if (event && event->moment == AT_TOOL_START)
            return true;
    }
    return false;
}

// Whether an approval of 0.1.0 covered these hooks and more, of which none was a guard.
static bool only_lost_hooks(const Loadout *loadout, const Finding *earlier)
{
    Arena *arena = loadout->context->arena;
    Strs approved = value_texts(arena, value_get(baseline_of(loadout, earlier, false), "commands"));
    if (strs_without(arena, earlier->approval.commands, approved).len)
        return false;
    Strs lost = strs_without(arena, approved, earlier->approval.commands);
    FOR_EACH (command, lost)
        if (is_guard_line(command))
            return false;
    Acks acks = loadout->project->acks;
    for (size_t i = 0; i < acks.len; i++) {
        Ack *ack = &acks.at[i];
        if (!ack->is_machines && strs_have(ack->names, earlier->names.at[0]) &&
            !has_expired(loadout->context, ack) && baseline_is_earlier(loadout, ack)) {
            ack->has_match = true;
            return true;
        }
    }
    return false;
}

// The diff goes first, and the list stays, since an ack will cover all of it.
static void adopt_warning(Arena *arena, Finding *finding, Finding *earlier)
{
    if (finding->severity != SEVERITY_WARNING) {
        finding->names = earlier->names;
        finding->fixes = earlier->fixes;
    }
    finding->severity = SEVERITY_WARNING;
    finding->message = earlier->message;
    finding->whole_lines = SIZE_MAX;
    FOR_EACH (line, finding->evidence)
        PUSH(arena, earlier->evidence, line);
    finding->evidence = earlier->evidence;
}

// Whether some approval of 0.1.0 or drskill still holds in this scope.
static bool compare_with_earlier(const Loadout *loadout, Finding *finding)
{
    Coverage coverage = coverage_new(loadout);
    bool holds = false;
    FOR_EACH (earlier, finding->approval.scope->earlier) {
        if (is_covered(&coverage, earlier) || only_lost_hooks(loadout, earlier)) {
            holds = true;
            continue;
        }
        if (baseline_of(loadout, earlier, false) || baseline_of(loadout, earlier, true))
            compare_with_baseline(loadout, earlier);
        if (earlier->severity == SEVERITY_WARNING)
            adopt_warning(loadout->context->arena, finding, earlier);
    }
    return holds;
}

// The latest one for some file of this scope, whose stored list is gone or was edited.
static const Ack *ack_without_list(const Loadout *loadout, const Finding *finding)
{
    const Project *project = loadout->project;
    Arena *arena = loadout->context->arena;
    const Grants grants = finding->approval.scope->grants;
    bool is_plugins = grants.len && grants.at[0]->plugin;
    const Ack *latest = NULL;
    for (size_t i = 0; i < project->acks.len; i++) {
        const Ack *ack = &project->acks.at[i];
        if (!ack_approves_grants(ack) || (ack->is_machines && !is_plugins) ||
            has_expired(loadout->context, ack) ||
            strs_without(arena, ack->names, finding->names).len == ack->names.len)
            continue;
        if (!ack->has_match && !baseline_is_earlier(loadout, ack))
            latest = ack;
        else if (latest && strs_have_all(ack->names, latest->names))
            latest = NULL;
    }
    return latest;
}

static bool is_in_force(const Loadout *loadout, Str fingerprint)
{
    FOR_EACH (ack, loadout->project->acks)
        if (str_eq(ack.fingerprint, fingerprint) && !has_expired(loadout->context, &ack))
            return true;
    return false;
}

void compare_with_approved_grants(const Loadout *loadout, Finding *finding)
{
    Arena *arena = loadout->context->arena;
    GrantScope *scope = finding->approval.scope;
    const Ack *exact = latest_ack(loadout->project, finding->fingerprint);
    scope->is_approved = is_in_force(loadout, finding->fingerprint);
    Approved approved = read_approved(loadout, finding, false);
    if (!approved.ack || (exact && exact->is_machines))
        approved = read_approved(loadout, finding, true);
    if (approved.ack) {
        GrantChanges changes = widenings_since(loadout, approved, scope->grants);
        scope->widenings = changes;
        scope->is_outgrown = changes.len > 0;
        if (scope->is_outgrown) {
            scope->is_approved = false;
            mark_changed(arena, finding, approved.ack, "");
            cite_widenings(loadout, finding, changes);
            return;
        }
        PUSH(arena, finding->older_fingerprints, approved.ack->fingerprint);
        scope->is_approved |= is_in_force(loadout, approved.ack->fingerprint);
    }
    if (exact || approved.ack)
        return;
    bool holds = compare_with_earlier(loadout, finding);
    if (finding->severity == SEVERITY_WARNING)
        return;
    const Ack *ack = ack_without_list(loadout, finding);
    if (ack)
        mark_changed(arena, finding, ack,
                     "; there is no baseline to compare with, so this is all of it");
    else if (holds)
        offer_to_extend(loadout, finding);
}

bool asks_for_nothing(const Finding *finding)
{
    const GrantScope *scope = finding->approval.scope;
    return scope && scope->is_idle && !scope->has_changed;
}
