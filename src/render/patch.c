// Both texts are masked before they are compared, since a credential may span lines or be
// named on the line above it.
#include "render/patch.h"

#include "base/tree_changes.h"
#include "format/line_diff.h"
#include "format/text.h"
#include "ops/change_command.h"
#include "secret/file_text.h"

enum { CONTEXT_LINES = 3, LONGEST_CONTEXT = 200 };

static void write_lines(Page *page, Ink ink, const char *sign, Strs lines, Span span)
{
    Arena *arena = page->out.arena;
    for (size_t i = span.start; i < span.end; i++) {
        Str line = lines.at[i];
        bool has_end = str_eat_end(&line, "\n");
        line = str_replace(arena, line, "\t", S("    "));
        if (ink == PLAIN)
            line = excerpt(arena, line, LONGEST_CONTEXT);
        LINE(page, ink, "{}{}", sign, line);
        if (!has_end && ink != PLAIN)
            page_line(page, DIM, S("\\ No newline at end of file"));
    }
}

static Str range_text(Arena *arena, size_t start, size_t end)
{
    return fmt(arena, "{},{}", end > start ? start + 1 : start, end - start);
}

static void write_hunk(Page *page, const LineDiff *diff, Span changes)
{
    Arena *arena = page->out.arena;
    LineChange first = diff->changes.at[changes.start];
    LineChange last = diff->changes.at[changes.end - 1];
    size_t lead = MIN(first.removed.start, CONTEXT_LINES);
    size_t tail = MIN(diff->before.len - last.removed.end, CONTEXT_LINES);
    size_t shown = first.removed.start - lead;
    LINE(page, CYAN, "@@ -{} +{} @@", range_text(arena, shown, last.removed.end + tail),
         range_text(arena, first.added.start - lead, last.added.end + tail));
    for (size_t i = changes.start; i < changes.end; i++) {
        LineChange change = diff->changes.at[i];
        write_lines(page, PLAIN, " ", diff->before, (Span){shown, change.removed.start});
        write_lines(page, RED, "-", diff->before, change.removed);
        write_lines(page, GREEN, "+", diff->after, change.added);
        shown = change.removed.end;
    }
    write_lines(page, PLAIN, " ", diff->before, (Span){shown, shown + tail});
}

static void write_hunks(Page *page, Str before, Str after)
{
    if (str_starts(before, BOM) && str_eat(&after, BOM))
        str_eat(&before, BOM);
    LineDiff diff = line_diff(page->out.arena, before, after);
    if (!diff.changes.len)
        page_line(page, DIM, S("\\ Only bytes that are not shown change"));
    size_t start = 0;
    FOR_EACH (change, diff.changes) {
        size_t next = change_index + 1;
        if (next < diff.changes.len &&
            diff.changes.at[next].removed.start - change.removed.end <= (size_t)2 * CONTEXT_LINES)
            continue;
        write_hunk(page, &diff, (Span){start, next});
        start = next;
    }
}

static Str showable(Arena *arena, Str path, Str bytes, bool hides_returns)
{
    if (text_wide_encoding(bytes))
        bytes = text_decode(arena, bytes);
    if (hides_returns)
        bytes = str_replace(arena, bytes, "\r\n", S("\n"));
    return mask_file_text(arena, path, bytes);
}

// How much of the end that both texts share lies well below the last hunk, and so need not be
// masked.
static size_t unseen_tail(Str before, Str after)
{
    size_t shared = 0;
    while (shared < MIN(before.len, after.len) &&
           before.ptr[before.len - 1 - shared] == after.ptr[after.len - 1 - shared])
        shared++;
    Str tail = str_skip(after, after.len - shared);
    for (int line = 0; line < 3 * CONTEXT_LINES; line++)
        str_cut(&tail, '\n');
    return str_has(after, "PRIVATE KEY") || text_wide_encoding(before) ? 0 : tail.len;
}

static void write_file(Page *page, Str path, const Edit *edit)
{
    Arena *arena = page->out.arena;
    Str after = edit_result(arena, edit);
    const char *encoding = text_wide_encoding(edit->before);
    bool hides_returns = str_has(after, "\r\n") && (encoding || str_has(edit->before, "\r\n"));
    LINE(page, BOLD, "--- {}", edit->expected.kind == EXPECT_FILE ? path : S("/dev/null"));
    LINE(page, BOLD, "+++ {}", path);
    if (encoding && !text_wide_encoding(after))
        LINE(page, DIM, "\\ Saved as UTF-8, from {}", encoding);
    size_t tail = unseen_tail(edit->before, after);
    write_hunks(
        page, showable(arena, path, str_take(edit->before, edit->before.len - tail), hides_returns),
        showable(arena, path, str_take(after, after.len - tail), hides_returns));
    if (edit->is_executable)
        LINE(page, BOLD, "make {} executable", path);
}

static void write_edit(Page *page, const Loadout *loadout, const Edit *edit)
{
    Str path = shown(loadout, edit->path);
    switch (edit->kind) {
    case EDIT_SPLICE:
    case EDIT_CONVERT:
    case EDIT_WRITE:
        write_file(page, display_path(loadout, edit->path), edit);
        break;
    case EDIT_ADD_TREE:
        LINE(page, BOLD, "add {}, with {n} file{s}", path, edit->tree->files.len);
        break;
    case EDIT_LINK:
        LINE(page, BOLD, "link {} -> {}", path, edit->target);
        break;
    case EDIT_MOVE:
        LINE(page, BOLD, "move {} to {}", path, shown(loadout, edit->target));
        break;
    case EDIT_SET_MODE:
        LINE(page, BOLD, "make {} {}executable", path, edit->is_executable ? "" : "not ");
        break;
    case EDIT_REMOVE:
        LINE(page, BOLD, "remove {}{}", path, edit->keeps_backup ? ", and keep a backup" : "");
        break;
    }
}

void write_patch(Page *page, const Loadout *loadout, Edits edits)
{
    Arena *arena = page->out.arena;
    VEC(Edit *) merged = {0};
    Map latest = {0}; // By path
    FOR_EACH (edit, edits) {
        Edit **earlier = (Edit **)map_slot(arena, &latest, edit.path);
        if (*earlier && edit_changes_text(*earlier) && edit_changes_text(&edit)) {
            (*earlier)->kind = EDIT_WRITE;
            (*earlier)->bytes = edit_result(arena, &edit);
            continue;
        }
        *earlier = NEW(arena, Edit);
        **earlier = edit_with_old_text(loadout->context, edit);
        PUSH(arena, merged, *earlier);
    }
    FOR_EACH (edit, merged)
        write_edit(page, loadout, edit);
}

// Bytes that are not UTF-8 may still be read by an agent, and are shown escaped.
static bool has_lines(const TreeFile *file)
{
    return !file || (file->kind == TREE_FILE && (text_wide_encoding(file->bytes) ||
                                                 str_find(file->bytes, S("\0")) == NOT_FOUND));
}

static Str describe_file(Arena *arena, const TreeFile *file)
{
    if (!file)
        return S("nothing");
    if (file->kind == TREE_LINK)
        return fmt(arena, "a link to {}", file->bytes);
    if (file->kind != TREE_FILE)
        return S("a file that is not here");
    return fmt(arena, "a {} file of {n} byte{s}", has_lines(file) ? "text" : "binary",
               file->bytes.len);
}

static Str lines_of(const TreeFile *file)
{
    return file && has_lines(file) ? file->bytes : S("");
}

static void write_tree_file(Page *page, Str path, const TreeFile *old, const TreeFile *now)
{
    Arena *arena = page->out.arena;
    Str before = lines_of(old);
    Str after = lines_of(now);
    LINE(page, BOLD, "--- {}", old ? path : S("/dev/null"));
    LINE(page, BOLD, "+++ {}", now ? path : S("/dev/null"));
    if (!has_lines(old) || !has_lines(now))
        LINE(page, DIM, "\\ From {} to {}", describe_file(arena, old), describe_file(arena, now));
    if (before.len || after.len)
        write_hunks(page, showable(arena, path, before, true), showable(arena, path, after, true));
}

// A file that only moved has an entry under both of its paths, with the old file.
static Map find_moves(Arena *arena, const Tree *before, const Tree *after)
{
    typedef VEC(TreeFile *) Files;
    Map gone = {0}; // By digest
    Map moves = {0};
    FOR_EACH (file, before->files)
        if (file.kind == TREE_FILE && !tree_file(after, file.path))
            GROUP(arena, &gone, file.digest, Files, &before->files.at[file_index]);
    FOR_EACH (file, after->files) {
        Files *same = map_get(&gone, file.digest);
        if (!same || !same->len || tree_file(before, file.path))
            continue;
        TreeFile *old = same->at[0];
        same->at++;
        same->len--;
        *map_slot(arena, &moves, file.path) = old;
        *map_slot(arena, &moves, old->path) = old;
    }
    return moves;
}

void write_tree_patch(Page *page, Str name, const Tree *before, const Tree *after)
{
    Arena *arena = page->out.arena;
    Strs paths = tree_changed_paths(arena, before, after);
    Map moves = find_moves(arena, before, after);
    FOR_EACH (path, paths) {
        const TreeFile *moved = map_get(&moves, path);
        const TreeFile *old = moved ? moved : tree_file(before, path);
        const TreeFile *now = tree_file(after, path);
        Str whole = fmt(arena, "{}/{}", name, path);
        if (moved && now)
            LINE(page, BOLD, "move {}/{} to {}", name, moved->path, whole);
        else if (!moved && !tree_files_match(old, now))
            write_tree_file(page, whole, old, now);
        if (now && now->is_executable != tree_file_is_executable(old))
            LINE(page, BOLD, "make {} {}executable", whole, now->is_executable ? "" : "not ");
    }
}
