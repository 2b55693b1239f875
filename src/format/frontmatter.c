#include "format/frontmatter.h"

#include "base/sha256.h"
#include "base/utf8.h"
#include "compat/drskill/canonical_yaml.h"
#include "format/text.h"

static bool eat_opening_fence(Str *text, Str *tail)
{
    Str rest = *text;
    Str line = str_cut(&rest, '\n');
    if (!str_eat(&line, "---") || str_span(line, " \t") < line.len)
        return false;
    *text = rest;
    *tail = line;
    return true;
}

static void split(Document *d)
{
    Str rest = d->body = d->text;
    if (!eat_opening_fence(&rest, &d->opening_tail)) {
        rest = utf8_trim(rest);
        d->fence = eat_opening_fence(&rest, &d->opening_tail) ? FENCE_LATE : FENCE_NONE;
        d->block = str_take(rest, d->fence == FENCE_LATE ? str_find(rest, S("\n---")) : 0);
        return;
    }
    bool empty = str_starts(rest, "---");
    size_t end = empty ? 0 : str_find(rest, S("\n---"));
    d->block = str_take(rest, end);
    d->fence = end == NOT_FOUND ? FENCE_UNCLOSED : FENCE_CLOSED;
    if (end == NOT_FOUND)
        return;
    rest = str_skip(rest, end + (empty ? 3 : 4));
    d->body = str_skip(rest, str_span(rest, "\n"));
    d->closing_tail = str_cut(&rest, '\n');
}

static Error read_fields(Arena *arena, Document *d)
{
    if (d->fence == FENCE_UNCLOSED)
        return (Error){S("the opening '---' is never closed"), 1, 0};
    if (d->fence != FENCE_CLOSED)
        return (Error){0};
    d->yaml = yaml_parse(arena, d->block, FRONTMATTER_FIRST_LINE);
    const Value *root = d->yaml.root;
    if (value_is(root, VALUE_MAP))
        d->fields = root;
    else if (!value_is_absent(root))
        return (Error){fmt(arena, "it is {}, not 'key: value' lines", value_describe(root)),
                       root->line, 0};
    return failed(d->yaml.error) ? d->yaml.error : d->yaml.unknown_tag;
}

// It looks like a space, and the parser notices only a line later.
static void blame_no_break_space(Document *d)
{
    size_t line = FRONTMATTER_FIRST_LINE;
    FOR_EACH_FIELD (text, d->block, '\n') {
        Str after_key = str_skip(text, str_span(text, ALNUM "_- "));
        if (line <= d->error.line &&
            (str_starts(after_key, ":\xC2\xA0") || str_starts(text, "\xC2\xA0"))) {
            d->error = (Error){S("a no-break space (U+00A0) stands where YAML needs a plain one"),
                               line, 0};
            return;
        }
        line++;
    }
}

Document document_parse(Arena *arena, Str bytes)
{
    Document d = {.normalized = text_normalize(arena, bytes), .is_utf16 = text_is_utf16(bytes)};
    d.bytes = bytes;
    d.text = d.is_utf16 ? text_decode(arena, bytes) : d.normalized;
    d.has_bom = str_eat(&d.text, BOM);
    size_t valid = d.normalized.ptr == bytes.ptr ? bytes.len : utf8_valid_prefix(bytes);
    d.invalid_line = valid < bytes.len ? text_line_at(bytes, valid) : 0;
    split(&d);
    d.error = read_fields(arena, &d);
    if (failed(d.error) && d.fence == FENCE_CLOSED)
        blame_no_break_space(&d);
    if (d.is_utf16)
        d.error = (Error){S("the file is saved as UTF-16, not UTF-8"), 1, 0};
    return d;
}

Span document_file_span(const Document *document, Span in_block)
{
    size_t block = (size_t)(document->block.ptr - document->text.ptr);
    return (Span){text_source_offset(document->bytes, block + in_block.start),
                  text_source_offset(document->bytes, block + in_block.end)};
}

// The normal form is these two parts, end to end; the body is not copied just to be hashed.
static void normal_parts(Arena *arena, const Document *d, Str parts[2])
{
    parts[0] = S("");
    parts[1] = d->normalized;
    if (!d->fields || d->has_bom || d->is_utf16 || d->opening_tail.len || d->yaml.exotic)
        return;
    Value *kept = value_map(arena);
    FOR_EACH (member, d->fields->members)
        if (!str_in(member.key, "source ref tree_sha"))
            PUSH(arena, kept->members, member);
    Buf head = buf_new(arena);
    buf_reserve(&head, d->block.len + d->block.len / 4);
    if (!canonical_yaml(&head, kept))
        return;
    buf_add(&head, S("\n---\n"));
    parts[0] = buf_str(&head);
    parts[1] = d->body;
}

Str document_normal_form(Arena *arena, const Document *document)
{
    Str parts[2];
    normal_parts(arena, document, parts);
    return fmt(arena, "{}{}", parts[0], parts[1]);
}

Str document_content_hash(Arena *arena, const Document *document)
{
    Str parts[2];
    normal_parts(arena, document, parts);
    Sha256 hash = sha256_start();
    sha256_add(sha256_add(&hash, parts[0]), parts[1]);
    return fmt(arena, "sha256:{}", sha256_hex(arena, &hash));
}
