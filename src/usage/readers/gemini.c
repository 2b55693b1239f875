// Gemini CLI appends a message again each time that it changes, so a call is taken from the last
// line that has it. Older versions kept the messages in one document.
#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "format/config.h"
#include "usage/trace.h"

// The trace is below tmp/<project>/chats.
static void begin(Trace *t)
{
    Str folder = path_parent(t->path);
    while (!path_is_root(folder) && !str_is(path_name(folder), "chats"))
        folder = path_parent(folder);
    folder = path_parent(folder);
    Str marker = path_join(t->scratch, folder, S(".project_root"));
    t->project = utf8_trim(file_read(t->arena, ON_DISK, marker, MIB).bytes);
    if (t->project.len)
        return;
    Str index = path_join(t->scratch, folder, S("../../projects.json"));
    Members projects = value_members(
        value_get(config_read(t->scratch, ON_DISK, index, SYNTAX_BOM).root, "projects"));
    FOR_EACH (project, projects)
        if (str_eq(value_text(project.value), path_name(folder)))
            t->project = str_copy(t->arena, project.key);
}

static Skim path_argument(Skim call)
{
    Skim path = skim_get(call, "args.file_path");
    return skim_exists(path) ? path : skim_get(call, "args.absolute_path");
}

static void read_call(Trace *t, Skim call)
{
    Str id = skim_get_word(call, "id");
    Str tool = skim_get_word(call, "name");
    Uses known = trace_uses_of(t, id);
    FOR_EACH (use, known)
        use->line = t->line;
    if (known.len || !str_is(skim_get_word(call, "status"), "success"))
        return;
    t->record_id = id;
    Str shown = trace_text(t, call, "displayName");
    size_t bracket = str_find(shown, S(" ("));
    if (bracket != NOT_FOUND && str_eat_end(&shown, " MCP Server)"))
        trace_use(t, (Use){.name = str_take(shown, bracket),
                           .server = str_skip(shown, bracket + 2),
                           .call = id});
    else if (str_is(tool, "activate_skill"))
        trace_use(t, (Use){.name = trace_text(t, call, "args.name"), .call = id});
    else if (str_is(tool, "invoke_agent"))
        trace_subagent(t, trace_text(t, call, "args.agent_name"), id);
    else if (str_is(tool, "read_file"))
        trace_path_read(t, path_argument(call), id);
    else if (str_is(tool, "run_shell_command"))
        trace_shell_reads(t, skim_get(call, "args.command"), id);
    trace_result(
        t, id, true,
        skim_get(skim_first(skim_get(call, "result")), "functionResponse.response.output"));
}

// A typed skill is recorded as a call first, and then as the message that it was typed in.
static void read_typed(Trace *t, Skim shown)
{
    trace_query(t, shown);
    Str name = latest_query(t);
    if (!str_eat(&name, "/"))
        return;
    name = str_take(name, str_span(name, ALNUM "._:-"));
    Use *last = trace_last_use(t);
    if (last && last->detection == BY_CALL && !last->server.len && str_eq(last->name, name)) {
        last->detection = BY_COMMAND;
        last->query = latest_query(t);
        last->reasoning = S("");
    } else {
        trace_use(t, (Use){.name = name, .detection = BY_COMMAND});
    }
}

static RecordKind read_message(Trace *t, Skim message)
{
    Str type = skim_get_word(message, "type");
    Skim text = first_text(skim_get(message, "content"));
    if (!str_in(type, "user gemini") || !trace_examine(t))
        return bookkeeping_if(str_in(type, "info warning error"));
    trace_stamp(t, message, "id");
    if (str_is(type, "gemini")) {
        SKIM_EACH (thought, skim_get(message, "thoughts"))
            trace_reasoning(t, skim_get(thought, "description"));
        SKIM_EACH (call, skim_get(message, "toolCalls"))
            read_call(t, call);
    } else if (first_text(skim_get(message, "displayContent")).rest.len) {
        read_typed(t, first_text(skim_get(message, "displayContent")));
    } else if (str_starts(skim_word(text), "<session_context>")) {
        return RECORD_BOOKKEEPING;
    } else {
        trace_query(t, text);
    }
    return RECORD_CONVERSATION;
}

static RecordKind read_record(Trace *t, Skim record)
{
    if (skim_exists(skim_get(record, "$set")) || skim_exists(skim_get(record, "$rewindTo")))
        return RECORD_BOOKKEEPING;
    if (!skim_exists(skim_get(record, "sessionId")) || !trace_examine(t))
        return read_message(t, record);
    trace_set(t, &t->session, skim_get(record, "sessionId"));
    t->sidechain = str_is(skim_get_word(record, "kind"), "subagent");
    t->opened = moment_parse(skim_get_word(record, "startTime"));
    RecordKind best = RECORD_BOOKKEEPING;
    SKIM_EACH (message, skim_get(record, "messages")) {
        RecordKind kind = read_message(t, message);
        if (best != RECORD_CONVERSATION && kind != RECORD_BOOKKEEPING)
            best = kind;
    }
    return best;
}

const TraceReader GEMINI_READER = {
    .harness = "gemini-cli",
    .files = "*/chats/**/*.jsonl */chats/**/*.json",
    .has_documents = true,
    .begin = begin,
    .read_record = read_record,
};
