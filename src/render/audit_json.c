#include "base/parallel.h"
#include "format/object.h"
#include "render/formats.h"

Map drifted_traces(Arena *arena, Traces traces)
{
    Map counts = {0};
    FOR_EACH (trace, traces)
        if (!failed(trace->error) && trace_has_drifted(trace))
            ++*OBTAIN(arena, &counts, str(trace->reader->harness), size_t);
    return counts;
}

static void put_faults(Object top, Traces traces)
{
    Strs unreadable = {0};
    FOR_EACH (trace, traces)
        if (failed(trace->error))
            PUSH(top.arena, unreadable, trace->path);
    put_texts(top, "unreadable", unreadable);
    Object drifted = put_object(top, "drifted");
    Map counts = drifted_traces(top.arena, traces);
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
    put(o, "timestamp", value_string(o.arena, moment_text(o.arena, use->time)));
    put_text(o, "kind", use->server.len ? S("mcp_tool") : S("skill"));
    put_text(o, "name", use->name);
    put_optional(o, "server", use->server);
    put_optional(o, "query", use->query);
    put_optional(o, "reasoning", use->reasoning);
    put(o, "sidechain", value_bool(o.arena, use->sidechain));
    put_text(o, "detection", str(detections[use->detection]));
    put_text(o, "source_file", use->trace->path);
    put(o, "source_line", use->line ? value_count(o.arena, use->line) : value_null(o.arena));
}

// A tree of them all would take many times the memory of the text, so each is written by itself.
enum { BATCH = 64 };

typedef struct {
    Uses uses;
    Str *batches;
} Writing;

static void write_batch(Arena *arena, void *shared, size_t index)
{
    const Writing *writing = shared;
    Arena scratch = {0};
    Buf out = buf_new(&scratch);
    for (size_t i = index * BATCH; i < MIN((index + 1) * BATCH, writing->uses.len); i++) {
        Arena nodes = {0};
        Object o = object(&nodes);
        put_invocation(o, writing->uses.at[i]);
        buf_add(&out, i ? S(",\n    ") : S("\n    "));
        json_write(&out, o.map, JSON_INDENTED, 2);
        arena_free(&nodes);
    }
    writing->batches[index] = str_copy(arena, buf_str(&out));
    arena_free(&scratch);
}

// `rest` is the document without them.
static Str with_invocations(const Context *context, Uses uses, Str rest)
{
    size_t count = (uses.len + BATCH - 1) / BATCH;
    Writing writing = {uses, NEW_ARRAY(context->arena, Str, count)};
    parallel_for(context, "Writing", count, write_batch, &writing);
    Buf out = buf_new(context->arena);
    size_t size = rest.len + 64;
    for (size_t i = 0; i < count; i++)
        size += writing.batches[i].len;
    buf_reserve(&out, size);
    buf_add(&out, S("{\n  \"invocations\": ["));
    for (size_t i = 0; i < count; i++)
        buf_add(&out, writing.batches[i]);
    PUT(&out, "{}],{}\n", count ? "\n  " : "", str_skip(rest, 1));
    return buf_str(&out);
}

Str render_audit_json(Arena *arena, const Result *result)
{
    const Ranking *ranking = &result->audit.ranking;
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
    put_faults(top, result->audit.traces);
    return with_invocations(result->loadout->context, ranking->invocations,
                            json_text(arena, top.map, JSON_INDENTED));
}

static void put_idle(Object o, const IdleItem *idle)
{
    const Item *item = idle->item;
    put_text(o, "harness", str(item->agent->harness->id));
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "name", item->name);
    put_text(o, "scope", str(scope_name(item->level)));
    put_text(o, "path", item->path);
    bool is_priced = !item->server || item->server->snapshot;
    put(o, "tokens", is_priced ? value_count(o.arena, idle->tokens) : value_null(o.arena));
    put_count(o, "deferred_tokens", idle->deferred_tokens);
    put_optional(o, "last_used", idle->last_used ? moment_text(o.arena, idle->last_used) : S(""));
    put(o, "lacks_trigger", value_bool(o.arena, idle->lacks_trigger));
    put(o, "changed_recently", value_bool(o.arena, idle->is_recent));
    put_optional(o, "command", idle->fix.command);
    put_optional(o, "advice", idle->fix.command.len ? S("") : idle->fix.text);
}

const Value *unused_json(Arena *arena, const Result *result)
{
    const Idleness *idleness = &result->audit.idleness;
    Object top = object(arena);
    put_count(top, "days", idleness->days);
    Value *unused = put_list(top, "unused");
    FOR_EACH (idle, idleness->idle)
        put_idle(add_object(arena, unused), &idle);
    Value *unjudged = put_list(top, "no_verdict");
    FOR_EACH (blindness, idleness->blind) {
        Object o = add_object(arena, unjudged);
        put_text(o, "harness", str(blindness.agent->harness->id));
        put_optional(o, "scope", blindness.level ? str(scope_name(blindness.level)) : S(""));
        put_count(o, "items", blindness.items);
        put_text(o, "reason", blindness.reason);
    }
    put_faults(top, result->audit.traces);
    return top.map;
}
