#include "insight/catalog.h"

#include "base/file.h"
#include "base/path.h"
#include "ops/pipeline.h"

static Str read_usage(const Context *context, Str file, CatalogQuery *query)
{
    Arena *arena = context->arena;
    Config config =
        config_read(arena, context->overlay, path_join(arena, context->cwd, file), SYNTAX_BOM);
    if (!config.root)
        return fmt(arena, "cannot read {}: {}", file,
                   config.exists ? error_text(arena, config.error) : S("no such file"));
    FOR_EACH (member, config.root->members)
        if (member.value->kind != VALUE_INTEGER || !str_all(member.value->text, DIGITS))
            return fmt(arena, "in {}, the count for '{}' must be a whole number", file, member.key);
    query->usage = config.root;
    return S("");
}

static Str read_flags(const Context *context, const CatalogRequest *flags, CatalogQuery *query)
{
    Arena *arena = context->arena;
    if (!str_in(query->check, "all budget frontmatter phrase"))
        return fmt(arena, "unknown check '{}'; this tool checks: all, budget, frontmatter, phrase",
                   query->check);
    if (str_starts(flags->budget, "-") && str_all(str_skip(flags->budget, 1), DIGITS))
        return fmt(arena, "budget must not be negative; got {}", flags->budget);
    if (flags->budget.len && !str_all(flags->budget, DIGITS))
        return fmt(arena, "budget must be a whole number; got {}", flags->budget);
    if (flags->enabled.ptr)
        query->enabled = value_strings(arena, strs_split(arena, flags->enabled, ','));
    Value *versions = value_map(arena);
    FOR_EACH (pair, flags->plugin_versions) {
        if (!str_has(pair, "="))
            return fmt(arena, "--plugin-version takes ID=DIR, not '{}'", pair);
        const char *id = str_c(arena, str_cut(&pair, '='));
        value_put_text(arena, versions, id, pair);
    }
    value_close_map(arena, versions);
    query->versions = query->versions ? query->versions : versions;
    return flags->usage_file.len ? read_usage(context, flags->usage_file, query) : S("");
}

// With no ROOT, the catalogue is Claude Code's store of plugins, as Claude Code would serve it
// here.
static void default_to_claude_code(const Context *context, CatalogQuery *query)
{
    PluginStore store = claude_plugin_store(context, context->cwd);
    query->root = query->folder = store.folder;
    query->enabled = query->enabled ? query->enabled : store.enabled;
    query->versions = value_merge(context->arena, store.versions, query->versions);
}

static Str check_root(const Context *context, const CatalogQuery *query)
{
    FileKind kind = file_kind(context->overlay, query->folder);
    return !query->root.len ? S("root must not be empty; name the directory of skills to scan")
           : kind == FILE_MISSING ? fmt(context->arena, "no such directory: {}", query->root)
           : kind != FILE_FOLDER
               ? fmt(context->arena, "{} is a file, not a directory of skills", query->root)
               : S("");
}

static bool has_serious_finding(const Value *document)
{
    FOR_EACH (finding, value_items(value_get(document, "findings")))
        if (!str_is(value_get_text(finding, "severity"), "low"))
            return true;
    return false;
}

static Result catalog(const Context *context, const Request *request)
{
    const CatalogRequest *flags = &request->catalog;
    Result result = {.kind = RESULT_CATALOG, .is_verbose = request->verbose};
    CatalogQuery query = {.check = flags->check.ptr ? flags->check : S("all"),
                          flags->enabled_ids,
                          flags->usage,
                          flags->versions,
                          flags->budget.len,
                          str_to_count(flags->budget)};
    result.error = read_flags(context, flags, &query);
    if (request->arguments.len) {
        query.root = request->arguments.at[0];
        query.folder = path_join(context->arena, context->cwd, query.root);
    } else {
        default_to_claude_code(context, &query);
    }
    result.error = result.error.len ? result.error : check_root(context, &query);
    if (result.error.len)
        return result;
    result.document = audit_catalog(context, &query, &result.degraded);
    result.exit_code = request->ci && has_serious_finding(result.document) ? EXIT_FAILED : EXIT_OK;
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
        {"enabled", "ID,...", "The plugins that are on, as plugin@marketplace",
         offsetof(Request, catalog.enabled), .may_be_empty = true},
        LIST_OPTION("plugin-version", catalog.plugin_versions, "ID=DIR",
                    "The version folder that is served; may be repeated"),
        OPTION("usage", catalog.usage_file, "FILE",
               "A JSON map from skill ids to their numbers of calls"),
        OPTION("budget", catalog.budget, "N", "The most bytes that the descriptions may have"),
        OPTION("check", catalog.check, "FAMILY",
               "Only these findings: phrase, budget or frontmatter"),
        OPTION("ci", ci, NULL, "Fail on a high or medium finding"), JSON_OPTION, VERBOSE_OPTION),
    .examples = "loadout catalog  # Claude Code's plugins\n"
                "loadout catalog skills --budget 20000 --ci",
    .exit_codes = "0 done, 1 a high or medium finding (with --ci), 2 an error",
    .error_code = EXIT_USAGE,
    .error_prefix = "error: ",
    .run = catalog,
};
