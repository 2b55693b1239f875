#include "ops/outside.h"

static Result list(const Context *context, const Request *request)
{
    Result result = {
        .kind = request->mcp ? RESULT_SERVERS : RESULT_LIST,
        .with_tokens = request->tokens,
        .with_empty = request->all || request->harness.len,
    };
    bool counts_bodies = request->tokens || request->json;
    if (!load_loadout(context, request,
                      (ResolveOptions){.count_bodies_over = counts_bodies ? 0 : SIZE_MAX,
                                       .for_listing = true},
                      &result))
        return result;
    if (result.ledger->error.len)
        PUSH(context->arena, result.notices,
             fmt(context->arena, "the ledger's settings were not applied: {}",
                 result.ledger->error));
    add_tools(request, (const Ledger *[]){result.ledger}, &result);
    return result;
}

const Operation LIST_OPERATION = {
    .name = "list",
    .purpose = TO_UNDERSTAND,
    .summary = "List each agent's skills and MCP servers",
    .description = "Prints one table an agent, with what it loads and what it passes over.",
    .options = OPTIONS(
        OPTION("tokens", tokens, NULL, "Add each skill's cost in the listing and when used"),
        OPTION("mcp", mcp, NULL, "Print one table of MCP servers instead"),
        OPTION("all", all, NULL, "Include agents that load nothing"), JSON_OPTION, SCOPE_OPTIONS),
    .examples = "loadout list --tokens  # what each skill costs\n"
                "loadout list --mcp  # every server, and the file it comes from\n"
                "loadout list --json --harness claude-code  # states and reasons",
    .run = list,
};
