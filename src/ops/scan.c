#include "ops/pipeline.h"

static int exit_code(Findings active, bool ci)
{
    Severity worst = worst_severity(active);
    return worst == SEVERITY_ERROR           ? EXIT_FAILED
           : worst == SEVERITY_WARNING && ci ? EXIT_WARNINGS
                                             : EXIT_OK;
}

static Result scan(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_SCAN,
                     .with_tables = request->detailed,
                     .with_empty = request->all || request->harness.len};
    if (request->usage && !str_is(request_format(request), "html"))
        fail_with(&result, EXIT_USAGE,
                  S("--usage goes with --format html; 'loadout audit' prints usage as text"));
    if (result.error.len || !examine(context, request, &result) ||
        (request->base.len && !compare_with_base(context, request, &result)))
        return result;
    if (str_is(request_format(request), "text") && !request->base.len) {
        mark_new(&result);
        remember_shown(&result, SIZE_MAX);
    }
    if (request->usage) {
        UseCounts *counts = NEW(context->arena, UseCounts);
        *counts = count_uses(result.loadout);
        result.use_counts = counts;
    }
    result.exit_code = exit_code(result.report.active, request->ci);
    return result;
}

const Operation SCAN_OPERATION = {
    .name = "scan",
    .summary = "Check everything that your agents load",
    .description = "Works out which skills, MCP servers and instruction files each agent loads "
                   "here, checks them, and prices them. It changes none of them. Without "
                   "--mcp-connect or --deep, it starts no server and opens no connection.",
    .options =
        OPTIONS(OPTION("ci", ci, NULL, "Fail on warnings too"),
                OPTION("base", base, "REF",
                       "Show what changed since a git revision, and only the new findings"),
                OUTSIDE_OPTIONS, OUTPUT_OPTIONS, USAGE_OPTION,
                OPTION("detailed", detailed, NULL, "Also print each agent's skills and servers"),
                OPTION("all", all, NULL, "With --detailed, include agents that load nothing"),
                SCOPE_OPTIONS),
    .examples = "loadout scan  # this project and your home\n"
                "loadout scan --ci --no-home  # a gate for CI\n"
                "loadout scan --base main --format markdown  # for a pull request\n"
                "loadout scan --format html --output loadout.html  # a page to look at\n"
                "loadout scan --harness codex --json  # one agent, for a script",
    .exit_codes = "0 no error, 1 an error, 2 only warnings (with --ci) or wrong usage",
    .run = scan,
};
