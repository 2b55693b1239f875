// Reads a pattern into a tree, which is laid out in one array. What the outline leaves out makes no
// node: a verb such as (*SKIP), and a negated lookaround that is more than one class.
#include "threat/outline.h"

typedef struct {
    Str source;
    bool ignores_case;
    const ByteSet *set;
} KnownClass;

typedef struct {
    Arena *arena;
    const char *pattern;
    Str rest;
    VEC(OutlineNode) nodes;
    VEC(KnownClass) classes; // A pattern repeats a few of them hundreds of times
    size_t omissions;        // How many things have made no node
    bool ignores_case, is_unknown;
} Parser;

static inline char take_byte(Parser *p)
{
    char c = str_at(p->rest, 0);
    p->rest = str_skip(p->rest, 1);
    return c;
}

static inline OutlineNode *add_node(Parser *p, NodeKind kind)
{
    PUSH(p->arena, p->nodes,
         (OutlineNode){.kind = (uint8_t)kind, .size = 1, .least = 1, .most = 1});
    return &LAST(p->nodes);
}

static void add_range(const Parser *p, ByteSet *set, unsigned char first, unsigned char last)
{
    for (int byte = first; byte <= last; byte++) {
        set->has[byte] = true;
        if (p->ignores_case && is_alpha(byte))
            set->has[byte ^ ('a' - 'A')] = true;
    }
}

static void negate(ByteSet *set)
{
    for (size_t byte = 0; byte <= UINT8_MAX; byte++)
        set->has[byte] = !set->has[byte];
}

// What a backslash and this small letter stand for; NULL if that is not known here.
static const char *escaped_bytes(char letter)
{
    static const char *const meanings[UINT8_MAX + 1] = {
        ['d'] = DIGITS, ['h'] = " \t\xA0",     ['n'] = "\n",       ['r'] = "\r",
        ['t'] = "\t",   ['s'] = " \t\n\v\f\r", ['w'] = (ALNUM "_")};
    return meanings[(unsigned char)letter];
}

static void add_escaped(Parser *p, ByteSet *set, char letter)
{
    bool is_negated = is_one_of(letter, "DSW");
    const char *bytes = escaped_bytes((char)(is_negated ? to_lower(letter) : letter));
    p->is_unknown |= !bytes;
    ByteSet named = {0};
    for (; bytes && *bytes; bytes++)
        named.has[(unsigned char)*bytes] = true;
    for (size_t byte = 0; byte <= UINT8_MAX; byte++)
        set->has[byte] |= named.has[byte] != is_negated;
}

// One member of a class: a byte, a range or an escape such as \w.
static void read_member(Parser *p, ByteSet *set)
{
    char first = take_byte(p);
    p->is_unknown |= first == '[' && is_one_of(str_at(p->rest, 0), ":.=");
    bool is_escaped = first == '\\';
    if (is_escaped)
        first = take_byte(p);
    bool is_range = str_starts(p->rest, "-") && !str_starts(p->rest, "-]");
    if (is_escaped && is_alnum(first)) {
        p->is_unknown |= is_range;
        add_escaped(p, set, first);
        return;
    }
    char last = first;
    if (is_range) {
        take_byte(p);
        last = take_byte(p);
        p->is_unknown |= last == '\\';
    }
    add_range(p, set, (unsigned char)first, (unsigned char)last);
}

static void read_new_class(Parser *p, ByteSet *set)
{
    if (str_eat(&p->rest, ".")) {
        set->has['\n'] = true;
        negate(set);
    } else if (str_eat(&p->rest, "\\")) {
        add_escaped(p, set, take_byte(p));
    } else {
        take_byte(p);
        bool is_negated = str_eat(&p->rest, "^");
        do
            read_member(p, set);
        while (p->rest.len && !str_eat(&p->rest, "]"));
        if (is_negated)
            negate(set);
    }
}

static const ByteSet *read_class(Parser *p)
{
    FOR_EACH (known, p->classes) {
        if (known.ignores_case == p->ignores_case &&
            str_eq(str_take(p->rest, known.source.len), known.source)) {
            p->rest = str_skip(p->rest, known.source.len);
            return known.set;
        }
    }
    Str source = p->rest;
    ByteSet *set = NEW(p->arena, ByteSet);
    read_new_class(p, set);
    source.len -= p->rest.len;
    PUSH(p->arena, p->classes,
         (KnownClass){.source = source, .ignores_case = p->ignores_case, .set = set});
    return set;
}

static inline bool is_repeat_mark(char c)
{
    return c == '?' || c == '*' || c == '+' || c == '{';
}

static inline bool ends_literal(char c)
{
    static const bool table[UINT8_MAX + 1] = {
        ['\0'] = true, [' '] = true, ['\\'] = true, ['('] = true, [')'] = true,
        ['['] = true,  ['|'] = true, ['.'] = true,  ['^'] = true, ['$'] = true,
        ['?'] = true,  ['*'] = true, ['+'] = true,  ['{'] = true};
    return table[(unsigned char)c];
}

// A letter may be there in the other case, so it counts as a space, which every text seems to have.
static uint16_t sign_slot(char c)
{
    return is_alpha(c) ? ' ' : (unsigned char)c;
}

// Its first byte may be one that was escaped. A space is a literal by itself, and so is in no
// trigram.
static void read_literal(Parser *p)
{
    const char *start = p->rest.ptr;
    size_t len = 1;
    while (start[0] != ' ' && !ends_literal(start[len]))
        len++;
    if (len > 1 && is_repeat_mark(start[len]))
        len--;
    p->rest = str_skip(p->rest, len);
    OutlineNode *node = add_node(p, NODE_LITERAL);
    node->ignores_case = p->ignores_case;
    node->literal = (Literal){.start = (uint16_t)(start - p->pattern), .len = (uint16_t)len};
    node->literal.first_slot = len >= 3 ? trigram_slot(start) : sign_slot(start[0]);
    node->literal.last_slot = len >= 3 ? trigram_slot(start + len - 3) : sign_slot(start[len - 1]);
}

static uint16_t read_count(Parser *p)
{
    size_t count = str_to_count(p->rest);
    p->is_unknown |= !is_digit(str_at(p->rest, 0)) || count >= UNBOUNDED;
    while (is_digit(str_at(p->rest, 0)))
        take_byte(p);
    return (uint16_t)count;
}

static void read_repeat(Parser *p, OutlineNode *node)
{
    char mark = take_byte(p);
    node->least = mark == '+';
    node->most = mark == '?' ? 1 : UNBOUNDED;
    if (mark == '{') {
        node->least = read_count(p);
        if (!str_eat(&p->rest, ","))
            node->most = node->least;
        else if (!str_starts(p->rest, "}"))
            node->most = read_count(p);
        p->is_unknown |= !str_eat(&p->rest, "}");
    }
    node->is_possessive = str_eat(&p->rest, "+");
    if (!node->is_possessive)
        str_eat(&p->rest, "?");
}

static void read_alternatives(Parser *p, NodeKind kind);

// Only one class, once, is known exactly enough to be negated.
static void read_negation(Parser *p, NodeKind kind)
{
    size_t first = p->nodes.len;
    size_t omissions = p->omissions;
    read_alternatives(p, NODE_GROUP);
    OutlineNode last = LAST(p->nodes);
    bool is_one_class = p->nodes.len == first + 3 && last.kind == NODE_CLASS && last.least == 1 &&
                        p->omissions == omissions;
    p->nodes.len = first;
    if (is_one_class)
        add_node(p, kind)->set = last.set;
    else
        p->omissions++;
}

// After its opening bracket.
static void read_group(Parser *p)
{
    if (str_eat(&p->rest, "?i)")) {
        p->ignores_case = true;
        return;
    }
    bool ignored_case = p->ignores_case;
    if (str_eat(&p->rest, "?:")) {
        read_alternatives(p, NODE_GROUP);
    } else if (str_eat(&p->rest, "?i:")) {
        p->ignores_case = true;
        read_alternatives(p, NODE_GROUP);
    } else if (str_eat(&p->rest, "?-i:")) {
        p->ignores_case = false;
        read_alternatives(p, NODE_GROUP);
    } else if (str_eat(&p->rest, "?=")) {
        read_alternatives(p, NODE_LOOKAHEAD);
    } else if (str_eat(&p->rest, "?<=")) {
        read_alternatives(p, NODE_LOOKBEHIND);
    } else if (str_eat(&p->rest, "?!")) {
        read_negation(p, NODE_NOT_BEFORE_CLASS);
    } else if (str_eat(&p->rest, "?<!")) {
        read_negation(p, NODE_NOT_AFTER_CLASS);
    } else if (str_eat(&p->rest, "*SKIP") || str_eat(&p->rest, "*F")) {
        p->omissions++;
    }
    p->is_unknown |= !str_eat(&p->rest, ")");
    p->ignores_case = ignored_case;
}

static void read_atom(Parser *p)
{
    char c = p->rest.ptr[0];
    if (str_eat(&p->rest, "(")) {
        read_group(p);
    } else if (str_eat(&p->rest, "^")) {
        add_node(p, NODE_TEXT_START);
    } else if (str_eat(&p->rest, "$")) {
        add_node(p, NODE_TEXT_END);
    } else if (str_eat(&p->rest, "\\b")) {
        add_node(p, NODE_WORD_BOUNDARY);
    } else if (str_eat(&p->rest, "\\B")) {
        p->omissions++;
    } else if (c == '[' || c == '.' || (c == '\\' && is_alnum(str_at(p->rest, 1)))) {
        const ByteSet *set = read_class(p);
        add_node(p, NODE_CLASS)->set = set;
    } else {
        str_eat(&p->rest, "\\");
        p->is_unknown |= is_repeat_mark(c) || !p->rest.len;
        if (!p->is_unknown)
            read_literal(p);
    }
}

static void read_sequence(Parser *p)
{
    size_t sequence = p->nodes.len;
    add_node(p, NODE_SEQUENCE);
    while (!p->is_unknown && p->rest.len && p->rest.ptr[0] != '|' && p->rest.ptr[0] != ')') {
        size_t atom = p->nodes.len;
        read_atom(p);
        if (is_repeat_mark(str_at(p->rest, 0)))
            read_repeat(p, atom < p->nodes.len ? &p->nodes.at[atom] : &(OutlineNode){0});
    }
    p->nodes.at[sequence].size = (uint16_t)(p->nodes.len - sequence);
}

static void read_alternatives(Parser *p, NodeKind kind)
{
    size_t group = p->nodes.len;
    add_node(p, kind);
    do
        read_sequence(p);
    while (str_eat(&p->rest, "|"));
    p->nodes.at[group].size = (uint16_t)(p->nodes.len - group);
}

Outline *outline_new(const char *pattern)
{
    enum { USUAL_BYTES_PER_NODE = 4 };
    Arena arena = {0};
    Outline *outline = NEW(&arena, Outline);
    Parser p = {.arena = &arena, .pattern = pattern, .rest = str(pattern)};
    p.is_unknown = p.rest.len > UINT16_MAX;
    p.nodes.cap = p.rest.len / USUAL_BYTES_PER_NODE;
    p.nodes.at = (OutlineNode *)arena_alloc_unzeroed(&arena, p.nodes.cap * sizeof(OutlineNode));
    read_alternatives(&p, NODE_GROUP);
    *outline = (Outline){.arena = arena, .pattern = pattern};
    if (!p.is_unknown && !p.rest.len && p.nodes.len <= UINT16_MAX)
        outline->root = p.nodes.at;
    return outline;
}

void outline_free(Outline *outline)
{
    if (!outline)
        return;
    Arena arena = outline->arena;
    arena_free(&arena);
}
