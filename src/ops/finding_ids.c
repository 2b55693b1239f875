// How a report orders and names its findings, and how a user refers to them.
#include "base/nearest.h"
#include "ops/pipeline.h"

enum { SHORT_ID = 4 };

Str fingerprint_digits(Str fingerprint)
{
    return str_skip(fingerprint, strlen("sha256:"));
}

static int by_fingerprint(const void *a, const void *b)
{
    return str_cmp((*(Finding *const *)a)->fingerprint, (*(Finding *const *)b)->fingerprint);
}

static size_t shared_digits(const Finding *left, const Finding *right)
{
    Str a = fingerprint_digits(left->fingerprint);
    Str b = fingerprint_digits(right->fingerprint);
    size_t count = 0;
    while (count < a.len && str_at(a, count) == str_at(b, count))
        count++;
    return count;
}

void number_findings(Findings findings)
{
    SORT(findings, by_fingerprint);
    FOR_EACH (finding, findings) {
        size_t shared = 0;
        if (finding_index > 0)
            shared = shared_digits(finding, findings.at[finding_index - 1]);
        if (finding_index + 1 < findings.len)
            shared = MAX(shared, shared_digits(finding, findings.at[finding_index + 1]));
        finding->id = str_take(fingerprint_digits(finding->fingerprint), MAX(SHORT_ID, shared + 1));
    }
    sort_for_report(findings);
}

static int in_report_order(const void *left, const void *right)
{
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    if (a->severity != b->severity)
        return ORDER(b->severity, a->severity);
    if (a->is_new != b->is_new)
        return ORDER(b->is_new, a->is_new);
    if (finding_is_system(a) != finding_is_system(b))
        return ORDER(finding_is_system(a), finding_is_system(b));
    if (a->check != b->check)
        return strcmp(a->check->id, b->check->id);
    return str_cmp(a->message, b->message);
}

void sort_for_report(Findings findings)
{
    SORT(findings, in_report_order);
}

bool is_finding_id(Str ref)
{
    return str_all(ref, DIGITS "abcdef") && ref.len >= SHORT_ID && ref.len <= 64;
}

bool select_findings(Arena *arena, Findings among, Str ref, Findings *selected, Result *result)
{
    const Check *check = check_find(arena, ref);
    if (!check && !is_finding_id(ref))
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "'{}' is neither a check id nor 4 to 64 hex digits of a finding's id{}", ref,
                did_you_mean(arena, ref, check_ids(arena))));
    Strs ids = {0};
    FOR_EACH (finding, among) {
        if (finding->check != check &&
            !str_eq(str_take(fingerprint_digits(finding->fingerprint), ref.len), ref))
            continue;
        PUSH(arena, ids, finding->id);
        if (!finding->is_selected)
            PUSH(arena, *selected, finding);
        finding->is_selected = true;
    }
    if (!ids.len)
        return fail_with(result, EXIT_FAILED, fmt(arena, "no active finding matches '{}'", ref));
    if (!check && ids.len > 1)
        return fail_with(
            result, EXIT_FAILED,
            fmt(arena, "'{}' is ambiguous: it matches {}", ref, strs_sentence(arena, ids, 5)));
    return true;
}
