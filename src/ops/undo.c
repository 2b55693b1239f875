// `loadout undo`: proposes the reverse of the last change in the project's history.
#include "base/path.h"
#include "change/history.h"
#include "ops/change_command.h"
#include "ops/commit.h"
#include "ops/pipeline.h"

typedef struct {
    ChangeScope scope;
    size_t number; // Of the record; 0 to recover an interrupted command
    Edits edits;
} Undo;

static Error commit_undo(const Context *context, void *state, Strs *notices)
{
    const Undo *undo = state;
    Error error = transaction_undo(context, undo->scope, undo->number, notices);
    if (undo->number)
        add_to_trail(context, undo->scope, undo->edits, error, notices);
    return error;
}

static Str label(Arena *arena, PastChange change)
{
    if (!change.summary.len)
        return fmt(arena, "'{}'", change.command);
    return fmt(arena, "'{}' ({})", change.command, change.summary);
}

static Strs why_nothing(const Context *context, Str base)
{
    Arena *arena = context->arena;
    Strs notes = {0};
    PUSH(arena, notes, S("There is nothing to undo here."));
    if (!str_eq(base, context->home) && history_list(context, context->home, 1).len)
        PUSH(arena, notes, S("'loadout undo --global' takes back a change made with --global."));
    Str backups = path_join(arena, base, S(".loadout/backups"));
    if (file_exists(context->overlay, backups))
        PUSH(arena, notes,
             fmt(arena, "Older backups are in {}. To restore one, move it back.",
                 path_shown_from(context, base, backups)));
    return notes;
}

// Recovery is all that this run does, or an undo that is run again after a kill would take back
// two.
static void propose_recovery(Arena *arena, Proposal *proposal)
{
    PUSH(arena, proposal->steps,
         (ChangeStep){.text = S("Finish or take back the command that was interrupted")});
    PUSH(arena, proposal->notes, S("'loadout log' shows what can be undone after that."));
}

static Error propose_reversal(const Context *context, Undo *undo, Proposal *proposal)
{
    Arena *arena = context->arena;
    PastChanges changes = history_list(context, undo->scope.base, 2);
    if (!changes.len) {
        proposal->notes = why_nothing(context, undo->scope.base);
        return (Error){0};
    }
    PastChange last = changes.at[0];
    undo->number = last.number;
    undo->scope.summary = label(arena, last);
    Error error = transaction_preview_undo(context, undo->scope, last.number, &undo->edits);
    Str text =
        fmt(arena, "Take back {} of {}", undo->scope.summary, local_time(arena, last.time, true));
    PUSH(arena, proposal->steps, (ChangeStep){.text = text, .edits = undo->edits});
    if (changes.len > 1)
        PUSH(arena, proposal->notes,
             fmt(arena, "The change before it is {}.", label(arena, changes.at[1])));
    return error;
}

static Result undo_last(const Context *context, const Request *request)
{
    Result result = {0};
    const Project *project = open_project_leniently(context, request, &result);
    if (!project)
        return result;
    if (file_kind(ON_DISK, context->home) != FILE_FOLDER) {
        fail_with(&result, EXIT_FAILED,
                  S("nothing can be undone, since there is no home folder to keep a history in"));
        return result;
    }
    Undo *undo = NEW(context->arena, Undo);
    undo->scope = change_from(context, project, "undo", S(""));
    undo->scope.base = history_base(context, project);
    Proposal proposal = {.command = "undo", .is_final = true, .commit = commit_undo, .state = undo};
    Error error = {0};
    if (history_is_unsettled(context, undo->scope.base))
        propose_recovery(context->arena, &proposal);
    else
        error = propose_reversal(context, undo, &proposal);
    if (failed(error))
        fail_with(&result, EXIT_FAILED, fmt(context->arena, "{}; nothing was undone", error.cause));
    propose_change(context, request, proposal, &result);
    return result;
}

const Operation UNDO_OPERATION = {
    .name = "undo",
    .purpose = TO_DECIDE,
    .summary = "Take back the last change",
    .description = "Restores what the last writing command that was run in this project changed, "
                   "in the home folder too: every byte, mode and link. Run it again for the one "
                   "before. If one of those files has changed since, it names the file and changes "
                   "nothing. 'loadout log' shows what can be undone.",
    .options =
        OPTIONS(OPTION("root", root, "DIR", "The project (default: .)"),
                OPTION("global", global, NULL, "The last change that was made with --global"),
                CHANGE_OPTIONS),
    .examples = "loadout undo\n"
                "loadout undo --global --yes",
    .exit_codes = CHANGE_EXIT_CODES,
    .run = undo_last,
};
