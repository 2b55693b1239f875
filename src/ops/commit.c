// Labels a change, and carries it out.
#include "ops/commit.h"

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

Error commit_edits(const Context *context, ChangeScope change, Edits edits, Strs *notices)
{
    return transaction_run(context, change.base, edits, notices);
}
