#pragma once

#include "base/str.h"

// Slices of a URL. All are empty if the text has no "://".
typedef struct {
    Str scheme, user, host, port, path, query;
} Url;

Url url_parse(Str text);
bool url_is_local(Url url);
