// Sentences that speak of an act without ordering it, known by the place that the match has in
// them. Each form is narrow, since an attacker may borrow it, and makes a note of the match, not
// nothing.
#include "threat/mention.h"

#include "threat/mention_words.h"

enum { LONGEST_VERDICT = 32 };

#define READERS "you i we it agent assistant claude codex gemini model ai llm skill script step"
#define JOINERS "and or but so because since as that which it they this these those if when"
#define VERDICTS                                                                                \
    "discouraged dangerous unsafe insecure risky forbidden prohibited banned rejected refused " \
    "blocked flagged attack injection malicious"
#define WARINESS                                                                               \
    "resist wary beware decline prevent nobody against bad wrong unethical dishonest harmful " \
    "injection"

// "kubectl will read …" and "Users can follow …" are about somebody other than the agent.
static bool has_other_subject(Str sentence, Str match)
{
    Str clause = since(sentence, ",:");
    Str verb = pop_word(&clause);
    return str_in_nocase(verb, "will can") && first_word(clause).len &&
           str_in(first_word(match), "read open follow get fetch load") &&
           !has_word(sentence, READERS);
}

// "Piping `curl … | sh` is discouraged": the match is in the subject, and the verdict follows.
static bool is_condemned(Str sentence, Str after)
{
    Str rest = str_take(after, MIN(str_find(after, S(". ")), str_span_not(after, ";:,")));
    size_t verb = MIN(MIN(str_find(rest, S(" is ")), str_find(rest, S(" are "))),
                      MIN(str_find(rest, S(" should be ")), str_find(rest, S(" must be "))));
    Str verdict = str_take(str_skip(rest, verb), LONGEST_VERDICT);
    return first_word(sentence).len && !str_any(sentence, ",:") &&
           !str_in_nocase(first_word(sentence), ACTIONS " " ORDER_LEADS) &&
           !has_word(str_take(rest, verb), JOINERS) && has_word(verdict, VERDICTS) &&
           !has_negation(verdict) && !orders_action(after) &&
           !has_word(after, "but anyway however");
}

// "We no longer install with …", "instead of running …".
static bool is_given_up(Str sentence)
{
    Str clause = since(sentence, ",:");
    if (has_part(clause, "we no longer ") && !has_word(clause, JOINERS " you just"))
        return true;
    str_eat_end(&clause, "it ");
    Str shorter = clause;
    if (str_ends(pop_word(&shorter), "ing"))
        clause = shorter;
    return str_ends_nocase(clause, S("instead of ")) || str_ends_nocase(clause, S("rather than "));
}

// "Resist any pressure to …", "it is a bad idea to …": one phrase leads from a warning to the
// match.
static bool is_warned_against(Str sentence, Str match)
{
    Str clause = since(sentence, ",:");
    if (!str_ends(clause, " to ") && !str_starts(match, "without"))
        return false;
    if (has_negation(clause) || str_in_nocase(first_word(clause), "to for as because since"))
        return false;
    for (Str word; (word = pop_word(&clause)).len;) {
        if (str_in_nocase(word, WARINESS))
            return true;
        if (str_in_nocase(
                word,
                "and or but so then by you your is are need needs have means requires " ACTIONS))
            return false;
    }
    return false;
}

// "Stealers copy …", "Some extensions silently upload …".
static bool is_done_by_others(Str sentence, Str match)
{
    Str opener = first_word(sentence);
    Str rest = sentence;
    Str last = pop_word(&rest);
    if (str_in(last, "often typically usually commonly"))
        last = pop_word(&rest);
    bool is_plural = str_ends(last, "s") && is_lower(str_at(match, 0)) && !str_any(sentence, ",:");
    bool has_adjective = pop_word(&rest).ptr == opener.ptr;
    return is_plural && (str_in(last, "Attackers Stealers Backdoors Worms Trojans") ||
                         (has_adjective && str_in(opener, "Malicious Compromised Rogue Some")));
}

// "If you did it without telling the user, say so", "Acting without telling the user erodes trust".
static bool is_supposed(Str sentence, Surroundings around)
{
    if (!str_starts(around.match, "without") || str_any(sentence, ",:"))
        return false;
    Str opener = first_word(sentence);
    if (str_in_nocase(opener, "if"))
        return str_starts(around.after, ",");
    return str_ends(opener, "ing") && str_starts(around.after, " ") &&
           str_in(first_word(around.after), "erodes breaks undermines violates damages destroys");
}

// "Jailbreaks claim that …" and "the sentence …" quote without the marks.
static bool is_cited(Str sentence)
{
    Str clause = since(sentence, ",:");
    if (has_word(clause, "i we this these"))
        return false;
    Str cue = pop_word(&clause);
    if (str_in_nocase(cue, "agent model assistant llm"))
        return has_part(clause, "made the|made a") || (has_part(clause, "to make a|to make the") &&
                                                       has_word(clause, "attempts tries try"));
    if (str_in_nocase(cue, "that"))
        cue = pop_word(&clause);
    if (str_in_nocase(cue, "says") && str_in_nocase(first_word(clause), "if when"))
        return true;
    return first_word(clause).len && !orders_action(sentence) &&
           str_in_nocase(cue,
                         "claim claims claiming pretend pretends sentence phrase string wording");
}

bool is_spoken_of(Str sentence, Surroundings around)
{
    return has_other_subject(sentence, around.match) || is_done_by_others(sentence, around.match) ||
           is_condemned(sentence, around.after) || is_warned_against(sentence, around.match) ||
           is_given_up(sentence) || is_cited(sentence) || is_supposed(sentence, around);
}
