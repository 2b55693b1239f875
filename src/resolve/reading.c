// One agent's reading of one skill, command or subagent: the name and description that it lists, or
// why it refuses the file. Everything that differs between agents is in the Reader.
#include "resolve/reading.h"

#include "base/utf8.h"
#include "format/text.h"
#include "format/yaml_scalar.h"
#include "model/subagent.h"
#include "resolve/faults.h"
#include "resolve/link_as_text.h"

void reading_reject(const Reading *reading, Str reason, size_t line, Fix fix)
{
    item_demote(reading->item,
                (Status){.state = STATE_REJECTED, .reason = reason, .fix = fix, .line = line});
}

Fix reading_advice(const Reading *reading, const char *what)
{
    return fix_advice(fmt(reading->r->arena, "{} in {}", what,
                          shell_path(reading->r->loadout, reading->item->asset->path)));
}

Fix reading_repair_fix(const Reading *reading)
{
    return frontmatter_fix(reading->r->loadout, reading->item->asset);
}

static void check_bytes(const Reading *reading)
{
    Arena *arena = reading->r->arena;
    const Asset *asset = reading->item->asset;
    const Reader *reader = reading->reader;
    if (reader->max_bytes && asset->size > reader->max_bytes)
        reading_reject(reading,
                       fmt(arena, "the file has {n} bytes, and the limit is {n}", asset->size,
                           reader->max_bytes),
                       0, reading_advice(reading, "Move text to bundled files, and link to them"));
    if (reading->document->is_utf16 && !reader->survives_bad_yaml)
        reading_reject(reading, reading->document->error.cause, 0, reading_repair_fix(reading));
    if (reading->document->invalid_line && reader->rejects_bad_utf8)
        reading_reject(reading, S("the file is not valid UTF-8"), reading->document->invalid_line,
                       reading_advice(reading, "Change the encoding to UTF-8"));
    if (reading->document->has_bom && reader->rejects_bom)
        reading_reject(
            reading,
            S("the file starts with a UTF-8 byte order mark (BOM), which hides its frontmatter"), 1,
            fix_certain(
                fix_edit(reading->r->context, edit_splice(arena, asset->path, asset->bytes,
                                                          (Span){.end = strlen(BOM)}, S("")))));
}

static Fix mismatch_fix(const Reading *reading, const Mismatch *mismatch)
{
    Arena *arena = reading->r->arena;
    Str key = key_path_text(arena, mismatch->at);
    if (mismatch->kind == MISMATCH_MISSING)
        return reading_advice(reading, str_c(arena, fmt(arena, "Add {Q}", key)));
    if (mismatch->shape->kinds & KIND(STRING) && !str_ends(reading->item->path, ".toml"))
        return quote_line_fix(reading->r->loadout, reading->item->asset, mismatch->line);
    return reading_advice(reading,
                          str_c(arena, fmt(arena, "Make {Q} {}", key, mismatch->shape->name)));
}

// A subagent's keys are left to admit_subagent().
static void check_shape(const Reading *reading)
{
    Resolver *r = reading->r;
    Item *item = reading->item;
    const Shape *shape = reading->reader->shape;
    if (!shape_is_enforced(shape) || !reading->fields || item->subagent ||
        item->status.state == STATE_IGNORED)
        return;
    const Value *fields = yaml_as_read_today(r->arena, reading->fields);
    if (shape->loses == LOSES_START) {
        validate(r, (Validation){.kind = FAULT_SUBAGENT_NOT_LOADED,
                                 .file = item_file(item),
                                 .value = fields,
                                 .shape = shape,
                                 .item = item});
        return;
    }
    Mismatches found = shape_mismatches(r->arena, fields, (KeyPath){0}, shape, LOSES_ENTRY);
    if (found.len)
        reading_reject(reading, found.at[0].cause, found.at[0].line,
                       mismatch_fix(reading, found.at));
}

void reading_hide(const Reading *reading, Str reason, Fix fix)
{
    item_demote(reading->item, (Status){.state = STATE_HIDDEN, .reason = reason, .fix = fix});
}

bool reader_takes_as_guard(const Reader *reader, Str text)
{
    return str_in_nocase(text, reader->guard_words);
}

bool reading_is_guarded(const Reading *reading)
{
    const Value *guard =
        reading->reader->guard_words ? value_get(reading->fields, GUARD_KEY) : NULL;
    return value_is_scalar(guard) && reader_takes_as_guard(reading->reader, guard->text) &&
           (guard->kind != VALUE_STRING || reading->reader->guard_may_be_quoted);
}

static void read_visibility(const Reading *reading)
{
    Arena *arena = reading->r->arena;
    const char *condition = reading->reader->condition;
    reading->item->skill.manual =
        reading_is_guarded(reading) || reading->item->skill.source->typed_only;
    if (reading->item->skill.source->typed_only)
        reading_hide(reading, S("a command runs when it is typed, and is not offered to the model"),
                     (Fix){0});
    if (reading_is_guarded(reading))
        reading_hide(reading, S("its frontmatter sets " GUARD_KEY),
                     reading_advice(reading, "Delete the " GUARD_KEY " line"));
    if (condition && limits_to_paths(arena, value_get(reading->fields, condition)))
        reading_hide(
            reading,
            fmt(arena,
                "its frontmatter sets {}, so it is offered only once a matching file is read",
                condition),
            reading_advice(reading, str_c(arena, fmt(arena, "Delete the {} key", condition))));
}

bool limits_to_paths(Arena *arena, const Value *patterns)
{
    Strs texts = value_texts(arena, patterns);
    FOR_EACH (text, texts)
        if (utf8_trim(text).len && !str_is(utf8_trim(text), "**"))
            return true;
    return false;
}

static void report_unreadable(Resolver *r, Item *item)
{
    Error error = item->asset->error;
    if (item->status.state != STATE_IGNORED)
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                 .path = item->path,
                                 .error = error,
                                 .plugin = item->plugin});
    item_demote(
        item, (Status){.state = STATE_REJECTED, .cause = CAUSE_UNREADABLE, .reason = error.cause});
}

static const Reader *reader_for(const Item *item)
{
    const Reader *reader = item->skill.source->reader;
    if (reader->remote_sign && str_has(item->asset->document.block, reader->remote_sign))
        return &UNKNOWN_READER;
    return reader;
}

// A settings file that declares the subagent may have given it defaults.
static void complete_subagent(Reading *reading)
{
    Arena *arena = reading->r->arena;
    Subagent *subagent = reading->item->subagent;
    if (subagent->declaration && reading->fields)
        reading->fields = value_merge(arena, subagent->declaration, reading->fields);
    subagent->fields = yaml_as_read_today(arena, reading->fields);
    if (shape_is_enforced(reading->reader->shape))
        subagent->shape = reading->reader->shape;
    subagent->body = reading->body;
}

void read_item(Resolver *r, Item *item)
{
    if (item->kind == ITEM_SUBAGENT && !item->subagent)
        item->subagent = NEW(r->arena, Subagent);
    if (failed(item->asset->error)) {
        report_unreadable(r, item);
        return;
    }
    if (lose_if_link_as_text(r, item))
        return;
    Reading reading = {
        .r = r, .item = item, .reader = reader_for(item), .document = &item->asset->document};
    check_bytes(&reading);
    read_fields(&reading);
    if (item->subagent)
        complete_subagent(&reading);
    check_shape(&reading);
    read_name(&reading);
    read_description(&reading);
    read_visibility(&reading);
    note_misreading(&reading);
    judge_skill_keys(&reading);
}
