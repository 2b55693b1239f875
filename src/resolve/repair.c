// Frontmatter that is not valid YAML. Everything here works line by line, since no parser has
// values to offer: first the second tries that agents make, and then the fixes for the author.
#include "resolve/repair.h"

#include "base/system.h"
#include "base/utf8.h"
#include "format/text.h"
#include "model/rules/skills.h"
#include "secret/secret.h"

#define TEXT_KEYS "name description when_to_use argument-hint compatibility license color"

typedef struct {
    Str indent, key, value; // `key` is empty unless the line is "key: value"
} Line;

static Line split_line(Str text)
{
    Line line = {.indent = str_take(text, str_span(text, " \t"))};
    Str rest = str_skip(text, line.indent.len);
    Str key = str_take(rest, str_span(rest, ALNUM "_-"));
    rest = str_skip(rest, key.len);
    if (str_eat(&rest, ":") && (!rest.len || is_space(rest.ptr[0]))) {
        line.key = key;
        line.value = utf8_trim(rest);
    }
    return line;
}

static bool is_quoted(Str value)
{
    return value.len >= 2 && is_one_of(value.ptr[0], "\"'") &&
           value.ptr[value.len - 1] == value.ptr[0];
}

static bool opens_block_scalar(Str value)
{
    return is_one_of(str_at(value, 0), "|>") && str_span(value, "|>+-" DIGITS) == value.len;
}

static Str single_quoted(Arena *arena, Str value)
{
    return fmt(arena, "'{}'", str_replace(arena, value, "'", S("''")));
}

static bool is_sound_list(Arena *arena, Str value)
{
    return str_starts(value, "[") && !str_has(value, ": ") &&
           yaml_parse(arena, fmt(arena, "key: {}", value), 1).root;
}

static bool needs_repair(Arena *arena, const Repair *repair, Line line)
{
    Str value = line.value;
    if (!line.key.len || !value.len || is_quoted(value) || (line.indent.len && !repair->nested) ||
        (repair->spares_lists && is_sound_list(arena, value)))
        return false;
    if (repair->holding)
        return str_any(value, repair->holding) || str_has(value, repair->colon);
    return (repair->as_block || !is_one_of(value.ptr[0], "\"'")) &&
           (str_has(value, repair->colon) || is_one_of(value.ptr[0], repair->starting));
}

Str repair_block(Arena *arena, Str block, const Repair *repair)
{
    Buf out = buf_new(arena);
    size_t scalar_indent = SIZE_MAX; // Lines indented further belong to a block scalar
    FOR_EACH_FIELD (text, block, '\n') {
        Line line = split_line(text);
        bool in_scalar = line.indent.len > scalar_indent || line.indent.len == text.len;
        if (!in_scalar && !repair->breaks_blocks)
            scalar_indent = opens_block_scalar(line.value) ? line.indent.len : SIZE_MAX;
        buf_add(&out, repair->tabs ? str_replace(arena, line.indent, "\t", S("  ")) : line.indent);
        if (repair->keeps_comments)
            line.value = str_take(line.value, str_find(line.value, S(" #")));
        if (in_scalar || !needs_repair(arena, repair, line))
            PUT(&out, "{}\n", str_skip(text, line.indent.len));
        else if (repair->as_block)
            PUT(&out, "{}: |-\n  {}\n", line.key, line.value);
        else
            PUT(&out, "{}: {}\n", line.key, single_quoted(arena, line.value));
    }
    return buf_str(&out);
}

static const Value *unquoted(Arena *arena, Str text)
{
    text = utf8_trim(text);
    if (is_quoted(text))
        text = str_skip(str_take(text, text.len - 1), 1);
    return value_string(arena, text);
}

// Unlike YAML, this takes a key at any indent, in any case, and with no space after the colon.
static Line split_loosely(Str text)
{
    Line line = {.indent = str_take(text, str_span(text, " \t"))};
    Str rest = str_skip(text, line.indent.len);
    Str key = str_take(rest, str_span(rest, ALNUM "_-"));
    rest = utf8_trim(str_skip(rest, key.len));
    if (str_eat(&rest, ":")) {
        line.key = key;
        line.value = utf8_trim(rest);
    }
    return line;
}

// A description runs on until a blank line, a comment, or a key that is not indented below it.
static Str description_from(Arena *arena, Line first, Str rest)
{
    Buf description = buf_new(arena);
    if (!opens_block_scalar(first.value))
        buf_add(&description, first.value);
    FOR_EACH_FIELD (text, rest, '\n') {
        Line line = split_loosely(text);
        if (!utf8_trim(text).len || str_starts(utf8_trim(text), "#") ||
            str_in_nocase(line.key, "name description") ||
            (line.key.len && line.indent.len <= first.indent.len))
            break;
        PUT(&description, " {}", utf8_trim(text));
    }
    return buf_str(&description);
}

const Value *fields_by_line(Arena *arena, Str block)
{
    Value *fields = value_map(arena);
    for (Str text; str_next(&block, '\n', &text);) {
        Line line = split_loosely(text);
        if (str_eq_nocase(line.key, S("name")))
            value_put(arena, fields, "name", unquoted(arena, line.value));
        else if (str_eq_nocase(line.key, S("description")))
            value_put(arena, fields, "description",
                      unquoted(arena, description_from(arena, line, block)));
    }
    value_close_map(arena, fields);
    return fields;
}

WrittenField written_field(const Document *document, const char *key)
{
    if (!document->block.len)
        return (WrittenField){0};
    WrittenField found = {0};
    size_t number =
        text_line_at(document->text, (size_t)(document->block.ptr - document->text.ptr));
    FOR_EACH_FIELD (text, document->block, '\n') {
        Line line = split_line(text);
        if (!line.indent.len && str_is(line.key, key))
            found = (WrittenField){.text = line.value, .line = number};
        number++;
    }
    return found;
}

// Replaces `part`, which lies within the document's text.
static Fix replacement_fix(const Loadout *loadout, const Asset *asset, Str sentence, Str part,
                           Str replacement)
{
    const Document *document = &asset->document;
    if (document->is_utf16 || document->invalid_line)
        return fix_advice(sentence);
    size_t start = (size_t)(part.ptr - document->text.ptr);
    Span span = {.start = text_source_offset(asset->bytes, start),
                 .end = text_source_offset(asset->bytes, start + part.len)};
    Edit edit = edit_splice(loadout->context->arena, asset->path, asset->bytes, span, replacement);
    return fix_described(loadout->context, sentence, edit);
}

static bool may_be_shown(Arena *arena, Str line)
{
    enum { LONGEST_LINE = 2048 };
    return line.len <= LONGEST_LINE && utf8_is_showable(line) &&
           str_eq(mask_secrets(arena, line), line);
}

typedef struct {
    Line line;
    Str quoted; // Empty if quotes cannot mend the line
    bool is_plain_text;
} Quoting;

static Quoting quoting_of(Arena *arena, Str text, size_t line_number)
{
    Str written = text_line(text, line_number);
    Quoting q = {.line = split_line(written)};
    Str value = q.line.value;
    if (is_one_of(str_at(value, 0), "\"'") && str_count(value, value.ptr[0]) == 1)
        value = str_skip(value, 1); // A quote that is never closed
    bool runs_on = is_one_of(str_at(text_line(text, line_number + 1), 0), " \t");
    if (!q.line.key.len || !value.len || q.line.indent.len || runs_on ||
        !may_be_shown(arena, written))
        return q;
    // Either form of YAML quoting leaves the text inert, should this be pasted into a shell.
    q.quoted = fmt(arena, "\"{}\"", value);
    if (str_any(value, "\"\\$`!"))
        q.quoted = single_quoted(arena, value);
    // Otherwise it may be a broken list, a block, a quotation with quotes in it, or a comment.
    q.is_plain_text = str_in(q.line.key, TEXT_KEYS) && !is_quoted(value) &&
                      !is_one_of(value.ptr[0], "|>") && !str_has(value, " # ") &&
                      !str_in(value, "[] {} ~ null");
    return q;
}

// Whether quoting this line, and any later ones that the parser then stops at, is all that it
// takes.
static bool quotes_are_enough(const Document *document, size_t line_number)
{
    enum { LONGEST_BLOCK = 16384, MOST_LINES = 4 };
    if (document->fence != FENCE_CLOSED || document->block.len > LONGEST_BLOCK)
        return false;
    Arena scratch = {0};
    Str text = fmt(&scratch, "---\n{}\n---\n", document->block);
    bool is_valid = false;
    for (size_t round = 0; round < MOST_LINES && !is_valid; round++) {
        Quoting q = quoting_of(&scratch, text, line_number);
        if (!q.is_plain_text)
            break;
        size_t start = (size_t)(q.line.value.ptr - text.ptr);
        text = fmt(&scratch, "{}{}{}", str_take(text, start), q.quoted,
                   str_skip(text, start + q.line.value.len));
        Document mended = document_parse(&scratch, text);
        is_valid = mended.fields != NULL;
        line_number = mended.error.line;
    }
    arena_free(&scratch);
    return is_valid;
}

Fix quote_line_fix(const Loadout *loadout, const Asset *asset, size_t line_number)
{
    Arena *arena = loadout->context->arena;
    Str file = shell_path(loadout, asset->path);
    Quoting q = quoting_of(arena, asset->document.text, line_number);
    if (!q.quoted.len)
        return fix_advice(fmt(
            arena,
            "Repair the YAML at line {} of {}, with quotes around any value that holds punctuation",
            line_number, file));
    Str sentence =
        fmt(arena, "Change line {} of {} to: {}: {}", line_number, file, q.line.key, q.quoted);
    Fix fix = replacement_fix(loadout, asset, sentence, q.line.value, q.quoted);
    return quotes_are_enough(&asset->document, line_number) ? fix_certain(fix) : fix;
}

// The keys end where a line is neither a key nor part of one. That is beyond doubt only at a blank
// line, with no key just after it.
Fix closing_fence_fix(const Loadout *loadout, const Asset *asset, Str sentence)
{
    Arena *arena = loadout->context->arena;
    Str block = asset->document.block;
    Str rest = block;
    for (Str next = rest, line; str_next(&next, '\n', &line); rest = next)
        if (!utf8_trim(line).len || !(split_line(line).key.len || is_one_of(line.ptr[0], " \t")))
            break;
    Str keys = str_take(block, block.len - rest.len);
    if (!str_ends(keys, "\n") || !document_parse(arena, fmt(arena, "---\n{}---\n", keys)).fields)
        return fix_advice(sentence);
    Str fence = str_has(asset->bytes, "\r\n") ? S("---\r\n") : S("---\n");
    Fix fix = replacement_fix(loadout, asset, sentence, (Str){keys.ptr + keys.len, 0}, fence);
    Str body = str_skip(rest, str_span(rest, "\n"));
    Line first = split_line(str_cut(&body, '\n'));
    return str_starts(rest, "\n") && !first.key.len && !first.indent.len ? fix_certain(fix) : fix;
}

static Fix late_fence_fix(const Loadout *loadout, const Asset *asset, Str file)
{
    Str text = asset->document.text;
    Str sentence =
        fmt(loadout->context->arena, "Delete the blank space before the first --- in {}", file);
    return replacement_fix(loadout, asset, sentence, str_take(text, str_find(text, S("---"))),
                           S(""));
}

static Fix plain_spaces_fix(const Loadout *loadout, const Asset *asset, Str file)
{
    Arena *arena = loadout->context->arena;
    size_t number = asset->document.error.line;
    Str sentence = fmt(arena, "Retype the spaces on line {} of {}", number, file);
    Str line = text_line(asset->document.text, number);
    return replacement_fix(loadout, asset, sentence, line,
                           str_replace(arena, line, "\xC2\xA0", S(" ")));
}

// A BOM names the encoding, and so do the dashes that open frontmatter. NULL if neither is there.
static const char *utf16_encoding(Str bytes)
{
    if (text_wide_encoding(bytes))
        return text_wide_encoding(bytes);
    if (str_eq(str_take(bytes, 6), S("\0-\0-\0-")))
        return "UTF-16BE";
    if (str_eq(str_take(bytes, 6), S("-\0-\0-\0")))
        return "UTF-16LE";
    return NULL;
}

static Fix utf8_fix(const Loadout *loadout, const Asset *asset)
{
    Arena *arena = loadout->context->arena;
    Edit edit = {.kind = EDIT_CONVERT,
                 .path = asset->path,
                 .expected = expect_file(arena, asset->bytes),
                 .before = asset->bytes,
                 .encoding = utf16_encoding(asset->bytes)};
    if (!edit.encoding || !charset_to_utf8(arena, asset->bytes, edit.encoding, &edit.bytes) ||
        !str_starts(edit.bytes, "---"))
        return fix_advice(fmt(arena, "Save {} as UTF-8", shell_path(loadout, asset->path)));
    return fix_edit(loadout->context, edit);
}

Fix frontmatter_fix(const Loadout *loadout, const Asset *asset)
{
    Arena *arena = loadout->context->arena;
    const Document *document = &asset->document;
    Str file = shell_path(loadout, asset->path);
    if (document->is_utf16)
        return fix_certain(utf8_fix(loadout, asset));
    if (document->fence == FENCE_LATE)
        return fix_certain(late_fence_fix(loadout, asset, file));
    if (document->fence == FENCE_UNCLOSED)
        return closing_fence_fix(loadout, asset,
                                 fmt(arena, "End the frontmatter of {} with a line of ---", file));
    if (document->error.kind == ERROR_NO_BREAK_SPACE)
        return fix_certain(plain_spaces_fix(loadout, asset, file));
    if (document->error.kind == ERROR_MERGE_CONFLICT)
        return fix_advice(fmt(arena, "Resolve the merge conflict in {}", file));
    if (!failed(document->yaml.error) && !failed(document->yaml.unknown_tag))
        return fix_advice(fmt(
            arena, "Start {} with name: and description: lines between two lines of ---", file));
    if (document->error.kind == ERROR_LIMIT || document->error.kind == ERROR_YAML_ALIAS)
        return fix_advice(fmt(
            arena,
            "Simplify the frontmatter of {}, with quotes around any value that starts with a star",
            file));
    return quote_line_fix(loadout, asset, document->error.line);
}
