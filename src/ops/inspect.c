// `loadout inspect`: fetch a source and assess its skills, without installing them.
#include "ops/install_result.h"

static int by_name(const void *a, const void *b)
{
    return str_cmp(((const Package *)a)->name, ((const Package *)b)->name);
}

static void inspect(InstallCommand *cmd)
{
    InspectResult *answer = NEW(cmd->installer.arena, InspectResult);
    Packages packages;
    if (!install_command_open(cmd) || !install_command_fetch(cmd, &answer->origin, &packages))
        return;
    answer->commit = cmd->subject.commit;
    SORT(packages, by_name);
    const Assessment *assessments = assess_packages(cmd->installer.context, packages);
    for (size_t i = 0; i < packages.len; i++)
        PUSH(cmd->installer.arena, answer->skills, &assessments[i]);
    cmd->result = (Result){.kind = RESULT_INSPECT, .inspect = answer};
}

const Operation INSPECT_OPERATION = {
    .name = "inspect",
    .purpose = TO_INSTALL,
    .summary = "Show the skills in a source, and how risky each looks",
    .description = "It takes the sources that 'add' does, and installs nothing.",
    .arguments = "SOURCE",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(SKILLS_OPTION, REF_OPTION, VERBOSE_OPTION, ROOT_OPTION, JSON_OPTION),
    .examples = "loadout inspect anthropics/skills\n"
                "loadout inspect downloaded.zip --verbose",
    .exit_codes = "0 done, whatever the risk; 2 an error",
    .install = inspect,
};
