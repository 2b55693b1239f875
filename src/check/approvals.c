// Asks for the approval of grants, with one note for each scope. state/approved_grants.c decides
// what becomes of the note once something has been approved.
#include "check/approvals.h"

#include "base/sha256.h"
#include "check/security.h"

enum { LINES_SHOWN = 20, RULES_A_LINE = 8, SCRIPTS_NAMED = 4, CHANGES_WITH_LINES = 10 };

// What git ignores is one person's, and grows with each "always allow".
Str grant_scope_name(const Loadout *loadout, const Grant *grant)
{
    if (grant->kind == GRANT_SKILL_TOOLS)
        return S("");
    bool is_personal = grant->is_personal || grant->is_ignored;
    if (is_personal && grant->kind == GRANT_ALLOW && grant->is_ignored)
        return S("");
    return grant->plugin || is_personal || loadout->is_authored ? grant->file : S(PROJECT_SCOPE);
}

Str grants_fingerprint(Arena *arena, Str scope_name, Grants grants)
{
    Strs digests = {0};
    FOR_EACH (grant, grants)
        PUSH(arena, digests, sha256(arena, grant_identity(arena, grant)));
    return drskill_fingerprint(arena,
                               (FingerprintInput){.check_id = S(APPROVAL_CHECK),
                                                  .fields = digests,
                                                  .extra = fmt(arena, "grants|{}", scope_name),
                                                  .has_extra = true});
}

bool ack_approves_grants(const Ack *ack)
{
    return str_in(ack->check, APPROVAL_CHECK " " OUTDATED_CHECK);
}

static void add_place(const Loadout *loadout, Finding *finding, const Grant *grant)
{
    Arena *arena = loadout->context->arena;
    if (!finding->files.len || !str_eq(LAST(finding->files), grant->path)) {
        PUSH(arena, finding->files, grant->path);
        PUSH(arena, finding->contributors, grant->path);
    }
    FOR_EACH (harness, grant->harnesses)
        FOR_EACH (agent, loadout->agents)
            if (agent->harness == harness)
                agent_set_add(&finding->agents, agent);
}

void finding_add_grant(const Loadout *loadout, Finding *finding, const Grant *grant)
{
    PUSH(loadout->context->arena, finding->grants, (Grant *)grant);
    add_place(loadout, finding, grant);
}

static Str scripts_remark(Arena *arena, const Grant *grant)
{
    Strs more = {0};
    Strs uncovered = {0};
    FOR_EACH (script, grant->scripts) {
        if (!script->digest.len)
            PUSH(arena, uncovered, script->name);
        else if (!str_eq(script->path, grant->path) &&
                 str_find(grant->text, path_name(script->name)) == NOT_FOUND)
            PUSH(arena, more, script->name);
    }
    Buf remark = buf_new(arena);
    if (more.len)
        PUT(&remark, " (also runs {})", strs_sentence(arena, more, SCRIPTS_NAMED));
    if (uncovered.len)
        PUT(&remark, " (not covered: {})", strs_sentence(arena, uncovered, SCRIPTS_NAMED));
    return buf_str(&remark);
}

static bool shares_line(const Grant *grant, const Grant *previous)
{
    return !grant_runs_code(grant) && grant->kind == previous->kind && !grant->scripts.len &&
           str_eq(grant->key, previous->key) && str_eq(grant->path, previous->path);
}

static int by_kind(const void *a, const void *b)
{
    return ORDER((*(Grant *const *)a)->kind, (*(Grant *const *)b)->kind);
}

// What runs comes first. What only restricts is counted, and not listed.
static void cite_grants(Checker *c, Finding *f, Grants grants)
{
    size_t on_line = 0;
    Map listed = {0};
    FOR_EACH (grant, grants) {
        if (grant_only_restricts(grant))
            break;
        // Several agents' files often hold the same entry.
        if (grant_runs_code(grant) &&
            !map_add(c->arena, &listed,
                     fmt(c->arena, "{} {} {}", grant_line(c->arena, grant), grant->digest,
                         grant->nested_in)))
            continue;
        if (on_line % RULES_A_LINE && shares_line(grant, grants.at[grant_index - 1])) {
            LAST(f->evidence).text = fmt(c->arena, "{}, {}", LAST(f->evidence).text, grant->text);
            on_line++;
            continue;
        }
        finding_cite(
            c, f, grant->path, grant->line,
            fmt(c->arena, "{}{}", grant_line(c->arena, grant), scripts_remark(c->arena, grant)));
        on_line = 1;
    }
    f->whole_lines = LINES_SHOWN;
}

static Str scope_title(Arena *arena, const GrantScope *scope)
{
    if (str_is(scope->name, PROJECT_SCOPE))
        return S("the project");
    return fmt(arena, scope->grants.at[0]->plugin ? "the plugin '{}'" : "'{}'", scope->name);
}

// A plugin's folder changes with its version, and its approval must not.
static Str approval_path(Checker *c, const GrantScope *scope)
{
    if (str_is(scope->name, PROJECT_SCOPE))
        return c->loadout->project->root;
    const Grant *first = scope->grants.at[0];
    return first->plugin ? fmt(c->arena, "plugin:{}", scope->name) : first->path;
}

static void report_scope(Checker *c, GrantScope *scope)
{
    SORT(scope->grants, by_kind);
    scope->is_idle = true;
    // An author need not approve the servers that their plugin is made to bring.
    FOR_EACH (grant, scope->grants)
        scope->is_idle &= grant_only_restricts(grant) || grant->is_for_others ||
                          (c->loadout->is_authored && grant->kind == GRANT_SERVER);
    Finding *f =
        finding_report(c, "{} has {}, which nobody has approved", scope_title(c->arena, scope),
                       grants_summary(c->arena, scope->grants));
    FOR_EACH (grant, scope->grants) {
        finding_add_grant(c->loadout, f, grant);
        PUSH(c->arena, f->names, grant->file);
    }
    f->files = strs_unique(c->arena, f->files);
    f->names = strs_unique(c->arena, f->names);
    if (!f->names.len) {
        PUSH(c->arena, f->names, scope->name);
        finding_add_path(c, f, c->loadout->project->root);
    }
    cite_grants(c, f, scope->grants);
    f->approval = (Approval){.path = approval_path(c, scope), .scope = scope};
    f->fingerprint = grants_fingerprint(c->arena, scope->name, scope->grants);
    finding_add_fix(c, f, approval_fix(c, f, f->names.at[0]));
}

static bool has_approval(const Project *project)
{
    FOR_EACH (ack, project->acks)
        if (ack_approves_grants(&ack))
            return true;
    return false;
}

static void report_scopes(Checker *c)
{
    const Loadout *loadout = c->loadout;
    Map scopes = {0};
    Map by_file = {0};
    if (!loadout->project)
        return;
    if (!loadout->without_project && !loadout->is_authored)
        OBTAIN(c->arena, &scopes, S(PROJECT_SCOPE), GrantScope);
    FOR_EACH (grant, loadout->grants) {
        Str name = grant_scope_name(loadout, grant);
        if (!name.len)
            continue;
        GrantScope *scope = OBTAIN(c->arena, &scopes, name, GrantScope);
        PUSH(c->arena, scope->grants, grant);
        *map_slot(c->arena, &by_file, grant->plugin ? name : grant->path) = scope;
    }
    Findings earlier = has_approval(loadout->project) ? earlier_hook_findings(c) : (Findings){0};
    FOR_EACH (finding, earlier) {
        Str path = finding->approval.path;
        str_eat(&path, "plugin:");
        GrantScope *scope = map_get(&by_file, path);
        if (scope)
            PUSH(c->arena, scope->earlier, finding);
    }
    FOR_EACH (entry, scopes.items) {
        GrantScope *scope = entry.value;
        scope->name = entry.key;
        report_scope(c, scope);
    }
}

// An idle scope matters only if something in it may have been approved, and removed since.
static void ask_for_approvals(Checker *c)
{
    size_t kept = c->findings.len;
    report_scopes(c);
    for (size_t i = kept; i < c->findings.len; i++) {
        Finding *f = c->findings.at[i];
        if (!f->approval.scope->is_idle || has_approval(c->loadout->project))
            c->findings.at[kept++] = f;
    }
    c->findings.len = kept;
}

Findings approval_findings(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Checker c = {.arena = arena,
                 .loadout = loadout,
                 .settings = &loadout->project->settings,
                 .check = check_find(arena, S(APPROVAL_CHECK)),
                 .family = FAMILY_SECURITY};
    report_scopes(&c);
    FOR_EACH (finding, c.findings)
        finding->project = loadout->project;
    return c.findings;
}

void cite_widenings(const Loadout *loadout, Finding *finding, GrantChanges changes)
{
    Arena *arena = loadout->context->arena;
    finding->evidence = (Evidences){0};
    finding->whole_lines = SIZE_MAX;
    Map said = {0};
    FOR_EACH (change, changes) {
        const Grant *grant = change.after ? change.after : change.before;
        Evidence words = {.file = grant->path.len ? grant->path : finding->files.at[0],
                          .line = change.after ? grant->line : 0,
                          .text = grant_change_sentence(arena, change)};
        PUSH(arena, finding->evidence, words);
        add_place(loadout, finding, &(Grant){.path = words.file, .harnesses = grant->harnesses});
        Strs diff = grant_change_diff(arena, change, change_index < CHANGES_WITH_LINES);
        FOR_EACH (line, diff)
            if (change.kind != WIDENED_BY_SCRIPT || map_add(arena, &said, line))
                PUSH(arena, finding->evidence,
                     (Evidence){.file = words.file, .text = line, .is_bare = true});
    }
    finding->files = strs_unique(arena, finding->files);
    finding->contributors = strs_unique(arena, finding->contributors);
}

const Check APPROVAL_CHECKS[] = {
    {.id = APPROVAL_CHECK,
     .severity = SEVERITY_NOTE,
     .summary = "A project or a plugin makes agents run, allow or send something",
     .cause = "Hooks, servers, permission rules and other grants take effect without a prompt. "
              "Acking approves them, with the scripts that they run. It becomes a warning, with a "
              "diff, when they widen.",
     .cure = "Read the grants, then ack the finding.",
     .run = ask_for_approvals,
     .harm = HARM_UNREVIEWED_HOOK},
    {.id = OUTDATED_CHECK,
     .severity = SEVERITY_NOTE,
     .summary = "An approval from an earlier version covers only the commands of hooks",
     .cause =
         "It still holds for those. A change to a matcher, a script or any other grant passes.",
     .cure = "Read the grants, then ack the finding, which extends the approval."},
    {.id = "approval-changed",
     .severity = SEVERITY_NOTE,
     .summary = "A change edits what is approved",
     .cause = "Only --base reports it. Whoever can edit the ledger can approve their own change. "
              "It is a warning if the change turns a check of grants down, or ignores more files.",
     .cure = "Have someone else review the ledger and the cache, as with CODEOWNERS."},
    {0},
};
