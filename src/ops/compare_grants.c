// What a change grants, for `scan --base`. A change may edit the ledger too, so here the revision's
// settings decide how severe that is, and an approval that comes with the change is named.
#include "ops/compare_grants.h"

#include "base/sha256.h"
#include "state/approved_grants.h"

#define GUARDED_CHECKS                                                                      \
    APPROVAL_CHECK " " OUTDATED_CHECK " approval-changed grant-unprotects grant-redirects " \
                   "grant-dangerous injection-shell-unreviewed injection-shell-dangerous"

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
        if (grant->kind != GRANT_SKILL_TOOLS)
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
