#include "check/changes.h"

#include "format/json.h"
#include "resolve/bill.h"

// Every agent's view of one file, server entry or hook, by a key that lasts while it is edited.
static Map things_in(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Map things = {0};
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items) {
            Str key = item->asset
                          ? item->asset->path
                          : fmt(arena, "{}\n{}\n{}", item->path, (size_t)item->kind, item->name);
            if (item->status.cause != CAUSE_INTENDED && item->status.cause != CAUSE_STALE)
                GROUP(arena, &things, key, Items, item);
        }
    }
    return things;
}

static size_t highest_cost(Items items)
{
    size_t tokens = 0;
    FOR_EACH (item, items)
        if (item_is_billed(item, true))
            tokens = MAX(tokens, item_cost(item));
    return tokens;
}

static Change change_of(ChangeKind kind, Items before, Items after)
{
    const Item *item = kind == CHANGE_REMOVED ? before.at[0] : after.at[0];
    return (Change){kind, item->kind,
                    item->asset && item->kind == ITEM_SKILL ? item->asset->name : item->name,
                    item->asset ? item->asset->path : item->path,
                    .tokens = {highest_cost(before), highest_cost(after)}};
}

static size_t differing_files(Arena *arena, const Asset *before, const Asset *after)
{
    Map digests = {0};
    FOR_EACH (file, before->bundle)
        *map_slot(arena, &digests, file->path) = file;
    size_t gone = before->bundle.len;
    size_t differing = 0;
    FOR_EACH (file, after->bundle) {
        const BundledFile *old = map_get(&digests, file->path);
        gone -= old != NULL;
        differing += !old || !str_eq(old->digest, file->digest);
    }
    return differing + gone;
}

static void compare_files(Arena *arena, const Asset *before, const Asset *after, Strs *details)
{
    bool same_description = str_eq(before->description, after->description);
    bool same_body = str_eq(before->document.body, after->document.body);
    if (!same_description)
        PUSH(arena, *details, S("description"));
    if (!same_body)
        PUSH(arena, *details, S("text"));
    if (same_description && same_body && !str_eq(before->content_hash, after->content_hash))
        PUSH(arena, *details, S("frontmatter"));
    size_t files = differing_files(arena, before, after);
    if (files)
        PUSH(arena, *details, fmt(arena, "{n} bundled file{s}", files));
}

static bool same_value(Arena *arena, const Value *a, const Value *b)
{
    return a && b ? str_eq(json_text(arena, a, JSON_CANONICAL), json_text(arena, b, JSON_CANONICAL))
                  : a == b;
}

// Keys alone are named, since a value may be a secret.
static void compare_entries(Arena *arena, const Value *before, const Value *after, Strs *details)
{
    Map keys = {0};
    FOR_EACH (member, before->members)
        *map_slot(arena, &keys, member.key) = (void *)member.value;
    FOR_EACH (member, after->members) {
        void **old = map_slot(arena, &keys, member.key);
        *old = same_value(arena, *old, member.value) ? NULL : (void *)member.value;
    }
    FOR_EACH (key, keys.items)
        if (key.value)
            PUSH(arena, *details, key.key);
}

static Str tools_of(Arena *arena, const Server *server)
{
    Strs texts = {0};
    Tools tools = server->snapshot ? snapshot_texts(arena, server->snapshot) : (Tools){0};
    FOR_EACH (tool, tools)
        PUSH(arena, texts, tool_text(arena, tool));
    return strs_join(arena, strs_sorted(arena, texts), "|");
}

static void compare_servers(Arena *arena, const Server *before, const Server *after, Strs *details)
{
    compare_entries(arena, before->entry, after->entry, details);
    if (!str_eq(tools_of(arena, before), tools_of(arena, after)))
        PUSH(arena, *details, S("its recorded tools"));
}

static Str commands_of(Arena *arena, Items hooks)
{
    Strs commands = {0};
    FOR_EACH (hook, hooks)
        PUSH(arena, commands, hook->description);
    return strs_join(arena, strs_unique(arena, commands), "\n");
}

static void compare_states(Arena *arena, Items before, Items after, Strs *details)
{
    Map states = {0};
    FOR_EACH (old, before)
        *map_slot(arena, &states, str(old->agent->harness->id)) = old;
    Map told = {0};
    FOR_EACH (item, after) {
        const Item *old = map_get(&states, str(item->agent->harness->id));
        bool is_last =
            item_index + 1 == after.len || after.at[item_index + 1]->agent != item->agent;
        if (old && is_last && old->status.state != item->status.state)
            GROUP(arena, &told, str(state_name(item->status.state)), Strs,
                  str(item->agent->harness->id));
    }
    FOR_EACH (state, told.items)
        PUSH(arena, *details,
             fmt(arena, "now {} in {}", state.key,
                 strs_sentence(arena, *(const Strs *)state.value, 4)));
}

static Strs edits_between(Arena *arena, Items before, Items after)
{
    const Item *old = LAST(before);
    const Item *item = LAST(after);
    Strs details = {0};
    if (old->asset && item->asset)
        compare_files(arena, old->asset, item->asset, &details);
    else if (old->server && item->server)
        compare_servers(arena, old->server, item->server, &details);
    else if (old->tokens != item->tokens ||
             !str_eq(commands_of(arena, before), commands_of(arena, after)))
        PUSH(arena, details, item->kind == ITEM_HOOK ? S("commands") : S("text"));
    compare_states(arena, before, after, &details);
    return details;
}

static int by_kind_then_name(const void *left, const void *right)
{
    const Change *a = left;
    const Change *b = right;
    int order = ORDER(a->kind, b->kind);
    order = order ? order : ORDER(a->item, b->item);
    return order ? order : str_cmp(a->name, b->name);
}

Changes find_changes(const Loadout *before, const Loadout *after)
{
    Arena *arena = after->context->arena;
    Map old = things_in(before);
    Map now = things_in(after);
    Changes changes = {0};
    FOR_EACH (thing, now.items) {
        const Items *earlier = map_get(&old, thing.key);
        Change change = change_of(earlier ? CHANGE_EDITED : CHANGE_ADDED,
                                  earlier ? *earlier : (Items){0}, *(const Items *)thing.value);
        change.details =
            earlier ? edits_between(arena, *earlier, *(const Items *)thing.value) : (Strs){0};
        if (!earlier || change.details.len)
            PUSH(arena, changes, change);
    }
    FOR_EACH (thing, old.items)
        if (!map_get(&now, thing.key))
            PUSH(arena, changes,
                 change_of(CHANGE_REMOVED, *(const Items *)thing.value, (Items){0}));
    SORT(changes, by_kind_then_name);
    return changes;
}

// Some fingerprints cover a whole skill, though the finding is about one line of it.
static Str gist_of(Arena *arena, const Finding *finding)
{
    bool covers_skills = finding->digests.len && str_starts(finding->digests.at[0], "sha256:");
    return covers_skills && !finding->amount
               ? fmt(arena, "{}\n{}\n{}", finding->check->id, finding->message,
                     strs_join(arena, finding->files, "\n"))
               : finding->fingerprint;
}

static Str subject_of(Arena *arena, const Finding *finding)
{
    return fmt(arena, "{} {}", finding->check->id,
               !finding->amount || finding->extra.len ? finding->extra : finding->files.at[0]);
}

EarlierFindings earlier_findings(Arena *arena, Findings findings)
{
    EarlierFindings earlier = {arena};
    FOR_EACH (finding, findings) {
        map_add(arena, &earlier.known, finding->fingerprint);
        map_add(arena, &earlier.known, gist_of(arena, finding));
        if (finding->amount || finding->widening != WIDEN_BY_SPARES)
            GROUP(arena, &earlier.by_subject, subject_of(arena, finding), Findings, finding);
    }
    return earlier;
}

static bool has_all_members(Arena *arena, const Finding *old, const Finding *finding)
{
    Map members = {0};
    FOR_EACH (digest, old->digests)
        map_add(arena, &members, digest);
    FOR_EACH (digest, finding->digests)
        if (!map_get(&members, digest))
            return false;
    return true;
}

// A finding about many skills gets a new fingerprint when one of them is mended, and a budget's
// when any is edited. Neither should fail the change that does so.
bool was_there_before(const EarlierFindings *earlier, const Finding *finding)
{
    const Findings *alike = map_get(&earlier->by_subject, subject_of(earlier->arena, finding));
    for (size_t i = 0; alike && i < alike->len; i++) {
        const Finding *old = alike->at[i];
        if (finding->amount ? old->amount >= finding->amount
                            : old->digests.len > finding->digests.len &&
                                  has_all_members(earlier->arena, old, finding))
            return true;
    }
    return map_get(&earlier->known, finding->fingerprint) ||
           map_get(&earlier->known, gist_of(earlier->arena, finding));
}
