// Codex has no skill tool: a use is a $mention or a file read. The newer format reports each
// finished step as an item, and repeats it as the model's own call; the older has only the call.
#include "base/path.h"
#include "format/url.h"
#include "usage/trace.h"

// A fork in the older format copies the history under new times, so a use is known by its place in
// that history instead.
static void read_context(Trace *t, Skim record)
{
    trace_stamp(t, record, NULL);
    Str call = skim_get_word(record, "payload.call_id");
    if (t->lineage.len && !t->has_items)
        t->record_id =
            fmt(t->scratch, "{} {} {}", t->lineage, t->uses.len, call.len ? call : latest_query(t));
    else if (t->lineage.len)
        t->record_id = fmt(t->scratch, "{} {}", t->session, t->line);
}

// Only the first is the file's own; later ones come with a parent's history.
static void read_session(Trace *t, Skim meta)
{
    bool is_own = !t->lineage.len;
    Skim id = skim_get(meta, "id");
    if (!trace_examine(t))
        return;
    trace_set(t, &t->lineage, skim_exists(id) ? id : skim_get(meta, "session_id"));
    if (!is_own)
        return;
    if (t->lineage.len)
        t->session = t->lineage;
    trace_set(t, &t->project, skim_get(meta, "cwd"));
    trace_subagent(t, trace_text(t, meta, "source.subagent.thread_spawn.agent_role"), S(""));
    t->sidechain = str_is(skim_get_word(meta, "thread_source"), "subagent") ||
                   skim_get(meta, "source.subagent").rest.len;
    t->has_items = str_is(skim_get_word(meta, "history_mode"), "paginated");
    t->own_from = skim_count(skim_get(meta, "subagent_history_start_ordinal"));
}

static void read_command_item(Trace *t, Skim item)
{
    if (!str_has(skim_source(skim_get(item, "parsed_cmd")), "SKILL.md"))
        return;
    Str call = fmt(t->scratch, "line {}", t->line);
    Str folder = file_url_path(t->scratch, trace_text(t, item, "cwd"));
    SKIM_EACH (step, skim_get(item, "parsed_cmd")) {
        Str type = skim_get_word(step, "type");
        Str path = trace_text(t, step, "path");
        if (str_is(type, "read"))
            trace_file_read(t, folder.len ? path_join(t->scratch, folder, path) : path, call);
        else if (str_is(type, "unknown"))
            trace_shell_reads(t, skim_get(step, "cmd"), call);
    }
    bool failed = str_in(skim_get_word(item, "status"), "failed declined") ||
                  skim_count(skim_get(item, "exit_code"));
    trace_result(t, call, !failed, skim_get(item, "aggregated_output"));
}

static void read_mcp_call(Trace *t, Skim call, bool failed)
{
    Use use = {.server = trace_text(t, call, "server"), .name = trace_text(t, call, "tool")};
    if (str_in(use.name, "list_mcp_resources list_mcp_resource_templates read_mcp_resource"))
        use.status = USE_IS_CONTACT;
    if (!failed && use.server.len)
        trace_use(t, use);
}

static RecordKind read_item(Trace *t, Skim item)
{
    Str type = skim_get_word(item, "type");
    if (str_is(type, "UserMessage"))
        trace_query(t, first_text(skim_get(item, "content")));
    else if (str_is(type, "CommandExecution"))
        read_command_item(t, item);
    else if (str_is(type, "McpToolCall"))
        read_mcp_call(t, item,
                      str_in(skim_get_word(item, "status"), "failed declined") ||
                          skim_is_true(skim_get(item, "result.isError")));
    else if (!str_in(type, "AgentMessage Reasoning"))
        return RECORD_UNKNOWN;
    return RECORD_CONVERSATION;
}

static RecordKind read_event(Trace *t, Str type, Skim event)
{
    if (str_is(type, "item_completed"))
        return t->has_items ? read_item(t, skim_get(event, "item")) : RECORD_UNKNOWN;
    if (str_is(type, "user_message"))
        trace_query(t, skim_get(event, "message"));
    else if (str_is(type, "mcp_tool_call_end") && !t->has_items)
        read_mcp_call(t, skim_get(event, "invocation"),
                      skim_exists(skim_get(event, "result.Err")) ||
                          skim_is_true(skim_get(event, "result.Ok.isError")));
    else
        return bookkeeping_if(str_in(type, "token_count task_started task_complete turn_aborted"));
    return RECORD_CONVERSATION;
}

// `arguments` is JSON inside a string; `input` is a script.
static void read_model_call(Trace *t, Skim item)
{
    Str call = skim_get_word(item, "call_id");
    Skim written = skim_get(item, "arguments");
    if (str_is(skim_get_word(item, "name"), "apply_patch"))
        return;
    trace_shell_reads(t, skim_get(item, "input"), call);
    if (!str_has(skim_word(written), "SKILL.md") || skim_exists(skim_get(item, "namespace")))
        return;
    Skim arguments = skim(skim_text(t->scratch, written));
    trace_shell_reads(t, skim_starts(arguments, '{') ? skim_get(arguments, "cmd") : written, call);
    trace_shell_reads(t, skim_get(arguments, "command"), call);
    trace_path_read(t, skim_get(arguments, "file_path"), call);
    trace_path_read(t, skim_get(arguments, "path"), call);
}

static void read_call_output(Trace *t, Skim item)
{
    Str call = skim_get_word(item, "call_id");
    if (!trace_uses_of(t, call).len)
        return;
    Skim output = skim_get(item, "output");
    Str opening = trace_opening(t, first_text(output));
    bool failed = str_to_count(text_between(opening, "Process exited with code ", "\n")) ||
                  (str_eat(&opening, "Exit code: ") && str_to_count(opening));
    trace_result(t, call, !failed, output);
}

static void read_mention(Trace *t, Skim text)
{
    if (!str_starts(skim_word(text), "<skill>"))
        return;
    Str opening = trace_opening(t, text);
    trace_use(t, (Use){.name = text_between(opening, "<name>", "</name>"),
                       .file = text_between(opening, "<path>", "</path>"),
                       .detection = BY_COMMAND});
}

static RecordKind read_response(Trace *t, Str type, Skim item)
{
    if (str_is(type, "message") && str_is(skim_get_word(item, "role"), "user"))
        read_mention(t, first_text(skim_get(item, "content")));
    else if (str_is(type, "reasoning"))
        trace_reasoning(t, first_text(skim_get(item, "summary")));
    if (t->has_items)
        return RECORD_BOOKKEEPING;
    if (str_in(type, "function_call_output custom_tool_call_output"))
        read_call_output(t, item);
    if (!str_in(type, "function_call custom_tool_call"))
        return bookkeeping_if(str_in(type, "message reasoning"));
    read_model_call(t, item);
    return RECORD_CONVERSATION;
}

static RecordKind read_record(Trace *t, Skim record)
{
    Str type = skim_get_word(record, "type");
    Skim payload = skim_get(record, "payload");
    if (t->own_from && skim_count(skim_get(record, "ordinal")) < t->own_from)
        return RECORD_BOOKKEEPING;
    if (str_is(type, "event_msg"))
        return read_event(t, skim_get_word(payload, "type"), payload);
    if (str_is(type, "response_item"))
        return read_response(t, skim_get_word(payload, "type"), payload);
    if (str_is(type, "session_meta"))
        read_session(t, payload);
    return bookkeeping_if(
        str_in(type, "session_meta turn_context world_state token_usage_record compacted"));
}

const TraceReader CODEX_READER = {
    .harness = "codex",
    .files = "**/rollout-*.jsonl",
    .read_context = read_context,
    .read_record = read_record,
};
