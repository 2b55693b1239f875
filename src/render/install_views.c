#include "render/install_views.h"

size_t view_room(const View *v)
{
    return v->is_verbose ? SIZE_MAX : SHORT_LIST;
}

void write_left_out(const View *v, size_t count)
{
    if (count > view_room(v))
        PARAGRAPH(v->page, DIM, 2, "and {n} more; --verbose shows all", count - view_room(v));
}

Str view_sentence(const View *v, const Value *map, const char *path)
{
    return strs_sentence(v->arena, value_texts(v->arena, value_get(map, path)), view_room(v));
}

void write_lines(const View *v, const char *heading, Strs lines, Ink ink)
{
    if (lines.len)
        PARAGRAPH(v->page, BOLD, 0, "{}", heading);
    for (size_t i = 0; i < MIN(lines.len, view_room(v)); i++) {
        page_indent(v->page, 2);
        // A command has to stay on one line.
        if (ink == CYAN)
            page_write(v->page, ink, lines.at[i]);
        else
            page_prose(v->page, ink, 4, lines.at[i]);
        page_end_line(v->page);
    }
    write_left_out(v, lines.len);
}

void write_list(const View *v, const char *heading, const char *path, Ink ink)
{
    write_lines(v, heading, value_texts(v->arena, value_get(v->document, path)), ink);
}

size_t view_count(const Value *map, const char *path)
{
    const Value *value = value_get(map, path);
    return value ? str_to_count(value->text) : 0;
}

static void write_content(const View *v)
{
    FOR_EACH_FIELD (line, value_get_text(v->document, "content"), '\n') {
        page_write(v->page, PLAIN, line);
        page_end_line(v->page);
    }
}

void write_managed(Page *page, const Result *result)
{
    static const struct {
        const char *operation;
        void (*write)(const View *v);
    } views[] = {{"loadout_export", write_export},
                 {"loadout_log", write_log},
                 {"loadout_status", write_status},
                 {"loadout_diff", write_diff},
                 {"loadout_inspect", write_inspection}};
    View view = {page, page->out.arena, result->document, result->is_verbose,
                 result->exit_code != EXIT_OK};
    void (*write)(const View *) =
        value_get(view.document, "content") ? write_content : write_changes;
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (str_is(value_get_text(view.document, "operation"), views[i].operation))
            write = views[i].write;
    write(&view);
}
