// Giving an agent a skill, a server or a subagent that only another agent has.
#pragma once

#include "resolve/switches.h"

// One way to do it. Whether it works is for the overlay to say.
typedef struct {
    Str file; // That gets it
    SwitchScope scope;
    Edits edits;
    Strs losses; // Phrases: what could not be carried over
    Strs needs;  // Sentences: what the user has to do or know
    Error error; // Why this way is closed
} Translation;

typedef VEC(Translation) Translations;

// For the agent of `r`, best first. With ANY_SCOPE, it goes to the level that it comes from.
Translations translate_item(Resolver *r, const Item *source, unsigned scope);

// Without its plugin's prefix, and in letters that the agent and a file's name can hold.
Str translated_name(Resolver *r, const Item *source);

// For translate_item().
Translation translate_server(Resolver *r, const Item *source, Translation to, const char *key);
Translation translate_subagent(Resolver *r, const Item *source, SwitchScope scope);
// In a project, or in any git work tree, as a home folder's dotfiles may be.
bool may_be_committed(Resolver *r, Str file);
