// `inspect`: a table of a source's skills, the riskiest first, and then what the gate found.
#include "base/utf8.h"
#include "render/install_lists.h"

static int riskiest_first(const void *a, const void *b)
{
    return ORDER((*(const Assessment *const *)b)->score, (*(const Assessment *const *)a)->score);
}

static void add_row(Page *page, Table *table, const Assessment *found)
{
    static const Ink inks[] = {
        [RECOMMEND_APPROVE] = GREEN, [RECOMMEND_CAUTION] = YELLOW, [RECOMMEND_REJECT] = RED};
    Arena *arena = page->out.arena;
    const Package *package = found->package;
    Recommendation verdict = assessment_recommendation(found);
    table_add(page, table, PLAIN, package->name);
    table_add(page, table, PLAIN, fmt(arena, "{}", found->score));
    table_add(page, table, inks[verdict], str(recommendation_name(verdict)));
    table_add(page, table, PLAIN,
              fmt(arena, "{}", package_files_under(arena, package, "scripts/").len));
    table_add(page, table, PLAIN,
              strs_join(arena, assessment_codes(arena, found, RISK_INFO), ", "));
    table_add(page, table, DIM, utf8_one_line(arena, package->description));
}

static void write_inspect(Page *page, const Result *result)
{
    static const Column columns[] = {{.title = "skill"},
                                     {.title = "risk", .right_aligned = true},
                                     {.title = "verdict"},
                                     {.title = "scripts", .right_aligned = true},
                                     {.title = "findings", .narrowest = 24},
                                     {.title = "description", .narrowest = 20}};
    const InspectResult *source = result->inspect;
    Table table = TABLE(columns);
    Assessments skills = {0};
    FOR_EACH (found, source->skills)
        PUSH(page->out.arena, skills, found);
    SORT(skills, riskiest_first);
    PARAGRAPH(page, BOLD, 0, source->commit.len ? "{n} skill{s} in {} at {}" : "{n} skill{s} in {}",
              skills.len, source->origin.canonical, str_take(source->commit, SHORT_HASH));
    for (size_t i = 0; i < skills.len && i < install_list_limit(page); i++)
        add_row(page, &table, skills.at[i]);
    table_write(page, &table, 2);
    install_write_omitted(page, skills.len);
    install_write_risks(page, source->skills);
    PARAGRAPH(page, DIM, 0, "A clean scan does not prove that a skill is safe.");
}

const View INSPECT_VIEW = {.write = write_inspect, .json = skillporter_inspect};
const View ASSESS_VIEW = {.json = skillporter_assess};
