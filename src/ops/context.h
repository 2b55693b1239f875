// The result of `context`.
#pragma once

#include "check/directives.h"
#include "resolve/bill.h"

typedef struct {
    const Item *item;
    bool is_duplicate; // The agent finds more than one skill of its name,
    bool has_drifted;  // and they differ
} ContextSkill;

typedef struct ContextResult {
    const Agent *agent;
    Bill bill, bill_once_trusted;
    VEC(ContextSkill) skills;     // Those in use, by name
    InstructionDocuments ignored; // The project's instruction files that it does not read
} ContextResult;
