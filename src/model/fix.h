// What to do about a fault: edits that loadout has worked out, a command of some program, or advice
// for a person.
//
// Whatever is offered as a command can be pasted at any time, even twice, and loses nothing: a move
// never overwrites, a removal only moves into ~/.loadout/removed, and a change to a file's text
// first looks for the old text.
#pragma once

#include "base/context.h"
#include "model/edit.h"

typedef enum { FIX_ADVICE, FIX_COMMAND, FIX_EDITS } FixKind;

// A zeroed Fix is none.
typedef struct {
    FixKind kind;
    Str text;    // For people: a sentence, or the command itself
    Str command; // Ready to paste into a shell; may be empty
    Edits edits;
    bool is_certain; // The edits are the one right answer, and need no choice from the user
    Str obstacle;    // Why loadout will not make the edits itself
} Fix;

typedef VEC(Fix) Fixes;

Fix fix_advice(Str text);
// One that changes no file, or that leaves the change to loadout or to the agent.
Fix fix_command(Str text);
// These show as their command.
Fix fix_edits(const Context *context, Edits edits);
Fix fix_edit(const Context *context, Edit edit);
// For a splice, which a sentence tells better than its command does.
Fix fix_described(const Context *context, Str sentence, Edit edit);
// For Finding.choices. It has no command.
Fix fix_choice(Str sentence, Edits edits);
// Its text, or in place of a command, what its edits do.
Str fix_sentence(const Context *context, Fix fix);

static inline Fix fix_certain(Fix fix)
{
    fix.is_certain = fix.edits.len > 0;
    return fix;
}

static inline bool fix_shows_command(Fix fix)
{
    return fix.command.len && str_eq(fix.text, fix.command);
}

// A path as one shell word that is right from the user's own folder.
Str shell_word_for_path(const Context *context, Str path);
