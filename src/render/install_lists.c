// Short lists, and the gate's findings.
#include "render/install_lists.h"

enum { SHORT_LIST = 10, QUOTE_WIDTH = 200 };

size_t install_list_limit(const Page *page)
{
    return page->is_verbose ? SIZE_MAX : SHORT_LIST;
}

void install_write_omitted(Page *page, size_t count)
{
    if (!page->is_verbose && count > SHORT_LIST)
        PARAGRAPH(page, DIM, 2, "and {n} more; --verbose shows all", count - SHORT_LIST);
}

void install_write_list(Page *page, const char *heading, Strs lines, Ink ink)
{
    if (lines.len)
        PARAGRAPH(page, BOLD, 0, "{}", heading);
    for (size_t i = 0; i < MIN(lines.len, install_list_limit(page)); i++) {
        page_indent(page, 2);
        if (ink == CYAN)
            page_write(page, ink, lines.at[i]);
        else
            page_prose(page, ink, 4, lines.at[i]);
        page_end_line(page);
    }
    install_write_omitted(page, lines.len);
}

static int worst_first(const void *a, const void *b)
{
    return ORDER(((const NamedRisk *)b)->finding.risk, ((const NamedRisk *)a)->finding.risk);
}

static void write_risk(Page *page, Str skill, const RiskFinding *finding)
{
    Arena *arena = page->out.arena;
    page_indent(page, 2);
    page_write(page, finding->risk >= RISK_HIGH ? RED : YELLOW, str(risk_name(finding->risk)));
    WRITE(page, PLAIN, " {} {}/{}", finding->check->id, skill, finding->file);
    if (finding->line)
        WRITE(page, PLAIN, ":{}", finding->line);
    page_end_line(page);
    page_paragraph(page, DIM, 4, finding->message);
    Str quote = escaped(arena, finding->quote);
    if (quote.len)
        PARAGRAPH(page, PLAIN, 4, "> {}",
                  page->is_verbose ? quote : shortened(arena, quote, QUOTE_WIDTH));
}

void install_write_named_risks(Page *page, NamedRisks risks)
{
    SORT(risks, worst_first);
    if (risks.len)
        PARAGRAPH(page, BOLD, 0, "Security findings");
    for (size_t i = 0; i < MIN(risks.len, install_list_limit(page)); i++)
        write_risk(page, risks.at[i].owner, &risks.at[i].finding);
    install_write_omitted(page, risks.len);
}

void add_named_risks(Arena *arena, NamedRisks *risks, Str owner, const Assessment *assessment)
{
    FOR_EACH (finding, assessment->findings)
        PUSH(arena, *risks, (NamedRisk){.owner = owner, .finding = finding});
}

void install_write_risks(Page *page, Assessments assessments)
{
    NamedRisks risks = {0};
    FOR_EACH (assessment, assessments)
        add_named_risks(page->out.arena, &risks, assessment->package->name, assessment);
    install_write_named_risks(page, risks);
}
