// The folder walker. It keeps a stack of the folders that it is in, so its callers are plain loops.
#include "base/walk.h"

#include "base/path.h"

enum { USUAL_MOST_LEVELS = 64 };

FolderWalk folder_walk(Folders *folders, Str real_path, WalkOptions options)
{
    if (!options.most_levels)
        options.most_levels = USUAL_MOST_LEVELS;
    if (!options.most_entries)
        options.most_entries = SIZE_MAX;
    WalkEntry top = {
        .name = path_name(real_path),
        .path = real_path,
        .real_path = real_path,
        .kind = FILE_FOLDER,
    };
    return (FolderWalk){
        .folders = folders, .options = options, .top = real_path, .last = top, .enters_last = true};
}

static void enter(FolderWalk *walk, WalkEntry entry)
{
    Arena *arena = walk->folders->arena;
    WalkLevel level = {.path = entry.path};
    level.is_behind_link = entry.is_link || (walk->levels.len && LAST(walk->levels).is_behind_link);
    if (level.is_behind_link && (path_within(entry.real_path, walk->top) ||
                                 !map_add(arena, &walk->entered, entry.real_path)))
        return;
    Error error = {.kind = ERROR_LIMIT};
    if (entry.depth > walk->options.most_levels) {
        error.cause = fmt(arena, "it is deeper than the limit of {} folder levels",
                          walk->options.most_levels);
    } else {
        level.folder = folder_at_real_path(walk->folders, entry.real_path);
        error = level.folder->error;
    }
    if (failed(error))
        PUSH(arena, walk->unread, (UnreadFolder){.path = entry.path, .error = error});
    else
        PUSH(arena, walk->levels, level);
}

static WalkEntry take_child(FolderWalk *walk)
{
    WalkLevel *level = &LAST(walk->levels);
    Child child = level->folder->children.at[level->next++];
    Str path = child.real_path;
    if (child.is_link || level->is_behind_link)
        path = path_join(walk->folders->arena, level->path, child.name);
    return (WalkEntry){
        .name = child.name,
        .path = path,
        .relative = path_below(path, walk->top),
        .real_path = child.real_path,
        .kind = child.kind,
        .is_link = child.is_link,
        .depth = walk->levels.len,
    };
}

bool walk_next(FolderWalk *walk, WalkEntry *entry)
{
    if (walk->options.includes_top) {
        walk->options.includes_top = false;
        *entry = walk->last;
        return true;
    }
    if (walk->enters_last)
        enter(walk, walk->last);
    walk->enters_last = false;
    while (walk->levels.len && LAST(walk->levels).next == LAST(walk->levels).folder->children.len)
        walk->levels.len--;
    if (!walk->levels.len)
        return false;
    if (walk->count++ >= walk->options.most_entries) {
        walk->is_cut_short = true;
        return false;
    }
    *entry = walk->last = take_child(walk);
    walk->enters_last =
        entry->kind == FILE_FOLDER && (!entry->is_link || walk->options.follows_links);
    return true;
}

void walk_skip(FolderWalk *walk)
{
    walk->enters_last = false;
}
