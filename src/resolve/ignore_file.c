// Rules are kept in a list that runs from the innermost and latest back to the outermost, so the
// first one that matches decides.
#include "resolve/ignore_file.h"

#include "base/path.h"
#include "base/utf8.h"
#include "format/text.h"

// Every rule is tried on every path, so a hostile file must not be able to hold millions.
enum { MAX_IGNORE_BYTES = 64 * 1024 };

struct IgnoreRule {
    const IgnoreRule *earlier;
    Str file, pattern;
    bool negated, folders_only, anchored;
};

// Unlike git, Pi ignores case, ties every rule of a nested file to its folder, and drops a leading
// slash.
static const IgnoreRule *add_rule(Arena *arena, Str file, bool nested, Str line,
                                  const IgnoreRule *earlier)
{
    line = utf8_trim(line);
    if (!line.len || str_starts(line, "#"))
        return earlier;
    IgnoreRule *rule = NEW(arena, IgnoreRule);
    *rule = (IgnoreRule){.earlier = earlier, .file = file};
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
            arena, file_read_start(arena, folders->overlay, file, MAX_IGNORE_BYTES).bytes);
        FOR_EACH_FIELD (line, text, '\n')
            outer = add_rule(arena, file, nested, line, outer);
    }
    return outer;
}

Str ignoring_file(Arena *arena, const IgnoreRule *rules, Str path, bool is_folder)
{
    if (rules)
        path = str_lower(arena, path);
    for (const IgnoreRule *rule = rules; rule; rule = rule->earlier) {
        Str subject = rule->anchored ? path_below(path, path_parent(rule->file)) : path_name(path);
        if ((is_folder || !rule->folders_only) && path_matches(rule->pattern, subject))
            return rule->negated ? S("") : rule->file;
    }
    return S("");
}
