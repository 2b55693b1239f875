// Claude Code writes one record for each content block. A result or a skill's text refers to its
// call by id.
#include "base/path.h"
#include "base/utf8.h"
#include "usage/trace.h"

#define OWN_COMMANDS                                                                              \
    "add-dir agents bashes bug clear compact config context cost doctor effort exit export fast " \
    "feedback help hooks ide init install-github-app login logout mcp memory model output-style " \
    "permissions plan plugin pr-comments privacy-settings quit release-notes reload-plugins "     \
    "rename resume review rewind sandbox security-review skills stats status statusline tasks "   \
    "terminal-setup theme todos upgrade usage vim"
#define BOOKKEEPING                                                                     \
    "summary file-history-snapshot queue-operation system attachment last-prompt mode " \
    "permission-mode custom-title ai-title agent-name api-request-route atis-latch"
// Its own commands that are prompts, and are therefore recorded like a skill.
#define OWN_PROMPTS "init pr-comments review security-review statusline"

// Most of a trace is long tool results. What follows one in its record is no prompt, and is not
// worth stepping over it for.
enum { LONG_RECORD = 1024 };

static void read_context(Trace *t, Skim record)
{
    enum { TIME, ID, SESSION, FOLDER, IS_SIDECHAIN, IS_META, IS_SUMMARY };
    const Str keys[] = {S("timestamp"),   S("uuid"),   S("sessionId"),       S("cwd"),
                        S("isSidechain"), S("isMeta"), S("isCompactSummary")};
    Skim values[COUNT_OF(keys)];
    skim_pick(record, keys, values, COUNT_OF(keys));
    t->time = moment_parse(skim_word(values[TIME]));
    t->record_id = skim_word(values[ID]);
    trace_set(t, &t->session, values[SESSION]);
    trace_set(t, &t->project, values[FOLDER]);
    t->sidechain = skim_is_true(values[IS_SIDECHAIN]);
    if (skim_is_true(values[IS_SUMMARY]))
        t->author = AUTHOR_SUMMARY;
    else if (skim_is_true(values[IS_META]))
        t->author = AUTHOR_AGENT;
    else
        t->author = AUTHOR_USER;
}

// A skill puts <command-message> first. Claude Code's own commands put it second, and indent it.
static void read_marker(Trace *t, Str text)
{
    Str name = utf8_trim(text_between(text, "<command-name>", "</command-name>"));
    str_eat(&name, "/");
    bool message_is_first = str_starts(text, "<command-message>");
    if (str_starts(name, "mcp__")) {
        trace_mcp_name(t, name, S(""), USE_IS_CONTACT);
        return;
    }
    if (!message_is_first && (str_in(name, OWN_COMMANDS) || str_has(text, "  <command-message>")))
        return;
    bool may_be_own = str_in(name, OWN_PROMPTS " clear compact model mcp");
    trace_use(t, (Use){.name = name,
                       .detection = BY_COMMAND,
                       .status = may_be_own ? USE_IF_INSTALLED : USE_COUNTS});
}

// A skill's text follows its call or its marker, and gives the folder that an alias stands for.
static void read_skill_text(Trace *t, Skim record, Str text)
{
    Str call = skim_get_word(record, "sourceToolUseID");
    Uses uses = trace_uses_of(t, call);
    if (call.len && !uses.len)
        return;
    Use *use = uses.len ? uses.at[0] : trace_last_use(t);
    Str file = announced_skill_file(t->scratch, text);
    Str folder = skill_folder_name(file);
    if (!use || use->server.len || !folder.len || (!uses.len && !str_eq(use->name, folder)))
        return;
    use->file = str_copy(t->arena, file);
    if (!str_has(use->name, ":"))
        use->name = skill_folder_name(use->file);
    if (use->status == USE_IF_INSTALLED)
        use->status = USE_COUNTS;
}

static void read_user_text(Trace *t, Skim record, Skim text, bool is_first)
{
    if (!trace_examine(t) || t->author == AUTHOR_SUMMARY)
        return;
    bool is_meta = t->author == AUTHOR_AGENT;
    bool is_typed = is_first && !is_meta && !t->sidechain;
    if (is_typed)
        trace_query(t, text);
    Str written = skim_word(text);
    bool has_marker =
        is_meta ? str_starts(written, "<command-") : str_has(written, "<command-name>");
    if (str_starts(written, "Base directory")) {
        read_skill_text(t, record, trace_opening(t, text));
    } else if (has_marker) {
        read_marker(t, skim_text(t->scratch, text));
    } else if (is_typed && (str_starts(written, "/") || str_starts(written, "\\/"))) {
        // A skill with `context: fork` has no marker. The next record confirms it.
        Str typed = str_skip(latest_query(t), 1);
        trace_use(t, (Use){.name = str_take(typed, str_span(typed, ALNUM "._:-")),
                           .detection = BY_COMMAND,
                           .status = USE_VOID});
    }
}

static void read_user(Trace *t, Skim record, Skim content)
{
    bool is_first = true;
    if (skim_starts(content, '"'))
        read_user_text(t, record, content, true);
    SKIM_EACH (block, content) {
        Str type = skim_get_word(block, "type");
        if (str_is(type, "text")) {
            read_user_text(t, record, skim_get(block, "text"), is_first);
            is_first = false;
        } else if (str_is(type, "tool_result")) {
            Str call = t->awaited ? skim_get_word(block, "tool_use_id") : S("");
            if (trace_uses_of(t, call).len)
                trace_result(t, call, !skim_is_true(skim_get(block, "is_error")),
                             skim_get(block, "content"));
            if (!t->awaited && record.rest.len > LONG_RECORD)
                return;
        }
    }
}

static void read_call(Trace *t, Skim block)
{
    Str tool = skim_get_word(block, "name");
    bool may_read = str_is(tool, "Read") || str_is(tool, "Bash") || str_is(tool, "PowerShell");
    if (may_read && !str_has(block.rest, "SKILL.md"))
        return;
    if (!may_read && !str_starts(tool, "mcp__") &&
        !str_in(tool, "Skill Agent Task ReadMcpResourceTool"))
        return;
    Str call = skim_get_word(block, "id");
    Skim input = skim_get(block, "input");
    if (may_read) {
        trace_path_read(t, skim_get(input, "file_path"), call);
        trace_shell_reads(t, skim_get(input, "command"), call);
    } else if (str_is(tool, "Skill")) {
        Str name = utf8_trim(trace_text(t, input, "skill"));
        str_eat(&name, "/");
        trace_use(t, (Use){.name = name, .call = call});
    } else if (str_in(tool, "Agent Task")) {
        trace_subagent(t, trace_text(t, input, "subagent_type"), call);
    } else if (str_starts(tool, "mcp__")) {
        trace_mcp_name(t, trace_text(t, block, "name"), call, USE_COUNTS);
    } else {
        trace_use(t, (Use){.name = tool,
                           .server = skim_get_word(input, "server"),
                           .status = USE_IS_CONTACT});
    }
}

static void read_assistant(Trace *t, Skim content)
{
    SKIM_EACH (block, content) {
        Str type = skim_get_word(block, "type");
        if (str_is(type, "thinking"))
            trace_reasoning(t, skim_get(block, "thinking"));
        else if (str_is(type, "tool_use"))
            read_call(t, block);
    }
}

static void confirm_forked_skill(Trace *t, Skim record)
{
    Use *use = trace_last_use(t);
    if (!use || use->detection != BY_COMMAND || use->status != USE_VOID ||
        !str_eq(use->query, t->query.kept) ||
        !str_is(skim_get_word(record, "subtype"), "local_command"))
        return;
    Str content = skim_get_word(record, "content");
    bool is_refused = str_has(content, "Unknown ") || str_has(content, "<command-name>");
    if (!is_refused && !skim_exists(skim_get(record, "commandRun")) && trace_examine(t))
        use->status = str_in(use->name, OWN_COMMANDS) ? USE_IF_INSTALLED : USE_COUNTS;
}

static RecordKind read_record(Trace *t, Skim record)
{
    Str type = skim_get_word(record, "type");
    bool is_user = str_is(type, "user");
    if (is_user || str_is(type, "assistant")) {
        Skim content = skim_get(record, "message.content");
        if (!skim_starts(content, '[') && !(is_user && skim_starts(content, '"')))
            return RECORD_UNKNOWN;
        if (is_user)
            read_user(t, record, content);
        else
            read_assistant(t, content);
        return RECORD_CONVERSATION;
    }
    if (str_is(type, "system"))
        confirm_forked_skill(t, record);
    return bookkeeping_if(t->has_conversation || str_in(type, BOOKKEEPING));
}

static Str as_typed(Arena *arena, Str query)
{
    if (!str_starts(query, "<command-") || !str_has(query, "</command-name>"))
        return query;
    return fmt(arena, "{} {}", text_between(query, "<command-name>", "</command-name>"),
               text_between(query, "<command-args>", "</command-args>"));
}

// A trace's folder is named after the project, with "-" for its punctuation.
static bool path_names_project(Str path, Str project)
{
    Str folder = path_parent(path);
    if (str_is(path_name(folder), "subagents"))
        folder = path_parent(path_parent(folder));
    Str name = path_name(folder);
    for (size_t i = 0; i < project.len; i++)
        if (str_at(name, i) != project.ptr[i] &&
            (is_alnum(project.ptr[i]) || str_at(name, i) != '-'))
            return false;
    return name.len == project.len;
}

const TraceReader CLAUDE_CODE_READER = {
    .harness = "claude-code",
    .files = "*/*.jsonl */*/subagents/**/*.jsonl",
    .separator = "__",
    .names_by_folder = true,
    .read_context = read_context,
    .read_record = read_record,
    .as_typed = as_typed,
    .path_names_project = path_names_project,
};
