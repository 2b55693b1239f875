// An import is a word that starts with an @, outside code. Agents differ in the punctuation that
// may touch it, and in whether they skip HTML comments.
#include "resolve/imports.h"

#include "base/map.h"

// With `keeps_lines`, the line ends inside a comment stay.
static Str remove_comments(Arena *arena, Str text, bool keeps_lines)
{
    Buf out = buf_new(arena);
    for (size_t open; (open = str_find(text, S("<!--"))) != NOT_FOUND;) {
        size_t close = str_find(str_skip(text, open), S("-->"));
        if (close == NOT_FOUND)
            break;
        buf_add(&out, str_take(text, open));
        if (keeps_lines)
            buf_repeat(&out, '\n', str_count(str_take(str_skip(text, open), close), '\n'));
        text = str_skip(text, open + close + strlen("-->"));
    }
    buf_add(&out, text);
    return buf_str(&out);
}

Str without_html_comments(Arena *arena, Str text)
{
    return remove_comments(arena, text, false);
}

static Str import_target(Arena *arena, Str rest, const ImportRules *rules)
{
    if (!rules->reads_like_markdown)
        return str_take(rest, str_span_not(rest, " \t"));
    size_t end = str_span_not(rest, " \t#");
    while (str_ends(str_take(rest, end + 1), "\\ "))
        end += 1 + str_span_not(str_skip(rest, end + 1), " \t#");
    return str_replace(arena, str_take(rest, end), "\\ ", S(" "));
}

static Strs targets_in_line(Arena *arena, Str line, const ImportRules *rules)
{
    Strs targets = {0};
    bool in_code = false;
    for (size_t at = 0; at < line.len; at++) {
        in_code ^= line.ptr[at] == '`' && str_at(line, at + 1) != '`';
        bool starts_word =
            at == 0 || is_space(line.ptr[at - 1]) || is_one_of(line.ptr[at - 1], rules->may_follow);
        if (in_code || line.ptr[at] != '@' || !starts_word)
            continue;
        Str target = import_target(arena, str_skip(line, at + 1), rules);
        at += target.len;
        while (target.len && is_one_of(target.ptr[target.len - 1], rules->may_precede))
            target.len--;
        if (target.len)
            PUSH(arena, targets, target);
    }
    return targets;
}

Imports find_imports(Arena *arena, Str text, const ImportRules *rules)
{
    Imports imports = {0};
    if (!str_has(text, "@"))
        return imports;
    if (rules->reads_like_markdown)
        text = remove_comments(arena, text, true);
    Map seen = {0};
    size_t number = 0;
    bool in_fence = false;
    FOR_EACH_FIELD (line, text, '\n') {
        number++;
        Str start = str_skip(line, str_span(line, " \t"));
        if (str_starts(start, "```") || str_starts(start, "~~~")) {
            in_fence = !in_fence;
        } else if (!in_fence) {
            Strs targets = targets_in_line(arena, line, rules);
            FOR_EACH (target, targets)
                if (map_add(arena, &seen, target))
                    PUSH(arena, imports, (Import){.target = target, .line = number});
        }
    }
    return imports;
}
