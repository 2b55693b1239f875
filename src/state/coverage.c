// An ack has a finding's fingerprint, or an older form of it. Where drskill's word lists may have
// flagged more than ours do, an ack over a superset of the finding's items counts too.
#include "state/coverage.h"

#include "base/sha256.h"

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

static bool is_acked_with(const Coverage *coverage, const Finding *finding, Strs more)
{
    Arena scratch = {0};
    Strs digests = strs_sorted(&scratch, finding->digests);
    FOR_EACH (digest, more)
        PUSH(&scratch, digests, digest);
    bool acked = is_acked(coverage, fingerprint_of(&scratch, finding->check, digests,
                                                   finding->lacks_extra ? NULL : &finding->extra));
    arena_free(&scratch);
    return acked;
}

static bool is_acked_with_spares(const Coverage *coverage, const Finding *finding)
{
    Strs spares = finding->spare_digests;
    for (unsigned subset = 1; spares.len <= MAX_SPARE_ITEMS && subset < 1U << spares.len;
         subset++) {
        Str chosen[MAX_SPARE_ITEMS];
        Strs more = {.at = chosen};
        FOR_EACH (spare, spares)
            if (subset >> spare_index & 1)
                chosen[more.len++] = spare;
        if (is_acked_with(coverage, finding, more))
            return true;
    }
    return false;
}

static bool is_acked_with_named_skills(const Coverage *coverage, const Finding *finding,
                                       const Ack *ack)
{
    Arena *arena = coverage->loadout->context->arena;
    Map others = {0};
    const Loadout *loadout = coverage->loadout;
    const Assets lists[] = {loadout->skills, loadout->neighbours, loadout->tools};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (skill, lists[i]) {
            bool is_new = strs_have(ack->names, skill->name) &&
                          !strs_have(finding->contributors, skill->path);
            if (is_new && finding->widening == WIDEN_BY_NAMES)
                *map_slot(arena, &others, skill->path) = skill;
            else if (is_new && !strs_have(finding->names, skill->name))
                *map_slot(arena, &others, skill->name) = skill;
        }
    Strs more = {0};
    FOR_EACH (other, others.items)
        PUSH(arena, more, sha256(arena, name_and_description(arena, other.value)));
    return is_acked_with(coverage, finding, more);
}

bool is_covered(const Coverage *coverage, const Finding *finding)
{
    bool covered = is_acked(coverage, finding->fingerprint);
    FOR_EACH (fingerprint, finding->older_fingerprints)
        covered |= is_acked(coverage, fingerprint);
    const AckList *acks = map_get(&coverage->by_check, str(finding->check->id));
    for (size_t i = 0; acks && i < acks->len && !covered; i++) {
        if (!strs_have_all(acks->at[i]->names, finding->names))
            continue;
        if (finding->widening == WIDEN_BY_SPARES)
            return is_acked_with_spares(coverage, finding);
        covered = is_acked_with_named_skills(coverage, finding, acks->at[i]);
    }
    return covered;
}
