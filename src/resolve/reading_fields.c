// Finds and parses a file's frontmatter with one agent's tolerance.
#include "base/utf8.h"
#include "format/yaml_scalar.h"
#include "resolve/reading.h"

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
    if (failed(yaml->before_1_2) && reading->reader->predates_yaml_1_2)
        return yaml->before_1_2;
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

static bool wants_repair(const Reading *reading, const Yaml *yaml)
{
    const Repair *repair = reading->reader->repair;
    return repair &&
           (failed(yaml_fault(reading, yaml)) ||
            (repair->on_wrong_type && (value_is_collection(value_get(yaml->root, "name")) ||
                                       value_is_collection(value_get(yaml->root, "description")))));
}

static void reject_syntax(const Reading *reading, Error fault)
{
    Arena *arena = reading->r->arena;
    const char *syntax = str_ends(reading->item->path, ".toml") ? "TOML" : "YAML frontmatter";
    Str reason = fmt(arena, "its {} is not valid ({})", syntax, error_text(arena, fault));
    if (str_ends(reading->item->path, ".toml"))
        reading_reject(reading, reason, fault.line, reading_advice(reading, "Repair that line"));
    else if (failed(reading->document->error))
        reading_reject(reading, reason, fault.line, reading_repair_fix(reading));
    else if (failed(reading->document->yaml.before_1_2))
        reading_reject(reading, reason, fault.line,
                       reading_advice(reading, "Retype the special character"));
    else
        reading_reject(reading, reason, fault.line,
                       reading_advice(reading, "Keep one of the two keys"));
}

static void parse_block(Reading *reading, Str block)
{
    Arena *arena = reading->r->arena;
    Yaml yaml = reading->document->yaml;
    if (reading->document->fence != FENCE_CLOSED || reading->cut_at_dashes)
        yaml = yaml_parse(arena, block, FRONTMATTER_FIRST_LINE);
    Error fault = yaml_fault(reading, &yaml);
    bool may_fail = reading->reader->survives_bad_yaml;
    if (wants_repair(reading, &yaml)) {
        Str repaired = repair_block(arena, block, reading->reader->repair);
        yaml = yaml_parse(arena, repaired, FRONTMATTER_FIRST_LINE);
        if (reading->reader->repair->must_succeed && !str_eq(utf8_trim(repaired), utf8_trim(block)))
            may_fail = false;
    }
    bool usable = !failed(yaml_fault(reading, &yaml));
    reading->fields = usable ? yaml.root : NULL;
    if (reading->reader->merges_keys && value_is(value_get(reading->fields, "<<"), VALUE_MAP))
        reading->fields = value_merge(arena, value_get(reading->fields, "<<"), reading->fields);
    if (reading->reader->reads_lines && !has_name_and_description(reading->fields))
        reading->fields = fields_by_line(arena, block);
    else if (!usable && !may_fail)
        reject_syntax(reading, fault);
}

void read_fields(Reading *reading)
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
        reading_reject(
            reading, str(absence), 1,
            reading_advice(reading,
                           "Leave only three dashes on the line that ends the frontmatter"));
    else
        reading_reject(reading, str(absence), 1, reading_repair_fix(reading));
}
