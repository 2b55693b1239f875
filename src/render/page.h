// Text for a terminal or a pipe. Whatever passes through here is safe to print: credentials are
// masked, and control, bidi and invisible characters are spelled out.
#pragma once

#include "ops/items.h"
#include "render/render.h"

typedef enum { PLAIN, BOLD, DIM, RED, YELLOW, GREEN, BLUE, CYAN } Ink;

typedef struct {
    Buf out;
    Look look;
    size_t column;
    size_t rows;     // Of a screen, that the ended lines fill
    bool is_verbose; // Long lists are not cut short
} Page;

Page page_new(Arena *arena, Look look);
// The same look, wrapped for its terminal, or for 80 columns where there is none.
Look screen_look(Look look);
Str escaped(Arena *arena, Str text);
// At most `columns` wide, ending in "…" if cut. Takes escaped text.
Str shortened(Arena *arena, Str text, size_t columns);
// Escaped, and then shortened.
Str excerpt(Arena *arena, Str text, size_t columns);

// On one line, however long.
void page_write(Page *page, Ink ink, Str text);
// The same, and it ends the line.
void page_line(Page *page, Ink ink, Str text);
// The columns that are left on a terminal's line.
size_t page_room(const Page *page, size_t in_a_pipe);
// Wrapped at spaces, but not inside quotes; further lines start at `indent`.
void page_prose(Page *page, Ink ink, size_t indent, Str text);
void page_indent(Page *page, size_t column);
void page_end_line(Page *page);

#define WRITE(page, ink, ...) page_write(page, ink, fmt((page)->out.arena, __VA_ARGS__))
#define LINE(page, ink, ...) page_line(page, ink, fmt((page)->out.arena, __VA_ARGS__))
// A whole paragraph, starting at `indent`.
#define PARAGRAPH(page, ink, indent, ...) \
    page_paragraph(page, ink, indent, fmt((page)->out.arena, __VA_ARGS__))
void page_paragraph(Page *page, Ink ink, size_t indent, Str text);

void page_fix(Page *page, size_t indent, Fix fix);
// Nothing, if the agent starts.
void page_start_fault(Page *page, size_t indent, const Agent *agent);
Ink severity_ink(Severity severity);
Ink state_ink(State state);

// The loadout's agents in id order.
Agents agents_by_id(const Loadout *loadout);
