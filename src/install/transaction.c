#include "base/folder.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/sha256.h"
#include "format/json.h"
#include "format/limits.h"
#include "install/journal.h"
#include "project/fields.h"

#include <unistd.h>

static const char IGNORED_STATE[] = "audit.jsonl\nlock\ntmp/\nbackups/\n";

bool state_is_sound(Site *site)
{
    Strs paths = {0};
    FOR_EACH_FIELD (name, S(". lock tmp backups store profiles"), ' ')
        PUSH(site->arena, paths, path_join(site->arena, site->state, name));
    PUSH(site->arena, paths, site->manifest_file);
    PUSH(site->arena, paths, site->lock_file);
    FOR_EACH (path, paths)
        if (file_is_link(site->disk, path))
            return site_require_reach(site, path) &&
                   site_deny(site, "{} is a symlink, and the installer does not write through one",
                             site_shown(site, path));
    return true;
}

Error state_prepare(Site *site)
{
    Str ignore = site_state_path(site, ".gitignore");
    return file_exists(site->disk, ignore)
               ? (Error){0}
               : file_replace(site->arena, site->disk, ignore, str(IGNORED_STATE));
}

static Strs transaction_folders(const Site *site)
{
    Folders folders = {site->arena, site->disk};
    Str temporary = site_state_path(site, "tmp");
    Strs paths = {0};
    if (!str_eq(file_real_path(site->arena, site->disk, temporary), temporary))
        return paths;
    const Folder *listing = folder_at_real_path(&folders, temporary);
    FOR_EACH (child, listing->children)
        if (str_starts(child.name, "txn-") && child.kind == FILE_FOLDER && !child.is_link)
            PUSH(site->arena, paths, child.real_path);
    return paths;
}

bool state_is_interrupted(const Site *site)
{
    Strs folders = transaction_folders(site);
    FOR_EACH (folder, folders)
        if (file_exists(site->disk, path_join(site->arena, folder, S(JOURNAL_FILE))))
            return !file_is_locked(site->disk, site_state_path(site, "lock"));
    return false;
}

bool state_lock(Site *site, FolderLock *lock)
{
    Str path = site_state_path(site, "lock");
    if (!site_check(site, "write in", site->state, state_prepare(site)))
        return false;
    *lock = folder_lock_by_file(site->arena, site->disk, path);
    if (!site_check(site, "lock", path, lock->error))
        return false;
    Strs folders = transaction_folders(site);
    FOR_EACH (folder, folders)
        if (!site_check(site, "recover", folder, settle(site, folder, true)))
            return false;
    return true;
}

Str slot_path(const Site *site, Str folder, const char *role, Str dest)
{
    Str digest = sha256(site->arena, path_below(dest, site->base));
    return fmt(site->arena, "{}/{}-{}-{}", folder, role, str_take(digest, 16), path_name(dest));
}

static Str displaced_slot(const Site *site, Str folder, Step step)
{
    return slot_path(site, folder, step.backs_up ? SLOT_KEPT : SLOT_OLD, step.dest);
}

// The old file is copied aside, not moved, so that no reader ever finds the ledger missing.
static Error stage_file(const Site *site, Str folder, Step step, Str staged)
{
    Arena *arena = site->arena;
    Error error = file_create(arena, site->disk, staged, step.bytes, 0666);
    if (failed(error) || !step.replaces)
        return error;
    Str slot = displaced_slot(site, folder, step);
    FileContent old = file_read(arena, site->disk, step.dest, MAX_CONFIG_BYTES);
    error = failed(old.error) ? old.error : file_create(arena, site->disk, slot, old.bytes, 0666);
    file_copy_mode(site->disk, step.dest, slot);
    file_copy_mode(site->disk, step.dest, staged);
    return error;
}

static Error stage(const Site *site, Str folder, Step step)
{
    Arena *arena = site->arena;
    Str staged = slot_path(site, folder, SLOT_NEW, step.dest);
    return step.kind == STEP_LINK   ? link_create(arena, site->disk, staged, step.bytes)
           : step.kind == STEP_TREE ? tree_write(arena, site->disk, step.tree, staged)
           : step.kind == STEP_FILE ? stage_file(site, folder, step, staged)
                                    : (Error){0};
}

typedef struct {
    const Site *site;
    Str folder;
    Steps steps;
    Error *errors;
} Staging;

// Most of the time goes into waiting for each file to reach the disk.
static void stage_one(Arena *arena, void *shared, size_t index)
{
    const Staging *staging = shared;
    Site site = *staging->site;
    site.arena = arena;
    staging->errors[index] = stage(&site, staging->folder, staging->steps.at[index]);
}

// Parents come before their children.
static Strs missing_folders(const Site *site, Steps steps)
{
    Strs missing = {0};
    FOR_EACH (step, steps)
        for (Str above = path_parent(step.dest);
             above.len > site->base.len && !file_exists(site->disk, above);
             above = path_parent(above))
            PUSH(site->arena, missing, above);
    return strs_unique(site->arena, missing);
}

// Paths are relative, so that the project may be moved before it is recovered.
static Value *journal_path(const Site *site, Str path)
{
    return value_string(site->arena,
                        path_within(path, site->base) ? path_below(path, site->base) : path);
}

static Error write_journal(const Site *site, Str folder, Steps steps, Strs new_folders)
{
    Arena *arena = site->arena;
    Value *created = value_list(arena);
    Value *replaced = value_list(arena);
    Value *folders = value_list(arena);
    FOR_EACH (step, steps) {
        Value *move = value_map(arena);
        value_put(arena, move, "dest", journal_path(site, step.dest));
        value_put(arena, move, "prev", journal_path(site, displaced_slot(site, folder, step)));
        if (step.replaces)
            PUSH(arena, replaced->items, move);
        else
            PUSH(arena, created->items, value_get(move, "dest"));
    }
    FOR_EACH (path, new_folders)
        PUSH(arena, folders->items, journal_path(site, path));
    Value *journal = value_map(arena);
    value_put(arena, journal, "pid", value_count(arena, (size_t)getpid()));
    value_put(arena, journal, "created", created);
    value_put(arena, journal, "replaced", replaced);
    value_put(arena, journal, "folders", folders);
    Str draft = path_join(arena, folder, S("draft"));
    Error error =
        file_create(arena, site->disk, draft, json_text(arena, journal, JSON_STORED), 0666);
    TRY(error, file_rename(arena, site->disk, draft, path_join(arena, folder, S(JOURNAL_FILE))));
    TRY(error, folder_flush(arena, site->disk, folder));
    return TRY(error, folder_flush(arena, site->disk, path_parent(folder)));
}

static Error move_into_place(const Site *site, Str folder, Step step)
{
    Error error = {0};
    if (step.replaces && step.kind != STEP_FILE)
        error = file_rename(site->arena, site->disk, step.dest, displaced_slot(site, folder, step));
    if (step.kind != STEP_REMOVE)
        TRY(error, file_rename(site->arena, site->disk,
                               slot_path(site, folder, SLOT_NEW, step.dest), step.dest));
    return error;
}

static bool make_moves(Site *site, Str folder, Steps steps, Strs new_folders)
{
    Map touched = {0};
    FOR_EACH (path, new_folders) {
        map_add(site->arena, &touched, path_parent(path));
        if (!site_check(site, "make", path, folder_create(site->arena, site->disk, path)))
            return false;
    }
    FOR_EACH (step, steps) {
        map_add(site->arena, &touched, path_parent(step.dest));
        if (!site_check(site, "write", step.dest, move_into_place(site, folder, step)))
            return false;
    }
    FOR_EACH (entry, touched.items)
        if (!site_check(site, "flush", entry.key, folder_flush(site->arena, site->disk, entry.key)))
            return false;
    return true;
}

bool transaction_apply(Site *site, Steps steps, Str *folder)
{

    Str path = site_state_path(site, "tmp/txn-");
    make_folders(site->arena, site->disk, path_parent(path));
    if (!site_check(site, "write in", path_parent(path),
                    make_unique_folder(site->arena, site->disk, &path)))
        return false;
    *folder = path;
    Staging staging = {site, path, steps, NEW_ARRAY(site->arena, Error, steps.len)};
    parallel_for(site->context, "writing", steps.len, stage_one, &staging);
    FOR_EACH (step, steps)
        if (!site_check(site, "write", step.dest, staging.errors[step_index]))
            return false;
    Strs new_folders = missing_folders(site, steps);
    return site_check(site, "write in", path_parent(path),
                      write_journal(site, path, steps, new_folders)) &&
           make_moves(site, path, steps, new_folders);
}

bool transaction_end(Site *site, Str folder)
{
    Arena *arena = site->arena;
    if (!folder.len)
        return !site->stop;
    // Until the journal is surely gone, what it would restore must stay.
    Error error = {0};
    if (!site->stop &&
        site_check(site, "finish writing in", path_parent(folder),
                   remove_all(arena, site->disk, path_join(arena, folder, S(JOURNAL_FILE)))))
        error = folder_flush(arena, site->disk, folder);
    if (failed(TRY(error, settle(site, folder, false))))
        site_notice(site, "cannot clear {}: {}; the next 'loadout sync{}' will",
                    site_shown(site, folder), error.cause, site_option(site));
    return !site->stop;
}
