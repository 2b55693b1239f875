// `loadout diff`. A project, a pack and a profile are each reduced to what they say of each skill,
// and then the two sides are compared.
#include "ops/diff.h"

#include "install/pack.h"
#include "install/profiles.h"
#include "ops/install_command.h"
#include "project/fields.h"

typedef struct {
    Str hash;
    const Value *files; // Path to digest
} TreeHashes;

// What one side says of a skill. What is empty is not compared.
typedef struct {
    Str version, commit;
    VEC(TreeHashes) copies;
    Strs harnesses;
    bool has_harnesses;
} SkillFacts;

typedef struct {
    Str label;
    Map skills; // SkillFacts
} Side;

static TreeHashes hashes_of(Arena *arena, const Tree *tree)
{
    return (TreeHashes){.hash = tree->hash, .files = file_hashes_value(arena, tree)};
}

static Side read_project(const Installer *installer, bool as_packed)
{
    Arena *arena = installer->arena;
    const Inventory *inventory = installer_inventory(installer);
    Side side = {
        .label = fmt(arena, "{}:{}", scope_name(installer->scope->level), installer->scope->base)};
    FOR_EACH (item, inventory->skills.items) {
        const InventorySkill *skill = item.value;
        if (!skill->copies.len)
            continue;
        SkillFacts *facts = OBTAIN(arena, &side.skills, skill->name, SkillFacts);
        *facts = (SkillFacts){.version = skill_copy_version(inventory, skill->copies.at[0]),
                              .commit = skill->locked ? skill->locked->commit : S(""),
                              .harnesses = inventory_recorded_harnesses(inventory, skill),
                              .has_harnesses = true};
        FOR_EACH (copy, skill->copies) {
            Tree tree = as_packed ? packable_tree(installer, skill, copy) : copy->tree;
            PUSH(arena, facts->copies, hashes_of(arena, &tree));
        }
    }
    return side;
}

static bool read_pack(Installer *installer, Str path, Side *side)
{
    Arena *arena = installer->arena;
    Pack pack;
    if (!pack_read(installer, path, &pack))
        return false;
    side->label = fmt(arena, "skillpack:{}", path);
    FOR_EACH (skill, pack.skills) {
        const Package *package = &skill.package;
        SkillFacts *facts = OBTAIN(arena, &side->skills, package->name, SkillFacts);
        *facts = (SkillFacts){.version = package->version,
                              .commit = package->commit,
                              .harnesses = skill.harnesses,
                              .has_harnesses = pack.lists_targets};
        if (skill.is_bundled)
            PUSH(arena, facts->copies, hashes_of(arena, &package->tree));
        else if (skill.tree_hash.len)
            PUSH(arena, facts->copies,
                 (TreeHashes){.hash = skill.tree_hash, .files = skill.file_hashes});
    }
    return true;
}

static Error add_profile_skill(Installer *installer, Str name, const Value *entry, Strs usual,
                               Side *side)
{
    if (!name.len)
        return (Error){.cause = S("a skill needs a 'name'"), .line = entry->line};
    Strs words = {0};
    Error error = read_harness_list(installer->arena, entry, "harnesses", &words);
    if (!words.len)
        words = usual;
    const Value *version = value_get(entry, "version");
    const Value *ref = value_get(entry, "ref");
    *OBTAIN(installer->arena, &side->skills, name, SkillFacts) =
        (SkillFacts){.version = value_is_scalar(version) ? version->text : S(""),
                     .commit = ref && is_commit(ref->text) ? ref->text : S(""),
                     .harnesses = scope_expand_harnesses(installer->scope, words),
                     .has_harnesses = words.len > 0};
    return error;
}

static bool read_profile(Installer *installer, Str name, Side *side)
{
    Arena *arena = installer->arena;
    const Value *profiles = NULL;
    if (!profiles_read(installer, &profiles))
        return false;
    if (!value_key(profiles, name))
        return installer_fail(
            installer, "there is no profile '{}' in {}", name,
            installer_shown_path(installer, scope_state_path(installer->scope, "profiles")));
    side->label = fmt(arena, "profile:{}", name);
    const Value *root = NULL;
    Strs usual = {0};
    Error error = parse_yaml_or_json(arena, value_text(value_key(profiles, name)), &root);
    TRY(error, read_harness_list(arena, root, "harnesses", &usual));
    const Value *skills = value_get(root, "skills");
    FOR_EACH (entry, value_items(skills)) {
        Str skill = entry->kind == VALUE_MAP ? value_get_text(entry, "name") : value_text(entry);
        TRY(error, add_profile_skill(installer, skill, entry, usual, side));
    }
    FOR_EACH (member, value_members(skills))
        TRY(error, add_profile_skill(installer, member.key, member.value, usual, side));
    return installer_check(installer, "use", side->label, error);
}

static bool read_other_project(Installer *installer, Str path, Side *side)
{
    Installer other;
    if (!installer_open(&other, installer->context, path, LEVEL_PROJECT) ||
        !installer_require_records(&other))
        return installer_stop(installer, other.stop,
                              fmt(installer->arena, "in {}: {}", path, other.error));
    *side = read_project(&other, false);
    return true;
}

static bool read_sides(Installer *installer, Str target, Side *left, Side *right)
{
    Str path = installer_typed_path(installer, target);
    bool is_pack = false;
    if (str_eat(&target, "profile:"))
        read_profile(installer, target, right);
    else if (file_kind(installer->disk, path) == FILE_FOLDER)
        read_other_project(installer, path, right);
    else
        is_pack = read_pack(installer, path, right);
    if (installer->stop != STOP_NONE)
        return false;
    *left = read_project(installer, is_pack);
    return true;
}

// Skillporter and loadout 0.1.0 write 1.0.0 for a skill that has no version.
static bool versions_match(Str left, Str right)
{
    return !right.len || str_eq(left, right) || (!left.len && str_is(right, "1.0.0"));
}

static bool compare_versions(Arena *arena, DiffResult *result, Str name, const SkillFacts *a,
                             const SkillFacts *b)
{
    size_t shared = MIN(a->commit.len, b->commit.len);
    if (versions_match(a->version, b->version) &&
        str_eq_nocase(str_take(a->commit, shared), str_take(b->commit, shared)))
        return true;
    PUSH(arena, result->versions,
         (VersionDifference){.skill = name,
                             .left_version = a->version,
                             .right_version = b->version,
                             .left_commit = str_take(a->commit, SHORT_HASH),
                             .right_commit = str_take(b->commit, SHORT_HASH)});
    return false;
}

static void add_unmatched_files(Arena *arena, TreeHashes content, TreeHashes other, Strs *paths)
{
    Map digests = {0};
    FOR_EACH (file, value_members(other.files))
        *map_slot(arena, &digests, file.key) = (void *)file.value;
    FOR_EACH (file, value_members(content.files))
        if (!str_eq(value_text(map_get(&digests, file.key)), value_text(file.value)))
            PUSH(arena, *paths, file.key);
}

static bool compare_contents(Arena *arena, DiffResult *result, Str name, const SkillFacts *a,
                             const SkillFacts *b)
{
    FOR_EACH (left, a->copies)
        FOR_EACH (right, b->copies) {
            if (str_eq(left.hash, right.hash))
                continue;
            Strs paths = {0};
            add_unmatched_files(arena, left, right, &paths);
            add_unmatched_files(arena, right, left, &paths);
            PUSH(arena, result->contents,
                 (ContentDifference){.skill = name,
                                     .left_hash = str_take(left.hash, SHORT_HASH),
                                     .right_hash = str_take(right.hash, SHORT_HASH),
                                     .changed_files = strs_unique(arena, paths)});
            return false;
        }
    return true;
}

static bool compare_harnesses(Arena *arena, DiffResult *result, Str name, const SkillFacts *a,
                              const SkillFacts *b)
{
    HarnessDifference difference = {
        .skill = name,
        .left = a->harnesses,
        .right = b->harnesses,
        .missing_in_left = strs_without(arena, b->harnesses, a->harnesses),
        .extra_in_left = strs_without(arena, a->harnesses, b->harnesses)};
    if (!b->has_harnesses || (!difference.missing_in_left.len && !difference.extra_in_left.len))
        return true;
    PUSH(arena, result->harnesses, difference);
    return false;
}

static Strs only_in(Arena *arena, const Side *side, const Side *other)
{
    Strs names = {0};
    FOR_EACH (item, side->skills.items)
        if (!map_get(&other->skills, item.key))
            PUSH(arena, names, item.key);
    return strs_sorted(arena, names);
}

static const DiffResult *compare(Arena *arena, const Side *left, const Side *right)
{
    DiffResult *result = NEW(arena, DiffResult);
    *result = (DiffResult){.left = left->label,
                           .right = right->label,
                           .only_in_left = only_in(arena, left, right),
                           .only_in_right = only_in(arena, right, left)};
    FOR_EACH (item, left->skills.items) {
        const SkillFacts *theirs = map_get(&right->skills, item.key);
        if (!theirs)
            continue;
        bool is_same = compare_versions(arena, result, item.key, item.value, theirs);
        is_same &= compare_contents(arena, result, item.key, item.value, theirs);
        is_same &= compare_harnesses(arena, result, item.key, item.value, theirs);
        if (is_same)
            PUSH(arena, result->identical, item.key);
    }
    result->has_differences =
        result->identical.len < MAX(left->skills.items.len, right->skills.items.len);
    return result;
}

static void diff(InstallCommand *cmd)
{
    Side left = {0};
    Side right = {0};
    if (!install_command_open(cmd) || !installer_require_records(&cmd->installer) ||
        !read_sides(&cmd->installer, cmd->request->arguments.at[0], &left, &right))
        return;
    const DiffResult *answer = compare(cmd->installer.arena, &left, &right);
    cmd->result = (Result){.kind = RESULT_DIFF, .diff = answer};
    if (answer->has_differences)
        cmd->result.exit_code = EXIT_FAILED;
}

const Operation DIFF_OPERATION = {
    .name = "diff",
    .purpose = TO_INSTALL,
    .summary = "Compare the project's skills with a pack, a project or a profile",
    .description = "A TARGET is a .skillpack, another project's folder, or profile:NAME. Versions, "
                   "files and agents are compared.",
    .arguments = "TARGET",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(VERBOSE_OPTION, INSTALLER_OPTIONS),
    .examples = "loadout diff team.skillpack\n"
                "loadout diff ../other-project",
    .exit_codes = "0 no difference; 1 a difference; 2 an error",
    .install = diff,
};
