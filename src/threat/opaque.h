// What kind of thing a bundled file is, by its name and its first bytes.
#pragma once

#include "base/str.h"

typedef enum {
    CONTENT_PROSE,
    CONTENT_SCRIPT,
    CONTENT_ARCHIVE,
    CONTENT_DATA, // Binary, and no program
    CONTENT_EXECUTABLE,
    CONTENT_BYTECODE,         // Python's, which runs without its source being checked
    CONTENT_CHECKED_BYTECODE, // Python's, rebuilt if its source has changed
} Content;

enum { SNIFF_BYTES = 8 * 1024 };

Content classify_content(Str path, Str start);

static inline bool content_is_text(Content content)
{
    return content == CONTENT_PROSE || content == CONTENT_SCRIPT;
}

static inline bool content_is_read(Content content)
{
    return content_is_text(content) || content == CONTENT_ARCHIVE;
}

static inline bool content_is_compiled(Content content)
{
    return !content_is_read(content) && content != CONTENT_DATA;
}
