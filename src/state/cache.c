// Reads and writes the files of a cache folder. No write leaves the project through a link.
#include "state/cache.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/write.h"
#include "format/limits.h"

Cache cache_of(Arena *arena, const Project *project, bool for_machine, const char *name)
{
    const ProjectFiles *files = for_machine ? &project->home : &project->local;
    Cache cache = {.overlay = project->overlay};
    if (files->cache.len)
        cache.folder = path_join(arena, files->cache, str(name));
    if (!for_machine)
        cache.within = project->root;
    return cache;
}

Cache own_cache(Arena *arena, const Project *project, const char *name)
{
    return cache_of(arena, project, !project->local.cache.len, name);
}

static Str file_of(Arena *arena, Cache cache, Str key)
{
    return cache.folder.len ? fmt(arena, "{}/{}.json", cache.folder, key) : cache.folder;
}

Strs cache_keys(Arena *arena, Cache cache)
{
    Strs keys = {0};
    const Folder *folder =
        folder_at(&(Folders){.arena = arena, .overlay = cache.overlay}, cache.folder);
    FOR_EACH (child, folder->children) {
        Str key = child.name;
        if (child.kind == FILE_REGULAR && !child.is_link && str_eat_end(&key, ".json") &&
            key.len == 64 && str_all(key, DIGITS "abcdef"))
            PUSH(arena, keys, key);
    }
    return keys;
}

Str cache_read(Arena *arena, Cache cache, Str key)
{
    return file_read(arena, cache.overlay, file_of(arena, cache, key), MAX_CONFIG_BYTES).bytes;
}

int64_t cache_time(Arena *arena, Cache cache, Str key)
{
    return file_read_start(arena, cache.overlay, file_of(arena, cache, key), 0).modified;
}

const Value *cache_value(Arena *arena, Cache cache, Str key)
{
    return config_parse(arena, cache_read(arena, cache, key), SYNTAX_BOM).root;
}

static Error check_writable(Arena *arena, Cache cache)
{
    if (!cache.folder.len)
        return (Error){.cause = S("there is no home folder to keep it in")};
    if (cache.within.len && !stays_within(arena, cache.folder, cache.within))
        return new_error(arena, "{} leads out of the project",
                         path_below(cache.folder, cache.within));
    return (Error){0};
}

Error cache_write(Arena *arena, Cache cache, Str key, Str text)
{
    Error error = check_writable(arena, cache);
    return TRY(error, file_replace(arena, ON_DISK, file_of(arena, cache, key), text));
}

Error cache_edit(Arena *arena, Cache cache, Str key, Str text, Edit *edit)
{
    Str path = file_of(arena, cache, key);
    *edit = (Edit){.kind = EDIT_WRITE,
                   .path = path,
                   .expected = expect_as_it_is(arena, ON_DISK, path),
                   .bytes = text};
    if (edit->expected.kind != EXPECT_NOTHING && edit->expected.kind != EXPECT_FILE)
        return new_error(arena, "{} is not a regular file", path);
    return check_writable(arena, cache);
}

bool cache_is_linked(Arena *arena, Cache cache)
{
    return cache.within.len &&
           !str_eq(file_eventual_path(arena, ON_DISK, cache.folder), cache.folder);
}

Error cache_delete(Arena *arena, Cache cache, Str key)
{
    return remove_all(arena, ON_DISK, file_of(arena, cache, key));
}
