// Finds what some paths publish, and gives it to each agent: a plugin as a plugin where the agent
// takes that manifest, and otherwise its skills alone. What is installed under the same names gives
// way, as it would to an update.
#include "resolve/published.h"

#include "model/rules/skills.h"
#include "resolve/authored/survey.h"

static void add_files(Survey *s, Strs *files, Strs more)
{
    FOR_EACH (file, more)
        if (!path_is_ignored(s->disk.ignored, file, false))
            PUSH(s->arena, *files, file);
}

// An entry for the marketplace's own folder picks its skills out of those there.
static Strs skills_of_plugin(Survey *s, const OfferedPlugin *plugin)
{
    Strs files = {0};
    Manifest entry = {.root = plugin->folder, .config.meant = plugin->entry};
    add_files(s, &files, declared_skill_files(s, &entry));
    if (files.len && str_in(value_get_text(plugin->entry, "source"), ". ./"))
        return files;
    Target target = {.kind = TARGET_PLUGIN, .path = plugin->folder, .folder = plugin->folder};
    read_manifests(s, &target);
    FOR_EACH (manifest, target.manifests)
        add_files(s, &files, declared_skill_files(s, manifest));
    add_files(s, &files, folder_glob(&s->disk.folders, plugin->folder, S("skills/*/SKILL.md")));
    if (!files.len)
        add_files(s, &files, folder_glob(&s->disk.folders, plugin->folder, S("SKILL.md")));
    return strs_unique(s->arena, files);
}

static OfferedPlugins plugins_of(Survey *s)
{
    OfferedPlugins plugins = {0};
    Map taken = {0};
    FOR_EACH (target, s->targets) {
        if (target->kind != TARGET_MARKETPLACE || !map_add(s->arena, &taken, target->folder))
            continue;
        OfferedPlugins offered = find_offered_plugins(s->disk.loadout->context, target->folder);
        FOR_EACH (plugin, offered)
            if (plugin.entry_file.len)
                PUSH(s->arena, plugins, plugin);
    }
    taken = (Map){0};
    FOR_EACH (plugin, plugins)
        map_add(s->arena, &taken, plugin.folder);
    // Beside a marketplace, a plugin that it does not list is a sample or a draft.
    bool has_marketplace = plugins.len > 0;
    FOR_EACH (target, s->targets) {
        bool is_wanted = !has_marketplace || target->is_certain;
        if (target->kind != TARGET_PLUGIN || !is_wanted || !map_add(s->arena, &taken, target->path))
            continue;
        read_manifests(s, target);
        PUSH(s->arena, plugins,
             (OfferedPlugin){.name = target->name.len ? target->name : path_name(target->path),
                             .folder = target->path,
                             .entry = target->entry,
                             .entry_file = target->entry_file});
    }
    return plugins;
}

static bool is_in_any(const Map *folders, Str path)
{
    for (; !path_is_root(path); path = path_parent(path))
        if (map_get(folders, path))
            return true;
    return false;
}

// The skills in a repository's .claude/skills and the like are for work on that repository.
static void add_plain_skills(Survey *s, const Map *plugin_folders, Published *published)
{
    Publication plain = {0};
    Publication own = {0};
    FOR_EACH (target, s->targets) {
        FOR_EACH (file, target->skill_files) {
            bool is_own = path_within(file, target->named_folder) &&
                          str_starts(path_below(file, target->named_folder), ".");
            Publication *holder = is_own ? &own : &plain;
            if (!is_in_any(plugin_folders, file))
                PUSH(s->arena, holder->skill_files, file);
        }
        if (target->kind == TARGET_LOOSE && !is_in_any(plugin_folders, target->path))
            PUSH(s->arena, published->loose_files, target);
    }
    published->is_only_set_up = !plain.skill_files.len && !plugin_folders->items.len;
    if (published->is_only_set_up)
        plain = own;
    if (plain.skill_files.len)
        PUSH(s->arena, published->publications, plain);
}

Error published_add(const Context *context, Published *published, Str path)
{
    Survey *s = survey_for_lint(context);
    Error error = survey_add(s, path, TYPE_ANY, false);
    if (failed(error))
        return error;
    size_t before =
        published->publications.len + published->loose_files.len + published->absences.len;
    Map folders = {0};
    OfferedPlugins plugins = plugins_of(s);
    FOR_EACH (plugin, plugins) {
        if (!plugin.folder.len) {
            PUSH(s->arena, published->absences,
                 fmt(s->arena, "the plugin '{}' is left out: {}", plugin.name, plugin.absence));
            continue;
        }
        map_add(s->arena, &folders, plugin.folder);
        PUSH(s->arena, published->publications,
             (Publication){.plugin = plugin, .skill_files = skills_of_plugin(s, &plugin)});
    }
    add_plain_skills(s, &folders, published);
    if (published->publications.len + published->loose_files.len + published->absences.len ==
        before)
        error.cause = S("it holds no skill, plugin, subagent or command to install");
    return error;
}

Str published_skill_folder(Arena *arena, const Published *published, Str name)
{
    FOR_EACH (publication, published->publications) {
        FOR_EACH (file, publication.skill_files) {
            Str folder = path_parent(file);
            if (str_eq(name, path_name(folder)) ||
                str_eq(name, fmt(arena, "{}:{}", publication.plugin.name, path_name(folder))))
                return folder;
        }
    }
    return S("");
}

static Status replaced_status(Resolver *r, Str folder)
{
    return (Status){.state = STATE_IGNORED,
                    .cause = CAUSE_STALE,
                    .reason = fmt(r->arena, "the copy in {} is taken to be installed in its place",
                                  shown(r->loadout, folder))};
}

static bool add_as_plugin(Resolver *r, const OfferedPlugin *offered, Map *folders_by_name)
{
    const Quirks *quirks = r->harness->quirks;
    Plugin draft = {.id = offered->name,
                    .name = offered->name,
                    .folder = offered->folder,
                    .level = LEVEL_PROJECT,
                    .is_authored = true};
    if (!offered->folder.len || !quirks || !quirks->add_published ||
        !quirks->add_published(r, draft,
                               (Setting){.value = offered->entry, .file = offered->entry_file}))
        return false;
    *OBTAIN(r->arena, folders_by_name, LAST(r->agent->plugins)->name, Str) = offered->folder;
    return true;
}

static const Source *skill_source(const Harness *harness)
{
    FOR_ROWS (source, harness->sources, place.paths)
        if (source->kind == ITEM_SKILL && !source->system)
            return source;
    return NULL;
}

static void add_as_skills(Resolver *r, const Publication *publication, Map *folders_by_name)
{
    const Source *source = skill_source(r->harness);
    Location root = {.level = LEVEL_PROJECT};
    if (publication->plugin.folder.len)
        root.status.reason =
            fmt(r->arena, "as a plain skill, since {} does not take the plugin {q}",
                r->harness->name, publication->plugin.name);
    for (size_t i = 0; source && i < publication->skill_files.len; i++) {
        Str file = publication->skill_files.at[i];
        Str folder = path_parent(file);
        root.path = path_parent(folder);
        walk_skill_file(r, source, &root, file, folders_real_path(&r->disk->folders, file));
        *OBTAIN(r->arena, folders_by_name, path_name(folder), Str) = folder;
    }
}

static void replace_installed(Resolver *r, Items installed, size_t plugin_count, const Map *plugins,
                              const Map *skills)
{
    for (size_t i = 0; i < plugin_count; i++) {
        Plugin *plugin = r->agent->plugins.at[i];
        const Str *folder = map_get(plugins, plugin->name);
        if (folder)
            plugin->status = replaced_status(r, *folder);
    }
    FOR_EACH (item, installed) {
        const Str *folder = NULL;
        if (item->plugin)
            folder = map_get(plugins, item->plugin->name);
        else if (item->kind == ITEM_SKILL && !item->skill.is_system)
            folder = map_get(skills, item->name);
        if (folder)
            item_demote(item, replaced_status(r, *folder));
    }
}

void add_published(Resolver *r, const Published *published)
{
    Items installed = agent_items(r->arena, r->agent);
    size_t plugin_count = r->agent->plugins.len;
    Map plugins = {0};
    Map skills = {0};
    FOR_EACH (publication, published->publications)
        if (!add_as_plugin(r, &publication.plugin, &plugins))
            add_as_skills(r, &publication, &skills);
    FOR_EACH (file, published->loose_files)
        if (file->reader == r->harness)
            add_loose_file(r, file->loose_kind, file->path);
    replace_installed(r, installed, plugin_count, &plugins, &skills);
}
