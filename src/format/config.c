// Reads a settings file with the most forgiving parser, and then holds it to the syntax that its
// agent accepts. So loadout can say what the agent loses.
#include "format/config.h"

#include "base/file.h"
#include "format/json.h"
#include "format/limits.h"
#include "format/text.h"
#include "format/toml.h"

// What the file uses that its agent does not accept.
static Error check_extensions(Json json, Syntax syntax)
{
    if (json.has_bom && !(syntax & SYNTAX_BOM))
        return (Error){.cause = S("it starts with a byte order mark (BOM)"), .line = 1};
    if (json.comment_line && !(syntax & SYNTAX_COMMENTS))
        return (Error){.cause = S("a comment, which plain JSON does not allow"),
                       .line = json.comment_line};
    if (json.trailing_comma_line && !(syntax & SYNTAX_TRAILING_COMMAS))
        return (Error){.cause = S("a trailing comma, which plain JSON does not allow"),
                       .line = json.trailing_comma_line};
    return (Error){0};
}

static Config parse_json(Arena *arena, Str bytes, Syntax syntax)
{
    Json json = json_parse(arena, bytes);
    if (json.is_empty && (syntax & SYNTAX_EMPTY))
        return (Config){.meant = value_map(arena)};
    if (!json.root)
        return (Config){.error = json.error};
    if (json.root->kind != VALUE_MAP)
        return (Config){.error.cause =
                            fmt(arena, "it holds {}, not an object", value_describe(json.root))};
    return (Config){.meant = json.root, .error = check_extensions(json, syntax)};
}

Config config_parse(Arena *arena, Str bytes, Syntax syntax)
{
    Config config = {0};
    const char *encoding = text_wide_encoding(bytes);
    Str text = encoding ? text_decode(arena, bytes) : bytes;
    if (syntax == SYNTAX_TOML)
        config.meant = toml_parse(arena, text, &config.error);
    else
        config = parse_json(arena, text, syntax);
    if (encoding)
        config.error = (Error){.cause = fmt(arena, "it is saved as {}, not UTF-8", encoding),
                               .kind = ERROR_ENCODING};
    if (!failed(config.error))
        config.root = config.meant;
    config.text = bytes;
    config.syntax = syntax;
    return config;
}

Config config_read(Arena *arena, const Overlay *overlay, Str path, Syntax syntax)
{
    FileContent file = file_read(arena, overlay, path, MAX_CONFIG_BYTES);
    if (file.missing)
        return (Config){.path = path, .syntax = syntax};
    Config config = {.error = file.error, .syntax = syntax};
    if (!failed(file.error))
        config = config_parse(arena, file.bytes, syntax);
    config.path = path;
    config.exists = true;
    return config;
}

static size_t string_length(Str text)
{
    size_t at = 1;
    while (at < text.len && text.ptr[at] != '"')
        at += text.ptr[at] == '\\' ? 2 : 1;
    return at + 1;
}

static bool closes_next(Str rest)
{
    for (size_t skipped = 1; skipped; rest = str_skip(rest, skipped))
        skipped = str_span(rest, " \t\r\n") + json_comment_length(rest);
    return is_one_of(str_at(rest, 0), "]}");
}

// With the blanks before it, and with its line end if it has the line to itself.
static Span comment_span(Str text, size_t start, size_t length, size_t earliest)
{
    Span span = {.start = start, .end = start + length};
    while (span.start > earliest && is_one_of(text.ptr[span.start - 1], " \t"))
        span.start--;
    Str rest = str_skip(text, span.end);
    if ((!span.start || text.ptr[span.start - 1] == '\n') &&
        (str_eat(&rest, "\n") || str_eat(&rest, "\r\n")))
        span.end = text.len - rest.len;
    return span;
}

Splices config_refused_parts(Arena *arena, const Config *config)
{
    Str text = config->text;
    Splices splices = {0};
    if (str_starts(text, BOM) && !(config->syntax & SYNTAX_BOM))
        PUSH(arena, splices, (Splice){.span.end = strlen(BOM)});
    for (size_t at = 0; at < text.len;) {
        Str rest = str_skip(text, at);
        size_t comment = json_comment_length(rest);
        size_t earliest = splices.len ? LAST(splices).span.end : 0;
        if (comment && !(config->syntax & SYNTAX_COMMENTS))
            PUSH(arena, splices, (Splice){.span = comment_span(text, at, comment, earliest)});
        else if (rest.ptr[0] == ',' && !(config->syntax & SYNTAX_TRAILING_COMMAS) &&
                 closes_next(str_skip(rest, 1)))
            PUSH(arena, splices, (Splice){.span = {.start = at, .end = at + 1}});
        at += rest.ptr[0] == '"' ? string_length(rest) : MAX(comment, 1);
    }
    return splices;
}
