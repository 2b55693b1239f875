#include "install/trail.h"

#include "base/utf8.h"
#include "change/transaction.h"
#include "format/moment.h"
#include "install/document.h"
#include "project/fields.h"
#include "secret/secret.h"

#define TRAIL_FILE "audit.jsonl"
enum { LONGEST_DETAIL = 500 };

// With its keys sorted, too.
static const Value *scrubbed(Arena *arena, const Value *value)
{
    Value *copy =
        value_new(arena, value->kind,
                  value->kind == VALUE_STRING ? mask_secrets(arena, value->text) : value->text);
    FOR_EACH (item, value->items)
        PUSH(arena, copy->items, scrubbed(arena, item));
    Members members = value_sorted_members(arena, value);
    FOR_EACH (member, members) {
        const Value *clean = scrubbed(arena, member.value);
        if (str_is(member.key, "detail") && clean->kind == VALUE_STRING)
            clean = value_string(arena, utf8_take(clean->text, LONGEST_DETAIL));
        PUSH(arena, copy->members,
             (Member){.key = mask_secrets(arena, member.key), .value = clean});
    }
    return copy;
}

Error trail_append(Site *site, Value *event)
{
    Arena *arena = site->arena;
    value_put(arena, event, "schema_version", value_count(arena, 1));
    value_put_text(arena, event, "timestamp", moment_text(arena, site->context->now * SECOND));
    value_put_text(arena, event, "interface", site->context->workspace.len ? S("mcp") : S("cli"));
    Error error = transaction_ignore_state(site->context, site->base);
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
