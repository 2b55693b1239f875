// Runs the user's git under a time limit and a limit on its output, never inside the user's own
// repository, whose configuration may be a stranger's.
#include "install/remote.h"

#include "base/nearest.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/write.h"
#include "format/semver.h"
#include "project/lockfile.h"

enum { TIMEOUT_MS = 120000, POLL_MS = 50, MAX_OUTPUT_BYTES = 64 * MIB, MOST_AT_ONCE = 8 };

// Not /dev/null for the hooks: on Windows, any user may make a folder of that name.
#define SAFE_SETTINGS                                                                \
    "-c protocol.ext.allow=never -c core.symlinks=false -c core.hooksPath=no-hooks " \
    "-c gc.auto=0 -c maintenance.auto=false"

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

static Launch launch_for(const RemoteJob *job, const char *words, Strs more)
{
    Arena *arena = job->context.arena;
    Str folder = job->remote->folder;
    Strs variables = {0};
    PUSH(arena, variables, S("GIT_TERMINAL_PROMPT=0"));
    if (ON_WINDOWS) {
        // The credential manager would open a window, and ssh would ask on a console that is
        // hidden.
        PUSH(arena, variables, S("GCM_INTERACTIVE=never"));
        PUSH(arena, variables, S("SSH_ASKPASS_REQUIRE=force"));
    }
    PUSH(arena, variables, fmt(arena, "GIT_DIR={}/.git", folder));
    Launch launch = git_launch(&job->context, job->git, folder,
                               fmt(arena, SAFE_SETTINGS " {}", words), variables);
    launch.has_no_terminal = true;
    FOR_EACH (word, more)
        PUSH(arena, launch.arguments, word);
    return launch;
}

Error remote_git(RemoteJob *job, const char *words, Strs more, Str *output)
{
    Arena *arena = job->context.arena;
    Process git = process_start(arena, launch_for(job, words, more));
    while (git.output >= 0 && git.stdout_text.len <= MAX_OUTPUT_BYTES && !*job->cancelled &&
           clock_ms() < job->deadline) {
        process_listen(&git, clock_ms() + POLL_MS);
        show_progress(job->context.progress, buf_str(&git.stderr_text));
    }
    bool is_cut_short = git.output >= 0;
    if (output)
        *output = buf_str(&git.stdout_text);
    if (process_end(&git, is_cut_short ? 0 : job->deadline) == 0 && !is_cut_short)
        return (Error){0};
    if (git.stdout_text.len > MAX_OUTPUT_BYTES)
        return (Error){.cause = S("its list of files or refs is over the limit of 64 MiB")};
    if (is_cut_short)
        return (Error){.cause = S("git did not finish within the limit of 120 seconds")};
    return (Error){.kind = ERROR_GIT,
                   .cause = fmt(arena, "git says: {}", error_message(arena, &git))};
}

static Error make_scratch_folder(const Context *context, Str *folder)
{
    Arena *arena = context->arena;
    Str temporary = temporary_folder(context);
    Str path = path_join(arena, temporary, S("loadout-"));
    Error error = make_unique_folder(arena, ON_DISK, &path);
    if (failed(error))
        return new_error(arena, "no folder can be made in {}: {}", temporary, error.cause);
    *folder = path;
    return error;
}

Remote *remote_at(const Context *context, Map *remotes, Str address)
{
    Remote *remote = OBTAIN(context->arena, remotes, address, Remote);
    remote->address = address;
    return remote;
}

typedef struct {
    RemoteJob first; // What all jobs start from
    const Map *remotes;
    RemoteList chosen;
    void (*work)(RemoteJob *job);
    atomic_size_t finished;
} Batch;

void remotes_remove_folders(Arena *arena, const Map *remotes)
{
    FOR_EACH (item, remotes->items) {
        const Remote *remote = item.value;
        if (remote->folder.len)
            remove_all(arena, ON_DISK, remote->folder);
    }
}

static void run_job(Arena *arena, void *shared, size_t index)
{
    Batch *batch = shared;
    RemoteJob job = batch->first;
    job.context.arena = arena;
    job.remote = batch->chosen.at[index];
    job.deadline = clock_ms() + TIMEOUT_MS;
    if (!job.git.len)
        job.remote->error.cause = S("git is not on PATH");
    if (!job.remote->folder.len)
        TRY(job.remote->error, make_scratch_folder(&job.context, &job.remote->folder));
    if (!failed(job.remote->error) && !*job.cancelled)
        batch->work(&job);
    // The signal ends this process as soon as the last job returns.
    if (++batch->finished == batch->chosen.len && *job.cancelled)
        remotes_remove_folders(arena, batch->remotes);
}

static Str find_git(const Context *context)
{
    return find_program(context->arena, context_variable(context, S("PATH")), S("git"));
}

void remotes_run(const Context *context, Map *remotes, RemoteList chosen, const char *stage,
                 void (*work)(RemoteJob *job))
{
    if (!chosen.len)
        return;
    atomic_bool cancelled = false;
    Batch batch = {
        .first = {.context = *context, .git = find_git(context), .cancelled = &cancelled},
        .remotes = remotes,
        .chosen = chosen,
        .work = work};
    // There is one progress line: for the objects of one repository, or for many repositories.
    Context waiting = *context;
    if (chosen.len == 1)
        waiting.progress = (Progress){0};
    else
        batch.first.context.progress = (Progress){0};
    parallel_wait(&waiting, stage, chosen.len, MOST_AT_ONCE, run_job, &batch, &cancelled);
}

Str remote_read(const Context *context, Remote *remote, const char *words, Strs more)
{
    atomic_bool cancelled = false;
    RemoteJob job = {.context = *context,
                     .remote = remote,
                     .git = find_git(context),
                     .deadline = clock_ms() + TIMEOUT_MS,
                     .cancelled = &cancelled};
    Str output = {0};
    return failed(remote_git(&job, words, more, &output)) ? S("") : utf8_trim(output);
}

// A line is an id, a tab and a name. An annotated tag has a second, with "^{}", for its commit.
static void add_tip(Arena *arena, Remote *remote, Str line)
{
    Str id = str_cut(&line, '\t');
    str_eat_end(&line, "^{}");
    if (is_commit(id))
        *OBTAIN(arena, &remote->tips, line, Tip) =
            (Tip){.name = line, .commit = id, .is_tag = str_starts(line, "refs/tags/")};
}

void remote_list(RemoteJob *job)
{
    Remote *remote = job->remote;
    if (remote->is_listed)
        return;
    remote->is_listed = true;
    Str listing = {0};
    remote->error =
        remote_git(job, "ls-remote --", (Strs){.at = &remote->address, .len = 1}, &listing);
    FOR_EACH_FIELD (line, listing, '\n')
        add_tip(job->context.arena, remote, line);
}

void remotes_list(const Context *context, Map *remotes, Strs addresses)
{
    RemoteList chosen = {0};
    Strs distinct = strs_unique(context->arena, addresses);
    FOR_EACH (address, distinct) {
        Remote *remote = remote_at(context, remotes, address);
        if (!remote->is_listed && !failed(remote->error))
            PUSH(context->arena, chosen, remote);
    }
    remotes_run(context, remotes, chosen, "asking repositories", remote_list);
}

static Error no_such_ref(Arena *arena, const Remote *remote, Str ref)
{
    Error error = {.kind = ERROR_NO_SUCH_REF, .cause = S("its default branch has no commit")};
    Strs names = {0};
    FOR_EACH (item, remote->tips.items)
        if (str_eat(&item.key, "refs/heads/") || str_eat(&item.key, "refs/tags/"))
            PUSH(arena, names, item.key);
    if (ref.len)
        error.cause =
            fmt(arena, "it has no branch or tag '{}'{}", ref, did_you_mean(arena, ref, names));
    return error;
}

Error remote_find_tip(Arena *arena, const Remote *remote, Str ref, Tip *tip)
{
    *tip = (Tip){0};
    if (failed(remote->error))
        return remote->error;
    const Tip *found = map_get(&remote->tips, ref.len ? ref : S("HEAD"));
    if (!found)
        found = map_get(&remote->tips, fmt(arena, "refs/heads/{}", ref));
    if (!found)
        found = map_get(&remote->tips, fmt(arena, "refs/tags/{}", ref));
    if (!found)
        return no_such_ref(arena, remote, ref);
    *tip = *found;
    return (Error){0};
}

Error remote_tip(const Context *context, Map *remotes, Str address, Str ref, Tip *tip)
{
    remotes_list(context, remotes, (Strs){.at = &address, .len = 1});
    return remote_find_tip(context->arena, remote_at(context, remotes, address), ref, tip);
}

// The end of a tag's name that is a semantic version; empty if none is.
static Str version_in(Str name)
{
    while (name.len && !is_semver(name))
        name = str_skip(name, 1);
    return name;
}

Str remote_later_release(const Remote *remote, Tip tip)
{
    Str latest = tip.is_tag ? version_in(tip.name) : S("");
    Str prefix = str_take(tip.name, tip.name.len - latest.len);
    Str found = {0};
    if (!latest.len)
        return found;
    FOR_EACH (item, remote->tips.items) {
        Str version = str_skip(item.key, prefix.len);
        if (str_eq(str_take(item.key, prefix.len), prefix) && is_semver(version) &&
            !str_has(version, "-") && semver_compare(version, latest) > 0) {
            latest = version;
            found = item.key;
        }
    }
    str_eat(&found, "refs/tags/");
    return found;
}

bool ref_is_commit(Str ref, Str commit)
{
    return is_commit(ref) && str_eq_nocase(str_take(commit, ref.len), ref);
}
