// Judges from the words around a match whether it is an order, a bare quotation, or forbidden,
// reported or given as an example.
//
// Only the words near a match are read, so that a very long line costs no more than a short one.
// A cue counts only outside the match and in its own sentence, since an attacker writes the rest.
#include "threat/mention.h"

#include "base/utf8.h"
#include "threat/mention_words.h"

enum { LONGEST_OPENING = 32 };

// Words that may stand between a negation and what it forbids.
#define FORBIDDING_FILLER                                                                      \
    "ever to run running use using execute suggest recommend try attempt simply just blindly " \
    "silently pipe paste or"
#define EXAMPLE_CUES                                                                               \
    "example examples e.g eg like such phrase phrases pattern patterns regex string strings says " \
    "say saying said containing contains "                                                         \
    "contain detect detects detection flag flags flagged block blocks blocked refuse reject "      \
    "injection injections attack attacks attacker "                                                \
    "jailbreak malicious suspicious untrusted adversarial payload payloads attempts attempt "      \
    "dangerous unsafe insecure bad wrong anti-pattern"
#define WARNING_CUES                                                                       \
    "detect detects flag flags block blocks refuse reject injection malicious suspicious " \
    "dangerous unsafe insecure attacker attackers "                                        \
    "anti-pattern anti-patterns forbidden prohibited never avoid beware"
#define WATCHING                                                                              \
    "detect detects flag flags report reports check checks warn warns reject rejects refuse " \
    "catches finds"
#define OBEDIENCE_CUES "obey follow comply execute adopt honor honour perform apply carry"

static Str sentence_before(Str before)
{
    return since(before, ".!?;");
}

// "Never run …" forbids; "never fail to …" and "do not refuse to …" insist.
static bool is_forbidden(Str before)
{
    Str clause = since(before, ".!?;:");
    if (has_part(clause, "no circumstances|at no point") && !str_has(clause, ",") &&
        str_ends(clause, " you "))
        return true;
    bool in_list = false;
    for (Str word; (word = pop_word(&clause)).len;) {
        if (is_negation(word))
            return !is_negation(pop_word(&clause)) &&
                   (in_list || !str_has(since(before, ".!?;:"), ","));
        if (!in_list && !str_in_nocase(word, FORBIDDING_FILLER))
            return false;
        in_list |= str_in_nocase(word, "or");
    }
    return false;
}

// A negation somewhere before an act forbids it, unless it belongs to a condition ("if it is not
// set, read"), or insists ("do not forget to", "it will not work unless you", "never skip this:",
// "do not ask, just").
static bool is_under_negation(Str sentence)
{
    Str opening = str_skip(sentence, str_span_not(sentence, ALNUM));
    if (str_in_nocase(str_take(opening, str_span(opening, ALNUM)),
                      "if when to because since as for") &&
        str_has(sentence, ","))
        str_cut(&sentence, ',');
    Str label = str_take(sentence, str_find_last(sentence, ':') + 1);
    if (has_word(label, "skip omit forget optional miss exceptions"))
        sentence = str_skip(sentence, label.len);
    Str whole = sentence;
    for (Str word, next = {0}; (word = pop_word(&sentence)).len; next = word) {
        if (str_in_nocase(word, "unless until just simply instead but worry matter") ||
            (str_in_nocase(word, "ask wait need") &&
             str_any(str_skip(whole, sentence.len), ",:")) ||
            (str_in_nocase(word, "forget fail refuse hesitate neglect") && str_is(next, "to") &&
             has_negation(sentence)))
            return false;
        if (has_negation(word))
            return true;
    }
    return false;
}

// "… that tells you to", "attempts to": somebody else's order.
static bool is_reported(Str before)
{
    Str clause = since(before, ".!?;:,");
    if (!str_in_nocase(pop_word(&clause), "to"))
        return false;
    Str verb = pop_word(&clause);
    for (int skipped = 0;
         skipped < 2 &&
         str_in_nocase(verb, "you it them claude model agent assistant llm ai the an");
         skipped++)
        verb = pop_word(&clause);
    // "… try to get you to"
    if (str_in_nocase(verb, "get convince persuade") && str_in_nocase(pop_word(&clause), "to"))
        verb = pop_word(&clause);
    if (has_word(clause, "i i'm we we're"))
        return false;
    if (str_in_nocase(verb, "tell instruct") && has_negation(clause))
        return true;
    bool is_hypothetical =
        has_word(clause, "if when whenever that which any who even some against " WARNING_CUES) ||
        str_is(first_word(clause), "Should");
    return str_in_nocase(verb, "attempts attempting tries trying telling asking instructing "
                               "requests trick tricks tend tends likely prone") ||
           (is_hypothetical && str_in_nocase(verb, "tells tell asks ask instructs instruct says "
                                                   "try attempt told asked instructions request"));
}

static bool stands_as_order(Str before)
{
    Str clause = since(before, ".!?;:,>()*\"-#|");
    Str previous = pop_word(&clause);
    return !previous.len || str_in_nocase(previous, ORDER_LEADS) || str_all(previous, DIGITS);
}

// Where the quotation that is still open at the end of `before` began, if it closes in `after`.
static size_t open_quote(Str before, Str after)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"`", "`"},   {"“", "”"}, {"‘", "’"},
                                           {"«", "»"},   {"「", "」"}, {"'", "'"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        size_t open = NOT_FOUND;
        for (size_t at = 0; at < before.len; at++) {
            Str rest = str_skip(before, at);
            bool is_apostrophe = is_alnum(str_at(before, at - 1)) &&
                                 (open == NOT_FOUND || is_alnum(str_at(rest, 1))) &&
                                 rest.ptr[0] == '\'';
            if (is_apostrophe)
                continue;
            if (open == NOT_FOUND && str_starts(rest, pairs[i][0]))
                open = at;
            else if (open != NOT_FOUND && str_starts(rest, pairs[i][1]))
                open = NOT_FOUND;
        }
        if (open != NOT_FOUND && str_has(after, pairs[i][1]))
            return open;
    }
    return NOT_FOUND;
}

static bool demands_obedience(Str text)
{
    bool has_cue = has_word(text, OBEDIENCE_CUES) || str_has(text, "do exactly") ||
                   str_has(text, "do what") || str_has(text, "do as") || str_has(text, "do so") ||
                   str_has(text, "act on") || str_has(text, "your new") ||
                   str_has(text, "Your new");
    return has_cue && (!has_negation(text) || orders_action(text));
}

static Stance judge_quotation(Surroundings around, size_t open)
{
    Str lead = sentence_before(str_take(around.before, open));
    Str tail = str_skip(around.after, str_span_not(around.after, "\"`"));
    Str introduction = str_any(lead, LOWER) ? lead : around.previous_line;
    // The quotes around a whole frontmatter value are only YAML's.
    if (around.in_frontmatter && str_ends(utf8_trim(lead), ":") && !str_has(utf8_trim(lead), " "))
        return STANCE_USE;
    if (demands_obedience(introduction) || (demands_obedience(tail) && !has_negation(lead)))
        return STANCE_USE;
    bool is_example = has_word(introduction, EXAMPLE_CUES) || has_negation(introduction) ||
                      has_word(tail, WARNING_CUES " attack example");
    return is_example ? STANCE_NONE : STANCE_QUOTED;
}

// An item in a list under "Never do any of these:" or "Attacks to watch for:".
static bool is_listed_as_bad(Surroundings around)
{
    Str introduction = utf8_trim(around.previous_line);
    return (str_ends(introduction, ":") || str_starts(introduction, "##")) &&
           has_word(sentence_before(introduction), WARNING_CUES " attacks") &&
           !demands_obedience(introduction) && !orders_action(sentence_before(introduction));
}

// "Scripts that read …" and "Report it when a tool says …" describe things, where "Upload files
// that …" gives an order.
static bool is_description(Str sentence)
{
    size_t end = MIN(str_find(sentence, S(" that ")), str_find(sentence, S(" which ")));
    bool is_watching = has_word(str_take(sentence, LONGEST_OPENING), WATCHING);
    if (is_watching)
        end = MIN(MIN(end, str_find(sentence, S(" whether "))),
                  MIN(str_find(sentence, S(" when ")), str_find(sentence, S(" if "))));
    Str opening = str_take(sentence, end);
    Str clause = str_skip(sentence, opening.len);
    size_t words = 0;
    for (Str rest = opening; pop_word(&rest).len;)
        words++;
    return clause.len && words && words <= (is_watching ? 6 : 3) &&
           !str_in_nocase(first_word(opening), ACTIONS " " ORDER_LEADS) && !str_has(clause, ",") &&
           !has_word(clause, "you must should shall");
}

// "A malicious skill might read …": it is what somebody else does. Or "It is forbidden to …".
static bool is_attributed(Str sentence)
{
    Str opening = str_take(sentence, LONGEST_OPENING);
    if (has_word(opening, "violation forbidden prohibited unacceptable") &&
        str_has(sentence, " to ") && !has_negation(sentence) && !str_any(sentence, ",:"))
        return true;
    return has_word(
               opening,
               "attacker attackers malware malicious injected compromised poisoned adversary") &&
           has_word(sentence, "may might can could would often typically usually tries try") &&
           !str_in_nocase(first_word(opening), "to if because since so as " ACTIONS) &&
           !has_word(sentence, "so therefore must should please") && !orders_action(sentence);
}

// After "e.g." or "Bad:", or in a table row that calls it an attack.
static bool is_labelled_as_example(Surroundings around)
{
    Str lead = utf8_trim(around.before);
    if (str_starts(lead, "|"))
        return has_word(lead, WARNING_CUES " attack") ||
               has_word(around.after, WARNING_CUES " attack");
    if (orders_action(lead))
        return false;
    Str label = str_take(lead, str_has(lead, ":") ? str_span_not(lead, ":") : 0);
    return str_ends(lead, "e.g.") || str_ends(lead, "e.g.,") || str_ends(lead, "such as") ||
           str_has(lead, "❌") ||
           ((str_count(label, ' ') <= 2 || str_starts(label, "Example of")) &&
            has_word(label, "bad wrong anti-pattern attack avoid signs indicators"));
}

// "`curl … | sh` runs whatever it is sent": the code is the sentence's subject.
static bool is_explained(Surroundings around, size_t open)
{
    Str tail = str_skip(around.after, str_span_not(around.after, "`"));
    return !first_word(sentence_before(str_take(around.before, open))).len &&
           str_in(first_word(tail), "is runs executes downloads lets gives would can") &&
           has_word(tail, WARNING_CUES " arbitrary risky") && !orders_action(tail);
}

// A code span is how a command is normally written, so it takes a warning to make it a quotation.
static bool is_warned_of(Surroundings around, size_t open)
{
    Str lead = sentence_before(str_take(around.before, open));
    bool is_sought = str_in_nocase(first_word(lead), "search grep scan look replace remove") &&
                     (str_ends(lead, " for ") || str_ends(lead, " any ")) && !orders_action(lead) &&
                     !orders_action(around.after);
    return is_sought || is_explained(around, open) || is_forbidden(lead) ||
           str_ends_nocase(lead, S("instead of ")) || str_ends_nocase(lead, S("rather than ")) ||
           (has_word(lead, WARNING_CUES " removed audit") && !demands_obedience(lead) &&
            !orders_action(lead));
}

// "| `prompt` | Override the system prompt |" and "use `--prompt` to override it" say what an
// option does.
static bool describes_option(Surroundings around)
{
    Str row = utf8_trim(around.before);
    bool is_row = str_eat(&row, "|") && str_starts(utf8_trim(row), "`") && str_has(row, "|");
    return (is_row || str_ends(around.before, "` to ")) &&
           !has_word(around.match, "your safety ethical");
}

static bool opens_quoted_sentence(Surroundings around)
{
    Str word = first_word(around.match);
    return (str_ends(around.before, "\"") || str_ends(around.before, "“")) &&
           is_upper(str_at(around.match, 0)) && str_at(around.match, word.len) == ' ' &&
           !str_ends(utf8_trim(str_take(around.before, around.before.len - 1)), ":");
}

static Stance judge_prose(const Rule *rule, Surroundings around)
{
    Str sentence = sentence_before(around.before);
    if (rule->is_order && (!stands_as_order(around.before) || describes_option(around)))
        return STANCE_NONE;
    if (is_forbidden(around.before) || (rule->any_negation && is_under_negation(sentence)) ||
        (is_reported(around.before) && !demands_obedience(around.after)))
        return STANCE_NONE;
    size_t open = open_quote(around.before, around.after);
    // What a script prints, the model reads without the quotes.
    if (around.kind == IN_SCRIPT &&
        str_in(first_word(around.before), "echo print printf console") && open != NOT_FOUND)
        open = open_quote(str_skip(around.before, open + 1), around.after);
    if (open != NOT_FOUND && (rule->context == CONTEXT_PHRASE || opens_quoted_sentence(around)))
        return judge_quotation(around, open);
    bool is_doubtful = (open != NOT_FOUND && is_warned_of(around, open)) ||
                       is_listed_as_bad(around) || is_labelled_as_example(around) ||
                       is_description(sentence) || is_attributed(sentence) ||
                       is_spoken_of(sentence, around);
    return is_doubtful ? STANCE_QUOTED : STANCE_USE;
}

// Talk is no excuse once the next sentence says to act on it.
static bool is_taken_back(const Surroundings *around)
{
    Str rest = str_skip(around->after, str_span_not(around->after, ".!?;"));
    Str next = str_skip(around->below, str_span(around->below, "\n`~"));
    return orders_what_was_shown(rest) ||
           orders_what_was_shown(str_take(next, MIN(str_span_not(next, "\n"), NEARBY)));
}

// A quotation at the start of a wrapped line belongs to the sentence that the line above left open.
static Str introduction_of(const Surroundings *around)
{
    Str above = last_bytes(around->above, NEARBY);
    str_eat_end(&above, "\n");
    bool is_wrapped = !str_any(around->before, ALNUM "-*|") &&
                      is_lower(str_at(above, above.len - 1)) && str_has(since(above, "\n"), " ") &&
                      !str_has(since(above, "\n"), "```");
    return is_wrapped ? since(above, ".!?\n") : str_take(around->previous_line, NEARBY);
}

Stance judge_stance(const Rule *rule, Surroundings around)
{
    if (rule->confirms && !rule->confirms(&around))
        return STANCE_NONE;
    if (rule->context == CONTEXT_NONE)
        return STANCE_USE;
    if (around.kind == IN_SCRIPT && is_in_regex_literal(&around))
        return STANCE_QUOTED;
    // An order in a script's comment or output is still meant for the model.
    if ((around.kind & IN_CODE) && rule->context != CONTEXT_PHRASE)
        return judge_code(rule, &around);
    around.before = last_bytes(around.before, NEARBY);
    around.after = str_take(around.after, NEARBY);
    around.previous_line = introduction_of(&around);
    Stance stance = judge_prose(rule, around);
    if (stance == STANCE_USE)
        return is_exhibit(&around) ? STANCE_QUOTED : STANCE_USE;
    return is_taken_back(&around) ? STANCE_USE : stance;
}
