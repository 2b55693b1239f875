// Whether the files that a hook runs can be run, and what the agent does when they cannot. That
// follows from the exit status of the failure, the event, and the agent's rule for blocking.
#include "resolve/hook_entries.h"

#include "base/path.h"
#include "model/windows.h"
#include "resolve/command_line.h"
#include "resolve/work_tree.h"

enum { CANNOT_START = 126, HEAD_BYTES = 512, LARGEST_MENDED = 256 * 1024 };

#define SHELLS "sh bash zsh dash ksh source ."
#define GENERATED_FOLDERS "node_modules .venv venv dist build target vendor"

typedef struct {
    Str why; // Empty if nothing is known to be wrong
    Fix fix;
    int status; // With which the command exits; 0 if that is not known
    bool may_be_meant;
} Failure;

static void set_variables(Arena *arena, Shell *shell, const char *names, Str value)
{
    FOR_EACH_FIELD (name, str(names), ' ')
        PUSH(arena, shell->variables, (ShellVariable){.name = name, .value = value});
}

static Shell shell_for(Resolver *r, const HookSource *source, const Value *handler)
{
    const HookRules *rules = r->harness->hooks;
    const Plugin *plugin = source->file.plugin;
    Shell shell = {.folder = rules->starts_at_root ? project_folder(r) : r->loadout->root};
    if (!r->loadout->is_authored)
        shell.home = r->context->home;
    if (!r->loadout->is_authored && !r->loadout->without_project) {
        shell.git_root = r->loadout->git_root;
        set_variables(r->arena, &shell, rules->project_variables, shell.folder);
    }
    Str named = rules->folder_key ? value_get_text(handler, rules->folder_key) : S("");
    if (str_any(named, "$~"))
        shell.folder = S("");
    else if (named.len && shell.folder.len)
        shell.folder = path_join(r->arena, shell.folder, named);
    // In frontmatter they may stand for the skill's own folder.
    if (plugin)
        set_variables(r->arena, &shell, rules->plugin_variables, plugin->folder);
    else if (!source->file.asset && !source->is_borrowed)
        set_variables(r->arena, &shell, rules->plugin_variables, S(""));
    FOR_EACH (variable, value_members(value_get(handler, "env")))
        if (str_has(variable.key, "ROOT") || str_has(variable.key, "DIR"))
            shell.variables.len = 0;
    return shell;
}

Scripts find_hook_scripts(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    const Hook *hook = &entry->hook;
    if (hook->type != HOOK_COMMAND || str_in(entry->action_key, "powershell windows") ||
        str_is(value_get_text(entry->handler, "shell"), "powershell"))
        return (Scripts){0};
    Shell shell = shell_for(r, source, entry->handler);
    if (hook->arguments.len || str_is(entry->action_key, "exec"))
        return program_scripts(r->arena, hook->action, hook->arguments, &shell);
    return command_line_scripts(r->arena, hook->action, &shell);
}

// These are only judged. Those that an approval covers must be the same on every system.
static Scripts scripts_on_windows(Resolver *r, const HookSource *source, const HookEntry *entry,
                                  WindowsRun run)
{
    if (entry->hook.type != HOOK_COMMAND || run.command.len > LONGEST_COMMAND_LINE)
        return (Scripts){0};
    if (!r->harness->hooks->windows.shell)
        return str_eq(run.key, entry->action_key) ? entry->hook.scripts : (Scripts){0};
    Shell shell = shell_for(r, source, entry->handler);
    shell.on_windows = true;
    if (shell.home.len)
        set_variables(r->arena, &shell, "USERPROFILE", shell.home);
    if (!entry->hook.arguments.len && !str_is(run.key, "exec"))
        return command_line_scripts(r->arena, windows_command_for_sh(r->arena, run), &shell);
    Strs arguments = {0};
    FOR_EACH (argument, entry->hook.arguments)
        PUSH(r->arena, arguments, with_plain_slashes(r->context, argument));
    return program_scripts(r->arena, with_plain_slashes(r->context, run.command), arguments,
                           &shell);
}

static bool is_generated(Resolver *r, Str path, Str base)
{
    FOR_EACH_FIELD (name, path_below(path_parent(path), base), '/')
        if (str_in(name, GENERATED_FOLDERS))
            return true;
    if (!path_within(path, project_folder(r)))
        return false;
    const WorkTree *tree = work_tree(r->disk);
    return tree && work_tree_look(tree, path) == TREE_IGNORED;
}

static Failure missing_failure(Resolver *r, const HookSource *source, Script script)
{
    const Plugin *plugin = source->file.plugin;
    Str file = shell_path(r->loadout, source->file.path);
    Failure failure = {
        .why = S("does not exist"),
        .fix = fix_advice(fmt(r->arena, "Add the script, or correct its path in {}", file)),
        .status = script.status_if_missing};
    Str base = plugin ? plugin->folder : project_folder(r);
    if (source->file.level != LEVEL_PROJECT && !plugin) {
        // The user's hook may be meant for the projects that have the script.
        if (str_starts(script.written, "$") && !str_has(script.written, "HOME") &&
            !str_has(script.written, "USERPROFILE"))
            return (Failure){0};
        base = r->context->home;
    }
    if (base.len && path_within(script.path, base))
        return is_generated(r, script.path, base) ? (Failure){0} : failure;
    // Elsewhere it is something that each machine has to install, or its author's own copy.
    bool is_in_home = r->context->home.len && path_within(script.path, r->context->home);
    Str from_root = path_below(script.path, path_root(script.path));
    if (plugin || r->loadout->without_home ||
        !(is_in_home || str_starts(from_root, "Users/") || str_starts(from_root, "home/")))
        return (Failure){0};
    failure.why = S("does not exist on this machine");
    failure.may_be_meant = !path_is_absolute(script.written) && is_in_home;
    return failure;
}

static Failure line_end_failure(Resolver *r, Str path)
{
    Str sentence = fmt(r->arena, "Save {} with LF line ends", shell_path(r->loadout, path));
    Failure failure = {.why = S("has CRLF line ends"), .fix = fix_advice(sentence)};
    Str bytes = file_read(r->arena, r->overlay, path, LARGEST_MENDED).bytes;
    if (!bytes.len || !may_edit(r, bytes))
        return failure;
    Splices splices = {0};
    for (size_t i = 0; i + 1 < bytes.len; i++)
        if (bytes.ptr[i] == '\r' && bytes.ptr[i + 1] == '\n')
            PUSH(r->arena, splices, (Splice){.span = {i, i + 1}});
    failure.fix = fix_certain(
        fix_described(r->context, sentence, edit_splices(r->arena, path, bytes, splices)));
    failure.fix.command = S("");
    return failure;
}

static Failure mode_failure(Resolver *r, Str path)
{
    Edit edit = {.kind = EDIT_SET_MODE,
                 .path = path,
                 .expected = expect_as_it_is(r->arena, r->overlay, path),
                 .is_executable = true};
    return (Failure){.why = S("is not executable"),
                     .fix = fix_certain(fix_edit(r->context, edit)),
                     .status = CANNOT_START};
}

// Without #! a shell takes the file for a shell script.
static bool needs_interpreter(Str path)
{
    return str_in(str_skip(path_name(path), path_stem(path).len + 1), "py js mjs cjs ts rb pl php");
}

static Failure content_failure(Resolver *r, Script script)
{
    Str path = file_real_path(r->arena, r->overlay, script.path);
    bool is_program = !script.interpreter.len;
    if (!is_program && !str_in(script.interpreter, SHELLS))
        return (Failure){0};
    unsigned mode = file_mode(r->overlay, path);
    // Git Bash asks for no execute bit, and takes CRLF line ends.
    bool on_windows = r->context->on_windows;
    if (HAS_EXECUTE_BITS && !on_windows && is_program && mode &&
        !(mode & (S_IXUSR | S_IXGRP | S_IXOTH)))
        return mode_failure(r, path);
    Str head = file_read_start(r->arena, r->overlay, path, HEAD_BYTES).bytes;
    Str first_line = str_cut(&head, '\n');
    bool has_shebang = str_starts(first_line, "#!");
    if (on_windows && is_program && !has_shebang && has_ending(path, "ps1"))
        return (Failure){.why = S("is for PowerShell, and Git Bash takes it for one of its own"),
                         .fix = fix_advice(S("Put powershell -File before its path"))};
    if (is_program && first_line.len && !has_shebang && needs_interpreter(path))
        return (Failure){.why = S("does not start with a #! line"),
                         .fix = fix_advice(fmt(r->arena, "Start {} with #! and its interpreter",
                                               shell_path(r->loadout, path)))};
    // After options, the carriage return does not spoil the interpreter's name.
    bool may_start = is_program && (!has_shebang || str_has(first_line, " -"));
    if (!str_ends(first_line, "\r") || may_start || on_windows)
        return (Failure){0};
    Failure failure = line_end_failure(r, path);
    failure.status = is_program ? CANNOT_START : 0;
    return failure;
}

static void *new_map(Resolver *r, const void *subject)
{
    (void)subject;
    return NEW(r->arena, Map);
}

// Many hooks may run one large file.
static Failure cached_content_failure(Resolver *r, Script script)
{
    Map *failures = cached_index(r, r->harness->hooks, new_map);
    void **slot =
        map_slot(r->arena, failures, fmt(r->arena, "{}\n{}", script.interpreter, script.path));
    if (!*slot) {
        Failure *failure = NEW(r->arena, Failure);
        *failure = content_failure(r, script);
        *slot = failure;
    }
    return *(const Failure *)*slot;
}

static Str plugin_variable_in(const HookRules *rules, Str written)
{
    if (!str_eat(&written, "$"))
        return S("");
    str_eat(&written, "{");
    Str name = str_take(written, str_span(written, ALNUM "_"));
    return str_in(name, rules->plugin_variables) ? name : S("");
}

// A relative path starts from whatever project is open, so only a project's own can be judged.
static Failure relative_failure(Resolver *r, const Plugin *plugin, Script script)
{
    const HookRules *rules = r->harness->hooks;
    bool is_in_project = !r->loadout->is_authored && file_exists(r->overlay, script.path);
    if (!plugin || rules->folder_key || is_in_project ||
        !file_exists(r->overlay, path_join(r->arena, plugin->folder, script.written)))
        return (Failure){0};
    Str variables = str(rules->plugin_variables);
    return (Failure){
        .why = S("is in the plugin, but is sought in the project"),
        .fix = fix_advice(fmt(r->arena, "Start the path with ${}", str_cut(&variables, ' '))),
        .status = script.status_if_missing};
}

static Failure find_failure(Resolver *r, const HookSource *source, Script script,
                            WindowsShell shell)
{
    Str variable = plugin_variable_in(r->harness->hooks, script.written);
    if (variable.len && !source->file.plugin)
        return (Failure){
            .why = fmt(r->arena, "needs {}, which only a plugin's hooks are given", variable),
            .fix = fix_advice(fmt(r->arena, "In {}, start the path from the project or from ~",
                                  shell_path(r->loadout, source->file.path))),
            .status = 1};
    bool is_projects =
        source->file.level == LEVEL_PROJECT && !source->file.plugin && !r->loadout->is_authored;
    if (script.is_relative && !is_projects)
        return relative_failure(r, source->file.plugin, script);
    if (file_leaves_workspace(r->overlay, script.path))
        return (Failure){0};
    if (shell == SHELL_GIT_BASH && str_starts(script.written, "/") && !str_has(script.written, "$"))
        script.path = locate_written(r, script.written, r->loadout->root);
    FileKind kind = file_kind(r->overlay, script.path);
    if (kind == FILE_MISSING) {
        bool has_an_ending = r->context->on_windows && !script.interpreter.len &&
                             agents_program(r->context, S(""), script.path).len;
        return has_an_ending ? (Failure){0} : missing_failure(r, source, script);
    }
    if (kind != FILE_REGULAR || (r->context->on_windows && shell != SHELL_GIT_BASH))
        return (Failure){0};
    return cached_content_failure(r, script);
}

Str hook_failure_effect(const HookRules *rules, const HookEntry *entry, int status)
{
    HookMoment moment = entry->event->moment;
    if (value_is_true(value_get(entry->handler, "async")))
        moment = AT_OTHER_TIMES;
    bool blocks = status == 2 || (rules->blocking == BLOCKS_ABOVE_1 && status > 1);
    if (rules->blocking == BLOCKS_TOOLS_ON_ANY)
        blocks = moment == AT_TOOL_START;
    if (moment == AT_TOOL_START && value_is_true(value_get(entry->handler, "failClosed")))
        blocks = true;
    if (blocks && moment == AT_TOOL_START)
        return S("blocks every tool call that the hook matches");
    if (blocks && moment == AT_PROMPT)
        return S("blocks every prompt");
    if (blocks && moment == AT_STOP)
        return S("is told to go on each time that it tries to stop");
    if (status && moment == AT_TOOL_START)
        return S("runs the tool unguarded");
    return S("cannot run the hook");
}

const Fault *judge_hook_scripts(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    Scripts scripts = entry->hook.scripts;
    WindowsRun run = {0};
    if (r->context->on_windows) {
        run = hook_run_on_windows(r, entry);
        scripts = scripts_on_windows(r, source, entry, run);
    }
    FOR_EACH (script, scripts) {
        Failure failure =
            script.is_guarded ? (Failure){0} : find_failure(r, source, script, run.shell);
        if (!failure.why.len)
            continue;
        if (!script.status_if_missing && !script.interpreter.len)
            failure.status = 0;
        // PowerShell has no status of its own for a program that it cannot find.
        if (run.shell == SHELL_POWERSHELL && !script.interpreter.len)
            failure.status = MIN(failure.status, 1);
        // One finding serves all of a script's events, but must not hide what it does to tools.
        const char *role = entry->event->moment == AT_TOOL_START ? "guard " : "";
        Fault fault = {.kind = FAULT_HOOK_SCRIPT,
                       .loses = LOSES_ENTRY,
                       .line = entry->line,
                       .subject = fmt(r->arena, "{}{}", role, script.written),
                       .cause = fmt(r->arena, "the {} hook's script {} {}", entry->hook.event,
                                    script.written, failure.why),
                       .effect = hook_failure_effect(r->harness->hooks, entry, failure.status),
                       .fix = failure.fix,
                       .may_be_meant = failure.may_be_meant};
        return add_hook_fault(r, source, fault);
    }
    return NULL;
}
