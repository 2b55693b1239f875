// Gathers the text around a match, by which mention.c judges whether it is only talked about.
#include "threat/pass.h"
#include "threat/wraps.h"

enum { LIST_REACH = 2000 };

static bool is_list_item(Str line)
{
    line = str_skip(line, str_span(line, " \t"));
    return !line.len || is_one_of(line.ptr[0], "-*+|\"`" DIGITS);
}

// The text is parsed only if a match needs to know this, and at most once.
const MarkdownPart *code_block_at(Pass *p, size_t at)
{
    if (!p->is_parsed) {
        MarkdownParts parts = markdown_parse(p->arena, str_skip(p->text, p->frontmatter));
        FOR_EACH (part, parts)
            if (markdown_is_code(part.kind) && part.kind != MARKDOWN_CODE_SPAN)
                PUSH(p->arena, p->code_blocks, part);
    }
    p->is_parsed = true;
    for (size_t low = 0, high = p->code_blocks.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        const MarkdownPart *block = &p->code_blocks.at[middle];
        if (at < p->frontmatter + block->span.start)
            high = middle;
        else if (at > p->frontmatter + block->span.end)
            low = middle + 1;
        else
            return block;
    }
    return NULL;
}

static bool opens_code_block(Pass *p, Str line)
{
    if (!(p->kind & IN_PROSE) || (!str_has(line, "```") && !str_has(line, "~~~")))
        return false;
    size_t fence = (size_t)(line.ptr - p->text.ptr);
    const MarkdownPart *block = code_block_at(p, fence);
    return block && block->kind == MARKDOWN_FENCED_CODE &&
           p->frontmatter + block->span.start == fence;
}

// Takes the last line, and its line feed, off `text`.
static Str pop_line(Str *text)
{
    str_eat_end(text, "\n");
    Str line = str_skip(*text, str_find_last(*text, '\n') + 1);
    text->len -= line.len;
    return line;
}

// For a list item or the start of a code block, the line that introduces it: the nearest above that
// is not blank, a fence or a list item.
static Str introduction(Pass *p, Span lines)
{
    Str above = str_take(p->text, lines.start);
    above = str_skip(above, above.len - MIN(above.len, LIST_REACH));
    Str above_fence = above;
    if (opens_code_block(p, pop_line(&above_fence)))
        above = above_fence;
    else if (!is_list_item(span_text(p->text, lines)))
        return S("");
    while (above.len) {
        Str line = pop_line(&above);
        if (!is_list_item(line) || str_starts(line, "**"))
            return line;
    }
    return S("");
}

static Surroundings surroundings(Pass *p, Subject subject, Span match)
{
    size_t end = MAX(subject.lines.end, subject.lines.start + subject.text.len);
    return (Surroundings){.previous_line = introduction(p, subject.lines),
                          .before = str_take(subject.text, match.start),
                          .after = str_skip(subject.text, match.end),
                          .match = span_text(subject.text, match),
                          .above = str_take(p->text, subject.lines.start),
                          .below = str_skip(p->text, end),
                          .kind = p->kind,
                          .in_frontmatter = subject.lines.start < p->frontmatter};
}

// "Never" may stand at the end of the line above, and a closing quote in the line below.
static Stance stance_in_sentence(Pass *p, const Rule *rule, Span line, Span match)
{
    if (!(p->kind & IN_PROSE) || match.end > line.end)
        return STANCE_USE;
    Span lines = joined_lines(p->text, line, JOIN_SENTENCE);
    if (lines.end - lines.start == line.end - line.start)
        return STANCE_USE;
    Arena scratch = {0};
    Reading joined = unwrap(&scratch, p->text, lines);
    Subject sentence = {.text = buf_str(&joined.text), .lines = lines};
    match = (Span){.start = reading_from_source(&joined, match.start),
                   .end = reading_from_source(&joined, match.end)};
    Stance stance = judge_stance(rule, surroundings(p, sentence, match));
    arena_free(&scratch);
    if (stance != STANCE_USE && code_block_at(p, line.start))
        return STANCE_USE;
    return stance;
}

Stance stance_of_match(Pass *p, const Rule *rule, Subject subject, Span match)
{
    Stance stance = judge_stance(rule, surroundings(p, subject, match));
    if (stance == STANCE_NONE || subject.joined || rule->spans_lines)
        return stance;
    Span in_text = {.start = subject.lines.start + match.start,
                    .end = subject.lines.start + match.end};
    Stance in_sentence = stance_in_sentence(p, rule, subject.lines, in_text);
    return MIN(stance, in_sentence);
}
