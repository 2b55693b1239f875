// Each kind of edit as a command for sh.
#include "base/path.h"
#include "model/edit_command.h"
#include "model/fix.h"

#define REMOVED_FOLDER "~/.loadout/removed"

static Str splice_command(Arena *arena, const Edit *edit, Str file)
{
    if (edit_removes_bom(arena, edit))
        return fmt(arena, "perl -pi -e 's/^\\xEF\\xBB\\xBF// if $. == 1' {}", file);
    Replacement change = edit_replacement(arena, edit);
    if (!change.old_text.len)
        return S("");
    return fmt(arena, "perl -0777 -spi -e 's/\\Q$old/$new/' -- -old={Q} -new={Q} {}",
               change.old_text, change.new_text, file);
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

Str sh_edit_command(const Context *context, const Edit *edit)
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
