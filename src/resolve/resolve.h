// Works out what each agent loads. This folder is the only code that knows agents' layouts.
#pragma once

#include "model/loadout.h"
#include "project/project.h"

typedef struct {
    const Project *project;
    Str root;               // A real path
    const Harness *harness; // Only this one, detected or not
    const Harness *also;    // This one too, detected or not
    bool every_harness;     // All of them, detected or not
    bool as_trusted;        // As if every agent trusted the folder
    bool without_project, without_home;
    const struct Published *published; // Taken as installed, too
    // For `lint`, which has other targets for skills and plugins, and for what lies in subfolders:
    const Target *set_up;   // All those are left out
    bool only_instructions; // Instruction files, and nothing else
    Str focus;              // As in Loadout
    // Work that only some commands print:
    size_t count_bodies_over; // A body of no more tokens than this is left at 0
    bool for_references;      // Stale references, which `for_checks` includes
    bool for_checks;          // Bundled files and lockfile hashes
    bool for_grants;          // Grants, which `for_checks` includes too
    bool for_comparing;       // The digest of every bundled file
    bool for_listing;         // Suites
    bool with_nested;         // What lies below the starting folder; checks and listings imply it
    bool for_inventory;       // Every copy of every skill, hashed
} ResolveOptions;

const Loadout *resolve(const Context *context, const ResolveOptions *options);

// The real folders that exist of those in which the agent keeps its sessions.
Strs trace_folders(const Context *context, Str root, const Harness *harness);

typedef struct {
    Str folder;
    const Value *enabled;  // A list of ids
    const Value *versions; // Each installed plugin's folder name, by id
} PluginStore;

PluginStore claude_plugin_store(const Context *context, Str root);

// The parts of MARKETPLACE/PLUGIN/VERSION/skills/..., a path below that store.
typedef struct {
    Str plugin_id; // PLUGIN@MARKETPLACE; empty if the path has another form
    Str plugin_name, version;
    Str below_skills;
} StorePath;

StorePath claude_store_path(Arena *arena, Str path);
