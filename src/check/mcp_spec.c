// The mcp.json of an Agent Plugins plugin. A client skips a server that breaks any rule, and every
// server if the file does.
#include "base/sha256.h"
#include "check/manifest.h"
#include "format/json.h"
#include "format/url.h"

#include <arpa/inet.h>

typedef struct {
    Checker *c;
    const Manifest *manifest;
    Member subject; // A server, or the file
    bool is_file;
    Str digest; // Of the subject, once there is a finding
} Judge;

static Finding *flag(Judge *j, Str reason, Error fault)
{
    Checker *c = j->c;
    if (!failed(fault))
        return NULL;
    Str note = !j->manifest->is_beside_plugin
                   ? S(" (with no plugin.json beside it, its folder is taken as the plugin's root)")
                   : S("");
    fault.cause =
        j->is_file ? fmt(c->arena, "{}{}", fault.cause, note)
                   : fmt(c->arena, "in the server '{}', {}{}", j->subject.key, fault.cause, note);
    fault.line = fault.line ? fault.line : j->subject.line;
    Finding *f = report_fault(c, j->manifest, fault);
    if (!j->is_file)
        PUSH(c->arena, f->names, j->subject.key);
    PUSH(c->arena, f->contributors, j->manifest->path);
    suggest_correction(c, f);
    Value pair = {.kind = VALUE_MAP, .members = {&j->subject, 1, 1}};
    j->digest =
        j->digest.len ? j->digest : sha256(c->arena, json_text(c->arena, &pair, JSON_CANONICAL));
    seal_hashes(c, f, STRS(c->arena, j->digest), reason);
    return f;
}

static const Value *field(const Judge *j, const char *key)
{
    return value_get(j->subject.value, key);
}

static bool has_placeholder(Str text)
{
    return str_has(text, "${PLUGIN_ROOT}") || str_has(text, "${PLUGIN_DATA}");
}

Error portable_command_fault(Checker *c, const Manifest *manifest, const Value *entry,
                             const char **reason)
{
    const Value *value = value_get(entry, "command");
    Str command = value_text(value);
    bool is_bundled = str_starts(command, "./");
    Probe probe = is_bundled ? manifest_probe(c->arena, manifest, command) : (Probe){0};
    const struct {
        bool applies;
        const char *reason, *fault;
    } rules[] = {
        {!command.len, "command-missing", "must be a string that is not empty"},
        {str_any(command, " \t\n\r") && probe.kind != FILE_REGULAR, "command-multi-token",
         "must be one word; its arguments go in 'args'"},
        {is_bundled && (probe.escapes ||
                        !path_within(path_join(c->arena, manifest->root, command), manifest->root)),
         "command-escapes", "leads out of the plugin"},
        {is_bundled && probe.kind != FILE_REGULAR, "command-rel-missing",
         "names a file that the plugin does not have"},
        {!is_bundled && str_has(command, "/") && !has_placeholder(command), "command-bare-slash",
         "must be a bare name, or a path that starts with ./"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        *reason = rules[i].reason;
        if (rules[i].applies)
            return FAULT(c, value ? value->line : 0, "'command' {}", rules[i].fault);
    }
    return (Error){0};
}

static bool is_loopback(Arena *arena, Str host)
{
    unsigned char address[sizeof(struct in6_addr)];
    if (str_eat(&host, "[") && str_eat_end(&host, "]"))
        return inet_pton(AF_INET6, str_c(arena, host), address) == 1 &&
               memcmp(address, &in6addr_loopback, sizeof address) == 0;
    return str_eq_nocase(host, S("localhost")) ||
           (inet_pton(AF_INET, str_c(arena, host), address) == 1 && address[0] == 127);
}

static void judge_url(Judge *j)
{
    const Value *value = field(j, "url");
    Str text = value_text(value);
    Url url = url_parse(text);
    size_t line = value ? value->line : 0;
    if (!text.len) {
        flag(j, S("url-missing"), FAULT(j->c, line, "'url' must be a string that is not empty"));
        return;
    }
    if (!str_in_nocase(url.scheme, "http https") || !url.host.len) {
        flag(j, S("url-scheme"),
             FAULT(j->c, line, "'url' must be an absolute http or https address"));
        return;
    }
    if (url.user.ptr)
        flag(j, S("url-userinfo"), FAULT(j->c, line, "'url' may not hold a user name or password"));
    if (str_has(text, "#"))
        flag(j, S("url-fragment"), FAULT(j->c, line, "'url' may not have a #fragment"));
    if (str_eq_nocase(url.scheme, S("http")) && !is_loopback(j->c->arena, url.host))
        flag(j, S("url-plain-http"),
             FAULT(j->c, line,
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

static void judge_repeated_headers(Judge *j)
{
    Map seen = {0};
    FOR_EACH (header, value_members(field(j, "headers")))
        if (!map_add(j->c->arena, &seen, str_lower(j->c->arena, header.key)))
            flag(j, fmt(j->c->arena, "header-repeated:{}", header.key),
                 FAULT(j->c, header.line, "the header '{}' is given twice, in different cases",
                       header.key));
}

static void judge_keys(Judge *j, const char *allowed, const char *holder)
{
    bool is_newer = str_is(portable_version(j->manifest, "mcp"), "1.1.0");
    FOR_EACH (member, j->subject.value->members) {
        Str reason = fmt(j->c->arena, "unknown-field:{}", member.key);
        bool is_extension = is_newer && !j->is_file && str_is(member.key, "extensions");
        Finding *f =
            is_extension
                ? flag(j, reason, shape_fault(j->c->arena, member.value, &AN_OBJECT, member.key))
                : NULL;
        if (f)
            f->severity = SEVERITY_WARNING;
        if (!is_extension && !str_in(member.key, allowed))
            flag(j, reason,
                 FAULT(j->c, member.line, "{} may not have the field '{}'", holder, member.key));
    }
}

static void judge_server(Judge *j)
{
    static const Shape header_value = {"a string without control characters", KIND(STRING),
                                       .accepts = is_header_value};
    static const Shape headers = {"an object of strings", KIND(MAP), .others = &header_value,
                                  .accepts_key = is_header_name};
    static const Field typed[] = {{"args", &STRING_LIST},
                                  {"env", &STRING_MAP},
                                  {"headers", &headers},
                                  {"cwd", &A_STRING},
                                  {0}};
    Checker *c = j->c;
    const Value *entry = j->subject.value;
    for (const Field *one = typed; one->key; one++)
        flag(j, fmt(c->arena, "{}-invalid", one->key), field_fault(c->arena, entry, one, S("")));
    Str type = value_text(field(j, "type"));
    if (str_is(type, "stdio")) {
        const char *reason = NULL;
        Error fault = portable_command_fault(c, j->manifest, entry, &reason);
        flag(j, str(reason), fault);
        judge_keys(j, "type command args env cwd", "a stdio server");
    } else if (str_in(type, "streamable-http sse")) {
        judge_url(j);
        judge_repeated_headers(j);
        judge_keys(j, "type url headers", "a remote server");
    } else {
        flag(j, S("bad-transport"),
             FAULT(c, field(j, "type") ? field(j, "type")->line : 0,
                   "'type' must be stdio, streamable-http or sse"));
    }
}

static void judge_version(Judge *j)
{
    const Value *schema = field(j, "$schema");
    const Manifest *plugin = target_manifest(j->c->loadout->target, MANIFEST_PLUGIN);
    Str version = portable_version(j->manifest, "mcp");
    Str plugins = plugin ? portable_version(plugin, "plugin") : S("");
    Finding *unknown = NULL;
    if (!value_is(schema, VALUE_STRING))
        flag(j, S("missing-schema"),
             FAULT(j->c, schema ? schema->line : 0,
                   "'$schema' must be a string: "
                   "https://agent-plugins.org/schemas/1.0.0/mcp.schema.json"));
    else if (version.len && plugins.len && !str_eq(version, plugins))
        flag(j, S("version-mismatch"),
             FAULT(j->c, schema->line, "it is for Agent Plugins {}, and plugin.json for {}",
                   version, plugins));
    else if (!str_in(version, "1.0.0 1.1.0"))
        unknown =
            flag(j, S("schema-unknown"),
                 FAULT(j->c, schema->line,
                       "'$schema' is not the mcp.schema.json of Agent Plugins 1.0.0 or 1.1.0"));
    if (unknown && version.len)
        unknown->severity = SEVERITY_WARNING;
}

static Members servers_of(const Manifest *manifest)
{
    return value_members(
        manifest->kind == MANIFEST_MCP ? value_get(manifest->config.root, "mcpServers") : NULL);
}

static void spec_invalid(Checker *c, const Manifest *manifest)
{
    const Value *root = manifest->config.root;
    if (manifest->kind != MANIFEST_MCP || !root)
        return;
    Judge file = {c, manifest, {S("mcp.json"), root, root->line}, .is_file = true};
    judge_version(&file);
    flag(&file, S("servers-not-object"),
         field_fault(c->arena, root, &(Field){"mcpServers", &AN_OBJECT, true}, S("")));
    judge_keys(&file, "$schema mcpServers", "the file");
    FOR_EACH (server, servers_of(manifest)) {
        Judge j = {c, manifest, server};
        if (!flag(&j, S("server-not-object"),
                  shape_fault(c->arena, server.value, &AN_OBJECT, server.key)))
            judge_server(&j);
    }
}

static void judge_folder(Judge *j, const Value *value)
{
    Str rest = value->text;
    Str base = str_cut(&rest, '/');
    Arena *arena = j->c->arena;
    bool in_root = str_starts(value->text, "./") || str_is(base, "${PLUGIN_ROOT}");
    Str below = fmt(arena, "./{}", rest);
    if (!in_root && !str_is(base, "${PLUGIN_DATA}"))
        flag(
            j, S("cwd-form"),
            FAULT(j->c, value->line, "'cwd' must start with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}"));
    else if (!path_within(path_join(arena, j->manifest->root, below), j->manifest->root) ||
             (in_root && manifest_probe(arena, j->manifest, below).escapes))
        flag(j, S("cwd-escapes"),
             FAULT(j->c, value->line, "'cwd' leads out of the folder that it starts from"));
}

static void flag_literal(Judge *j, Str reason, Member holder)
{
    if (!has_placeholder(value_text(holder.value)))
        return;
    flag(j, reason,
         FAULT(j->c, holder.line, "a placeholder in '{}' is sent as it is written", holder.key));
    LAST(j->c->findings)->severity = SEVERITY_WARNING;
}

static void judge_placeholders(Judge *j)
{
    Checker *c = j->c;
    if (has_placeholder(value_text(field(j, "command"))))
        flag(j, S("placeholder-command"),
             FAULT(c, field(j, "command")->line,
                   "'command' may not hold a placeholder; a bundled program starts with ./"));
    FOR_EACH (variable, value_members(field(j, "env"))) {
        if (str_in(variable.key, "PLUGIN_ROOT PLUGIN_DATA"))
            flag(j, fmt(c->arena, "env-reserved:{}", variable.key),
                 FAULT(c, variable.line, "only the client may set {}", variable.key));
        else if (has_placeholder(variable.key))
            flag(j, fmt(c->arena, "env-key-placeholder:{}", variable.key),
                 FAULT(c, variable.line, "the name of a variable may not hold a placeholder"));
    }
    if (str_is(value_text(field(j, "type")), "stdio") && value_is(field(j, "cwd"), VALUE_STRING))
        judge_folder(j, field(j, "cwd"));
    FOR_EACH (header, value_members(field(j, "headers")))
        flag_literal(j, fmt(c->arena, "header-placeholder:{}", header.key), header);
    if (field(j, "url"))
        flag_literal(j, S("url-placeholder"), *value_member(j->subject.value, S("url")));
}

static void spec_placeholder(Checker *c, const Manifest *manifest)
{
    FOR_EACH (server, servers_of(manifest))
        judge_placeholders(&(Judge){c, manifest, server});
}

const Check MCP_SPEC_CHECKS[] = {
    {"mcp-spec-invalid", SEVERITY_ERROR, 0, "Clients skip a server in a plugin's mcp.json",
     "The file or a server breaks Agent Plugins: no $schema, an unknown type or field, a command "
     "that is a shell line or is not bundled, or a URL that is not plain https.",
     "Correct the line that the finding names.", .each_manifest = spec_invalid},
    {"mcp-spec-placeholder", SEVERITY_ERROR, 0, "A placeholder is where clients do not expand it",
     "${PLUGIN_ROOT} and ${PLUGIN_DATA} work only in args, in the values of env, and at the start "
     "of cwd, which has to stay inside. In a header or a URL it is a warning.",
     "Move the placeholder, or use a path that starts with ./", .each_manifest = spec_placeholder},
    {0},
};
