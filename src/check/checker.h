// What a check is written with. A check makes a finding with finding_report(), says what it is
// about, cites evidence, adds fixes, and last gives it a fingerprint.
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
    const ProjectSettings *settings;
    const Check *check; // The one that is running
    CheckFamily family; // Its family
    Findings findings;
    Skills active;          // The skills that are not switched off everywhere
    Skills active_anywhere; // With those of subfolders, which are no other skill's rivals
    Map active_by_hash;     // Skills, by the content hash of their SKILL.md
    size_t edited_bytes;    // The sizes of the files of all edits so far

    // Worked out on first use:
    Resemblances resemblances;
    bool has_resemblances;
    Map files_by_folder;
    Map lookalikes;
    Map keys_by_kind;
};

// Each table ends with a zeroed row, and has a line in engine.c.
extern const Check COPY_CHECKS[], SKILL_FILE_CHECKS[], SKILL_SPEC_CHECKS[], SKILL_KEY_CHECKS[],
    UPLOAD_CHECKS[], BUDGET_CHECKS[], LOADING_CHECKS[], LOCKFILE_CHECKS[], DESCRIPTION_CHECKS[],
    OVERLAP_CHECKS[], IMPERATIVE_CHECKS[], MCP_CONFIG_CHECKS[], MCP_SECRET_CHECKS[],
    MCP_TOOL_CHECKS[], INJECTION_CHECKS[], SHELL_CHECKS[], BUNDLE_CHECKS[], PLUGIN_CHECKS[],
    PLUGIN_LAYOUT_CHECKS[], MCP_SPEC_CHECKS[], CLAUDE_PLUGIN_CHECKS[], MARKETPLACE_CHECKS[],
    MARKETPLACE_SOURCE_CHECKS[], CUT_CHECKS[], REQUEST_CHECKS[], PHRASE_CHECKS[], ADVICE_CHECKS[],
    PORTABILITY_CHECKS[], CONFLICT_CHECKS[], SETTINGS_CHECKS[], HOOK_CHECKS[], SUBAGENT_CHECKS[],
    INSTRUCTION_CHECKS[], SERVER_ENTRY_CHECKS[], GRANT_CHECKS[], APPROVAL_CHECKS[],
    REFERENCE_CHECKS[], WINDOWS_CHECKS[];

// The `run` of a check with a `fault`.
void report_faults(Checker *c);

// A finding of the running check, at its severity.
Finding *finding_new(Checker *c, Str message);
#define finding_report(c, ...) finding_new(c, fmt((c)->arena, __VA_ARGS__))

// What the finding is about. The first also adds every agent that has the skill installed.
void finding_add_skill(Checker *c, Finding *f, const Asset *skill);
void finding_add_asset(Checker *c, Finding *f, const Asset *asset);
void finding_add_server(Checker *c, Finding *f, const Item *server);
void finding_add_path(Checker *c, Finding *f, Str path);

void finding_cite(Checker *c, Finding *f, Str file, size_t line, Str text);
// Quotes a line of the file itself.
void finding_cite_line(Checker *c, Finding *f, const Asset *asset, size_t line);
// The same, and marks a key or a value of its frontmatter there.
void finding_cite_field(Checker *c, Finding *f, const Asset *asset, size_t line, Span in_block);
// The line of a key of the frontmatter, or 0.
size_t asset_key_line(const Asset *asset, const char *key);
// How many skills, commands and the like lie at any depth below a real folder.
size_t checker_assets_within(Checker *c, Str folder);

void finding_add_fix(Checker *c, Finding *f, Fix fix);
#define finding_add_command(c, f, ...) \
    finding_add_fix(c, f, fix_command(fmt((c)->arena, __VA_ARGS__)))
#define finding_add_advice(c, f, ...) \
    finding_add_fix(c, f, fix_advice(fmt((c)->arena, __VA_ARGS__)))
// `fix`, unless the file is a plugin's or the agent's own, where an edit would not last. In a copy
// that a lockfile owns, an edit to the file's text would be drift, so it is only given as advice.
void finding_add_asset_fix(Checker *c, Finding *f, const Asset *asset, Fix fix);

// The fingerprint forms of docs/state.md. The first call on a finding sets its fingerprint; later
// calls add older forms that an ack may have.
void fingerprint_hashes(Checker *c, Finding *f, Strs content_hashes, Str extra);
void fingerprint_skills(Checker *c, Finding *f, Str extra); // Over the finding's skills
void fingerprint_texts(Checker *c, Finding *f, Strs texts, Str extra);
void fingerprint_parts(Checker *c, Finding *f, Strs parts);
// A path as fingerprints hold it, and then as drskill's may.
Strs checker_path_forms(Checker *c, Str path);
// An agent as fingerprints hold it. Under `lint` no agent is in view, so it is empty.
Str checker_harness_id(const Checker *c, const Agent *agent);
// The same for a path in the project. Any other has one form, from "~".
Strs checker_portable_paths(Checker *c, Str path, bool is_in_project);

// A list of the given strings.
#define STRS(arena, ...) \
    strs_of(arena, (const Str[]){__VA_ARGS__}, sizeof((const Str[]){__VA_ARGS__}) / sizeof(Str))
Strs strs_of(Arena *arena, const Str *items, size_t count);

// Lists of names for a message.
Str checker_agent_names(const Checker *c, AgentSet agents);
Str checker_skill_names(const Checker *c, Skills skills);
