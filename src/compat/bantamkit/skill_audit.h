// The document of bantamkit's skill_audit tool, which is also what `catalog --json` prints.
#pragma once

#include "ops/catalog.h"

const Value *bantamkit_skill_audit(Arena *arena, const Result *result);

// Its words, which the text view uses too.
const char *bantamkit_fault_name(CatalogFault fault);
const char *bantamkit_severity_name(CatalogFault fault);
const char *bantamkit_omission_name(Omission omission);
