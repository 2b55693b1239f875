// skills-lock.json and loadout.lock against the disk. The first is another installer's, whose
// hashes may not be reproducible, so a mismatch is only a suspicion. In our own it proves a change.
#include "check/install.h"

static void cite_entry(Checker *c, Finding *f, Str file, size_t line, Str name)
{
    finding_add_path(c, f, file);
    finding_cite(c, f, file, line, name);
}

static void cite_their_entry(Checker *c, Finding *f, Locked locked)
{
    cite_entry(c, f, c->loadout->lockfile, locked.entry->line, locked.entry->key);
}

static void affect_every_agent(Checker *c, Finding *f)
{
    FOR_EACH (agent, c->loadout->agents)
        agent_set_add(&f->agents, agent);
}

static void report_their_missing(Checker *c, Locked locked)
{
    const ForeignEntry *entry = locked.entry;
    Finding *f = finding_report(c, "'{}' is in skills-lock.json, but is not installed", entry->key);
    cite_their_entry(c, f, locked);
    affect_every_agent(c, f);
    if (!entry->source.len || str_starts(entry->source, "-") || str_starts(entry->key, "-")) {
        finding_add_advice(c, f, "Install {q} again, or remove it from skills-lock.json",
                           entry->key);
    } else {
        Str source =
            entry->ref.len ? fmt(c->arena, "{}#{}", entry->source, entry->ref) : entry->source;
        finding_add_command(c, f, "npx skills add {q} --skill {q}", source, entry->key);
        finding_add_advice(c, f, "Or run 'loadout sync', which checks the hash and scans it first");
    }
    FOR_EACH (inventory, c->loadout->inventories) {
        const InventorySkill *skill = map_get(&inventory->skills, entry->name);
        if (skill && skill->foreign)
            finding_set_fault(c, f, COPY_NOT_INSTALLED, skill);
    }
    fingerprint_hashes(c, f, (Strs){0}, fmt(c->arena, "missing:{}", entry->key));
}

static void report_their_changed(Checker *c, Locked locked)
{
    Finding *f = finding_report(c,
                                "'{}' does not match its hash in skills-lock.json. That may be an "
                                "edit, or only a file that the installer hashed and did not copy",
                                locked.entry->key);
    f->severity = SEVERITY_NOTE;
    finding_add_skill(c, f, locked.skill);
    finding_cite(c, f, locked.skill->path, 0, S(""));
    cite_their_entry(c, f, locked);
    finding_add_advice(c, f, "If it was edited, restore the folder {}, or reinstall the skill",
                       shell_path(c->loadout, path_parent(locked.skill->path)));
    finding_add_advice(
        c, f, "Save any edit that you want before 'npx skills update', which overwrites it");
    fingerprint_skills(c, f, S(""));
}

static void report_unverifiable(Checker *c)
{
    Finding *f = finding_report(c, "no hash in skills-lock.json matches the disk, so they cannot "
                                   "be verified; that does not prove an edit");
    f->severity = SEVERITY_NOTE;
    FOR_EACH (entry, c->loadout->locked)
        if (entry.match == LOCK_DIFFERS)
            cite_their_entry(c, f, entry);
    affect_every_agent(c, f);
    finding_add_advice(c, f, "Reinstall these skills if in doubt");
    fingerprint_hashes(c, f, (Strs){0}, S("unverifiable"));
}

static void check_their_lock(Checker *c)
{
    bool any_matches = false;
    bool any_differs = false;
    FOR_EACH (entry, c->loadout->locked) {
        any_matches |= entry.match == LOCK_MATCHES;
        any_differs |= entry.match == LOCK_DIFFERS;
    }
    FOR_EACH (entry, c->loadout->locked) {
        if (!entry.skill)
            report_their_missing(c, entry);
        else if (entry.match == LOCK_DIFFERS && any_matches)
            report_their_changed(c, entry);
    }
    if (any_differs && !any_matches)
        report_unverifiable(c);
}

static void finish_ours(Checker *c, Finding *f, const InstallScope *scope, const LockEntry *entry,
                        const SkillCopy *copy)
{
    // The home folder's installs must not fail a project's build.
    if (scope->level == LEVEL_USER && !c->loadout->without_project)
        f->severity = SEVERITY_NOTE;
    cite_entry(c, f, scope->files->lock_file, entry->line, entry->name);
    fingerprint_texts(c, f, STRS(c->arena, entry->tree_hash, copy ? copy->lf_hash : S("")),
                      entry->name);
    // 0.1.0 judged the bytes as they are.
    if (copy && !str_eq(copy->lf_hash, copy->tree.hash))
        fingerprint_texts(c, f, STRS(c->arena, entry->tree_hash, copy->tree.hash), entry->name);
}

static void report_our_missing(Checker *c, const InstallScope *scope, const InventorySkill *skill)
{
    Finding *f = finding_report(c, "'{}' is in loadout.lock, but is not installed", skill->name);
    affect_every_agent(c, f);
    finding_add_command(c, f, "loadout sync{}", scope_option(scope));
    finding_set_fault(c, f, COPY_NOT_INSTALLED, skill);
    finish_ours(c, f, scope, skill->locked, NULL);
}

static void report_our_outdated(Checker *c, const InstallScope *scope, const InventorySkill *skill,
                                const SkillCopy *copy)
{
    Finding *f = finding_report(c, "'{}' is an older version than loadout.lock has", skill->name);
    if (!copy->is_installed)
        f->severity = SEVERITY_NOTE;
    finding_add_copy(c, f, copy);
    finding_add_command(c, f, "loadout sync{}", scope_option(scope));
    finding_set_fault(c, f, COPY_IS_OUTDATED, skill);
    finish_ours(c, f, scope, skill->locked, copy);
}

static void report_our_changed(Checker *c, const InstallScope *scope, const InventorySkill *skill,
                               const SkillCopy *copy)
{
    if (skill_copy_is_outdated(skill, copy)) {
        report_our_outdated(c, scope, skill, copy);
        return;
    }
    bool is_source = copy->is_source && !copy->is_installed;
    Finding *f = finding_report(c, "{}'{}' has changed since it was locked in loadout.lock",
                                is_source ? "the source of " : "", skill->name);
    if (!copy->is_installed)
        f->severity = SEVERITY_NOTE;
    finding_add_copy(c, f, copy);
    finding_add_command(c, f, "loadout sync{} --force", scope_option(scope));
    if (!is_source)
        finding_add_advice(c, f, "Or, to keep this copy, add --prefer {}",
                           shell_path(c->loadout, copy->folder));
    finding_set_fault(c, f, COPY_DIFFERS_FROM_LOCK, skill);
    finish_ours(c, f, scope, skill->locked, copy);
}

static void check_our_entry(Checker *c, const InstallScope *scope, const InventorySkill *skill)
{
    if (!skill_is_installed(skill))
        report_our_missing(c, scope, skill);
    // Installed copies go first, since findings with one fingerprint keep the first one's words.
    FOR_EACH (copy, skill->copies)
        if (copy->is_installed && skill_copy_differs_from_lock(skill, copy))
            report_our_changed(c, scope, skill, copy);
    FOR_EACH (copy, skill->copies)
        if (!copy->is_installed && skill_copy_differs_from_lock(skill, copy))
            report_our_changed(c, scope, skill, copy);
}

static void lockfile_drift(Checker *c)
{
    check_their_lock(c);
    FOR_EACH (inventory, c->loadout->inventories)
        FOR_EACH (item, inventory->skills.items)
            if (((const InventorySkill *)item.value)->locked)
                check_our_entry(c, inventory->scope, item.value);
}

const Check LOCKFILE_CHECKS[] = {
    {.id = "lockfile-drift",
     .severity = SEVERITY_WARNING,
     .summary = "A lockfile does not match the disk",
     .cause = "A skill in loadout.lock or skills-lock.json is missing, or its folder no longer has "
              "the locked hash. A change of line ends does not count. It is a note for a hash in "
              "skills-lock.json, which an untouched copy can miss, for a local source, and for the "
              "home folder's lockfile unless --global is given.",
     .cure = "Restore the skill, with 'loadout sync --force' or 'npx skills'.",
     .run = lockfile_drift},
    {0},
};
