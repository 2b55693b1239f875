// Only `y` agrees. Any other key, and any signal, leaves the files as they are.
#include "cli/confirm.h"

#include "cli/terminal.h"
#include "ops/change_command.h"

bool awaits_answer(const Result *result)
{
    const ChangeResult *change = result_change(result);
    return change && change->outcome == OUTCOME_UNCONFIRMED;
}

void confirm_change(const Context *context, Keyboard *keyboard, Result *result)
{
    print_text(stdout, render_proposal(context->arena, result, terminal_look(context, stdout)));
    result_change(result)->was_shown = true;
    print_text(stdout, S("Make this change? [y/N] "));
    bool agrees = is_one_of(keyboard_key(keyboard), "yY");
    print_text(stdout, agrees ? S("y\n") : S("n\n"));
    if (agrees)
        commit_change(result);
    else
        result_change(result)->outcome = OUTCOME_DECLINED;
}
