// Reads the environment, the clock and the number of cores into a Context.
#include "base/context.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/system.h"

#include <stdlib.h>
#include <time.h>

Str context_variable(const Context *context, Str name)
{
    for (char *const *variable = context->variables; *variable; variable++) {
        Str value = str(*variable);
        Str key = str_cut(&value, '=');
        if (ON_WINDOWS ? str_eq_nocase(key, name) : str_eq(key, name))
            return value;
    }
    return (Str){0};
}

Str context_setting(const Context *context, const char *name)
{
    Str ours = context_variable(context, fmt(context->arena, "LOADOUT_{}", name));
    if (ours.len)
        return ours;
    return context_variable(context, fmt(context->arena, "DRSKILL_{}", name));
}

static Str real_folder(const Context *context, Str path)
{
    if (!path.len)
        return path;
    return file_real_path(context->arena, ON_DISK, path_join(context->arena, context->cwd, path));
}

static size_t thread_count(const Context *context)
{
    long count = strtol(str_c(context->arena, context_setting(context, "THREADS")), NULL, 10);
    if (count < 1)
        count = (long)core_count();
    return (size_t)MAX(1, MIN(count, MAX_THREADS));
}

Str local_time(Arena *arena, int64_t seconds, bool with_clock)
{
    struct tm parts;
    char text[64];
    if (!calendar_local(seconds, &parts))
        return S("");
    size_t len = strftime(text, sizeof text, with_clock ? "%Y-%m-%d %H:%M" : "%Y-%m-%d", &parts);
    return str_copy(arena, (Str){text, len});
}

void context_update_clock(Context *context)
{
    context->now = time(NULL);
    context->today = local_time(context->arena, context->now, false);
}

static bool agents_are_on_windows(const Context *context)
{
    Str named = context_setting(context, "SYSTEM");
    return named.len ? str_in_nocase(named, "windows") : ON_WINDOWS;
}

static ShellQuoting users_shell(const Context *context)
{
    Str named = context_setting(context, "SHELL");
    if (named.len)
        return str_in_nocase(named, "powershell pwsh") ? QUOTING_POWERSHELL : QUOTING_SH;
    bool is_git_bash = context_variable(context, S("MSYSTEM")).len;
    return ON_WINDOWS && !is_git_bash ? QUOTING_POWERSHELL : QUOTING_SH;
}

Context context_gather(Arena *arena, char *const *variables)
{
    Context context = {.arena = arena, .variables = variables};
    context.cwd = file_real_path(arena, ON_DISK, S("."));
    Str home = context_setting(&context, "HOME");
    if (!home.len)
        home = context_variable(&context, str(ON_WINDOWS ? "USERPROFILE" : "HOME"));
    context.home = real_folder(&context, home);
    context.system_root = real_folder(&context, context_setting(&context, "SYSTEM_ROOT"));
    context.on_windows = agents_are_on_windows(&context);
    arena->quoting = users_shell(&context);
    context_update_clock(&context);
    context.threads = thread_count(&context);
    context.pool = pool_new(arena);
    return context;
}
