#include "resolve/agents/claude_code.h"

#include <stdlib.h>

static bool project_flag(Resolver *r, Str folder, const char *flag)
{
    const Value *projects = value_get(read_state(r, locate(r, CLAUDE_STATE_FILE)), "projects");
    return value_is_true(value_get(value_key(projects, folder), flag));
}

Str claude_trusted_folder(Resolver *r)
{
    for (Str folder = r->loadout->root; folder.len > 1; folder = path_parent(folder))
        if (project_flag(r, folder, "hasTrustDialogAccepted"))
            return folder;
    return S("");
}

static Trust trust(Resolver *r)
{
    return (Trust){claude_trusted_folder(r).len ? TRUST_GIVEN : TRUST_UNSET,
                   locate(r, CLAUDE_STATE_FILE),
                   prose(S("Start claude in this folder and accept the trust dialog"))};
}

// What a project may add to the agent itself needs its own entry; a parent's will not do.
static TrustLevel trust_in(Resolver *r, Str folder)
{
    return project_flag(r, folder, "hasTrustDialogAccepted") ? TRUST_GIVEN : TRUST_UNSET;
}

static bool is_approved(Resolver *r, Str server)
{
    Strs approved = {0};
    Settings lists = find_settings(r, "enabledMcpjsonServers", S(""));
    const Value *state = read_state(r, locate(r, CLAUDE_STATE_FILE));
    PUSH(r->arena, lists,
         (Setting){
             .value = setting_look_up(r, state, "projects.$project.enabledMcpjsonServers", S(""))});
    FOR_EACH (list, lists)
        FOR_EACH (name, value_items(list.value))
            PUSH(r->arena, approved, value_text(name));
    return r->trust.level == TRUST_GIVEN &&
           (strs_have(approved, server) ||
            value_is_true(find_setting(r, "enableAllProjectMcpServers", S("")).value));
}

static bool is_project_file_server(const Item *item)
{
    return item->kind == ITEM_SERVER && !item->plugin && str_is(path_name(item->path), ".mcp.json");
}

// A skill folder that is also a plugin is switched off with it, but outlives a bad manifest.
static void follow_folder_plugin(Resolver *r, Item *item)
{
    FOR_EACH (plugin, r->agent->plugins)
        if (str_eq(plugin->folder, path_parent(item->path)) &&
            value_is_false(find_setting(r, "enabledPlugins.$name", plugin->id).value))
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
        add_hooks(r, value_get(item->asset->document.fields, "hooks"),
                  &(Location){.path = item->path, .level = item->level}, item->plugin);
    if (is_project_file_server(item) && item->status.state == STATE_LOADED &&
        !is_approved(r, item->name))
        item->status.reason =
            S("it starts unasked with -p; an interactive session asks for approval first");
}

static Str command_line(Resolver *r, const Item *item)
{
    const ServerDefinition *server = &item->server->written;
    Str line = fmt(r->arena, "{}\n{}\n{}", server->url, server->command,
                   strs_join(r->arena, server->args, "\n"));
    return item->plugin ? str_replace(r->arena, line, "${CLAUDE_PLUGIN_ROOT}", item->plugin->folder)
                        : line;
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
        .fix = prose(S("Start claude in this folder and allow external imports")),
    };
}

static void add_hooks_and_plugins(Resolver *r)
{
    Settings hooks = find_settings(r, "hooks", S(""));
    FOR_EACH (found, hooks)
        add_hooks(r, found.value, &(Location){.path = found.file, .level = found.level}, NULL);
    claude_add_plugins(r);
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
    bool only_first = value_is_true(find_setting(r, "disableBundledSkills", S("")).value) ||
                      variable_is_on(r, "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS");
    size_t size = 0;
    for (size_t i = 0; i < (only_first ? 1 : COUNT_OF(skills)); i++)
        size += strlen("- : \n") + strlen(skills[i].name) + MIN(skills[i].length, cap);
    // Two built-in commands come last, and are sure only of their names. No newline ends the list.
    return size + (only_first ? 0 : strlen("- init\n- security-review\n")) - 1;
}

// A share of the model's window, at 3 characters a token for the newer models and 4 for the older.
static void listing_terms(Resolver *r, ListingTerms *terms)
{
    enum { CAP = 1536, LARGE_WINDOW = 1000000, SMALL_WINDOW = 200000 };
    Str model = context_variable(r->context, S("ANTHROPIC_MODEL"));
    model = model.len ? model : value_text(find_setting(r, "model", S("")).value);
    bool is_older = str_has(model, "haiku") || str_has(model, "-4") || str_has(model, "-3");
    bool is_large = (!is_older || str_has(model, "[1m]")) &&
                    !variable_is_on(r, "CLAUDE_CODE_DISABLE_1M_CONTEXT");
    const Value *fraction = find_setting(r, "skillListingBudgetFraction", S("")).value;
    terms->fraction = value_is_scalar(fraction) ? strtod(str_c(r->arena, fraction->text), NULL) : 0;
    terms->fraction = terms->fraction > 0 && terms->fraction <= 1 ? terms->fraction : 0.01;
    terms->window = terms->window ? terms->window : is_large ? LARGE_WINDOW : SMALL_WINDOW;
    terms->budget = (size_t)((double)terms->window * (is_older ? 4 : 3) * terms->fraction);
    terms->cap = count_setting(r, "skillListingMaxDescChars", CAP);
    terms->reserved = built_in_size(r, terms->cap);
    terms->usage = value_get(read_state(r, locate(r, "~/.claude.json")), "skillUsage");
}

const Quirks CLAUDE_CODE_QUIRKS = {
    .listing_terms = listing_terms,
    .trust = trust,
    .trust_in = trust_in,
    .before_contest = claude_give_aliases,
    .add_plugins = add_hooks_and_plugins,
    .judge = judge,
    .after_contest = drop_plugin_servers_set_up_by_hand,
    .admit_import = admit_import,
};
