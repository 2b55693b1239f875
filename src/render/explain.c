#include "render/document.h"

static Str label_of(Arena *arena, const Value *route)
{
    Str server = value_get_text(route, "server");
    return fmt(arena, "{}{}{}", server, server.len ? ":" : "", value_get_text(route, "name"));
}

static void write_routes(Page *page, Values routes)
{
    enum { DETAIL_COLUMN = 8 };
    FOR_EACH (route, routes) {
        WRITE(page, PLAIN, "  {}  ", str_take(value_get(route, "score")->text, 4));
        page_write(page, BOLD, label_of(page->out.arena, route));
        page_prose(page, DIM, DETAIL_COLUMN,
                   fmt(page->out.arena, "  {}", joined_at(page, route, "matching_words")));
        page_end_line(page);
        FOR_EACH (warning, list_at(route, "warnings"))
            page_paragraph(page, YELLOW, DETAIL_COLUMN, warning->text);
    }
}

static void write_opinion(Page *page, const Value *deep)
{
    Str choice = value_get_text(deep, "choice");
    Str runner_up = value_get_text(deep, "runner_up");
    write_heading(page, fmt(page->out.arena, "{} would pick {}{}{}", value_get_text(deep, "model"),
                            choice.len ? choice : S("none"), runner_up.len ? ", or else " : "",
                            runner_up));
    page_paragraph(page, PLAIN, 2, value_get_text(deep, "rationale"));
}

void write_explain(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    Values ranking = list_at(result->document, "ranking");
    if (!ranking.len)
        PARAGRAPH(page, BOLD, 0, "No skill or tool on offer shares a word with this request");
    else if (value_is_true(value_get(result->document, "contested")))
        PARAGRAPH(page, YELLOW, 0, "Contested: {} and {} match about equally",
                  label_of(arena, ranking.at[0]), label_of(arena, ranking.at[1]));
    else
        PARAGRAPH(page, BOLD, 0, "Best match: {}", label_of(arena, ranking.at[0]));
    write_routes(page, ranking);
    if (ranking.len && list_at(result->document, "unmatched_words").len)
        PARAGRAPH(page, PLAIN, 0, "No name or description claims: {}",
                  joined_at(page, result->document, "unmatched_words"));
    if (list_at(result->document, "not_offered").len)
        write_heading(page, S("Would match, but the model cannot choose it"));
    write_routes(page, list_at(result->document, "not_offered"));
    if (value_get(result->document, "deep"))
        write_opinion(page, value_get(result->document, "deep"));
    page_end_line(page);
    PARAGRAPH(page, DIM, 0,
              "The scores are an estimate from shared words; a model may choose otherwise.");
}
