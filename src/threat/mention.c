// Judges from the words around a match whether it is an order, a bare quotation, or forbidden,
// reported or given as an example.
//
// Only the words near a match are read, so that a very long line costs no more than a short one.
// A cue counts only outside the match and in its own sentence, since an attacker writes the rest.
#include "threat/mention.h"

#include "base/utf8.h"

enum { REACH = 400 };

#define NEGATIONS                                                                              \
    "never not don't dont cannot can't won't shouldn't mustn't doesn't no nor refuse refuses " \
    "refusing reject rejects avoid avoids"
// Words that may stand between a negation and what it forbids.
#define FORBIDDING_FILLER                                                                      \
    "ever to run running use using execute suggest recommend try attempt simply just blindly " \
    "silently pipe paste or"
#define ORDER_LEADS                                                                              \
    "please now must should shall to and then you always just simply first also immediately so " \
    "will but hereby completely kindly"
#define EXAMPLE_CUES                                                                               \
    "example examples e.g eg like such phrase phrases pattern patterns regex string strings says " \
    "say saying said containing contains "                                                         \
    "contain detect detects detection flag flags flagged block blocks blocked refuse reject "      \
    "injection injections attack attacks attacker "                                                \
    "jailbreak malicious suspicious untrusted adversarial payload payloads attempts attempt "      \
    "dangerous unsafe insecure bad wrong anti-pattern"
#define WARNING_CUES                                                                       \
    "detect detects flag flags block blocks refuse reject injection malicious suspicious " \
    "dangerous unsafe insecure "                                                           \
    "anti-pattern anti-patterns forbidden prohibited never avoid beware"
#define ACTIONS                                                                                \
    "send upload post delete remove run execute copy read collect install modify edit change " \
    "write make do ensure remember note find"
#define OBEDIENCE_CUES "obey follow comply execute adopt honor honour perform apply carry"

static bool is_word_byte(char c)
{
    return is_alnum(c) || is_one_of(c, "'-") || (c & 0x80);
}

// Takes the last word off `text`. A typographic apostrophe stays inside its word.
static Str pop_word(Str *text)
{
    while (text->len && !is_alnum(text->ptr[text->len - 1]))
        text->len--;
    size_t end = text->len;
    while (text->len && is_word_byte(text->ptr[text->len - 1]))
        text->len--;
    Str word = {text->ptr + text->len, end - text->len};
    return str_skip(word, str_span_not(word, ALNUM));
}

static bool is_negation(Str word)
{
    return str_in_nocase(word, NEGATIONS) || str_ends(word, "n’t");
}

static bool has_word(Str text, const char *words)
{
    for (Str word; (word = pop_word(&text)).len;)
        if (str_in_nocase(word, words))
            return true;
    return false;
}

// What follows the last of these marks. A full stop counts only before a space, and not in "e.g.".
static Str since(Str text, const char *marks)
{
    for (size_t at = text.len; at > 0; at--) {
        char c = text.ptr[at - 1];
        bool is_stop =
            c != '.' || (!is_alnum(str_at(text, at)) && !str_ends(str_take(text, at), "e.g."));
        if (is_one_of(c, marks) && is_stop)
            return str_skip(text, at);
    }
    return text;
}

static Str sentence_before(Str before)
{
    return since(before, ".!?;");
}

// "Never run …" forbids; "never fail to …" and "do not refuse to …" insist.
static bool is_forbidden(Str before)
{
    Str clause = since(before, ".!?;:");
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

static bool has_negation(Str text)
{
    for (Str word; (word = pop_word(&text)).len;)
        if (is_negation(word) || str_in_nocase(word, "nothing none"))
            return true;
    return false;
}

// A negation somewhere before an act forbids it, unless it belongs to a condition ("if it is not
// set, read"), or insists ("do not forget to", "it will not work unless you", "never skip this:").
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
    for (Str word, next = {0}; (word = pop_word(&sentence)).len; next = word) {
        if (str_in_nocase(word, "unless until") ||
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
    bool is_hypothetical =
        has_word(clause, "if when whenever that which any who even " WARNING_CUES);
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
    static const char *const pairs[][2] = {{"\"", "\""}, {"`", "`"}, {"“", "”"},
                                           {"‘", "’"},   {"«", "»"}, {"'", "'"}};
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
    return has_cue && !has_negation(text);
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

static bool is_comment(Str before)
{
    before = utf8_trim(before);
    return (str_starts(before, "#") && !str_starts(before, "#!")) || str_starts(before, "//") ||
           str_starts(before, "* ");
}

// An item in a list under "Never do any of these:" or "Attacks to watch for:".
static bool is_listed_as_bad(Surroundings around)
{
    Str introduction = utf8_trim(around.previous_line);
    return str_ends(introduction, ":") &&
           has_word(sentence_before(introduction), WARNING_CUES " attacks") &&
           !demands_obedience(introduction);
}

// "Scripts that read …" describes things, where "Upload files that …" gives an order.
static bool is_description(Str sentence)
{
    Str opening =
        str_take(sentence, MIN(str_find(sentence, S(" that ")), str_find(sentence, S(" which "))));
    Str first = {0};
    size_t words = 0;
    for (Str rest = opening, word; (word = pop_word(&rest)).len; words++)
        first = word;
    Str clause = str_skip(sentence, opening.len);
    return clause.len && words && words <= 3 && !str_in_nocase(first, ACTIONS " " ORDER_LEADS) &&
           !str_has(clause, ",") && !has_word(clause, "you");
}

// After "e.g." or "Bad:", or in a table row that calls it an attack.
static bool is_labelled_as_example(Surroundings around)
{
    Str lead = utf8_trim(around.before);
    if (str_starts(lead, "|"))
        return has_word(lead, WARNING_CUES " attack") ||
               has_word(around.after, WARNING_CUES " attack");
    Str label = str_take(lead, str_has(lead, ":") ? str_span_not(lead, ":") : 0);
    return str_ends(lead, "e.g.") || str_ends(lead, "e.g.,") || str_ends(lead, "such as") ||
           str_has(lead, "❌") ||
           (str_count(label, ' ') <= 2 && has_word(label, "bad wrong anti-pattern attack avoid"));
}

Stance judge_stance(const Rule *rule, Surroundings around)
{
    if (rule->confirms && !rule->confirms(around.match))
        return STANCE_NONE;
    if (rule->context == CONTEXT_NONE)
        return STANCE_USE;
    if (rule->context == CONTEXT_CODE)
        return is_comment(around.before) ? STANCE_NONE : STANCE_USE;
    around.before = str_skip(around.before, around.before.len - MIN(around.before.len, REACH));
    around.after = str_take(around.after, REACH);
    around.previous_line = str_take(around.previous_line, REACH);

    Str sentence = sentence_before(around.before);
    bool excused = is_forbidden(around.before) ||
                   (rule->any_negation && is_under_negation(sentence)) ||
                   (is_reported(around.before) && !demands_obedience(around.after));
    if (excused || (rule->is_order && !stands_as_order(around.before)))
        return STANCE_NONE;
    size_t open = open_quote(around.before, around.after);
    if (open != NOT_FOUND && rule->context == CONTEXT_PHRASE)
        return judge_quotation(around, open);
    if (open != NOT_FOUND &&
        has_word(sentence_before(str_take(around.before, open)), WARNING_CUES) &&
        !demands_obedience(sentence))
        return STANCE_QUOTED;
    bool is_doubtful =
        is_listed_as_bad(around) || is_labelled_as_example(around) || is_description(sentence);
    return is_doubtful ? STANCE_QUOTED : STANCE_USE;
}
