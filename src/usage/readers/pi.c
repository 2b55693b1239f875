// Pi has no skill tool: the model reads the file, or the user's /skill:name is stored expanded.
#include "usage/trace.h"

static void read_context(Trace *t, Skim record)
{
    trace_stamp(t, record, "id");
}

static void read_call(Trace *t, Skim call)
{
    Str tool = skim_get_word(call, "name");
    Str id = skim_get_word(call, "id");
    if (str_is(tool, "read"))
        trace_path_read(t, skim_get(call, "arguments.path"), id);
    else if (str_is(tool, "bash"))
        trace_shell_reads(t, skim_get(call, "arguments.command"), id);
    else if (str_starts(tool, "mcp__"))
        trace_mcp_name(t, trace_text(t, call, "name"), id, USE_COUNTS);
}

static void read_assistant(Trace *t, Skim content)
{
    SKIM_EACH (block, content) {
        Str type = skim_get_word(block, "type");
        if (str_is(type, "thinking"))
            trace_reasoning(t, skim_get(block, "thinking"));
        else if (str_is(type, "toolCall"))
            read_call(t, block);
    }
}

static void read_user(Trace *t, Skim text)
{
    trace_query(t, text);
    if (!str_starts(skim_word(text), "<skill name="))
        return;
    Str typed = trace_opening(t, text);
    trace_use(t, (Use){.name = text_between(typed, "name=\"", "\""),
                       .file = text_between(typed, "location=\"", "\""),
                       .detection = BY_COMMAND});
}

// The result has the names as the server gave them, and the calls that a script made.
static void read_result(Trace *t, Skim message)
{
    Str call = skim_get_word(message, "toolCallId");
    Uses uses = trace_uses_of(t, call);
    if (uses.len)
        trace_result(t, call, !skim_is_true(skim_get(message, "isError")),
                     skim_get(message, "content"));
    if (uses.len && LAST(uses)->server.len && trace_examine(t)) {
        trace_set(t, &LAST(uses)->server, skim_get(message, "details.server"));
        trace_set(t, &LAST(uses)->name, skim_get(message, "details.tool"));
    }
    SKIM_EACH (nested, skim_get(message, "nestedCalls.calls"))
        if (str_is(skim_get_word(nested, "status"), "ok"))
            read_call(t, nested);
}

static RecordKind read_record(Trace *t, Skim record)
{
    Str type = skim_get_word(record, "type");
    if (str_is(type, "session") && trace_examine(t)) {
        trace_set(t, &t->session, skim_get(record, "id"));
        trace_set(t, &t->project, skim_get(record, "cwd"));
    }
    if (!str_is(type, "message"))
        return bookkeeping_if(
            str_in(type, "session model_change thinking_level_change session_info label"));
    Skim message = skim_get(record, "message");
    Str role = skim_get_word(message, "role");
    Skim content = skim_get(message, "content");
    if (str_is(role, "user") && first_text(content).rest.len)
        read_user(t, first_text(content));
    else if (str_is(role, "assistant") && skim_starts(content, '['))
        read_assistant(t, content);
    else if (str_is(role, "toolResult"))
        read_result(t, message);
    else
        return bookkeeping_if(str_in(role, "system bashExecution"));
    return RECORD_CONVERSATION;
}

static Str as_typed(Arena *arena, Str query)
{
    if (!str_starts(query, "<skill name=") || !str_has(query, "</skill>"))
        return query;
    Str rest = str_skip(query, str_find(query, S("</skill>")) + strlen("</skill>"));
    return fmt(arena, "/skill:{}{}", text_between(query, "\"", "\""), rest);
}

const TraceReader PI_READER = {
    .harness = "pi",
    .files = "*.jsonl */*.jsonl",
    .separator = "__",
    .read_context = read_context,
    .read_record = read_record,
    .as_typed = as_typed,
};
