// From the paths that were typed to targets. A file stands for the skill or plugin that it is part
// of; a folder that is no single thing, or that is a repository, for everything in it.
#include "resolve/authored/survey.h"
#include "base/path.h"

enum { MAX_FOLDERS = 100000 };

#define SKIPPED_FOLDERS ".git .hg .svn .loadout node_modules .venv venv __pycache__ site-packages"

Target *add_target(Search *search, TargetKind kind, Str path, Str folder)
{
    Survey *s = search->survey;
    Target *target =
        OBTAIN(s->arena, &s->by_key, fmt(s->arena, "{}:{}", (size_t)kind, path), Target);
    search->found++;
    if (target->path.len)
        return target;
    *target = (Target){.kind = kind,
                       .path = path,
                       .folder = folder,
                       .named_folder = search->named_folder,
                       .named_path = search->named_path};
    if (!target->named_folder.len)
        target->named_folder = folder;
    PUSH(s->arena, s->targets, target);
    return target;
}

static const Folder *listing(const Search *search, Str folder)
{
    return folder_at_real_path(&search->survey->disk.folders, folder);
}

static Str path_inside(const Search *search, Str folder, const char *path)
{
    return path_join(search->survey->arena, folder, str(path));
}

bool folder_has(const Search *search, Str folder, const char *path)
{
    Str rest = str(path);
    const Child *child = folder_child(listing(search, folder), str_cut(&rest, '/'));
    return child && (!rest.len || folder_child(listing(search, child->real_path), rest));
}

bool is_last_upward(const Search *search, Str folder)
{
    return folder_has(search, folder, ".git") || path_is_root(folder) ||
           str_eq(folder, search->survey->disk.loadout->context->system_root);
}

// A folder with no manifest is a plugin if a marketplace at or above it says so.
static const Setting *entry_for(const Search *search, Str folder)
{
    Survey *s = search->survey;
    for (Str above = folder; map_add(s->arena, &s->searched_upward, above);
         above = path_parent(above)) {
        if (folder_has(search, above, CLAUDE_MARKETPLACE))
            listed_plugins(s, above);
        if (is_last_upward(search, above))
            break;
    }
    return map_get(&s->entries, folder);
}

static bool is_plugin(const Search *search, Str folder)
{
    return folder_has(search, folder, "plugin.json") ||
           folder_has(search, folder, CLAUDE_MANIFEST) ||
           foreign_manifests(search->survey, listing(search, folder), "plugin.json").len ||
           entry_for(search, folder);
}

static Target *add_plugin_target(Search *search, Str folder)
{
    Target *target = add_target(search, TARGET_PLUGIN, folder, folder);
    const Setting *entry = entry_for(search, folder);
    if (entry) {
        target->entry = entry->value;
        target->entry_file = entry->file;
    }
    return target;
}

static void add_skill(Search *search, Str folder)
{
    Target *target = add_target(search, TARGET_SKILL, folder, folder);
    if (!target->skill_files.len)
        PUSH(search->survey->arena, target->skill_files, path_inside(search, folder, "SKILL.md"));
}

static bool add_marketplaces(Search *search, Str folder)
{
    Strs files = foreign_manifests(search->survey, listing(search, folder), "marketplace.json");
    if (folder_has(search, folder, CLAUDE_MARKETPLACE))
        PUSH(search->survey->arena, files, path_inside(search, folder, CLAUDE_MARKETPLACE));
    FOR_EACH (file, files)
        add_target(search, TARGET_MARKETPLACE, file, folder);
    return files.len > 0;
}

static void add_listed_plugins(Search *search, Str folder)
{
    Strs paths = listed_plugins(search->survey, folder);
    FOR_EACH (path, paths)
        add_plugin_target(search, path);
}

static bool is_portable_mcp(const Search *search, Str path)
{
    Survey *s = search->survey;
    if (str_is(path_name(path), "mcp.json") && folder_has(search, path_parent(path), "plugin.json"))
        return true;
    Str schema =
        value_get_text(config_read(s->arena, s->overlay, path, SYNTAX_BOM).meant, "$schema");
    return str_has(schema, "agent-plugins") && str_ends(schema, "/mcp.schema.json");
}

// Where a file has been asked for by name, its content may speak for it.
static bool add_config(Search *search, Str path, bool by_content)
{
    Survey *s = search->survey;
    Str folder = path_parent(path);
    Dialect dialect = dialect_by_path(path);
    by_content |= str_is(path_name(path), "mcp.json");
    if (by_content && !dialect.harness && is_portable_mcp(search, path)) {
        add_target(search, TARGET_PLUGIN_MCP, path, folder);
        return true;
    }
    if (dialect.is_mistaken && !holds_servers(s, path))
        return false;
    if (by_content && !dialect.harness)
        dialect = dialect_by_content(s, path);
    if (!dialect.harness)
        return false;
    dialect.is_plugins = is_plugin(search, folder);
    // A project that Claude Code is used in cannot do without the wrapper.
    if (dialect.strict_file && !dialect.is_plugins && folder_has(search, folder, ".claude"))
        dialect.file = dialect.strict_file;
    add_target(search, TARGET_MCP, path, folder)->dialect = dialect;
    return true;
}

static void add_problem_at(const Search *search, ProblemKind kind, Str path, Str cause)
{
    PUSH(search->survey->arena, search->survey->problems,
         (Problem){.kind = kind, .path = path, .error.cause = cause});
}

// In any case of letters, so that a near miss can be named.
static const Child *skill_file_in(const Folder *folder)
{
    const Child *exact = folder_child(folder, S("SKILL.md"));
    if (exact)
        return exact;
    FOR_EACH (child, folder->children)
        if (str_eq_nocase(child.name, S("SKILL.md")))
            return &folder->children.at[child_index];
    return NULL;
}

static void add_skills_among(Search *search, const Folder *folder)
{
    Survey *s = search->survey;
    Strs files = {0};
    bool any_real = false;
    FOR_EACH (child, folder->children) {
        if (child.kind != FILE_FOLDER || str_in(child.name, SKIPPED_FOLDERS) ||
            path_is_ignored(s->disk.ignored, path_join(s->arena, folder->real_path, child.name),
                            !child.is_link))
            continue;
        const Child *file = skill_file_in(listing(search, child.real_path));
        if (!file)
            continue;
        PUSH(s->arena, files, path_join(s->arena, child.real_path, file->name));
        any_real |= str_is(file->name, "SKILL.md");
        search->near_miss = LAST(files);
    }
    if (!any_real && !(files.len && str_is(path_name(folder->real_path), "skills")))
        return;
    add_target(search, TARGET_SKILL_FOLDER, folder->real_path, folder->real_path)->skill_files =
        files;
    FOR_EACH (child, folder->children)
        if (child.is_link && child.kind == FILE_MISSING)
            add_problem_at(search, PROBLEM_BROKEN_LINK, child.real_path,
                           fmt(s->arena, "its target '{}' cannot be reached",
                               file_link_target(s->arena, s->overlay, child.real_path)));
}

static bool is_searched(WalkEntry folder)
{
    return !folder.is_link && !is_vendor_folder(folder.name) &&
           !str_in(folder.name, SKIPPED_FOLDERS) && !str_ends(folder.path, "/.github/plugin") &&
           !str_ends(folder.path, "/.claude/worktrees");
}

static bool may_be_config(Str name)
{
    return str_ends(name, ".json") || str_ends(name, ".jsonc") || str_ends(name, ".toml");
}

static void add_manifests_in(Search *search, Str folder)
{
    if (is_plugin(search, folder))
        add_plugin_target(search, folder);
    if (add_marketplaces(search, folder) && folder_has(search, folder, CLAUDE_MARKETPLACE))
        add_listed_plugins(search, folder);
}

static void search_folder(Search *search, Str top)
{
    size_t folders = 0;
    FolderWalk walk =
        folder_walk(&search->survey->disk.folders, top, (WalkOptions){.includes_top = true});
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        bool is_top = entry.depth == 0;
        if (!is_top && path_is_ignored(search->survey->disk.ignored, entry.path,
                                       entry.kind == FILE_FOLDER && !entry.is_link)) {
            search->met_ignored = true;
            walk_skip(&walk);
            continue;
        }
        if (entry.kind != FILE_FOLDER) {
            if (may_be_config(entry.name) && !search->wants_only_files)
                add_config(search, entry.path, false);
            add_found_file(search, entry);
            continue;
        }
        if (!is_top && (!is_searched(entry) || ++folders > MAX_FOLDERS)) {
            walk_skip(&walk);
            continue;
        }
        if (!search->wants_only_files)
            add_manifests_in(search, entry.path);
        // What a skill's folder holds is the skill's own.
        if (!is_top && folder_has(search, entry.path, "SKILL.md"))
            walk_skip(&walk);
        else if (!search->wants_only_files)
            add_skills_among(search, listing(search, entry.path));
    }
    FOR_EACH (folder, walk.unread)
        add_problem_at(search, PROBLEM_UNREADABLE, folder.path, folder.error.cause);
    if (folders > MAX_FOLDERS)
        add_problem_at(search, PROBLEM_UNREADABLE, top,
                       S("it holds more than the limit of 100,000 folders"));
}

// The nearest skill or plugin at or above the folder.
static void add_owner(Search *search, Str folder)
{
    search->named_folder = S("");
    for (size_t found = search->found; search->found == found; folder = path_parent(folder)) {
        if (folder_has(search, folder, "SKILL.md"))
            add_skill(search, folder);
        else if (is_plugin(search, folder))
            add_plugin_target(search, folder);
        if (is_last_upward(search, folder))
            return;
    }
}

static bool allows(TargetType type, TargetType wanted)
{
    return type == TYPE_ANY || type == wanted;
}

static void add_folder(Search *search, Str folder, TargetType type)
{
    folder = manifest_root(path_inside(search, folder, "plugin.json"));
    search->named_folder = folder;
    bool as_plugin = allows(type, TYPE_PLUGIN) && is_plugin(search, folder);
    if (as_plugin)
        add_plugin_target(search, folder)->is_certain = true;
    if (allows(type, TYPE_SKILL) && folder_has(search, folder, "SKILL.md"))
        add_skill(search, folder);
    bool is_one_thing = search->found > 0;
    bool has_marketplace =
        (as_plugin || allows(type, TYPE_MARKETPLACE)) && add_marketplaces(search, folder);
    bool is_repository = has_marketplace || folder_has(search, folder, ".git");
    search->takes_files = takes_files_in(search, folder);
    search->wants_only_files = is_one_thing && !is_repository;
    if (type == TYPE_ANY && (!search->wants_only_files || search->takes_files))
        search_folder(search, folder);
    if (type >= TYPE_SUBAGENT)
        FOR_EACH (child, listing(search, folder)->children)
            if (child.kind == FILE_REGULAR)
                add_loose_target(search, path_join(search->survey->arena, folder, child.name), type,
                                 true);
    const Child *skill = skill_file_in(listing(search, folder));
    if (skill)
        search->near_miss = path_join(search->survey->arena, folder, skill->name);
    if (type == TYPE_ANY && search->found == search->found_loose && !skill)
        add_owner(search, folder);
}

static bool may_be_json(Str name)
{
    return str_ends(name, ".json") || str_ends(name, ".jsonc") || str_starts(name, ".");
}

static bool is_marketplace_file(const Search *search, Str path, TargetType type)
{
    if (type != TYPE_ANY)
        return type == TYPE_MARKETPLACE && may_be_json(path_name(path));
    // Other programs have files of this name, so one that nobody chose must be in a vendor's
    // folder.
    if (search->is_unchosen && str_eq(manifest_root(path), path_parent(path)))
        return false;
    return str_is(path_name(path), "marketplace.json");
}

static void add_config_file(Search *search, Str path, TargetType type)
{
    bool is_json = may_be_json(path_name(path));
    if (!is_json && !str_ends(path, ".toml"))
        return;
    if (add_config(search, path, !search->is_unchosen))
        return;
    if (type == TYPE_MCP && is_json)
        add_target(search, TARGET_MCP, path, path_parent(path))->dialect =
            any_agents_dialect(false);
}

static void add_file(Search *search, Str path, TargetType type)
{
    Str name = path_name(path);
    Str root = manifest_root(path);
    if (str_is(name, "SKILL.md") && allows(type, TYPE_SKILL))
        add_skill(search, path_parent(path));
    else if (str_in(name, "plugin.json gemini-extension.json") && allows(type, TYPE_PLUGIN))
        add_plugin_target(search, root)->is_certain |= type == TYPE_PLUGIN;
    else if (is_marketplace_file(search, path, type))
        add_target(search, TARGET_MARKETPLACE, path, root);
    else if (allows(type, TYPE_MCP))
        add_config_file(search, path, type);
    if (type >= TYPE_SUBAGENT)
        add_loose_target(search, path, type, true);
    else if (type == TYPE_ANY)
        add_named_file(search, path);
    if (search->found > search->found_loose)
        return;
    if (str_eq_nocase(name, S("SKILL.md")) && !str_is(name, "SKILL.md"))
        search->near_miss = path;
    if (type == TYPE_ANY)
        add_owner(search, path_parent(path));
}

static Error nothing_found(const Search *search, TargetType type)
{
    static const char *const sought[] = {
        [TYPE_ANY] =
            ("a SKILL.md, a plugin.json, a .claude-plugin/plugin.json, a marketplace.json, "
             "an MCP config (such as .mcp.json, or JSON with mcpServers) or an agent's other "
             "files, which --type can name"),
        [TYPE_SUBAGENT] = "a .md or .toml file",
        [TYPE_COMMAND] = "a .md or .toml file",
        [TYPE_RULE] = "a .md or .mdc file",
        [TYPE_HOOKS] = "a .json file",
        [TYPE_SETTINGS] = "a .json file",
        [TYPE_PLUGIN] = "a folder with a plugin.json or a .claude-plugin/plugin.json",
        [TYPE_SKILL] = "a SKILL.md, or a folder with one",
        [TYPE_MCP] = "a JSON file, or a TOML file with mcp_servers",
        [TYPE_MARKETPLACE] = "a JSON file, or a folder with a .claude-plugin/marketplace.json",
    };
    Survey *s = search->survey;
    bool has_hint = search->near_miss.len && allows(type, TYPE_SKILL) &&
                    !str_is(path_name(search->near_miss), "SKILL.md");
    Str cause = fmt(s->arena, "looked for {}", sought[type]);
    if (search->met_ignored)
        cause = fmt(s->arena, "{}; what git ignores is linted only if it is named", cause);
    if (has_hint)
        cause = fmt(s->arena, "{}; no agent reads {} unless it is named SKILL.md", cause,
                    shown(s->disk.loadout, search->near_miss));
    return (Error){.cause = cause};
}

Error survey_add(Survey *survey, Str path, TargetType type, bool is_unchosen)
{
    Search search = {.survey = survey, .named_path = path, .is_unchosen = is_unchosen};
    Arena *arena = survey->arena;
    FileKind kind = file_kind(survey->overlay, path);
    if (kind == FILE_MISSING && !file_is_link(survey->overlay, path))
        return (Error){.cause = S("there is no such file or folder")};
    bool is_folder = kind == FILE_FOLDER;
    Str real = file_real_path(arena, survey->overlay, is_folder ? path : path_parent(path));
    if (!is_folder)
        real = path_join(arena, real, path_name(path));
    if (survey->disk.ignored)
        ignored_paths_add_named(survey->disk.ignored, real, is_folder);
    if (is_folder)
        add_folder(&search, real, type);
    else
        add_file(&search, real, type);
    if (!search.found)
        return nothing_found(&search, type);
    return (Error){0};
}

void survey_search(Survey *survey, Str folder)
{
    search_folder(&(Search){.survey = survey, .named_path = folder}, folder);
}

Survey *survey_new(const Context *context)
{
    Survey *survey = NEW(context->arena, Survey);
    Loadout *whole = NEW(context->arena, Loadout);
    *whole = (Loadout){.context = context,
                       .root = context->cwd,
                       .git_root = find_git_root(context, context->cwd),
                       .without_home = true,
                       .is_authored = true};
    *survey = (Survey){.arena = context->arena,
                       .overlay = context->overlay,
                       .disk = {.loadout = whole,
                                .options = &survey->options,
                                .folders = {.arena = context->arena, .overlay = context->overlay}}};
    return survey;
}

Survey *survey_for_lint(const Context *context)
{
    Survey *survey = survey_new(context);
    survey->disk.loadout->is_linted = true;
    survey->disk.ignored = ignored_paths_new(context, &survey->disk.folders);
    return survey;
}

Targets survey_targets(const Survey *survey)
{
    return survey->targets;
}

void survey_set_projects(Survey *survey, Map by_target)
{
    survey->projects = by_target;
}
