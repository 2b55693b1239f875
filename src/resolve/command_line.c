// Follows a command from left to right, keeping its folder and its variables. In each simple
// command it peels off the runners, such as `env` and `uv run`, until it reaches a program with a
// path or an interpreter with a file.
#include "resolve/command_line.h"

#include "base/path.h"
#include "resolve/command_words.h"

enum { DEEPEST_NESTING = 4, NOT_FOUND_STATUS = 127 };

// A program that runs what its arguments name. The lists are space-separated.
typedef struct {
    const char *names;
    const char *verbs;       // One of these may come first, as "run" does
    const char *with_value;  // Options that take the next word
    const char *inline_code; // Options after which it runs no file
    int status_if_missing;   // 0 if it varies
    bool needs_verb;
    bool runs_programs; // What follows is a command of its own, unless `runs_files` takes it
    bool runs_files;
    bool is_shell;       // -c takes a command line
    bool takes_code;     // So may an operand be, unless it follows -File
    bool adds_extension; // "x" may stand for x.js
} Runner;

// clang-format off
static const Runner RUNNERS[] = {
    {"bash zsh", .with_value = "-o -O -eo -euo", .inline_code = "-s", .status_if_missing = NOT_FOUND_STATUS, .runs_files = true, .is_shell = true},
    {"sh dash ksh source .", .with_value = "-o", .inline_code = "-s", .runs_files = true, .is_shell = true},
    {"python py", .with_value = "-W -X", .inline_code = "-c -m", .status_if_missing = 2, .runs_files = true},
    {"node tsx ts-node", .with_value = "-r --require --import --loader --env-file --tsconfig",
     .inline_code = "-e -p --eval --print --run --test", .status_if_missing = 1, .runs_files = true, .adds_extension = true},
    {"bun deno", "run", .with_value = "-c --config -r --preload", .inline_code = "-e --eval", .status_if_missing = 1,
     .runs_files = true, .adds_extension = true},
    {"ruby php", .with_value = "-I -d", .inline_code = "-e -r -S", .status_if_missing = 1, .runs_files = true},
    {"perl", .with_value = "-I", .inline_code = "-e -E -ne -pe", .status_if_missing = 2, .runs_files = true},
    {"pwsh powershell", .with_value = "-ExecutionPolicy -WindowStyle", .inline_code = "-Command -c -EncodedCommand", .runs_files = true,
     .takes_code = true},
    {"uv", "run", .with_value = "--with --with-requirements --python -p --project --extra --group --env-file --package",
     .inline_code = "-m --module", .status_if_missing = 2, .needs_verb = true, .runs_files = true, .runs_programs = true},
    {"poetry pipenv pdm", "run", .needs_verb = true, .runs_programs = true},
    {"npx bunx pnpm yarn", "exec dlx", .with_value = "-p --package", .inline_code = "-c", .runs_programs = true},
    {"env exec command nohup time nice timeout sudo", .with_value = "-u -n -k -s", .inline_code = "-v -V -S", .runs_programs = true},
    {0},
};
// clang-format on

#define MOVING_OPTIONS "-C --chdir --cwd --dir --directory --prefix --filter --workspace"
#define SCRIPT_EXTENSIONS "sh bash zsh py js mjs cjs ts mts cts rb pl php ps1"

typedef struct {
    ShellReader reader;
    Scripts scripts;
    size_t guarded; // How many of the scripts are known to be
    size_t depth;
    bool on_windows;
    bool has_moved;   // A `cd` has left the first folder for an absolute one
    bool is_doubtful; // An earlier command may have tested for what follows, or made it
} Walk;

static void walk_line(Walk *walk, Str line);

static ShellWords after(ShellWords words, size_t count)
{
    if (count >= words.len)
        return (ShellWords){0};
    return (ShellWords){.at = words.at + count, .len = words.len - count};
}

static Str first_text(ShellWords words)
{
    return words.len ? words.at[0].text : S("");
}

static Str extension_of(Str path)
{
    return str_skip(path_name(path), path_stem(path).len + 1);
}

// "/usr/bin/python3.12" is "python".
static const Runner *find_runner(const Walk *walk, ShellWord program)
{
    Str name = str_is(program.written, ".") ? program.written : path_name(program.written);
    if (walk->on_windows)
        str_eat_end(&name, ".exe");
    while (name.len > 1 && is_one_of(str_at(name, name.len - 1), DIGITS "."))
        name.len--;
    FOR_ROWS (runner, RUNNERS, names)
        if (str_in(name, runner->names))
            return runner;
    return NULL;
}

// Empty if it is unknown.
static Str absolute_path(Walk *walk, ShellWord word)
{
    ShellReader *reader = &walk->reader;
    // The drive that a variable brings in is no fault of the word.
    Str below_root = word.text;
    if (walk->on_windows || !path_is_absolute(word.written))
        below_root = str_skip(word.text, path_root(word.text).len);
    bool is_foreign = str_any(below_root, "%:{\\\n"); // A template, an address, or for Windows
    if (word.is_unknown || is_foreign || str_find(word.text, S("\0")) != NOT_FOUND)
        return S("");
    if (!path_is_absolute(word.text) && !reader->folder.len)
        return S("");
    if (!spend_room(reader, reader->folder.len))
        return S("");
    return path_join(reader->arena, reader->folder, word.text);
}

static void add_script(Walk *walk, ShellWord word, Script script)
{
    script.path = absolute_path(walk, word);
    script.written = word.written;
    script.is_relative = !path_is_absolute(word.text) && !walk->has_moved;
    script.is_guarded |= walk->is_doubtful;
    if (script.path.len)
        PUSH(walk->reader.arena, walk->scripts, script);
}

static bool is_assignment(ShellWord word)
{
    size_t name = str_span(word.written, ALNUM "_");
    return name && str_at(word.written, name) == '=';
}

static void set_variable(ShellReader *reader, Str name, ShellWord value)
{
    *OBTAIN(reader->arena, &reader->variables, name, ShellWord) = value;
}

static void assign(Walk *walk, ShellWords words)
{
    FOR_EACH (word, words) {
        if (!is_assignment(word))
            continue;
        Str name = str_cut(&word.text, '=');
        word.is_unknown |= walk->is_doubtful;
        set_variable(&walk->reader, name, word);
    }
}

static void change_folder(Walk *walk, ShellWords arguments)
{
    if (str_in(first_text(arguments), "-- -P -L"))
        arguments = after(arguments, 1);
    Str target = first_text(arguments);
    bool is_plain = target.len && !str_starts(target, "-");
    walk->reader.folder = is_plain ? absolute_path(walk, arguments.at[0]) : S("");
    walk->has_moved |= path_is_absolute(target);
}

// What it does to the folder is undone, as in a subshell.
static void walk_nested(Walk *walk, Str line)
{
    Walk outer = *walk;
    if (walk->depth++ < DEEPEST_NESTING)
        walk_line(walk, line);
    walk->depth--;
    walk->reader.rest = outer.reader.rest;
    walk->reader.folder = outer.reader.folder;
    walk->has_moved = outer.has_moved;
}

static bool is_command_option(Str option)
{
    return str_eat(&option, "-") && str_all(option, LOWER) && str_ends(option, "c");
}

// As opposed to a script's path, which may have a space too.
static bool is_code(ShellWord word)
{
    return str_has(word.written, " ") &&
           (!str_ends(word.written, ".ps1") || str_any(word.written, ";&|(") ||
            str_starts(word.written, ". "));
}

// From the first word that is neither an option nor the verb; nothing if the runner runs no file.
static ShellWords operands(Walk *walk, const Runner *runner, ShellWords words)
{
    bool has_verb = false;
    bool names_file = false;
    for (; words.len; words = after(words, 1)) {
        Str word = first_text(words);
        Str value = word;
        if (str_in(word, runner->inline_code) || str_in(str_cut(&value, '='), MOVING_OPTIONS))
            break;
        if (runner->is_shell && is_command_option(word)) {
            if (words.len > 1 && !words.at[1].is_unknown)
                walk_nested(walk, words.at[1].text);
            break;
        }
        names_file |= str_in_nocase(word, "-File -f");
        if (runner->takes_code && !names_file && is_code(words.at[0]))
            break;
        bool is_duration = runner->runs_programs && str_all(word, DIGITS ".smh");
        if (str_in(word, runner->with_value))
            words = after(words, 1);
        else if (!has_verb && str_in(word, runner->verbs))
            has_verb = true;
        else if (!str_starts(word, "-") && !is_duration && !is_assignment(words.at[0]))
            return has_verb || !runner->needs_verb ? words : (ShellWords){0};
    }
    return (ShellWords){0};
}

static bool takes_as_file(const Runner *runner, Str word)
{
    if (!runner->runs_files)
        return false;
    return str_in(extension_of(word), SCRIPT_EXTENSIONS) ||
           (!runner->runs_programs && str_has(word, "/"));
}

// Not the system's own interpreter, nor a package such as @scope/name.
static bool is_local_program(ShellWord program, const Runner *runner)
{
    if (runner && path_is_absolute(program.written))
        return false;
    return str_has(program.text, "/") && !str_starts(program.text, "@");
}

static void walk_program(Walk *walk, ShellWords words)
{
    while (words.len) {
        ShellWord program = words.at[0];
        const Runner *runner = find_runner(walk, program);
        if (is_local_program(program, runner))
            add_script(walk, program, (Script){.status_if_missing = NOT_FOUND_STATUS});
        if (!runner)
            return;
        words = operands(walk, runner, after(words, 1));
        Str file = first_text(words);
        if (words.len && takes_as_file(runner, file)) {
            add_script(walk, words.at[0],
                       (Script){.interpreter = path_name(program.written),
                                .status_if_missing = runner->status_if_missing,
                                .is_guarded = runner->adds_extension &&
                                              !str_in(extension_of(file), SCRIPT_EXTENSIONS)});
            return;
        }
        if (!runner->runs_programs)
            return;
    }
}

static void guard_earlier_scripts(Walk *walk)
{
    for (; walk->guarded < walk->scripts.len; walk->guarded++)
        walk->scripts.at[walk->guarded].is_guarded = true;
}

// Without the keywords and assignments that lead up to its program.
static ShellWords from_program(Walk *walk, ShellWords words)
{
    for (; words.len; words = after(words, 1)) {
        if (str_in(words.at[0].written, "if elif while until then else do !"))
            walk->is_doubtful = true;
        else if (!is_assignment(words.at[0]) && !str_in(words.at[0].written, "{ }"))
            break;
    }
    return words;
}

static void walk_command(Walk *walk, SimpleCommand command)
{
    ShellWords words = from_program(walk, command.words);
    Str name = first_text(words);
    bool was_doubtful = walk->is_doubtful;
    FOR_EACH (line, command.nested)
        walk_nested(walk, line);
    if (command.words.len)
        walk->is_doubtful = was_doubtful;
    size_t earlier = walk->scripts.len;
    if (!words.len || str_in(name, "export local readonly")) {
        assign(walk, command.words);
    } else if (str_in(name, "cd pushd popd")) {
        change_folder(walk, after(words, 1));
    } else if (str_in(name, "true : exit")) {
        guard_earlier_scripts(walk);
    } else if (!str_in(name, "echo printf set sleep")) {
        walk_program(walk, words);
        walk->is_doubtful |= walk->scripts.len == earlier && command.sequel != THEN_PIPE;
    }
    walk->is_doubtful |= command.writes_file;
}

static void walk_line(Walk *walk, Str line)
{
    walk->reader.rest = line;
    while (walk->reader.rest.len) {
        size_t earlier = walk->scripts.len;
        SimpleCommand command = read_simple_command(&walk->reader);
        walk_command(walk, command);
        bool decides_status = command.sequel == THEN_AND || !walk->reader.rest.len;
        for (size_t i = earlier; !decides_status && i < walk->scripts.len; i++)
            walk->scripts.at[i].status_if_missing = 0;
        if (command.sequel == THEN_OR && walk->scripts.len > earlier)
            walk->is_doubtful = true;
        if (command.sequel == THEN_OR)
            guard_earlier_scripts(walk);
    }
}

static Walk walk_new(Arena *arena, const Shell *shell, size_t length)
{
    enum { LEAST_ROOM = 16 * 1024, ROOM_PER_BYTE = 16 };
    Walk walk = {.reader = {.arena = arena,
                            .folder = shell->folder,
                            .git_root = shell->git_root,
                            .room = LEAST_ROOM + ROOM_PER_BYTE * length},
                 .on_windows = shell->on_windows};
    if (shell->home.len)
        set_variable(&walk.reader, S("HOME"), (ShellWord){.text = shell->home});
    FOR_EACH (variable, shell->variables)
        set_variable(&walk.reader, variable.name, (ShellWord){.text = variable.value});
    return walk;
}

Scripts command_line_scripts(Arena *arena, Str command, const Shell *shell)
{
    Walk walk = walk_new(arena, shell, command.len);
    if (command.len <= LONGEST_COMMAND_LINE)
        walk_line(&walk, command);
    return walk.scripts;
}

Scripts program_scripts(Arena *arena, Str program, Strs arguments, const Shell *shell)
{
    Walk walk = walk_new(arena, shell, program.len);
    ShellWords words = {0};
    PUSH(arena, words, expand_argument(&walk.reader, program));
    FOR_EACH (argument, arguments)
        PUSH(arena, words, expand_argument(&walk.reader, argument));
    walk_program(&walk, words);
    return walk.scripts;
}
