// Unpacks a pack in memory, and checks its index against its files.
#include "base/sha256.h"
#include "format/archive.h"
#include "format/config.h"
#include "format/file_names.h"
#include "format/json.h"
#include "format/limits.h"
#include "install/pack.h"
#include "install/profiles.h"
#include "project/fields.h"

typedef struct {
    Installer *installer;
    Overlay members;
    const Value *declared; // The skills of its manifest
    Map folded_names;
} PackReader;

static Strs harness_list(Arena *arena, const Value *list)
{
    Strs ids = value_texts(arena, list);
    for (size_t i = 0; i < ids.len; i++) {
        const Harness *harness = harness_find(ids.at[i]);
        if (harness)
            ids.at[i] = str(harness->id);
    }
    return strs_unique(arena, ids);
}

bool pack_verify(Installer *installer, const PackedSkill *skill, const Tree *tree)
{
    Arena *arena = installer->arena;
    bool files_match = !value_members(skill->file_hashes).len ||
                       str_eq(json_text(arena, skill->file_hashes, JSON_CANONICAL),
                              json_text(arena, file_hashes_value(arena, tree), JSON_CANONICAL));
    if (files_match && (!skill->tree_hash.len || str_eq(skill->tree_hash, tree->hash)))
        return true;
    return installer_fail(installer, "the files of '{}' do not match the pack's hashes for them",
                          skill->package.name);
}

static Str declared_ref(const PackReader *r, Str name)
{
    FOR_EACH (entry, value_items(r->declared))
        if (str_eq(value_get_text(entry, "name"), name) &&
            is_valid_ref(value_get_text(entry, "ref")))
            return value_get_text(entry, "ref");
    return S("");
}

// A path on the author's machine means nothing here, unless the skill has to be fetched from it.
static bool read_origin(const PackReader *r, const Value *fields, PackedSkill *skill)
{
    Installer *installer = r->installer;
    Package *package = &skill->package;
    Str source = value_get_text(fields, "source");
    Str commit = value_get_text(fields, "resolved_commit");
    Error error = origin_parse_canonical(installer->scope, source, declared_ref(r, package->name),
                                         &package->origin);
    if (!skill->is_bundled && failed(error))
        return installer_fail(installer,
                              "'{}' is not in the pack, and its source cannot be used: {}",
                              package->name, error.cause);
    package->lacks_source = failed(error);
    if (skill->is_bundled && (failed(error) || !origin_is_git(&package->origin)))
        package->origin = origin_none(installer->arena, package->name);
    if (!origin_is_git(&package->origin) || !commit.len)
        return true;
    package->commit = commit;
    package->is_pinned = true;
    if (is_commit(commit))
        return true;
    return installer_fail(installer, "the pack's 'resolved_commit' for '{}' is no commit",
                          package->name);
}

static bool read_skill(PackReader *r, Member member, PackedSkill *skill)
{
    Installer *installer = r->installer;
    Arena *arena = installer->arena;
    Str name = member.key;
    const Value *fields = member.value;
    if (!is_safe_name(name) || fields->kind != VALUE_MAP ||
        !map_add(arena, &r->folded_names, name_folded(arena, name)))
        return installer_fail(installer,
                              "the pack's entry '{}' is not a skill with a name of its own", name);
    *skill = (PackedSkill){
        .package = {.name = name, .version = value_get_text(fields, "version")},
        .is_bundled = !value_is_false(value_get(fields, "bundled")),
        .tree_hash = value_get_text(fields, "tree_hash"),
        .strategy = strategy_parse(value_get_text(fields, "strategy")),
        .file_hashes = value_get(fields, "file_hashes"),
        .harnesses = harness_list(arena, value_get(fields, "harnesses")),
    };
    if (skill->strategy == STRATEGY_UNSET)
        skill->strategy = STRATEGY_COPY;
    if (skill->is_bundled) {
        Tree tree =
            tree_read(arena, &r->members, fmt(arena, "{}/skills/{}", r->members.folder, name),
                      (TreeOptions){.keeps_bytes = true});
        if (!tree_file(&tree, S("SKILL.md")))
            return installer_fail(installer, "the pack has no skills/{}/SKILL.md", name);
        skill->package = package_of_tree(arena, name, tree, (Origin){0});
        if (!package_require_sound(installer, &skill->package) ||
            !pack_verify(installer, skill, &tree))
            return false;
    }
    if (value_members(value_get(fields, "dependencies")).len)
        skill->package.dependencies = text_map(arena, value_get(fields, "dependencies"));
    return read_origin(r, fields, skill);
}

static Error check_index(Arena *arena, const Value *index)
{
    const Value *schema = value_get(index, "schema_version");
    if (!str_is(value_get_text(index, "format"), "skillporter-skillpack") ||
        !value_is(schema, VALUE_INTEGER) || !str_is(schema->text, "1"))
        return (Error){.cause = S("its format is not skillporter-skillpack with schema_version 1")};
    if (!value_members(value_get(index, "skills")).len)
        return (Error){.cause = S("it lists no skills")};
    Members profiles = value_members(value_get(index, "profiles"));
    FOR_EACH (profile, profiles)
        if (!is_profile_name(profile.key) || profile.value->kind != VALUE_STRING)
            return new_error(arena, "'{}' is not a valid profile", profile.key);
    return (Error){0};
}

static Error read_index(Arena *arena, const Tree *members, const Value **index)
{
    const TreeFile *file = tree_file(members, S("skillpack.json"));
    if (!file)
        return (Error){.cause = S("it has no skillpack.json")};
    Config config = config_parse(arena, file->bytes, SYNTAX_BOM);
    *index = config.root;
    if (failed(config.error))
        return new_error(arena, "skillpack.json: {}", error_text(arena, config.error));
    return check_index(arena, config.root);
}

bool pack_read(Installer *installer, Str path, Pack *pack)
{
    Arena *arena = installer->arena;
    if (!installer_require_reach(installer, path))
        return false;
    FileContent file = file_read(arena, installer->disk, path, MAX_CONFIG_BYTES);
    if (!installer_check(installer, "read", path, file.error))
        return false;
    Tree members = archive_unpack(arena, file.bytes);
    const Value *index = NULL;
    if (!installer_check(installer, "unpack", path, members.error) ||
        !installer_check(installer, "use", path, read_index(arena, &members, &index)))
        return false;
    *pack =
        (Pack){.profiles = text_map(arena, value_get(index, "profiles")),
               .digest = sha256(arena, file.bytes),
               .scope = value_get_text(index, "scope"),
               .lists_targets = str_is(value_get_text(index, "harness_selection"), "installed"),
               .manifest_harnesses = harness_list(arena, value_get(index, "manifest.harnesses"))};
    PackReader r = {.installer = installer,
                    .members = tree_overlay(S("/pack")),
                    .declared = value_get(index, "manifest.skills")};
    tree_mount(arena, &r.members, r.members.folder, &members);
    FOR_EACH (entry, value_items(r.declared))
        pack->manifest_harnesses = ids_united(arena, pack->manifest_harnesses,
                                              harness_list(arena, value_get(entry, "harnesses")));
    Members skills = value_sorted_members(arena, value_get(index, "skills"));
    FOR_EACH (member, skills) {
        PUSH(arena, pack->skills, (PackedSkill){0});
        if (!read_skill(&r, member, &LAST(pack->skills)))
            return false;
    }
    return true;
}
