// Credentials written into MCP configs. A finding names where each one is, and never its value.
#include "check/checker.h"
#include "model/rules/servers.h"
#include "secret/secret.h"

typedef struct {
    Str key; // As the fingerprint has it
    Str label;
    size_t line;
} ServerLeak;

typedef VEC(ServerLeak) ServerLeaks;

static Str written_value(const Item *item, const Value *value)
{
    bool is_command =
        item->agent->harness->mcp->runs_bang_values && str_starts(value_text(value), "!");
    return is_command ? S("") : value_text(value);
}

static ServerLeaks leaks_in_variables(Checker *c, const Item *item)
{
    ServerLeaks leaks = {0};
    FOR_EACH (variable, item->server->written.env)
        if (is_credential(variable.key, written_value(item, variable.value)))
            PUSH(c->arena, leaks,
                 (ServerLeak){.key = variable.key,
                              .label = fmt(c->arena, "the variable {}", variable.key),
                              .line = variable.line});
    return leaks;
}

static size_t line_of(const Item *item, const char *key)
{
    const Member *member = value_member(item->server->entry, str(key));
    return member ? member->line : item->line;
}

// A value that is not a credential itself, but holds one.
static bool hides_credential(Str name, Str value)
{
    return !is_credential(name, value) &&
           (url_has_credential(value) || structure_has_credential(value));
}

static ServerLeaks leaks_elsewhere(Checker *c, const Item *item)
{
    Arena *arena = c->arena;
    const ServerDefinition *server = &item->server->written;
    ServerLeaks leaks = {0};
    FOR_EACH (header, server->headers)
        if (header_has_credential(header.key, written_value(item, header.value)))
            PUSH(arena, leaks,
                 (ServerLeak){.key = fmt(arena, "header:{}", header.key),
                              .label = fmt(arena, "the header {}", header.key),
                              .line = header.line});
    FOR_EACH (arg, server->args)
        if (argument_has_credential(arg_index ? server->args.at[arg_index - 1] : S(""), arg))
            PUSH(arena, leaks,
                 (ServerLeak){.key = fmt(arena, "arg:{}", arg_index),
                              .label = fmt(arena, "args[{}]", arg_index),
                              .line = line_of(item, "args")});
    if (url_has_credential(server->url))
        PUSH(arena, leaks,
             (ServerLeak){.key = S("url"), .label = S("the URL"), .line = line_of(item, "url")});
    if (str_has(server->command, " ") && argument_has_credential(S(""), server->command))
        PUSH(arena, leaks,
             (ServerLeak){
                 .key = S("command"), .label = S("the command"), .line = line_of(item, "command")});
    FOR_EACH_FIELD (key, S("bearer_token oauth.clientSecret auth.CLIENT_SECRET"), ' ') {
        const Value *value = value_get(item->server->entry, str_c(arena, key));
        if (value && is_credential(key, value_text(value)))
            PUSH(arena, leaks, (ServerLeak){.key = key, .label = key, .line = value->line});
    }
    FOR_EACH (variable, server->env)
        if (hides_credential(variable.key, written_value(item, variable.value)))
            PUSH(arena, leaks,
                 (ServerLeak){.key = fmt(arena, "env:{}", variable.key),
                              .label = fmt(arena, "part of {}", variable.key),
                              .line = variable.line});
    return leaks;
}

static void report_leaks(Checker *c, const Item *item, ServerLeaks leaks)
{
    if (!leaks.len)
        return;
    bool shared = item->server->file_in_project;
    Finding *f = finding_new(c, S(""));
    Strs labels = {0};
    FOR_EACH (leak, leaks) {
        finding_cite(c, f, item->path, leak.line, leak.label);
        PUSH(c->arena, labels, leak.label);
    }
    f->message = fmt(c->arena, "the server '{}' has a credential written out in {}: {}", item->name,
                     shown(c->loadout, item->path), strs_sentence(c->arena, labels, 6));
    f->severity = shared ? SEVERITY_ERROR : SEVERITY_WARNING;
    finding_add_server(c, f, item);
    finding_add_advice(c, f, "Move it to the environment or a secret manager{}",
                       shared ? ", and revoke it if this file was ever committed" : "");
    Strs paths = checker_path_forms(c, item->path);
    FOR_EACH (path, paths) {
        Strs parts = STRS(c->arena, item->name, path);
        FOR_EACH (leak, leaks)
            PUSH(c->arena, parts, leak.key);
        fingerprint_parts(c, f, parts);
    }
}

// A secret in a file is exposed whether or not any agent starts the server.
static void secret_in_config(Checker *c, const Item *item)
{
    if (item->plugin && !state_is_active(item->plugin->status.state))
        return;
    report_leaks(c, item, leaks_in_variables(c, item));
    report_leaks(c, item, leaks_elsewhere(c, item));
}

const Check MCP_SECRET_CHECKS[] = {
    {
        .id = "mcp-secret-in-config",
        .severity = SEVERITY_ERROR,
        .rests_on = FACT_MCP,
        .summary = "A credential is written into an MCP config",
        .cause = "A variable, header, argument or URL holds what looks like a key, token or "
                 "password. It is an error in a project file and a warning in the home folder. The "
                 "value is never printed.",
        .cure = "Refer to a variable or a secret manager instead, and revoke the credential if the "
                "file was shared.",
        .each_server = secret_in_config,
    },
    {0},
};
