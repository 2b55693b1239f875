// Questions to the harness table that need no disk.
#include "model/harness.h"

#include "model/rules/skills.h"

const Harness *harness_find(Str id)
{
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++)
        if (str_eq_nocase(id, str(harness->id)) || str_in_nocase(id, harness->aliases))
            return harness;
    return NULL;
}

Strs harness_ids(Arena *arena)
{
    Strs ids = {0};
    for (size_t i = 0; i < HARNESS_COUNT; i++)
        PUSH(arena, ids, str(HARNESSES[i].id));
    return strs_sorted(arena, ids);
}

bool place_path_is_relative(Str path)
{
    return !is_one_of(str_at(path, 0), "~/$@");
}

Strs harness_skill_paths(Arena *arena, const Harness *harness, Level level)
{
    Strs paths = {0};
    FOR_ROWS (source, harness->sources, place.paths) {
        if (source->kind != ITEM_SKILL || source->system)
            continue;
        FOR_EACH_FIELD (path, str(source->place.paths), ';')
            if (level == LEVEL_PROJECT ? place_path_is_relative(path) : str_starts(path, "~"))
                PUSH(arena, paths, path);
    }
    return paths;
}
