// The lists that the installer's text views share. Each is cut short without --verbose.
#pragma once

#include "compat/skillporter/documents.h"
#include "render/table.h"
#include "render/view.h"

// How many items a list may show.
size_t install_list_limit(const Page *page);
// Says how many of `count` items did not fit, if any.
void install_write_omitted(Page *page, size_t count);
// Under a heading, one to a line; nothing if there are none. CYAN is for commands, which do not
// wrap.
void install_write_list(Page *page, const char *heading, Strs lines, Ink ink);
// The gate's findings, worst first, each with the line that it flags.
void install_write_risks(Page *page, Assessments assessments);

// A finding, and the skill or plugin that its file is in.
typedef struct {
    Str owner;
    RiskFinding finding;
} NamedRisk;

typedef VEC(NamedRisk) NamedRisks;

void add_named_risks(Arena *arena, NamedRisks *risks, Str owner, const Assessment *assessment);
void install_write_named_risks(Page *page, NamedRisks risks);
