// Starts children with posix_spawn(), and polls their pipes together, so that a full pipe never
// blocks either side. Every wait has a deadline.
#include "base/process.h"

#include "base/file.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024, EXIT_POLL_US = 1000, TERM_GRACE_MS = 500 };

static char **c_strings(Arena *arena, Strs list)
{
    char **array = NEW_ARRAY(arena, char *, list.len + 1);
    FOR_EACH (item, list)
        array[item_index] = (char *)str_c(arena, item);
    return array;
}

// glibc has the call for it only from 2.29 on. Before that, a shell enters the folder.
static void start_in_folder(Arena *arena, Launch *launch, posix_spawn_file_actions_t *actions)
{
    int (*add_chdir)(posix_spawn_file_actions_t *, const char *);
    void *symbol = dlsym(RTLD_DEFAULT, "posix_spawn_file_actions_addchdir_np");
    memcpy(&add_chdir, &symbol, sizeof symbol);
    if (add_chdir) {
        add_chdir(actions, str_c(arena, launch->folder));
        return;
    }
    const Str shell[] = {S("/bin/sh"), S("-c"), S("cd -P -- \"$0\" && exec \"$@\""),
                         launch->folder};
    Strs arguments = {0};
    for (size_t i = 0; i < COUNT_OF(shell); i++)
        PUSH(arena, arguments, shell[i]);
    FOR_EACH (argument, launch->arguments)
        PUSH(arena, arguments, argument);
    launch->arguments = arguments;
}

// `streams` become its input, output and errors. Returns an errno value.
static int spawn(Arena *arena, Launch launch, const int streams[3], pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (launch.folder.len)
        start_in_folder(arena, &launch, &actions);
    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    int flags = launch.has_no_terminal ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP;
    flags |= POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
#ifdef __APPLE__
    // With no pipe2(), another thread's pipes cannot be marked in time, so a child gets only these.
    flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
#endif
    posix_spawnattr_setflags(&attributes, (short)flags);
    char **arguments = c_strings(arena, launch.arguments);
    int failure = posix_spawn(pid, str_c(arena, launch.arguments.at[0]), &actions, &attributes,
                              arguments, c_strings(arena, launch.variables));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void close_stream(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool open_pipe(int *reading, int *writing)
{
    int ends[2] = {-1, -1};
#ifdef __APPLE__
    bool opened = pipe(ends) == 0;
#else
    bool opened = pipe2(ends, O_CLOEXEC) == 0;
#endif
    *reading = ends[0];
    *writing = ends[1];
    return opened;
}

Process process_start(Arena *arena, Launch launch)
{
    Process p = process_unstarted(arena);
    int streams[3] = {-1, -1, -1};
    if (!open_pipe(&streams[0], &p.input) || !open_pipe(&p.output, &streams[1]) ||
        !open_pipe(&p.errors, &streams[2]) || fcntl(p.input, F_SETFL, O_NONBLOCK) != 0 ||
        (errno = spawn(arena, launch, streams, &p.pid))) {
        p.error = system_error(arena);
        p.pid = 0;
        process_end(&p, 0);
    }
    for (int i = 0; i < 3; i++)
        close_stream(&streams[i]);
    return p;
}

static void read_stream(int *fd, Buf *into)
{
    buf_reserve(into, READ_SIZE);
    ssize_t got = read(*fd, into->ptr + into->len, READ_SIZE);
    if (got > 0)
        into->len += (size_t)got;
    else if (got == 0 || errno != EINTR)
        close_stream(fd);
}

bool process_exchange(Process *p, Str *pending, int64_t deadline)
{
    bool is_full = p->stdout_limit && p->stdout_text.len > p->stdout_limit;
    struct pollfd streams[] = {
        {.fd = pending->len ? p->input : -1, .events = POLLOUT},
        {.fd = is_full ? -1 : p->output, .events = POLLIN},
        {.fd = p->errors, .events = POLLIN},
    };
    int64_t left = deadline - clock_ms();
    if (left <= 0)
        return false;
    if (poll(streams, COUNT_OF(streams), (int)MIN(left, INT32_MAX)) <= 0)
        return true;
    ssize_t written = streams[0].revents ? write(p->input, pending->ptr, pending->len) : 0;
    if (written < 0 && errno != EAGAIN && errno != EINTR)
        close_stream(&p->input);
    *pending = str_skip(*pending, (size_t)MAX(written, 0));
    if (streams[1].revents)
        read_stream(&p->output, &p->stdout_text);
    if (streams[2].revents)
        read_stream(&p->errors, &p->stderr_text);
    if (p->stderr_text.len > 2 * (size_t)KEPT_STDERR)
        buf_drop(&p->stderr_text, p->stderr_text.len - KEPT_STDERR);
    return true;
}

// It stays a zombie, so that its id cannot pass to a stranger before the group is killed.
static bool has_exited(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static bool exits_by(pid_t pid, int64_t deadline)
{
    while (!has_exited(pid) && clock_ms() < deadline)
        usleep(EXIT_POLL_US);
    return has_exited(pid);
}

int process_end(Process *process, int64_t deadline)
{
    int status = -1;
    close_stream(&process->input);
    close_stream(&process->output);
    if (process->pid) {
        if (!exits_by(process->pid, deadline)) {
            kill(-process->pid, SIGTERM);
            exits_by(process->pid, clock_ms() + TERM_GRACE_MS);
        }
        kill(-process->pid, SIGKILL);
        kill(process->pid, SIGKILL);
        waitpid(process->pid, &status, 0);
        process_exchange(process, &(Str){0}, clock_ms() + 2);
    }
    close_stream(&process->errors);
    process->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// Unlike process_end(), this spares its children: xclip leaves one behind to hold the clipboard.
static bool succeeds_by(pid_t child, int64_t deadline)
{
    int status = -1;
    if (!exits_by(child, deadline))
        kill(child, SIGKILL);
    return waitpid(child, &status, 0) == child && status == 0;
}

bool feed_program(const Context *context, Strs arguments, Str input, int seconds)
{
    // A file, not a pipe, so that a program that never reads cannot block us.
    FILE *file = tmpfile();
    if (!file)
        return false;
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    Launch launch = {.arguments = arguments, .variables = inherited_variables(context)};
    pid_t child = 0;
    bool started =
        fwrite(input.ptr, 1, input.len, file) == input.len && fseek(file, 0, SEEK_SET) == 0 &&
        spawn(context->arena, launch, (int[]){fileno(file), nowhere, nowhere}, &child) == 0;
    close_stream(&nowhere);
    (void)fclose(file);
    return started && succeeds_by(child, clock_ms() + (int64_t)seconds * 1000);
}

bool start_detached(Arena *arena, Launch launch)
{
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    pid_t child = 0;
    launch.has_no_terminal = true;
    bool started = spawn(arena, launch, (int[]){nowhere, nowhere, nowhere}, &child) == 0;
    close_stream(&nowhere);
    return started;
}
