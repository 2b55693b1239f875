// What the editor's files share. editor.c gathers the requested changes into a tree that mirrors
// the document. One file for each way of writing a container then turns that tree into splices.
#pragma once

#include "base/map.h"
#include "format/editor.h"

// What is to happen to one value.
typedef struct {
    const Value *old;  // As it is in the text; NULL if it is new
    size_t index;      // Of `old`, among its parent's members or items
    Str key;           // What it will be called
    const Value *base; // What `children` and `appended` apply to: `old`, or what replaces it
    bool is_removed, is_renamed;
    bool is_reserved; // Only holds the name that another key is given
    Map children;     // Change, by key or by the digits of an index
    Values appended;
} Change;

typedef enum {
    PIECE_TEXT,
    PIECE_LINES,   // Whole lines, which must start on a line of their own
    PIECE_SECTION, // The same, after a blank line and after any other piece at that place
} PieceKind;

// A splice in the making. Pieces may touch, and removals may overlap. Their lines end in LF.
typedef struct {
    Span span;
    Str text;
    PieceKind kind;
} Piece;

struct Editor {
    Arena *arena;
    Str file;      // All of it
    Str text;      // The part that holds the data, without any BOM if it is frontmatter
    size_t offset; // Of `text` in `file`
    bool needs_fences;
    EditorSyntax syntax; // Of `text`, so never EDITOR_FRONTMATTER
    Str line_end, indent_unit;
    const Value *root;
    Map key_indexes; // For each map that a path has entered: its Members, by key
    Change *changes;
    VEC(Piece) pieces;
    Error error;
};

// editor.c
void editor_refuse(Editor *e, const Value *where, const char *cause);
void editor_add_piece(Editor *e, Span span, Str text, PieceKind kind);
bool change_is_replaced(const Change *change);
// What the value will be; NULL if it goes.
const Value *change_result(Editor *e, const Change *change);
// The entries that a container gains. Those of a list have no key.
Members change_additions(Editor *e, const Change *change);
// False, with a refusal, if a map has a repeated key and is to gain, lose or rename one.
bool change_has_distinct_keys(Editor *e, const Change *change);
size_t value_entry_count(const Value *container);

// editor_text.c
size_t line_start_at(const Editor *e, size_t offset);
size_t next_line_at(const Editor *e, size_t offset);
size_t skip_spaces_back(const Editor *e, size_t offset);
// Only spaces and tabs come before `offset` on its line.
bool starts_its_line(const Editor *e, size_t offset);
// The offset after any white space and comments.
size_t skip_trivia(const Editor *e, size_t offset);
Str key_source(const Editor *e, Str key);
// On one line. In YAML, a string needs quotes more often `in_brackets`.
Str value_source(Editor *e, const Value *value, bool in_brackets);

// Each adds the pieces for a change. `indent` is that of the line on which the value starts, and a
// value that `may_wrap` may be given several lines.
void edit_inline(Editor *e, const Change *change, Str indent, bool may_wrap);
void edit_toml(Editor *e, const Change *root);
void edit_yaml(Editor *e, const Change *root);
