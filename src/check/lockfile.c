// skills-lock.json against the disk.
#include "check/checker.h"

static Finding *cite_entry(Checker *c, Finding *f, Locked entry)
{
    involve_path(c, f, c->loadout->lockfile);
    cite(c, f, c->loadout->lockfile, entry.line, entry.name);
    return f;
}

static void affect_every_agent(Checker *c, Finding *f)
{
    FOR_EACH (agent, c->loadout->agents)
        agent_set_add(&f->agents, agent);
}

static void report_missing(Checker *c, Locked entry)
{
    Finding *f = cite_entry(
        c, report(c, "'{}' is in skills-lock.json, but is not installed", entry.name), entry);
    affect_every_agent(c, f);
    if (entry.source.len && !str_starts(entry.source, "-"))
        suggest_command(c, f, "npx skills add {q}", entry.source);
    else
        suggest_prose(c, f, "Install {q} again, or remove it from skills-lock.json", entry.name);
    seal_hashes(c, f, (Strs){0}, fmt(c->arena, "missing:{}", entry.name));
}

static void report_changed(Checker *c, Locked entry)
{
    Finding *f = report(c,
                        "'{}' does not match its hash in skills-lock.json. A hand edit or 'gh "
                        "skill update' is the likely cause, though a mismatch does not prove one",
                        entry.name);
    involve(c, f, entry.skill);
    cite(c, f, entry.skill->path, 0, S(""));
    cite_entry(c, f, entry);
    suggest_prose(c, f, "Restore the folder {}, or reinstall the skill",
                  shell_path(c->loadout, path_parent(entry.skill->path)));
    if (!str_starts(entry.name, "-"))
        suggest_command(c, f, "npx skills update {q}", entry.name);
    seal_skills(c, f, S(""));
}

static void lockfile_drift(Checker *c)
{
    bool any_matches = false;
    FOR_EACH (entry, c->loadout->locked)
        any_matches |= entry.match == LOCK_MATCHES;
    Finding *unverifiable = NULL;
    FOR_EACH (entry, c->loadout->locked) {
        if (!entry.skill) {
            report_missing(c, entry);
        } else if (entry.match == LOCK_DIFFERS && any_matches) {
            report_changed(c, entry);
        } else if (entry.match == LOCK_DIFFERS) {
            unverifiable = unverifiable
                               ? unverifiable
                               : report(c, "no hash in skills-lock.json matches the disk, so they "
                                           "cannot be verified; that does not prove an edit");
            cite_entry(c, unverifiable, entry);
        }
    }
    if (!unverifiable)
        return;
    affect_every_agent(c, unverifiable);
    suggest_prose(c, unverifiable, "Reinstall these skills if in doubt");
    seal_hashes(c, unverifiable, (Strs){0}, S("unverifiable"));
}

const Check LOCKFILE_CHECKS[] = {
    {"lockfile-drift", SEVERITY_WARNING, 0, "skills-lock.json does not match the disk",
     "A locked skill is missing, or its folder no longer has the installer's hash. A change of "
     "line ends does not count.",
     "Restore the skill, or reinstall it with 'npx skills'.", .run = lockfile_drift},
    {0},
};
