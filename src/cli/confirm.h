// Asking a person before a change is made.
#pragma once

#include "ops/result.h"

// For a RESULT_CHANGE that is unconfirmed: shows it, and makes it if the answer is yes.
void confirm_change(const Context *context, Result *result);
