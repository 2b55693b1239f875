// What only the item of a subagent has. One that is written in a settings file has no asset and no
// source, but a config and a line.
#pragma once

#include "model/asset.h"
#include "model/shape.h"

typedef struct Subagent {
    const Value *fields;      // As its agent has them; NULL for none
    const Shape *shape;       // That they are held to; may be NULL
    const Value *declaration; // The defaults from a settings file that names its file
    Str body;

    bool has_all_tools; // But for the denied ones
    Strs tools;         // Otherwise these: the listed names that may stand for a tool
    Strs listed_tools;  // As written, less the denied ones
    Strs denied_tools;
    Str model;    // Empty if it names none
    Items skills; // Those whose bodies it starts with
} Subagent;
