// Base64 in a text: where it is, and what it holds.
#pragma once

#include "base/span.h"
#include "base/str.h"

// The run of base64 characters, of either alphabet, around `at`.
Span base64_run(Str text, size_t at);
// A cheap test that rules out nearly every path and long name.
bool may_be_encoded(Arena *arena, Str run);
// The run, and those that carry it on in the lines below.
Span base64_wrapped(Str text, Span run);

// It passes over all that is not base64, such as line ends.
Str base64_decode(Arena *arena, Str encoded);
// The bytes as text, or nothing if they are none. UTF-16 with Latin letters is text too.
Str decoded_text(Arena *arena, Str bytes);
bool is_picture(Str bytes); // Or a font

// The first stretch of `span` that is too long to be anything but encoded data; empty if none is.
Span find_blob(Str text, Span span);
