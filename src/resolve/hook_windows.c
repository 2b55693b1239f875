// Hooks and status lines that are written for another shell than the one that their agent uses on
// Windows. What each agent starts was seen under Wine; a status line's shell is from documentation.
// A command may hold a secret, so no part of one is quoted.
#include "resolve/hook_entries.h"

#include "base/path.h"
#include "base/system.h"
#include "model/windows.h"
#include "resolve/command_words.h"
#include "resolve/hooks.h"
#include "secret/secret.h"

static Str program_on_path(Resolver *r, Str name)
{
    return agents_program(r->context, context_variable(r->context, S("PATH")), name);
}

static bool is_file(Str path)
{
    return path.len && file_kind(ON_DISK, path) == FILE_REGULAR;
}

static bool git_bash_is_there(Resolver *r)
{
    Str named = value_text(setting_value(r, "env.CLAUDE_CODE_GIT_BASH_PATH"));
    if (!named.len)
        named = context_variable(r->context, S("CLAUDE_CODE_GIT_BASH_PATH"));
    if (named.len && is_file(locate_written(r, named, r->loadout->root)))
        return true;
    FOR_EACH_FIELD (rest, S("/Program Files/Git;/Program Files (x86)/Git"), ';') {
        Str base = machine_folder(r->context, &rest);
        if (base.len && is_file(path_join(r->arena, base, fmt(r->arena, "{}/bin/bash.exe", rest))))
            return true;
    }
    // On another system, its git stands in for Git for Windows.
    Str git = program_on_path(r, S("git"));
    return git.len && (!ON_WINDOWS || is_file(path_join(r->arena, git, S("../../bin/bash.exe"))));
}

static void *find_git_bash(Resolver *r, const void *subject)
{
    (void)subject;
    bool *is_there = NEW(r->arena, bool);
    *is_there = git_bash_is_there(r);
    return is_there;
}

bool lacks_git_bash(Resolver *r)
{
    const HookRules *rules = r->harness->hooks;
    return r->context->on_windows && rules && rules->windows.shell == SHELL_GIT_BASH &&
           !*(const bool *)cached_index(r, rules, find_git_bash);
}

// The shell of its own commands, and of a hook that names none.
static WindowsShell usual_shell(Resolver *r)
{
    return lacks_git_bash(r) ? SHELL_POWERSHELL : r->harness->hooks->windows.shell;
}

static bool starts_without_shell(Resolver *r, const HookEntry *entry)
{
    return str_is(entry->action_key, "exec") ||
           (r->harness->hooks->has_conditions && value_get(entry->handler, "args"));
}

WindowsRun hook_run_on_windows(Resolver *r, const HookEntry *entry)
{
    const WindowsHookRules *rules = &r->harness->hooks->windows;
    WindowsRun run = {.key = entry->action_key, .command = entry->hook.action};
    if (starts_without_shell(r, entry))
        return run;
    const Member *own = hook_windows_command(r->harness->hooks, entry->handler);
    if (own)
        return (WindowsRun){
            .key = own->key, .command = value_text(own->value), .shell = rules->shell};
    Str named = value_get_text(entry->handler, "shell");
    if (named.len && rules->shell == SHELL_GIT_BASH)
        run.shell = str_is(named, "powershell") ? SHELL_POWERSHELL : SHELL_GIT_BASH;
    else if (!str_is(run.key, "bash"))
        run.shell = usual_shell(r);
    return run;
}

// As opposed to a pattern such as \.ts or an escape such as \n.
static bool is_windows_path(ShellWord word)
{
    Str path = word.source;
    if (!word.loses_backslash)
        return false;
    if (is_alpha(str_at(path, 0)) && str_starts(str_skip(path, 1), ":\\"))
        return true;
    return has_ending(path, PROGRAM_OR_SCRIPT) && !str_any(path, "*|") &&
           !str_ends(str_take(path, str_find_last(path, '.')), "\\");
}

static Str with_forward_slashes(Arena *arena, Str path)
{
    Buf out = buf_new(arena);
    for (path = str_replace(arena, path, "\\\\", S("/")); path.len; path = str_skip(path, 1)) {
        bool separates = path.ptr[0] == '\\' && starts_file_name(str_at(path, 1));
        buf_add(&out, separates ? S("/") : str_take(path, 1));
    }
    return buf_str(&out);
}

Str windows_command_for_sh(Arena *arena, WindowsRun run)
{
    if (run.shell != SHELL_POWERSHELL)
        return with_forward_slashes(arena, run.command);
    Str command = str_swap(arena, run.command, "\\", '/');
    // A string is printed, and a backtick escapes.
    if (is_one_of(str_at(command, 0), "\"'") || str_has(command, "`"))
        return S("");
    return str_replace(arena, str_replace(arena, command, "$env:", S("$")), "${env:", S("${"));
}

static bool starts_with_cmd_variable(Str text)
{
    str_eat(&text, "\"");
    if (!str_eat(&text, "%"))
        return false;
    size_t name = str_span(text, ALNUM "_");
    return name > 3 && str_at(text, name) == '%' && is_one_of(str_at(text, name + 1), "/\\\"");
}

static bool is_cmd(ShellWord word)
{
    return str_in_nocase(word.text, "cmd cmd.exe");
}

bool needs_cmd(ShellWord word, ShellWord program)
{
    return starts_with_cmd_variable(word.source) && !is_cmd(program);
}

typedef struct {
    Arena *arena;
    Str command;
    bool converts_switches; // Git Bash takes /c for a path, and hands on C:/
    Splices splices;
    CommandFlaw flaw;
} BashReading;

static CommandFlaw flaw_of(const char *cause, const char *cure)
{
    return (CommandFlaw){.cause = str(cause), .cure = str(cure)};
}

static void note_flaw(BashReading *b, const char *cause, const char *cure)
{
    if (!b->flaw.cause.len)
        b->flaw = flaw_of(cause, cure);
}

static void replace_word(BashReading *b, ShellWord word, Str text)
{
    size_t start = (size_t)(word.source.ptr - b->command.ptr);
    PUSH(b->arena, b->splices, (Splice){.span = {start, start + word.source.len}, .text = text});
}

// False if a word is wrong in a way that has no edit.
static bool read_bash_words(BashReading *b, ShellWords words)
{
    FOR_EACH (word, words) {
        if (word.is_unknown && str_has(word.written, "$env:")) {
            b->flaw = flaw_of("has PowerShell's $env:NAME, which Git Bash garbles", "write $NAME");
            return false;
        }
        if (needs_cmd(word, words.at[0])) {
            b->flaw = flaw_of("has a %NAME%, which Git Bash does not fill in",
                              "write $NAME, and forward slashes");
            return false;
        }
        if (word_index == 0 && word.loses_backslash && has_ending(word.written, "ps1")) {
            b->flaw = flaw_of("starts a .ps1 script, which Git Bash takes for one of its own",
                              "write powershell -File and the path with forward slashes");
            return false;
        }
        if (word_index == 1 && is_cmd(words.at[0]) && str_in_nocase(word.text, "/c") &&
            b->converts_switches) {
            note_flaw(b, "has cmd /c, which Git Bash turns into cmd C:/", "write cmd //c");
            replace_word(b, word, S("//c"));
        } else if (is_windows_path(word)) {
            note_flaw(b, "has a path whose backslashes Git Bash drops",
                      "write the path with forward slashes");
            Str mended = with_forward_slashes(b->arena, word.source);
            // What is left, as in a\$b or a\(b), may be an escape or a separator.
            if (str_has(str_replace(b->arena, mended, "\\ ", S("")), "\\"))
                return false;
            replace_word(b, word, mended);
        }
    }
    return true;
}

static CommandFlaw bash_flaw(Resolver *r, Str command)
{
    BashReading b = {.arena = r->arena,
                     .command = command,
                     .converts_switches =
                         !str_has(command, "MSYS") &&
                         !variable_is_on(r, "MSYS_NO_PATHCONV MSYS2_ARG_CONV_EXCL")};
    ShellReader reader = {.arena = r->arena, .rest = command, .room = LONGEST_COMMAND_LINE};
    while (reader.rest.len)
        if (!read_bash_words(&b, read_simple_command(&reader).words))
            return b.flaw;
    if (b.splices.len)
        b.flaw.mended = splices_apply(r->arena, command, b.splices);
    return b.flaw;
}

static void *find_bash(Resolver *r, const void *subject)
{
    (void)subject;
    Str *path = NEW(r->arena, Str);
    *path = program_on_path(r, S("bash.exe"));
    return path;
}

// Git for Windows puts git on PATH, but not bash.
CommandFlaw missing_bash_flaw(Resolver *r)
{
    const Str *bash = cached_index(r, NULL, find_bash);
    if (bash->len)
        return (CommandFlaw){0};
    return (CommandFlaw){.cause = S("needs a bash, and Windows has none on PATH"),
                         .cure =
                             S("give it a command for PowerShell, or put Git's bin folder on PATH"),
                         .fails = true};
}

// A name without its ending is looked up, and may then be a batch file.
static CommandFlaw program_flaw(Str program)
{
    if (has_ending(program, "cmd bat"))
        return flaw_of("starts a batch file by its whole name and without a shell",
                       "make cmd the command, with /c as the first argument");
    if (has_ending(program, "ps1 sh py js mjs cjs ts rb"))
        return flaw_of("starts a script without a shell, which Windows refuses",
                       "make its interpreter the command");
    return (CommandFlaw){0};
}

static CommandFlaw command_flaw(Resolver *r, const HookSource *source, const HookEntry *entry,
                                WindowsRun run)
{
    if (entry->hook.type != HOOK_COMMAND || run.command.len > LONGEST_COMMAND_LINE ||
        !r->harness->hooks->windows.shell)
        return (CommandFlaw){0};
    // Copilot CLI opens a script by its ending, if the machine has a program for that.
    if (starts_without_shell(r, entry))
        return str_is(run.key, "exec") ? (CommandFlaw){0} : program_flaw(run.command);
    if (run.shell == SHELL_POWERSHELL)
        return powershell_flaw(r, run.command, source->file.plugin);
    if (run.shell == SHELL_UNSTATED)
        return missing_bash_flaw(r);
    if (lacks_git_bash(r))
        return flaw_of("asks for bash, and Git Bash is not installed",
                       "give it a command for PowerShell, or install Git for Windows");
    return bash_flaw(r, run.command);
}

// `at` is where the command is written, and `what` names it.
static Fault fault_of(Resolver *r, DataFile file, KeyPath at, Str what, CommandFlaw flaw)
{
    Str key = key_path_text(r->arena, at);
    Str sentence =
        fmt(r->arena, "In {Q} of {}, {}", key, shell_path(r->loadout, file.path), flaw.cure);
    Fault fault = {.kind = FAULT_WINDOWS_HOOK,
                   .loses = LOSES_ENTRY,
                   .path = file.path,
                   .subject = key,
                   .cause = fmt(r->arena, "{} {}", what, flaw.cause),
                   .effect = S("cannot run it as it was meant"),
                   .fix = fix_advice(sentence)};
    // The edit repeats the command, and edits are printed.
    if (flaw.mended.len && str_eq(flaw.mended, mask_command_line(r->arena, flaw.mended)))
        fault.fix =
            fix_certain(set_value_fix(r, file, at, value_string(r->arena, flaw.mended), sentence));
    return fault;
}

void find_powershell_twins(Resolver *r, HookEntry *entries, size_t count)
{
    const WindowsHookRules *rules = &r->harness->hooks->windows;
    if (!r->context->on_windows || !rules->sh_tool)
        return;
    Map events = {0};
    for (size_t i = 0; i < count; i++)
        if (entries[i].event &&
            matcher_tells_apart(r, &entries[i], str(rules->powershell_tool), str(rules->sh_tool)))
            map_add(r->arena, &events, entries[i].hook.event);
    for (size_t i = 0; i < count; i++)
        entries[i].has_powershell_twin = map_get(&events, entries[i].hook.event);
}

static bool misses_shell_tool(Resolver *r, const HookEntry *entry)
{
    const WindowsHookRules *rules = &r->harness->hooks->windows;
    return rules->sh_tool && !entry->has_powershell_twin && usual_shell(r) == SHELL_POWERSHELL &&
           matcher_tells_apart(r, entry, str(rules->sh_tool), str(rules->powershell_tool));
}

static const Fault *report_missed_tool(Resolver *r, const HookSource *source,
                                       const HookEntry *entry)
{
    const WindowsHookRules *rules = &r->harness->hooks->windows;
    CommandFlaw flaw = {.cause = fmt(r->arena, "has {}, but commands are run by the tool {}",
                                     rules->sh_tool, rules->powershell_tool),
                        .cure = fmt(r->arena, "match {} too", rules->powershell_tool)};
    Fault fault = fault_of(r, source->file, entry->matcher_at,
                           fmt(r->arena, "the {} matcher", entry->hook.event), flaw);
    fault.line = entry->matcher->line;
    fault.effect = S("does not run the hook for them");
    return add_hook_fault(r, source, fault);
}

const Fault *judge_hook_on_windows(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    if (!r->context->on_windows)
        return NULL;
    WindowsRun run = hook_run_on_windows(r, entry);
    CommandFlaw flaw = command_flaw(r, source, entry, run);
    if (!flaw.cause.len)
        return misses_shell_tool(r, entry) ? report_missed_tool(r, source, entry) : NULL;
    KeyPath at = key_path_with(r->arena, entry->at, fmt_str(run.key));
    Fault fault =
        fault_of(r, source->file, at, fmt(r->arena, "the {} hook", entry->hook.event), flaw);
    fault.line = entry->line;
    if (flaw.fails)
        fault.effect = hook_failure_effect(r->harness->hooks, entry, 1);
    return add_hook_fault(r, source, fault);
}

void judge_status_line_on_windows(Resolver *r, const Item *settings)
{
    if (!r->context->on_windows || r->harness->hooks->windows.shell != SHELL_GIT_BASH ||
        !item_is_active(settings))
        return;
    DataFile file = item_file(settings);
    const Value *command = value_get(file.config->meant, "statusLine.command");
    if (!command || command->text.len > LONGEST_COMMAND_LINE || lacks_git_bash(r))
        return;
    CommandFlaw flaw = bash_flaw(r, value_text(command));
    if (!flaw.cause.len)
        return;
    KeyPath at = key_path_with(r->arena, (KeyPath){0}, fmt_c_string("statusLine"));
    at = key_path_with(r->arena, at, fmt_c_string("command"));
    Fault fault = fault_of(r, file, at, S("the status line"), flaw);
    fault.line = command->line;
    add_fault(r, fault);
}
