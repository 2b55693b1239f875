// The character references of HTML and Markdown.
#pragma once

#include "base/utf8.h"

// The reference that starts `text`. It is not `valid` if none does.
Rune read_reference(Str text);
