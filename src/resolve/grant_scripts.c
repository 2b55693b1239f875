// Follows a grant to the local files that it runs. A command's own scripts come from
// command_line.h. Beyond those, and inside scripts of any language, nothing is parsed: a word that
// names a script of the project is taken to be run. That may cover too much, which is the safe
// side.
#include "base/sha256.h"
#include "format/limits.h"
#include "format/text.h"
#include "resolve/grants.h"
#include "resolve/work_tree.h"

enum { MOST_STEPS = 200000, MOST_NAMESAKES = 64, LONGEST_WORD = 300 };

#define SCRIPT_EXTENSIONS "sh bash zsh py js mjs cjs ts mts cts rb pl php ps1 bat cmd awk lua so"
#define MODULE_EXTENSIONS "js mjs cjs ts mts cts"
#define INSTALLED_FOLDERS "node_modules .venv venv .git"
#define PATH_BYTES ALNUM "_./-@+$"

// A file, or a script of a package.json.
typedef struct {
    GrantScript script; // First, so that one leads back to its Node
    bool refuses;
    Strs calls; // Paths, or "PATH#NAME"
} Node;

// Where the names in one text are looked up.
typedef struct {
    Collector *c;
    const GrantSource *source;
    Str base;       // Nothing outside it is read
    Str own_folder; // Of the script; empty for a command
    Str extension;  // Likewise
    Map words;
    Strs calls;
} Search;

static Str extension_of(Str path)
{
    return str_skip(path_name(path), path_stem(path).len + 1);
}

bool text_refuses(Str text)
{
    return str_has(text, "exit 2") || str_has(text, "exit(2") || str_has(text, "exitCode = 2") ||
           str_has(text, "deny") || str_has(text, "block");
}

bool script_refuses(const GrantScript *script)
{
    return ((const Node *)script)->refuses;
}

static bool take_step(Collector *c, const GrantSource *source)
{
    if (c->script_steps++ != MOST_STEPS)
        return c->script_steps <= MOST_STEPS;
    Error error = {.kind = ERROR_LIMIT,
                   .cause =
                       fmt(c->arena, "its scripts were not all followed: the limit is {n} names",
                           (size_t)MOST_STEPS)};
    PUSH(c->arena, c->loadout->problems,
         (Problem){.kind = PROBLEM_UNREADABLE, .path = source->path, .error = error});
    return false;
}

// A checkout does not have it, so an approval that covered it would not hold there.
static bool is_not_checked_out(const Search *s, Str path)
{
    FOR_EACH_FIELD (name, path_below(path, s->base), '/')
        if (str_in(name, INSTALLED_FOLDERS))
            return true;
    if (s->source->plugin || s->source->is_users || s->c->loadout->is_authored)
        return false;
    const WorkTree *tree = work_tree(s->c->disk);
    return tree && work_tree_look(tree, path) == TREE_IGNORED &&
           work_tree_look(tree, s->source->path) != TREE_IGNORED;
}

static bool is_readable(const Search *s, Str path)
{
    Collector *c = s->c;
    return file_kind(c->overlay, path) == FILE_REGULAR &&
           path_within(file_real_path(c->arena, c->overlay, path),
                       file_real_path(c->arena, c->overlay, s->base));
}

static bool try_file(Search *s, Str folder, Str name, bool needs_sign)
{
    Collector *c = s->c;
    if (!folder.len || !take_step(c, s->source))
        return false;
    Str path = path_join(c->arena, folder, name);
    if (!path_within(path, s->base) || !is_readable(s, path) || is_not_checked_out(s, path))
        return false;
    if (needs_sign && !str_is(file_read_start(c->arena, c->overlay, path, 2).bytes, "#!"))
        return false;
    PUSH(c->arena, s->calls, path);
    return true;
}

static void try_module(Search *s, Str name)
{
    Str stem = name;
    str_eat_end(&stem, ".js");
    FOR_EACH_FIELD (ending, S(".js .ts .mjs .cjs .tsx /index.js /index.ts"), ' ')
        try_file(s, s->own_folder, fmt(s->c->arena, "{}{}", stem, ending), false);
}

// As in Path(__file__).parent / "lib" / "x.py".
static void try_below(Search *s, Str name)
{
    const WorkTree *tree = s->c->disk->work_tree;
    if (!tree || s->own_folder.len <= s->base.len || !take_step(s->c, s->source))
        return;
    Strs found = work_tree_ending_in(s->c->arena, tree, name, MOST_NAMESAKES);
    FOR_EACH (path, found)
        if (path_within(path, s->own_folder))
            try_file(s, s->own_folder, path, false);
}

static void try_word(Search *s, Str word)
{
    bool is_module = str_in(s->extension, MODULE_EXTENSIONS);
    if (is_module && (str_starts(word, "./") || str_starts(word, "../")))
        try_module(s, word);
    // What follows a variable is tried in every folder that it could stand for.
    if (str_starts(word, "$"))
        str_cut(&word, '/');
    word = str_skip(word, str_span(word, "/"));
    bool is_script = str_in(extension_of(word), SCRIPT_EXTENSIONS);
    if (!is_script && (!str_has(word, "/") || extension_of(word).len))
        return;
    const GrantSource *source = s->source;
    if (try_file(s, s->own_folder, word, !is_script))
        return;
    if (source->asset)
        try_file(s, path_parent(source->path), word, !is_script);
    // A module that names another from the project's root most often works on it.
    if (is_module && str_in(extension_of(word), MODULE_EXTENSIONS))
        return;
    if (!try_file(s, source->folder, word, !is_script) && !try_file(s, s->base, word, !is_script) &&
        is_script && !str_has(word, "/"))
        try_below(s, word);
}

static Str next_word(Str *rest)
{
    *rest = str_skip(*rest, str_span_not(*rest, PATH_BYTES));
    size_t length = 0;
    while (is_one_of(str_at(*rest, length), PATH_BYTES) || str_at(*rest, length) & 0x80)
        length++;
    Str word = str_take(*rest, length);
    *rest = str_skip(*rest, length);
    return word;
}

// "from a.b import c" may load a/__init__.py, a/b.py and a/b/c.py.
static void try_python_import(Search *s, Str line, bool has_package)
{
    Arena *arena = s->c->arena;
    Str package = {0};
    for (Str word; (word = next_word(&line)).len && word.len < LONGEST_WORD;) {
        if (str_in(word, "import as"))
            continue;
        size_t dots = str_span(word, ".");
        Str path = fmt(arena, "{}{}{}", package, dots > 1 ? "../" : "./",
                       str_swap(arena, str_skip(word, dots), ".", '/'));
        if (has_package && !package.len)
            package = fmt(arena, "{}/", path);
        if (!map_add(arena, &s->words, path))
            continue;
        try_file(s, s->own_folder, fmt(arena, "{}.py", path), false);
        for (; path.len > 2 && str_has(path, "/"); path = str_take(path, str_find_last(path, '/')))
            try_file(s, s->own_folder, fmt(arena, "{}/__init__.py", path), false);
    }
}

// What a task runner is told to run is written in a file of its own.
static void try_task(Search *s, Str runner, Str rest)
{
    Arena *arena = s->c->arena;
    if (str_in(runner, "make just") && map_add(arena, &s->words, fmt(arena, "{} ", runner)))
        FOR_EACH_FIELD (name, str(str_is(runner, "make") ? "GNUmakefile Makefile" : "justfile"),
                        ' ')
            try_file(s, s->source->folder, name, false);
    if (!str_in(runner, "npm pnpm yarn bun"))
        return;
    FOR_EACH_FIELD (word, str_take(rest, LONGEST_WORD), ' ') {
        word = str_take(word, str_span(word, ALNUM "_-:."));
        if (!word.len || str_starts(word, "-") || str_in(word, "run run-script"))
            continue;
        PUSH(arena, s->calls, fmt(arena, "{}/package.json#{}", s->source->folder, word));
        return;
    }
}

static void search_text(Search *s, Str text)
{
    bool is_shell = !s->extension.len || str_in(s->extension, "sh bash zsh");
    FOR_EACH_FIELD (line, text, '\n') {
        line = str_skip(line, str_span(line, " \t"));
        if (str_starts(line, "#") || str_starts(line, "// "))
            continue;
        bool has_package = str_starts(line, "from ");
        if (str_is(s->extension, "py") && (has_package || str_starts(line, "import ")))
            try_python_import(s, str_skip(line, str_span(line, LOWER)), has_package);
        bool starts_command = true;
        for (Str word; (word = next_word(&line)).len;) {
            if (is_shell && starts_command)
                try_task(s, word, line);
            starts_command = str_in(word, "if then do else exec time") ||
                             str_any(str_take(line, str_span_not(line, PATH_BYTES)), ";&|(`");
            if (word.len < LONGEST_WORD && str_any(word, "./") &&
                map_add(s->c->arena, &s->words, word))
                try_word(s, word);
        }
    }
}

static void add_scripts(Search *s, Scripts scripts)
{
    FOR_EACH (script, scripts) {
        if (!path_within(script.path, s->base))
            continue;
        PUSH(s->c->arena, s->calls, script.path);
        if (script.interpreter.len && !extension_of(script.path).len)
            FOR_EACH_FIELD (ending, S(".js .ts /index.js"), ' ')
                try_file(s, s->base, fmt(s->c->arena, "{}{}", script.path, ending), false);
    }
}

// With the scripts that run before and after it. Empty if there is none of that name.
static Str package_script(Search *s, Str path, Str name)
{
    Collector *c = s->c;
    bool is_new = !map_get(&c->packages, path);
    Map *scripts = OBTAIN(c->arena, &c->packages, path, Map);
    if (is_new && is_readable(s, path)) {
        const Value *root = config_read(c->arena, c->overlay, path, SYNTAX_BOM).root;
        FOR_EACH (member, value_members(value_get(root, "scripts")))
            *map_slot(c->arena, scripts, member.key) = (void *)member.value;
    }
    Buf text = buf_new(c->arena);
    const char *const prefixes[] = {"pre", "", "post"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const Value *script = map_get(scripts, fmt(c->arena, "{}{}", prefixes[i], name));
        if (script)
            PUT(&text, "{}\n", value_text(script));
    }
    return buf_str(&text);
}

// False if nothing is there. `bytes` stays NULL for what no approval can cover.
static bool read_script(Search *s, Str path, Str *bytes)
{
    Collector *c = s->c;
    size_t mark = str_find(path, S("/package.json#"));
    if (mark != NOT_FOUND) {
        mark += strlen("/package.json");
        *bytes = package_script(s, str_take(path, mark), str_skip(path, mark + 1));
        return bytes->len > 0;
    }
    s->own_folder = path_parent(path);
    s->extension = extension_of(path);
    if (is_not_checked_out(s, path))
        return true;
    if (!is_readable(s, path))
        return file_is_link(c->overlay, path);
    s->own_folder = path_join(c->arena, s->base,
                              path_below(path_parent(file_real_path(c->arena, c->overlay, path)),
                                         file_real_path(c->arena, c->overlay, s->base)));
    FileContent content = file_read(c->arena, c->overlay, path, MAX_CONFIG_BYTES);
    if (!failed(content.error))
        *bytes = content.bytes.len ? content.bytes : S("");
    return true;
}

static const Node *node_at(const Search *outer, Str path)
{
    Collector *c = outer->c;
    Str key = fmt(c->arena, "{}\n{}\n{}", outer->base, outer->source->folder, path);
    Node *node = OBTAIN(c->arena, &c->scripts, key, Node);
    if (node->script.path.len)
        return node;
    node->script.path = path;
    Search s = {.c = c, .source = outer->source, .base = outer->base};
    Str bytes = {0};
    if (read_script(&s, path, &bytes))
        node->script.name = path_below(path, s.base);
    if (!bytes.ptr || !node->script.name.len)
        return node;
    bool is_text = str_find(bytes, S("\0")) == NOT_FOUND;
    node->script.digest =
        sha256(c->arena, is_text ? str_replace(c->arena, bytes, "\r\n", S("\n")) : bytes);
    if (bytes.len > MAX_TEXT_BYTES || str_starts(bytes, "\177ELF") ||
        str_in(path_name(path), "GNUmakefile Makefile justfile"))
        return node;
    Str text = text_decode(c->arena, bytes);
    node->script.scan = scan_text(c->arena, grant_scanner(c), text, IN_SCRIPT, 0);
    node->refuses = text_refuses(text);
    search_text(&s, text);
    node->calls = s.calls;
    return node;
}

// A script past the greatest depth is named, so that it does not pass for a covered one.
static const GrantScript *uncovered(Arena *arena, const Node *node)
{
    Node *copy = NEW(arena, Node);
    copy->script = (GrantScript){.path = node->script.path, .name = node->script.name};
    return &copy->script;
}

static int by_name(const void *a, const void *b)
{
    return str_cmp((*(const GrantScript *const *)a)->name, (*(const GrantScript *const *)b)->name);
}

static Str base_of(const Collector *c, const GrantSource *source)
{
    const Loadout *loadout = c->loadout;
    if (source->plugin)
        return source->plugin->folder;
    if (source->is_users)
        return loadout->context->home;
    return loadout->git_root.len && !loadout->is_authored ? loadout->git_root
                                                          : loadout->project->root;
}

GrantScripts follow_scripts(Collector *c, const GrantSource *source, const Draft *draft)
{
    GrantScripts scripts = {0};
    GrantSource from = *source;
    Search s = {.c = c, .source = &from, .base = base_of(c, source)};
    if (!s.base.len)
        return scripts;
    // What a plugin or the user runs in whatever project is open is not theirs.
    if (source->plugin || source->is_users)
        from.folder = s.base;
    add_scripts(&s, draft->scripts);
    search_text(&s, draft->command);
    Map seen = {0};
    Strs level = s.calls;
    for (size_t depth = 1; level.len; depth++) {
        Strs next = {0};
        FOR_EACH (path, level) {
            if (!take_step(c, source) || !map_add(c->arena, &seen, path))
                continue;
            const Node *node = node_at(&s, path);
            if (node->script.name.len)
                PUSH(c->arena, scripts,
                     depth > DEEPEST_SCRIPT ? uncovered(c->arena, node) : &node->script);
            for (size_t i = 0; depth <= DEEPEST_SCRIPT && i < node->calls.len; i++)
                PUSH(c->arena, next, node->calls.at[i]);
        }
        level = next;
    }
    SORT(scripts, by_name);
    return scripts;
}
