// A fingerprint covers exactly what a finding judged, so that an ack lasts until that changes.
// The payloads are a stored format, shared with drskill: see docs/state.md.
#include "base/sha256.h"
#include "check/checker.h"

Str fingerprint_of(Arena *arena, const Check *check, Strs fields, const Str *extra)
{
    Buf payload = buf_new(arena);
    buf_add(&payload, str(check->id));
    fields = strs_sorted(arena, fields);
    FOR_EACH (field, fields)
        PUT(&payload, "|{}", field);
    if (extra)
        PUT(&payload, "|{}", *extra);
    return fmt(arena, "sha256:{}", sha256(arena, buf_str(&payload)));
}

Str name_and_description(Arena *arena, const Asset *skill)
{
    return fmt(arena, "{}\n{}", skill->name, skill->description);
}

static void seal(Checker *c, Finding *f, Strs fields, const Str *extra)
{
    Str fingerprint = fingerprint_of(c->arena, f->check, fields, extra);
    if (f->fingerprint.len) {
        PUSH(c->arena, f->older_fingerprints, fingerprint);
        return;
    }
    f->fingerprint = fingerprint;
    f->digests = fields;
    f->lacks_extra = !extra;
    f->extra = extra ? *extra : S("");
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
