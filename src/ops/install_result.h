// The answers of the commands that put skills in place, take them away, pack them or assess them.
#pragma once

#include "install/capabilities.h"
#include "install/pack.h"
#include "install/plugins.h"
#include "ops/install_command.h"

typedef enum {
    INSTALL_BY_ADD,
    INSTALL_BY_INSTALL,
    INSTALL_BY_SELF_SKILL,
    INSTALL_BY_SYNC,
    INSTALL_BY_IMPORT,
    INSTALL_BY_REMOVE,
    INSTALL_SHOWS_SELF_SKILL, // Nothing else in the result is set
} InstallKind;

// What one agent makes of the skills that were just written.
typedef struct {
    const Harness *harness;
    Strs loaded, notes;
    size_t added_tokens, startup_tokens;
} AgentEffect;

typedef struct {
    const PackedSkill *packed;
    Strs targets, destinations;
} ImportedSkill;

typedef struct {
    Str path;
    Pack pack;
    VEC(ImportedSkill) skills;
    Strs available_harnesses; // Detected, or named in either manifest
    Strs missing_harnesses, version_conflicts, missing_dependencies;
    PlanRows skipped;
} ImportPlan;

typedef struct InstallResult {
    InstallKind kind;
    const InstallScope *scope;
    const Plan *plan;
    bool is_dry_run, is_blocked;
    Str source, commit;
    Strs harnesses;
    PlanRows rows; // None if it is blocked
    Strs spec_errors;
    VEC(AgentEffect) agents;
    Str removed_skill;
    const ImportPlan *import;
    // Of `sync`: the skills that are for none of the agents asked for, and commands that add those
    Strs asked_harnesses, for_others, extensions;
} InstallResult;

// Makes the command's answer from its plan, once that has been carried out or blocked.
InstallResult *install_result_set(InstallCommand *cmd, InstallKind kind);
// What `add`, `install` and `self-skill install` do once they have the skills.
void install_packages(InstallCommand *cmd, Packages packages, InstallKind kind);

typedef struct ExportResult {
    Str path, digest;
    size_t size;
    Level level;
    Strs skills, harnesses, profiles;
    Strs excluded; // Sensitive files
} ExportResult;

typedef struct InspectResult {
    Origin origin;
    Str commit;
    RiskLimit limit;    // The project's
    Assessments skills; // In name order
    PluginAssessments plugins;
} InspectResult;

// Of the MCP tool loadout_scan.
typedef struct AssessResult {
    Str folder;
    const Assessment *assessment;
    Capabilities capabilities;
} AssessResult;
