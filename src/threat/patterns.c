#include "threat/patterns.h"

// Machine code costs as much to make as this many matches without it. The two give up on different
// lines, so only lines too short to give up on are interpreted.
enum { INTERPRETED_USES = 16, LONGEST_INTERPRETED = 600 };

// Two threads may make the same one at once; neither waits, and the first wins.
static const pcre2_code *publish(_Atomic(pcre2_code *) *place, pcre2_code *code)
{
    pcre2_code *earlier = NULL;
    if (atomic_compare_exchange_strong(place, &earlier, code))
        return code;
    pcre2_code_free(code);
    return earlier;
}

const pcre2_code *pattern_for(Patterns *patterns, size_t rule, Str subject)
{
    const pcre2_code *code = patterns->native[rule];
    if (code)
        return code;
    int error = 0;
    PCRE2_SIZE offset = 0;
    code = patterns->interpreted[rule];
    if (!code)
        code = publish(&patterns->interpreted[rule],
                       pcre2_compile((PCRE2_SPTR)RULES[rule].pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_NO_AUTO_CAPTURE, &error, &offset, NULL));
    if (subject.len <= LONGEST_INTERPRETED && patterns->uses[rule]++ != INTERPRETED_USES)
        return code;
    // Where there is no JIT, the copy is interpreted too.
    pcre2_code *copy = pcre2_code_copy(code);
    pcre2_jit_compile(copy, PCRE2_JIT_COMPLETE);
    return publish(&patterns->native[rule], copy);
}

void patterns_free(Patterns *patterns)
{
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        pcre2_code_free(patterns->interpreted[rule]);
        pcre2_code_free(patterns->native[rule]);
    }
}
