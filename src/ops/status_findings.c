// The loadout of `status` has every agent in it, and all that they read. Only the findings about
// the inventory count: its skills, the folders that hold them, its lockfile, and the agents that a
// skill is wanted by.
#include "ops/status.h"

#include "base/path.h"
#include "check/install.h"
#include "resolve/authored.h"

typedef VEC(const SkillCopy *) CopyList;

typedef struct {
    Arena *arena;
    StatusResult *result;
    const Loadout *loadout;
    Map statuses;     // SkillStatus, by name
    Map copies;       // CopyList, by the path of their SKILL.md's asset
    Map broken_links; // The ids of the agents that read each
    Map unreadable;
} Selector;

static void index_copies(Selector *s)
{
    for (size_t i = 0; i < s->result->skills.len; i++) {
        SkillStatus *status = &s->result->skills.at[i];
        *map_slot(s->arena, &s->statuses, status->skill->name) = status;
        FOR_EACH (copy, status->skill->copies)
            if (copy->skill)
                GROUP(s->arena, &s->copies, copy->skill->path, CopyList, copy);
    }
}

static bool may_hide_skills(const Selector *s, const Map *skill_folders, Str path)
{
    const Inventory *inventory = s->result->inventory;
    if (str_eq(path, inventory->scope->files->lock_file) ||
        str_eq(path, inventory->foreign_lock.path))
        return true;
    for (Str above = path; !path_is_root(above); above = path_parent(above))
        if (map_get(skill_folders, above) || map_get(&inventory->copies, above))
            return true;
    FOR_EACH (folder, skill_folders->items)
        if (path_within(folder.key, path))
            return true;
    return false;
}

static void index_problems(Selector *s)
{
    const InstallScope *scope = s->result->inventory->scope;
    if (!s->loadout->problems.len)
        return;
    Map skill_folders = scope_skill_folders(scope);
    FOR_EACH (problem, s->loadout->problems) {
        if (problem.plugin)
            continue;
        if (problem.kind == PROBLEM_BROKEN_LINK && problem.agent &&
            path_within(problem.path, scope->base))
            GROUP(s->arena, &s->broken_links, problem.path, Strs, str(problem.agent->harness->id));
        else if (problem.kind == PROBLEM_UNREADABLE &&
                 may_hide_skills(s, &skill_folders, problem.path))
            map_add(s->arena, &s->unreadable, problem.path);
    }
}

// A source outside every agent's folders is read only if no other copy has the same bytes.
static Findings check_unseen_sources(Selector *s)
{
    const Inventory *inventory = s->result->inventory;
    Survey *survey = survey_new(s->loadout->context);
    Map seen_hashes = {0};
    FOR_EACH (item, s->copies.items)
        FOR_EACH (copy, *(const CopyList *)item.value)
            map_add(s->arena, &seen_hashes, copy->tree.hash);
    FOR_EACH (item, inventory->copies.items) {
        const SkillCopy *copy = item.value;
        if (!map_get(&seen_hashes, copy->tree.hash))
            survey_add(survey, copy->folder, TYPE_SKILL, false);
    }
    if (!survey_targets(survey).len)
        return (Findings){0};
    const Loadout *sources = resolve_survey(survey, SIZE_MAX);
    FOR_EACH (skill, sources->skills) {
        const SkillCopy *copy = map_get(&inventory->copies, skill->folder);
        if (copy)
            GROUP(s->arena, &s->copies, skill->path, CopyList, copy);
    }
    return run_check_families(sources, &s->loadout->project->settings, FAMILY_SPEC);
}

static bool is_missing_for_its_agents(const Selector *s, const Finding *finding,
                                      const SkillCopy *copy)
{
    const SkillStatus *status = map_get(&s->statuses, copy->name);
    FOR_EACH (agent, s->loadout->agents)
        if (agent_set_has(finding->agents, agent) &&
            strs_have(status->missing, str(agent->harness->id)))
            return true;
    return false;
}

// For a finding about the format or about loading: the copies on which it has a bearing.
static CopyList affected_copies(const Selector *s, const Finding *finding)
{
    CopyList affected = {0};
    FOR_EACH (skill, finding->skills) {
        const CopyList *copies = map_get(&s->copies, skill->path);
        for (size_t i = 0; copies && i < copies->len; i++) {
            const SkillCopy *copy = copies->at[i];
            // A source's folder may be called anything, since it is installed under the skill's
            // name.
            if (finding->check->judges_folder_name && str_eq(skill->name, copy->name))
                continue;
            if (finding->family == FAMILY_SPEC || is_missing_for_its_agents(s, finding, copy))
                PUSH(s->arena, affected, copy);
        }
    }
    return affected;
}

static bool is_about_path_in(const Finding *finding, const Map *paths)
{
    return !finding->skills.len && finding->files.len && map_get(paths, finding->files.at[0]);
}

static bool is_installers(const Finding *finding)
{
    return finding->detail &&
           (finding->family == FAMILY_INSTALL || finding->family == FAMILY_LOCKFILE);
}

static bool is_relevant(const Selector *s, const Finding *finding)
{
    return is_installers(finding) || is_about_path_in(finding, &s->broken_links) ||
           is_about_path_in(finding, &s->unreadable) || affected_copies(s, finding).len;
}

static void note_fault(Selector *s, Finding *finding)
{
    InstallFault fault = (InstallFault)finding->kind;
    FOR_EACH (skill, *(const InventorySkills *)finding->detail) {
        SkillStatus *status = map_get(&s->statuses, skill->name);
        status->is_absent |= fault == COPY_NOT_INSTALLED;
        status->is_outdated |= fault == COPY_IS_OUTDATED;
        status->is_hidden |= fault == COPY_NOT_VISIBLE;
        status->has_drifted |= fault == COPY_DIFFERS_FROM_LOCK ||
                               fault == COPY_DIFFERS_FROM_OTHERS || fault == COPY_LOST_EXECUTE_BIT;
    }
    if (fault == COPY_LOST_EXECUTE_BIT || fault == COPY_IS_OUTDATED)
        PUSH(s->arena, s->result->other_findings, finding);
}

static void note_copies(Selector *s, Finding *finding)
{
    CopyList copies = affected_copies(s, finding);
    FOR_EACH (copy, copies) {
        SkillStatus *status = map_get(&s->statuses, copy->name);
        if (finding->family != FAMILY_SPEC) {
            status->is_hidden = true;
            continue;
        }
        if (!status->invalid_copy)
            status->invalid_copy = copy;
        if (!status->spec_errors.len || LAST(status->spec_errors) != finding)
            PUSH(s->arena, status->spec_errors, finding);
    }
}

static void note_finding(Selector *s, Finding *finding)
{
    StatusResult *result = s->result;
    if (is_installers(finding)) {
        note_fault(s, finding);
    } else if (is_about_path_in(finding, &s->broken_links)) {
        Str path = finding->files.at[0];
        const Strs *readers = map_get(&s->broken_links, path);
        PUSH(s->arena, result->broken_links,
             (BrokenLink){.path = path, .readers = strs_unique(s->arena, *readers)});
    } else if (!is_about_path_in(finding, &s->unreadable)) {
        note_copies(s, finding);
    } else if (str_eq(finding->files.at[0], result->inventory->scope->files->lock_file)) {
        result->has_unusable_lock = true;
    } else {
        PUSH(s->arena, result->other_findings, finding);
    }
    // Two copies of a skill cost tokens, but nothing is missing or changed.
    if (!is_installers(finding) || finding->kind != COPY_LISTED_TWICE)
        result->is_healthy = false;
}

static int by_path(const void *a, const void *b)
{
    return str_cmp(((const BrokenLink *)a)->path, ((const BrokenLink *)b)->path);
}

void status_add_findings(StatusResult *result, const Loadout *loadout)
{
    Selector s = {.arena = loadout->context->arena, .result = result, .loadout = loadout};
    index_copies(&s);
    index_problems(&s);
    Findings findings =
        run_check_families(loadout, &loadout->project->settings,
                           FAMILY_LOADING | FAMILY_SPEC | FAMILY_LOCKFILE | FAMILY_INSTALL);
    Findings of_sources = check_unseen_sources(&s);
    FOR_EACH (finding, of_sources)
        PUSH(s.arena, findings, finding);
    Findings relevant = {0};
    FOR_EACH (finding, findings)
        if (is_relevant(&s, finding))
            PUSH(s.arena, relevant, finding);
    result->report = report_findings(loadout, merge_by_fingerprint(s.arena, relevant));
    FOR_EACH (finding, result->report->active)
        note_finding(&s, finding);
    FOR_EACH (finding, result->report->acked)
        if (is_installers(finding))
            FOR_EACH (skill, *(const InventorySkills *)finding->detail)
                ((SkillStatus *)map_get(&s.statuses, skill->name))->is_accepted = true;
    SORT(result->broken_links, by_path);
}
