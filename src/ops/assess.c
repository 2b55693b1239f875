// The gate's assessment of one skill folder. It is an MCP tool only; people have `lint`.
#include "base/path.h"
#include "ops/install_result.h"

static void assess(InstallCommand *cmd)
{
    if (!install_command_open(cmd))
        return;
    Installer *installer = &cmd->installer;
    Arena *arena = installer->arena;
    Str folder = installer->project->start;
    if (path_is_root(folder) ||
        !file_mode(installer->disk, path_join(arena, folder, S("SKILL.md")))) {
        installer_fail(installer, "'{}' is not a skill: it has no SKILL.md", folder);
        return;
    }
    Packages packages = {0};
    Tree tree = tree_read(arena, installer->disk, folder, (TreeOptions){.keeps_bytes = true});
    PUSH(arena, packages, (Package){.name = path_name(folder), .tree = tree});
    AssessResult *answer = NEW(arena, AssessResult);
    answer->folder = folder;
    answer->assessment = assess_packages(installer->context, packages);
    answer->capabilities = capabilities_of(arena, answer->assessment);
    cmd->result = (Result){.kind = RESULT_ASSESS, .assess = answer};
}

const Operation ASSESS_OPERATION = {.name = "assess", .install = assess};
