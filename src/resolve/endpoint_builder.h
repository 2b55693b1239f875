// What the files that work out an Endpoint share.
#pragma once

#include "base/map.h"
#include "model/rules/launches.h"
#include "resolve/endpoint.h"

typedef struct {
    Arena *arena;
    const Context *context;
    const Item *item;
    const Value *entry;
    const McpRules *rules;
    const LaunchRules *launch_rules;
    Str project, plugin_root;
    Map own;   // The agent's variables: Str, by name
    Map given; // The server's, likewise
    Endpoint endpoint;
    // For the summary. Names: that it is given, that are filled in, that would be commands.
    Strs set, read, skipped;
    Strs files;       // That values are read from
    size_t filled_in; // Bytes
} Builder;

// Keeps the first reason.
void cannot_try(Builder *b, Str cause, Str advice);
void note_secret(Builder *b, Str name, Str value);
// Empty, with a NULL pointer, if it is not among them.
Str variable_among(const Builder *b, const Map *variables, Str name);

// endpoint_command.c

// The program, and any words that go before the entry's arguments. The folder must be known.
Strs find_command(Builder *b, Str command);

// endpoint_values.c

// One of the agent's variables, which is noted as read.
Str read_variable(Builder *b, Str name);
// The folder that a name such as CLAUDE_PLUGIN_ROOT stands for; empty if it stands for none here.
Str named_folder(Builder *b, Str name);
// An empty folder of loadout's own, for a plugin.
Str data_folder(Builder *b);
// `key` is where the text stands: command, args, cwd, url, env or headers.
Str expanded(Builder *b, const char *key, Str text);
// The entry's `env` or headers, filled in: Str, by name.
Map expanded_pairs(Builder *b, const char *key, Members members);

// endpoint_variables.c

void find_own_variables(Builder *b);
void find_given_variables(Builder *b);
// Those of the agent's marks that the entry does not set itself.
void add_agent_marks(Builder *b);
