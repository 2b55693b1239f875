// `explain` as text and as JSON: the skills and tools that a request matches, best first.
#include "ops/explain.h"

#include "render/rows.h"
#include "render/view.h"
#include "secret/object.h"

enum { DETAIL_COLUMN = 8, MOST_WORDS = 8 };

// Rounded down to three decimals.
static Str score_text(Arena *arena, double score)
{
    size_t thousandths = (size_t)(score * 1000 + 1e-6);
    Str decimals = str_skip(fmt(arena, "{}", 1000 + thousandths % 1000), 1);
    return fmt(arena, "{}.{}", thousandths / 1000, decimals);
}

static Strs matching_words(Route route)
{
    route.words.len = MIN(route.words.len, MOST_WORDS);
    return route.words;
}

static Str label_of(Arena *arena, Route route)
{
    if (route.asset->tool)
        return fmt(arena, "{}:{}", route.item->name, route.name);
    return route.name;
}

static void write_matches(Page *page, Matches matches)
{
    Arena *arena = page->out.arena;
    FOR_EACH (match, matches) {
        WRITE(page, PLAIN, "  {}  ", str_take(score_text(arena, match.route.score), 4));
        page_write(page, BOLD, label_of(arena, match.route));
        PARAGRAPH(page, DIM, DETAIL_COLUMN, "  {}",
                  strs_join(arena, matching_words(match.route), ", "));
        FOR_EACH (warning, match.warnings)
            page_paragraph(page, YELLOW, DETAIL_COLUMN, warning);
    }
}

static void write_opinion(Page *page, Str model, Opinion opinion)
{
    Arena *arena = page->out.arena;
    Str pick = opinion.choice.len ? opinion.choice : S("none");
    if (opinion.runner_up.len)
        pick = fmt(arena, "{}, or else {}", pick, opinion.runner_up);
    rows_write_heading(page, fmt(arena, "{} would pick {}", model, pick));
    page_paragraph(page, PLAIN, 2, opinion.rationale);
}

static void explain_text(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const ExplainResult *explain = result->explain;
    Matches offered = explain->offered;
    if (!offered.len)
        PARAGRAPH(page, BOLD, 0, "No skill or tool on offer shares a word with this request");
    else if (explain->is_contested)
        PARAGRAPH(page, YELLOW, 0, "Contested: {} and {} match about equally",
                  label_of(arena, offered.at[0].route), label_of(arena, offered.at[1].route));
    else
        PARAGRAPH(page, BOLD, 0, "Best match: {}", label_of(arena, offered.at[0].route));
    write_matches(page, offered);
    if (offered.len && explain->unmatched_words.len)
        PARAGRAPH(page, PLAIN, 0, "No name or description claims: {}",
                  strs_join(arena, explain->unmatched_words, ", "));
    if (explain->withheld.len)
        rows_write_heading(page, S("Would match, but the model cannot choose it"));
    write_matches(page, explain->withheld);
    if (explain->model.len)
        write_opinion(page, explain->model, explain->opinion);
    page_end_line(page);
    PARAGRAPH(page, DIM, 0,
              "The scores are an estimate from shared words; a model may choose otherwise.");
}

static void put_matches(Object top, const char *key, Matches matches)
{
    Value *list = put_list(top, key);
    FOR_EACH (match, matches) {
        Route route = match.route;
        bool is_tool = route.asset->tool;
        Object o = add_object(top.arena, list);
        put_text(o, "name", route.name);
        put_value(o, "score", value_new(o.arena, VALUE_FLOAT, score_text(o.arena, route.score)));
        put_text(o, "kind", is_tool ? S("mcp_tool") : str(item_kind_name(route.item->kind)));
        put_optional(o, "server", is_tool ? route.item->name : S(""));
        put_texts(o, "matching_words", matching_words(route));
        put_texts(o, "warnings", match.warnings);
    }
}

static const Value *explain_json(Arena *arena, const Result *result)
{
    const ExplainResult *explain = result->explain;
    Object o = object(arena);
    put_text(o, "query", explain->query);
    put_flag(o, "contested", explain->is_contested);
    put_matches(o, "ranking", explain->offered);
    put_matches(o, "not_offered", explain->withheld);
    put_texts(o, "unmatched_words", explain->unmatched_words);
    if (explain->model.len) {
        Object deep = put_object(o, "deep");
        put_text(deep, "model", explain->model);
        put_optional(deep, "choice", explain->opinion.choice);
        put_optional(deep, "runner_up", explain->opinion.runner_up);
        put_text(deep, "rationale", explain->opinion.rationale);
    }
    return o.map;
}

const View EXPLAIN_VIEW = {.write = explain_text, .json = explain_json};
