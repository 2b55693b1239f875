// Findings as text.
#pragma once

#include "render/page.h"

typedef struct {
    Page *page;
    const Loadout *loadout;
    bool in_full;      // Nothing is folded, capped or shortened
    bool showed_doubt; // A "?" was printed, and needs its legend
} FindingWriter;

// A check with this many findings of one severity gets one entry for all of them.
enum { FOLD_FROM = 5 };

// Findings in report order, grouped into the entries that a report shows.
typedef VEC(Findings) Entries;
Entries fold_findings(Arena *arena, Findings findings);

// "path:3", and the same followed by its quotation.
Str evidence_place(const Loadout *loadout, Evidence evidence);
Str evidence_line(const Loadout *loadout, Evidence evidence);

// How many of them `fix` tries unasked.
size_t count_fixable(const Loadout *loadout, Findings findings);

void write_finding(FindingWriter *w, const Finding *finding);
void write_sections(FindingWriter *w, Findings findings);
void write_legend(const FindingWriter *w);
