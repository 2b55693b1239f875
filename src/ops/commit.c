// Labels a change, and carries it out.
#include "ops/commit.h"

#include "base/path.h"
#include "change/history.h"
#include "install/trail.h"
#include "secret/secret.h"

ChangeScope change_from(const Context *context, const Project *project, const char *command,
                        Str summary)
{
    ChangeScope change = {.base = context->home,
                          .command = str(command),
                          .summary = mask_secrets(context->arena, summary)};
    if (project->local.folder.len) {
        change.base = project->local.folder;
        change.checkout = project->git_root;
    }
    return change;
}

void add_to_trail(const Context *context, ChangeScope change, Edits edits, Error outcome,
                  Strs *notices)
{
    Error error = trail_append_change(context, change, edits, outcome);
    if (failed(error))
        PUSH(context->arena, *notices,
             fmt(context->arena, "this was not added to the audit trail: {}", error.cause));
}

Error commit_edits(const Context *context, ChangeScope change, Edits edits, Strs *notices)
{
    Error error = transaction_run(context, change, edits, notices);
    add_to_trail(context, change, edits, error, notices);
    return error;
}

Str history_base(const Context *context, const Project *project)
{
    const ProjectFiles *files = &project->local;
    if (!files->folder.len)
        return context->home;
    bool has_repository = project->git_root.len && !path_within(context->home, project->git_root);
    if (has_repository || files->ledger.exists || file_exists(context->overlay, files->lock_file))
        return files->folder;
    return history_nearest_base(context, files->folder);
}
