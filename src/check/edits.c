// Works out splices from bytes that the resolver has read, so the checks still do no I/O.
#include "check/edits.h"

#include "base/file.h"
#include "format/editor.h"

// Each edit costs a pass over its whole file, and one hostile file can have thousands of faults.
enum { MOST_EDITED_BYTES = 32 * MIB };

static bool can_afford_edit(Checker *c, Str bytes)
{
    c->edited_bytes += bytes.len;
    return c->edited_bytes <= MOST_EDITED_BYTES;
}

static Fix set_key_fix(Checker *c, Str sentence, Str path, Str bytes, Editor *editor,
                       const char *key, Str value)
{
    Splices splices = {0};
    editor_set(editor, KEY_PATH(key), value_string(c->arena, value));
    if (failed(editor_splices(editor, &splices)))
        return fix_advice(sentence);
    return fix_described(c->loadout->context, sentence,
                         edit_splices(c->arena, path, bytes, splices));
}

Fix edit_frontmatter_fix(Checker *c, Str sentence, const Asset *skill, const char *key, Str value)
{
    if (!can_afford_edit(c, skill->bytes))
        return fix_advice(sentence);
    Editor *editor = editor_open(c->arena, skill->bytes, EDITOR_FRONTMATTER);
    return set_key_fix(c, sentence, skill->path, skill->bytes, editor, key, value);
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
    return without_command(set_key_fix(c, sentence, path, config->text, editor, key, value));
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
