// What is the same about a child on every system. Every wait has a deadline.
#include "base/process.h"

#include "base/disk.h"
#include "base/path.h"

Str program_at(Arena *arena, Str path)
{
    if (file_is_program(path))
        return path;
    FOR_EACH_FIELD (ending, ON_WINDOWS ? S(PROGRAM_ENDINGS) : S(""), ' ') {
        Str whole = fmt(arena, "{}{}", path, ending);
        if (ending.len && file_is_program(whole))
            return whole;
    }
    return S("");
}

Str find_program(Arena *arena, Str folders, Str name)
{
    FOR_EACH_FIELD (folder, folders, LIST_SEPARATOR[0]) {
        if (ON_WINDOWS && str_eat(&folder, "\""))
            str_eat_end(&folder, "\"");
        if (!path_is_absolute(folder))
            continue;
        Str program = program_at(arena, path_join(arena, path_join(arena, S("/"), folder), name));
        if (program.len)
            return program;
    }
    return S("");
}

Strs inherited_variables(const Context *context)
{
    Strs variables = {0};
    for (char *const *variable = context->variables; *variable; variable++)
        PUSH(context->arena, variables, str(*variable));
    return variables;
}

Process process_unstarted(Arena *arena)
{
    return (Process){.input = -1,
                     .output = -1,
                     .errors = -1,
                     .stdout_text = buf_new(arena),
                     .stderr_text = buf_new(arena)};
}

bool process_send(Process *process, Str *bytes, int64_t deadline)
{
    while (bytes->len && process->input >= 0 && process_exchange(process, bytes, deadline))
        continue;
    return !bytes->len;
}

bool process_listen(Process *process, int64_t deadline)
{
    size_t before = process->stdout_text.len;
    while (process->stdout_text.len == before && process->output >= 0 &&
           process_exchange(process, &(Str){0}, deadline))
        continue;
    return process->stdout_text.len > before;
}
