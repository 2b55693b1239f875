// Reads each real file once, on every core.
#include "base/memo.h"
#include "base/parallel.h"
#include "base/utf8.h"
#include "compat/drskill/content_hash.h"
#include "format/limits.h"
#include "format/tokens.h"
#include "resolve/resolver.h"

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

static void read_asset(Arena *arena, const Overlay *overlay, Asset *asset)
{
    FileContent file = file_read(arena, overlay, asset->path, MAX_TEXT_BYTES);
    asset->error = file.error;
    asset->bytes = file.bytes;
    asset->size = file.size;
    asset->modified = file.modified;
    if (str_ends(asset->path, ".toml"))
        asset->document = toml_document(arena, file.bytes);
    else
        asset->document = document_parse(arena, file.bytes);
    asset->content_hash = document_content_hash(arena, &asset->document);

    const Value *fields = asset->document.fields;
    bool has_folder = str_eq_nocase(path_name(asset->path), S("SKILL.md"));
    asset->description = value_get_text(fields, "description");
    asset->name = utf8_trim(value_get_text(fields, "name"));
    if (!asset->name.len)
        asset->name = has_folder ? path_name(path_parent(asset->path)) : path_stem(asset->path);
}

// Before it is loaded, an asset has nothing but its path.
void load_asset(Arena *arena, const Overlay *overlay, Asset *asset)
{
    if (asset->content_hash.len)
        return;
    Memo memo = MEMO(overlay, asset->path, "asset", arena, asset);
    if (memo_recall(memo))
        return;
    asset->path = memo.path;
    read_asset(memo.arena, overlay, asset);
    memo_keep(memo);
}

size_t count_listing_tokens(Str name, Str description)
{
    Arena scratch = {0};
    size_t count =
        count_tokens(description.len ? fmt(&scratch, "{}: {}", name, description) : name);
    arena_free(&scratch);
    return count;
}

static void load_and_count(Arena *arena, void *shared, size_t index)
{
    const Disk *disk = shared;
    Asset *asset = disk->assets.items.at[index].value;
    load_asset(arena, disk->folders.overlay, asset);
    Memo body = MEMO(disk->folders.overlay, asset->path, "body tokens", arena, &asset->body_tokens);
    body.variant = disk->options->count_bodies_over;
    if (!memo_recall(body)) {
        asset->body_tokens = count_tokens_over(asset->document.body, body.variant);
        memo_keep(body);
    }
    Memo listing =
        MEMO(disk->folders.overlay, asset->path, "listing tokens", arena, &asset->listing_tokens);
    if (!disk->loadout->is_authored && !memo_recall(listing)) {
        asset->listing_tokens = count_listing_tokens(asset->name, asset->description);
        memo_keep(listing);
    }
}

void load_assets(Disk *disk)
{
    parallel_for(disk->loadout->context, "reading skills", disk->assets.items.len, load_and_count,
                 disk);
}

void enlist_asset(Loadout *loadout, Asset *asset)
{
    if (asset->items.len)
        PUSH(loadout->context->arena, loadout->assets, asset);
    if (asset_has_kind(asset, ITEM_SKILL))
        PUSH(loadout->context->arena, loadout->skills, asset);
}
