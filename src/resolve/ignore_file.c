// Rules are kept in lists that run from the innermost and latest back to the outermost, so the
// first one that matches decides. Git's rules meet every file of a work tree, so they are filed
// by the last byte that they can match.
#include "resolve/ignore_file.h"

#include "base/path.h"
#include "base/utf8.h"
#include "format/text.h"

// Every rule may be tried on every path, so a hostile file must not be able to hold millions.
enum { MAX_IGNORE_BYTES = 256 * 1024, MAX_PI_IGNORE_BYTES = 64 * 1024 };

#define WILDCARD_BYTES "*?[]\\"

struct IgnoreRule {
    const IgnoreRule *earlier;
    Str file, folder, pattern;
    Str head, tail;  // What all that it matches starts and ends with
    size_t position; // Among all the rules in force
    bool negated, folders_only, anchored;
};

struct GitIgnore {
    const IgnoreRule *by_last_byte[256], *others;
    size_t count;
};

static bool rule_matches(const IgnoreRule *rule, Str path, Str name, bool is_folder)
{
    Str subject = rule->anchored ? path_below(path, rule->folder) : name;
    if ((rule->folders_only && !is_folder) || subject.len < rule->tail.len)
        return false;
    if (rule->head.len && rule->head.ptr[0] != str_at(subject, 0))
        return false;
    return str_eq(str_skip(subject, subject.len - rule->tail.len), rule->tail) &&
           str_eq(str_take(subject, rule->head.len), rule->head) &&
           path_matches(rule->pattern, subject);
}

// Unlike git, Pi ignores case, ties every rule of a nested file to its folder, and drops a leading
// slash.
static const IgnoreRule *add_pi_rule(Arena *arena, Str file, bool nested, Str line,
                                     const IgnoreRule *earlier)
{
    line = utf8_trim(line);
    if (!line.len || str_starts(line, "#"))
        return earlier;
    IgnoreRule *rule = NEW(arena, IgnoreRule);
    *rule = (IgnoreRule){.earlier = earlier, .file = file, .folder = path_parent(file)};
    rule->negated = str_eat(&line, "!");
    rule->folders_only = str_eat_end(&line, "/");
    str_eat(&line, "/");
    rule->anchored = nested || str_has(line, "/");
    rule->pattern = str_lower(arena, line);
    return rule;
}

const IgnoreRule *ignore_rules_in(const Folders *folders, const Folder *folder, Str path,
                                  bool nested, const IgnoreRule *outer)
{
    Arena *arena = folders->arena;
    FOR_EACH_FIELD (name, S(".gitignore .ignore .fdignore"), ' ') {
        if (!folder_child(folder, name))
            continue;
        Str file = path_join(arena, path, name);
        Str text = text_decode(
            arena, file_read_start(arena, folders->overlay, file, MAX_PI_IGNORE_BYTES).bytes);
        FOR_EACH_FIELD (line, text, '\n')
            outer = add_pi_rule(arena, file, nested, line, outer);
    }
    return outer;
}

Str ignoring_file(Arena *arena, const IgnoreRule *rules, Str path, bool is_folder)
{
    if (rules)
        path = str_lower(arena, path);
    for (const IgnoreRule *rule = rules; rule; rule = rule->earlier)
        if (rule_matches(rule, path, path_name(path), is_folder))
            return rule->negated ? S("") : rule->file;
    return S("");
}

static void set_pattern(IgnoreRule *rule, Str pattern)
{
    size_t tail_start = pattern.len;
    while (tail_start && !is_one_of(pattern.ptr[tail_start - 1], WILDCARD_BYTES "/"))
        tail_start--;
    rule->pattern = pattern;
    rule->head = str_take(pattern, str_span_not(pattern, WILDCARD_BYTES));
    rule->tail = str_skip(pattern, tail_start);
}

void git_ignore_add(Arena *arena, GitIgnore *ignore, Str folder, Str line)
{
    while (str_ends(line, " ") && !str_ends(line, "\\ "))
        line.len--;
    if (!line.len || str_starts(line, "#"))
        return;
    IgnoreRule *rule = NEW(arena, IgnoreRule);
    *rule = (IgnoreRule){.folder = folder, .position = ++ignore->count};
    rule->negated = str_eat(&line, "!");
    rule->folders_only = str_eat_end(&line, "/");
    if (str_starts(line, "**/") && str_count(line, '/') == 1)
        line = str_skip(line, strlen("**/"));
    rule->anchored = str_has(line, "/");
    str_eat(&line, "/");
    // That is all within the folder, but not the folder itself.
    if (str_ends(line, "/**"))
        line = fmt(arena, "{}/*", line);
    set_pattern(rule, line);
    const IgnoreRule **list = &ignore->others;
    if (rule->tail.len)
        list = &ignore->by_last_byte[(unsigned char)line.ptr[line.len - 1]];
    rule->earlier = *list;
    *list = rule;
}

GitIgnore *git_ignore_new(Arena *arena, const GitIgnore *outer)
{
    GitIgnore *ignore = NEW(arena, GitIgnore);
    if (outer)
        *ignore = *outer;
    return ignore;
}

const GitIgnore *git_ignore_with(Arena *arena, const Overlay *overlay, Str file, Str folder,
                                 const GitIgnore *outer)
{
    GitIgnore *ignore = git_ignore_new(arena, outer);
    Str text = text_decode(arena, file_read_start(arena, overlay, file, MAX_IGNORE_BYTES).bytes);
    FOR_EACH_FIELD (line, text, '\n')
        git_ignore_add(arena, ignore, folder, line);
    return ignore;
}

bool git_ignores(const GitIgnore *ignore, Str path, bool is_folder, size_t *tries)
{
    Str name = path_name(path);
    const IgnoreRule *lists[] = {ignore->by_last_byte[(unsigned char)str_at(path, path.len - 1)],
                                 ignore->others};
    const IgnoreRule *latest = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const IgnoreRule *rule = lists[i];
        for (; rule && (!latest || rule->position > latest->position); rule = rule->earlier) {
            *tries += 1 + rule->pattern.len / 16;
            if (rule_matches(rule, path, name, is_folder))
                latest = rule;
        }
    }
    return latest && !latest->negated;
}
