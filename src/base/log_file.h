// A file of lines that may be far larger than memory, and that another process may be adding to.
#pragma once

#include "base/error.h"

typedef struct {
    int fd;
    size_t size;      // When it was opened; nothing past that is read
    int64_t modified; // In nanoseconds
    Error error;
    size_t offset;     // Of the first byte that no line has covered
    size_t lines;      // Line feeds before `offset`
    size_t long_lines; // Passed over
    char *buffer;
    size_t start, filled, capacity;
} LogFile;

// Fails for anything but a regular file.
LogFile log_open(Arena *arena, Str path);
void log_close(LogFile *log);
// The next line that a line feed ends, unless it is over `limit` bytes. It lasts until the next
// call.
bool log_next(Arena *arena, LogFile *log, size_t limit, Str *line);
// Once that is false: what follows the last line feed.
Str log_remainder(const LogFile *log);
// A hash of the bytes at both ends of the first `length`, to tell a file that grew from one that
// was rewritten.
uint64_t log_edges(const LogFile *log, size_t length);
