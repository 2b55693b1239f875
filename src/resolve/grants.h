// Finds what a project and the plugins grant: see model/grant.h.
#pragma once

#include "model/rules/grants.h"
#include "resolve/command_line.h"
#include "resolve/resolver.h"

// Fills in the grants of `loadout`, once its agents are judged.
void resolve_grants(Disk *disk, Loadout *loadout);

// The rest is shared by the grant_*.c files.

typedef struct {
    Arena *arena;
    Disk *disk;
    Loadout *loadout;
    const Overlay *overlay;
    Scanner *scanner;    // See grant_scanner()
    Map grants;          // Grant, by its path and what is written
    Map scripts;         // What each file holds and calls, read once
    Map packages;        // The scripts of each package.json, by name
    Map marketplaces;    // Those in the project that were read
    Map *tracked;        // See is_tracked()
    size_t bytes;        // Of the grants so far; see collector_is_full()
    size_t script_steps; // Spent on following scripts
} Collector;

// Where some grants are written.
typedef struct {
    const Harness *harness;
    Str path;
    Str folder; // In which the agent is started
    const Plugin *plugin;
    const Asset *asset;
    Str plugin_folder; // Of a plugin that the project itself holds; its grants are the project's
    bool is_users;     // In the user's own settings
} GrantSource;

// A grant as it is written, with nothing masked.
typedef struct {
    Grant grant;
    Str written;       // For its digest
    Str command;       // Or any text that names the scripts which it runs
    Members variables; // That are set for it, and may name scripts too
    bool is_shell;
    Str prompt;
    Scripts scripts;
    size_t effort; // What it took to make, in bytes; see collector_is_full()
} Draft;

// grants.c

void add_grant(Collector *c, const GrantSource *source, Draft draft);
void add_hook_grant(Collector *c, const GrantSource *source, const Item *item);
void add_server_grant(Collector *c, const GrantSource *source, Member entry);
// Language servers, monitors and the like.
void add_plugin_files(Collector *c, Resolver *r, GrantSource source);
void add_subagent_grants(Collector *c, const GrantSource *source);
bool is_tracked(Collector *c, Str path);
// Git ignores it, and does not track it all the same.
bool is_left_out_of_git(Collector *c, Str path);
// Past the limit no more grants are taken, and that is reported.
bool collector_is_full(const Collector *c);
Scanner *grant_scanner(Collector *c);
Shell grant_shell(Collector *c, const GrantSource *source);
// As a shell would take them.
Str joined_arguments(Arena *arena, Str program, Strs arguments);

// grant_files.c

// `r` has loaded that agent's settings.
void add_file_grants(Collector *c, Resolver *r, const GrantSource *source, const GrantFile *file);

// grant_folders.c

void add_project_grants(Collector *c);

// grant_plugins.c

// `r` has loaded the settings of the source's folder.
void add_held_marketplaces(Collector *c, Resolver *r, GrantSource source);

// grant_settings.c

void add_setting_grants(Collector *c, const GrantSource *source, const Value *root,
                        const GrantKey *keys);
// `keys`, as in GrantKey, lead to maps of variables.
void add_variable_grants(Collector *c, const GrantSource *source, const Value *root,
                         const char *keys);
// Whether the rule lets any command run.
bool rule_allows_any_command(Arena *arena, Str rule);
// Whether it leads neither to this machine nor to an agent's own service.
bool address_is_foreign(Str address);

// grant_scripts.c

enum { DEEPEST_SCRIPT = 5 };

// Sorted by name.
GrantScripts follow_scripts(Collector *c, const GrantSource *source, const Draft *draft);
// Whether the text has one of the usual ways in which a hook refuses a tool call.
bool text_refuses(Str text);
bool script_refuses(const GrantScript *script);

// settings_command_rules.c

typedef struct {
    Str text;     // Its tokens, without comments
    Str prefix;   // The words of a plain prefix_rule(); empty for any other statement
    Str decision; // Likewise
    size_t line;
} CommandRule;

typedef VEC(CommandRule) CommandRules;

CommandRules read_command_rules(Arena *arena, Str text);
