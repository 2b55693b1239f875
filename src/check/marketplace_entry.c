// Goes through the entries of a marketplace, and holds the shape of each type of source.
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

static const Shape COMMIT = {
    .name = "40 lower-case hex digits", .kinds = KIND(STRING), .accepts = is_pinned_commit};

static const EntrySourceType SOURCE_TYPES[] = {
    {.name = "github",
     .kind = ENTRY_GIT,
     .fields = FIELDS({"repo", &A_STRING, .required = true}, {"ref", &A_STRING}, {"sha", &COMMIT})},
    {.name = "url",
     .kind = ENTRY_GIT,
     .fields = FIELDS({"url", &A_STRING, .required = true}, {"ref", &A_STRING}, {"sha", &COMMIT})},
    {.name = "git-subdir",
     .kind = ENTRY_GIT,
     .fields = FIELDS({"url", &A_STRING, .required = true},
                      {"path", SHAPE("a path without '..'", KIND(STRING), .accepts = stays_inside),
                       .required = true},
                      {"ref", &A_STRING}, {"sha", &COMMIT})},
    {.name = "npm",
     .kind = ENTRY_NPM,
     .fields =
         FIELDS({"package", &A_STRING, .required = true}, {"version", &A_STRING},
                {"registry", SHAPE("an http or https URL", KIND(STRING), .accepts = is_web_url)})},
    {.name = "archive",
     .kind = ENTRY_ARCHIVE,
     .fields = FIELDS(
         {"url", SHAPE("an https URL that is not local", KIND(STRING), .accepts = is_public_https),
          .required = true},
         {"sha256", SHAPE("64 hex digits", KIND(STRING), .accepts = is_sha256)})},
    {.name = "command",
     .kind = ENTRY_COMMAND,
     .fields = FIELDS(
         {"command",
          SHAPE("at most 500 printable ASCII characters, with no four spaces in a row",
                KIND(STRING), .accepts = is_plain_command),
          .required = true},
         {"timeout", SHAPE("a whole number from 1 to 600", KIND(INTEGER), .accepts = is_timeout)},
         {"mode", SHAPE("copy or link", KIND(STRING), .words = "copy link")})},
    {0},
};

static Str entry_label(Arena *arena, const Value *entry, size_t index)
{
    Str label = utf8_one_line(arena, value_get_text(entry, "name"));
    if (!label.len)
        return fmt(arena, "entry {}", index);
    if (utf8_length(label) > LONGEST_LABEL)
        return fmt(arena, "{}…", utf8_trim(utf8_take(label, LONGEST_LABEL - 1)));
    return label;
}

static const EntrySourceType *source_type(const Value *source)
{
    FOR_ROWS (type, SOURCE_TYPES, name)
        if (str_is(value_get_text(source, "source"), type->name))
            return type;
    return NULL;
}

void marketplace_each_entry(Checker *c, const Manifest *manifest,
                            void judge(const MarketplaceEntry *))
{
    if (manifest->kind != MANIFEST_MARKETPLACE)
        return;
    const Value *root = manifest->config.root;
    Values entries = value_items(value_get(root, "plugins"));
    FOR_EACH (value, entries) {
        const Value *source = value_get(value, "source");
        judge(&(MarketplaceEntry){.c = c,
                                  .manifest = manifest,
                                  .value = value,
                                  .source = source,
                                  .index = value_index,
                                  .label = entry_label(c->arena, value, value_index),
                                  .type = source_type(source),
                                  .folder = marketplace_source(c->arena, root, value)});
    }
}

void entry_report(const MarketplaceEntry *e, const Str *detail, ManifestFault fault)
{
    Arena *arena = e->c->arena;
    if (!failed(fault.error))
        return;
    fault.error.cause = fmt(arena, "in '{}', {}", e->label, fault.error.cause);
    if (!fault.error.line)
        fault.error.line = e->value->line;
    fault.reason = fmt(arena, "{}:{}", fault.reason, e->label);
    if (detail)
        fault.reason = fmt(arena, "{}:{}", fault.reason, *detail);
    manifest_report(e->c, e->manifest, fault);
}
