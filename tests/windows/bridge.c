// Under Wine, a copy of this named git.exe stands for Linux's git, and so on. Wine can start a
// Linux program, but can neither wait for it nor give it a Windows pipe, so this asks the kernel
// itself.
#include "base/console.h"
#include "base/windows/win32.h"

enum {
    READ = 0,
    WRITE = 1,
    CLOSE = 3,
    DUP2 = 33,
    FORK = 57,
    EXECVE = 59,
    EXIT = 60,
    WAIT4 = 61,
    CHDIR = 80,
    PRCTL = 157,
    PIPE2 = 293
};
enum { CLOSE_ON_EXEC = 02000000, ON_PARENTS_DEATH = 1, KILL = 9, STREAMS = 3, BLOCK = 64 * 1024 };

static intptr_t linux_call(intptr_t number, intptr_t a, intptr_t b, intptr_t c)
{
    register intptr_t d __asm__("r10") = 0;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(d)
                     : "rcx", "r11", "memory");
    return number;
}

typedef struct {
    HANDLE windows;
    int ends[2];
} Stream;

static DWORD WINAPI pass_input(void *argument)
{
    const Stream *stream = argument;
    char bytes[BLOCK];
    for (ptrdiff_t count;
         (count = handle_read(number_of(stream->windows), bytes, sizeof bytes)) > 0;)
        linux_call(WRITE, stream->ends[1], (intptr_t)bytes, count);
    return (DWORD)linux_call(CLOSE, stream->ends[1], 0, 0);
}

static DWORD WINAPI pass_output(void *argument)
{
    const Stream *stream = argument;
    char bytes[BLOCK];
    for (intptr_t count;
         (count = linux_call(READ, stream->ends[0], (intptr_t)bytes, sizeof bytes)) > 0;)
        if (!handle_write(number_of(stream->windows), (Str){bytes, (size_t)count}))
            break;
    CloseHandle(stream->windows);
    return (DWORD)linux_call(CLOSE, stream->ends[0], 0, 0);
}

// Drive Z is Linux's root.
static char *for_linux(Arena *arena, Str text)
{
    return (char *)str_c(
        arena, str_replace(arena, str_replace(arena, text, "//Z:/", S("///")), "Z:/", S("/")));
}

static char **linux_command(Arena *arena, Startup startup)
{
    NativePath own;
    DWORD length = GetModuleFileNameW(NULL, own.text, COUNT_OF(own.text));
    Str program = path_join(arena, S("/"), from_wide(arena, own.text, length));
    VEC(char *) words = {0};
    PUSH(arena, words, "/usr/bin/env");
    for (char *const *variable = startup.variables; *variable; variable++)
        if (**variable != '=' && !str_starts(str(*variable), "PATH="))
            PUSH(arena, words, for_linux(arena, str(*variable)));
    // Wine takes HOME away.
    Str home = context_variable(&(Context){.variables = startup.variables}, S("LOADOUT_HOME"));
    PUSH(arena, words, for_linux(arena, fmt(arena, "HOME={}", home)));
    PUSH(arena, words, "PATH=/usr/local/bin:/usr/bin:/bin");
    PUSH(arena, words, for_linux(arena, path_stem(program)));
    FOR_EACH (argument, startup.arguments)
        PUSH(arena, words, for_linux(arena, argument));
    PUSH(arena, words, NULL);
    return words.at;
}

int main(int argc, char **argv, char **variables)
{
    Arena arena = {0};
    char **command = linux_command(&arena, program_start(&arena, argc, argv, variables));
    char *folder = for_linux(&arena, file_real_path(&arena, ON_DISK, S(".")));
    Stream streams[STREAMS];
    for (DWORD i = 0; i < STREAMS; i++) {
        streams[i] = (Stream){.windows = GetStdHandle(STD_INPUT_HANDLE - i)};
        linux_call(PIPE2, (intptr_t)streams[i].ends, CLOSE_ON_EXEC, 0);
    }
    intptr_t child = linux_call(FORK, 0, 0, 0);
    if (!child) {
        linux_call(PRCTL, ON_PARENTS_DEATH, KILL, 0);
        linux_call(CHDIR, (intptr_t)folder, 0, 0);
        for (int i = 0; i < STREAMS; i++)
            linux_call(DUP2, streams[i].ends[i > 0], i, 0);
        linux_call(EXECVE, (intptr_t)command[0], (intptr_t)command, 0);
        linux_call(EXIT, 127, 0, 0);
    }
    HANDLE threads[STREAMS];
    for (int i = 0; i < STREAMS; i++) {
        linux_call(CLOSE, streams[i].ends[i > 0], 0, 0);
        threads[i] = CreateThread(NULL, 0, i ? pass_output : pass_input, &streams[i], 0, NULL);
    }
    int status = 0;
    linux_call(WAIT4, child, (intptr_t)&status, 0);
    WaitForMultipleObjects(STREAMS - 1, threads + 1, TRUE, 2000);
    ExitProcess(status & 0x7F ? (UINT)-1 : (UINT)status >> 8);
}
