// Gathers a project's instruction files from the loadout, and splits each into directives.
//
// Markdown says where the headings, code, tables and comments are. The rest is taken line by line,
// as people write these files: a bullet with the bullets indented under it, a quotation, or a line
// long enough to be a sentence is one directive. Nothing but comments is dropped.
#include "check/directives.h"

#include "base/utf8.h"
#include "check/checker.h"
#include "format/markdown.h"
#include "format/text.h"

enum { SHORTEST_SENTENCE = 15, LONGEST_RUNE = 4, EXCERPT_BYTES = 500 };

// A link to another of the files only adds its agent to that one's readers. So does an import.
static void add_reader(const Loadout *loadout, InstructionDocument *document, const Item *item)
{
    Arena *arena = loadout->context->arena;
    bool is_real_name = str_eq(item->path, item->asset->path);
    if (item->instruction.kind != INSTRUCTION_IMPORT && (!document->asset || is_real_name)) {
        document->asset = item->asset;
        document->path = path_relative(arena, item->path, loadout->root);
    }
    if (item_is_active(item))
        PUSH(arena, document->harnesses, str(item->agent->harness->id));
    document->tokens = MAX(document->tokens, item->tokens);
}

static int by_path(const void *a, const void *b)
{
    return str_cmp((*(InstructionDocument *const *)a)->path,
                   (*(InstructionDocument *const *)b)->path);
}

InstructionDocuments instruction_documents(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Map by_real_path = {0};
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->instructions)
            if (item->level == LEVEL_PROJECT && item->asset && !failed(item->asset->error))
                add_reader(loadout,
                           OBTAIN(arena, &by_real_path, item->asset->path, InstructionDocument),
                           item);
    InstructionDocuments documents = {0};
    FOR_EACH (entry, by_real_path.items) {
        InstructionDocument *document = entry.value;
        if (!document->asset)
            continue;
        document->harnesses = strs_unique(arena, document->harnesses);
        document->is_path_scoped = asset_is_path_scoped(document->asset);
        PUSH(arena, documents, document);
    }
    SORT(documents, by_path);
    return documents;
}

Str instruction_fingerprint_path(Checker *c, const Asset *asset)
{
    if (path_in_project(c->loadout, asset->path))
        return checker_path_forms(c, asset->path).at[0];
    return display_path(c->loadout, asset->path);
}

// With the white space after it; 0 for none.
static size_t bullet_length(Str line)
{
    size_t digits = str_span(line, DIGITS);
    if (!is_one_of(str_at(line, digits), digits ? "." : "-*+") ||
        !is_space(str_at(line, digits + 1)))
        return 0;
    return digits + 1 + str_span(str_skip(line, digits + 1), " \t");
}

Str directive_text(Str line)
{
    line = utf8_trim(line);
    return utf8_trim(str_skip(line, bullet_length(line) + str_span(line, ">")));
}

// `scan` does this for every directive, so it is one pass, and ASCII is not decoded.
static Str key_of(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    buf_reserve(&out, text.len);
    for (size_t at = 0; at < text.len;) {
        Rune rune = {.code = (unsigned char)text.ptr[at], .size = 1};
        if (rune.code >= 0x80)
            rune = utf8_decode(str_skip(text, at));
        at += rune.size;
        if (rune_is_space(rune.code)) {
            if (out.len && out.ptr[out.len - 1] != ' ')
                buf_char(&out, ' ');
        } else if (rune.code >= 0x80) {
            buf_rune(&out, rune_lower(rune.code));
        } else if (rune.code != '`' && rune.code != '*' && rune.code != '_') {
            buf_char(&out, to_lower((char)rune.code));
        }
    }
    Str key = buf_str(&out);
    key = str_skip(key, bullet_length(key));
    while (key.len && is_one_of(key.ptr[key.len - 1], ".;: "))
        key.len--;
    return key;
}

typedef struct {
    Arena *arena;
    InstructionDocument *document;
    Str heading;
    bool in_bullet;        // The last directive is a bullet, which indented ones continue
    size_t next_table_row; // The line that would continue the last block
} DirectiveParser;

static void extend_to(Str *text, Str last_line)
{
    text->len = (size_t)(last_line.ptr + last_line.len - text->ptr);
}

static bool is_sentence(Str line)
{
    Str start = str_take(line, (size_t)SHORTEST_SENTENCE * LONGEST_RUNE);
    return utf8_length(start) >= SHORTEST_SENTENCE && !str_ends(line, ":");
}

// Rows with no line of dashes under the first are no table to Markdown, but are meant as one.
static void add_table_row(DirectiveParser *parser, Str row, size_t number)
{
    Strs *blocks = &parser->document->blocks;
    if (number == parser->next_table_row)
        extend_to(&LAST(*blocks), row);
    else
        PUSH(parser->arena, *blocks, row);
    parser->next_table_row = number + 1;
}

static void add_line(DirectiveParser *parser, Str raw, size_t number)
{
    InstructionDocument *document = parser->document;
    Str line = utf8_trim(raw);
    if (!line.len)
        return;
    size_t bullet = bullet_length(line);
    if (parser->in_bullet && bullet && line.ptr != raw.ptr) {
        extend_to(&LAST(document->directives).text, line);
        return;
    }
    parser->in_bullet = bullet > 0;
    if (str_starts(line, "|") && str_ends(line, "|")) {
        add_table_row(parser, line, number);
        return;
    }
    bool is_quotation = line.len > 1 && str_starts(line, ">");
    if (!bullet && !is_quotation && !is_sentence(line)) {
        PUSH(parser->arena, document->unclassified, line);
        return;
    }
    Directive directive = {.text = directive_text(line), .heading = parser->heading};
    PUSH(parser->arena, document->directives, directive);
}

// Whether the part is kept from the directives.
static bool take_part(DirectiveParser *parser, Str body, MarkdownPart part)
{
    switch (part.kind) {
    case MARKDOWN_HEADING:
        parser->heading = part.text;
        return true;
    case MARKDOWN_FENCED_CODE:
    case MARKDOWN_INDENTED_CODE:
    case MARKDOWN_TABLE:
        PUSH(parser->arena, parser->document->blocks, utf8_trim(span_text(body, part.span)));
        return true;
    case MARKDOWN_COMMENT:
        return true;
    default:
        return false;
    }
}

static void parse_document(Arena *arena, InstructionDocument *document)
{
    const Document *file = &document->asset->document;
    Str body = file->fence == FENCE_CLOSED ? file->body : file->text;
    MarkdownParts parts = markdown_parse(arena, body);
    DirectiveParser parser = {.arena = arena, .document = document, .heading = S("")};
    size_t number = text_line_at(file->text, file->text.len - body.len);
    size_t next_part = 0;
    size_t taken_until = 0;
    FOR_EACH_FIELD (line, body, '\n') {
        size_t start = (size_t)(line.ptr - body.ptr);
        size_t text_start = start + str_span(line, " \t");
        // A comment in the middle of a line stays in its directive.
        for (; next_part < parts.len && parts.at[next_part].span.start <= text_start; next_part++) {
            MarkdownPart part = parts.at[next_part];
            if (part.span.start >= start && take_part(&parser, body, part))
                taken_until = MAX(taken_until, part.span.end);
        }
        if (taken_until > start)
            parser.in_bullet = false;
        if (taken_until < start + line.len)
            add_line(&parser, str_skip(line, MAX(taken_until, start) - start), number);
        number++;
    }
    for (size_t i = 0; i < document->directives.len; i++)
        document->directives.at[i].key = key_of(arena, document->directives.at[i].text);
}

void directives_parse(Arena *arena, InstructionDocuments documents)
{
    FOR_EACH (document, documents)
        parse_document(arena, document);
}

size_t directives_overlap_tenths(Arena *arena, InstructionDocuments documents)
{
    Map counts = {0};
    size_t all = 0;
    FOR_EACH (document, documents) {
        if (document->is_path_scoped)
            continue;
        all += document->directives.len;
        FOR_EACH (directive, document->directives)
            ++*OBTAIN(arena, &counts, directive.key, size_t);
    }
    if (!all)
        return 0;
    size_t repeated = all;
    FOR_EACH (entry, counts.items)
        if (*(const size_t *)entry.value == 1)
            repeated--;
    return (repeated * 2000 / all + 1) / 2;
}

Str tenths_text(Arena *arena, size_t tenths)
{
    return fmt(arena, "{}.{}", tenths / 10, tenths % 10);
}

Str directive_excerpt(Arena *arena, Str text)
{
    if (text.len <= EXCERPT_BYTES)
        return text;
    // Never inside an ASCII word, since half of a credential might not be recognised and masked.
    Str start = str_take(text, EXCERPT_BYTES);
    while (start.len && (unsigned char)start.ptr[start.len - 1] < 0x80 &&
           !is_space(start.ptr[start.len - 1]))
        start.len--;
    return fmt(arena, "{}…", str_take(start, utf8_valid_prefix(start)));
}

// Where `word` stands whole in lower-case `text`, from `start` on.
static size_t find_whole_word(Str text, Str word, size_t start)
{
    for (size_t found; (found = str_find(str_skip(text, start), word)) != NOT_FOUND;
         start += found + 1) {
        size_t at = start + found;
        // An extension such as ".mdc" follows a name directly.
        bool starts_word = at == 0 || !is_alnum(text.ptr[at - 1]) || word.ptr[0] == '.';
        char after = str_at(text, at + word.len);
        if (starts_word && !is_alnum(after) && after != '_')
            return at;
    }
    return NOT_FOUND;
}

bool directive_has_word(const Directive *directive, const char *words)
{
    FOR_EACH_FIELD (word, str(words), ';')
        if (find_whole_word(directive->key, word, 0) != NOT_FOUND)
            return true;
    return false;
}
