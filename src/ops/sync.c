// With [skills] in the manifest, sync puts each entry in place. Without, it mirrors the skills that
// it finds. Either way it never chooses between copies that differ unless it is told how.
#include "base/path.h"
#include "install/inventory.h"
#include "install/targets.h"
#include "ops/job.h"

typedef struct {
    Job *job;
    Site *site;
    Inventory inventory;
    Map skill_folders;
    Strs asked; // Harnesses
    Str preferred;
    bool found_preferred;
    Strs drift;
} Syncer;

// One skill.
typedef struct {
    Holding holding;
    const LockEntry *locked;
    Install install;
} Errand;

static Errand errand_for(const Syncer *s, Str name)
{
    const Holding *holding = map_get(&s->inventory.holdings, name);
    return (Errand){holding ? *holding : (Holding){name}, map_get(&s->site->lock.entries, name),
                    .install.replaces_unedited = true};
}

// --prefer names a copy, or a folder of them.
static const Copy *preferred_copy(Syncer *s, const Holding *holding)
{
    Arena *arena = s->site->arena;
    Str inside =
        file_real_path(arena, s->site->disk, path_join(arena, s->preferred, holding->name));
    FOR_EACH (copy, holding->copies)
        if (s->preferred.len &&
            (str_eq(copy->folder, s->preferred) || str_eq(copy->folder, inside))) {
            s->found_preferred = true;
            return copy;
        }
    return NULL;
}

static bool take_copy(const Syncer *s, Errand *e, const Copy *copy, Origin origin)
{
    Site *site = s->site;
    Tree tree =
        tree_read(site->arena, site->disk, copy->folder, (TreeOptions){.keeps_bytes = true});
    e->install.package = package_of_tree(site->arena, e->holding.name, tree, origin);
    return package_is_sound(site, &e->install.package) &&
           (str_eq(tree.hash, copy->tree.hash) ||
            site_fail(site, "{} changed while it was read", site_shown(site, copy->folder)));
}

static const Package *pick(Packages packages, Str name, Str hash)
{
    const Package *found = NULL;
    for (const Package *p = packages.at; p && p < packages.at + packages.len; p++) {
        if (hash.len && str_eq(p->tree.hash, hash))
            return p;
        found = !found || str_eq(p->name, name) ? p : found;
    }
    return found;
}

// `locked` is NULL to take whatever the source has now.
static bool fetch(const Syncer *s, Errand *e, const Origin *origin, const LockEntry *locked)
{
    Site *site = s->site;
    Str name = e->holding.name;
    Packages packages = {0};
    Selection selection = {{&name, 1, 1}, locked ? locked->commit : S(""), locked != NULL};
    if (origin->kind == ORIGIN_NONE && str_is(name, SELF_SKILL_NAME))
        PUSH(site->arena, packages, self_package(site->arena));
    else if (!job_admit_origin(s->job, origin) ||
             !fetch_packages(site, origin, selection, &packages))
        return false;
    Package *package = &e->install.package;
    *package = *pick(packages, name, locked ? locked->tree_hash : S(""));
    package->name = name;
    return !locked || str_eq(package->tree.hash, locked->tree_hash) ||
           site_block(site,
                      "{} from {} has the hash {}, not the locked {}; if that is expected, install "
                      "it again with 'loadout add --force'",
                      name, origin->canonical, str_take(package->tree.hash, SHORT_HASH),
                      str_take(locked->tree_hash, SHORT_HASH));
}

static bool has_drifted(const Errand *e)
{
    return copies_differ(&e->holding) || (e->locked && e->holding.copies.len &&
                                          !copy_with_hash(&e->holding, e->locked->tree_hash));
}

static bool note_drift(Syncer *s, const Errand *e)
{
    Arena *arena = s->site->arena;
    Str locked =
        e->locked ? fmt(arena, ", locked at {}", str_take(e->locked->tree_hash, 8)) : S("");
    PUSH(arena, s->drift,
         fmt(arena, "{}{}: {}", e->holding.name, locked, describe_copies(s->site, &e->holding)));
    return true;
}

static bool add_install(Syncer *s, Errand *e)
{
    Site *site = s->site;
    FOR_EACH (copy, e->holding.copies)
        if (!str_eq(copy->tree.hash, e->install.package.tree.hash) &&
            map_get(&s->skill_folders, path_parent(copy->folder)))
            PUSH(site->arena, e->install.strays, copy->folder);
    PUSH(site->arena, s->job->plan.installs, e->install);
    return true;
}

static const Copy *source_copy(const Errand *e, const Origin *origin)
{
    FOR_EACH (copy, e->holding.copies)
        if (origin->kind == ORIGIN_LOCAL && str_eq(copy->folder, origin->path))
            return copy;
    return NULL;
}

static bool sync_locked(Syncer *s, Errand *e, const Origin *origin)
{
    Site *site = s->site;
    Str hash = e->locked->tree_hash;
    const Copy *preferred = preferred_copy(s, &e->holding);
    const Copy *source = source_copy(e, origin);
    if (has_drifted(e) && !s->job->plan.force)
        return note_drift(s, e);
    if (preferred && preferred != source && !str_eq(preferred->tree.hash, hash)) {
        e->install.is_declared = true;
        return take_copy(s, e, preferred, origin_none(site->arena, e->holding.name)) &&
               add_install(s, e);
    }
    if (source && !str_eq(source->tree.hash, hash) && (!preferred || preferred == source))
        return take_copy(s, e, source, *origin) && add_install(s, e);
    const Copy *intact = copy_with_hash(&e->holding, hash);
    if (!(intact ? take_copy(s, e, intact, *origin) : fetch(s, e, origin, e->locked)) ||
        !package_follow_lock(site, &e->install.package, e->locked))
        return false;
    // The source has changed, and the user prefers what was locked: it is no longer the source.
    if (source && !str_eq(source->tree.hash, hash)) {
        e->install.package.origin = origin_none(site->arena, e->holding.name);
        e->install.is_declared = true;
    }
    return add_install(s, e);
}

static bool sync_afresh(Syncer *s, Errand *e, const Origin *origin)
{
    if (origin->kind != ORIGIN_NONE || !e->holding.copies.len) {
        if (!fetch(s, e, origin, NULL))
            return false;
        PUSH(s->site->arena, s->job->plan.installs, e->install);
        return true;
    }
    const Copy *preferred = s->job->plan.force ? preferred_copy(s, &e->holding) : NULL;
    if (!preferred && copies_differ(&e->holding))
        return note_drift(s, e);
    return take_copy(s, e, preferred ? preferred : e->holding.copies.at[0], *origin) &&
           add_install(s, e);
}

static Strs wanted_harnesses(Syncer *s, const Declared *entry, const LockEntry *locked)
{
    Site *site = s->site;
    Strs wanted =
        expand_harnesses(site, entry->harnesses.len ? entry->harnesses : site->manifest.harnesses);
    if (!entry->harnesses.len && locked)
        wanted = ids_united(site->arena, wanted, locked->targets);
    if (!wanted.len)
        return s->asked.len ? s->asked : default_harnesses(site);
    return s->asked.len ? ids_shared(site->arena, wanted, s->asked) : wanted;
}

static bool sync_entry(Syncer *s, const Declared *entry)
{
    Site *site = s->site;
    Errand e = errand_for(s, entry->name);
    Str asked = s->job->request->manage.strategy;
    e.install.harnesses = wanted_harnesses(s, entry, e.locked);
    e.install.strategy =
        entry->strategy.len
            ? entry->strategy
            : choose_strategy(site, entry->name, asked.len ? asked : site->manifest.strategy);
    if (!e.install.harnesses.len)
        return true;
    Origin declared;
    Origin locked;
    Error error = origin_parse(site, entry->source, entry->ref, site->base, &declared);
    if (failed(error))
        return site_fail(site, "cannot use the source of '{}' in {}: {}", entry->name,
                         site_shown(site, site->manifest_file), error.cause);
    if (declared.path.len && !site_require_reach(site, declared.path))
        return false;
    if (!e.locked ||
        failed(origin_parse_canonical(site, e.locked->source, e.locked->ref, &locked)) ||
        !origin_covers(&declared, &locked))
        return sync_afresh(s, &e, &declared);
    // Credentials are never locked, but the manifest may have them.
    locked.address = declared.address;
    return sync_locked(s, &e, &locked);
}

// An author's own folder comes before an agent's.
static const Copy *likeliest_source(const Site *site, const Holding *holding)
{
    const Copy *chosen = holding->copies.at[0];
    FOR_EACH (copy, holding->copies)
        chosen = str_starts(path_below(copy->folder, site->base), ".") ? chosen : copy;
    return chosen;
}

static bool mirror(Syncer *s, const Holding *holding)
{
    Site *site = s->site;
    Str name = holding->name;
    Errand e = errand_for(s, name);
    const Copy *preferred = preferred_copy(s, &e.holding);
    e.install.harnesses = s->asked.len ? s->asked : default_harnesses(site);
    e.install.strategy = choose_strategy(site, name, s->job->request->manage.strategy);
    if (has_drifted(&e) && !(preferred && s->job->plan.force))
        return note_drift(s, &e);
    const Copy *copy = preferred ? preferred : likeliest_source(site, holding);
    return take_copy(s, &e, copy, origin_of_folder(site, copy->folder)) &&
           (!e.locked || has_drifted(&e) ||
            package_follow_lock(site, &e.install.package, e.locked)) &&
           add_install(s, &e);
}

static bool check_outcome(const Syncer *s, bool has_entries)
{
    Site *site = s->site;
    if (s->preferred.len && !s->found_preferred)
        return site_fail(site, "--prefer {} is not a copy of a skill that is being synced",
                         s->job->request->manage.prefer);
    return !s->drift.len ||
           site_block(site, "drift in {}. {}--force --prefer DIR spreads one copy",
                      strs_join(site->arena, s->drift, "; "),
                      has_entries && !s->job->plan.force
                          ? "--force restores what was locked, or takes a changed source; "
                          : "");
}

static bool gather(Job *job)
{
    Site *site = &job->site;
    Syncer s = {job, site, take_inventory(site), site_skill_folders(site),
                expand_harnesses(site, job->harness_words)};
    Str prefer = job->request->manage.prefer;
    if (prefer.len)
        s.preferred = file_real_path(site->arena, site->disk, site_typed_path(site, prefer));
    bool has_entries = site->manifest.skills.items.len;
    const Map *subjects = has_entries ? &site->manifest.skills : &s.inventory.holdings;
    FOR_EACH (item, subjects->items)
        if (!(has_entries ? sync_entry(&s, item.value) : mirror(&s, item.value)))
            return false;
    return check_outcome(&s, has_entries);
}

static Result sync_skills(const Context *context, const Request *request)
{
    Job job;
    if (job_begin(&job, context, request, "sync") && job_read_policies(&job) && job_lock(&job) &&
        gather(&job) && plan_installs(&job.plan)) {
        job_commit(&job);
        put_text(job.document, "root", job.site.base);
        put_texts(job.document, "harnesses", planned_harnesses(&job));
        put_rows(&job, "synchronized");
        put_gate(&job);
        put_outcome(&job);
    }
    return job_end(&job);
}

const Operation SYNC_OPERATION = {
    .name = "sync",
    .purpose = TO_INSTALL,
    .summary = "Put in place what loadout.toml and loadout.lock say",
    .description = "Each skill comes from a copy that matches the lock, or else from its source at "
                   "the locked commit. With no [skills] in loadout.toml, every skill that is found "
                   "is mirrored to your agents. Sync never deletes a skill.",
    .options = OPTIONS(HARNESSES_OPTION("Only for this agent; may be repeated"), STRATEGY_OPTION,
                       OPTION("prefer", manage.prefer, "DIR",
                              "With --force, the copy that wins where copies differ"),
                       GATE_OPTIONS, SITE_OPTIONS),
    .examples = "loadout sync  # after a clone or a pull\n"
                "loadout sync --force  # undo edits to installed copies\n"
                "loadout sync --force --prefer DIR  # keep the edits in DIR instead",
    .exit_codes = WRITE_EXIT_CODES,
    .run = sync_skills,
};
