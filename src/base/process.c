#include "base/process.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLLS_PER_SECOND = 200 };

Str find_program(Arena *arena, Str folders, Str name)
{
    FOR_EACH_FIELD (folder, folders, ':') {
        Str path = path_join(arena, folder, name);
        if (str_starts(folder, "/") && file_is_program(path))
            return path;
    }
    return S("");
}

static bool succeeds_within(pid_t child, int seconds)
{
    int status = 0;
    for (int poll = 0; poll < seconds * POLLS_PER_SECOND; poll++) {
        pid_t ended = waitpid(child, &status, WNOHANG);
        if (ended)
            return ended == child && status == 0;
        usleep(1000000 / POLLS_PER_SECOND);
    }
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    return false;
}

bool feed_program(const Context *context, Strs arguments, Str input, int seconds)
{
    // A file, not a pipe, so that a program that never reads cannot block us.
    FILE *file = tmpfile();
    if (!file)
        return false;
    char **argv = NEW_ARRAY(context->arena, char *, arguments.len + 1);
    FOR_EACH (argument, arguments)
        argv[argument_index] = (char *)str_c(context->arena, argument);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(file), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    bool started = fwrite(input.ptr, 1, input.len, file) == input.len &&
                   fseek(file, 0, SEEK_SET) == 0 &&
                   posix_spawn(&child, argv[0], &actions, NULL, argv, context->variables) == 0;
    posix_spawn_file_actions_destroy(&actions);
    (void)fclose(file);
    return started && succeeds_within(child, seconds);
}
