// `git ls-tree` lists the revision's files into an overlay. One `git cat-file --batch` then stays
// running, and supplies each file when it is read.
#include "base/revision.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"

#include <pthread.h>
#include <stdlib.h>

enum { GIT_TIMEOUT_MS = 60000, SUBMODULE_MODE = 0160000 };

struct Revision {
    const Context *context;
    Str git, commit;
    Overlay overlay;
    Strs object_folders, gaps; // Of submodules
    pthread_mutex_t lock;      // Guards the next three
    Arena arena;
    Process reader;
    bool lost_a_file;
};

// Inside a git hook, these would point git at the user's own repository.
#define REPOSITORY_VARIABLES \
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_COMMON_DIR"

static Str variable_name(Str variable)
{
    return str_cut(&variable, '=');
}

Launch git_launch(const Context *context, Str git, Str folder, Str words, Strs variables)
{
    Arena *arena = context->arena;
    Launch launch = {.variables = variables, .folder = folder};
    PUSH(arena, launch.variables, S("LC_ALL=C"));
    Strs replaced = strs_split(arena, S(REPOSITORY_VARIABLES), ' ');
    FOR_EACH (variable, launch.variables)
        PUSH(arena, replaced, variable_name(variable));
    Strs inherited = inherited_variables(context);
    FOR_EACH (variable, inherited)
        if (!strs_have(replaced, variable_name(variable)))
            PUSH(arena, launch.variables, variable);

    PUSH(arena, launch.arguments, git);
    FOR_EACH_FIELD (word, fmt(arena, "-c core.fsmonitor=false -c core.longpaths=true {}", words),
                    ' ')
        PUSH(arena, launch.arguments, word);
    return launch;
}

// A repository's own config must not make git run a program or use the network.
static Process start_git(Arena *arena, const Revision *revision, Str folder, const char *words,
                         Str last)
{
    Strs variables =
        strs_split(arena, S("GIT_NO_LAZY_FETCH=1 GIT_ALLOW_PROTOCOL= GIT_OPTIONAL_LOCKS=0"), ' ');
    if (revision->object_folders.len)
        PUSH(arena, variables,
             fmt(arena, "GIT_ALTERNATE_OBJECT_DIRECTORIES={}",
                 strs_join(arena, revision->object_folders, LIST_SEPARATOR)));
    Launch launch = git_launch(revision->context, revision->git, folder,
                               fmt(arena, "-c protocol.allow=never {}", words), variables);
    if (last.len)
        PUSH(arena, launch.arguments, last);
    return process_start(arena, launch);
}

static Str ask_git(const Revision *revision, Str folder, const char *words, Str last, Error *error)
{
    Arena *arena = revision->context->arena;
    int64_t deadline = clock_ms() + GIT_TIMEOUT_MS;
    Process git = start_git(arena, revision, folder, words, last);
    while (process_listen(&git, deadline))
        continue;
    if (process_end(&git, deadline) != 0 && !failed(*error)) {
        Str lines = utf8_trim(buf_str(&git.stderr_text));
        Str cause = lines.len ? str_cut(&lines, '\n') : git.error.cause;
        *error = (Error){.cause = fmt(arena, "git says: {}", cause), .kind = ERROR_GIT};
    }
    return buf_str(&git.stdout_text);
}

Str git_answer(const Context *context, Str folder, const char *words)
{
    Str git = find_program(context->arena, context_variable(context, S("PATH")), S("git"));
    if (!git.len)
        return S("");
    Error error = {0};
    Str answer = ask_git(&(Revision){.context = context, .git = git}, folder, words, S(""), &error);
    return failed(error) ? S("") : answer;
}

// The reply is "<id> blob <size>", a line end, the bytes and another line end.
static Error fetch(Arena *arena, void *state, const OverlayEntry *entry, Str *bytes)
{
    Revision *revision = state;
    Process *reader = &revision->reader;
    Str header = fmt(arena, "{} blob {}\n", entry->id, entry->size);
    Str request = fmt(arena, "{}\n", entry->id);
    size_t length = header.len + entry->size + 1;
    pthread_mutex_lock(&revision->lock);
    int64_t deadline = clock_ms() + GIT_TIMEOUT_MS;
    reader->stdout_text.len = 0;
    bool is_intact = !revision->lost_a_file && process_send(reader, &request, deadline);
    while (is_intact && reader->stdout_text.len < length) {
        is_intact = process_listen(reader, deadline);
        Str start = str_take(buf_str(&reader->stdout_text), header.len);
        is_intact &= str_eq(start, str_take(header, start.len));
    }
    Error error = {0};
    *bytes = S("");
    if (is_intact) {
        *bytes = str_copy(
            arena, str_take(str_skip(buf_str(&reader->stdout_text), header.len), entry->size));
    } else {
        revision->lost_a_file = true;
        error.cause = S("git could not supply it");
    }
    pthread_mutex_unlock(&revision->lock);
    return error;
}

static void add_tree(Revision *revision, Str folder, Str commit, Error *error);

// One that is not checked out is empty on both sides.
static void add_submodule(Revision *revision, Str path, Str commit)
{
    Arena *arena = revision->context->arena;
    Error error = {0};
    overlay_add(arena, &revision->overlay, path, (OverlayEntry){.mode = S_IFDIR});
    if (!str_eq(file_real_path(arena, ON_DISK, path), path) ||
        !file_exists(ON_DISK, path_join(arena, path, S(".git"))))
        return;
    Str objects = utf8_trim(ask_git(
        revision, path, "rev-parse --path-format=absolute --git-path objects", S(""), &error));
    PUSH(arena, revision->object_folders, objects);
    add_tree(revision, path, commit, &error);
    if (failed(error))
        PUSH(arena, revision->gaps, path);
}

// Each record is "<mode> <type> <id> <size>", a tab and the path.
static void add_tracked(Revision *revision, Str folder, Str record)
{
    Arena *arena = revision->context->arena;
    OverlayEntry entry = {.mode = (mode_t)strtoul(str_c(arena, str_cut(&record, ' ')), NULL, 8)};
    str_cut(&record, ' ');
    entry.id = str_cut(&record, ' ');
    entry.size = str_to_count(utf8_trim(str_cut(&record, '\t')));
    Str path = path_join(arena, folder, record);
    if (entry.mode != SUBMODULE_MODE)
        overlay_add(arena, &revision->overlay, path, entry);
    else if (path.len > folder.len && path_within(path, folder))
        add_submodule(revision, path, entry.id);
}

// Ignored files belong to no revision, so they are the same before and after.
static void add_tree(Revision *revision, Str folder, Str commit, Error *error)
{
    Arena *arena = revision->context->arena;
    Overlay *overlay = &revision->overlay;
    overlay_add(arena, overlay, folder, (OverlayEntry){.mode = S_IFDIR});
    overlay_add(arena, overlay, path_join(arena, folder, S(".git")), (OverlayEntry){0});
    Str tracked = ask_git(revision, folder, "ls-tree -r -l -z", commit, error);
    Str ignored =
        ask_git(revision, folder, "ls-files -z --others --ignored --exclude-standard --directory",
                S(""), error);
    while (tracked.len)
        add_tracked(revision, folder, str_cut(&tracked, '\0'));
    while (ignored.len)
        overlay_add(arena, overlay, path_join(arena, folder, str_cut(&ignored, '\0')),
                    (OverlayEntry){0});
}

Revision *revision_open(const Context *context, Str git_root, Str name, Error *error)
{
    Arena *arena = context->arena;
    Revision *revision = NEW(arena, Revision);
    revision->context = context;
    revision->overlay = (Overlay){.folder = git_root, .fetch = fetch, .state = revision};
    revision->git = find_program(arena, context_variable(context, S("PATH")), S("git"));
    if (!revision->git.len)
        error->cause = S("git is not on PATH");
    else
        revision->commit =
            utf8_trim(ask_git(revision, git_root, "rev-parse --verify --end-of-options",
                              fmt(arena, "{}^0", name), error));
    // Git exits with 128 for every fault, so only its words tell this one apart.
    if (str_has(error->cause, "Needed a single revision"))
        error->cause = S("there is no such commit here; a shallow clone has to fetch it first");
    if (!failed(*error))
        add_tree(revision, git_root, revision->commit, error);
    if (failed(*error))
        return NULL;
    pthread_mutex_init(&revision->lock, NULL);
    revision->reader = start_git(&revision->arena, revision, git_root, "cat-file --batch", S(""));
    return revision;
}

const Overlay *revision_overlay(const Revision *revision)
{
    return &revision->overlay;
}

Str revision_commit(const Revision *revision)
{
    return revision->commit;
}

Strs revision_gaps(const Revision *revision)
{
    return revision->gaps;
}

Error revision_close(Revision *revision)
{
    process_end(&revision->reader, clock_ms());
    pthread_mutex_destroy(&revision->lock);
    arena_free(&revision->arena);
    if (!revision->lost_a_file)
        return (Error){0};
    return (Error){
        .cause =
            S("git could not supply one of its files; a partial clone has to fetch them first")};
}
