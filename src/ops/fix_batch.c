// Splices of one file go together if no two touch. Any other edit has its paths, and all that lies
// above and below them, to itself.
#include "ops/fix_batch.h"

#include "base/path.h"

typedef struct {
    Attempts attempts;
    Edits edits;     // As they were worked out
    Splices splices; // Of all of those, with spans in the text that they started from
    Str text;        // After them
} Touched;

static Strs edit_paths(const Context *context, const Edit *edit)
{
    Strs paths = {0};
    PUSH(context->arena, paths, edit->path);
    if (edit->kind == EDIT_MOVE)
        PUSH(context->arena, paths, edit->target);
    if (edit_changes_text(edit) && file_is_link(context->overlay, edit->path))
        PUSH(context->arena, paths, file_real_path(context->arena, context->overlay, edit->path));
    return paths;
}

static bool are_same(const Edit *a, const Edit *b)
{
    if (a->kind != b->kind || !str_eq(a->path, b->path) || !str_eq(a->target, b->target) ||
        !str_eq(a->bytes, b->bytes) || a->splices.len != b->splices.len)
        return false;
    FOR_EACH (splice, a->splices) {
        Splice other = b->splices.at[splice_index];
        if (splice.span.start != other.span.start || splice.span.end != other.span.end ||
            !str_eq(splice.text, other.text))
            return false;
    }
    return true;
}

static bool is_repeated(const Batch *batch, const Edit *edit)
{
    const Touched *touched = map_get(&batch->files, edit->path);
    if (touched)
        FOR_EACH (other, touched->edits)
            if (are_same(&other, edit))
                return true;
    return false;
}

// Whether `edit` can join `splices`, which are of the same file as `first`.
static bool can_share(const Edit *first, Splices splices, const Edit *edit)
{
    if (edit->kind != EDIT_SPLICE || first->kind != EDIT_SPLICE ||
        !str_eq(first->path, edit->path) || !str_eq(first->expected.hash, edit->expected.hash))
        return false;
    FOR_EACH (splice, edit->splices)
        FOR_EACH (other, splices)
            if (splice.span.start <= other.span.end && other.span.start <= splice.span.end)
                return false;
    return true;
}

static int by_start(const void *a, const void *b)
{
    return ORDER(((const Splice *)a)->span.start, ((const Splice *)b)->span.start);
}

static bool join(Arena *arena, Edit *known, const Edit *edit)
{
    if (!can_share(known, known->splices, edit))
        return false;
    Splices splices = {0};
    FOR_EACH (splice, known->splices)
        PUSH(arena, splices, splice);
    FOR_EACH (splice, edit->splices)
        PUSH(arena, splices, splice);
    SORT(splices, by_start);
    known->splices = splices;
    return true;
}

bool attempt_add(Arena *arena, Attempt *attempt, Edits edits)
{
    // The fixes for one file follow each other.
    if (attempt->edits.len && str_eq(LAST(attempt->edits).path, edits.at[0].path))
        return edits.len == 1 && join(arena, &LAST(attempt->edits), edits.at);
    FOR_EACH (edit, edits)
        PUSH(arena, attempt->edits, edit);
    return true;
}

static bool has_room(const Batch *batch, const Edit *edit, Str path)
{
    const Touched *touched = map_get(&batch->files, path);
    if (touched)
        return can_share(touched->edits.at, touched->splices, edit);
    return !map_get(&batch->above, path) && !batch_attempts_at(batch, path);
}

static Edit shifted(Arena *arena, const Touched *touched, const Edit *edit)
{
    Splices splices = {0};
    FOR_EACH (splice, edit->splices) {
        Span span = splice.span;
        FOR_EACH (other, touched->splices) {
            if (other.span.start >= splice.span.start)
                continue;
            size_t removed = other.span.end - other.span.start;
            span.start = span.start + other.text.len - removed;
            span.end = span.end + other.text.len - removed;
        }
        PUSH(arena, splices, (Splice){.span = span, .text = splice.text});
    }
    return edit_splices(arena, edit->path, touched->text, splices);
}

static Touched *touch(Arena *arena, Batch *batch, Str path, Attempt *attempt)
{
    Touched *touched = OBTAIN(arena, &batch->files, path, Touched);
    if (!touched->attempts.len || LAST(touched->attempts) != attempt)
        PUSH(arena, touched->attempts, attempt);
    Str folder = path_parent(path);
    while (map_add(arena, &batch->above, folder))
        folder = path_parent(folder);
    return touched;
}

static Edit record(const Context *context, Batch *batch, Attempt *attempt, Edit edit)
{
    Arena *arena = context->arena;
    Strs paths = edit_paths(context, &edit);
    FOR_EACH (path, paths) {
        Touched *touched = touch(arena, batch, path, attempt);
        PUSH(arena, touched->edits, edit);
    }
    if (edit.kind != EDIT_SPLICE)
        return edit;
    Touched *touched = map_get(&batch->files, edit.path);
    Edit in_turn = touched->splices.len ? shifted(arena, touched, &edit) : edit;
    FOR_EACH (splice, edit.splices)
        PUSH(arena, touched->splices, splice);
    touched->text = edit_result(arena, &in_turn);
    return in_turn;
}

static bool fits(const Context *context, const Batch *batch, Edits edits)
{
    FOR_EACH (edit, edits) {
        Strs paths = edit_paths(context, &edit);
        FOR_EACH (path, paths)
            if (!has_room(batch, &edit, path))
                return false;
    }
    return true;
}

bool batch_add(const Context *context, Batch *batch, Attempt *attempt)
{
    Edits edits = attempt->edits;
    bool repeats = true;
    FOR_EACH (edit, edits)
        repeats = repeats && is_repeated(batch, &edit);
    if (!repeats && !fits(context, batch, edits))
        return false;
    attempt->edits = (Edits){0};
    FOR_EACH (edit, edits) {
        if (repeats)
            touch(context->arena, batch, edit.path, attempt);
        else
            PUSH(context->arena, attempt->edits, record(context, batch, attempt, edit));
    }
    PUSH(context->arena, batch->attempts, attempt);
    return true;
}

const Attempts *batch_attempts_at(const Batch *batch, Str path)
{
    for (; !path_is_root(path); path = path_parent(path)) {
        const Touched *touched = map_get(&batch->files, path);
        if (touched)
            return &touched->attempts;
    }
    return NULL;
}
