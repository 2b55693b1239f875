// Hooks and status lines that are written for another shell than the one that their agent uses on
// Windows. The rules are from the agents' documentation and their users' reports. A command may
// hold a secret, so no part of one is quoted.
#include "resolve/hook_entries.h"

#include "base/path.h"
#include "model/windows.h"
#include "resolve/command_words.h"
#include "secret/secret.h"

#define PROGRAM_OR_SCRIPT "exe cmd bat ps1 sh py js mjs cjs ts rb"

typedef struct {
    const char *cause; // NULL if nothing is wrong
    const char *cure;
    Str mended; // The whole command; may be empty
} Flaw;

static Str program_on_path(Resolver *r, Str name)
{
    return agents_program(r->context, context_variable(r->context, S("PATH")), name);
}

static void *find_git_bash(Resolver *r, const void *subject)
{
    (void)subject;
    bool *is_there = NEW(r->arena, bool);
    *is_there = context_variable(r->context, S("CLAUDE_CODE_GIT_BASH_PATH")).len ||
                program_on_path(r, S("git")).len;
    return is_there;
}

static bool has_git_bash(Resolver *r)
{
    return *(const bool *)cached_index(r, r->harness->hooks, find_git_bash);
}

static bool starts_without_shell(Resolver *r, const HookEntry *entry)
{
    return str_is(entry->action_key, "exec") ||
           (r->harness->hooks->has_conditions && value_get(entry->handler, "args"));
}

static WindowsShell shell_of(Resolver *r, const HookEntry *entry)
{
    const HookRules *rules = r->harness->hooks;
    if (starts_without_shell(r, entry) || str_is(entry->action_key, "bash"))
        return SHELL_UNSTATED;
    if (rules->windows_shell != SHELL_GIT_BASH)
        return rules->windows_shell;
    Str named = value_get_text(entry->handler, "shell");
    if (named.len)
        return str_is(named, "powershell") ? SHELL_POWERSHELL : SHELL_GIT_BASH;
    return has_git_bash(r) ? SHELL_GIT_BASH : SHELL_POWERSHELL;
}

static bool has_windows_command(const HookEntry *entry)
{
    FOR_EACH (member, value_members(entry->handler))
        if (str_in(member.key, "powershell windows commandWindows") &&
            !str_eq(member.key, entry->action_key))
            return true;
    return false;
}

bool hook_avoids_sh(Resolver *r, const HookEntry *entry)
{
    return r->context->on_windows &&
           (has_windows_command(entry) || shell_of(r, entry) == SHELL_POWERSHELL);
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
        bool separates = path.ptr[0] == '\\' && is_one_of(str_at(path, 1), ALNUM "_.");
        buf_add(&out, separates ? S("/") : str_take(path, 1));
    }
    return buf_str(&out);
}

static bool starts_with_cmd_variable(Str text)
{
    if (!str_eat(&text, "%"))
        return false;
    size_t name = str_span(text, ALNUM "_");
    return name > 3 && str_at(text, name) == '%' && is_one_of(str_at(text, name + 1), "/\\");
}

static bool is_cmd(ShellWord word)
{
    return str_in_nocase(word.text, "cmd cmd.exe");
}

typedef struct {
    Arena *arena;
    Str command;
    bool converts_switches; // Git Bash takes /c for a path, and hands on C:/
    Splices splices;
    Flaw flaw;
} BashReading;

static void note_flaw(BashReading *b, const char *cause, const char *cure)
{
    if (!b->flaw.cause)
        b->flaw = (Flaw){.cause = cause, .cure = cure};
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
            b->flaw = (Flaw){.cause = "has PowerShell's $env:NAME, which Git Bash garbles",
                             .cure = "write $NAME"};
            return false;
        }
        if (starts_with_cmd_variable(word.written) && !is_cmd(words.at[0])) {
            b->flaw = (Flaw){.cause = "has a %NAME%, which Git Bash does not fill in",
                             .cure = "write $NAME, and forward slashes"};
            return false;
        }
        if (word_index == 1 && is_cmd(words.at[0]) && str_in_nocase(word.text, "/c") &&
            b->converts_switches) {
            note_flaw(b, "has cmd /c, which Git Bash turns into cmd C:/", "write cmd //c");
            replace_word(b, word, S("//c"));
        } else if (is_windows_path(word)) {
            note_flaw(b, "has a path whose backslashes Git Bash drops",
                      "write the path with forward slashes");
            replace_word(b, word, with_forward_slashes(b->arena, word.source));
        }
    }
    return true;
}

static Flaw bash_flaw(Resolver *r, Str command)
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

static Flaw powershell_flaw(Resolver *r, Str command)
{
    FOR_EACH_FIELD (name, str(r->harness->hooks->project_variables), ' ') {
        size_t at = str_find(command, fmt(r->arena, "${}", name));
        // Between single quotes it may be for another shell.
        if (at == NOT_FOUND || str_count(str_take(command, at), '\'') % 2)
            continue;
        if (is_one_of(str_at(command, at + 1 + name.len), "/\\\""))
            return (Flaw){
                .cause =
                    str_c(r->arena, fmt(r->arena, "has ${}, which is empty in PowerShell", name)),
                .cure = "give it a command for PowerShell, where a variable is $env:NAME"};
    }
    return (Flaw){0};
}

static Flaw program_flaw(Resolver *r, Str program)
{
    if (!str_any(program, "/\\$"))
        program = program_on_path(r, program);
    if (!has_ending(program, "cmd bat ps1 sh"))
        return (Flaw){0};
    return (Flaw){.cause = "starts a batch file or a script without a shell, which Windows refuses",
                  .cure = "make its interpreter the command, or cmd with /c as the first argument"};
}

static Flaw find_flaw(Resolver *r, const HookEntry *entry)
{
    Str command = entry->hook.action;
    if (entry->hook.type != HOOK_COMMAND || has_windows_command(entry) ||
        command.len > LONGEST_COMMAND_LINE)
        return (Flaw){0};
    if (r->harness->hooks->windows_shell == SHELL_GIT_BASH && starts_without_shell(r, entry))
        return program_flaw(r, command);
    switch (shell_of(r, entry)) {
    case SHELL_GIT_BASH:
        return bash_flaw(r, command);
    case SHELL_POWERSHELL:
        return powershell_flaw(r, command);
    case SHELL_UNSTATED:
        break;
    }
    return (Flaw){0};
}

// `at` is where the command is written, and `what` names it.
static Fault fault_of(Resolver *r, DataFile file, KeyPath at, Str what, Flaw flaw)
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

const Fault *judge_hook_on_windows(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    Flaw flaw = r->context->on_windows ? find_flaw(r, entry) : (Flaw){0};
    if (!flaw.cause)
        return NULL;
    KeyPath at = key_path_with(r->arena, entry->at, fmt_str(entry->action_key));
    Fault fault =
        fault_of(r, source->file, at, fmt(r->arena, "the {} hook", entry->hook.event), flaw);
    fault.line = entry->line;
    return add_hook_fault(r, source, fault);
}

void judge_status_line_on_windows(Resolver *r, const Item *settings)
{
    if (!r->context->on_windows || r->harness->hooks->windows_shell != SHELL_GIT_BASH ||
        !item_is_active(settings))
        return;
    DataFile file = item_file(settings);
    const Value *command = value_get(file.config->meant, "statusLine.command");
    if (!command || command->text.len > LONGEST_COMMAND_LINE || !has_git_bash(r))
        return;
    Flaw flaw = bash_flaw(r, value_text(command));
    if (!flaw.cause)
        return;
    KeyPath at = key_path_with(r->arena, (KeyPath){0}, fmt_c_string("statusLine"));
    at = key_path_with(r->arena, at, fmt_c_string("command"));
    Fault fault = fault_of(r, file, at, S("the status line"), flaw);
    fault.line = command->line;
    add_fault(r, fault);
}
