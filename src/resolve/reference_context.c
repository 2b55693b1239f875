// Decides by the text around it whether a reference is meant to lead somewhere. Markdown says what
// is a link and what is code. The words of its sentence, of its heading and of the line that leads
// into its list say whether it is an example, a file to be made, or one that need not exist.
#include "resolve/reference_text.h"

#include "base/map.h"
#include "base/path.h"
#include "format/markdown.h"
#include "format/text.h"

enum { LONGEST_CONTEXT = 300 };

#define PLACEHOLDER_WORDS \
    "foo bar baz qux xxx xyz my your yyyy nnn nnnn name filename some something whatever"
#define PLACEHOLDER_NAMES "abc example sample placeholder file url link x y n"

// These count before a reference, or in what leads into its list.
#define EXAMPLE_WORDS "e.g eg example examples such like instance imagine suppose hypothetical"
#define MAKING_WORDS                                                                             \
    "add create creates creating generate generates generating write writes writing save saves " \
    "output outputs produce produces emit emits scaffold new copy rename move becomes put place"
#define NEGATIONS "never not don't no delete remove"
// These count anywhere in its sentence.
#define MADE_WORDS "created generated written saved produced copied renamed moved"
#define ABSENCE_WORDS                                                                          \
    "optional optionally exists exist present available absent missing removed deleted would " \
    "former formerly previously legacy old longer gitignored ignored upstream"

#define EXAMPLE_HEADINGS "example examples template templates sample output outputs"
#define SHELLS "bash sh shell zsh console terminal powershell"

// "phaseN.md"
static bool has_numeral_placeholder(Str path)
{
    Str stem = path_stem(path_name(path));
    return stem.len > 1 && is_one_of(stem.ptr[stem.len - 1], "NX") &&
           !is_upper(stem.ptr[stem.len - 2]);
}

bool is_placeholder(Str path)
{
    if (str_has(path, "...") || str_has(path, "…") || str_has(path, "path/to") ||
        str_has(path, "XX") || str_has(path, "YYYY") || has_numeral_placeholder(path) ||
        str_any(path, "*<>{}|\\^\n"))
        return true;
    FOR_EACH_FIELD (name, path, '/')
        if (str_in_nocase(path_stem(name), PLACEHOLDER_NAMES))
            return true;
    for (Str rest = path; rest.len;) {
        size_t length = 1 + str_span(str_skip(rest, 1), is_upper(str_at(rest, 1)) ? UPPER : LOWER);
        if (!is_alnum(rest.ptr[0]))
            length = 1;
        if (!is_digit(str_at(rest, length)) &&
            str_in_nocase(str_take(rest, length), PLACEHOLDER_WORDS))
            return true;
        rest = str_skip(rest, length);
    }
    return false;
}

// A part of a path is no word.
static bool has_word(Str text, const char *words)
{
    while (text.len) {
        size_t length = 0;
        while (is_alnum(str_at(text, length)) || is_one_of(str_at(text, length), "'._/-"))
            length++;
        Str word = str_take(text, length);
        str_eat_end(&word, ".");
        if (word.len && str_in_nocase(word, words))
            return true;
        text = str_skip(text, length + 1);
    }
    return false;
}

static bool ends_sentence(Str text, size_t at)
{
    return text.ptr[at] == '.' && is_space(str_at(text, at + 1)) &&
           !str_ends(str_take(text, at), "e.g");
}

// Within a table or code, its line.
static Span sentence_around(Str text, MarkdownPart block, Span span)
{
    bool is_prose = block.kind == MARKDOWN_PARAGRAPH || block.kind == MARKDOWN_LIST_ITEM;
    size_t first = MAX(block.span.start, span.start - MIN(span.start, LONGEST_CONTEXT));
    size_t last = MIN(block.span.end, span.end + LONGEST_CONTEXT);
    while (span.start > first && !ends_sentence(text, span.start - 1) &&
           (is_prose || text.ptr[span.start - 1] != '\n'))
        span.start--;
    while (span.end < last && !ends_sentence(text, span.end) &&
           (is_prose || text.ptr[span.end] != '\n'))
        span.end++;
    return span;
}

// Where the parts that have been passed leave the reader.
typedef struct {
    Str text;
    MarkdownPart block, code, link, comment; // The last of each
    size_t example_level;                    // Of the heading that began examples; 0 outside them
    Str lead_in;                             // The line that introduces this list or code
    size_t lead_in_level;
} Position;

static Str last_line(Str text)
{
    text = str_skip(text, text.len - MIN(text.len, LONGEST_CONTEXT));
    return str_skip(text, str_find_last(text, '\n') + 1);
}

static void enter_block(Position *at, MarkdownPart block)
{
    Str before = last_line(span_text(at->text, at->block.span));
    bool is_prose = at->block.kind == MARKDOWN_PARAGRAPH || at->block.kind == MARKDOWN_LIST_ITEM;
    bool is_under = block.level > at->block.level || markdown_is_code(block.kind) ||
                    block.kind == MARKDOWN_TABLE;
    if (block.kind != MARKDOWN_LIST_ITEM || block.level < at->lead_in_level)
        at->lead_in = S("");
    if (is_prose && is_under && block.kind != MARKDOWN_HEADING &&
        (str_ends(before, ":") || str_ends(before, ":**"))) {
        at->lead_in = before;
        at->lead_in_level = block.level;
    }
    at->block = block;
    if (block.kind != MARKDOWN_HEADING || (at->example_level && block.level > at->example_level))
        return;
    at->example_level = block.level > 1 && has_word(block.text, EXAMPLE_HEADINGS) ? block.level : 0;
}

static void pass_part(Position *at, MarkdownPart part)
{
    if (part.kind == MARKDOWN_CODE_SPAN)
        at->code = part;
    else if (part.kind == MARKDOWN_LINK)
        at->link = part;
    else if (part.kind == MARKDOWN_COMMENT)
        at->comment = part;
    else
        enter_block(at, part);
}

static bool is_in(MarkdownPart part, Span span)
{
    return part.span.start <= span.start && span.start < part.span.end;
}

static bool is_in_commands(const Position *at, Span span)
{
    MarkdownPart block = at->block;
    return is_in(at->code, span) || (block.kind == MARKDOWN_FENCED_CODE && is_in(block, span) &&
                                     (!block.text.len || str_in(block.text, SHELLS)));
}

static bool markdown_agrees(const Position *at, ReferenceKind kind, Span span)
{
    if (is_in(at->comment, span))
        return false;
    bool is_in_block_of_code = is_in(at->block, span) && (markdown_is_code(at->block.kind) ||
                                                          at->block.kind == MARKDOWN_HTML);
    if (kind == REFERENCE_LINK)
        return !is_in_block_of_code && !is_in(at->code, span);
    // The label of a link is judged by where the link leads.
    if (kind == REFERENCE_PATH)
        return is_in(at->code, span) && !is_in(at->link, span);
    return is_in_commands(at, span);
}

typedef enum { MEANT, NOT_MEANT_HERE, MADE_BY_THE_AGENT } Intent;

static Intent intent_of(const Position *at, const Reference *reference, Span span)
{
    if (reference->staleness != STALE_MISSING)
        return MEANT;
    Span around = sentence_around(at->text, at->block, span);
    Str before = span_text(at->text, (Span){around.start, span.start});
    Str sentence = span_text(at->text, around);
    // A link is meant to be followed, even to an example, unless it shows how links are written.
    if (reference->kind == REFERENCE_LINK)
        return str_has(before, "Example: [") || has_word(before, "e.g") ? NOT_MEANT_HERE : MEANT;
    if (str_has(sentence, "that repo") || str_has(sentence, "other repo"))
        return NOT_MEANT_HERE;
    if (at->example_level || has_word(before, EXAMPLE_WORDS) ||
        has_word(at->lead_in, EXAMPLE_WORDS))
        return NOT_MEANT_HERE;
    if (reference->kind != REFERENCE_PATH)
        return has_word(before, NEGATIONS) || has_word(sentence, ABSENCE_WORDS) ? NOT_MEANT_HERE
                                                                                : MEANT;
    if (has_word(before, MAKING_WORDS) || has_word(sentence, MADE_WORDS) ||
        has_word(at->lead_in, MAKING_WORDS " " MADE_WORDS))
        return MADE_BY_THE_AGENT;
    if (has_word(before, NEGATIONS) || has_word(sentence, ABSENCE_WORDS) ||
        has_word(at->lead_in, NEGATIONS " " ABSENCE_WORDS))
        return NOT_MEANT_HERE;
    return MEANT;
}

References confirm_references(Arena *arena, const Document *document, References references)
{
    Str text = document->text;
    size_t body = body_start(document);
    Arena scratch = {0};
    // What follows the block of the last reference cannot change its meaning.
    size_t end = references.len ? LAST(references).span.end : body;
    end += MIN(text.len - end, str_find(str_skip(text, end), S("\n\n")));
    Position at = {.text = span_text(text, (Span){body, end})};
    MarkdownParts parts = markdown_parse(&scratch, at.text);
    References meant = {0};
    Map made = {0};
    size_t next = 0;
    FOR_EACH (reference, references) {
        Span span = {reference.span.start - body, reference.span.end - body};
        for (; next < parts.len && parts.at[next].span.start <= span.start; next++)
            pass_part(&at, parts.at[next]);
        if (!markdown_agrees(&at, reference.kind, span))
            continue;
        Intent intent = intent_of(&at, &reference, span);
        if (intent == MADE_BY_THE_AGENT)
            map_add(&scratch, &made, reference.target);
        if (intent == MEANT)
            PUSH(&scratch, meant, reference);
    }
    References confirmed = {0};
    size_t line = 1;
    size_t counted = 0;
    FOR_EACH (reference, meant) {
        line += str_count(span_text(text, (Span){counted, reference.span.start}), '\n');
        counted = reference.span.start;
        reference.line = line;
        if (reference.kind == REFERENCE_LINK || !map_get(&made, reference.target))
            PUSH(arena, confirmed, reference);
    }
    arena_free(&scratch);
    return confirmed;
}
