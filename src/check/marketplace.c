// Whether Claude Code accepts a marketplace and each of its entries.
#include "check/marketplace_entry.h"
#include "format/url.h"

#define BUILT_IN_NAMES "inline builtin skills-dir synced claude-plugin-test"
#define TOOL_NAMES "npm pip uv cargo github gh"
#define ANTHROPICS_NAMES                                                                           \
    "claude-code-marketplace claude-code-plugins claude-plugins-official anthropic-marketplace "   \
    "anthropic-plugins agent-skills anthropic-agent-skills life-sciences knowledge-work-plugins "  \
    "claude-for-legal claude-for-financial-services financial-services-plugins "                   \
    "first-party-plugins claude-tag-plugins claude-community claude-plugins-community healthcare " \
    "anthropic-plugin-directory claude-plugin-directory"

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
        flag_entry(
            e, "unknown-source-type:{}", S(""),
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
            flag_entry(e, is_missing ? "source-missing:{}:{}" : "source-field:{}:{}",
                       str(field->key), fault, S(""));
    }
}

static void judge_source(const Entry *e)
{
    Checker *c = e->c;
    bool is_bare = !str_eq(e->folder, value_text(e->source));
    if (value_is_absent(e->source) || (e->source->kind == VALUE_STRING && !e->source->text.len))
        flag_entry(e, "entry-missing-source:{}", S(""), FAULT(c, 0, "there is no source"),
                   S("Add a source, such as ./plugins/name"));
    else if (e->source->kind == VALUE_MAP)
        judge_source_object(e);
    else if (e->source->kind != VALUE_STRING)
        flag_entry(e, "source-shape:{}", S(""),
                   FAULT(c, e->source->line, "the source must be a path or an object"), S(""));
    else if (has_parent_segment(e->folder) || str_has(e->folder, "\\") ||
             str_starts(e->folder, "/") ||
             !(is_bare || str_starts(e->folder, "./") || str_is(e->folder, ".")))
        flag_entry(
            e, "source-form:{}", S(""),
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
            flag_entry(
                e, "strict-conflict:{}:{}", field,
                FAULT(c, value->line,
                      "'{}' and \"strict\": false conflict with the plugin's own manifest, so it "
                      "does not load",
                      field),
                S("Remove \"strict\": false, or move the field to the manifest"));
        if (value && str_is(field, "hooks") && value->kind != VALUE_MAP)
            flag_entry(e, "entry-hooks:{}", S(""),
                       FAULT(c, value->line, "'hooks' works only as an inline object"), S(""))
                ->severity = SEVERITY_WARNING;
        Values paths = claude_pointer_paths(c->arena, e->value, field);
        FOR_EACH (path, paths)
            if (pointer_path_fault(field, path->text))
                flag_entry(e, "path-form:{}:{}", path->text,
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
            flag_entry(e, field ? "entry-field:{}:{}" : "entry-unknown:{}:{}", member.key, fault,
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

const Check MARKETPLACE_CHECKS[] = {
    {"marketplace-invalid", SEVERITY_ERROR, 0, "Claude Code refuses a marketplace, or one entry",
     "A name, the owner, the list of plugins or a source is missing or malformed. Unknown fields "
     "and source types, and names that are merely not kebab-case, are warnings. Another vendor's "
     "marketplace is only checked to be a JSON object.",
     "Correct the line that the finding names.", .each_manifest = marketplace_invalid},
    {0},
};
