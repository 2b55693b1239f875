// `lsp`. The front does the serving.
#include "ops/operation.h"

static Result lsp(const Context *context, const Request *request)
{
    (void)context;
    (void)request;
    return (Result){.kind = RESULT_SERVE_EDITOR};
}

const Operation LSP_OPERATION = {
    .name = "lsp",
    .purpose = TO_SET_UP,
    .summary = "Show findings in an editor, as you type",
    .description = "Speaks the Language Server Protocol on standard input and output. It gives the "
                   "findings of "
                   "'scan' and 'lint' for unsaved text, with quick fixes, hover and completion. It "
                   "runs nothing, "
                   "and writes only the acks that you choose.",
    .options = OPTIONS(OPTION("stdio", stdio, NULL, "Change nothing; some editors always pass it")),
    .examples = "loadout lsp  # the command to give your editor",
    .exit_codes = "0 the editor shut it down; 1 the editor left without that",
    .run = lsp,
};
