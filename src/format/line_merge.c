// Both sides are compared with the base. Their changes are gathered into blocks of base lines,
// with at least one line that neither changed between two blocks, and each block is settled alone.
#include "format/line_merge.h"

#include "format/line_diff.h"

typedef struct {
    LineDiff diff;
    size_t next; // The first change that is in no block yet
} Side;

static size_t next_start(const Side *side)
{
    if (side->next == side->diff.changes.len)
        return SIZE_MAX;
    return side->diff.changes.at[side->next].removed.start;
}

// The side's line for a base line that lies between the changes taken so far and the next.
static size_t own_line(const Side *side, size_t base_line)
{
    if (!side->next)
        return base_line;
    LineChange last = side->diff.changes.at[side->next - 1];
    return last.added.end + (base_line - last.removed.end);
}

static bool extend_block(Side *side, Span *block)
{
    if (next_start(side) > block->end)
        return false;
    LineChange change = side->diff.changes.at[side->next++];
    block->end = MAX(block->end, change.removed.end);
    return true;
}

static Str lines_text(Strs lines, size_t start, size_t end)
{
    if (start == end)
        return S("");
    Str first = lines.at[start];
    Str last = lines.at[end - 1];
    return (Str){first.ptr, (size_t)(last.ptr - first.ptr) + last.len};
}

LineMerge line_merge(Arena *arena, Str base, Str local, Str upstream, MergeSide winner)
{
    Side ours = {.diff = line_diff(arena, base, local)};
    Side theirs = {.diff = line_diff(arena, base, upstream)};
    Strs lines = ours.diff.before;
    LineMerge merge = {0};
    Buf out = buf_new(arena);
    size_t copied = 0;
    for (size_t start; (start = MIN(next_start(&ours), next_start(&theirs))) != SIZE_MAX;) {
        Span block = {start, start};
        size_t our_start = own_line(&ours, start);
        size_t their_start = own_line(&theirs, start);
        while (extend_block(&ours, &block) || extend_block(&theirs, &block))
            continue;
        Str old = lines_text(lines, block.start, block.end);
        LineConflict sides = {
            .line = our_start + 1,
            .local = lines_text(ours.diff.after, our_start, own_line(&ours, block.end)),
            .upstream = lines_text(theirs.diff.after, their_start, own_line(&theirs, block.end))};
        bool takes_upstream = str_eq(sides.local, old);
        if (!takes_upstream && !str_eq(sides.upstream, old) &&
            !str_eq(sides.local, sides.upstream)) {
            PUSH(arena, merge.conflicts, sides);
            takes_upstream = winner == SIDE_UPSTREAM;
        }
        buf_add(&out, lines_text(lines, copied, block.start));
        buf_add(&out, takes_upstream ? sides.upstream : sides.local);
        copied = block.end;
    }
    buf_add(&out, lines_text(lines, copied, lines.len));
    merge.text = buf_str(&out);
    return merge;
}
