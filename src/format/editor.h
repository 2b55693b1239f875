// Changes JSON, TOML and YAML by splices, so that every other byte stays: comments, order,
// indentation, line ends and a BOM.
//
//     Editor *editor = editor_open(arena, text, EDITOR_TOML);
//     editor_set(editor, KEY_PATH("skills", name), entry);
//     editor_remove(editor, KEY_PATH("ack", index));
//     Error error = editor_apply(editor, &text);
//
// Paths name things as they are in the text that was opened: removing an element does not shift
// the indexes of the others. A change that cannot be made safely is refused, and then no change is
// made; the reason comes back from editor_apply() or editor_splices().
#pragma once

#include "format/config.h"

// Each step is a key (fmt_str) or an index (fmt_count). KEY_PATH takes up to seven, of type Str, C
// string or count, and lasts until the end of its block. Longer paths are made with PUSH.
typedef VEC(FmtArg) KeyPath;
#define KEY_PATH(...) ((KeyPath){(FmtArg *)FMT_ARGS(__VA_ARGS__)})

typedef enum {
    EDITOR_JSON, // With comments and trailing commas
    EDITOR_TOML,
    EDITOR_YAML,
    EDITOR_FRONTMATTER, // A whole Markdown file. It gets a block if it has none.
} EditorSyntax;

typedef struct Editor Editor;

// `text` is the file's bytes. An empty one holds an empty map.
Editor *editor_open(Arena *arena, Str text, EditorSyntax syntax);
// The same for a file that is parsed already.
Editor *editor_open_config(Arena *arena, const Config *config);
// What the text holds, before any change. NULL if it does not parse.
const Value *editor_root(const Editor *editor);

// Makes any missing parents. In TOML these become [tables], and `value` is written inline, unless
// its layout is LAYOUT_SECTION or it replaces a [table], which is then changed key by key.
void editor_set(Editor *editor, KeyPath path, const Value *value);
// Removing what is not there does nothing.
void editor_remove(Editor *editor, KeyPath path);
void editor_rename(Editor *editor, KeyPath path, Str new_key);
// Makes the list if it is missing. In TOML, maps in a new list become [[tables]].
void editor_append(Editor *editor, KeyPath list, const Value *element);

// Both end one set of changes, and the editor is then ready for another on the same opened text.
// This one parses the new text, and refuses it unless it means exactly what was asked for.
Error editor_apply(Editor *editor, Str *text);
// This one parses no JSON or TOML, so one editor can give a fix for each of many findings.
Error editor_splices(Editor *editor, Splices *splices);
