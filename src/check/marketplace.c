// A Claude Code marketplace: the file, each entry, and how firmly each entry's source is pinned.
#include "base/utf8.h"
#include "check/manifest.h"
#include "format/command_line.h"
#include "format/secret.h"
#include "format/url.h"

enum { LONGEST_LABEL = 80, LONGEST_COMMAND = 500, LONGEST_TIMEOUT = 600 };

#define BUILT_IN_NAMES "inline builtin skills-dir synced claude-plugin-test"
#define TOOL_NAMES "npm pip uv cargo github gh"
#define ANTHROPICS_NAMES                                                                           \
    "claude-code-marketplace claude-code-plugins claude-plugins-official anthropic-marketplace "   \
    "anthropic-plugins agent-skills anthropic-agent-skills life-sciences knowledge-work-plugins "  \
    "claude-for-legal claude-for-financial-services financial-services-plugins "                   \
    "first-party-plugins claude-tag-plugins claude-community claude-plugins-community healthcare " \
    "anthropic-plugin-directory claude-plugin-directory"

static bool is_commit(Str text)
{
    return text.len == 40 && str_all(text, DIGITS "abcdef");
}

static bool is_sha256(Str text)
{
    return text.len == 64 && str_all(text, DIGITS "abcdefABCDEF");
}

static bool is_web_url(Str text)
{
    return str_in_nocase(url_parse(text).scheme, "http https");
}

static bool is_public_https(Str text)
{
    Url url = url_parse(text);
    return str_eq_nocase(url.scheme, S("https")) && !url_is_local(url) &&
           !str_starts(url.host, "127.") && !str_starts(url.host, "169.254.");
}

static bool stays_inside(Str path)
{
    return !has_parent_segment(path);
}

static bool is_plain_command(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] < ' ' || (unsigned char)text.ptr[i] > '~')
            return false;
    return text.len <= LONGEST_COMMAND && !str_has(text, "    ");
}

static bool is_timeout(Str digits)
{
    size_t seconds = str_to_count(digits);
    return seconds >= 1 && seconds <= LONGEST_TIMEOUT;
}

typedef struct {
    const char *type;
    const Field *fields;
    bool is_git;
} SourceType;

static const Shape COMMIT = {"40 lower-case hex digits", KIND(STRING), .accepts = is_commit};

static const SourceType SOURCE_TYPES[] = {
    {"github", FIELDS({"repo", &A_STRING, true}, {"ref", &A_STRING}, {"sha", &COMMIT}), true},
    {"url", FIELDS({"url", &A_STRING, true}, {"ref", &A_STRING}, {"sha", &COMMIT}), true},
    {"git-subdir",
     FIELDS({"url", &A_STRING, true},
            {"path", SHAPE("a path without '..'", KIND(STRING), .accepts = stays_inside), true},
            {"ref", &A_STRING}, {"sha", &COMMIT}),
     true},
    {"npm",
     FIELDS({"package", &A_STRING, true}, {"version", &A_STRING},
            {"registry", SHAPE("an http or https URL", KIND(STRING), .accepts = is_web_url)})},
    {"archive",
     FIELDS({"url",
             SHAPE("an https URL that is not local", KIND(STRING), .accepts = is_public_https),
             true},
            {"sha256", SHAPE("64 hex digits", KIND(STRING), .accepts = is_sha256)})},
    {"command",
     FIELDS(
         {"command",
          SHAPE("at most 500 printable ASCII characters, with no four spaces in a row",
                KIND(STRING), .accepts = is_plain_command),
          true},
         {"timeout", SHAPE("a whole number from 1 to 600", KIND(INTEGER), .accepts = is_timeout)},
         {"mode", SHAPE("copy or link", KIND(STRING), .words = "copy link")})},
    {0},
};

static const Field FILE_FIELDS[] = {
    {"name", &ANYTHING},
    {"owner", &ANYTHING},
    {"plugins", &ANYTHING},
    {"$schema", &A_STRING},
    {"description", &A_STRING},
    {"version", &A_STRING},
    {"metadata", SHAPE("an object", KIND(MAP),
                       .fields = FIELDS({"description", &A_STRING}, {"version", &A_STRING},
                                        {"pluginRoot", &A_STRING}))},
    {"forceRemoveDeletedPlugins", &A_BOOLEAN},
    {"allowCrossMarketplaceDependenciesOn", &STRING_LIST},
    {"renames",
     SHAPE("an object", KIND(MAP), .others = SHAPE("a name or null", KIND(STRING) | KIND(NULL)))},
    {0},
};

static const Field ENTRY_FIELDS[] = {
    {"source", &ANYTHING},        {"category", &A_STRING},
    {"tags", &STRING_LIST},       {"strict", &A_BOOLEAN},
    {"relevance", &AN_OBJECT},    {"headers", &STRING_MAP},
    {"headersHelper", &A_STRING}, {0},
};

typedef struct {
    Checker *c;
    const Manifest *manifest;
    const Value *value, *source;
    size_t index;
    Str label; // As messages and fingerprints name it
    const SourceType *type;
    Str folder; // If it is local
} Entry;

static void for_each_entry(Checker *c, const Manifest *manifest, void judge(const Entry *))
{
    const Value *root = manifest->kind == MANIFEST_MARKETPLACE ? manifest->config.root : NULL;
    Values entries = value_items(value_get(root, "plugins"));
    FOR_EACH (value, entries) {
        Entry e = {c,           manifest,
                   value,       value_get(value, "source"),
                   value_index, .folder = marketplace_source(c->arena, root, value)};
        e.label = utf8_one_line(c->arena, value_get_text(value, "name"));
        if (utf8_length(e.label) > LONGEST_LABEL)
            e.label = fmt(c->arena, "{}…", utf8_trim(utf8_take(e.label, LONGEST_LABEL - 1)));
        e.label = e.label.len ? e.label : fmt(c->arena, "entry {}", value_index);
        FOR_ROWS (type, SOURCE_TYPES, type)
            e.type = str_is(value_get_text(e.source, "source"), type->type) ? type : e.type;
        judge(&e);
    }
}

// `reason` is a format that takes the label and then `detail`.
static Finding *flag(const Entry *e, const char *reason, Str detail, Error fault, Str fix)
{
    Arena *arena = e->c->arena;
    fault.cause = fmt(arena, "in '{}', {}", e->label, fault.cause);
    fault.line = fault.line ? fault.line : e->value->line;
    return report_reason(e->c, e->manifest, fmt(arena, reason, e->label, detail), fault, fix);
}

static void judge_name(Checker *c, const Manifest *manifest, const Value *name, Str reason)
{
    if (is_kebab_case(name->text))
        return;
    bool is_refused = !str_all(name->text, ALNUM "._-") || !is_alnum(str_at(name->text, 0)) ||
                      str_has(name->text, "..");
    Error fault = FAULT(c, name->line,
                        is_refused ? "Claude Code cannot install anything under the name '{}'"
                                   : "the name '{}' is not kebab-case",
                        name->text);
    report_reason(c, manifest, reason, fault,
                  S("Use lower-case letters and digits, joined by single hyphens"))
        ->severity = is_refused ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static void judge_reserved_name(Checker *c, const Manifest *manifest, const Value *value)
{
    Str name = str_lower(c->arena, value->text);
    bool is_anthropics = str_has(
        str_lower(c->arena, value_get_text(manifest->config.root, "owner.name")), "anthropic");
    bool is_listed = str_in(name, ANTHROPICS_NAMES);
    bool sounds_official = !is_listed && str_has(name, "official") &&
                           (str_has(name, "claude") || str_has(name, "anthropic")) &&
                           !str_has(name, "unofficial");
    bool is_refused = str_in(name, BUILT_IN_NAMES) || sounds_official;
    if (is_refused || str_in(name, TOOL_NAMES) || str_starts(name, "claudeai-") ||
        (is_listed && !is_anthropics))
        report_reason(c, manifest, S("name-reserved"),
                      FAULT(c, value->line,
                            is_listed || sounds_official
                                ? "the name '{}' is reserved for Anthropic's own marketplaces"
                                : "the name '{}' is reserved",
                            value->text),
                      S("Give the marketplace another name"))
            ->severity = is_refused ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static void judge_source_object(const Entry *e)
{
    Checker *c = e->c;
    if (!e->type)
        flag(e, "unknown-source-type:{}", S(""),
             FAULT(c, e->source->line,
                   "the source's type is not github, url, git-subdir, npm, archive or command"),
             S(""))
            ->severity = SEVERITY_WARNING;
    FOR_ROWS (field, e->type ? e->type->fields : NULL, key) {
        bool is_missing = field->required && !value_get_text(e->source, field->key).len;
        Error fault =
            field_fault(c->arena, e->source,
                        is_missing ? &(Field){field->key, &SOME_TEXT, true} : field, S("source"));
        if (failed(fault))
            flag(e, is_missing ? "source-missing:{}:{}" : "source-field:{}:{}", str(field->key),
                 fault, S(""));
    }
}

static void judge_source(const Entry *e)
{
    Checker *c = e->c;
    bool is_bare = !str_eq(e->folder, value_text(e->source));
    if (value_is_absent(e->source) || (e->source->kind == VALUE_STRING && !e->source->text.len))
        flag(e, "entry-missing-source:{}", S(""), FAULT(c, 0, "there is no source"),
             S("Add a source, such as ./plugins/name"));
    else if (e->source->kind == VALUE_MAP)
        judge_source_object(e);
    else if (e->source->kind != VALUE_STRING)
        flag(e, "source-shape:{}", S(""),
             FAULT(c, e->source->line, "the source must be a path or an object"), S(""));
    else if (has_parent_segment(e->folder) || str_has(e->folder, "\\") ||
             str_starts(e->folder, "/") ||
             !(is_bare || str_starts(e->folder, "./") || str_is(e->folder, ".")))
        flag(e, "source-form:{}", S(""),
             FAULT(c, e->source->line,
                   "the source must start with ./ and hold no '..' or '\\', or be a bare name "
                   "under metadata.pluginRoot"),
             S(""));
}

static void judge_components(const Entry *e)
{
    Checker *c = e->c;
    bool stands_alone = value_is_false(value_get(e->value, "strict")) && e->folder.len &&
                        manifest_probe(c->arena, e->manifest, e->folder).has_manifest;
    FOR_EACH_FIELD (field, S(CLAUDE_POINTERS), ' ') {
        const Value *value = value_key(e->value, field);
        if (value && stands_alone &&
            str_in(field, "commands agents skills hooks outputStyles themes"))
            flag(e, "strict-conflict:{}:{}", field,
                 FAULT(c, value->line,
                       "'{}' and \"strict\": false conflict with the plugin's own manifest, so it "
                       "does not load",
                       field),
                 S("Remove \"strict\": false, or move the field to the manifest"));
        if (value && str_is(field, "hooks") && value->kind != VALUE_MAP)
            flag(e, "entry-hooks:{}", S(""),
                 FAULT(c, value->line, "'hooks' works only as an inline object"), S(""))
                ->severity = SEVERITY_WARNING;
        Values paths = claude_pointer_paths(c->arena, e->value, field);
        FOR_EACH (path, paths)
            if (pointer_path_fault(field, path->text))
                flag(e, "path-form:{}:{}", path->text,
                     FAULT(c, path->line, "the path '{}' in '{}' {}", path->text, field,
                           pointer_path_fault(field, path->text)),
                     S(""));
    }
}

static void judge_entry(const Entry *e)
{
    Checker *c = e->c;
    if (e->value->kind != VALUE_MAP) {
        report_reason(c, e->manifest, fmt(c->arena, "entry-shape:{}", e->index),
                      FAULT(c, e->value->line, "entry {} is not an object", e->index), S(""));
        return;
    }
    const Value *name = value_get(e->value, "name");
    if (value_text(name).len)
        judge_name(c, e->manifest, name, fmt(c->arena, "entry-name-not-kebab:{}", name->text));
    else
        report_reason(c, e->manifest, fmt(c->arena, "entry-missing-name:{}", e->index),
                      FAULT(c, e->value->line, "entry {} has no name", e->index),
                      S("Give the entry its plugin's name"));
    judge_source(e);
    judge_components(e);
    FOR_EACH (member, e->value->members) {
        const Field *field = field_named(ENTRY_FIELDS, member.key);
        field = field ? field : field_named(CLAUDE_MANIFEST_FIELDS, member.key);
        Error fault =
            field ? field_fault(c->arena, e->value, field, S(""))
                  : FAULT(c, member.line, "Claude Code ignores the field '{}'{}", member.key,
                          nearest_field(c->arena, CLAUDE_MANIFEST_FIELDS, member.key));
        if (failed(fault))
            flag(e, field ? "entry-field:{}:{}" : "entry-unknown:{}:{}", member.key, fault,
                 field ? S("") : fmt(c->arena, "Correct or remove {Q}", member.key))
                ->severity = field ? SEVERITY_ERROR : SEVERITY_WARNING;
    }
}

static void judge_repeats(Checker *c, const Manifest *manifest, Values entries)
{
    Map seen = {0};
    FOR_EACH (entry, entries) {
        Str name = value_get_text(entry, "name");
        if (name.len && !map_add(c->arena, &seen, name))
            report_reason(c, manifest, fmt(c->arena, "entry-repeated:{}", name),
                          FAULT(c, entry->line, "a second entry is named '{}'", name),
                          S("Rename or remove one of them"));
    }
}

static void judge_file(Checker *c, const Manifest *manifest, const Value *root)
{
    static const Field owner_fields[] = {
        {"name", &SOME_TEXT, true}, {"email", &A_STRING}, {"url", &A_STRING}, {0}};
    const Field needed[] = {{"name", &SOME_TEXT, true},
                            {"owner", SHAPE("an object", KIND(MAP), .fields = owner_fields), true},
                            {"plugins", SHAPE("a list", KIND(LIST)), true}};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        Error fault = field_fault(c->arena, root, &needed[i], S(""));
        if (failed(fault))
            report_reason(
                c, manifest, fmt(c->arena, "missing-{}", needed[i].key), fault,
                S("A marketplace needs a name, an owner with a name, and a list of plugins"));
    }
    FOR_EACH (member, root->members) {
        const Field *field = field_named(FILE_FIELDS, member.key);
        Error fault = field ? field_fault(c->arena, root, field, S(""))
                            : FAULT(c, member.line, "Claude Code ignores the field '{}'{}",
                                    member.key, nearest_field(c->arena, FILE_FIELDS, member.key));
        if (failed(fault))
            report_reason(c, manifest,
                          fmt(c->arena, field ? "field-type:{}" : "unknown:{}", member.key), fault,
                          S(""))
                ->severity = field ? SEVERITY_ERROR : SEVERITY_WARNING;
    }
}

static void marketplace_invalid(Checker *c, const Manifest *manifest)
{
    if (c->loadout->target->kind != TARGET_MARKETPLACE || report_unparsed(c, manifest) ||
        manifest->kind != MANIFEST_MARKETPLACE)
        return;
    const Value *root = manifest->config.root;
    const Value *name = value_get(root, "name");
    judge_file(c, manifest, root);
    if (value_text(name).len) {
        judge_name(c, manifest, name, S("name-not-kebab"));
        judge_reserved_name(c, manifest, name);
    }
    for_each_entry(c, manifest, judge_entry);
    judge_repeats(c, manifest, value_items(value_get(root, "plugins")));
}

static void judge_pinning(const Entry *e)
{
    if (!e->type)
        return;
    Checker *c = e->c;
    size_t line = e->source->line;
    FOR_EACH_FIELD (key, S("url repo registry"), ' ')
        if (str_eq_nocase(url_parse(value_text(value_key(e->source, key))).scheme, S("http")))
            flag(e, "insecure-url:{}", S(""),
                 FAULT(c, line, "the source is fetched over plain http"), S("Use https"));
    if (e->type->is_git && !is_commit(value_get_text(e->source, "sha"))) {
        bool has_ref = value_get_text(e->source, "ref").len;
        flag(e, has_ref ? "ref-only:{}" : "unpinned:{}", S(""),
             FAULT(c, line,
                   has_ref ? "the source is a branch or a tag, which can move"
                           : "the source is whatever its repository holds at install time"),
             S("Add the commit's 40 hex digits as 'sha'"))
            ->severity = has_ref ? SEVERITY_NOTE : SEVERITY_WARNING;
    }
    Str version = value_get_text(e->source, "version");
    if (str_is(str(e->type->type), "npm") && !str_any(version, DIGITS))
        flag(e, "npm-unpinned:{}", S(""),
             FAULT(c, line, "the source is the package's newest version"),
             S("Give its number as 'version'"));
    if (str_is(str(e->type->type), "archive") && !value_get_text(e->source, "sha256").len)
        flag(e, "archive-unpinned:{}", S(""), FAULT(c, line, "the archive has no checksum"),
             S("Add its 'sha256'"));
}

static void unpinned_source(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_pinning);
}

static void flag_command(const Entry *e, const char *reason, const Value *command)
{
    Arena *arena = e->c->arena;
    if (value_text(command).len)
        flag(e, reason, S(""),
             FAULT(e->c, command->line, "a command runs on each user's machine: {}",
                   mask_command_line(arena, command->text)),
             S("Read the command, and ack this if it is meant"));
}

static void judge_commands(const Entry *e)
{
    if (str_is(value_get_text(e->source, "source"), "command"))
        flag_command(e, "command:{}", value_get(e->source, "command"));
    flag_command(e, "headers-helper:{}", value_get(e->value, "headersHelper"));
}

static void command_source(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_commands);
}

static void judge_secrets(const Entry *e)
{
    FOR_EACH_FIELD (key, S("source.url source.repo source.registry headers mcpServers"), ' ') {
        const Value *value = value_get(e->value, str_c(e->c->arena, key));
        bool is_url = value_is(value, VALUE_STRING);
        if (value &&
            (is_url ? url_has_credential(value->text) : find_credentials(e->c->arena, value).len))
            flag(e, "secret:{}:{}", key,
                 FAULT(e->c, value->line, "'{}' has a credential written out", key),
                 S("Remove it, and revoke it if the marketplace was ever shared"));
    }
}

static void secret(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_secrets);
}

static void judge_presence(const Entry *e)
{
    Checker *c = e->c;
    if (!e->folder.len || str_has(e->folder, "://"))
        return;
    if (manifest_probe(c->arena, e->manifest, e->folder).kind != FILE_FOLDER) {
        flag(e, "missing:{}:{}", e->source->text,
             FAULT(c, e->source->line, "the source '{}' is not a folder in the marketplace",
                   e->folder),
             S("Add the plugin's folder, or correct the path"));
        return;
    }
    FOR_EACH_FIELD (field, S("skills commands agents"), ' ') {
        Values paths = claude_pointer_paths(c->arena, e->value, field);
        FOR_EACH (path, paths)
            if (manifest_probe(c->arena, e->manifest, fmt(c->arena, "{}/{}", e->folder, path->text))
                    .kind == FILE_MISSING)
                flag(
                    e, "missing-component:{}:{}", path->text,
                    FAULT(c, path->line, "the path '{}' in '{}' does not exist", path->text, field),
                    S("Add it to the plugin, or take it out of the entry"));
    }
}

static void entry_missing(Checker *c, const Manifest *manifest)
{
    for_each_entry(c, manifest, judge_presence);
}

const Check MARKETPLACE_CHECKS[] = {
    {"marketplace-invalid", SEVERITY_ERROR, 0, "Claude Code refuses a marketplace, or one entry",
     "A name, the owner, the list of plugins or a source is missing or malformed. Unknown fields "
     "and source types, and names that are merely not kebab-case, are warnings. Another vendor's "
     "marketplace is only checked to be a JSON object.",
     "Correct the line that the finding names.", .each_manifest = marketplace_invalid},
    {"marketplace-unpinned-source", SEVERITY_WARNING, 0, "A marketplace entry's content can change",
     "Its source has no commit, version or checksum, or is fetched over plain http. With a branch "
     "or tag alone it is a note.",
     "Pin the source.", .each_manifest = unpinned_source},
    {"marketplace-command-source", SEVERITY_WARNING, 0, "A marketplace entry runs a command",
     "A source of the type 'command', or a headersHelper, runs on the machine of everyone who "
     "installs the plugin.",
     "Read the command, and ack the finding if it is meant.", .each_manifest = command_source},
    {"marketplace-secret", SEVERITY_ERROR, 0, "A credential is written into a marketplace",
     "An entry's source URL, headers or MCP servers hold what looks like a key, token or password. "
     "The value is never printed.",
     "Remove it, and revoke it.", .each_manifest = secret},
    {"marketplace-entry-missing", SEVERITY_ERROR, 0, "A marketplace entry points to nothing",
     "Its local source is not a folder, or a skill, command or subagent that it lists is not in "
     "that folder.",
     "Add what is missing, or correct the path.", .each_manifest = entry_missing},
    {0},
};
