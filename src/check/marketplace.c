// Whether Claude Code accepts a marketplace and each of its entries.
#include "base/path.h"
#include "check/marketplace_entry.h"
#include "model/rules/skills.h"

#define BUILT_IN_NAMES "inline builtin skills-dir synced claude-plugin-test"
#define TOOL_NAMES "npm pip uv cargo github gh"
#define ANTHROPICS_NAMES                                                                           \
    "claude-code-marketplace claude-code-plugins claude-plugins-official anthropic-marketplace "   \
    "anthropic-plugins agent-skills anthropic-agent-skills life-sciences knowledge-work-plugins "  \
    "claude-for-legal claude-for-financial-services financial-services-plugins "                   \
    "first-party-plugins claude-tag-plugins claude-community claude-plugins-community healthcare " \
    "anthropic-plugin-directory claude-plugin-directory"

static const Field NEEDED_FIELDS[] = {
    {"name", &SOME_TEXT, .required = true},
    {"owner",
     SHAPE("an object", KIND(MAP),
           .fields = FIELDS({"name", &SOME_TEXT, .required = true}, {"email", &A_STRING},
                            {"url", &A_STRING})),
     .required = true},
    {"plugins", SHAPE("a list", KIND(LIST)), .required = true},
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

static void judge_name(Checker *c, const Manifest *manifest, const Value *name, Str reason)
{
    if (is_kebab_case(name->text))
        return;
    ManifestFault fault = {.reason = reason, .fix = fix_advice(KEBAB_CASE_ADVICE)};
    if (!str_all(name->text, ALNUM "._-") || !is_alnum(str_at(name->text, 0)) ||
        str_has(name->text, "..")) {
        fault.error = ERROR_AT(
            c, name->line, "Claude Code cannot install anything under the name '{}'", name->text);
    } else {
        fault.error = ERROR_AT(c, name->line, "the name '{}' is not kebab-case", name->text);
        fault.severity = SEVERITY_WARNING;
    }
    manifest_report(c, manifest, fault);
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
    bool is_discouraged =
        str_in(name, TOOL_NAMES) || str_starts(name, "claudeai-") || (is_listed && !is_anthropics);
    if (!is_refused && !is_discouraged)
        return;
    const char *for_whom = is_listed || sounds_official ? " for Anthropic's own marketplaces" : "";
    MANIFEST_REPORT(
        c, manifest, .reason = S("name-reserved"),
        .error = ERROR_AT(c, value->line, "the name '{}' is reserved{}", value->text, for_whom),
        .fix = fix_advice(S("Give the marketplace another name")),
        .severity = is_refused ? SEVERITY_ERROR : SEVERITY_WARNING);
}

static void judge_source_object(const MarketplaceEntry *e)
{
    Checker *c = e->c;
    if (!e->type) {
        ENTRY_REPORT(
            e, .reason = S("unknown-source-type"),
            .error = ERROR_AT(
                c, e->source->line,
                "the source's type is not github, url, git-subdir, npm, archive or command"),
            .severity = SEVERITY_WARNING);
        return;
    }
    FOR_ROWS (field, e->type->fields, key) {
        Str key = str(field->key);
        Field wanted = *field;
        Str reason = S("source-field");
        if (field->required && !value_get_text(e->source, field->key).len) {
            wanted.shape = &SOME_TEXT;
            reason = S("source-missing");
        }
        ENTRY_REPORT_ON(e, key, .reason = reason,
                        .error = shape_field_fault(c->arena, e->source, &wanted, S("source")));
    }
}

static bool has_valid_source_path(const MarketplaceEntry *e)
{
    if (has_parent_segment(e->folder) || str_has(e->folder, "\\") || path_is_absolute(e->folder))
        return false;
    bool is_under_plugin_root = !str_eq(e->folder, e->source->text);
    return is_under_plugin_root || str_starts(e->folder, "./") || str_is(e->folder, ".");
}

static void judge_source(const MarketplaceEntry *e)
{
    Checker *c = e->c;
    if (value_is_absent(e->source) || (e->source->kind == VALUE_STRING && !e->source->text.len))
        ENTRY_REPORT(e, .reason = S("entry-missing-source"),
                     .error = ERROR_AT(c, 0, "there is no source"),
                     .fix = fix_advice(S("Add a source, such as ./plugins/name")));
    else if (e->source->kind == VALUE_MAP)
        judge_source_object(e);
    else if (e->source->kind != VALUE_STRING)
        ENTRY_REPORT(e, .reason = S("source-shape"),
                     .error =
                         ERROR_AT(c, e->source->line, "the source must be a path or an object"));
    else if (!has_valid_source_path(e))
        ENTRY_REPORT(e, .reason = S("source-form"),
                     .error = ERROR_AT(c, e->source->line,
                                       "the source must start with ./ and hold no '..' or '\\', or "
                                       "be a bare name under metadata.pluginRoot"));
}

static void judge_components(const MarketplaceEntry *e)
{
    Checker *c = e->c;
    bool stands_alone = value_is_false(value_get(e->value, "strict")) && e->folder.len &&
                        manifest_probe(c->arena, e->manifest, e->folder).has_manifest;
    FOR_EACH_FIELD (field, S(CLAUDE_POINTERS), ' ') {
        const Value *value = value_key(e->value, field);
        if (value && stands_alone &&
            str_in(field, "commands agents skills hooks outputStyles themes")) {
            Error error = ERROR_AT(c, value->line,
                                   "'{}' and \"strict\": false conflict with the plugin's own "
                                   "manifest, so it does not load",
                                   field);
            Str advice = S("Remove \"strict\": false, or move the field to the manifest");
            ENTRY_REPORT_ON(e, field, .reason = S("strict-conflict"), .error = error,
                            .fix = fix_advice(advice));
        }
        if (value && str_is(field, "hooks") && value->kind != VALUE_MAP)
            ENTRY_REPORT(e, .reason = S("entry-hooks"),
                         .error =
                             ERROR_AT(c, value->line, "'hooks' works only as an inline object"),
                         .severity = SEVERITY_WARNING);
        Values paths = claude_pointer_paths(c->arena, e->value, field);
        FOR_EACH (path, paths) {
            const char *fault = pointer_path_fault(field, path->text);
            if (fault)
                ENTRY_REPORT_ON(e, path->text, .reason = S("path-form"),
                                .error = ERROR_AT(c, path->line, "the path '{}' in '{}' {}",
                                                  path->text, field, fault));
        }
    }
}

static void judge_entry_member(const MarketplaceEntry *e, Member member)
{
    Checker *c = e->c;
    const Field *field = shape_find_field(ENTRY_FIELDS, member.key);
    if (!field)
        field = shape_find_field(CLAUDE_MANIFEST_FIELDS, member.key);
    if (field)
        ENTRY_REPORT_ON(e, member.key, .reason = S("entry-field"),
                        .error = shape_field_fault(c->arena, e->value, field, S("")));
    else
        ENTRY_REPORT_ON(e, member.key, .reason = S("entry-unknown"),
                        .error = manifest_ignored_field(c, member, CLAUDE_MANIFEST_FIELDS),
                        .fix = fix_advice(fmt(c->arena, "Correct or remove {Q}", member.key)),
                        .severity = SEVERITY_WARNING);
}

static void judge_entry(const MarketplaceEntry *e)
{
    Checker *c = e->c;
    if (e->value->kind != VALUE_MAP) {
        MANIFEST_REPORT(c, e->manifest, .reason = fmt(c->arena, "entry-shape:{}", e->index),
                        .error =
                            ERROR_AT(c, e->value->line, "entry {} is not an object", e->index));
        return;
    }
    const Value *name = value_get(e->value, "name");
    if (value_text(name).len)
        judge_name(c, e->manifest, name, fmt(c->arena, "entry-name-not-kebab:{}", name->text));
    else
        MANIFEST_REPORT(c, e->manifest, .reason = fmt(c->arena, "entry-missing-name:{}", e->index),
                        .error = ERROR_AT(c, e->value->line, "entry {} has no name", e->index),
                        .fix = fix_advice(S("Give the entry its plugin's name")));
    judge_source(e);
    judge_components(e);
    FOR_EACH (member, e->value->members)
        judge_entry_member(e, member);
}

static void judge_repeats(Checker *c, const Manifest *manifest, Values entries)
{
    Map seen = {0};
    FOR_EACH (entry, entries) {
        Str name = value_get_text(entry, "name");
        if (name.len && !map_add(c->arena, &seen, name))
            MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "entry-repeated:{}", name),
                            .error = ERROR_AT(c, entry->line, "a second entry is named '{}'", name),
                            .fix = fix_advice(S("Rename or remove one of them")));
    }
}

static void judge_file(Checker *c, const Manifest *manifest, const Value *root)
{
    Str advice = S("A marketplace needs a name, an owner with a name, and a list of plugins");
    FOR_ROWS (field, NEEDED_FIELDS, key)
        MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "missing-{}", field->key),
                        .error = shape_field_fault(c->arena, root, field, S("")),
                        .fix = fix_advice(advice));
    FOR_EACH (member, root->members) {
        const Field *field = shape_find_field(FILE_FIELDS, member.key);
        if (field)
            MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "field-type:{}", member.key),
                            .error = shape_field_fault(c->arena, root, field, S("")));
        else
            MANIFEST_REPORT(c, manifest, .reason = fmt(c->arena, "unknown:{}", member.key),
                            .error = manifest_ignored_field(c, member, FILE_FIELDS),
                            .severity = SEVERITY_WARNING);
    }
}

static void marketplace_invalid(Checker *c, const Manifest *manifest)
{
    if (c->loadout->target->kind != TARGET_MARKETPLACE)
        return;
    if (manifest_report_unparsed(c, manifest) || manifest->kind != MANIFEST_MARKETPLACE)
        return;
    const Value *root = manifest->config.root;
    const Value *name = value_get(root, "name");
    judge_file(c, manifest, root);
    if (value_text(name).len) {
        judge_name(c, manifest, name, S("name-not-kebab"));
        judge_reserved_name(c, manifest, name);
    }
    marketplace_each_entry(c, manifest, judge_entry);
    judge_repeats(c, manifest, value_items(value_get(root, "plugins")));
}

const Check MARKETPLACE_CHECKS[] = {
    {.id = "marketplace-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "Claude Code refuses a marketplace, or one entry",
     .cause = "A name, the owner, the list of plugins or a source is missing or malformed. Unknown "
              "fields and source types, and names that are merely not kebab-case, are warnings. "
              "Another vendor's marketplace is only checked to be a JSON object.",
     .cure = "Correct the line that the finding names.",
     .each_manifest = marketplace_invalid},
    {0},
};
