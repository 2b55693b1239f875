// `audit` as JSON: every use, and the period that each agent's traces cover.
#include "base/parallel.h"
#include "render/audit.h"

Map count_drifted_traces(Arena *arena, Traces traces)
{
    Map counts = {0};
    FOR_EACH (trace, traces)
        if (!failed(trace->error) && trace_has_drifted(trace))
            ++*OBTAIN(arena, &counts, str(trace->reader->harness), size_t);
    return counts;
}

void put_trace_faults(Object top, Traces traces)
{
    Strs unreadable = {0};
    FOR_EACH (trace, traces)
        if (failed(trace->error))
            PUSH(top.arena, unreadable, trace->path);
    put_texts(top, "unreadable", unreadable);
    Object drifted = put_object(top, "drifted");
    Map counts = count_drifted_traces(top.arena, traces);
    FOR_EACH (count, counts.items)
        put_count(drifted, str_c(top.arena, count.key), *(const size_t *)count.value);
}

static void put_invocation(Object o, const Use *use)
{
    static const char *const detections[] = {
        [BY_CALL] = "explicit", [BY_READING] = "skill-read", [BY_COMMAND] = "command-marker"};
    put_text(o, "harness", str(use->trace->reader->harness));
    put_text(o, "session_id", use->session);
    put_optional(o, "project", use->project);
    put_value(o, "timestamp", value_string(o.arena, moment_text(o.arena, use->time)));
    Str kind = use->is_subagent ? S("subagent") : S("skill");
    put_text(o, "kind", use->server.len ? S("mcp_tool") : kind);
    put_text(o, "name", use->name);
    put_optional(o, "server", use->server);
    put_optional(o, "query", use->query);
    put_optional(o, "reasoning", use->reasoning);
    put_flag(o, "sidechain", use->sidechain);
    put_text(o, "detection", str(detections[use->detection]));
    put_text(o, "source_file", use->trace->path);
    put_value(o, "source_line", use->line ? value_count(o.arena, use->line) : value_null(o.arena));
}

// A tree of them all would take many times the memory of the text, so each is written by itself.
enum { BATCH = 64 };

typedef struct {
    Uses uses;
    Str *batches;
} WriteJob;

static void write_batch(Arena *arena, void *shared, size_t index)
{
    const WriteJob *job = shared;
    Arena scratch = {0};
    Buf out = buf_new(&scratch);
    for (size_t i = index * BATCH; i < MIN((index + 1) * BATCH, job->uses.len); i++) {
        Arena nodes = {0};
        Object o = object(&nodes);
        put_invocation(o, job->uses.at[i]);
        buf_add(&out, i ? S(",\n    ") : S("\n    "));
        json_write(&out, o.map, JSON_INDENTED, 2);
        arena_free(&nodes);
    }
    job->batches[index] = str_copy(arena, buf_str(&out));
    arena_free(&scratch);
}

// `rest` is the document without them.
static Str with_invocations(const Context *context, Uses uses, Str rest)
{
    size_t count = (uses.len + BATCH - 1) / BATCH;
    WriteJob job = {.uses = uses, .batches = NEW_ARRAY(context->arena, Str, count)};
    parallel_for(context, "Writing", count, write_batch, &job);
    Buf out = buf_new(context->arena);
    size_t size = rest.len + 64;
    for (size_t i = 0; i < count; i++)
        size += job.batches[i].len;
    buf_reserve(&out, size);
    buf_add(&out, S("{\n  \"invocations\": ["));
    for (size_t i = 0; i < count; i++)
        buf_add(&out, job.batches[i]);
    PUT(&out, "{}],{}\n", count ? "\n  " : "", str_skip(rest, 1));
    return buf_str(&out);
}

Str audit_json_text(Arena *arena, const Result *result)
{
    const Ranking *ranking = &result->usage->ranking;
    Object top = object(arena);
    Object coverage = put_object(top, "coverage");
    FOR_EACH (usage, ranking->harnesses) {
        Object o = put_object(coverage, usage.harness);
        put_text(o, "harness", str(usage.harness));
        put_text(o, "first", moment_text(arena, usage.span.first));
        put_text(o, "last", moment_text(arena, usage.span.last));
        put_count(o, "sessions", usage.sessions);
        put_count(o, "invocations", usage.invocations);
    }
    Value *calls = put_list(top, "subagent_invocations");
    FOR_EACH (use, result->usage->subagents.invocations)
        put_invocation(add_object(arena, calls), use);
    Value *plugins = put_list(top, "plugins");
    FOR_EACH (plugin, result->usage->plugins) {
        Object o = add_object(arena, plugins);
        put_text(o, "harness", str(plugin->harness));
        put_text(o, "name", plugin->id);
        put_count(o, "invocations", plugin->uses);
        put_text(o, "last", moment_text(arena, plugin->last));
    }
    put_trace_faults(top, result->usage->traces);
    return with_invocations(result->usage->loadout->context, ranking->invocations,
                            json_text(arena, top.map, JSON_INDENTED));
}
