// A child starts inside a job, which holds all that it starts in turn, and which ends them when it
// is closed or loadout dies. Its streams are named pipes, since only those can be waited for.
#include "base/process.h"

#include "base/windows/win32.h"

#include <stdlib.h>

enum {
    PIPE_BYTES = 64 * 1024,
    END_WAIT_MS = 2000,
    INPUT_PIPE = 0,
    OUTPUT_PIPE = 1,
    ERROR_PIPE = 2,
    PIPES = 3
};

// A read or a write, which goes on between the calls that look at it.
typedef struct {
    OVERLAPPED state;
    bool is_under_way;
    char bytes[PIPE_BYTES];
} Transfer;

struct ProcessHandles {
    HANDLE process, job;
    Transfer transfers[PIPES];
};

static int *stream_of(Process *p, size_t pipe)
{
    int *streams[] = {&p->input, &p->output, &p->errors};
    return streams[pipe];
}

static Str variable_name(Str variable)
{
    // A drive's current folder is kept under a name such as "=C:".
    return str_take(variable, 1 + str_span_not(str_skip(variable, 1), "="));
}

static Str own_variable(Arena *arena, Str name)
{
    NativePath value;
    DWORD count = GetEnvironmentVariableW(to_wide(arena, name), value.text, COUNT_OF(value.text));
    return from_wide(arena, value.text, count < COUNT_OF(value.text) ? count : 0);
}

static int by_name(const void *a, const void *b)
{
    Str first = variable_name(*(const Str *)a);
    Str second = variable_name(*(const Str *)b);
    int order = _strnicmp(first.ptr, second.ptr, MIN(first.len, second.len));
    return order ? order : ORDER(first.len, second.len);
}

// Hardly a program starts without these, so every child gets them, as it would from Node.
static void add_system_variables(Arena *arena, Strs *variables)
{
    FOR_EACH_FIELD (
        name,
        S("APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE "
          "PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE WINDIR"),
        ' ') {
        Str value = own_variable(arena, name);
        if (value.len)
            PUSH(arena, *variables, fmt(arena, "{}={}", name, value));
    }
}

// The first of each name counts.
static wchar_t *environment_block(Arena *arena, Strs given)
{
    Strs variables = {0};
    // Or cmd.exe would look for programs in the scanned folder first.
    PUSH(arena, variables, S("NoDefaultCurrentDirectoryInExePath=1"));
    FOR_EACH (variable, given)
        if (variable.len)
            PUSH(arena, variables, str_take(variable, str_find(variable, S("\0"))));
    add_system_variables(arena, &variables);
    SORT(variables, by_name);
    Buf block = buf_new(arena);
    FOR_EACH (variable, variables)
        if (!variable_index || by_name(&variable, &variables.at[variable_index - 1]))
            PUT(&block, "{}{}", variable, S("\0"));
    return to_wide(arena, buf_str(&block));
}

static bool open_pipe(Arena *arena, Process *p, size_t pipe, HANDLE *theirs)
{
    size_t noise = 0;
    if (!random_bytes(&noise, sizeof noise))
        return false;
    const wchar_t *name = to_wide(arena, fmt(arena, "\\\\.\\pipe\\loadout-{}", noise));
    DWORD mode = pipe == INPUT_PIPE ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    HANDLE ours =
        CreateNamedPipeW(name, mode | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    *stream_of(p, pipe) = number_of(ours);
    if (!succeeded(ours != INVALID_HANDLE_VALUE))
        return false;
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    DWORD access = pipe == INPUT_PIPE ? GENERIC_READ | FILE_WRITE_ATTRIBUTES
                                      : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    *theirs = CreateFileW(name, access, 0, &inherited, OPEN_EXISTING, 0, NULL);
    HANDLE *event = &p->handles->transfers[pipe].state.hEvent;
    return succeeded(*theirs != INVALID_HANDLE_VALUE &&
                     (*event = CreateEventW(NULL, TRUE, FALSE, NULL)));
}

static bool make_job(ProcessHandles *handles)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    handles->job = CreateJobObjectW(NULL, NULL);
    return succeeded(handles->job &&
                     SetInformationJobObject(handles->job, JobObjectExtendedLimitInformation,
                                             &limits, sizeof limits));
}

// It gets these handles and no others, so that it cannot keep another child's pipes open.
static bool describe_streams(Arena *arena, HANDLE streams[PIPES], STARTUPINFOEXW *startup)
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    *startup = (STARTUPINFOEXW){
        .StartupInfo = {.cb = sizeof *startup,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = streams[INPUT_PIPE],
                        .hStdOutput = streams[OUTPUT_PIPE],
                        .hStdError = streams[ERROR_PIPE]},
        .lpAttributeList = arena_alloc(arena, 1, size),
    };
    return succeeded(InitializeProcThreadAttributeList(startup->lpAttributeList, 1, 0, &size) &&
                     UpdateProcThreadAttribute(startup->lpAttributeList, 0,
                                               PROC_THREAD_ATTRIBUTE_HANDLE_LIST, (void *)streams,
                                               PIPES * sizeof(HANDLE), NULL, NULL));
}

// The program is named by its whole path, so Windows searches no folder for it.
static bool create_child(Arena *arena, Launch launch, STARTUPINFOW *startup, DWORD flags,
                         PROCESS_INFORMATION *child)
{
    Str program;
    Str line;
    if (!command_line(arena, launch.arguments, &program, &line))
        return false;
    // Under a program with windows, such as an editor, a child would otherwise open one of its own.
    if (launch.has_no_terminal || !GetConsoleCP())
        flags |= CREATE_NO_WINDOW;
    const wchar_t *folder =
        launch.folder.len ? to_wide(arena, windows_spelling(arena, launch.folder)) : NULL;
    bool inherits = startup->dwFlags & STARTF_USESTDHANDLES;
    return succeeded(
        CreateProcessW(to_wide(arena, program), to_wide(arena, line), NULL, NULL, inherits,
                       flags | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP,
                       environment_block(arena, launch.variables), folder, startup, child));
}

static bool spawn(Arena *arena, Launch launch, HANDLE streams[PIPES], Process *p)
{
    STARTUPINFOEXW startup;
    PROCESS_INFORMATION child;
    if (!describe_streams(arena, streams, &startup) ||
        !create_child(arena, launch, &startup.StartupInfo,
                      CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, &child))
        return false;
    p->handles->process = child.hProcess;
    p->pid = (int)child.dwProcessId;
    bool is_held = succeeded(AssignProcessToJobObject(p->handles->job, child.hProcess));
    if (is_held)
        ResumeThread(child.hThread);
    else
        TerminateProcess(child.hProcess, 1);
    CloseHandle(child.hThread);
    return is_held;
}

bool start_detached(Arena *arena, Launch launch)
{
    PROCESS_INFORMATION child;
    launch.has_no_terminal = true;
    if (!create_child(arena, launch, &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, 0, &child))
        return false;
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return true;
}

Process process_start(Arena *arena, Launch launch)
{
    Process p = process_unstarted(arena);
    p.handles = NEW(arena, ProcessHandles);
    HANDLE streams[PIPES] = {INVALID_HANDLE_VALUE, INVALID_HANDLE_VALUE, INVALID_HANDLE_VALUE};
    bool is_going = make_job(p.handles);
    for (size_t pipe = 0; pipe < PIPES; pipe++)
        is_going = is_going && open_pipe(arena, &p, pipe, &streams[pipe]);
    if (!is_going || !spawn(arena, launch, streams, &p)) {
        p.error = system_error(arena);
        process_end(&p, 0);
    }
    for (size_t pipe = 0; pipe < PIPES; pipe++)
        handle_close(number_of(streams[pipe]));
    return p;
}

static void close_stream(Process *p, size_t pipe)
{
    int *stream = stream_of(p, pipe);
    Transfer *transfer = &p->handles->transfers[pipe];
    DWORD count = 0;
    if (transfer->is_under_way) {
        CancelIoEx(handle_of(*stream), &transfer->state);
        GetOverlappedResult(handle_of(*stream), &transfer->state, &count, TRUE);
    }
    if (transfer->state.hEvent)
        CloseHandle(transfer->state.hEvent);
    transfer->state.hEvent = NULL;
    transfer->is_under_way = false;
    handle_close(*stream);
    *stream = -1;
}

static void start_transfer(Process *p, size_t pipe, Str *pending)
{
    Transfer *transfer = &p->handles->transfers[pipe];
    HANDLE stream = handle_of(*stream_of(p, pipe));
    Str piece = str_take(*pending, PIPE_BYTES);
    if (stream == INVALID_HANDLE_VALUE || transfer->is_under_way ||
        (pipe == INPUT_PIPE && !piece.len))
        return;
    if (pipe == INPUT_PIPE)
        memcpy(transfer->bytes, piece.ptr, piece.len);
    BOOL is_done =
        pipe == INPUT_PIPE
            ? WriteFile(stream, transfer->bytes, (DWORD)piece.len, NULL, &transfer->state)
            : ReadFile(stream, transfer->bytes, PIPE_BYTES, NULL, &transfer->state);
    transfer->is_under_way = is_done || GetLastError() == ERROR_IO_PENDING;
    if (!transfer->is_under_way)
        close_stream(p, pipe);
    else if (pipe == INPUT_PIPE)
        *pending = str_skip(*pending, piece.len);
}

static void collect_transfer(Process *p, size_t pipe)
{
    Transfer *transfer = &p->handles->transfers[pipe];
    if (!transfer->is_under_way || WaitForSingleObject(transfer->state.hEvent, 0) == WAIT_TIMEOUT)
        return;
    DWORD count = 0;
    transfer->is_under_way = false;
    if (!GetOverlappedResult(handle_of(*stream_of(p, pipe)), &transfer->state, &count, TRUE))
        close_stream(p, pipe);
    else if (pipe != INPUT_PIPE)
        buf_add(pipe == OUTPUT_PIPE ? &p->stdout_text : &p->stderr_text,
                (Str){transfer->bytes, count});
}

static DWORD time_until(int64_t deadline)
{
    int64_t left = deadline - clock_ms();
    return (DWORD)MAX(0, MIN(left, INT32_MAX));
}

bool process_exchange(Process *p, Str *pending, int64_t deadline)
{
    if (!time_until(deadline))
        return false;
    bool is_full = p->stdout_limit && p->stdout_text.len > p->stdout_limit;
    bool has_news = false;
    HANDLE events[PIPES];
    DWORD count = 0;
    for (size_t pipe = 0; pipe < PIPES; pipe++) {
        int stream = *stream_of(p, pipe);
        size_t left = pending->len;
        if (pipe != OUTPUT_PIPE || !is_full)
            start_transfer(p, pipe, pending);
        has_news |= stream != *stream_of(p, pipe) || left != pending->len;
        if (p->handles->transfers[pipe].is_under_way)
            events[count++] = p->handles->transfers[pipe].state.hEvent;
    }
    if (!has_news && count)
        WaitForMultipleObjects(count, events, FALSE, time_until(deadline));
    else if (!has_news)
        Sleep(time_until(deadline));
    for (size_t pipe = 0; pipe < PIPES; pipe++)
        collect_transfer(p, pipe);
    if (p->stderr_text.len > 2 * (size_t)KEPT_STDERR)
        buf_drop(&p->stderr_text, p->stderr_text.len - KEPT_STDERR);
    return true;
}

// Until they are gone, they keep their files and their current folders from being removed.
static void end_job(HANDLE job)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION state;
    TerminateJobObject(job, 1);
    for (int64_t deadline = clock_ms() + END_WAIT_MS; time_until(deadline); Sleep(1))
        if (!QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &state,
                                       sizeof state, NULL) ||
            !state.ActiveProcesses)
            break;
    CloseHandle(job);
}

int process_end(Process *process, int64_t deadline)
{
    ProcessHandles *handles = process->handles;
    if (!handles)
        return -1;
    while (handles->transfers[INPUT_PIPE].is_under_way &&
           process_exchange(process, &(Str){0}, deadline))
        continue;
    close_stream(process, INPUT_PIPE);
    close_stream(process, OUTPUT_PIPE);
    DWORD code = (DWORD)-1;
    if (handles->process &&
        WaitForSingleObject(handles->process, time_until(deadline)) == WAIT_OBJECT_0)
        GetExitCodeProcess(handles->process, &code);
    if (handles->job)
        end_job(handles->job);
    if (handles->process) {
        CloseHandle(handles->process);
        for (int64_t soon = clock_ms() + END_WAIT_MS;
             process->errors >= 0 && process_exchange(process, &(Str){0}, soon);)
            continue;
    }
    close_stream(process, ERROR_PIPE);
    process->handles = NULL;
    process->pid = 0;
    // A crash has a code with the top bit set.
    return code > INT32_MAX ? -1 : (int)code;
}
