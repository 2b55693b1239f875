// `loadout install`: as `add`, for one local folder and the agents that are named.
#include "base/path.h"
#include "ops/install_result.h"

static bool fetch_folder(InstallCommand *cmd, Packages *packages)
{
    Installer *installer = &cmd->installer;
    Str typed = cmd->request->arguments.at[0];
    Str path = installer_typed_path(installer, typed);
    if (str_is(path_name(path), "SKILL.md"))
        path = path_parent(path);
    if (!cmd->harness_words.len)
        return installer_deny(installer,
                              "install needs --harness; 'loadout add' chooses the agents itself");
    if (!installer_require_reach(installer, path))
        return false;
    Origin origin =
        origin_of_folder(installer->scope, file_real_path(installer->arena, installer->disk, path));
    cmd->subject.source = origin.canonical;
    if (!file_exists(installer->disk, path_join(installer->arena, path, S("SKILL.md"))))
        return installer_fail(
            installer, "'{}' is not a folder with a SKILL.md; 'loadout add' takes other sources",
            typed);
    return fetch_packages(installer, &origin, (Selection){0}, packages);
}

static void install(InstallCommand *cmd)
{
    Packages packages = {0};
    if (install_command_begin_gated(cmd) && fetch_folder(cmd, &packages))
        install_packages(cmd, packages, INSTALL_BY_INSTALL);
}

const Operation INSTALL_OPERATION = {
    .name = "install",
    .purpose = TO_INSTALL,
    .summary = "Install one local skill for the agents that you name",
    .description = "As 'add', for a folder that has a SKILL.md. --harness is required.",
    .arguments = "DIR",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, STRATEGY_OPTION, GATE_OPTIONS, INSTALLER_OPTIONS),
    .examples = "loadout install skills/notes --harness claude-code --harness codex",
    .exit_codes = WRITE_EXIT_CODES,
    .install = install,
};
