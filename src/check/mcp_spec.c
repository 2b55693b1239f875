// The mcp.json of an Agent Plugins plugin. A client skips a server that breaks any rule, and every
// server if the file does.
#include "base/sha256.h"
#include "base/system.h"
#include "check/manifest.h"
#include "format/json.h"
#include "format/url.h"

// What is being judged: one server, or the file around the servers.
typedef struct {
    Checker *c;
    const Manifest *manifest;
    Member member;
    bool is_file;
    Str digest; // Of the member, once there is a finding
} Subject;

// Does nothing, and returns NULL, unless there is an error.
static Finding *report_rule(Subject *s, Str reason, Error error)
{
    Checker *c = s->c;
    if (!failed(error))
        return NULL;
    if (!s->is_file)
        error.cause = fmt(c->arena, "in the server '{}', {}", s->member.key, error.cause);
    if (!s->manifest->is_beside_plugin)
        error.cause =
            fmt(c->arena,
                "{} (with no plugin.json beside it, its folder is taken as the plugin's root)",
                error.cause);
    if (!error.line)
        error.line = s->member.line;
    Finding *f = manifest_finding(c, s->manifest, error);
    if (!s->is_file)
        PUSH(c->arena, f->names, s->member.key);
    PUSH(c->arena, f->contributors, s->manifest->path);
    manifest_advise_correction(c, f);
    if (!s->digest.len) {
        Value *pair = value_map(c->arena);
        PUSH(c->arena, pair->members, s->member);
        s->digest = sha256(c->arena, json_text(c->arena, pair, JSON_CANONICAL));
    }
    fingerprint_hashes(c, f, STRS(c->arena, s->digest), reason);
    return f;
}

static void warn_of_rule(Subject *s, Str reason, Error error)
{
    Finding *f = report_rule(s, reason, error);
    if (f)
        f->severity = SEVERITY_WARNING;
}

static size_t line_of(const Value *value)
{
    return value ? value->line : 0;
}

static const Value *field(const Subject *s, const char *key)
{
    return value_get(s->member.value, key);
}

static bool has_placeholder(Str text)
{
    return str_has(text, "${PLUGIN_ROOT}") || str_has(text, "${PLUGIN_DATA}");
}

static ManifestFault command_fault(Checker *c, const Value *command, Str reason, const char *fault)
{
    return (ManifestFault){.reason = reason,
                           .error = ERROR_AT(c, line_of(command), "'command' {}", fault)};
}

ManifestFault portable_command_fault(Checker *c, const Manifest *manifest, const Value *entry)
{
    const Value *value = value_get(entry, "command");
    Str command = value_text(value);
    if (!command.len)
        return command_fault(c, value, S("command-missing"), "must be a string that is not empty");
    bool is_bundled = str_starts(command, "./");
    Probe probe = is_bundled ? manifest_probe(c->arena, manifest, command) : (Probe){0};
    if (str_any(command, " \t\n\r") && probe.kind != FILE_REGULAR)
        return command_fault(c, value, S("command-multi-token"),
                             "must be one word; its arguments go in 'args'");
    if (is_bundled) {
        Str path = path_join(c->arena, manifest->root, command);
        if (probe.escapes || !path_within(path, manifest->root))
            return command_fault(c, value, S("command-escapes"), "leads out of the plugin");
        if (probe.kind != FILE_REGULAR)
            return command_fault(c, value, S("command-rel-missing"),
                                 "names a file that the plugin does not have");
    } else if (str_has(command, "/") && !has_placeholder(command)) {
        return command_fault(c, value, S("command-bare-slash"),
                             "must be a bare name, or a path that starts with ./");
    }
    return (ManifestFault){0};
}

static bool is_loopback(Arena *arena, Str host)
{
    if (str_eat(&host, "[") && (!str_eat_end(&host, "]") || !str_has(host, ":")))
        return false;
    return str_eq_nocase(host, S("localhost")) || ip_is_loopback(str_c(arena, host));
}

static void judge_url(Subject *s)
{
    const Value *value = field(s, "url");
    Str text = value_text(value);
    Url url = url_parse(text);
    size_t line = line_of(value);
    if (!text.len) {
        report_rule(s, S("url-missing"),
                    ERROR_AT(s->c, line, "'url' must be a string that is not empty"));
        return;
    }
    if (!str_in_nocase(url.scheme, "http https") || !url.host.len) {
        report_rule(s, S("url-scheme"),
                    ERROR_AT(s->c, line, "'url' must be an absolute http or https address"));
        return;
    }
    if (url.user.ptr)
        report_rule(s, S("url-userinfo"),
                    ERROR_AT(s->c, line, "'url' may not hold a user name or password"));
    if (str_has(text, "#"))
        report_rule(s, S("url-fragment"), ERROR_AT(s->c, line, "'url' may not have a #fragment"));
    if (str_eq_nocase(url.scheme, S("http")) && !is_loopback(s->c->arena, url.host))
        report_rule(
            s, S("url-plain-http"),
            ERROR_AT(s->c, line,
                     "'url' must be https, unless its host is localhost or a loopback address"));
}

static bool is_header_name(Str name)
{
    return str_all(name, ALNUM "!#$%&'*+-.^_`|~");
}

static bool is_header_value(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (((unsigned char)text.ptr[i] < ' ' && text.ptr[i] != '\t') || text.ptr[i] == 0x7F)
            return false;
    return true;
}

static void judge_repeated_headers(Subject *s)
{
    Map seen = {0};
    FOR_EACH (header, value_members(field(s, "headers")))
        if (!map_add(s->c->arena, &seen, str_lower(s->c->arena, header.key)))
            report_rule(s, fmt(s->c->arena, "header-repeated:{}", header.key),
                        ERROR_AT(s->c, header.line,
                                 "the header '{}' is given twice, in different cases", header.key));
}

static void judge_keys(Subject *s, const char *allowed, const char *holder)
{
    bool is_newer = str_is(portable_version(s->manifest, "mcp"), "1.1.0");
    FOR_EACH (member, s->member.value->members) {
        Str reason = fmt(s->c->arena, "unknown-field:{}", member.key);
        if (is_newer && !s->is_file && str_is(member.key, "extensions"))
            warn_of_rule(s, reason, shape_fault(s->c->arena, member.value, &AN_OBJECT, member.key));
        else if (!str_in(member.key, allowed))
            report_rule(
                s, reason,
                ERROR_AT(s->c, member.line, "{} may not have the field '{}'", holder, member.key));
    }
}

static void judge_server(Subject *s)
{
    static const Shape header_value = {.name = "a string without control characters",
                                       .kinds = KIND(STRING),
                                       .accepts = is_header_value};
    static const Shape headers = {.name = "an object of strings",
                                  .kinds = KIND(MAP),
                                  .others = &header_value,
                                  .accepts_key = is_header_name};
    static const Field typed[] = {{"args", &STRING_LIST},
                                  {"env", &STRING_MAP},
                                  {"headers", &headers},
                                  {"cwd", &A_STRING},
                                  {0}};
    Checker *c = s->c;
    const Value *entry = s->member.value;
    FOR_ROWS (one, typed, key)
        report_rule(s, fmt(c->arena, "{}-invalid", one->key),
                    shape_field_fault(c->arena, entry, one, S("")));
    Str type = value_text(field(s, "type"));
    if (str_is(type, "stdio")) {
        ManifestFault fault = portable_command_fault(c, s->manifest, entry);
        report_rule(s, fault.reason, fault.error);
        judge_keys(s, "type command args env cwd", "a stdio server");
    } else if (str_in(type, "streamable-http sse")) {
        judge_url(s);
        judge_repeated_headers(s);
        judge_keys(s, "type url headers", "a remote server");
    } else {
        report_rule(
            s, S("bad-transport"),
            ERROR_AT(c, line_of(field(s, "type")), "'type' must be stdio, streamable-http or sse"));
    }
}

static void judge_version(Subject *s)
{
    const Value *schema = field(s, "$schema");
    if (!value_is(schema, VALUE_STRING)) {
        report_rule(s, S("missing-schema"),
                    ERROR_AT(s->c, line_of(schema),
                             "'$schema' must be a string: "
                             "https://agent-plugins.org/schemas/1.0.0/mcp.schema.json"));
        return;
    }
    const Manifest *plugin = target_manifest(s->c->loadout->target, MANIFEST_PLUGIN);
    Str version = portable_version(s->manifest, "mcp");
    Str plugin_version = plugin ? portable_version(plugin, "plugin") : S("");
    Error unknown = ERROR_AT(
        s->c, schema->line, "'$schema' is not the mcp.schema.json of Agent Plugins 1.0.0 or 1.1.0");
    if (!version.len)
        report_rule(s, S("schema-unknown"), unknown);
    else if (plugin_version.len && !str_eq(version, plugin_version))
        report_rule(s, S("version-mismatch"),
                    ERROR_AT(s->c, schema->line,
                             "it is for Agent Plugins {}, and plugin.json for {}", version,
                             plugin_version));
    else if (!str_in(version, "1.0.0 1.1.0"))
        warn_of_rule(s, S("schema-unknown"), unknown);
}

static Members servers_of(const Manifest *manifest)
{
    if (manifest->kind != MANIFEST_MCP)
        return (Members){0};
    return value_members(value_get(manifest->config.root, "mcpServers"));
}

static void spec_invalid(Checker *c, const Manifest *manifest)
{
    const Value *root = manifest->config.root;
    if (manifest->kind != MANIFEST_MCP || !root)
        return;
    Subject file = {.c = c,
                    .manifest = manifest,
                    .member = {.key = S("mcp.json"), .value = root, .line = root->line},
                    .is_file = true};
    judge_version(&file);
    report_rule(&file, S("servers-not-object"),
                shape_field_fault(c->arena, root,
                                  &(Field){"mcpServers", &AN_OBJECT, .required = true}, S("")));
    judge_keys(&file, "$schema mcpServers", "the file");
    FOR_EACH (server, servers_of(manifest)) {
        Subject s = {.c = c, .manifest = manifest, .member = server};
        if (server.value->kind == VALUE_MAP)
            judge_server(&s);
        else
            report_rule(&s, S("server-not-object"),
                        shape_fault(c->arena, server.value, &AN_OBJECT, server.key));
    }
}

static void judge_cwd(Subject *s, const Value *value)
{
    Str rest = value->text;
    Str base = str_cut(&rest, '/');
    Arena *arena = s->c->arena;
    bool in_root = str_starts(value->text, "./") || str_is(base, "${PLUGIN_ROOT}");
    Str below = fmt(arena, "./{}", rest);
    if (!in_root && !str_is(base, "${PLUGIN_DATA}"))
        report_rule(s, S("cwd-form"),
                    ERROR_AT(s->c, value->line,
                             "'cwd' must start with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}"));
    else if (!path_within(path_join(arena, s->manifest->root, below), s->manifest->root) ||
             (in_root && manifest_probe(arena, s->manifest, below).escapes))
        report_rule(
            s, S("cwd-escapes"),
            ERROR_AT(s->c, value->line, "'cwd' leads out of the folder that it starts from"));
}

static void judge_literal(Subject *s, Str reason, Member holder)
{
    if (has_placeholder(value_text(holder.value)))
        warn_of_rule(s, reason,
                     ERROR_AT(s->c, holder.line, "a placeholder in '{}' is sent as it is written",
                              holder.key));
}

static void judge_placeholders(Subject *s)
{
    Checker *c = s->c;
    if (has_placeholder(value_text(field(s, "command"))))
        report_rule(
            s, S("placeholder-command"),
            ERROR_AT(c, field(s, "command")->line,
                     "'command' may not hold a placeholder; a bundled program starts with ./"));
    FOR_EACH (variable, value_members(field(s, "env"))) {
        if (str_in(variable.key, "PLUGIN_ROOT PLUGIN_DATA"))
            report_rule(s, fmt(c->arena, "env-reserved:{}", variable.key),
                        ERROR_AT(c, variable.line, "only the client may set {}", variable.key));
        else if (has_placeholder(variable.key))
            report_rule(
                s, fmt(c->arena, "env-key-placeholder:{}", variable.key),
                ERROR_AT(c, variable.line, "the name of a variable may not hold a placeholder"));
    }
    if (str_is(value_text(field(s, "type")), "stdio") && value_is(field(s, "cwd"), VALUE_STRING))
        judge_cwd(s, field(s, "cwd"));
    FOR_EACH (header, value_members(field(s, "headers")))
        judge_literal(s, fmt(c->arena, "header-placeholder:{}", header.key), header);
    if (field(s, "url"))
        judge_literal(s, S("url-placeholder"), *value_member(s->member.value, S("url")));
}

static void spec_placeholder(Checker *c, const Manifest *manifest)
{
    FOR_EACH (server, servers_of(manifest))
        judge_placeholders(&(Subject){.c = c, .manifest = manifest, .member = server});
}

const Check MCP_SPEC_CHECKS[] = {
    {.id = "mcp-spec-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "Clients skip a server in a plugin's mcp.json",
     .cause = "The file or a server breaks Agent Plugins: no $schema, an unknown type or field, a "
              "command that is a shell line or is not bundled, or a URL that is not plain https.",
     .cure = "Correct the line that the finding names.",
     .each_manifest = spec_invalid},
    {.id = "mcp-spec-placeholder",
     .severity = SEVERITY_ERROR,
     .summary = "A placeholder is where clients do not expand it",
     .cause = "${PLUGIN_ROOT} and ${PLUGIN_DATA} work only in args, in the values of env, and at "
              "the start of cwd, which has to stay inside. In a header or a URL it is a warning.",
     .cure = "Move the placeholder, or use a path that starts with ./",
     .each_manifest = spec_placeholder},
    {0},
};
