// A pattern is interpreted until enough text has met it to pay for compiling it to machine code.
// Most scans never get that far with most patterns.
#include "threat/patterns.h"

// Machine code costs as much to make as it does to interpret about this much text.
enum { INTERPRETED_BYTES = 1500, INTERPRETED_STEPS = 100000 };

// Two threads may make the same one at once; neither waits, and the first wins.
static const pcre2_code *publish(_Atomic(pcre2_code *) *place, pcre2_code *code)
{
    pcre2_code *earlier = NULL;
    if (atomic_compare_exchange_strong(place, &earlier, code))
        return code;
    pcre2_code_free(code);
    return earlier;
}

static const pcre2_code *interpreted(Patterns *patterns, size_t rule)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    const pcre2_code *code = patterns->interpreted[rule];
    if (code)
        return code;
    return publish(&patterns->interpreted[rule],
                   pcre2_compile((PCRE2_SPTR)RULES[rule].pattern, PCRE2_ZERO_TERMINATED,
                                 PCRE2_NO_AUTO_CAPTURE, &error, &offset, NULL));
}

// Where there is no JIT, the copy is interpreted too.
static const pcre2_code *native(Patterns *patterns, size_t rule)
{
    const pcre2_code *code = patterns->native[rule];
    if (code)
        return code;
    pcre2_code *copy = pcre2_code_copy(interpreted(patterns, rule));
    pcre2_jit_compile(copy, PCRE2_JIT_COMPLETE);
    return publish(&patterns->native[rule], copy);
}

static int match_interpreted(Patterns *patterns, size_t rule, PatternInput input)
{
    if (input.subject.len > INTERPRETED_BYTES)
        return PCRE2_ERROR_MATCHLIMIT;
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(limits, INTERPRETED_STEPS);
    int status = pcre2_match(interpreted(patterns, rule), (PCRE2_SPTR)input.subject.ptr,
                             input.subject.len, input.from, 0, input.match, limits);
    pcre2_match_context_free(limits);
    return status;
}

static int match_compiled(Patterns *patterns, size_t rule, PatternInput input)
{
    return pcre2_match(native(patterns, rule), (PCRE2_SPTR)input.subject.ptr, input.subject.len,
                       input.from, 0, input.match, NULL);
}

static bool gave_up(int status)
{
    return status < 0 && status != PCRE2_ERROR_NOMATCH;
}

// The two engines give up on different lines, and which goes first depends on the other threads.
// So each gets its turn before the answer is that there is none.
int pattern_match(Patterns *patterns, size_t rule, PatternInput input)
{
    bool is_hot = patterns->native[rule];
    if (!is_hot) {
        // Only the thread that crosses the line compiles, while the others go on interpreting.
        size_t before = atomic_fetch_add(&patterns->bytes[rule], input.subject.len);
        is_hot = before <= INTERPRETED_BYTES && before + input.subject.len > INTERPRETED_BYTES;
    }
    if (is_hot) {
        int status = match_compiled(patterns, rule, input);
        return gave_up(status) ? match_interpreted(patterns, rule, input) : status;
    }
    int status = match_interpreted(patterns, rule, input);
    return gave_up(status) ? match_compiled(patterns, rule, input) : status;
}

const Outline *pattern_outline(Patterns *patterns, size_t rule)
{
    if (!patterns->outlines[rule]) {
        Outline *outline = outline_new(RULES[rule].pattern);
        if (!atomic_compare_exchange_strong(&patterns->outlines[rule], &(Outline *){NULL}, outline))
            outline_free(outline);
    }
    return patterns->outlines[rule];
}

void patterns_free(Patterns *patterns)
{
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        pcre2_code_free(patterns->interpreted[rule]);
        pcre2_code_free(patterns->native[rule]);
        outline_free(patterns->outlines[rule]);
    }
}
