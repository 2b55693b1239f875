// What only the item of an MCP server has.
#pragma once

#include "format/editor.h"
#include "model/fault.h"
#include "model/snapshot.h"

typedef struct {
    Str command, url;
    Strs args;
    Members env, headers;
    bool is_remote;
    Str config_hash;
} ServerDefinition;

static inline const char *server_transport(const ServerDefinition *server)
{
    return server->is_remote ? "http" : "stdio";
}

// What a server wants before it lists its tools.
typedef enum {
    LACKS_NOTHING,
    LACKS_LOGIN,
    LACKS_HEADER, // A good token in its entry, since no login can serve it
} Lack;

typedef struct {
    const Config *config; // Of its file; NULL if the entry is written in a manifest
    const Value *entry;   // In this file alone
    KeyPath at;           // Of the entry
    const Fault *fault;   // The one that loses it, or the agent's start; may be NULL
    ServerDefinition written;
    const Value *merged; // With the weaker entries that the agent merges in
    ServerDefinition effective;
    Members agent_variables; // What the agent's settings add to its environment, strongest first
    bool is_merged;
    bool is_merged_over; // A stronger entry adds to it
    bool is_portable;    // In an Agent Plugins mcp.json, which has checks of its own
    bool file_in_project;
    bool command_missing;
    const Member *useless_switch;
    Fix off;            // With that, the switch that works
    size_t replaced_at; // The line of the repeated key that discards it

    const Snapshot *snapshot;
    Tools offered; // Those of its tools that the entry lets through
    size_t deferred_tokens;
    Str failure;     // Of this run's attempt to ask it
    Strs last_words; // The lines of its stderr that say why
    Str advice;      // Where the failure has a cure of its own
    bool timed_out;
    Lack lack; // If that is why the attempt failed
} Server;
