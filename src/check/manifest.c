// Turns faults in manifests into findings, with the fingerprints that drskill gives them.
#include "check/manifest.h"

#include "base/sha256.h"
#include "model/rules/skills.h"
#include "secret/secret.h"

Finding *manifest_finding(Checker *c, const Manifest *manifest, Error error)
{
    Finding *f = finding_report(c, "{}: {}", shown(c->loadout, manifest->path), error.cause);
    finding_add_path(c, f, manifest->path);
    finding_cite(c, f, manifest->path, error.line, S(""));
    return f;
}

void manifest_advise_correction(Checker *c, Finding *f)
{
    Evidence place = f->evidence.at[0];
    Str file = shell_path(c->loadout, place.file);
    if (place.line)
        finding_add_advice(c, f, "Correct line {} of {}", place.line, file);
    else
        finding_add_advice(c, f, "Repair {}", file);
}

// A file that is empty or unreadable has no text to tell it by.
static Str digest_or_key(Checker *c, const Manifest *manifest, Str key)
{
    return manifest->text.len ? manifest->digest : sha256(c->arena, key);
}

void fingerprint_manifest_key(Checker *c, Finding *f, const Manifest *manifest, Str key)
{
    fingerprint_hashes(c, f, STRS(c->arena, digest_or_key(c, manifest, key)), key);
}

void fingerprint_manifest_reason(Checker *c, Finding *f, Str text_digest, Str reason)
{
    Str text = drskill_reason_text(c->arena, str(f->check->id), text_digest, reason);
    fingerprint_texts(c, f, STRS(c->arena, text), S(""));
}

void manifest_report(Checker *c, const Manifest *manifest, ManifestFault fault)
{
    if (!failed(fault.error))
        return;
    Finding *f = manifest_finding(c, manifest, fault.error);
    if (fault.severity != SEVERITY_OFF)
        f->severity = fault.severity;
    if (fault.fix.text.len)
        finding_add_fix(c, f, fault.fix);
    else
        manifest_advise_correction(c, f);
    fingerprint_manifest_reason(c, f, digest_or_key(c, manifest, fault.reason), fault.reason);
}

bool manifest_report_unparsed(Checker *c, const Manifest *manifest)
{
    Error error = manifest->config.error;
    if (!failed(error))
        return false;
    MANIFEST_REPORT(
        c, manifest, .reason = S("parse-error"),
        .error = ERROR_AT(c, error.line, "it cannot be read ({})", error_text(c->arena, error)));
    return true;
}

Error manifest_ignored_field(Checker *c, Member member, const Field *fields)
{
    return ERROR_AT(c, member.line, "Claude Code ignores the field '{}'{}", member.key,
                    shape_nearest_field(c->arena, fields, member.key));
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

Members manifest_credentials(Arena *arena, const Value *value)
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
