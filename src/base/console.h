// The program's own arguments and standard streams, which carry UTF-8 bytes unchanged on every
// system.
#pragma once

#include "base/buf.h"

#include <stdio.h>

typedef struct {
    Strs arguments;         // Without the program's name
    char *const *variables; // As `environ`
} Startup;

// The first call of main(), with its parameters.
Startup program_start(Arena *arena, int argc, char **argv, char **variables);

bool stream_is_terminal(FILE *stream);
// Whether it is a terminal that understands escape sequences.
bool stream_takes_escapes(FILE *stream);
// Of a terminal; 0 if unknown.
size_t stream_columns(FILE *stream);
// Writes and flushes. False with errno set.
bool print_text(FILE *stream, Str text);

// Whether standard input comes from another program.
bool input_is_pipe(void);
// Whether input_read() would return at once, by the end of that time.
bool input_wait(int milliseconds);
// Waits for more of standard input, and appends it. False at its end.
bool input_read(Buf *into);

enum { KEY_QUIT = -1 }; // Ctrl-C, Ctrl-D, the end of input, or a signal to stop

typedef struct Keyboard Keyboard;

// Single keypresses from a terminal. Until keyboard_close(), a signal that would end the process
// only ends the wait for a key, so the terminal is always put back as it was.
Keyboard *keyboard_open(Arena *arena);
void keyboard_close(const Keyboard *keyboard);
// A character outside ASCII comes as its UTF-8 bytes, one a call.
int keyboard_key(Keyboard *keyboard);
