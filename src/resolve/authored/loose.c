// Subagents, commands, rules, hooks and settings that lie neither in a plugin nor where an agent
// reads them, as in a collection for others to copy from. Each is read as if it were in its usual
// place, by the agent whose kind of name it has.
#include "model/rules/hooks.h"
#include "model/rules/instructions.h"
#include "model/rules/subagents.h"
#include "resolve/agents/plugins.h"
#include "resolve/authored/survey.h"
#include "resolve/hook_entries.h"
#include "resolve/hooks.h"
#include "resolve/instructions.h"
#include "resolve/single_files.h"

enum { LONGEST_FRONTMATTER = 64 * 1024 };

typedef struct {
    TargetType type;
    const char *ending;
    const char *folders; // In which such a name means that type; NULL for any
    const char *keys;    // That it must all have, if nobody chose it
    const char *harness;
} LooseName;

// The first row that fits holds.
static const LooseName LOOSE_NAMES[] = {
    {.type = TYPE_SUBAGENT, .ending = ".agent.md", .harness = "copilot"},
    {.type = TYPE_COMMAND, .ending = ".prompt.md", .harness = "vscode"},
    {.type = TYPE_RULE, .ending = ".instructions.md", .harness = "copilot"},
    {.type = TYPE_RULE, .ending = ".mdc", .folders = "rules", .harness = "cursor"},
    {.type = TYPE_SUBAGENT,
     .ending = ".md",
     .folders = "agents subagents",
     .keys = "name description",
     .harness = "claude-code"},
    {.type = TYPE_SUBAGENT,
     .ending = ".toml",
     .folders = "agents subagents",
     .keys = "developer_instructions",
     .harness = "codex"},
    {.type = TYPE_COMMAND,
     .ending = ".md",
     .folders = "commands",
     .keys = "description",
     .harness = "claude-code"},
    {.type = TYPE_COMMAND,
     .ending = ".toml",
     .folders = "commands",
     .keys = "prompt",
     .harness = "gemini-cli"},
    {.type = TYPE_RULE,
     .ending = ".md",
     .folders = "rules",
     .keys = "paths",
     .harness = "claude-code"},
    {0},
};

typedef struct {
    const Harness *harness; // NULL if the file is nothing of the sort
    ItemKind kind;
} LooseRole;

static ItemKind kind_of_type(TargetType type)
{
    if (type == TYPE_SUBAGENT)
        return ITEM_SUBAGENT;
    return type == TYPE_COMMAND ? ITEM_COMMAND : ITEM_INSTRUCTION;
}

static bool has_key_line(Str block, Str key)
{
    FOR_EACH_FIELD (line, block, '\n')
        if (str_eq(str_take(line, str_span_not(line, ":= ")), key))
            return true;
    return false;
}

// By lines, since broken frontmatter is worth linting too. A page of a manual has a title.
static bool has_keys(Survey *s, Str path, const char *keys)
{
    Arena scratch = {0};
    Str text = file_read_start(&scratch, s->overlay, path, LONGEST_FRONTMATTER).bytes;
    if (!str_ends(path, ".toml"))
        text = document_parse(&scratch, text).block;
    bool has_all = !has_key_line(text, S("title"));
    FOR_EACH_FIELD (key, str(keys), ' ')
        has_all = has_all && has_key_line(text, key);
    arena_free(&scratch);
    return has_all;
}

// Collections sort their files into subfolders.
static bool is_in_folder(Str path, const char *folders)
{
    Str folder = path_parent(path);
    return str_in(path_name(folder), folders) || str_in(path_name(path_parent(folder)), folders);
}

static bool fits_unasked(Survey *s, const LooseName *row, Str path, bool is_chosen)
{
    if (!row->folders || (is_chosen && !row->keys))
        return true;
    if (!is_in_folder(path, row->folders) || is_named_as_a_document(path))
        return false;
    bool is_directly_in = str_in(path_name(path_parent(path)), row->folders);
    return !row->keys || (is_chosen && is_directly_in) || has_keys(s, path, row->keys);
}

// Each event that the agent knows counts most. Those that take a hook without a group around it
// also number their files' versions.
static size_t likeness_of_hooks(const Harness *harness, const Value *root)
{
    bool has_version = value_get(root, "version");
    size_t score =
        1 + (size_t)harness->was_run + (harness->hooks->takes_lone_handlers == has_version ? 2 : 0);
    FOR_EACH (event, value_members(value_get(root, "hooks")))
        score += hook_event(harness->hooks, event.key) ? 4 : 0;
    return score;
}

static const Harness *reader_of_hooks(const Value *root)
{
    const Harness *best = NULL;
    size_t best_score = 0;
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        size_t score = harness->hooks ? likeness_of_hooks(harness, root) : 0;
        if (score > best_score) {
            best = harness;
            best_score = score;
        }
    }
    return best;
}

// Other programs have files of hooks too.
static bool has_agents_hooks(const Value *root)
{
    const HookRules *rules = reader_of_hooks(root)->hooks;
    FOR_EACH (event, value_members(value_get(root, "hooks"))) {
        Values groups = value_items(event.value);
        if (hook_event(rules, event.key) || (groups.len && value_get(groups.at[0], "hooks")))
            return true;
    }
    return false;
}

static LooseRole role_of_json(Survey *s, Str path, TargetType type, bool is_chosen)
{
    Str name = path_name(path);
    bool is_hooks = type == TYPE_HOOKS || (type == TYPE_ANY && str_is(name, "hooks.json"));
    bool is_settings = type == TYPE_SETTINGS || (type == TYPE_ANY && is_chosen &&
                                                 str_in(name, "settings.json settings.local.json"));
    if (!is_hooks && !is_settings)
        return (LooseRole){0};
    const Value *root = config_read(s->arena, s->overlay, path, SYNTAX_JSONC).meant;
    if (is_hooks && (is_chosen || has_agents_hooks(root)))
        return (LooseRole){.harness = reader_of_hooks(root), .kind = ITEM_HOOK};
    bool looks_like_settings = value_get(root, "permissions") ||
                               value_get(root, "enabledPlugins") || has_agents_hooks(root);
    if (is_settings && (type == TYPE_SETTINGS || looks_like_settings))
        return (LooseRole){.harness = harness_find(S("claude-code")), .kind = ITEM_SETTINGS};
    return (LooseRole){0};
}

static LooseRole loose_role(Survey *survey, Str path, TargetType type, bool is_chosen)
{
    if (str_ends(path, ".json"))
        return role_of_json(survey, path, type, is_chosen);
    FOR_ROWS (row, LOOSE_NAMES, ending) {
        if (!str_ends(path, row->ending))
            continue;
        if (type == row->type || (type == TYPE_ANY && fits_unasked(survey, row, path, is_chosen)))
            return (LooseRole){.harness = harness_find(str(row->harness)),
                               .kind = kind_of_type(row->type)};
    }
    return (LooseRole){0};
}

void add_loose_target(Search *search, Str path, TargetType type, bool is_chosen)
{
    LooseRole role = loose_role(search->survey, path, type, is_chosen);
    if (!role.harness)
        return;
    Target *target = add_target(search, TARGET_LOOSE, path, path_parent(path));
    target->reader = role.harness;
    target->loose_kind = role.kind;
    search->found_loose++;
}

static const Source *usual_source_of(const Source *sources, ItemKind kind)
{
    FOR_ROWS (source, sources, place.paths)
        if (source->kind == kind)
            return source;
    return NULL;
}

static const InstructionFile *usual_rule(const Harness *harness)
{
    FOR_ROWS (file, harness->instructions, place.paths)
        if (file->scoping.paths_key)
            return file;
    return NULL;
}

// Such a file mostly belongs to a plugin that has no manifest, and names its scripts from there.
static void add_loose_hooks(Resolver *r, Str path)
{
    Str folder = path_parent(path);
    if (str_is(path_name(folder), "hooks"))
        folder = path_parent(folder);
    const Plugin *plugin = add_plugin(r, (Plugin){.id = path_name(folder),
                                                  .name = path_name(folder),
                                                  .folder = folder,
                                                  .level = LEVEL_PROJECT,
                                                  .is_authored = true});
    add_plugin_hooks(r, plugin, value_string(r->arena, path_below(path, folder)), S(""));
}

void add_loose_file(Resolver *r, ItemKind kind, Str path)
{
    const Harness *harness = r->harness;
    Location location = {.path = path, .level = LEVEL_PROJECT, .from_pattern = true};
    switch (kind) {
    case ITEM_SUBAGENT:
        walk_single_file(r, usual_source_of(harness->subagents->sources, kind), &location);
        break;
    case ITEM_COMMAND:
        walk_single_file(r, usual_source_of(harness->sources, kind), &location);
        break;
    case ITEM_INSTRUCTION:
        add_instruction_file(r, usual_rule(harness), &location, NULL);
        break;
    case ITEM_HOOK:
        add_loose_hooks(r, path);
        break;
    default:
        add_settings_file(r, harness->settings, &location);
        add_settings_hooks(r);
    }
}
