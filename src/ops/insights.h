// The result of `insights`.
#pragma once

#include "check/directives.h"
#include "ops/switching.h"
#include "resolve/bill.h"
#include "usage/usage.h"

// All the copies of one name.
typedef struct {
    const Item *item;   // The first that is in use
    Strs harnesses;     // The ids of those that load it,
    Strs duplicated_in; // and of those that find more than one copy
    size_t file_tokens;
    bool is_oversized;
    UseCount uses;
} SkillSummary;

typedef struct InsightsResult {
    const Loadout *loadout;
    VEC(SkillSummary *) skills; // By name
    InstructionDocuments instructions;
    size_t overlap_tenths;
    size_t skill_list_tokens, instruction_tokens; // The largest share of any agent's bill
    size_t body_tokens;                           // Of all the skills
    bool has_usage;                               // Some agent's traces cover the project
    Strs large_instruction_files, unused_skills;
    Effects savings; // Of turning the unused skills off
    Findings advice; // Those that the ledger does not hide
} InsightsResult;
