// Writes the [skills] table with the editor. An entry that already says the same is left as
// written.
#include "format/editor.h"
#include "format/json.h"
#include "project/manifest.h"

static bool are_alike(Arena *arena, const Value *a, const Value *b)
{
    if (!a || !b)
        return a == b;
    return str_eq(json_text(arena, a, JSON_CANONICAL), json_text(arena, b, JSON_CANONICAL));
}

static const Value *entry_value(Arena *arena, Declared entry)
{
    Value *value = value_map(arena);
    value_put_text(arena, value, "source", entry.source);
    if (entry.ref.len)
        value_put_text(arena, value, "ref", entry.ref);
    if (entry.harnesses.len)
        value_put(arena, value, "harnesses", value_strings(arena, entry.harnesses));
    if (entry.strategy.len)
        value_put_text(arena, value, "strategy", entry.strategy);
    return entry.source.len ? value : NULL;
}

Error manifest_edit(Arena *arena, Str *text, Declarations entries)
{
    Editor *editor = editor_open(arena, *text, EDITOR_TOML);
    const Value *skills = value_get(editor_root(editor), "skills");
    FOR_EACH (entry, entries) {
        const Value *wanted = entry_value(arena, entry);
        if (are_alike(arena, value_key(skills, entry.name), wanted))
            continue;
        if (wanted)
            editor_set(editor, KEY_PATH("skills", entry.name), wanted);
        else
            editor_remove(editor, KEY_PATH("skills", entry.name));
    }
    return editor_apply(editor, text);
}
