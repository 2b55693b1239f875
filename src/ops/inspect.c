// `loadout inspect`: fetch a source and assess its skills and plugins, without installing them.
#include "ops/install_result.h"

static int by_name(const void *a, const void *b)
{
    return str_cmp(((const Package *)a)->name, ((const Package *)b)->name);
}

// Skills of one name go by their paths, since each is assessed in a folder of its name.
static void rename_namesakes(Arena *arena, Packages packages)
{
    Map counts = {0};
    FOR_EACH (package, packages)
        ++*OBTAIN(arena, &counts, package.name, size_t);
    FOR_EACH (package, packages)
        if (*OBTAIN(arena, &counts, package.name, size_t) > 1)
            packages.at[package_index].name = str_replace(arena, package.path, "/", S(":"));
}

static void inspect(InstallCommand *cmd)
{
    const Context *context = cmd->installer.context;
    InspectResult *answer = NEW(context->arena, InspectResult);
    PluginSource *source = NULL;
    if (!cmd->request->manage.skills.len)
        source = NEW(context->arena, PluginSource);
    Packages packages;
    if (!install_command_open(cmd) ||
        !install_command_fetch(cmd, &answer->origin, &packages, source))
        return;
    answer->commit = cmd->subject.commit;
    answer->limit = cmd->installer.scope->manifest->limit;
    FOR_EACH (package, packages)
        package_notice_gaps(&cmd->installer, &package);
    if (source && source->is_found)
        answer->plugins = assess_plugins(context, source);
    if (!packages.len && !answer->plugins.assessed.len && !answer->plugins.unseen.len) {
        installer_fail(&cmd->installer, "{} holds no skill and no plugin",
                       answer->origin.canonical);
        return;
    }
    rename_namesakes(context->arena, packages);
    SORT(packages, by_name);
    const Assessment *assessments = assess_packages(context, packages);
    for (size_t i = 0; i < packages.len; i++)
        PUSH(context->arena, answer->skills, &assessments[i]);
    cmd->result = (Result){.kind = RESULT_INSPECT, .inspect = answer};
}

const Operation INSPECT_OPERATION = {
    .name = "inspect",
    .purpose = TO_INSTALL,
    .summary = "Show a source's skills and plugins, and how risky each looks",
    .description =
        "It takes the sources that 'add' does, and installs nothing. A plugin gets one verdict on "
        "its skills, commands, subagents, hooks and servers, and a list of what it grants. A "
        "marketplace's entries that lie elsewhere are named, and not fetched.",
    .arguments = "SOURCE",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(SKILLS_OPTION, REF_OPTION, VERBOSE_OPTION, ROOT_OPTION, JSON_OPTION),
    .examples = "loadout inspect anthropics/skills\n"
                "loadout inspect downloaded.zip --verbose",
    .exit_codes = "0 done, whatever the risk; 2 an error",
    .install = inspect,
};
