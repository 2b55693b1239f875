// Grants in words.
#include "model/grant.h"

enum { EXCEPTIONS_NAMED = 8 };

static const struct {
    const char *name, *noun;
} KINDS[GRANT_KIND_COUNT] = {
    [GRANT_HOOK] = {.name = "hook", .noun = "hook"},
    [GRANT_COMMAND] = {.name = "command", .noun = "helper command"},
    [GRANT_SERVER] = {.name = "server", .noun = "MCP server"},
    [GRANT_PLUGIN] = {.name = "plugin", .noun = "plugin"},
    [GRANT_ALLOW] = {.name = "allow", .noun = "allow rule"},
    [GRANT_MODE] = {.name = "mode", .noun = "permission setting"},
    [GRANT_FOLDER] = {.name = "folder", .noun = "extra folder"},
    [GRANT_VARIABLE] = {.name = "variable", .noun = "variable"},
    [GRANT_ADDRESS] = {.name = "address", .noun = "network setting"},
    [GRANT_SKILL_TOOLS] = {.name = "skill-tools", .noun = "broad skill permission"},
    [GRANT_ASK] = {.name = "ask", .noun = "ask rule"},
    [GRANT_DENY] = {.name = "deny", .noun = "deny rule"},
    [GRANT_PROTECTION] = {.name = "protection", .noun = "protection"},
};

const char *grant_kind_name(GrantKind kind)
{
    return KINDS[kind].name;
}

const char *grant_kind_noun(GrantKind kind)
{
    return KINDS[kind].noun;
}

bool grant_only_restricts(const Grant *grant)
{
    return grant->kind == GRANT_ASK || grant->kind == GRANT_DENY || grant->kind == GRANT_PROTECTION;
}

bool grant_runs_code(const Grant *grant)
{
    return grant->kind == GRANT_HOOK || grant->kind == GRANT_COMMAND || grant->kind == GRANT_SERVER;
}

Str grant_line(Arena *arena, const Grant *grant)
{
    Buf line = buf_new(arena);
    PUT(&line, grant->kind == GRANT_SERVER ? "server {}" : "{}", grant->key);
    if (grant->matcher.len)
        PUT(&line, " [{}]", grant->matcher);
    if (grant->condition.len)
        PUT(&line, " if {}", grant->condition);
    if (grant->text.len)
        PUT(&line, ": {}", grant->text);
    if (grant->exceptions.len)
        PUT(&line, " (except {})", strs_sentence(arena, grant->exceptions, EXCEPTIONS_NAMED));
    if (grant->timeout_ms)
        PUT(&line, " (ended after {n} ms)", grant->timeout_ms);
    return buf_str(&line);
}

// With its length, so that no text can pass for two.
static void add_field(Buf *identity, Str text)
{
    PUT(identity, "{}:{},", text.len, text);
}

Str grant_identity(Arena *arena, const Grant *grant)
{
    Buf identity = buf_new(arena);
    PUT(&identity, "{} {} ", grant_kind_name(grant->kind), (size_t)grant->guarding);
    const Str fields[] = {grant->file,      grant->key,  grant->matcher,
                          grant->condition, grant->text, grant->digest};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        add_field(&identity, fields[i]);
    FOR_EACH (script, grant->scripts) {
        add_field(&identity, script->name);
        add_field(&identity, script->digest);
    }
    PUT(&identity, "{}", (size_t)grant->risk);
    FOR_EACH (exception, grant->exceptions)
        PUT(&identity, " except {}:{}", exception.len, exception);
    if (grant->timeout_ms)
        PUT(&identity, " within {}", grant->timeout_ms);
    return buf_str(&identity);
}

Str grants_summary(Arena *arena, Grants grants)
{
    size_t counts[GRANT_KIND_COUNT] = {0};
    FOR_EACH (grant, grants)
        counts[grant->kind]++;
    Strs parts = {0};
    for (size_t kind = 0; kind < GRANT_KIND_COUNT; kind++)
        if (counts[kind])
            PUSH(arena, parts, fmt(arena, "{n} {}{s}", counts[kind], KINDS[kind].noun));
    return strs_sentence(arena, parts, GRANT_KIND_COUNT);
}
