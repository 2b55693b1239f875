// The manifest of an Agent Plugins plugin. Rules that are known only from the draft of 1.1.0 give
// warnings.
#include "check/edits.h"
#include "check/manifest.h"
#include "model/rules/hooks.h"

#define SCHEMAS "https://agent-plugins.org/schemas/"

static const Field MANIFEST_FIELDS[] = {
    {"$schema", &A_STRING, .required = true},
    {"name", &A_STRING, .required = true},
    {"version", &A_STRING},
    {"description", &A_STRING},
    {"author",
     SHAPE("an object", KIND(MAP),
           .fields = FIELDS({"name", &A_STRING}, {"email", &A_STRING}, {"url", &A_STRING}),
           .closed = true)},
    {"homepage", &A_STRING},
    {"repository", &A_STRING},
    {"license", &A_STRING},
    {"keywords", &STRING_LIST},
    // That it is no object at all, a client reports and survives.
    {"extensions", SHAPE("an object", ANY_KIND, .others = &AN_OBJECT)},
    {0},
};

Str portable_version(const Manifest *manifest, const char *name)
{
    Str rest = value_get_text(manifest->config.root, "$schema");
    if (!str_eat(&rest, SCHEMAS))
        return S("");
    Str version = str_cut(&rest, '/');
    if (!str_all(version, DIGITS ".") || !str_eat(&rest, name) || !str_is(rest, ".schema.json"))
        return S("");
    return version;
}

static const Value *fields_of(const Manifest *manifest)
{
    return manifest->kind == MANIFEST_PLUGIN ? manifest->config.root : NULL;
}

static Finding *report_key(Checker *c, const Manifest *manifest, Str key, Error error)
{
    Finding *f = manifest_finding(c, manifest, error);
    fingerprint_manifest_key(c, f, manifest, key);
    return f;
}

// Does nothing unless there is an error.
static void report_line(Checker *c, const Manifest *manifest, Str key, Error error)
{
    if (failed(error))
        manifest_advise_correction(c, report_key(c, manifest, key, error));
}

static Fix schema_fix(Checker *c, const Manifest *manifest)
{
    Str schema = S(SCHEMAS "1.0.0/plugin.schema.json");
    Str sentence = fmt(c->arena, "Set '$schema' to {}", schema);
    return edit_config_fix(c, sentence, manifest->path, &manifest->config, "$schema", schema);
}

static void manifest_invalid(Checker *c, const Manifest *manifest)
{
    bool is_foreign =
        manifest->kind == MANIFEST_FOREIGN && c->loadout->target->kind == TARGET_PLUGIN;
    if (!is_foreign && manifest->kind != MANIFEST_PLUGIN)
        return;
    Error error = manifest->config.error;
    if (failed(error))
        report_line(c, manifest, S(""),
                    ERROR_AT(c, error.line, "it cannot be read ({})", error_text(c->arena, error)));
    const Value *root = fields_of(manifest);
    if (!root)
        return;
    FOR_ROWS (field, MANIFEST_FIELDS, key) {
        Error fault = shape_field_fault(c->arena, root, field, S(""));
        if (!failed(fault))
            continue;
        Finding *f = report_key(c, manifest, str(field->key), fault);
        if (str_is(str(field->key), "$schema"))
            finding_add_fix(c, f, schema_fix(c, manifest));
        else
            finding_add_advice(c, f, "Make '{}' {} in {}", field->key, field->shape->name,
                               shell_path(c->loadout, manifest->path));
    }
}

static bool is_plugin_name(Str name)
{
    enum { LONGEST_NAME = 64 };
    if (name.len > LONGEST_NAME || !str_all(name, LOWER DIGITS "-."))
        return false;
    return is_alnum(str_at(name, 0)) && is_alnum(str_at(name, name.len - 1)) &&
           !str_has(name, "--") && !str_has(name, "..");
}

static void name_invalid(Checker *c, const Manifest *manifest)
{
    const Value *name = value_get(fields_of(manifest), "name");
    if (!value_is(name, VALUE_STRING) || is_plugin_name(name->text))
        return;
    Error error = ERROR_AT(c, name->line, "clients reject the name '{}'", name->text);
    Finding *f = report_key(c, manifest, name->text, error);
    finding_add_advice(c, f,
                       "Use up to 64 of a-z, 0-9, '-' and '.', with a letter or digit at both ends "
                       "and no '--' or '..'");
}

static Error ignored_member(Checker *c, const Manifest *manifest, Member member)
{
    if (str_is(member.key, "displayName") && str_is(portable_version(manifest, "plugin"), "1.1.0"))
        return shape_fault(c->arena, member.value, &A_STRING, member.key);
    if (str_is(member.key, "extensions"))
        return shape_fault(c->arena, member.value, &AN_OBJECT, member.key);
    if (shape_find_field(MANIFEST_FIELDS, member.key))
        return (Error){0};
    return ERROR_AT(c, member.line, "clients ignore the field '{}'{}", member.key,
                    shape_nearest_field(c->arena, MANIFEST_FIELDS, member.key));
}

static void unknown_field(Checker *c, const Manifest *manifest)
{
    FOR_EACH (member, value_members(fields_of(manifest))) {
        Error error = ignored_member(c, manifest, member);
        if (!failed(error))
            continue;
        Finding *f = report_key(c, manifest, member.key, error);
        finding_add_advice(
            c, f,
            "Correct or remove {Q}; a client's own settings go in an object under 'extensions'",
            member.key);
    }
}

static void schema_unknown(Checker *c, const Manifest *manifest)
{
    const Value *schema = value_get(fields_of(manifest), "$schema");
    Str version = portable_version(manifest, "plugin");
    if (!value_is(schema, VALUE_STRING) || str_in(version, "1.0.0 1.1.0"))
        return;
    if (!version.len) {
        Error error =
            ERROR_AT(c, schema->line,
                     "'$schema' names no version of Agent Plugins, so clients reject the plugin");
        Finding *f = report_key(c, manifest, schema->text, error);
        f->severity = SEVERITY_ERROR;
        finding_add_fix(c, f, schema_fix(c, manifest));
        return;
    }
    Error error = ERROR_AT(c, schema->line,
                           "Agent Plugins {} is unknown here, so the rules of 1.0.0 were applied; "
                           "a client that lacks it rejects the plugin",
                           version);
    Finding *f = report_key(c, manifest, schema->text, error);
    finding_add_fix(c, f, schema_fix(c, manifest));
}

static void judge_event(Checker *c, const Manifest *manifest, Member event)
{
    if (!hook_event(&AGENT_PLUGINS_HOOKS, event.key))
        report_line(c, manifest, event.key,
                    ERROR_AT(c, event.line, "clients skip the unknown event '{}'", event.key));
    else if (!event.value->items.len)
        report_line(
            c, manifest, event.key,
            ERROR_AT(c, event.line, "'{}' must be a list of at least one handler", event.key));
    FOR_EACH (handler, event.value->items) {
        Str path = fmt(c->arena, "{}[{}]", event.key, handler_index);
        Error fault = shape_fault(c->arena, handler, AGENT_PLUGINS_HOOKS.handlers->shape, path);
        if (!failed(fault))
            fault = portable_command_fault(c, manifest, handler).error;
        report_line(c, manifest, path, fault);
    }
}

static void hooks_invalid(Checker *c, const Manifest *manifest)
{
    if (manifest->kind != MANIFEST_HOOKS)
        return;
    const Value *root = manifest->config.root;
    Error fault = manifest->config.error;
    if (root)
        fault = shape_fault(c->arena, root, AGENT_PLUGINS_HOOKS.file_shape, S("hooks.json"));
    if (!failed(fault) && !str_is(portable_version(manifest, "hooks"), "1.1.0"))
        fault = ERROR_AT(c, value_get(root, "$schema")->line,
                         "'$schema' must be " SCHEMAS "1.1.0/hooks.schema.json");
    report_line(c, manifest, S(""), fault);
    FOR_EACH (event, value_members(value_get(root, "hooks")))
        judge_event(c, manifest, event);
}

const Check PLUGIN_CHECKS[] = {
    {.id = "plugin-manifest-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "Clients reject a plugin.json",
     .cause = "It is no JSON object, lacks $schema or name, or has a field of the wrong type. "
              "Another vendor's manifest is only checked to be a JSON object.",
     .cure = "Correct the field that the finding names.",
     .each_manifest = manifest_invalid},
    {.id = "plugin-name-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "A plugin's name is not allowed",
     .cause = "Agent Plugins allows 1 to 64 of a-z, 0-9, '-' and '.', with a letter or digit at "
              "both ends and no '--' or '..'.",
     .cure = "Rename the plugin.",
     .each_manifest = name_invalid},
    {.id = "plugin-manifest-unknown-field",
     .severity = SEVERITY_WARNING,
     .summary = "A plugin.json has a field that clients ignore",
     .cause = "The field is not in the format, or 'extensions' is not an object.",
     .cure = "Remove it, or move it under 'extensions'.",
     .each_manifest = unknown_field},
    {.id = "plugin-schema-unknown",
     .severity = SEVERITY_WARNING,
     .summary = "A plugin.json names an unknown version",
     .cause = "Its $schema is not that of Agent Plugins 1.0.0 or 1.1.0. It is an error if it could "
              "not be a later version's either.",
     .cure = "Use the exact address of a published version.",
     .each_manifest = schema_unknown},
    {.id = "plugin-hooks-invalid",
     .severity = SEVERITY_WARNING,
     .summary = "Clients skip some of a plugin's hooks",
     .cause = "The hooks.json of an Agent Plugins 1.1.0 plugin has an unknown event, an empty list "
              "or a malformed handler. These rules come from a draft.",
     .cure = "Correct the line that the finding names.",
     .each_manifest = hooks_invalid},
    {0},
};
