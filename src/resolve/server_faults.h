// What an agent makes of a flawed MCP server entry. Each of these records Faults.
#pragma once

#include "model/rules/servers.h"
#include "resolve/faults.h"

// server_entry.c

// Never NULL. They say next to nothing for an agent that nobody has watched.
const EntryRules *entry_rules(const Item *server);
// Likewise.
const LaunchRules *launch_rules(const Item *server);
// Holds an entry to its agent's dialect, and demotes it if the agent would skip it.
void validate_server_entry(Resolver *r, Item *item);
// Fills in where the fault is. Its subject is the key at `at`.
const Fault *add_server_fault(Resolver *r, const Item *item, KeyPath at, Fault fault);

// server_values.c

// Variables, escapes and paths in an entry that will be started.
void judge_server_values(Resolver *r, const Item *item);

// server_windows.c

// Whether a command that was found missing starts all the same, as it can on Windows alone.
bool starts_only_on_windows(Resolver *r, const Item *item);
// For an entry that will be started. It does nothing on other systems.
void judge_server_on_windows(Resolver *r, const Item *item);
