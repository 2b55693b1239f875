// What the parts of `sync` share: sync.c runs the command, sync_skill.c plans one skill, and
// sync_foreign.c one that another installer recorded.
#pragma once

#include "ops/install_command.h"

// What there is to say about another installer's skill.
typedef enum {
    REMARK_NO_HASH,
    REMARK_EARLIER,
    REMARK_EDITED,
    REMARK_UNVERIFIED,
    // From here on, it was not restored:
    REMARK_LOST,
    REMARK_UNUSABLE,
    REMARK_UNREACHABLE,
    REMARK_COUNT,
} ForeignRemark;

typedef struct {
    InstallCommand *cmd;
    Installer *installer;
    const Inventory *inventory;
    Map skill_folders;
    Strs asked_harnesses;
    Str preferred; // The folder that --prefer names
    bool found_preferred;
    Strs drift;
    InventorySkills for_others; // Declared, but not for any agent that --harness names
    Strs remarks[REMARK_COUNT]; // Names of skills
    Strs errors;                // Why sources of those could not be used
} Sync;

bool sync_skill(Sync *s, const InventorySkill *skill, bool has_entries);
// Whether that is going to read a source, and at which ref. It is left to report any fault.
bool sync_will_fetch(const Sync *s, const InventorySkill *skill, Origin *origin, Str *ref);
// NULL unless --prefer names a copy of it, or a folder that holds one.
const SkillCopy *sync_preferred_copy(Sync *s, const InventorySkill *skill);
bool sync_read_copy(const Sync *s, const InventorySkill *skill, const SkillCopy *copy,
                    Origin origin, Package *package);
void sync_note_drift(Sync *s, const InventorySkill *skill);
// Every other copy in a skills folder is brought into line too.
void sync_add_install(Sync *s, const InventorySkill *skill, PlannedInstall install);

bool sync_foreign(Sync *s, const InventorySkill *skill, Strs harnesses);
// Tells of the remarks, and fails the command if a skill was not restored.
void sync_finish_foreign(const Sync *s);
