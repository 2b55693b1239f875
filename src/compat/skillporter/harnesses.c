// Skillporter's shapes for `detect` and `matrix`, and its words for how well an agent is known.
#include "compat/skillporter/documents.h"

Str skillporter_support_status(const Harness *harness)
{
    static const char *const names[] = {[SUPPORT_NATIVE] = "NATIVE",
                                        [SUPPORT_ADAPTED] = "ADAPTED",
                                        [SUPPORT_COMPATIBLE] = "COMPATIBLE"};
    if (!harness->sources)
        return S("UNSUPPORTED");
    return str(names[harness->support]);
}

Str skillporter_verification_level(const Harness *harness)
{
    if (harness->was_run)
        return S("RUNTIME_VERIFIED");
    if (harness->verified & FACT_PATHS)
        return S("DOCUMENTATION_VERIFIED");
    return S("UNVERIFIED");
}

Strs skillporter_signs(Arena *arena, const DetectedHarness *detected)
{
    static const char *const prefixes[] = {[SIGN_PROGRAM] = "binary",
                                           [SIGN_HOME] = "user",
                                           [SIGN_PROJECT] = "project",
                                           [SIGN_NAMED] = "named",
                                           [SIGN_FALLBACK] = "reads"};
    Strs signs = {0};
    FOR_EACH (sign, detected->signs)
        PUSH(arena, signs, fmt(arena, "{}:{}", prefixes[sign.kind], sign.text));
    return signs;
}

const Value *skillporter_detect(Arena *arena, const Result *result)
{
    const DetectResult *detect = result->detect;
    Object top = skillporter_document(arena, "loadout_detect");
    put_text(top, "root", detect->root);
    Value *list = put_list(top, "detected");
    FOR_EACH (detected, detect->harnesses) {
        Object o = add_object(arena, list);
        put_text(o, "harness", str(detected.harness->id));
        put_text(o, "display_name", str(detected.harness->name));
        put_flag(o, "installed", detected.sign_kinds & SIGNS_OF_USE);
        put_flag(o, "project_active", detected.sign_kinds & (SIGN_PROJECT | SIGN_NAMED));
        put_flag(o, "user_present", detected.sign_kinds & SIGN_HOME);
        put_text(o, "support_status", skillporter_support_status(detected.harness));
        put_texts(o, "reasons", skillporter_signs(arena, &detected));
        put_flag(o, "scanned", detected.is_scanned);
    }
    return top.map;
}

const Value *skillporter_matrix(Arena *arena, const Result *result)
{
    Object top = skillporter_document(arena, "loadout_matrix");
    Value *list = put_list(top, "harnesses");
    FOR_EACH (harness, result->matrix->harnesses) {
        Object o = add_object(arena, list);
        put_text(o, "id", str(harness->id));
        put_text(o, "display_name", str(harness->name));
        put_text(o, "category", harness->traits & TRAIT_AUTONOMOUS ? S("autonomous") : S("coding"));
        put_text(o, "support_status", skillporter_support_status(harness));
        put_text(o, "verification_level", skillporter_verification_level(harness));
        put_texts(o, "project_paths", harness_skill_paths(arena, harness, LEVEL_PROJECT));
        put_texts(o, "user_paths", harness_skill_paths(arena, harness, LEVEL_USER));
        put_text(o, "docs", str(harness->docs));
    }
    return top.map;
}
