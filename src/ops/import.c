#include "install/inventory.h"
#include "install/pack.h"
#include "install/profiles.h"
#include "install/targets.h"
#include "ops/job.h"

typedef struct {
    Job *job;
    Site *site;
    Str path;
    Pack pack;
    Inventory inventory;
    Strs available; // Harnesses that are detected, or named in either manifest
    Strs missing, version_conflicts, missing_dependencies;
    Value *skills, *skipped;
    Object targets_by_skill;
} Importer;

static Strs available_harnesses(const Importer *im)
{
    Site *site = im->site;
    Arena *arena = site->arena;
    Strs words = ids_united(arena, site->manifest.harnesses, im->pack.manifest_harnesses);
    FOR_EACH (item, site->manifest.skills.items)
        words = ids_united(arena, words, ((const Declared *)item.value)->harnesses);
    return ids_united(arena, expand_harnesses(site, words), detected_harnesses(site));
}

static Strs choose_targets(Importer *im, const PackedSkill *skill)
{
    Site *site = im->site;
    if (im->job->harness_words.len)
        return expand_harnesses(site, im->job->harness_words);
    if (!skill->harnesses.len)
        return default_harnesses(site);
    Strs targets = {0};
    FOR_EACH (id, skill->harnesses) {
        bool is_usable =
            takes_skills(site, id) && (im->pack.lists_targets || strs_have(im->available, id));
        PUSH(site->arena, *(is_usable ? &targets : &im->missing), id);
    }
    return targets;
}

static bool fetch_unbundled(const Importer *im, const PackedSkill *skill, Package *package)
{
    Site *site = im->site;
    Packages found = {0};
    Str name = package->name;
    if (!job_admit_origin(im->job, &package->origin) ||
        !fetch_packages(site, &package->origin, (Selection){{&name, 1, 1}, package->commit},
                        &found) ||
        !pack_verify(site, skill, &found.at[0].tree))
        return false;
    *package = found.at[0];
    package->name = name;
    if (skill->package.dependencies)
        package->dependencies = skill->package.dependencies;
    if (!origin_is_git(&package->origin))
        package->origin = origin_none(site->arena, name);
    return true;
}

static bool is_packed(const Pack *pack, Str name)
{
    FOR_EACH (skill, pack->skills)
        if (str_eq(skill.package.name, name))
            return true;
    return false;
}

static void compare_with_site(Importer *im, const Package *package)
{
    Arena *arena = im->site->arena;
    const Holding *holding = map_get(&im->inventory.holdings, package->name);
    if (holding && package->tree.hash.len && !copy_with_hash(holding, package->tree.hash))
        PUSH(arena, im->version_conflicts,
             fmt(arena, "{} {} in the pack differs from {}", package->name, package->version,
                 describe_copies(im->site, holding)));
    FOR_EACH (needed, value_members(package->dependencies))
        if (!is_packed(&im->pack, needed.key) && !map_get(&im->inventory.holdings, needed.key))
            PUSH(arena, im->missing_dependencies,
                 fmt(arena, "{} needs the skill {}, which is in neither the pack nor the project",
                     package->name, needed.key));
}

static void list_skill(const Importer *im, const PackedSkill *skill, Strs targets)
{
    Arena *arena = im->site->arena;
    const Package *package = &skill->package;
    Strs destinations = {0};
    FOR_EACH (id, targets)
        PUSH(arena, destinations, site_destination(im->site, id, package->name));
    Object o = add_object(arena, im->skills);
    put_text(o, "name", package->name);
    put_text(o, "version", package->version);
    put_text(o, "tree_hash",
             str_take(skill->is_bundled ? package->tree.hash : skill->tree_hash, SHORT_HASH));
    put_flag(o, "bundled", skill->is_bundled);
    put_text(o, "source", package->origin.canonical);
    put_texts(o, "target_harnesses", targets);
    put_texts(o, "destinations", strs_unique(arena, destinations));
    put_under(im->targets_by_skill, package->name, value_get(o.map, "target_harnesses"));
    if (!targets.len)
        add_row(arena, im->skipped, (Row){package->name, .action = "skipped"});
}

static bool add_skill(Importer *im, const PackedSkill *skill)
{
    Site *site = im->site;
    Package package = skill->package;
    Strs targets = choose_targets(im, skill);
    list_skill(im, skill, targets);
    if (!targets.len)
        return true;
    // A preview through MCP is open to a server that may not use the network.
    if (!skill->is_bundled && site->context->workspace.len && im->job->request->manage.dry_run) {
        compare_with_site(im, &package);
        site_notice(site, "{} is not in the pack, and was neither fetched nor scanned",
                    package.name);
        return !package.origin.path.len || site_require_reach(site, package.origin.path);
    }
    if (!skill->is_bundled && !fetch_unbundled(im, skill, &package))
        return false;
    compare_with_site(im, &package);
    // Where these bytes are already locked, the project knows better where they are from.
    const LockEntry *locked = map_get(&site->lock.entries, package.name);
    bool is_known = locked && str_eq(locked->tree_hash, package.tree.hash);
    if (is_known && !package_follow_lock(site, &package, locked))
        return false;
    PUSH(site->arena, im->job->plan.installs,
         (Install){package, targets, is_known ? locked->strategy : skill->strategy,
                   .is_declared = true});
    return true;
}

static bool add_profiles(const Importer *im)
{
    Site *site = im->site;
    Plan *plan = &im->job->plan;
    FOR_EACH (profile, value_members(im->pack.profiles)) {
        Str path = profile_path(site, profile.key);
        size_t steps = plan->edits.len;
        if (file_is_link(ON_DISK, path))
            return site_fail(site, "{} is a symlink", site_shown(site, path));
        if (!plan_file(plan, path, profile.value->text, true))
            return false;
        if (plan->edits.len > steps && LAST(plan->edits).expected.kind == EXPECT_FILE &&
            !plan->force) {
            plan->edits.len--;
            site_notice(site, "kept your own {}; --force replaces it", site_shown(site, path));
        }
    }
    return true;
}

static void put_plan(const Importer *im, Object o)
{
    Arena *arena = o.arena;
    const Plan *plan = &im->job->plan;
    Strs blocked =
        ids_united(arena, plan->escapes, ids_united(arena, plan->violations, plan->risks));
    Strs profiles = {0};
    FOR_EACH (profile, value_members(im->pack.profiles))
        PUSH(arena, profiles, profile.key);
    put_text(o, "pack_path", im->path);
    put_text(o, "pack_sha256", im->pack.digest);
    put_count(o, "schema_version", 1);
    put_text(o, "source_scope", im->pack.scope);
    put_text(o, "target_scope", str(scope_name(im->site->level)));
    put(o, "skills", im->skills);
    put_texts(o, "available_harnesses", im->available);
    put_texts(o, "missing_harnesses", strs_unique(arena, im->missing));
    put(o, "target_harnesses_by_skill", im->targets_by_skill.map);
    put_texts(o, "version_conflicts", im->version_conflicts);
    put_texts(o, "destination_conflicts", plan->conflicts);
    put_security_findings(im->job, o);
    put_texts(o, "security_blocked", blocked);
    put_texts(o, "missing_dependencies", im->missing_dependencies);
    put_texts(o, "profiles_included", profiles);
    put_flag(o, "ready", !blocked.len && !plan->conflicts.len && !im->missing_dependencies.len);
}

static void import_pack(Importer *im)
{
    Job *job = im->job;
    Site *site = im->site;
    im->inventory = take_inventory(site);
    im->available = available_harnesses(im);
    FOR_EACH (skill, im->pack.skills)
        if (!add_skill(im, &skill))
            return;
    if (!plan_installs(&job->plan) || !add_profiles(im))
        return;
    if (plan_is_clear(&job->plan) && im->missing_dependencies.len)
        site_stop(site, STOP_BLOCKED, strs_join(site->arena, im->missing_dependencies, "; "));
    if (!site->stop)
        job_commit(job);
    put_flag(job->document, "dry_run", job->request->manage.dry_run);
    put_plan(im, put_object(job->document, "plan"));
    put_rows(job, "installed");
    put(job->document, "skipped", im->skipped);
    put_texts(job->document, "missing_harnesses", strs_unique(site->arena, im->missing));
    put_outcome(job);
}

static Result import(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Job job;
    Importer im = {&job, &job.site, .skills = value_list(arena), .skipped = value_list(arena),
                   .targets_by_skill = object(arena)};
    if (job_begin(&job, context, request, "import") && job_read_policies(&job)) {
        job.source = im.path = site_typed_path(&job.site, request->arguments.at[0]);
        if (pack_read(&job.site, im.path, &im.pack) && job_lock(&job))
            import_pack(&im);
    }
    Result result = job_end(&job);
    // A plan that is not ready is still the answer to a dry run.
    if (request->manage.dry_run && result.document && result.error.len) {
        PUSH(arena, result.notices, result.error);
        result.error = S("");
    }
    return result;
}

const Operation IMPORT_OPERATION = {
    .name = "import",
    .purpose = TO_INSTALL,
    .summary = "Install the skills of a pack",
    .description = "The archive, the hashes, the dependencies and every gate are checked before "
                   "anything is written. The pack's own security settings are never applied.",
    .arguments = "FILE",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(TARGETS_OPTION, GATE_OPTIONS, SITE_OPTIONS),
    .examples = "loadout import team.skillpack --dry-run\n"
                "loadout import team.skillpack --harness detected",
    .exit_codes = WRITE_EXIT_CODES,
    .run = import,
};
