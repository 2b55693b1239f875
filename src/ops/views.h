// The answers of the small commands that only look: `list`, `why`, `context`, `preview`, `detect`
// and `matrix`.
#pragma once

#include "check/directives.h"
#include "ops/items.h"
#include "ops/operation.h"
#include "resolve/detect.h"

// `scan --detailed` gives this too.
typedef struct ListResult {
    const Loadout *loadout;
    bool with_tokens;
    bool with_empty; // Agents that load nothing
} ListResult;

const ListResult *list_of(const Loadout *loadout, const Request *request);

typedef struct {
    const Agent *agent;
    Items copies; // A settings file comes before what is written in it
    Plugins plugins;
    Faults faults;  // In those files or entries, but for any that a copy gives as its reason
    Status absence; // Why it has none of those
} Answer;

static inline bool answer_is_empty(Answer answer)
{
    return !answer.copies.len && !answer.plugins.len && !answer.faults.len;
}

typedef struct WhyResult {
    const Loadout *loadout;
    Str query;
    Str role; // What the file is to the copies, if it is not their own: "... is run by these hooks"
    VEC(Answer) answers;
} WhyResult;

typedef struct {
    const Item *item;
    bool is_duplicate; // The agent finds more than one skill of its name,
    bool has_drifted;  // and they differ
} ContextSkill;

typedef struct ContextResult {
    const Agent *agent;
    Bill bill, bill_once_trusted;
    VEC(ContextSkill) skills;     // Those in use, by name
    InstructionDocuments ignored; // The project's instruction files that it does not read
    Strs with;                    // What is taken as installed,
    size_t tokens_without;        // and the bill's total without that
} ContextResult;

// The skill written as a plain rule file.
typedef struct {
    Str path, content; // Empty if the agent has no such format
    Strs losses;
} RuleFile;

typedef struct PreviewResult {
    const Harness *harness;
    Str name, folder;
    Str text; // Of its SKILL.md
    size_t body_tokens;
    Str installed_path;   // From the project's root; empty if the agent has no folder for skills
    const Item *item;     // What the resolver makes of it there; NULL without such a folder
    const Plugin *plugin; // Under --with, the one that it comes in instead
    Strs losses;          // Sentences
    RuleFile rule;
} PreviewResult;

typedef struct DetectResult {
    Str root;
    DetectedHarnesses harnesses; // By id
} DetectResult;

typedef struct MatrixResult {
    VEC(const Harness *) harnesses; // By id
} MatrixResult;
