// Every form in which a server might repeat a credential that it was given, so that each can be
// masked: the token without its header, the password without its connection string, escaped,
// decoded.
#pragma once

#include "base/buf.h"

// A variable or a header. A value that is not named like a secret may still be one.
void add_credentials(Arena *arena, Str name, Str value, Strs *secrets);
// One argument of a command line, which `previous` may name.
void add_argument_credentials(Arena *arena, Str previous, Str argument, Strs *secrets);
