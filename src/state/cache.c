#include "state/cache.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/write.h"
#include "format/json.h"
#include "format/limits.h"

#include <unistd.h>

Shelf shelf_of(Arena *arena, const Project *project, bool for_machine, const char *name)
{
    Str cache = for_machine ? project->home.cache : project->local.cache;
    return (Shelf){cache.len ? path_join(arena, cache, str(name)) : cache,
                   for_machine ? S("") : project->root, project->overlay};
}

Shelf own_shelf(Arena *arena, const Project *project, const char *name)
{
    return shelf_of(arena, project, !project->local.cache.len, name);
}

static Str file_of(Arena *arena, Shelf shelf, Str key)
{
    return shelf.folder.len ? fmt(arena, "{}/{}.json", shelf.folder, key) : shelf.folder;
}

Strs shelf_keys(Arena *arena, Shelf shelf)
{
    Strs keys = {0};
    const Folder *folder = folder_at(&(Folders){arena, shelf.overlay}, shelf.folder);
    FOR_EACH (child, folder->children) {
        Str key = child.name;
        if (child.kind == FILE_REGULAR && !child.is_link && str_eat_end(&key, ".json") &&
            key.len == 64 && str_all(key, DIGITS "abcdef"))
            PUSH(arena, keys, key);
    }
    return keys;
}

Str shelf_read(Arena *arena, Shelf shelf, Str key)
{
    return file_read(arena, shelf.overlay, file_of(arena, shelf, key), MAX_CONFIG_BYTES).bytes;
}

int64_t shelf_time(Arena *arena, Shelf shelf, Str key)
{
    return file_read_start(arena, shelf.overlay, file_of(arena, shelf, key), 0).modified;
}

const Value *shelf_value(Arena *arena, Shelf shelf, Str key)
{
    return config_parse(arena, shelf_read(arena, shelf, key), SYNTAX_BOM).root;
}

Str stored_json(Arena *arena, const Value *value)
{
    return fmt(arena, "{}\n", json_text(arena, value, JSON_STORED));
}

Error shelf_write(Arena *arena, Shelf shelf, Str key, Str text)
{
    if (!shelf.folder.len)
        return (Error){.cause = S("there is no home folder to keep it in")};
    if (shelf.within.len && !stays_within(arena, shelf.folder, shelf.within))
        return (Error){.cause = fmt(arena, "{} leads out of the project",
                                    path_below(shelf.folder, shelf.within))};
    return file_replace(arena, ON_DISK, file_of(arena, shelf, key), text);
}

bool shelf_is_linked(Arena *arena, Shelf shelf)
{
    return shelf.within.len &&
           !str_eq(file_eventual_path(arena, ON_DISK, shelf.folder), shelf.folder);
}

Error shelf_delete(Arena *arena, Shelf shelf, Str key)
{
    return unlink(str_c(arena, file_of(arena, shelf, key))) == 0 ? (Error){0} : system_error(arena);
}
