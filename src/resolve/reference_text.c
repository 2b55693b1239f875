// Finds what may be a reference by its marks alone: "](", backticks, a slash after the name of an
// interpreter, and the names of package managers.
#include "resolve/reference_text.h"

#include "base/path.h"
#include "format/url.h"

enum { LONGEST_PATH = 300, LONGEST_EXTENSION = 8, MOST_REFERENCES = 20000 };

#define INTERPRETERS "python python3 bash sh zsh node tsx ts-node ruby perl pwsh source"
// No package manager has a command of these names.
#define USUAL_SCRIPTS "build dev lint format typecheck type-check check-types e2e coverage"

typedef struct {
    Arena *arena;
    Str text;
    References found;
} Finder;

static bool is_path_byte(char c)
{
    return is_alnum(c) || (unsigned char)c >= 0x80 || is_one_of(c, "/.-_@+");
}

static size_t path_length(Str text)
{
    size_t length = 0;
    while (length < text.len && length <= LONGEST_PATH && is_path_byte(text.ptr[length]))
        length++;
    return length;
}

static bool has_extension(Str path)
{
    Str name = path_name(path);
    size_t dot = str_find_last(name, '.');
    Str extension = str_skip(name, dot + 1);
    return dot != NOT_FOUND && extension.len <= LONGEST_EXTENSION &&
           str_all(extension, LOWER DIGITS) && is_lower(extension.ptr[0]);
}

static void add(Finder *finder, ReferenceKind kind, Str written, Str target)
{
    if (!target.len || target.len > LONGEST_PATH || finder->found.len == MOST_REFERENCES)
        return;
    size_t start = (size_t)(written.ptr - finder->text.ptr);
    PUSH(finder->arena, finder->found,
         (Reference){.kind = kind, .span = {start, start + written.len}, .target = target});
}

static void add_link(Finder *finder, Str after)
{
    after = str_take(after, 2 * (size_t)LONGEST_PATH);
    // Cursor writes links from the project's root so.
    str_eat(&after, "mdc:");
    const char *ends = str_eat(&after, "<") ? ">#?\n:" : ")#? \t\n:";
    Str written = str_take(after, str_span_not(after, ends));
    if (written.len == after.len && after.len > LONGEST_PATH)
        return;
    if (str_at(after, written.len) == ':' || str_any(written, "(") ||
        is_one_of(str_at(written, 0), "~$@") || str_starts(written, "//"))
        return;
    Str target = percent_decoded(finder->arena, written);
    if (has_extension(target) || str_ends(target, "/") || str_starts(target, "./") ||
        str_starts(target, "../"))
        add(finder, REFERENCE_LINK, written, target);
}

static void add_code_span(Finder *finder, Str after)
{
    Str path = str_take(after, path_length(after));
    if (!memchr(path.ptr, '.', path.len) && !memchr(path.ptr, '/', path.len))
        return;
    Str rest = str_skip(after, path.len);
    if (str_eat(&rest, ":") || str_eat(&rest, "#"))
        rest = str_skip(rest, str_span(str_take(rest, LONGEST_PATH), ALNUM ":-_"));
    if (!str_starts(rest, "`") || is_one_of(str_at(path, 0), "/@-"))
        return;
    if (has_extension(path) || (str_count(path, '/') > 1 && !str_has(path_name(path), ".")))
        add(finder, REFERENCE_PATH, path, path);
}

static Str word_before(Str text, size_t end)
{
    size_t start = end;
    while (start && end - start < LONGEST_PATH && is_path_byte(text.ptr[start - 1]))
        start--;
    return span_text(text, (Span){start, end});
}

static bool starts_command(Str text, size_t at)
{
    size_t spaces = 0;
    while (spaces < at && spaces < LONGEST_PATH && text.ptr[at - spaces - 1] == ' ')
        spaces++;
    return spaces == at || is_one_of(text.ptr[at - spaces - 1], "\n`$&;(");
}

// Returns where the path ends. Most slashes are in no file's name, and that is seen first.
static size_t add_path_in_command(Finder *finder, size_t slash)
{
    Str text = finder->text;
    Str tail = str_take(str_skip(text, slash), path_length(str_skip(text, slash)));
    size_t end = slash + tail.len;
    if (!memchr(tail.ptr, '.', tail.len) || !has_extension(tail))
        return end;
    size_t start = slash - word_before(text, slash).len;
    Str path = span_text(text, (Span){start, end});
    Str before = str_take(text, start);
    bool is_bundled = str_ends(before, "${CLAUDE_SKILL_DIR}") || str_ends(before, "{baseDir}");
    if (is_bundled && !is_one_of(str_at(text, end), "*<{[$"))
        add(finder, REFERENCE_BUNDLED, str_skip(path, 1), str_skip(path, 1));
    if (!start || start == slash || (end < text.len && !is_one_of(text.ptr[end], " \n`")))
        return end;
    bool is_code_span = str_ends(before, "`") && str_at(text, end) == '`';
    bool is_run = str_starts(path, "./") && starts_command(text, start) && !is_code_span &&
                  (str_ends(path, ".sh") || str_ends(path, ".py"));
    if (is_run || (str_ends(before, " ") && str_in(word_before(text, start - 1), INTERPRETERS)))
        add(finder, REFERENCE_PROGRAM, path, path);
    return end;
}

// Without "run", a word may be one of the manager's commands or a dependency's program.
static void add_script(Finder *finder, size_t end_of_manager)
{
    Str manager = word_before(finder->text, end_of_manager);
    if (!str_in(manager, "npm pnpm yarn bun") ||
        !starts_command(finder->text, end_of_manager - manager.len))
        return;
    Str rest = str_take(str_skip(finder->text, end_of_manager + 1), LONGEST_PATH);
    bool says_run = str_eat(&rest, "run ");
    Str name = str_take(rest, str_span(rest, ALNUM ":-_"));
    bool is_whole = name.len == rest.len || is_one_of(rest.ptr[name.len], " \n`;)");
    if (!is_whole || !is_alpha(str_at(name, 0)) || !is_alnum(name.ptr[name.len - 1]) ||
        str_has(str_cut(&rest, '\n'), "--if-present"))
        return;
    bool is_npm = str_is(manager, "npm");
    bool is_script = str_has(name, ":") || str_in(name, USUAL_SCRIPTS);
    if (says_run && (is_npm || str_is(manager, "pnpm")))
        is_script = !str_is(name, "env");
    else if (!says_run && str_is(manager, "bun"))
        is_script = str_has(name, ":");
    if (!is_script || finder->found.len == MOST_REFERENCES)
        return;
    add(finder, REFERENCE_SCRIPT, name, name);
    if (is_npm && !says_run)
        LAST(finder->found).staleness = STALE_WITHOUT_RUN;
}

// Moves `at` to the next mark from there on.
static bool seek(Str text, size_t *at, char mark)
{
    const char *found = *at < text.len ? memchr(text.ptr + *at, mark, text.len - *at) : NULL;
    if (found)
        *at = (size_t)(found - text.ptr);
    return found != NULL;
}

static int by_start(const void *a, const void *b)
{
    return ORDER(((const Reference *)a)->span.start, ((const Reference *)b)->span.start);
}

size_t body_start(const Document *document)
{
    return document->fence == FENCE_CLOSED ? document->text.len - document->body.len : 0;
}

static void add_scripts(Finder *finder, Str body)
{
    FOR_EACH_FIELD (manager, S("npm ;yarn ;bun "), ';') {
        Str rest = body;
        for (size_t ahead; (ahead = str_find(rest, manager)) != NOT_FOUND;) {
            rest = str_skip(rest, ahead + manager.len);
            add_script(finder, finder->text.len - rest.len - 1);
        }
    }
}

References find_references(Arena *arena, const Document *document, bool with_scripts)
{
    Str text = document->text;
    Finder finder = {.arena = arena, .text = text};
    for (size_t at = body_start(document); seek(text, &at, ']'); at++)
        if (str_at(text, at + 1) == '(')
            add_link(&finder, str_skip(text, at + 2));
    for (size_t at = body_start(document); seek(text, &at, '`'); at++)
        if (is_path_byte(str_at(text, at + 1)) && str_at(text, at - 1) != '`')
            add_code_span(&finder, str_skip(text, at + 1));
    for (size_t at = body_start(document); seek(text, &at, '/'); at++)
        at = add_path_in_command(&finder, at);
    if (with_scripts)
        add_scripts(&finder, str_skip(text, body_start(document)));
    SORT(finder.found, by_start);
    return finder.found;
}
