#include "render/formats.h"

static Str render_text(Arena *arena, const Result *result, Look look)
{
    static void (*const views[])(Page *, const Result *) = {
        [RESULT_SCAN] = write_report,
        [RESULT_LINT] = write_report,
        [RESULT_FINDINGS] = write_findings_in_full,
        [RESULT_LIST] = write_agent_tables,
        [RESULT_SERVERS] = write_server_table,
        [RESULT_WHY] = write_answers,
        [RESULT_CHECKS] = write_checks,
        [RESULT_RECORDED] = write_recorded,
        [RESULT_ACKS] = write_acks,
        [RESULT_CONTEXT] = write_context,
        [RESULT_EXPLAIN] = write_explain,
        [RESULT_CATALOG] = write_catalog,
        [RESULT_DETECT] = write_detect,
        [RESULT_MATRIX] = write_matrix,
        [RESULT_INSIGHTS] = write_insights,
        [RESULT_PREVIEW] = write_preview,
        [RESULT_INSTRUCTIONS] = write_instructions,
        [RESULT_SUGGEST] = write_suggest,

        [RESULT_MANAGED] = write_managed,
        [RESULT_AUDIT] = write_audit,
        [RESULT_UNUSED] = write_unused,
    };
    Page page = page_new(arena, look);
    if (result->kind != RESULT_LINES)
        views[result->kind](&page, result);
    FOR_EACH (sentence, result->degraded)
        PARAGRAPH(&page, YELLOW, 0, "Incomplete: {}.", sentence);
    FOR_EACH (line, result->lines) {
        page_write(&page, PLAIN, line);
        page_end_line(&page);
    }
    return buf_str(&page.out);
}

Str render(Arena *arena, const Result *result, Str format, Look look)
{
    static const struct {
        const char *name;
        Str (*render)(Arena *, const Result *);
    } formats[] = {{"json", render_json},
                   {"sarif", render_sarif},
                   {"github", render_github},
                   {"markdown", render_markdown},
                   {"html", render_html}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (str_is(format, formats[i].name))
            return formats[i].render(arena, result);
    return render_text(arena, result, look);
}

Str render_diagnostic(Arena *arena, Str message, Look look)
{
    Page page = page_new(arena, look);
    page_write(&page, BOLD, S("loadout: "));
    page_prose(&page, PLAIN, 2, message);
    page_end_line(&page);
    return buf_str(&page.out);
}

Str render_line(Arena *arena, Str text)
{
    return fmt(arena, "{}\n", escaped(arena, text));
}
