// `loadout export`: pack one copy of each skill, unless it holds a secret or a link that leads out.
#include "base/nearest.h"
#include "base/path.h"
#include "base/sha256.h"
#include "format/archive.h"
#include "format/file_names.h"
#include "format/limits.h"
#include "format/text.h"
#include "install/profiles.h"
#include "ops/install_result.h"
#include "secret/secret.h"

typedef struct {
    Installer *installer;
    const Inventory *inventory;
    Pack pack;
    ExportResult *result;
} Exporter;

static bool is_pack(const Installer *installer, Str path)
{
    FileContent file = file_read(installer->arena, installer->disk, path, MAX_CONFIG_BYTES);
    Tree members = archive_unpack(installer->arena, file.bytes);
    return !failed(members.error) && tree_file(&members, S("skillpack.json"));
}

static bool require_output(Installer *installer, Str path)
{
    if (!installer_require_reach(installer, path))
        return false;
    if (!str_ends(path, ".skillpack"))
        return installer_deny(installer,
                              "the name of a pack ends in .skillpack, which '{}' does not",
                              path_name(path));
    if (path_enters_git(file_eventual_path(installer->arena, ON_DISK, path_parent(path))))
        return installer_deny(installer, "'{}' is inside a .git folder", path);
    // A person may overwrite what they name; a model may not.
    if (installer->context->workspace.len && file_exists(ON_DISK, path) &&
        !is_pack(installer, path))
        return installer_block(installer, "{} already exists, and is not a pack",
                               installer_shown_path(installer, path));
    return true;
}

// Copies may differ in what a pack leaves out. NULL if they differ in more, and none is the locked
// one.
static const SkillCopy *choose_copy(const Installer *installer, const InventorySkill *skill)
{
    const SkillCopy *first = skill->copies.at[0];
    const SkillCopy *locked =
        skill->locked ? skill_copy_with_hash(skill, skill->locked->tree_hash) : NULL;
    if (locked)
        return locked;
    if (!skill_copies_differ(skill))
        return first;
    Str hash = packable_tree(installer, skill, first).hash;
    FOR_EACH (copy, skill->copies)
        if (!str_eq(packable_tree(installer, skill, copy).hash, hash))
            return NULL;
    return first;
}

static bool read_package(const Exporter *e, const InventorySkill *skill, Package *package)
{
    Installer *installer = e->installer;
    Origin none = origin_none(installer->arena, skill->name);
    const SkillCopy *copy = choose_copy(installer, skill);
    if (!copy)
        return installer_block(installer, "drift in {}: {}. Settle it with 'loadout sync{}' first",
                               skill->name, inventory_describe_copies(e->inventory, skill),
                               scope_option(installer->scope));
    Tree tree = packable_tree(installer, skill, copy);
    *package = package_of_tree(installer->arena, skill->name, tree, none);
    if (!package_require_sound(installer, package))
        return false;
    // An edited copy is no longer what its source has.
    if (skill->locked && !skill_copy_differs_from_lock(skill, copy) &&
        !package_follow_lock(installer, package, skill->locked))
        return false;
    if (!origin_is_git(&package->origin))
        package->origin = none;
    if (!tree_file(&package->tree, S("SKILL.md")))
        return installer_fail(installer, "the SKILL.md of '{}' is a link, which a pack cannot hold",
                              skill->name);
    return true;
}

static bool add_skill(Exporter *e, const InventorySkill *skill)
{
    Arena *arena = e->installer->arena;
    ExportResult *result = e->result;
    PackedSkill packed = {.is_bundled = true,
                          .strategy =
                              choose_strategy(e->installer->scope, skill->name, STRATEGY_UNSET),
                          .harnesses = inventory_recorded_harnesses(e->inventory, skill)};
    if (!read_package(e, skill, &packed.package))
        return false;
    FOR_EACH (path, packed.package.tree.omitted)
        if (is_sensitive_name(path_name(path)))
            PUSH(arena, result->excluded, fmt(arena, "{}/{}", skill->name, path));
    PUSH(arena, e->pack.skills, packed);
    PUSH(arena, result->skills, skill->name);
    result->harnesses = ids_united(arena, result->harnesses, packed.harnesses);
    return true;
}

static bool add_skills(Exporter *e, const ManageRequest *flags)
{
    Installer *installer = e->installer;
    Strs eligible = {0};
    FOR_EACH (item, e->inventory->skills.items) {
        const InventorySkill *skill = item.value;
        if (skill->copies.len && (!flags->managed_only || skill->locked || skill->declared))
            PUSH(installer->arena, eligible, skill->name);
    }
    const char *kind = flags->managed_only ? "managed skill" : "skill";
    FOR_EACH (name, flags->skills)
        if (!strs_have(eligible, name))
            return installer_fail(installer, "there is no {} '{}' to export{}", kind, name,
                                  did_you_mean(installer->arena, name, eligible));
    if (!eligible.len)
        return installer_fail(installer, "there is no {} to export in {}", kind,
                              installer->scope->base);
    FOR_EACH (name, eligible)
        if ((!flags->skills.len || strs_have(flags->skills, name)) &&
            !add_skill(e, map_get(&e->inventory->skills, name)))
            return false;
    return true;
}

// The gate stops what is surely a credential. What loadout would merely mask gets a notice.
static void notice_credentials(Installer *installer, Str name, const TreeFile *file)
{
    if (file->kind != TREE_FILE || str_find(file->bytes, S("\0")) != NOT_FOUND)
        return;
    Arena scratch = {0};
    Str masked = mask_secrets(&scratch, file->bytes);
    size_t same = 0;
    while (same < file->bytes.len && file->bytes.ptr[same] == str_at(masked, same))
        same++;
    arena_free(&scratch);
    if (same < file->bytes.len)
        installer_notice(installer, "line {} of {}/{} may hold a credential",
                         text_line_at(file->bytes, same), name, file->path);
}

static bool require_shareable(Installer *installer, const Assessment *found)
{
    Str name = found->package->name;
    FOR_EACH (finding, found->findings) {
        if (finding.category == CATEGORY_ESCAPE)
            return installer_block(installer,
                                   "a structural filesystem escape cannot be overridden: {}/{}: {}",
                                   name, finding.file, finding.message);
        if (finding.category == CATEGORY_SECRETS)
            return installer_block(installer,
                                   "line {} of {}/{} holds a secret ({}); take it out first",
                                   finding.line, name, finding.file, finding.check->id);
    }
    FOR_EACH (file, found->package->tree.files)
        notice_credentials(installer, name, &file);
    FOR_EACH (error, found->spec_errors)
        installer_notice(installer, "Skillporter may refuse {}: {}", name, error);
    FOR_EACH (file, found->package->tree.files)
        if (!str_eq(name_composed(installer->arena, file.path), file.path))
            installer_notice(installer,
                             "Skillporter will refuse {}/{}: its name is not in Unicode's NFC form",
                             name, file.path);
    return true;
}

static bool require_all_shareable(const Exporter *e)
{
    Packages packages = {0};
    FOR_EACH (skill, e->pack.skills)
        PUSH(e->installer->arena, packages, skill.package);
    const Assessment *assessments = assess_packages(e->installer->context, packages);
    for (size_t i = 0; i < packages.len; i++)
        if (!require_shareable(e->installer, &assessments[i]))
            return false;
    return true;
}

static void export_to(InstallCommand *cmd, Str path)
{
    Installer *installer = &cmd->installer;
    Arena *arena = installer->arena;
    ExportResult *result = NEW(arena, ExportResult);
    Exporter e = {
        .installer = installer, .inventory = installer_inventory(installer), .result = result};
    Str bytes = {0};
    if (!add_skills(&e, &cmd->request->manage) || !require_all_shareable(&e) ||
        !profiles_read(installer, &e.pack.profiles) || !pack_write(installer, &e.pack, &bytes))
        return;
    // All has been read, and writing into the project's own folder takes the same lock.
    transaction_end(&cmd->transaction);
    if (!pack_save(installer, path, bytes))
        return;
    result->path = path;
    result->digest = sha256(arena, bytes);
    result->size = bytes.len;
    result->level = installer->scope->level;
    FOR_EACH (profile, value_members(e.pack.profiles))
        PUSH(arena, result->profiles, profile.key);
    SORT(result->excluded, str_compare);
    cmd->subject.detail = fmt(arena, "{n} skill{s} to {}", result->skills.len, path);
    cmd->result = (Result){.kind = RESULT_EXPORT, .export = result};
}

static void export_pack(InstallCommand *cmd)
{
    if (install_command_begin(cmd)) {
        Str path = installer_typed_path(&cmd->installer, cmd->request->arguments.at[0]);
        if (require_output(&cmd->installer, path) && install_command_lock(cmd))
            export_to(cmd, path);
    }
}

const Operation EXPORT_OPERATION = {
    .name = "export",
    .purpose = TO_INSTALL,
    .summary = "Pack the project's skills into one file",
    .description = "Files such as .env and keys are left out, and a secret in any other file stops "
                   "it. With SOURCE_DATE_EPOCH set, the same skills always give the same bytes.",
    .arguments = "FILE.skillpack",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(OPTION("managed-only", manage.managed_only, NULL,
                              "Only the skills in loadout.toml or loadout.lock"),
                       SKILLS_OPTION, INSTALLER_OPTIONS),
    .examples = "loadout export team.skillpack --managed-only",
    .exit_codes = "0 written; 1 a secret, a link that leads out, or drift; 2 an error",
    .install = export_pack,
};
