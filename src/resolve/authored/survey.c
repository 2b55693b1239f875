// From the paths that were typed to targets. A file stands for the skill or plugin that it is part
// of; a folder that is no single thing, or that is a repository, for everything in it.
#include "resolve/authored/survey.h"

#include "format/limits.h"

enum { MAX_FOLDERS = 100000 };

#define SKIPPED_FOLDERS ".git .hg .svn .loadout node_modules .venv venv __pycache__ site-packages"

typedef struct {
    Survey *survey;
    Str named_path, named_folder;
    bool is_unchosen; // The path is only one of many, such as a commit's, so its name proves little
    size_t found, folders;
    Str near_miss; // A skill.md
} Search;

static Target *add(Search *search, TargetKind kind, Str path, Str folder)
{
    Survey *s = search->survey;
    Target *target =
        OBTAIN(s->arena, &s->by_key, fmt(s->arena, "{}:{}", (size_t)kind, path), Target);
    search->found++;
    if (!target->path.len) {
        *target =
            (Target){kind, path, folder, search->named_folder.len ? search->named_folder : folder,
                     search->named_path};
        PUSH(s->arena, s->targets, target);
    }
    return target;
}

static const Folder *listing(const Search *search, Str folder)
{
    return folder_at_real_path(&search->survey->disk.folders, folder);
}

static Str inside(const Search *search, Str folder, const char *path)
{
    return path_join(search->survey->arena, folder, str(path));
}

static bool has(const Search *search, Str folder, const char *path)
{
    Str rest = str(path);
    const Child *child = folder_child(listing(search, folder), str_cut(&rest, '/'));
    return child && (!rest.len || folder_child(listing(search, child->real_path), rest));
}

static bool is_last_upward(const Search *search, Str folder)
{
    return has(search, folder, ".git") || folder.len <= 1 ||
           str_eq(folder, search->survey->disk.loadout->context->system_root);
}

// A folder with no manifest is a plugin if a marketplace at or above it says so.
static const Setting *entry_for(const Search *search, Str folder)
{
    Survey *s = search->survey;
    for (Str above = folder; map_add(s->arena, &s->searched_upward, above);
         above = path_parent(above)) {
        if (has(search, above, CLAUDE_MARKETPLACE))
            listed_plugins(s, above);
        if (is_last_upward(search, above))
            break;
    }
    return map_get(&s->entries, folder);
}

static bool is_plugin(const Search *search, Str folder)
{
    return has(search, folder, "plugin.json") || has(search, folder, CLAUDE_MANIFEST) ||
           foreign_manifests(search->survey, listing(search, folder), "plugin.json").len ||
           entry_for(search, folder);
}

static Target *add_plugin_target(Search *search, Str folder)
{
    Target *target = add(search, TARGET_PLUGIN, folder, folder);
    const Setting *entry = entry_for(search, folder);
    target->entry = entry ? entry->value : NULL;
    target->entry_file = entry ? entry->file : S("");
    return target;
}

static void add_skill(Search *search, Str folder)
{
    Target *target = add(search, TARGET_SKILL, folder, folder);
    if (!target->skill_files.len)
        PUSH(search->survey->arena, target->skill_files, inside(search, folder, "SKILL.md"));
}

static bool add_marketplaces(Search *search, Str folder)
{
    Strs files = foreign_manifests(search->survey, listing(search, folder), "marketplace.json");
    if (has(search, folder, CLAUDE_MARKETPLACE))
        PUSH(search->survey->arena, files, inside(search, folder, CLAUDE_MARKETPLACE));
    FOR_EACH (file, files)
        add(search, TARGET_MARKETPLACE, file, folder);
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
    if (str_is(path_name(path), "mcp.json") && has(search, path_parent(path), "plugin.json"))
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
    if (by_content && !dialect.harness && is_portable_mcp(search, path))
        return add(search, TARGET_PLUGIN_MCP, path, folder);
    if (dialect.is_mistaken && !holds_servers(s, path))
        return false;
    if (by_content && !dialect.harness)
        dialect = dialect_by_content(s, path);
    dialect.is_plugins = dialect.harness && is_plugin(search, folder);
    // A project that Claude Code is used in cannot do without the wrapper.
    if (dialect.strict_file && !dialect.is_plugins && has(search, folder, ".claude"))
        dialect.file = dialect.strict_file;
    if (dialect.harness)
        add(search, TARGET_MCP, path, folder)->dialect = dialect;
    return dialect.harness;
}

static void add_problem_at(const Search *search, ProblemKind kind, Str path, Str cause)
{
    PUSH(search->survey->arena, search->survey->problems,
         (Problem){.kind = kind, .path = path, .error.cause = cause});
}

static const Child *skill_file_in(const Folder *folder)
{
    const Child *found = folder_child(folder, S("SKILL.md"));
    for (size_t i = 0; !found && i < folder->children.len; i++)
        found = str_eq_nocase(folder->children.at[i].name, S("SKILL.md")) ? &folder->children.at[i]
                                                                          : NULL;
    return found;
}

static void add_skills_among(Search *search, const Folder *folder)
{
    Survey *s = search->survey;
    Strs files = {0};
    bool any_real = false;
    FOR_EACH (child, folder->children) {
        bool is_candidate = child.kind == FILE_FOLDER && !str_in(child.name, SKIPPED_FOLDERS);
        const Child *file = is_candidate ? skill_file_in(listing(search, child.real_path)) : NULL;
        if (!file)
            continue;
        PUSH(s->arena, files, path_join(s->arena, child.real_path, file->name));
        any_real |= str_is(file->name, "SKILL.md");
        search->near_miss = LAST(files);
    }
    if (!any_real && !(files.len && str_is(path_name(folder->real_path), "skills")))
        return;
    add(search, TARGET_SKILL_FOLDER, folder->real_path, folder->real_path)->skill_files = files;
    FOR_EACH (child, folder->children)
        if (child.is_link && child.kind == FILE_MISSING)
            add_problem_at(search, PROBLEM_BROKEN_LINK, child.real_path,
                           fmt(s->arena, "its target '{}' cannot be reached",
                               file_link_target(s->arena, s->overlay, child.real_path)));
}

static void search_folder(Search *search, Str path, size_t depth)
{
    const Folder *folder = listing(search, path);
    if (failed(folder->error) || depth > MAX_NESTING) {
        add_problem_at(search, PROBLEM_UNREADABLE, path,
                       failed(folder->error)
                           ? folder->error.cause
                           : S("it is deeper than the limit of 64 folder levels"));
        return;
    }
    if (is_plugin(search, path))
        add_plugin_target(search, path);
    if (add_marketplaces(search, path) && has(search, path, CLAUDE_MARKETPLACE))
        add_listed_plugins(search, path);
    if (depth > 0 && has(search, path, "SKILL.md"))
        return;
    add_skills_among(search, folder);
    FOR_EACH (child, folder->children) {
        bool may_be_config = str_ends(child.name, ".json") || str_ends(child.name, ".jsonc") ||
                             str_ends(child.name, ".toml");
        if (child.kind != FILE_FOLDER && may_be_config)
            add_config(search, path_join(search->survey->arena, path, child.name), false);
        bool is_root_of_vendor = str_starts(child.name, ".") && str_ends(child.name, "-plugin");
        if (child.kind == FILE_FOLDER && !child.is_link && !is_root_of_vendor &&
            !str_in(child.name, SKIPPED_FOLDERS) && !str_ends(child.real_path, "/.github/plugin") &&
            !str_ends(child.real_path, "/.claude/worktrees") && ++search->folders <= MAX_FOLDERS)
            search_folder(search, child.real_path, depth + 1);
    }
}

static void add_owner(Search *search, Str folder)
{

    search->named_folder = S("");
    for (; !search->found; folder = path_parent(folder)) {
        if (has(search, folder, "SKILL.md"))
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
    search->named_folder = folder = manifest_root(inside(search, folder, "plugin.json"));
    bool as_plugin = allows(type, TYPE_PLUGIN) && is_plugin(search, folder);
    if (as_plugin)
        add_plugin_target(search, folder)->is_certain = true;
    if (allows(type, TYPE_SKILL) && has(search, folder, "SKILL.md"))
        add_skill(search, folder);
    bool is_one_thing = search->found > 0;
    bool has_marketplace =
        (as_plugin || allows(type, TYPE_MARKETPLACE)) && add_marketplaces(search, folder);
    bool is_repository = has_marketplace || has(search, folder, ".git");
    if (type == TYPE_ANY && (!is_one_thing || is_repository))
        search_folder(search, folder, 0);
    if (search->folders > MAX_FOLDERS)
        add_problem_at(search, PROBLEM_UNREADABLE, folder,
                       S("it holds more than the limit of 100,000 folders"));
    const Child *skill = skill_file_in(listing(search, folder));
    if (skill)
        search->near_miss = path_join(search->survey->arena, folder, skill->name);
    if (type == TYPE_ANY && !search->found && !skill)
        add_owner(search, folder);
}

static void add_file(Search *search, Str path, TargetType type)
{
    Str name = path_name(path);
    Str root = manifest_root(path);
    bool is_json = str_ends(name, ".json") || str_ends(name, ".jsonc") || str_starts(name, ".");
    if (str_is(name, "SKILL.md") && allows(type, TYPE_SKILL))
        add_skill(search, path_parent(path));
    else if (str_in(name, "plugin.json gemini-extension.json") && allows(type, TYPE_PLUGIN))
        add_plugin_target(search, root)->is_certain |= type == TYPE_PLUGIN;
    else if (type == TYPE_ANY ? str_is(name, "marketplace.json") &&
                                    !(search->is_unchosen && str_eq(root, path_parent(path)))
                              : type == TYPE_MARKETPLACE && is_json)
        add(search, TARGET_MARKETPLACE, path, root);
    else if (allows(type, TYPE_MCP) && (is_json || str_ends(name, ".toml")) &&
             !add_config(search, path, !search->is_unchosen) && type == TYPE_MCP && is_json)
        add(search, TARGET_MCP, path, path_parent(path))->dialect = any_agents_dialect(false);
    if (!search->found && str_eq_nocase(name, S("SKILL.md")) && !str_is(name, "SKILL.md"))
        search->near_miss = path;
    if (!search->found && type == TYPE_ANY)
        add_owner(search, path_parent(path));
}

static Error nothing_found(const Search *search, TargetType type)
{
    static const char *const sought[] = {
        [TYPE_ANY] = ("a SKILL.md, a plugin.json, a .claude-plugin/plugin.json, a marketplace.json "
                      "or an MCP config (such as .mcp.json, or JSON with mcpServers)"),
        [TYPE_PLUGIN] = "a folder with a plugin.json or a .claude-plugin/plugin.json",
        [TYPE_SKILL] = "a SKILL.md, or a folder with one",
        [TYPE_MCP] = "a JSON file, or a TOML file with mcp_servers",
        [TYPE_MARKETPLACE] = "a JSON file, or a folder with a .claude-plugin/marketplace.json",
    };
    Survey *s = search->survey;
    bool has_hint = search->near_miss.len && allows(type, TYPE_SKILL) &&
                    !str_is(path_name(search->near_miss), "SKILL.md");
    return (Error){.cause =
                       fmt(s->arena,
                           has_hint ? "looked for {}; no agent reads {} unless it is named SKILL.md"
                                    : "looked for {}",
                           sought[type], shown(s->disk.loadout, search->near_miss))};
}

Error survey_add(Survey *survey, Str path, TargetType type, bool is_unchosen)
{
    Search search = {survey, path, .is_unchosen = is_unchosen};
    Arena *arena = survey->arena;
    FileKind kind = file_kind(survey->overlay, path);
    if (kind == FILE_MISSING && !file_is_link(survey->overlay, path))
        return (Error){.cause = S("there is no such file or folder")};
    if (kind == FILE_FOLDER)
        add_folder(&search, file_real_path(arena, survey->overlay, path), type);
    else
        add_file(&search,
                 path_join(arena, file_real_path(arena, survey->overlay, path_parent(path)),
                           path_name(path)),
                 type);
    return search.found ? (Error){0} : nothing_found(&search, type);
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
                                .folders = {context->arena, context->overlay}}};
    return survey;
}

Targets survey_targets(const Survey *survey)
{
    return survey->targets;
}
