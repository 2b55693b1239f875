#include "install/targets.h"
#include "ops/diagnosis.h"
#include "ops/job.h"
#include "secret/secret.h"

// In the order in which they are tried.
typedef enum { ORPHANED, OUT_OF_SYNC, INVALID, DRIFTED, DUPLICATE, UNMANAGED, SYNCED } SkillState;

typedef struct {
    Site *site;
    Diagnosis diagnosis;
    Object skills;
    Strs managed, unmanaged, orphaned, attention, discovered, drifted;
    Strs lock_drift, remediations;
    Map suggested;
    bool is_ailing;
} Tally;

static bool differs_from_lock(const Known *s)
{
    FOR_EACH (copy, s->holding.copies)
        if (s->locked && !str_eq(copy->tree.hash, s->locked->tree_hash))
            return true;
    return false;
}

static SkillState state_of(const Known *s)
{
    if (!s->holding.copies.len)
        return s->declared ? OUT_OF_SYNC : ORPHANED;
    bool is_wanted = s->declared || s->locked;
    return s->invalid_copy                                      ? INVALID
           : copies_differ(&s->holding) || differs_from_lock(s) ? DRIFTED
           : s->doubled.len                                     ? DUPLICATE
           : is_wanted && s->missing.len                        ? OUT_OF_SYNC
           : is_wanted                                          ? SYNCED
                                                                : UNMANAGED;
}

static Str path_word(const Site *site, Str path)
{
    Str word = site->level == LEVEL_USER ? path : site_shown(site, path);
    return fmt(site->arena, "{}{q}", str_starts(word, "-") ? "./" : "", word);
}

static Str install_command(const Tally *t, const Known *s)
{
    const Site *site = t->site;
    Strs ids = ids_shared(site->arena, t->diagnosis.selected, s->holding.reached_by);
    ids = ids.len ? ids : t->diagnosis.selected.len ? t->diagnosis.selected : s->holding.reached_by;
    return fmt(site->arena, "loadout install {} --harness {}{}",
               path_word(site, s->holding.copies.at[0]->folder),
               ids.len ? ids.at[0] : S("claude-code"), site_option(site));
}

static Str remediation(const Tally *t, const Known *s, SkillState state)
{
    const Site *site = t->site;
    Str name = s->holding.name;
    switch (state) {
    case ORPHANED:
        return fmt(site->arena, "loadout remove{} {}{q}", site_option(site),
                   str_starts(name, "-") ? "-- " : "", name);
    case OUT_OF_SYNC:
        return fmt(site->arena, "loadout sync{}", site_option(site));
    case INVALID:
        return fmt(site->arena, "loadout lint {}", path_word(site, s->invalid_copy->folder));
    case DRIFTED:
        return fmt(site->arena, "loadout sync --force{}", site_option(site));
    case UNMANAGED:
        return install_command(t, s);
    default:
        return S("");
    }
}

static const Value *skill_value(const Site *site, const Known *s, SkillState state)
{
    static const char *const names[] = {"ORPHANED",  "OUT_OF_SYNC", "INVALID", "DRIFTED",
                                        "DUPLICATE", "UNMANAGED",   "SYNCED"};
    const Holding *holding = &s->holding;
    LockEntry locked = s->locked ? *s->locked : (LockEntry){0};
    Str declared_source = s->declared ? s->declared->source : S("");
    Object o = object(site->arena);
    put_text(o, "name", holding->name);
    put_text(o, "version", s->version);
    put_text(o, "tree_hash",
             holding->copies.len ? holding->copies.at[0]->tree.hash : locked.tree_hash);
    put_text(o, "source", s->locked ? locked.source : mask_secrets(site->arena, declared_source));
    put_optional(o, "resolved_commit", locked.commit);
    put_text(o, "strategy", choose_strategy(site, holding->name, locked.strategy));
    put_text(o, "scope", str(scope_name(site->level)));
    put_flag(o, "managed", s->locked);
    put_flag(o, "in_manifest", s->declared);
    put_flag(o, "in_lockfile", s->locked);
    put_flag(o, "on_disk", holding->copies.len);
    put_flag(o, "valid", !s->invalid_copy);
    put_texts(o, "desired_harnesses", s->desired);
    put_texts(o, "installed_harnesses", holding->reached_by);
    put_texts(o, "missing_harnesses", s->missing);
    put_texts(o, "duplicate_harnesses", s->doubled);
    put_flag(o, "drifted", copies_differ(holding));
    put_flag(o, "lock_drifted", differs_from_lock(s));
    put_text(o, "status", str(names[state]));
    return o.map;
}

static void add_lock_drift(Tally *t, const Known *s)
{
    Arena *arena = t->site->arena;
    Str name = s->holding.name;
    Str locked = str_take(s->locked->tree_hash, SHORT_HASH);
    if (!s->holding.copies.len)
        PUSH(arena, t->lock_drift,
             fmt(arena, "{}: locked at {} but missing on disk", name, locked));
    FOR_EACH (copy, s->holding.copies)
        if (!str_eq(copy->tree.hash, s->locked->tree_hash))
            PUSH(arena, t->lock_drift,
                 fmt(arena, "{} ({}): locked {} != disk {}", name,
                     site_shown(t->site, copy->folder), locked,
                     str_take(copy->tree.hash, SHORT_HASH)));
}

static void count_skill(Tally *t, const Known *s)
{
    Arena *arena = t->site->arena;
    Str name = s->holding.name;
    SkillState state = state_of(s);
    put_under(t->skills, name, skill_value(t->site, s, state));
    const struct {
        Strs *list;
        bool applies;
    } lists[] = {{&t->managed, s->locked},
                 {&t->unmanaged, !s->locked && !s->declared},
                 {&t->orphaned, state == ORPHANED},
                 {&t->attention, state < UNMANAGED},
                 {&t->discovered, s->holding.copies.len},
                 {&t->drifted, copies_differ(&s->holding) || differs_from_lock(s)}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (lists[i].applies)
            PUSH(arena, *lists[i].list, name);
    if (!s->holding.copies.len)
        PUSH(arena, t->diagnosis.findings,
             fmt(arena, "skill '{}' is {}", name,
                 s->declared ? "declared but not on disk"
                             : "locked but neither on disk nor declared"));
    if (s->locked)
        add_lock_drift(t, s);
    Str command = remediation(t, s, state);
    if (command.len && map_add(arena, &t->suggested, command))
        PUSH(arena, t->remediations, command);
    t->is_ailing |= state < DUPLICATE;
}

static void put_tally(const Tally *t, Object o)
{
    Site *site = t->site;
    put_text(o, "label", fmt(o.arena, "{}:{}", scope_name(site->level), site->base));
    put_text(o, "root", site->base);
    put_text(o, "scope", str(scope_name(site->level)));
    put_text(o, "active_profile", S(""));
    put_flag(o, "manifest_present", site->manifest.is_present);
    put_flag(o, "lockfile_present", site->lock.exists);
    put_texts(o, "detected_harnesses", detected_harnesses(site));
    put_texts(o, "selected_harnesses", t->diagnosis.selected);
    put_texts(o, "managed_skills", t->managed);
    put_texts(o, "unmanaged_skills", t->unmanaged);
    put_texts(o, "orphaned_skills", t->orphaned);
    put_texts(o, "attention_skills", t->attention);
    put_texts(o, "discovered_skills", t->discovered);
    put_texts(o, "locked_skills", t->managed);
    put_texts(o, "drifted_skills", t->drifted);
    put_texts(o, "lock_drift", t->lock_drift);
    put(o, "duplicates", t->diagnosis.duplicates);
    put(o, "skills", t->skills.map);
    put_texts(o, "findings", t->diagnosis.findings);
    put_texts(o, "remediations", strs_sorted(o.arena, t->remediations));
    put_flag(o, "healthy", !t->is_ailing && !t->diagnosis.findings.len && !t->lock_drift.len);
}

static Result status(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Job job;
    Site *site = &job.site;
    if (!job_open(&job, context, request, "status") || !site_read_manifest(site))
        return job_end(&job);
    Error error = lockfile_read(arena, context->overlay, site->lock_file, &site->lock);
    Tally t = {site, diagnose(site), object(arena)};
    if (failed(error))
        PUSH(arena, t.lock_drift,
             fmt(arena, "cannot use {}: {}", site_shown(site, site->lock_file),
                 error_text(arena, error)));
    FOR_EACH (skill, t.diagnosis.skills)
        count_skill(&t, &skill);
    if (transaction_is_unfinished(context, site->base))
        PUSH(arena, t.diagnosis.findings, S("an interrupted transaction awaits recovery"));
    put_tally(&t, job.document);
    Result result = job_end(&job);
    if (request->ci && value_is_false(value_get(result.document, "healthy")))
        result.exit_code = EXIT_FAILED;
    return result;
}

const Operation STATUS_OPERATION = {
    .name = "status",
    .purpose = TO_INSTALL,
    .summary = "Compare the skills on disk with loadout.toml and loadout.lock",
    .description =
        "Every copy is hashed, and each agent's reach is worked out. Nothing is changed.",
    .options = OPTIONS(OPTION("ci", ci, NULL, "Exit with 1 unless all is healthy"), VERBOSE_OPTION,
                       SITE_OPTIONS),
    .examples = "loadout status\n"
                "loadout status --ci  # fail a build on drift",
    .exit_codes = "0 done; 1 with --ci, not healthy; 2 an error",
    .run = status,
};
