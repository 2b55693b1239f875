// What the user has decided or already seen, applied to the findings.
#include "ops/report.h"

#include "base/path.h"
#include "ops/fix_bounds.h"
#include "state/approved_grants.h"
#include "state/baseline.h"
#include "state/coverage.h"
#include "state/snapshots.h"

// A pattern that matches a folder covers everything in it.
static bool is_ignored_path(const Loadout *loadout, Str file)
{
    Arena *arena = loadout->context->arena;
    Str path = display_path(loadout, file);
    if (path_in_project(loadout, file))
        path = path_relative(arena, file, loadout->project->root);
    FOR_EACH (pattern, loadout->project->settings.ignore) {
        str_eat(&pattern, "./");
        str_eat_end(&pattern, "/");
        Str covering = fmt(arena, "{}{}/**", str_has(pattern, "/") ? "" : "**/", pattern);
        if (pattern.len && (path_matches(covering, path) || path_matches(covering, file)))
            return true;
    }
    return false;
}

static bool is_ignored(const Loadout *loadout, const Finding *finding)
{
    if (!loadout->project->settings.ignore.len)
        return false;
    FOR_EACH (file, finding->files)
        if (!is_ignored_path(loadout, file))
            return false;
    return finding->files.len > 0;
}

void report_match_approvals(const Loadout *loadout, Findings findings)
{
    Map current = {0};
    FOR_EACH (finding, findings)
        if (finding->approval.path.len)
            map_add(loadout->context->arena, &current, finding->fingerprint);
    Acks acks = loadout->project->acks;
    for (size_t i = 0; current.items.len && i < acks.len; i++)
        if (map_get(&current, acks.at[i].fingerprint))
            acks.at[i].has_match = true;
}

static void settle_severity(const Loadout *loadout, Finding *finding)
{
    if (finding->approval.path.len && finding->approval.snapshot)
        compare_with_approved_tools(loadout, finding);
    else if (finding->approval.scope)
        compare_with_approved_grants(loadout, finding);
    else if (finding->approval.path.len)
        compare_with_baseline(loadout, finding);
    const SeverityOverride *entry =
        map_get(&loadout->project->settings.severities, str(finding->check->id));
    if (entry)
        finding->severity = entry->severity;
}

void report_add(Report *report, const Loadout *loadout, Findings findings)
{
    Arena *arena = loadout->context->arena;
    Coverage coverage = coverage_new(loadout);
    FOR_EACH (finding, findings) {
        finding->project = loadout->project;
        settle_severity(loadout, finding);
        bool is_acked = is_covered(&coverage, finding);
        if (!is_acked && asks_for_nothing(finding))
            continue;
        if (is_acked)
            PUSH(arena, report->acked, finding);
        else if (finding->severity == SEVERITY_OFF)
            PUSH(arena, report->switched_off, finding);
        else if (is_ignored(loadout, finding))
            PUSH(arena, report->ignored, finding);
        else
            PUSH(arena, report->active, finding);
    }
}

Report *report_findings(const Loadout *loadout, Findings findings)
{
    Report *report = NEW(loadout->context->arena, Report);
    report->loadout = loadout;
    report_match_approvals(loadout, findings);
    report_add(report, loadout, findings);
    number_findings(report->active);
    bound_fixes(loadout, report->active);
    return report;
}

Findings report_unacked(const Report *report)
{
    Findings unacked = {0};
    Findings lists[] = {report->active, report->switched_off, report->ignored};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (finding, lists[i])
            PUSH(report->loadout->context->arena, unacked, finding);
    return unacked;
}

Severity worst_severity(Findings findings)
{
    Severity worst = SEVERITY_OFF;
    FOR_EACH (finding, findings)
        worst = MAX(worst, finding->severity);
    return worst;
}

void report_mark_new(Report *report)
{
    report->seen = seen_load(report->loadout);
    FOR_EACH (finding, report->active)
        finding->is_new =
            report->seen.file.len && !map_get(&report->seen.dates, finding->fingerprint);
    sort_for_report(report->active);
}

void report_remember_shown(const Report *report, size_t shown)
{
    const Context *context = report->loadout->context;
    if (report->is_partial)
        return;
    Findings current = {0};
    FOR_EACH (finding, report->active)
        if (finding_index < shown || !finding->is_new)
            PUSH(context->arena, current, finding);
    FOR_EACH (finding, report->acked)
        PUSH(context->arena, current, finding);
    seen_save(context, &report->seen, current);
}
