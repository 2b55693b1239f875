// Holds one MCP server entry to its agent's dialect. The questions go from the coarsest to the
// finest, and the first fault that loses the entry ends them, so that one cause is told once.
#include "model/rules/launches.h"
#include "resolve/server_definition.h"
#include "resolve/server_faults.h"
#include "resolve/settings.h"
#include "secret/secret.h"

// The names that one agent or another has for a transport.
#define KNOWN_TYPES "stdio local remote http streamable-http streamable_http streamablehttp"

typedef struct {
    Resolver *r;
    Item *item;
    const Server *server;
    const EntryRules *rules;
    const Transport *transport;
    Consequence loses; // By an invalid entry
    Str file;          // As a shell word
} Entry;

const EntryRules *entry_rules(const Item *server)
{
    static const EntryRules unknown = {0};
    const EntryRules *rules = server->agent->harness->mcp->entries;
    // An agent that is fatally strict with its own settings reads plugins by other rules.
    return !rules || (rules->is_fatal && server->plugin) ? &unknown : rules;
}

const LaunchRules *launch_rules(const Item *server)
{
    const LaunchRules *rules = server->agent->harness->mcp->launch;
    return rules ? rules : &USUAL_LAUNCH;
}

const Fault *add_server_fault(Resolver *r, const Item *item, KeyPath at, Fault fault)
{
    fault.item = item;
    fault.path = item->path;
    fault.subject = key_path_text(r->arena, at);
    if (!fault.line)
        fault.line = item->line;
    if (fault.loses == LOSES_ENTRY && !fault.effect.len)
        fault.effect = S("drops the server");
    return add_fault(r, fault);
}

static KeyPath path_of(const Entry *e, Str key)
{
    return key_path_with(e->r->arena, e->server->at, fmt_str(key));
}

static const Fault *validate_with(const Entry *e, FaultKind kind, const Shape *shape)
{
    return validate(e->r, (Validation){.kind = kind,
                                       .ignored_kind = FAULT_SERVER_KEY,
                                       .file = item_file(e->item),
                                       .value = e->server->entry,
                                       .at = e->server->at,
                                       .shape = shape,
                                       .loses = e->loses,
                                       .most = e->loses,
                                       .entry = "the server",
                                       .item = e->item});
}

// The edit writes the arguments anew, so there is none if one of them is a credential.
static Fix command_list_fix(const Entry *e)
{
    Arena *arena = e->r->arena;
    const ServerDefinition *written = &e->server->written;
    Str type = str(e->transport->types);
    Str sentence = fmt(arena,
                       "In {}, give {Q} the type {Q}, one list for its command and arguments, and "
                       "'environment' for 'env'",
                       e->file, e->item->name, type);
    Strs words = {0};
    PUSH(arena, words, written->command);
    FOR_EACH (argument, written->args) {
        if (argument_has_credential(LAST(words), argument))
            return fix_advice(sentence);
        PUSH(arena, words, argument);
    }
    Editor *editor = open_editor(e->r, item_file(e->item));
    if (!editor || str_has(written->command, " "))
        return fix_advice(sentence);
    editor_set(editor, path_of(e, S("command")), value_strings(arena, words));
    editor_set(editor, path_of(e, S("type")), value_string(arena, type));
    editor_remove(editor, path_of(e, S("args")));
    if (value_get(e->server->entry, "env") && !value_get(e->server->entry, "environment"))
        editor_rename(editor, path_of(e, S("env")), S("environment"));
    return fix_certain(editor_fix(e->r, item_file(e->item), editor, sentence));
}

// What every agent needs in order to start anything.
static const Fault *judge_essentials(const Entry *e)
{
    static const Shape text = {.name = "a string", .kinds = KIND(STRING) | KIND(NULL)};
    static const Shape list = {.name = "a list", .kinds = KIND(LIST) | KIND(NULL)};
    bool is_list = e->r->harness->mcp->command_is_list;
    const Value *command = value_get(e->server->entry, "command");
    if (is_list && value_is(command, VALUE_STRING)) {
        KeyPath at = path_of(e, S("command"));
        Str cause = fmt(e->r->arena, "'{}' must be a list, not a string as for other agents",
                        key_path_text(e->r->arena, at));
        return add_server_fault(e->r, e->item, at,
                                (Fault){.kind = FAULT_SERVER_CONFIG,
                                        .loses = e->loses,
                                        .line = command->line,
                                        .cause = cause,
                                        .fix = command_list_fix(e)});
    }
    const Field *fields = FIELDS({"command", is_list ? &list : &text}, {"args", &list},
                                 {"url", &text}, {"serverUrl", &text}, {"httpUrl", &text});
    return validate_with(e, FAULT_SERVER_CONFIG, SHAPE("an object", KIND(MAP), .fields = fields));
}

// In TOML, [mcp_servers.my.docs] is the key `docs` of a server `my`.
static Fix dotted_name_fix(const Entry *e, Str second_part)
{
    Resolver *r = e->r;
    Str name = fmt(r->arena, "{}.{}", e->item->name, second_part);
    Str sentence = fmt(
        r->arena, "Put quotes around the name \"{}\" in {}, since a bare dot starts another table",
        name, e->file);
    Str opening = fmt(r->arena, "[{}.", e->server->at.at[0].text);
    Str text = e->server->config->text;
    Splices splices = {0};
    if (!may_edit(r, text))
        return fix_advice(sentence);
    FOR_EACH_FIELD (line, text, '\n') {
        Str rest = str_skip(line, opening.len);
        if (!str_eq(str_take(line, opening.len), opening) ||
            !str_eq(str_take(rest, name.len), name) || !is_one_of(str_at(rest, name.len), ".]"))
            continue;
        size_t start = (size_t)(rest.ptr - text.ptr);
        PUSH(r->arena, splices,
             (Splice){.span = {start, start + name.len}, .text = fmt(r->arena, "\"{}\"", name)});
    }
    return fix_certain(splices_fix(r, item_file(e->item), splices, sentence));
}

static Fix missing_command_fix(const Entry *e)
{
    FOR_EACH (member, e->server->entry->members)
        if (member.value->layout == LAYOUT_SECTION && looks_like_server(member.value))
            return dotted_name_fix(e, member.key);
    return fix_advice(
        fmt(e->r->arena, "Give {Q} a command or a URL in {}", e->item->name, e->file));
}

static const Fault *judge_presence(const Entry *e)
{
    if (e->server->effective.command.len || e->server->effective.url.len ||
        e->server->is_merged_over)
        return NULL;
    Fault fault = {.kind = FAULT_SERVER_INCOMPLETE,
                   .loses = e->loses,
                   .cause = S("an entry needs a command or a URL"),
                   .fix = missing_command_fix(e)};
    if (server_off_key(e->server->merged, e->r->harness->mcp->off_key)) {
        if (e->loses != LOSES_START || e->r->loadout->is_authored || e->r->loadout->without_home)
            return NULL;
        fault.kind = FAULT_SERVER_ENTRY;
        fault.cause =
            fmt(e->r->arena,
                "the entry '{}' only turns off a server that no settings file here defines",
                e->item->name);
        fault.fix = remove_key_fix(e->r, item_file(e->item), e->server->at,
                                   fmt(e->r->arena, "Remove {Q} from {}", e->item->name, e->file));
        // The project's authors may all have that server.
        fault.may_be_meant = e->item->level == LEVEL_PROJECT;
    }
    return add_server_fault(e->r, e->item, e->server->at, fault);
}

// By custom an address ends in /mcp for streamable HTTP, the first type, and in /sse for SSE.
static Str type_by_address(const Entry *e, Strs types)
{
    Str url = e->server->effective.url;
    url = str_cut(&url, '?');
    str_eat_end(&url, "/");
    if (str_ends(url, "/sse") && strs_have(types, S("sse")))
        return S("sse");
    return str_ends(url, "/mcp") ? types.at[0] : S("");
}

static const Fault *judge_type(const Entry *e)
{
    Arena *arena = e->r->arena;
    const Value *type = value_get(e->server->entry, "type");
    const Transport *transport = e->transport;
    if (!transport->types || !looks_like_server(e->server->entry) ||
        str_in(value_text(type), transport->types) || (!type && !transport->needs_type))
        return NULL;
    KeyPath at = path_of(e, S("type"));
    Strs types = strs_split(arena, str(transport->types), ' ');
    Str evident = type ? S("") : type_by_address(e, types);
    Str meant = evident.len ? evident : types.at[0];
    Str sentence = fmt(arena, "{} \"type\": \"{}\" {} {Q} in {}", type ? "Set" : "Add", meant,
                       type ? "for" : "to", e->item->name, e->file);
    Fault fault = {.kind = FAULT_SERVER_ENTRY, .loses = e->loses, .names_version = type};
    fault.fix = set_value_fix(e->r, item_file(e->item), at, value_string(arena, meant), sentence);
    // Another URL may be served over SSE, unless the agent has one type for both.
    if (evident.len || types.len == 1 || (type && str_in_nocase(type->text, KNOWN_TYPES)))
        fault.fix = fix_certain(fault.fix);
    if (type) {
        fault.line = type->line;
        fault.cause = fmt(arena, "'{}' must be {} in an entry with a {}", key_path_text(arena, at),
                          strs_join(arena, types, " or "),
                          transport == &e->rules->remote ? "URL" : "command");
    } else if (e->rules->is_fatal) {
        fault.cause = fmt(arena, "'{}' is missing", key_path_text(arena, at));
    } else {
        fault.kind = FAULT_SERVER_INCOMPLETE;
        fault.cause = S("an entry with a URL but no \"type\" is skipped");
    }
    return add_server_fault(e->r, e->item, at, fault);
}

static const Fault *judge_transport(const Entry *e)
{
    Arena *arena = e->r->arena;
    FOR_EACH (member, e->server->entry->members) {
        if (!str_in(member.key, e->transport->refused_keys))
            continue;
        KeyPath at = path_of(e, member.key);
        Str key = key_path_text(arena, at);
        Str cause = fmt(arena, "'{}' is not allowed in an entry with a {}", key,
                        e->transport == &e->rules->remote ? "URL" : "command");
        Fix fix = remove_key_fix(e->r, item_file(e->item), at,
                                 fmt(arena, "Remove {Q} from {}", key, e->file));
        return add_server_fault(e->r, e->item, at,
                                (Fault){.kind = FAULT_SERVER_ENTRY,
                                        .loses = e->loses,
                                        .line = member.line,
                                        .cause = cause,
                                        .fix = fix});
    }
    return NULL;
}

static const Fault *judge_fields(const Entry *e)
{
    if (!e->transport->shape)
        return NULL;
    Shape shape = *e->transport->shape;
    // Another's plugin may hold keys for other agents, and its user cannot take them out.
    if (plugin_is_stored(e->item->plugin))
        shape.ignores_others = false;
    // A top-level setting that slipped below this table is a fault of the settings file.
    Buf known = buf_new(e->r->arena);
    PUT(&known, "{}", str(shape.more_keys));
    FOR_EACH (member, e->server->entry->members)
        if (e->server->entry->layout == LAYOUT_SECTION && is_stray_setting(e->r, member.key))
            PUT(&known, " {}", member.key);
    shape.more_keys = str_c(e->r->arena, buf_str(&known));
    return validate_with(e, FAULT_SERVER_ENTRY, &shape);
}

static const Fault *judge_name(const Entry *e)
{
    Arena *arena = e->r->arena;
    Str name = e->item->name;
    Fault fault = {.kind = FAULT_SERVER_ENTRY, .loses = LOSES_ENTRY};
    if (str_in(name, e->rules->reserved_names) && !e->item->plugin)
        fault.cause = fmt(arena, "the name '{}' is reserved", name);
    else if (e->rules->refused_in_names && str_any(name, e->rules->refused_in_names))
        fault.cause = fmt(arena, "the name '{}' has a space in it", name);
    else
        return NULL;
    Str other = str_swap(arena, name, " ", '-');
    if (str_eq(other, name))
        other = fmt(arena, "{}-server", name);
    KeyPath renamed = e->server->at;
    renamed.len--;
    fault.fix = move_key_fix(e->r, item_file(e->item), e->server->at,
                             key_path_with(arena, renamed, fmt_str(other)),
                             fmt(arena, "Rename {Q} to {Q} in {}", name, other, e->file));
    return add_server_fault(e->r, e->item, e->server->at, fault);
}

static const Transport *transport_of(const EntryRules *rules, const Server *server)
{
    bool is_typed_remote = str_in(value_get_text(server->merged, "type"), rules->remote.types);
    if (server->effective.is_remote && (is_typed_remote || !server->effective.command.len))
        return &rules->remote;
    return &rules->local;
}

static Status status_after(Resolver *r, const Fault *fault)
{
    if (fault->kind != FAULT_SERVER_INCOMPLETE)
        return fault_status(r, fault);
    return (Status){.state = STATE_IGNORED,
                    .cause = CAUSE_INCOMPLETE,
                    .reason = fault->cause,
                    .fix = fault->fix,
                    .line = fault->line};
}

void validate_server_entry(Resolver *r, Item *item)
{
    static const Fault *(*const questions[])(const Entry *) = {
        judge_essentials, judge_presence, judge_type, judge_transport, judge_fields, judge_name};
    Server *server = item->server;
    const EntryRules *rules = entry_rules(item);
    bool is_spared =
        rules->spared_by && value_is(value_get(server->entry, rules->spared_by), VALUE_BOOL);
    Entry e = {.r = r,
               .item = item,
               .server = server,
               .rules = rules,
               .transport = transport_of(rules, server),
               .loses = rules->is_fatal && !is_spared ? LOSES_START : LOSES_ENTRY,
               .file = shell_path(r->loadout, item->path)};
    // Plugins ship "url": "" for a server that each user is to fill in.
    if (item->plugin && !server->effective.command.len && !server->effective.url.len &&
        value_is(value_get(server->entry, "url"), VALUE_STRING)) {
        item_demote(item, (Status){.state = STATE_IGNORED,
                                   .cause = CAUSE_INTENDED,
                                   .reason = S("an entry needs a command or a URL"),
                                   .fix = missing_command_fix(&e),
                                   .line = item->line});
        return;
    }
    for (size_t i = 0; i < COUNT_OF(questions) && !server->fault; i++) {
        const Fault *fault = questions[i](&e);
        if (fault && fault->loses >= LOSES_ENTRY)
            server->fault = fault;
    }
    // What would keep the agent from starting leaves the entry as it would be once mended.
    const Fault *fault = server->fault;
    if (fault && (fault->loses == LOSES_ENTRY || fault->kind == FAULT_SERVER_INCOMPLETE))
        item_demote(item, status_after(r, fault));
}
