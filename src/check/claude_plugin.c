// The manifest of a Claude Code plugin. An error is what Claude Code 2.1.358 refuses; unknown keys
// are warnings, since every release adds some.
#include "base/path.h"
#include "base/sha256.h"
#include "base/utf8.h"
#include "check/manifest.h"
#include "model/rules/hooks.h"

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

static const Shape PATHS = {
    .name = "a path or a list of paths", .kinds = KIND(STRING) | KIND(LIST), .items = &A_STRING};
static const Shape PATH_OR_OBJECT = {.name = "a path or an object",
                                     .kinds = KIND(STRING) | KIND(MAP)};
static const Shape PATHS_OR_OBJECTS = {.name = "a path, an object or a list of those",
                                       .kinds = KIND(STRING) | KIND(MAP) | KIND(LIST),
                                       .items = &PATH_OR_OBJECT};
static const Shape COMMANDS = {.name = "a path, a list of paths or an object",
                               .kinds = KIND(STRING) | KIND(LIST) | KIND(MAP),
                               .items = &A_STRING,
                               .others = &AN_OBJECT};

static const Shape LANGUAGE_SERVER = {
    "an object", KIND(MAP),
    .fields = FIELDS({"command", &SOME_TEXT, .required = true},
                     {"extensionToLanguage", &STRING_MAP, .required = true})};
static const Shape LANGUAGE_SERVERS = {.name = "a path, an object or a list of those",
                                       .kinds = KIND(STRING) | KIND(MAP) | KIND(LIST),
                                       .items = &LANGUAGE_SERVERS,
                                       .others = &LANGUAGE_SERVER};

static const Shape MONITOR = {.name = "a path or an object",
                              .kinds = KIND(STRING) | KIND(MAP),
                              .closed = true,
                              .fields = FIELDS({"name", &A_STRING, .required = true},
                                               {"command", &A_STRING, .required = true},
                                               {"description", &A_STRING, .required = true},
                                               {"when", &A_STRING})};
static const Shape MONITORS = {
    .name = "a path or a list", .kinds = KIND(STRING) | KIND(LIST), .items = &MONITOR};

static const Field OPTION_FIELDS[] = {
    {"type",
     SHAPE("string, number, boolean, directory or file", KIND(STRING),
           .words = "string number boolean directory file"),
     .required = true},
    {"title", &A_STRING, .required = true},
    {"description", &A_STRING, .required = true},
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
static const Shape CHANNEL = {.name = "an object",
                              .kinds = KIND(MAP),
                              .closed = true,
                              .fields =
                                  FIELDS({"server", &A_STRING, .required = true},
                                         {"displayName", &A_STRING}, {"userConfig", &USER_CONFIG})};
static const Shape DEPENDENCY = {.name = "a name or an object",
                                 .kinds = KIND(STRING) | KIND(MAP),
                                 .fields = FIELDS({"name", &A_STRING, .required = true})};

const Field CLAUDE_MANIFEST_FIELDS[] = {
    {"name", &ANYTHING},
    {"$schema", &A_STRING},
    {"displayName", &A_STRING},
    {"version", &A_STRING},
    {"description", &A_STRING},
    {"author", SHAPE("an object", KIND(MAP),
                     .fields = FIELDS({"name", &SOME_TEXT, .required = true}, {"email", &A_STRING},
                                      {"url", &A_STRING}))},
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
     SHAPE("an object", ANY_KIND, .fields = FIELDS({"themes", &PATHS}, {"monitors", &MONITORS}))},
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
    if (is_config && !str_ends(path, ".json"))
        return "must be a .json file";
    return NULL;
}

static bool is_reserved_name(Checker *c, const Value *root, Str name)
{
    if (str_has(str_lower(c->arena, value_get_text(root, "author.name")), "anthropic"))
        return false;
    return str_starts(name, "claude-") || str_starts(name, "anthropic-") ||
           str_starts(name, "anthropics-") || str_starts(name, "cc-plugin-");
}

static void judge_name(Checker *c, const Manifest *manifest, const Value *root)
{
    static const Field name_field = {"name", &SOME_TEXT, .required = true};
    const Value *value = value_get(root, "name");
    Str name = value_text(value);
    if (!name.len) {
        MANIFEST_REPORT(c, manifest, .reason = S("missing-name"),
                        .error = shape_field_fault(c->arena, root, &name_field, S("")),
                        .fix = fix_advice(S("Give the plugin a name such as my-plugin")));
        return;
    }
    ManifestFault fault = {.reason = S("name-not-kebab"), .fix = fix_advice(KEBAB_CASE_ADVICE)};
    if (str_any(name, " @:/\\") || !utf8_is_showable(name)) {
        fault.error = ERROR_AT(c, value->line, "Claude Code refuses the name '{}'", name);
    } else if (!is_kebab_case(name)) {
        fault.error = ERROR_AT(c, value->line,
                               "the name '{}' is not kebab-case, which claude.ai demands", name);
        fault.severity = SEVERITY_WARNING;
    }
    manifest_report(c, manifest, fault);
    if (is_reserved_name(c, root, name))
        MANIFEST_REPORT(
            c, manifest, .reason = S("name-reserved"),
            .error = ERROR_AT(
                c, value->line,
                "Claude Code's validator reserves the start of the name '{}' for Anthropic", name),
            .fix = fix_advice(S("Give the plugin another name")), .severity = SEVERITY_WARNING);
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
                MANIFEST_REPORT(c, manifest,
                                .reason = fmt(c->arena, "path-form:{}:{}", field, path->text),
                                .error = ERROR_AT(c, path->line, "the path '{}' in '{}' {}",
                                                  path->text, field, fault));
        }
    }
    FOR_EACH (command, value_members(value_get(root, "commands"))) {
        bool has_source = value_get(command.value, "source");
        bool has_content = value_get(command.value, "content");
        if (command.value->kind == VALUE_MAP && has_source == has_content)
            MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "command-form:{}", command.key),
                            .error = ERROR_AT(c, command.line,
                                              "the command '{}' needs either 'source' or 'content'",
                                              command.key));
    }
}

// In a file of its own, such an entry would only be skipped.
static void judge_inline_servers(Checker *c, const Manifest *manifest, const Value *servers)
{
    FOR_EACH (item, value_items(servers))
        judge_inline_servers(c, manifest, item);
    FOR_EACH (server, value_members(servers))
        if (!value_get(server.value, "command") && !value_get(server.value, "type"))
            MANIFEST_REPORT(
                c, manifest, .reason = fmt(c->arena, "server-form:{}", server.key),
                .error = ERROR_AT(c, server.line,
                                  "the server '{}' needs a 'command', or a 'type' and a 'url'",
                                  server.key));
}

static Error group_fault(Checker *c, const Value *group, Str path)
{
    Error fault = shape_fault(c->arena, group, CLAUDE_HOOKS.group, path);
    FOR_EACH (handler, value_items(value_get(group, "hooks")))
        if (!failed(fault))
            fault =
                shape_fault(c->arena, handler, hook_handler_shape(c->arena, &CLAUDE_HOOKS, handler),
                            fmt(c->arena, "{}.hooks[{}]", path, handler_index));
    return fault;
}

// An unknown event is hook-never-fires' to report.
static void judge_hooks(Checker *c, const Manifest *manifest, const Value *events)
{
    FOR_EACH (event, value_members(events)) {
        if (!hook_event(&CLAUDE_HOOKS, event.key))
            continue;
        Error fault = shape_fault(c->arena, event.value, SHAPE("a list", KIND(LIST)), event.key);
        FOR_EACH (group, event.value->items)
            if (!failed(fault))
                fault = group_fault(c, group, fmt(c->arena, "{}[{}]", event.key, group_index));
        if (failed(fault))
            MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "hook-form:{}", event.key),
                            .error =
                                ERROR_AT(c, fault.line, "{}, so Claude Code skips it", fault.cause),
                            .severity = SEVERITY_WARNING);
    }
}

static void judge_hooks_file(Checker *c, const Manifest *manifest, const Value *root)
{
    Field hooks = {"hooks", &AN_OBJECT, .required = !value_get(root, "modules")};
    MANIFEST_REPORT(c, manifest, .reason = S("hooks-form"),
                    .error = shape_field_fault(c->arena, root, &hooks, S("")),
                    .fix = fix_advice(S("Put the events in an object under 'hooks'")));
    judge_hooks(c, manifest, value_get(root, "hooks"));
}

static void judge_fields(Checker *c, const Manifest *manifest, const Value *root)
{
    FOR_ROWS (field, CLAUDE_MANIFEST_FIELDS, key) {
        const char *kind = str_in(str(field->key), CLAUDE_POINTERS) ? "pointer" : "field";
        Error error = shape_field_fault(c->arena, root, field, S(""));
        if (failed(error))
            MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "{}-type:{}", kind, field->key),
                            .error = error);
    }
}

static void manifest_invalid(Checker *c, const Manifest *manifest)
{
    if (!manifest_is_of_claude_plugin(manifest) || manifest_report_unparsed(c, manifest))
        return;
    if (manifest->kind == MANIFEST_CLAUDE_HOOKS)
        judge_hooks_file(c, manifest, manifest->config.root);
    const Value *root = fields_of(manifest);
    if (!root)
        return;
    judge_name(c, manifest, root);
    judge_fields(c, manifest, root);
    judge_pointers(c, manifest, root);
    judge_inline_servers(c, manifest, value_get(root, "mcpServers"));
}

static void unknown_field(Checker *c, const Manifest *manifest)
{
    FOR_EACH (member, value_members(fields_of(manifest))) {
        ManifestFault fault = {.reason = fmt(c->arena, "unknown:{}", member.key)};
        if (str_in(member.key, "themes monitors")) {
            fault.error =
                ERROR_AT(c, member.line, "'{}' at the top level is to be withdrawn", member.key);
            fault.fix = fix_advice(S("Move it under 'experimental'"));
        } else if (!shape_find_field(CLAUDE_MANIFEST_FIELDS, member.key)) {
            const char *advice = "Correct or remove {Q}";
            if (str_in(member.key, "category tags strict source"))
                advice = "Move {Q} to the plugin's marketplace entry";
            fault.error = manifest_ignored_field(c, member, CLAUDE_MANIFEST_FIELDS);
            fault.fix = fix_advice(fmt(c->arena, advice, member.key));
        }
        manifest_report(c, manifest, fault);
    }
}

static void component_missing(Checker *c, const Manifest *manifest)
{
    FOR_EACH_FIELD (field, S(CLAUDE_POINTERS), ' ') {
        Values paths = claude_pointer_paths(c->arena, fields_of(manifest), field);
        FOR_EACH (path, paths) {
            if (is_bundle_url(field, path->text) || path_is_absolute(path->text) ||
                manifest_probe(c->arena, manifest, path->text).kind != FILE_MISSING)
                continue;
            Str advice =
                fmt(c->arena, "Add {Q} to the plugin, or take it out of '{}'", path->text, field);
            MANIFEST_REPORT(c, manifest,
                            .reason = fmt(c->arena, "missing:{}:{}", field, path->text),
                            .error = ERROR_AT(c, path->line, "the path '{}' in '{}' does not exist",
                                              path->text, field),
                            .fix = fix_advice(advice));
        }
    }
}

// Whether the folder is there, and no path in the field leads into it.
static bool is_unlisted_folder(Checker *c, const Manifest *manifest, Str field, Str folder)
{
    if (manifest_probe(c->arena, manifest, folder).kind != FILE_FOLDER)
        return false;
    Values paths = claude_pointer_paths(c->arena, manifest->config.root, field);
    FOR_EACH (path, paths)
        if (path_within(path_join(c->arena, manifest->root, path->text),
                        path_join(c->arena, manifest->root, folder)))
            return false;
    return true;
}

// The fields `skills` and `hooks` add to their usual folders. The others replace theirs.
static void judge_replaced_folder(Checker *c, const Manifest *manifest, Str field, Str folder)
{
    const Value *declared = value_key(manifest->config.root, field);
    if (!declared || str_in(folder, "skills hooks") ||
        !is_unlisted_folder(c, manifest, field, folder))
        return;
    Str advice = fmt(c->arena, "List what is in {}/ under '{}' too, or remove it", folder, field);
    MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "hidden:{}", field),
                    .error = ERROR_AT(c, declared->line,
                                      "'{}' takes the place of the folder {}/, which is not read",
                                      field, folder),
                    .fix = fix_advice(advice));
}

static void judge_misplaced_folder(Checker *c, const Manifest *manifest, Str field, Str folder)
{
    Str misplaced = fmt(c->arena, ".claude-plugin/{}", folder);
    if (!is_unlisted_folder(c, manifest, field, misplaced))
        return;
    Str from = path_join(c->arena, manifest->root, misplaced);
    Str to = path_join(c->arena, manifest->root, folder);
    Fix fix = fix_edit(c->loadout->context, edit_move(from, to));
    if (manifest_probe(c->arena, manifest, folder).kind != FILE_MISSING)
        fix = fix_advice(fmt(c->arena, "Merge {} into {}", shell_path(c->loadout, from),
                             shell_path(c->loadout, to)));
    MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "misplaced:{}", folder),
                    .error = ERROR_AT(c, 0, "the folder .claude-plugin/{}/ is not read", folder),
                    .fix = fix);
}

static void component_ignored(Checker *c, const Manifest *manifest)
{
    if (!fields_of(manifest))
        return;
    FOR_EACH_FIELD (folder, S(CLAUDE_FOLDERS), ' ') {
        Str field = str_is(folder, "output-styles") ? S("outputStyles") : folder;
        judge_replaced_folder(c, manifest, field, folder);
        judge_misplaced_folder(c, manifest, field, folder);
    }
}

static void manifest_mismatch(Checker *c, const Manifest *manifest)
{
    const Manifest *portable = target_manifest(c->loadout->target, MANIFEST_PLUGIN);
    if (!portable)
        return;
    FOR_EACH_FIELD (field, S("name version"), ' ') {
        const Value *ours = value_key(fields_of(manifest), field);
        const Value *theirs = value_key(portable->config.root, field);
        if (!value_is(ours, VALUE_STRING) || !value_is(theirs, VALUE_STRING) ||
            str_eq(ours->text, theirs->text))
            continue;
        Finding *f = manifest_finding(c, manifest,
                                      ERROR_AT(c, ours->line,
                                               "its {} is '{}', and that in plugin.json is '{}'",
                                               field, ours->text, theirs->text));
        finding_cite(c, f, portable->path, theirs->line, S(""));
        finding_add_advice(c, f, "Give both manifests the same {}", field);
        Str both_texts = fmt(c->arena, "{}{}{}", portable->text, S("\0"), manifest->text);
        fingerprint_manifest_reason(c, f, sha256(c->arena, both_texts),
                                    fmt(c->arena, "mismatch:{}", field));
    }
}

const Check CLAUDE_PLUGIN_CHECKS[] = {
    {.id = "cc-manifest-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "Claude Code refuses a plugin's manifest",
     .cause = "It, or a hooks file, is no JSON object; or its name, a field's type or a path's "
              "form is wrong. A name that is merely not kebab-case is a warning.",
     .cure = "Correct the line that the finding names.",
     .each_manifest = manifest_invalid},
    {.id = "cc-manifest-unknown-field",
     .severity = SEVERITY_WARNING,
     .summary = "Claude Code ignores a field of a manifest",
     .cause = "Version 2.1.358 does not know the field, or wants it under 'experimental'. A later "
              "version may know it.",
     .cure = "Correct, move or remove the field.",
     .each_manifest = unknown_field},
    {.id = "cc-component-missing",
     .severity = SEVERITY_ERROR,
     .summary = "A manifest points to something that is not there",
     .cause = "A path under skills, commands, agents, hooks or the like does not exist in the "
              "plugin. The usual folders may be absent.",
     .cure = "Add the file, or take the path out.",
     .each_manifest = component_missing},
    {.id = "cc-component-ignored",
     .severity = SEVERITY_WARNING,
     .summary = "Claude Code does not read a folder of a plugin",
     .cause = "It is inside .claude-plugin/, or a field such as 'commands' replaces the usual "
              "folder and lists nothing from it.",
     .cure = "Move the folder to the plugin's root, or list it in the field.",
     .each_manifest = component_ignored},
    {.id = "cc-manifest-mismatch",
     .severity = SEVERITY_WARNING,
     .summary = "A plugin's two manifests disagree",
     .cause = "plugin.json and .claude-plugin/plugin.json give different names or versions.",
     .cure = "Make them the same.",
     .each_manifest = manifest_mismatch},
    {0},
};
