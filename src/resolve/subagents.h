// What an agent makes of a subagent, beyond its name and description. In the order of the calls:
#pragma once

#include "model/rules/subagents.h"
#include "model/subagent.h"
#include "resolve/faults.h"

enum { MOST_NAMES_SHOWN = 5 };

// subagent_entries.c, for those that a settings file declares: before the files are read, and
// after.
void attach_declared_files(Resolver *r);
void add_declared_subagents(Resolver *r);

// Holds one that has been read to its shape.
void admit_subagent(Resolver *r, Item *item);
// Settles their names, and which of them the model is offered.
void settle_subagents(Resolver *r);
// Their tools, models and skills, once the agent's skills and servers are known.
void judge_subagents(Resolver *r);
void judge_subagent_tools(Resolver *r, Item *item);

// Fills in the item and its path.
const Fault *add_subagent_fault(Resolver *r, const Item *item, Fault fault);
// Of a key in the file that the item is written in; 0 if it is not known.
size_t written_line(const Item *item, const char *key);
// The names in a list or a string. What is in parentheses stays with the name before it.
Strs listed_names(Arena *arena, const Value *value, const char *separators);
