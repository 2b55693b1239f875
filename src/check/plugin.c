// The manifest of an Agent Plugins plugin. Rules that are known only from the draft of 1.1.0 give
// warnings.
#include "check/manifest.h"

#define SCHEMAS "https://agent-plugins.org/schemas/"

static const Field MANIFEST_FIELDS[] = {
    {"$schema", &A_STRING, true},
    {"name", &A_STRING, true},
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
    {"extensions", SHAPE("an object", ~0U, .others = &AN_OBJECT)},
    {0},
};

Str portable_version(const Manifest *manifest, const char *name)
{
    Str rest = value_get_text(manifest->config.root, "$schema");
    Str version = str_eat(&rest, SCHEMAS) ? str_cut(&rest, '/') : S("");
    return str_eat(&rest, name) && str_is(rest, ".schema.json") && str_all(version, DIGITS ".")
               ? version
               : S("");
}

static const Value *fields_of(const Manifest *manifest)
{
    return manifest->kind == MANIFEST_PLUGIN ? manifest->config.root : NULL;
}

static Finding *flag(Checker *c, const Manifest *manifest, Str key, Error fault)
{
    Finding *f = report_fault(c, manifest, fault);
    seal_by_key(c, f, manifest, key);
    return f;
}

static void manifest_invalid(Checker *c, const Manifest *manifest)
{
    Error error = manifest->config.error;
    bool is_foreign =
        manifest->kind == MANIFEST_FOREIGN && c->loadout->target->kind == TARGET_PLUGIN;
    if (failed(error) && (is_foreign || manifest->kind == MANIFEST_PLUGIN))
        suggest_correction(
            c, flag(c, manifest, S(""),
                    FAULT(c, error.line, "it cannot be read ({})", error_text(c->arena, error))));
    const Value *root = fields_of(manifest);
    for (const Field *field = MANIFEST_FIELDS; root && field->key; field++) {
        Error fault = field_fault(c->arena, root, field, S(""));
        if (!failed(fault))
            continue;
        Finding *f = flag(c, manifest, str(field->key), fault);
        if (str_is(str(field->key), "$schema"))
            suggest_prose(c, f, "Set '$schema' to " SCHEMAS "1.0.0/plugin.schema.json");
        else
            suggest_prose(c, f, "Make '{}' {} in {}", field->key, field->shape->name,
                          shell_path(c->loadout, manifest->path));
    }
}

static void name_invalid(Checker *c, const Manifest *manifest)
{
    const Value *value = value_get(fields_of(manifest), "name");
    Str name = value_text(value);
    if (!value_is(value, VALUE_STRING) ||
        (name.len <= 64 && str_all(name, LOWER DIGITS "-.") && is_alnum(str_at(name, 0)) &&
         is_alnum(str_at(name, name.len - 1)) && !str_has(name, "--") && !str_has(name, "..")))
        return;
    suggest_prose(
        c, flag(c, manifest, name, FAULT(c, value->line, "clients reject the name '{}'", name)),
        "Use up to 64 of a-z, 0-9, '-' and '.', with a letter or digit at both ends and no '--' or "
        "'..'");
}

static void unknown_field(Checker *c, const Manifest *manifest)
{
    bool is_newer = str_is(portable_version(manifest, "plugin"), "1.1.0");
    FOR_EACH (member, value_members(fields_of(manifest))) {
        bool is_display_name = is_newer && str_is(member.key, "displayName");
        Error fault = {0};
        if (is_display_name || str_is(member.key, "extensions"))
            fault = shape_fault(c->arena, member.value, is_display_name ? &A_STRING : &AN_OBJECT,
                                member.key);
        else if (!field_named(MANIFEST_FIELDS, member.key))
            fault = FAULT(c, member.line, "clients ignore the field '{}'{}", member.key,
                          nearest_field(c->arena, MANIFEST_FIELDS, member.key));
        if (failed(fault))
            suggest_prose(
                c, flag(c, manifest, member.key, fault),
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
    Finding *f = flag(
        c, manifest, schema->text,
        version.len
            ? FAULT(c, schema->line,
                    "Agent Plugins {} is unknown here, so the rules of 1.0.0 were applied; a "
                    "client that lacks it rejects the plugin",
                    version)
            : FAULT(c, schema->line,
                    "'$schema' names no version of Agent Plugins, so clients reject the plugin"));
    f->severity = version.len ? SEVERITY_WARNING : SEVERITY_ERROR;
    suggest_prose(c, f, "Set '$schema' to " SCHEMAS "1.0.0/plugin.schema.json");
}

static void flag_hooks(Checker *c, const Manifest *manifest, Str key, Error fault)
{
    if (failed(fault))
        suggest_correction(c, flag(c, manifest, key, fault));
}

static void judge_event(Checker *c, const Manifest *manifest, Member event)
{
    static const Field fields[] = {
        {"command", &SOME_TEXT, true}, {"args", &STRING_LIST}, {"extensions", &AN_OBJECT}, {0}};
    static const Shape handler_shape = {"an object", KIND(MAP), .fields = fields, .closed = true};
    if (!str_in(event.key, "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop"))
        flag_hooks(c, manifest, event.key,
                   FAULT(c, event.line, "clients skip the unknown event '{}'", event.key));
    else if (!event.value->items.len)
        flag_hooks(c, manifest, event.key,
                   FAULT(c, event.line, "'{}' must be a list of at least one handler", event.key));
    FOR_EACH (handler, event.value->items) {
        Str path = fmt(c->arena, "{}[{}]", event.key, handler_index);
        Error fault = shape_fault(c->arena, handler, &handler_shape, path);
        flag_hooks(c, manifest, path,
                   failed(fault)
                       ? fault
                       : portable_command_fault(c, manifest, handler, &(const char *){NULL}));
    }
}

static void hooks_invalid(Checker *c, const Manifest *manifest)
{
    static const Field fields[] = {{"$schema", &A_STRING, true}, {"hooks", &AN_OBJECT, true}, {0}};
    if (manifest->kind != MANIFEST_HOOKS)
        return;
    const Value *root = manifest->config.root;
    Error fault = root
                      ? shape_fault(c->arena, root,
                                    SHAPE("an object", KIND(MAP), .fields = fields, .closed = true),
                                    S("hooks.json"))
                      : manifest->config.error;
    if (!failed(fault) && !str_is(portable_version(manifest, "hooks"), "1.1.0"))
        fault = FAULT(c, value_get(root, "$schema")->line,
                      "'$schema' must be " SCHEMAS "1.1.0/hooks.schema.json");
    flag_hooks(c, manifest, S(""), fault);
    FOR_EACH (event, value_members(value_get(root, "hooks")))
        judge_event(c, manifest, event);
}

const Check PLUGIN_CHECKS[] = {
    {"plugin-manifest-invalid", SEVERITY_ERROR, 0, "Clients reject a plugin.json",
     "It is no JSON object, lacks $schema or name, or has a field of the wrong type. Another "
     "vendor's manifest is only checked to be a JSON object.",
     "Correct the field that the finding names.", .each_manifest = manifest_invalid},
    {"plugin-name-invalid", SEVERITY_ERROR, 0, "A plugin's name is not allowed",
     "Agent Plugins allows 1 to 64 of a-z, 0-9, '-' and '.', with a letter or digit at both ends "
     "and no '--' or '..'.",
     "Rename the plugin.", .each_manifest = name_invalid},
    {"plugin-manifest-unknown-field", SEVERITY_WARNING, 0,
     "A plugin.json has a field that clients ignore",
     "The field is not in the format, or 'extensions' is not an object.",
     "Remove it, or move it under 'extensions'.", .each_manifest = unknown_field},
    {"plugin-schema-unknown", SEVERITY_WARNING, 0, "A plugin.json names an unknown version",
     "Its $schema is not that of Agent Plugins 1.0.0 or 1.1.0. It is an error if it could not be a "
     "later version's either.",
     "Use the exact address of a published version.", .each_manifest = schema_unknown},
    {"plugin-hooks-invalid", SEVERITY_WARNING, 0, "Clients skip some of a plugin's hooks",
     "The hooks.json of an Agent Plugins 1.1.0 plugin has an unknown event, an empty list or a "
     "malformed handler. These rules come from a draft.",
     "Correct the line that the finding names.", .each_manifest = hooks_invalid},
    {0},
};
