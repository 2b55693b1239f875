// Steps are offered from the most useful down, and the first two are kept. Mending comes before
// reading, and accepting a finding comes last.
#include "render/next_steps.h"

#include "ops/concern.h"
#include "render/formats.h"
#include "render/table.h"

enum { MOST_STEPS = 2 };

static void add_step(Page *page, Table *steps, Str command, Str purpose)
{
    if (steps->cells.len == MOST_STEPS * steps->column_count)
        return;
    table_add(page, steps, CYAN, command);
    table_add(page, steps, DIM, fmt(page->out.arena, "# {}", purpose));
}

static const Finding *unapproved_grants(Findings findings)
{
    FOR_EACH (finding, findings)
        if (finding->approval.scope && finding->approval.is_projects)
            return finding;
    return NULL;
}

// The example of an ack should not be a danger, if anything else will do.
static const Finding *least_important(Entries entries)
{
    for (size_t i = entries.len; i > 0; i--)
        if (finding_concern(entries.at[i - 1].at[0]) != CONCERN_SECURITY)
            return entries.at[i - 1].at[0];
    return LAST(entries).at[0];
}

static const Finding *first_with_an_edit(Arena *arena, Entries entries)
{
    FOR_EACH (entry, entries)
        if (offered_fixes(arena, entry.at[0]).len)
            return entry.at[0];
    return NULL;
}

static void offer_mending(Page *page, Table *steps, const Report *report, Entries entries)
{
    Arena *arena = page->out.arena;
    size_t fixable = count_fixable(report->loadout, report->active);
    if (fixable) {
        add_step(page, steps, fix_all_command(report),
                 fmt(arena, "mend {n} finding{s}, after showing the diff", fixable));
        return;
    }
    const Finding *chosen = first_with_an_edit(arena, entries);
    if (chosen)
        add_step(page, steps,
                 fmt(arena, "loadout fix{} {}", scope_options(report->loadout, chosen->target),
                     chosen->id),
                 S("see how it could be mended"));
}

static void offer_reading(Page *page, Table *steps, const Report *report, Findings cut_short)
{
    const Loadout *loadout = report->loadout;
    if (cut_short.len) {
        const Finding *first = cut_short.at[0];
        Str ref = cut_short.len == 1 ? first->id : str(first->check->id);
        add_step(page, steps, show_command(loadout, first, ref), S("read that entry in full"));
    }
    if (unapproved_grants(report->active) && !loadout->is_authored)
        add_step(page, steps,
                 fmt(page->out.arena, "loadout grants{}", scope_options(loadout, NULL)),
                 S("see what this project can make an agent do"));
}

void write_next_steps(Page *page, const Report *report, Entries entries, Findings cut_short)
{
    static const Column columns[] = {{.title = ""}, {.title = ""}};
    Arena *arena = page->out.arena;
    const Loadout *loadout = report->loadout;
    Table steps = TABLE(columns);
    offer_mending(page, &steps, report, entries);
    offer_reading(page, &steps, report, cut_short);
    if (entries.len && !steps.cells.len)
        add_step(page, &steps, fmt(arena, "loadout checks {}", entries.at[0].at[0]->check->id),
                 S("the cause, and an example"));
    if (entries.len)
        add_step(page, &steps, ack_command(arena, report, least_important(entries)),
                 S("accept a finding as it is"));
    if (!steps.cells.len && !loadout->is_authored && loadout->agents.len && !report->base.name.len)
        add_step(page, &steps, fmt(arena, "loadout list --tokens{}", scope_options(loadout, NULL)),
                 S("see what each agent loads, and its cost"));
    if (!steps.cells.len)
        return;
    PARAGRAPH(page, PLAIN, 0, "Next:");
    table_write(page, &steps, 2);
}
