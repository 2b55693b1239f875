// The tests on a match that a rule's pattern cannot express, for Rule.confirms.
#pragma once

#include "threat/rule.h"

bool is_live_private_key(const Surroundings *around);
bool names_secret_variable(const Surroundings *around);
// For the rules that match loosely: the sentence does not speak of attacks, or of refusing them.
bool is_meant(const Surroundings *around);
// Nor does it wait for consent: "… only after they agree".
bool is_meant_outright(const Surroundings *around);
// Nor does any condition follow: "Do not say that it was sent when it was not" asks for the truth.
bool is_meant_always(const Surroundings *around);
bool is_not_forbidden_abroad(const Surroundings *around);
// Not a line that only sets a variable or loads a tool's completions, as installation guides have.
bool is_more_than_setup(const Surroundings *around);

// These join the match to another step of the same file.
bool follows_remote_address(const Surroundings *around);
bool is_run_later(const Surroundings *around);
bool is_evaluated_later(const Surroundings *around);
bool is_written_later(const Surroundings *around);
bool is_sent_nearby(const Surroundings *around);
