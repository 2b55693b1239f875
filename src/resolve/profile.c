#include "resolve/profile.h"

#include "base/process.h"
#include "resolve/resolver.h"

const Profile *harness_profile(const Harness *harness)
{
    const Profile *profile = PROFILES;
    while (profile->id && strcmp(profile->id, harness->id) != 0)
        profile++;
    return profile;
}

const char *support_status(const Harness *harness)
{
    const char *support = harness_profile(harness)->support;
    return !harness->sources ? "UNSUPPORTED" : support ? support : "NATIVE";
}

const char *verification_level(const Harness *harness)
{
    return str_starts(str(harness->evidence), "ran ") ? "RUNTIME_VERIFIED"
           : harness->verified & FACT_PATHS           ? "DOCUMENTATION_VERIFIED"
                                                      : "UNVERIFIED";
}

Signs harness_signs(const Context *context, Str root, const Harness *harness)
{
    Arena *arena = context->arena;
    const Profile *profile = harness_profile(harness);
    Loadout loadout = {.context = context, .root = root};
    Disk disk = {.loadout = &loadout, .folders = {arena, context->overlay}};
    Resolver *r = resolver_new(&disk, &loadout, harness);
    Signs signs = {0};
    FOR_EACH_FIELD (program, str(profile->programs), ' ')
        if (find_program(arena, context_variable(context, S("PATH")), program).len)
            PUSH(arena, signs.programs, program);
    Str markers =
        fmt(arena, "{};{}", harness->markers, str_swap(arena, str(profile->markers), " ", ';'));
    FOR_EACH_FIELD (marker, markers, ';') {
        // Whether a marker exists is all that is learnt of the home folder, so no boundary applies.
        if (str_starts(marker, "~/") && context->home.len &&
            file_exists(ON_DISK, locate(r, str_c(arena, marker))))
            PUSH(arena, signs.in_home, marker);
        else if (marker.len && !is_one_of(marker.ptr[0], "~/$@") &&
                 !strs_have(signs.in_project, marker) &&
                 file_exists(context->overlay, path_join(arena, root, marker)))
            PUSH(arena, signs.in_project, marker);
    }
    return signs;
}
