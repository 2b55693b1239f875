// Makes fixes, and words them.
#include "model/fix.h"

#include "base/path.h"
#include "model/edit_command.h"

// Once it is masked, such a fix would name other files, or write the mask.
#define BY_HAND "Do this by hand, since spelling it out would show a credential"

// PowerShell hands ~ to a program as it is, and not every command is loadout.
static bool can_start_from_tilde(const Context *context, Str path)
{
    return context->home.len && !path_is_root(context->home) && path_within(path, context->home) &&
           !str_eq(path, context->home) && !quotes_for_powershell(context->arena);
}

Str shell_word_for_path(const Context *context, Str path)
{
    if (path_within(path, context->cwd) && context->cwd.len > 1)
        path = path_relative(context->arena, path, context->cwd);
    else if (can_start_from_tilde(context, path))
        return fmt(context->arena, "~/{q}", path_below(path, context->home));
    // On Windows, loadout itself would take the second for the home folder.
    bool misleads = str_starts(path, "-") || str_is(path, "~") || str_starts(path, "~/");
    return fmt(context->arena, "{}{q}", misleads ? "./" : "", path);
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

static bool edit_shows_credential(const Edit *edit)
{
    FOR_EACH (splice, edit->splices)
        if (shows_credential(splice.text))
            return true;
    return shows_credential(edit->path) || shows_credential(edit->target);
}

Fix fix_edits(const Context *context, Edits edits)
{
    FOR_EACH (edit, edits)
        if (edit_shows_credential(&edit))
            return fix_advice(S(BY_HAND));
    Fix fix = fix_command(edits_command(context, edits));
    fix.kind = FIX_EDITS;
    fix.edits = edits;
    if (!fix.text.len && edits.len)
        fix.text = fix_sentence(context, fix);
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
        if (edit_removes_bom(arena, &edit))
            return fmt(arena, "Take the byte order mark out of {}", path);
        break;
    case EDIT_WRITE:
    case EDIT_ADD_TREE:
        break;
    }
    return fmt(arena, "Mend {}", path);
}
