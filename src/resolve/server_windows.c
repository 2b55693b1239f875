// Servers that Windows cannot start as they are written. A bare npx is not among them: the agents
// whose source or changelog says how they start a server all find npx.cmd by themselves.
#include "base/path.h"
#include "model/windows.h"
#include "resolve/server_faults.h"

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

void judge_server_on_windows(Resolver *r, const Item *item)
{
    const ServerDefinition *server = &item->server->effective;
    if (!r->context->on_windows || server->is_remote || item->server->command_missing)
        return;
    Str program = path_name(with_plain_slashes(r->context, server->command));
    bool is_script = has_ending(program, "ps1") || (r->harness->mcp->skips_shebangs &&
                                                    has_ending(program, "sh py js mjs cjs ts rb"));
    if (str_in_nocase(program, "cmd cmd.exe"))
        judge_cmd(r, item);
    else if (is_script)
        add_start_fault(
            r, item, "has a script for its command",
            fix_advice(fmt(r->arena, "In {}, make the script's interpreter the command of {Q}",
                           shell_path(r->loadout, item->path), item->name)));
}
