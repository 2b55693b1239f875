// GitHub Actions workflow commands: one line a finding, which becomes an annotation.
#include "format/url.h"
#include "render/formats.h"

enum { LONGEST_LINE = 600, MOST_LINES = 10, MOST_WHOLE = 60 };

// The runner ends a message at a line end, and a property at ':' or ','.
static void put_encoded(Buf *out, Str text, const char *special)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (is_one_of(c, special))
            buf_add(out, percent_encoded(out->arena, (Str){&c, 1}, ""));
        else
            buf_char(out, c);
    }
}

static void put_line(Buf *out, const char *before, Str text)
{
    buf_add(out, str(before));
    put_encoded(out, excerpt(out->arena, text, LONGEST_LINE), "%");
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
    size_t most = finding->whole_lines ? MOST_WHOLE : MOST_LINES;
    for (size_t i = 0; i < MIN(places.len, most); i++)
        if (places.at[i].text.len || places.len > 1 || !file.len)
            put_line(out, "%0A", evidence_line(report->loadout, places.at[i]));
    if (finding->whole_lines && places.len > most)
        PUT(out, "%0Aand {n} more", places.len - most);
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
