// Hands the text to the first clipboard program that is installed.
#include "base/clipboard.h"

#include "base/process.h"

enum { CLIPBOARD_SECONDS = 5 };

bool copy_to_clipboard(const Context *context, Str text)
{
    FOR_EACH_FIELD (command, S("pbcopy|xclip -selection clipboard|xsel --clipboard --input"), '|') {
        Strs arguments = strs_split(context->arena, command, ' ');
        arguments.at[0] =
            find_program(context->arena, context_variable(context, S("PATH")), arguments.at[0]);
        if (arguments.at[0].len)
            return feed_program(context, arguments, text, CLIPBOARD_SECONDS);
    }
    return false;
}
