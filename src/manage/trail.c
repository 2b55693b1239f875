#include "manage/trail.h"

#include "base/utf8.h"
#include "format/moment.h"
#include "manage/document.h"
#include "manage/settings.h"
#include "manage/transaction.h"

#define TRAIL_FILE "audit.jsonl"
#define REDACTED "[REDACTED]"

enum { LONGEST_DETAIL = 500 };

typedef struct {
    const char *prefixes, *characters;
    size_t shortest;
} TokenShape;

static const TokenShape TOKEN_SHAPES[] = {
    {"ghp_ github_pat_", ALNUM "_", 20},
    {"AKIA ASIA", UPPER DIGITS, 16},
    {"sk-proj- sk-ant-", ALNUM "_-", 16},
    {"xoxb- xoxa- xoxp- xoxr- xoxs-", ALNUM "-", 12},
    {0},
};

static size_t bearer_length(Str text)
{
    Str rest = str_skip(text, strlen("Bearer"));
    size_t gap =
        str_eq_nocase(str_take(text, strlen("Bearer")), S("Bearer")) ? str_span(rest, " \t") : 0;
    size_t token = gap ? str_span(str_skip(rest, gap), ALNUM "._~+/=-") : 0;
    return token ? strlen("Bearer") + gap + token : 0;
}

static size_t token_length(Str text)
{
    FOR_ROWS (shape, TOKEN_SHAPES, prefixes)
        FOR_EACH_FIELD (prefix, str(shape->prefixes), ' ') {
            if (!str_eq(str_take(text, prefix.len), prefix))
                continue;
            size_t run = str_span(str_skip(text, prefix.len), shape->characters);
            if (run >= shape->shortest)
                return prefix.len + run;
        }
    return bearer_length(text);
}

// Of what follows "://". A password may hold an "@" itself.
static size_t userinfo_length(Str text)
{
    size_t at = str_find_last(str_take(text, str_span_not(text, "/ \t\n")), '@');
    return at == NOT_FOUND ? 0 : at;
}

Str scrub(Arena *arena, Str text)
{
    if (str_has(text, "PRIVATE KEY-----"))
        return S("[REDACTED_PRIVATE_KEY]");
    Buf out = buf_new(arena);
    while (text.len) {
        size_t secret = str_ends(buf_str(&out), "://") ? userinfo_length(text) : 0;
        secret = secret ? secret : token_length(text);
        buf_add(&out, secret ? S(REDACTED) : str_take(text, 1));
        text = str_skip(text, MAX(secret, 1));
    }
    // Other vendors' tokens.
    return mask_secrets(arena, buf_str(&out));
}

// With its keys sorted, too.
static const Value *scrubbed(Arena *arena, const Value *value)
{
    Value *copy = value_new(arena, value->kind,
                            value->kind == VALUE_STRING ? scrub(arena, value->text) : value->text);
    FOR_EACH (item, value->items)
        PUSH(arena, copy->items, scrubbed(arena, item));
    Members members = value_sorted_members(arena, value);
    FOR_EACH (member, members) {
        const Value *clean = scrubbed(arena, member.value);
        if (str_is(member.key, "detail") && clean->kind == VALUE_STRING)
            clean = value_string(arena, utf8_take(clean->text, LONGEST_DETAIL));
        PUSH(arena, copy->members, (Member){.key = scrub(arena, member.key), .value = clean});
    }
    return copy;
}

Error trail_append(Site *site, Value *event)
{
    Arena *arena = site->arena;
    value_put(arena, event, "schema_version", value_count(arena, 1));
    value_put_text(arena, event, "timestamp", moment_text(arena, site->context->now * SECOND));
    value_put_text(arena, event, "interface", site->context->workspace.len ? S("mcp") : S("cli"));
    Error error = state_prepare(site);
    return TRY(error, file_append_line(arena, site->disk, site_state_path(site, TRAIL_FILE),
                                       json_text(arena, scrubbed(arena, event), JSON_COMPACT)));
}

bool trail_read(Site *site, size_t limit, Value *events)
{
    Arena *arena = site->arena;
    Str path = site_state_path(site, TRAIL_FILE);
    if (file_is_link(site->disk, path))
        return site_fail(site, "{} is a symlink", site_shown(site, path));
    FileContent file = file_read(arena, site->disk, path, MAX_TREE_BYTES);
    if (!file.missing && !site_check(site, "read", path, file.error))
        return false;
    Values newest_first = {0};
    for (Str rest = file.bytes; rest.len && (!limit || newest_first.len < limit);) {
        size_t start = str_find_last(rest, '\n') + 1;
        Str line = str_skip(rest, start);
        const Value *event = str_starts(line, "{") ? json_parse(arena, line).root : NULL;
        if (value_is(event, VALUE_MAP))
            PUSH(arena, newest_first, scrubbed(arena, event));
        rest = str_take(rest, start ? start - 1 : 0);
    }
    for (size_t i = newest_first.len; i-- > 0;)
        PUSH(arena, events->items, newest_first.at[i]);
    return true;
}
