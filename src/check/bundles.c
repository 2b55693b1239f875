// What a skill's folder holds besides text to read.
#include "check/security.h"

// __pycache__/tally.cpython-312.pyc comes from tally.py one folder up, and tally.pyc from its
// neighbour.
static bool has_source(Checker *c, const Map *paths, Str bytecode)
{
    Str folder = path_parent(bytecode);
    Str name = path_name(bytecode);
    folder = str_is(path_name(folder), "__pycache__") ? path_parent(folder) : folder;
    return map_get(paths, fmt(c->arena, "{}/{}.py", folder, str_cut(&name, '.')));
}

static const char *why_opaque(Checker *c, const Map *paths, const BundledFile *file)
{
    if (file->content == CONTENT_EXECUTABLE)
        return "a compiled program";
    if (file->content == CONTENT_BYTECODE)
        return "bytecode that Python runs without checking its source";
    return has_source(c, paths, file->path) ? NULL : "bytecode with no source beside it";
}

static void opaque_file(Checker *c, const Asset *skill)
{
    BundledFiles compiled = {0};
    FOR_EACH (file, skill->bundle)
        if (file->content >= CONTENT_EXECUTABLE)
            PUSH(c->arena, compiled, file);
    if (!compiled.len)
        return;
    Map paths = {0};
    FOR_EACH (file, skill->bundle)
        map_add(c->arena, &paths, file->path);
    bool any_opaque = false;
    FOR_EACH (file, compiled)
        any_opaque |= why_opaque(c, &paths, file) != NULL;

    Finding *f = report(c,
                        any_opaque ? "'{}' bundles code that cannot be reviewed"
                                   : "'{}' bundles Python's cache of its own scripts",
                        skill->name);
    f->severity = any_opaque ? SEVERITY_WARNING : SEVERITY_NOTE;
    involve(c, f, skill);
    Strs digests = {0};
    FOR_EACH (file, compiled) {
        const char *reason = why_opaque(c, &paths, file);
        if (any_opaque && !reason)
            continue;
        cite(c, f, file->path, 0, str(reason));
        PUSH(c->arena, digests, file->digest);
        suggest_edit(
            c, f, skill,
            file->content == CONTENT_EXECUTABLE
                ? prose(S("Build the program from source that you have read, or remove it"))
                : fix_edit(c->loadout->context, edit_remove(file->path)));
    }
    seal_hashes(c, f, digests, skill->name);
}

static void path_escape(Checker *c, const Asset *skill)
{
    if (!skill->escapes.len)
        return;
    Finding *f = report(c,
                        "'{}' holds a link that leads out of its folder, or a special file, so "
                        "reading the skill can read something else",
                        skill->name);
    involve(c, f, skill);
    Strs texts = {0};
    FOR_EACH (escape, skill->escapes) {
        cite(c, f, escape.path, 0,
             escape.target.len ? fmt(c->arena, "a link to {}", escape.target)
                               : S("a pipe, socket or device"));
        suggest_edit(c, f, skill, fix_edit(c->loadout->context, edit_remove(escape.path)));
        PUSH(c->arena, texts,
             fmt(c->arena, "{}\n{}", path_below(escape.path, skill->folder), escape.target));
    }
    seal_texts(c, f, texts, skill->name);
}

static void cite_secrets(Checker *c, Finding *f, Str file, Scan scan, Strs *secrets)
{
    FOR_EACH (hit, scan.hits) {
        if (hit.threat == THREAT_SECRET) {
            cite(c, f, file, hit.line, str(hit.label));
            LAST(f->evidence).is_private_key = str_has(str(hit.label), "private key");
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
    Finding *f =
        report(c, "'{}' has {n} credential{s} written into its files", skill->name, secrets.len);
    f->evidence = draft.evidence;
    involve(c, f, skill);
    suggest_edit(
        c, f, skill,
        prose(S("Revoke each credential, and have the skill read it from the environment")));
    seal_texts(c, f, secrets, skill->name);
}

const Check BUNDLE_CHECKS[] = {
    {"skill-opaque-file", SEVERITY_WARNING, 0, "A skill bundles code that cannot be reviewed",
     "A compiled program, or Python bytecode that would run without its source being checked. "
     "Bytecode that is checked against its source is a note.",
     "Remove the file, or build it from source that you have read.", .each_skill = opaque_file,
     .harm = HARM_OPAQUE_FILE},
    {"skill-path-escape", SEVERITY_ERROR, 0, "A link in a skill leads out of it",
     "A bundled link resolves outside the skill's folder, or a bundled file is a pipe, socket or "
     "device.",
     "Remove it, or replace it with a copy.", .each_skill = path_escape, .harm = HARM_PATH_ESCAPE},
    {"skill-embedded-secret", SEVERITY_ERROR, 0, "A credential is written into a skill",
     "A private key, or a GitHub, AWS, Anthropic, OpenAI, Stripe or Slack token. Placeholders and "
     "documented examples do not count, and the value is never printed.",
     "Revoke it, and read it from the environment instead.", .each_skill = embedded_secret,
     .harm = HARM_SECRET},
    {0},
};
