// `scan`: every check, on all that the agents load here.
#include "ops/pipeline.h"
#include "ops/views.h"

static int exit_code(Findings active, bool ci)
{
    Severity worst = worst_severity(active);
    if (worst == SEVERITY_ERROR)
        return EXIT_FAILED;
    if (worst == SEVERITY_WARNING && ci)
        return EXIT_WARNINGS;
    return EXIT_OK;
}

static Result scan(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_REPORT};
    if (request->usage && !str_is(request_format(request), "html")) {
        fail_with(&result, EXIT_USAGE,
                  S("--usage goes with --format html; 'loadout audit' prints usage as text"));
        return result;
    }
    Report *report = examine(context, request, &result);
    if (!report)
        return result;
    Error error =
        request->base.len ? compare_with_base(request, report, &result.notices) : (Error){0};
    if (failed(error)) {
        fail_with(&result, EXIT_FAILED,
                  fmt(context->arena, "cannot compare with '{}': {}", request->base, error.cause));
        return result;
    }
    if (str_is(request_format(request), "text") && !request->base.len) {
        report_mark_new(report);
        report_remember_shown(report, SIZE_MAX);
    }
    if (request->usage) {
        UseCounts *counts = NEW(context->arena, UseCounts);
        *counts = count_uses(report->loadout);
        report->use_counts = counts;
    }
    if (request->detailed)
        report->tables = list_of(report->loadout, request);
    report->is_whole = request->all || request->detailed;
    report->is_for_log = request->ci;
    result.report = report;
    result.exit_code = exit_code(report->active, request->ci);
    return result;
}

const Operation SCAN_OPERATION = {
    .name = "scan",
    .summary = "Check everything that your agents load",
    .description = "Works out which skills, MCP servers, instruction files, subagents, hooks and "
                   "settings each agent loads "
                   "here, checks them, and prices them. It changes none of them. Without "
                   "--mcp-connect or --deep, it starts no server and opens no connection.",
    .options = OPTIONS(OPTION("ci", ci, NULL, "Fail on warnings too"),
                       OPTION("all", all, NULL, "Print every finding in full, notes too"),
                       OPTION("base", base, "REF",
                              "Show what changed since a git revision, and only the new findings"),
                       OUTSIDE_OPTIONS, OUTPUT_OPTIONS, USAGE_OPTION,
                       OPTION("detailed", detailed, NULL,
                              "Print every finding, and all that each agent loads; with --all, "
                              "also for agents that load nothing"),
                       SCOPE_OPTIONS),
    .examples = "loadout scan  # this project and your home\n"
                "loadout scan --ci --no-home  # a gate for CI\n"
                "loadout scan --base main --format markdown  # for a pull request\n"
                "loadout scan --format html --output loadout.html  # a page to look at\n"
                "loadout scan --harness codex --json  # one agent, for a script",
    .exit_codes = "0 no error; 1 an error; 2 only warnings (with --ci) or wrong usage",
    .run = scan,
};
