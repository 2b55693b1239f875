// Instruction files, and the files that they import with "@path".
#include "base/utf8.h"
#include "format/text.h"
#include "format/tokens.h"
#include "resolve/resolver.h"

enum { MAX_IMPORTS_PER_FILE = 1000 };

static void shadow_by(Resolver *r, Item *item, const char *relation, const Item *other)
{
    Str reason = fmt(r->arena, "{} {}", relation, shown(r->loadout, other->path));
    demote(item, (Status){.state = STATE_SHADOWED, .reason = reason});
}

// A user's file never blocks a project's.
static bool blocks(const InstructionFile *rule, const Item *earlier, const Item *item)
{
    return str_in(path_name(earlier->path), rule->unless_found) && earlier->level >= item->level &&
           earlier->status.state <= item->status.state;
}

static void block(Resolver *r, const InstructionFile *rule, Item *item, const Item *blocker)
{
    shadow_by(r, item, "it is read only in the absence of", blocker);
    Str import =
        fmt(r->arena, "@{}", path_relative(r->arena, item->path, path_parent(blocker->path)));
    if (rule->imports_in && !item->status.fix.text.len)
        item->status.fix = prose(
            fmt(r->arena, "Add the line {q} to {}", import, shell_path(r->loadout, blocker->path)));
}

static void shadow_if_repeated(Resolver *r, Item *item)
{
    Str key = r->harness->sends_text_once ? item->asset->content_hash : item->asset->path;
    Item **first = (Item **)map_slot(r->arena, &r->instructions_sent, key);
    if (!*first || (*first)->status.state > STATE_UNTRUSTED)
        *first = item;
    else
        shadow_by(r, item,
                  (*first)->asset == item->asset ? "it is the same file as"
                                                 : "its text is already sent as",
                  *first);
}

static void block_if_outranked(Resolver *r, const InstructionFile *rule, Item *item)
{
    FOR_EACH (other, r->agent->instructions)
        if (other != item && other->asset && other->asset != item->asset &&
            other->status.state <= STATE_UNTRUSTED && blocks(rule, other, item))
            block(r, rule, item, other);
}

static void apply_conditions(Resolver *r, const InstructionFile *rule, Item *item)
{
    const Value *fields = item->asset->document.fields;
    const char *key = NULL;
    if (rule->condition && limits_to_paths(r->arena, value_get(fields, rule->condition)))
        key = rule->condition;
    if (rule->always_key && !value_is_true(value_get(fields, rule->always_key)))
        key = rule->always_key;
    if (key)
        demote(item,
               (Status){.state = STATE_HIDDEN,
                        .reason = fmt(r->arena, "by its '{}' key, it is sent only when it applies",
                                      key)});
}

static Str without_comments(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    for (size_t open; (open = str_find(text, S("<!--"))) != NOT_FOUND;) {
        size_t close = str_find(str_skip(text, open), S("-->"));
        if (close == NOT_FOUND)
            break;
        buf_add(&out, str_take(text, open));
        text = str_skip(text, open + close + 3);
    }
    buf_add(&out, text);
    return buf_str(&out);
}

static void add_loss(Resolver *r, Item *item, Loss loss)
{
    if (item->status.state <= STATE_UNTRUSTED && item->status.state != STATE_HIDDEN)
        PUSH(r->arena, item->losses, loss);
}

static Str cut_to_lines(Resolver *r, Item *item, Str text, size_t most_lines)
{
    Str rest = text;
    for (size_t i = 0; i < most_lines; i++)
        str_cut(&rest, '\n');
    if (utf8_trim(rest).len)
        add_loss(r, item,
                 (Loss){most_lines + 1, fmt(r->arena, "reads only its first {} lines", most_lines),
                        S("lines"),
                        prose(fmt(r->arena, "Shorten {} to {} lines",
                                  shell_path(r->loadout, item->path), most_lines))});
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
    Str what = fmt(
        r->arena,
        room ? "reads {n} bytes of project instructions in all, and so only {n} of this file's {n}"
             : "reads {n} bytes of project instructions in all, and so none of this file",
        cap, room, item->asset->size);
    // A cap of 0 is how to turn them off.
    if (cap)
        add_loss(r, item,
                 (Loss){text_line_at(text, sent.len), what, S("bytes"),
                        prose(fmt(r->arena,
                                  "Shorten the files, or raise {} in config.toml to {} or more",
                                  rule->bytes_setting, r->instruction_bytes))});
    Status status = {room  ? item->status.state
                     : cap ? STATE_REJECTED
                           : STATE_DISABLED,
                     .reason = fmt(r->arena, "{} {}", r->harness->name, what)};
    item->status = item->status.state == STATE_LOADED ? status : item->status;
    return sent;
}

static void price(Resolver *r, const InstructionFile *rule, Item *item)
{
    Asset *asset = item->asset;
    Str text = asset->document.text;
    if (r->harness->imports.reads_like_markdown)
        text = without_comments(
            r->arena, asset->document.fence == FENCE_CLOSED ? asset->document.body : text);
    if (rule->most_lines)
        text = cut_to_lines(r, item, text, rule->most_lines);
    if (rule->most_bytes && item->status.state == STATE_LOADED)
        text = cut_to_shared_cap(r, rule, item, text);
    bool is_whole = text.len == asset->document.text.len;
    if (is_whole && !asset->text_tokens)
        asset->text_tokens = count_tokens(text);
    item->tokens = is_whole ? asset->text_tokens : count_tokens(text);
}

static Item *add_file(Resolver *r, const InstructionFile *rule, const Spot *spot,
                      const Plugin *plugin)
{
    if (file_kind(r->overlay, spot->path) == FILE_FOLDER ||
        !map_add(r->arena, &r->instruction_paths, spot->path))
        return NULL;
    Item *item = add_item(r, ITEM_INSTRUCTION, spot, plugin);
    item->name = path_name(spot->path);
    attach_asset(r, item, file_real_path(r->arena, r->overlay, spot->path));
    Asset *asset = item->asset;
    load_asset(r->arena, r->overlay, asset);
    asset->name = asset->document.fields ? asset->name : item->name;
    if (failed(asset->error)) {
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                 .path = item->path,
                                 .error = asset->error,
                                 .plugin = plugin});
        demote(item, (Status){.state = STATE_REJECTED,
                              .cause = CAUSE_UNREADABLE,
                              .reason = asset->error.cause});
    }
    if (!utf8_trim(asset->document.text).len && !failed(asset->error))
        demote(
            item,
            (Status){.state = STATE_IGNORED, .cause = CAUSE_INTENDED, .reason = S("it is empty")});
    PUSH(r->arena, asset->items, item);
    if (spot->from_pattern)
        apply_conditions(r, rule, item);
    apply_switches(r, item);
    shadow_if_repeated(r, item);
    if (rule->unless_found)
        block_if_outranked(r, rule, item);
    price(r, rule, item);
    return item;
}

static Str import_target(Arena *arena, Str rest, const ImportRules *rules)
{
    if (!rules->reads_like_markdown)
        return str_take(rest, str_span_not(rest, " \t"));
    size_t end = str_span_not(rest, " \t#");
    while (str_ends(str_take(rest, end + 1), "\\ "))
        end += 1 + str_span_not(str_skip(rest, end + 1), " \t#");
    return str_replace(arena, str_take(rest, end), "\\ ", S(" "));
}

static void imports_in_line(Arena *arena, Str line, const ImportRules *rules, Strs *imports)
{
    bool in_code = false;
    for (size_t at = 0; at < line.len && imports->len < MAX_IMPORTS_PER_FILE; at++) {
        in_code ^= line.ptr[at] == '`' && str_at(line, at + 1) != '`';
        bool starts_word =
            at == 0 || is_space(line.ptr[at - 1]) || is_one_of(line.ptr[at - 1], rules->may_follow);
        if (in_code || line.ptr[at] != '@' || !starts_word)
            continue;
        Str target = import_target(arena, str_skip(line, at + 1), rules);
        at += target.len;
        while (target.len && is_one_of(target.ptr[target.len - 1], rules->may_precede))
            target.len--;
        if (target.len)
            PUSH(arena, *imports, target);
    }
}

static Strs imports_in(Arena *arena, Str text, const ImportRules *rules)
{
    text = rules->reads_like_markdown ? without_comments(arena, text) : text;
    Strs imports = {0};
    bool in_fence = false;
    FOR_EACH_FIELD (line, text, '\n') {
        Str start = str_skip(line, str_span(line, " \t"));
        if (str_starts(start, "```") || str_starts(start, "~~~"))
            in_fence = !in_fence;
        else if (!in_fence)
            imports_in_line(arena, line, rules, &imports);
    }
    return imports;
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

static void lose_import(Resolver *r, Item *importer, Str target, Str what, const char *advice)
{
    Str text = importer->asset->document.text;
    size_t at = str_find(text, fmt(r->arena, "@{}", target));
    add_loss(r, importer,
             (Loss){at == NOT_FOUND ? 0 : text_line_at(text, at), what, target,
                    prose(fmt(r->arena, advice, fmt(r->arena, "@{}", target),
                              shell_path(r->loadout, importer->path)))});
}

static void follow_imports(Resolver *r, const InstructionFile *rule, Item *importer, size_t hops)
{
    const Quirks *quirks = r->harness->quirks;
    const ImportRules *rules = &r->harness->imports;
    if (!importer || importer->status.state > STATE_UNTRUSTED)
        return;
    Strs targets = imports_in(r->arena, importer->asset->document.text, rules);
    FOR_EACH (target, targets) {
        Spot spot = {.path = locate_written(r, target, path_parent(importer->path)),
                     .level = importer->level,
                     .status = importer->status};
        bool escapes = rules->stays_inside && spot.level == LEVEL_PROJECT &&
                       !path_within(spot.path, project_folder(r));
        FileKind kind = file_kind(r->overlay, spot.path);
        if (kind == FILE_MISSING && !file_leaves_workspace(r->overlay, spot.path) &&
            is_meant_as_import(r, importer, target, spot.path))
            lose_import(r, importer, target,
                        fmt(r->arena, "finds no file for its import @{}", target),
                        "Correct or remove {q} in {}");
        if (escapes || kind != FILE_REGULAR)
            continue;
        if (hops > rules->hops) {
            if (!map_get(&r->instruction_paths, spot.path))
                lose_import(r, importer, target,
                            fmt(r->arena, "follows imports only {} deep, and so not @{}",
                                rules->hops, target),
                            "Move {q} from {} to a file nearer the top");
            continue;
        }
        if (spot.status.state == STATE_LOADED)
            spot.status.reason = fmt(r->arena, "imported by {}", shown(r->loadout, importer->path));
        Item *item = add_file(r, rule, &spot, importer->plugin);
        if (item)
            item->is_import = true;
        if (item && quirks && quirks->admit_import)
            demote(item, quirks->admit_import(r, importer, spot.path));
        follow_imports(r, rule, item, hops + 1);
    }
}

void add_instruction(Resolver *r, const InstructionFile *rule, const Spot *spot,
                     const Plugin *plugin)
{
    Item *item = add_file(r, rule, spot, plugin);
    FOR_EACH_FIELD (pattern, str(rule->imports_in), ' ')
        if (name_matches(pattern, path_name(spot->path)))
            follow_imports(r, rule, item, 1);
}

static void add_setting_text(Resolver *r, const char *key)
{
    Setting found = setting(r, key, S(""));
    if (!value_text(found.value).len)
        return;
    Item *item =
        add_item(r, ITEM_INSTRUCTION, &(Spot){.path = found.file, .level = found.level}, NULL);
    item->name = str(key);
    item->line = found.value->line;
    item->tokens = count_tokens(found.value->text);
    item->status.reason = fmt(r->arena, "the {} setting", key);
}

void resolve_instructions(Resolver *r)
{
    FOR_ROWS (rule, r->harness->instructions, place.paths) {
        Spots spots = find_spots(r, &rule->place);
        FOR_EACH (spot, spots)
            add_instruction(r, rule, &spot, NULL);
    }
    if (r->harness->instruction_setting)
        add_setting_text(r, r->harness->instruction_setting);
}
