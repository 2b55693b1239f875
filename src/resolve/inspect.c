// Looks into skills' folders, on every core, so that the checks stay free of I/O and no bundled
// file has to stay in memory. identify_skills() works out what tells two skills apart. Nearly
// always their SKILL.md does, so the rest of a folder is hashed only where two of those match.
// inspect_files() lists and scans every file for the security checks.
#include "resolve/inspect.h"
#include "base/memo.h"
#include "base/parallel.h"
#include "base/sha256.h"
#include "base/tree.h"
#include "base/utf8.h"
#include "base/walk.h"
#include "format/limits.h"
#include "format/text.h"

enum { MAX_BUNDLE_ENTRIES = 100000 };

typedef struct {
    const Overlay *overlay;
    Assets skills;
} HashJob;

// Empty for a skill that is a single file.
static Str skill_folder(const Folders *folders, const Asset *skill)
{
    FOR_EACH (item, skill->items) {
        if (!item_is_installed(item) || !str_is(path_name(item->path), "SKILL.md"))
            continue;
        Str folder = path_parent(item->path);
        if (item->skill.link_count)
            return file_real_path(folders->arena, folders->overlay, folder);
        return folder;
    }
    return S("");
}

static void hash_bundle(Arena *arena, void *shared, size_t index)
{
    const HashJob *job = shared;
    Asset *skill = job->skills.at[index];
    Arena scratch = {0};
    Tree whole = tree_read(&scratch, job->overlay, skill->folder, (TreeOptions){0});
    Tree bundle = {0};
    FOR_EACH (file, whole.files)
        if (!str_is(file.path, "SKILL.md"))
            PUSH(&scratch, bundle.files, file);
    tree_seal(&scratch, &bundle);
    if (bundle.files.len)
        skill->bundle_hash = str_copy(arena, bundle.hash);
    arena_free(&scratch);
}

void identify_skills(Disk *disk)
{
    const Loadout *loadout = disk->loadout;
    Arena *arena = disk->folders.arena;
    Map counts = {0};
    FOR_EACH (asset, loadout->assets)
        if (asset_is_installed(asset))
            ++*OBTAIN(arena, &counts, asset->content_hash, size_t);
    HashJob job = {.overlay = disk->folders.overlay};
    FOR_EACH (skill, loadout->skills) {
        skill->folder = skill_folder(&disk->folders, skill);
        const size_t *count = map_get(&counts, skill->content_hash);
        if (skill->folder.len && count && *count > 1)
            PUSH(arena, job.skills, skill);
    }
    parallel_for(loadout->context, "comparing copies", job.skills.len, hash_bundle, &job);
}

typedef struct {
    Disk *disk;
    Arena *arena;
    const Overlay *overlay;
    Scanner *scanner;
    Assets assets;
    Map files; // BundledFile, by real path
    BundledFiles to_digest;
} Inspector;

static void add_unreadable(const Inspector *in, const Asset *asset, Str path, Error error)
{
    FOR_EACH (item, asset->items)
        if (item_is_installed(item))
            PUSH(in->arena, item->agent->loadout->problems,
                 (Problem){.kind = PROBLEM_UNREADABLE,
                           .agent = item->agent,
                           .path = path,
                           .error = error,
                           .plugin = item->plugin});
}

// Where a dangling link would lead. Each step is resolved first, since ".." after a link goes up
// from the link's target.
static Str eventual_target(const Inspector *in, Str link, Str target)
{
    Str root = path_root(target);
    Str place = path_join(in->arena, path_parent(link), root);
    FOR_EACH_FIELD (step, str_skip(target, root.len), '/')
        place = file_real_path(in->arena, in->overlay, path_join(in->arena, place, step));
    return place;
}

static void note_if_escaping(const Inspector *in, Asset *skill, WalkEntry entry)
{
    Escape escape = {.path = entry.path};
    if (entry.is_link) {
        escape.target = file_link_target(in->arena, in->overlay, entry.path);
        Str destination = entry.real_path;
        if (entry.kind == FILE_MISSING)
            destination = eventual_target(in, entry.path, escape.target);
        if (path_within(destination, skill->folder))
            return;
    }
    PUSH(in->arena, skill->escapes, escape);
}

// Links are not followed: what one leads to is either listed anyway, or not part of the skill.
static void list_bundle(Inspector *in, Asset *skill)
{
    WalkOptions options = {.most_entries = MAX_BUNDLE_ENTRIES};
    FolderWalk walk = folder_walk(&in->disk->folders, skill->folder, options);
    for (WalkEntry entry; walk_next(&walk, &entry);) {
        bool is_git_folder = entry.kind == FILE_FOLDER && str_is(entry.name, ".git");
        if (is_git_folder || str_is(entry.relative, "SKILL.md") ||
            path_is_ignored(in->disk->ignored, entry.path,
                            entry.kind == FILE_FOLDER && !entry.is_link)) {
            walk_skip(&walk);
        } else if (entry.is_link || entry.kind == FILE_SPECIAL) {
            note_if_escaping(in, skill, entry);
        } else if (entry.kind != FILE_FOLDER) {
            BundledFile *file = OBTAIN(in->arena, &in->files, entry.real_path, BundledFile);
            file->path = entry.real_path;
            PUSH(in->arena, skill->bundle, file);
        }
    }
    FOR_EACH (folder, walk.unread)
        add_unreadable(in, skill, folder.path, folder.error);
    if (walk.is_cut_short)
        add_unreadable(
            in, skill, skill->folder,
            (Error){.cause = S("it holds more than the limit of 100,000 files and folders"),
                    .kind = ERROR_LIMIT});
}

static bool has_hit(Scan scan, Threat threat)
{
    FOR_EACH (hit, scan.hits)
        if (hit.threat == threat && !hit.is_quoted)
            return true;
    return false;
}

// Folding and escapes can spell out in the parsed description what no line of the file shows.
static void scan_description(Arena *arena, Scanner *scanner, Asset *asset, size_t frontmatter)
{
    const Member *member = value_member(asset->document.fields, S("description"));
    if (!member || str_find(asset->document.block, asset->description) != NOT_FOUND)
        return;
    Scan in_frontmatter = asset->scan;
    while (in_frontmatter.hits.len &&
           LAST(in_frontmatter.hits).line > text_line_at(asset->document.text, frontmatter))
        in_frontmatter.hits.len--;
    Scan parsed = scan_text(arena, scanner, str_replace(arena, asset->description, "\n", S(" ")),
                            IN_PROSE, 0);
    FOR_EACH (hit, parsed.hits) {
        hit.line = member->line;
        if (!has_hit(in_frontmatter, hit.threat) && hit.threat != THREAT_MANDATORY_RUN)
            PUSH(arena, asset->scan.hits, hit);
    }
}

static void scan_document(Arena *arena, Scanner *scanner, Asset *asset)
{
    const Document *document = &asset->document;
    size_t frontmatter = document->text.len - document->body.len;
    // A command or a subagent in TOML is all quoted values.
    bool is_toml = str_ends(asset->path, ".toml");
    asset->scan = scan_text(arena, scanner, document->text, IN_PROSE,
                            is_toml ? document->text.len : frontmatter);
    scan_description(arena, scanner, asset, frontmatter);
}

// Under a mirror there is one thread, and mostly nothing left to scan.
static Scanner *scanner_of(Inspector *in)
{
    if (!in->scanner)
        in->scanner = scanner_new(in->arena);
    return in->scanner;
}

static void scan_asset(Arena *arena, Inspector *in, Asset *asset)
{
    Memo scan = MEMO(in->overlay, asset->path, "scan", arena, &asset->scan);
    if (!memo_recall(scan)) {
        scan_document(scan.arena, scanner_of(in), asset);
        memo_keep(scan);
    }
    bool may_embed = asset_has_kind(asset, ITEM_SKILL) || asset_has_kind(asset, ITEM_COMMAND);
    Memo commands = MEMO(in->overlay, asset->path, "commands", arena, &asset->commands);
    if (may_embed && !memo_recall(commands)) {
        asset->commands =
            find_embedded_commands(commands.arena, scanner_of(in), asset->document.text);
        memo_keep(commands);
    }
}

static void scan_file(Arena *arena, Inspector *in, BundledFile *file)
{
    Memo memo = MEMO(in->overlay, file->path, "bundled file", arena, file);
    if (memo_recall(memo))
        return;
    Arena scratch = {0};
    file->path = memo.path;
    FileContent read = file_read_listed(&scratch, in->overlay, file->path, MAX_TEXT_BYTES);
    Str start = read.bytes;
    if (read.size > MAX_TEXT_BYTES)
        start = file_read_start(&scratch, in->overlay, file->path, SNIFF_BYTES).bytes;
    file->content = classify_content(file->path, start);
    if (content_is_read(file->content)) {
        file->error = read.error;
        file->error.cause = str_copy(memo.arena, read.error.cause);
        file->scan = scan_file_content(memo.arena, scanner_of(in), read.bytes, file->content);
    }
    memo_keep(memo);
    arena_free(&scratch);
}

static void scan_one(Arena *arena, void *shared, size_t index)
{
    Inspector *in = shared;
    if (index < in->assets.len)
        scan_asset(arena, in, in->assets.at[index]);
    else
        scan_file(arena, in, in->files.items.at[index - in->assets.len].value);
}

static void digest_file(Arena *arena, void *shared, size_t index)
{
    const Inspector *in = shared;
    BundledFile *file = in->to_digest.at[index];
    Memo memo = MEMO(in->overlay, file->path, "digest", arena, &file->digest);
    if (memo_recall(memo))
        return;
    Arena scratch = {0};
    FileContent read =
        file_read_start(&scratch, in->overlay, file->path, 4 * (size_t)MAX_CONFIG_BYTES);
    if (content_is_text(file->content) && read.size <= MAX_TEXT_BYTES)
        read.bytes = text_normalize(&scratch, read.bytes);
    file->digest = sha256(memo.arena, read.bytes);
    memo_keep(memo);
    arena_free(&scratch);
}

// Few skills have a finding, so files are hashed only for those. Their other files are hashed
// too when there are acks, and the files are few enough that an older ack may cover some of them.
static void queue_digests(Inspector *in, const Asset *skill, Map *queued)
{
    size_t suspect = 0;
    FOR_EACH (file, skill->bundle)
        suspect += file->scan.hits.len > 0;
    const Loadout *loadout = in->disk->loadout;
    bool may_be_acked = loadout->is_authored || !loadout->project || loadout->project->acks.len;
    bool wants_all = may_be_acked && (suspect || skill->scan.hits.len) &&
                     skill->bundle.len - suspect <= MAX_SPARE_ITEMS;
    FOR_EACH (file, skill->bundle) {
        bool wanted = file->content != CONTENT_DATA;
        if (content_is_read(file->content))
            wanted = wants_all || file->scan.hits.len || file->scan.program.len;
        if ((wanted || in->disk->options->for_comparing) && map_add(in->arena, queued, file->path))
            PUSH(in->arena, in->to_digest, file);
    }
}

static void note_if_unfinished(const Inspector *in, const Asset *asset, Str path, Error error,
                               Scan scan)
{
    if (scan.gave_up_at)
        error = (Error){.cause = S("this line is too intricate for a pattern to finish"),
                        .line = scan.gave_up_at};
    if (failed(TRY(error, scan.unread)))
        add_unreadable(in, asset, path, error);
}

static Error why_not_scanned_whole(Arena *arena, const Asset *asset)
{
    if (asset->commands.len > MAX_EMBEDDED_COMMANDS)
        return (Error){.cause = S("from here on it is over the limit of 1,000 embedded commands"),
                       .line = LAST(asset->commands).line,
                       .kind = ERROR_LIMIT};
    return text_decoding_error(arena, asset->bytes);
}

// A finding about the focus can be shared with a copy or a namesake, or with any skill that misses
// the same file outside its folder.
static void list_bundles(Inspector *in)
{
    const Loadout *loadout = in->disk->loadout;
    Map near = {0};
    bool wants_all = !loadout->focus.len;
    FOR_EACH (asset, loadout->assets) {
        if (wants_all || !asset_is_in_focus(loadout, asset))
            continue;
        map_add(in->arena, &near, asset->name);
        map_add(in->arena, &near, asset->content_hash);
        wants_all = str_has(asset->document.text, "../");
    }
    FOR_EACH (skill, loadout->skills)
        if (skill->folder.len &&
            (wants_all || map_get(&near, skill->name) || map_get(&near, skill->content_hash)))
            list_bundle(in, skill);
}

void inspect_files(Disk *disk)
{
    Loadout *loadout = disk->loadout;
    Inspector in = {.disk = disk, .arena = disk->folders.arena, .overlay = disk->folders.overlay};
    if (!in.overlay || !in.overlay->mirror)
        scanner_of(&in);
    FOR_EACH (asset, loadout->assets)
        if (asset_is_installed(asset))
            PUSH(in.arena, in.assets, asset);
    list_bundles(&in);
    parallel_for(loadout->context, "scanning files", in.assets.len + in.files.items.len, scan_one,
                 &in);
    if (in.scanner)
        scanner_free(in.scanner);

    Map queued = {0};
    FOR_EACH (asset, in.assets) {
        if (asset_is_in_focus(loadout, asset))
            note_if_unfinished(&in, asset, asset->path, why_not_scanned_whole(in.arena, asset),
                               asset->scan);
        FOR_EACH (file, asset->bundle)
            note_if_unfinished(&in, asset, file->path, file->error, file->scan);
        queue_digests(&in, asset, &queued);
    }
    parallel_for(loadout->context, "hashing files", in.to_digest.len, digest_file, &in);
}
