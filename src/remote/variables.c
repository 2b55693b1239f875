// Reads ~/.loadout/env, and runs the command that a variable names for a credential.
#include "remote/variables.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/utf8.h"
#include "format/env_file.h"
#include "remote/stderr_cause.h"
#include "resolve/command_words.h"
#include "secret/secret.h"

enum { COMMAND_SECONDS = 60, LONGEST_ERROR = 300 };

Variables read_variables(const Context *context)
{
    Arena *arena = context->arena;
    Variables variables = {.context = context};
    if (!context->home.len)
        return variables;
    FileContent file =
        file_read(arena, ON_DISK, path_join(arena, context->home, S(".loadout/env")), MIB);
    if (file.missing)
        file = file_read(arena, ON_DISK, path_join(arena, context->home, S(".drskill/env")), MIB);
    if (!file.missing)
        variables.error = file.error;
    variables.from_file = env_file_parse(arena, file.bytes);
    return variables;
}

Variable first_set(const Variables *variables, const char *names)
{
    FOR_EACH_FIELD (name, str(names), ' ')
        if (context_variable(variables->context, name).len)
            return (Variable){.name = name,
                              .value = utf8_trim(context_variable(variables->context, name))};
    FOR_EACH_FIELD (name, str(names), ' ') {
        const Str *value = map_get(&variables->from_file, name);
        if (value && value->len)
            return (Variable){.name = name, .value = *value};
    }
    return (Variable){.name = str_take(str(names), str_span_not(str(names), " "))};
}

Error missing_variable(const Variables *variables, Str model, Str names)
{
    return new_error(variables->context->arena,
                     "{} needs {}, in the environment or in ~/.loadout/env{}{}", model, names,
                     failed(variables->error) ? ", which cannot be read: " : "",
                     variables->error.cause);
}

// Empty if only a shell could run it.
static Strs words_of(Arena *arena, Str line)
{
    ShellReader reader = {.arena = arena, .rest = line, .room = LONGEST_COMMAND_LINE};
    SimpleCommand command = read_simple_command(&reader);
    Strs words = {0};
    FOR_EACH (word, command.words)
        if (!word.is_unknown)
            PUSH(arena, words, word.text);
    if (reader.rest.len || command.writes_file || words.len < command.words.len)
        return (Strs){0};
    return words;
}

// It runs in the home folder, so that nothing in the project can stand in for it or configure it.
static Error start_command(const Context *context, Str line, Process *process)
{
    Launch launch = {.arguments = words_of(context->arena, line),
                     .variables = inherited_variables(context),
                     .folder = context->home,
                     .has_no_terminal = true};
    if (!launch.arguments.len)
        return (Error){.cause = S("must be one program and its arguments, as no shell runs it")};
    Str *program = &launch.arguments.at[0];
    if (str_has(*program, "/"))
        *program = path_join(context->arena, context->home, *program);
    else
        *program = find_program(context->arena, context_variable(context, S("PATH")), *program);
    if (!program->len)
        return (Error){.cause = S("is not on PATH")};
    *process = process_start(context->arena, launch);
    if (failed(process->error))
        return new_error(context->arena, "could not be started: {}", process->error.cause);
    return (Error){0};
}

Error finish_command(Arena *arena, Process *process)
{
    int64_t deadline = clock_ms() + (int64_t)COMMAND_SECONDS * 1000;
    while (process->stdout_text.len <= MIB && process_listen(process, deadline))
        continue;
    int code = process_end(process, deadline);
    if (process->stdout_text.len > MIB)
        return (Error){.cause = S("printed more than 1 MiB")};
    if (code == 0)
        return (Error){0};
    if (clock_ms() >= deadline)
        return new_error(arena, "timed out after {}s", COMMAND_SECONDS);
    Strs lines = stderr_cause(arena, mask_command_line(arena, buf_str(&process->stderr_text)));
    return new_error(arena, "failed{}{}", lines.len ? ": " : "",
                     utf8_take(strs_join(arena, lines, " "), LONGEST_ERROR));
}

Str command_output(const Context *context, Variable command, Error *error)
{
    Process process = {0};
    Error failure = start_command(context, command.value, &process);
    TRY(failure, finish_command(context->arena, &process));
    if (!failed(failure))
        return utf8_trim(buf_str(&process.stdout_text));
    *error = new_error(context->arena, "the command in {} {}", command.name, failure.cause);
    return S("");
}
