// Errors are values: a cause for people, a place, and a kind for code to decide on.
#pragma once

#include "base/buf.h"

typedef enum {
    ERROR_OTHER,
    ERROR_LIMIT,          // The input is beyond one of loadout's limits
    ERROR_ENCODING,       // It is not UTF-8
    ERROR_MERGE_CONFLICT, // It holds git's conflict markers
    ERROR_NO_BREAK_SPACE, // U+00A0 stands where the syntax needs a space
    ERROR_YAML_ALIAS,     // An alias has no anchor
    ERROR_GIT,            // Git ran and refused; the cause quotes it
    ERROR_NO_SUCH_REF,    // A repository answered, but lacks that ref or commit
    ERROR_OTHER_ORIGIN,   // A server sent loadout to another origin
} ErrorKind;

// Why something could not be read or done. With no cause, nothing went wrong.
typedef struct {
    Str cause;
    size_t line, column; // From 1; 0 when unknown
    ErrorKind kind;
} Error;

static inline bool failed(Error error)
{
    return error.cause.len > 0;
}

// These take the arguments of fmt().
#define new_error(arena, ...) ((Error){.cause = fmt(arena, __VA_ARGS__)})
#define error_on_line(arena, number, ...) \
    ((Error){.cause = fmt(arena, __VA_ARGS__), .line = (number)})

// Keeps the first error of several steps, and skips the steps after it.
#define TRY(error, ...) ((error) = failed(error) ? (error) : (__VA_ARGS__))

// "line 3, column 7: cause", with as much of the place as is known.
static inline Str error_text(Arena *arena, Error error)
{
    if (error.column)
        return fmt(arena, "line {}, column {}: {}", error.line, error.column, error.cause);
    if (error.line)
        return fmt(arena, "line {}: {}", error.line, error.cause);
    return error.cause;
}
