// Queries with the same `with` are routed together: among that path's skills alone, or without one,
// among all that the repository publishes and the project's own.
#include "ops/lint_queries.h"

#include "base/path.h"
#include "ops/pipeline.h"
#include "resolve/published.h"

static bool is_within_any(Str path, Strs folders)
{
    FOR_EACH (folder, folders)
        if (path_within(path, folder))
            return true;
    return false;
}

static void route_queries(const Loadout *part, const ProjectSettings *settings,
                          const Published *published, Report *report)
{
    ResolveOptions options = {.project = part->project,
                              .root = part->project->root,
                              .published = published,
                              .as_trusted = true,
                              .without_project = settings->queries.at[0].with.len > 0,
                              .without_home = true,
                              .count_bodies_over = SIZE_MAX};
    Loadout loadout = *resolve(part->context, &options);
    add_tools(&loadout, (ToolOptions){0}, &(Strs){0});
    loadout.is_linted = true;
    Findings findings = run_named_checks(&loadout, settings, "query-routing");
    FOR_EACH (finding, findings) {
        finding->agents = (AgentSet){0};
        finding->target = part->target;
    }
    report_add(report, &loadout, findings);
}

bool add_query_findings(const Loadout *part, Strs linted, Report *report, Result *result)
{
    const Context *context = part->context;
    Arena *arena = context->arena;
    Map groups = {0};
    FOR_EACH (query, part->project->settings.queries) {
        ProjectSettings *group = OBTAIN(arena, &groups, query.with, ProjectSettings);
        group->routing_margin = part->project->settings.routing_margin;
        PUSH(arena, group->queries, query);
    }
    FOR_EACH (group, groups.items) {
        const ProjectSettings *settings = group.value;
        RoutingQuery first = settings->queries.at[0];
        Str path = file_eventual_path(arena, context->overlay,
                                      path_join(arena, path_parent(first.file), first.with));
        if (!is_within_any(path, linted))
            continue;
        Published published = {0};
        Error error = published_add(context, &published, path);
        if (failed(error) && first.with.len)
            return fail_with(result, EXIT_FAILED,
                             fmt(arena, "{}: line {}: cannot take '{}' as installed: {}",
                                 first.file, first.line, first.with, error.cause));
        // In a project that publishes nothing, the queries are about what is installed, as `scan`
        // sees it.
        if (!failed(error) && (first.with.len || !published.is_only_set_up))
            route_queries(part, settings, &published, report);
    }
    return true;
}
