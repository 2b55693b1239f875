// What the checks produce.
#pragma once

#include "resolve/loadout.h"

typedef enum { SEVERITY_OFF, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct Checker Checker;

// A row of the check table. It has one of the three functions.
typedef struct {
    const char *id;
    Severity severity;
    Fact rests_on; // Earns a harness its "?" where unverified; paths by default
    const char *summary, *cause, *cure;
    void (*run)(Checker *c);
    void (*each_skill)(Checker *c, const Asset *skill);
    void (*each_server)(Checker *c, const Item *server);
} Check;

typedef struct {
    Str file; // Absolute; may be empty
    size_t line;
    Str text;
} Evidence;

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

typedef struct {
    const Check *check;
    Severity severity;
    Str message; // One line; any control character in it came from a scanned file
    VEC(Evidence) evidence;
    VEC(Fix) fixes;
    Strs names, contributors;
    Skills skills;
    Strs files; // Everything it is about, as absolute paths
    AgentSet agents;
    Str fingerprint;
    Strs older_fingerprints; // An ack of one of these counts too

    // Set when it is put in a report:
    Str id;
    bool is_new, is_selected;
} Finding;

typedef VEC(Finding *) Findings;

const char *severity_name(Severity severity);
// Whether every skill involved was shipped by its harness.
bool finding_is_system(const Finding *finding);
