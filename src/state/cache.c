// Reads and writes the files of a cache folder. No write leaves the project through a link.
#include "state/cache.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/write.h"
#include "format/json.h"
#include "format/limits.h"

Shelf shelf_of(Arena *arena, const Project *project, bool for_machine, const char *name)
{
    const ProjectFiles *files = for_machine ? &project->home : &project->local;
    Shelf shelf = {.overlay = project->overlay};
    if (files->cache.len)
        shelf.folder = path_join(arena, files->cache, str(name));
    if (!for_machine)
        shelf.within = project->root;
    return shelf;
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

static Error check_writable(Arena *arena, Shelf shelf)
{
    if (!shelf.folder.len)
        return (Error){.cause = S("there is no home folder to keep it in")};
    if (shelf.within.len && !stays_within(arena, shelf.folder, shelf.within))
        return (Error){.cause = fmt(arena, "{} leads out of the project",
                                    path_below(shelf.folder, shelf.within))};
    return (Error){0};
}

Error shelf_write(Arena *arena, Shelf shelf, Str key, Str text)
{
    Error error = check_writable(arena, shelf);
    return TRY(error, file_replace(arena, ON_DISK, file_of(arena, shelf, key), text));
}

Error shelf_edit(Arena *arena, Shelf shelf, Str key, Str text, Edit *edit)
{
    Str path = file_of(arena, shelf, key);
    *edit = (Edit){.kind = EDIT_WRITE,
                   .path = path,
                   .expected = expect_as_it_is(arena, ON_DISK, path),
                   .bytes = text};
    if (edit->expected.kind != EXPECT_NOTHING && edit->expected.kind != EXPECT_FILE)
        return (Error){.cause = fmt(arena, "{} is not a regular file", path)};
    return check_writable(arena, shelf);
}

bool shelf_is_linked(Arena *arena, Shelf shelf)
{
    return shelf.within.len &&
           !str_eq(file_eventual_path(arena, ON_DISK, shelf.folder), shelf.folder);
}

Error shelf_delete(Arena *arena, Shelf shelf, Str key)
{
    return remove_all(arena, ON_DISK, file_of(arena, shelf, key));
}
