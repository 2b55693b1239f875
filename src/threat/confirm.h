// The tests on a match that a rule's pattern cannot express, for Rule.confirms.
#pragma once

#include "threat/rule.h"

bool is_live_private_key(const Surroundings *around);
bool names_secret_variable(const Surroundings *around);
bool is_not_forbidden_abroad(const Surroundings *around);
// Not a line that only sets a variable or loads a tool's completions, as installation guides have.
bool is_more_than_setup(const Surroundings *around);

// These join the match to another step of the same file.
bool follows_remote_address(const Surroundings *around);
bool is_run_later(const Surroundings *around);
bool is_evaluated_later(const Surroundings *around);
bool is_written_later(const Surroundings *around);
bool is_sent_nearby(const Surroundings *around);
