#include "check/marketplace_entry.h"

#include "base/utf8.h"
#include "format/url.h"

enum { LONGEST_LABEL = 80, LONGEST_COMMAND = 500, LONGEST_TIMEOUT = 600 };

bool is_pinned_commit(Str text)
{
    return text.len == 40 && str_all(text, DIGITS "abcdef");
}

static bool is_sha256(Str text)
{
    return text.len == 64 && str_all(text, DIGITS "abcdefABCDEF");
}

static bool is_web_url(Str text)
{
    return str_in_nocase(url_parse(text).scheme, "http https");
}

static bool is_public_https(Str text)
{
    Url url = url_parse(text);
    return str_eq_nocase(url.scheme, S("https")) && !url_is_local(url) &&
           !str_starts(url.host, "127.") && !str_starts(url.host, "169.254.");
}

static bool stays_inside(Str path)
{
    return !has_parent_segment(path);
}

static bool is_plain_command(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] < ' ' || (unsigned char)text.ptr[i] > '~')
            return false;
    return text.len <= LONGEST_COMMAND && !str_has(text, "    ");
}

static bool is_timeout(Str digits)
{
    size_t seconds = str_to_count(digits);
    return seconds >= 1 && seconds <= LONGEST_TIMEOUT;
}

static const Shape COMMIT = {"40 lower-case hex digits", KIND(STRING), .accepts = is_pinned_commit};

static const SourceType SOURCE_TYPES[] = {
    {"github", FIELDS({"repo", &A_STRING, true}, {"ref", &A_STRING}, {"sha", &COMMIT}), true},
    {"url", FIELDS({"url", &A_STRING, true}, {"ref", &A_STRING}, {"sha", &COMMIT}), true},
    {"git-subdir",
     FIELDS({"url", &A_STRING, true},
            {"path", SHAPE("a path without '..'", KIND(STRING), .accepts = stays_inside), true},
            {"ref", &A_STRING}, {"sha", &COMMIT}),
     true},
    {"npm",
     FIELDS({"package", &A_STRING, true}, {"version", &A_STRING},
            {"registry", SHAPE("an http or https URL", KIND(STRING), .accepts = is_web_url)})},
    {"archive",
     FIELDS({"url",
             SHAPE("an https URL that is not local", KIND(STRING), .accepts = is_public_https),
             true},
            {"sha256", SHAPE("64 hex digits", KIND(STRING), .accepts = is_sha256)})},
    {"command",
     FIELDS(
         {"command",
          SHAPE("at most 500 printable ASCII characters, with no four spaces in a row",
                KIND(STRING), .accepts = is_plain_command),
          true},
         {"timeout", SHAPE("a whole number from 1 to 600", KIND(INTEGER), .accepts = is_timeout)},
         {"mode", SHAPE("copy or link", KIND(STRING), .words = "copy link")})},
    {0},
};

void for_each_entry(Checker *c, const Manifest *manifest, void judge(const Entry *))
{
    const Value *root = manifest->kind == MANIFEST_MARKETPLACE ? manifest->config.root : NULL;
    Values entries = value_items(value_get(root, "plugins"));
    FOR_EACH (value, entries) {
        Entry e = {c,           manifest,
                   value,       value_get(value, "source"),
                   value_index, .folder = marketplace_source(c->arena, root, value)};
        e.label = utf8_one_line(c->arena, value_get_text(value, "name"));
        if (utf8_length(e.label) > LONGEST_LABEL)
            e.label = fmt(c->arena, "{}…", utf8_trim(utf8_take(e.label, LONGEST_LABEL - 1)));
        e.label = e.label.len ? e.label : fmt(c->arena, "entry {}", value_index);
        FOR_ROWS (type, SOURCE_TYPES, type)
            e.type = str_is(value_get_text(e.source, "source"), type->type) ? type : e.type;
        judge(&e);
    }
}

Finding *flag_entry(const Entry *e, const char *reason, Str detail, Error fault, Str fix)
{
    Arena *arena = e->c->arena;
    fault.cause = fmt(arena, "in '{}', {}", e->label, fault.cause);
    fault.line = fault.line ? fault.line : e->value->line;
    return report_reason(e->c, e->manifest, fmt(arena, reason, e->label, detail), fault, fix);
}
