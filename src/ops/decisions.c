// What the user has decided or already seen, applied to the findings.
#include "base/path.h"
#include "ops/pipeline.h"
#include "state/baseline.h"
#include "state/coverage.h"
#include "state/snapshots.h"

// A pattern that matches a folder covers everything in it.
static bool is_ignored_path(const Loadout *loadout, const Ledger *ledger, Str file)
{
    Arena *arena = loadout->context->arena;
    Str path = path_in_project(loadout, file) ? path_relative(arena, file, ledger->settings.project)
                                              : display_path(loadout, file);
    FOR_EACH (pattern, ledger->ignore) {
        str_eat(&pattern, "./");
        str_eat_end(&pattern, "/");
        Str covering = fmt(arena, "{}{}/**", str_has(pattern, "/") ? "" : "**/", pattern);
        if (pattern.len && (path_matches(covering, path) || path_matches(covering, file)))
            return true;
    }
    return false;
}

static bool is_ignored(const Loadout *loadout, const Ledger *ledger, const Finding *finding)
{
    FOR_EACH (file, finding->files)
        if (!is_ignored_path(loadout, ledger, file))
            return false;
    return finding->files.len > 0;
}

void match_approvals(const Loadout *loadout, const Ledger *ledger, Findings findings)
{
    Map current = {0};
    FOR_EACH (finding, findings)
        if (finding->approval.path.len)
            map_add(loadout->context->arena, &current, finding->fingerprint);
    for (size_t i = 0; current.items.len && i < ledger->acks.len; i++)
        ledger->acks.at[i].has_match |= map_get(&current, ledger->acks.at[i].fingerprint) != NULL;
}

void apply_ledger(const Loadout *loadout, const Ledger *ledger, Findings findings, Report *report)
{
    Arena *arena = loadout->context->arena;
    Coverage coverage = coverage_new(loadout, ledger);
    FOR_EACH (finding, findings) {
        finding->ledger = ledger;
        if (finding->approval.path.len)
            (finding->approval.snapshot ? compare_with_approved_tools
                                        : compare_with_baseline)(loadout, finding);
        const Severity *severity = map_get(&ledger->severities, str(finding->check->id));
        finding->severity = severity ? *severity : finding->severity;
        if (is_covered(&coverage, finding))
            PUSH(arena, report->acked, finding);
        else if (finding->severity == SEVERITY_OFF)
            PUSH(arena, report->switched_off, finding);
        else if (ledger->ignore.len && is_ignored(loadout, ledger, finding))
            PUSH(arena, report->ignored, finding);
        else
            PUSH(arena, report->active, finding);
    }
}

void mark_new(Result *result)
{
    result->seen = seen_load(result->loadout);
    FOR_EACH (finding, result->report.active)
        finding->is_new =
            result->seen.file.len && !map_get(&result->seen.dates, finding->fingerprint);
    sort_for_report(result->report.active);
}

void remember_shown(const Result *result, size_t shown)
{
    const Context *context = result->loadout->context;
    Findings current = {0};
    FOR_EACH (finding, result->report.active)
        if (finding_index < shown || !finding->is_new)
            PUSH(context->arena, current, finding);
    FOR_EACH (finding, result->report.acked)
        PUSH(context->arena, current, finding);
    if (!result->is_partial)
        seen_save(context, &result->seen, current);
}
