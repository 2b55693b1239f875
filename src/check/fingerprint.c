// Gives findings their fingerprints. One covers exactly what its finding judged, so that an ack
// lasts until that changes. The forms themselves are in compat/drskill/fingerprint.c.
#include "base/sha256.h"
#include "check/checker.h"

Str name_and_description(Arena *arena, const Asset *skill)
{
    return drskill_description_text(arena, skill->name, skill->description);
}

static void add_fingerprint(Checker *c, Finding *f, FingerprintInput input)
{
    input.check_id = str(f->check->id);
    Str fingerprint = drskill_fingerprint(c->arena, input);
    if (f->fingerprint.len) {
        PUSH(c->arena, f->older_fingerprints, fingerprint);
        return;
    }
    f->fingerprint = fingerprint;
    f->judged = input;
}

void fingerprint_hashes(Checker *c, Finding *f, Strs content_hashes, Str extra)
{
    add_fingerprint(
        c, f, (FingerprintInput){.fields = content_hashes, .extra = extra, .has_extra = true});
}

void fingerprint_skills(Checker *c, Finding *f, Str extra)
{
    Strs hashes = {0};
    FOR_EACH (skill, f->skills)
        PUSH(c->arena, hashes, skill->content_hash);
    fingerprint_hashes(c, f, hashes, extra);
}

void fingerprint_texts(Checker *c, Finding *f, Strs texts, Str extra)
{
    Strs hashes = {0};
    FOR_EACH (text, texts)
        PUSH(c->arena, hashes, sha256(c->arena, text));
    fingerprint_hashes(c, f, hashes, extra);
}

void fingerprint_parts(Checker *c, Finding *f, Strs parts)
{
    add_fingerprint(c, f, (FingerprintInput){.fields = parts});
}

Strs checker_path_forms(Checker *c, Str path)
{
    const Loadout *loadout = c->loadout;
    if (!path_in_project(loadout, path))
        return STRS(c->arena, path);
    Strs forms = STRS(c->arena, path_relative(c->arena, path, c->settings->project), path);
    // With no ledger, 0.1.0 took the starting folder for the project's root.
    Str from_start = path_relative(c->arena, path, loadout->root);
    if (!strs_have(forms, from_start))
        PUSH(c->arena, forms, from_start);
    Str typed = drskill_typed_path(c->arena, c->settings->typed_root, from_start);
    if (typed.len)
        PUSH(c->arena, forms, typed);
    return forms;
}

Str checker_harness_id(const Checker *c, const Agent *agent)
{
    return c->loadout->is_authored ? S("") : str(agent->harness->id);
}

Strs checker_portable_paths(Checker *c, Str path, bool is_in_project)
{
    if (is_in_project)
        return checker_path_forms(c, path);
    return STRS(c->arena, display_path(c->loadout, path));
}

// The digests of the skills and tools that an ack names and the finding does not.
static Strs other_named_skills(Arena *arena, const Loadout *loadout, const Finding *finding,
                               Strs ack_names)
{
    const Assets lists[] = {loadout->skills, loadout->neighbours, loadout->tools};
    Map others = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (skill, lists[i]) {
            if (!strs_have(ack_names, skill->name) || strs_have(finding->contributors, skill->path))
                continue;
            if (finding->widening == WIDEN_BY_NAMES)
                *map_slot(arena, &others, skill->path) = skill;
            else if (!strs_have(finding->names, skill->name))
                *map_slot(arena, &others, skill->name) = skill;
        }
    }
    Strs digests = {0};
    FOR_EACH (other, others.items)
        PUSH(arena, digests, sha256(arena, name_and_description(arena, other.value)));
    return digests;
}

Strs finding_wider_fingerprints(Arena *arena, const Loadout *loadout, const Finding *finding,
                                Strs ack_names)
{
    if (finding->widening == WIDEN_BY_SPARES)
        return drskill_subset_fingerprints(arena, finding->judged, finding->spare_digests);
    Strs others = other_named_skills(arena, loadout, finding, ack_names);
    return STRS(arena, drskill_wider_fingerprint(arena, finding->judged, others));
}
