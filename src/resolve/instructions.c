// Instruction files, and the files that they import with "@path". They are read as they are met,
// because a file's text decides which files come next, and an earlier file can block a later one or
// use up a cap that they share.
#include "model/rules/instructions.h"
#include "base/utf8.h"
#include "format/limits.h"
#include "format/text.h"
#include "format/tokens.h"
#include "resolve/imports.h"
#include "resolve/repair.h"
#include "resolve/resolver.h"

// Every import is followed, but no more than this many of one file's are reported as lost.
enum { MAX_LOSSES_PER_FILE = 1000 };

static void shadow_by(Resolver *r, Item *item, const char *relation, const Item *other)
{
    Str reason = fmt(r->arena, "{} {}", relation, shown(r->loadout, other->path));
    item_demote(item, (Status){.state = STATE_SHADOWED, .reason = reason});
}

// A user's file never blocks a project's.
static bool blocks(const InstructionFile *rule, const Item *earlier, const Item *item)
{
    if (earlier->asset == item->asset || !str_in(path_name(earlier->path), rule->unless_found))
        return false;
    if (item->level == LEVEL_PROJECT && earlier->level != LEVEL_PROJECT)
        return false;
    return item_is_active(earlier) && !state_is_better(item->status.state, earlier->status.state);
}

static Fix import_fix(Resolver *r, const Item *item, const Item *importer)
{
    const Asset *asset = importer->asset;
    Str import =
        fmt(r->arena, "@{}", path_relative(r->arena, item->path, path_parent(importer->path)));
    Str sentence =
        fmt(r->arena, "Add the line {q} to {}", import, shell_path(r->loadout, importer->path));
    if (asset->document.is_utf16 || str_has(import, " ") || !may_edit(r, asset->bytes))
        return fix_advice(sentence);
    const char *line_end = str_has(asset->bytes, "\r\n") ? "\r\n" : "\n";
    Str line = fmt(r->arena, "{}{}", import, line_end);
    if (!str_ends(asset->bytes, "\n"))
        line = fmt(r->arena, "{}{}", line_end, line);
    Span end = {.start = asset->bytes.len, .end = asset->bytes.len};
    return fix_described(r->context, sentence,
                         edit_splice(r->arena, asset->path, asset->bytes, end, line));
}

static void block(Resolver *r, const InstructionFile *rule, Item *item, const Item *blocker)
{
    shadow_by(r, item, "it is read only in the absence of", blocker);
    if (rule->imports_in && !item->status.fix.text.len)
        item->status.fix = import_fix(r, item, blocker);
}

// Returns the item that it repeats, if any.
static const Item *shadow_if_repeated(Resolver *r, Item *item)
{
    Str key = r->harness->sends_text_once ? item->asset->content_hash : item->asset->path;
    Item **first = (Item **)map_slot(r->arena, &r->instructions_sent, key);
    if (!*first || !item_is_active(*first)) {
        *first = item;
        return NULL;
    }
    if ((*first)->asset == item->asset)
        shadow_by(r, item, "it is the same file as", *first);
    else
        shadow_by(r, item, "its text is already sent as", *first);
    return *first;
}

static void block_if_outranked(Resolver *r, const InstructionFile *rule, Item *item)
{
    FOR_EACH (other, r->blockers)
        if (blocks(rule, other, item))
            block(r, rule, item, other);
    FOR_ROWS (row, r->harness->instructions, place.paths) {
        if (str_in(path_name(item->path), row->unless_found)) {
            PUSH(r->arena, r->blockers, item);
            return;
        }
    }
}

// `globs: *.ts` is not valid YAML, and is how most rule files are written.
static const Value *rule_field(Arena *arena, const Document *document, const char *key)
{
    if (!key || document->fence != FENCE_CLOSED)
        return NULL;
    if (document->fields)
        return value_get(document->fields, key);
    Str text = written_field(document, key).text;
    if (!text.len)
        return NULL;
    const Value *value = yaml_parse(arena, text, 1).root;
    return value ? value : value_string(arena, text);
}

// The key that keeps a rule file from being sent at start; NULL if none does.
static const char *scoping_key(Arena *arena, const Scoping *scoping, const Document *document)
{
    const Value *always = rule_field(arena, document, scoping->always_key);
    if (value_is_true(always))
        return NULL;
    if (value_is_false(always) || scoping->needs_always)
        return scoping->always_key;
    if (str_in(value_text(rule_field(arena, document, scoping->mode_key)), scoping->modes))
        return scoping->mode_key;
    if (limits_to_paths(arena, rule_field(arena, document, scoping->paths_key)))
        return scoping->paths_key;
    return NULL;
}

static void apply_scoping(Resolver *r, const InstructionFile *rule, Item *item)
{
    const char *key = scoping_key(r->arena, &rule->scoping, &item->asset->document);
    if (!key)
        return;
    item->instruction.is_path_scoped = true;
    item->instruction.loads = LOADS_FOR_PATTERNS;
    Str reason = fmt(r->arena, "by its '{}' key, it is sent only when it applies", key);
    item_demote(item, (Status){.state = STATE_HIDDEN, .reason = reason});
}

static void add_loss(Resolver *r, Item *item, Loss loss)
{
    if (item_is_active(item) && item->status.state != STATE_HIDDEN)
        PUSH(r->arena, item->instruction.losses, loss);
}

static Str cut_to_lines(Resolver *r, Item *item, Str text, size_t most_lines)
{
    Str rest = text;
    for (size_t i = 0; i < most_lines; i++)
        str_cut(&rest, '\n');
    if (utf8_trim(rest).len) {
        Str file = shell_path(r->loadout, item->path);
        add_loss(
            r, item,
            (Loss){.line = most_lines + 1,
                   .what = fmt(r->arena, "reads only its first {} lines", most_lines),
                   .subject = S("lines"),
                   .fix = fix_advice(fmt(r->arena, "Shorten {} to {} lines", file, most_lines))});
    }
    return str_take(text, text.len - rest.len);
}

// The cap is spent from the outermost file inwards, so the nearest is the one that loses.
static Str cut_to_shared_cap(Resolver *r, const InstructionFile *rule, Item *item, Str text)
{
    size_t cap = count_setting(r, rule->bytes_setting, rule->most_bytes);
    size_t room = cap - MIN(cap, r->instruction_bytes);
    r->instruction_bytes += item->asset->size;
    if (item->asset->size <= room)
        return text;
    Str sent = str_take(text, utf8_valid_prefix(str_take(text, room)));
    Str part = S("none of this file");
    if (room)
        part = fmt(r->arena, "only {n} of this file's {n}", room, item->asset->size);
    Str what =
        fmt(r->arena, "reads {n} bytes of project instructions in all, and so {}", cap, part);
    item->status = (Status){.reason = fmt(r->arena, "{} {}", r->harness->name, what)};
    // A cap of 0 is how to turn them off.
    if (!cap) {
        item->status.state = STATE_DISABLED;
        return sent;
    }
    Str advice = fmt(r->arena, "Shorten the files, or raise {} in config.toml to {} or more",
                     rule->bytes_setting, r->instruction_bytes);
    add_loss(r, item,
             (Loss){.line = text_line_at(text, sent.len),
                    .what = what,
                    .subject = S("bytes"),
                    .fix = fix_advice(advice)});
    if (!room)
        item->status.state = STATE_REJECTED;
    return sent;
}

static void price(Resolver *r, const InstructionFile *rule, Item *item)
{
    Asset *asset = item->asset;
    Str text = asset->document.text;
    if (r->harness->imports && r->harness->imports->reads_like_markdown) {
        if (asset->document.fence == FENCE_CLOSED)
            text = asset->document.body;
        text = without_html_comments(r->arena, text);
    }
    if (rule->most_lines)
        text = cut_to_lines(r, item, text, rule->most_lines);
    if (rule->most_bytes && item->status.state == STATE_LOADED)
        text = cut_to_shared_cap(r, rule, item, text);
    if (text.len != asset->document.text.len) {
        item->tokens = count_tokens(text);
        return;
    }
    if (!asset->text_tokens)
        asset->text_tokens = count_tokens(text);
    item->tokens = asset->text_tokens;
}

static Item *add_file(Resolver *r, const InstructionFile *rule, const Location *location,
                      const Plugin *plugin)
{
    if (file_kind(r->overlay, location->path) == FILE_FOLDER ||
        !map_add(r->arena, &r->instruction_paths, location->path))
        return NULL;
    Item *item = add_item(r, ITEM_INSTRUCTION, location, plugin);
    item->name = path_name(location->path);
    attach_asset(r, item, file_real_path(r->arena, r->overlay, location->path));
    Asset *asset = item->asset;
    load_asset(r->arena, r->overlay, asset);
    if (!asset->document.fields)
        asset->name = item->name;
    if (failed(asset->error)) {
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                 .path = item->path,
                                 .error = asset->error,
                                 .plugin = plugin});
        item_demote(item, (Status){.state = STATE_REJECTED,
                                   .cause = CAUSE_UNREADABLE,
                                   .reason = asset->error.cause});
    }
    if (!utf8_trim(asset->document.text).len && !failed(asset->error))
        item_demote(
            item,
            (Status){.state = STATE_IGNORED, .cause = CAUSE_INTENDED, .reason = S("it is empty")});
    PUSH(r->arena, asset->items, item);
    if (location->from_pattern)
        apply_scoping(r, rule, item);
    apply_switches(r, item);
    const Item *repeated = shadow_if_repeated(r, item);
    block_if_outranked(r, rule, item);
    if (repeated)
        item->tokens = repeated->tokens;
    else
        price(r, rule, item);
    return item;
}

// "@alice" and "@types/node" are no imports, and a personal file is often meant to be missing.
static bool is_meant_as_import(const Resolver *r, const Item *importer, Str target, Str path)
{
    bool is_text = str_ends(target, ".md") || str_ends(target, ".mdc") || str_ends(target, ".txt");
    bool is_personal = str_has(target, ".local.") ||
                       (importer->level == LEVEL_PROJECT && !path_within(path, project_folder(r)));
    return (is_text || str_starts(target, "./") || str_starts(target, "../")) && !is_personal &&
           !str_any(target, "*<{$");
}

static void lose_import(Resolver *r, Item *importer, Import import, bool is_missing)
{
    if (importer->instruction.losses.len >= MAX_LOSSES_PER_FILE)
        return;
    Str written = fmt(r->arena, "@{}", import.target);
    Str file = shell_path(r->loadout, importer->path);
    Loss loss = {.line = import.line, .subject = import.target, .is_missing_import = is_missing};
    if (is_missing) {
        loss.what = fmt(r->arena, "finds no file for its import {}", written);
        loss.fix = fix_advice(fmt(r->arena, "Correct or remove {q} in {}", written, file));
    } else {
        loss.what = fmt(r->arena, "follows imports only {} deep, and so not {}",
                        r->harness->imports->hops, written);
        loss.fix =
            fix_advice(fmt(r->arena, "Move {q} from {} to a file nearer the top", written, file));
    }
    add_loss(r, importer, loss);
}

// NULL if the agent gets no new file by it.
static Item *add_import(Resolver *r, const InstructionFile *rule, Item *importer, Import import,
                        size_t hops)
{
    const ImportRules *rules = r->harness->imports;
    Str path = locate_written(r, import.target, path_parent(importer->path));
    FileKind kind = path_is_there(r, path) ? file_kind(r->overlay, path) : FILE_MISSING;
    if (kind == FILE_MISSING && is_meant_as_import(r, importer, import.target, path) &&
        !file_leaves_workspace(r->overlay, path))
        lose_import(r, importer, import, true);
    if (kind != FILE_REGULAR || map_get(&r->instruction_paths, path))
        return NULL;
    if (rules->stays_inside && importer->level == LEVEL_PROJECT &&
        !path_within(path, project_folder(r)))
        return NULL;
    if (hops > rules->hops) {
        lose_import(r, importer, import, false);
        return NULL;
    }
    Location location = {.path = path, .level = importer->level, .status = importer->status};
    if (location.status.state == STATE_LOADED)
        location.status.reason = fmt(r->arena, "imported by {}", shown(r->loadout, importer->path));
    Item *item = add_file(r, rule, &location, importer->plugin);
    if (!item)
        return NULL;
    item->instruction.is_import = true;
    item->instruction.kind = INSTRUCTION_IMPORT;
    item->instruction.importer = importer;
    item->instruction.loads = importer->instruction.loads;
    item->instruction.is_path_scoped = importer->instruction.is_path_scoped;
    if (r->harness->quirks && r->harness->quirks->admit_import)
        item_demote(item, r->harness->quirks->admit_import(r, importer, path));
    return item;
}

static void follow_imports(Resolver *r, const InstructionFile *rule, Item *importer, size_t hops)
{
    if (!importer || !item_is_active(importer))
        return;
    Imports imports = find_imports(r->arena, &importer->asset->document, r->harness->imports);
    FOR_EACH (import, imports)
        follow_imports(r, rule, add_import(r, rule, importer, import, hops), hops + 1);
}

bool follows_imports(const InstructionFile *rule, Str path)
{
    FOR_EACH_FIELD (pattern, str(rule->imports_in), ' ')
        if (name_matches(pattern, path_name(path)))
            return true;
    return false;
}

bool imports_a_file(Resolver *r, Str path)
{
    Str bytes = file_read(r->arena, r->overlay, path, MAX_TEXT_BYTES).bytes;
    Document document = document_parse(r->arena, bytes);
    Imports imports = find_imports(r->arena, &document, r->harness->imports);
    FOR_EACH (import, imports)
        if (file_kind(r->overlay, locate_written(r, import.target, path_parent(path))) ==
            FILE_REGULAR)
            return true;
    return false;
}

void add_instruction(Resolver *r, const InstructionFile *rule, const Location *location,
                     const Plugin *plugin)
{
    Item *item = add_file(r, rule, location, plugin);
    if (follows_imports(rule, location->path))
        follow_imports(r, rule, item, 1);
}

static void add_setting_text(Resolver *r, const char *key)
{
    Setting found = find_setting(r, key, S(""));
    if (!value_text(found.value).len)
        return;
    Item *item =
        add_item(r, ITEM_INSTRUCTION, &(Location){.path = found.file, .level = found.level}, NULL);
    item->name = str(key);
    item->line = found.value->line;
    item->tokens = count_tokens(found.value->text);
    item->status.reason = fmt(r->arena, "the {} setting", key);
}

void resolve_instructions(Resolver *r)
{
    FOR_ROWS (rule, r->harness->instructions, place.paths) {
        Locations locations = find_locations(r, &rule->place);
        FOR_EACH (location, locations)
            add_instruction(r, rule, &location, NULL);
    }
    if (r->harness->instruction_setting)
        add_setting_text(r, r->harness->instruction_setting);
}
