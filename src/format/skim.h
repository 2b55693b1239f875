// Picking a few values out of JSON without building a tree, for traces: they come by the gigabyte,
// and most of each line is of no interest. Nothing is allocated and nothing is validated; text that
// is not JSON just has no values. skim_is_whole() tells a record from a torn one.
#pragma once

#include "base/buf.h"

// A value: the text from its first byte to the end of the document. A zeroed one is absent.
typedef struct {
    Str rest;
} Skim;

Skim skim(Str document);
// Follows dotted keys, which must be written without escapes. The first of a repeated key counts.
Skim skim_get(Skim map, const char *path);
// Several keys in one pass.
void skim_pick(Skim map, const Str *keys, Skim *values, size_t count);

// The first element of a list, and the one after an element.
Skim skim_first(Skim list);
Skim skim_next(Skim element);

#define SKIM_EACH(element, list) \
    for (Skim element = skim_first(list); (element).rest.len; (element) = skim_next(element))

static inline bool skim_starts(Skim value, char first)
{
    return str_at(value.rest, 0) == first;
}

bool skim_is_true(Skim value);
bool skim_is_false(Skim value);
// Neither absent nor null.
bool skim_exists(Skim value);
// 0 unless it is a number that is not negative.
size_t skim_count(Skim value);

// A string as written between its quotes, for ids and type names. Empty for any other value.
Str skim_word(Skim value);

static inline Str skim_get_word(Skim map, const char *path)
{
    return skim_word(skim_get(map, path));
}

// Appends a string's text. It stops soon after `most` bytes. A lone surrogate becomes U+FFFD.
void skim_decode(Buf *out, Skim value, size_t most);
Str skim_text(Arena *arena, Skim value);
// The value's own JSON.
Str skim_source(Skim value);
// Whether the document is one object with its strings closed and its brackets balanced.
bool skim_is_whole(Skim document);

// The offset of the quote that ends the string at the start of `text`, or its length if none does.
size_t skim_string_end(Str text);
size_t skim_string_end_portably(Str text);
