// All text that reaches a terminal or a pipe is written here, so this is where it is masked and
// escaped. The page counts columns, to wrap prose and to indent.
#include "render/page.h"

#include "base/utf8.h"
#include "secret/secret.h"

enum { LONGEST_PROSE = 3000, USUAL_WIDTH = 80, NARROWEST_SCREEN = 40 };

Page page_new(Arena *arena, Look look)
{
    return (Page){.out = buf_new(arena), .look = look};
}

Look screen_look(Look look)
{
    look.width = look.wraps && look.width ? MAX(look.width, NARROWEST_SCREEN) : USUAL_WIDTH;
    look.wraps = true;
    return look;
}

Str escaped(Arena *arena, Str text)
{
    text = mask_secrets(arena, text);
    // A CI runner takes "##[" for a command, anywhere in a line of its log.
    if (str_has(text, "##["))
        text = str_replace(arena, text, "##[", S("##\\u005b"));
    if (utf8_is_showable(text))
        return text;
    Buf out = buf_new(arena);
    for (Rune rune; utf8_next(&text, &rune);) {
        if (rune.valid && rune_is_showable(rune.code))
            buf_rune(&out, rune.code);
        else
            buf_rune_escaped(&out, rune.code);
    }
    return buf_str(&out);
}

Str shortened(Arena *arena, Str text, size_t columns)
{
    size_t width = 0;
    size_t fits = 0;
    for (size_t at = 0; at < text.len;) {
        Str character = utf8_take(str_skip(text, at), 1);
        width += utf8_width(character);
        at += character.len;
        if (width > columns)
            return fmt(arena, "{}…", str_take(text, fits));
        if (width < columns)
            fits = at;
    }
    return text;
}

Str excerpt(Arena *arena, Str text, size_t columns)
{
    return shortened(arena, escaped(arena, text), columns);
}

static void write_escaped(Page *page, Ink ink, Str safe)
{
    static const char *const codes[] = {
        [BOLD] = "1",   [DIM] = "2",     [RED] = "1;31", [YELLOW] = "1;33",
        [GREEN] = "32", [BLUE] = "1;34", [CYAN] = "36"};
    if (page->look.colour && ink != PLAIN && safe.len)
        PUT(&page->out, "\033[{}m{}\033[0m", codes[ink], safe);
    else
        buf_add(&page->out, safe);
    page->column += utf8_width(safe);
}

void page_write(Page *page, Ink ink, Str text)
{
    write_escaped(page, ink, escaped(page->out.arena, text));
}

void page_line(Page *page, Ink ink, Str text)
{
    page_write(page, ink, text);
    page_end_line(page);
}

size_t page_room(const Page *page, size_t in_a_pipe)
{
    if (!page->look.wraps)
        return in_a_pipe;
    return page->look.width - MIN(page->column, page->look.width);
}

// A quoted path stays whole, spaces and all.
static size_t word_length(Str text)
{
    size_t open = str_span(text, "(");
    size_t start = 0;
    if (str_at(text, open) == '\'') {
        size_t close = str_find(str_skip(text, open + 1), S("'"));
        if (close != NOT_FOUND && str_has(str_take(text, open + close + 1), "/"))
            start = open + close + 2;
    }
    return start + str_span_not(str_skip(text, start), " ");
}

void page_prose(Page *page, Ink ink, size_t indent, Str text)
{
    Str rest = escaped(page->out.arena, text);
    while (page->look.wraps &&
           page->column + utf8_width(str_take(rest, 4 * page->look.width)) > page->look.width) {
        size_t fits = 0;
        for (size_t end = word_length(rest);
             end < rest.len && page->column + utf8_width(str_take(rest, end)) <= page->look.width;
             end += 1 + word_length(str_skip(rest, end + 1)))
            fits = end;
        if (!fits && page->column <= indent)
            fits = MAX(word_length(rest), 1);
        if (fits == rest.len)
            break;
        write_escaped(page, ink, str_take(rest, fits));
        rest = str_skip(rest, fits);
        str_eat(&rest, " ");
        page_end_line(page);
        page_indent(page, indent);
    }
    write_escaped(page, ink, rest);
}

void page_indent(Page *page, size_t column)
{
    if (column > page->column) {
        buf_repeat(&page->out, ' ', column - page->column);
        page->column = column;
    }
}

void page_end_line(Page *page)
{
    while (str_ends(buf_str(&page->out), " "))
        page->out.len--;
    buf_char(&page->out, '\n');
    page->rows += 1 + (MAX(page->column, 1) - 1) / screen_look(page->look).width;
    page->column = 0;
}

void page_paragraph(Page *page, Ink ink, size_t indent, Str text)
{
    page_indent(page, indent);
    page_prose(page, ink, indent, text);
    page_end_line(page);
}

void page_fix(Page *page, size_t indent, Fix fix)
{
    if (!fix.text.len)
        return;
    page_indent(page, indent);
    page_write(page, GREEN, S("fix: "));
    if (fix_shows_command(fix))
        page_write(page, CYAN, fix.text);
    else
        page_prose(page, PLAIN, page->column, excerpt(page->out.arena, fix.text, LONGEST_PROSE));
    page_end_line(page);
}

void page_start_fault(Page *page, size_t indent, const Agent *agent)
{
    if (!agent_start_fault(agent))
        return;
    page_paragraph(page, RED, indent, describe_start_fault(page->out.arena, agent));
    PARAGRAPH(page, DIM, indent, "What follows is as it will be once that is mended.");
}

Ink severity_ink(Severity severity)
{
    if (severity == SEVERITY_ERROR)
        return RED;
    return severity == SEVERITY_WARNING ? YELLOW : BLUE;
}

Ink state_ink(State state)
{
    switch (state) {
    case STATE_LOADED:
        return GREEN;
    case STATE_REJECTED:
    case STATE_IGNORED:
        return RED;
    default:
        return YELLOW;
    }
}

static int by_id(const void *a, const void *b)
{
    return strcmp((*(Agent *const *)a)->harness->id, (*(Agent *const *)b)->harness->id);
}

Agents agents_by_id(const Loadout *loadout)
{
    Agents agents = {0};
    FOR_EACH (agent, loadout->agents)
        PUSH(loadout->context->arena, agents, agent);
    SORT(agents, by_id);
    return agents;
}
