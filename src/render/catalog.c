// `catalog` as text: the totals, the findings, and the files that were not counted.
#include "compat/bantamkit/skill_audit.h"
#include "render/rows.h"
#include "render/view.h"

enum { MOST_COLUMNS_OF_PATHS = 200 };

static void write_catalog_finding(Page *page, const CatalogFinding *row)
{
    Arena *arena = page->out.arena;
    Str text = row->detail;
    if (row->skills.len)
        text = fmt(arena, "{} ({})", text,
                   strs_sentence(arena, row->skills, rows_shown(page, row->skills.len)));
    WRITE(page, severity_ink(row->finding->severity), "  {} {} {}: ", row->finding->id,
          bantamkit_severity_name(row->fault), bantamkit_fault_name(row->fault));
    page_paragraph(page, PLAIN, 4, text);
}

static void write_omissions(Page *page, const CatalogResult *catalog)
{
    Arena *arena = page->out.arena;
    bool has_heading = false;
    for (Omission omission = 0; omission < OMISSION_COUNT; omission++) {
        const OmittedFiles *files = &catalog->omitted[omission];
        if (!files->paths.len)
            continue;
        if (!has_heading)
            rows_write_heading(page, S("Not counted"));
        has_heading = true;
        PARAGRAPH(page, PLAIN, 2, "{}: {n} file{s}, {n} byte{s}", bantamkit_omission_name(omission),
                  files->paths.len, files->bytes);
        Str paths = escaped(arena, strs_join(arena, files->paths, ", "));
        if (!page->is_verbose)
            paths = shortened(arena, paths, MOST_COLUMNS_OF_PATHS);
        page_paragraph(page, DIM, 4, paths);
    }
}

static void catalog_text(Page *page, const Result *result)
{
    const CatalogResult *catalog = result->catalog;
    size_t count = catalog->findings.len;
    PARAGRAPH(page, BOLD, 0, "{n} skill{s} in {}, with {n} byte{s} of descriptions",
              catalog->skill_count, catalog->root, catalog->bytes);
    rows_write_heading(page,
                       count ? fmt(page->out.arena, "{n} finding{s}", count) : S("No findings"));
    for (size_t i = 0; i < rows_shown(page, count); i++)
        write_catalog_finding(page, &catalog->findings.at[i]);
    rows_write_rest(page, count);
    if (catalog->report->acked.len)
        PARAGRAPH(page, DIM, 2, "{n} acknowledged", catalog->report->acked.len);
    write_omissions(page, catalog);
}

const View CATALOG_VIEW = {
    .write = catalog_text, .json = bantamkit_skill_audit, .style = JSON_STORED};
