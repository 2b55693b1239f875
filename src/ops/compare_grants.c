// What a change grants, for `scan --base`. A change may edit the ledger too, so here the revision's
// settings decide how severe that is, and an approval that comes with the change is named.
#include "ops/compare_grants.h"

#include "base/sha256.h"
#include "state/approved_grants.h"

#define GUARDED_CHECKS                                                                      \
    APPROVAL_CHECK " " OUTDATED_CHECK " approval-changed grant-unprotects grant-redirects " \
                   "grant-dangerous injection-shell-unreviewed injection-shell-dangerous"

enum { SHOWN_DIGITS = 12 };

static const Ledger *ledger_of(const Loadout *loadout)
{
    return &loadout->project->local.ledger;
}

static void add_finding(const Loadout *before, Report *report, Finding *finding)
{
    const SeverityOverride *entry =
        map_get(&ledger_of(before)->settings.severities, str(finding->check->id));
    if (entry && (finding->severity > SEVERITY_NOTE || !finding->approval.scope))
        finding->severity = entry->severity;
    if (finding->severity != SEVERITY_OFF)
        PUSH(before->context->arena, report->active, finding);
}

static Grants gated_grants(const Loadout *loadout)
{
    Grants grants = {0};
    FOR_EACH (grant, loadout->grants)
        if (grant->kind != GRANT_SKILL_TOOLS && !grant->is_for_others)
            PUSH(loadout->context->arena, grants, grant);
    return grants;
}

static bool had_approval(const Loadout *before, const Finding *finding)
{
    FOR_EACH (ack, ledger_of(before)->acks)
        if (str_eq(ack.fingerprint, finding->fingerprint) ||
            strs_have(finding->older_fingerprints, ack.fingerprint))
            return true;
    return false;
}

static void report_widenings(const Loadout *before, Report *report, Finding *finding,
                             GrantChanges changes)
{
    const Loadout *after = report->loadout;
    Arena *arena = after->context->arena;
    Finding judged = *finding;
    compare_with_approved_grants(after, &judged);
    const char *remark = "";
    finding->severity = SEVERITY_WARNING;
    finding->approval.scope->widenings = changes;
    if (finding->approval.scope->is_approved) {
        finding->severity = SEVERITY_NOTE;
        finding->fixes.len = 0;
        PUSH(arena, finding->fixes, fix_advice(S("Review these grants as you would code")));
        remark = had_approval(before, &judged) ? ", within what was approved before"
                                               : ", and approves that itself";
    }
    finding->message =
        fmt(arena, "this change widens what agents may do in {n} place{s}{}", changes.len, remark);
    cite_widenings(after, finding, changes);
    add_finding(before, report, finding);
}

// What belongs to no scope of today is the project's.
static void compare_scopes(const Loadout *before, Report *report)
{
    const Loadout *after = report->loadout;
    Arena *arena = after->context->arena;
    Findings findings = approval_findings(after);
    Map by_scope = {0};
    FOR_EACH (finding, findings)
        OBTAIN(arena, &by_scope, finding->approval.scope->name, GrantChanges);
    report->base.grants = grant_widenings(arena, gated_grants(before), gated_grants(after));
    FOR_EACH (change, report->base.grants) {
        Str name = grant_scope_name(after, change.after ? change.after : change.before);
        GROUP(arena, &by_scope, map_get(&by_scope, name) ? name : S(PROJECT_SCOPE), GrantChanges,
              change);
    }
    FOR_EACH (finding, findings) {
        const GrantChanges *own = map_get(&by_scope, finding->approval.scope->name);
        if (own->len)
            report_widenings(before, report, finding, *own);
    }
}

// All in a ledger and its cache that lets a grant pass, a line each.
static Strs decisions_in(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    const Ledger *ledger = ledger_of(loadout);
    Strs lines = {0};
    FOR_EACH (ack, ledger->acks)
        if (str_in(ack.check, GUARDED_CHECKS))
            PUSH(arena, lines,
                 fmt(arena, "an ack of {} for {} ({}){}{}", ack.check,
                     strs_sentence(arena, ack.names, 3),
                     str_take(fingerprint_digits(ack.fingerprint), SHOWN_DIGITS),
                     ack.expires.len ? " until " : "", ack.expires));
    FOR_EACH (entry, ledger->settings.severities.items)
        if (str_in(entry.key, GUARDED_CHECKS))
            PUSH(arena, lines,
                 fmt(arena, "[checks] {} = {}", entry.key,
                     severity_name(((const SeverityOverride *)entry.value)->severity)));
    FOR_EACH (pattern, ledger->settings.ignore)
        PUSH(arena, lines, fmt(arena, "[scan] ignore {}", pattern));
    Cache cache = cache_of(arena, loadout->project, false, HOOK_BASELINES);
    cache.overlay = loadout->context->overlay;
    Strs keys = cache_keys(arena, cache);
    FOR_EACH (key, keys) {
        const Value *stored = cache_value(arena, cache, key);
        Str digest = sha256(arena, stored ? json_text(arena, stored, JSON_CANONICAL) : S(""));
        PUSH(arena, lines,
             fmt(arena, "a stored list of approved grants ({})", str_take(digest, SHOWN_DIGITS)));
    }
    return lines;
}

static void cite_lines(Arena *arena, Finding *finding, const char *sign, Strs lines)
{
    FOR_EACH (line, lines)
        PUSH(arena, finding->evidence,
             (Evidence){.file = finding->files.at[0],
                        .text = fmt(arena, "{} {}", sign, line),
                        .is_bare = true});
}

// Such a change can hide a finding, where an ack would name it.
static bool turns_checks_down(const Loadout *before, const Loadout *after)
{
    const Ledger *old = ledger_of(before);
    const Ledger *now = ledger_of(after);
    FOR_EACH (entry, now->settings.severities.items) {
        const SeverityOverride *was = map_get(&old->settings.severities, entry.key);
        Severity severity = ((const SeverityOverride *)entry.value)->severity;
        if (str_in(entry.key, GUARDED_CHECKS) && (!was || was->severity != severity) &&
            (severity == SEVERITY_OFF || severity == SEVERITY_NOTE))
            return true;
    }
    return strs_without(after->context->arena, now->settings.ignore, old->settings.ignore).len > 0;
}

static void compare_decisions(const Loadout *before, Report *report)
{
    const Loadout *after = report->loadout;
    Arena *arena = after->context->arena;
    Strs old = decisions_in(before);
    Strs now = decisions_in(after);
    Finding *finding = NEW(arena, Finding);
    *finding = (Finding){
        .check = check_find(arena, S("approval-changed")),
        .family = FAMILY_SECURITY,
        .severity = SEVERITY_NOTE,
        .message = S("this change edits the ledger or the cache that says which grants may pass"),
        .fingerprint = fmt(arena, "sha256:{}", sha256(arena, strs_join(arena, now, "\n"))),
        .whole_lines = SIZE_MAX,
        .project = after->project};
    PUSH(arena, finding->files, ledger_of(after)->file);
    PUSH(arena, finding->fixes, fix_advice(S("Have someone else review these decisions")));
    cite_lines(arena, finding, "-", strs_without(arena, old, now));
    cite_lines(arena, finding, "+", strs_without(arena, now, old));
    if (turns_checks_down(before, after))
        finding->severity = SEVERITY_WARNING;
    if (finding->evidence.len)
        add_finding(before, report, finding);
}

// A skill's commands have an approval of their own, which a new one needs all the same.
static void raise_new_commands(Arena *arena, Findings then, Findings now)
{
    Map by_path = {0};
    FOR_EACH (finding, then)
        if (finding->check->harm == HARM_UNREVIEWED_COMMAND)
            *map_slot(arena, &by_path, finding->approval.path) = finding;
    FOR_EACH (finding, now) {
        if (finding->check->harm != HARM_UNREVIEWED_COMMAND || finding->severity != SEVERITY_NOTE ||
            map_get(&finding->project->settings.severities, str(finding->check->id)))
            continue;
        const Finding *old = map_get(&by_path, finding->approval.path);
        Strs commands = finding->approval.commands;
        if (!old || commands.len >= old->approval.commands.len ||
            strs_without(arena, commands, old->approval.commands).len)
            finding->severity = SEVERITY_WARNING;
    }
}

static Findings without_approvals(Arena *arena, Findings findings)
{
    Findings kept = {0};
    FOR_EACH (finding, findings)
        if (!finding->approval.scope)
            PUSH(arena, kept, finding);
    return kept;
}

void compare_grants(const Loadout *before, const Report *then, Report *report)
{
    Arena *arena = before->context->arena;
    report->active = without_approvals(arena, report->active);
    report->acked = without_approvals(arena, report->acked);
    raise_new_commands(arena, then->active, report->active);
    compare_scopes(before, report);
    compare_decisions(before, report);
    number_findings(report->active);
}
