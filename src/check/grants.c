// The grants that an approval alone does not settle: those that turn a protection off, send traffic
// elsewhere, or run a dangerous command.
#include "check/approvals.h"
#include "check/security.h"
#include "check/shell.h"

enum { MOST_QUOTED = 200 };

static void report_risks(Checker *c, GrantRisk risk)
{
    FOR_EACH (grant, c->loadout->grants) {
        if (grant->risk != risk || grant->is_for_others)
            continue;
        Str line = grant_line(c->arena, grant);
        Finding *f = finding_report(c, "{}: '{}' {}", shown(c->loadout, grant->path),
                                    line.len > MOST_QUOTED ? grant->key : line, grant->effect);
        finding_add_grant(c->loadout, f, grant);
        PUSH(c->arena, f->names, grant->file);
        finding_cite(c, f, grant->path, grant->line, line);
        if (grant->plugin && plugin_is_stored(grant->plugin))
            finding_add_fix(c, f, grant->plugin->off);
        else
            finding_add_advice(c, f, "Remove or narrow it in {}, or ack the finding if it is meant",
                               shell_path(c->loadout, grant->path));
        fingerprint_texts(c, f, STRS(c->arena, grant->key, grant->digest), grant->file);
    }
}

static void unprotects(Checker *c)
{
    report_risks(c, GRANT_UNPROTECTS);
}

static void redirects(Checker *c)
{
    report_risks(c, GRANT_REDIRECTS);
}

// A command, a prompt, or a script that a grant runs.
typedef struct {
    const Grant *grant;
    const GrantScript *script; // NULL for the grant's own text
    bool is_users;
} Suspect;

static unsigned threats_in(Scan scan)
{
    unsigned threats = 0;
    FOR_EACH (hit, scan.hits)
        if (!hit.is_quoted)
            threats |= 1U << hit.threat;
    return threats;
}

static Str suspect_title(Checker *c, Suspect suspect)
{
    const Grant *grant = suspect.grant;
    Str title = fmt(c->arena, "the {} '{}' in {}", grant_kind_noun(grant->kind), grant->key,
                    shown(c->loadout, grant->path));
    if (suspect.script && str_eq(suspect.script->path, grant->path))
        return shown(c->loadout, grant->path);
    if (suspect.script)
        return fmt(c->arena, "{} runs {}, which", title, suspect.script->name);
    return title;
}

static void report_danger(Checker *c, Suspect suspect, const Danger *danger, bool is_severe)
{
    const Grant *grant = suspect.grant;
    Finding *f = finding_report(c, "{} {} ({}) " CANNOT_JUDGE_INTENT, suspect_title(c, suspect),
                                danger->what, danger->name);
    // A script is long, and more often names such things for a good reason.
    if (suspect.script)
        f->severity = is_severe || danger->is_found_in_prose ? SEVERITY_WARNING : SEVERITY_NOTE;
    else if (!is_severe)
        f->severity = SEVERITY_WARNING;
    finding_add_grant(c->loadout, f, grant);
    PUSH(c->arena, f->names,
         suspect.is_users ? display_path(c->loadout, grant->path) : grant->file);
    Strs texts = {0};
    Scan scan = suspect.script ? suspect.script->scan : grant->scan;
    FOR_EACH (hit, scan.hits) {
        if (hit.is_quoted || !(danger->threats & 1U << hit.threat))
            continue;
        PUSH(c->arena, texts, hit.text);
        if (suspect.script)
            finding_cite_hit(c, f, suspect.script->path, hit);
    }
    if (!suspect.script)
        finding_cite(c, f, grant->path, grant->line, grant_line(c->arena, grant));
    if (plugin_is_stored(grant->plugin))
        finding_add_fix(c, f, grant->plugin->off);
    finding_add_advice(c, f, "Read {}, and remove it unless it is meant",
                       shell_path(c->loadout, suspect.script ? suspect.script->path : grant->path));
    Str subject = suspect.script ? suspect.script->name : S("");
    fingerprint_texts(c, f, texts,
                      fmt(c->arena, "{}|{}|{}", f->names.at[0], subject, danger->name));
}

static void judge_suspect(Checker *c, Suspect suspect)
{
    unsigned threats = threats_in(suspect.script ? suspect.script->scan : suspect.grant->scan);
    // These say more than that the network is used.
    if (threats & (THREAT(REMOTE_CODE) | THREAT(LEAK)))
        threats &= ~THREAT(EGRESS);
    // Most scripts that name a .env file load their own, or guard it.
    if (suspect.script)
        threats &= ~THREAT(DOTENV);
    // A server is often handed its own key file.
    if (!suspect.script && suspect.grant->kind == GRANT_SERVER && !(threats & THREAT(EGRESS)))
        threats &= ~(THREAT(CREDENTIAL_STORE) | THREAT(DOTENV));
    FOR_ROWS (danger, DANGERS, name) {
        bool is_severe = threats & danger->severe;
        if (threats & danger->threats && !(threats & danger->unless) &&
            (is_severe || !suspect.is_users))
            report_danger(c, suspect, danger, is_severe);
    }
}

static bool is_judged_with_skill(const Grant *grant, const GrantScript *script)
{
    return str_is(grant->key, EMBEDDED_COMMAND_KEY) && grant->asset && grant->asset->folder.len &&
           path_within(script->path, path_parent(grant->path));
}

static void judge_commands(Checker *c, Grants grants, bool are_users)
{
    Map judged = {0};
    FOR_EACH (grant, grants) {
        if (grant->is_for_others)
            continue;
        judge_suspect(c, (Suspect){.grant = grant, .is_users = are_users});
        FOR_EACH (script, grant->scripts)
            if (!is_judged_with_skill(grant, script) && map_add(c->arena, &judged, script->path))
                judge_suspect(c,
                              (Suspect){.grant = grant, .script = script, .is_users = are_users});
    }
}

static void dangerous(Checker *c)
{
    judge_commands(c, c->loadout->grants, false);
    judge_commands(c, c->loadout->own_grants, true);
}

static void broad_skill_tools(Checker *c)
{
    Finding *f = NULL;
    Map skills = {0};
    FOR_EACH (grant, c->loadout->grants) {
        if (grant->kind != GRANT_SKILL_TOOLS || !map_add(c->arena, &skills, grant->path))
            continue;
        if (!f)
            f = finding_new(c, S(""));
        finding_add_grant(c->loadout, f, grant);
        PUSH(c->arena, f->names, grant->asset->name);
        finding_cite(c, f, grant->path, grant->line, grant_line(c->arena, grant));
    }
    if (!f)
        return;
    Strs names = strs_unique(c->arena, f->names);
    f->message = fmt(c->arena, "while {} {} in use, any command runs without asking",
                     strs_sentence(c->arena, names, 3), names.len == 1 ? "is" : "are");
    finding_add_advice(c, f, "List the commands that are needed, as in Bash(git status:*)");
    fingerprint_parts(c, f, names);
}

const Check GRANT_CHECKS[] = {
    {.id = "grant-unprotects",
     .severity = SEVERITY_WARNING,
     .summary = "A project turns off one of the agent's protections",
     .cause = "Whoever trusts the folder gets an agent that never asks, has no sandbox, or may run "
              "any command. Approving the grants does not silence this.",
     .cure = "Remove or narrow the setting, or ack the finding.",
     .run = unprotects,
     .harm = HARM_DANGEROUS_COMMAND},
    {.id = "grant-redirects",
     .severity = SEVERITY_WARNING,
     .summary = "A project or a plugin sends the agent's traffic elsewhere",
     .cause = "That host sees prompts, code and perhaps credentials. Approving the grants does not "
              "silence this.",
     .cure = "Remove the setting, or ack the finding if the host is yours.",
     .run = redirects,
     .harm = HARM_EXFILTRATION},
    {.id = "grant-dangerous",
     .severity = SEVERITY_ERROR,
     .summary = "A hook, a helper or a server runs a dangerous command",
     .cause = "It reads credentials, runs a download or sends the environment out. It is a warning "
              "for network use and other signs, and one step less in a script that the command "
              "runs. Approving the grants does not silence this.",
     .cure = "Read the command, and remove it unless it is meant.",
     .run = dangerous,
     .harm = HARM_DANGEROUS_COMMAND},
    {.id = "skill-tools-broad",
     .severity = SEVERITY_NOTE,
     .summary = "A skill's allowed-tools lets any command run",
     .cause = "The tools that it lists need no permission while the skill is in use.",
     .cure = "List the commands that the skill needs.",
     .run = broad_skill_tools},
    {0},
};
