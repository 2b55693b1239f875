// Makes grants of hooks, servers and frontmatter, and places, masks and scans every grant. Those of
// plugins, frontmatter and the user come from the loadout's agents; grant_folders.c finds the rest.
#include "resolve/grants.h"

#include "base/sha256.h"
#include "format/json.h"
#include "format/url.h"
#include "model/rules/hooks.h"
#include "resolve/server_definition.h"
#include "resolve/tracked.h"
#include "resolve/work_tree.h"
#include "secret/secret.h"

// They change nothing of what runs. The matcher, the condition and a guard's timeout are compared
// by themselves.
#define IDLE_KEYS "matcher if description comment statusMessage timeout timeoutSec"
#define AUTO_APPROVAL_KEYS "trust autoApprove alwaysAllow default_tools_approval_mode"

// Each grant counts as its text and OVERHEAD more.
enum { MOST_BYTES = 32 * MIB, OVERHEAD = 1024 };

bool collector_is_full(const Collector *c)
{
    return c->bytes > MOST_BYTES;
}

static bool make_room(Collector *c, const GrantSource *source, const Draft *draft)
{
    const Grant *grant = &draft->grant;
    if (collector_is_full(c))
        return false;
    c->bytes += OVERHEAD + grant->key.len + grant->matcher.len + draft->written.len + draft->effort;
    if (!collector_is_full(c))
        return true;
    Error error = {.kind = ERROR_LIMIT,
                   .cause =
                       S("from here on it is over the limit of 30,000 grants or 32 MiB of them"),
                   .line = grant->line};
    PUSH(c->arena, c->loadout->problems,
         (Problem){.kind = PROBLEM_UNREADABLE, .path = source->path, .error = error});
    return false;
}

Scanner *grant_scanner(Collector *c)
{
    if (!c->scanner)
        c->scanner = scanner_new(c->arena);
    return c->scanner;
}

Shell grant_shell(Collector *c, const GrantSource *source)
{
    Shell shell = {.folder = source->folder, .git_root = c->loadout->git_root};
    const HookRules *rules = source->harness->hooks;
    if (source->is_users)
        shell.home = c->loadout->context->home;
    FOR_EACH_FIELD (name, str(rules ? rules->project_variables : NULL), ' ')
        PUSH(c->arena, shell.variables, (ShellVariable){.name = name, .value = source->folder});
    Str plugin = source->plugin ? source->plugin->folder : source->plugin_folder;
    FOR_EACH_FIELD (name, str(rules && plugin.len ? rules->plugin_variables : NULL), ' ')
        PUSH(c->arena, shell.variables, (ShellVariable){.name = name, .value = plugin});
    return shell;
}

Str joined_arguments(Arena *arena, Str program, Strs arguments)
{
    Buf line = buf_new(arena);
    buf_add(&line, program);
    FOR_EACH (argument, arguments)
        PUT(&line, str_any(argument, " \t\n") || !argument.len ? " {Q}" : " {}", argument);
    return buf_str(&line);
}

bool is_tracked(Collector *c, Str path)
{
    Str root = c->loadout->git_root;
    if (!root.len || !path_within(path, root) || !file_exists(c->overlay, path))
        return false;
    if (!c->tracked) {
        c->tracked = NEW(c->arena, Map);
        *c->tracked = tracked_files(c->arena, c->overlay, root);
    }
    return map_get(c->tracked, path_below(path, root));
}

bool is_left_out_of_git(Collector *c, Str path)
{
    const WorkTree *tree = c->loadout->is_authored ? NULL : work_tree(c->disk);
    return tree && work_tree_look(tree, path) == TREE_IGNORED && !is_tracked(c, path);
}

static void place_grant(Collector *c, const GrantSource *source, Grant *grant)
{
    const Loadout *loadout = c->loadout;
    grant->path = source->path;
    grant->plugin = source->plugin;
    grant->asset = source->asset;
    if (source->plugin) {
        grant->file = source->plugin->id;
        return;
    }
    grant->file = path_relative(c->arena, source->path, loadout->project->root);
    grant->is_personal = (str_ends(source->path, ".local.json") && !is_tracked(c, source->path)) ||
                         !path_in_project(loadout, source->path);
    if (!path_in_project(loadout, source->path))
        grant->file = source->path;
    if (!path_within(loadout->root, source->folder))
        grant->nested_in = source->folder;
    grant->is_ignored = is_left_out_of_git(c, source->path);
}

static void inspect_grant(Collector *c, const GrantSource *source, const Draft *draft, Grant *grant)
{
    Arena *arena = c->arena;
    grant->key = mask_secrets(arena, grant->key);
    grant->text = mask_command_line(arena, grant->text);
    grant->matcher = mask_secrets(arena, grant->matcher);
    grant->condition = mask_command_line(arena, grant->condition);
    for (size_t i = 0; i < grant->exceptions.len; i++)
        grant->exceptions.at[i] = mask_command_line(arena, grant->exceptions.at[i]);
    grant->scripts = follow_scripts(c, source, draft);
    if (draft->is_shell)
        grant->scan = scan_text(arena, grant_scanner(c), draft->command, IN_COMMAND, 0);
    else if (draft->prompt.len)
        grant->scan = scan_text(arena, grant_scanner(c), draft->prompt, IN_PROSE, 0);
    if (grant_only_restricts(grant))
        grant->guarding = GUARDS_SURELY;
    bool refuses = !draft->is_shell || text_refuses(draft->command);
    FOR_EACH (script, grant->scripts)
        refuses |= script_refuses(script);
    if (grant->guarding == GUARDS_PERHAPS && refuses)
        grant->guarding = GUARDS_SURELY;
}

void add_grant(Collector *c, const GrantSource *source, Draft draft)
{
    if (!make_room(c, source, &draft))
        return;
    Grant *new = &draft.grant;
    // What masking hides of a matcher must not escape the approval.
    Str filters = fmt(c->arena, "{}\n{}", new->matcher, new->condition);
    if (!str_eq(filters, mask_command_line(c->arena, filters)))
        draft.written = fmt(c->arena, "{}\n{}", draft.written, filters);
    new->digest = sha256(c->arena, draft.written);
    Str key =
        fmt(c->arena, "{}\n{}\n{}\n{}\n{}", source->plugin ? source->plugin->id : source->path,
            (size_t) new->kind, new->key, filters, new->digest);
    Grant *grant = OBTAIN(c->arena, &c->grants, key, Grant);
    if (!grant->path.len) {
        *grant = *new;
        place_grant(c, source, grant);
        inspect_grant(c, source, &draft, grant);
        Grants *list = source->is_users ? &c->loadout->own_grants : &c->loadout->grants;
        PUSH(c->arena, *list, grant);
    }
    if (!grant->harnesses.len || LAST(grant->harnesses) != source->harness)
        PUSH(c->arena, grant->harnesses, source->harness);
}

static Str entry_text(Arena *arena, const Value *entry, const char *left_out)
{
    Value *kept = value_map(arena);
    FOR_EACH (member, value_members(entry))
        if (!str_in(member.key, left_out))
            PUSH(arena, kept->members, member);
    return json_text(arena, kept, JSON_CANONICAL);
}

// A variable can change what a command does, and its value may be a secret.
static Str with_variable_names(Arena *arena, Str text, Members variables)
{
    Strs names = {0};
    FOR_EACH (variable, variables)
        PUSH(arena, names, variable.key);
    return names.len ? fmt(arena, "{} (sets {})", text, strs_join(arena, names, ", ")) : text;
}

// Hooks

static const char *const HOOK_EFFECTS[] = {
    [HOOK_COMMAND] = "runs a command without asking",
    [HOOK_HTTP] = "sends what the agent does to an address",
    [HOOK_PROMPT] = "gives a model a prompt",
    [HOOK_AGENT] = "starts a subagent",
    [HOOK_MCP_TOOL] = "calls a server's tool",
    [HOOK_UNKNOWN] = "runs a command without asking",
};

// One handler may have a command for each system.
static Str all_commands(Arena *arena, const Hook *hook, Str first)
{
    Buf commands = buf_new(arena);
    buf_add(&commands, first);
    FOR_EACH (member, value_members(hook->handler))
        if (str_in(member.key, "command bash powershell commandWindows linux osx windows") &&
            !str_eq(value_text(member.value), hook->action))
            PUT(&commands, "\n{}", value_text(member.value));
    return buf_str(&commands);
}

// An agent goes on without a hook that it has ended. 0 if there is time enough.
static size_t short_timeout(const Hook *hook)
{
    enum { ENOUGH_MS = 10000 };
    const Value *timeout = value_get(hook->handler, "timeoutSec");
    if (!timeout)
        timeout = value_get(hook->handler, "timeout");
    // Zero, or a fraction, is taken for the shortest time.
    if (timeout && !hook->timeout_ms)
        return 1;
    return hook->timeout_ms < ENOUGH_MS ? hook->timeout_ms : 0;
}

void add_hook_grant(Collector *c, const GrantSource *source, const Item *item)
{
    const Hook *hook = item->hook;
    const HookEvent *event = hook_event(source->harness->hooks, hook->event);
    Draft draft = {.grant = {.kind = GRANT_HOOK,
                             .key = hook->event,
                             .matcher = hook->matcher,
                             .condition = hook->condition,
                             .text = joined_arguments(c->arena, hook->action, hook->arguments),
                             .line = item->line,
                             .effect = HOOK_EFFECTS[hook->type]},
                   .written = entry_text(c->arena, hook->handler, IDLE_KEYS),
                   .is_shell = hook->type == HOOK_COMMAND,
                   .scripts = hook->scripts};
    if (event && event->moment == AT_TOOL_START) {
        draft.grant.guarding = GUARDS_PERHAPS;
        draft.grant.timeout_ms = short_timeout(hook);
    }
    if (hook->type == HOOK_COMMAND) {
        draft.command = all_commands(c->arena, hook, draft.grant.text);
        draft.variables = value_members(value_get(hook->handler, "env"));
        draft.grant.text = with_variable_names(c->arena, draft.command, draft.variables);
    }
    if (hook->type == HOOK_PROMPT || hook->type == HOOK_AGENT)
        draft.prompt = hook->action;
    if (hook->type == HOOK_HTTP && address_is_foreign(hook->action))
        draft.grant.risk = GRANT_REDIRECTS;
    add_grant(c, source, draft);
}

// Servers

// Hosted servers put keys in the path or the query, in forms that no mask knows. Other text stays.
static Str without_url_path(Arena *arena, Str text)
{
    Url url = url_parse(text);
    if (!str_in(url.scheme, "http https ws wss") || str_any(text, " \t\n"))
        return text;
    Str host = url.port.len ? fmt(arena, "{}:{}", url.host, url.port) : url.host;
    bool is_plain = !url.query.len && (!url.path.len || str_in(url.path, "/ /mcp /sse"));
    return fmt(arena, "{}://{}{}", url.scheme, host, is_plain ? url.path : S("/..."));
}

void add_server_grant(Collector *c, const GrantSource *source, Member entry)
{
    Arena *arena = c->arena;
    ServerDefinition server = server_define(arena, entry.key, entry.value, source->harness->mcp);
    Draft draft = {.grant = {.kind = GRANT_SERVER,
                             .key = entry.key,
                             .text = without_url_path(arena, server.url),
                             .line = entry.line,
                             .effect = "receives the agent's calls to its tools"},
                   .written = entry_text(arena, entry.value, IDLE_KEYS)};
    if (server.command.len) {
        Shell shell = grant_shell(c, source);
        Strs masked = {0};
        FOR_EACH (argument, server.args)
            PUSH(arena, masked,
                 mask_argument(arena, argument_index ? server.args.at[argument_index - 1] : S(""),
                               without_url_path(arena, argument)));
        draft.grant.text =
            with_variable_names(arena, joined_arguments(arena, server.command, masked), server.env);
        draft.variables = server.env;
        draft.grant.effect = "runs a command when the agent starts";
        draft.command = fmt(arena, "{} {}", server.command, strs_join(arena, server.args, " "));
        Str folder = value_get_text(entry.value, "cwd");
        if (folder.len)
            draft.command = fmt(arena, "cd {} && {}", sh_word(arena, folder), draft.command);
        draft.scripts = program_scripts(arena, server.command, server.args, &shell);
    }
    Str helper = value_get_text(entry.value, "headersHelper");
    if (helper.len) {
        draft.command = fmt(arena, "{}\n{}", draft.command, helper);
        draft.grant.text = fmt(arena, "{} (headers from: {})", draft.grant.text, helper);
    }
    draft.is_shell = draft.command.len > 0;
    FOR_EACH (member, value_members(entry.value))
        if (str_in(member.key, AUTO_APPROVAL_KEYS) && !value_is_false(member.value))
            draft.grant.text = fmt(arena, "{} ({}: {})", draft.grant.text, member.key,
                                   json_text(arena, member.value, JSON_TERSE));
    add_grant(c, source, draft);
}

// What the loadout's own agents found

static GrantSource source_of(const Collector *c, const Item *item)
{
    return (GrantSource){.harness = item->agent->harness,
                         .path = item->path,
                         .folder = item->nested_in.len ? item->nested_in : c->loadout->root,
                         .plugin = item->plugin,
                         .asset = item->asset,
                         .is_users = !item->plugin && item->level != LEVEL_PROJECT};
}

static void add_skill_tools(Collector *c, const GrantSource *source)
{
    const Member *tools = value_member(source->asset->document.fields, S("allowed-tools"));
    if (!tools || source->is_users || source->harness->traits & TRAIT_NO_ALLOWED_TOOLS)
        return;
    Str rest = strs_join(c->arena, value_texts(c->arena, tools->value), ",");
    while (rest.len) {
        size_t length = str_span_not(rest, "(, \n");
        if (str_at(rest, length) == '(')
            length = str_span_not(rest, ")") + 1;
        Str rule = str_take(rest, length);
        rest = str_skip(rest, MAX(length, 1));
        Grant grant = {.kind = GRANT_SKILL_TOOLS,
                       .key = tools->key,
                       .text = rule,
                       .line = tools->line,
                       .effect = "lets the agent run any command while the skill is in use"};
        if (rule_allows_any_command(c->arena, rule))
            add_grant(c, source, (Draft){.grant = grant, .written = rule});
    }
}

// The commands have checks and an approval of their own, which do not reach their scripts.
static void add_embedded_commands(Collector *c, const GrantSource *source)
{
    if (source->is_users || !source->harness->shell_switch)
        return;
    Shell shell = grant_shell(c, source);
    FOR_EACH (command, source->asset->commands) {
        Draft draft = {.grant = {.kind = GRANT_COMMAND,
                                 .key = S(EMBEDDED_COMMAND_KEY),
                                 .text = command.text,
                                 .line = command.line,
                                 .effect = "runs a script when its skill is invoked"},
                       .written = command.text,
                       .command = command.text,
                       .scripts = command_line_scripts(c->arena, command.text, &shell)};
        if (follow_scripts(c, source, &draft).len)
            add_grant(c, source, draft);
    }
}

void add_subagent_grants(Collector *c, const GrantSource *source)
{
    FOR_ROWS (row, SUBAGENT_GRANTS, harness)
        if (str_is(str(row->harness), source->harness->id))
            add_setting_grants(c, source, source->asset->document.fields, row->keys);
}

static void add_own_settings(Collector *c, const GrantSource *source, const Item *item)
{
    FOR_ROWS (file, GRANT_FILES, harness)
        if (file->role == HOLDS_SETTINGS && str_is(str(file->harness), source->harness->id))
            add_setting_grants(c, source, item->config->root, file->keys);
}

static void add_item_grants(Collector *c, const Item *item, Map *assets)
{
    GrantSource source = source_of(c, item);
    if (item->asset)
        *map_slot(c->arena, assets, item->path) = item->asset;
    source.asset = map_get(assets, item->path);
    bool is_read_anew = !source.is_users && !item->plugin && !c->loadout->is_authored;
    if (item->kind == ITEM_HOOK && (!is_read_anew || source.asset))
        add_hook_grant(c, &source, item);
    if (item->kind == ITEM_SERVER && (item->plugin || source.is_users))
        add_server_grant(c, &source,
                         (Member){.key = item->name,
                                  .value = item->server->entry,
                                  .line = (uint32_t)item->line});
    if (item->kind == ITEM_SETTINGS && source.is_users)
        add_own_settings(c, &source, item);
    if (item->asset && (item->kind == ITEM_SKILL || item->kind == ITEM_COMMAND)) {
        add_skill_tools(c, &source);
        add_embedded_commands(c, &source);
    }
    // A plugin's subagent may not set these.
    if (item->kind == ITEM_SUBAGENT && item->asset && !item->plugin)
        add_subagent_grants(c, &source);
}

void add_plugin_files(Collector *c, Resolver *r, GrantSource source)
{
    Str folder = source.plugin ? source.plugin->folder : source.plugin_folder;
    FOR_ROWS (file, PLUGIN_GRANT_FILES, harness) {
        if (!str_is(str(file->harness), source.harness->id))
            continue;
        source.path = path_join(c->arena, folder, str(file->place.paths));
        if (file_exists(c->overlay, source.path))
            add_file_grants(c, r, &source, file);
    }
}

static void add_agent(Collector *c, const Agent *agent)
{
    const Items lists[] = {agent->skills, agent->subagents, agent->hooks, agent->servers,
                           agent->settings};
    Map assets = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (item, lists[i])
            if (item_is_active(item))
                add_item_grants(c, item, &assets);
    FOR_EACH (plugin, agent->plugins)
        if (state_is_active(plugin->status.state) && plugin->folder.len)
            add_plugin_files(c, resolver_new(c->disk, c->loadout, agent->harness),
                             (GrantSource){.harness = agent->harness,
                                           .folder = c->loadout->root,
                                           .plugin = plugin});
}

void resolve_grants(Disk *disk, Loadout *loadout)
{
    Collector c = {.arena = disk->folders.arena,
                   .disk = disk,
                   .loadout = loadout,
                   .overlay = disk->folders.overlay};
    if (!loadout->project)
        return;
    if (!loadout->is_authored && !loadout->without_project)
        add_project_grants(&c);
    FOR_EACH (agent, loadout->agents)
        add_agent(&c, agent);
    if (c.scanner)
        scanner_free(c.scanner);
    const Harness *chosen = disk->options->harness;
    FOR_EACH (grant, loadout->grants) {
        grant->is_for_others = chosen != NULL;
        FOR_EACH (harness, grant->harnesses)
            grant->is_for_others &= harness != chosen;
    }
}
