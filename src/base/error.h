#pragma once

#include "base/buf.h"

// Why something could not be read or done. With no cause, nothing went wrong.
typedef struct {
    Str cause;
    size_t line, column; // From 1; 0 when unknown
} Error;

static inline bool failed(Error error)
{
    return error.cause.len > 0;
}

// Keeps the first error of several steps, and skips the steps after it.
#define TRY(error, ...) ((error) = failed(error) ? (error) : (__VA_ARGS__))

// "line 3, column 7: cause", with as much of the place as is known.
static inline Str error_text(Arena *arena, Error error)
{
    if (error.column)
        return fmt(arena, "line {}, column {}: {}", error.line, error.column, error.cause);
    return error.line ? fmt(arena, "line {}: {}", error.line, error.cause) : error.cause;
}
