// `fix`: works in rounds. Each takes the fixes that the latest state offers, lays as many as fit
// together over the disk, and checks the project again. So a thousand fixes cost one more scan, and
// a batch is halved only when it fails and nothing says which fix is to blame.
#include "check/fixable.h"
#include "ops/change_command.h"
#include "ops/fix_trial.h"
#include "ops/pipeline.h"

// Each trial is a scan, so a large set-up gets fewer.
enum { FEWEST_TRIALS = 16, MOST_TRIALS = 200, FILES_IN_ALL_TRIALS = 20000 };
enum { MOST_OBSTACLES_SAID = 5 };

typedef struct {
    Arena *arena;
    TrialState disk, now;
    Edits edits; // That lead from the one to the other
    Attempts passed;
    Map made; // The same, by made_key()
    Proposal proposal;
    Map asked;       // Fingerprints and keys; empty without a REF
    size_t choice;   // From 1; 0 for none
    Map refused;     // Attempt, by key
    size_t suspects; // How many of the next attempts hold the one that spoiled a batch
} Fixer;

static bool is_asked_for(const Fixer *f, const Finding *finding)
{
    return map_get(&f->asked, finding->fingerprint) ||
           map_get(&f->asked, finding_key(f->arena, finding));
}

static Fixes wanted_fixes(const Fixer *f, const Finding *finding)
{
    Fixes offered = offered_fixes(f->arena, finding);
    Fixes wanted = {0};
    bool is_choice = finding->choices.len > 0;
    if (f->asked.items.len && !is_asked_for(f, finding))
        return wanted;
    FOR_EACH (fix, offered) {
        bool is_picked = f->choice ? fix_index + 1 == f->choice : !is_choice;
        if (f->asked.items.len ? is_picked : fix.is_certain)
            PUSH(f->arena, wanted, fix);
    }
    return wanted;
}

// A fix's sentence spells paths for a shell; a step is only read.
static Str with_tilde(const Context *context, Str text)
{
    Arena *arena = context->arena;
    if (context->home.len <= 1)
        return text;
    return str_replace(arena, text, str_c(arena, fmt(arena, " {}/", context->home)), S(" ~/"));
}

// A finding may need several fixes, as for several agents or lines.
static Attempt *attempt_at(const Fixer *f, const Finding *finding)
{
    Fixes fixes = wanted_fixes(f, finding);
    if (!fixes.len)
        return NULL;
    Attempt *attempt = NEW(f->arena, Attempt);
    *attempt = (Attempt){.finding = finding,
                         .key = finding_key(f->arena, finding),
                         .is_asked_for = f->asked.items.len > 0};
    Strs texts = {0};
    FOR_EACH (fix, fixes)
        if (attempt_add(f->arena, attempt, fix.edits))
            PUSH(f->arena, texts, fix_sentence(f->disk.everyone->context, fix));
    attempt->text = with_tilde(f->disk.everyone->context, strs_join(f->arena, texts, "; "));
    return attempt;
}

// Two agents may want one value in two ways, and their fixes would take turns for ever.
static Str made_key(const Fixer *f, const Attempt *attempt)
{
    return fmt(f->arena, "{}\n{}", attempt->key, attempt->text);
}

static Batch next_batch(const Fixer *f)
{
    Batch batch = {0};
    size_t room = f->suspects ? MAX(f->suspects / 2, 1) : SIZE_MAX;
    FOR_EACH (finding, f->now.report->active) {
        Attempt *attempt = batch.attempts.len < room ? attempt_at(f, finding) : NULL;
        if (attempt && !map_get(&f->refused, attempt->key) &&
            !map_get(&f->made, made_key(f, attempt)))
            batch_add(f->now.everyone->context, &batch, attempt);
    }
    return batch;
}

static void keep_refusals(Fixer *f, Attempts attempts)
{
    FOR_EACH (attempt, attempts)
        if (attempt->refusal.len)
            *map_slot(f->arena, &f->refused, attempt->key) = attempt;
    f->suspects = 0;
}

static void try_batch(Fixer *f, const Batch *batch)
{
    Edits edits = {0};
    FOR_EACH (edit, f->edits)
        PUSH(f->arena, edits, edit);
    FOR_EACH (attempt, batch->attempts)
        FOR_EACH (edit, attempt->edits)
            PUSH(f->arena, edits, edit);
    TrialState after = trial_state(f->disk, edits);
    switch (judge_batch(batch, f->now, after)) {
    case TRIAL_PASSED:
        FOR_EACH (attempt, batch->attempts) {
            PUSH(f->arena, f->passed, attempt);
            map_add(f->arena, &f->made, made_key(f, attempt));
        }
        f->edits = edits;
        f->now = after;
        f->suspects -= MIN(f->suspects, batch->attempts.len);
        break;
    case TRIAL_REFUSED:
        keep_refusals(f, batch->attempts);
        break;
    case TRIAL_UNCLEAR:
        f->suspects = batch->attempts.len;
        break;
    }
}

static void add_note(Fixer *f, Str note)
{
    PUSH(f->arena, f->proposal.notes, note);
}

// False if the trials ran out.
static bool run_rounds(Fixer *f, size_t *trials)
{
    f->now = f->disk;
    f->edits = (Edits){0};
    f->passed = (Attempts){0};
    f->made = (Map){0};
    for (Batch batch = next_batch(f); batch.attempts.len; batch = next_batch(f)) {
        if (!*trials)
            return false;
        --*trials;
        try_batch(f, &batch);
    }
    return true;
}

static void work_out_steps(Fixer *f)
{
    size_t trials = FILES_IN_ALL_TRIALS / (f->disk.everyone->assets.len + 1);
    trials = MIN(MAX(trials, FEWEST_TRIALS), MOST_TRIALS);
    bool is_complete = run_rounds(f, &trials);
    while (is_complete && refuse_unpaid(f->passed, f->now)) {
        keep_refusals(f, f->passed);
        is_complete = run_rounds(f, &trials);
    }
    if (!is_complete) {
        add_note(f, S("There are more fixes than one run tries; run the command again."));
        f->proposal.is_incomplete = true;
    }
    FOR_EACH (attempt, f->passed)
        if (attempt->edits.len)
            PUSH(f->arena, f->proposal.steps,
                 (ChangeStep){
                     .text = attempt->text, .edits = attempt->edits, .finding = attempt->finding});
}

static void note_choices(Fixer *f, const Finding *finding, Fixes offered)
{
    const Loadout *loadout = f->disk.report->loadout;
    add_note(f, fmt(f->arena, "[{}] needs a choice: {}", finding->id, finding->message));
    FOR_EACH (fix, offered)
        add_note(f, fmt(f->arena, "  loadout fix{} {} --choice {}  # {}",
                        scope_options(loadout, finding->target), finding->id, fix_index + 1,
                        fix_sentence(loadout->context, fix)));
}

static Str why_no_edit(Arena *arena, const Finding *finding)
{
    if (finding->choices.len)
        return finding->choices.at[0].obstacle;
    FOR_EACH (fix, finding->fixes)
        if (fix.obstacle.len)
            return fix.obstacle;
    if (!finding->fixes.len)
        return fmt(arena, "loadout has no edit for it. {}", finding->check->cure);
    return fmt(arena, "loadout has no edit for it. What to do: {}", finding->fixes.at[0].text);
}

// Says why a finding is still there, if it was to be fixed.
static void note_left(Fixer *f, const Finding *finding)
{
    const Attempt *refused = map_get(&f->refused, finding_key(f->arena, finding));
    if (!refused && !is_asked_for(f, finding))
        return;
    Fixes offered = offered_fixes(f->arena, finding);
    f->proposal.is_incomplete |= f->asked.items.len > 0;
    if (!refused && offered.len && !wanted_fixes(f, finding).len)
        note_choices(f, finding, offered);
    else if (refused || !offered.len)
        add_note(f, fmt(f->arena, "[{}] {} is not fixed: {}", finding->id, finding->check->id,
                        refused ? refused->refusal : why_no_edit(f->arena, finding)));
}

// Where an edit exists that loadout must not make, says what to do instead.
static void note_obstacles(Fixer *f)
{
    size_t count = 0;
    FOR_EACH (finding, f->now.report->active) {
        Str obstacle = finding->fixes.len ? finding->fixes.at[0].obstacle : S("");
        if (obstacle.len && finding->severity > SEVERITY_NOTE && ++count <= MOST_OBSTACLES_SAID)
            add_note(f, fmt(f->arena, "[{}] {} is not fixed: {}", finding->id, finding->check->id,
                            obstacle));
    }
    if (count > MOST_OBSTACLES_SAID)
        add_note(f, fmt(f->arena, "So it is with {n} more.", count - MOST_OBSTACLES_SAID));
}

static void note_what_remains(Fixer *f)
{
    Findings left = f->now.report->active;
    Strs with_edits = {0};
    const Target *target = NULL;
    FOR_EACH (finding, left) {
        note_left(f, finding);
        if (finding->severity > SEVERITY_NOTE && !is_asked_for(f, finding) &&
            offered_fixes(f->arena, finding).len && !finding_is_fixable(finding)) {
            PUSH(f->arena, with_edits, finding->id);
            target = finding->target;
        }
    }
    if (!f->asked.items.len)
        note_obstacles(f);
    if (!f->proposal.steps.len && !f->proposal.notes.len)
        add_note(f, S("No finding has a fix with one right answer."));
    Str scope = scope_options(f->disk.report->loadout, target);
    Str report = fmt(f->arena, "scan{}", scope);
    if (f->disk.report->linted)
        report = fmt(f->arena, "lint{}", lint_arguments(f->disk.report));
    if (left.len)
        add_note(f,
                 fmt(f->arena, "That leaves {n} finding{s}: see 'loadout {}'.", left.len, report));
    else
        add_note(f, S("That leaves no findings."));
    if (with_edits.len && !f->asked.items.len)
        add_note(f, fmt(f->arena,
                        "'loadout fix{} ID' offers an edit that is yours to decide on for {}.",
                        scope, strs_sentence(f->arena, with_edits, 8)));
}

static bool read_refs(Fixer *f, const Request *request, Result *result)
{
    Findings selected = {0};
    FOR_EACH (ref, request->arguments)
        if (!select_findings(f->arena, f->disk.report->active, ref, &selected, result))
            return false;
    FOR_EACH (finding, selected) {
        map_add(f->arena, &f->asked, finding->fingerprint);
        map_add(f->arena, &f->asked, finding_key(f->arena, finding));
    }
    f->choice = str_to_count(request->choice);
    if (request->choice.len && (!str_all(request->choice, DIGITS) || !f->choice))
        return fail_with(result, EXIT_USAGE, S("--choice takes a number from 1"));
    if (f->choice && selected.len != 1)
        return fail_with(result, EXIT_USAGE, S("--choice goes with one finding"));
    return true;
}

// The change goes into the history of the first target's project, so `undo` must look there.
static const Loadout *seen_from_project(const Loadout *whole)
{
    Loadout *seen = NEW(whole->context->arena, Loadout);
    *seen = *whole;
    if (whole->project &&
        !str_eq(project_find_root(whole->context, (ProjectScope){.start = whole->root}),
                whole->project->root))
        seen->root = whole->project->root;
    return seen;
}

void fix_findings(const Context *context, const Request *request, const Report *report,
                  Result *result)
{
    Fixer f = {.arena = context->arena, .disk = {.report = report, .everyone = report->loadout}};
    result->kind = RESULT_CHANGE;
    if (!read_refs(&f, request, result))
        return;
    if (report->is_partial)
        f.disk.everyone = resolve_edited(f.disk.everyone, (Edits){0}, (ResolveOptions){0});
    work_out_steps(&f);
    note_what_remains(&f);
    if (f.proposal.steps.len)
        f.proposal.cautions = trial_cautions(f.passed, f.disk, f.now);
    f.proposal.command = "fix";
    f.proposal.summary = fmt(f.arena, "{n} finding{s}", f.proposal.steps.len);
    f.proposal.before = report->linted ? seen_from_project(report->loadout) : f.disk.everyone;
    f.proposal.after = f.now.everyone;
    propose_change(context, request, f.proposal, result);
}

static Result fix(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_CHANGE};
    Str path = request->lint;
    if (path.len && (request->root.len || request->harness.len || request->global)) {
        fail_with(&result, EXIT_USAGE, S("--lint does not go with --root, --harness or --global"));
        return result;
    }
    const Report *report =
        path.len ? examine_targets(context, request, (Strs){.at = &path, .len = 1}, &result)
                 : examine(context, request, &result);
    if (report)
        fix_findings(context, request, report, &result);
    return result;
}

const Operation FIX_OPERATION = {
    .name = "fix",
    .purpose = TO_DECIDE,
    .summary = "Mend what the scan finds",
    .description =
        "Applies every fix that has one right answer, or with REFs the edits of those findings. A "
        "REF is a finding's id or a check's id. Each fix is first tried without writing: it must "
        "remove its finding, add no worse one, and take nothing from another agent. The diff is "
        "shown before anything changes, and 'loadout undo' takes the change back.",
    .arguments = "[REF...]",
    .most_arguments = ANY_NUMBER,
    .names = CHECK_IDS,
    .options =
        OPTIONS(OPTION("choice", choice, "N", "Which of one finding's several fixes to apply"),
                OPTION("lint", lint, "PATH", "Take the findings of 'loadout lint PATH'"),
                CHANGE_OPTIONS, SCOPE_OPTIONS),
    .examples = "loadout fix  # show the diff, and ask\n"
                "loadout fix --yes --no-home  # only the project, without asking\n"
                "loadout fix broken-symlink --dry-run  # every finding of one check",
    .exit_codes = CHANGE_EXIT_CODES,
    .run = fix,
};
