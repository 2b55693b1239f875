#include "check/manifest.h"

#include "base/sha256.h"
#include "secret/command_line.h"
#include "secret/secret.h"

Finding *report_fault(Checker *c, const Manifest *manifest, Error fault)
{
    Finding *f = report(c, "{}: {}", shown(c->loadout, manifest->path), fault.cause);
    involve_path(c, f, manifest->path);
    cite(c, f, manifest->path, fault.line, S(""));
    return f;
}

void suggest_correction(Checker *c, Finding *f)
{
    Evidence place = f->evidence.at[0];
    Str file = shell_path(c->loadout, place.file);
    suggest(c, f,
            prose(place.line ? fmt(c->arena, "Correct line {} of {}", place.line, file)
                             : fmt(c->arena, "Repair {}", file)));
}

void seal_by_key(Checker *c, Finding *f, const Manifest *manifest, Str key)
{
    seal_hashes(c, f, STRS(c->arena, manifest->text.len ? manifest->digest : sha256(c->arena, key)),
                key);
}

void seal_by_reason(Checker *c, Finding *f, Str text_digest, Str reason)
{
    seal_texts(c, f, STRS(c->arena, fmt(c->arena, "{}|{}|{}", f->check->id, text_digest, reason)),
               S(""));
}

Finding *report_reason(Checker *c, const Manifest *manifest, Str reason, Error fault, Str fix)
{
    Finding *f = report_fault(c, manifest, fault);
    if (fix.len)
        suggest(c, f, prose(fix));
    else
        suggest_correction(c, f);
    seal_by_reason(c, f, manifest->text.len ? manifest->digest : sha256(c->arena, reason), reason);
    return f;
}

bool report_unparsed(Checker *c, const Manifest *manifest)
{
    Error error = manifest->config.error;
    if (failed(error))
        report_reason(c, manifest, S("parse-error"),
                      FAULT(c, error.line, "it cannot be read ({})", error_text(c->arena, error)),
                      S(""));
    return failed(error);
}

static void add_credentials(Arena *arena, const Value *value, Member holder, Members *found)
{
    Str text = value_text(value);
    if (header_has_credential(holder.key, text) || url_has_credential(text))
        PUSH(arena, *found, holder);
    FOR_EACH (item, value_items(value))
        add_credentials(arena, item, holder, found);
    FOR_EACH (member, value_members(value))
        add_credentials(arena, member.value, member, found);
}

Members find_credentials(Arena *arena, const Value *value)
{
    Members found = {0};
    add_credentials(arena, value, (Member){0}, &found);
    return found;
}

bool is_kebab_case(Str name)
{
    return str_all(name, LOWER DIGITS "-") && !str_starts(name, "-") && !str_ends(name, "-") &&
           !str_has(name, "--");
}

bool has_parent_segment(Str path)
{
    FOR_EACH_FIELD (segment, path, '/')
        if (str_is(segment, ".."))
            return true;
    return false;
}
