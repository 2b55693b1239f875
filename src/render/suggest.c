// `suggest` as text: the stack that was found, and each skill with the command that installs it.
#include "compat/skillporter/documents.h"
#include "render/rows.h"
#include "render/view.h"

static void suggest_text(Page *page, const Result *result)
{
    const SuggestResult *suggest = result->suggest;
    Strs labels = {0};
    FOR_EACH (found, suggest->stack)
        PUSH(page->out.arena, labels, str(found.signal->label));
    if (labels.len)
        PARAGRAPH(page, PLAIN, 0, "Found: {}.", strs_join(page->out.arena, labels, ", "));
    else
        PARAGRAPH(page, PLAIN, 0, "Found: no stack that loadout knows.");
    FOR_EACH (recommendation, suggest->recommendations) {
        rows_write_heading(page, recommendation.name);
        PARAGRAPH(page, PLAIN, 2, "{} ({}).", recommendation.suggestion->problem,
                  recommendation.evidence);
        LINE(page, CYAN, "  {}", recommendation.command);
    }
    page_end_line(page);
    if (suggest->recommendations.len)
        PARAGRAPH(page, DIM, 0,
                  "These are no endorsements, and are not pinned. Each is scanned only when you "
                  "add it.");
    else
        PARAGRAPH(page, DIM, 0, "There is nothing to suggest.");
}

const View SUGGEST_VIEW = {.write = suggest_text, .json = skillporter_suggest};
