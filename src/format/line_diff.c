// Myers's method, on what lies between the lines that both texts start and end with. Row D of the
// table says how far into the old text D changed lines can get, for each number of removals.
#include "format/line_diff.h"

enum { MOST_CHANGED_LINES = 1000 };

typedef struct {
    Arena *arena;
    LineDiff *diff;
    size_t start, old_end, new_end;
    VEC(size_t *) rows;
} Search;

static Strs split_lines(Arena *arena, Str text)
{
    Strs lines = {0};
    while (text.len) {
        size_t end = str_find(text, S("\n"));
        Str line = end == NOT_FOUND ? text : str_take(text, end + 1);
        PUSH(arena, lines, line);
        text = str_skip(text, line.len);
    }
    return lines;
}

static bool ends_in_removal(const Search *s, size_t row, size_t removals)
{
    const size_t *above = s->rows.at[row - 1];
    return removals == row || (removals > 0 && above[removals - 1] >= above[removals]);
}

// The old line that a path is at, just after its last change.
static size_t after_last_change(const Search *s, size_t row, size_t removals)
{
    if (!row)
        return s->start;
    const size_t *above = s->rows.at[row - 1];
    return ends_in_removal(s, row, removals) ? above[removals - 1] + 1 : above[removals];
}

static size_t new_line_at(size_t old_line, size_t row, size_t removals)
{
    return old_line + (row - removals) - removals;
}

// Returns the removals of a path that reaches both ends, or NOT_FOUND.
static size_t add_row(Search *s)
{
    size_t row = s->rows.len;
    PUSH(s->arena, s->rows, NEW_ARRAY(s->arena, size_t, row + 1));
    for (size_t removals = 0; removals <= row; removals++) {
        size_t x = after_last_change(s, row, removals);
        size_t y = new_line_at(x, row, removals);
        while (x < s->old_end && y < s->new_end &&
               str_eq(s->diff->before.at[x], s->diff->after.at[y])) {
            x++;
            y++;
        }
        s->rows.at[row][removals] = x;
        if (x == s->old_end && y == s->new_end)
            return removals;
    }
    return NOT_FOUND;
}

static void trace(Search *s, size_t row, size_t removals)
{
    if (!row)
        return;
    bool is_removal = ends_in_removal(s, row, removals);
    trace(s, row - 1, is_removal ? removals - 1 : removals);
    size_t x = after_last_change(s, row, removals);
    size_t y = new_line_at(x, row, removals);
    LineChange change = {.removed = {x, x}, .added = {y, y}};
    if (is_removal)
        change.removed.start--;
    else
        change.added.start--;
    if (s->diff->changes.len && LAST(s->diff->changes).removed.end == change.removed.start) {
        LAST(s->diff->changes).removed.end = x;
        LAST(s->diff->changes).added.end = y;
    } else {
        PUSH(s->arena, s->diff->changes, change);
    }
}

LineDiff line_diff(Arena *arena, Str before, Str after)
{
    LineDiff diff = {.before = split_lines(arena, before), .after = split_lines(arena, after)};
    Search s = {
        .arena = arena, .diff = &diff, .old_end = diff.before.len, .new_end = diff.after.len};
    while (s.start < MIN(s.old_end, s.new_end) &&
           str_eq(diff.before.at[s.start], diff.after.at[s.start]))
        s.start++;
    while (s.start < MIN(s.old_end, s.new_end) &&
           str_eq(diff.before.at[s.old_end - 1], diff.after.at[s.new_end - 1])) {
        s.old_end--;
        s.new_end--;
    }
    size_t removals = NOT_FOUND;
    while (removals == NOT_FOUND && s.rows.len <= MOST_CHANGED_LINES)
        removals = add_row(&s);
    if (removals == NOT_FOUND)
        PUSH(arena, diff.changes,
             (LineChange){.removed = {s.start, s.old_end}, .added = {s.start, s.new_end}});
    else
        trace(&s, s.rows.len - 1, removals);
    return diff;
}
