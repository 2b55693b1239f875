// Byte pair encoding, the second step of counting tokens.
#pragma once

#include "base/str.h"

// How many o200k_base tokens one piece of a text becomes.
size_t tokens_in_piece(Str piece);
