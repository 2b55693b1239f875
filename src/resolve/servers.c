// MCP servers: which files an agent reads, which entries count, and which of them wins a name.
// Entries that it never sees are kept too, as near misses.
#include "model/rules/servers.h"
#include "format/editor.h"
#include "model/rules/skills.h"
#include "resolve/resolver.h"
#include "resolve/server_definition.h"

// The keys under which one agent or another keeps its servers.
#define SERVER_KEYS \
    "mcpServers servers mcp_servers mcp mcp.servers mcp.mcpServers mcpservers mcp-servers"

static void report_invalid(Resolver *r, const Location *location, const Plugin *plugin, Error error)
{
    if (state_is_active(location->status.state))
        add_problem(r, (Problem){.kind = PROBLEM_MCP_CONFIG,
                                 .path = location->path,
                                 .error = error,
                                 .plugin = plugin});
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
    server->merged = with_enabled_key(r, member.value);
    server->written = server->effective = server_define(r->arena, member.key, member.value, rules);
    server->file_in_project =
        location->level == LEVEL_PROJECT && path_in_project(r->loadout, location->path);

    Error error = server_shape_error(r->arena, member.key, member.value, rules);
    if (failed(error)) {
        report_invalid(r, location, plugin, error);
        item_demote(item,
                    (Status){.state = STATE_REJECTED, .reason = error.cause, .line = error.line});
    } else if (rules->url_needs_type && server->written.url.len && !server->written.command.len &&
               !value_get(member.value, "type")) {
        Fix fix = fix_advice(fmt(r->arena, "Add \"type\": \"http\" to {Q} in {}", item->name,
                                 shell_path(r->loadout, location->path)));
        item_demote(item, (Status){.state = STATE_IGNORED,
                                   .cause = CAUSE_INCOMPLETE,
                                   .reason = S("an entry with a URL but no \"type\" is skipped"),
                                   .fix = fix,
                                   .line = member.line});
    }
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
    if (!value_is(servers, VALUE_MAP))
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
        Location wrong = demoted(location, STATE_IGNORED, CAUSE_WRONG_KEY, reason, fix);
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
    if (!value_is_absent(servers) && servers->kind != VALUE_MAP)
        report_invalid(
            r, location, plugin,
            (Error){.cause = fmt(r->arena, "'{}' is {}, not an object",
                                 path_name(str_replace(r->arena, str(file->key), ".", S("/"))),
                                 value_describe(servers)),
                    .line = servers->line});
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

// The fix gets no shell command, which would quote a line that may hold a credential.
static void attach_type_edit(Resolver *r, Item *item, const Config *config)
{
    if (plugin_is_stored(item->plugin) || !may_edit(r, config->text))
        return;
    Span entry = item->server->entry->span;
    Editor *editor = editor_open(r->arena, span_text(config->text, entry), EDITOR_JSON);
    editor_set(editor, KEY_PATH("type"), value_string(r->arena, S("http")));
    Splices splices = {0};
    if (failed(editor_splices(editor, &splices)))
        return;
    for (size_t i = 0; i < splices.len; i++) {
        splices.at[i].span.start += entry.start;
        splices.at[i].span.end += entry.start;
    }
    Edit edit = edit_splices(r->arena, item->path, config->text, splices);
    item->status.fix = fix_described(r->context, item->status.fix.text, edit);
    item->status.fix.command = S("");
}

void add_server_file(Resolver *r, const ServerFile *file, const Location *location,
                     const Plugin *plugin)
{
    const Config *config = read_config(r, location->path, file->syntax);
    Location here = *location;
    if (failed(config->error)) {
        report_invalid(r, location, plugin, config->error);
        Str reason =
            fmt(r->arena, "the file is not read ({})", error_text(r->arena, config->error));
        here =
            demoted(location, STATE_REJECTED, CAUSE_UNREADABLE, reason,
                    fix_advice(fmt(r->arena, "Repair {}", shell_path(r->loadout, location->path))));
    }
    size_t first = r->agent->servers.len;
    if (config->meant)
        add_from_root(r, file, config->meant, &here, plugin);
    for (size_t i = first; i < r->agent->servers.len; i++) {
        Item *item = r->agent->servers.at[i];
        item->server->config = config;
        // So far, the only field that can have been found missing is the type.
        if (item->status.cause == CAUSE_INCOMPLETE && config->root)
            attach_type_edit(r, item, config);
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
        void **below = map_slot(r->arena, &merged, item->name);
        Server *server = item->server;
        server->is_merged =
            *below && (rules->merges || (rules->adjusts && !looks_like_server(server->entry)));
        if (server->is_merged) {
            server->merged = value_merge(r->arena, *below, server->merged);
            server->effective = server_define(r->arena, item->name, server->merged, rules);
        }
        *below = (void *)server->merged;
    }
}

static const Member *key_that_turns_off(const Value *entry, const char *keys)
{
    FOR_EACH_FIELD (key, str(keys), ' ') {
        const Member *member = value_member(entry, key);
        if (!member)
            continue;
        if (str_is(key, "enabled") ? value_is_false(member->value) : value_is_true(member->value))
            return member;
    }
    return NULL;
}

// An entry that is off still takes its name, so the weaker ones do not run in its place.
static void apply_entry_switch(Resolver *r, Item *item)
{
    const McpRules *rules = r->harness->mcp;
    Server *server = item->server;
    if (!item_is_active(item))
        return;
    const Member *off = key_that_turns_off(server->merged, rules->off_key);
    if (off) {
        bool by_synonym = rules->takes_disabled && key_that_turns_off(server->entry, "disabled");
        item_turn_off(r, item, STATE_DISABLED, by_synonym ? S("disabled") : off->key, item->path);
        return;
    }
    server->useless_switch = key_that_turns_off(server->entry, rules->useless_keys);
    if (server->effective.command.len || server->effective.url.len)
        return;
    Fix fix = fix_advice(fmt(r->arena, "Give {Q} a command or a URL in {}", item->name,
                             shell_path(r->loadout, item->path)));
    // Plugins ship "url": "" for a server that each user is to fill in.
    bool is_blank = item->plugin && value_is(value_get(server->entry, "url"), VALUE_STRING);
    item_demote(item, (Status){.state = STATE_IGNORED,
                               .cause = is_blank ? CAUSE_INTENDED : CAUSE_INCOMPLETE,
                               .reason = S("an entry needs a command or a URL"),
                               .fix = fix,
                               .line = item->line});
}

void judge_server_entries(Resolver *r, bool runs_here)
{
    FOR_EACH (item, r->agent->servers) {
        apply_entry_switch(r, item);
        item->server->command_missing =
            runs_here && item_is_active(item) &&
            server_command_is_missing(r->context, &item->server->effective);
    }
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

void resolve_servers(Resolver *r)
{
    add_table_files(r);
    merge_entries(r);
    Items strongest_first = {0};
    for (size_t i = r->agent->servers.len; i > 0; i--) {
        Item *item = r->agent->servers.at[i - 1];
        apply_switches(r, item);
        PUSH(r->arena, strongest_first, item);
    }
    if (r->harness->mcp->plugin_rank != PLUGINS_LOSE)
        SORT(strongest_first, by_plugin_rank);
    contest_names(r, strongest_first, FIRST_WINS);
    judge_server_entries(r, true);
}
