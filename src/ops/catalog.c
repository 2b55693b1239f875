// `catalog`: resolves a folder into a loadout, runs the checks that bear on a list of skills, and
// lays their findings out as bantamkit's skill_audit does, by phrase and by file.
#include "ops/catalog.h"

#include "base/file.h"
#include "base/path.h"
#include "check/advice.h"
#include "check/phrases.h"

// What the command line or an MCP client asked for.
typedef struct {
    Str root; // As given
    CatalogOptions options;
    Str family;         // Of findings, or "all"
    const Value *usage; // Counts by skill id; NULL if not measured
    size_t *budget;     // NULL for none
} CatalogQuery;

// For the plugins that have none yet.
static void add_versions(Arena *arena, Map *versions, const Value *more)
{
    FOR_EACH (member, value_members(more))
        if (!map_get(versions, member.key))
            *OBTAIN(arena, versions, member.key, Str) = value_text(member.value);
}

// The functions that read the request return why it is refused, or "".

static Str read_usage(const Context *context, Str file, CatalogQuery *query)
{
    Arena *arena = context->arena;
    Config config =
        config_read(arena, context->overlay, path_join(arena, context->cwd, file), SYNTAX_BOM);
    if (!config.exists)
        return fmt(arena, "cannot read {}: no such file", file);
    if (!config.root)
        return fmt(arena, "cannot read {}: {}", file, error_text(arena, config.error));
    FOR_EACH (member, config.root->members)
        if (member.value->kind != VALUE_INTEGER || !str_all(member.value->text, DIGITS))
            return fmt(arena, "in {}, the count for '{}' must be a whole number", file, member.key);
    query->usage = config.root;
    return S("");
}

static Str read_flags(const Context *context, const CatalogRequest *flags, CatalogQuery *query)
{
    Arena *arena = context->arena;
    query->family = flags->check.ptr ? flags->check : S("all");
    if (!str_in(query->family, "all budget frontmatter phrase"))
        return fmt(arena, "unknown check '{}'; this tool checks: all, budget, frontmatter, phrase",
                   query->family);
    if (str_starts(flags->budget, "-") && str_all(str_skip(flags->budget, 1), DIGITS))
        return fmt(arena, "budget must not be negative; got {}", flags->budget);
    if (flags->budget.len) {
        if (!str_all(flags->budget, DIGITS))
            return fmt(arena, "budget must be a whole number; got {}", flags->budget);
        query->budget = NEW(arena, size_t);
        *query->budget = str_to_count(flags->budget);
    }
    query->options.enabled = flags->enabled_ids;
    if (flags->enabled.ptr)
        query->options.enabled = value_strings(arena, strs_split(arena, flags->enabled, ','));
    add_versions(arena, &query->options.versions, flags->versions);
    FOR_EACH (pair, flags->plugin_versions) {
        if (!str_has(pair, "="))
            return fmt(arena, "--plugin-version takes ID=DIR, not '{}'", pair);
        Str id = str_cut(&pair, '=');
        *OBTAIN(arena, &query->options.versions, id, Str) = pair;
    }
    query->usage = flags->usage;
    if (flags->usage_file.len)
        return read_usage(context, flags->usage_file, query);
    return S("");
}

// With no ROOT, the catalogue is Claude Code's store of plugins, as Claude Code would serve it
// here.
static Str read_root(const Context *context, Strs arguments, CatalogQuery *query)
{
    CatalogOptions *options = &query->options;
    if (arguments.len) {
        query->root = arguments.at[0];
        options->folder = path_join(context->arena, context->cwd, query->root);
    } else {
        PluginStore store = claude_plugin_store(context, context->cwd);
        query->root = options->folder = store.folder;
        if (!options->enabled)
            options->enabled = store.enabled;
        add_versions(context->arena, &options->versions, store.versions);
    }
    if (!query->root.len)
        return S("root must not be empty; name the directory of skills to scan");
    FileKind kind = file_kind(context->overlay, options->folder);
    if (kind == FILE_MISSING)
        return fmt(context->arena, "no such directory: {}", query->root);
    if (kind != FILE_FOLDER)
        return fmt(context->arena, "{} is a file, not a directory of skills", query->root);
    return S("");
}

// The checks that stand for each of bantamkit's faults.
static const struct {
    const char *check, *family;
    CatalogFault fault;
} CHECKS[] = {
    {.check = "shared-trigger-phrase", .family = "phrase", .fault = CATALOG_SHARED_PHRASE},
    {.check = "catalogue-over-budget", .family = "budget", .fault = CATALOG_OVER_BUDGET},
    {.check = "never-invoked", .family = "budget", .fault = CATALOG_NEVER_INVOKED},
    {.check = "spec-missing-description", .family = "frontmatter", .fault = CATALOG_MALFORMED},
    {.check = "spec-invalid-frontmatter", .family = "frontmatter", .fault = CATALOG_MALFORMED},
    {.check = "spec-name-mismatch", .family = "frontmatter", .fault = CATALOG_NAME_MISMATCH},
};

// A skill that the usage does not name was called 0 times.
static Map calls_by_id(Arena *arena, const Value *usage, CatalogFiles files)
{
    Map calls = {0};
    if (!usage)
        return calls;
    FOR_EACH (file, files)
        OBTAIN(arena, &calls, file->item->name, size_t);
    FOR_EACH (member, value_members(usage))
        *OBTAIN(arena, &calls, member.key, size_t) = str_to_count(member.value->text);
    return calls;
}

static Report *check_catalog(const Catalog *catalog, const CatalogQuery *query)
{
    const Loadout *loadout = catalog->loadout;
    Arena *arena = loadout->context->arena;
    Checks checks = {0};
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++)
        if (str_is(query->family, "all") || str_is(query->family, CHECKS[i].family))
            PUSH(arena, checks, check_find(arena, str(CHECKS[i].check)));
    Measurements measured = {.calls = calls_by_id(arena, query->usage, catalog->files),
                             .byte_budget = query->budget};
    ProjectSettings settings = loadout->project->settings;
    settings.measured = &measured;
    return report_findings(loadout, run_chosen_checks(loadout, &settings, checks));
}

static CatalogFault fault_of(const Finding *finding)
{
    size_t row = 0;
    while (strcmp(CHECKS[row].check, finding->check->id) != 0)
        row++;
    return CHECKS[row].fault;
}

// Empty for a block that has a description key, even with no value: a catalogue takes that.
static Str frontmatter_fault(const Document *document)
{
    if (document->fence == FENCE_UNCLOSED)
        return S("unterminated-frontmatter");
    if (document->fence != FENCE_CLOSED)
        return S("no-frontmatter");
    return value_get(document->fields, "description") ? S("") : S("no-description");
}

static void add_file_row(Arena *arena, CatalogResult *answer, CatalogFinding row,
                         const Asset *skill)
{
    const Item *item = skill->items.at[0];
    PUSH(arena, row.skills, item->name);
    row.path = skill->path;
    if (row.fault == CATALOG_MALFORMED)
        row.detail = frontmatter_fault(&skill->document);
    else if (row.fault == CATALOG_NEVER_INVOKED)
        row.detail = S("0 calls");
    else if (item_is_effective(item))
        row.detail = skill->name;
    if (row.detail.len)
        PUSH(arena, answer->findings, row);
}

static void add_rows(Arena *arena, CatalogResult *answer, const Finding *finding)
{
    CatalogFinding row = {.fault = fault_of(finding), .finding = finding};
    if (row.fault == CATALOG_SHARED_PHRASE) {
        const SharedPhrases *shared = finding->detail;
        FOR_EACH (holder, shared->holders)
            PUSH(arena, row.skills, holder->name);
        SORT(row.skills, str_compare);
        FOR_EACH (phrase, shared->phrases) {
            row.detail = phrase;
            PUSH(arena, answer->findings, row);
        }
    } else if (row.fault == CATALOG_OVER_BUDGET) {
        row.detail = fmt(arena, "{} > {}, over by {}", finding->amount, finding->limit,
                         finding->amount - finding->limit);
        PUSH(arena, answer->findings, row);
    } else {
        FOR_EACH (skill, finding->skills)
            add_file_row(arena, answer, row, skill);
    }
}

// By fault, and then by phrase or by id. Files of one id are in the order of the walk.
static int in_listed_order(const void *left, const void *right)
{
    const CatalogFinding *a = left;
    const CatalogFinding *b = right;
    if (a->fault != b->fault)
        return ORDER(a->fault, b->fault);
    if (!a->path.len)
        return str_cmp(a->detail, b->detail);
    if (!str_eq(a->skills.at[0], b->skills.at[0]))
        return str_cmp(a->skills.at[0], b->skills.at[0]);
    Str rest_a = a->path;
    Str rest_b = b->path;
    int order = 0;
    while (!order && (rest_a.len || rest_b.len))
        order = str_cmp(str_cut(&rest_a, '/'), str_cut(&rest_b, '/'));
    return order;
}

static CatalogResult *summarise(Arena *arena, Str root, const Catalog *catalog, Report *report)
{
    CatalogResult *answer = NEW(arena, CatalogResult);
    answer->root = root;
    answer->bytes = description_bytes(catalog->loadout->agents.at[0]);
    answer->report = report;
    FOR_EACH (file, catalog->files) {
        if (file->omission == OMISSION_NONE) {
            answer->skill_count++;
            continue;
        }
        OmittedFiles *omitted = &answer->omitted[file->omission];
        PUSH(arena, omitted->paths, file->path);
        omitted->bytes += file->item->description.len;
    }
    // The spec checks ask for a little more than a catalogue does, and that gives no row.
    Findings listed = {0};
    FOR_EACH (finding, report->active) {
        size_t rows = answer->findings.len;
        add_rows(arena, answer, finding);
        if (answer->findings.len > rows)
            PUSH(arena, listed, finding);
    }
    report->active = listed;
    SORT(answer->findings, in_listed_order);
    return answer;
}

// NULL after an error.
static CatalogResult *audit(const Context *context, const Request *request, Strs arguments,
                            Result *result)
{
    CatalogQuery query = {0};
    Str refusal = read_flags(context, &request->catalog, &query);
    if (!refusal.len)
        refusal = read_root(context, arguments, &query);
    if (refusal.len) {
        fail_with(result, EXIT_USAGE, refusal);
        return NULL;
    }
    query.options.project = open_project_leniently(context, request, result);
    if (!query.options.project)
        return NULL;
    Catalog catalog = resolve_catalog(context, &query.options);
    if (catalog.is_incomplete)
        PUSH(context->arena, result->degraded,
             S("some directories could not be read, so the answer may be incomplete"));
    return summarise(context->arena, query.root, &catalog, check_catalog(&catalog, &query));
}

Report *examine_catalog(const Context *context, const Request *request, Str root, Result *result)
{
    const CatalogResult *answer = audit(context, request, (Strs){.at = &root, .len = 1}, result);
    return answer ? answer->report : NULL;
}

static Result catalog(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_CATALOG};
    result.catalog = audit(context, request, request->arguments, &result);
    if (result.catalog && request->ci &&
        worst_severity(result.catalog->report->active) >= SEVERITY_WARNING)
        result.exit_code = EXIT_FAILED;
    return result;
}

const Operation CATALOG_OPERATION = {
    .name = "catalog",
    .summary = "Add up a folder's descriptions, and find shared phrases",
    .description = "Audits every SKILL.md below ROOT, counting one version of each plugin. With no "
                   "ROOT it audits Claude Code's "
                   "plugin store, with the plugins and versions that Claude Code has on.",
    .arguments = "[ROOT]",
    .most_arguments = 1,
    .options = OPTIONS(
        OPTION("enabled", catalog.enabled, "ID,...",
               "The plugins that are on, as plugin@marketplace", .may_be_empty = true),
        OPTION("plugin-version", catalog.plugin_versions, "ID=DIR",
               "The version folder that is served; may be repeated", .repeats = true),
        OPTION("usage", catalog.usage_file, "FILE",
               "A JSON map from skill ids to their numbers of calls"),
        OPTION("budget", catalog.budget, "N", "The most bytes that the descriptions may have"),
        OPTION("check", catalog.check, "FAMILY",
               "Only these findings: phrase, budget or frontmatter"),
        OPTION("ci", ci, NULL, "Fail on a high or medium finding"),
        OPTION("format", format, "text|json|sarif|github", "How to write the answer"), JSON_OPTION,
        VERBOSE_OPTION),
    .examples = "loadout catalog  # Claude Code's plugins\n"
                "loadout catalog skills --budget 20000 --ci",
    .exit_codes = "0 done; 1 a high or medium finding (with --ci); 2 an error",
    .error_code = EXIT_USAGE,
    .error_prefix = "error: ",
    .run = catalog,
};
