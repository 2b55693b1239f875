// An import is a word that starts with an @, outside code. The parts that do not count are blanked
// out first, so that offsets and lines stay. Agents differ in the punctuation that may touch an
// import, and in whether they read the file as Markdown.
#include "resolve/imports.h"

#include "base/map.h"
#include "format/markdown.h"
#include "model/rules/instructions.h"

Str without_html_comments(Arena *arena, Str body)
{
    if (!str_has(body, "<!--"))
        return body;
    Splices comments = {0};
    MarkdownParts parts = markdown_parse(arena, body);
    FOR_EACH (part, parts)
        if (part.kind == MARKDOWN_COMMENT)
            PUSH(arena, comments, (Splice){.span = part.span});
    return splices_apply(arena, body, comments);
}

static bool hides_imports(MarkdownKind kind, const ImportRules *rules)
{
    if (kind == MARKDOWN_COMMENT || kind == MARKDOWN_INDENTED_CODE)
        return rules->reads_like_markdown;
    return markdown_is_code(kind);
}

// The text with blanks for its comments, and a backtick for each @ in code.
static Str blanked_text(Arena *arena, const Document *document, const ImportRules *rules)
{
    Buf text = buf_new(arena);
    buf_grow(&text, document->text.len);
    buf_add(&text, document->text);
    char *body = text.ptr + (document->text.len - document->body.len);
    MarkdownParts parts = markdown_parse(arena, document->body);
    FOR_EACH (part, parts) {
        if (!hides_imports(part.kind, rules))
            continue;
        for (size_t at = part.span.start; at < part.span.end; at++)
            if (part.kind == MARKDOWN_COMMENT && body[at] != '\n')
                body[at] = ' ';
            else if (body[at] == '@')
                body[at] = '`';
    }
    return buf_str(&text);
}

#define OPENING_MARKS "*_[(>\"':"
#define CLOSING_MARKS "*_])\"'.,;:!?"

static Str without_marks(Str word, const char *marks)
{
    while (word.len && is_one_of(word.ptr[word.len - 1], marks))
        word.len--;
    return word;
}

// Without a "#part", a closing tag, or the address of a link whose text it is.
static Str bare_path(Str word)
{
    word = str_take(word, str_find(word, S("](")));
    word = str_take(word, str_find(word, S("</")));
    return str_take(word, str_span_not(word, "#"));
}

static Str first_word(Str rest, const ImportRules *rules)
{
    size_t end = str_span_not(rest, " \t");
    while (rules->reads_like_markdown && end < rest.len && str_ends(str_take(rest, end + 1), "\\ "))
        end += 1 + str_span_not(str_skip(rest, end + 1), " \t");
    return str_take(rest, end);
}

// The punctuation that may touch an import on one line.
typedef struct {
    const char *before, *after;
} Marks;

// To a reader of Markdown, emphasis and links are no part of the text. A lone mark is.
static Marks marks_on(Arena *arena, Str line, const ImportRules *rules)
{
    if (!rules->reads_like_markdown)
        return (Marks){.before = rules->may_follow, .after = rules->may_precede};
    Buf markup = buf_new(arena);
    if (str_count(line, '*') > 1)
        buf_char(&markup, '*');
    if (str_count(line, '_') > 1)
        buf_char(&markup, '_');
    if (str_has(line, "]("))
        buf_char(&markup, '[');
    return (Marks){.before = str_c(arena, fmt(arena, "{}{}", rules->may_follow, buf_str(&markup))),
                   .after = str_c(arena, fmt(arena, "{}{}", rules->may_precede, buf_str(&markup)))};
}

static Import read_import(Arena *arena, Str word, const ImportRules *rules, Marks marks)
{
    Str bare = str_replace(arena, bare_path(word), "\\ ", S(" "));
    if (rules->reads_like_markdown)
        word = str_take(bare, str_span_not(bare, "\\"));
    return (Import){.target = without_marks(word, marks.after),
                    .meant = without_marks(bare, CLOSING_MARKS)};
}

typedef struct {
    const ImportRules *rules;
    Imports imports;
    Map seen, spoiled; // Their targets
} Finder;

static void add_imports_of(Arena *arena, Str line, size_t number, Finder *finder)
{
    const ImportRules *rules = finder->rules;
    if (!str_has(line, "@"))
        return;
    Marks marks = marks_on(arena, line, rules);
    size_t indent = str_span(line, " \t-*+>");
    for (size_t at = 0; at < line.len; at++) {
        char before = (char)(at ? line.ptr[at - 1] : ' ');
        if (line.ptr[at] != '@' || !(is_space(before) || is_one_of(before, OPENING_MARKS)))
            continue;
        Str rest = str_skip(line, at + 1);
        Str word = first_word(rest, rules);
        Import import = read_import(arena, word, rules, marks);
        import.rest = rest;
        import.line = number;
        import.stands_alone =
            at == indent && str_span(str_skip(rest, word.len), " \t") == rest.len - word.len;
        if (!is_space(before) && !is_one_of(before, marks.before))
            import.spoiler = before;
        at += word.len;
        if (!import.meant.len || (rules->may_start && !is_one_of(word.ptr[0], rules->may_start)))
            continue;
        if (map_add(arena, import.spoiler ? &finder->spoiled : &finder->seen,
                    str_has(word, "\\") ? word : import.target))
            PUSH(arena, finder->imports, import);
    }
}

Imports find_imports(Arena *arena, const Document *document, const ImportRules *rules)
{
    Finder finder = {.rules = rules};
    if (!str_has(document->text, "@"))
        return finder.imports;
    size_t number = 0;
    FOR_EACH_FIELD (line, blanked_text(arena, document, rules), '\n')
        add_imports_of(arena, line, ++number, &finder);
    return finder.imports;
}
