// Reads one entry of an MCP config, in any agent's spelling, into a ServerDefinition.
#include "resolve/server_definition.h"

#include "base/path.h"
#include "base/process.h"
#include "base/sha256.h"
#include "format/json.h"
#include "model/rules/servers.h"
#include "model/windows.h"

static const Member *first_of(const Value *entry, const char *keys)
{
    FOR_EACH_FIELD (key, str(keys), ' ') {
        const Member *member = value_member(entry, key);
        if (member && !value_is_absent(member->value))
            return member;
    }
    return NULL;
}

static const Value *field(const Value *entry, const char *keys)
{
    const Member *member = first_of(entry, keys);
    return member ? member->value : NULL;
}

#define URL_KEYS "url serverUrl httpUrl"

bool looks_like_server(const Value *entry)
{
    return first_of(entry, "command " URL_KEYS) != NULL;
}

// Values of variables and headers are left out, so that rotating a secret changes nothing.
static Str config_hash(Arena *lasting, Str name, const ServerDefinition *server)
{
    Arena *arena = &(Arena){0};
    Strs env_names = {0};
    FOR_EACH (variable, server->env)
        PUSH(arena, env_names, variable.key);
    Value *object = value_map(arena);
    value_put(arena, object, "args", value_strings(arena, server->args));
    value_put(arena, object, "command", value_string_or_null(arena, server->command));
    value_put(arena, object, "env_names", value_strings(arena, strs_sorted(arena, env_names)));
    value_put(arena, object, "name", value_string(arena, name));
    value_put(arena, object, "transport", value_string(arena, str(server_transport(server))));
    value_put(arena, object, "url", value_string_or_null(arena, server->url));
    Str hash = sha256(lasting, json_text(arena, object, JSON_CANONICAL));
    arena_free(arena);
    return hash;
}

ServerDefinition server_define(Arena *arena, Str name, const Value *entry, const McpRules *rules)
{
    ServerDefinition server = {
        .command = value_get_text(entry, "command"),
        .url = value_text(field(entry, URL_KEYS)),
        .env = value_members(field(entry, rules->command_is_list ? "environment env" : "env")),
        .headers = value_members(field(entry, "headers http_headers")),
    };
    // Words are collected from any shape, so that a secret in a malformed entry is still found.
    FOR_EACH (word, value_items(value_get(entry, "command"))) {
        if (word_index == 0)
            server.command = word->text;
        else
            PUSH(arena, server.args, word->text);
    }
    const Value *args = field(entry, "args");
    if (value_is_scalar(args))
        PUSH(arena, server.args, args->text);
    FOR_EACH (word, value_items(args))
        PUSH(arena, server.args, word->text);
    server.is_remote = server.url.len || (field(entry, URL_KEYS) && !server.command.len);
    server.config_hash = config_hash(arena, name, &server);
    return server;
}

const Member *server_off_key(const Value *entry, const char *keys)
{
    FOR_EACH_FIELD (key, str(keys), ' ') {
        const Member *member = value_member(entry, key);
        if (!member)
            continue;
        if (str_is(key, "enabled") ? value_is_false(member->value) : value_is_true(member->value))
            return member;
    }
    return NULL;
}

Substitution substitution_at(Str text)
{
    enum { LONGEST_REFERENCE = 4096 };
    Str rest = str_take(text, LONGEST_REFERENCE);
    Substitution reference = {.form = EXPANDS_BRACES};
    if (str_eat(&rest, "{env:")) {
        reference.form = EXPANDS_OPENCODE;
    } else if (!str_eat(&rest, "${")) {
        if (!str_eat(&rest, "$"))
            return (Substitution){0};
        Str name = str_take(rest, str_span(rest, ALNUM "_"));
        return (Substitution){.form = EXPANDS_BARE, .inside = name, .length = 1 + name.len};
    }
    size_t end = str_find(rest, S("}"));
    if (end == NOT_FOUND)
        return (Substitution){.length = rest.len};
    reference.inside = str_take(rest, end);
    reference.length = (size_t)(rest.ptr - text.ptr) + end + 1;
    if (str_starts(reference.inside, "env:") || str_starts(reference.inside, "input:") ||
        str_in(reference.inside, "workspaceFolder workspaceFolderBasename workspaceRoot userHome"))
        reference.form = EXPANDS_EDITOR;
    return reference;
}

bool server_command_is_missing(const Context *context, const ServerDefinition *server)
{
    Str program = with_plain_slashes(context, server->command);
    if (server->url.len || !program.len || str_any(program, "{%"))
        return false;
    if (str_has(program, "/") && !path_is_absolute(program))
        return false;
    Str folders = context_variable(context, S("PATH"));
    FOR_EACH (variable, server->env)
        if (context->on_windows ? str_in_nocase(variable.key, "PATH")
                                : str_is(variable.key, "PATH"))
            folders =
                fmt(context->arena, "{}" LIST_SEPARATOR "{}", value_text(variable.value), folders);
    return !agents_program(context, folders, program).len;
}

Substitution percent_reference_at(Str text)
{
    if (!str_eat(&text, "%"))
        return (Substitution){0};
    Str name = str_take(text, str_span(text, ALNUM "_()"));
    if (!name.len || str_at(text, name.len) != '%')
        return (Substitution){0};
    return (Substitution){.inside = name, .length = name.len + 2};
}
