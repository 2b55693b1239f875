// Fixes, and the shell command for each kind of edit.
#include "model/fix.h"

#include "base/path.h"
#include "format/text.h"
#include "secret/secret.h"

#define REMOVED_FOLDER "~/.loadout/removed"
// Once it is masked, such a fix would name other files, or write the mask.
#define BY_HAND "Do this by hand, since spelling it out would show a credential"

// Past these, a command would be too long to read before pasting it.
enum { LONGEST_HUNK = 4096, MOST_CONTEXT_LINES = 3 };

Str shell_word_for_path(const Context *context, Str path)
{
    if (path_within(path, context->cwd) && context->cwd.len > 1)
        path = path_relative(context->arena, path, context->cwd);
    return fmt(context->arena, "{}{q}", str_starts(path, "-") ? "./" : "", path);
}

static bool shows_credential(Str text)
{
    Arena scratch = {0};
    bool would_be_masked = !str_eq(mask_secrets(&scratch, text), text);
    arena_free(&scratch);
    return would_be_masked;
}

Fix fix_advice(Str text)
{
    return (Fix){.kind = FIX_ADVICE, .text = text};
}

Fix fix_command(Str text)
{
    if (shows_credential(text))
        return fix_advice(S(BY_HAND));
    return (Fix){.kind = FIX_COMMAND, .text = text, .command = text};
}

static size_t line_start(Str text, size_t offset)
{
    size_t line_feed = str_find_last(str_take(text, offset), '\n');
    return line_feed == NOT_FOUND ? 0 : line_feed + 1;
}

static size_t line_end(Str text, size_t offset)
{
    return offset + str_span_not(str_skip(text, offset), "\r\n");
}

static Span with_neighbouring_lines(Str text, Span span)
{
    size_t next = span.end + str_span(str_skip(text, span.end), "\r\n");
    return (Span){.start = line_start(text, span.start - MIN(span.start, 1)),
                  .end = line_end(text, next)};
}

static bool removes_bom(Arena *arena, const Edit *edit)
{
    return str_starts(edit->before, BOM) &&
           str_eq(edit_result(arena, edit), str_skip(edit->before, strlen(BOM)));
}

// The command replaces whole lines by their text. It takes in neighbouring lines until that text is
// found first at the right place, and is gone afterwards.
static Str splice_command(Arena *arena, const Edit *edit, Str file)
{
    Str before = edit->before;
    Str after = edit_result(arena, edit);
    if (removes_bom(arena, edit))
        return fmt(arena, "perl -pi -e 's/^\\xEF\\xBB\\xBF// if $. == 1' {}", file);
    if (!edit->splices.len)
        return S("");
    Span hunk = {.start = line_start(before, edit->splices.at[0].span.start),
                 .end = line_end(before, LAST(edit->splices).span.end)};
    for (size_t lines = 0; lines <= MOST_CONTEXT_LINES; lines++) {
        Str old_text = span_text(before, hunk);
        Str new_text = span_text(after, (Span){hunk.start, after.len - (before.len - hunk.end)});
        if (old_text.len + new_text.len > LONGEST_HUNK || str_count(old_text, '\0') ||
            shows_credential(old_text) || shows_credential(new_text))
            break;
        if (old_text.len && str_find(before, old_text) == hunk.start &&
            str_find(after, old_text) == NOT_FOUND)
            return fmt(arena, "perl -0777 -spi -e 's/\\Q$old/$new/' -- -old={Q} -new={Q} {}",
                       old_text, new_text, file);
        hunk = with_neighbouring_lines(before, hunk);
    }
    return S("");
}

// Converting a second time would garble the file, so the command first looks for the frontmatter.
static Str convert_command(const Context *context, const Edit *edit, Str file)
{
    Str copy = shell_word_for_path(context, fmt(context->arena, "{}.utf8", edit->path));
    Str iconv = fmt(context->arena, "iconv -f {} -t UTF-8 {}", edit->encoding, file);
    // Unlike mv, cat keeps the file's mode.
    Str put_back = fmt(context->arena, "cat {} >{} && rm {}", copy, file, copy);
    return fmt(context->arena, "{} | grep -e ^--- >/dev/null && (set -C; {} >{}) && {}", iconv,
               iconv, copy, put_back);
}

static Str making_parent(const Context *context, Str path, Str command)
{
    if (str_eq(path_parent(path), context->cwd))
        return command;
    return fmt(context->arena, "mkdir -p {} && {}", shell_word_for_path(context, path_parent(path)),
               command);
}

static Str move_command(const Context *context, const Edit *edit, Str file)
{
    Str move = fmt(context->arena, "mv -n {} {}", file, shell_word_for_path(context, edit->target));
    if (path_within(edit->path, path_parent(edit->target)))
        return move;
    return making_parent(context, edit->target, move);
}

// Given a folder that exists, ln makes the link inside it. Naming the parent makes it fail instead.
static Str link_command(const Context *context, const Edit *edit, Str file)
{
    Arena *arena = context->arena;
    Str target = fmt(arena, "{}{q}", str_starts(edit->target, "-") ? "./" : "", edit->target);
    Str link = fmt(arena, "test ! -e {} && ln -s {} {}", file, target, file);
    if (str_eq(path_name(edit->target), path_name(edit->path)))
        link = fmt(arena, "ln -s {} {}/", target,
                   shell_word_for_path(context, path_parent(edit->path)));
    return making_parent(context, edit->path, link);
}

// Empty if a shell cannot do it safely.
static Str edit_command(const Context *context, const Edit *edit)
{
    Arena *arena = context->arena;
    Str file = shell_word_for_path(context, edit->path);
    switch (edit->kind) {
    case EDIT_SPLICE:
        return splice_command(arena, edit, file);
    case EDIT_CONVERT:
        return convert_command(context, edit, file);
    case EDIT_MOVE:
        return move_command(context, edit, file);
    case EDIT_LINK:
        return link_command(context, edit, file);
    case EDIT_SET_MODE:
        return fmt(arena, "chmod {} {}", edit->is_executable ? "+x" : "a-x", file);
    case EDIT_REMOVE:
        return fmt(arena, "mkdir -p {} && mv {} \"$(mktemp -d {}/XXXXXX)\"", REMOVED_FOLDER, file,
                   REMOVED_FOLDER);
    case EDIT_WRITE:
    case EDIT_ADD_TREE:
        break;
    }
    return S("");
}

static bool edit_shows_credential(const Edit *edit)
{
    FOR_EACH (splice, edit->splices)
        if (shows_credential(splice.text))
            return true;
    return shows_credential(edit->path) || shows_credential(edit->target);
}

Fix fix_edits(const Context *context, Edits edits)
{
    Strs commands = {0};
    FOR_EACH (edit, edits) {
        if (edit_shows_credential(&edit))
            return fix_advice(S(BY_HAND));
        PUSH(context->arena, commands, edit_command(context, &edit));
    }
    Fix fix = {0};
    if (!strs_have(commands, S("")))
        fix = fix_command(strs_join(context->arena, commands, " && "));
    fix.kind = FIX_EDITS;
    fix.edits = edits;
    return fix;
}

Fix fix_edit(const Context *context, Edit edit)
{
    Edits edits = {0};
    PUSH(context->arena, edits, edit);
    return fix_edits(context, edits);
}

Fix fix_described(const Context *context, Str sentence, Edit edit)
{
    if (shows_credential(sentence))
        return fix_advice(S(BY_HAND));
    Fix fix = fix_edit(context, edit);
    fix.text = sentence;
    return fix;
}

Fix fix_choice(Str sentence, Edits edits)
{
    return (Fix){.kind = FIX_EDITS, .text = sentence, .edits = edits};
}

Str fix_sentence(const Context *context, Fix fix)
{
    if (!fix_shows_command(fix) && fix.text.len)
        return fix.text;
    Arena *arena = context->arena;
    Edit edit = LAST(fix.edits);
    Str path = shell_word_for_path(context, edit.path);
    switch (edit.kind) {
    case EDIT_CONVERT:
        return fmt(arena, "Save {} as UTF-8", path);
    case EDIT_LINK:
        return fmt(arena, "Make {} a link to {q}", path, edit.target);
    case EDIT_MOVE:
        return fmt(arena, "Move {} to {}", path, shell_word_for_path(context, edit.target));
    case EDIT_SET_MODE:
        return fmt(arena, "Make {} {}executable", path, edit.is_executable ? "" : "not ");
    case EDIT_REMOVE:
        return fmt(arena, "Remove {}", path);
    case EDIT_SPLICE:
        if (removes_bom(arena, &edit))
            return fmt(arena, "Take the byte order mark out of {}", path);
        break;
    case EDIT_WRITE:
    case EDIT_ADD_TREE:
        break;
    }
    return fmt(arena, "Mend {}", path);
}
