// Claude Code's special cases: trust, the approval of servers and imports, hooks, and the budget of
// its list of skills.
#include "resolve/agents/claude_code.h"
#include "base/path.h"
#include "model/rules/skills.h"
#include "resolve/hooks.h"

#include <stdlib.h>

static bool project_flag(Resolver *r, Str folder, const char *flag)
{
    const Value *projects = value_get(read_state(r, locate(r, CLAUDE_STATE_FILE)), "projects");
    return value_is_true(value_get(setting_member(r, projects, folder), flag));
}

Str claude_trusted_folder(Resolver *r)
{
    for (Str folder = r->loadout->root; !path_is_root(folder); folder = path_parent(folder))
        if (project_flag(r, folder, "hasTrustDialogAccepted"))
            return folder;
    return S("");
}

static Trust trust(Resolver *r)
{
    return (Trust){.level = claude_trusted_folder(r).len ? TRUST_GIVEN : TRUST_UNSET,
                   .file = locate(r, CLAUDE_STATE_FILE),
                   .fix = fix_advice(S("Start claude in this folder and accept the trust dialog"))};
}

// What a project may add to the agent itself needs its own entry; a parent's will not do.
static TrustLevel trust_in(Resolver *r, Str folder)
{
    return project_flag(r, folder, "hasTrustDialogAccepted") ? TRUST_GIVEN : TRUST_UNSET;
}

static bool is_approved(Resolver *r, Str server)
{
    if (r->trust.level != TRUST_GIVEN)
        return false;
    if (value_is_true(setting_value(r, "enableAllProjectMcpServers")))
        return true;
    Settings lists = find_settings(r, "enabledMcpjsonServers", S(""));
    FOR_EACH (list, lists)
        if (setting_lists(r, list.value, server, MATCH_EXACT))
            return true;
    const Value *state = read_state(r, locate(r, CLAUDE_STATE_FILE));
    const Value *list = setting_look_up(r, state, "projects.$project.enabledMcpjsonServers", S(""));
    return setting_lists(r, list, server, MATCH_EXACT);
}

static bool is_project_file_server(const Item *item)
{
    return item->kind == ITEM_SERVER && !item->plugin && str_is(path_name(item->path), ".mcp.json");
}

static void *index_disabled_plugins(Resolver *r, const void *subject)
{
    const Agent *agent = subject;
    Map *by_folder = NEW(r->arena, Map);
    FOR_EACH (plugin, agent->plugins)
        if (value_is_false(find_setting(r, "enabledPlugins.$name", plugin->id).value))
            *map_slot(r->arena, by_folder, plugin->folder) = plugin;
    return by_folder;
}

// A skill folder that is also a plugin is switched off with it, but outlives a bad manifest.
static void follow_folder_plugin(Resolver *r, Item *item)
{
    const Map *disabled = cached_index(r, r->agent, index_disabled_plugins);
    const Plugin *plugin = map_get(disabled, path_parent(item->path));
    if (plugin)
        item_demote(item, plugin->status);
}

static void judge(Resolver *r, Item *item)
{
    if (item->skill.source == &CLAUDE_PLUGIN_SKILLS)
        claude_name_plugin_skill(r, item);
    else if (item->kind == ITEM_SKILL)
        follow_folder_plugin(r, item);
    else if (item->kind == ITEM_SERVER)
        claude_apply_server_policy(r, item);
    if (item->skill.source && item_is_active(item))
        add_frontmatter_hooks(r, item);
    if (is_project_file_server(item) && item->status.state == STATE_LOADED &&
        !is_approved(r, item->name))
        item->status.reason =
            S("it starts unasked with -p; an interactive session asks for approval first");
}

static int plugin_skills_last(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    return ORDER(a->skill.source == &CLAUDE_PLUGIN_SKILLS,
                 b->skill.source == &CLAUDE_PLUGIN_SKILLS);
}

// It lists every plugin's commands before any plugin's skills.
static void order_and_name_skills(Resolver *r)
{
    SORT(r->agent->skills, plugin_skills_last);
    claude_give_aliases(r);
}

static Str command_line(Resolver *r, const Item *item)
{
    const ServerDefinition *server = &item->server->written;
    Str line = fmt(r->arena, "{}\n{}\n{}", server->url, server->command,
                   strs_join(r->arena, server->args, "\n"));
    if (!item->plugin)
        return line;
    return str_replace(r->arena, line, "${CLAUDE_PLUGIN_ROOT}", item->plugin->folder);
}

static void drop_plugin_servers_set_up_by_hand(Resolver *r)
{
    Map by_hand = {0};
    FOR_EACH (item, r->agent->servers)
        if (!item->plugin && item_is_effective(item))
            *map_slot(r->arena, &by_hand, command_line(r, item)) = item;
    FOR_EACH (item, r->agent->servers) {
        const Item *twin = item->plugin ? map_get(&by_hand, command_line(r, item)) : NULL;
        if (twin)
            item_demote(
                item,
                (Status){.state = STATE_SHADOWED,
                         .reason = fmt(r->arena, "the server {q} in {} has the same command line",
                                       twin->name, shown(r->loadout, twin->path))});
    }
}

static Status admit_import(Resolver *r, const Item *importer, Str path)
{
    if (importer->level != LEVEL_PROJECT || path_within(path, r->loadout->root) ||
        project_flag(r, project_folder(r), "hasClaudeMdExternalIncludesApproved"))
        return (Status){0};
    return (Status){
        .state = STATE_UNTRUSTED,
        .reason =
            fmt(r->arena, "{} imports it from outside the starting folder, which needs approval",
                shown(r->loadout, importer->path)),
        .fix = fix_advice(S("Start claude in this folder and allow external imports")),
    };
}

// The built-in skills keep their text whatever the budget, but the cap cuts it like any other.
static size_t built_in_size(Resolver *r, size_t cap)
{
    static const struct {
        const char *name;
        size_t length;
    } skills[] = {
        {"plugin-authoring", 255},         {"dataviz", 1436},     {"update-config", 690},
        {"keybindings-help", 228},         {"code-review", 1060}, {"simplify", 176},
        {"fewer-permission-prompts", 163}, {"loop", 336},         {"claude-api", 1170},
        {"workflow-authoring", 230},       {"run", 361},
    };
    bool only_first = value_is_true(setting_value(r, "disableBundledSkills")) ||
                      variable_is_on(r, "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS");
    size_t count = only_first ? 1 : COUNT_OF(skills);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += strlen("- : \n") + strlen(skills[i].name) + MIN(skills[i].length, cap);
    // Two built-in commands come last, and are sure only of their names.
    if (!only_first)
        size += strlen("- init\n- security-review\n");
    return size - 1; // No newline ends the list
}

// A share of the model's window, at 3 characters a token for the newer models and 4 for the older.
static void listing_terms(Resolver *r, ListingTerms *terms)
{
    enum { CAP = 1536, LARGE_WINDOW = 1000000, SMALL_WINDOW = 200000 };
    Str model = context_variable(r->context, S("ANTHROPIC_MODEL"));
    if (!model.len)
        model = value_text(setting_value(r, "model"));
    bool is_older = str_has(model, "haiku") || str_has(model, "-4") || str_has(model, "-3");
    bool is_large = (!is_older || str_has(model, "[1m]")) &&
                    !variable_is_on(r, "CLAUDE_CODE_DISABLE_1M_CONTEXT");
    const Value *fraction = setting_value(r, "skillListingBudgetFraction");
    if (value_is_scalar(fraction))
        terms->fraction = strtod(str_c(r->arena, fraction->text), NULL);
    if (!(terms->fraction > 0 && terms->fraction <= 1))
        terms->fraction = 0.01;
    if (!terms->window)
        terms->window = is_large ? LARGE_WINDOW : SMALL_WINDOW;
    double characters_per_token = is_older ? 4 : 3;
    terms->budget = (size_t)((double)terms->window * characters_per_token * terms->fraction);
    terms->cap = count_setting(r, "skillListingMaxDescChars", CAP);
    terms->reserved = built_in_size(r, terms->cap);
    terms->usage = value_get(read_state(r, locate(r, CLAUDE_STATE_FILE)), "skillUsage");
}

const Quirks CLAUDE_CODE_QUIRKS = {
    .listing_terms = listing_terms,
    .trust = trust,
    .trust_in = trust_in,
    .before_contest = order_and_name_skills,
    .add_plugins = claude_add_plugins,
    .add_published = claude_add_published,
    .judge = judge,
    .after_contest = drop_plugin_servers_set_up_by_hand,
    .admit_import = admit_import,
};
