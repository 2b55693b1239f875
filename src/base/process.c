// What is the same about a child on every system. Every wait has a deadline.
#include "base/process.h"

#include "base/file.h"
#include "base/path.h"

Str find_program(Arena *arena, Str folders, Str name)
{
    FOR_EACH_FIELD (folder, folders, ':') {
        Str path = path_join(arena, folder, name);
        if (str_starts(folder, "/") && file_is_program(path))
            return path;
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
