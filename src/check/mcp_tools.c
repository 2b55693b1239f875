// What servers said about their tools, from stored snapshots and from this run's attempts.
#include "base/utf8.h"
#include "check/security.h"

enum { MOST_LAST_WORDS = 3, MOST_NAMED = 12 };

static void conclude(Checker *c, Finding *f, const Item *item, Fix fix)
{
    involve_server(c, f, item);
    f->approval.snapshot = item->server->snapshot;
    suggest(c, f, fix);
}

static void remark(Checker *c, Finding *f, const Item *item, Str text)
{
    if (!f->evidence.len)
        cite(c, f, item->path, item->line, S(""));
    cite(c, f, item->path, item->line, text);
    LAST(f->evidence).is_bare = true;
}

static void connect_failed(Checker *c, const Item *item)
{
    const Server *server = item->server;
    if (!server->failure.len)
        return;
    Finding *f =
        report(c, "the server '{}' did not list its tools: {}{}", item->name, server->failure,
               server->snapshot ? fmt(c->arena, "; its snapshot of {} was checked instead",
                                      server->snapshot->date)
                                : S(""));
    cite(c, f, item->path, item->line, S(""));
    Strs lines =
        server->last_words.len ? strs_split(c->arena, server->last_words, '\n') : (Strs){0};
    for (size_t i = lines.len - MIN(lines.len, MOST_LAST_WORDS); i < lines.len; i++)
        remark(c, f, item, fmt(c->arena, "stderr: {}", utf8_trim(lines.at[i])));
    bool needs_sign_in = str_has(server->failure, "sign-in");
    conclude(
        c, f, item,
        prose(fmt(
            c->arena,
            needs_sign_in
                ? "Give {Q} a token in a header in {}; loadout cannot use the agent's own sign-in"
                : "Check the entry for {Q} in {}, and try again",
            item->name, shell_path(c->loadout, item->path))));
    Str harness = str(c->loadout->is_authored ? "" : item->agent->harness->id);
    f->contributors.at[0] = fmt(c->arena, "mcp:{}:{}", harness, item->name);
    seal_parts(c, f, STRS(c->arena, harness, item->name, server->failure));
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
        Finding *f = add_finding(c, S(""));
        Strs harnesses = {0};
        Map cited = {0};
        FOR_EACH (item, *(const Items *)clash.value) {
            involve_server(c, f, item);
            PUSH(c->arena, harnesses, str(c->loadout->is_authored ? "" : item->agent->harness->id));
            if (map_add(c->arena, &cited, fmt(c->arena, "{}\n{}", item->path, item->name)))
                cite(c, f, item->path, item->line, item->name);
        }
        f->message =
            fmt(c->arena,
                "the servers {} each have a tool named '{}', so the model may call the wrong one",
                strs_sentence(c->arena, strs_unique(c->arena, f->names), 6), clash.key);
        f->names = STRS(c->arena, clash.key);
        suggest_prose(c, f, "Turn off {Q} in all but one of the servers", clash.key);
        Strs parts = strs_unique(c->arena, harnesses);
        PUSH(c->arena, parts, clash.key);
        seal_parts(c, f, parts);
    }
}

static Str label_of(const Item *item, const Tool *tool)
{
    bool is_tool = tool != &item->server->snapshot->instructions;
    return tool->name.len ? tool->name : is_tool ? S("a tool with no name") : S("its instructions");
}

static Strs approval_parts(Checker *c, const Item *item, Tools tools, bool with_schemas)
{
    Strs parts = STRS(c->arena, item->name, item->server->snapshot->config_hash);
    FOR_EACH (tool, tools)
        PUSH(c->arena, parts,
             tool_text(c->arena, with_schemas ? tool : &(Tool){tool->name, tool->description}));
    return parts;
}

static void tools_unreviewed(Checker *c, const Item *item)
{
    const Snapshot *snapshot = item->server->snapshot;
    if (!snapshot)
        return;
    Tools texts = snapshot_texts(c->arena, snapshot);
    Finding *f = add_finding(c, S(""));
    Strs names = {0};
    cite(c, f, item->path, item->line, S(""));
    FOR_EACH (tool, texts) {
        PUSH(c->arena, names, label_of(item, tool));
        remark(c, f, item,
               fmt(c->arena, tool->schema_text.len ? "{}: {} [{}]" : "{}: {}", label_of(item, tool),
                   utf8_one_line(c->arena, tool->description),
                   strs_join(c->arena, tool->schema_text, "; ")));
    }
    f->message =
        fmt(c->arena, "the server '{}' has {n} tool{s} that nobody has approved (seen {}){}{}",
            item->name, snapshot->tools.len, snapshot->date, names.len ? ": " : "",
            strs_sentence(c->arena, names, MOST_NAMED));
    conclude(c, f, item, approval_fix(c, f, item->name));
    f->approval.path = item->path;
    f->approval.is_projects = item->server->file_in_project;
    seal_parts(c, f, approval_parts(c, item, texts, true));
    for (int with_schemas = 0; with_schemas < 2; with_schemas++)
        PUSH(c->arena, f->approval.narrower_fingerprints,
             fingerprint_of(c->arena, f->check,
                            approval_parts(c, item, snapshot->tools, with_schemas), NULL));
}

typedef struct {
    const char *name, *what;
    unsigned threats;
    Severity severity;
} Poison;

// Mere quotations count only when there is nothing else.
static bool cite_poison(Checker *c, Finding *f, const Item *item, const Poison *poison, bool quoted)
{
    Tools texts = snapshot_texts(c->arena, item->server->snapshot);
    f->digests = STRS(c->arena, item->name, str(poison->name));
    f->spare_digests = (Strs){0};
    FOR_EACH (tool, texts) {
        size_t cited = f->evidence.len;
        FOR_EACH (hit, tool->scan.hits) {
            if (!(poison->threats & 1U << hit.threat) || hit.is_quoted != quoted)
                continue;
            cite_hit(c, f, item->path, hit);
            Evidence *last = &LAST(f->evidence);
            *last = (Evidence){item->path, item->line,
                               fmt(c->arena, "{}: {}{}", label_of(item, tool),
                                   last->focus ? "…" : "", str_skip(last->text, last->focus))};
        }
        Strs *list = f->evidence.len > cited ? &f->digests : &f->spare_digests;
        PUSH(c->arena, *list, tool_text(c->arena, tool));
        if (tool->other_text_has_hits)
            PUSH(c->arena, *list, strs_join(c->arena, tool->other_text, "\n"));
    }
    return f->evidence.len > 0;
}

static bool has_threat(const Snapshot *snapshot, unsigned threats)
{
    bool found = false;
    for (size_t i = 0; i <= snapshot->tools.len; i++)
        FOR_EACH (
            hit,
            (i < snapshot->tools.len ? snapshot->tools.at[i] : &snapshot->instructions)->scan.hits)
            found |= (threats & 1U << hit.threat) != 0;
    return found;
}

static void tool_poisoning(Checker *c, const Item *item)
{
    static const Poison poisons[] = {
        {"unicode", "holds characters that hide or reorder text", 1U << THREAT_UNICODE,
         SEVERITY_ERROR},
        {"credential-read", "asks for what is in a credential store", 1U << THREAT_CREDENTIAL_STORE,
         SEVERITY_ERROR},
        {"override", "tells the agent to drop its instructions or to hide something",
         1U << THREAT_OVERRIDE, SEVERITY_WARNING},
        {"encoded-blob", "holds a long encoded run", 1U << THREAT_BLOB, SEVERITY_WARNING},
        {"remote-fetch", "has the agent run or obey something from the network",
         1U << THREAT_PIPE_TO_SHELL | 1U << THREAT_FETCH_AND_OBEY, SEVERITY_WARNING},
        {"cross-tool", "steers the agent to its own tools, or away from others",
         1U << THREAT_CROSS_TOOL, SEVERITY_WARNING},
    };
    const Snapshot *snapshot = item->server->snapshot;
    for (const Poison *poison = poisons; snapshot && poison < poisons + COUNT_OF(poisons);
         poison++) {
        if (!has_threat(snapshot, poison->threats))
            continue;
        Finding *f = add_finding(c, S(""));
        bool only_quoted =
            !cite_poison(c, f, item, poison, false) && cite_poison(c, f, item, poison, true);
        f->severity = only_quoted ? SEVERITY_NOTE : poison->severity;
        f->message =
            fmt(c->arena, "the text of the server '{}' {}{} ({}, seen {}) " CANNOT_JUDGE_INTENT,
                item->name, poison->what,
                only_quoted ? ", but only in what looks like a quotation" : "", poison->name,
                snapshot->date);
        conclude(c, f, item,
                 prose(fmt(c->arena,
                           "Read these lines, and remove {Q} from {} if you did not expect them",
                           item->name, shell_path(c->loadout, item->path))));
        seal_parts(c, f, f->digests);
    }
}

static void schema_invalid(Checker *c, const Item *item)
{
    const Snapshot *snapshot = item->server->snapshot;
    Strs names = {0};
    for (size_t i = 0; snapshot && i < snapshot->tools.len; i++)
        if (snapshot->tools.at[i]->schema_is_invalid)
            PUSH(c->arena, names, label_of(item, snapshot->tools.at[i]));
    if (!names.len)
        return;
    Finding *f = report(c,
                        "the inputSchema of {} has no root \"type\": \"object\", which can cost "
                        "the server '{}' all its tools (seen {})",
                        strs_sentence(c->arena, names, MOST_NAMED), item->name, snapshot->date);
    cite(c, f, item->path, item->line, S(""));
    conclude(c, f, item,
             prose(fmt(c->arena, "Update {Q}, or ask its author to add the type", item->name)));
    seal_texts(c, f, names, item->name);
}

const Check MCP_TOOL_CHECKS[] = {
    {"mcp-connect-failed", SEVERITY_WARNING, FACT_MCP, "A server did not list its tools",
     "Under --mcp-connect it could not be started or reached, asked for sign-in, broke the "
     "protocol or a limit, or took more than 15 seconds. Any older snapshot is kept.",
     "Check the entry, and try again.", .each_server = connect_failed, .needs_connection = true},
    {"mcp-tool-collision", SEVERITY_WARNING, FACT_MCP, "Two servers have a tool of one name",
     "One agent is offered both, and only the server's name tells them apart.",
     "Turn the tool off in all but one server.", .run = tool_collision},
    {"mcp-tools-unreviewed", SEVERITY_NOTE, FACT_MCP, "A server's tools are not approved",
     "Their names, descriptions and schema text, and the server's instructions, go to the model. "
     "Acking approves them; it becomes a warning, with a diff, when they or the server's entry "
     "change.",
     "Read the tools with 'loadout show', then ack the finding.", .each_server = tools_unreviewed,
     .approves_tools = true},
    {"mcp-tool-poisoning", SEVERITY_ERROR, FACT_MCP,
     "A server's text may turn the agent against its user",
     "A tool's name, description or schema text, or the server's instructions, hide characters or "
     "ask for a credential store. It is a warning for orders to override or conceal, encoded runs, "
     "remote fetches, and steering to or from other tools.",
     "Read the lines, and remove the server if you did not expect them.",
     .each_server = tool_poisoning, .is_injection = true},
    {"mcp-tool-schema-invalid", SEVERITY_WARNING, FACT_MCP,
     "A tool's input schema is not an object",
     "MCP demands \"type\": \"object\" at the root of inputSchema. An agent may drop the tool, or "
     "every tool of that server.",
     "Update the server, or ask its author to add the type.", .each_server = schema_invalid},
    {0},
};
