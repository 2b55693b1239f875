// skills-lock.json and loadout.lock against the disk.
#include "check/checker.h"

static Finding *cite_entry(Checker *c, Finding *f, Locked entry)
{
    Str file = entry.is_ours ? path_join(c->arena, c->loadout->root, S("loadout.lock"))
                             : c->loadout->lockfile;
    involve_path(c, f, file);
    cite(c, f, file, entry.line, entry.name);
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
    suggest_prose(c, f,
                  "Save any edit that you want before 'npx skills update', which overwrites it");
    seal_skills(c, f, S(""));
}

// Our own hash covers exactly what was installed, so a mismatch does prove a change.
static void report_ours(Checker *c, Locked entry)
{
    Finding *f = entry.skill
                     ? report(c, "'{}' has changed since it was locked in loadout.lock", entry.name)
                     : report(c, "'{}' is in loadout.lock, but is not installed", entry.name);
    if (entry.skill) {
        involve(c, f, entry.skill);
        cite(c, f, entry.skill->path, 0, S(""));
        suggest_command(c, f, "loadout sync{} --force", root_option(c->loadout));
        suggest_prose(c, f, "Or, to keep this copy, add --prefer {}",
                      shell_path(c->loadout, path_parent(entry.skill->path)));
    } else {
        affect_every_agent(c, f);
        suggest_command(c, f, "loadout sync{}", root_option(c->loadout));
    }
    cite_entry(c, f, entry);
    seal_texts(c, f, STRS(c->arena, entry.hash, entry.found_hash), entry.name);
}

static void lockfile_drift(Checker *c)
{
    bool any_matches = false;
    FOR_EACH (entry, c->loadout->locked)
        any_matches |= entry.match == LOCK_MATCHES && !entry.is_ours;
    Finding *unverifiable = NULL;
    FOR_EACH (entry, c->loadout->locked) {
        if (entry.is_ours) {
            if (entry.match != LOCK_MATCHES)
                report_ours(c, entry);
        } else if (!entry.skill) {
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
    {"lockfile-drift", SEVERITY_WARNING, 0, "A lockfile does not match the disk",
     "A skill in loadout.lock or skills-lock.json is missing, or its folder no longer has the "
     "locked hash. For skills-lock.json, a change of line ends does not count.",
     "Restore the skill, with 'loadout sync --force' or 'npx skills'.", .run = lockfile_drift},
    {0},
};
