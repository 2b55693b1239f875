// Reads lines through one buffer, which grows only for a long line. A line over the limit is
// dropped as it arrives, and is never held whole.
#include "base/log_file.h"

#include "base/disk.h"

#include <stdlib.h>

// Small enough for a chunk to be still in the processor's cache when its lines are looked at.
enum { CHUNK = 128 * 1024, EDGE = 2048 };

LogFile log_open(Arena *arena, Str path)
{
    LogFile log = {.fd = -1, .error = file_read_start(arena, ON_DISK, path, 0).error};
    if (failed(log.error))
        return log;
    FileInfo info;
    log.fd = disk_open((ResolvedPath){.path = path});
    if (log.fd < 0 || !handle_examine(log.fd, &info)) {
        log.error = system_error(arena);
        return log;
    }
    log.size = S_ISREG(info.mode) ? info.size : 0;
    log.modified =
        (int64_t)((uint64_t)info.modified * 1000000000 + (uint64_t)info.modified_nanoseconds);
    return log;
}

void log_close(LogFile *log)
{
    handle_close(log->fd);
    free(log->buffer);
}

// Moves the unfinished line to the front, and reads on behind it. `dropped` of its bytes are gone.
static bool refill(Arena *arena, LogFile *log, size_t dropped)
{
    size_t kept = log->filled - log->start;
    if (kept && log->start)
        memmove(log->buffer, log->buffer + log->start, kept);
    log->start = 0;
    log->filled = kept;
    size_t position = log->offset + dropped + kept;
    if (position >= log->size)
        return false;
    if (kept + CHUNK > log->capacity) {
        char *grown = realloc(log->buffer, 2 * (kept + CHUNK));
        if (!grown) {
            log->error = system_error(arena);
            return false;
        }
        log->buffer = grown;
        log->capacity = 2 * (kept + CHUNK);
    }
    ptrdiff_t got =
        handle_read_at(log->fd, log->buffer + kept, MIN(CHUNK, log->size - position), position);
    if (got < 0)
        log->error = system_error(arena);
    if (got > 0)
        log->filled += (size_t)got;
    return got && !failed(log->error);
}

bool log_next(Arena *arena, LogFile *log, size_t limit, Str *line)
{
    for (size_t searched = 0, dropped = 0;;) {
        Str held = log_remainder(log);
        const char *end = NULL;
        if (held.len > searched)
            end = memchr(held.ptr + searched, '\n', held.len - searched);
        if (end) {
            *line = (Str){held.ptr, (size_t)(end - held.ptr)};
            log->start += line->len + 1;
            log->offset += dropped + line->len + 1;
            log->lines++;
            if (dropped + line->len <= limit)
                return true;
            log->long_lines++;
            searched = dropped = 0;
            continue;
        }
        searched = held.len;
        if (dropped + held.len > limit) {
            dropped += held.len;
            log->start = log->filled;
            searched = 0;
        }
        if (!refill(arena, log, dropped))
            return false;
    }
}

Str log_remainder(const LogFile *log)
{
    return str_skip((Str){log->buffer, log->filled}, log->start);
}

uint64_t log_edges(const LogFile *log, size_t length)
{
    char edges[2 * EDGE] = {0};
    size_t count = MIN(length, EDGE);
    if (handle_read_at(log->fd, edges, count, 0) < 0 ||
        handle_read_at(log->fd, edges + EDGE, count, length - count) < 0)
        return 0;
    return hash_bytes((Str){edges, sizeof edges}, length);
}
