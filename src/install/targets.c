#include "install/targets.h"

#include "resolve/install_folder.h"
#include "resolve/profile.h"

Strs ids_united(Arena *arena, Strs a, Strs b)
{
    Strs all = strs_sorted(arena, a);
    FOR_EACH (id, b)
        PUSH(arena, all, id);
    return strs_unique(arena, all);
}

Strs ids_without(Arena *arena, Strs a, Strs b)
{
    Strs kept = {0};
    FOR_EACH (id, a)
        if (!strs_have(b, id))
            PUSH(arena, kept, id);
    return kept;
}

Strs ids_shared(Arena *arena, Strs a, Strs b)
{
    return ids_without(arena, a, ids_without(arena, a, b));
}

bool takes_skills(const Site *site, Str id)
{
    const Harness *harness = harness_find(id);
    return harness && harness_install_folder(site->context, site->root, harness, site->level).len;
}

static Strs harnesses_with_signs(const Site *site, bool only_in_site)
{
    Strs ids = {0};
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        Signs signs = harness_signs(site->context, site->root, harness);
        size_t in_site = site->level == LEVEL_USER ? signs.in_home.len : signs.in_project.len;
        size_t anywhere = signs.programs.len + signs.in_home.len + signs.in_project.len;
        if ((only_in_site ? in_site : anywhere) && takes_skills(site, str(harness->id)))
            PUSH(site->arena, ids, str(harness->id));
    }
    return strs_sorted(site->arena, ids);
}

Strs detected_harnesses(Site *site)
{
    if (!site->detected) {
        Strs *ids = NEW(site->arena, Strs);
        *ids = harnesses_with_signs(site, false);
        site->detected = ids;
    }
    return *site->detected;
}

static Strs detected_or_commonest(Site *site)
{
    Strs ids = detected_harnesses(site);
    return ids.len ? ids : strs_split(site->arena, S("claude-code codex cursor"), ' ');
}

Strs expand_harnesses(Site *site, Strs words)
{
    Strs ids = {0};
    FOR_EACH (word, words) {
        if (harness_find(word))
            PUSH(site->arena, ids, str(harness_find(word)->id));
        if (str_eq_nocase(word, S("detected")))
            ids = ids_united(site->arena, ids, detected_or_commonest(site));
        FOR_ROWS (profile, PROFILES, id)
            if (str_eq_nocase(word, S("all")) && takes_skills(site, str(profile->id)))
                PUSH(site->arena, ids, str(profile->id));
    }
    return strs_unique(site->arena, ids);
}

Strs default_harnesses(Site *site)
{
    Strs words = site->manifest.harnesses;
    return words.len ? expand_harnesses(site, words) : detected_or_commonest(site);
}

Strs selected_harnesses(Site *site)
{
    Strs words = site->manifest.harnesses;
    return words.len ? expand_harnesses(site, words) : harnesses_with_signs(site, true);
}
