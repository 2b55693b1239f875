// `detect` and `matrix`: the harness table, and which of its rows show signs of use.
#include "ops/insight.h"
#include "resolve/profile.h"

static void put_detected(Object o, const Harness *harness, Signs signs)
{
    Strs reasons = {0};
    FOR_EACH (program, signs.programs)
        PUSH(o.arena, reasons, fmt(o.arena, "binary:{}", program));
    FOR_EACH (marker, signs.in_home)
        PUSH(o.arena, reasons, fmt(o.arena, "user:{}", marker));
    FOR_EACH (marker, signs.in_project)
        PUSH(o.arena, reasons, fmt(o.arena, "project:{}", marker));
    put_text(o, "harness", str(harness->id));
    put_text(o, "display_name", str(harness->name));
    put_flag(o, "installed", reasons.len);
    put_flag(o, "project_active", signs.in_project.len);
    put_flag(o, "user_present", signs.in_home.len);
    put_text(o, "support_status", str(support_status(harness)));
    put_texts(o, "reasons", reasons);
}

static Result detect(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_DETECT};
    Str root = {0};
    if (!find_root(context, request, &result, &root))
        return result;
    Object o = open_document(context->arena, request, &result, "loadout_detect");
    put_text(o, "root", root);
    Value *list = put_list(o, "detected");
    Strs ids = harness_ids(o.arena);
    FOR_EACH (id, ids) {
        Signs signs = harness_signs(context, root, harness_find(id));
        if (request->all || signs.programs.len || signs.in_home.len || signs.in_project.len)
            put_detected(add_object(o.arena, list), harness_find(id), signs);
    }
    return result;
}

const Operation DETECT_OPERATION = {
    .name = "detect",
    .purpose = TO_SET_UP,
    .summary = "List the agents that show signs of use here",
    .description = "Looks for their programs on PATH, which it never runs, and for their files in "
                   "your home folder and the project.",
    .options = OPTIONS(OPTION("all", all, NULL, "Include those with no sign"), INSIGHT_OPTIONS),
    .examples = "loadout detect",
    .error_code = EXIT_USAGE,
    .run = detect,
};

static Result matrix(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_MATRIX};
    Object o = open_document(context->arena, request, &result, "loadout_matrix");
    Value *list = put_list(o, "harnesses");
    Strs ids = harness_ids(o.arena);
    FOR_EACH (id, ids) {
        const Harness *harness = harness_find(id);
        const Profile *profile = harness_profile(harness);
        Object row = add_object(o.arena, list);
        put_text(row, "id", id);
        put_text(row, "display_name", str(harness->name));
        put_text(row, "category",
                 profile->traits & TRAIT_AUTONOMOUS ? S("autonomous") : S("coding"));
        put_text(row, "support_status", str(support_status(harness)));
        put_text(row, "verification_level", str(verification_level(harness)));
        put_texts(row, "project_paths", harness_skill_paths(o.arena, harness, LEVEL_PROJECT));
        put_texts(row, "user_paths", harness_skill_paths(o.arena, harness, LEVEL_USER));
        put_text(row, "docs", str(profile->docs));
    }
    return result;
}

const Operation MATRIX_OPERATION = {
    .name = "matrix",
    .purpose = TO_SET_UP,
    .summary = "List the known agents, and where each looks for skills",
    .description = "Says for each how that is known. Without --verbose or --json, it shows the "
                   "best-known ones.",
    .options = OPTIONS(INSIGHT_OPTIONS),
    .examples = "loadout matrix --verbose",
    .error_code = EXIT_USAGE,
    .run = matrix,
};
