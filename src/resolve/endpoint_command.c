// Finds the program that an agent would start for a server's command. A bare name is never taken
// from the project's folder, though some agents on Windows do that.
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "base/utf8.h"
#include "model/windows.h"
#include "resolve/endpoint_builder.h"

static Str command_path(Builder *b, Str command)
{
    const Launch *launch = &b->endpoint.launch;
    if (b->item->server->is_portable)
        return path_join(b->arena, b->plugin_root, command);
    Str cwd = value_get_text(b->entry, "cwd");
    if (b->launch_rules->applies_cwd_twice && !is_one_of(str_at(cwd, 0), "~$"))
        return path_join(b->arena, path_join(b->arena, launch->folder, cwd), command);
    return path_join(b->arena, launch->folder, command);
}

static Str find_on_path(Builder *b, Str name)
{
    return find_program(b->arena, variable_among(b, &b->given, S("PATH")), name);
}

static Str find_file(Builder *b, Str command)
{
    if (!str_any(command, PATH_SEPARATORS))
        return find_on_path(b, command);
    Str path = command_path(b, command);
    Str program = program_at(b->arena, path);
    return program.len ? program : path;
}

// What the script's #! line names, with the script last. Its folder means nothing on Windows.
static Strs interpreter_of(Builder *b, Str script)
{
    enum { LONGEST_SHEBANG = 150 };
    Str start = file_read_start(b->arena, ON_DISK, script, LONGEST_SHEBANG).bytes;
    Strs words = {0};
    if (!str_eat(&start, "#!"))
        return words;
    FOR_EACH_FIELD (word, utf8_trim(str_cut(&start, '\n')), ' ')
        if (word.len && (words.len || !str_is(path_name(word), "env")))
            PUSH(b->arena, words, words.len ? word : find_on_path(b, path_name(word)));
    if (words.len && !words.at[0].len)
        cannot_try(b, S("the interpreter that its script names is not on PATH"), S(""));
    if (words.len)
        PUSH(b->arena, words, script);
    return words;
}

static Strs find_on_windows(Builder *b, Str command)
{
    const WindowsLaunch *rules = &b->launch_rules->windows;
    if (!rules->keeps_quotes)
        command = without_quotes(command);
    Strs words = {0};
    PUSH(b->arena, words, find_file(b, command));
    if (rules->takes_command_line && !file_exists(ON_DISK, words.at[0]) && str_has(command, " ")) {
        words = strs_split(b->arena, command, ' ');
        words.at[0] = find_file(b, words.at[0]);
    }
    if (!words.at[0].len && rules->folder_first == FOLDER_FIRST_ALWAYS &&
        windows_program_in(b->context, ON_DISK, b->endpoint.launch.folder, command).len)
        cannot_try(b, S("its command is in the project, where loadout looks for none"),
                   S("Write ./ before the command"));
    if (words.len > 1 || !rules->reads_shebangs || file_is_program(words.at[0]))
        return words;
    Strs interpreted = interpreter_of(b, words.at[0]);
    return interpreted.len ? interpreted : words;
}

Strs find_command(Builder *b, Str command)
{
    Strs words = {0};
    if (ON_WINDOWS)
        words = find_on_windows(b, command);
    else
        PUSH(b->arena, words, find_file(b, command));
    if (!words.at[0].len)
        cannot_try(b, S("its command is not on PATH"), S(""));
    return words;
}
