// OpenCode keeps every session in one SQLite database, with a row of JSON for each part of a
// message.
#include "base/database.h"
#include "format/limits.h"
#include "usage/trace.h"

enum { SESSION, DIRECTORY, PARENT, TIME, MESSAGE, PART };

// Any other name with an underscore is taken for <server>_<tool>.
#define OWN_TOOLS "apply_patch plan_enter plan_exit lsp_diagnostics lsp_hover external_directory"

static void read_tool(Trace *t, Str tool, Skim state)
{
    Str call = fmt(t->scratch, "{}", t->uses.len);
    Skim input = skim_get(state, "input");
    if (str_is(tool, "skill")) {
        trace_use(t, (Use){.name = trace_text(t, input, "name")});
    } else if (str_is(tool, "task")) {
        trace_subagent(t, trace_text(t, input, "subagent_type"), S(""));
    } else if (str_is(tool, "read")) {
        trace_path_read(t, skim_get(input, "filePath"), call);
    } else if (str_is(tool, "bash")) {
        trace_shell_reads(t, skim_get(input, "command"), call);
    } else if (!str_in(tool, OWN_TOOLS)) {
        Str server = str_cut(&tool, '_');
        trace_use(t, (Use){.server = server, .name = server.len ? tool : server});
    }
    trace_result(t, call, true, skim_get(state, "output"));
}

static RecordKind read_record(Trace *t, Skim part)
{
    Str type = skim_get_word(part, "type");
    Skim state = skim_get(part, "state");
    if (str_is(type, "reasoning"))
        trace_reasoning(t, skim_get(part, "text"));
    else if (str_is(type, "tool") && str_is(skim_get_word(state, "status"), "completed"))
        read_tool(t, trace_text(t, part, "tool"), state);
    return str_in(type, "text tool reasoning") ? RECORD_CONVERSATION : RECORD_UNKNOWN;
}

// A skill that is run as a command leaves only its text, with its folder. An agent that can be
// called as a subagent may also be chosen to lead the session.
static void read_user_text(Trace *t, Skim part, Skim message)
{
    if (skim_is_true(skim_get(part, "synthetic")) || t->sidechain)
        return;
    trace_query(t, skim_get(part, "text"));
    Str agent = trace_text(t, message, "agent");
    if (!str_in(agent, "build plan"))
        trace_subagent(t, agent, S(""));
    Str file = announced_skill_file(t->scratch, trace_text(t, part, "text"));
    trace_use(t, (Use){.name = skill_folder_name(file), .file = file, .detection = BY_COMMAND});
}

static void read_row(void *state, const Str *columns)
{
    Trace *t = state;
    if (!str_eq(columns[SESSION], t->session)) {
        t->session = str_copy(t->arena, columns[SESSION]);
        t->project = str_copy(t->arena, columns[DIRECTORY]);
        t->sidechain = columns[PARENT].len;
        t->query = t->reasoning = (LatestText){.written = buf_new(t->query.written.arena)};
    }
    t->time = moment_of_milliseconds(str_to_count(columns[TIME]));
    Skim part = skim(columns[PART]);
    trace_read(t, part, 0);
    if (str_is(skim_get_word(part, "type"), "text") && skim_starts(skim_get(part, "text"), '"') &&
        str_is(skim_get_word(skim(columns[MESSAGE]), "role"), "user"))
        read_user_text(t, part, skim(columns[MESSAGE]));
}

static Error read_database(Trace *t)
{
    RowQuery query = {
        .keys = "SELECT rowid FROM part ORDER BY session_id, time_created, id",
        .row = "SELECT s.id, s.directory, s.parent_id, p.time_created, m.data, p.data FROM part p "
               "JOIN message m ON m.id = p.message_id JOIN session s ON s.id = p.session_id "
               "WHERE p.rowid = ?1",
        .most_bytes = MAX_CONFIG_BYTES,
        .visit = read_row,
        .state = t,
    };
    return database_read(t->arena, t->path, &query);
}

const TraceReader OPENCODE_READER = {
    .harness = "opencode",
    .files = "opencode.db opencode-*.db",
    .separator = "_",
    .read_record = read_record,
    .read_database = read_database,
};
