// Copilot in VS Code. A session is one JSON document or, since 1.109, a log of changes to one: the
// whole at first, then {k: path, v: value} for each request and each batch of response parts.
#include "base/file.h"
#include "base/path.h"
#include "format/limits.h"
#include "format/url.h"
#include "usage/trace.h"

static void begin(Trace *t)
{
    Str path = path_join(t->scratch, t->path, S("../../workspace.json"));
    Skim workspace = skim(file_read(t->scratch, ON_DISK, path, MAX_CONFIG_BYTES).bytes);
    t->project = file_url_path(t->arena, trace_text(t, workspace, "folder"));
}

static void read_part(Trace *t, Skim part)
{
    if (!str_is(skim_get_word(part, "kind"), "toolInvocationSerialized"))
        return;
    Use use = {.name = trace_text(t, part, "toolId"), .call = skim_get_word(part, "toolCallId")};
    if (str_eat(&use.name, "mcp_"))
        use.server = str_cut(&use.name, '_');
    else if (str_is(use.name, "skill"))
        use.name = trace_text(t, part, "toolSpecificData");
    else
        use.name = S("");
    // The log repeats a part each time that it changes, and may stand beside the older document.
    t->record_id = use.call;
    if (!t->line || !trace_uses_of(t, use.call).len)
        trace_use(t, use);
    if (skim_is_true(skim_get(part, "resultDetails.isError")))
        trace_result(t, use.call, false, (Skim){0});
}

static void read_requests(Trace *t, Skim requests)
{
    SKIM_EACH (request, requests) {
        t->time = moment_of_milliseconds(skim_count(skim_get(request, "timestamp")));
        if (!t->time)
            t->time = t->opened;
        trace_query(t, skim(S("\"\"")));
        trace_query(t, skim_get(request, "message.text"));
        SKIM_EACH (part, skim_get(request, "response"))
            read_part(t, part);
    }
}

static RecordKind read_record(Trace *t, Skim record)
{
    if (!trace_examine(t))
        return RECORD_UNKNOWN;
    Skim value = t->line ? skim_get(record, "v") : record;
    Skim key = skim_first(skim_get(record, "k"));
    Skim requests = key.rest.len ? value : skim_get(value, "requests");
    if (!key.rest.len) {
        trace_set(t, &t->session, skim_get(value, "sessionId"));
        t->opened = moment_of_milliseconds(skim_count(skim_get(value, "creationDate")));
    } else if (str_is(skim_word(skim_next(skim_next(key))), "response")) {
        SKIM_EACH (part, value)
            read_part(t, part);
        return RECORD_BOOKKEEPING;
    } else if (!str_is(skim_word(key), "requests") || skim_next(key).rest.len) {
        return RECORD_BOOKKEEPING;
    }
    read_requests(t, requests);
    if (skim_starts(skim_first(requests), '{'))
        return RECORD_CONVERSATION;
    return bookkeeping_if(skim_starts(requests, '['));
}

const TraceReader VSCODE_READER = {
    .harness = "copilot",
    .agent = "vscode",
    .files = "*/chatSessions/*.json */chatSessions/*.jsonl",
    .separator = "_",
    .has_documents = true,
    .misses_uses = true,
    .begin = begin,
    .read_record = read_record,
};
