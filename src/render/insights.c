// `insights` as text: the totals, the largest skills, and the advice.
#include "compat/skillporter/documents.h"
#include "render/rows.h"
#include "render/view.h"

static int largest_first(const void *a, const void *b)
{
    return ORDER((*(SkillSummary *const *)b)->file_tokens,
                 (*(SkillSummary *const *)a)->file_tokens);
}

static void write_largest(Page *page, const InsightsResult *insights)
{
    static const Column columns[] = {{.title = "skill", .narrowest = 20},
                                     {.title = "description", .right_aligned = true},
                                     {.title = "body", .right_aligned = true},
                                     {.title = "uses", .right_aligned = true}};
    Arena *arena = page->out.arena;
    VEC(SkillSummary *) skills = {0};
    FOR_EACH (skill, insights->skills)
        PUSH(arena, skills, skill);
    SORT(skills, largest_first);
    Table table = TABLE(columns);
    for (size_t i = 0; i < rows_shown(page, skills.len); i++) {
        const SkillSummary *skill = skills.at[i];
        table_add(page, &table, PLAIN, skill->item->name);
        table_add(page, &table, PLAIN, fmt(arena, "{n}", skill->item->tokens));
        table_add(page, &table, PLAIN, fmt(arena, "{n}", skill->item->asset->body_tokens));
        table_add(page, &table, PLAIN,
                  skill->uses.is_watched ? fmt(arena, "{n}", skill->uses.uses) : S(""));
    }
    rows_write_heading(page, S("Largest skills, in estimated tokens"));
    table_write(page, &table, 2);
    rows_write_rest(page, skills.len);
}

static void insights_text(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const InsightsResult *insights = result->insights;
    PARAGRAPH(page, PLAIN, 0,
              "{n} skill{s}: up to {n} token{s} in an agent's bill, and {n} more in their bodies",
              insights->skills.len, insights->skill_list_tokens, insights->body_tokens);
    PARAGRAPH(page, PLAIN, 0,
              "{n} instruction file{s}: up to {n} token{s} in an agent's bill, {}% overlap",
              insights->instructions.len, insights->instruction_tokens,
              tenths_text(arena, insights->overlap_tenths));
    if (insights->skills.len)
        write_largest(page, insights);
    Strs advice = skillporter_opportunities(arena, insights);
    rows_write_sentences(page, S("Worth changing"), advice);
    if (!advice.len)
        rows_write_heading(page, S("Nothing stands out"));
}

const View INSIGHTS_VIEW = {.write = insights_text, .json = skillporter_insights};
