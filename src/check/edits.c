// Works out splices from bytes that the resolver has read, so the checks still do no I/O.
#include "check/edits.h"

#include "base/file.h"

// Each edit costs a pass over its whole file, and one hostile file can have thousands of faults.
enum { MOST_EDITED_BYTES = 32 * MIB };

static bool can_afford_edit(Checker *c, Str bytes)
{
    c->edited_bytes += bytes.len;
    return c->edited_bytes <= MOST_EDITED_BYTES;
}

static Fix editor_edit_fix(Checker *c, Str sentence, Str path, Str bytes, Editor *editor)
{
    Splices splices = {0};
    if (!editor || failed(editor_splices(editor, &splices)) || !splices.len)
        return fix_advice(sentence);
    return fix_described(c->loadout->context, sentence,
                         edit_splices(c->arena, path, bytes, splices));
}

Editor *open_frontmatter(Checker *c, const Asset *skill)
{
    if (!can_afford_edit(c, skill->bytes))
        return NULL;
    return editor_open(c->arena, skill->bytes, EDITOR_FRONTMATTER);
}

Fix frontmatter_editor_fix(Checker *c, Str sentence, const Asset *skill, Editor *editor)
{
    return editor_edit_fix(c, sentence, skill->path, skill->bytes, editor);
}

Fix edit_frontmatter_fix(Checker *c, Str sentence, const Asset *skill, const char *key, Str value)
{
    Editor *editor = open_frontmatter(c, skill);
    if (editor)
        editor_set(editor, KEY_PATH(key), value_string(c->arena, value));
    return frontmatter_editor_fix(c, sentence, skill, editor);
}

static Fix without_command(Fix fix)
{
    fix.command = S("");
    return fix;
}

Fix edit_config_fix(Checker *c, Str sentence, Str path, const Config *config, const char *key,
                    Str value)
{
    if (!can_afford_edit(c, config->text))
        return fix_advice(sentence);
    Editor *editor = editor_open_config(c->arena, config);
    editor_set(editor, KEY_PATH(key), value_string(c->arena, value));
    return without_command(editor_edit_fix(c, sentence, path, config->text, editor));
}

Fix edit_https_fix(Checker *c, Str sentence, Str path, const Config *config, const Value *url)
{
    Str written = span_text(config->text, url->span);
    size_t quotes = str_span(written, "\"'");
    // The scheme may be spelled with escapes.
    if (!str_starts(str_skip(written, quotes), "http:") || !can_afford_edit(c, config->text))
        return fix_advice(sentence);
    size_t start = url->span.start + quotes;
    Span scheme = {.start = start, .end = start + strlen("http")};
    Edit edit = edit_splice(c->arena, path, config->text, scheme, S("https"));
    return without_command(fix_described(c->loadout->context, sentence, edit));
}
