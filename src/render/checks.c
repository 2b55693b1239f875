// `checks`: the check table, or one check with its examples.
#include "ops/check_example.h"
#include "render/table.h"
#include "render/view.h"
#include "secret/object.h"

static void write_example(Page *page, Str title, Ink ink, ExampleLines lines)
{
    page_end_line(page);
    page_paragraph(page, BOLD, 0, title);
    FOR_EACH (line, lines) {
        Str text = line.text;
        bool is_path = str_eat(&text, "=== ");
        Ink usual = is_path ? CYAN : PLAIN;
        page_indent(page, is_path || str_starts(text, "$ ") ? 2 : 4);
        page_line(page, line.differs ? ink : usual, text);
    }
}

static void write_check(Page *page, const Check *check)
{
    page_write(page, severity_ink(check->severity), str(check->id));
    PARAGRAPH(page, PLAIN, 2, " ({}): {}", severity_name(check->severity), check->summary);
    page_end_line(page);
    page_write(page, BOLD, S("Cause: "));
    page_paragraph(page, PLAIN, page->column, str(check->cause));
    page_write(page, BOLD, S("Cure:  "));
    page_paragraph(page, PLAIN, page->column, str(check->cure));
    CheckExample example = check_example(page->out.arena, check);
    write_example(page, fmt(page->out.arena, "Wrong, as '{}' reports:", example.command), RED,
                  example.wrong);
    write_example(page, S("Right:"), GREEN, example.right);
}

static void write_checks(Page *page, const Result *result)
{
    static const Column columns[] = {
        {.title = "check"}, {.title = "severity"}, {.title = "finds", .is_prose = true}};
    if (result->checks->len == 1) {
        write_check(page, result->checks->at[0]);
        return;
    }
    Table table = TABLE(columns);
    FOR_EACH (check, *result->checks) {
        table_add(page, &table, PLAIN, str(check->id));
        table_add(page, &table, severity_ink(check->severity), str(severity_name(check->severity)));
        table_add(page, &table, PLAIN, str(check->summary));
    }
    table_write(page, &table, 0);
}

static Str example_text(Arena *arena, ExampleLines lines)
{
    Buf text = buf_new(arena);
    FOR_EACH (line, lines)
        PUT(&text, "{}\n", line.text);
    return buf_str(&text);
}

static void put_example(Arena *arena, Object o, CheckExample example)
{
    put_text(o, "command", example.command);
    put_text(o, "wrong", example_text(arena, example.wrong));
    put_text(o, "right", example_text(arena, example.right));
}

static const Value *checks_json(Arena *arena, const Result *result)
{
    Value *list = value_list(arena);
    FOR_EACH (check, *result->checks) {
        Object o = add_object(arena, list);
        put_text(o, "id", str(check->id));
        put_text(o, "severity", str(severity_name(check->severity)));
        put_text(o, "summary", str(check->summary));
        put_text(o, "cause", str(check->cause));
        put_text(o, "cure", str(check->cure));
        put_example(arena, put_object(o, "example"), check_example(arena, check));
    }
    return list;
}

const View CHECKS_VIEW = {.write = write_checks, .json = checks_json};
