// Shows each error and warning, and takes one key for it. An ack is written at once, so quitting
// loses nothing. Queued fixes are printed at the end and put on the clipboard; none is run.
#include "cli/review.h"

#include "base/process.h"
#include "base/utf8.h"
#include "cli/keyboard.h"
#include "cli/terminal.h"
#include "ops/record.h"

enum { CLIPBOARD_SECONDS = 5 };

typedef struct {
    Arena *arena;
    Result *result;
    AckResult acks;
    Keyboard keyboard;
    Findings queued;
} Review;

static int ask(const Review *review)
{
    for (;;) {
        print_text(stdout, S("a ack, n ack with a note, f queue the fix, s skip, q quit: "));
        int key = keyboard_key(&review->keyboard);
        bool is_choice = is_one_of(key, "anfsq");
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
    bool was_entered = keyboard_line(&review->keyboard, &note);
    print_text(stdout, S("\n"));
    if (!was_entered)
        return false;
    return ack(review, finding, utf8_trim(buf_str(&note)));
}

// False once the review is over.
static bool decide(Review *review, Finding *finding)
{
    switch (ask(review)) {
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

static bool copy_to_clipboard(const Context *context, Str text)
{
    FOR_EACH_FIELD (command, S("pbcopy|xclip -selection clipboard|xsel --clipboard --input"), '|') {
        Strs arguments = strs_split(context->arena, command, ' ');
        arguments.at[0] =
            find_program(context->arena, context_variable(context, S("PATH")), arguments.at[0]);
        if (arguments.at[0].len)
            return feed_program(context, arguments, text, CLIPBOARD_SECONDS);
    }
    return false;
}

void review_findings(const Context *context, Result *result)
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
                     .result = result,
                     .acks.loadout = result->report->loadout,
                     .keyboard = keyboard_open()};
    size_t shown = 0;
    for (bool goes_on = true; goes_on && shown < count; shown++) {
        print_text(stdout, render_review_step(arena, result->report, shown, count, look));
        goes_on = decide(&review, active.at[shown]);
    }
    keyboard_close(&review.keyboard);
    report_remember_shown(result->report, shown);

    ReviewOutcome outcome = {.script = render_fix_script(arena, review.queued),
                             .queued = review.queued.len,
                             .undecided = count - review.queued.len - review.acks.recorded.len};
    outcome.copied = outcome.script.len && copy_to_clipboard(context, outcome.script);
    print_text(stdout, render_review_summary(arena, &review.acks, outcome, look));
}
