// Chooses the view for a result, and the writer for a format.
#include "ops/catalog.h"
#include "ops/instructions.h"
#include "render/formats.h"

static void write_lines(Page *page, const Result *result)
{
    FOR_EACH (line, *result->lines)
        page_line(page, PLAIN, line);
}

static const View *const VIEWS[] = {
    [RESULT_LINES] = &(const View){.write = write_lines},
    [RESULT_REPORT] = &REPORT_VIEW,
    [RESULT_FINDINGS] = &FINDINGS_VIEW,
    [RESULT_LIST] = &LIST_VIEW,
    [RESULT_SERVERS] = &SERVERS_VIEW,
    [RESULT_GRANTS] = &GRANTS_VIEW,
    [RESULT_WHY] = &WHY_VIEW,
    [RESULT_CHECKS] = &CHECKS_VIEW,
    [RESULT_RECORDED] = &RECORDED_VIEW,
    [RESULT_ACKS] = &ACKS_VIEW,
    [RESULT_AUDIT] = &AUDIT_VIEW,
    [RESULT_UNUSED] = &UNUSED_VIEW,
    [RESULT_CONTEXT] = &CONTEXT_VIEW,
    [RESULT_EXPLAIN] = &EXPLAIN_VIEW,
    [RESULT_CATALOG] = &CATALOG_VIEW,
    [RESULT_DETECT] = &DETECT_VIEW,
    [RESULT_MATRIX] = &MATRIX_VIEW,
    [RESULT_INSIGHTS] = &INSIGHTS_VIEW,
    [RESULT_PREVIEW] = &PREVIEW_VIEW,
    [RESULT_INSTRUCTIONS] = &INSTRUCTIONS_VIEW,
    [RESULT_SUGGEST] = &SUGGEST_VIEW,
    [RESULT_INSTALL] = &INSTALL_VIEW,
    [RESULT_UPDATE] = &UPDATE_VIEW,
    [RESULT_EXPORT] = &EXPORT_VIEW,
    [RESULT_STATUS] = &STATUS_VIEW,
    [RESULT_DIAGNOSE] = &DIAGNOSE_VIEW,
    [RESULT_DIFF] = &DIFF_VIEW,
    [RESULT_INSPECT] = &INSPECT_VIEW,
    [RESULT_ASSESS] = &ASSESS_VIEW,
    [RESULT_LOG] = &LOG_VIEW,
    [RESULT_CHANGE] = &CHANGE_VIEW,
};

static Str render_text(Arena *arena, const Result *result, Look look)
{
    Page page = page_new(arena, look);
    page.is_verbose = result->is_verbose;
    VIEWS[result->kind]->write(&page, result);
    FOR_EACH (sentence, result->degraded)
        PARAGRAPH(&page, YELLOW, 0, "Incomplete: {}.", sentence);
    return buf_str(&page.out);
}

const Value *result_json(Arena *arena, const Result *result)
{
    return VIEWS[result->kind]->json(arena, result);
}

void note_degradation(Arena *arena, const Result *result, Value *document)
{
    if (result->degraded.len)
        value_put_text(
            arena, document, "loadout_degraded",
            fmt(arena, "loadout degraded ({}): {}", result->degraded.len, result->degraded.at[0]));
}

static Str render_json(Arena *arena, const Result *result)
{
    const View *view = VIEWS[result->kind];
    if (view->json_text)
        return view->json_text(arena, result);
    Value *document = value_copy(arena, result_json(arena, result));
    note_degradation(arena, result, document);
    return fmt(arena, "{}\n", json_text(arena, document, view->style));
}

Str render(Arena *arena, const Result *result, Str format, Look look)
{
    static const struct {
        const char *name;
        Str (*render)(Arena *, const Report *);
    } formats[] = {{.name = "sarif", .render = render_sarif},
                   {.name = "github", .render = render_github},
                   {.name = "markdown", .render = render_markdown},
                   {.name = "html", .render = render_html}};
    if (str_is(format, "json"))
        return render_json(arena, result);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (str_is(format, formats[i].name))
            return formats[i].render(arena, result_report(result));
    return render_text(arena, result, look);
}

const Report *result_report(const Result *result)
{
    if (result->kind == RESULT_CATALOG)
        return result->catalog->report;
    if (result->kind == RESULT_INSTRUCTIONS)
        return result->instructions->report;
    return result->kind == RESULT_REPORT ? result->report : NULL;
}

Str render_diagnostic(Arena *arena, Str message, Look look)
{
    Page page = page_new(arena, look);
    page_write(&page, BOLD, S("loadout: "));
    page_paragraph(&page, PLAIN, 2, message);
    return buf_str(&page.out);
}

Str render_line(Arena *arena, Str text)
{
    return fmt(arena, "{}\n", escaped(arena, text));
}
