// MCP servers: which files an agent reads, which entries count, and which of them wins a name.
// Entries that it never sees are kept too, as near misses.
#include "model/rules/servers.h"
#include "model/rules/skills.h"
#include "resolve/server_definition.h"
#include "resolve/server_faults.h"
#include "resolve/settings.h"
#include "resolve/switches.h"

// The keys under which one agent or another keeps its servers.
#define SERVER_KEYS \
    "mcpServers servers mcp_servers mcp mcp.servers mcp.mcpServers mcpservers mcp-servers"

static Consequence cost_of_bad_file(const Resolver *r, const Plugin *plugin)
{
    const EntryRules *rules = r->harness->mcp->entries;
    return rules && rules->is_fatal && !plugin ? LOSES_START : LOSES_FILE;
}

// A file that loadout cannot open, or that is past one of its limits, may be fine for the agent.
static void report_unparsed(Resolver *r, DataFile file)
{
    Error error = file.config->error;
    if (!file.config->text.ptr || error.kind == ERROR_LIMIT)
        add_problem(r, (Problem){.kind = PROBLEM_MCP_CONFIG,
                                 .path = file.path,
                                 .error = error,
                                 .plugin = file.plugin});
    else if (!syntax_is_reported(r, file.path))
        add_syntax_fault(r, FAULT_SERVER_CONFIG, file, cost_of_bad_file(r, file.plugin));
}

static void validate_server_map(Resolver *r, DataFile file, const Value *servers, KeyPath at)
{
    Consequence loses = cost_of_bad_file(r, file.plugin);
    Shape shape = AN_OBJECT;
    if (loses == LOSES_START)
        shape.others = &AN_OBJECT;
    validate(r, (Validation){.kind = FAULT_SERVER_CONFIG,
                             .file = file,
                             .value = servers,
                             .at = at,
                             .shape = &shape,
                             .loses = loses});
}

static Location demoted(const Location *location, State state, Cause cause, Str reason, Fix fix)
{
    Location result = *location;
    if (state_is_better(location->status.state, state))
        result.status = (Status){.state = state, .cause = cause, .reason = reason, .fix = fix};
    return result;
}

static const Value *with_enabled_key(Resolver *r, const Value *entry)
{
    const Value *disabled = value_get(entry, "disabled");
    if (!r->harness->mcp->takes_disabled || !value_is(disabled, VALUE_BOOL) ||
        value_get(entry, "enabled"))
        return entry;
    Value *copy = value_copy(r->arena, entry);
    value_put(r->arena, copy, "enabled", value_bool(r->arena, value_is_false(disabled)));
    return copy;
}

static Item *add_server(Resolver *r, Member member, const Location *location, const Plugin *plugin)
{
    const McpRules *rules = r->harness->mcp;
    Item *item = add_item(r, ITEM_SERVER, location, plugin);
    item->name = member.key;
    item->line = member.line;
    Server *server = item->server = NEW(r->arena, Server);
    server->entry = member.value;
    server->at = key_path_with(r->arena, KEY_PATH("mcpServers"), fmt_str(member.key));
    server->merged = with_enabled_key(r, member.value);
    server->written = server->effective = server_define(r->arena, member.key, member.value, rules);
    server->file_in_project =
        location->level == LEVEL_PROJECT && path_in_project(r->loadout, location->path);
    return item;
}

static void add_discarded(Resolver *r, Member server, Member key, const Value *parent,
                          const Location *location)
{
    size_t later = value_member(parent, key.key)->line;
    Str reason =
        fmt(r->arena, "the key '{}' on line {} is given again on line {}, and only the last counts",
            key.key, key.line, later);
    Fix fix = fix_advice(fmt(r->arena, "Merge the entries at lines {} and {} of {}", key.line,
                             later, shell_path(r->loadout, location->path)));
    Location lost = demoted(location, STATE_IGNORED, CAUSE_REPEATED_KEY, reason, fix);
    lost.status.line = key.line;
    if (server.value->kind == VALUE_MAP)
        add_server(r, server, &lost, NULL)->server->replaced_at = later;
}

void add_server_map(Resolver *r, const Value *servers, const Location *location,
                    const Plugin *plugin)
{
    if (!servers || servers->kind != VALUE_MAP)
        return;
    FOR_EACH (member, servers->members)
        if (member.value->kind == VALUE_MAP)
            add_server(r, member, location, plugin);
    FOR_EACH (member, servers->lost)
        if (!plugin_is_stored(plugin))
            add_discarded(r, member, member, servers, location);
}

static void add_lookalikes(Resolver *r, const Value *map, const Location *location)
{
    FOR_EACH (member, value_members(map))
        if (looks_like_server(member.value))
            add_server(r, member, location, NULL);
}

static void add_under_wrong_keys(Resolver *r, const ServerFile *file, const Value *root,
                                 const Location *location)
{
    Str path = shell_path(r->loadout, location->path);
    Fix fix = fix_advice(fmt(r->arena, "Put the servers under the key {Q} in {}", file->key, path));
    FOR_EACH_FIELD (key, S(SERVER_KEYS), ' ') {
        const Value *map = str_is(key, file->key) ? NULL : value_get(root, str_c(r->arena, key));
        if (!map)
            continue;
        Str reason = fmt(r->arena, "the key is '{}', and only '{}' is read", key, file->key);
        DataFile data = {.path = location->path,
                         .level = location->level,
                         .config = read_config(r, location->path, file->syntax)};
        // Entries in another dialect need more than a new key.
        Fix rename =
            r->harness->mcp->command_is_list
                ? fix
                : fix_certain(move_key_fix(r, data, KEY_PATH(key), KEY_PATH(file->key), fix.text));
        Location wrong = demoted(location, STATE_IGNORED, CAUSE_WRONG_KEY, reason, rename);
        add_lookalikes(r, map, &wrong);
    }
    // In a general settings file, a top-level map with a command is some other setting.
    if (!file->may_be_bare && str_has(path_name(location->path), "mcp")) {
        Location bare = demoted(location, STATE_IGNORED, CAUSE_WRONG_KEY,
                                fmt(r->arena, "the '{}' wrapper is missing", file->key), fix);
        add_lookalikes(r, root, &bare);
    }
}

static void add_from_root(Resolver *r, const ServerFile *file, const Value *root,
                          const Location *location, const Plugin *plugin)
{
    const Value *servers = setting_look_up(r, root, file->key, S(""));
    if (servers || !file->may_be_bare)
        add_server_map(r, servers, location, plugin);
    else
        FOR_EACH (member, root->members)
            if (looks_like_server(member.value))
                add_server(r, member, location, plugin);
    if (plugin_is_stored(plugin) || str_has(str(file->key), "$project"))
        return;
    FOR_EACH (key, root->lost)
        if (str_is(key.key, file->key))
            FOR_EACH (server, key.value->members)
                add_discarded(r, server, key, root, location);
    add_under_wrong_keys(r, file, root, location);
}

static KeyPath path_of_servers(Resolver *r, const ServerFile *file)
{
    KeyPath at = {0};
    FOR_EACH_FIELD (key, str(file->key), '.')
        PUSH(r->arena, at, fmt_str(with_project_key(r, key)));
    return at;
}

// What the entries of a file inherit. Those of an agent that cannot start are as once mended.
static Location inside_file(Resolver *r, const Location *location, const Config *config)
{
    const Item *settings = settings_item(r, location->path);
    if (settings && agent_start_fault(r->agent))
        return *location;
    if (settings && settings->status.state == STATE_REJECTED)
        return demoted(location, STATE_REJECTED, CAUSE_FAULT, settings->status.reason,
                       settings->status.fix);
    if (!failed(config->error))
        return *location;
    Str reason = fmt(r->arena, "the file is not read ({})", error_text(r->arena, config->error));
    Fix fix = fix_advice(fmt(r->arena, "Repair {}", shell_path(r->loadout, location->path)));
    return demoted(location, STATE_REJECTED, CAUSE_UNREADABLE, reason, fix);
}

void add_server_file(Resolver *r, const ServerFile *file, const Location *location,
                     const Plugin *plugin)
{
    const Config *config = read_config(r, location->path, file->syntax);
    DataFile data = {
        .path = location->path, .level = location->level, .plugin = plugin, .config = config};
    const Value *servers = setting_look_up(r, config->meant, file->key, S(""));
    KeyPath at = servers ? path_of_servers(r, file) : (KeyPath){0};
    if (state_is_active(location->status.state) && failed(config->error))
        report_unparsed(r, data);
    else if (state_is_active(location->status.state) && !value_is_absent(servers))
        validate_server_map(r, data, servers, at);
    Location here = inside_file(r, location, config);
    size_t first = r->agent->servers.len;
    if (config->meant)
        add_from_root(r, file, config->meant, &here, plugin);
    for (size_t i = first; i < r->agent->servers.len; i++) {
        Item *item = r->agent->servers.at[i];
        item->server->config = config;
        item->server->at = key_path_with(r->arena, at, fmt_str(item->name));
        if (str_has(str(file->key), "$project"))
            item->level = LEVEL_PROJECT;
    }
}

void add_mistaken_server_file(Resolver *r, const ServerFile *file, const Location *location)
{
    const Value *root = read_config(r, location->path, file->syntax)->meant;
    Str reason = fmt(r->arena, "{} does not look for servers in this file", r->harness->name);
    Fix fix = fix_advice(fmt(r->arena, "Move the servers from {} to {}",
                             shell_path(r->loadout, location->path), r->harness->mcp->advice));
    Location wrong = demoted(location, STATE_IGNORED, CAUSE_WRONG_FILE, reason, fix);
    FOR_EACH_FIELD (key, S(SERVER_KEYS), ' ')
        add_lookalikes(r, value_get(root, str_c(r->arena, key)), &wrong);
    if (str_has(path_name(location->path), "mcp"))
        add_lookalikes(r, root, &wrong);
}

static void replace_all(Resolver *r, Str exclusive_file)
{
    Str reason = fmt(r->arena, "{} replaces every other server", shown(r->loadout, exclusive_file));
    FOR_EACH (item, r->agent->servers)
        item_demote(item, (Status){.state = STATE_DISABLED, .reason = reason});
}

static void add_table_files(Resolver *r)
{
    // In the home folder, a project's right file can be the user's wrong one.
    Map met = {0};
    FOR_ROWS (file, r->harness->mcp->files, place.paths) {
        if (r->loadout->without_project && str_has(str(file->key), "$project"))
            continue;
        Locations locations = find_locations(r, &file->place);
        FOR_EACH (location, locations) {
            if (file->exclusive)
                replace_all(r, location.path);
            map_add(r->arena, &met, location.path);
            add_server_file(r, file, &location, NULL);
        }
    }
    FOR_ROWS (file, r->harness->mcp->mistaken, place.paths) {
        Locations locations = find_locations(r, &file->place);
        FOR_EACH (location, locations)
            if (map_add(r->arena, &met, location.path))
                add_mistaken_server_file(r, file, &location);
    }
}

// Each entry gets what the weaker entries of its name add to it.
static void merge_entries(Resolver *r)
{
    const McpRules *rules = r->harness->mcp;
    Map merged = {0};
    FOR_EACH (item, r->agent->servers) {
        if (!item_is_active(item) || item->plugin)
            continue;
        Server **below = (Server **)map_slot(r->arena, &merged, item->name);
        Server *server = item->server;
        server->is_merged =
            *below && (rules->merges || (rules->adjusts && !looks_like_server(server->entry)));
        if (server->is_merged) {
            server->merged = value_merge(r->arena, (*below)->merged, server->merged);
            (*below)->is_merged_over = true;
            server->effective = server_define(r->arena, item->name, server->merged, rules);
        }
        *below = server;
    }
}

// An entry that is off still takes its name, so the weaker ones do not run in its place.
static void apply_entry_switch(Resolver *r, Item *item)
{
    const McpRules *rules = r->harness->mcp;
    Server *server = item->server;
    if (!item_is_active(item))
        return;
    const Member *off = server_off_key(server->merged, rules->off_key);
    if (off) {
        bool by_synonym = rules->takes_disabled && server_off_key(server->entry, "disabled");
        item_turn_off(r, item, STATE_DISABLED, by_synonym ? S("disabled") : off->key, item->path);
        return;
    }
    server->useless_switch = server_off_key(server->entry, rules->useless_keys);
    if (server->useless_switch)
        server->off = switch_off_fix(r, switchable_item(item));
}

static void validate_entries(Resolver *r)
{
    FOR_EACH (item, r->agent->servers)
        if (item_is_active(item) && !item->server->is_portable)
            validate_server_entry(r, item);
}

// Two names can differ only in characters that the agent replaces in its tools' names.
static void judge_tool_prefix(Resolver *r, const Item *item, Map *by_prefix)
{
    const EntryRules *rules = entry_rules(item);
    if (!rules->replaced_in_names)
        return;
    Str prefix = str_swap(r->arena, item->name, rules->replaced_in_names, rules->replacement);
    const Item **first = (const Item **)map_slot(r->arena, by_prefix, prefix);
    if (!*first)
        *first = item;
    if (str_eq((*first)->name, item->name))
        return;
    Str cause = fmt(r->arena, "the servers '{}' and '{}' both become '{}' in tools' names",
                    (*first)->name, item->name, prefix);
    add_server_fault(r, item, key_path_with(r->arena, item->server->at, fmt_str(prefix)),
                     (Fault){.kind = FAULT_SERVER_ENTRY,
                             .loses = LOSES_VALUE,
                             .cause = cause,
                             .effect = S("offers only one of any two tools that they name alike"),
                             .fix = fix_advice(S("Rename one of them"))});
}

static void judge_those_that_start(Resolver *r, bool runs_here)
{
    Map by_prefix = {0};
    FOR_EACH (item, r->agent->servers) {
        Server *server = item->server;
        apply_entry_switch(r, item);
        if (!item_is_active(item))
            continue;
        server->command_missing = runs_here &&
                                  server_command_is_missing(r->context, &server->effective) &&
                                  !starts_only_on_windows(r, item);
        if (server->is_portable || server->fault)
            continue;
        judge_server_values(r, item);
        judge_server_on_windows(r, item);
        judge_tool_prefix(r, item, &by_prefix);
    }
}

void judge_server_entries(Resolver *r, bool runs_here)
{
    validate_entries(r);
    judge_those_that_start(r, runs_here);
}

static int by_plugin_rank(const void *left, const void *right)
{
    const Item *a = *(Item *const *)left;
    const Item *b = *(Item *const *)right;
    if (a->agent->harness->mcp->plugin_rank == PLUGINS_WIN)
        return ORDER(!a->plugin, !b->plugin);
    if (!a->plugin || !b->plugin)
        return ORDER(!b->plugin, !a->plugin);
    return str_cmp(a->plugin->id, b->plugin->id);
}

static Members variables_of_settings(Resolver *r)
{
    const EntryRules *rules = r->harness->mcp->entries;
    Str key = rules ? str(rules->variables_setting) : S("");
    Members variables = {0};
    if (!r->agent->servers.len || !str_eat_end(&key, ".$name"))
        return variables;
    Settings layers = find_settings(r, str_c(r->arena, key), S(""));
    for (size_t i = layers.len; i > 0; i--)
        FOR_EACH (variable, value_members(layers.at[i - 1].value))
            if (value_is_scalar(variable.value))
                PUSH(r->arena, variables, variable);
    return variables;
}

void resolve_servers(Resolver *r)
{
    add_table_files(r);
    merge_entries(r);
    validate_entries(r);
    Members variables = variables_of_settings(r);
    Items strongest_first = {0};
    for (size_t i = r->agent->servers.len; i > 0; i--) {
        Item *item = r->agent->servers.at[i - 1];
        item->server->agent_variables = variables;
        apply_switches(r, item);
        PUSH(r->arena, strongest_first, item);
    }
    if (r->harness->mcp->plugin_rank != PLUGINS_LOSE)
        SORT(strongest_first, by_plugin_rank);
    contest_names(r, strongest_first, FIRST_WINS);
    judge_those_that_start(r, true);
}
