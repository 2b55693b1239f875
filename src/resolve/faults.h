// Recording what an agent does with a flawed file.
#pragma once

#include "model/shape.h"
#include "resolve/mend.h"

// Fills in the agent and the effect, and takes the plugin from the item. A plugin that is off has
// no faults, and one in a store gets advice in place of edits.
const Fault *add_fault(Resolver *r, Fault fault);
// For a file whose config has an error.
const Fault *add_syntax_fault(Resolver *r, FaultKind kind, DataFile file, Consequence loses);
// The state of an item that is lost to the fault.
Status fault_status(Resolver *r, const Fault *fault);

typedef struct {
    FaultKind kind;
    FaultKind ignored_kind; // If another one is for keys that are merely ignored
    DataFile file;
    const Value *value;
    KeyPath at; // Of the value in its file
    const Shape *shape;
    Consequence loses; // Where the shape does not say
    Consequence most;  // If no fault can lose more than this in that file
    const char *entry; // What LOSES_ENTRY drops, as "the hook"
    const Item *item;
} Validation;

// Adds a fault for each mismatch, and returns the first of the worst; NULL if there is none.
const Fault *validate(Resolver *r, Validation validation);
