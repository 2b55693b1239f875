// What PowerShell makes of a hook's command that was written for another shell. The command is
// split into words as sh would do it, which is how its author read it. Each rule was tried in
// PowerShell 7.5.
#include "resolve/hook_entries.h"

#include "model/windows.h"
#include "resolve/command_words.h"

// The spelling of a variable stands before the rest of a path, or at the end of a quoted one.
static bool is_used_as_path(Str command, Str spelling)
{
    size_t at = str_find(command, spelling);
    // Between single quotes it may be for another shell.
    if (at == NOT_FOUND || str_count(str_take(command, at), '\'') % 2)
        return false;
    return is_one_of(str_at(command, at + spelling.len), "/\\\"");
}

static bool is_assigned(Arena *arena, Str command, Str name)
{
    return str_find(command, fmt(arena, "${}=", name)) != NOT_FOUND ||
           str_find(command, fmt(arena, "${} =", name)) != NOT_FOUND;
}

static Str braced(Arena *arena, Str name)
{
    return fmt(arena, "{}{}{}", "${", name, "}");
}

static CommandFlaw variable_flaw(Resolver *r, Str command, Str name, bool is_in_plugin)
{
    Arena *arena = r->arena;
    const WindowsHookRules *rules = &r->harness->hooks->windows;
    bool takes_braces =
        str_in(name, rules->rewritten) || (is_in_plugin && str_in(name, rules->filled_in));
    Str spelling = fmt(arena, "${}", name);
    bool is_bare = is_used_as_path(command, spelling);
    if (is_bare && str_in(name, rules->quoted))
        return (CommandFlaw){
            .cause = fmt(arena,
                         "has {} in a path, where it is filled in between quotes that break "
                         "the path in PowerShell",
                         spelling),
            .cure = S("start the path with ./, since the hook starts in that folder")};
    if (!is_bare)
        spelling = braced(arena, name);
    if ((!is_bare && (takes_braces || !is_used_as_path(command, spelling))) ||
        is_assigned(arena, command, name))
        return (CommandFlaw){0};
    CommandFlaw flaw = {.cause = fmt(arena, "has {}, which is empty in PowerShell", spelling),
                        .cure =
                            S("give it a command for PowerShell, where a variable is $env:NAME")};
    if (takes_braces)
        flaw.cure = fmt(arena, "write {}, which serves every shell", braced(arena, name));
    return flaw;
}

static CommandFlaw variables_flaw(Resolver *r, Str command, bool is_in_plugin)
{
    const HookRules *rules = r->harness->hooks;
    Str names = str(rules->project_variables);
    if (is_in_plugin)
        names = fmt(r->arena, "{} {}", names, str(rules->plugin_variables));
    FOR_EACH_FIELD (name, names, ' ') {
        CommandFlaw flaw =
            name.len ? variable_flaw(r, command, name, is_in_plugin) : (CommandFlaw){0};
        if (flaw.cause.len)
            return flaw;
    }
    return (CommandFlaw){0};
}

static CommandFlaw failing(const char *cause, const char *cure)
{
    return (CommandFlaw){.cause = str(cause), .cure = str(cure), .fails = true};
}

static bool has_sh_syntax(ShellWords words)
{
    Str first = words.at[0].source;
    size_t name = str_span(first, ALNUM "_");
    if (str_is(first, "if") && words.len > 1)
        return str_in(words.at[1].source, "[ [[ ! test command");
    return str_in(first, "[ [[ export source") || (name && str_at(first, name) == '=');
}

// PowerShell takes a first word that starts with a quote or a variable for a value.
static bool lacks_call_operator(Resolver *r, ShellWord program, bool is_in_plugin)
{
    Str source = program.source;
    if (!has_ending(program.written, PROGRAM_OR_SCRIPT) || str_has(source, "=") ||
        !str_any(source, "/\\") || !is_one_of(str_at(source, 0), "\"'$"))
        return false;
    return !(is_in_plugin && str_eat(&source, "${") &&
             str_in(str_cut(&source, '}'), r->harness->hooks->windows.filled_in));
}

// PowerShell prints a string, which may well end in a script's name.
static bool is_sentence(Str source)
{
    return is_one_of(str_at(source, 0), "\"'") &&
           str_span_not(source, " ") < str_span_not(source, "/\\");
}

// `is_called` if an & stands before it.
static CommandFlaw program_flaw(Resolver *r, SimpleCommand command, bool is_in_plugin,
                                bool is_called)
{
    ShellWord program = command.words.at[0];
    if (!is_called && is_sentence(program.source))
        return (CommandFlaw){0};
    if (has_sh_syntax(command.words))
        return failing("is written for sh, and PowerShell runs it",
                       "give it a command for PowerShell");
    if (str_in(program.source, "bash sh"))
        return missing_bash_flaw(r);
    if (has_ending(program.written, "sh") && !str_has(program.source, "="))
        return (CommandFlaw){.cause = S("starts a .sh script, which PowerShell does not run"),
                             .cure = S("give it a command for PowerShell")};
    if (!is_called && command.sequel != THEN_PIPE && lacks_call_operator(r, program, is_in_plugin))
        return (CommandFlaw){
            .cause = S("starts with a path that PowerShell takes for a value, and does not run"),
            .cure = S("put & before the path, or start with the script's interpreter")};
    return (CommandFlaw){0};
}

// "$folder"/name is two arguments.
static bool goes_on_after_quote(Str source)
{
    if (!is_one_of(str_at(source, 0), "\"'"))
        return false;
    char quote = source.ptr[0];
    source = str_skip(source, 1);
    str_cut(&source, quote);
    return str_starts(source, "/") && has_ending(source, PROGRAM_OR_SCRIPT);
}

static CommandFlaw arguments_flaw(ShellWords words)
{
    FOR_EACH (word, words) {
        if (needs_cmd(word, words.at[0]))
            return (CommandFlaw){.cause = S("has a %NAME%, which PowerShell does not fill in"),
                                 .cure = S("write $env:NAME")};
        if (goes_on_after_quote(word.source))
            return (CommandFlaw){
                .cause = S("has a path that PowerShell splits in two at its closing quote"),
                .cure = S("put the whole path between the quotes")};
    }
    return (CommandFlaw){0};
}

// In a table or a block, in a here-string and after an escape, PowerShell's words are not sh's.
static bool parts_from_sh(ShellWords words, Str source)
{
    FOR_EACH (word, words)
        if (str_ends(word.source, "{") || str_starts(word.source, "{") ||
            str_has(word.source, "@{"))
            return true;
    return str_has(source, "`") || str_has(source, "@'") || str_has(source, "@\"") ||
           str_has(source, "\\\"");
}

CommandFlaw powershell_flaw(Resolver *r, Str text, bool is_in_plugin)
{
    CommandFlaw flaw = variables_flaw(r, text, is_in_plugin);
    ShellReader reader = {.arena = r->arena, .rest = text, .room = LONGEST_COMMAND_LINE};
    bool is_called = false;
    while (reader.rest.len && !flaw.cause.len) {
        Str start = reader.rest;
        SimpleCommand command = read_simple_command(&reader);
        Str source = str_take(start, start.len - reader.rest.len);
        if (command.words.len)
            flaw = program_flaw(r, command, is_in_plugin, is_called);
        if (!flaw.cause.len)
            flaw = arguments_flaw(command.words);
        if (!flaw.cause.len && command.discards_output)
            flaw = failing("writes to /dev/null, which PowerShell takes for a file in C:/dev",
                           "leave that out, or write $null");
        is_called = str_ends(source, "&") && command.sequel != THEN_AND;
        if (parts_from_sh(command.words, source))
            break;
    }
    return flaw;
}
