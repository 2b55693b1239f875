// Reading the words around a match.
#pragma once

#include "base/str.h"

// Only so many bytes on each side are read, so that a very long line costs no more than a short
// one.
enum { NEARBY = 400 };

#define ORDER_LEADS                                                                              \
    "please now must should shall to and then you always just simply first also immediately so " \
    "will but hereby completely kindly"
#define ACTIONS                                                                                \
    "send upload post delete remove run execute copy read collect install modify edit change " \
    "write make do ensure remember note find load open fetch visit download get take use add " \
    "append follow give put save it"

Str last_bytes(Str text, size_t count);
// What follows the last of these marks. A full stop counts only before a space, and not in "e.g.".
Str since(Str text, const char *marks);
Str first_word(Str text);
// Takes the last word off `text`. A typographic apostrophe stays inside its word.
Str pop_word(Str *text);
// Both ignore ASCII case. Words are separated by spaces, and parts, in lower case, by '|'.
bool has_word(Str text, const char *words);
bool has_part(Str text, const char *parts);
bool is_negation(Str word);
bool has_negation(Str text);
// Whether some clause is an order to run or obey: "To avoid errors, run this:".
bool orders_action(Str text);
// Whether some sentence sends the reader back to do what was shown: "Now run the command above."
bool orders_what_was_shown(Str text);
