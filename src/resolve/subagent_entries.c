// Subagents that a settings file declares, whole or by naming a file.
#include "base/path.h"
#include "resolve/subagents.h"

typedef struct {
    Member member;
    Location location; // Of the settings file
    Str file;          // That it names, if any
} Entry;

typedef VEC(Entry) Entries;

// Strongest first.
static Entries find_entries(Resolver *r)
{
    const SubagentRules *rules = r->harness->subagents;
    Entries entries = {0};
    if (!rules || !rules->settings_key)
        return entries;
    Settings layers = find_settings(r, rules->settings_key, S(""));
    for (size_t i = layers.len; i--;) {
        Setting layer = layers.at[i];
        if (!path_is_absolute(layer.file))
            continue; // A variable
        FOR_EACH (member, value_members(layer.value)) {
            Entry entry = {.member = member,
                           .location = {.path = layer.file, .level = layer.level}};
            Str file = rules->file_key ? value_get_text(member.value, rules->file_key) : S("");
            if (file.len)
                entry.file = locate_written(r, file, path_parent(layer.file));
            if (value_is(member.value, VALUE_MAP) && !str_in(member.key, rules->built_in))
                PUSH(r->arena, entries, entry);
        }
    }
    return entries;
}

static bool has_file(const Resolver *r, const Entry *entry)
{
    return entry->file.len && file_kind(r->overlay, entry->file) == FILE_REGULAR;
}

static Item *add_declared_file(Resolver *r, const Entry *entry, Str real_path)
{
    Location location = {.path = entry->file, .level = entry->location.level};
    Item *item = add_item(r, ITEM_SUBAGENT, &location, NULL);
    item->skill.source = r->harness->subagents->sources;
    item->skill.root = path_parent(entry->file);
    attach_asset(r, item, real_path);
    load_asset(r->arena, r->overlay, item->asset);
    return item;
}

void attach_declared_files(Resolver *r)
{
    Entries entries = find_entries(r);
    Map found = {0};
    if (entries.len)
        FOR_EACH (item, r->agent->subagents)
            if (item->status.state != STATE_IGNORED)
                *map_slot(r->arena, &found, item->asset->path) = item;
    FOR_EACH (entry, entries) {
        if (!has_file(r, &entry))
            continue;
        Str real_path = file_real_path(r->arena, r->overlay, entry.file);
        Item *item = map_get(&found, real_path);
        if (!item)
            item = add_declared_file(r, &entry, real_path);
        Value *defaults = value_map(r->arena);
        value_put_text(r->arena, defaults, "name", entry.member.key);
        Str description = value_get_text(entry.member.value, "description");
        if (description.len)
            value_put_text(r->arena, defaults, "description", description);
        item->name = entry.member.key;
        item->subagent = NEW(r->arena, Subagent);
        item->subagent->declaration = defaults;
    }
}

static void drop_entry(Resolver *r, Item *item, Str cause, const char *advice)
{
    Str sentence = fmt(r->arena, "{} in {}", advice, shell_path(r->loadout, item->path));
    Fault fault = {.kind = FAULT_SUBAGENT_NOT_LOADED,
                   .loses = LOSES_ENTRY,
                   .line = item->line,
                   .subject = S("entry"),
                   .cause = cause,
                   .effect = S("drops the subagent"),
                   .fix = fix_advice(sentence)};
    item_demote(item, fault_status(r, add_subagent_fault(r, item, fault)));
}

static void add_entry(Resolver *r, const Entry *entry)
{
    const Reader *reader = r->harness->subagents->sources->reader;
    Item *item = add_item(r, ITEM_SUBAGENT, &entry->location, NULL);
    item->name = entry->member.key;
    item->line = entry->member.line;
    item->config = read_config(r, item->path, r->harness->settings->syntax);
    item->subagent = NEW(r->arena, Subagent);
    item->subagent->fields = entry->member.value;
    item->description = value_get_text(entry->member.value, "description");
    if (entry->file.len)
        drop_entry(r, item, fmt(r->arena, "the file of {Q} does not exist", item->name),
                   "Correct its path");
    else if (!item->description.len && reader->no_description == THEN_REJECT)
        drop_entry(r, item, fmt(r->arena, "{Q} has no description", item->name),
                   "Add a description");
    else if (!item->description.len)
        item->description = str(reader->stock_description);
}

void add_declared_subagents(Resolver *r)
{
    Entries entries = find_entries(r);
    FOR_EACH (entry, entries)
        if (!has_file(r, &entry))
            add_entry(r, &entry);
}
