// Pi's special cases: trust, the `skills` setting, which both adds paths and filters, and packages.
#include "base/path.h"
#include "model/rules/skills.h"
#include "resolve/agents/plugins.h"
#include "resolve/patterns.h"

static Trust trust(Resolver *r)
{
    Trust result = {.file = locate(r, "~/.pi/agent/trust.json"),
                    .fix = fix_advice(S("Start pi in this folder and choose to trust it"))};
    const Value *decisions = read_state(r, result.file);
    for (Str folder = r->loadout->root;; folder = path_parent(folder)) {
        const Value *decision = folder_member(r, decisions, folder);
        if (!decision)
            decision = folder_member(r, decisions, fmt(r->arena, "{}/", folder));
        if (value_is(decision, VALUE_BOOL)) {
            result.level = value_is_true(decision) ? TRUST_GIVEN : TRUST_REFUSED;
            return result;
        }
        if (path_is_root(folder))
            break;
    }
    if (str_is(value_text(setting_value(r, "defaultProjectTrust")), "always"))
        result.level = TRUST_GIVEN;
    return result;
}

// A list of paths and patterns, by the sign that each starts with.
typedef struct {
    Str base;
    Map forced_out, forced_in; // "-path" and "+path", made absolute
    PatternList excluded;      // "!pattern"
    PatternList kept;          // Those with no sign
} Filter;

// Which entries with no sign keep only what they match.
typedef enum { NONE_NARROW, PATTERNS_NARROW, ALL_NARROW } PlainEntries;

// Expands the first {a,b} in a pattern; Pi's patterns are not deeper than that in practice.
static void add_pattern(Arena *arena, PatternList *list, Str pattern)
{
    Str after = pattern;
    Str before = str_cut(&after, '{');
    if (!str_has(after, "}")) {
        patterns_add(arena, list, pattern);
        return;
    }
    Str choices = str_cut(&after, '}');
    FOR_EACH_FIELD (choice, choices, ',')
        patterns_add(arena, list, fmt(arena, "{}{}{}", before, choice, after));
}

// Relative paths and patterns start from `base`.
static void read_filter(Resolver *r, Filter *filter, const Value *list, Str base,
                        PlainEntries plain)
{
    filter->base = base;
    Strs entries = value_texts(r->arena, list);
    FOR_EACH (entry, entries) {
        if (str_eat(&entry, "-"))
            map_add(r->arena, &filter->forced_out, locate_written(r, entry, base));
        else if (str_eat(&entry, "+"))
            map_add(r->arena, &filter->forced_in, locate_written(r, entry, base));
        else if (str_eat(&entry, "!"))
            add_pattern(r->arena, &filter->excluded, entry);
        else if (plain == ALL_NARROW || (plain == PATTERNS_NARROW && is_pattern(entry)))
            add_pattern(r->arena, &filter->kept, entry);
    }
}

// A pattern may name the file or its folder, by name, by relative path or by absolute path.
static bool matches_path(Resolver *r, const PatternList *list, Str base, Str path)
{
    return patterns_last_match(list, path_matches, path) ||
           patterns_last_match(list, path_matches, path_name(path)) ||
           patterns_last_match(list, path_matches, path_relative(r->arena, path, base));
}

static bool pattern_selects(Resolver *r, const PatternList *list, Str base, const Item *item)
{
    if (matches_path(r, list, base, item->path))
        return true;
    return str_is(path_name(item->path), "SKILL.md") &&
           matches_path(r, list, base, path_parent(item->path));
}

static bool path_selects(const Map *paths, const Item *item)
{
    return map_get(paths, item->path) || map_get(paths, path_parent(item->path));
}

// "-path" beats "+path", which beats "!pattern".
static bool is_filtered_out(Resolver *r, const Filter *filter, const Item *item)
{
    if (path_selects(&filter->forced_out, item))
        return true;
    if (path_selects(&filter->forced_in, item))
        return false;
    if (pattern_selects(r, &filter->excluded, filter->base, item))
        return true;
    return filter->kept.count && !pattern_selects(r, &filter->kept, filter->base, item);
}

static void *new_filters(Resolver *r, const void *list)
{
    (void)list;
    return NEW(r->arena, Map);
}

// The setting is read once for each folder that its entries start from.
static const Filter *setting_filter(Resolver *r, Setting list, const Item *item)
{
    bool is_listed = item->skill.source == &PI_LISTED_SKILLS;
    Str base = path_parent(is_listed ? list.file : item->skill.root);
    Map *filters = cached_index(r, list.value, new_filters);
    Filter *filter =
        OBTAIN(r->arena, filters, fmt(r->arena, "{}:{}", (size_t)is_listed, base), Filter);
    if (!filter->base.len)
        read_filter(r, filter, list.value, base, is_listed ? PATTERNS_NARROW : NONE_NARROW);
    return filter;
}

static void judge(Resolver *r, Item *item)
{
    if (item->kind != ITEM_SKILL || item->plugin)
        return;
    Settings lists = find_settings(r, "skills", S(""));
    FOR_EACH (list, lists)
        if (list.level == item->level && is_filtered_out(r, setting_filter(r, list, item), item))
            item_turn_off(r, item, STATE_DISABLED, S("skills"), list.file);
}

static bool is_plain_path(Str entry)
{
    return entry.len && !is_one_of(entry.ptr[0], "!+-") && !is_pattern(entry);
}

// Paths in settings beat the default folders of their level.
static void add_listed_paths(Resolver *r, const Source *source)
{
    bool is_user = str_is(str(source->place.paths), "~/.pi/agent/skills");
    if (!is_user && source != r->harness->sources)
        return;
    Settings lists = find_settings(r, "skills", S(""));
    FOR_EACH (list, lists) {
        Strs entries = value_texts(r->arena, list.value);
        FOR_EACH (entry, entries)
            if ((list.level == LEVEL_USER) == is_user && is_plain_path(entry))
                walk_source(r, &PI_LISTED_SKILLS,
                            &(Location){.path = locate_written(r, entry, path_parent(list.file)),
                                        .level = list.level},
                            NULL);
    }
}

static Str package_folder(Resolver *r, Str source, Str base)
{
    if (str_eat(&source, "npm:")) {
        size_t version = str_find_last(source, '@');
        if (version) // A scope starts with an @ too
            source = str_take(source, version);
        return path_join(r->arena, base, fmt(r->arena, "npm/node_modules/{}", source));
    }
    if (!str_eat(&source, "git:") && !str_starts(source, "https://"))
        return locate_written(r, source, base);
    str_eat(&source, "https://");
    source = str_take(source, str_span_not(source, "@#"));
    str_eat_end(&source, ".git");
    return path_join(r->arena, base, fmt(r->arena, "git/{}", source));
}

static void walk_declared(Resolver *r, const Plugin *plugin, Str entry)
{
    if (is_plain_path(entry)) {
        plugin_walk(r, plugin, &PI_LISTED_SKILLS, entry);
    } else if (entry.len && !is_one_of(entry.ptr[0], "!+-")) {
        // A pattern picks files, and folders to search.
        Str patterns[] = {entry, fmt(r->arena, "{}/**/SKILL.md", entry)};
        for (size_t i = 0; i < COUNT_OF(patterns); i++) {
            Strs paths = folder_glob(&r->disk->folders, plugin->folder, patterns[i]);
            FOR_EACH (path, paths)
                plugin_walk(r, plugin, &PI_LISTED_SKILLS, path);
        }
    }
}

static bool lists_resources(const Value *manifest)
{
    FOR_EACH (member, value_members(manifest))
        if (str_in(member.key, "extensions skills prompts themes"))
            return true;
    return false;
}

static void add_package(Resolver *r, const Value *package, Setting list)
{
    const Value *filter = value_get(package, "skills");
    Str source =
        value_is(package, VALUE_MAP) ? value_get_text(package, "source") : value_text(package);
    Str folder = package_folder(r, source, path_parent(list.file));
    if (!source.len || !file_exists(r->overlay, folder))
        return;
    const Plugin *plugin = add_plugin(
        r,
        (Plugin){.id = source, .name = path_name(folder), .folder = folder, .level = list.level});
    Setting manifest = read_manifest(r, folder, "package.json");
    Strs declared = value_texts(r->arena, value_get(manifest.value, "pi.skills"));
    size_t first = r->agent->skills.len;
    FOR_EACH (entry, declared)
        walk_declared(r, plugin, entry);
    if (!declared.len &&
        (!lists_resources(value_get(manifest.value, "pi")) || value_is(package, VALUE_MAP)))
        plugin_walk(r, plugin, &PI_LISTED_SKILLS, S("skills"));

    Filter authors = {0};
    Filter users = {0};
    read_filter(r, &authors, value_get(manifest.value, "pi.skills"), folder, NONE_NARROW);
    read_filter(r, &users, filter, folder, ALL_NARROW);
    for (size_t i = first; i < r->agent->skills.len; i++) {
        Item *item = r->agent->skills.at[i];
        if (is_filtered_out(r, &authors, item))
            item_turn_off(r, item, STATE_DISABLED, S("pi.skills"), manifest.file);
        if (filter && (!filter->items.len || is_filtered_out(r, &users, item)))
            item_turn_off(r, item, STATE_DISABLED, S("packages"), list.file);
    }
}

static void add_packages(Resolver *r)
{
    Settings lists = find_settings(r, "packages", S(""));
    for (size_t i = lists.len; i > 0; i--)
        FOR_EACH (package, value_items(lists.at[i - 1].value))
            add_package(r, package, lists.at[i - 1]);
}

const Quirks PI_QUIRKS = {
    .trust = trust, .before_source = add_listed_paths, .add_plugins = add_packages, .judge = judge};
