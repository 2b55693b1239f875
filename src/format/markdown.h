// The parts of a Markdown text, as CommonMark with tables reads it, and where each one is.
#pragma once

#include "base/span.h"

typedef enum {
    // Blocks. A span is whole lines, with any list or quote marks, and without the last line end.
    MARKDOWN_PARAGRAPH,
    MARKDOWN_LIST_ITEM,   // Its first paragraph
    MARKDOWN_HEADING,     // With any underline
    MARKDOWN_FENCED_CODE, // With its fences
    MARKDOWN_INDENTED_CODE,
    MARKDOWN_TABLE,
    MARKDOWN_HTML,
    // Inside blocks
    MARKDOWN_CODE_SPAN, // With its backticks
    MARKDOWN_COMMENT,   // From "<!--" to "-->"
    MARKDOWN_LINK,      // Or an image. The span is that of its label's text.
} MarkdownKind;

typedef struct {
    MarkdownKind kind;
    Span span;
    size_t line;  // Where it starts, from 1
    size_t level; // Of a heading. For any other block, the number of lists around it.
    Str text;     // A heading's title, a fence's info string, a span's code or a link's destination
} MarkdownPart;

typedef VEC(MarkdownPart) MarkdownParts;

// In order of their starts; a block comes before what is inside it. Parts with no text at all, such
// as a rule, are left out. `text` is UTF-8 with LF line ends, and without frontmatter.
MarkdownParts markdown_parse(Arena *arena, Str text);

static inline bool markdown_is_code(MarkdownKind kind)
{
    return kind == MARKDOWN_FENCED_CODE || kind == MARKDOWN_INDENTED_CODE ||
           kind == MARKDOWN_CODE_SPAN;
}
