// Undoing a transaction. Each step looks at what is there before it acts, so that it can be cut
// short and run again. The journal may have come with a hostile checkout, so only what the
// installer could have written is touched, and what another run put in place is kept as a backup.
#include "base/folder.h"
#include "base/path.h"
#include "format/config.h"
#include "install/journal.h"
#include "project/fields.h"

#include <errno.h>

enum { KEPT_BACKUPS = 10, BACKUP_DIGITS = 4 };

typedef struct {
    Site *site;
    Arena *arena;
    Str folder;
    bool is_recovery;
    Map skill_folders;
    bool is_suspect; // The journal has something that was not acted on
    Error error;
} Undoer;

// Only "no such file" means absent: on any other failure, going on could destroy the only copy.
static bool is_present(Undoer *u, Str path)
{
    if (file_mode(u->site->disk, path))
        return true;
    if (errno != ENOENT && errno != ENOTDIR)
        TRY(u->error, system_error(u->arena));
    return false;
}

static bool is_ours_to_touch(Undoer *u, Str dest)
{
    const Site *site = u->site;
    Str parent = path_parent(dest);
    if (str_eq(dest, site->manifest_file) || str_eq(dest, site->lock_file) ||
        (str_eq(parent, site_state_path(site, "profiles")) && str_ends(dest, ".yaml")))
        return file_kind(site->disk, dest) != FILE_FOLDER;
    return map_get(&u->skill_folders, parent) && is_safe_name(path_name(dest)) &&
           (!is_present(u, dest) || file_is_link(site->disk, dest) ||
            is_present(u, path_join(u->arena, dest, S("SKILL.md"))));
}

static Str named_path(const Undoer *u, const Value *value)
{
    Str text = value_text(value);
    return str_find(text, S("\0")) == NOT_FOUND ? path_join(u->arena, u->site->base, text) : S("/");
}

static void displace(Undoer *u, Str dest)
{
    const char *role = u->is_recovery ? SLOT_KEPT "_undone" : "undone";
    Str slot = slot_path(u->site, u->folder, role, dest);
    TRY(u->error, remove_all(u->arena, u->site->disk, slot));
    TRY(u->error, file_rename(u->arena, u->site->disk, dest, slot));
}

// `previous` is empty for what was created.
static void undo_move(Undoer *u, Str dest, Str previous)
{
    bool is_there = is_present(u, dest);
    bool never_moved = is_there && is_present(u, slot_path(u->site, u->folder, SLOT_NEW, dest));
    bool is_in_slot = !previous.len || str_eq(path_parent(previous), u->folder);
    if (never_moved || (is_in_slot && previous.len && !is_present(u, previous)))
        return;
    if (!is_in_slot || (u->is_recovery && !is_ours_to_touch(u, dest))) {
        u->is_suspect = true;
        return;
    }
    if (is_there)
        displace(u, dest);
    if (previous.len)
        TRY(u->error, file_rename(u->arena, u->site->disk, previous, dest));
    if (is_there || previous.len)
        TRY(u->error, folder_flush(u->arena, u->site->disk, path_parent(dest)));
}

static void undo_folder(const Undoer *u, Str path)
{
    bool is_expected = str_eq(path, site_state_path(u->site, "profiles"));
    FOR_EACH (entry, u->skill_folders.items)
        is_expected |= path_within(entry.key, path) && path.len > u->site->base.len;
    if (is_expected)
        remove_empty_folder(u->arena, u->site->disk, path);
}

static void undo(Undoer *u, const Value *journal)
{
    u->skill_folders = site_skill_folders(u->site);
    Values created = value_items(value_get(journal, "created"));
    Values replaced = value_items(value_get(journal, "replaced"));
    Values folders = value_items(value_get(journal, "folders"));
    for (size_t i = created.len; i-- > 0 && !failed(u->error);)
        undo_move(u, named_path(u, created.at[i]), S(""));
    for (size_t i = replaced.len; i-- > 0 && !failed(u->error);)
        undo_move(u, named_path(u, value_get(replaced.at[i], "dest")),
                  named_path(u, value_get(replaced.at[i], "prev")));
    for (size_t i = folders.len; i-- > 0 && !failed(u->error);)
        undo_folder(u, named_path(u, folders.at[i]));
}

static int by_number(const void *a, const void *b)
{
    return ORDER(str_to_count(*(const Str *)a), str_to_count(*(const Str *)b));
}

// Backups of one name are numbered from the oldest.
static Error back_up(Site *site, Str path, Str name)
{
    Arena *arena = site->arena;
    Str folder = path_join(arena, site_state_path(site, "backups"), name);
    Error error =
        file_is_link(site->disk, folder) ? remove_all(arena, site->disk, folder) : (Error){0};
    if (failed(error))
        return error;
    make_folders(arena, site->disk, folder);
    Folders folders = {arena, site->disk};
    const Folder *listing = folder_at_real_path(&folders, folder);
    Strs numbers = {0};
    FOR_EACH (child, listing->children)
        if (str_all(child.name, DIGITS))
            PUSH(arena, numbers, child.name);
    SORT(numbers, by_number);
    Str next = fmt(arena, "{}", numbers.len ? str_to_count(LAST(numbers)) + 1 : 1);
    Str padding = str_take(S("0000"), BACKUP_DIGITS - MIN(next.len, BACKUP_DIGITS));
    Str backup = fmt(arena, "{}/{}{}", folder, padding, next);
    error = failed(listing->error) ? listing->error : file_rename(arena, site->disk, path, backup);
    if (failed(error))
        return error;
    site_notice(site, "kept a backup of {} in {}", name, site_shown(site, backup));
    for (size_t i = 0; i + KEPT_BACKUPS <= numbers.len; i++)
        remove_all(arena, site->disk, path_join(arena, folder, numbers.at[i]));
    return error;
}

static void file_backups(Undoer *u)
{
    Folders folders = {u->arena, u->site->disk};
    const Folder *listing = folder_at_real_path(&folders, u->folder);
    TRY(u->error, listing->error);
    FOR_EACH (child, listing->children) {
        Str name = child.name;
        Str role = str_cut(&name, '-');
        str_cut(&name, '-');
        if (str_starts(role, SLOT_KEPT) && is_safe_name(name))
            TRY(u->error, back_up(u->site, path_join(u->arena, u->folder, child.name), name));
    }
}

Error settle(Site *site, Str folder, bool is_recovery)
{
    Undoer u = {site, site->arena, folder, is_recovery};
    Str path = path_join(u.arena, folder, S(JOURNAL_FILE));
    if (is_present(&u, path)) {
        FileContent file = file_read(u.arena, site->disk, path, MAX_TREE_BYTES);
        if (failed(file.error) && file_kind(site->disk, path) == FILE_REGULAR)
            return file.error;
        const Value *journal = config_parse(u.arena, file.bytes, SYNTAX_JSON).root;
        u.is_suspect = !journal;
        undo(&u, journal);
        if (u.is_suspect && !failed(u.error)) {
            site_notice(site, "ignored part of the journal in {}, which is not the installer's own",
                        site_shown(site, folder));
            return back_up(site, folder, S("journal"));
        }
        TRY(u.error, remove_all(u.arena, site->disk, path));
        TRY(u.error, folder_flush(u.arena, site->disk, folder));
        if (is_recovery && !failed(u.error))
            site_notice(site, "undid a command that had been interrupted");
    }
    file_backups(&u);
    return TRY(u.error, remove_all(u.arena, site->disk, folder));
}
