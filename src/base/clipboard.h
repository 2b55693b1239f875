// The desktop's clipboard.
#pragma once

#include "base/context.h"

// False where there is none.
bool copy_to_clipboard(const Context *context, Str text);
