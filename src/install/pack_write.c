// Nothing that an import does not carry over goes into a pack, such as the project's name or a
// local path. So a project that imports one exports the same bytes again.
#include "base/path.h"
#include "base/write.h"
#include "format/archive.h"
#include "format/moment.h"
#include "install/line_ends.h"
#include "install/pack.h"
#include "secret/object.h"

static bool matches_any(Str name, const char *patterns)
{
    Arena scratch = {0};
    bool matches = name_matches_any(patterns, str_lower(&scratch, name));
    arena_free(&scratch);
    return matches;
}

bool is_sensitive_name(Str name)
{
    return matches_any(name, ".env .env.* .npmrc .pypirc .netrc id_rsa id_dsa id_ecdsa id_ed25519 "
                             "credentials credentials.json *.pem *.key *.p12 *.pfx *.kdbx");
}

static bool is_left_out(Str name)
{
    return is_sensitive_name(name) ||
           matches_any(name, "*.pyc .pytest_cache .mypy_cache .ruff_cache node_modules");
}

Tree packable_tree(const Installer *installer, const InventorySkill *skill, const SkillCopy *copy)
{
    Arena *arena = installer->arena;
    Tree all = tree_read(arena, installer->disk, copy->folder,
                         (TreeOptions){.keeps_bytes = true, .omits = is_left_out});
    Tree tree = {.omitted = all.omitted, .error = all.error};
    FOR_EACH (file, all.files) {
        file.is_executable |= str_starts(file.path, "scripts/") && str_ends(file.path, ".sh");
        // The inventory knows a file that stands for a link.
        const TreeFile *known = tree_file(&copy->tree, file.path);
        bool is_link = file.kind == TREE_LINK || (known && known->kind == TREE_LINK);
        if (!is_link || tree_follow(arena, &all, file.path, NULL) == LEADS_OUT)
            PUSH(arena, tree.files, file);
    }
    tree_seal(arena, &tree);
    return tree_with_shared_line_ends(installer->context, installer->disk, copy->folder, tree,
                                      skill->locked);
}

static Strs pack_spellings(Arena *arena, Strs ids)
{
    static const char *const spellings[][2] = {{"copilot", "github-copilot"},
                                               {"roo", "roo-code"},
                                               {"hermes-agent", "hermes"},
                                               {"aider-desk", "aider"}};
    Strs spelled = {0};
    FOR_EACH (id, ids) {
        for (size_t i = 0; i < COUNT_OF(spellings); i++)
            if (str_is(id, spellings[i][0]))
                id = str(spellings[i][1]);
        PUSH(arena, spelled, id);
    }
    return strs_unique(arena, spelled);
}

static const Value *skill_value(Arena *arena, const PackedSkill *skill)
{
    const Package *package = &skill->package;
    Object o = object(arena);
    value_put_text(arena, o.map, "archive_dir", fmt(arena, "skills/{}", package->name));
    put_flag(o, "bundled", true);
    put_value(o, "dependencies", text_map(arena, package->dependencies));
    put_value(o, "file_hashes", file_hashes_value(arena, &package->tree));
    put_texts(o, "harnesses", pack_spellings(arena, skill->harnesses));
    value_put_text(arena, o.map, "name", package->name);
    put_text(o, "resolved_commit", package->commit);
    put_text(o, "source", package->origin.canonical);
    put_text(o, "strategy", str(strategy_name(skill->strategy)));
    put_text(o, "tree_hash", package->tree.hash);
    put_text(o, "version", package->version);
    return o.map;
}

static const Value *manifest_value(const Installer *installer, const Pack *pack, Strs harnesses)
{
    Arena *arena = installer->arena;
    RiskLimit limit = installer->scope->manifest->limit;
    Object o = object(arena);
    put_object(o, "harness_paths");
    put_texts(o, "harnesses", harnesses);
    put_value(o, "max_risk_score",
              limit.score < MAX_RISK_SCORE ? value_count(arena, limit.score) : value_null(arena));
    put_text(o, "profile", S(""));
    put_text(o, "project", S(""));
    put_count(o, "schema_version", 2);
    put_text(o, "scope", str(scope_name(installer->scope->level)));
    put_text(o, "security_policy", str(risk_name(limit.severity)));
    Value *skills = put_list(o, "skills");
    FOR_EACH (skill, pack->skills) {
        Object entry = add_object(arena, skills);
        put_texts(entry, "harnesses", pack_spellings(arena, skill.harnesses));
        value_put_text(arena, entry.map, "name", skill.package.name);
        if (skill.package.origin.ref.len)
            put_text(entry, "ref", skill.package.origin.ref);
        put_text(entry, "source", skill.package.origin.canonical);
        put_text(entry, "strategy", str(strategy_name(skill.strategy)));
    }
    put_text(o, "strategy", S("copy"));
    return o.map;
}

// Keys are put in their sorted order.
static Str index_text(const Installer *installer, const Pack *pack, int64_t seconds)
{
    Arena *arena = installer->arena;
    Object skills = object(arena);
    Object profiles = object(arena);
    Strs harnesses = {0};
    FOR_EACH (skill, pack->skills) {
        put_value(skills, str_c(arena, skill.package.name), skill_value(arena, &skill));
        harnesses = ids_united(arena, harnesses, pack_spellings(arena, skill.harnesses));
    }
    FOR_EACH (profile, value_members(pack->profiles))
        put_text(profiles, str_c(arena, profile.key), profile.value->text);
    Object o = object(arena);
    put_text(o, "active_profile", S(""));
    put_text(o, "created_at", moment_text(arena, seconds * SECOND));
    put_text(o, "format", S("skillporter-skillpack"));
    put_text(o, "harness_selection", S("installed"));
    put_texts(o, "harnesses", harnesses);
    put_value(o, "manifest", manifest_value(installer, pack, harnesses));
    put_flag(o, "manifest_only", false);
    put_value(o, "profiles", profiles.map);
    put_count(o, "schema_version", 1);
    put_text(o, "scope", str(scope_name(installer->scope->level)));
    put_text(o, "skillporter_version", S("loadout " LOADOUT_VERSION));
    put_value(o, "skills", skills.map);
    return stored_json(arena, o.map);
}

bool pack_write(Installer *installer, const Pack *pack, Str *bytes)
{
    enum { LONGEST_EPOCH = 11 };
    Arena *arena = installer->arena;
    Str epoch = context_variable(installer->context, S("SOURCE_DATE_EPOCH"));
    if (epoch.len && (!str_all(epoch, DIGITS) || epoch.len > LONGEST_EPOCH))
        return installer_fail(installer, "SOURCE_DATE_EPOCH is a number of seconds, not '{}'",
                              epoch);
    int64_t seconds = epoch.len ? (int64_t)str_to_count(epoch) : installer->context->now;
    Tree members = {0};
    PUSH(arena, members.files,
         (TreeFile){.path = S("skillpack.json"), .bytes = index_text(installer, pack, seconds)});
    FOR_EACH (skill, pack->skills)
        FOR_EACH (file, skill.package.tree.files) {
            file.path = fmt(arena, "skills/{}/{}", skill.package.name, file.path);
            PUSH(arena, members.files, file);
        }
    tree_seal(arena, &members);
    Error error = archive_pack(arena, &members, bytes);
    if (failed(error))
        return installer_fail(installer, "cannot make the pack: {}", error.cause);
    return true;
}

bool pack_save(Installer *installer, Str path, Str bytes)
{
    Error error = file_replace(installer->arena, installer->disk, path, bytes);
    return installer_check(installer, "write", path, error);
}
