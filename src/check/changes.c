// Compares two loadouts of one project, for `scan --base`. Items are matched by their file or
// entry, and each pair is compared part by part. The end of the file decides which findings are not
// new.
#include "check/changes.h"

#include "format/json.h"
#include "model/hook.h"
#include "resolve/bill.h"

// It lasts while the thing is edited.
static Str item_key(Arena *arena, const Item *item)
{
    if (item->asset && item->kind != ITEM_HOOK)
        return item->asset->path;
    return fmt(arena, "{}\n{}\n{}", item->path, (size_t)item->kind, item->name);
}

// Every agent's view of one file, server entry or hook.
static Map items_by_key(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Map groups = {0};
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items)
            if (item->status.cause != CAUSE_INTENDED && item->status.cause != CAUSE_STALE)
                GROUP(arena, &groups, item_key(arena, item), Items, item);
    }
    return groups;
}

static size_t highest_cost(Items items)
{
    size_t tokens = 0;
    FOR_EACH (item, items)
        tokens = MAX(tokens, item_billed_cost(item, true));
    return tokens;
}

static Change change_of(ChangeKind kind, Items before, Items after)
{
    const Item *item = kind == CHANGE_REMOVED ? before.at[0] : after.at[0];
    Change change = {.kind = kind,
                     .item = item->kind,
                     .name = item->name,
                     .path = item->path,
                     .tokens = {.before = highest_cost(before), .after = highest_cost(after)}};
    if (item->asset)
        change.path = item->asset->path;
    if (item->asset && item->kind == ITEM_SKILL)
        change.name = item->asset->name;
    return change;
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
        if (old)
            gone--;
        if (!old || !str_eq(old->digest, file->digest))
            differing++;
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
    if (!a || !b)
        return a == b;
    return str_eq(json_text(arena, a, JSON_CANONICAL), json_text(arena, b, JSON_CANONICAL));
}

typedef struct {
    const Value *before, *after;
} ValuePair;

// Keys alone are named, since a value may be a secret. Those in `opened` are named by their parts.
static void compare_entries(Arena *arena, ValuePair entries, const char *opened, Strs *details)
{
    Map keys = {0};
    FOR_EACH (member, value_members(entries.before))
        OBTAIN(arena, &keys, member.key, ValuePair)->before = member.value;
    FOR_EACH (member, value_members(entries.after))
        OBTAIN(arena, &keys, member.key, ValuePair)->after = member.value;
    FOR_EACH (key, keys.items) {
        const ValuePair *pair = key.value;
        if (same_value(arena, pair->before, pair->after))
            continue;
        Strs parts = {0};
        if (str_in(key.key, opened))
            compare_entries(arena, *pair, "", &parts);
        FOR_EACH (part, parts)
            PUSH(arena, *details, fmt(arena, "{}.{}", key.key, part));
        if (!parts.len)
            PUSH(arena, *details, key.key);
    }
}

static void compare_settings(Arena *arena, const Config *before, const Config *after, Strs *details)
{
    if (before->meant && after->meant)
        compare_entries(arena, (ValuePair){.before = before->meant, .after = after->meant},
                        "permissions permission env sandbox", details);
    else if (!str_eq(before->text, after->text))
        PUSH(arena, *details, S("text"));
}

static Str tools_of(Arena *arena, const Server *server)
{
    if (!server->snapshot)
        return S("");
    Strs texts = {0};
    Tools tools = snapshot_texts(arena, server->snapshot);
    FOR_EACH (tool, tools)
        PUSH(arena, texts, tool_text(arena, tool));
    return strs_join(arena, strs_sorted(arena, texts), "|");
}

static void compare_servers(Arena *arena, const Server *before, const Server *after, Strs *details)
{
    compare_entries(arena, (ValuePair){.before = before->entry, .after = after->entry}, "",
                    details);
    if (!str_eq(tools_of(arena, before), tools_of(arena, after)))
        PUSH(arena, *details, S("its recorded tools"));
}

typedef struct {
    Str commands, matchers;
} HookTexts;

static HookTexts hook_texts(Arena *arena, Items hooks)
{
    Strs commands = {0};
    Strs matchers = {0};
    FOR_EACH (item, hooks) {
        const Hook *hook = item->hook;
        Str command = fmt(arena, "{} {}", hook->action, strs_join(arena, hook->arguments, " "));
        PUSH(arena, commands, command);
        PUSH(arena, matchers, fmt(arena, "{} {} {}", command, hook->matcher, hook->condition));
    }
    return (HookTexts){.commands = strs_join(arena, strs_unique(arena, commands), "\n"),
                       .matchers = strs_join(arena, strs_unique(arena, matchers), "\n")};
}

static void compare_hooks(Arena *arena, Items before, Items after, Strs *details)
{
    HookTexts old = hook_texts(arena, before);
    HookTexts now = hook_texts(arena, after);
    if (!str_eq(old.commands, now.commands))
        PUSH(arena, *details, S("commands"));
    else if (!str_eq(old.matchers, now.matchers))
        PUSH(arena, *details, S("matchers"));
}

static void compare_states(Arena *arena, Items before, Items after, Strs *details)
{
    Map states = {0};
    FOR_EACH (old, before)
        *map_slot(arena, &states, str(old->agent->harness->id)) = old;
    Map agents_by_state = {0};
    FOR_EACH (item, after) {
        const Item *old = map_get(&states, str(item->agent->harness->id));
        bool is_last =
            item_index + 1 == after.len || after.at[item_index + 1]->agent != item->agent;
        if (old && is_last && old->status.state != item->status.state)
            GROUP(arena, &agents_by_state, str(state_name(item->status.state)), Strs,
                  str(item->agent->harness->id));
    }
    FOR_EACH (state, agents_by_state.items)
        PUSH(arena, *details,
             fmt(arena, "now {} in {}", state.key,
                 strs_sentence(arena, *(const Strs *)state.value, 4)));
}

static Strs edits_between(Arena *arena, Items before, Items after)
{
    const Item *old = LAST(before);
    const Item *item = LAST(after);
    Strs details = {0};
    if (item->kind == ITEM_HOOK)
        compare_hooks(arena, before, after, &details);
    else if (old->asset && item->asset)
        compare_files(arena, old->asset, item->asset, &details);
    else if (old->server && item->server)
        compare_servers(arena, old->server, item->server, &details);
    else if (old->config && item->config)
        compare_settings(arena, old->config, item->config, &details);
    else if (old->tokens != item->tokens || !str_eq(old->description, item->description))
        PUSH(arena, details, S("text"));
    compare_states(arena, before, after, &details);
    return details;
}

static Map active_plugins(const Loadout *loadout)
{
    Map by_id = {0};
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (plugin, agent->plugins)
            if (state_is_active(plugin->status.state))
                *map_slot(loadout->context->arena, &by_id, plugin->id) = plugin;
    return by_id;
}

// Adds a change for each plugin that is on in `has` and not in `lacks`.
static void add_plugins(const Loadout *has, const Loadout *lacks, ChangeKind kind, Changes *changes)
{
    Map plugins = active_plugins(has);
    Map others = active_plugins(lacks);
    FOR_EACH (entry, plugins.items) {
        const Plugin *plugin = entry.value;
        if (!map_get(&others, plugin->id))
            PUSH(has->context->arena, *changes,
                 (Change){
                     .kind = kind, .is_plugin = true, .name = plugin->id, .path = plugin->folder});
    }
}

static int by_kind_then_name(const void *left, const void *right)
{
    const Change *a = left;
    const Change *b = right;
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    if (a->is_plugin != b->is_plugin)
        return ORDER(b->is_plugin, a->is_plugin);
    if (a->item != b->item)
        return ORDER(a->item, b->item);
    return str_cmp(a->name, b->name);
}

Changes find_changes(const Loadout *before, const Loadout *after)
{
    Arena *arena = after->context->arena;
    Map old = items_by_key(before);
    Map now = items_by_key(after);
    Changes changes = {0};
    FOR_EACH (group, now.items) {
        Items items = *(const Items *)group.value;
        const Items *earlier = map_get(&old, group.key);
        if (!earlier) {
            PUSH(arena, changes, change_of(CHANGE_ADDED, (Items){0}, items));
            continue;
        }
        Change change = change_of(CHANGE_EDITED, *earlier, items);
        change.details = edits_between(arena, *earlier, items);
        if (change.details.len)
            PUSH(arena, changes, change);
    }
    FOR_EACH (group, old.items)
        if (!map_get(&now, group.key))
            PUSH(arena, changes,
                 change_of(CHANGE_REMOVED, *(const Items *)group.value, (Items){0}));
    add_plugins(after, before, CHANGE_ADDED, &changes);
    add_plugins(before, after, CHANGE_REMOVED, &changes);
    SORT(changes, by_kind_then_name);
    return changes;
}

// Some fingerprints cover a whole skill, though the finding is about one line of it.
static Str key_despite_edits(Arena *arena, const Finding *finding)
{
    bool covers_skills =
        finding->judged.fields.len && str_starts(finding->judged.fields.at[0], "sha256:");
    if (!covers_skills || finding->amount)
        return finding->fingerprint;
    return fmt(arena, "{}\n{}\n{}", finding->check->id, finding->message,
               strs_join(arena, finding->files, "\n"));
}

// What a budget, or a finding about many skills, is about: an agent, or else one file.
static Str subject_of(Arena *arena, const Finding *finding)
{
    Str subject = finding->judged.extra;
    if (finding->amount && !subject.len && finding->files.len)
        subject = finding->files.at[0];
    return fmt(arena, "{} {}", finding->check->id, subject);
}

EarlierFindings earlier_findings(Arena *arena, Findings findings)
{
    EarlierFindings earlier = {.arena = arena};
    FOR_EACH (finding, findings) {
        map_add(arena, &earlier.known, finding->fingerprint);
        map_add(arena, &earlier.known, key_despite_edits(arena, finding));
        if (finding->amount || finding->widening != WIDEN_BY_SPARES)
            GROUP(arena, &earlier.by_subject, subject_of(arena, finding), Findings, finding);
    }
    return earlier;
}

static bool was_worse(Arena *arena, const Finding *old, const Finding *finding)
{
    if (finding->amount)
        return old->amount >= finding->amount;
    if (old->judged.fields.len <= finding->judged.fields.len)
        return false;
    Map members = {0};
    FOR_EACH (digest, old->judged.fields)
        map_add(arena, &members, digest);
    FOR_EACH (digest, finding->judged.fields)
        if (!map_get(&members, digest))
            return false;
    return true;
}

// A finding about many skills gets a new fingerprint when one of them is mended, and a budget's
// when any is edited. Neither should fail the change that does so.
bool was_there_before(const EarlierFindings *earlier, const Finding *finding)
{
    const Findings *alike = map_get(&earlier->by_subject, subject_of(earlier->arena, finding));
    if (alike)
        FOR_EACH (old, *alike)
            if (was_worse(earlier->arena, old, finding))
                return true;
    return map_get(&earlier->known, finding->fingerprint) ||
           map_get(&earlier->known, key_despite_edits(earlier->arena, finding));
}
