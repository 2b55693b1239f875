// Nothing that an import does not carry over goes into a pack, such as the project's name or a
// local path. So a project that imports one exports the same bytes again.
#include "base/path.h"
#include "format/archive.h"
#include "format/moment.h"
#include "install/document.h"
#include "install/pack.h"
#include "install/targets.h"
#include "secret/secret.h"

static bool matches_any(Str name, const char *patterns)
{
    FOR_EACH_FIELD (pattern, str(patterns), ' ') {
        Str part = str_eat(&pattern, "*") ? str_skip(name, name.len - MIN(pattern.len, name.len))
                   : str_eat_end(&pattern, "*") ? str_take(name, pattern.len)
                                                : name;
        if (str_eq_nocase(part, pattern))
            return true;
    }
    return false;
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

Tree packable_tree(const Site *site, Str folder, bool keeps_bytes)
{
    Arena *arena = site->arena;
    Tree all = tree_read(arena, site->disk, folder, (TreeOptions){keeps_bytes, is_left_out});
    Tree tree = {.omitted = all.omitted, .error = all.error};
    FOR_EACH (file, all.files) {
        file.is_executable |= str_starts(file.path, "scripts/") && str_ends(file.path, ".sh");
        if (file.kind != TREE_LINK || tree_follow(arena, &all, file.path, NULL) == LEADS_OUT)
            PUSH(arena, tree.files, file);
    }
    tree_seal(arena, &tree);
    return tree;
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
            id = str_is(id, spellings[i][0]) ? str(spellings[i][1]) : id;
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
    put(o, "dependencies", text_map(arena, package->dependencies));
    put(o, "file_hashes", file_hashes_value(arena, &package->tree));
    put_texts(o, "harnesses", pack_spellings(arena, skill->harnesses));
    value_put_text(arena, o.map, "name", package->name);
    put_text(o, "resolved_commit", package->commit);
    put_text(o, "source", mask_secrets(arena, package->origin.canonical));
    put_text(o, "strategy", skill->strategy);
    put_text(o, "tree_hash", package->tree.hash);
    put_text(o, "version", package->version);
    return o.map;
}

static const Value *manifest_value(const Site *site, const Pack *pack, Strs harnesses)
{
    Arena *arena = site->arena;
    RiskLimit limit = site->manifest.limit;
    Object o = object(arena);
    put_object(o, "harness_paths");
    put_texts(o, "harnesses", harnesses);
    put(o, "max_risk_score",
        limit.score < MAX_RISK_SCORE ? value_count(arena, limit.score) : value_null(arena));
    put_text(o, "profile", S(""));
    put_text(o, "project", S(""));
    put_count(o, "schema_version", 2);
    put_text(o, "scope", str(scope_name(site->level)));
    put_text(o, "security_policy", str(risk_name(limit.severity)));
    Value *skills = put_list(o, "skills");
    FOR_EACH (skill, pack->skills) {
        Object entry = add_object(arena, skills);
        put_texts(entry, "harnesses", pack_spellings(arena, skill.harnesses));
        value_put_text(arena, entry.map, "name", skill.package.name);
        if (skill.package.origin.ref.len)
            put_text(entry, "ref", skill.package.origin.ref);
        put_text(entry, "source", mask_secrets(arena, skill.package.origin.canonical));
        put_text(entry, "strategy", skill.strategy);
    }
    put_text(o, "strategy", S("copy"));
    return o.map;
}

// Keys are put in their sorted order.
static Str index_text(const Site *site, const Pack *pack, int64_t seconds)
{
    Arena *arena = site->arena;
    Object skills = object(arena);
    Object profiles = object(arena);
    Strs harnesses = {0};
    FOR_EACH (skill, pack->skills) {
        put_under(skills, skill.package.name, skill_value(arena, &skill));
        harnesses = ids_united(arena, harnesses, pack_spellings(arena, skill.harnesses));
    }
    FOR_EACH (profile, value_members(pack->profiles))
        put_under(profiles, profile.key,
                  value_string(arena, mask_secrets(arena, profile.value->text)));
    Object o = object(arena);
    put_text(o, "active_profile", S(""));
    put_text(o, "created_at", moment_text(arena, seconds * SECOND));
    put_text(o, "format", S("skillporter-skillpack"));
    put_text(o, "harness_selection", S("installed"));
    put_texts(o, "harnesses", harnesses);
    put(o, "manifest", manifest_value(site, pack, harnesses));
    put_flag(o, "manifest_only", false);
    put(o, "profiles", profiles.map);
    put_count(o, "schema_version", 1);
    put_text(o, "scope", str(scope_name(site->level)));
    put_text(o, "skillporter_version", S("loadout " LOADOUT_VERSION));
    put(o, "skills", skills.map);
    return fmt(arena, "{}\n", json_text(arena, o.map, JSON_STORED));
}

bool pack_write(Site *site, const Pack *pack, Str *bytes)
{
    enum { LONGEST_EPOCH = 11 };
    Arena *arena = site->arena;
    Str epoch = context_variable(site->context, S("SOURCE_DATE_EPOCH"));
    if (epoch.len && (!str_all(epoch, DIGITS) || epoch.len > LONGEST_EPOCH))
        return site_fail(site, "SOURCE_DATE_EPOCH is a number of seconds, not '{}'", epoch);
    int64_t seconds = epoch.len ? (int64_t)str_to_count(epoch) : site->context->now;
    Tree members = {0};
    PUSH(arena, members.files,
         (TreeFile){S("skillpack.json"), .bytes = index_text(site, pack, seconds)});
    FOR_EACH (skill, pack->skills)
        FOR_EACH (file, skill.package.tree.files) {
            file.path = fmt(arena, "skills/{}/{}", skill.package.name, file.path);
            PUSH(arena, members.files, file);
        }
    tree_seal(arena, &members);
    Error error = archive_pack(arena, &members, bytes);
    return !failed(error) || site_fail(site, "cannot make the pack: {}", error.cause);
}
