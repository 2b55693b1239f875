// Reading another program's SQLite database, whether or not that program is running. Nothing is
// written to it or beside it, and views, which could run for ever, are refused.
#pragma once

#include "base/error.h"

// The texts last until the function returns.
typedef void RowVisitor(void *state, const Str *columns);

typedef struct {
    const char *keys;  // Selects one integer for each row, in order
    const char *row;   // Selects the columns of the row with key ?1
    size_t most_bytes; // A row with a longer text is passed over
    RowVisitor *visit;
    void *state;
} RowQuery;

// Keys and rows are asked for apart, so that SQLite never copies a row to a temporary file to sort
// it.
Error database_read(Arena *arena, Str path, const RowQuery *query);
