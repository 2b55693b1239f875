// `context`: one agent's bill, with what it is made of.
#include "ops/views.h"

#include "ops/pipeline.h"

// The copies that an agent finds of one name.
typedef struct {
    const Asset *first;
    size_t count;
    bool differ;
} Namesakes;

static int by_name(const void *a, const void *b)
{
    return str_cmp(((const ContextSkill *)a)->item->name, ((const ContextSkill *)b)->item->name);
}

static void list_skills(Arena *arena, ContextResult *answer)
{
    Map by_listed_name = {0};
    FOR_EACH (item, answer->agent->skills) {
        if (!state_claims_name(item->status.state))
            continue;
        Namesakes *namesakes = OBTAIN(arena, &by_listed_name, item->name, Namesakes);
        if (!namesakes->count++)
            namesakes->first = item->asset;
        if (!skills_are_same(namesakes->first, item->asset))
            namesakes->differ = true;
    }
    FOR_EACH (item, answer->agent->skills) {
        if (!item_is_effective(item))
            continue;
        const Namesakes *namesakes = map_get(&by_listed_name, item->name);
        PUSH(arena, answer->skills,
             (ContextSkill){.item = item,
                            .is_duplicate = namesakes->count > 1,
                            .has_drifted = namesakes->differ});
    }
    SORT(answer->skills, by_name);
}

// The agent's own loadout has only its own files, so this asks the resolver for every agent's.
static InstructionDocuments files_for_others(const Agent *agent)
{
    const Loadout *own = agent->loadout;
    Arena *arena = own->context->arena;
    if (own->without_project)
        return (InstructionDocuments){0};
    Map read = {0};
    FOR_EACH (item, agent->instructions)
        if (item->asset && item_is_active(item))
            map_add(arena, &read, item->asset->path);
    ResolveOptions options = {.project = own->project,
                              .root = own->root,
                              .without_home = own->without_home,
                              .every_harness = true,
                              .only_instructions = true};
    InstructionDocuments all = instruction_documents(resolve(own->context, &options));
    InstructionDocuments others = {0};
    FOR_EACH (document, all)
        if (!map_get(&read, document->asset->path))
            PUSH(arena, others, document);
    return others;
}

static Str ask_for_harness(Arena *arena, Agents agents)
{
    Strs ids = {0};
    FOR_EACH (agent, agents)
        PUSH(arena, ids, str(agent->harness->id));
    if (!ids.len)
        return S("say which agent with --harness: for example, claude-code");
    return fmt(arena, "say which agent with --harness: {}",
               strs_join(arena, strs_sorted(arena, ids), ", "));
}

// The agent's bill without what --with adds.
static size_t bill_without(const Agent *agent)
{
    const Loadout *with = agent->loadout;
    ResolveOptions options = {.project = with->project,
                              .root = with->root,
                              .harness = agent->harness,
                              .without_project = with->without_project,
                              .without_home = with->without_home,
                              .count_bodies_over = SIZE_MAX};
    const Loadout *without = resolve(with->context, &options);
    add_tools(without, (ToolOptions){0}, &(Strs){0});
    return agent_bill(without->agents.at[0], false).total;
}

static Result context_of(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_CONTEXT};
    const Loadout *loadout = load_loadout(context, request, (ResolveOptions){0}, &result);
    if (!loadout)
        return result;
    if (loadout->agents.len != 1) {
        result.error = ask_for_harness(context->arena, loadout->agents);
        return result;
    }
    const Agent *agent = loadout->agents.at[0];
    ContextResult *answer = NEW(context->arena, ContextResult);
    *answer = (ContextResult){.agent = agent,
                              .bill = agent_bill(agent, false),
                              .bill_once_trusted = agent_bill(agent, true),
                              .ignored = files_for_others(agent)};
    list_skills(context->arena, answer);
    answer->with = request->with;
    if (request->with.len)
        answer->tokens_without = bill_without(agent);
    result.context = answer;
    return result;
}

const Operation CONTEXT_OPERATION = {
    .name = "context",
    .purpose = TO_UNDERSTAND,
    .summary = "Itemise what one agent sends before your first prompt",
    .description = "Prices the list of skills as that agent formats and cuts it, its instruction "
                   "files and their imports, its "
                   "subagents and its servers, with a subtotal for each plugin. It names each "
                   "skill that loses its description, and what cannot be counted.",
    .options = OPTIONS(JSON_OPTION, VERBOSE_OPTION, WITH_OPTIONS, SCOPE_OPTIONS),
    .examples =
        "loadout context --harness claude-code\n"
        "loadout context --harness claude-code --with .  # as if this repository were installed\n"
        "loadout context --harness codex --verbose  # every line of the bill",
    .error_code = EXIT_USAGE,
    .run = context_of,
};
