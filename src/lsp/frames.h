// Messages out of the bytes of the Language Server Protocol: header lines, an empty line, and as
// many bytes as Content-Length says. What has been used up is dropped from the buffer.
#pragma once

#include "base/buf.h"

enum { LONGEST_MESSAGE = 64 * 1024 * 1024 };

// A zeroed one is at the start.
typedef struct {
    size_t start;   // Of what is not used up yet
    size_t to_skip; // Of a message that is over the limit
    bool is_lost;   // After a bad header, until the next Content-Length
} FrameReader;

typedef struct {
    Str body;          // It lasts until the next call, or until the buffer grows
    const char *fault; // Why there is none
} Frame;

// False until a whole message, or a fault, is there.
bool frame_next(FrameReader *reader, Buf *bytes, Frame *frame);
