// Only the text before the cursor counts, and nothing in it is an error. JSON and TOML are read as
// a stream of brackets, separators and words, and YAML by the indentation of its lines.
#include "format/cursor.h"

#include "format/json.h"
#include "format/limits.h"
#include "format/lines.h"

static bool is_word_byte(char c)
{
    return is_alnum(c) || is_one_of(c, "_-$");
}

static Span word_around(Str text, size_t offset)
{
    Span word = {offset, offset};
    while (word.start && is_word_byte(text.ptr[word.start - 1]))
        word.start--;
    while (is_word_byte(str_at(text, word.end)))
        word.end++;
    return word;
}

typedef struct {
    bool is_list;
    size_t depth; // Of the path to it
} Bracket;

typedef struct {
    Arena *arena;
    bool is_toml;
    Str rest; // Up to the cursor
    Cursor cursor;
    VEC(Bracket) open;
    size_t table_depth; // Of the path in the last TOML header
    size_t header;      // How many brackets the header that is being read has
    Str key;            // The last word
} FlowReader;

static void push_key(FlowReader *r)
{
    PUSH(r->arena, r->cursor.path, r->key);
    r->key = S("");
}

static void start_entry(FlowReader *r)
{
    Bracket inner = r->open.len ? LAST(r->open) : (Bracket){.depth = r->table_depth};
    r->cursor.path.len = inner.depth;
    r->cursor.place = inner.is_list ? AT_VALUE : AT_KEY;
    r->key = S("");
    if (inner.is_list)
        push_key(r);
}

// To its closing quote, or else to the end of its line.
static void read_string(FlowReader *r, char quote)
{
    Str triple = quote == '"' ? S("\"\"\"") : S("\'\'\'");
    Str closing = str_take(triple, r->is_toml && str_eq(str_take(r->rest, 3), triple) ? 3 : 1);
    Str inside = str_skip(r->rest, closing.len);
    size_t at = 0;
    while (at < inside.len && !str_eq(str_take(str_skip(inside, at), closing.len), closing) &&
           (closing.len > 1 || inside.ptr[at] != '\n'))
        at += inside.ptr[at] == '\\' && quote == '"' ? 2 : 1;
    r->key = str_take(inside, at);
    r->cursor.is_quoted = at >= inside.len;
    r->rest = str_skip(inside, str_at(inside, at) == '\n' ? at : at + closing.len);
}

static void open_bracket(FlowReader *r, char bracket)
{
    if (r->is_toml && bracket == '[' && !r->open.len && r->cursor.place == AT_KEY) {
        r->header++;
        r->cursor.path.len = r->table_depth = 0;
        return;
    }
    PUSH(r->arena, r->open, (Bracket){.is_list = bracket == '[', .depth = r->cursor.path.len});
    start_entry(r);
}

static void close_bracket(FlowReader *r)
{
    if (r->header) {
        push_key(r);
        if (r->header > 1)
            push_key(r);
        r->table_depth = r->cursor.path.len;
        r->header = 0;
    } else if (r->open.len) {
        r->open.len--;
    }
    r->cursor.place = AT_NOTHING;
}

static void read_punctuation(FlowReader *r, char c)
{
    bool is_at_key = r->cursor.place == AT_KEY;
    if (c == '{' || c == '[') {
        open_bracket(r, c);
    } else if (c == '}' || c == ']') {
        close_bracket(r);
    } else if (c == ',' && r->open.len) {
        start_entry(r);
    } else if (c == '\n' && r->is_toml && !r->open.len) {
        r->header = 0;
        start_entry(r);
    } else if (c == '.' && r->is_toml && is_at_key) {
        push_key(r);
    } else if (c == (r->is_toml ? '=' : ':') && is_at_key) {
        push_key(r);
        r->cursor.place = AT_VALUE;
    }
}

static size_t comment_length(const FlowReader *r)
{
    if (r->is_toml)
        return r->rest.ptr[0] == '#' ? str_span_not(r->rest, "\n") : 0;
    return str_starts(r->rest, "//") || str_starts(r->rest, "/*")
               ? MAX(json_comment_length(r->rest), 1)
               : 0;
}

static Cursor read_flow(Arena *arena, Str before, bool is_toml)
{
    FlowReader r = {.arena = arena,
                    .is_toml = is_toml,
                    .rest = before,
                    .cursor.place = is_toml ? AT_KEY : AT_NOTHING};
    while (r.rest.len) {
        char c = r.rest.ptr[0];
        size_t comment = comment_length(&r);
        size_t word = str_span(r.rest, ALNUM "_-$");
        if (comment == r.rest.len || r.cursor.path.len > MAX_NESTING || r.open.len > MAX_NESTING)
            return (Cursor){0};
        if (c == '"' || (c == '\'' && is_toml)) {
            read_string(&r, c);
            continue;
        }
        if (word)
            r.key = str_take(r.rest, word);
        else if (!comment)
            read_punctuation(&r, c);
        r.rest = str_skip(r.rest, MAX(comment + word, 1));
    }
    r.cursor.has_colon = r.header > 0;
    return r.cursor;
}

typedef struct {
    Arena *arena;
    Strs path;
    Indexes ranks; // Of each step: twice its column. A dash may stand under its key, so it has one
                   // more.
} BlockReader;

static void leave_steps(BlockReader *r, size_t rank)
{
    while (r->ranks.len && LAST(r->ranks) >= rank)
        r->ranks.len--;
    r->path.len = r->ranks.len;
}

static void enter_step(BlockReader *r, size_t rank, Str step)
{
    leave_steps(r, rank);
    PUSH(r->arena, r->ranks, rank);
    PUSH(r->arena, r->path, step);
}

static CursorPlace read_block_line(BlockReader *r, Str line)
{
    size_t column = str_span(line, " ");
    while (str_starts(str_skip(line, column), "- ")) {
        enter_step(r, 2 * column + 1, S(""));
        column += 1 + str_span(str_skip(line, column + 1), " ");
    }
    Str rest = str_skip(line, column);
    Str key = str_take(rest, str_span(rest, ALNUM "_-$"));
    if (key.len && str_at(rest, key.len) == ':') {
        enter_step(r, 2 * column, key);
        return AT_VALUE;
    }
    leave_steps(r, 2 * column);
    return key.len == rest.len ? AT_KEY : AT_VALUE;
}

static Cursor read_frontmatter(Arena *arena, Str text, size_t offset)
{
    BlockReader r = {.arena = arena};
    Span line = line_from(text, 0);
    if (!str_starts(text, "---") || offset <= line.end)
        return (Cursor){0};
    for (;;) {
        line = line_from(text, line_after(text, line));
        Str written = span_text(text, line);
        bool is_comment = str_at(written, str_span(written, " ")) == '#';
        if (str_starts(written, "---") || (is_comment && offset <= line.end))
            return (Cursor){0};
        if (offset <= line.end)
            break;
        if (!is_comment && str_span(written, " ") < written.len)
            read_block_line(&r, written);
    }
    CursorPlace place = read_block_line(&r, span_text(text, (Span){line.start, offset}));
    return (Cursor){.place = place, .path = r.path};
}

Cursor cursor_at(Arena *arena, Str text, size_t offset, CursorSyntax syntax)
{
    Cursor cursor;
    offset = MIN(offset, text.len);
    if (syntax == CURSOR_IN_FRONTMATTER)
        cursor = read_frontmatter(arena, text, offset);
    else
        cursor = read_flow(arena, str_take(text, offset), syntax == CURSOR_IN_TOML);
    cursor.word = word_around(text, offset);
    Str after = str_skip(text, cursor.word.end);
    cursor.has_colon |= is_one_of(str_at(after, str_span(after, "\"' \t")), ":=");
    return cursor;
}
