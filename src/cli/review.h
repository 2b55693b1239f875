// `loadout review` at a terminal.
#pragma once

#include "ops/operation.h"

// Takes the user through a RESULT_REVIEW. An ack that cannot be written sets its error.
void review_findings(const Context *context, const Request *request, Result *result);
