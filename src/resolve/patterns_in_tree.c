// Agents read patterns in several dialects. This takes the widest: as lines of a .gitignore, at any
// depth, in any case, with braces expanded.
#include "resolve/patterns_in_tree.h"

#include "resolve/ignore_file.h"
#include "resolve/work_tree.h"

// Past a limit, nothing is said. The tries are for all of one agent's rules together.
enum { MAX_PATTERNS = 200, MAX_TRIES = 4 * 1000 * 1000, MAX_PATTERN_BYTES = 1024 };

typedef struct {
    const GitIgnore *patterns;
    size_t *tries;
    Buf path; // The entry's, in lower case
} Search;

static void *new_count(Resolver *r, const void *subject)
{
    (void)subject;
    return NEW(r->arena, size_t);
}

// False if there are too many.
static bool expand_braces(Arena *arena, Str pattern, Strs *expanded)
{
    Strs pending = {0};
    PUSH(arena, pending, pattern);
    FOR_EACH (text, pending) {
        size_t close = str_find(text, S("}"));
        size_t open = str_find_last(str_take(text, close), '{');
        if (pending.len > MAX_PATTERNS || expanded->len > MAX_PATTERNS)
            return false;
        if (close == NOT_FOUND || open == NOT_FOUND) {
            PUSH(arena, *expanded, text);
            continue;
        }
        Str choices = fmt(arena, "{},", span_text(text, (Span){open + 1, close}));
        while (choices.len) {
            Str choice = str_cut(&choices, ',');
            PUSH(arena, pending,
                 fmt(arena, "{}{}{}", str_take(text, open), choice, str_skip(text, close + 1)));
        }
    }
    return true;
}

// The one that holds the agent's own folder, such as .claude.
static Str folder_of_rule(const WorkTree *tree, Str path)
{
    while (path.len > tree->root.len && !str_starts(path_name(path), "."))
        path = path_parent(path);
    return path.len > tree->root.len ? path_parent(path) : tree->root;
}

// It may be about generated files, or about a submodule's.
static bool is_beyond_index(Arena *arena, const WorkTree *tree, Str folder, Str pattern)
{
    Str example = str_replace(arena, pattern, "**/", S(""));
    TreeAnswer answer = work_tree_look(tree, path_join(arena, folder, fmt(arena, "./{}", example)));
    return answer == TREE_IGNORED || answer == TREE_UNKNOWN;
}

static bool ends_search(void *state, const TreeEntry *entry)
{
    Search *search = state;
    search->path.len = 0;
    for (size_t i = 0; i < entry->path.len; i++)
        buf_char(&search->path, to_lower(entry->path.ptr[i]));
    return ++*search->tries > MAX_TRIES ||
           git_ignores(search->patterns, buf_str(&search->path), entry->is_folder, search->tries);
}

bool patterns_match_nothing(Resolver *r, Str rule_path, Strs patterns)
{
    const WorkTree *tree = work_tree(r->disk);
    if (!tree || tree->is_cut_short || !path_within(rule_path, tree->root))
        return false;
    Strs expanded = {0};
    FOR_EACH (pattern, patterns)
        if (pattern.len > MAX_PATTERN_BYTES || str_any(pattern, "(|") ||
            !expand_braces(r->arena, pattern, &expanded))
            return false;
    Str folder = folder_of_rule(tree, rule_path);
    Str root = str_lower(r->arena, tree->root);
    GitIgnore *matcher = git_ignore_new(r->arena, NULL);
    FOR_EACH (pattern, expanded) {
        if (str_starts(pattern, "!") || is_beyond_index(r->arena, tree, folder, pattern))
            return false;
        str_eat(&pattern, "./");
        str_eat(&pattern, "/");
        str_eat(&pattern, "**/");
        git_ignore_add(r->arena, matcher, root,
                       str_lower(r->arena, fmt(r->arena, "**/{}", pattern)));
    }
    Search search = {
        .patterns = matcher, .tries = cached_index(r, NULL, new_count), .path = buf_new(r->arena)};
    return !work_tree_has_any(tree, folder, ends_search, &search);
}
