// Gathers the changes to one data file in the editor, and keeps count of what they empty.
#include "resolve/file_change.h"

#include "base/file.h"
#include "format/json.h"

Resolver *resolver_for_editing(const Loadout *loadout, const Harness *harness)
{
    ResolveOptions *options = NEW(loadout->context->arena, ResolveOptions);
    *options = (ResolveOptions){.root = loadout->root,
                                .without_project = loadout->without_project,
                                .without_home = loadout->without_home,
                                .as_trusted = true};
    Disk *disk = disk_new(loadout->context, options);
    Resolver *r = resolver_new(disk, disk->loadout, harness);
    load_settings(r);
    return r;
}

static Str locate_for_writing(Resolver *r, Str path)
{
    if (!place_path_is_relative(path))
        return locate(r, str_c(r->arena, path));
    Str folder = str_starts(path, "./") ? r->loadout->root : project_folder(r);
    // In the home folder, a project's file would be the user's.
    if (r->loadout->without_project || str_eq(folder, r->context->home))
        return S("");
    return path_join(r->arena, folder, path);
}

Str file_to_write(Resolver *r, const char *paths)
{
    Str chosen = {0};
    FOR_EACH_FIELD (written, str(paths), ';') {
        Str path = locate_for_writing(r, written);
        if (!chosen.len || file_exists(r->overlay, path))
            chosen = path;
    }
    return chosen;
}

FileChange *file_change_of(Resolver *r, FileChanges *changes, Str path)
{
    FileChange *change = OBTAIN(r->arena, changes, path, FileChange);
    if (change->editor)
        return change;
    const Config *config =
        read_config(r, path, str_ends(path, ".toml") ? SYNTAX_TOML : SYNTAX_JSONC);
    *change = (FileChange){
        .r = r, .path = path, .config = config, .editor = editor_open_config(r->arena, config)};
    return change;
}

const Value *file_change_value(const FileChange *change, KeyPath at)
{
    const Value *value = editor_root(change->editor);
    FOR_EACH (step, at) {
        Values items = value_items(value);
        if (!step.is_count)
            value = setting_member(change->r, value, step.text);
        else
            value = step.count < items.len ? items.at[step.count] : NULL;
    }
    return value;
}

void file_change_set(FileChange *change, KeyPath at, const Value *value)
{
    change->has_additions = true;
    editor_set(change->editor, at, value);
}

void file_change_append(FileChange *change, KeyPath list, const Value *element)
{
    Arena *arena = change->r->arena;
    Str key =
        fmt(arena, "{} {}", key_path_text(arena, list), json_text(arena, element, JSON_COMPACT));
    change->has_additions = true;
    if (map_add(arena, &change->appended, key))
        editor_append(change->editor, list, element);
}

static Str address_of(const FileChange *change, const Value *value)
{
    return str_copy(change->r->arena, (Str){(const char *)&value, sizeof(const Value *)});
}

void file_change_remove(FileChange *change, KeyPath at)
{
    Arena *arena = change->r->arena;
    const Value *value = file_change_value(change, at);
    if (!value || !map_add(arena, &change->removed, address_of(change, value)) || !at.len)
        return;
    editor_remove(change->editor, at);
    at.len--;
    const Value *parent = file_change_value(change, at);
    size_t *losses = OBTAIN(arena, &change->losses, address_of(change, parent), size_t);
    if (++*losses == parent->items.len + parent->members.len && !change->has_additions)
        file_change_remove(change, at);
}

bool file_change_removes(const FileChange *change, const Value *value)
{
    return map_get(&change->removed, address_of(change, value));
}

size_t file_change_losses(const FileChange *change, KeyPath at)
{
    const size_t *losses =
        map_get(&change->losses, address_of(change, file_change_value(change, at)));
    return losses ? *losses : 0;
}

Indexes file_change_positions(FileChange *change, KeyPath list, const char *key, Str text,
                              bool any_case)
{
    Arena *arena = change->r->arena;
    const Value *value = file_change_value(change, list);
    Str name = fmt(arena, "{}{}", address_of(change, value), key);
    bool is_new = !map_get(&change->positions, name);
    Map *index = OBTAIN(arena, &change->positions, name, Map);
    for (size_t i = 0; is_new && i < value_items(value).len; i++) {
        Str listed = value_get_text(value->items.at[i], key ? key : "");
        GROUP(arena, index, any_case ? str_lower(arena, listed) : listed, Indexes, i);
    }
    const Indexes *found = map_get(index, any_case ? str_lower(arena, text) : text);
    return found ? *found : (Indexes){0};
}

// A link stays, and so does a file with a comment in it.
static bool is_emptied(const FileChange *change, Str result)
{
    return file_change_removes(change, editor_root(change->editor)) &&
           str_span(result, "{} \t\r\n") == result.len &&
           !file_is_link(change->r->overlay, change->path);
}

Error file_change_finish(FileChange *change, Edits *edits)
{
    Arena *arena = change->r->arena;
    Splices splices = {0};
    Error error = editor_splices(change->editor, &splices);
    if (failed(error) || !splices.len)
        return error;
    Edit edit = edit_splices(arena, change->path, change->config->text, splices);
    Str result = edit_result(arena, &edit);
    if (!change->config->exists)
        edit = (Edit){.kind = EDIT_WRITE, .path = change->path, .bytes = result};
    else if (is_emptied(change, result))
        edit = (Edit){.kind = EDIT_REMOVE, .path = change->path, .expected = edit.expected};
    PUSH(arena, *edits, edit);
    return error;
}
