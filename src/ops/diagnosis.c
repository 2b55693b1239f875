#include "ops/diagnosis.h"

#include "base/path.h"
#include "check/checker.h"
#include "install/assessment.h"
#include "install/targets.h"
#include "resolve/authored.h"

typedef struct {
    Site *site;
    Inventory inventory;
    Map errors;  // Findings, by the path of a SKILL.md
    Map by_hash; // An Asset, by tree hash
    Diagnosis diagnosis;
} Doctor;

// The spec checks need only each SKILL.md, so the rest of `lint` is not paid for.
static void run_spec_checks(Doctor *d, const Loadout *loadout)
{
    Arena *arena = d->site->arena;
    Checker c = {.arena = arena, .loadout = loadout, .settings = &DEFAULT_CHECK_SETTINGS};
    FOR_ROWS (check, SKILL_FILE_CHECKS, id) {
        c.check = check;
        FOR_EACH (skill, loadout->skills)
            if (str_starts(str(check->id), "spec-"))
                check->each_skill(&c, skill);
    }
    FOR_EACH (finding, c.findings)
        GROUP(arena, &d->errors, finding->skills.at[0]->path, Findings, finding);
}

// A source outside every agent's folders is read only if no other copy has the same bytes.
static void read_unseen_sources(Doctor *d)
{
    const Context *context = d->site->context;
    Survey *survey = survey_new(context);
    Map unseen = {0};
    FOR_EACH (item, d->inventory.holdings.items) {
        const Holding *holding = item.value;
        FOR_EACH (copy, holding->copies)
            if (copy->skill)
                *map_slot(context->arena, &d->by_hash, copy->tree.hash) = (void *)copy->skill;
        FOR_EACH (copy, holding->copies)
            if (!map_get(&d->by_hash, copy->tree.hash) &&
                !failed(survey_add(survey, copy->folder, TYPE_SKILL, false)))
                *map_slot(context->arena, &unseen, copy->folder) = copy;
    }
    if (!unseen.items.len)
        return;
    const Loadout *sources = resolve_survey(survey, SIZE_MAX);
    run_spec_checks(d, sources);
    FOR_EACH (skill, sources->skills) {
        Copy *copy = map_get(&unseen, skill->folder);
        if (copy)
            copy->skill = skill;
    }
}

static void add_spec_errors(const Doctor *d, Known *s, const Copy *copy)
{
    Arena *arena = d->site->arena;
    const Findings *found = copy->skill ? map_get(&d->errors, copy->skill->path) : NULL;
    for (size_t i = 0; found && i < found->len; i++) {
        // A source's folder may be called anything, since it is installed under the skill's name.
        if (str_is(str(found->at[i]->check->id), "spec-name-mismatch") &&
            str_eq(copy->skill->name, copy->name))
            continue;
        Str text = fmt(arena, "{}: {}", copy->name, issue_text(arena, found->at[i]));
        if (!strs_have(s->spec_errors, text))
            PUSH(arena, s->spec_errors, text);
        s->invalid_copy = s->invalid_copy ? s->invalid_copy : copy;
    }
}

static Strs copies_read_by(const Site *site, const Holding *holding, Str harness)
{
    Strs paths = {0};
    FOR_EACH (copy, holding->copies)
        if (strs_have(copy->readers, harness))
            PUSH(site->arena, paths, site_shown(site, copy->folder));
    return paths;
}

static Known judge(const Doctor *d, Str name)
{
    Site *site = d->site;
    const Holding *holding = map_get(&d->inventory.holdings, name);
    Known s = {holding ? *holding : (Holding){name}, map_get(&site->manifest.skills, name),
               map_get(&site->lock.entries, name)};
    Strs selected = d->diagnosis.selected;
    s.desired = s.declared && s.declared->harnesses.len
                    ? expand_harnesses(site, s.declared->harnesses)
                : s.locked                     ? s.locked->targets
                : site->level == LEVEL_PROJECT ? selected
                                               : (Strs){0};
    s.missing = ids_without(site->arena, s.desired, s.holding.reached_by);
    s.version = s.locked ? s.locked->version : S("");
    Strs watched =
        s.holding.copies.len > 1 ? ids_united(site->arena, selected, s.desired) : (Strs){0};
    FOR_EACH (id, watched)
        if (copies_read_by(site, &s.holding, id).len > 1)
            PUSH(site->arena, s.doubled, id);
    FOR_EACH (copy, s.holding.copies) {
        add_spec_errors(d, &s, copy);
        if (copy->skill && !s.version.len)
            s.version = skill_version(copy->skill->document.fields);
    }
    return s;
}

static void find_broken_links(Doctor *d)
{
    const Site *site = d->site;
    Arena *arena = site->arena;
    Map readers = {0};
    FOR_EACH (problem, d->inventory.loadout->problems)
        if (problem.kind == PROBLEM_BROKEN_LINK && !problem.plugin && problem.agent &&
            path_within(problem.path, site->base))
            GROUP(arena, &readers, site_shown(site, problem.path), Strs,
                  str(problem.agent->harness->id));
    FOR_EACH (entry, readers.items)
        PUSH(arena, d->diagnosis.broken_links, entry.key);
    SORT(d->diagnosis.broken_links, str_compare);
    FOR_EACH (path, d->diagnosis.broken_links)
        PUSH(arena, d->diagnosis.findings,
             fmt(arena, "broken symlink {} (read by: {})", path,
                 strs_join(arena, strs_unique(arena, *(const Strs *)map_get(&readers, path)),
                           ", ")));
}

static void add_findings(Doctor *d)
{
    Arena *arena = d->site->arena;
    Strs *findings = &d->diagnosis.findings;
    FOR_EACH (s, d->diagnosis.skills)
        if (copies_differ(&s.holding))
            PUSH(arena, *findings,
                 fmt(arena, "skill '{}' has content drift across copies: {}", s.holding.name,
                     describe_copies(d->site, &s.holding)));
    FOR_EACH (s, d->diagnosis.skills) {
        Strs visible = ids_without(arena, s.desired, s.missing);
        if (s.holding.copies.len && s.missing.len)
            PUSH(arena, *findings,
                 fmt(arena, "skill '{}' is not visible to: {} (visible to{}{})", s.holding.name,
                     strs_join(arena, s.missing, ", "), visible.len ? ": " : " no harness",
                     strs_join(arena, visible, ", ")));
    }
    FOR_EACH (s, d->diagnosis.skills)
        FOR_EACH (error, s.spec_errors)
            PUSH(arena, *findings, error);
}

static const Value *duplicates_value(const Doctor *d)
{
    Arena *arena = d->site->arena;
    Object all = object(arena);
    FOR_EACH (s, d->diagnosis.skills)
        FOR_EACH (id, s.doubled) {
            if (!value_key(all.map, id))
                put_under(all, id, value_map(arena));
            put_under((Object){arena, (Value *)value_key(all.map, id)}, s.holding.name,
                      value_strings(arena, copies_read_by(d->site, &s.holding, id)));
        }
    all.map->members = value_sorted_members(arena, all.map);
    return all.map;
}

Diagnosis diagnose(Site *site)
{
    Arena *arena = site->arena;
    Doctor d = {site, take_inventory(site), .diagnosis.selected = selected_harnesses(site)};
    run_spec_checks(&d, d.inventory.loadout);
    read_unseen_sources(&d);
    const Map *known[] = {&d.inventory.holdings, &site->manifest.skills, &site->lock.entries};
    Strs names = {0};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        FOR_EACH (item, known[i]->items)
            PUSH(arena, names, item.key);
    names = strs_unique(arena, names);
    FOR_EACH (name, names)
        PUSH(arena, d.diagnosis.skills, judge(&d, name));
    find_broken_links(&d);
    add_findings(&d);
    d.diagnosis.duplicates = duplicates_value(&d);
    return d.diagnosis;
}
