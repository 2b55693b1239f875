// Bringing a transaction to its end from any phase, after a success, a failure or a kill.
#pragma once

#include "change/journal.h"

// Tidies up after one that is done, and undoes any other. It may be cut short and run again.
Error recovery_close(Journal *journal, Strs *notices);
// The same for the pending journal, if there is one. If all its renames were made, it counts as
// done.
Error recovery_resume(const Context *context, Str base, Strs *notices);
