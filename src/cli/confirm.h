// Asking a person before a change is made.
#pragma once

#include "cli/keyboard.h"
#include "ops/result.h"

// Whether it is a RESULT_CHANGE that is still unconfirmed.
bool awaits_answer(const Result *result);
// Shows that change, and makes it if the answer is yes.
void confirm_change(const Context *context, Keyboard *keyboard, Result *result);
