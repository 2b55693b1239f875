// What sync.c shares with sync_foreign.c.
#pragma once

#include "ops/install_command.h"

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
    Strs unrestored; // Sentences about other installers' skills, which do not stop the rest
} Sync;

// NULL unless --prefer names a copy of it, or a folder that holds one.
const SkillCopy *sync_preferred_copy(Sync *s, const InventorySkill *skill);
bool sync_read_copy(const Sync *s, const InventorySkill *skill, const SkillCopy *copy,
                    Origin origin, Package *package);
void sync_note_drift(Sync *s, const InventorySkill *skill);
// Every other copy in a skills folder is brought into line too.
void sync_add_install(Sync *s, const InventorySkill *skill, PlannedInstall install);

bool sync_foreign(Sync *s, const InventorySkill *skill, Strs harnesses);
