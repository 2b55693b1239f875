// The result of `instructions`.
#pragma once

#include "check/directives.h"
#include "ops/pipeline.h"

typedef struct {
    Str name; // A heading, or a harness's id
    Strs directives;
} DirectiveGroup;

typedef VEC(DirectiveGroup *) DirectiveGroups;

typedef struct {
    Str path; // From the project's root
    size_t line;
    Str text;
} CitedDirective;

typedef struct {
    const Finding *finding;
    const char *category;
    CitedDirective a, b;
} ConflictRow;

// Those of one file share a finding.
typedef struct {
    const Finding *finding;
    CitedDirective directive;
    Str reference, reason;
} OutdatedRow;

typedef struct InstructionsResult {
    const Report *report;
    InstructionDocuments documents;
    size_t overlap_tenths;
    // The directives that are always sent, each once:
    DirectiveGroups shared;         // Those that name no agent, by heading
    DirectiveGroups agent_specific; // The others, by the agent that they name
    // The findings that the ledger does not hide:
    VEC(ConflictRow) conflicts;
    VEC(OutdatedRow) outdated;
    Findings unread; // Files and folders that could not be read
} InstructionsResult;

// Its findings alone, for `ack` and `show`. NULL after an error.
Report *examine_instructions(const Context *context, const Request *request, Result *result);
