// A file of the set-up with credentials written into it. Nothing here holds their values.
#pragma once

#include "model/asset.h"

typedef struct {
    size_t line;
    Str label; // What it is, and in which setting
    Str tag;   // Changes with the value, but is too short to tell it
    bool is_private_key;
} LeakedCredential;

typedef struct {
    Str path;
    Items items;    // That the file holds or, if it is a script, that run it
    bool is_shared; // It is committed, would be, or is to be published
    VEC(LeakedCredential) credentials;
} Leak;

typedef VEC(const Leak *) Leaks;
