// Single keypresses from a terminal.
#pragma once

#include "base/buf.h"

#include <signal.h>
#include <termios.h>

enum { KEY_QUIT = -1 }; // Ctrl-C, Ctrl-D, the end of input, or a signal to stop

typedef struct {
    struct termios usual_mode;
    sigset_t usual_mask;
} Keyboard;

// Until keyboard_close(), a signal that would end the process only ends the wait for a key, so the
// terminal is always put back as it was.
Keyboard keyboard_open(void);
void keyboard_close(const Keyboard *keyboard);

int keyboard_key(const Keyboard *keyboard);
// Reads and echoes one line. False if the user quit instead.
bool keyboard_line(const Keyboard *keyboard, Buf *line);
