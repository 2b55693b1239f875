// Follows a grant to the local files that it runs. A command's own scripts come from
// command_line.h. Beyond those, and inside scripts of any language, nothing is parsed: a word that
// names a script of the project is taken to be run. That may cover too much, which is the safe
// side.
#include "base/sha256.h"
#include "format/limits.h"
#include "format/text.h"
#include "resolve/grants.h"
#include "resolve/work_tree.h"

enum { MOST_STEPS = 200000, MOST_NAMESAKES = 64, MOST_FOLDERS = 8, LONGEST_WORD = 300 };

#define SCRIPT_EXTENSIONS "sh bash zsh py js mjs cjs ts mts cts rb pl php ps1 bat cmd awk lua so"
#define MODULE_EXTENSIONS "js mjs cjs ts mts cts"
#define INSTALLED_FOLDERS "node_modules .venv venv .git"
#define INTERPRETERS                                                                            \
    ". source bash sh zsh dash ksh python python3 node deno bun tsx ruby perl php lua go java " \
    "swift"
#define MOVERS "cd pushd -C --cwd --dir --directory --prefix --project"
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
    Strs folders;   // Others that the text moves to, and its plugin's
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
    if (!s->source->plugin && !s->source->is_users && !s->c->loadout->is_authored &&
        work_tree(s->c->disk) && !is_left_out_of_git(s->c, s->source->path) &&
        is_left_out_of_git(s->c, path))
        return true;
    FOR_EACH_FIELD (name, path_below(path, s->base), '/')
        if (str_in(name, INSTALLED_FOLDERS))
            return !is_tracked(s->c, path);
    return false;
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

// What follows a variable is tried in every folder that it could stand for.
static Str without_variable(Str word)
{
    if (str_starts(word, "$"))
        str_cut(&word, '/');
    return str_skip(word, str_span(word, "/"));
}

// `is_run` if an interpreter is given it, whatever it is called.
static void try_word(Search *s, Str word, bool is_run)
{
    bool is_module = str_in(s->extension, MODULE_EXTENSIONS);
    if (is_module && (str_starts(word, "./") || str_starts(word, "../")))
        try_module(s, word);
    word = without_variable(word);
    bool is_script = is_run || str_in(extension_of(word), SCRIPT_EXTENSIONS);
    if (!is_script && (!str_has(word, "/") || extension_of(word).len))
        return;
    const GrantSource *source = s->source;
    FOR_EACH (folder, s->folders)
        try_file(s, folder, word, !is_script);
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

static void try_python_module(Search *s, Str folder, Str path)
{
    try_file(s, folder, fmt(s->c->arena, "{}.py", path), false);
    for (; path.len > 2 && str_has(path, "/"); path = str_take(path, str_find_last(path, '/')))
        try_file(s, folder, fmt(s->c->arena, "{}/__init__.py", path), false);
}

// The folder in which the agent starts, and those that the text moves to.
static Strs working_folders(const Search *s)
{
    Strs folders = {0};
    PUSH(s->c->arena, folders, s->source->folder);
    FOR_EACH (folder, s->folders)
        PUSH(s->c->arena, folders, folder);
    return folders;
}

// As in "python -m a.b".
static void try_main_module(Search *s, Str name)
{
    Arena *arena = s->c->arena;
    Str path = fmt(arena, "./{}", str_swap(arena, name, ".", '/'));
    Strs folders = working_folders(s);
    FOR_EACH (folder, folders) {
        try_python_module(s, folder, path);
        try_file(s, folder, fmt(arena, "{}/__main__.py", path), false);
    }
}

// The interpreter's file is its first operand, or the first path after some variables.
static void try_operand(Search *s, Str interpreter, Str rest)
{
    rest = str_take(rest, LONGEST_WORD);
    if (!str_starts(rest, " "))
        return;
    rest = str_take(rest, str_span_not(rest, ";&|<>#"));
    bool has_variable = false;
    for (Str word; (word = next_word(&rest)).len;) {
        if (str_is(word, "-m") && str_starts(interpreter, "python"))
            try_main_module(s, next_word(&rest));
        if (str_in(word, "- -c -e -m -p --eval"))
            return;
        has_variable |= str_starts(word, "$");
        if (str_starts(word, "-") || str_is(word, "run") || (has_variable && !str_has(word, "/")))
            continue;
        try_word(s, word, true);
        return;
    }
}

static void try_folder(Search *s, Str rest)
{
    rest = str_take(rest, LONGEST_WORD);
    rest = str_take(rest, str_span_not(rest, ";&|"));
    Str word = next_word(&rest);
    if (str_starts(word, "$"))
        while (word.len && !str_has(word, "/"))
            word = next_word(&rest);
    if (!word.len || s->folders.len >= MOST_FOLDERS || !take_step(s->c, s->source))
        return;
    Str folder = path_join(s->c->arena, s->source->folder, without_variable(word));
    if (path_within(folder, s->base) && !strs_have(s->folders, folder) &&
        file_kind(s->c->overlay, folder) == FILE_FOLDER)
        PUSH(s->c->arena, s->folders, folder);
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
        try_python_module(s, s->own_folder, path);
        if (!str_starts(word, ".") && !str_eq(s->own_folder, s->source->folder))
            try_python_module(s, s->source->folder, path);
    }
}

static void try_task(Search *s, Str runner, Str rest)
{
    Arena *arena = s->c->arena;
    if (!str_in(runner, "make just npm pnpm yarn bun") || !take_step(s->c, s->source))
        return;
    Str task = {0};
    bool is_folder = false;
    FOR_EACH_FIELD (word, str_take(rest, LONGEST_WORD), ' ') {
        if (is_folder)
            try_folder(s, word);
        else if (!task.len && !str_starts(word, "-") && !str_in(word, "run run-script"))
            task = str_take(word, str_span(word, ALNUM "_-:."));
        is_folder = str_in(word, MOVERS);
    }
    Strs folders = working_folders(s);
    FOR_EACH (folder, folders) {
        if (str_in(runner, "make just"))
            FOR_EACH_FIELD (name, str(str_is(runner, "make") ? "GNUmakefile Makefile" : "justfile"),
                            ' ')
                try_file(s, folder, name, false);
        else if (task.len)
            PUSH(arena, s->calls, fmt(arena, "{}/package.json#{}", folder, task));
    }
}

static void try_windows_path(Search *s, Str path)
{
    if (path.len < LONGEST_WORD && str_has(path, "/") &&
        str_in_nocase(extension_of(path), SCRIPT_EXTENSIONS " exe psm1 vbs") &&
        map_add(s->c->arena, &s->words, path))
        try_word(s, path, true);
}

// As in .\hooks\a.ps1, $env:CLAUDE_PROJECT_DIR\a.ps1 and %~dp0a.cmd. They are followed on every
// system, so that one approval serves a whole team.
static void try_windows_paths(Search *s, Str line)
{
    Arena *arena = s->c->arena;
    if (!str_has(line, "\\") && !str_has(line, "$env:") && !str_has(line, "%~dp0"))
        return;
    line = str_replace(arena, str_replace(arena, line, "$env:", S("$")), "%~dp0", S("$folder/"));
    line = str_swap(arena, line, "\\", '/');
    FOR_EACH_FIELD (quoted, str_swap(arena, line, "'", '"'), '"')
        if (str_has(quoted, " "))
            try_windows_path(s, quoted);
    for (Str word; (word = next_word(&line)).len;)
        try_windows_path(s, word);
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
        Str whole = line;
        bool starts_command = true;
        for (Str word; (word = next_word(&line)).len;) {
            if (is_shell && starts_command)
                try_task(s, word, line);
            if (is_shell && str_in(word, MOVERS))
                try_folder(s, line);
            if (is_shell && str_in(word, INTERPRETERS) && (starts_command || !str_is(word, ".")))
                try_operand(s, word, line);
            starts_command = str_in(word, "if then do else exec time") ||
                             str_any(str_take(line, str_span_not(line, PATH_BYTES)), ";&|(`");
            if (word.len < LONGEST_WORD && str_any(word, "./") &&
                map_add(s->c->arena, &s->words, word))
                try_word(s, word, false);
        }
        try_windows_paths(s, whole);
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
        PUSH(c->arena, s->folders, path_parent(str_take(path, mark)));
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
    if (s.source->plugin_folder.len)
        PUSH(c->arena, s.folders, s.source->plugin_folder);
    Str bytes = {0};
    if (read_script(&s, path, &bytes))
        node->script.name = path_below(path, s.base);
    if (!bytes.ptr || !node->script.name.len)
        return node;
    bool is_text = str_find(bytes, S("\0")) == NOT_FOUND;
    node->script.digest =
        sha256(c->arena, is_text ? str_replace(c->arena, bytes, "\r\n", S("\n")) : bytes);
    if (bytes.len > MAX_TEXT_BYTES || str_starts(bytes, "\177ELF"))
        return node;
    Str text = text_decode(c->arena, bytes);
    if (is_text)
        node->script.text = text;
    if (str_in(path_name(path), "GNUmakefile Makefile justfile"))
        return node;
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
    if (source->plugin_folder.len)
        PUSH(c->arena, s.folders, source->plugin_folder);
    search_text(&s, draft->command);
    FOR_EACH (variable, draft->variables)
        search_text(&s, value_text(variable.value));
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
