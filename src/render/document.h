// Reading a result's document, for its text view.
#pragma once

#include "render/table.h"

enum { USUAL_ROWS = 10 };

static inline size_t count_at(const Value *map, const char *path)
{
    const Value *value = value_get(map, path);
    return value ? str_to_count(value->text) : 0;
}

static inline Values list_at(const Value *map, const char *path)
{
    return value_items(value_get(map, path));
}

// A list of strings, with commas.
static inline Str joined_at(const Page *page, const Value *map, const char *path)
{
    return strs_join(page->out.arena, value_texts(page->out.arena, value_get(map, path)), ", ");
}

// How many of `count` rows to print.
static inline size_t rows_shown(const Result *result, size_t count)
{
    return result->is_verbose || count <= USUAL_ROWS + 1 ? count : USUAL_ROWS;
}

static inline void write_rest(Page *page, const Result *result, size_t count)
{
    if (rows_shown(result, count) < count)
        PARAGRAPH(page, DIM, 2, "and {n} more; --verbose lists them", count - USUAL_ROWS);
}

static inline void write_heading(Page *page, Str title)
{
    page_end_line(page);
    page_paragraph(page, BOLD, 0, title);
}
