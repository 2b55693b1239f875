// Runs `git clone` without a checkout, under a time limit and a limit on the list of files.
#include "install/clone.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/write.h"
#include "project/lockfile.h"

enum { CLONE_TIMEOUT_MS = 120000, POLL_MS = 50, MAX_LISTING_BYTES = 64 * MIB };

#define SAFE_SETTINGS \
    "-c protocol.ext.allow=never -c core.symlinks=false -c core.hooksPath=/dev/null"

typedef struct {
    Context context;
    Str git, address, ref;
    Clone *clone;
    int64_t deadline;
    atomic_bool cancelled;
    Error error;
} Cloner;

// Git writes "Receiving objects:  45% (450/1000)".
static void show_progress(Progress progress, Str stderr_text)
{
    size_t open = str_find_last(stderr_text, '(');
    if (open == NOT_FOUND)
        return;
    Str counts = str_skip(stderr_text, open + 1);
    size_t done = str_to_count(str_cut(&counts, '/'));
    if (str_to_count(counts))
        progress_show(progress, "fetching objects", done, str_to_count(counts));
}

static Str error_message(Arena *arena, const Process *git)
{
    Str last = git->error.cause;
    Str lines = str_swap(arena, buf_str(&git->stderr_text), "\r", '\n');
    FOR_EACH_FIELD (line, lines, '\n') {
        if (str_eat(&line, "fatal: "))
            return utf8_trim(line);
        if (utf8_trim(line).len)
            last = utf8_trim(line);
    }
    return last;
}

static Error run_git(Cloner *c, const char *words, Strs more)
{
    Arena *arena = c->context.arena;
    Launch launch =
        git_launch(&c->context, c->git, c->clone->folder, fmt(arena, SAFE_SETTINGS " {}", words),
                   strs_split(arena, S("GIT_TERMINAL_PROMPT=0"), ' '));
    launch.has_no_terminal = true;
    FOR_EACH (word, more)
        PUSH(arena, launch.arguments, word);
    Process git = process_start(arena, launch);
    while (git.output >= 0 && git.stdout_text.len <= MAX_LISTING_BYTES && !c->cancelled &&
           clock_ms() < c->deadline) {
        process_listen(&git, clock_ms() + POLL_MS);
        show_progress(c->context.progress, buf_str(&git.stderr_text));
    }
    bool is_cut_short = git.output >= 0;
    if (process_end(&git, is_cut_short ? 0 : c->deadline) == 0 && !is_cut_short)
        return (Error){0};
    if (git.stdout_text.len > MAX_LISTING_BYTES)
        return (Error){.cause = S("its list of files is over the limit of 64 MiB")};
    if (is_cut_short)
        return (Error){.cause = S("git did not finish within the limit of 120 seconds")};
    return (Error){.kind = ERROR_GIT,
                   .cause = fmt(arena, "git says: {}", error_message(arena, &git))};
}

static Str wanted_revision(const Cloner *c)
{
    return is_commit(c->ref) ? c->ref : S("HEAD");
}

// A few small trees can stand for billions of files, so the listing is tried under a limit first.
static Error check_listing(Cloner *c)
{
    Str revision = wanted_revision(c);
    Error error = run_git(c, "ls-tree -r -t", (Strs){.at = &revision, .len = 1});
    if (error.kind == ERROR_GIT && is_commit(c->ref))
        error.cause = fmt(c->context.arena, "it has no commit {}", c->ref);
    else if (error.kind == ERROR_GIT)
        error.cause = S("its default branch has no commit");
    return error;
}

static void fetch(Arena *arena, void *shared, size_t index)
{
    (void)index;
    Cloner *c = shared;
    c->context.arena = arena;
    bool is_named = c->ref.len && !is_commit(c->ref);
    Strs words = {0};
    if (!is_commit(c->ref))
        PUSH(arena, words, S("--depth=1"));
    if (is_named)
        PUSH(arena, words, fmt(arena, "--branch={}", c->ref));
    PUSH(arena, words, S("--"));
    PUSH(arena, words, c->address);
    PUSH(arena, words, c->clone->folder);
    c->error =
        run_git(c, "clone --progress --no-checkout --no-recurse-submodules --template=", words);
    TRY(c->error, check_listing(c));
    // Only a tag leaves HEAD on no branch.
    c->clone->is_tag =
        is_named && !failed(c->error) && failed(run_git(c, "symbolic-ref HEAD", (Strs){0}));
    // The signal ends this process as soon as the task returns.
    if (c->cancelled)
        remove_all(arena, ON_DISK, c->clone->folder);
}

static Error make_scratch_folder(const Context *context, Str *folder)
{
    Arena *arena = context->arena;
    Str temporary = context_variable(context, S("TMPDIR"));
    temporary = file_real_path(arena, ON_DISK, str_starts(temporary, "/") ? temporary : S("/tmp"));
    Str path = path_join(arena, temporary, S("loadout-"));
    Error error = make_unique_folder(arena, ON_DISK, &path);
    if (failed(error))
        return new_error(arena, "no folder can be made in {}: {}", temporary, error.cause);
    *folder = path;
    return error;
}

Error clone_open(const Context *context, Str address, Str ref, Clone *clone)
{
    Arena *arena = context->arena;
    *clone = (Clone){0};
    Cloner c = {.context = *context,
                .git = find_program(arena, context_variable(context, S("PATH")), S("git")),
                .address = address,
                .ref = ref,
                .clone = clone,
                .deadline = clock_ms() + CLONE_TIMEOUT_MS};
    if (!c.git.len)
        return (Error){.cause = S("git is not on PATH")};
    c.error = make_scratch_folder(context, &clone->folder);
    if (failed(c.error))
        return c.error;
    Context quiet = *context;
    quiet.progress = (Progress){0};
    parallel_wait(&quiet, "fetching", 1, 1, fetch, &c, &c.cancelled);
    if (!failed(c.error))
        clone->revision = revision_open(context, clone->folder, wanted_revision(&c), &c.error);
    // A tag may be named like the commit that it wants to pass for.
    if (clone->revision && is_commit(ref) &&
        !str_eq_nocase(str_take(revision_commit(clone->revision), ref.len), ref))
        c.error.cause = fmt(arena, "{} is a branch or a tag there, not a commit", ref);
    return c.error;
}

void clone_close(Arena *arena, Clone *clone)
{
    if (clone->revision)
        revision_close(clone->revision);
    if (clone->folder.len)
        remove_all(arena, ON_DISK, clone->folder);
    *clone = (Clone){0};
}
