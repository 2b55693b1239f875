#include "resolve/agents/plugins.h"

static Trust trust(Resolver *r)
{
    Trust result = {.file = locate(r, "~/.pi/agent/trust.json"),
                    .fix = prose(S("Start pi in this folder and choose to trust it"))};
    const Value *decisions = read_state(r, result.file);
    for (Str folder = r->loadout->root;; folder = path_parent(folder)) {
        const Value *decision = value_key(decisions, folder);
        decision = decision ? decision : value_key(decisions, fmt(r->arena, "{}/", folder));
        if (value_is(decision, VALUE_BOOL)) {
            result.level = value_is_true(decision) ? TRUST_GIVEN : TRUST_REFUSED;
            return result;
        }
        if (folder.len <= 1)
            break;
    }
    if (str_is(value_text(find_setting(r, "defaultProjectTrust", S("")).value), "always"))
        result.level = TRUST_GIVEN;
    return result;
}

// Expands the first {a,b} in a pattern; Pi's patterns are not deeper than that in practice.
static bool glob_matches(Arena *arena, Str pattern, Str path)
{
    Str after = pattern;
    Str before = str_cut(&after, '{');
    if (!str_has(after, "}"))
        return path_matches(pattern, path);
    Str choices = str_cut(&after, '}');
    FOR_EACH_FIELD (choice, choices, ',')
        if (path_matches(fmt(arena, "{}{}{}", before, choice, after), path))
            return true;
    return false;
}

// A pattern may name the file or its folder, by name, by relative path or by absolute path.
static bool pattern_selects(Resolver *r, Str pattern, Str base, const Item *item)
{
    Str paths[] = {item->path, path_parent(item->path)};
    for (size_t i = 0; i < (str_is(path_name(item->path), "SKILL.md") ? 2U : 1U); i++)
        if (glob_matches(r->arena, pattern, paths[i]) ||
            glob_matches(r->arena, pattern, path_name(paths[i])) ||
            glob_matches(r->arena, pattern, path_relative(r->arena, paths[i], base)))
            return true;
    return false;
}

static bool path_selects(Resolver *r, Str path, Str base, const Item *item)
{
    path = locate_written(r, path, base);
    return str_eq(path, item->path) || str_eq(path, path_parent(item->path));
}

// "-path" beats "+path", which beats "!pattern". With `narrows`, plain patterns keep only what they
// match.
static bool is_filtered_out(Resolver *r, Strs entries, Str base, const Item *item, bool narrows)
{
    bool excluded = false;
    bool forced_in = false;
    bool narrowed = false;
    bool kept = false;
    FOR_EACH (entry, entries) {
        if (str_eat(&entry, "-")) {
            if (path_selects(r, entry, base, item))
                return true;
        } else if (str_eat(&entry, "+")) {
            forced_in |= path_selects(r, entry, base, item);
        } else if (str_eat(&entry, "!")) {
            excluded |= pattern_selects(r, entry, base, item);
        } else if (narrows && (item->plugin || is_pattern(entry))) {
            narrowed = true;
            kept |= pattern_selects(r, entry, base, item);
        }
    }
    return !forced_in && (excluded || (narrowed && !kept));
}

static void judge(Resolver *r, Item *item)
{
    if (item->kind != ITEM_SKILL || item->plugin)
        return;
    bool listed = item->skill.source == &PI_LISTED_SKILLS;
    Settings lists = find_settings(r, "skills", S(""));
    FOR_EACH (list, lists) {
        Str base = listed ? path_parent(list.file) : path_parent(item->skill.root);
        if (list.level == item->level &&
            is_filtered_out(r, value_texts(r->arena, list.value), base, item, listed))
            item_turn_off(r, item, STATE_DISABLED, S("skills"), list.file);
    }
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
        return path_join(
            r->arena, base,
            fmt(r->arena, "npm/node_modules/{}", version ? str_take(source, version) : source));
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
    Strs exceptions = {0};
    FOR_EACH (entry, declared) {
        walk_declared(r, plugin, entry);
        if (is_one_of(str_at(entry, 0), "!+-"))
            PUSH(r->arena, exceptions, entry);
    }
    if (!declared.len &&
        (!lists_resources(value_get(manifest.value, "pi")) || value_is(package, VALUE_MAP)))
        plugin_walk(r, plugin, &PI_LISTED_SKILLS, S("skills"));

    for (size_t i = first; i < r->agent->skills.len; i++) {
        Item *item = r->agent->skills.at[i];
        if (is_filtered_out(r, exceptions, folder, item, false))
            item_turn_off(r, item, STATE_DISABLED, S("pi.skills"), manifest.file);
        if (filter && (!filter->items.len ||
                       is_filtered_out(r, value_texts(r->arena, filter), folder, item, true)))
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
