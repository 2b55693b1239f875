// Starts or contacts each distinct server on a thread of its own, and turns its answer into a
// snapshot. Agents that share a server may start it differently; each way is then tried in turn,
// and the first answer is kept. A server may repeat a credential that it was given, so every text
// is masked as it is copied.
#include "remote/connect.h"

#include "base/parallel.h"
#include "base/utf8.h"
#include "format/json.h"
#include "remote/sign_in.h"
#include "remote/stderr_cause.h"
#include "resolve/tools.h"
#include "secret/secret.h"
#include "state/snapshots.h"

enum { MOST_AT_ONCE = 32, CHARACTERS_PER_TOKEN = 4 };

// One agent's entry.
typedef struct {
    Item *item;
    int64_t timeout_ms;
    Str timeout_advice;
} Entry;

// One way to start a server.
typedef struct {
    VEC(Entry) entries;
    Endpoint endpoint; // With the longest of their time limits
    Str failure;
    Strs last_words;
    Lack lack;
    bool timed_out;
    int64_t slowest_ms;
} Attempt;

typedef struct {
    Str key;
    const Item *first;
    VEC(Attempt *) attempts;
    Snapshot *snapshot;
    Error store_error;
} Job;

typedef struct {
    const Context *context;
    const Curl *curl;
    Scanner *scanner;
    Error no_curl;
    VEC(Job) jobs;
    atomic_bool cancelled;
    KeepSnapshot *keep;
    const void *state;
} Round;

// Copies from a server's answer what is to be stored, less any secret that it was given.
typedef struct {
    Arena *arena;
    Strs secrets;
    Scanner *scanner;
} Copier;

// A long token looks like an encoded run, and is rightly masked.
static size_t count_threats(Arena *scratch, Scanner *scanner, Str text)
{
    size_t count = 0;
    Scan scan = scan_text(scratch, scanner, unwrapped(scratch, text), IN_PROSE | IN_TOOL, 0);
    FOR_EACH (hit, scan.hits)
        count += hit.threat != THREAT_BLOB && hit.threat != THREAT_SECRET;
    return count;
}

// The config names the secrets, so it could name an attack's own words to have them masked.
static Str copy_masked(Copier c, Str text)
{
    Arena scratch = {0};
    FOR_EACH (secret, c.secrets) {
        if (str_find(text, secret) == NOT_FOUND)
            continue;
        Str masked = mask_known_secrets(&scratch, text, (Strs){.at = &secret, .len = 1});
        if (!c.scanner ||
            count_threats(&scratch, c.scanner, masked) >= count_threats(&scratch, c.scanner, text))
            text = masked;
    }
    text = str_copy(c.arena, mask_known_secrets(&scratch, text, (Strs){0}));
    arena_free(&scratch);
    return text;
}

// Collects the texts that may hold an order. A single word cannot, and `known` is stored already.
static void collect_other_text(Copier c, const Value *value, Map *known, Strs *texts)
{
    FOR_EACH (item, value_items(value))
        collect_other_text(c, item, known, texts);
    FOR_EACH (member, value_members(value)) {
        collect_other_text(c, &(Value){.kind = VALUE_STRING, .text = member.key}, known, texts);
        if (!str_is(member.key, "icons"))
            collect_other_text(c, member.value, known, texts);
    }
    Str text = value_text(value);
    if (str_any(text, " \t\n") || !utf8_is_showable(text)) {
        text = copy_masked(c, text);
        if (map_add(c.arena, known, text))
            PUSH(c.arena, *texts, text);
    }
}

static void collect_schema_text(Copier c, const Value *schema, Strs *texts)
{
    FOR_EACH (item, value_items(schema))
        collect_schema_text(c, item, texts);
    Members members = value_sorted_members(c.arena, schema);
    FOR_EACH (member, members) {
        if (str_in(member.key, "description title") && member.value->kind == VALUE_STRING) {
            PUSH(c.arena, *texts, copy_masked(c, member.value->text));
        } else if (str_is(member.key, "properties") && member.value->kind == VALUE_MAP) {
            Members properties = value_sorted_members(c.arena, member.value);
            FOR_EACH (property, properties) {
                PUSH(c.arena, *texts, copy_masked(c, property.key));
                collect_schema_text(c, property.value, texts);
            }
        } else if (!str_in(member.key, "enum const default examples")) {
            collect_schema_text(c, member.value, texts);
        }
    }
}

static Tool *copy_tool(Copier c, const Value *listed)
{
    Arena scratch = {0};
    const Value *schema = value_get(listed, "inputSchema");
    Tool *tool = NEW(c.arena, Tool);
    tool->name = copy_masked(c, value_get_text(listed, "name"));
    tool->description = copy_masked(c, value_get_text(listed, "description"));
    if (!value_is_absent(schema))
        tool->schema_tokens = json_text(&scratch, schema, JSON_COMPACT).len / CHARACTERS_PER_TOKEN;
    tool->schema_is_invalid = !str_is(value_get_text(schema, "type"), "object");
    collect_schema_text(c, schema, &tool->schema_text);
    Map known = {0};
    map_add(c.arena, &known, tool->name);
    map_add(c.arena, &known, tool->description);
    FOR_EACH (text, tool->schema_text)
        map_add(c.arena, &known, text);
    collect_other_text(c, listed, &known, &tool->other_text);
    arena_free(&scratch);
    return tool;
}

// It is read back from its stored form, so that this run judges just what later ones will.
static Snapshot *snapshot_of(Copier c, const Round *round, const Job *job, Listing listing)
{
    Snapshot draft = {.server = copy_masked(c, job->first->name),
                      .config_hash = job->key,
                      .date = round->context->today};
    draft.instructions.description = copy_masked(c, listing.instructions);
    FOR_EACH (tool, listing.tools)
        if (tool->kind == VALUE_MAP)
            PUSH(c.arena, draft.tools, copy_tool(c, tool));
    return snapshot_parse(c.arena, snapshot_text(c.arena, &draft));
}

static void try_server(Arena *arena, const Round *round, Job *job, Attempt *attempt)
{
    Arena scratch = {0};
    Endpoint endpoint = attempt->endpoint;
    Listing listing = {.error = attempt->endpoint.error};
    if (round->cancelled)
        listing.error = (Error){.cause = S("it was interrupted")};
    if (!failed(listing.error))
        listing = list_tools_with_login(&scratch, round->context, &endpoint, round->curl,
                                        &round->cancelled);
    Copier copier = {.arena = arena, .secrets = endpoint.secrets, .scanner = round->scanner};
    if (!failed(listing.error) && !job->snapshot) {
        job->snapshot = snapshot_of(copier, round, job, listing);
        if (job->snapshot)
            job->store_error = round->keep(arena, round->state, job->first, job->snapshot);
        else
            listing.error.cause = S("its list of tools is over the limits on a stored file");
    }
    if (denial_asks_for_login(&scratch, listing.denial))
        attempt->lack = login_obstacle(&endpoint).len ? LACKS_HEADER : LACKS_LOGIN;
    attempt->timed_out = listing.timed_out;
    attempt->slowest_ms = listing.slowest_ms;
    copier.scanner = NULL;
    attempt->failure = mask_secrets(arena, copy_masked(copier, listing.error.cause));
    if (failed(listing.error))
        attempt->last_words =
            stderr_cause(arena, mask_command_line(arena, copy_masked(copier, listing.stderr_tail)));
    arena_free(&scratch);
}

static void run_job(Arena *arena, void *shared, size_t index)
{
    Round *round = shared;
    Job *job = &round->jobs.at[index];
    FOR_EACH (attempt, job->attempts)
        try_server(arena, round, job, attempt);
}

static void add_entry(Arena *arena, Job *job, Map *by_identity, Item *item)
{
    Endpoint endpoint = server_endpoint(item);
    Str identity = fmt(arena, "{}\n{}\n{}", endpoint.error.cause,
                       strs_join(arena, endpoint.left_out, " "), endpoint.identity);
    Attempt *attempt = OBTAIN(arena, by_identity, identity, Attempt);
    if (!attempt->entries.len) {
        attempt->endpoint = endpoint;
        PUSH(arena, job->attempts, attempt);
    }
    attempt->endpoint.timeout_ms = MAX(attempt->endpoint.timeout_ms, endpoint.timeout_ms);
    PUSH(arena, attempt->entries,
         (Entry){.item = item,
                 .timeout_ms = endpoint.timeout_ms,
                 .timeout_advice = endpoint.timeout_advice});
}

static void prepare_job(Round *round, const Job *job)
{
    const Context *context = round->context;
    Map announced = {0};
    FOR_EACH (attempt, job->attempts) {
        Endpoint *endpoint = &attempt->endpoint;
        if (endpoint->url.len && !round->curl)
            round->curl = curl_load(context, &round->no_curl);
        if (endpoint->url.len)
            TRY(endpoint->error, round->no_curl);
        if (!failed(endpoint->error) && map_add(context->arena, &announced, endpoint->summary))
            progress_announce(context->progress,
                              fmt(context->arena, "asking '{}' for its tools: {}", job->first->name,
                                  endpoint->summary));
    }
}

static void plan_jobs(Round *round, const Loadout *loadout)
{
    Arena *arena = round->context->arena;
    Map by_key = {0};
    Items entries = server_entries(loadout, true);
    FOR_EACH (item, entries)
        GROUP(arena, &by_key, server_key(arena, item), Items, item);
    FOR_EACH (group, by_key.items) {
        Items items = *(const Items *)group.value;
        Job job = {.key = group.key, .first = items.at[0]};
        Map by_identity = {0};
        FOR_EACH (item, items)
            add_entry(arena, &job, &by_identity, item);
        prepare_job(round, &job);
        PUSH(arena, round->jobs, job);
    }
}

static void note_outcome(Arena *arena, const Attempt *attempt, Entry entry)
{
    const Endpoint *endpoint = &attempt->endpoint;
    Server *server = entry.item->server;
    if (entry.timeout_ms < MIN(attempt->slowest_ms, endpoint->timeout_ms)) {
        server->failure = timeout_text(arena, entry.timeout_ms);
        server->timed_out = true;
    } else {
        server->failure = attempt->failure;
        server->timed_out = attempt->timed_out;
        server->lack = attempt->lack;
    }
    server->last_words = attempt->last_words;
    server->advice = server->timed_out ? entry.timeout_advice : endpoint->advice;
    if (!failed(endpoint->error) && !server->timed_out && endpoint->left_out.len)
        server->advice = fmt(arena, "Try it in the agent: loadout did not run the command in {}",
                             strs_sentence(arena, endpoint->left_out, endpoint->left_out.len));
}

Strs connect_servers(const Loadout *loadout, Map *snapshots, KeepSnapshot *keep, const void *state)
{
    Arena *arena = loadout->context->arena;
    Round round = {
        .context = loadout->context, .scanner = scanner_new(arena), .keep = keep, .state = state};
    plan_jobs(&round, loadout);
    parallel_wait(round.context, "asking servers", round.jobs.len, MOST_AT_ONCE, run_job, &round,
                  &round.cancelled);
    scanner_free(round.scanner);
    Strs store_errors = {0};
    FOR_EACH (job, round.jobs) {
        if (job.snapshot)
            *map_slot(arena, snapshots, job.key) = job.snapshot;
        if (failed(job.store_error))
            PUSH(arena, store_errors,
                 fmt(arena, "the tools of '{}' were checked but not stored: {}", job.first->name,
                     job.store_error.cause));
        FOR_EACH (attempt, job.attempts)
            FOR_EACH (entry, attempt->entries)
                note_outcome(arena, attempt, entry);
    }
    return store_errors;
}
