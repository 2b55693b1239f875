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

static Str import_target(Arena *arena, Str rest, const ImportRules *rules)
{
    if (!rules->reads_like_markdown)
        return str_take(rest, str_span_not(rest, " \t"));
    size_t end = str_span_not(rest, " \t#");
    while (str_ends(str_take(rest, end + 1), "\\ "))
        end += 1 + str_span_not(str_skip(rest, end + 1), " \t#");
    return str_replace(arena, str_take(rest, end), "\\ ", S(" "));
}

static bool starts_import(Str line, size_t at, const ImportRules *rules)
{
    if (line.ptr[at] != '@')
        return false;
    return at == 0 || is_space(line.ptr[at - 1]) || is_one_of(line.ptr[at - 1], rules->may_follow);
}

Imports find_imports(Arena *arena, const Document *document, const ImportRules *rules)
{
    Imports imports = {0};
    if (!str_has(document->text, "@"))
        return imports;
    Map seen = {0};
    size_t number = 0;
    FOR_EACH_FIELD (line, blanked_text(arena, document, rules), '\n') {
        number++;
        for (size_t at = 0; at < line.len; at++) {
            if (!starts_import(line, at, rules))
                continue;
            Str target = import_target(arena, str_skip(line, at + 1), rules);
            at += target.len;
            while (target.len && is_one_of(target.ptr[target.len - 1], rules->may_precede))
                target.len--;
            if (target.len && map_add(arena, &seen, target))
                PUSH(arena, imports, (Import){.target = target, .line = number});
        }
    }
    return imports;
}
