// One agent's reading of one skill file: the name and description it lists, or why it refuses the
// file. Everything that differs between agents is in the Reader.
#include "base/utf8.h"
#include "format/text.h"
#include "format/yaml_scalar.h"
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

static void reject(const Reading *g, Str reason, size_t line, Fix fix)
{
    item_demote(g->item,
                (Status){.state = STATE_REJECTED, .reason = reason, .fix = fix, .line = line});
}

static Fix edit(const Reading *g, const char *what)
{
    return prose(
        fmt(g->r->arena, "{} in {}", what, shell_path(g->r->loadout, g->item->asset->path)));
}

static Fix repair_fix(const Reading *g)
{
    return frontmatter_fix(g->r->loadout, g->item->asset);
}

static void check_bytes(const Reading *g)
{
    Arena *arena = g->r->arena;
    const Asset *asset = g->item->asset;
    const Reader *reader = g->reader;
    if (reader->max_bytes && asset->size > reader->max_bytes)
        reject(g,
               fmt(arena, "the file has {n} bytes, and the limit is {n}", asset->size,
                   reader->max_bytes),
               0, edit(g, "Move text to bundled files, and link to them"));
    if (g->document->is_utf16 && !reader->survives_bad_yaml)
        reject(g, S("the file is saved as UTF-16, not UTF-8"), 0, repair_fix(g));
    if (g->document->invalid_line && reader->rejects_bad_utf8)
        reject(g, S("the file is not valid UTF-8"), g->document->invalid_line,
               edit(g, "Change the encoding to UTF-8"));
    if (g->document->has_bom && reader->rejects_bom)
        reject(g,
               S("the file starts with a UTF-8 byte order mark (BOM), which hides its frontmatter"),
               1,
               fix_edit(g->r->context, edit_splice(arena, asset->path, asset->bytes,
                                                   (Span){.end = strlen(BOM)}, S(""))));
}

static bool is_opening_fence(const Reader *reader, Str line)
{
    line = reader->fences_may_be_indented ? utf8_trim(line) : line;
    return str_eat(&line, "---") &&
           (!utf8_trim(line).len || str_in(utf8_trim(line), reader->opening_tails));
}

// The file with plain fences in place of the odd ones that this agent takes.
static const Document *with_plain_fences(const Reading *g)
{
    const Document *d = g->document;
    Str rest = d->text;
    Str opening = str_cut(&rest, '\n');
    if (d->is_utf16 || !is_opening_fence(g->reader, opening))
        return d;
    Str closing = str_skip(rest, rest.len);
    FOR_EACH_FIELD (line, g->reader->fences_may_be_indented ? rest : closing, '\n') {
        closing = str_is(utf8_trim(line), "---") ? line : closing;
        if (closing.len)
            break;
    }
    size_t indent = str_span(closing, " \t");
    if (d->fence > FENCE_LATE && !indent)
        return d;
    size_t length = (size_t)(closing.ptr - rest.ptr);
    Document *plain = NEW(g->r->arena, Document);
    *plain = document_parse(g->r->arena, fmt(g->r->arena, "---\n{}{}", str_take(rest, length),
                                             str_skip(rest, length + indent)));
    return plain;
}

// Finds the frontmatter by this agent's rules, or returns why there is none.
static const char *find_block(Reading *g, Str *block)
{
    const Document *d = g->document;
    const Reader *reader = g->reader;
    g->body = d->is_utf16 ? d->normalized : d->text;
    *block = d->block;
    if (d->fence == FENCE_NONE || d->is_utf16)
        return "it has no frontmatter";
    if (d->fence == FENCE_LATE)
        return "blank space comes before the opening '---', so it has no frontmatter";
    size_t dashes = reader->closes_mid_line ? str_find(d->block, S("---")) : NOT_FOUND;
    if (dashes != NOT_FOUND) {
        g->cut_at_dashes = true;
        *block = str_take(d->block, dashes);
        g->body = str_skip(d->text, (size_t)(d->block.ptr - d->text.ptr) + dashes + 3);
        return NULL;
    }
    if (d->fence == FENCE_UNCLOSED && !reader->takes_unclosed)
        return "the opening '---' is never closed";
    if (reader->needs_bare_closing && utf8_trim(d->closing_tail).len)
        return "text follows the closing '---'";
    g->body = d->body;
    return NULL;
}

static Error yaml_fault(const Reading *g, const Yaml *yaml)
{
    if (failed(yaml->error))
        return yaml->error;
    if (failed(yaml->unknown_tag) && g->reader->rejects_tags)
        return yaml->unknown_tag;
    if (yaml->repeated.value && g->reader->rejects_repeated_keys &&
        (!g->reader->may_repeat_other_keys || str_in(yaml->repeated.key, "name description")))
        return (Error){fmt(g->r->arena, "the key '{}' is given twice", yaml->repeated.key),
                       yaml->repeated.line, 0};
    if (!value_is_absent(yaml->root) && yaml->root->kind != VALUE_MAP)
        return (Error){S("it is not 'key: value' lines"), FRONTMATTER_FIRST_LINE, 0};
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

static bool wants_repair(const Reading *g, const Yaml *yaml)
{
    const Repair *repair = g->reader->repair;
    return repair &&
           (failed(yaml_fault(g, yaml)) ||
            (repair->on_wrong_type && (is_collection(value_get(yaml->root, "name")) ||
                                       is_collection(value_get(yaml->root, "description")))));
}

static void parse_block(Reading *g, Str block)
{
    Arena *arena = g->r->arena;
    bool parsed = g->document->fence == FENCE_CLOSED && !g->cut_at_dashes;
    Yaml yaml = parsed ? g->document->yaml : yaml_parse(arena, block, FRONTMATTER_FIRST_LINE);
    Error fault = yaml_fault(g, &yaml);
    if (wants_repair(g, &yaml))
        yaml = yaml_parse(arena, repair_block(arena, block, g->reader->repair),
                          FRONTMATTER_FIRST_LINE);
    bool usable = !failed(yaml_fault(g, &yaml));
    g->fields = usable ? yaml.root : NULL;
    if (g->reader->merges_keys && value_is(value_get(g->fields, "<<"), VALUE_MAP))
        g->fields = value_merge(arena, value_get(g->fields, "<<"), g->fields);
    if (g->reader->reads_lines && !has_name_and_description(g->fields))
        g->fields = fields_by_line(arena, block);
    else if (!usable && !g->reader->survives_bad_yaml)
        reject(g,
               fmt(arena, "its {} is not valid ({})",
                   str_ends(g->item->path, ".toml") ? "TOML" : "YAML frontmatter",
                   error_text(arena, fault)),
               fault.line,
               failed(g->document->error) ? repair_fix(g) : edit(g, "Keep one of the two keys"));
}

static void read_fields(Reading *g)
{
    Str block;
    g->document = with_plain_fences(g);
    const char *absence = find_block(g, &block);
    if (!absence)
        parse_block(g, block);
    else if (g->reader->needs_frontmatter ||
             (g->reader->rejects_broken_fences && g->document->fence != FENCE_NONE))
        reject(g, str(absence), 1,
               g->document->fields
                   ? edit(g, "Leave only three dashes on the line that ends the frontmatter")
                   : repair_fix(g));
}

static Str single_spaced(Arena *arena, Str name)
{
    while (str_has(name, "  "))
        name = str_replace(arena, name, "  ", S(" "));
    return name;
}

static void check_name(const Reading *g, Str folder, size_t line)
{
    Arena *arena = g->r->arena;
    const Reader *reader = g->reader;
    Str name = g->item->name;
    if (reader->max_name && utf8_length(name) > reader->max_name)
        reject(g,
               fmt(arena, "its name has {n} characters, and the limit is {}", utf8_length(name),
                   reader->max_name),
               line, edit(g, "Shorten the name"));
    if (reader->allowed_in_name &&
        (!str_all(name, reader->allowed_in_name) || !is_alnum(str_at(name, 0))))
        reject(g, S("its name holds a character that is not allowed"), line,
               edit(g, "Use only a-z, 0-9 and hyphens in the name"));
    if (reader->name_must_match_folder && !str_eq(name, folder))
        reject(g, S("its name is not its folder's name"), line,
               edit(g, "Make the name match the folder"));
}

static bool is_odd(const Reader *reader, const Value *value)
{
    if (value_is_absent(value))
        return value && reader->null_is_odd;
    return !yaml_is_string_today(value) || (reader->dates_are_odd && value->kind == VALUE_DATE);
}

static bool has_type(const Value *value, Str type)
{
    if (str_is(type, "text"))
        return yaml_is_string_today(value) || value_is(value, VALUE_LIST);
    if (str_is(type, "string") || yaml_is_string_today(value))
        return str_is(type, "string") && yaml_is_string_today(value);
    return value_is(value, str_is(type, "map") ? VALUE_MAP : VALUE_BOOL);
}

static void check_types(const Reading *g)
{
    FOR_EACH_FIELD (type, str(g->reader->typed_keys), ' ') {
        Str key = str_cut(&type, ':');
        const Value *value = value_key(g->fields, key);
        if (!value_is_absent(value) && !has_type(value, type))
            reject(g,
                   fmt(g->r->arena, "its '{}' is {}, not a {}", key,
                       yaml_is_string_today(value) ? "a string" : value_describe(value),
                       str_is(type, "text") ? S("string or a list") : type),
                   value->line,
                   str_is(type, "string")
                       ? quote_line_fix(g->r->loadout, g->item->asset, value->line)
                       : edit(g, "Correct the type of that key"));
    }
}

// As JavaScript turns a value into text.
static Str listed_text(const Reading *g, const Value *value)
{
    Arena *arena = g->r->arena;
    if (!value_is_scalar(value))
        return strs_join(arena, value_texts(arena, value), ",");
    return g->reader->reprints_numbers ? yaml_reprinted(arena, value) : value->text;
}

static void read_name(const Reading *g)
{
    const Reader *reader = g->reader;
    Item *item = g->item;
    const Value *value = value_get(g->fields, "name");
    if (reader->named_by_path) {
        item->skill.declared_name = listed_text(g, value);
        return;
    }
    Str text = value_is_scalar(value) ? utf8_trim(value->text) : S("");
    bool odd = is_odd(reader, value);
    FieldPolicy policy = odd         ? reader->odd_name
                         : !value    ? reader->no_name
                         : !text.len ? reader->blank_name
                                     : THEN_KEEP;
    size_t line = value ? value->line : 0;
    Str folder = path_name(path_parent(item->path));
    if (policy == THEN_REJECT || (odd && policy == THEN_KEEP && !text.len))
        reject(g,
               odd ? fmt(g->r->arena, "its name is {}, not a string", value_describe(value))
                   : S("it has no name"),
               line, edit(g, odd ? "Write the name as a quoted string" : "Add a name: line"));
    else if (policy == THEN_KEEP)
        item->name = reader->keeps_name_padding && text.len ? value->text : text;
    else if (item->kind == ITEM_SKILL)
        item->name = folder;
    if (reader->dashed_in_name)
        item->name = str_swap(g->r->arena,
                              str_has(str(reader->dashed_in_name), " ")
                                  ? single_spaced(g->r->arena, item->name)
                                  : item->name,
                              reader->dashed_in_name, '-');
    check_name(g, folder, line);
}

static Str first_prose_lines(const Reading *g)
{
    Strs lines = {0};
    FOR_EACH_FIELD (line, g->body, '\n')
        if (lines.len < g->reader->fallback_lines && utf8_trim(line).len &&
            !str_starts(utf8_trim(line), "#"))
            PUSH(g->r->arena, lines, utf8_trim(line));
    return utf8_take(strs_join(g->r->arena, lines, " "), g->reader->max_description);
}

static Str first_body_line(const Reading *g)
{
    if (g->reader->fallback_lines)
        return first_prose_lines(g);
    Str rest = utf8_trim(g->body);
    Str line = str_cut(&rest, '\n');
    Str heading = str_skip(line, str_span(line, "#"));
    line = utf8_trim(is_space(str_at(heading, 0)) ? heading : line);
    size_t limit = g->reader->fallback_length;
    if (limit && utf8_take(line, limit).len < line.len)
        return fmt(g->r->arena, "{}...", utf8_take(line, limit - 3));
    return line.len ? line : str(g->reader->fallback_for_empty);
}

static FieldPolicy description_policy(const Reader *reader, const Value *value)
{
    if (value_is_absent(value) && !is_odd(reader, value))
        return reader->no_description;
    if (is_odd(reader, value))
        return reader->odd_description != THEN_KEEP || value_is_scalar(value)
                   ? reader->odd_description
                   : reader->no_description;
    return utf8_trim(value->text).len ? THEN_KEEP : reader->empty_description;
}

static void hide(const Reading *g, Str reason, Fix fix)
{
    item_demote(g->item, (Status){.state = STATE_HIDDEN, .reason = reason, .fix = fix});
}

static void read_description(Reading *g)
{
    Arena *arena = g->r->arena;
    Item *item = g->item;
    const Value *value = value_get(g->fields, "description");
    FieldPolicy policy = description_policy(g->reader, value);
    size_t line = value ? value->line : 0;
    g->fell_back = policy == THEN_FALL_BACK;
    item->description = g->fell_back             ? first_body_line(g)
                        : value_is_scalar(value) ? utf8_trim(listed_text(g, value))
                                                 : S("");

    Str suffix = g->reader->suffix
                     ? utf8_trim(listed_text(g, value_get(g->fields, g->reader->suffix)))
                     : S("");
    if (policy == THEN_REJECT && is_odd(g->reader, value))
        reject(g, fmt(arena, "its description is {}, not a string", value_describe(value)), line,
               quote_line_fix(g->r->loadout, item->asset, line));
    else if (policy == THEN_REJECT)
        reject(g, S("it has no description"), line, edit(g, "Add a description"));
    else if (policy == THEN_HIDE ||
             (g->fell_back && !suffix.len && g->reader->hides_without_description))
        hide(g, S("it has no description, so the model is not told about it"),
             edit(g, "Add a description"));

    size_t limit = g->reader->max_description;
    if (limit && !g->fell_back && item->description.len > limit &&
        utf8_length(item->description) > limit)
        reject(g,
               fmt(arena, "its description has {n} characters, and the limit is {n}",
                   utf8_length(item->description), limit),
               line, edit(g, "Shorten the description"));
    if (suffix.len)
        item->description = fmt(arena, "{} - {}", item->description, suffix);
}

static bool says_yes(const Reader *reader, Str text)
{
    return str_in_nocase(text, reader->guard_words);
}

static bool is_guarded(const Reading *g)
{
    const Value *guard = g->reader->guard_words ? value_get(g->fields, GUARD_KEY) : NULL;
    return value_is_scalar(guard) && says_yes(g->reader, guard->text) &&
           (guard->kind != VALUE_STRING || g->reader->guard_may_be_quoted);
}

static void read_visibility(const Reading *g)
{
    Arena *arena = g->r->arena;
    const char *condition = g->reader->condition;
    g->item->skill.manual = is_guarded(g) || g->item->skill.source->typed_only;
    if (g->item->skill.source->typed_only)
        hide(g, S("a command runs when it is typed, and is not offered to the model"), (Fix){0});
    if (is_guarded(g))
        hide(g, S("its frontmatter sets " GUARD_KEY), edit(g, "Delete the " GUARD_KEY " line"));
    if (condition && limits_to_paths(arena, value_get(g->fields, condition)))
        hide(g,
             fmt(arena,
                 "its frontmatter sets {}, so it is offered only once a matching file is read",
                 condition),
             edit(g, str_c(arena, fmt(arena, "Delete the {} key", condition))));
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

static bool differs_from_authors(const Reading *g)
{
    const Value *meant = g->document->fields;
    return !meant || value_members(g->fields).len < meant->members.len ||
           !str_eq(utf8_trim(value_get_text(g->fields, "description")),
                   utf8_trim(value_get_text(meant, "description")));
}

static Misreading find_misreading(const Reading *g)
{
    Arena *arena = g->r->arena;
    const Document *d = g->document;
    WrittenField written = written_field(d, "description");
    const Value *description = value_get(g->fields, "description");
    if (g->cut_at_dashes && differs_from_authors(g))
        return (Misreading){
            S("'---' ends the frontmatter even in the middle of a line"), line_of_dashes(d),
            .fix = edit(g, "Replace the --- inside the frontmatter with a single dash")};
    if (!g->fields && d->fence == FENCE_LATE && (written.line || written_field(d, GUARD_KEY).line))
        return (Misreading){S("blank space before the opening '---' hides the frontmatter"), 1,
                            .fix = repair_fix(g)};
    if (!g->fields && failed(d->error) && str_has(d->block, ":"))
        return (Misreading){fmt(arena, "every key is lost, because {}", d->error.cause),
                            d->error.line, .fix = repair_fix(g)};
    if (g->fell_back && !value_is_absent(description) && !value_is_scalar(description))
        return (Misreading){
            fmt(arena, "its description is {}, not a string", value_describe(description)),
            written.line, .fix = quote_line_fix(g->r->loadout, g->item->asset, written.line)};
    if (is_cut_at_hash(written.text, description))
        return (Misreading){S("' #' starts a YAML comment"), written.line,
                            .fix = quote_line_fix(g->r->loadout, g->item->asset, written.line)};
    return (Misreading){0};
}

static void note_misreading(const Reading *g)
{
    Misreading *misreading = &g->item->skill.misreading;
    *misreading = find_misreading(g);
    if (!misreading->cause.len || !g->reader->guard_words || is_guarded(g))
        return;
    Str guard = written_field(g->document, GUARD_KEY).text;
    guard = str_skip(guard, str_span(guard, "\"'"));
    misreading->guard_lost = says_yes(g->reader, str_take(guard, str_span(guard, ALNUM)));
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
