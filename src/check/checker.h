// What a check is written with.
#pragma once

#include "base/map.h"
#include "base/path.h"
#include "check/check.h"

// Skills that resemble each other: two sets of identical copies, or a crowd of many.
typedef struct {
    Strs hashes;
    double similarity; // In a crowd, the lowest that joined it
} Resemblance;

typedef VEC(Resemblance) Resemblances;

struct Checker {
    Arena *arena;
    const Loadout *loadout;
    const CheckSettings *settings;
    const Check *check; // The one that is running
    Findings findings;
    Skills active;      // The skills that are not switched off everywhere
    Map active_by_hash; // Skills
    Resemblances resemblances;
    Map files_by_folder; // For files_within()
};

// Each family's rows end with a zeroed one.
extern const Check COPY_CHECKS[], SKILL_FILE_CHECKS[], LOADING_CHECKS[], LOCKFILE_CHECKS[],
    DESCRIPTION_CHECKS[], OVERLAP_CHECKS[], IMPERATIVE_CHECKS[], MCP_CONFIG_CHECKS[],
    MCP_SECRET_CHECKS[], MCP_TOOL_CHECKS[], INJECTION_CHECKS[], SHELL_CHECKS[], BUNDLE_CHECKS[],
    PLUGIN_CHECKS[], PLUGIN_LAYOUT_CHECKS[], MCP_SPEC_CHECKS[], CLAUDE_PLUGIN_CHECKS[],
    MARKETPLACE_CHECKS[], MARKETPLACE_SOURCE_CHECKS[], CUT_CHECKS[], REQUEST_CHECKS[];

Finding *add_finding(Checker *c, Str message);
#define report(c, ...) add_finding(c, fmt((c)->arena, __VA_ARGS__))

// Adds a skill, with every agent that has it installed, or with none.
void involve(Checker *c, Finding *f, const Asset *skill);
void involve_file(Checker *c, Finding *f, const Asset *skill);
void involve_server(Checker *c, Finding *f, const Item *server);
void involve_path(Checker *c, Finding *f, Str path);

void cite(Checker *c, Finding *f, Str file, size_t line, Str text);
// Quotes a line of the file itself.
void cite_line(Checker *c, Finding *f, const Asset *asset, size_t line);
size_t field_line(const Asset *asset, const char *key);
// How many skills, commands and the like lie at any depth below a real folder.
size_t files_within(Checker *c, Str folder);

void suggest(Checker *c, Finding *f, Fix fix);
#define suggest_command(c, f, ...) suggest(c, f, command(fmt((c)->arena, __VA_ARGS__)))
#define suggest_prose(c, f, ...) suggest(c, f, prose(fmt((c)->arena, __VA_ARGS__)))
// `fix`, unless the file is a plugin's or the agent's own, where an edit would not last.
void suggest_edit(Checker *c, Finding *f, const Asset *asset, Fix fix);

// The fingerprint forms of docs/state.md. The first call on a finding sets its fingerprint; later
// calls add older forms that an ack may have.
void seal_hashes(Checker *c, Finding *f, Strs content_hashes, Str extra);
void seal_skills(Checker *c, Finding *f, Str extra); // Over the skills involved.
void seal_texts(Checker *c, Finding *f, Strs texts, Str extra);
void seal_parts(Checker *c, Finding *f, Strs parts);
// A path as fingerprints hold it, and then as drskill's may.
Strs fingerprint_paths(Checker *c, Str path);

// A list of the given strings.
#define STRS(arena, ...) \
    strs_of(arena, (const Str[]){__VA_ARGS__}, sizeof((const Str[]){__VA_ARGS__}) / sizeof(Str))
Strs strs_of(Arena *arena, const Str *items, size_t count);

// For a message: the file's path, and a list of agents' names.
Str where(const Checker *c, const Asset *asset);
Str agent_names(const Checker *c, AgentSet agents);
size_t agent_count(AgentSet agents);
Str skill_names(const Checker *c, Skills skills);
