// One agent's reading of one skill file: the name and description it lists, or why it refuses the
// file. Everything that differs between agents is in the Reader.
#include "base/utf8.h"
#include "format/text.h"
#include "format/yaml_scalar.h"
#include "model/rules/skills.h"
#include "resolve/repair.h"
#include "resolve/resolver.h"

typedef struct {
    Resolver *r;
    Item *item;
    const Reader *reader;
    const Document *document;
    const Value *fields; // As this agent has them; NULL for none
    Str body;
    bool cut_at_dashes;
    bool fell_back; // To the body for a description
} Reading;

static void reject(const Reading *reading, Str reason, size_t line, Fix fix)
{
    item_demote(reading->item,
                (Status){.state = STATE_REJECTED, .reason = reason, .fix = fix, .line = line});
}

static Fix advice(const Reading *reading, const char *what)
{
    return fix_advice(fmt(reading->r->arena, "{} in {}", what,
                          shell_path(reading->r->loadout, reading->item->asset->path)));
}

static Fix repair_fix(const Reading *reading)
{
    return frontmatter_fix(reading->r->loadout, reading->item->asset);
}

static void check_bytes(const Reading *reading)
{
    Arena *arena = reading->r->arena;
    const Asset *asset = reading->item->asset;
    const Reader *reader = reading->reader;
    if (reader->max_bytes && asset->size > reader->max_bytes)
        reject(reading,
               fmt(arena, "the file has {n} bytes, and the limit is {n}", asset->size,
                   reader->max_bytes),
               0, advice(reading, "Move text to bundled files, and link to them"));
    if (reading->document->is_utf16 && !reader->survives_bad_yaml)
        reject(reading, reading->document->error.cause, 0, repair_fix(reading));
    if (reading->document->invalid_line && reader->rejects_bad_utf8)
        reject(reading, S("the file is not valid UTF-8"), reading->document->invalid_line,
               advice(reading, "Change the encoding to UTF-8"));
    if (reading->document->has_bom && reader->rejects_bom)
        reject(reading,
               S("the file starts with a UTF-8 byte order mark (BOM), which hides its frontmatter"),
               1,
               fix_edit(reading->r->context, edit_splice(arena, asset->path, asset->bytes,
                                                         (Span){.end = strlen(BOM)}, S(""))));
}

static bool is_opening_fence(const Reader *reader, Str line)
{
    if (reader->fences_may_be_indented)
        line = utf8_trim(line);
    return str_eat(&line, "---") &&
           (!utf8_trim(line).len || str_in(utf8_trim(line), reader->opening_tails));
}

// The first line of three dashes at any indent; with none, the empty end of the text.
static Str indented_fence(Str text)
{
    FOR_EACH_FIELD (line, text, '\n')
        if (str_is(utf8_trim(line), "---"))
            return line;
    return str_skip(text, text.len);
}

// The file with plain fences in place of the odd ones that this agent takes.
static const Document *with_plain_fences(const Reading *reading)
{
    const Document *d = reading->document;
    Str rest = d->text;
    Str opening = str_cut(&rest, '\n');
    if (d->is_utf16 || !is_opening_fence(reading->reader, opening))
        return d;
    Str closing = str_skip(rest, rest.len);
    if (reading->reader->fences_may_be_indented)
        closing = indented_fence(rest);
    size_t indent = str_span(closing, " \t");
    if ((d->fence == FENCE_CLOSED || d->fence == FENCE_UNCLOSED) && !indent)
        return d;
    size_t length = (size_t)(closing.ptr - rest.ptr);
    Document *plain = NEW(reading->r->arena, Document);
    *plain = document_parse(reading->r->arena,
                            fmt(reading->r->arena, "---\n{}{}", str_take(rest, length),
                                str_skip(rest, length + indent)));
    return plain;
}

// Finds the frontmatter by this agent's rules, or returns why there is none.
static const char *find_block(Reading *reading, Str *block)
{
    const Document *d = reading->document;
    const Reader *reader = reading->reader;
    reading->body = d->is_utf16 ? d->normalized : d->text;
    *block = d->block;
    if (d->fence == FENCE_NONE || d->is_utf16)
        return "it has no frontmatter";
    if (d->fence == FENCE_LATE)
        return "blank space comes before the opening '---', so it has no frontmatter";
    size_t dashes = reader->closes_mid_line ? str_find(d->block, S("---")) : NOT_FOUND;
    if (dashes != NOT_FOUND) {
        reading->cut_at_dashes = true;
        *block = str_take(d->block, dashes);
        reading->body = str_skip(d->text, (size_t)(d->block.ptr - d->text.ptr) + dashes + 3);
        return NULL;
    }
    if (d->fence == FENCE_UNCLOSED && !reader->takes_unclosed)
        return "the opening '---' is never closed";
    if (reader->needs_bare_closing && utf8_trim(d->closing_tail).len)
        return "text follows the closing '---'";
    reading->body = d->body;
    return NULL;
}

static Error yaml_fault(const Reading *reading, const Yaml *yaml)
{
    if (failed(yaml->error))
        return yaml->error;
    if (failed(yaml->unknown_tag) && reading->reader->rejects_tags)
        return yaml->unknown_tag;
    if (yaml->repeated.value && reading->reader->rejects_repeated_keys &&
        (!reading->reader->may_repeat_other_keys || str_in(yaml->repeated.key, "name description")))
        return (Error){
            .cause = fmt(reading->r->arena, "the key '{}' is given twice", yaml->repeated.key),
            .line = yaml->repeated.line};
    if (!value_is_absent(yaml->root) && yaml->root->kind != VALUE_MAP)
        return (Error){.cause = S("it is not 'key: value' lines"), .line = FRONTMATTER_FIRST_LINE};
    return (Error){0};
}

static bool has_name_and_description(const Value *fields)
{
    return yaml_is_string_today(value_get(fields, "name")) &&
           yaml_is_string_today(value_get(fields, "description"));
}

static bool is_collection(const Value *value)
{
    return value_is(value, VALUE_LIST) || value_is(value, VALUE_MAP);
}

static bool wants_repair(const Reading *reading, const Yaml *yaml)
{
    const Repair *repair = reading->reader->repair;
    return repair &&
           (failed(yaml_fault(reading, yaml)) ||
            (repair->on_wrong_type && (is_collection(value_get(yaml->root, "name")) ||
                                       is_collection(value_get(yaml->root, "description")))));
}

static void reject_syntax(const Reading *reading, Error fault)
{
    Arena *arena = reading->r->arena;
    const char *syntax = str_ends(reading->item->path, ".toml") ? "TOML" : "YAML frontmatter";
    Str reason = fmt(arena, "its {} is not valid ({})", syntax, error_text(arena, fault));
    if (failed(reading->document->error))
        reject(reading, reason, fault.line, repair_fix(reading));
    else
        reject(reading, reason, fault.line, advice(reading, "Keep one of the two keys"));
}

static void parse_block(Reading *reading, Str block)
{
    Arena *arena = reading->r->arena;
    Yaml yaml = reading->document->yaml;
    if (reading->document->fence != FENCE_CLOSED || reading->cut_at_dashes)
        yaml = yaml_parse(arena, block, FRONTMATTER_FIRST_LINE);
    Error fault = yaml_fault(reading, &yaml);
    if (wants_repair(reading, &yaml))
        yaml = yaml_parse(arena, repair_block(arena, block, reading->reader->repair),
                          FRONTMATTER_FIRST_LINE);
    bool usable = !failed(yaml_fault(reading, &yaml));
    reading->fields = usable ? yaml.root : NULL;
    if (reading->reader->merges_keys && value_is(value_get(reading->fields, "<<"), VALUE_MAP))
        reading->fields = value_merge(arena, value_get(reading->fields, "<<"), reading->fields);
    if (reading->reader->reads_lines && !has_name_and_description(reading->fields))
        reading->fields = fields_by_line(arena, block);
    else if (!usable && !reading->reader->survives_bad_yaml)
        reject_syntax(reading, fault);
}

static void read_fields(Reading *reading)
{
    Str block;
    reading->document = with_plain_fences(reading);
    const char *absence = find_block(reading, &block);
    if (!absence) {
        parse_block(reading, block);
        return;
    }
    bool has_fence = reading->document->fence != FENCE_NONE;
    if (!reading->reader->needs_frontmatter &&
        !(reading->reader->rejects_broken_fences && has_fence))
        return;
    if (reading->document->fields)
        reject(reading, str(absence), 1,
               advice(reading, "Leave only three dashes on the line that ends the frontmatter"));
    else
        reject(reading, str(absence), 1, repair_fix(reading));
}

static Str single_spaced(Arena *arena, Str name)
{
    while (str_has(name, "  "))
        name = str_replace(arena, name, "  ", S(" "));
    return name;
}

static void check_name(const Reading *reading, Str folder, size_t line)
{
    Arena *arena = reading->r->arena;
    const Reader *reader = reading->reader;
    Str name = reading->item->name;
    if (reader->max_name && utf8_length(name) > reader->max_name)
        reject(reading,
               fmt(arena, "its name has {n} characters, and the limit is {}", utf8_length(name),
                   reader->max_name),
               line, advice(reading, "Shorten the name"));
    if (reader->allowed_in_name &&
        (!str_all(name, reader->allowed_in_name) || !is_alnum(str_at(name, 0))))
        reject(reading, S("its name holds a character that is not allowed"), line,
               advice(reading, "Use only a-z, 0-9 and hyphens in the name"));
    if (reader->name_must_match_folder && !str_eq(name, folder))
        reject(reading, S("its name is not its folder's name"), line,
               advice(reading, "Make the name match the folder"));
}

static bool is_odd(const Reader *reader, const Value *value)
{
    if (value_is_absent(value))
        return value && reader->null_is_odd;
    return !yaml_is_string_today(value) || (reader->dates_are_odd && value->kind == VALUE_DATE);
}

static bool has_type(const Value *value, FieldType type)
{
    switch (type) {
    case TYPE_STRING:
        return yaml_is_string_today(value);
    case TYPE_STRING_OR_LIST:
        return yaml_is_string_today(value) || value_is(value, VALUE_LIST);
    case TYPE_MAP:
        return value_is(value, VALUE_MAP);
    default:
        return value_is(value, VALUE_BOOL) && !yaml_is_string_today(value);
    }
}

static void check_types(const Reading *reading)
{
    static const char *const names[] = {[TYPE_BOOL] = "bool",
                                        [TYPE_STRING] = "string",
                                        [TYPE_STRING_OR_LIST] = "string or a list",
                                        [TYPE_MAP] = "map"};
    FOR_ROWS (row, reading->reader->typed_keys, key) {
        const Value *value = value_get(reading->fields, row->key);
        if (value_is_absent(value) || has_type(value, row->type))
            continue;
        const char *found = yaml_is_string_today(value) ? "a string" : value_describe(value);
        Str reason =
            fmt(reading->r->arena, "its '{}' is {}, not a {}", row->key, found, names[row->type]);
        if (row->type == TYPE_STRING)
            reject(reading, reason, value->line,
                   quote_line_fix(reading->r->loadout, reading->item->asset, value->line));
        else
            reject(reading, reason, value->line, advice(reading, "Correct the type of that key"));
    }
}

// As JavaScript turns a value into text.
static Str listed_text(const Reading *reading, const Value *value)
{
    Arena *arena = reading->r->arena;
    if (!value_is_scalar(value))
        return strs_join(arena, value_texts(arena, value), ",");
    return reading->reader->reprints_numbers ? yaml_reprinted(arena, value) : value->text;
}

static FieldPolicy name_policy(const Reader *reader, const Value *value, Str text)
{
    if (is_odd(reader, value)) {
        bool has_nothing_to_keep = reader->odd_name == THEN_KEEP && !text.len;
        return has_nothing_to_keep ? THEN_REJECT : reader->odd_name;
    }
    if (!value)
        return reader->no_name;
    return text.len ? THEN_KEEP : reader->blank_name;
}

static Str with_dashes(Arena *arena, Str name, const char *characters)
{
    if (is_one_of(' ', characters))
        name = single_spaced(arena, name);
    return str_swap(arena, name, characters, '-');
}

static void read_name(const Reading *reading)
{
    const Reader *reader = reading->reader;
    Item *item = reading->item;
    const Value *value = value_get(reading->fields, "name");
    if (reader->named_by_path) {
        item->skill.declared_name = listed_text(reading, value);
        return;
    }
    Str text = value_is_scalar(value) ? utf8_trim(value->text) : S("");
    FieldPolicy policy = name_policy(reader, value, text);
    size_t line = value ? value->line : 0;
    Str folder = path_name(path_parent(item->path));
    if (policy == THEN_REJECT && is_odd(reader, value))
        reject(reading,
               fmt(reading->r->arena, "its name is {}, not a string", value_describe(value)), line,
               advice(reading, "Write the name as a quoted string"));
    else if (policy == THEN_REJECT)
        reject(reading, S("it has no name"), line, advice(reading, "Add a name: line"));
    else if (policy == THEN_KEEP)
        item->name = reader->keeps_name_padding && text.len ? value->text : text;
    else if (item->kind == ITEM_SKILL)
        item->name = folder;
    if (reader->dashed_in_name)
        item->name = with_dashes(reading->r->arena, item->name, reader->dashed_in_name);
    check_name(reading, folder, line);
}

static Str first_prose_lines(const Reading *reading)
{
    Strs lines = {0};
    FOR_EACH_FIELD (line, reading->body, '\n')
        if (lines.len < reading->reader->fallback_lines && utf8_trim(line).len &&
            !str_starts(utf8_trim(line), "#"))
            PUSH(reading->r->arena, lines, utf8_trim(line));
    return utf8_take(strs_join(reading->r->arena, lines, " "), reading->reader->max_description);
}

static Str first_body_line(const Reading *reading)
{
    if (reading->reader->fallback_lines)
        return first_prose_lines(reading);
    Str rest = utf8_trim(reading->body);
    Str line = str_cut(&rest, '\n');
    Str heading = str_skip(line, str_span(line, "#"));
    if (is_space(str_at(heading, 0)))
        line = heading;
    line = utf8_trim(line);
    size_t limit = reading->reader->fallback_length;
    if (limit && utf8_take(line, limit).len < line.len)
        return fmt(reading->r->arena, "{}...", utf8_take(line, limit - 3));
    return line.len ? line : str(reading->reader->fallback_for_empty);
}

static FieldPolicy description_policy(const Reader *reader, const Value *value)
{
    if (is_odd(reader, value)) {
        bool has_nothing_to_keep = reader->odd_description == THEN_KEEP && !value_is_scalar(value);
        return has_nothing_to_keep ? reader->no_description : reader->odd_description;
    }
    if (value_is_absent(value))
        return reader->no_description;
    return utf8_trim(value->text).len ? THEN_KEEP : reader->empty_description;
}

static void hide(const Reading *reading, Str reason, Fix fix)
{
    item_demote(reading->item, (Status){.state = STATE_HIDDEN, .reason = reason, .fix = fix});
}

static void read_description(Reading *reading)
{
    Arena *arena = reading->r->arena;
    Item *item = reading->item;
    const Value *value = value_get(reading->fields, "description");
    FieldPolicy policy = description_policy(reading->reader, value);
    size_t line = value ? value->line : 0;
    reading->fell_back = policy == THEN_FALL_BACK;
    if (reading->fell_back)
        item->description = first_body_line(reading);
    else if (value_is_scalar(value))
        item->description = utf8_trim(listed_text(reading, value));

    Str suffix = {0};
    if (reading->reader->suffix)
        suffix =
            utf8_trim(listed_text(reading, value_get(reading->fields, reading->reader->suffix)));
    if (policy == THEN_REJECT && is_odd(reading->reader, value))
        reject(reading, fmt(arena, "its description is {}, not a string", value_describe(value)),
               line, quote_line_fix(reading->r->loadout, item->asset, line));
    else if (policy == THEN_REJECT)
        reject(reading, S("it has no description"), line, advice(reading, "Add a description"));
    else if (policy == THEN_HIDE ||
             (reading->fell_back && !suffix.len && reading->reader->hides_without_description))
        hide(reading, S("it has no description, so the model is not told about it"),
             advice(reading, "Add a description"));

    size_t limit = reading->reader->max_description;
    if (limit && !reading->fell_back && item->description.len > limit &&
        utf8_length(item->description) > limit)
        reject(reading,
               fmt(arena, "its description has {n} characters, and the limit is {n}",
                   utf8_length(item->description), limit),
               line, advice(reading, "Shorten the description"));
    if (suffix.len)
        item->description = fmt(arena, "{} - {}", item->description, suffix);
}

static bool says_yes(const Reader *reader, Str text)
{
    return str_in_nocase(text, reader->guard_words);
}

static bool is_guarded(const Reading *reading)
{
    const Value *guard =
        reading->reader->guard_words ? value_get(reading->fields, GUARD_KEY) : NULL;
    return value_is_scalar(guard) && says_yes(reading->reader, guard->text) &&
           (guard->kind != VALUE_STRING || reading->reader->guard_may_be_quoted);
}

static void read_visibility(const Reading *reading)
{
    Arena *arena = reading->r->arena;
    const char *condition = reading->reader->condition;
    reading->item->skill.manual = is_guarded(reading) || reading->item->skill.source->typed_only;
    if (reading->item->skill.source->typed_only)
        hide(reading, S("a command runs when it is typed, and is not offered to the model"),
             (Fix){0});
    if (is_guarded(reading))
        hide(reading, S("its frontmatter sets " GUARD_KEY),
             advice(reading, "Delete the " GUARD_KEY " line"));
    if (condition && limits_to_paths(arena, value_get(reading->fields, condition)))
        hide(reading,
             fmt(arena,
                 "its frontmatter sets {}, so it is offered only once a matching file is read",
                 condition),
             advice(reading, str_c(arena, fmt(arena, "Delete the {} key", condition))));
}

// " # note" after a full stop or two spaces is a comment that the author meant.
static bool is_cut_at_hash(Str written, const Value *value)
{
    size_t hash = str_find(written, S(" #"));
    if (hash == NOT_FOUND || is_one_of(str_at(written, 0), "\"'|>") || !value ||
        str_has(value->text, " #"))
        return false;
    return str_at(written, hash + 2) != ' ' || !is_one_of(str_at(written, hash - 1), " .!?");
}

static size_t line_of_dashes(const Document *d)
{
    return FRONTMATTER_FIRST_LINE +
           str_count(str_take(d->block, str_find(d->block, S("---"))), '\n');
}

static bool differs_from_authors(const Reading *reading)
{
    const Value *meant = reading->document->fields;
    return !meant || value_members(reading->fields).len < meant->members.len ||
           !str_eq(utf8_trim(value_get_text(reading->fields, "description")),
                   utf8_trim(value_get_text(meant, "description")));
}

static Misreading find_misreading(const Reading *reading)
{
    Arena *arena = reading->r->arena;
    const Document *d = reading->document;
    WrittenField written = written_field(d, "description");
    const Value *description = value_get(reading->fields, "description");
    if (reading->cut_at_dashes && differs_from_authors(reading))
        return (Misreading){
            .cause = S("'---' ends the frontmatter even in the middle of a line"),
            .line = line_of_dashes(d),
            .fix = advice(reading, "Replace the --- inside the frontmatter with a single dash")};
    if (!reading->fields && d->fence == FENCE_LATE &&
        (written.line || written_field(d, GUARD_KEY).line))
        return (Misreading){.cause =
                                S("blank space before the opening '---' hides the frontmatter"),
                            .line = 1,
                            .fix = repair_fix(reading)};
    if (!reading->fields && failed(d->error) && str_has(d->block, ":"))
        return (Misreading){.cause = fmt(arena, "every key is lost, because {}", d->error.cause),
                            .line = d->error.line,
                            .fix = repair_fix(reading)};
    Str cause;
    if (reading->fell_back && is_collection(description))
        cause = fmt(arena, "its description is {}, not a string", value_describe(description));
    else if (is_cut_at_hash(written.text, description))
        cause = S("' #' starts a YAML comment");
    else
        return (Misreading){0};
    return (Misreading){
        .cause = cause,
        .line = written.line,
        .fix = quote_line_fix(reading->r->loadout, reading->item->asset, written.line)};
}

static void note_misreading(const Reading *reading)
{
    Misreading *misreading = &reading->item->skill.misreading;
    *misreading = find_misreading(reading);
    if (!misreading->cause.len || !reading->reader->guard_words || is_guarded(reading))
        return;
    Str guard = written_field(reading->document, GUARD_KEY).text;
    guard = str_skip(guard, str_span(guard, "\"'"));
    misreading->guard_lost = says_yes(reading->reader, str_take(guard, str_span(guard, ALNUM)));
}

bool limits_to_paths(Arena *arena, const Value *patterns)
{
    Strs texts = value_texts(arena, patterns);
    FOR_EACH (text, texts)
        if (utf8_trim(text).len && !str_is(utf8_trim(text), "**"))
            return true;
    return false;
}

void read_item(Resolver *r, Item *item)
{
    const Asset *asset = item->asset;
    if (failed(asset->error)) {
        if (item->status.state != STATE_IGNORED)
            add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                     .path = item->path,
                                     .error = asset->error,
                                     .plugin = item->plugin});
        item_demote(item, (Status){.state = STATE_REJECTED,
                                   .cause = CAUSE_UNREADABLE,
                                   .reason = asset->error.cause});
        return;
    }
    Reading reading = {
        .r = r, .item = item, .reader = item->skill.source->reader, .document = &asset->document};
    check_bytes(&reading);
    read_fields(&reading);
    check_types(&reading);
    read_name(&reading);
    read_description(&reading);
    read_visibility(&reading);
    note_misreading(&reading);
}
