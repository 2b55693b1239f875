// An ack has a finding's fingerprint, or an older form of it. Where drskill's word lists may have
// flagged more than ours do, an ack over a superset of the finding's items counts too.
#include "state/coverage.h"

#include "check/approvals.h"

typedef VEC(Ack *) AckList;

Coverage coverage_new(const Loadout *loadout)
{
    const Project *project = loadout->project;
    Arena *arena = loadout->context->arena;
    Coverage coverage = {.loadout = loadout};
    for (size_t i = 0; i < project->acks.len; i++) {
        Ack *ack = &project->acks.at[i];
        GROUP(arena, &coverage.by_fingerprint, ack->fingerprint, AckList, ack);
        GROUP(arena, &coverage.by_check, ack->check, AckList, ack);
    }
    return coverage;
}

bool has_expired(const Context *context, const Ack *ack)
{
    return ack->expires.len && str_cmp(ack->expires, context->today) < 0;
}

static bool is_acked(const Coverage *coverage, Str fingerprint)
{
    const AckList *acks = map_get(&coverage->by_fingerprint, fingerprint);
    bool in_force = false;
    for (size_t i = 0; acks && i < acks->len; i++) {
        acks->at[i]->has_match = true;
        in_force |= !has_expired(coverage->loadout->context, acks->at[i]);
    }
    return in_force;
}

static bool is_acked_more_widely(const Coverage *coverage, const Finding *finding, const Ack *ack)
{
    Arena scratch = {0};
    Strs wider = finding_wider_fingerprints(&scratch, coverage->loadout, finding, ack->names);
    bool acked = false;
    for (size_t i = 0; i < wider.len && !acked; i++)
        acked = is_acked(coverage, wider.at[i]);
    arena_free(&scratch);
    return acked;
}

bool is_covered(const Coverage *coverage, const Finding *finding)
{
    const GrantScope *scope = finding->approval.scope;
    if (scope && scope->is_outgrown)
        return false;
    bool covered = is_acked(coverage, finding->fingerprint);
    FOR_EACH (fingerprint, finding->older_fingerprints)
        covered |= is_acked(coverage, fingerprint);
    if (scope)
        return covered;
    const AckList *acks = map_get(&coverage->by_check, str(finding->check->id));
    for (size_t i = 0; acks && i < acks->len && !covered; i++) {
        if (!strs_have_all(acks->at[i]->names, finding->names))
            continue;
        covered = is_acked_more_widely(coverage, finding, acks->at[i]);
        if (finding->widening == WIDEN_BY_SPARES)
            break;
    }
    return covered;
}
