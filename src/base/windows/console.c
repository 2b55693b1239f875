// A console is written to and read in UTF-16, so its code page is neither asked nor changed. Files
// and pipes get the bytes as they are.
#include "base/console.h"

#include "base/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

enum { CONTROL_C = 3, CONTROL_D = 4, READ_SIZE = 64 * 1024, WRITE_UNITS = 8192 };

// It fills __wargv. Older headers lack it.
enum { WITHOUT_WILDCARDS = 1 };
__declspec(dllimport) int _configure_wide_argv(int mode); // NOLINT(*-reserved-identifier,cert-dcl*)

// Case does not count in a name, and PATH is often spelled Path.
static char **gather_variables(Arena *arena)
{
    VEC(char *) variables = {0};
    wchar_t *block = GetEnvironmentStringsW();
    for (wchar_t *next = block; next && *next; next += wcslen(next) + 1) {
        char *variable = (char *)str_c(arena, from_wide(arena, next, wcslen(next)));
        for (char *c = variable; *c && *c != '='; c++)
            *c = (char)(*c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        PUSH(arena, variables, variable);
    }
    FreeEnvironmentStringsW(block);
    PUSH(arena, variables, NULL);
    return variables.at;
}

// main() gets its own in the system's code page, which has lost what that lacks.
Startup program_start(Arena *arena, int argc, char **argv, char **variables)
{
    (void)argc;
    (void)argv;
    (void)variables;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    // The current folder may be a stranger's project.
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    Startup startup = {.variables = gather_variables(arena)};
    // Not CommandLineToArgvW(), which ends a quoted argument at a doubled quote.
    _configure_wide_argv(WITHOUT_WILDCARDS);
    for (int i = 1; i < __argc; i++)
        PUSH(arena, startup.arguments, from_wide(arena, __wargv[i], wcslen(__wargv[i])));
    return startup;
}

static HANDLE handle_behind(FILE *stream)
{
    if (stream == stdin)
        return GetStdHandle(STD_INPUT_HANDLE);
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool stream_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_behind(stream), &mode);
}

bool stream_takes_escapes(FILE *stream)
{
    DWORD mode = 0;
    HANDLE console = handle_behind(stream);
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console,
                          mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

size_t stream_columns(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_behind(stream), &screen))
        return 0;
    return (size_t)(screen.srWindow.Right - screen.srWindow.Left) + 1;
}

static bool write_console(HANDLE console, const wchar_t *text)
{
    for (size_t left = wcslen(text); left;) {
        DWORD count = (DWORD)MIN(left, WRITE_UNITS);
        if (count < left && IS_HIGH_SURROGATE(text[count - 1]))
            count--;
        if (!WriteConsoleW(console, text, count, &count, NULL))
            return false;
        text += count;
        left -= count;
    }
    return true;
}

bool print_text(FILE *stream, Str text)
{
    if (!stream_is_terminal(stream))
        return handle_write(number_of(handle_behind(stream)), text);
    Arena scratch = {0};
    bool is_written = write_console(handle_behind(stream), to_wide(&scratch, text));
    arena_free(&scratch);
    return is_written || fail_as(EIO);
}

bool input_is_pipe(void)
{
    return GetFileType(handle_behind(stdin)) == FILE_TYPE_PIPE;
}

// Windows cannot wait for a pipe that it inherited to have data, so a thread reads ahead.
static struct {
    HANDLE thread; // NULL unless a read has been started
    ptrdiff_t count;
    char bytes[READ_SIZE];
} ahead;

static DWORD WINAPI read_ahead(void *unused)
{
    (void)unused;
    ahead.count = handle_read(number_of(handle_behind(stdin)), ahead.bytes, sizeof ahead.bytes);
    return 0;
}

bool input_wait(int milliseconds)
{
    if (!ahead.thread)
        ahead.thread = CreateThread(NULL, 0, read_ahead, NULL, 0, NULL);
    DWORD limit = milliseconds < 0 ? INFINITE : (DWORD)milliseconds;
    return !ahead.thread || WaitForSingleObject(ahead.thread, limit) != WAIT_TIMEOUT;
}

bool input_read(Buf *into)
{
    if (ahead.thread) {
        WaitForSingleObject(ahead.thread, INFINITE);
        CloseHandle(ahead.thread);
        ahead.thread = NULL;
    } else {
        read_ahead(NULL);
    }
    buf_add(into, (Str){ahead.bytes, (size_t)MAX(ahead.count, 0)});
    return ahead.count > 0;
}

struct Keyboard {
    Arena *arena;
    DWORD usual_mode;
    Str pending; // The rest of a character's bytes
};

// In this mode Ctrl-C is a key like any other.
Keyboard *keyboard_open(Arena *arena)
{
    Keyboard *keyboard = NEW(arena, Keyboard);
    keyboard->arena = arena;
    GetConsoleMode(handle_behind(stdin), &keyboard->usual_mode);
    DWORD cooked = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT;
    SetConsoleMode(handle_behind(stdin), keyboard->usual_mode & ~cooked);
    return keyboard;
}

void keyboard_close(const Keyboard *keyboard)
{
    SetConsoleMode(handle_behind(stdin), keyboard->usual_mode);
}

static bool read_unit(wchar_t *unit)
{
    DWORD count = 0;
    return ReadConsoleW(handle_behind(stdin), unit, 1, &count, NULL) && count;
}

int keyboard_key(Keyboard *keyboard)
{
    if (!keyboard->pending.len) {
        wchar_t units[2];
        if (!read_unit(&units[0]) || units[0] == CONTROL_C || units[0] == CONTROL_D)
            return KEY_QUIT;
        bool is_pair = IS_HIGH_SURROGATE(units[0]) && read_unit(&units[1]);
        keyboard->pending = from_wide(keyboard->arena, units, is_pair ? 2 : 1);
    }
    int key = (unsigned char)str_at(keyboard->pending, 0);
    keyboard->pending = str_skip(keyboard->pending, 1);
    return key;
}
