// Works out how to start or reach a server as its agent would, by data/agents/launches.c. It notes
// every value that must be masked, and writes a summary for the user.
#include "base/file.h"
#include "base/path.h"
#include "format/url.h"
#include "resolve/endpoint_builder.h"
#include "resolve/server_faults.h"
#include "resolve/tools.h"
#include "secret/secret.h"

#include <stdlib.h>

// Whatever a config asks for.
enum { LONGEST_TIMEOUT_MS = 120000 };

void cannot_try(Builder *b, Str cause, Str advice)
{
    if (failed(b->endpoint.error))
        return;
    b->endpoint.error.cause = cause;
    b->endpoint.advice = advice;
}

void note_secret(Builder *b, Str name, Str value)
{
    add_secret_forms(b->arena, name, value, &b->endpoint.secrets);
}

static int longest_first(const void *a, const void *b)
{
    return ORDER(((const Str *)b)->len, ((const Str *)a)->len);
}

static Str argument_before(const ServerDefinition *server, size_t index)
{
    return index ? server->args.at[index - 1] : S("");
}

static Strs assignments(Arena *arena, const Map *variables)
{
    Strs all = {0};
    FOR_EACH (variable, variables->items)
        PUSH(arena, all, fmt(arena, "{}={}", variable.key, *(const Str *)variable.value));
    return all;
}

static Str find_folder(Builder *b)
{
    const Server *server = b->item->server;
    bool ignores_cwd = b->rules->entries && b->rules->entries->ignores_cwd && !server->is_portable;
    // A plugin that is linted will run in somebody's project, which holds none of its files.
    if (ignores_cwd && b->plugin_root.len && b->item->agent->loadout->is_authored)
        return b->context->home.len ? data_folder(b) : path_parent(b->plugin_root);
    if (ignores_cwd)
        return b->project;
    Str written = value_get_text(b->entry, "cwd");
    bool is_in_plugin = server->is_portable ||
                        (written.len && b->plugin_root.len && b->launch_rules->cwd_from_plugin);
    Str folder = path_join(b->arena, is_in_plugin ? b->plugin_root : b->project,
                           expanded(b, "cwd", written));
    if (!str_eq(folder, b->endpoint.data_folder) && file_kind(ON_DISK, folder) != FILE_FOLDER)
        cannot_try(b, fmt(b->arena, "its cwd, {}, is not a folder", written), S(""));
    return folder;
}

static void build_launch(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Launch *launch = &b->endpoint.launch;
    find_given_variables(b);
    launch->folder = find_folder(b);
    launch->arguments = find_command(b, expanded(b, "command", server->command));
    FOR_EACH (argument, server->args) {
        PUSH(b->arena, launch->arguments, expanded(b, "args", argument));
        add_argument_secret_forms(b->arena, argument_before(server, argument_index),
                                  LAST(launch->arguments), &b->endpoint.secrets);
    }
    Strs variables = strs_sorted(b->arena, assignments(b->arena, &b->given));
    b->endpoint.identity =
        fmt(b->arena, "{}\n{}\n{}", launch->folder, strs_join(b->arena, launch->arguments, "\n"),
            strs_join(b->arena, variables, "\n"));
    add_agent_marks(b);
    launch->variables = assignments(b->arena, &b->given);
}

static Str describe_launch(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Buf line = buf_new(b->arena);
    PUT(&line, "run {q}", mask_command_line(b->arena, server->command));
    FOR_EACH (argument, server->args) {
        Str previous = argument_before(server, argument_index);
        // Only where a credential stands, so that a made-up secret cannot hide what will run.
        bool is_secret =
            str_has(argument, ":-") || (str_starts(previous, "-") && name_is_secret(previous));
        if (is_secret && !str_any(argument, ";|&`("))
            argument = mask_known_secrets(b->arena, argument, b->endpoint.secrets);
        PUT(&line, " {q}", mask_argument(b->arena, previous, argument));
    }
    return buf_str(&line);
}

static void add_header(Builder *b, const char *format, Str name, Str value)
{
    note_secret(b, name, value);
    PUSH(b->arena, b->set, name);
    PUSH(b->arena, b->endpoint.headers, fmt(b->arena, format, name, value));
}

static void add_named_headers(Builder *b)
{
    FOR_EACH (header, value_members(value_get(b->entry, "env_http_headers"))) {
        Str value = read_variable(b, value_text(header.value));
        if (value.len)
            add_header(b, "{}: {}", header.key, value);
    }
    Str name = value_get_text(b->entry, "bearer_token_env_var");
    Str token = read_variable(b, name);
    if (token.len)
        add_header(b, "{}: Bearer {}", S("Authorization"), token);
    else if (name.len)
        cannot_try(b, S("the variable that its bearer_token_env_var names is not set"), S(""));
}

static void build_request(Builder *b)
{
    const ServerDefinition *server = &b->item->server->effective;
    Endpoint *endpoint = &b->endpoint;
    endpoint->url = expanded(b, "url", server->url);
    endpoint->is_sse = str_is(value_get_text(b->entry, "type"), "sse");
    if (str_is(value_get_text(b->entry, "type"), "ws"))
        cannot_try(b, S("it uses WebSocket, which loadout does not speak"),
                   S("Read its tools in the agent; the entry may well be right"));
    note_secret(b, S(""), endpoint->url);
    Map headers = expanded_pairs(b, "headers", server->headers);
    FOR_EACH (header, headers.items)
        add_header(b, "{}: {}", header.key, *(const Str *)header.value);
    if (b->rules->passes_named_variables)
        add_named_headers(b);
    const char *helper = b->launch_rules->helper_key;
    if (helper && value_get_text(b->entry, helper).len)
        PUSH(b->arena, b->skipped, str(helper));
    endpoint->identity =
        fmt(b->arena, "{}\n{}", endpoint->url, strs_join(b->arena, endpoint->headers, "\n"));
}

static Str describe_request(Arena *arena, Str written_url, Strs secrets)
{
    Url url = url_parse(written_url);
    if (url_has_credential(written_url) || url.user.len)
        return fmt(arena, "connect to {}://{}{}{}/[redacted]", url.scheme, url.host,
                   url.port.len ? ":" : "", url.port);
    return fmt(arena, "connect to {}", mask_known_secrets(arena, written_url, secrets));
}

// 0 unless it is a positive number.
static double milliseconds(Arena *arena, Str number, double unit)
{
    if (!is_digit(str_at(number, 0)))
        return 0;
    return strtod(str_c(arena, str_replace(arena, number, "_", S(""))), NULL) * unit;
}

static Str number_under(const Builder *b, const char *key)
{
    const Value *value = key ? value_get(b->entry, key) : NULL;
    return value_is(value, VALUE_INTEGER) || value_is(value, VALUE_FLOAT) ? value->text : S("");
}

static void find_timeout(Builder *b)
{
    const LaunchRules *rules = b->launch_rules;
    double ms = milliseconds(b->arena, number_under(b, rules->seconds_key), 1000);
    if (ms < 1)
        ms = milliseconds(b->arena, number_under(b, rules->milliseconds_key), 1);
    if (ms < 1)
        ms = milliseconds(b->arena, variable_among(b, &b->own, str(rules->milliseconds_variable)),
                          1);
    if (ms < 1)
        ms = (double)rules->seconds * 1000;
    b->endpoint.timeout_ms = (int64_t)MIN(ms, (double)LONGEST_TIMEOUT_MS);
    const char *key = rules->seconds_key ? rules->seconds_key : rules->milliseconds_key;
    if (ms > (double)LONGEST_TIMEOUT_MS)
        b->endpoint.timeout_advice = S("Try again; its agent would wait longer than loadout does");
    else if (key)
        b->endpoint.timeout_advice =
            fmt(b->arena, "If it is only slow, raise {} in its entry, in {}", key,
                rules->seconds_key ? "seconds" : "milliseconds");
    else if (rules->milliseconds_variable)
        b->endpoint.timeout_advice =
            fmt(b->arena, "If it is only slow, raise the variable {}, in milliseconds",
                rules->milliseconds_variable);
}

static void describe_names(Builder *b, Buf *summary, const char *format, Strs names)
{
    if (names.len)
        PUT(summary, format, strs_join(b->arena, strs_unique(b->arena, names), ", "));
}

static Str summary_of(Builder *b)
{
    Buf summary = buf_new(b->arena);
    if (b->item->server->effective.is_remote) {
        buf_add(&summary,
                describe_request(b->arena, b->item->server->effective.url, b->endpoint.secrets));
        describe_names(b, &summary, "; with the headers {}", b->set);
    } else {
        buf_add(&summary, describe_launch(b));
        if (!b->launch_rules->passed)
            PUT(&summary, "; in your environment");
        describe_names(b, &summary, "; with the variables {}", b->set);
    }
    describe_names(b, &summary, "; filling in {} from your environment", b->read);
    describe_names(b, &summary, "; reading {}", b->files);
    describe_names(b, &summary, "; leaving out {}, whose value is a command", b->skipped);
    return buf_str(&summary);
}

// A config that is linted by itself is for the folder that holds it, or holds its dot folder.
static Str project_of(const Loadout *loadout)
{
    if (!loadout->target)
        return loadout->root;
    Str folder = loadout->target->folder;
    return str_starts(path_name(folder), ".") ? path_parent(folder) : folder;
}

Endpoint server_endpoint(const Item *server)
{
    const Loadout *loadout = server->agent->loadout;
    Builder b = {.arena = loadout->context->arena,
                 .context = loadout->context,
                 .item = server,
                 .entry = server->server->merged,
                 .rules = server->agent->harness->mcp,
                 .project = project_of(loadout),
                 .plugin_root = server_plugin_root(server)};
    b.launch_rules = launch_rules(server);
    find_own_variables(&b);
    find_timeout(&b);
    if (server->server->effective.is_remote)
        build_request(&b);
    else
        build_launch(&b);
    SORT(b.endpoint.secrets, longest_first);
    b.endpoint.summary = summary_of(&b);
    b.endpoint.left_out = b.skipped;
    return b.endpoint;
}

Endpoint address_endpoint(Arena *arena, Str url)
{
    Endpoint endpoint = {.url = url, .timeout_ms = (int64_t)USUAL_LAUNCH.seconds * 1000};
    add_secret_forms(arena, S(""), url, &endpoint.secrets);
    SORT(endpoint.secrets, longest_first);
    endpoint.summary = describe_request(arena, url, endpoint.secrets);
    return endpoint;
}
