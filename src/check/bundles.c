// What a skill's folder holds besides text to read: compiled code, links that lead out of it, and
// credentials. The resolver has listed and scanned the files.
#include "check/security.h"

// __pycache__/tally.cpython-312.pyc comes from tally.py one folder up, and tally.pyc from its
// neighbour.
static bool has_source(Checker *c, const Map *paths, Str bytecode)
{
    Str folder = path_parent(bytecode);
    Str name = path_name(bytecode);
    if (str_is(path_name(folder), "__pycache__"))
        folder = path_parent(folder);
    return map_get(paths, fmt(c->arena, "{}/{}.py", folder, str_cut(&name, '.')));
}

static const char *why_opaque(Checker *c, const Map *paths, const BundledFile *file)
{
    if (file->content == CONTENT_ARCHIVE)
        return str_c(c->arena, fmt(c->arena, "compiled code, in {}", file->scan.program));
    if (file->content == CONTENT_EXECUTABLE)
        return "a compiled program";
    if (file->content == CONTENT_BYTECODE)
        return "bytecode that Python runs without checking its source";
    if (!has_source(c, paths, file->path))
        return "bytecode with no source beside it";
    return NULL;
}

static Fix compiled_file_fix(Checker *c, const BundledFile *file)
{
    if (file->content == CONTENT_EXECUTABLE || file->content == CONTENT_ARCHIVE)
        return fix_advice(S("Build the program from source that you have read, or remove it"));
    return fix_edit(c->loadout->context, edit_remove(file->path));
}

static void opaque_file(Checker *c, const Asset *skill)
{
    BundledFiles compiled = {0};
    FOR_EACH (file, skill->bundle)
        if (content_is_compiled(file->content) || file->scan.program.len)
            PUSH(c->arena, compiled, file);
    if (!compiled.len)
        return;
    Map paths = {0};
    FOR_EACH (file, skill->bundle)
        map_add(c->arena, &paths, file->path);
    bool any_opaque = false;
    FOR_EACH (file, compiled)
        any_opaque |= why_opaque(c, &paths, file) != NULL;

    Finding *f = finding_report(c, "'{}' bundles code that cannot be reviewed", skill->name);
    if (!any_opaque) {
        f->message = fmt(c->arena, "'{}' bundles Python's cache of its own scripts", skill->name);
        f->severity = SEVERITY_NOTE;
    }
    finding_add_skill(c, f, skill);
    Strs digests = {0};
    FOR_EACH (file, compiled) {
        const char *reason = why_opaque(c, &paths, file);
        if (any_opaque && !reason)
            continue;
        finding_cite(c, f, file->path, 0, str(reason));
        PUSH(c->arena, digests, file->digest);
        finding_add_asset_fix(c, f, skill, compiled_file_fix(c, file));
    }
    fingerprint_hashes(c, f, digests, skill->name);
}

static void path_escape(Checker *c, const Asset *skill)
{
    if (!skill->escapes.len)
        return;
    Finding *f =
        finding_report(c,
                       "'{}' holds a link that leads out of its folder, or a special file, so "
                       "reading the skill can read something else",
                       skill->name);
    finding_add_skill(c, f, skill);
    Strs texts = {0};
    FOR_EACH (escape, skill->escapes) {
        Str what = S("a pipe, socket or device");
        if (escape.target.len)
            what = fmt(c->arena, "a link to {}", escape.target);
        finding_cite(c, f, escape.path, 0, what);
        finding_add_asset_fix(c, f, skill, fix_edit(c->loadout->context, edit_remove(escape.path)));
        PUSH(c->arena, texts,
             fmt(c->arena, "{}\n{}", path_below(escape.path, skill->folder), escape.target));
    }
    fingerprint_texts(c, f, texts, skill->name);
}

static void cite_secrets(Checker *c, Finding *f, Str file, Scan scan, Strs *secrets)
{
    FOR_EACH (hit, scan.hits) {
        if (hit.threat == THREAT_SECRET) {
            finding_cite(c, f, file, hit.line,
                         fmt(c->arena, hit.origin.len ? "{}, {}" : "{}", hit.label, hit.origin));
            LAST(f->evidence).is_private_key = hit.is_private_key;
            PUSH(c->arena, *secrets, str_skip(str_take(hit.text, hit.end), hit.start));
        }
    }
}

static void embedded_secret(Checker *c, const Asset *skill)
{
    Finding draft = {0};
    Strs secrets = {0};
    cite_secrets(c, &draft, skill->path, skill->scan, &secrets);
    FOR_EACH (file, skill->bundle)
        cite_secrets(c, &draft, file->path, file->scan, &secrets);
    if (!secrets.len)
        return;
    Finding *f = finding_report(c, "'{}' has {n} credential{s} written into its files", skill->name,
                                secrets.len);
    f->evidence = draft.evidence;
    finding_add_skill(c, f, skill);
    finding_add_asset_fix(
        c, f, skill,
        fix_advice(S("Revoke each credential, and have the skill read it from the environment")));
    fingerprint_texts(c, f, secrets, skill->name);
}

const Check BUNDLE_CHECKS[] = {
    {.id = "skill-opaque-file",
     .severity = SEVERITY_WARNING,
     .summary = "A skill bundles code that cannot be reviewed",
     .cause = "A compiled program, or Python bytecode that would run without its source being "
              "checked. Bytecode that is checked against its source is a note.",
     .cure = "Remove the file, or build it from source that you have read.",
     .each_skill = opaque_file,
     .harm = HARM_OPAQUE_FILE},
    {.id = "skill-path-escape",
     .severity = SEVERITY_ERROR,
     .summary = "A link in a skill leads out of it",
     .cause = "A bundled link resolves outside the skill's folder, or a bundled file is a pipe, "
              "socket or device.",
     .cure = "Remove it, or replace it with a copy.",
     .each_skill = path_escape,
     .harm = HARM_PATH_ESCAPE},
    {.id = "skill-embedded-secret",
     .severity = SEVERITY_ERROR,
     .summary = "A credential is written into a skill",
     .cause = "A private key, or a GitHub, AWS, Anthropic, OpenAI, Stripe or Slack token. "
              "Placeholders and documented examples do not count, and the value is never printed.",
     .cure = "Revoke it, and read it from the environment instead.",
     .each_skill = embedded_secret,
     .harm = HARM_SECRET},
    {0},
};
