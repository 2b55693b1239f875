// The last lines of a crash rarely say why: Node.js ends with a stack, the error's fields and its
// own version, and npm with the path of a log. So stack frames and such trailers are dropped, and
// the quotation starts at the line that names the error best. With no such line, it is the end.
#include "remote/stderr_cause.h"

#include "base/utf8.h"

enum { MOST_LINES = 3 };

typedef enum {
    SAYS_NOTHING,
    SAYS_TROUBLE, // It has a word such as "failed"
    SAYS_THROWN,  // "TypeError: ...", "panic: ..."
} Weight;

static bool starts_with_any(Str line, const char *prefixes)
{
    FOR_EACH_FIELD (prefix, str(prefixes), '|')
        if (str_eq(str_take(line, prefix.len), prefix))
            return true;
    return false;
}

static bool is_noise(Str line)
{
    Str text = utf8_trim(line);
    if (!text.len || str_all(text, "{}[](),;^~-=* "))
        return true;
    if (is_space(line.ptr[0]) && starts_with_any(text, "at |File \"|... "))
        return true;
    return starts_with_any(text,
                           "Node.js v|Require stack:|Traceback (most|goroutine |note: run with|"
                           "npm notice|npm warn|npm WARN|npm error A complete log|"
                           "npm ERR! A complete log");
}

// "Error: ...", "Error [ERR_CODE]: ...", "java.io.IOException: ..."
static bool is_thrown(Str line)
{
    Str name = str_take(line, str_span(line, ALNUM "_."));
    Str rest = str_skip(line, name.len);
    if (str_starts(line, "thread '") && str_has(line, " panicked at "))
        return true;
    return starts_with_any(rest, ":| [") &&
           (str_ends(name, "Error") || str_ends(name, "Exception") || str_is(name, "panic"));
}

static Weight weight_of(Arena *arena, Str line)
{
    if (is_thrown(line))
        return SAYS_THROWN;
    // An indented line is a detail, or the source code around a throw.
    if (is_space(line.ptr[0]))
        return SAYS_NOTHING;
    Str words = str_lower(arena, line);
    FOR_EACH_FIELD (word,
                    S("error|err!|fatal|fail|cannot|can't|not found|no such|missing|required|"
                      "invalid|denied|not set"),
                    '|')
        if (str_find(words, word) != NOT_FOUND)
            return SAYS_TROUBLE;
    return SAYS_NOTHING;
}

// The last error that was thrown, or else the start of the last run of lines that tell of trouble.
static size_t find_cause(Arena *arena, Strs lines)
{
    size_t cause = NOT_FOUND;
    Weight best = SAYS_TROUBLE;
    Weight previous = SAYS_NOTHING;
    FOR_EACH (line, lines) {
        Weight weight = weight_of(arena, line);
        if (weight == SAYS_THROWN || (weight == best && previous != weight)) {
            cause = line_index;
            best = weight;
        }
        previous = weight;
    }
    return cause;
}

Strs stderr_cause(Arena *arena, Str text)
{
    Strs lines = {0};
    FOR_EACH_FIELD (line, text, '\n')
        if (!is_noise(line))
            PUSH(arena, lines, line);
    size_t cause = find_cause(arena, lines);
    if (cause == NOT_FOUND)
        cause = lines.len - MIN(lines.len, MOST_LINES);
    Strs quoted = {0};
    for (size_t i = cause; i < lines.len && quoted.len < MOST_LINES; i++) {
        // The cause may have been a passing one, so the last line keeps a place.
        bool takes_last = quoted.len == MOST_LINES - 1 && !is_space(LAST(lines).ptr[0]) &&
                          weight_of(arena, LAST(lines)) != weight_of(arena, lines.at[i]);
        PUSH(arena, quoted, utf8_trim(takes_last ? LAST(lines) : lines.at[i]));
    }
    return quoted;
}
