// MCP server entries, judged without starting anything. Arguments and URLs may hold secrets, so a
// message quotes no more than a program's name, a package's name or a host.
#include "base/path.h"
#include "check/edits.h"
#include "format/url.h"
#include "model/rules/servers.h"
#include "model/rules/skills.h"
#include "secret/secret.h"

// Well-known programs that start a server, and that a machine may simply not have.
#define LAUNCHERS                                                                                \
    "npx npm node pnpm pnpx yarn bun bunx deno tsx uv uvx pipx poetry python python3 py docker " \
    "podman gh go cargo dotnet dnx java jbang php ruby bundle dart mise nix kubectl az aws "     \
    "gcloud cmd pwsh powershell wsl xcrun"

static void finish_finding(Checker *c, Finding *f, const Item *item, Fix fix)
{
    finding_add_server(c, f, item);
    finding_cite(c, f, item->path, item->line, S(""));
    if (plugin_is_stored(item->plugin))
        fix = plugin_update_fix(c->arena, item->plugin);
    finding_add_fix(c, f, fix);
    fingerprint_parts(c, f, STRS(c->arena, item->name, item->server->effective.config_hash));
}

// A file's first finding has the fingerprint of release 0.1.0, which gave one for each file and
// agent. An ack of that covers the others too.
static void fingerprint_by_file(Checker *c, Finding *f, Str path, Map *files)
{
    Strs forms = checker_path_forms(c, path);
    FOR_EACH (agent, c->loadout->agents) {
        if (!agent_set_has(f->agents, agent))
            continue;
        Str harness = checker_harness_id(c, agent);
        if (map_add(c->arena, files, fmt(c->arena, "{}:{}", harness, path)) && f->fingerprint.len) {
            PUSH(c->arena, f->older_fingerprints, f->fingerprint);
            f->fingerprint = S("");
        }
        FOR_EACH (form, forms)
            fingerprint_parts(c, f, STRS(c->arena, harness, form));
    }
}

static void config_invalid(Checker *c)
{
    Map files = {0};
    size_t first = c->findings.len;
    report_faults(c);
    for (size_t i = first; i < c->findings.len; i++) {
        Finding *f = c->findings.at[i];
        f->severity = c->check->severity;
        fingerprint_by_file(c, f, f->files.at[0], &files);
    }
    FOR_EACH (problem, c->loadout->problems) {
        if (problem.kind != PROBLEM_MCP_CONFIG)
            continue;
        Str file = shell_path(c->loadout, problem.path);
        Finding *f =
            finding_report(c, "{} cannot use {} ({})", problem.agent->harness->name,
                           shown(c->loadout, problem.path), error_text(c->arena, problem.error));
        agent_set_add(&f->agents, problem.agent);
        finding_add_path(c, f, problem.path);
        finding_cite(c, f, problem.path, problem.error.line, S(""));
        if (problem.error.line)
            finding_add_advice(c, f, "Repair line {} of {}", problem.error.line, file);
        else
            finding_add_advice(c, f, "Repair or remove {}", file);
        fingerprint_by_file(c, f, problem.path, &files);
    }
}

static Str entry_key(Checker *c, const Item *item)
{
    return fmt(c->arena, "{}\n{}", item->path, item->name);
}

static void add_consequence(Checker *c, Finding *f, const Item *item)
{
    const Fault *fault = item->server->fault;
    if (!fault || fault->kind != FAULT_SERVER_INCOMPLETE)
        return;
    if (fault->loses == LOSES_START && f->loses != LOSES_START) {
        f->message =
            fmt(c->arena, "{}, so {} {}", f->message, item->agent->harness->name, fault->effect);
        f->severity = SEVERITY_ERROR;
    }
    f->loses = MAX(f->loses, fault->loses);
    finding_add_fix(c, f, fault->fix);
}

static void report_ignored(Checker *c, Items items, Str reason, Fix fix, Str kind)
{
    Finding *f = finding_new(c, S(""));
    Map cited = {0};
    FOR_EACH (item, items) {
        size_t line = item->line;
        if (item->status.state != STATE_IGNORED)
            line = item->server->useless_switch->line;
        finding_add_server(c, f, item);
        if (map_add(c->arena, &cited, fmt(c->arena, "{}:{}", line, item->name)))
            finding_cite(c, f, item->path, line, item->name);
    }
    const Item *first = items.at[0];
    if (first->server->replaced_at) {
        finding_cite(c, f, first->path, first->status.line, S("the key"));
        finding_cite(c, f, first->path, first->server->replaced_at, S("the same key again"));
    }
    Strs names = strs_unique(c->arena, f->names);
    Strs quoted = {0};
    FOR_EACH (name, names)
        PUSH(c->arena, quoted, fmt(c->arena, "'{}'", name));
    f->message = fmt(c->arena, "the server{} {} in {} {}", names.len == 1 ? "" : "s",
                     strs_sentence(c->arena, quoted, 8), shown(c->loadout, first->path), reason);
    finding_add_fix(c, f, fix);
    FOR_EACH (item, items)
        add_consequence(c, f, item);
    PUSH(c->arena, names, kind);
    Strs paths = checker_portable_paths(c, first->path, first->server->file_in_project);
    FOR_EACH (path, paths)
        fingerprint_texts(c, f, names, path);
}

static void report_useless_switch(Checker *c, Item *item)
{
    const Member *key = item->server->useless_switch;
    const Harness *harness = item->agent->harness;
    Str reason = fmt(c->arena, "still starts: {} ignores '{}'", harness->name, key->key);
    report_ignored(c, (Items){&item, 1, 1}, reason, item->server->off, key->key);
}

// What stands for a cause in the fingerprints that acks hold.
static size_t stored_number(Cause cause)
{
    switch (cause) {
    case CAUSE_WRONG_FILE:
        return 5;
    case CAUSE_WRONG_KEY:
        return 6;
    case CAUSE_REPEATED_KEY:
        return 7;
    case CAUSE_INCOMPLETE:
        return 8;
    default:
        return 0;
    }
}

static void report_never_started(Checker *c, Items items)
{
    Status status = items.at[0]->status;
    const char *verb = str_eq(items.at[0]->name, LAST(items)->name) ? "is" : "are";
    const char *how = status.cause == CAUSE_REPEATED_KEY ? " as first defined" : "";
    Str reason = fmt(c->arena, "{} never started{}: {}", verb, how, status.reason);
    report_ignored(c, items, reason, status.fix,
                   fmt(c->arena, "cause {}", stored_number(status.cause)));
}

static bool is_ignored_by_mistake(Checker *c, const Item *item, const Map *read_somewhere)
{
    Status status = item->status;
    if (status.state != STATE_IGNORED || status.cause == CAUSE_INTENDED ||
        item->server->is_portable)
        return false;
    return status.cause != CAUSE_WRONG_FILE || !map_get(read_somewhere, entry_key(c, item));
}

static void config_ignored(Checker *c)
{
    Map read_somewhere = {0};
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (item, agent->servers)
            if (item->status.state != STATE_IGNORED)
                map_add(c->arena, &read_somewhere, entry_key(c, item));
    Map by_cause = {0};
    FOR_EACH (agent, c->loadout->agents) {
        FOR_EACH (item, agent->servers) {
            if (plugin_is_stored(item->plugin) && !item->server->fault)
                continue;
            if (is_ignored_by_mistake(c, item, &read_somewhere)) {
                Str key = fmt(c->arena, "{}\n{}", item->path, item->status.reason);
                GROUP(c->arena, &by_cause, key, Items, item);
            } else if (item_is_active(item) && item->server->useless_switch) {
                report_useless_switch(c, item);
            }
        }
    }
    FOR_EACH (group, by_cause.items)
        report_never_started(c, *(const Items *)group.value);
}

static Str program_name(Str command)
{
    Str name = path_name(command);
    if (!str_eat_end(&name, ".cmd"))
        str_eat_end(&name, ".exe");
    return name;
}

typedef struct {
    Str spec;
    bool is_certain; // It could not be the value of an option, which might be a secret
} RunnerPackage;

static RunnerPackage package_argument(Str runner, Strs args)
{
    const char *package_options = str_is(runner, "uvx") ? "--from" : "--package -p";
    RunnerPackage guess = {0};
    bool may_be_value = false;
    FOR_EACH (arg, args) {
        Str value = arg;
        Str option = str_cut(&value, '=');
        if (str_in(option, package_options)) {
            if (!value.len && arg_index + 1 < args.len)
                value = args.at[arg_index + 1];
            return (RunnerPackage){.spec = value, .is_certain = true};
        }
        if (str_in(option, "--no-install --no --offline"))
            return (RunnerPackage){0};
        if (!str_starts(arg, "-") && !may_be_value && !str_in(arg, "dlx exec"))
            return (RunnerPackage){.spec = arg, .is_certain = true};
        if (!str_starts(arg, "-") && may_be_value && !guess.spec.len)
            guess.spec = arg;
        may_be_value = str_starts(arg, "-") && !value.len &&
                       !str_in(arg, "-- -y --yes -q --quiet -s --silent -b --bun --refresh "
                                    "--isolated --no-cache --prefer-online");
    }
    return guess;
}

// The package's name if it floats; empty if it is pinned, or is no registry package at all.
static Str floating_package(Str spec)
{
    size_t end = 1 + str_span_not(str_skip(spec, 1), "@=<>~!");
    Str name = str_take(spec, end);
    Str version = str_skip(spec, end);
    if (!str_all(name, ALNUM "@/._-[],") || is_one_of(str_at(name, 0), "./") ||
        str_any(version, "/$") || is_credential(S("public"), name))
        return S("");
    bool is_python_pin = str_eat(&version, "==");
    if (!is_python_pin && !str_eat(&version, "@"))
        return name;
    version = str_skip(version, str_span(version, "v="));
    Str numbers = str_take(version, str_span(version, DIGITS "."));
    bool exact =
        is_digit(str_at(numbers, 0)) && !str_ends(numbers, ".") && !str_any(version, "* |");
    if (exact && (is_python_pin || str_has(numbers, ".")))
        return S("");
    return name;
}

static void unpinned_server(Checker *c, const Item *item)
{
    const ServerDefinition *server = &item->server->effective;
    Str runner = program_name(server->command);
    bool fetches = str_in(runner, "npx uvx bunx") ||
                   (str_is(runner, "pnpm") && strs_have(server->args, S("dlx")));
    if (!fetches || !item_is_active(item))
        return;
    RunnerPackage package = package_argument(runner, server->args);
    Str name = floating_package(package.spec);
    if (!name.len)
        return;
    Str subject = fmt(c->arena, "'{}'", name);
    if (!package.is_certain) {
        subject = S("its package");
        name = S("package");
    }
    Finding *f =
        finding_report(c, "the server '{}' runs whatever version of {} is newest at each start",
                       item->name, subject);
    Str pinned = fmt(c->arena, "{}{}X.Y.Z", name, str_is(runner, "uvx") ? "==" : "@");
    Str advice =
        fmt(c->arena, "Pin a version in {}, as in {q}", shell_path(c->loadout, item->path), pinned);
    finish_finding(c, f, item, fix_advice(advice));
}

// The URL's key differs between agents, and a merged entry may have it from another file.
static Fix https_fix(Checker *c, const Item *item)
{
    const Server *server = item->server;
    Str sentence =
        fmt(c->arena, "Use https for {Q} in {}", item->name, shell_path(c->loadout, item->path));
    FOR_EACH (member, value_members(server->entry))
        if (server->config && str_eq(value_text(member.value), server->effective.url))
            return edit_https_fix(c, sentence, item->path, server->config, member.value);
    return fix_advice(sentence);
}

static void insecure_url(Checker *c, const Item *item)
{
    Url url = url_parse(item->server->effective.url);
    if (!item_is_active(item) || !str_eq_nocase(url.scheme, S("http")) || url_is_local(url) ||
        str_any(url.host, "${") || item->server->is_portable)
        return;
    // With odd characters in a password, the user name can pass for the host.
    Str host = str_has(item->server->effective.url, "@") ? S("its host") : url.host;
    Finding *f =
        finding_report(c,
                       "the server '{}' is reached over plain http, so anyone on the way to {} "
                       "can read and change its traffic",
                       item->name, host);
    finish_finding(c, f, item, https_fix(c, item));
}

// As much of a command as may be quoted: what follows the program may be a secret.
static Str quotable_program(Str command)
{
    Str last_word = str_skip(command, str_find_last(command, ' ') + 1);
    bool is_path = path_is_absolute(command) && !str_has(command, " -") && !str_has(command, "=") &&
                   str_has(last_word, "/");
    if (is_path)
        return command;
    return str_take(command, str_span_not(command, " \t="));
}

static void dead_server(Checker *c, const Item *item)
{
    if (!item->server->command_missing)
        return;
    Str command = item->server->effective.command;
    Str program = quotable_program(command);
    bool is_cut = program.len < command.len;
    Str file = shell_path(c->loadout, item->path);
    const char *fault = "is not on PATH";
    Str advice = fmt(c->arena, "Install {Q}, or remove {Q} from {}", program, item->name, file);
    if (path_is_absolute(command)) {
        fault = "does not exist";
    } else if (is_cut) {
        fault = "is a whole command line, not a program";
        advice = fmt(c->arena, "Move the arguments of {Q} into args in {}", item->name, file);
    }
    Finding *f = finding_report(c, "the server '{}' cannot start: '{}{}' {}", item->name, program,
                                is_cut ? " ..." : "", fault);
    // A project's entry is for many machines, and this one may be CI's.
    if (item->server->file_in_project && str_in(command, LAUNCHERS)) {
        f->severity = SEVERITY_NOTE;
        f->message = fmt(c->arena, "{} on this machine", f->message);
        advice = fmt(c->arena, "Install {Q} wherever the agent is to use this server", program);
    }
    finish_finding(c, f, item, fix_advice(advice));
}

static void report_shadowed(Checker *c, Items entries)
{
    const Item *winner = entries.at[0];
    if (winner->winner)
        winner = winner->winner;
    bool in_project = false;
    bool outside_project = false;
    bool differ = false;
    FOR_EACH (item, entries) {
        in_project |= item->level == LEVEL_PROJECT;
        outside_project |= item->level != LEVEL_PROJECT;
        differ |= !str_eq(item->server->written.config_hash, winner->server->written.config_hash);
    }
    if (!in_project || !outside_project || !differ || !item_is_active(winner))
        return;
    const Harness *harness = winner->agent->harness;
    const char *format = "the server '{}' is set up differently for the project and the user; {} "
                         "uses the {} entry in {}";
    if (winner->server->is_merged)
        format = "the server '{}' is set up for both the project and the user; {} merges the "
                 "entries key by key, and the {} one in {} wins each clash";
    Finding *f = finding_report(c, format, winner->name, harness->name, scope_name(winner->level),
                                shown(c->loadout, winner->path));
    Strs parts = STRS(c->arena, winner->name, str(harness->id));
    FOR_EACH (item, entries) {
        finding_add_server(c, f, item);
        finding_cite(c, f, item->path, item->line, str(item == winner ? "wins" : "loses"));
        PUSH(c->arena, parts, item->server->written.config_hash);
    }
    finding_add_advice(c, f, "Keep one entry for {Q}", winner->name);
    fingerprint_parts(c, f, parts);
}

static void shadowed_server(Checker *c)
{
    FOR_EACH (agent, c->loadout->agents) {
        Map by_name = {0};
        FOR_EACH (item, agent->servers)
            if (state_claims_name(item->status.state) && !item->plugin)
                GROUP(c->arena, &by_name, item->name, Items, item);
        FOR_EACH (group, by_name.items)
            report_shadowed(c, *(const Items *)group.value);
    }
}

static Str variable_names(Checker *c, const ServerDefinition *server)
{
    Strs names = {0};
    FOR_EACH (variable, server->env)
        PUSH(c->arena, names, variable.key);
    return strs_join(c->arena, strs_sorted(c->arena, names), "\n");
}

static Strs differing_fields(Checker *c, Items winners)
{
    Strs fields = {0};
    const ServerDefinition *a = &winners.at[0]->server->effective;
    FOR_EACH (item, winners) {
        const ServerDefinition *b = &item->server->effective;
        if (!str_eq(a->command, b->command))
            PUSH(c->arena, fields, S("command"));
        if (!str_eq(strs_join(c->arena, a->args, "\n"), strs_join(c->arena, b->args, "\n")))
            PUSH(c->arena, fields, S("args"));
        if (!str_eq(a->url, b->url))
            PUSH(c->arena, fields, S("url"));
        if (!str_eq(variable_names(c, a), variable_names(c, b)))
            PUSH(c->arena, fields, S("env_names"));
    }
    return strs_unique(c->arena, fields);
}

static void diverged_server(Checker *c)
{
    Map by_name = {0};
    FOR_EACH (agent, c->loadout->agents)
        FOR_EACH (item, agent->servers)
            if (item_is_effective(item))
                GROUP(c->arena, &by_name, item->name, Items, item);
    FOR_EACH (group, by_name.items) {
        Items winners = *(const Items *)group.value;
        Strs fields = differing_fields(c, winners);
        if (!fields.len)
            continue;
        Finding *f =
            finding_report(c, "the server '{}' is not the same for every agent: they differ in {}",
                           group.key, strs_sentence(c->arena, fields, 4));
        Strs hashes = {0};
        FOR_EACH (item, winners) {
            finding_add_server(c, f, item);
            finding_cite(c, f, item->path, item->line, str(item->agent->harness->name));
            PUSH(c->arena, hashes, item->server->effective.config_hash);
        }
        Strs parts = strs_unique(c->arena, hashes);
        PUSH(c->arena, parts, group.key);
        finding_add_advice(c, f, "Align the entries for {Q}, or give them different names",
                           group.key);
        fingerprint_parts(c, f, parts);
    }
}

const Check MCP_CONFIG_CHECKS[] = {
    {.id = "mcp-config-invalid",
     .severity = SEVERITY_ERROR,
     .rests_on = FACT_MCP,
     .summary = "An MCP config cannot be used",
     .cause =
         "The file does not parse for that agent, or its server map, a command, a URL or args has "
         "the wrong type. Comments and trailing commas count only where the agent refuses them.",
     .cure = "Repair the line that the finding names.",
     .fault = FAULT_SERVER_CONFIG,
     .run = config_invalid},
    {.id = "mcp-config-ignored",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "MCP settings that no agent acts on",
     .cause = "Servers sit in a file that is not read, under the wrong key or a repeated one, or "
              "lack a type; or an off switch is one that the agent ignores.",
     .cure = "Move or change the entry as the finding says.",
     .run = config_ignored},
    {.id = "mcp-unpinned-server",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A server's package has no fixed version",
     .cause = "npx, uvx, bunx or pnpm dlx fetches the newest release at each start, so its code "
              "can change without review.",
     .cure = "Pin an exact version.",
     .each_server = unpinned_server},
    {.id = "mcp-insecure-url",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A remote server is reached over plain http",
     .cause = "Its URL starts with http:// and its host is not this machine.",
     .cure = "Use https.",
     .each_server = insecure_url},
    {.id = "mcp-dead-server",
     .severity = SEVERITY_ERROR,
     .rests_on = FACT_MCP,
     .summary = "A server's command does not exist",
     .cause = "The command is a bare name that is not on PATH, or an absolute path to nothing. "
              "Relative paths and commands with variables are not judged. It is a note where a "
              "project names a well-known launcher, such as uvx, that this machine lacks.",
     .cure = "Install the program, or remove the entry.",
     .each_server = dead_server},
    {.id = "mcp-shadowed-server",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A server is set up twice for one agent",
     .cause = "The project and the user define one name differently, and the agent picks one entry "
              "or merges them.",
     .cure = "Keep one entry.",
     .run = shadowed_server,
     .scan_only = true},
    {.id = "mcp-diverged-server",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "One server name means different things to different agents",
     .cause =
         "The entries that the agents use differ in command, arguments, URL or variable names.",
     .cure = "Align the entries, or rename one.",
     .run = diverged_server,
     .scan_only = true},
    {0},
};
