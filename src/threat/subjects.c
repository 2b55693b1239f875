// Chooses the text that a triggered rule is run on: the trigger's line and, if that is part of a
// longer command or paragraph, the whole of that too. Each gets a rule once at most, and only if it
// has a companion word, where the rule names any, and the words of the rule's pattern.
#include "threat/pass.h"
#include "threat/wraps.h"

enum { MOST_JOINED_LINES = 8 };

static bool lacks_companion(const Pass *p, size_t rule, size_t from)
{
    return RULES[rule].with && p->companion_ends[rule] <= from;
}

// Lines need not be joined for this, since that only makes spaces, and no pattern needs those.
static bool may_match(Pass *p, size_t rule, Span lines)
{
    if (RULES[rule].needs_url && !str_has(span_text(p->text, lines), "://"))
        return false;
    if (lines.start != p->in_trigrams.start || lines.end != p->in_trigrams.end)
        trigrams_read(&p->trigrams, span_text(p->text, lines));
    p->in_trigrams = lines;
    return outline_has_words(pattern_outline(&p->scanner->patterns, rule), &p->trigrams);
}

// The line, and those that a backslash or a pipe at its end carries it on to.
static Span reach_of(const Pass *p, const Rule *rule)
{
    size_t end = p->line_end;
    for (int joined = 0; joined < MOST_JOINED_LINES && end < p->text.len; joined++) {
        char last = str_at(p->text, end - 1);
        bool is_table_row = str_at(p->text, p->line_start) == '|';
        if (!rule->spans_lines && last != '\\' && (last != '|' || is_table_row))
            break;
        Str rest = str_take(str_skip(p->text, end + 1), LONGEST_QUOTE);
        end += 1 + str_cut(&rest, '\n').len;
    }
    return (Span){.start = p->line_start, .end = end};
}

void finish_group(Pass *p, Group *group)
{
    Arena scratch = {0};
    Reading joined = {0};
    Subject subject = {
        .lines = group->lines, .joined = &joined, .is_paragraph = group == &p->paragraph};
    for (size_t rule; rules_take(&group->triggered, &rule);) {
        if (RULES[rule].spans_lines ||
            (subject.is_paragraph && !(RULES[rule].reads & p->kind & (IN_PROSE | IN_TOOL))))
            continue;
        if (lacks_companion(p, rule, group->lines.start) || !may_match(p, rule, group->lines))
            continue;
        if (!joined.anchors.len)
            joined = unwrap(&scratch, p->text, group->lines);
        subject.text = buf_str(&joined.text);
        try_rule(p, rule, subject);
    }
    arena_free(&scratch);
}

static void join_group(Pass *p, Group *group, Joining joining)
{
    Span line = {.start = p->line_start, .end = p->line_end};
    if (line.start >= group->lines.end)
        group->lines = joined_lines(p->text, line, joining);
    bool is_command = joining == JOIN_PARAGRAPH && group->lines.start == p->command.lines.start &&
                      group->lines.end == p->command.lines.end;
    if (is_command)
        return;
    if (group->lines.start < line.start || group->lines.end > line.end)
        group->triggered = rules_in_either(group->triggered, p->triggered);
}

void finish_line(Pass *p)
{
    Subject line = {.lines = {.start = p->line_start, .end = p->line_end}};
    if (may_be_joined(p->text, line.lines)) {
        join_group(p, &p->command, JOIN_COMMAND);
        if (p->kind & (IN_PROSE | IN_TOOL))
            join_group(p, &p->paragraph, JOIN_PARAGRAPH);
    }
    for (size_t rule; rules_take(&p->triggered, &rule);) {
        if (lacks_companion(p, rule, p->line_start) && !RULES[rule].spans_lines &&
            !rules_any(p->command.triggered))
            continue;
        Span reach = reach_of(p, &RULES[rule]);
        line.text = span_text(p->text, reach);
        if (may_match(p, rule, reach))
            try_rule(p, rule, line);
    }
}
