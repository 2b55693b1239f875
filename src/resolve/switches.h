// The table of switches at work: what a row reaches, and the ways to flip one.
#pragma once

#include "model/rules/switches.h"
#include "resolve/file_change.h"

// What a switch can turn off.
typedef struct {
    const Agent *agent;
    const Item *item;     // NULL for a whole plugin
    const Plugin *plugin; // That plugin, or the item's
} Switchable;

typedef VEC(Switchable) Switchables;

// switches.c

Switchable switchable_item(const Item *item);
// Its skills, commands, subagents, servers and plugins, less near misses and stale copies.
Switchables agent_switchables(Arena *arena, const Agent *agent);
// An item's name, or a plugin's id.
Str switchable_name(Switchable subject);
// "skill", "server", "subagent" or "plugin". A command counts as a skill.
const char *switchable_type(Switchable subject);
Status switchable_status(Switchable subject);
Level switchable_level(Switchable subject);
bool switch_reaches(const Switch *rule, Switchable subject);
// As Gemini CLI's patterns have it: with a slash first, also before a drive.
Str switch_start_folder(Resolver *r);
// One of a row's texts, with its placeholders filled in.
Str switch_text(Resolver *r, Str template, Switchable subject);

// switch_edits.c

typedef enum {
    FLIP_OFF,      // Write the switch
    FLIP_TAKE_OUT, // Remove it, with whatever that leaves empty
    FLIP_ON,       // Write what overrules it
} FlipKind;

typedef struct {
    FlipKind kind;
    const Switch *rule;
    SwitchScope scope;
    Str file;
} Flip;

// Flips that are made together. Whether they work is for the overlay to say.
typedef VEC(Flip) Way;
typedef VEC(Way) Ways;

enum { ANY_SCOPE = SCOPE_COUNT };

// Best first. `scope` is a SwitchScope or ANY_SCOPE.
Ways ways_to_turn_off(Resolver *r, Switchable subject, unsigned scope);
Ways ways_to_turn_on(Resolver *r, Switchable subject, unsigned scope);
void write_flip(Resolver *r, FileChanges *changes, Switchable subject, Flip flip);

// switch_fixes.c

// "loadout VERB NAME --harness ID --yes", with the other options given.
Fix switch_command(const char *verb, Switchable subject, Str options);
// For a finding: that command with its edits, at the subject's own level. Advice if there is no
// switch.
Fix switch_off_fix(Resolver *r, Switchable subject);
// What comes nearest to turning it off where the agent has no switch for it.
Fix nearest_off_fix(Switchable subject);
