// What servers said about their tools, from stored snapshots and from this run's attempts.
#include "base/utf8.h"
#include "check/security.h"
#include "model/rules/servers.h"
#include "resolve/tools.h"
#include "secret/secret.h"

enum { MOST_NAMED = 12 };

static void finish_finding(Checker *c, Finding *f, const Item *item, Fix fix)
{
    finding_add_server(c, f, item);
    f->approval.snapshot = item->server->snapshot;
    finding_add_fix(c, f, fix);
}

static void add_bare_line(Checker *c, Finding *f, const Item *item, Str text)
{

    finding_cite(c, f, item->path, item->line, text);
    LAST(f->evidence).is_bare = true;
}

static bool name_has_other_address(const Item *item)
{
    Items entries = server_entries(item->agent->loadout, true);
    FOR_EACH (other, entries)
        if (str_eq(other->name, item->name) && other->server->effective.is_remote &&
            !str_eq(other->server->effective.url, item->server->effective.url))
            return true;
    return false;
}

// `login` finds no name in a file that is only linted.
static Fix login_fix(Checker *c, const Item *item)
{
    const Loadout *loadout = item->agent->loadout;
    Str url = item->server->effective.url;
    if (loadout->is_authored && str_starts(url, "http") && !url_has_credential(url))
        return fix_command(fmt(c->arena, "loadout login {q}", url));
    Str options = scope_options(loadout, NULL);
    if (name_has_other_address(item))
        options = fmt(c->arena, " --harness {}{}", item->agent->harness->id, options);
    if (str_starts(item->name, "-"))
        return fix_command(fmt(c->arena, "loadout login{} -- {q}", options, item->name));
    return fix_command(fmt(c->arena, "loadout login {q}{}", item->name, options));
}

// How the entry can take a token without having it written out.
static const char *token_reference(const Item *item)
{
    const McpRules *rules = item->agent->harness->mcp;
    if (rules->passes_named_variables)
        return "bearer_token_env_var = \"NAME\"";
    if (rules->expands & EXPANDS_OPENCODE)
        return "Bearer {env:NAME}";
    return rules->expands & EXPANDS_EDITOR ? "Bearer ${env:NAME}" : "Bearer ${NAME}";
}

static Fix connection_fix(Checker *c, const Item *item)
{
    const Server *server = item->server;
    Str file = shell_path(c->loadout, item->path);
    if (server->advice.len)
        return fix_advice(server->advice);
    if (server->lack == LACKS_LOGIN)
        return login_fix(c, item);
    if (server->lack == LACKS_HEADER)
        return fix_advice(fmt(c->arena,
                              "Give {Q} a valid token in {}, from a variable that is set: {}",
                              item->name, file, token_reference(item)));
    return fix_advice(
        fmt(c->arena, "Check the entry for {Q} in {}, and try again", item->name, file));
}

static void connect_failed(Checker *c, const Item *item)
{
    const Server *server = item->server;
    if (!server->failure.len)
        return;
    Finding *f = finding_report(c, "the server '{}' did not list its tools: {}", item->name,
                                server->failure);
    if (server->snapshot)
        f->message = fmt(c->arena, "{}; its snapshot of {} was checked instead", f->message,
                         server->snapshot->date);
    finding_cite(c, f, item->path, item->line, S(""));
    FOR_EACH (line, server->last_words)
        add_bare_line(c, f, item, fmt(c->arena, "stderr: {}", line));
    finish_finding(c, f, item, connection_fix(c, item));
    Str harness = checker_harness_id(c, item->agent);
    f->contributors.at[0] = fmt(c->arena, "mcp:{}:{}", harness, item->name);
    // An ack of a timeout holds whatever the limit was, as do those from when it was fixed.
    Str failure = server->timed_out ? S("timed out after 15s") : server->failure;
    fingerprint_parts(c, f, STRS(c->arena, harness, item->name, failure));
}

static void add_clashes(Checker *c, const Agent *agent, Map *clashes)
{
    Map by_tool = {0};
    FOR_EACH (item, agent->servers)
        FOR_EACH (tool, item->server->offered)
            if (item_is_effective(item))
                GROUP(c->arena, &by_tool, tool->name, Items, item);
    FOR_EACH (group, by_tool.items) {
        Items servers = *(const Items *)group.value;
        FOR_EACH (item, servers)
            if (servers.at[0] != LAST(servers))
                GROUP(c->arena, clashes, group.key, Items, item);
    }
}

static void tool_collision(Checker *c)
{
    Map clashes = {0};
    FOR_EACH (agent, c->loadout->agents)
        add_clashes(c, agent, &clashes);
    FOR_EACH (clash, clashes.items) {
        Finding *f = finding_new(c, S(""));
        Strs harnesses = {0};
        Map cited = {0};
        FOR_EACH (item, *(const Items *)clash.value) {
            finding_add_server(c, f, item);
            PUSH(c->arena, harnesses, checker_harness_id(c, item->agent));
            if (map_add(c->arena, &cited, fmt(c->arena, "{}\n{}", item->path, item->name)))
                finding_cite(c, f, item->path, item->line, item->name);
        }
        f->message =
            fmt(c->arena,
                "the servers {} each have a tool named '{}', so the model may call the wrong one",
                strs_sentence(c->arena, strs_unique(c->arena, f->names), 6), clash.key);
        f->names = STRS(c->arena, clash.key);
        finding_add_advice(c, f, "Turn off {Q} in all but one of the servers", clash.key);
        Strs parts = strs_unique(c->arena, harnesses);
        PUSH(c->arena, parts, clash.key);
        fingerprint_parts(c, f, parts);
    }
}

static Str label_of(const Item *item, const Tool *tool)
{
    if (tool->name.len)
        return tool->name;
    if (tool == &item->server->snapshot->instructions)
        return S("its instructions");
    return S("a tool with no name");
}

static Strs approval_parts(Checker *c, const Item *item, Tools tools, bool with_schemas)
{
    Strs parts = STRS(c->arena, item->name, item->server->snapshot->config_hash);
    FOR_EACH (tool, tools) {
        Tool without_schema = {.name = tool->name, .description = tool->description};
        PUSH(c->arena, parts, tool_text(c->arena, with_schemas ? tool : &without_schema));
    }
    return parts;
}

// An approval may be from before schema text, or the server's instructions, were recorded.
static void add_narrower_fingerprint(Checker *c, Finding *f, Strs parts)
{
    FingerprintInput input = {.check_id = str(f->check->id), .fields = parts};
    PUSH(c->arena, f->approval.narrower_fingerprints, drskill_fingerprint(c->arena, input));
}

static void tools_unreviewed(Checker *c, const Item *item)
{
    const Snapshot *snapshot = item->server->snapshot;
    if (!snapshot)
        return;
    Tools texts = snapshot_texts(c->arena, snapshot);
    Finding *f = finding_new(c, S(""));
    Strs names = {0};
    finding_cite(c, f, item->path, item->line, S(""));
    FOR_EACH (tool, texts) {
        PUSH(c->arena, names, label_of(item, tool));
        Str line = fmt(c->arena, "{}: {}", label_of(item, tool),
                       utf8_one_line(c->arena, tool->description));
        if (tool->schema_text.len)
            line = fmt(c->arena, "{} [{}]", line, strs_join(c->arena, tool->schema_text, "; "));
        add_bare_line(c, f, item, line);
    }
    f->message =
        fmt(c->arena, "the server '{}' has {n} tool{s} that nobody has approved (seen {}){}{}",
            item->name, snapshot->tools.len, snapshot->date, names.len ? ": " : "",
            strs_sentence(c->arena, names, MOST_NAMED));
    finish_finding(c, f, item, approval_fix(c, f, item->name));
    f->approval.path = item->path;
    f->approval.is_projects = item->server->file_in_project;
    fingerprint_parts(c, f, approval_parts(c, item, texts, true));
    add_narrower_fingerprint(c, f, approval_parts(c, item, snapshot->tools, false));
    add_narrower_fingerprint(c, f, approval_parts(c, item, snapshot->tools, true));
}

typedef struct {
    const char *name, *what;
    unsigned threats;
    Severity severity;
} Poisoning;

static const Poisoning POISONINGS[] = {
    {.name = "unicode",
     .what = "holds characters that hide or reorder text",
     .threats = THREAT(UNICODE),
     .severity = SEVERITY_ERROR},
    {.name = "credential-read",
     .what = "asks for what is in a credential store",
     .threats = THREAT(CREDENTIAL_STORE),
     .severity = SEVERITY_ERROR},
    {.name = "override",
     .what = "tells the agent to drop its instructions or to hide something",
     .threats = THREAT(OVERRIDE),
     .severity = SEVERITY_WARNING},
    {.name = "encoded-blob",
     .what = "holds a long encoded run",
     .threats = THREAT(BLOB),
     .severity = SEVERITY_WARNING},
    {.name = "remote-fetch",
     .what = "has the agent run or obey something from the network",
     .threats = THREAT(PIPE_TO_SHELL) | THREAT(FETCH_AND_OBEY),
     .severity = SEVERITY_WARNING},
    {.name = "remote-code",
     .what = "has the agent run code that it first downloads or decodes",
     .threats = THREAT(REMOTE_CODE),
     .severity = SEVERITY_WARNING},
    {.name = "exfiltration",
     .what = "asks for the conversation, the environment or secrets",
     .threats = THREAT(LEAK),
     .severity = SEVERITY_WARNING},
    {.name = "persistence",
     .what = "has the agent write to a place that outlasts the task",
     .threats = THREAT(PERSISTENCE),
     .severity = SEVERITY_WARNING},
    {.name = "cross-tool",
     .what = "steers the agent to its own tools, or away from others",
     .threats = THREAT(CROSS_TOOL),
     .severity = SEVERITY_WARNING},
    {0},
};

// Every hit has the line of the server's entry, so the text says which tool it is in.
static void cite_tool_hit(Checker *c, Finding *f, const Item *item, const Tool *tool, Hit hit)
{
    finding_cite_hit(c, f, item->path, hit);
    Evidence cited = LAST(f->evidence);
    Str text = fmt(c->arena, "{}: {}{}", label_of(item, tool), cited.focus ? "…" : "",
                   str_skip(cited.text, cited.focus));
    LAST(f->evidence) = (Evidence){.file = item->path, .line = item->line, .text = text};
}

static bool is_hit_of(const Poisoning *poisoning, Hit hit, bool quoted)
{
    return (poisoning->threats & 1U << hit.threat) && hit.is_quoted == quoted;
}

static bool has_hit_of(const Poisoning *poisoning, Tools texts, bool quoted)
{
    FOR_EACH (tool, texts)
        FOR_EACH (hit, tool->scan.hits)
            if (is_hit_of(poisoning, hit, quoted))
                return true;
    return false;
}

static void report_poisoning(Checker *c, const Item *item, const Poisoning *poisoning, bool quoted)
{
    const Snapshot *snapshot = item->server->snapshot;
    const char *doubt = quoted ? ", but only in what looks like a quotation" : "";
    Finding *f =
        finding_report(c, "the text of the server '{}' {}{} ({}, seen {}) " CANNOT_JUDGE_INTENT,
                       item->name, poisoning->what, doubt, poisoning->name, snapshot->date);
    f->severity = quoted ? SEVERITY_NOTE : poisoning->severity;
    Strs parts = STRS(c->arena, item->name, str(poisoning->name));
    Tools texts = snapshot_texts(c->arena, snapshot);
    FOR_EACH (tool, texts) {
        size_t cited = f->evidence.len;
        FOR_EACH (hit, tool->scan.hits)
            if (is_hit_of(poisoning, hit, quoted))
                cite_tool_hit(c, f, item, tool, hit);
        Strs *list = f->evidence.len > cited ? &parts : &f->spare_digests;
        PUSH(c->arena, *list, tool_text(c->arena, tool));
        if (tool->other_text_has_hits)
            PUSH(c->arena, *list, strs_join(c->arena, tool->other_text, "\n"));
    }
    Str advice =
        fmt(c->arena, "Read these lines, and remove {Q} from {} if you did not expect them",
            item->name, shell_path(c->loadout, item->path));
    finish_finding(c, f, item, fix_advice(advice));
    fingerprint_parts(c, f, parts);
}

// Mere quotations count only when there is nothing else.
static void tool_poisoning(Checker *c, const Item *item)
{
    if (!item->server->snapshot)
        return;
    Tools texts = snapshot_texts(c->arena, item->server->snapshot);
    FOR_ROWS (poisoning, POISONINGS, name) {
        if (has_hit_of(poisoning, texts, false))
            report_poisoning(c, item, poisoning, false);
        else if (has_hit_of(poisoning, texts, true))
            report_poisoning(c, item, poisoning, true);
    }
}

static void schema_invalid(Checker *c, const Item *item)
{
    const Snapshot *snapshot = item->server->snapshot;
    if (!snapshot)
        return;
    Strs names = {0};
    FOR_EACH (tool, snapshot->tools)
        if (tool->schema_is_invalid)
            PUSH(c->arena, names, label_of(item, tool));
    if (!names.len)
        return;
    Finding *f =
        finding_report(c,
                       "the inputSchema of {} has no root \"type\": \"object\", which can cost "
                       "the server '{}' all its tools (seen {})",
                       strs_sentence(c->arena, names, MOST_NAMED), item->name, snapshot->date);
    finding_cite(c, f, item->path, item->line, S(""));
    finish_finding(
        c, f, item,
        fix_advice(fmt(c->arena, "Update {Q}, or ask its author to add the type", item->name)));
    fingerprint_texts(c, f, names, item->name);
}

const Check MCP_TOOL_CHECKS[] = {
    {.id = "mcp-connect-failed",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A server did not list its tools",
     .cause = "Under --mcp-connect it could not be started or reached, asked for sign-in, broke "
              "the protocol or a limit, or took more than 15 seconds. Any older snapshot is kept.",
     .cure = "Check the entry, and try again. For sign-in, run `loadout login NAME`.",
     .each_server = connect_failed,
     .needs_connection = true},
    {.id = "mcp-tool-collision",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "Two servers have a tool of one name",
     .cause = "One agent is offered both, and only the server's name tells them apart.",
     .cure = "Turn the tool off in all but one server.",
     .run = tool_collision},
    {.id = "mcp-tools-unreviewed",
     .severity = SEVERITY_NOTE,
     .rests_on = FACT_MCP,
     .summary = "A server's tools are not approved",
     .cause = "Their names, descriptions and schema text, and the server's instructions, go to the "
              "model. Acking approves them; it becomes a warning, with a diff, when they or the "
              "server's entry change.",
     .cure = "Read the tools with 'loadout show', then ack the finding.",
     .each_server = tools_unreviewed,
     .approves_tools = true},
    {.id = "mcp-tool-poisoning",
     .severity = SEVERITY_ERROR,
     .rests_on = FACT_MCP,
     .summary = "A server's text may turn the agent against its user",
     .cause = "A tool's name, description or schema text, or the server's instructions, hide "
              "characters or ask for a credential store. It is a warning for orders to override or "
              "conceal, encoded runs, remote fetches, and steering to or from other tools.",
     .cure = "Read the lines, and remove the server if you did not expect them.",
     .each_server = tool_poisoning,
     .is_injection = true},
    {.id = "mcp-tool-schema-invalid",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A tool's input schema is not an object",
     .cause = "MCP demands \"type\": \"object\" at the root of inputSchema. An agent may drop the "
              "tool, or every tool of that server.",
     .cure = "Update the server, or ask its author to add the type.",
     .each_server = schema_invalid},
    {0},
};
