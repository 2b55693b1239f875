// Shows each error and warning, and takes one key for it. An ack is written at once, so quitting
// loses nothing. Queued fixes are printed at the end and put on the clipboard; none is run.
// An edit that is applied goes through `fix`, with its trial, its diff and its question.
#include "cli/review.h"

#include "base/clipboard.h"
#include "base/utf8.h"
#include "cli/confirm.h"
#include "cli/terminal.h"
#include "ops/change_command.h"
#include "ops/record.h"

typedef struct {
    Arena *arena;
    const Context *context;
    const Request *request;
    Result *result;
    AckResult acks;
    Keyboard *keyboard;
    Findings queued;
    size_t fixed;
} Review;

static int ask(const Review *review, bool has_edit)
{
    for (;;) {
        if (has_edit)
            print_text(stdout, S("x apply the fix, "));
        print_text(stdout, S("a ack, n ack with a note, f queue the fix, s skip, q quit: "));
        int key = keyboard_key(review->keyboard);
        bool is_choice = is_one_of(key, has_edit ? "xanfsq" : "anfsq");
        char echo[] = {(char)key, '\n'};
        print_text(stdout, is_choice ? (Str){echo, sizeof echo} : S("\n"));
        if (is_choice || key == KEY_QUIT)
            return key;
    }
}

static bool ack(Review *review, Finding *finding, Str note)
{
    Findings chosen = {0};
    PUSH(review->arena, chosen, finding);
    return record_acks(&review->acks, chosen, (Decision){.note = note}, review->result);
}

static bool ack_with_note(Review *review, Finding *finding)
{
    Buf note = buf_new(review->arena);
    print_text(stdout, S("note: "));
    bool was_entered = keyboard_line(review->keyboard, &note);
    print_text(stdout, S("\n"));
    if (!was_entered)
        return false;
    return ack(review, finding, utf8_trim(buf_str(&note)));
}

// Empty if the user picked none.
static Str pick_choice(const Review *review, Fixes choices)
{
    FOR_EACH (choice, choices)
        print_text(stdout, render_line(review->arena, fmt(review->arena, "  {} {}",
                                                          choice_index + 1, choice.text)));
    print_text(stdout, S("which one? "));
    int key = keyboard_key(review->keyboard);
    Str number = S("");
    if (key >= '1' && (size_t)(key - '0') <= choices.len)
        number = fmt(review->arena, "{}", (size_t)(key - '0'));
    print_text(stdout, render_line(review->arena, number));
    return number;
}

static void apply_fix(Review *review, const Finding *finding)
{
    const Context *context = review->context;
    Request request = *review->request;
    PUSH(review->arena, request.arguments, fingerprint_digits(finding->fingerprint));
    if (finding->choices.len)
        request.choice = pick_choice(review, offered_fixes(review->arena, finding));
    if (finding->choices.len && !request.choice.len)
        return;
    Result result = run_operation(&FIX_OPERATION, context, &request);
    result.notices = (Strs){0}; // The review has the same ones
    if (awaits_answer(&result))
        confirm_change(context, review->keyboard, &result);
    FOR_EACH (notice, result.notices)
        print_diagnostic(context, notice);
    if (result.error.len)
        print_diagnostic(context, result.error);
    if (!result.change)
        return;
    review->fixed += result.change->outcome == OUTCOME_APPLIED;
    print_text(stdout, render(review->arena, &result, S("text"), terminal_look(context, stdout)));
}

// False once the review is over.
static bool decide(Review *review, Finding *finding)
{
    switch (ask(review, offered_fixes(review->arena, finding).len > 0)) {
    case 'x':
        apply_fix(review, finding);
        return true;
    case 'a':
        return ack(review, finding, S(""));
    case 'n':
        return ack_with_note(review, finding);
    case 'f':
        if (finding->fixes.len)
            PUSH(review->arena, review->queued, finding);
        return true;
    case 's':
        return true;
    default:
        return false;
    }
}

void review_findings(const Context *context, const Request *request, Result *result)
{
    Arena *arena = context->arena;
    Findings active = result->report->active;
    size_t count = 0;
    FOR_EACH (finding, active)
        if (finding->severity != SEVERITY_NOTE) // Notes come last
            count++;
    if (!count) {
        print_text(stdout, S("No errors or warnings to review.\n"));
        return;
    }
    Look look = terminal_look(context, stdout);
    Review review = {.arena = arena,
                     .context = context,
                     .request = request,
                     .result = result,
                     .acks.loadout = result->report->loadout,
                     .keyboard = keyboard_open(context->arena)};
    size_t shown = 0;
    for (bool goes_on = true; goes_on && shown < count; shown++) {
        print_text(stdout, render_review_step(arena, result->report, shown, count, look));
        goes_on = decide(&review, active.at[shown]);
    }
    keyboard_close(review.keyboard);
    report_remember_shown(result->report, shown);

    ReviewOutcome outcome = {.script = render_fix_script(arena, review.queued),
                             .queued = review.queued.len,
                             .fixed = review.fixed,
                             .undecided = count - review.fixed - review.queued.len -
                                          review.acks.recorded.len};
    outcome.copied = outcome.script.len && copy_to_clipboard(context, outcome.script);
    print_text(stdout, render_review_summary(arena, &review.acks, outcome, look));
}
