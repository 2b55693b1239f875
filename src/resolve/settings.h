// An agent's settings files, as items.
#pragma once

#include "resolve/faults.h"

// The item of one of this agent's settings files, or NULL. It is STATE_REJECTED if the file is void
// or keeps the agent from starting.
const Item *settings_item(const Resolver *r, Str path);
// Whether it is already on record that this settings or state file does not parse.
bool syntax_is_reported(const Resolver *r, Str path);
// Whether a key that is unknown in some table is one of the top level, which is reported as such.
bool is_stray_setting(const Resolver *r, Str key);

// The rest is for the files that judge settings.

// Says what the file's faults, from `first` on, cost in this file, and rejects it if it is lost.
// Returns the most that they cost.
Consequence weigh_faults(Resolver *r, size_t first, Item *item, const SettingsFile *file);
// Repeated keys, keys below the wrong table, and files that the values name.
void judge_setting_keys(Resolver *r, const Item *file, const SettingsRules *rules);
void judge_permission_rules(Resolver *r, const Item *file, const PermissionRules *rules);
void add_command_rules(Resolver *r, const SettingsFile *file, const Location *location);
void add_output_style(Resolver *r, const SettingsFile *styles);
// Reports the switches that name an item which they cannot reach.
void judge_switches(Resolver *r);
