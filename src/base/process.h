// Other programs. None is started through a shell, and none outlives its deadline.
#pragma once

#include "base/context.h"
#include "base/system.h"

#ifdef _WIN32
#define LIST_SEPARATOR ";"
#define PATH_SEPARATORS "/\\"
#else
#define LIST_SEPARATOR ":"
#define PATH_SEPARATORS "/"
#endif

// Looks through the absolute folders of a list such as PATH. Empty if it is in none.
Str find_program(Arena *arena, Str folders, Str name);
// The program that a path stands for, which on Windows may lack its ending. Empty if there is none.
Str program_at(Arena *arena, Str path);

typedef struct {
    Strs arguments;       // The first is the program's path
    Strs variables;       // NAME=value
    Str folder;           // Empty for the current one
    bool has_no_terminal; // So that it fails at once where it would wait for a password
} Launch;

// The context's variables, for a Launch.
Strs inherited_variables(const Context *context);

typedef struct ProcessHandles ProcessHandles;

// A child in a process group or a job of its own, with a pipe for each of its three streams.
typedef struct {
    int pid;
    ProcessHandles *handles;      // Only on Windows
    int input, output, errors;    // -1 once closed
    Buf stdout_text, stderr_text; // What has been read from the last two
    size_t stdout_limit;          // No more is read while the first is longer; 0 for none
    Error error;                  // Why it did not start
} Process;

enum { KEPT_STDERR = 16 * 1024 };

Process process_start(Arena *arena, Launch launch);
// What each back end starts from.
Process process_unstarted(Arena *arena);
// One round of waiting, reading, and writing what the pipe takes of `pending`. False at the
// deadline.
bool process_exchange(Process *p, Str *pending, int64_t deadline);
// Uses up `bytes`, reading meanwhile so that neither side blocks the other.
bool process_send(Process *process, Str *bytes, int64_t deadline);
// Waits for more output. False at its end, or at the deadline.
bool process_listen(Process *process, int64_t deadline);
// Closes its input, gives it until the deadline to exit, asks its group to end, and kills the rest.
// Returns the exit code, or -1 if a signal ended it.
int process_end(Process *process, int64_t deadline);

// Runs a program with `input` as its standard input and its output thrown away. True if it
// succeeded within the time; otherwise it is killed. Windows has no need of it.
bool feed_program(const Context *context, Strs arguments, Str input, int seconds);
// Starts a program that may outlive loadout, with no terminal and its output thrown away. False if
// it did not start.
bool start_detached(Arena *arena, Launch launch);
