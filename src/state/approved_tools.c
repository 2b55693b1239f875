// The ledger decides whether a server's tools have changed since they were approved; the approved
// snapshot only supplies the diff.
#include "base/utf8.h"
#include "state/snapshots.h"

enum { MOST_ENTRIES = 5 };

typedef struct {
    Arena *arena;
    Finding *finding;
    size_t entries;
} Diff;

static void add_line(Diff *d, const char *format, Str text)
{
    Evidence place = d->finding->evidence.at[0];
    PUSH(d->arena, d->finding->evidence,
         (Evidence){.file = place.file,
                    .line = place.line,
                    .text = fmt(d->arena, format, text),
                    .is_bare = true});
    if (d->entries <= MOST_ENTRIES)
        d->finding->whole_lines = d->finding->evidence.len;
}

static void add_entry(Diff *d, const char *what, const Tool *tool)
{
    d->entries++;
    add_line(d, "{}:",
             fmt(d->arena, tool->name.len ? "{} tool {}" : "{} instructions", what, tool->name));
}

static void add_missing(Diff *d, const char *format, Strs lines, Strs others)
{
    Strs missing = strs_without(d->arena, lines, others);
    FOR_EACH (line, missing)
        add_line(d, format, line);
}

static void add_difference(Diff *d, const Tool *old, const Tool *tool)
{
    Str before = utf8_one_line(d->arena, old->description);
    Str after = utf8_one_line(d->arena, tool->description);
    if (before.len && !str_eq(before, after))
        add_line(d, "- {}", before);
    if (after.len && !str_eq(before, after))
        add_line(d, "+ {}", after);
    if (str_eq(before, after) && !str_eq(old->description, tool->description))
        add_line(d, "{}", S("its description differs only in white space"));
    add_missing(d, "- in its schema: {}", old->schema_text, tool->schema_text);
    add_missing(d, "+ in its schema: {}", tool->schema_text, old->schema_text);
}

static size_t add_diff(Arena *arena, Finding *finding, const Snapshot *approved)
{
    Diff d = {.arena = arena, .finding = finding};
    const Tool none = {0};
    Tools before = snapshot_texts(arena, approved);
    Tools after = snapshot_texts(arena, finding->approval.snapshot);
    Map unmatched = {0};
    finding->evidence.len = finding->whole_lines = 1;
    FOR_EACH (tool, before)
        *map_slot(arena, &unmatched, tool->name) = tool;
    FOR_EACH (tool, after) {
        void **slot = map_slot(arena, &unmatched, tool->name);
        const Tool *old = *slot;
        *slot = NULL;
        if (old && str_eq(tool_text(arena, old), tool_text(arena, tool)))
            continue;
        add_entry(&d, old ? "changed" : "added", tool);
        add_difference(&d, old ? old : &none, tool);
    }
    FOR_EACH (left, unmatched.items)
        if (left.value) {
            add_entry(&d, "removed", left.value);
            add_difference(&d, left.value, &none);
        }
    return d.entries;
}

// After the entry itself has changed, the approved snapshot is under another key.
static const Snapshot *find_approved(Arena *arena, const Finding *finding, bool by_name)
{
    const Snapshot *current = finding->approval.snapshot;
    const Snapshot *found = NULL;
    for (int for_machine = 0; for_machine < 2 && !found; for_machine++) {
        Cache cache = cache_of(arena, finding->project, for_machine, APPROVED_SNAPSHOTS);
        found = snapshot_read(arena, cache, current->config_hash);
        Strs keys = by_name ? cache_keys(arena, cache) : (Strs){0};
        FOR_EACH (key, keys) {
            const Snapshot *other = snapshot_read(arena, cache, key);
            if (other && str_eq(other->server, current->server) &&
                (!found || str_cmp(other->date, found->date) > 0))
                found = other;
        }
    }
    return found;
}

static Str describe_places(Arena *arena, size_t count, bool same_entry)
{
    if (same_entry)
        return fmt(arena, ", in {n} place{s}", count);
    if (count)
        return fmt(arena, ", in its entry and in {n} place{s} among its tools", count);
    return S(", in its entry though not in its tools");
}

static void mark_changed(Arena *arena, Finding *finding, const Ack *ack, const Snapshot *approved)
{
    bool same_entry = approved != NULL;
    if (!approved)
        approved = find_approved(arena, finding, true);
    Str detail = S("; there is no approved snapshot to compare with");
    if (approved)
        detail = describe_places(arena, add_diff(arena, finding, approved), same_entry);
    finding->severity = SEVERITY_WARNING;
    finding->message =
        fmt(arena, "the server '{}' has CHANGED since it was approved{}{}{} (seen {})",
            finding->names.at[0], ack->date.len ? " on " : "", ack->date, detail,
            finding->approval.snapshot->date);
}

void compare_with_approved_tools(const Loadout *loadout, Finding *finding)
{
    Arena *arena = loadout->context->arena;
    const Snapshot *approved = find_approved(arena, finding, false);
    const Ack *latest = NULL;
    for (size_t i = 0; i < finding->project->acks.len; i++) {
        const Ack *ack = &finding->project->acks.at[i];
        if (str_eq(ack->fingerprint, finding->fingerprint))
            return;
        // Another server may have the same name, in this project or on the machine.
        bool is_namesakes =
            !approved && (ack->has_match || (ack->is_machines && finding->approval.is_projects));
        if (str_is(ack->check, finding->check->id) && strs_have(ack->names, finding->names.at[0]) &&
            !is_namesakes && (!latest || str_cmp(ack->date, latest->date) >= 0))
            latest = ack;
    }
    if (latest && !latest->covers_instructions &&
        strs_have(finding->approval.narrower_fingerprints, latest->fingerprint))
        finding->message = fmt(
            arena,
            "the server '{}' was approved before its schema text or instructions were recorded; "
            "its tools are otherwise the same, so read those and ack it once more (seen {})",
            finding->names.at[0], finding->approval.snapshot->date);
    else if (latest)
        mark_changed(arena, finding, latest, approved);
}
