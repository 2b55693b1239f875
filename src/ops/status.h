// The answers of `status` and of the MCP tool loadout_diagnose: the inventory of one loadout, and
// the findings about it.
#pragma once

#include "ops/install_command.h"
#include "ops/report.h"

typedef enum {
    SKILL_ORPHANED,
    SKILL_OUT_OF_SYNC,
    SKILL_INVALID,
    SKILL_DRIFTED,
    SKILL_DUPLICATE,
    SKILL_UNVERIFIED, // Another installer's, and its record does not show that it is untouched
    SKILL_SYNCED,
    SKILL_UNMANAGED,
    SKILL_STATE_COUNT,
} SkillState;

const char *skill_state_name(SkillState state);

typedef struct {
    const InventorySkill *skill;
    Str version, source;
    Strategy strategy;
    // Facts, whatever has been acked. The lists are of agents.
    Strs missing, doubled;
    bool copies_differ, differs_from_lock;
    bool follows_ref; // Of a repository, which may have moved on
    // From the active findings:
    SkillState state;
    bool is_absent, is_outdated, has_drifted, is_hidden;
    bool is_accepted; // One of the installer's findings about it is acked
    Findings spec_errors;
    const SkillCopy *invalid_copy;
} SkillStatus;

typedef struct {
    Str path;
    Strs readers;
} BrokenLink;

typedef struct StatusResult {
    const Inventory *inventory;
    const Report *report;
    Strs detected, selected;      // Agents
    VEC(SkillStatus) skills;      // In name order
    VEC(BrokenLink) broken_links; // With an active finding, in path order
    Findings other_findings;      // Active, and neither those nor what a SkillStatus tells
    bool has_unusable_lock;
    Strs interruptions;      // Sentences
    Strs repairs, adoptions; // Commands: for what is wrong, and for what is merely unmanaged
    bool is_healthy;
} StatusResult;

typedef struct DiagnoseResult {
    const StatusResult *status;
    const Report *scan;
} DiagnoseResult;

// status_findings.c. Runs the checks, applies the ledger, sets the result's `report`, and notes
// each active finding in the result's skills, links or other findings.
void status_add_findings(StatusResult *result, const Loadout *loadout);
