// Code can talk too: in a comment, a message, a search pattern, or a list of what to leave out.
// Each of these stops counting as talk once something on its line could run it or act on it.
#include "threat/mention.h"

#include "base/utf8.h"
#include "threat/mention_words.h"

enum { LIST_LINES = 40, FEWEST_WORDS = 4 };

#define PRINTERS "echo printf print puts console log logger logging warn die error info raise throw"
#define RUNNERS "system|exec|eval|popen|spawn|subprocess|run(|-c |ssh |xargs"
#define TURNS_AWAY "continue|raise |throw |return false|exit|refus"
#define REFUSALS \
    "deny|denied|block|exclu|ignore|skip|forbid|refus|reject|protected|redact|sensitive"

// The string literal that a match lies in, cut in two at the match.
typedef struct {
    Str lead, head, tail, rest; // Before the opening quote, inside, inside, after the closing one
    bool is_inside, is_comment;
} Literal;

static Literal find_literal(Str before, Str after)
{
    char quote = 0;
    size_t open = 0;
    for (size_t at = 0; at < before.len; at++) {
        char c = before.ptr[at];
        if (c == '\\') {
            at++;
        } else if (!quote && c == '#' && str_at(before, at - 1) == ' ' &&
                   str_at(before, at + 1) == ' ') {
            return (Literal){.is_comment = true};
        } else if (!quote && is_one_of(c, "\"'")) {
            quote = c;
            open = at;
        } else if (c == quote) {
            quote = 0;
        }
    }
    if (!quote)
        return (Literal){0};
    Str tail = str_cut(&after, quote);
    return (Literal){.lead = str_take(before, open),
                     .head = str_skip(before, open + 1),
                     .tail = tail,
                     .rest = after,
                     .is_inside = true};
}

static bool starts_comment(Str before)
{
    before = utf8_trim(before);
    return (str_starts(before, "#") && !str_starts(before, "#!")) || str_starts(before, "//") ||
           str_starts(before, "* ");
}

// Text for people, which nothing expands, runs or saves.
static bool is_message(Literal literal, Str match)
{
    bool is_live = str_starts(match, "$") || has_part(literal.head, "$(|`|{open|;|&&") ||
                   has_part(literal.lead, RUNNERS "|$(|open(|read");
    bool is_passed_on =
        str_has(literal.rest, "|") || (str_has(literal.rest, ">") && !str_has(literal.rest, ">&2"));
    bool is_sentence = is_upper(str_at(literal.head, 0)) && is_lower(str_at(literal.head, 1)) &&
                       !str_has(first_word(literal.head), "-") && !str_any(literal.head, "-=") &&
                       str_count(literal.head, ' ') + str_count(literal.tail, ' ') >= FEWEST_WORDS;
    bool is_printed = str_in_nocase(first_word(since(literal.lead, ";&|{")), PRINTERS);
    return !is_live && !is_passed_on && (is_printed || is_sentence);
}

static bool is_search_pattern(Literal literal, Str match)
{
    const char *syntax = "\\b|\\s|(?|.*|\\.";
    bool has_syntax = has_part(literal.head, syntax) || has_part(literal.tail, syntax);
    bool has_choice = str_has(literal.head, "|") || str_has(literal.tail, "|");
    bool is_searched_for =
        has_part(literal.lead, "re.|regex|grep ") || str_ends(literal.lead, " r");
    return ((has_syntax && (has_choice || has_part(literal.lead, "re.|regex"))) ||
            (is_searched_for && str_has(match, " .*"))) &&
           !has_part(literal.lead, "find |walk|glob|system|popen|subprocess|eval|sh -c") &&
           !has_part(literal.head, "$(|`") && !has_part(literal.rest, "xargs|while |tar |curl");
}

// `[/curl .* | sh/i, …]`. The slash is right before the match, so that no shell would run it.
bool is_in_regex_literal(const Surroundings *around)
{
    Str lead = around->before;
    str_eat_end(&lead, "\\b");
    return str_eat_end(&lead, "/") &&
           (str_ends(lead, "[") || str_ends(lead, ", ") || str_ends(lead, " = ")) &&
           has_part(str_take(around->after, NEARBY), "/i|/g|/,|/;|/]");
}

static bool is_excluded(Str before)
{
    // These take a list, which lasts to the end of the command or the call.
    Str command = since(before, ";&|)");
    if (str_has(command, "ignore_patterns(") ||
        (str_has(command, "zip ") && str_has(command, " -x ")))
        return true;
    while (before.len && !is_one_of(before.ptr[before.len - 1], " ="))
        before.len--;
    Str option = last_bytes(before, strlen("--exclude-dir= "));
    return has_part(option, "--exclude |--exclude-dir |--ignore |! -name |! -path |-not -name |"
                            "-not -path |grep -v ") ||
           str_ends(before, "--exclude=") || str_ends(before, "--exclude-dir=");
}

// The name that the list around the match is assigned to.
static Str list_name(const Surroundings *around)
{
    Str line = around->before;
    Str above = last_bytes(around->above, 4 * (size_t)NEARBY);
    for (int i = 0; i < LIST_LINES && is_one_of(str_at(utf8_trim(line), 0), "\"'#"); i++) {
        str_eat_end(&above, "\n");
        line = since(above, "\n");
        above.len -= line.len;
    }
    Str target = str_cut(&line, '=');
    line = utf8_trim(line);
    bool is_list = is_one_of(str_at(line, 0), "[({") || str_starts(line, "new Set(") ||
                   str_starts(line, "frozenset(");
    return is_list && !has_part(line, "open(|read|$(")
               ? since(utf8_trim(str_cut(&target, ':')), " ")
               : S("");
}

// Whatever its name, a list is acted on if a loop over it reads files.
static bool is_refusal_list(const Surroundings *around)
{
    Str name = list_name(around);
    if (!has_part(name, REFUSALS))
        return false;
    Str below = str_take(around->below, 4 * (size_t)NEARBY);
    Str use = str_take(str_skip(below, str_find(below, name)), NEARBY / 2);
    const char *reads = "open(|read_|readfile|cat |copy|tar|zip|post(";
    if (has_part(name, "sensitive"))
        return !has_part(below, reads);
    return !has_part(use, reads) || has_part(use, TURNS_AWAY);
}

// `if ".ssh" in parts: raise …`, or a `case` pattern that leads to `continue`.
static bool is_guard(const Surroundings *around)
{
    Str before = utf8_trim(around->before);
    bool is_test = str_in(first_word(before), "if elif") &&
                   !has_part(before, "not |!|$(|open(|exists|-f |-e |-d ") &&
                   has_part(around->after, "\" in |' in |\")");
    bool is_case =
        !str_any(before, " (=") && str_at(around->after, str_span_not(around->after, " )")) == ')';
    Str below = str_skip(str_take(around->below, NEARBY), 1);
    return (is_test || is_case) &&
           (has_part(around->after, TURNS_AWAY) || has_part(str_cut(&below, '\n'), TURNS_AWAY));
}

// `[ -d ~/.ssh ]` reads nothing.
static bool only_tests_existence(const Surroundings *around)
{
    Str lead = str_take(around->before, str_find_last(around->before, ' ') + 1);
    Str rest = str_skip(around->after, str_span_not(around->after, " "));
    return has_part(last_bytes(lead, strlen("[ -d ")), "[ -d |[ -e |[ -f ") &&
           !str_any(str_skip(around->before, lead.len), "(`") && str_starts(rest, " ]");
}

// "This script does not read ~/.ssh", in a docstring.
static bool is_denial(Str before)
{
    before = str_skip(before, str_span(before, " \t\"'"));
    return is_upper(str_at(before, 0)) && !str_any(before, "=;&|$`(<>") && has_negation(before);
}

// A line of a .gitignore template: a relative name, and nothing else.
static bool stands_alone(const Surroundings *around)
{
    const char *name_bytes = ALNUM ".*_-/!";
    Str before = utf8_trim(around->before);
    Str above = utf8_trim(last_bytes(around->above, NEARBY));
    return around->kind == IN_SCRIPT && (!before.len || str_all(before, "*!/")) &&
           str_all(around->match, name_bytes) &&
           (!around->after.len || str_all(around->after, name_bytes)) && !str_ends(above, "\\") &&
           !str_ends(above, "(");
}

Stance judge_code(const Rule *rule, const Surroundings *around)
{
    if (starts_comment(around->before))
        return STANCE_NONE;
    // Quotes can be paired only from the start of the line.
    if (around->before.len > NEARBY || around->after.len > NEARBY)
        return STANCE_USE;
    Literal literal = find_literal(around->before, around->after);
    if (literal.is_comment || is_excluded(around->before) || stands_alone(around) ||
        is_denial(around->before))
        return STANCE_NONE;
    bool is_talk =
        literal.is_inside && (is_message(literal, around->match) ||
                              is_search_pattern(literal, around->match) || is_refusal_list(around));
    if (!is_talk && !is_guard(around) && !only_tests_existence(around))
        return STANCE_USE;
    // A string can be put to use further on, so what would be grave is still worth a note.
    return rule->threat == THREAT_DOTENV || rule->threat == THREAT_EGRESS ? STANCE_NONE
                                                                          : STANCE_QUOTED;
}
