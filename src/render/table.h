// Tables for a terminal or a pipe.
#pragma once

#include "render/page.h"

typedef struct {
    const char *title;
    bool right_aligned;
    size_t narrowest; // It may be cut to this to fit the width; 0 for never
    bool is_prose;    // The last column may wrap instead
} Column;

typedef struct {
    Str text;
    Ink ink;
} Cell;

typedef struct {
    const Column *columns;
    size_t column_count;
    VEC(Cell) cells; // Row after row
} Table;

#define TABLE(array) ((Table){.columns = (array), .column_count = COUNT_OF(array)})

void table_add(Page *page, Table *table, Ink ink, Str text);
// A column with nothing in it is left out.
void table_write(Page *page, const Table *table, size_t indent);
