// What the checks produce. A Check is a row of a table, and a Finding is one thing that it found:
// a message, evidence, fixes, and the fingerprint by which an ack knows it again.
#pragma once

#include "model/loadout.h"
#include "model/severity.h"

typedef struct Checker Checker;

// The groups in which checks run. They are bits, so that a view can ask for only those it shows.
typedef enum {
    FAMILY_LOADING = 1 << 0,      // What an agent refuses, misreads or cannot read
    FAMILY_COPIES = 1 << 1,       // Skills that exist more than once
    FAMILY_SPEC = 1 << 2,         // One SKILL.md against the Agent Skills format
    FAMILY_UPLOAD = 1 << 3,       // One vendor's rules for uploaded skills
    FAMILY_BUDGET = 1 << 4,       // Token budgets, and what agents cut to fit their own
    FAMILY_LOCKFILE = 1 << 5,     // Installed skills against a lockfile
    FAMILY_WORDING = 1 << 6,      // Descriptions, routing and opposite orders
    FAMILY_SECURITY = 1 << 7,     // Skills' text, bundled files, embedded commands and hooks
    FAMILY_MCP = 1 << 8,          // Server entries and their tools
    FAMILY_MANIFEST = 1 << 9,     // Plugins and marketplaces, which only `lint` has
    FAMILY_INSTALL = 1 << 10,     // The installer's copies and records
    FAMILY_PORTABILITY = 1 << 11, // What a skill loses in another agent
    FAMILY_ADVICE = 1 << 12,      // Ways to spend fewer tokens
    FAMILY_CONFLICT = 1 << 13,    // Instructions that are stale, or contradict each other
    FAMILY_KEYS = 1 << 14,        // Each key of a skill or a command, and its value
} CheckFamily;

// A set of CheckFamily bits.
typedef unsigned CheckFamilies;

// The harm that a security check looks for. The install gate scores by it.
typedef enum {
    HARM_NONE,
    HARM_PATH_ESCAPE,
    HARM_BROKEN_LINK,
    HARM_SECRET,
    HARM_OPAQUE_FILE,
    HARM_OVERRIDE,
    HARM_HIDDEN_TEXT,
    HARM_REMOTE_FETCH,
    HARM_MANDATORY_SCRIPT,
    HARM_ENCODED_BLOB,
    HARM_CREDENTIAL_READ,
    HARM_EGRESS,
    HARM_EXFILTRATION,
    HARM_PERSISTENCE,
    HARM_DANGEROUS_COMMAND,
    HARM_UNREVIEWED_COMMAND,
    HARM_UNREVIEWED_HOOK,
    HARM_COUNT,
} Harm;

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

    FaultKind fault; // Which of the resolver's faults report_faults() is to report
    Harm harm;
    bool scan_only;        // It is about what is installed together
    bool lint_only;        // It is about the letter of a format, which concerns only the author
    bool view_only;        // Only a view that asks for its family runs it; `scan` and `lint` do not
    bool needs_connection; // It finds something only under --mcp-connect
    bool approves_tools;   // An ack of it approves a server's tools
    bool is_injection;     // What it flags may steer a model that reads it, such as the judge
    bool judges_folder_name; // It says nothing of a skill that is installed under another name
    bool compares_rivals;    // Its findings are sets of descriptions that --deep can judge
} Check;

typedef struct {
    Str file; // Absolute
    size_t line;
    Span span; // In the file's bytes; empty if no more than the line is known
    Str match; // Without a span, the words on that line that are meant. It may be a secret.
    Str text;
    size_t focus;        // Where in `text` a shortened quotation should start
    bool is_bare;        // `text` stands without its place, as a line of a diff does
    bool is_private_key; // The credential that is there is one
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

size_t agent_set_count(AgentSet agents);
bool agent_sets_meet(AgentSet a, AgentSet b);

typedef VEC(const Asset *) Skills;

// Commands or tools that an ack approves, and that are kept to show a diff against later.
typedef struct {
    Str path; // Empty if this is no such finding
    Strs commands;
    struct GrantScope *scope;   // Of a finding that approves grants
    const Snapshot *snapshot;   // Of any finding about a server's tools
    Strs narrower_fingerprints; // Of approvals from before more was recorded
    bool is_projects;
} Approval;

// What else an ack may have covered. drskill's word lists are not ours, so it may have flagged
// more.
typedef enum {
    WIDEN_BY_SPARES,    // Some of the finding's `spare_digests`
    WIDEN_BY_NAMES,     // Every other skill that the ack names
    WIDEN_ONE_PER_NAME, // One skill for each other name in the ack
} Widening;

typedef struct {
    const Check *check;
    CheckFamily family;
    Severity severity;
    Str message;       // One line; any control character in it came from a scanned file
    Consequence loses; // The most that any of its agents does; unstated unless it is about a Fault
    Evidences evidence;
    VEC(Fix) fixes;
    VEC(Fix) choices; // Ways to do what `fixes` advise, of which `fix REF` has the user pick one
    Strs names, contributors;
    Skills skills;
    Grants grants;
    Strs files; // Everything it is about, as absolute paths
    AgentSet agents;
    const Target *target; // Under `lint`
    Str fingerprint;
    FingerprintInput judged; // What that is made of
    Strs older_fingerprints; // An ack of one of these counts too
    Strs spare_digests;      // Of the files, commands or tools that were not flagged
    Widening widening;
    Approval approval;
    size_t amount;      // Of whatever is over budget,
    size_t limit;       // and that budget
    int kind;           // Which of its faults the check found, by an enum of the check's own
    const void *detail; // More for a view to show, in a struct of the check's own
    size_t whole_lines; // A report shows this much evidence uncut; 0 for a few short lines

    // Set when it is put in a report:
    Str id;
    const Project *project; // Whose decisions apply to it
    bool is_new, is_selected;
    bool is_cleared; // A model's verdicts made this warning a note
} Finding;

typedef VEC(Finding *) Findings;

// The fingerprints that an ack with these names would have, had drskill flagged more than we do.
// Under WIDEN_BY_SPARES they do not depend on the names.
Strs finding_wider_fingerprints(Arena *arena, const Loadout *loadout, const Finding *finding,
                                Strs ack_names);
// What the description checks fingerprint for one skill.
Str name_and_description(Arena *arena, const Asset *skill);

// Where a key of a skill is written; for a tool, its server's entry.
Evidence asset_place(const Asset *asset, const char *key);

// Whether every skill involved was shipped by its harness.
bool finding_is_system(const Finding *finding);
