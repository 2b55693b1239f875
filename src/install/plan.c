#include "install/plan.h"

#include "format/limits.h"
#include "install/layout.h"
#include "install/targets.h"
#include "project/fields.h"

enum { MOST_NAMED = 5 };

static Str usual_strategy(const Site *site)
{
    return site->manifest.strategy.len ? site->manifest.strategy : S("copy");
}

Str choose_strategy(const Site *site, Str name, Str asked)
{
    const Declared *declared = map_get(&site->manifest.skills, name);
    const LockEntry *locked = map_get(&site->lock.entries, name);
    return asked.len                            ? asked
           : declared && declared->strategy.len ? declared->strategy
           : locked                             ? locked->strategy
                                                : usual_strategy(site);
}

static void gate_escapes(Plan *plan, const Assessment *found)
{
    Arena *arena = plan->site->arena;
    FOR_EACH (hazard, found->hazards)
        if (hazard.category == CATEGORY_ESCAPE && hazard.risk == RISK_CRITICAL)
            PUSH(arena, plan->escapes,
                 fmt(arena, "{} in {}/{}: {}", hazard.check->id, found->package->name, hazard.file,
                     hazard.message));
}

static void gate_risk(Plan *plan, const Assessment *found)
{
    Arena *arena = plan->site->arena;
    bool is_over = found->score > plan->limit.score;
    Strs reasons = assessment_codes(arena, found, is_over ? RISK_INFO : plan->limit.severity);
    if (is_over)
        PUSH(arena, reasons, fmt(arena, "over the limit of {}", plan->limit.score));
    Strs missed = ids_united(arena, found->truncated,
                             ids_united(arena, found->unreadable, found->binary_scripts));
    if (!assessment_is_complete(found))
        PUSH(arena, reasons,
             fmt(arena, "incomplete scan of {}", strs_sentence(arena, missed, MOST_NAMED)));
    if (reasons.len)
        PUSH(arena, plan->risks,
             fmt(arena, "security scan blocked {} (risk {}/100: {})", found->package->name,
                 found->score, strs_join(arena, reasons, ", ")));
}

// An entry that says the same in other words keeps its words.
static void declare(Plan *plan, const Install *install, Strs owners)
{
    Site *site = plan->site;
    const Package *package = &install->package;
    const Declared *old = map_get(&site->manifest.skills, package->name);
    Declared entry = old ? *old : (Declared){package->name};
    Origin written;
    if (!old || failed(origin_parse(site, old->source, old->ref, site->base, &written)) ||
        !origin_covers(&written, &package->origin)) {
        entry.source = origin_declared(site->arena, &package->origin);
        entry.ref = package->origin.ref;
    }
    Strs listed = expand_harnesses(site, old && !old->harnesses.len ? site->manifest.harnesses
                                                                    : entry.harnesses);
    if (!strs_have_all(listed, owners))
        entry.harnesses = ids_united(site->arena, listed, owners);
    if (entry.strategy.len || !str_eq(install->strategy, usual_strategy(site)))
        entry.strategy = install->strategy;
    PUSH(site->arena, plan->declarations, entry);
}

static void lock(Plan *plan, const Install *install)
{
    Site *site = plan->site;
    const Package *package = &install->package;
    LockEntry *entry = OBTAIN(site->arena, &site->lock.entries, package->name, LockEntry);
    *entry = (LockEntry){
        .name = package->name,
        .source = package->origin.canonical,
        .ref = package->origin.ref,
        .commit = package->commit,
        .version = package->version,
        .tree_hash = package->tree.hash,
        .strategy = install->strategy,
        .scope = str(scope_name(site->level)),
        .targets = ids_united(site->arena, entry->targets, install->harnesses),
        .file_hashes = file_hashes_value(site->arena, &package->tree),
        .dependencies = package->dependencies,
        .risk_score = install->assessment->score,
    };
    if (install->is_declared)
        declare(plan, install, entry->targets);
}

static bool plan_install(Plan *plan, Install *install)
{
    Site *site = plan->site;
    const Package *package = &install->package;
    const LockEntry *locked = map_get(&site->lock.entries, package->name);
    bool is_same = locked && str_eq(locked->tree_hash, package->tree.hash);
    policies_judge_harnesses(site, plan->policies, install->harnesses, &plan->violations);
    // An entry has one hash and one strategy, so a change of either is for all of its owners.
    if (locked && !(is_same && str_eq(locked->strategy, install->strategy)))
        FOR_EACH (owner, locked->targets)
            if (takes_skills(site, owner))
                install->harnesses =
                    ids_united(site->arena, install->harnesses, (Strs){&owner, 1, 1});
    size_t earlier_steps = plan->edits.len;
    if (!lay_out(plan, install, locked))
        return false;
    gate_escapes(plan, install->assessment);
    if (!package->is_built_in)
        policies_judge_skill(site, plan->policies, install->assessment, &plan->violations);
    if (!plan->accept_risk && !(is_same && plan->edits.len == earlier_steps))
        gate_risk(plan, install->assessment);
    lock(plan, install);
    return true;
}

bool plan_installs(Plan *plan)
{
    Site *site = plan->site;
    Packages packages = {0};
    FOR_EACH (install, plan->installs)
        PUSH(site->arena, packages, install.package);
    const Assessment *assessments = assess(site->context, packages);
    Str before = lockfile_text(site->arena, &site->lock);
    for (size_t i = 0; i < plan->installs.len; i++) {
        plan->installs.at[i].assessment = &assessments[i];
        if (!plan_install(plan, &plan->installs.at[i]))
            return false;
    }
    plan->changes_lock = !str_eq(before, lockfile_text(site->arena, &site->lock));
    return true;
}

static Str listed(Arena *arena, Strs sentences, size_t most)
{
    Str text = strs_join(arena, (Strs){sentences.at, MIN(sentences.len, most)}, "; ");
    return sentences.len > most ? fmt(arena, "{}; and {n} more", text, sentences.len - most) : text;
}

bool plan_is_clear(Plan *plan)
{
    Site *site = plan->site;
    if (plan->escapes.len)
        return site_block(site, "a structural filesystem escape cannot be overridden: {}",
                          listed(site->arena, plan->escapes, MOST_NAMED));
    if (plan->violations.len)
        return site_block(site, "project security policy blocked operation: {}",
                          listed(site->arena, plan->violations, SIZE_MAX));
    if (plan->risks.len)
        return site_block(site,
                          "{}. --force does not help; if you have read the findings and trust the "
                          "source, use {}",
                          listed(site->arena, plan->risks, SIZE_MAX),
                          site->context->workspace.len ? "accept_risk" : "--accept-risk");
    return !plan->conflicts.len ||
           site_block(site, "{}. --force replaces what is there, and keeps a backup",
                      listed(site->arena, plan->conflicts, MOST_NAMED));
}

bool plan_file(Plan *plan, Str path, Str bytes, bool backs_up)
{
    Site *site = plan->site;
    FileContent old = file_read(site->arena, site->disk, path, MAX_CONFIG_BYTES);
    if (!old.missing && !site_check(site, "read", path, old.error))
        return false;
    Edit edit = {.kind = EDIT_WRITE, .path = path, .bytes = bytes, .keeps_backup = backs_up};
    if (!old.missing)
        edit.expected = expect_file(site->arena, old.bytes);
    if (!str_eq(old.bytes, bytes))
        PUSH(site->arena, plan->edits, edit);
    return true;
}

bool plan_records(Plan *plan)
{
    Site *site = plan->site;
    Str path = site->manifest_file;
    FileContent ledger = file_read(site->arena, site->disk, path, MAX_CONFIG_BYTES);
    Error error = ledger.missing ? (Error){0} : ledger.error;
    TRY(error, manifest_edit(site->arena, &ledger.bytes, plan->declarations));
    return site_check(site, "change", path, error) &&
           (!plan->changes_lock ||
            plan_file(plan, site->lock_file, lockfile_text(site->arena, &site->lock), false)) &&
           plan_file(plan, path, ledger.bytes, false);
}
