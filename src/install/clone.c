// One `git fetch --depth=1` brings all that is wanted of a repository. Whole branches are fetched
// only for an abbreviated commit, or from a server that does not hand out commits by their id.
#include "install/clone.h"

#include "project/lockfile.h"

// Each open revision holds a process and three pipes.
enum { SHA1_DIGITS = 40, MOST_OPEN = 16 };

#define FETCH "-c fetch.unpackLimit=1 fetch --progress --no-tags --no-recurse-submodules"

// What is wanted of a repository, and what became of it.
typedef struct {
    Str ref;
    Str source; // What git is asked for: a full name or a full id. Empty for an abbreviation.
    Str local;  // Its name in the temporary repository
    bool is_tag, is_named, is_done;
    bool is_at_hand; // A commit that came with another's history
    Error error;
    Revision *revision;
    bool wants_history, has_history;
} Fetched;

typedef VEC(Fetched *) FetchedList;

static bool is_full_commit(Str ref)
{
    return is_commit(ref) && ref.len >= SHA1_DIGITS;
}

// A date such as 20250101 is a name first. Any other ref that looks like a commit must be one,
// since a tag may be named like the commit that it wants to pass for.
static void resolve_ref(RemoteJob *job, Fetched *wanted)
{
    wanted->local = wanted->ref;
    if (is_full_commit(wanted->ref)) {
        wanted->source = wanted->ref;
        return;
    }
    remote_list(job);
    Tip tip;
    Error error = remote_find_tip(job->context.arena, job->remote, wanted->ref, &tip);
    if (is_commit(wanted->ref) && (failed(error) || !str_all(wanted->ref, DIGITS)))
        return;
    wanted->error = error;
    wanted->source = tip.name;
    wanted->local = fmt(job->context.arena, "refs/wanted/{}", tip.commit);
    wanted->is_tag = tip.is_tag;
    wanted->is_named = true;
}

static Error make_repository(RemoteJob *job, const Fetched *first)
{
    Remote *remote = job->remote;
    if (remote->has_repository)
        return (Error){0};
    remote->has_repository = true;
    Str id = first->source;
    if (remote->tips.items.len)
        id = ((const Tip *)remote->tips.items.at[0].value)->commit;
    Str format = id.len > SHA1_DIGITS ? S("--object-format=sha256") : S("--object-format=sha1");
    return remote_git(job, "init --quiet --template=", (Strs){.at = &format, .len = 1}, NULL);
}

static Error fetch_to_depth(RemoteJob *job, const char *words, FetchedList list)
{
    Arena *arena = job->context.arena;
    Strs more = {0};
    Map names = {0};
    PUSH(arena, more, job->remote->address);
    FOR_EACH (wanted, list) {
        if (!wanted->is_named)
            PUSH(arena, more, wanted->source);
        else if (map_add(arena, &names, wanted->local))
            PUSH(arena, more, fmt(arena, "+{}:{}", wanted->source, wanted->local));
    }
    Error error = remote_git(job, words, more, NULL);
    job->remote->is_shallow |= !failed(error);
    return error;
}

static Error fetch_tips(RemoteJob *job, FetchedList list)
{
    return fetch_to_depth(job, FETCH " --depth=1 --", list);
}

static Error fetch_branches(RemoteJob *job)
{
    Arena *arena = job->context.arena;
    Remote *remote = job->remote;
    if (remote->has_history)
        return (Error){0};
    Strs more = {0};
    if (remote->is_shallow)
        PUSH(arena, more, S("--depth=2147483647"));
    PUSH(arena, more, S("--"));
    PUSH(arena, more, remote->address);
    PUSH(arena, more, S("+refs/heads/*:refs/fetched/heads/*"));
    PUSH(arena, more, S("+refs/tags/*:refs/fetched/tags/*"));
    Error error = remote_git(job, FETCH, more, NULL);
    remote->has_history = !failed(error);
    return error;
}

static Error no_such_commit(RemoteJob *job, Str ref)
{
    Arena *arena = job->context.arena;
    Error error = {.kind = ERROR_NO_SUCH_REF, .cause = fmt(arena, "it has no commit {}", ref)};
    Tip tip;
    if (!failed(remote_find_tip(arena, job->remote, ref, &tip)))
        error.cause = fmt(arena, "{} is a branch or a tag there, not a commit; that one is {}", ref,
                          tip.name);
    return error;
}

// `error` is what git said to it, alone or among others.
static Error fetch_again(RemoteJob *job, Fetched *wanted, bool was_alone, Error error)
{
    if (!was_alone && error.kind == ERROR_GIT)
        error = fetch_tips(job, (FetchedList){.at = &wanted, .len = 1});
    if (error.kind != ERROR_GIT || wanted->is_named)
        return error;
    // Git exits with 128 for every fault, so only its words tell this one apart.
    if (str_has(error.cause, "not our ref"))
        return no_such_commit(job, wanted->ref);
    return fetch_branches(job);
}

static void fetch_together(RemoteJob *job, FetchedList list)
{
    Error error = list.len ? fetch_tips(job, list) : (Error){0};
    if (!failed(error))
        return;
    // This tells a repository that is out of reach from one that lacks a commit.
    if (error.kind == ERROR_GIT)
        remote_list(job);
    FOR_EACH (wanted, list)
        if (!failed(job->remote->error))
            wanted->error = fetch_again(job, wanted, list.len == 1, error);
}

// A few small trees can stand for billions of files, so the listing is tried under a limit first.
static Error check_listing(RemoteJob *job, Fetched *wanted)
{
    Error error = remote_git(job, "ls-tree -r -t", (Strs){.at = &wanted->local, .len = 1}, NULL);
    if (error.kind == ERROR_GIT && !wanted->is_named)
        return no_such_commit(job, wanted->ref);
    return error;
}

static void fetch_pending(RemoteJob *job)
{
    Arena *arena = job->context.arena;
    Remote *remote = job->remote;
    FetchedList pending = {0};
    FetchedList tips = {0};
    FOR_EACH (item, remote->clones.items) {
        Fetched *wanted = item.value;
        if (wanted->is_done)
            continue;
        wanted->is_done = true;
        resolve_ref(job, wanted);
        if (failed(wanted->error))
            continue;
        PUSH(arena, pending, wanted);
        if (wanted->source.len && !wanted->is_at_hand)
            PUSH(arena, tips, wanted);
    }
    if (!pending.len || failed(TRY(remote->error, make_repository(job, pending.at[0]))))
        return;
    // A shallow fetch cuts short the history that was there.
    remote->has_history &= !tips.len;
    fetch_together(job, tips);
    FOR_EACH (wanted, pending) {
        TRY(wanted->error, remote->error);
        if (is_commit(wanted->ref) && !is_full_commit(wanted->ref) && !wanted->is_named)
            TRY(wanted->error, fetch_branches(job));
        TRY(wanted->error, check_listing(job, wanted));
    }
}

static Fetched *fetched_for(const Context *context, Remote *remote, Str ref)
{
    Fetched *fetched = OBTAIN(context->arena, &remote->clones, ref, Fetched);
    fetched->ref = ref;
    return fetched;
}

void clones_fetch(const Context *context, Map *remotes, WantedList wanted)
{
    RemoteList chosen = {0};
    Map seen = {0};
    FOR_EACH (one, wanted) {
        Remote *remote = remote_at(context, remotes, one.address);
        if (!fetched_for(context, remote, one.ref)->is_done && !failed(remote->error) &&
            map_add(context->arena, &seen, one.address))
            PUSH(context->arena, chosen, remote);
    }
    remotes_run(context, remotes, chosen, "fetching repositories", fetch_pending);
}

static FetchedList open_revisions(Arena *arena, const Map *remotes)
{
    FetchedList open = {0};
    FOR_EACH (remote, remotes->items)
        FOR_EACH (item, ((const Remote *)remote.value)->clones.items)
            if (((const Fetched *)item.value)->revision)
                PUSH(arena, open, item.value);
    return open;
}

static void close_revisions(FetchedList open)
{
    FOR_EACH (fetched, open) {
        revision_close(fetched->revision);
        fetched->revision = NULL;
    }
}

static Error open_revision(const Context *context, Map *remotes, Str folder, Fetched *fetched)
{
    FetchedList open = open_revisions(context->arena, remotes);
    if (open.len >= MOST_OPEN)
        close_revisions(open);
    Error error = {0};
    fetched->revision = revision_open(context, folder, fetched->local, &error);
    if (fetched->revision && !fetched->is_named &&
        !ref_is_commit(fetched->ref, revision_commit(fetched->revision)))
        return new_error(context->arena, "{} is a tag there, not a commit", fetched->ref);
    return error;
}

Error clone_open(const Context *context, Map *remotes, Wanted wanted, Clone *clone)
{
    clones_fetch(context, remotes, (WantedList){.at = &wanted, .len = 1});
    Remote *remote = remote_at(context, remotes, wanted.address);
    Fetched *fetched = fetched_for(context, remote, wanted.ref);
    TRY(fetched->error, remote->error);
    if (!fetched->revision)
        TRY(fetched->error, open_revision(context, remotes, remote->folder, fetched));
    *clone = (Clone){.remote = remote,
                     .folder = remote->folder,
                     .revision = fetched->revision,
                     .is_tag = fetched->is_tag};
    return fetched->error;
}

static void deepen(RemoteJob *job)
{
    FOR_EACH (item, job->remote->clones.items) {
        Fetched *wanted = item.value;
        if (wanted->wants_history && !wanted->has_history && wanted->source.len)
            wanted->has_history = !failed(fetch_to_depth(job, FETCH " --depth=1000 --",
                                                         (FetchedList){.at = &wanted, .len = 1}));
    }
}

Strs clone_history(const Context *context, Map *remotes, Wanted wanted, Str path)
{
    Arena *arena = context->arena;
    Clone clone;
    if (failed(clone_open(context, remotes, wanted, &clone)))
        return (Strs){0};
    Remote *remote = remote_at(context, remotes, wanted.address);
    Fetched *fetched = fetched_for(context, remote, wanted.ref);
    if (!fetched->wants_history) {
        fetched->wants_history = true;
        remotes_run(context, remotes, (RemoteList){.at = &remote, .len = 1}, "fetching history",
                    deepen);
    }
    Strs more = {0};
    PUSH(arena, more, fetched->local);
    PUSH(arena, more, S("--"));
    PUSH(arena, more, path.len ? path : S("."));
    Strs commits = {0};
    Str lines = remote_read(context, remote, "--literal-pathspecs rev-list --max-count=100", more);
    FOR_EACH_FIELD (commit, lines, '\n') {
        fetched_for(context, remote, commit)->is_at_hand = true;
        PUSH(arena, commits, commit);
    }
    return commits;
}

Str clone_tree_id(const Context *context, const Clone *clone, Str path)
{
    Str name = fmt(context->arena, "{}:{}", revision_commit(clone->revision), path);
    return remote_read(context, clone->remote, "rev-parse --verify", (Strs){.at = &name, .len = 1});
}

void clones_close(Arena *arena, Map *remotes)
{
    close_revisions(open_revisions(arena, remotes));
    remotes_remove_folders(arena, remotes);
    *remotes = (Map){0};
}
