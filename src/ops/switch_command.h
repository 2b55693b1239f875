// What `disable` and `enable` share: finding what a name means, and putting a plan into words.
#pragma once

#include "ops/change_command.h"
#include "ops/switching.h"

#define SWITCH_OPTIONS                                                                         \
    OPTION("type", type, "skill|server|subagent|plugin", "Where one name stands for several"), \
        OPTION("scope", manage.scope, "local|project|user",                                    \
               "You in this project, everybody in it, or you in every project"),               \
        CHANGE_OPTIONS, ROOT_OPTION

typedef struct {
    Arena *arena;
    const Request *request;
    Result *result;
    const Harness *harness; // NULL for every agent
    SwitchPlan plan;
    Proposal proposal;
    Map by_name, by_short_name; // Switchables, of all agents
    Map said;                   // The notes so far
} SwitchCommand;

// Both return false once they have put an error in the result. `loadout` may be NULL.
bool switch_command_open(SwitchCommand *cmd, const Context *context, const Loadout *loadout,
                         bool turns_on);
// Those of every agent. A plugin's part also answers to its name without the prefix, and a plugin
// to its name without the marketplace, where nothing has the name outright.
bool switch_command_find(SwitchCommand *cmd, Str name, Switchables *found);
bool switch_command_covers(const SwitchCommand *cmd, Switchable subject);

// "the skill 'pdf'"
Str subject_phrase(Arena *arena, Switchable subject);
const char *scope_phrase(SwitchScope scope);
void switch_command_note(SwitchCommand *cmd, Str sentence);
// A note that makes the exit code 1. `instead` may be none.
void switch_command_refuse(SwitchCommand *cmd, Str sentence, Fix instead);
// Settles the plan, and adds its steps.
void switch_command_settle(SwitchCommand *cmd);
void switch_command_propose(SwitchCommand *cmd);

// give.c. Adds the steps that give the command's agent what only another has.
void give_to_agent(SwitchCommand *cmd, const Item *source);
