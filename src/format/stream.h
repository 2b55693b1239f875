// Lines and server-sent events out of bytes that arrive in pieces. What has been used up is dropped
// from the buffer, so an endless stream takes no more memory than its longest line.
#pragma once

#include "base/buf.h"

// A zeroed one is at the start.
typedef struct {
    size_t start, searched;
    bool after_cr;
} LineReader;

// False until a whole line is there. It lasts until the next call, or until `bytes` grows. A lone
// CR ends a line only if `ends` has it.
bool stream_next_line(LineReader *reader, Buf *bytes, const char *ends, Str *line);

typedef struct {
    LineReader lines;
    Buf type, data; // Of the event being read, or just returned
    Buf last_id;
    size_t retry_ms; // 0 unless the server has set it
    bool is_complete, has_begun;
} EventReader;

EventReader event_reader_new(Arena *arena);
// False until a whole event with data is there.
bool stream_next_event(EventReader *reader, Buf *bytes);
