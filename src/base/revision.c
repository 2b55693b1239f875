#include "base/revision.h"

#include "base/path.h"
#include "base/process.h"
#include "base/utf8.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { PATIENCE_MS = 60000, SUBMODULE_MODE = 0160000 };

struct Revision {
    const Context *context;
    Str git, commit;
    Overlay overlay;
    pthread_mutex_t turn; // Guards the next three
    Arena arena;
    Process reader;
    bool lost_a_file;
};

// A repository's own config must not make git run a program or use the network.
static Process start_git(Arena *arena, const Revision *revision, Str folder, const char *words,
                         Str last)
{
    Launch launch = {
        .variables = strs_split(
            arena, S("GIT_NO_LAZY_FETCH=1 GIT_ALLOW_PROTOCOL= GIT_OPTIONAL_LOCKS=0 LC_ALL=C"), ' '),
        .folder = folder};
    Strs inherited = inherited_variables(revision->context);
    FOR_EACH (variable, inherited)
        if (!str_starts(variable, "GIT_ALLOW_PROTOCOL="))
            PUSH(arena, launch.variables, variable);
    PUSH(arena, launch.arguments, revision->git);
    FOR_EACH_FIELD (word, fmt(arena, "-c core.fsmonitor=false -c protocol.allow=never {}", words),
                    ' ')
        PUSH(arena, launch.arguments, word);
    if (last.len)
        PUSH(arena, launch.arguments, last);

    return process_start(arena, launch);
}

static Str ask_git(const Revision *revision, Str folder, const char *words, Str last, Error *error)
{
    Arena *arena = revision->context->arena;
    int64_t deadline = clock_ms() + PATIENCE_MS;
    Process git = start_git(arena, revision, folder, words, last);
    while (process_listen(&git, deadline))
        continue;
    if (process_end(&git, deadline) != 0 && !failed(*error)) {
        Str complaint = utf8_trim(buf_str(&git.complained));
        error->cause =
            fmt(arena, "git says: {}", complaint.len ? str_cut(&complaint, '\n') : git.error.cause);
    }
    return buf_str(&git.said);
}

// The reply is "<id> blob <size>", a line end, the bytes and another line end.
static Error fetch(Arena *arena, void *state, const OverlayEntry *entry, Str *bytes)
{
    Revision *revision = state;
    Process *reader = &revision->reader;
    Str header = fmt(arena, "{} blob {}\n", entry->id, entry->size);
    Str request = fmt(arena, "{}\n", entry->id);
    size_t length = header.len + entry->size + 1;
    pthread_mutex_lock(&revision->turn);
    int64_t deadline = clock_ms() + PATIENCE_MS;
    reader->said.len = 0;
    bool going = !revision->lost_a_file && process_send(reader, &request, deadline);
    while (going && reader->said.len < length) {
        going = process_listen(reader, deadline);
        Str start = str_take(buf_str(&reader->said), header.len);
        going &= str_eq(start, str_take(header, start.len));
    }
    *bytes =
        going ? str_copy(arena, str_take(str_skip(buf_str(&reader->said), header.len), entry->size))
              : S("");
    revision->lost_a_file |= !going;
    pthread_mutex_unlock(&revision->turn);
    return (Error){.cause = going ? S("") : S("git could not supply it")};
}

// What is checked out there is the revision's own only if it is at the same commit.
static mode_t submodule_mode(const Revision *revision, Str path, Str commit)
{
    Str head = ask_git(revision, path, "rev-parse HEAD", S(""), &(Error){0});
    return str_eq(utf8_trim(head), commit) ? 0 : S_IFDIR;
}

// "<mode> <type> <id> <size>", a tab and the path.
static void add_tracked(Revision *revision, Str record)
{
    Arena *arena = revision->context->arena;
    OverlayEntry entry = {.mode = (mode_t)strtoul(str_c(arena, str_cut(&record, ' ')), NULL, 8)};
    str_cut(&record, ' ');
    entry.id = str_cut(&record, ' ');
    entry.size = str_to_count(utf8_trim(str_cut(&record, '\t')));
    Str path = path_join(arena, revision->overlay.folder, record);
    if (entry.mode == SUBMODULE_MODE)
        entry.mode = submodule_mode(revision, path, entry.id);
    overlay_add(arena, &revision->overlay, path, entry);
}

// Ignored files belong to no revision, so they are the same before and after.
static void list_files(Revision *revision, Error *error)
{
    Arena *arena = revision->context->arena;
    Overlay *overlay = &revision->overlay;
    overlay_add(arena, overlay, overlay->folder, (OverlayEntry){.mode = S_IFDIR});
    overlay_add(arena, overlay, path_join(arena, overlay->folder, S(".git")), (OverlayEntry){0});
    Str tracked = ask_git(revision, overlay->folder, "ls-tree -r -l -z", revision->commit, error);
    Str ignored =
        ask_git(revision, overlay->folder,
                "ls-files -z --others --ignored --exclude-standard --directory", S(""), error);
    while (tracked.len)
        add_tracked(revision, str_cut(&tracked, '\0'));
    while (ignored.len)
        overlay_add(arena, overlay, path_join(arena, overlay->folder, str_cut(&ignored, '\0')),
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
    if (str_has(error->cause, "Needed a single revision"))
        error->cause = S("there is no such commit here; a shallow clone has to fetch it first");
    if (!failed(*error))
        list_files(revision, error);
    if (failed(*error))
        return NULL;
    pthread_mutex_init(&revision->turn, NULL);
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

Error revision_close(Revision *revision)
{
    process_end(&revision->reader, clock_ms());
    pthread_mutex_destroy(&revision->turn);
    arena_free(&revision->arena);
    return (Error){.cause = revision->lost_a_file ? S("git could not supply one of its files; a "
                                                      "partial clone has to fetch them first")
                                                  : S("")};
}
