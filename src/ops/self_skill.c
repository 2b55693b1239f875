// `loadout self-skill`: install or print the built-in skill.
#include "ops/install_result.h"

static void install_self(InstallCommand *cmd)
{
    if (!install_command_begin_gated(cmd))
        return;
    Packages packages = {0};
    PUSH(cmd->installer.arena, packages, self_package(cmd->installer.arena));
    cmd->subject.source = packages.at[0].origin.canonical;
    install_packages(cmd, packages, INSTALL_BY_SELF_SKILL);
}

static void self_skill(InstallCommand *cmd)
{
    static const InstallResult shown = {.kind = INSTALL_SHOWS_SELF_SKILL};
    Str action = cmd->request->arguments.at[0];
    if (str_is(action, "install"))
        install_self(cmd);
    else if (!str_is(action, "show"))
        installer_deny(&cmd->installer, "self-skill takes install or show, not '{}'", action);
    else if (install_command_open(cmd))
        cmd->result = (Result){.kind = RESULT_INSTALL, .install = &shown};
}

const Operation SELF_SKILL_OPERATION = {
    .name = "self-skill",
    .purpose = TO_INSTALL,
    .summary = "Install or print the skill that teaches an agent to use loadout",
    .description = "The skill is built in. It is installed as 'add' would, under the name loadout.",
    .arguments = "install|show",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, STRATEGY_OPTION, GATE_OPTIONS, INSTALLER_OPTIONS),
    .examples = "loadout self-skill show\n"
                "loadout self-skill install --harness detected",
    .exit_codes = WRITE_EXIT_CODES,
    .install = self_skill,
};
