#include "base/nearest.h"
#include "base/path.h"
#include "base/sha256.h"
#include "format/archive.h"
#include "format/file_names.h"
#include "format/limits.h"
#include "install/inventory.h"
#include "install/pack.h"
#include "install/profiles.h"
#include "install/targets.h"
#include "ops/job.h"

typedef struct {
    Job *job;
    Site *site;
    Strs selected;
    Pack pack;
    Strs names, harnesses, excluded;
} Exporter;

static bool is_pack(const Site *site, Str path)
{
    FileContent file = file_read(site->arena, site->disk, path, MAX_CONFIG_BYTES);
    Tree members = archive_unpack(site->arena, file.bytes);
    return !failed(members.error) && tree_file(&members, S("skillpack.json"));
}

static bool check_output(Site *site, Str path)
{
    if (!site_require_reach(site, path))
        return false;
    if (!str_ends(path, ".skillpack"))
        return site_deny(site, "the name of a pack ends in .skillpack, which '{}' does not",
                         path_name(path));
    // A person may overwrite what they name; a model may not.
    return !site->context->workspace.len || !file_exists(ON_DISK, path) || is_pack(site, path) ||
           site_block(site, "{} already exists, and is not a pack", site_shown(site, path));
}

static const Copy *choose_copy(Site *site, const Holding *holding, const LockEntry *locked)
{
    const Copy *chosen = locked ? copy_with_hash(holding, locked->tree_hash) : NULL;
    if (chosen || !copies_differ(holding))
        return chosen ? chosen : holding->copies.at[0];
    Str first = packable_tree(site, holding->copies.at[0]->folder, false).hash;
    FOR_EACH (copy, holding->copies)
        if (!str_eq(packable_tree(site, copy->folder, false).hash, first)) {
            site_block(site, "drift in {}: {}. Settle it with 'loadout sync' first", holding->name,
                       describe_copies(site, holding));
            return NULL;
        }
    return holding->copies.at[0];
}

static bool add_skill(Exporter *e, const Holding *holding)
{
    Site *site = e->site;
    Arena *arena = site->arena;
    Str name = holding->name;
    const LockEntry *locked = map_get(&site->lock.entries, name);
    const Copy *copy = choose_copy(site, holding, locked);
    if (!copy)
        return false;
    Tree tree = packable_tree(site, copy->folder, true);
    Package package = package_of_tree(arena, name, tree, origin_none(arena, name));
    // An edited copy is no longer what its source has.
    if (!package_is_sound(site, &package) ||
        (locked && str_eq(locked->tree_hash, copy->tree.hash) &&
         !package_follow_lock(site, &package, locked)))
        return false;
    if (!origin_is_git(&package.origin))
        package.origin = origin_none(arena, name);
    if (!tree_file(&tree, S("SKILL.md")))
        return site_fail(site, "the SKILL.md of '{}' is a link, which a pack cannot hold", name);
    FOR_EACH (path, tree.omitted)
        if (is_sensitive_name(path_name(path)))
            PUSH(arena, e->excluded, fmt(arena, "{}/{}", name, path));
    Strs harnesses = recorded_harnesses(site, holding, e->selected);
    PUSH(arena, e->pack.skills,
         (PackedSkill){package, true, .strategy = choose_strategy(site, name, S("")),
                       .harnesses = harnesses});
    PUSH(arena, e->names, name);
    e->harnesses = ids_united(arena, e->harnesses, LAST(e->pack.skills).harnesses);
    return true;
}

static bool add_skills(Exporter *e)
{
    Site *site = e->site;
    const ManageRequest *flags = &e->job->request->manage;
    Inventory inventory = take_inventory(site);
    Strs eligible = {0};
    FOR_EACH (item, inventory.holdings.items)
        if (!flags->managed_only || map_get(&site->lock.entries, item.key) ||
            map_get(&site->manifest.skills, item.key))
            PUSH(site->arena, eligible, item.key);
    const char *kind = flags->managed_only ? "managed skill" : "skill";
    FOR_EACH (name, flags->skills)
        if (!strs_have(eligible, name))
            return site_fail(site, "there is no {} '{}' to export{}", kind, name,
                             did_you_mean(site->arena, name, eligible));
    FOR_EACH (name, eligible)
        if ((!flags->skills.len || strs_have(flags->skills, name)) &&
            !add_skill(e, map_get(&inventory.holdings, name)))
            return false;
    return e->names.len || site_fail(site, "there is no {} to export in {}", kind, site->base);
}

static bool check_skill(Site *site, const Assessment *found)
{
    Str name = found->package->name;
    FOR_EACH (hazard, found->hazards) {
        if (hazard.category == CATEGORY_ESCAPE)
            return site_block(site,
                              "a structural filesystem escape cannot be overridden: {}/{}: {}",
                              name, hazard.file, hazard.message);
        if (hazard.category == CATEGORY_SECRETS)
            return site_block(site, "line {} of {}/{} holds a secret ({}); take it out first",
                              hazard.line, name, hazard.file, hazard.check->id);
    }
    FOR_EACH (error, found->spec_errors)
        site_notice(site, "Skillporter may refuse {}: {}", name, error);
    FOR_EACH (file, found->package->tree.files)
        if (!str_eq(name_composed(site->arena, file.path), file.path))
            site_notice(site,
                        "Skillporter will refuse {}/{}: its name is not in Unicode's NFC form",
                        name, file.path);
    return true;
}

static bool check_skills(const Exporter *e)
{
    Packages packages = {0};
    FOR_EACH (skill, e->pack.skills)
        PUSH(e->site->arena, packages, skill.package);
    const Assessment *assessments = assess(e->site->context, packages);
    for (size_t i = 0; i < packages.len; i++)
        if (!check_skill(e->site, &assessments[i]))
            return false;
    return true;
}

static void write_pack(Job *job, Str path)
{
    Site *site = &job->site;
    Value *profiles = value_map(site->arena);
    Exporter e = {job, site, selected_harnesses(site), .pack.profiles = profiles};
    Str bytes = {0};
    if (!add_skills(&e) || !check_skills(&e) || !profiles_read(site, profiles) ||
        !pack_write(site, &e.pack, &bytes) ||
        !site_check(site, "write", path, file_replace(site->arena, site->disk, path, bytes)))
        return;
    Strs profile_names = {0};
    FOR_EACH (profile, profiles->members)
        PUSH(site->arena, profile_names, profile.key);
    job->detail = fmt(site->arena, "{n} skill{s} to {}", e.names.len, path);
    Object o = job->document;
    put_text(o, "output_path", path);
    put_text(o, "archive_sha256", sha256(site->arena, bytes));
    put_count(o, "size_bytes", bytes.len);
    put_text(o, "scope", str(scope_name(site->level)));
    put_flag(o, "manifest_only", false);
    put_texts(o, "skills_exported", e.names);
    put_texts(o, "harnesses", e.harnesses);
    put_texts(o, "profiles_exported", profile_names);
    put_texts(o, "excluded_sensitive_files", strs_sorted(site->arena, e.excluded));
}

static Result export_pack(const Context *context, const Request *request)
{
    Job job;
    if (job_begin(&job, context, request, "export")) {
        Str path = site_typed_path(&job.site, request->arguments.at[0]);
        if (check_output(&job.site, path) && job_lock(&job))
            write_pack(&job, path);
    }
    return job_end(&job);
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
                       SKILLS_OPTION, SITE_OPTIONS),
    .examples = "loadout export team.skillpack --managed-only",
    .exit_codes = "0 written; 1 a secret, a link that leads out, or drift; 2 an error",
    .run = export_pack,
};
