// Reads each real file once, on every core, and lists what is bundled with each skill.
#include "base/parallel.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/tokens.h"
#include "resolve/resolver.h"

enum { BINARY_SNIFF_BYTES = 8 * 1024, MAX_BUNDLE_ENTRIES = 100000 };

Asset *asset_at(Disk *disk, Str real_path)
{
    Asset *asset = OBTAIN(disk->folders.arena, &disk->assets, real_path, Asset);
    asset->path = real_path;
    return asset;
}

static Document toml_document(Arena *arena, Str bytes)
{
    Config config = config_parse(arena, bytes, SYNTAX_TOML);
    Document document = document_parse(arena, bytes);
    document.fence = FENCE_CLOSED;
    document.fields = config.root;
    document.error = config.error;
    document.yaml = (Yaml){.root = config.root, .error = config.error, .exotic = true};
    return document;
}

void load_asset(Arena *arena, Asset *asset)
{
    if (asset->content_hash.len)
        return;
    FileContent file = file_read(arena, asset->path, MAX_TEXT_BYTES);
    asset->error = file.error;
    asset->size = file.size;
    asset->modified = file.modified;
    asset->document =
        (str_ends(asset->path, ".toml") ? toml_document : document_parse)(arena, file.bytes);
    asset->content_hash = document_content_hash(arena, &asset->document);

    const Value *fields = asset->document.fields;
    bool has_folder = str_eq_nocase(path_name(asset->path), S("SKILL.md"));
    asset->description = value_get_text(fields, "description");
    asset->name = utf8_trim(value_get_text(fields, "name"));
    if (!asset->name.len)
        asset->name = has_folder ? path_name(path_parent(asset->path)) : path_stem(asset->path);
}

static void load_and_count(Arena *arena, void *shared, size_t index)
{
    const Disk *disk = shared;
    Asset *asset = disk->assets.items.at[index].value;
    load_asset(arena, asset);
    if (!asset->body_tokens && asset->document.body.len > disk->options->count_bodies_over)
        asset->body_tokens = count_tokens(asset->document.body);
}

void load_assets(Disk *disk)
{
    parallel_for(disk->loadout->context, "reading skills", disk->assets.items.len, load_and_count,
                 disk);
}

typedef struct {
    Disk *disk;
    Map files; // BundledFile, by real path
    Asset *skill;
    size_t entries;
} Bundler;

static void report(const Bundler *b, Str path, Str cause)
{
    Problem problem = {.kind = PROBLEM_UNREADABLE, .path = path, .error.cause = cause};
    FOR_EACH (item, b->skill->items) {
        problem.agent = item->agent;
        PUSH(b->disk->folders.arena, b->disk->loadout->problems, problem);
    }
}

// Links are not followed: what they lead to is not part of the skill.
static void list_bundle(Bundler *b, Str real_path, size_t depth)
{
    Arena *arena = b->disk->folders.arena;
    const Folder *folder = folder_at_real_path(&b->disk->folders, real_path);
    if (failed(folder->error))
        report(b, real_path, folder->error.cause);
    FOR_EACH (child, folder->children) {
        if (++b->entries > MAX_BUNDLE_ENTRIES)
            return;
        if (child.is_link || str_is(child.name, ".git") || str_eq(child.real_path, b->skill->path))
            continue;
        if (child.kind == FILE_FOLDER && depth == MAX_NESTING) {
            report(b, child.real_path, S("it is deeper than the limit of 64 folder levels"));
        } else if (child.kind == FILE_FOLDER) {
            list_bundle(b, child.real_path, depth + 1);
        } else if (child.kind == FILE_REGULAR) {
            BundledFile *file = OBTAIN(arena, &b->files, child.real_path, BundledFile);
            file->path = child.real_path;
            PUSH(arena, b->skill->bundle, file);
        }
    }
}

static void examine_file(Arena *arena, void *shared, size_t index)
{
    BundledFile *file = ((const Map *)shared)->items.at[index].value;
    Arena scratch = {0};
    FileContent start = file_read_start(&scratch, file->path, BINARY_SNIFF_BYTES);
    file->size = start.size;
    file->error.cause = str_copy(arena, start.error.cause);
    file->is_binary = str_find(start.bytes, S("\0")) != NOT_FOUND;
    arena_free(&scratch);
}

static Str bundle_folder(Arena *arena, const Asset *skill)
{
    FOR_EACH (item, skill->items)
        if (item_is_installed(item) && str_is(path_name(item->path), "SKILL.md"))
            return item->link_count ? file_real_path(arena, path_parent(item->path))
                                    : path_parent(item->path);
    return S("");
}

void list_bundles(Disk *disk)
{
    Bundler b = {.disk = disk};
    FOR_EACH (skill, disk->loadout->skills) {
        Str folder = bundle_folder(disk->folders.arena, skill);
        b.skill = skill;
        b.entries = 0;
        if (folder.len)
            list_bundle(&b, folder, 0);
        if (b.entries > MAX_BUNDLE_ENTRIES)
            report(&b, folder, S("it holds more than the limit of 100,000 files and folders"));
    }
    parallel_for(disk->loadout->context, "reading bundled files", b.files.items.len, examine_file,
                 &b.files);
    FOR_EACH (skill, disk->loadout->skills) {
        b.skill = skill;
        FOR_EACH (file, skill->bundle)
            if (failed(file->error))
                report(&b, file->path, file->error.cause);
    }
}
