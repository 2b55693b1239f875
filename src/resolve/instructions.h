// What the files that resolve instruction files, their imports and rules have in common.
#pragma once

#include "model/rules/instructions.h"
#include "resolve/faults.h"

// instructions.c

// The files of one row, with their imports.
void add_instructions(Resolver *r, const InstructionFile *rule, Locations locations);
// One file, without its imports. NULL if the agent has met it, or if it is a folder.
Item *add_instruction_file(Resolver *r, const InstructionFile *rule, const Location *location,
                           const Plugin *plugin);
// Without frontmatter, a file is known by its whole name.
void name_instruction_asset(const Item *item);
// A fault in the item's own file, which loses one entry unless it says otherwise.
const Fault *add_instruction_fault(Resolver *r, const Item *item, Fault fault);
// Replaces the first `old` on that line of the item's file; advice if it is not there.
Fix replace_text_fix(Resolver *r, const Item *item, size_t line, Str old, Str new);

// instruction_imports.c

void follow_imports(Resolver *r, const InstructionFile *rule, Item *item);
// For files that were not imported, and that have come by no other way since.
void report_lost_imports(Resolver *r);

// instruction_scope.c

// Works out when a rule is sent.
void scope_rule(Resolver *r, const Scoping *scoping, Item *item);

// instruction_misses.c

void report_blocked_file(Resolver *r, const InstructionFile *rule, Item *item, const Item *blocker);
void report_empty_override(Resolver *r, const Item *override, const Item *hidden);
void reject_if_too_large(Resolver *r, const InstructionFile *rule, Item *item);
// After all that the agent reads at start.
void find_unread_files(Resolver *r);

// nested.c

// The instruction files, rules and skills below the starting folder, if the command wants them.
void resolve_nested(Resolver *r);
// The shallowest such file of that name; empty if there is none.
Str find_nested_file(Resolver *r, Str name);
// Whether it lies below the starting folder, and holds neither test data nor a copy of other code.
bool is_own_subfolder(const Resolver *r, const WorkTree *tree, Str folder);
// By its name, it holds test data or another project's copy, which is often broken on purpose.
bool is_foreign_folder(Str name);
