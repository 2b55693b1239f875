// Markdown through md4c. It reports no positions, but the text that it reports points into its
// input. So each part is found from the first and the last text inside it, and is then widened to
// its lines, fences or backticks.
#include "format/markdown.h"

#include "base/utf8.h"
#include "format/text.h"

#include <md4c.h>

// md4c takes quadratic time on four shapes that no real document has. It is given a copy of the
// same length in which the marks that go beyond these limits are plain letters.
enum {
    MOST_PARAGRAPH_LINES = 1000, // Links are not looked for below that line
    MOST_MARKER_COLUMN = 128,    // Lists and quotes nest no further
    MOST_TABLE_COLUMNS = 64,
    MOST_REFERENCE_GROWTH = 256, // How much longer the text may get if references are expanded
};

static void blank_marks(char *line, size_t from, size_t to, const char *marks)
{
    for (size_t at = from; at < to; at++)
        if (is_one_of(line[at], marks))
            line[at] = 'x';
}

static void limit_line(char *start, Str line, size_t lines_above)
{
    if (lines_above >= MOST_PARAGRAPH_LINES)
        blank_marks(start, 0, line.len, "[");
    if (line.len <= MOST_MARKER_COLUMN)
        return;
    blank_marks(start, MOST_MARKER_COLUMN, str_span(line, " \t>-+*.)" DIGITS), ">-+*.)");
    for (size_t at = 0, pipes = 0; at < line.len; at++)
        if (start[at] == '|' && ++pipes > MOST_TABLE_COLUMNS)
            start[at] = 'x';
}

static Str within_limits(Arena *arena, Str text)
{
    char *copy = (char *)str_c(arena, text);
    // md4c would end a line there, and no line is counted here.
    if (str_has(text, "\r"))
        blank_marks(copy, 0, text.len, "\r");
    bool may_define = str_has(text, "]:");
    size_t lines = 0;
    size_t definition = NOT_FOUND; // Where one may start in this paragraph
    size_t longest_definition = 0;
    FOR_EACH_FIELD (line, text, '\n') {
        size_t start = (size_t)(line.ptr - text.ptr);
        if (!line.len) {
            lines = 0;
            definition = NOT_FOUND;
        }
        limit_line(copy + start, line, lines++);
        if (may_define && definition == NOT_FOUND && str_has(line, "]:"))
            definition = start;
        if (definition != NOT_FOUND)
            longest_definition = MAX(longest_definition, start + line.len - definition);
    }
    if (longest_definition &&
        str_count(text, '[') > MOST_REFERENCE_GROWTH * text.len / longest_definition)
        for (size_t at = 1; at < text.len; at++)
            if (copy[at] == ':' && copy[at - 1] == ']')
                copy[at] = 'x';
    return (Str){copy, text.len};
}

typedef struct {
    Arena *arena;
    Str text, input; // `input` is the copy that md4c reads
    MarkdownParts parts;
    Indexes open;  // The parts that have not ended: a block, and the spans inside it
    size_t placed; // How many of `open` have had text, and so know where they start
    size_t end;    // Of the last text or part
    size_t lists;
    bool starts_item;
    size_t code_lines; // The line ends so far in a code block
    size_t comment;    // Where an unclosed one starts; else NOT_FOUND
} Reader;

// Without the marks of the quotes around it, and without spaces.
static Str line_after(const Reader *r, size_t end)
{
    Str line = span_text(r->text, (Span){end + 1, text_line_end(r->text, end + 1)});
    return utf8_trim(str_skip(line, str_span(line, " \t>")));
}

static MarkdownPart *open_part(Reader *r, MarkdownKind kind, const MD_ATTRIBUTE *text)
{
    MarkdownPart part = {.kind = kind, .span = {NOT_FOUND, NOT_FOUND}, .level = r->lists};
    if (text)
        part.text = str_copy(r->arena, (Str){text->text, text->size});
    PUSH(r->arena, r->open, r->parts.len);
    PUSH(r->arena, r->parts, part);
    return &LAST(r->parts);
}

static MarkdownPart *close_part(Reader *r)
{
    MarkdownPart *part = &r->parts.at[r->open.at[--r->open.len]];
    r->placed = MIN(r->placed, r->open.len);
    part->span.end = r->end;
    return part;
}

// md4c reports no paragraph inside an item of a tight list.
static void ensure_block(Reader *r)
{
    if (!r->open.len)
        open_part(r, r->starts_item ? MARKDOWN_LIST_ITEM : MARKDOWN_PARAGRAPH, NULL);
    r->starts_item = false;
}

// The opening fence is found by counting lines back from the first code, or, in a block with no
// code, by looking ahead from the last part.
static void place_fences(Reader *r, MarkdownPart *block, char mark)
{
    Str fence = mark == '`' ? S("```") : S("~~~");
    if (block->span.start == NOT_FOUND) {
        size_t ahead = str_find(str_skip(r->text, r->end), fence);
        if (ahead == NOT_FOUND)
            return;
        block->span.start = text_line_start(r->text, r->end + ahead);
    }
    size_t end = text_line_end(r->text, block->span.start);
    for (size_t i = 0; i < r->code_lines; i++)
        end = text_line_end(r->text, end + 1);
    Str closing = line_after(r, end);
    if (closing.len >= fence.len && str_count(closing, mark) == closing.len)
        end = text_line_end(r->text, end + 1);
    block->span.end = end;
}

static void place_heading(const Reader *r, MarkdownPart *heading)
{
    Str lines = span_text(r->text, heading->span);
    Str title = str_skip(lines, str_span(lines, " \t>"));
    if (!str_starts(title, "#") && str_all(line_after(r, heading->span.end), "=-"))
        heading->span.end = text_line_end(r->text, heading->span.end + 1);
    title = utf8_trim(str_skip(title, str_span(title, "#")));
    Str unclosed = title;
    while (str_eat_end(&unclosed, "#"))
        continue;
    heading->text = str_ends(unclosed, " ") ? utf8_trim(unclosed) : title;
}

static void close_block(Reader *r, char fence_mark)
{
    r->comment = NOT_FOUND;
    if (!r->open.len)
        return;
    MarkdownPart *block = close_part(r);
    if (fence_mark) {
        place_fences(r, block, fence_mark);
    } else if (block->span.start != NOT_FOUND) {
        block->span =
            (Span){text_line_start(r->text, block->span.start), text_line_end(r->text, r->end)};
        if (block->kind == MARKDOWN_HEADING)
            place_heading(r, block);
        // A table with no body ends with its row of dashes, which is no text.
        if (block->kind == MARKDOWN_TABLE && !str_has(span_text(r->text, block->span), "\n"))
            block->span.end = text_line_end(r->text, block->span.end + 1);
    }
    r->end = block->span.end;
}

static bool is_inside_table(MD_BLOCKTYPE type)
{
    return type == MD_BLOCK_THEAD || type == MD_BLOCK_TBODY || type == MD_BLOCK_TR ||
           type == MD_BLOCK_TH || type == MD_BLOCK_TD;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *reader)
{
    Reader *r = reader;
    if (is_inside_table(type))
        return 0;
    close_block(r, 0);
    const MD_BLOCK_CODE_DETAIL *code = detail;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        r->lists++;
    else if (type == MD_BLOCK_P)
        ensure_block(r);
    else if (type == MD_BLOCK_H)
        open_part(r, MARKDOWN_HEADING, NULL)->level = ((const MD_BLOCK_H_DETAIL *)detail)->level;
    else if (type == MD_BLOCK_CODE && code->fence_char)
        open_part(r, MARKDOWN_FENCED_CODE, &code->info);
    else if (type == MD_BLOCK_CODE)
        open_part(r, MARKDOWN_INDENTED_CODE, NULL);
    else if (type == MD_BLOCK_TABLE)
        open_part(r, MARKDOWN_TABLE, NULL);
    else if (type == MD_BLOCK_HTML)
        open_part(r, MARKDOWN_HTML, NULL);
    r->starts_item = type == MD_BLOCK_LI;
    r->code_lines = 0;
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *reader)
{
    Reader *r = reader;
    if (type == MD_BLOCK_CODE)
        close_block(r, ((const MD_BLOCK_CODE_DETAIL *)detail)->fence_char);
    else if (!is_inside_table(type))
        close_block(r, 0);
    r->lists -= type == MD_BLOCK_UL || type == MD_BLOCK_OL;
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *reader)
{
    ensure_block(reader);
    if (type == MD_SPAN_CODE)
        open_part(reader, MARKDOWN_CODE_SPAN, NULL);
    else if (type == MD_SPAN_A)
        open_part(reader, MARKDOWN_LINK, &((const MD_SPAN_A_DETAIL *)detail)->href);
    else if (type == MD_SPAN_IMG)
        open_part(reader, MARKDOWN_LINK, &((const MD_SPAN_IMG_DETAIL *)detail)->src);
    return 0;
}

static void widen_to_backticks(Reader *r, MarkdownPart *code)
{
    Span *span = &code->span;
    code->text = span_text(r->text, *span);
    span->start = str_find_last(str_take(r->text, span->start), '`') + 1;
    span->end += str_span_not(str_skip(r->text, span->end), "`");
    while (span->start && r->text.ptr[span->start - 1] == '`' &&
           str_at(r->text, span->end) == '`') {
        span->start--;
        span->end++;
    }
    r->end = span->end;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *reader)
{
    (void)detail;
    if (type != MD_SPAN_CODE && type != MD_SPAN_A && type != MD_SPAN_IMG)
        return 0;
    MarkdownPart *part = close_part(reader);
    if (type == MD_SPAN_CODE && part->span.start != NOT_FOUND)
        widen_to_backticks(reader, part);
    return 0;
}

// HTML comes a line at a time, and one line of a block may hold several comments.
static void find_comments(Reader *r, Span html)
{
    for (size_t at = html.start, found;;) {
        Str mark = r->comment == NOT_FOUND ? S("<!--") : S("-->");
        found = str_find(span_text(r->text, (Span){at, html.end}), mark);
        if (found == NOT_FOUND)
            return;
        at += found;
        if (r->comment == NOT_FOUND) {
            r->comment = at;
            continue;
        }
        at += mark.len;
        PUSH(r->arena, r->parts,
             (MarkdownPart){.kind = MARKDOWN_COMMENT, .span = {r->comment, at}});
        r->comment = NOT_FOUND;
    }
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *reader)
{
    Reader *r = reader;
    ensure_block(r);
    // Line ends and the indentation of code are md4c's own strings.
    size_t start = (uintptr_t)text - (uintptr_t)r->input.ptr;
    if (start >= r->input.len) {
        r->code_lines += size == 1 && text[0] == '\n';
        return 0;
    }
    for (; r->placed < r->open.len; r->placed++) {
        MarkdownPart *part = &r->parts.at[r->open.at[r->placed]];
        part->span.start = start;
        if (part->kind != MARKDOWN_FENCED_CODE)
            continue;
        part->span.start = text_line_start(r->text, start);
        for (size_t i = 0; i <= r->code_lines && part->span.start; i++)
            part->span.start = text_line_start(r->text, part->span.start - 1);
    }
    r->end = start + size;
    if (type == MD_TEXT_HTML)
        find_comments(r, (Span){start, r->end});
    return 0;
}

static int by_start(const void *a, const void *b)
{
    return ORDER(((const MarkdownPart *)a)->span.start, ((const MarkdownPart *)b)->span.start);
}

static bool is_block(MarkdownKind kind)
{
    return kind != MARKDOWN_CODE_SPAN && kind != MARKDOWN_COMMENT && kind != MARKDOWN_LINK;
}

// Drops the parts that had no text, and gives the others their lines.
static MarkdownParts finish(Reader *r)
{
    SORT(r->parts, by_start);
    while (r->parts.len && LAST(r->parts).span.start == NOT_FOUND)
        r->parts.len--;
    size_t line = 1;
    size_t counted = 0;
    MarkdownPart *last_block = NULL;
    for (size_t i = 0; i < r->parts.len; i++) {
        MarkdownPart *part = &r->parts.at[i];
        line += str_count(span_text(r->text, (Span){counted, part->span.start}), '\n');
        counted = part->span.start;
        part->line = line;
        if (!is_block(part->kind))
            continue;
        // A fence that its list item left open may have taken the next block's for its own.
        if (last_block && last_block->span.end >= counted)
            last_block->span.end = MAX(counted, last_block->span.start + 1) - 1;
        last_block = part;
    }
    return r->parts;
}

MarkdownParts markdown_parse(Arena *arena, Str text)
{
    Arena scratch = {0};
    Reader reader = {.arena = arena, .text = text, .input = within_limits(&scratch, text)};
    MD_PARSER parser = {
        .flags = MD_FLAG_TABLES,
        .enter_block = enter_block,
        .leave_block = leave_block,
        .enter_span = enter_span,
        .leave_span = leave_span,
        .text = add_text,
    };
    md_parse(reader.input.ptr, (MD_SIZE)text.len, &parser, &reader);
    arena_free(&scratch);
    return finish(&reader);
}
