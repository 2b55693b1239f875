// A fingerprint covers exactly what a finding judged, so that an ack lasts until that changes.
// The payloads are a stored format, shared with drskill: see docs/state.md.
#include "base/sha256.h"
#include "check/checker.h"

static void seal(Checker *c, Finding *f, Strs fields, const Str *extra)
{
    Buf payload = buf_new(c->arena);
    buf_add(&payload, str(f->check->id));
    fields = strs_sorted(c->arena, fields);
    FOR_EACH (field, fields)
        PUT(&payload, "|{}", field);
    if (extra)
        PUT(&payload, "|{}", *extra);
    Str fingerprint = fmt(c->arena, "sha256:{}", sha256(c->arena, buf_str(&payload)));
    if (f->fingerprint.len)
        PUSH(c->arena, f->older_fingerprints, fingerprint);
    else
        f->fingerprint = fingerprint;
}

void seal_hashes(Checker *c, Finding *f, Strs content_hashes, Str extra)
{
    seal(c, f, content_hashes, &extra);
}

void seal_skills(Checker *c, Finding *f, Str extra)
{
    Strs hashes = {0};
    FOR_EACH (skill, f->skills)
        PUSH(c->arena, hashes, skill->content_hash);
    seal(c, f, hashes, &extra);
}

void seal_texts(Checker *c, Finding *f, Strs texts, Str extra)
{
    Strs hashes = {0};
    FOR_EACH (text, texts)
        PUSH(c->arena, hashes, sha256(c->arena, text));
    seal(c, f, hashes, &extra);
}

void seal_parts(Checker *c, Finding *f, Strs parts)
{
    seal(c, f, parts, NULL);
}

Strs fingerprint_paths(Checker *c, Str path)
{
    const Loadout *loadout = c->loadout;
    if (!path_in_project(loadout, path))
        return STRS(c->arena, path);
    Strs forms = STRS(c->arena, path_relative(c->arena, path, c->settings->project), path);
    Str typed = c->settings->typed_root;
    str_eat(&typed, "./");
    str_eat_end(&typed, "/");
    if (typed.len)
        PUSH(c->arena, forms,
             fmt(c->arena, "{}/{}", typed, path_relative(c->arena, path, loadout->root)));
    return forms;
}
