// One JSON file a project in ~/.loadout/state, from each fingerprint to the day it was first shown.
#include "state/seen.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/write.h"
#include "format/json.h"

Seen seen_load(const Loadout *loadout)
{
    const Context *context = loadout->context;
    Arena *arena = context->arena;
    if (!context->home.len || loadout->without_home)
        return (Seen){0};
    Str name = loadout->without_project ? S("global") : str_take(sha256(arena, loadout->root), 16);
    Seen seen = {.file =
                     path_join(arena, context->home, fmt(arena, ".loadout/state/{}.json", name))};
    const Value *dates = config_read(arena, ON_DISK, seen.file, SYNTAX_JSON).root;
    FOR_EACH (member, value_members(dates))
        *map_slot(arena, &seen.dates, member.key) = (void *)member.value;
    return seen;
}

void seen_save(const Context *context, const Seen *seen, Findings shown)
{
    Arena *arena = context->arena;
    Value *dates = value_map(arena);
    bool changed = shown.len != seen->dates.items.len;
    FOR_EACH (finding, shown) {
        const Value *first_shown = map_get(&seen->dates, finding->fingerprint);
        changed |= !first_shown;
        value_put(arena, dates, str_c(arena, finding->fingerprint),
                  first_shown ? first_shown : value_string(arena, context->today));
    }
    if (changed && seen->file.len && file_exists(ON_DISK, context->home))
        file_replace(arena, ON_DISK, seen->file,
                     fmt(arena, "{}\n", json_text(arena, dates, JSON_INDENTED)));
}
