// Finds traces by each reader's patterns below the folders that the agent table gives. A log that
// has only grown since it was cached is read from where the cache ends.
#include "usage/traces.h"

#include "base/folder.h"
#include "base/log_file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/write.h"
#include "format/limits.h"
#include "resolve/resolve.h"
#include "usage/cache.h"

const TraceReader *const TRACE_READERS[] = {
    &CLAUDE_CODE_READER, &CODEX_READER,    &COPILOT_READER, &VSCODE_READER,
    &GEMINI_READER,      &OPENCODE_READER, &PI_READER,      NULL,
};

const Harness *reader_agent(const TraceReader *reader)
{
    return harness_find(reader_agent_id(reader));
}

static Trace *trace_new(Arena *arena, const TraceReader *reader, Str path)
{
    Trace *t = NEW(arena, Trace);
    *t = (Trace){.reader = reader, .path = path};
    return t;
}

static void search_folder(Arena *arena, const TraceReader *reader, Str folder, Map *found,
                          Traces *traces)
{
    Folders folders = {.arena = arena};
    FOR_EACH_FIELD (pattern, str(reader->files), ' ') {
        Strs paths = folder_glob(&folders, folder, pattern);
        FOR_EACH (path, paths) {
            Str real_path = folders_real_path(&folders, path);
            if (map_add(arena, found, real_path))
                PUSH(arena, *traces, trace_new(arena, reader, real_path));
        }
    }
    FOR_EACH (obstacle, folders.unread) {
        if (!map_add(arena, found, obstacle.path))
            continue;
        PUSH(arena, *traces, trace_new(arena, reader, obstacle.path));
        LAST(*traces)->error = obstacle.error;
    }
}

Traces find_traces(const Context *context, Str root, Str harness)
{
    Traces traces = {0};
    Map found = {0};
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++) {
        if (harness.len && !str_is(harness, (*reader)->harness))
            continue;
        Strs folders = trace_folders(context, root, reader_agent(*reader));
        FOR_EACH (folder, folders)
            search_folder(context->arena, *reader, folder, &found, &traces);
    }
    return traces;
}

static bool is_in_trace_folder(const Context *context, Str root, const TraceReader *reader,
                               Str path)
{
    Strs folders = trace_folders(context, root, reader_agent(reader));
    FOR_EACH (folder, folders)
        if (path_within(path, folder))
            return true;
    return false;
}

Trace *trace_at(const Context *context, Str root, Str harness, Str real_path)
{
    const TraceReader *chosen = NULL;
    for (const TraceReader *const *reader = TRACE_READERS; *reader; reader++) {
        if (harness.len && !str_is(harness, (*reader)->harness))
            continue;
        if (is_in_trace_folder(context, root, *reader, real_path))
            return trace_new(context->arena, *reader, real_path);
        if (harness.len && (!chosen || (str_ends(real_path, ".json") && (*reader)->has_documents)))
            chosen = *reader;
    }
    return chosen ? trace_new(context->arena, chosen, real_path) : NULL;
}

// A last line with no line feed may still be growing. It is read only once it is whole.
static void read_lines(Trace *t, LogFile *log)
{
    for (Str line; log_next(t->arena, log, MAX_CONFIG_BYTES, &line);)
        trace_read(t, skim(line), log->lines);
    Str rest = log_remainder(log);
    if (log->offset + rest.len == log->size && skim_is_whole(skim(rest))) {
        trace_read(t, skim(rest), log->lines + 1);
        log->offset = log->size;
    }
    t->long_lines += log->long_lines;
    t->error = log->error;
}

static void read_document(Trace *t, Arena *lasting)
{
    FileContent file = file_read(lasting, ON_DISK, t->path, MAX_CONFIG_BYTES);
    Skim document = skim(file.bytes);
    t->error.cause = str_copy(t->arena, file.error.cause);
    if (skim_is_whole(document))
        trace_read(t, document, 0);
    else if (document.rest.len)
        t->error.cause = S("it is not a JSON object");
}

static bool is_document(const Trace *t)
{
    return t->reader->has_documents && str_ends(t->path, ".json");
}

// A database changes in its write-ahead log first.
static TracePosition version_of(Trace *t, const LogFile *log)
{
    TracePosition version = {.size = log->size, .modified = (size_t)log->modified};
    if (t->reader->read_database) {
        LogFile changes = log_open(t->scratch, fmt(t->scratch, "{}-wal", t->path));
        version.size += changes.size;
        version.modified ^= hash_mix((uint64_t)changes.modified);
        log_close(&changes);
    }
    return version;
}

// True if the cache had all of it. Otherwise `log` is placed where reading has to start.
static bool resume(Trace *t, LogFile *log, Str cache, TracePosition version)
{
    Trace fresh = *t;
    TracePosition stored = {0};
    if (!cache.len || !trace_cache_load(t, cache, &stored))
        return false;
    if (stored.size == version.size && stored.modified == version.modified)
        return true;
    if (stored.offset && stored.offset <= stored.size && stored.size < version.size &&
        stored.edges == log_edges(log, stored.offset)) {
        log->offset = stored.offset;
        log->lines = stored.lines;
    } else {
        *t = fresh;
    }
    return false;
}

typedef struct {
    Traces traces;
    Str cache;
    bool keeps;
} ReadJob;

static void read_open_trace(const ReadJob *job, Trace *t, LogFile *log, Arena *lasting)
{
    TracePosition position = version_of(t, log);
    if (resume(t, log, job->cache, position))
        return;
    if (!log->offset && t->reader->begin)
        t->reader->begin(t);
    if (t->reader->read_database)
        t->error = t->reader->read_database(t);
    else if (is_document(t))
        read_document(t, lasting);
    else
        read_lines(t, log);
    position.offset = log->offset;
    position.lines = log->lines;
    position.edges = log_edges(log, log->offset);
    if (job->keeps && !failed(t->error))
        trace_cache_store(t, job->cache, position);
}

static void read_one(Arena *arena, void *shared, size_t index)
{
    const ReadJob *job = shared;
    Trace *t = job->traces.at[index];
    if (failed(t->error))
        return;
    Arena scratch = {0};
    Arena lasting = {0}; // Until the trace is read
    t->arena = arena;
    t->scratch = &scratch;
    t->session = path_stem(t->path);
    t->query = t->reasoning = (LatestText){.written = buf_new(&lasting)};
    LogFile log = log_open(arena, t->path);
    t->error = log.error;
    t->modified = t->reader->read_database ? 0 : log.modified / 1000;
    if (!failed(log.error))
        read_open_trace(job, t, &log, &lasting);
    log_close(&log);
    arena_free(&scratch);
    arena_free(&lasting);
    t->arena = t->scratch = NULL;
    t->query = t->reasoning = (LatestText){0};
}

void read_traces(const Context *context, Traces traces, CacheUse cache)
{
    ReadJob job = {.traces = traces};
    if (cache != WITHOUT_CACHE)
        job.cache = trace_cache_folder(context);
    job.keeps = cache == KEEPING_CACHE && job.cache.len;
    if (job.keeps && traces.len)
        make_private_folder(context->arena, job.cache);
    parallel_for(context, "Reading traces", traces.len, read_one, &job);
    Strs live = {0};
    FOR_EACH (t, traces)
        PUSH(context->arena, live, t->path);
    if (job.keeps)
        trace_cache_tidy(context->arena, job.cache, live);
}
