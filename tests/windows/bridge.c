// Under Wine, a copy of this named git.exe stands for Linux's git, and so on. Wine can start a
// Linux program, but can neither wait for it nor give it a Windows pipe, so this asks the kernel
// itself.
#include "base/console.h"
#include "base/windows/win32.h"
#include "linux.h"

enum { CLOSE_ON_EXEC = 02000000, ON_PARENTS_DEATH = 1, KILL = 9, STREAMS = 3, BLOCK = 64 * 1024 };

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
        linux_call(LINUX_WRITE, stream->ends[1], (intptr_t)bytes, count);
    return (DWORD)linux_call(LINUX_CLOSE, stream->ends[1], 0, 0);
}

static DWORD WINAPI pass_output(void *argument)
{
    const Stream *stream = argument;
    char bytes[BLOCK];
    for (intptr_t count;
         (count = linux_call(LINUX_READ, stream->ends[0], (intptr_t)bytes, sizeof bytes)) > 0;)
        if (!handle_write(number_of(stream->windows), (Str){bytes, (size_t)count}))
            break;
    CloseHandle(stream->windows);
    return (DWORD)linux_call(LINUX_CLOSE, stream->ends[0], 0, 0);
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
        linux_call(LINUX_PIPE2, (intptr_t)streams[i].ends, CLOSE_ON_EXEC, 0);
    }
    intptr_t child = linux_call(LINUX_FORK, 0, 0, 0);
    if (!child) {
        linux_call(LINUX_PRCTL, ON_PARENTS_DEATH, KILL, 0);
        linux_call(LINUX_CHDIR, (intptr_t)folder, 0, 0);
        for (int i = 0; i < STREAMS; i++)
            linux_call(LINUX_DUP2, streams[i].ends[i > 0], i, 0);
        linux_call(LINUX_EXECVE, (intptr_t)command[0], (intptr_t)command, 0);
        linux_call(LINUX_EXIT, 127, 0, 0);
    }
    HANDLE threads[STREAMS];
    for (int i = 0; i < STREAMS; i++) {
        linux_call(LINUX_CLOSE, streams[i].ends[i > 0], 0, 0);
        threads[i] = CreateThread(NULL, 0, i ? pass_output : pass_input, &streams[i], 0, NULL);
    }
    int status = 0;
    linux_call(LINUX_WAIT4, child, (intptr_t)&status, 0);
    WaitForMultipleObjects(STREAMS - 1, threads + 1, TRUE, 2000);
    ExitProcess(status & 0x7F ? (UINT)-1 : (UINT)status >> 8);
}
