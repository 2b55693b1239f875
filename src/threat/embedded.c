// Finds !`command` and ```! blocks the way that Claude Code does, which is by looking at backticks
// and not by parsing Markdown: a command in an HTML comment or an ordinary fence still runs.
#include "threat/embedded.h"

#include "base/utf8.h"

typedef struct {
    Arena *arena;
    Scanner *scanner;
    Str text;
    size_t counted, line;
    EmbeddedList found;
} Finder;

static void add_command(Finder *f, Str command)
{
    if (f->found.len > MAX_EMBEDDED_COMMANDS)
        return;
    size_t offset = (size_t)(command.ptr - f->text.ptr);
    f->line += str_count(str_skip(str_take(f->text, offset), f->counted), '\n');
    f->counted = offset;
    PUSH(f->arena, f->found, (Embedded){.text = command, .line = f->line});
}

// Marks the commands from `first` on, which are the lines of `script` or the whole of it.
static void mark_threats(Finder *f, size_t first, Str script)
{
    Arena scratch = {0};
    size_t first_line = first < f->found.len ? f->found.at[first].line : 0;
    Scan scan = scan_text(&scratch, f->scanner, script, IN_COMMAND, 0);
    FOR_EACH (hit, scan.hits) {
        while (first + 1 < f->found.len && f->found.at[first + 1].line < first_line + hit.line)
            first++;
        if (first < f->found.len)
            f->found.at[first].threats |= 1U << hit.threat;
    }
    arena_free(&scratch);
}

static bool follows_space(Str text, size_t at)
{
    Str before = str_take(text, at);
    before = str_skip(before, before.len - MIN(before.len, 3));
    return !before.len ||
           utf8_trim(before).ptr + utf8_trim(before).len != before.ptr + before.len ||
           !utf8_trim(before).len;
}

// Each reader starts at a backtick, and returns where to go on from.

static size_t read_block(Finder *f, size_t fence)
{
    Str rest = str_skip(f->text, fence + strlen("```!"));
    size_t close = str_find(rest, S("```"));
    // An unclosed fence counts only when it stands alone on its line.
    if (close == NOT_FOUND &&
        (!follows_space(f->text, fence) || str_at(rest, str_span(rest, " \t")) != '\n'))
        return fence + 1;
    Str script = utf8_trim(str_take(rest, close));
    size_t first = f->found.len;
    FOR_EACH_FIELD (line, script, '\n')
        if (utf8_trim(line).len)
            add_command(f, utf8_trim(line));
    mark_threats(f, first, script);
    if (close == NOT_FOUND)
        return f->text.len;
    return fence + strlen("```!") + close + strlen("```");
}

static size_t read_inline(Finder *f, size_t open)
{
    Str rest = str_skip(f->text, open + 1);
    size_t close = str_find(rest, S("`"));
    if (close == NOT_FOUND || close == 0)
        return open + 1;
    add_command(f, str_take(rest, close));
    mark_threats(f, f->found.len - 1, str_take(rest, close));
    return open + close + 2;
}

// Nothing runs inside a span of single backticks, though it does inside double ones.
static size_t skip_code_span(const Finder *f, size_t open)
{
    Str rest = str_skip(f->text, open + 1);
    size_t end = str_span_not(rest, "`\n");
    bool is_span = end > 0 && str_at(rest, end) == '`' && str_at(f->text, open - 1) != '`';
    if (!is_span || str_starts(str_skip(rest, end), "```!"))
        return open + 1;
    return open + end + 2;
}

static bool has_mark(Str text)
{
    for (size_t at = 0; (at += str_span_not(str_skip(text, at), "!")) < text.len; at++)
        if (str_at(text, at + 1) == '`' || str_at(text, at - 1) == '`')
            return true;
    return false;
}

EmbeddedList find_embedded_commands(Arena *arena, Scanner *scanner, Str text)
{
    Finder f = {.arena = arena, .scanner = scanner, .text = text, .line = 1};
    if (!has_mark(text))
        return f.found;
    for (size_t at = 0; f.found.len <= MAX_EMBEDDED_COMMANDS;) {
        size_t next = str_find(str_skip(text, at), S("`"));
        if (next == NOT_FOUND)
            break;
        at += next;
        if (str_starts(str_skip(text, at), "```!"))
            at = read_block(&f, at);
        else if (str_at(text, at - 1) == '!' && follows_space(text, at - 1))
            at = read_inline(&f, at);
        else
            at = skip_code_span(&f, at);
    }
    return f.found;
}
