// `detect` and `matrix`: the harness table, and which of its rows show signs of use.
#include "ops/views.h"

#include "ops/pipeline.h"

static int by_id(const void *a, const void *b)
{
    return strcmp(((const DetectedHarness *)a)->harness->id,
                  ((const DetectedHarness *)b)->harness->id);
}

static Result detect(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_DETECT};
    const Project *project = open_project_leniently(context, request, &result);
    if (!project)
        return result;
    DetectedHarnesses all =
        detect_harnesses(context, &(ResolveOptions){.project = project, .root = project->start});
    DetectResult *answer = NEW(context->arena, DetectResult);
    answer->root = project->start;
    FOR_EACH (detected, all)
        if (request->all || detected.signs.len)
            PUSH(context->arena, answer->harnesses, detected);
    SORT(answer->harnesses, by_id);
    result.detect = answer;
    return result;
}

const Operation DETECT_OPERATION = {
    .name = "detect",
    .purpose = TO_SET_UP,
    .summary = "List the agents that show signs of use here",
    .description = "Looks for their programs on PATH, which it never runs, and for their files in "
                   "your home folder and the project.",
    .options = OPTIONS(OPTION("all", all, NULL, "Include those with no sign"), JSON_OPTION,
                       VERBOSE_OPTION, ROOT_OPTION),
    .examples = "loadout detect",
    .error_code = EXIT_USAGE,
    .run = detect,
};

static Result matrix(const Context *context, const Request *request)
{
    (void)request;
    MatrixResult *answer = NEW(context->arena, MatrixResult);
    Strs ids = harness_ids(context->arena);
    FOR_EACH (id, ids)
        PUSH(context->arena, answer->harnesses, harness_find(id));
    return (Result){.kind = RESULT_MATRIX, .matrix = answer};
}

const Operation MATRIX_OPERATION = {
    .name = "matrix",
    .purpose = TO_SET_UP,
    .summary = "List the known agents, and where each looks for skills",
    .description = "Says for each how that is known. Without --verbose or --json, it shows the "
                   "best-known ones.",
    .options = OPTIONS(JSON_OPTION, VERBOSE_OPTION, ROOT_OPTION),
    .examples = "loadout matrix --verbose",
    .error_code = EXIT_USAGE,
    .run = matrix,
};
