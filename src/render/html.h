// The parts of the page's report. data/page/report.js describes the same JSON from the other side.
#pragma once

#include "render/formats.h"
#include "secret/object.h"

enum { LONGEST_ON_PAGE = 2000 };

// Text from a scanned file: masked, with hidden characters spelled out, and cut if it is very long.
static inline void put_shown(Object o, const char *key, Str text)
{
    put_value(o, key, value_string(o.arena, excerpt(o.arena, text, LONGEST_ON_PAGE)));
}

static inline void add_shown(Arena *arena, Value *list, Str text)
{
    PUSH(arena, list->items, value_string(arena, excerpt(arena, text, LONGEST_ON_PAGE)));
}

// html_findings.c
void put_page_findings(Object top, const Report *report);
void put_page_evidence(Object o, const Loadout *loadout, Evidence evidence);

// html_cost.c
void put_page_bills(Object top, Agents agents);
void put_page_usage(Object top, const UseCounts *counts, Agents agents);

// html_grid.c
void put_page_items(Object top, Agents agents);
