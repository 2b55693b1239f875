// Decides from two lines alone whether the second carries on the first. That is Markdown's idea of
// a paragraph, widened to comments, and narrowed where lines are plainly a list without its marks:
// keys with values, or one command after another.
#include "threat/wraps.h"

#include "base/utf8.h"

enum { SENTENCE_LINES = 2, LONGEST_WRAPPED_LINE = 400, LONGEST_LABEL = 32 };

#define COMMANDS \
    "curl wget cat cd cp mv rm ls echo export git gh npm npx pip python python3 node sudo docker"

typedef struct {
    size_t indent, quotes;
    char comment; // '#' or '/'
    bool is_item;
    Str content;
} Line;

static inline Str skip_blanks(Str text)
{
    size_t count = 0;
    while (count < text.len && (text.ptr[count] == ' ' || text.ptr[count] == '\t'))
        count++;
    return str_skip(text, count);
}

static Str trim_end(Str text)
{
    while (text.len && is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

// The size of the list mark that starts the text, if one does.
static inline size_t list_mark(Str text)
{
    char first = str_at(text, 0);
    if (first == '-' || first == '*' || first == '+')
        return str_at(text, 1) == ' ';
    if (!is_digit(first))
        return 0;
    size_t digits = str_span(text, DIGITS);
    if (is_one_of(str_at(text, digits), ".)") && str_at(text, digits + 1) == ' ')
        return digits + 1;
    return 0;
}

static Line read_line(Str text)
{
    Str rest = skip_blanks(text);
    Line line = {.indent = text.len - rest.len};
    for (size_t mark; (mark = list_mark(rest)) || str_at(rest, 0) == '>';) {
        line.is_item |= mark > 0;
        line.quotes += mark == 0;
        rest = skip_blanks(str_skip(rest, MAX(mark, 1)));
    }
    if (str_eat(&rest, "# "))
        line.comment = '#';
    else if (str_eat(&rest, "// "))
        line.comment = '/';
    rest = skip_blanks(rest);
    line.is_item |= line.comment && list_mark(rest);
    line.content = trim_end(rest);
    return line;
}

// A blank line, a heading, a fence, a rule or a table row.
static bool stands_alone(Str content)
{
    if (!content.len)
        return true;
    switch (content.ptr[0]) {
    case '#':
        return true;
    case '|':
        return content.ptr[content.len - 1] == '|';
    case '`':
    case '~':
    case '-':
    case '=':
        return str_at(content, 1) == content.ptr[0] && str_at(content, 2) == content.ptr[0];
    default:
        return false;
    }
}

// A prompt, a bullet, an arrow or an emoji.
static bool starts_with_mark(Str content)
{
    int32_t code = utf8_decode(content).code;
    return str_starts(content, "$ ") || code == 0x2022 || (code >= 0x2190 && code <= 0x2BFF) ||
           (code >= 0x1F300 && code <= 0x1FAFF);
}

// "name: …", "**Good:** …" or "\"key\": …"
static bool has_label(Str content)
{
    Str rest = str_take(content, LONGEST_LABEL);
    size_t size = str_cut(&rest, ':').len;
    return size < MIN(content.len, LONGEST_LABEL) && str_at(content, size + 1) != '/' &&
           str_count(str_take(content, size), ' ') <= 2;
}

static bool is_command(Str content)
{
    return is_lower(content.ptr[0]) && str_in(str_cut(&content, ' '), COMMANDS);
}

static bool continues_command(Str above)
{
    char last = str_at(above, above.len - 1);
    if (last == '|')
        return str_at(read_line(above).content, 0) != '|' && !has_label(above);
    return last == '\\' || (last == '&' && str_ends(above, "&&"));
}

static bool continues_paragraph(Line above, Line below)
{
    if (stands_alone(above.content) || above.comment != below.comment ||
        below.quotes > above.quotes || starts_with_mark(below.content))
        return false;
    char last = above.content.ptr[above.content.len - 1];
    if (last == '{' || last == '[')
        return false;
    if (has_label(below.content) && (below.indent < above.indent || has_label(above.content)))
        return false;
    return !is_command(below.content) || !is_command(above.content);
}

static bool are_joined(Str above, Str below, Joining joining)
{
    if (joining != JOIN_SENTENCE && continues_command(trim_end(above)))
        return true;
    if (joining == JOIN_COMMAND || !above.len)
        return false;
    Line next = read_line(below);
    if (next.is_item || stands_alone(next.content))
        return false;
    if (joining == JOIN_SENTENCE &&
        (!is_lower(next.content.ptr[0]) || MAX(above.len, below.len) > LONGEST_WRAPPED_LINE))
        return false;
    return continues_paragraph(read_line(above), next);
}

// These two read no further than `reach`.

static Str line_ending_at(Str text, size_t end, size_t reach)
{
    Str before = str_skip(str_take(text, end), end - MIN(end, reach));
    return str_skip(before, str_find_last(before, '\n') + 1);
}

static Str line_starting_at(Str text, size_t start, size_t reach)
{
    Str rest = str_take(str_skip(text, start), reach);
    return str_cut(&rest, '\n');
}

// Nearly always a byte or two on each side of the line end show that it joins nothing.
static inline bool may_join_at(Str text, size_t line_feed, Joining joining)
{
    char last = str_at(text, line_feed - 1);
    if (last == '\\' || last == '&' || last == ' ')
        return true;
    if (last == '\n' || last == '{' || last == '[' || (joining == JOIN_COMMAND && last != '|'))
        return false;
    Str below = skip_blanks(str_skip(text, line_feed + 1));
    char next = str_at(below, 0);
    if (last == '|')
        return next != '|';
    return next != '\n' && !list_mark(below) && !str_starts(below, "```");
}

bool may_be_joined(Str text, Span line)
{
    return (line.start && may_join_at(text, line.start - 1, JOIN_PARAGRAPH)) ||
           (line.end < text.len && may_join_at(text, line.end, JOIN_PARAGRAPH));
}

Span joined_lines(Str text, Span line, Joining joining)
{
    size_t most = joining == JOIN_SENTENCE ? SENTENCE_LINES : SIZE_MAX;
    size_t reach = joining == JOIN_SENTENCE ? LONGEST_WRAPPED_LINE + 1 : SIZE_MAX;
    Span span = line;
    Str first = span_text(text, line);
    Str last = first;
    for (size_t i = 0; i < most && span.start && may_join_at(text, span.start - 1, joining); i++) {
        Str above = line_ending_at(text, span.start - 1, reach);
        if (!are_joined(above, first, joining))
            break;
        first = above;
        span.start -= above.len + 1;
    }
    for (size_t i = 0; i < most && span.end < text.len && may_join_at(text, span.end, joining);
         i++) {
        Str below = line_starting_at(text, span.end + 1, reach);
        if (!are_joined(last, below, joining))
            break;
        last = below;
        span.end += below.len + 1;
    }
    return span;
}

// Only a margin like the first line's is one: after a backslash, ">" may be a redirection.
static Str without_margin(Str line, Line first)
{
    line = skip_blanks(line);
    for (size_t i = 0; i < first.quotes && str_eat(&line, ">"); i++)
        line = skip_blanks(line);
    if (first.comment)
        str_eat(&line, first.comment == '#' ? "# " : "// ");
    return skip_blanks(line);
}

Reading unwrap(Arena *arena, Str text, Span lines)
{
    Reading reading = {.text = buf_new(arena)};
    Str rest = span_text(text, lines);
    buf_reserve(&reading.text, rest.len);
    Str line = str_cut(&rest, '\n');
    Line first = read_line(line);
    reading_anchor(&reading, lines.start);
    while (rest.len) {
        str_eat_end(&line, "\\");
        buf_add(&reading.text, trim_end(line));
        buf_char(&reading.text, ' ');
        line = without_margin(str_cut(&rest, '\n'), first);
        reading_anchor(&reading, (size_t)(line.ptr - text.ptr));
    }
    buf_add(&reading.text, line);
    return reading;
}
