// `list`: the loadout as it is, with no checks.
#include "ops/views.h"

#include "ops/pipeline.h"

const ListResult *list_of(const Loadout *loadout, const Request *request)
{
    ListResult *list = NEW(loadout->context->arena, ListResult);
    *list = (ListResult){.loadout = loadout,
                         .with_tokens = request->tokens,
                         .with_empty = request->all || request->harness.len};
    return list;
}

static Result list(const Context *context, const Request *request)
{
    Result result = {.kind = request->mcp ? RESULT_SERVERS : RESULT_LIST};
    ResolveOptions options = {.count_bodies_over = SIZE_MAX, .for_listing = true};
    if (request->tokens || request->json)
        options.count_bodies_over = 0;
    const Loadout *loadout = load_loadout(context, request, options, &result);
    if (loadout)
        result.list = list_of(loadout, request);
    return result;
}

const Operation LIST_OPERATION = {
    .name = "list",
    .purpose = TO_UNDERSTAND,
    .summary = "List what each agent loads",
    .description = "Prints each agent's skills, servers, instruction files, subagents, hooks, "
                   "settings files and plugins, with those that it passes over.",
    .options = OPTIONS(
        OPTION("tokens", tokens, NULL, "Add each skill's cost in the listing and when used"),
        OPTION("mcp", mcp, NULL, "Print one table of MCP servers instead"),
        OPTION("all", all, NULL, "Include agents that load nothing"), JSON_OPTION, VERBOSE_OPTION,
        SCOPE_OPTIONS),
    .examples = "loadout list --tokens  # what each skill costs\n"
                "loadout list --mcp  # every server, and the file it comes from\n"
                "loadout list --json --harness claude-code  # states and reasons",
    .run = list,
};
