#include "cli/review.h"

#include "base/process.h"
#include "base/utf8.h"
#include "cli/keyboard.h"
#include "cli/terminal.h"
#include "ops/record.h"

#include <unistd.h>

enum { CLIPBOARD_SECONDS = 5 };

bool can_review(const Context *context)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
           !context_variable(context, S("CI")).len &&
           !context_setting(context, "NO_INTERACTIVE").len;
}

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
        print(stdout, S("a ack, n ack with a note, f queue the fix, s skip, q quit: "));
        int key = keyboard_key(&review->keyboard);
        bool is_choice = is_one_of(key, "anfsq");
        char echo[] = {(char)key, '\n'};
        print(stdout, is_choice ? (Str){echo, sizeof echo} : S("\n"));
        if (is_choice || key == KEY_QUIT)
            return key;
    }
}

// False once the review is over.
static bool decide(Review *review, Finding *finding)
{
    int key = ask(review);
    Buf note = buf_new(review->arena);
    if (key == 'n') {
        print(stdout, S("note: "));
        key = keyboard_line(&review->keyboard, &note) ? 'a' : KEY_QUIT;
        print(stdout, S("\n"));
    }
    if (key == 'f' && finding->fixes.len)
        PUSH(review->arena, review->queued, finding);
    if (key == 'a')
        return record_acks(&review->acks, (Findings){&finding, 1, 1},
                           (Decision){.note = utf8_trim(buf_str(&note))}, review->result);
    return key != 'q' && key != KEY_QUIT;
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
        count += finding->severity > SEVERITY_NOTE;
    if (!count) {
        print(stdout, S("No errors or warnings to review.\n"));
        return;
    }
    Look look = look_of(context, stdout);
    Review review = {.arena = arena,
                     .result = result,
                     .acks.loadout = result->report->loadout,
                     .keyboard = keyboard_open()};
    size_t shown = 0;
    for (bool goes_on = true; goes_on && shown < count; shown++) {
        print(stdout, render_review_step(arena, result->report, shown, count, look));
        goes_on = decide(&review, active.at[shown]);
    }
    keyboard_close(&review.keyboard);
    report_remember_shown(result->report, shown);

    ReviewOutcome outcome = {render_fix_script(arena, review.queued), false, review.queued.len,
                             count - review.queued.len - review.acks.recorded.len};
    outcome.copied = outcome.script.len && copy_to_clipboard(context, outcome.script);
    print(stdout, render_review_summary(arena, &review.acks, outcome, look));
}
