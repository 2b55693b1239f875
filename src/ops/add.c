// `loadout add`: install the skills of any source.
#include "ops/install_result.h"

static void add(InstallCommand *cmd)
{
    Origin origin;
    Packages packages;
    if (install_command_begin_gated(cmd) && install_command_fetch(cmd, &origin, &packages, NULL))
        install_packages(cmd, packages, INSTALL_BY_ADD);
}

const Operation ADD_OPERATION = {
    .name = "add",
    .purpose = TO_INSTALL,
    .summary = "Install skills from a folder, an archive or a git repository",
    .description =
        "A SOURCE is a folder, a .zip or .tar.gz, a git URL with an optional #REF, or GitHub's "
        "OWNER/REPO[/PATH][@REF]. Each skill is scanned first, and is recorded in loadout.toml and "
        "loadout.lock. Nothing in the source is run.",
    .arguments = "SOURCE",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, SKILLS_OPTION, REF_OPTION, STRATEGY_OPTION, GATE_OPTIONS,
                       INSTALLER_OPTIONS),
    .examples = "loadout add anthropics/skills --skill pdf\n"
                "loadout add ./skills/notes --strategy symlink --harness claude-code\n"
                "loadout add https://git.example.com/team/skills.git --ref v2 --dry-run",
    .exit_codes = WRITE_EXIT_CODES,
    .install = add,
};
