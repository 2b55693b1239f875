// The manifest of a Claude Code plugin. An error is what Claude Code 2.1.358 refuses; unknown keys
// are warnings, since every release adds some.
#include "base/sha256.h"
#include "base/utf8.h"
#include "check/manifest.h"

static bool is_url(Str text)
{
    Str scheme = str_cut(&text, ':');
    return is_alpha(str_at(scheme, 0)) && str_all(scheme, ALNUM "+.-") &&
           str_span(text, "/") < text.len;
}

static bool is_identifier(Str key)
{
    return str_all(key, ALNUM "_") && !is_digit(str_at(key, 0));
}

static const Shape PATHS = {"a path or a list of paths", KIND(STRING) | KIND(LIST),
                            .items = &A_STRING};
static const Shape PATH_OR_OBJECT = {"a path or an object", KIND(STRING) | KIND(MAP)};
static const Shape PATHS_OR_OBJECTS = {"a path, an object or a list of those",
                                       KIND(STRING) | KIND(MAP) | KIND(LIST),
                                       .items = &PATH_OR_OBJECT};
static const Shape COMMANDS = {"a path, a list of paths or an object",
                               KIND(STRING) | KIND(LIST) | KIND(MAP), .items = &A_STRING,
                               .others = &AN_OBJECT};

static const Shape LANGUAGE_SERVER = {
    "an object", KIND(MAP),
    .fields = FIELDS({"command", &SOME_TEXT, true}, {"extensionToLanguage", &STRING_MAP, true})};
static const Shape LANGUAGE_SERVERS = {"a path, an object or a list of those",
                                       KIND(STRING) | KIND(MAP) | KIND(LIST),
                                       .items = &LANGUAGE_SERVERS, .others = &LANGUAGE_SERVER};

static const Shape MONITOR = {"a path or an object", KIND(STRING) | KIND(MAP), .closed = true,
                              .fields =
                                  FIELDS({"name", &A_STRING, true}, {"command", &A_STRING, true},
                                         {"description", &A_STRING, true}, {"when", &A_STRING})};
static const Shape MONITORS = {"a path or a list", KIND(STRING) | KIND(LIST), .items = &MONITOR};

static const Field OPTION_FIELDS[] = {
    {"type",
     SHAPE("string, number, boolean, directory or file", KIND(STRING),
           .words = "string number boolean directory file"),
     true},
    {"title", &A_STRING, true},
    {"description", &A_STRING, true},
    {"required", &A_BOOLEAN},
    {"default", &ANYTHING},
    {"options", &ANYTHING},
    {"multiple", &A_BOOLEAN},
    {"sensitive", &A_BOOLEAN},
    {"min", &A_NUMBER},
    {"max", &A_NUMBER},
    {0},
};
static const Shape USER_CONFIG = {
    "an object", KIND(MAP), .accepts_key = is_identifier,
    .others = SHAPE("an object", KIND(MAP), .fields = OPTION_FIELDS, .closed = true)};
static const Shape CHANNEL = {"an object", KIND(MAP), .closed = true,
                              .fields =
                                  FIELDS({"server", &A_STRING, true}, {"displayName", &A_STRING},
                                         {"userConfig", &USER_CONFIG})};
static const Shape DEPENDENCY = {"a name or an object", KIND(STRING) | KIND(MAP),
                                 .fields = FIELDS({"name", &A_STRING, true})};

const Field CLAUDE_MANIFEST_FIELDS[] = {
    {"name", &ANYTHING},
    {"$schema", &A_STRING},
    {"displayName", &A_STRING},
    {"version", &A_STRING},
    {"description", &A_STRING},
    {"author",
     SHAPE("an object", KIND(MAP),
           .fields = FIELDS({"name", &SOME_TEXT, true}, {"email", &A_STRING}, {"url", &A_STRING}))},
    {"homepage", SHAPE("a URL", KIND(STRING), .accepts = is_url)},
    {"repository", &A_STRING},
    {"license", &A_STRING},
    {"keywords", &STRING_LIST},
    {"defaultEnabled", &A_BOOLEAN},
    {"dependencies", SHAPE("a list", KIND(LIST), .items = &DEPENDENCY)},
    {"settings", &AN_OBJECT},
    {"userConfig", &USER_CONFIG},
    {"channels", SHAPE("a list", KIND(LIST), .items = &CHANNEL)},
    {"experimental",
     SHAPE("an object", ~0U, .fields = FIELDS({"themes", &PATHS}, {"monitors", &MONITORS}))},
    {"skills", &PATHS},
    {"commands", &COMMANDS},
    {"agents", &PATHS},
    {"workflows", &PATHS},
    {"outputStyles", &PATHS},
    {"themes", &PATHS},
    {"monitors", &MONITORS},
    {"hooks", &PATHS_OR_OBJECTS},
    {"mcpServers", &PATHS_OR_OBJECTS},
    {"lspServers", &LANGUAGE_SERVERS},
    {"metadata", &ANYTHING},
    {"icon", &ANYTHING},
    {"types", &ANYTHING},
    {"binaries", &ANYTHING},
    {"classification", &ANYTHING},
    {"documentationUrl", &ANYTHING},
    {"supportUrl", &ANYTHING},
    {"privacyPolicyUrl", &ANYTHING},
    {"termsOfServiceUrl", &ANYTHING},
    {0},
};

static const Value *fields_of(const Manifest *manifest)
{
    return manifest->kind == MANIFEST_CLAUDE_PLUGIN ? manifest->config.root : NULL;
}

static bool is_bundle(Str path)
{
    return str_ends(path, ".mcpb") || str_ends(path, ".dxt");
}

static bool is_bundle_url(Str field, Str path)
{
    return str_is(field, "mcpServers") && str_starts(path, "https://") && is_bundle(path);
}

const char *pointer_path_fault(Str field, Str path)
{
    if (is_bundle_url(field, path) || (str_is(field, "skills") && str_is(path, ".")))
        return NULL;
    if (!str_starts(path, "./"))
        return "must start with ./";
    if (has_parent_segment(path))
        return "may not hold '..'";
    if (str_is(field, "agents") && !str_ends(path, ".md"))
        return "must be a .md file, not a folder";
    bool is_config =
        str_in(field, "hooks lspServers") || (str_is(field, "mcpServers") && !is_bundle(path));
    return is_config && !str_ends(path, ".json") ? "must be a .json file" : NULL;
}

static void judge_name(Checker *c, const Manifest *manifest, const Value *root)
{
    const Value *value = value_get(root, "name");
    Str name = value_text(value);
    if (!name.len) {
        report_reason(c, manifest, S("missing-name"),
                      field_fault(c->arena, root, &(Field){"name", &SOME_TEXT, true}, S("")),
                      S("Give the plugin a name such as my-plugin"));
    } else if (!is_kebab_case(name)) {
        bool is_refused = str_any(name, " @:/\\") || !utf8_is_showable(name);
        Error fault = FAULT(c, value->line,
                            is_refused ? "Claude Code refuses the name '{}'"
                                       : "the name '{}' is not kebab-case, which claude.ai demands",
                            name);
        report_reason(c, manifest, S("name-not-kebab"), fault,
                      S("Use lower-case letters and digits, joined by single hyphens"))
            ->severity = is_refused ? SEVERITY_ERROR : SEVERITY_WARNING;
    }
    bool is_anthropics =
        str_has(str_lower(c->arena, value_get_text(root, "author.name")), "anthropic");
    if (!is_anthropics && (str_starts(name, "claude-") || str_starts(name, "anthropic-") ||
                           str_starts(name, "anthropics-") || str_starts(name, "cc-plugin-")))
        report_reason(
            c, manifest, S("name-reserved"),
            FAULT(c, value->line,
                  "Claude Code's validator reserves the start of the name '{}' for Anthropic",
                  name),
            S("Give the plugin another name"))
            ->severity = SEVERITY_WARNING;
}

static void judge_pointers(Checker *c, const Manifest *manifest, const Value *root)
{
    FOR_EACH_FIELD (field, S(CLAUDE_POINTERS), ' ') {
        Values paths = claude_pointer_paths(c->arena, root, field);
        FOR_EACH (path, paths) {
            const char *fault = pointer_path_fault(field, path->text);
            Probe probe = manifest_probe(c->arena, manifest, path->text);
            if (!fault && str_is(field, "skills") && probe.kind == FILE_REGULAR)
                fault = "must be a folder, not a file";
            if (fault)
                report_reason(
                    c, manifest, fmt(c->arena, "path-form:{}:{}", field, path->text),
                    FAULT(c, path->line, "the path '{}' in '{}' {}", path->text, field, fault),
                    S(""));
        }
    }
    FOR_EACH (command, value_members(value_get(root, "commands")))
        if (command.value->kind == VALUE_MAP &&
            !value_get(command.value, "source") == !value_get(command.value, "content"))
            report_reason(c, manifest, fmt(c->arena, "command-form:{}", command.key),
                          FAULT(c, command.line,
                                "the command '{}' needs either 'source' or 'content'", command.key),
                          S(""));
}

// In a file of its own, such an entry would only be skipped.
static void judge_inline_servers(Checker *c, const Manifest *manifest, const Value *servers)
{
    FOR_EACH (item, value_items(servers))
        judge_inline_servers(c, manifest, item);
    FOR_EACH (server, value_members(servers))
        if (!value_get(server.value, "command") && !value_get(server.value, "type"))
            report_reason(c, manifest, fmt(c->arena, "server-form:{}", server.key),
                          FAULT(c, server.line,
                                "the server '{}' needs a 'command', or a 'type' and a 'url'",
                                server.key),
                          S(""));
}

static void judge_hooks(Checker *c, const Manifest *manifest, const Value *events)
{
    static const Field hook_fields[] = {{"type", &A_STRING, true}, {"command", &A_STRING}, {0}};
    static const Shape hook = {"an object", KIND(MAP), .fields = hook_fields};
    static const Shape hooks = {"a list", KIND(LIST), .items = &hook};
    static const Field group_fields[] = {{"hooks", &hooks, true}, {"matcher", &A_STRING}, {0}};
    static const Shape group = {"an object", KIND(MAP), .fields = group_fields};
    FOR_EACH (event, value_members(events)) {
        Error fault = shape_fault(c->arena, event.value,
                                  SHAPE("a list", KIND(LIST), .items = &group), event.key);
        if (failed(fault))
            report_reason(c, manifest, fmt(c->arena, "hook-form:{}", event.key),
                          FAULT(c, fault.line, "{}, so Claude Code skips it", fault.cause), S(""))
                ->severity = SEVERITY_WARNING;
    }
}

static void judge_hooks_file(Checker *c, const Manifest *manifest, const Value *root)
{
    Error fault = field_fault(c->arena, root,
                              &(Field){"hooks", &AN_OBJECT, !value_get(root, "modules")}, S(""));
    if (failed(fault))
        report_reason(c, manifest, S("hooks-form"), fault,
                      S("Put the events in an object under 'hooks'"));
    judge_hooks(c, manifest, value_get(root, "hooks"));
}

static void manifest_invalid(Checker *c, const Manifest *manifest)
{
    if (manifest->kind < MANIFEST_CLAUDE_PLUGIN || manifest->kind > MANIFEST_CLAUDE_PART ||
        report_unparsed(c, manifest))
        return;
    if (manifest->kind == MANIFEST_CLAUDE_HOOKS)
        judge_hooks_file(c, manifest, manifest->config.root);
    if (!fields_of(manifest))
        return;
    const Value *root = fields_of(manifest);
    judge_name(c, manifest, root);
    for (const Field *field = CLAUDE_MANIFEST_FIELDS; field->key; field++) {
        Error fault = field_fault(c->arena, root, field, S(""));
        if (failed(fault))
            report_reason(c, manifest,
                          fmt(c->arena, "{}-type:{}",
                              str_in(str(field->key), CLAUDE_POINTERS) ? "pointer" : "field",
                              field->key),
                          fault, S(""));
    }
    judge_pointers(c, manifest, root);
    judge_inline_servers(c, manifest, value_get(root, "mcpServers"));
}

static void unknown_field(Checker *c, const Manifest *manifest)
{
    FOR_EACH (member, value_members(fields_of(manifest))) {
        Str reason = fmt(c->arena, "unknown:{}", member.key);
        if (str_in(member.key, "themes monitors"))
            report_reason(
                c, manifest, reason,
                FAULT(c, member.line, "'{}' at the top level is to be withdrawn", member.key),
                S("Move it under 'experimental'"));
        else if (!field_named(CLAUDE_MANIFEST_FIELDS, member.key))
            report_reason(c, manifest, reason,
                          FAULT(c, member.line, "Claude Code ignores the field '{}'{}", member.key,
                                nearest_field(c->arena, CLAUDE_MANIFEST_FIELDS, member.key)),
                          fmt(c->arena,
                              str_in(member.key, "category tags strict source")
                                  ? "Move {Q} to the plugin's marketplace entry"
                                  : "Correct or remove {Q}",
                              member.key));
    }
}

static void component_missing(Checker *c, const Manifest *manifest)
{
    FOR_EACH_FIELD (field, S(CLAUDE_POINTERS), ' ') {
        Values paths = claude_pointer_paths(c->arena, fields_of(manifest), field);
        FOR_EACH (path, paths) {
            Probe probe = manifest_probe(c->arena, manifest, path->text);
            if (probe.kind == FILE_MISSING && !is_bundle_url(field, path->text) &&
                !str_starts(path->text, "/"))
                report_reason(
                    c, manifest, fmt(c->arena, "missing:{}:{}", field, path->text),
                    FAULT(c, path->line, "the path '{}' in '{}' does not exist", path->text, field),
                    fmt(c->arena, "Add {Q} to the plugin, or take it out of '{}'", path->text,
                        field));
        }
    }
}

static bool points_into(Checker *c, const Manifest *manifest, Str field, Str folder)
{
    Values paths = claude_pointer_paths(c->arena, manifest->config.root, field);
    FOR_EACH (path, paths)
        if (path_within(path_join(c->arena, manifest->root, path->text),
                        path_join(c->arena, manifest->root, folder)))
            return true;
    return false;
}

static void component_ignored(Checker *c, const Manifest *manifest)
{
    const Value *root = fields_of(manifest);
    FOR_EACH_FIELD (folder, root ? S(CLAUDE_FOLDERS) : S(""), ' ') {
        Str field = str_is(folder, "output-styles") ? S("outputStyles") : folder;
        Str misplaced = fmt(c->arena, ".claude-plugin/{}", folder);
        const Value *declared = str_in(folder, "skills hooks") ? NULL : value_key(root, field);
        if (declared && manifest_probe(c->arena, manifest, folder).kind == FILE_FOLDER &&
            !points_into(c, manifest, field, folder))
            report_reason(
                c, manifest, fmt(c->arena, "hidden:{}", field),
                FAULT(c, declared->line,
                      "'{}' takes the place of the folder {}/, which is not read", field, folder),
                fmt(c->arena, "List what is in {}/ under '{}' too, or remove it", folder, field));
        if (manifest_probe(c->arena, manifest, misplaced).kind == FILE_FOLDER &&
            !points_into(c, manifest, field, misplaced))
            report_reason(
                c, manifest, fmt(c->arena, "misplaced:{}", folder),
                FAULT(c, 0, "the folder .claude-plugin/{}/ is not read", folder),
                fmt(c->arena, "Move {} up to the plugin's root",
                    shell_path(c->loadout, path_join(c->arena, manifest->root, misplaced))));
    }
}

static void manifest_mismatch(Checker *c, const Manifest *manifest)
{
    const Manifest *portable = target_manifest(c->loadout->target, MANIFEST_PLUGIN);
    FOR_EACH_FIELD (field, portable ? S("name version") : S(""), ' ') {
        const Value *ours = value_key(fields_of(manifest), field);
        const Value *theirs = portable ? value_key(portable->config.root, field) : NULL;
        if (!value_is(ours, VALUE_STRING) || !value_is(theirs, VALUE_STRING) ||
            str_eq(ours->text, theirs->text))
            continue;
        Finding *f =
            report_fault(c, manifest,
                         FAULT(c, ours->line, "its {} is '{}', and that in plugin.json is '{}'",
                               field, ours->text, theirs->text));
        cite(c, f, portable->path, theirs->line, S(""));
        suggest_prose(c, f, "Give both manifests the same {}", field);
        seal_by_reason(
            c, f,
            sha256(c->arena, fmt(c->arena, "{}{}{}", portable->text, S("\0"), manifest->text)),
            fmt(c->arena, "mismatch:{}", field));
    }
}

const Check CLAUDE_PLUGIN_CHECKS[] = {
    {"cc-manifest-invalid", SEVERITY_ERROR, 0, "Claude Code refuses a plugin's manifest",
     "It, or a hooks file, is no JSON object; or its name, a field's type or a path's form is "
     "wrong. A name that is merely not kebab-case is a warning.",
     "Correct the line that the finding names.", .each_manifest = manifest_invalid},
    {"cc-manifest-unknown-field", SEVERITY_WARNING, 0, "Claude Code ignores a field of a manifest",
     "Version 2.1.358 does not know the field, or wants it under 'experimental'. A later version "
     "may know it.",
     "Correct, move or remove the field.", .each_manifest = unknown_field},
    {"cc-component-missing", SEVERITY_ERROR, 0, "A manifest points to something that is not there",
     "A path under skills, commands, agents, hooks or the like does not exist in the plugin. The "
     "usual folders may be absent.",
     "Add the file, or take the path out.", .each_manifest = component_missing},
    {"cc-component-ignored", SEVERITY_WARNING, 0, "Claude Code does not read a folder of a plugin",
     "It is inside .claude-plugin/, or a field such as 'commands' replaces the usual folder and "
     "lists nothing from it.",
     "Move the folder to the plugin's root, or list it in the field.",
     .each_manifest = component_ignored},
    {"cc-manifest-mismatch", SEVERITY_WARNING, 0, "A plugin's two manifests disagree",
     "plugin.json and .claude-plugin/plugin.json give different names or versions.",
     "Make them the same.", .each_manifest = manifest_mismatch},
    {0},
};
