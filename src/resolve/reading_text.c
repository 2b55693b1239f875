// The name and the description that one agent lists for a file.
#include "base/utf8.h"
#include "format/yaml_scalar.h"
#include "resolve/mend.h"
#include "resolve/reading.h"

// The author has named the folder, or the file.
static Fix name_fix(const Reading *reading)
{
    Resolver *r = reading->r;
    const Item *item = reading->item;
    Str name =
        item->kind == ITEM_SKILL ? path_name(path_parent(item->path)) : path_stem(item->path);
    if (!reading->document->fields || !item->asset->description.len ||
        !str_all(name, LOWER DIGITS "-"))
        return reading_advice(reading, "Add a name");
    Str sentence =
        fmt(r->arena, "Add the name {q} in {}", name, shell_path(r->loadout, item->path));
    return fix_certain(set_value_fix(r, item_file(item), KEY_PATH("name"),
                                     value_string(r->arena, name), sentence));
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
        reading_reject(reading,
                       fmt(arena, "its name has {n} characters, and the limit is {}",
                           utf8_length(name), reader->max_name),
                       line, reading_advice(reading, "Shorten the name"));
    if (reader->allowed_in_name &&
        (!str_all(name, reader->allowed_in_name) || !is_alnum(str_at(name, 0))))
        reading_reject(reading, S("its name holds a character that is not allowed"), line,
                       reading_advice(reading, "Use only a-z, 0-9 and hyphens in the name"));
    if (reader->refused_in_name && str_any(name, reader->refused_in_name))
        reading_reject(reading, fmt(arena, "its name holds {Q}", reader->refused_in_name), line,
                       reading_advice(reading, "Take that character out of the name"));
    if (reader->name_must_match_folder && !str_eq(name, folder))
        reading_reject(reading, S("its name is not its folder's name"), line,
                       reading_advice(reading, "Make the name match the folder"));
}

static bool is_odd(const Reader *reader, const Value *value)
{
    if (value_is_absent(value))
        return value && reader->null_is_odd;
    return !yaml_is_string_today(value) || (reader->dates_are_odd && value->kind == VALUE_DATE);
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

void read_name(const Reading *reading)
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
        reading_reject(
            reading, fmt(reading->r->arena, "its name is {}, not a string", value_describe(value)),
            line, reading_advice(reading, "Write the name as a quoted string"));
    else if (policy == THEN_REJECT)
        reading_reject(reading, S("it has no name"), line, name_fix(reading));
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

static Str fallback_description(const Reading *reading)
{
    const Plugin *plugin = reading->item->plugin;
    if (reading->reader->stock_description)
        return str_replace(reading->r->arena, str(reading->reader->stock_description), "$plugin",
                           plugin ? plugin->name : S(""));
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

void read_description(Reading *reading)
{
    Arena *arena = reading->r->arena;
    Item *item = reading->item;
    const Value *value = value_get(reading->fields, "description");
    FieldPolicy policy = description_policy(reading->reader, value);
    size_t line = value ? value->line : 0;
    reading->fell_back = policy == THEN_FALL_BACK;
    if (reading->fell_back)
        item->description = fallback_description(reading);
    else if (value_is_scalar(value))
        item->description = utf8_trim(listed_text(reading, value));

    Str suffix = {0};
    if (reading->reader->suffix)
        suffix =
            utf8_trim(listed_text(reading, value_get(reading->fields, reading->reader->suffix)));
    if (policy == THEN_REJECT && is_odd(reading->reader, value))
        reading_reject(reading,
                       fmt(arena, "its description is {}, not a string", value_describe(value)),
                       line, quote_line_fix(reading->r->loadout, item->asset, line));
    else if (policy == THEN_REJECT)
        reading_reject(reading, S("it has no description"), line,
                       reading_advice(reading, "Add a description"));
    else if (policy == THEN_HIDE ||
             (reading->fell_back && !suffix.len && reading->reader->hides_without_description))
        reading_hide(reading, S("it has no description, so the model is not told about it"),
                     reading_advice(reading, "Add a description"));

    size_t limit = reading->reader->max_description;
    if (limit && !reading->fell_back && item->description.len > limit &&
        utf8_length(item->description) > limit)
        reading_reject(reading,
                       fmt(arena, "its description has {n} characters, and the limit is {n}",
                           utf8_length(item->description), limit),
                       line, reading_advice(reading, "Shorten the description"));
    if (suffix.len)
        item->description = fmt(arena, "{} - {}", item->description, suffix);
}
