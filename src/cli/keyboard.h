// A line typed at a terminal.
#pragma once

#include "base/console.h"

// Reads and echoes one line. False if the user quit instead.
bool keyboard_line(Keyboard *keyboard, Buf *line);
