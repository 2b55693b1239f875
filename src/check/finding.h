// What the checks produce.
#pragma once

#include "model/loadout.h"

typedef enum { SEVERITY_OFF, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Checker Checker;

// A row of the check table. It has one of the five functions.
typedef struct {
    const char *id;
    Severity severity;
    Fact rests_on; // Earns a harness its "?" where unverified; paths by default
    const char *summary, *cause, *cure;
    void (*run)(Checker *c);
    void (*each_skill)(Checker *c, const Asset *skill);
    void (*each_file)(Checker *c, const Asset *asset); // Commands, subagents and instructions too
    void (*each_server)(Checker *c, const Item *server);
    void (*each_manifest)(Checker *c, const Manifest *manifest); // Only `lint` has any
    bool scan_only; // It is about what is installed together
} Check;

typedef struct {
    Str file; // Absolute
    size_t line;
    Str text;
    size_t focus; // Where in `text` a shortened quotation should start
    bool is_bare; // `text` stands without its place, as a line of a diff does
} Evidence;

typedef VEC(Evidence) Evidences;

// A set of indexes into Loadout.agents.
typedef struct {
    uint64_t bits[MAX_HARNESSES / 64];
} AgentSet;

static inline void agent_set_add(AgentSet *set, const Agent *agent)
{
    set->bits[agent->index / 64] |= (uint64_t)1 << agent->index % 64;
}

static inline void agent_set_unite(AgentSet *set, AgentSet other)
{
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= other.bits[i];
}

static inline bool agent_set_has(AgentSet set, const Agent *agent)
{
    return set.bits[agent->index / 64] >> agent->index % 64 & 1;
}

typedef VEC(const Asset *) Skills;

// Commands or tools that an ack approves, and that are kept to show a diff against later.
typedef struct {
    Str path; // Empty if this is no such finding
    Strs commands;
    const Snapshot *snapshot;   // Of any finding about a server's tools
    Strs narrower_fingerprints; // Of approvals from before more was recorded
    bool is_projects;
} Approval;

// What else an ack may have covered. drskill's word lists are not ours, so it may have flagged
// more.
typedef enum { WIDEN_BY_SPARES, WIDEN_BY_NAMES, WIDEN_ONE_PER_NAME } Widening;

typedef struct {
    const Check *check;
    Severity severity;
    Str message; // One line; any control character in it came from a scanned file
    Evidences evidence;
    VEC(Fix) fixes;
    Strs names, contributors;
    Skills skills;
    Strs files; // Everything it is about, as absolute paths
    AgentSet agents;
    const Target *target; // Under `lint`
    Str fingerprint;
    Strs older_fingerprints; // An ack of one of these counts too
    Strs digests;            // What the fingerprint is made of,
    Str extra;               // (unless it has no such field)
    bool lacks_extra;
    Strs spare_digests; // and the other files, commands or tools
    Widening widening;
    Approval approval;
    size_t amount;      // Of whatever is over budget
    size_t whole_lines; // A report shows this much evidence uncut; 0 for a few short lines

    // Set when it is put in a report:
    Str id;
    const struct Ledger *ledger; // The one that applies to it
    bool is_new, is_selected;
    bool is_cleared; // A model's verdicts made this warning a note
} Finding;

typedef VEC(Finding *) Findings;

// The fingerprint of the check id, the sorted fields and, if given, `extra`.
Str fingerprint_of(Arena *arena, const Check *check, Strs fields, const Str *extra);
// What the description checks fingerprint for one skill.
Str name_and_description(Arena *arena, const Asset *skill);

// Where a key of a skill is written; for a tool, its server's entry.
Evidence asset_place(const Asset *asset, const char *key);

const char *severity_name(Severity severity);
// Whether every skill involved was shipped by its harness.
bool finding_is_system(const Finding *finding);

const Value *findings_value(Arena *arena, const Loadout *loadout, Findings findings);
