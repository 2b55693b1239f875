// What `lint` looks at: one thing that an author publishes, with the facts about the disk that its
// checks need.
#pragma once

#include "base/file.h"
#include "model/harness.h"

typedef enum {
    MANIFEST_PLUGIN = 1, // The three files of Agent Plugins
    MANIFEST_MCP,
    MANIFEST_HOOKS,
    MANIFEST_CLAUDE_PLUGIN,
    MANIFEST_CLAUDE_HOOKS,
    MANIFEST_CLAUDE_PART, // Language servers: only their syntax is judged
    MANIFEST_MARKETPLACE,
    MANIFEST_FOREIGN, // Another vendor's: likewise
} ManifestKind;

// What is at a path that a manifest names.
typedef struct {
    FileKind kind;
    bool escapes;      // An Agent Plugins plugin, once links are followed
    bool has_manifest; // It is a folder with a .claude-plugin/plugin.json
} Probe;

typedef struct {
    ManifestKind kind;
    Str path;
    Str root; // What its relative paths start from
    Str text, digest;
    Config config;
    bool is_beside_plugin; // Its root has a plugin.json
    Map probes;            // Probe, by absolute path
} Manifest;

bool manifest_is_of_agent_plugin(const Manifest *manifest);
bool manifest_is_of_claude_plugin(const Manifest *manifest);
// For a path that is not absolute; FILE_MISSING if the manifest does not name it.
Probe manifest_probe(Arena *arena, const Manifest *manifest, Str relative_path);
// A marketplace entry's folder, relative to the marketplace's root. Empty unless it is local.
Str marketplace_source(Arena *arena, const Value *marketplace, const Value *entry);

// The fields of a Claude Code manifest that point to components.
#define CLAUDE_POINTERS                                                                          \
    "skills commands agents workflows outputStyles themes monitors hooks mcpServers lspServers " \
    "experimental.themes experimental.monitors"
#define CLAUDE_FOLDERS "skills commands agents workflows output-styles hooks"
// Each string in such a field that is meant as a path.
Values claude_pointer_paths(Arena *arena, const Value *manifest, Str field);

#define AGENT_PLUGINS_FIELDS \
    "$schema name version description author homepage repository license keywords extensions"

typedef enum {
    TARGET_PLUGIN,
    TARGET_MARKETPLACE,
    TARGET_SKILL,
    TARGET_SKILL_FOLDER,
    TARGET_PLUGIN_MCP,
    TARGET_MCP,
    TARGET_SET_UP, // Files that lie where agents read them, and the folder that they are read from
    TARGET_LOOSE,  // A subagent, a command, a rule, hooks or settings, anywhere else
    TARGET_KIND_COUNT,
} TargetKind;

// Whose MCP config a file is.
typedef struct {
    const Harness *harness;
    const ServerFile *file;
    const ServerFile *strict_file; // The agent's own rule, where `file` is more lenient
    bool is_mistaken;              // The agent does not look for servers there
    bool is_plugins;               // So its commands are for other people's machines
} Dialect;

// Something in a plugin's folder.
typedef struct {
    Str path;
    FileKind kind;
    bool is_link;
    bool escapes;       // A link that leads out of the plugin
    const Value *value; // Of a small JSON file in a client's own folder
} PluginFile;

typedef struct {
    TargetKind kind;
    Str path;           // Real; a folder for a plugin or for skills, else a file
    Str folder;         // The nearest ledger at or above this one applies,
    Str named_folder;   // and with none, one in the folder that was asked for
    Str named_path;     // What was asked for
    Strs skill_files;   // For skills; a plugin finds its own
    const Value *entry; // A marketplace's, which makes a folder a Claude Code plugin
    Str entry_file;
    Dialect dialect;
    Map chosen_files; // Of a set-up, those that are linted. Each has the Harness that reads it.
    bool has_nested;  // Some of them are instruction files in its subfolders
    const Harness *reader; // Of a loose file,
    ItemKind loose_kind;   // and what it is read as
    bool is_certain; // It was asked for by name, so its files are taken for what their names say

    // Set when it is resolved:
    Str name;
    VEC(Manifest *) manifests;
    VEC(PluginFile) files; // Of an Agent Plugins plugin, at every depth
    Strs server_files;
} Target;

const Manifest *target_manifest(const Target *target, ManifestKind kind);
// Whether the findings about this file are wanted. A set-up has other files than the chosen ones.
bool target_takes(const Target *target, Str path);
