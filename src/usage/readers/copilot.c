// Copilot CLI. Subagents share the file, and mark their records with an agentId.
#include "base/path.h"
#include "usage/trace.h"

static void begin(Trace *t)
{
    if (str_is(t->session, "events"))
        t->session = path_name(path_parent(t->path));
}

static void read_context(Trace *t, Skim record)
{
    trace_stamp(t, record, "id");
    t->sidechain = skim_exists(skim_get(record, "agentId"));
}

// A typed skill is recorded before the message that it was typed in.
static void read_user_message(Trace *t, Skim data)
{
    if (!trace_examine(t) || t->sidechain)
        return;
    trace_query(t, skim_get(data, "content"));
    for (size_t i = t->uses.len;
         i-- > 0 && t->uses.at[i]->detection == BY_COMMAND && !t->uses.at[i]->query.len;)
        t->uses.at[i]->query = latest_query(t).len ? latest_query(t) : S(" ");
}

static void read_skill(Trace *t, Skim data)
{
    bool is_typed = str_is(skim_get_word(data, "trigger"), "user-invoked");
    Use *use = trace_use(t, (Use){.name = trace_text(t, data, "name"),
                                  .file = trace_text(t, data, "path"),
                                  .detection = is_typed ? BY_COMMAND : BY_CALL});
    if (use && is_typed)
        use->query = S("");
}

static void read_call(Trace *t, Skim data)
{
    Str call = skim_get_word(data, "toolCallId");
    Str tool = skim_get_word(data, "toolName");
    Str server = trace_text(t, data, "mcpServerName");
    if (server.len)
        trace_use(
            t, (Use){.server = server, .name = trace_text(t, data, "mcpToolName"), .call = call});
    else if (str_is(tool, "task"))
        trace_subagent(t, trace_text(t, data, "arguments.agent_type"), call);
    else if (str_is(tool, "view"))
        trace_path_read(t, skim_get(data, "arguments.path"), call);
    else if (str_in(tool, "bash powershell"))
        trace_shell_reads(t, skim_get(data, "arguments.command"), call);
}

static RecordKind read_record(Trace *t, Skim record)
{
    Str type = skim_get_word(record, "type");
    Skim data = skim_get(record, "data");
    if (str_in(type, "session.start session.resume") && trace_examine(t)) {
        trace_set(t, &t->session, skim_get(data, "sessionId"));
        trace_set(t, &t->project, skim_get(data, "context.cwd"));
    }
    if (str_is(type, "user.message"))
        read_user_message(t, data);
    else if (str_is(type, "assistant.message"))
        trace_reasoning(t, skim_get(data, "reasoningText"));
    else if (str_is(type, "skill.invoked"))
        read_skill(t, data);
    else if (str_is(type, "subagent.selected"))
        trace_subagent(t, trace_text(t, data, "agentName"), S(""));
    else if (str_is(type, "tool.execution_start"))
        read_call(t, data);
    else if (str_is(type, "tool.execution_complete"))
        trace_result(t, skim_get_word(data, "toolCallId"),
                     !skim_is_false(skim_get(data, "success")), skim_get(data, "result.content"));
    else
        return bookkeeping_if(str_starts(type, "session.") || str_starts(type, "system."));
    return RECORD_CONVERSATION;
}

const TraceReader COPILOT_READER = {
    .harness = "copilot",
    .files = "*/events.jsonl",
    .begin = begin,
    .read_context = read_context,
    .read_record = read_record,
};
