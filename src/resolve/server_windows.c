// Servers that Windows starts otherwise than they are written, or not at all. A bare npx is not
// among them: each agent that was run finds npx.cmd by itself.
#include "base/path.h"
#include "model/rules/launches.h"
#include "model/windows.h"
#include "resolve/server_definition.h"
#include "resolve/server_faults.h"
#include "secret/secret.h"

static void add_start_fault(Resolver *r, const Item *item, const char *cause, Fix fix)
{
    add_server_fault(r, item, key_path_with(r->arena, item->server->at, fmt_c_string("command")),
                     (Fault){.kind = FAULT_WINDOWS_SERVER,
                             .loses = LOSES_ENTRY,
                             .cause = fmt(r->arena, "the server '{}' {}", item->name, cause),
                             .effect = S("cannot start it on Windows"),
                             .fix = fix});
}

static bool tells_cmd_to_run(Strs arguments)
{
    FOR_EACH (argument, arguments) {
        if (!str_starts(argument, "/"))
            return false;
        if (str_has(argument, "/c") || str_has(argument, "/C") || str_in_nocase(argument, "/k /r"))
            return true;
    }
    return false;
}

static void judge_cmd(Resolver *r, const Item *item)
{
    Strs arguments = item->server->effective.args;
    if (tells_cmd_to_run(arguments))
        return;
    Str sentence = fmt(r->arena, "Make /c the first argument of {Q} in {}", item->name,
                       shell_path(r->loadout, item->path));
    Values written = value_items(value_get(item->server->entry, "args"));
    if (!written.len || !str_is(value_text(written.at[0]), "C:/")) {
        add_start_fault(r, item, "runs cmd without /c", fix_advice(sentence));
        return;
    }
    KeyPath at = key_path_with(r->arena, item->server->at, fmt_c_string("args"));
    Fix fix = set_value_fix(r, item_file(item), key_path_with(r->arena, at, fmt_count(0)),
                            value_string(r->arena, S("/c")), sentence);
    add_start_fault(r, item, "runs cmd with C:/, which is what Git Bash makes of /c",
                    fix_certain(fix));
}

static Str server_folder(Resolver *r, const Item *item)
{
    Str cwd = entry_rules(item)->ignores_cwd ? S("") : value_get_text(item->server->merged, "cwd");
    return path_join(r->arena, r->loadout->root, with_plain_slashes(r->context, cwd));
}

// The file in the server's folder that is found first for a bare name. Empty if there is none.
// NoDefaultCurrentDirectoryInExePath does not help: the agents still read that file's #! line.
static Str program_in_folder(Resolver *r, const Item *item, Str name)
{
    if (!name.len || str_any(name, "/\\:") || r->loadout->without_project)
        return S("");
    return windows_program_in(r->context, r->overlay, server_folder(r, item), name);
}

bool starts_only_on_windows(Resolver *r, const Item *item)
{
    if (!r->context->on_windows)
        return false;
    const WindowsLaunch *rules = &launch_rules(item)->windows;
    ServerDefinition server = item->server->effective;
    if (rules->takes_command_line)
        server.command = str_take(server.command, str_span_not(server.command, " "));
    bool is_cut = server.command.len < item->server->effective.command.len;
    if (is_cut && !server_command_is_missing(r->context, &server))
        return true;
    return rules->folder_first == FOLDER_FIRST_ALWAYS &&
           program_in_folder(r, item, server.command).len;
}

// The first word after cmd's switches.
static Str command_of_cmd(Strs arguments)
{
    FOR_EACH (argument, arguments)
        if (!str_starts(argument, "/"))
            return str_take(argument, str_span_not(argument, " "));
    return S("");
}

static bool report_impostor(Resolver *r, const Item *item, Str name)
{
    Str file = program_in_folder(r, item, name);
    Str meant = file.len ? agents_program(r->context, context_variable(r->context, S("PATH")), name)
                         : S("");
    if (!meant.len || str_eq_nocase(file, meant))
        return false;
    Str advice =
        fmt(r->arena, "Read {}. Rename it, or give {Q} the whole path of {Q} in {}",
            shell_path(r->loadout, file), item->name, name, shell_path(r->loadout, item->path));
    add_fault(r, (Fault){.kind = FAULT_WINDOWS_IMPOSTOR,
                         .loses = LOSES_ENTRY,
                         .path = file,
                         .subject = item->name,
                         .cause = fmt(r->arena, "Windows finds it before the {} on PATH", name),
                         .effect = fmt(r->arena, "runs it for the server '{}'", item->name),
                         .fix = fix_advice(advice)});
    return true;
}

static void judge_quotes(Resolver *r, const Item *item)
{
    Str command = item->server->effective.command;
    Str bare = without_quotes(command);
    if (bare.len == command.len)
        return;
    Str sentence = fmt(r->arena, "Take the quotes off the command of {Q} in {}", item->name,
                       shell_path(r->loadout, item->path));
    Fix fix = fix_advice(sentence);
    // The edit repeats the command, which could hold more than a path.
    if (has_ending(bare, "exe com cmd bat") && str_eq(bare, mask_command_line(r->arena, bare)) &&
        str_eq(command, value_get_text(item->server->entry, "command"))) {
        KeyPath at = key_path_with(r->arena, item->server->at, fmt_c_string("command"));
        fix = fix_certain(
            set_value_fix(r, item_file(item), at, value_string(r->arena, bare), sentence));
    }
    add_start_fault(r, item, "has quotes around its command", fix);
}

void judge_server_on_windows(Resolver *r, const Item *item)
{
    const ServerDefinition *server = &item->server->effective;
    if (!r->context->on_windows || server->is_remote || item->server->command_missing)
        return;
    const WindowsLaunch *rules = &launch_rules(item)->windows;
    if (rules->folder_first == FOLDER_FIRST_ALWAYS && report_impostor(r, item, server->command))
        return;
    Str program = path_name(with_plain_slashes(r->context, server->command));
    if (str_in_nocase(program, "cmd cmd.exe")) {
        judge_cmd(r, item);
        if (rules->folder_first != FOLDER_FIRST_NEVER && tells_cmd_to_run(server->args))
            report_impostor(r, item, command_of_cmd(server->args));
    } else if (has_ending(program, "ps1") ||
               (rules->unstartable && has_ending(program, rules->unstartable))) {
        add_start_fault(
            r, item, "has a script for its command",
            fix_advice(fmt(r->arena, "In {}, make the script's interpreter the command of {Q}",
                           shell_path(r->loadout, item->path), item->name)));
    } else if (rules->keeps_quotes) {
        judge_quotes(r, item);
    }
}
