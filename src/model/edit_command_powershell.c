// Each kind of edit as statements for PowerShell, in what versions 5.1 and 7 have in common. Files
// go through .NET, since Get-Content and Set-Content would change line ends and encodings.
#include "base/path.h"
#include "model/edit_command.h"

#define REMOVED_FOLDER "$HOME/.loadout/removed"
// It keeps a BOM, and fails on bytes that it could not write back.
#define READ_UTF8 "[Text.UTF8Encoding]::new($false, $true).GetString([IO.File]::ReadAllBytes($f))"

// A bare word could be taken for a number, or for the home folder.
static Str path_string(const Context *context, Str path)
{
    if (path_within(path, context->cwd) && !path_is_root(context->cwd))
        path = path_relative(context->arena, path, context->cwd);
    if (str_starts(path, "~"))
        path = fmt(context->arena, "./{}", path);
    return powershell_string(context->arena, path);
}

// .NET does not start from PowerShell's current folder, so $f is the full path.
static Str with_file(const Context *context, const Edit *edit, Str statements)
{
    return fmt(context->arena, "$f = Convert-Path -LiteralPath {}; {}",
               path_string(context, edit->path), statements);
}

static Str splice_command(const Context *context, const Edit *edit)
{
    Arena *arena = context->arena;
    Str result = S("$t.TrimStart([char]0xFEFF)");
    if (!edit_removes_bom(arena, edit)) {
        Replacement change = edit_replacement(arena, edit);
        if (!change.old_text.len)
            return S("");
        result = fmt(arena, "($t.Split([string[]]{}, 2, [StringSplitOptions]0) -join {})",
                     powershell_string(arena, change.old_text),
                     powershell_string(arena, change.new_text));
    }
    return with_file(context, edit,
                     fmt(arena, "$t = " READ_UTF8 "; [IO.File]::WriteAllText($f, {})", result));
}

// Converting a second time would garble the file, so the command first looks for the frontmatter.
static Str convert_command(const Context *context, const Edit *edit)
{
    return with_file(context, edit,
                     fmt(context->arena,
                         "$t = [IO.File]::ReadAllText($f, [Text.Encoding]::GetEncoding('{}')); "
                         "if ($t -match '(?m)^---') { [IO.File]::WriteAllText($f, $t) }",
                         edit->encoding));
}

// Without -Force, Move-Item replaces nothing.
static Str move_command(const Context *context, const Edit *edit)
{
    Str move = fmt(context->arena, "Move-Item -LiteralPath {} -Destination {}",
                   path_string(context, edit->path), path_string(context, edit->target));
    Str folder = path_parent(edit->target);
    if (path_within(edit->path, folder) || str_eq(folder, context->cwd))
        return move;
    return fmt(context->arena, "$null = New-Item -ItemType Directory -Force {}; {}",
               path_string(context, folder), move);
}

Str powershell_edit_command(const Context *context, const Edit *edit)
{
    switch (edit->kind) {
    case EDIT_SPLICE:
        return splice_command(context, edit);
    case EDIT_CONVERT:
        return convert_command(context, edit);
    case EDIT_MOVE:
        return move_command(context, edit);
    case EDIT_REMOVE:
        return fmt(context->arena,
                   "$d = New-Item -ItemType Directory \"" REMOVED_FOLDER "/$(New-Guid)\"; "
                   "Move-Item -LiteralPath {} -Destination $d.FullName",
                   path_string(context, edit->path));
    case EDIT_LINK: // It takes rights that most users lack; `loadout fix` has other ways.
    case EDIT_SET_MODE:
    case EDIT_WRITE:
    case EDIT_ADD_TREE:
        break;
    }
    return S("");
}
