// Findings as text.
#pragma once

#include "render/page.h"

typedef struct {
    Page *page;
    const Loadout *loadout;
    bool in_full;        // Nothing is capped or shortened
    bool names_severity; // No title above them does
    bool marks_new;      // Of no use when all are new
    bool showed_doubt;   // A "?" was printed, and needs its legend
} FindingWriter;

// Findings that a report shows together.
typedef VEC(Findings) Entries;

// "path:3", and the same followed by its quotation.
Str evidence_place(const Loadout *loadout, Evidence evidence);
Str evidence_line(const Loadout *loadout, Evidence evidence);

// If not, the agent's name gets a "?".
bool finding_is_verified(const Finding *finding, const Agent *agent);
// How many of them `fix` tries unasked.
size_t count_fixable(const Loadout *loadout, Findings findings);
// The command that prints `ref`, which is this finding's id or its check's.
Str show_command(const Loadout *loadout, const Finding *finding, Str ref);
// A widened grant or a changed tool is shown as its diff, which no summary can stand for.
bool finding_stands_alone(const Finding *finding);

// "[label] check: ", and the rest: the message, the evidence, the agents and the fixes.
void write_finding_heading(const FindingWriter *w, const Finding *finding, Str label);
void write_finding_body(FindingWriter *w, const Finding *finding);
void write_finding(FindingWriter *w, const Finding *finding);
// Each by itself, in a section for its severity.
void write_sections(FindingWriter *w, Findings findings);
void write_legend(const FindingWriter *w);
