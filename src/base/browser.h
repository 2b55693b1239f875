// Showing a web address to the user.
#pragma once

#include "base/process.h"

// The command that opens an address in this desktop's browser; empty where there is no desktop.
Str system_browser(const Context *context);
