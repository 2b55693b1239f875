// GitHub Actions workflow commands: one line a finding, which becomes an annotation.
#include "render/formats.h"

enum { LONGEST_LINE = 600, MOST_LINES = 10 };

// The runner ends a message at a line end, and a property at ':' or ','.
static void put_encoded(Buf *out, Str text, const char *special)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (is_one_of(c, special))
            PUT(out, "%{}", c == '%' ? "25" : c == ':' ? "3A" : "2C");
        else
            buf_char(out, c);
    }
}

static void put_line(Buf *out, const char *before, Str text)
{
    buf_add(out, str(before));
    put_encoded(out, shortened(out->arena, escaped(out->arena, text), LONGEST_LINE), "%");
}

static void put_annotation(Buf *out, const Report *report, const Finding *finding)
{
    Arena *arena = out->arena;
    Evidences places = finding_places(arena, finding);
    Str file = places.len ? repository_path(report->loadout, places.at[0].file) : S("");
    PUT(out, "::{} ",
        finding->severity == SEVERITY_NOTE ? "notice" : severity_name(finding->severity));
    if (file.len) {
        buf_add(out, S("file="));
        put_encoded(out, escaped(arena, file), "%:,");
        PUT(out, ",line={},", MAX(places.at[0].line, 1));
    }
    PUT(out, "title={} [{}]::", finding->check->id, finding->id);
    put_line(out, "", finding->message);
    for (size_t i = 0; i < MIN(places.len, MOST_LINES); i++) {
        Evidence place = places.at[i];
        Str where = fmt(arena, place.line ? "{}:{}" : "{}",
                        display_path(report->loadout, place.file), place.line);
        if (place.text.len || places.len > 1 || !file.len)
            put_line(out, "%0A",
                     place.is_bare
                         ? place.text
                         : fmt(arena, place.text.len ? "{}: {}" : "{}", where, place.text));
    }
    for (size_t i = 0; i < MIN(finding->fixes.len, MOST_LINES); i++)
        put_line(out, "%0Afix: ", finding->fixes.at[i].text);
    buf_char(out, '\n');
}

Str render_github(Arena *arena, const Report *report)
{
    Buf out = buf_new(arena);
    FOR_EACH (finding, report->active)
        put_annotation(&out, report, finding);
    return buf_str(&out);
}
