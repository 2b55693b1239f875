// Long lists in the short text views: the first few rows, unless --verbose asks for all.
#pragma once

#include "render/table.h"

enum { USUAL_ROWS = 10 };

// How many of `count` rows to print. A last single row is printed, since saying so is no shorter.
static inline size_t rows_shown(const Page *page, size_t count)
{
    if (page->is_verbose || count <= USUAL_ROWS + 1)
        return count;
    return USUAL_ROWS;
}

static inline void rows_write_rest(Page *page, size_t count)
{
    if (rows_shown(page, count) < count)
        PARAGRAPH(page, DIM, 2, "and {n} more; --verbose lists them", count - USUAL_ROWS);
}

static inline void rows_write_heading(Page *page, Str title)
{
    page_end_line(page);
    page_paragraph(page, BOLD, 0, title);
}

// With no sentences, it writes nothing.
static inline void rows_write_sentences(Page *page, Str title, Strs sentences)
{
    if (sentences.len)
        rows_write_heading(page, title);
    for (size_t i = 0; i < rows_shown(page, sentences.len); i++)
        page_paragraph(page, PLAIN, 2, sentences.at[i]);
    rows_write_rest(page, sentences.len);
}
