// Instruction files and rules. They are read as they are met, because a file's text decides which
// files come next, and an earlier file can block a later one or use up a cap that they share.
#include "resolve/instructions.h"

#include "base/utf8.h"
#include "format/text.h"
#include "format/tokens.h"
#include "resolve/imports.h"
#include "resolve/link_as_text.h"

const Fault *add_instruction_fault(Resolver *r, const Item *item, Fault fault)
{
    fault.path = item->path;
    fault.item = item;
    if (fault.loses == LOSES_UNSTATED)
        fault.loses = LOSES_ENTRY;
    if (item->level == LEVEL_MACHINE && fault.fix.edits.len)
        fault.fix = fix_advice(fault.fix.text);
    return add_fault(r, fault);
}

Fix replace_text_fix(Resolver *r, const Item *item, size_t line, Str old, Str new)
{
    const Asset *asset = item->asset;
    Str sentence =
        fmt(r->arena, "Change {Q} to {Q} in {}", old, new, shell_path(r->loadout, item->path));
    if (asset->document.is_utf16 || !line || !may_edit(r, asset->bytes))
        return fix_advice(sentence);
    Str text = text_line(asset->bytes, line);
    size_t column = str_find(text, old);
    if (column == NOT_FOUND)
        return fix_advice(sentence);
    size_t start = (size_t)(text.ptr - asset->bytes.ptr) + column;
    Span span = {.start = start, .end = start + old.len};
    return fix_described(r->context, sentence,
                         edit_splice(r->arena, asset->path, asset->bytes, span, new));
}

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
    if (rule->blocked_by_folder && !str_eq(earlier->nested_in, item->nested_in))
        return false;
    // A link that was checked out as text is still a file of that name.
    if (earlier->status.state == STATE_IGNORED && earlier->status.cause == CAUSE_FAULT)
        return true;
    return item_is_active(earlier) && !state_is_better(item->status.state, earlier->status.state);
}

static Fix import_fix(Resolver *r, const Item *item, const Item *importer)
{
    // An import from the top would send it at every start.
    if (!str_eq(item->nested_in, importer->nested_in))
        return fix_advice(fmt(r->arena, "Put a {} beside it that holds the line @{}",
                              importer->name, item->name));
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

// Returns the item that it repeats, if any.
static const Item *shadow_if_repeated(Resolver *r, Item *item)
{
    Str key = r->harness->sends_text_once ? item->asset->content_hash : item->asset->path;
    if (item->nested_in.len && !map_get(&r->instructions_sent, key))
        key = fmt(r->arena, "{}\n{}", item->nested_in, key);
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

// The file in the same subfolder does, and one that the team shares does more than a personal one.
static bool explains_more(const InstructionFile *rule, const Item *later, const Item *earlier)
{
    return !earlier || later->nested_in.len > earlier->nested_in.len ||
           str_in(earlier->name, rule->personal);
}

static void block_if_outranked(Resolver *r, const InstructionFile *rule, Item *item)
{
    const Item *blocker = NULL;
    FOR_EACH (other, r->blockers)
        if (blocks(rule, other, item) && explains_more(rule, other, blocker))
            blocker = other;
    if (blocker && item_is_active(item)) {
        shadow_by(r, item, "it is read only in the absence of", blocker);
        if (rule->imports_in)
            item->status.fix = import_fix(r, item, blocker);
        report_blocked_file(r, rule, item, blocker);
    }
    FOR_ROWS (row, r->harness->instructions, place.paths) {
        if (str_in(path_name(item->path), row->unless_found)) {
            PUSH(r->arena, r->blockers, item);
            return;
        }
    }
}

static void add_loss(Resolver *r, Item *item, Loss loss)
{
    if (item_is_active(item) && (item->status.state != STATE_HIDDEN || item->nested_in.len))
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
    if (!item->nested_in.len || !room)
        item->status.reason = fmt(r->arena, "{} {}", r->harness->name, what);
    // A cap of 0 is how to turn them off.
    if (!cap) {
        item->status.state = STATE_DISABLED;
        return sent;
    }
    if (item->nested_in.len)
        what = fmt(r->arena, "{}, when it is started in that folder", what);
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
    if (rule->most_bytes && item_is_active(item) && item->status.state != STATE_UNTRUSTED)
        text = cut_to_shared_cap(r, rule, item, text);
    if (text.len != asset->document.text.len) {
        item->tokens = count_tokens(text);
        return;
    }
    if (!asset->text_tokens)
        asset->text_tokens = count_tokens(text);
    item->tokens = asset->text_tokens;
}

void name_instruction_asset(const Item *item)
{
    if (!item->asset->document.fields)
        item->asset->name = item->name;
}

static void read_file(Resolver *r, Item *item)
{
    attach_asset(r, item, file_real_path(r->arena, r->overlay, item->path));
    Asset *asset = item->asset;
    load_asset(r->arena, r->overlay, asset);
    name_instruction_asset(item);
    PUSH(r->arena, asset->items, item);
    if (failed(asset->error)) {
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                 .path = item->path,
                                 .error = asset->error,
                                 .plugin = item->plugin});
        item_demote(item, (Status){.state = STATE_REJECTED,
                                   .cause = CAUSE_UNREADABLE,
                                   .reason = asset->error.cause});
    } else if (!utf8_trim(asset->document.text).len) {
        item_demote(
            item,
            (Status){.state = STATE_IGNORED, .cause = CAUSE_INTENDED, .reason = S("it is empty")});
    }
}

static void settle_load_time(Resolver *r, const InstructionFile *rule, const Location *location,
                             Item *item)
{
    item->instruction.kind = rule->kind;
    if (location->from_pattern) {
        item->instruction.kind = INSTRUCTION_RULE;
        scope_rule(r, &rule->scoping, item);
    }
    if (!item->nested_in.len)
        return;
    if (!rule->place.reads_below) {
        item->instruction.loads = LOADS_IF_STARTED_THERE;
        if (item->status.state == STATE_HIDDEN)
            item->status = location->status;
    } else if (item->instruction.loads == LOADS_AT_START) {
        item->instruction.loads = LOADS_IN_FOLDER;
    }
}

Item *add_instruction_file(Resolver *r, const InstructionFile *rule, const Location *location,
                           const Plugin *plugin)
{
    if (file_kind(r->overlay, location->path) == FILE_FOLDER ||
        !map_add(r->arena, &r->instruction_paths, location->path))
        return NULL;
    Item *item = add_item(r, ITEM_INSTRUCTION, location, plugin);
    item->name = path_name(location->path);
    read_file(r, item);
    apply_switches(r, item);
    if (item_is_active(item))
        lose_if_link_as_text(r, item);
    reject_if_too_large(r, rule, item);
    settle_load_time(r, rule, location, item);
    const Item *repeated = shadow_if_repeated(r, item);
    block_if_outranked(r, rule, item);
    if (repeated)
        item->tokens = repeated->tokens;
    else
        price(r, rule, item);
    return item;
}

void add_instruction(Resolver *r, const InstructionFile *rule, const Location *location,
                     const Plugin *plugin)
{
    Item *item = add_instruction_file(r, rule, location, plugin);
    if (item)
        follow_imports(r, rule, item);
    report_lost_imports(r);
}

void add_instructions(Resolver *r, const InstructionFile *rule, Locations locations)
{
    const Item *first_in_folder = NULL;
    FOR_EACH (location, locations) {
        Item *item = add_instruction_file(r, rule, &location, NULL);
        if (location.status.state != STATE_SHADOWED)
            first_in_folder = item;
        else if (rule->empty_file_hides && first_in_folder && item)
            report_empty_override(r, first_in_folder, item);
        if (item)
            follow_imports(r, rule, item);
    }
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
    FOR_ROWS (rule, r->harness->instructions, place.paths)
        add_instructions(r, rule, find_locations(r, &rule->place));
    if (r->harness->instruction_setting)
        add_setting_text(r, r->harness->instruction_setting);
    report_lost_imports(r);
    find_unread_files(r);
    resolve_nested(r);
}
