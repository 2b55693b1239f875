// The parts of a URL.
#pragma once

#include "base/buf.h"

// Slices of a URL. All are empty if the text has no "://".
typedef struct {
    Str scheme, user, host, port, path, query;
} Url;

Url url_parse(Str text);
bool url_is_local(Url url);
// All but letters, digits, "._~-" and the characters in `kept`.
Str percent_encoded(Arena *arena, Str text, const char *kept);
Str percent_decoded(Arena *arena, Str text);
// Empty for any other kind of URL.
Str file_url_path(Arena *arena, Str url);
Str file_url(Arena *arena, Str path);
