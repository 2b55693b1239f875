// This file exists only so that content hashes, and with them committed acks, match drskill's,
// which hashes frontmatter as PyYAML prints it: block style, sorted keys, folded near column 80.
// Every quirk here is part of a stored format. docs/state.md describes it.
#include "compat/drskill/canonical_yaml.h"

#include "base/map.h"
#include "base/utf8.h"
#include "format/yaml_scalar.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FOLD_COLUMN = 80, LONGEST_KEY = 122 };

typedef struct {
    Buf *out;
    size_t line_start;
    bool failed;
} Writer;

// Scalars other than strings

static Str integer_text(Writer *w, Str text)
{
    text = str_replace(w->out->arena, text, "_", S(""));
    bool negative = str_eat(&text, "-");
    str_eat(&text, "+");
    unsigned base = 10;
    if (str_eat(&text, "0b"))
        base = 2;
    else if (str_eat(&text, "0x"))
        base = 16;
    else if (str_eat(&text, "0"))
        base = 8;
    if (base == 10 && !str_has(text, ":"))
        return fmt(w->out->arena, "{}{}", negative ? "-" : "", text);
    size_t total = 0;
    FOR_EACH_FIELD (part, text, ':') {
        size_t value = 0;
        for (size_t i = 0; i < part.len; i++)
            w->failed |= __builtin_mul_overflow(value, base, &value) ||
                         __builtin_add_overflow(value, (unsigned)hex_value(part.ptr[i]), &value);
        w->failed |= __builtin_mul_overflow(total, 60, &total) ||
                     __builtin_add_overflow(total, value, &total);
    }
    return fmt(w->out->arena, "{}{}", negative && total ? "-" : "", total);
}

// The fewest digits that read back as `number`, laid out as Python does, always with a dot.
static Str shortest_float(Arena *arena, double number)
{
    char text[48];
    int decimals = 0;
    do
        (void)snprintf(text, sizeof text, "%.*e", decimals, number);
    while (strtod(text, NULL) != number && ++decimals < 17);
    int exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    if (exponent >= -4 && exponent < 16)
        (void)snprintf(text, sizeof text, "%.*f", MAX(decimals - exponent, 1), number);
    return str_replace(arena, str_copy(arena, str(text)), "e", decimals ? S("e") : S(".0e"));
}

static Str float_text(Arena *arena, Str text)
{
    text = str_lower(arena, str_replace(arena, text, "_", S("")));
    const char *sign = str_eat(&text, "-") ? "-" : "";
    str_eat(&text, "+");
    if (str_in(text, ".nan .inf"))
        return fmt(arena, "{}{}", sign, text);
    double number = 0;
    FOR_EACH_FIELD (part, text, ':')
        number = number * 60 + strtod(str_c(arena, part), NULL);
    return fmt(arena, "{}{}", sign, isinf(number) ? S(".inf") : shortest_float(arena, number));
}

static void put_padded(Buf *out, char before, unsigned number)
{
    if (before)
        buf_char(out, before);
    PUT(out, "{}{}", number / 10, number % 10);
}

static Str date_text(Arena *arena, Str text)
{
    YamlDate d;
    yaml_scalar_date(text, &d);
    Buf out = buf_new(arena);
    buf_add(&out, str_take(text, 4));
    put_padded(&out, '-', d.month);
    put_padded(&out, '-', d.day);
    if (!d.has_time)
        return buf_str(&out);
    put_padded(&out, ' ', d.hour);
    put_padded(&out, ':', d.minute);
    put_padded(&out, ':', d.second);
    Str microseconds = str_take(fmt(arena, "{}000000", d.fraction), 6);
    if (!str_all(microseconds, "0"))
        PUT(&out, ".{}", microseconds);
    if (d.zone_sign) {
        put_padded(&out, (char)(d.zone_hour + d.zone_minute ? d.zone_sign : '+'), d.zone_hour);
        put_padded(&out, ':', d.zone_minute);
    }
    return buf_str(&out);
}

static Str typed_text(Writer *w, const Value *value)
{
    switch (value->kind) {
    case VALUE_BOOL:
        return value_is_true(value) ? S("true") : S("false");
    case VALUE_INTEGER:
        return integer_text(w, value->text);
    case VALUE_FLOAT:
        return float_text(w->out->arena, value->text);
    case VALUE_DATE:
        return date_text(w->out->arena, value->text);
    case VALUE_LIST:
        return S("[]");
    case VALUE_MAP:
        return S("{}");
    default:
        return S("null");
    }
}

// Strings. An indent of 0 marks a key, which is never folded.

static size_t column(const Writer *w)
{
    return w->out->len - w->line_start;
}

static void new_line(Writer *w, size_t indent)
{
    buf_char(w->out, '\n');
    w->line_start = w->out->len;
    buf_repeat(w->out, ' ', indent);
}

static bool needs_double_quotes(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '\n' && (text.ptr[i] < ' ' || text.ptr[i] > '~'))
            return true;
    return str_has(text, " \n") || str_has(text, "\n ");
}

static bool needs_single_quotes(Str text)
{
    char first = str_at(text, 0);
    return yaml_scalar_kind(text) != VALUE_STRING || str_in(text, "= <<") ||
           is_one_of(first, " #,[]{}&*!|>'\"%@`") || str_starts(text, "---") ||
           str_starts(text, "...") ||
           (is_one_of(first, "-?") && (text.len == 1 || text.ptr[1] == ' ')) ||
           str_has(text, "\n") || str_has(text, ": ") || str_has(text, " #") ||
           str_ends(text, " ") || str_ends(text, ":");
}

static void write_folded(Writer *w, Str text, size_t indent, bool quoted)
{
    for (size_t i = 0; i < text.len; i++) {
        size_t word = i;
        while (i + 1 < text.len && text.ptr[i] > '\'')
            i++;
        buf_add(w->out, (Str){text.ptr + word, i - word});
        char c = text.ptr[i];
        bool lone_space = c == ' ' && i > 0 && i + 1 < text.len && text.ptr[i - 1] != ' ' &&
                          text.ptr[i + 1] != ' ';
        if (!lone_space || !indent || column(w) <= FOLD_COLUMN)
            buf_repeat(w->out, c, c == '\'' && quoted ? 2 : 1);
        else
            new_line(w, indent);
        if (c == '\n' && str_at(text, i + 1) != '\n')
            new_line(w, indent);
    }
}

static void write_escape(Buf *out, int32_t code)
{
    static const int32_t codes[] = {0,  7,   8,    9,    10,   11,     12,    13,
                                    27, '"', '\\', 0x85, 0xA0, 0x2028, 0x2029};
    buf_char(out, '\\');
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (codes[i] == code) {
            buf_char(out, "0abtnvfre\"\\N_LP"[i]);
            return;
        }
    }
    int digits = 2;
    if (code > 0xFFFF)
        digits = 8;
    else if (code > 0xFF)
        digits = 4;
    buf_char(out, "xuU"[digits / 4]);
    while (digits--)
        buf_char(out, "0123456789ABCDEF"[(code >> (4 * digits)) & 15]);
}

static void break_double_quoted(Writer *w, size_t indent, char next)
{
    buf_char(w->out, '\\');
    new_line(w, indent);
    if (next == ' ')
        buf_char(w->out, '\\');
}

static void write_double_quoted(Writer *w, Str text, size_t indent)
{
    bool after_escape = false;
    size_t length = text.len;
    for (Rune rune; utf8_next(&text, &rune);) {
        bool may_break = indent && text.len && text.len + rune.size < length;
        bool escaped = rune.code < ' ' || rune.code > '~' || is_one_of(rune.code, "\"\\");
        if (escaped) {
            write_escape(w->out, rune.code);
            if (may_break && column(w) > FOLD_COLUMN + 1)
                break_double_quoted(w, indent, text.ptr[0]);
        } else {
            if (may_break && (rune.code == ' ' || after_escape) && column(w) > FOLD_COLUMN)
                break_double_quoted(w, indent, (char)rune.code);
            buf_char(w->out, (char)rune.code);
        }
        after_escape = escaped;
    }
}

static void write_scalar(Writer *w, const Value *value, size_t indent)
{
    if (value->kind != VALUE_STRING) {
        buf_add(w->out, typed_text(w, value));
        return;
    }
    Str text = value->text;
    if (needs_double_quotes(text)) {
        buf_char(w->out, '"');
        write_double_quoted(w, text, indent);
        buf_char(w->out, '"');
    } else if (needs_single_quotes(text)) {
        buf_char(w->out, '\'');
        write_folded(w, text, indent, true);
        buf_char(w->out, '\'');
    } else {
        write_folded(w, text, indent, false);
    }
}

// Maps and lists

typedef struct {
    Value key;
    const Value *value;
    bool is_number; // To Python, true is the number 1
    double number;
} Pair;

typedef VEC(Pair *) Pairs;

static int by_key(const void *left, const void *right)
{
    const Pair *a = *(Pair *const *)left;
    const Pair *b = *(Pair *const *)right;
    return a->is_number ? ORDER(a->number, b->number) : str_cmp(a->key.text, b->key.text);
}

// Keys that Python takes for equal share an identity: 1, 1.0 and true.
static Str identify(Writer *w, Pair *pair)
{
    Arena *arena = w->out->arena;
    ValueKind kind = pair->key.kind;
    Str text = kind == VALUE_STRING ? pair->key.text : typed_text(w, &pair->key);
    pair->is_number = kind == VALUE_BOOL || kind == VALUE_INTEGER || kind == VALUE_FLOAT;
    if (!pair->is_number)
        return fmt(arena, "{}:{}", (size_t)kind, text);
    if (kind == VALUE_BOOL)
        text = value_is_true(&pair->key) ? S("1") : S("0");
    str_eat_end(&text, ".0");
    pair->number = strtod(str_c(arena, text), NULL);
    return text;
}

static Pairs pairs_in_order(Writer *w, const Value *map)
{
    Arena *arena = w->out->arena;
    Pairs pairs = {0};
    Map seen = {0};
    Pair first = {0};
    bool comparable = true;
    FOR_EACH (member, map->members) {
        ValueKind kind = member.key_is_unquoted ? yaml_scalar_kind(member.key) : VALUE_STRING;
        Pair pair = {.key = {.kind = kind, .text = member.key}};
        w->failed |=
            !member.key.len || utf8_length(member.key) > LONGEST_KEY || str_has(member.key, "\n");
        Pair *kept = OBTAIN(arena, &seen, identify(w, &pair), Pair);
        if (!kept->value) {
            *kept = pair;
            PUSH(arena, pairs, kept);
        }
        kept->value = member.value;
        if (!member_index)
            first = pair;
        comparable &= first.is_number ? pair.is_number : first.key.kind == kind;
    }
    if (comparable)
        SORT(pairs, by_key);
    return pairs;
}

// The writer stands where the value's first character goes.
static void write_block(Writer *w, const Value *value, size_t indent)
{
    if (!value->items.len && !value->members.len)
        write_scalar(w, value, indent);
    FOR_EACH (item, value->items) {
        if (item_index)
            new_line(w, indent);
        buf_add(w->out, S("- "));
        write_block(w, item, indent + 2);
    }
    Pairs pairs = pairs_in_order(w, value);
    FOR_EACH (pair, pairs) {
        if (pair_index)
            new_line(w, indent);
        write_scalar(w, &pair->key, 0);
        buf_char(w->out, ':');
        size_t inner = pair->value->items.len ? indent : indent + 2;
        if (pair->value->items.len || pair->value->members.len)
            new_line(w, inner);
        else
            buf_char(w->out, ' ');
        write_block(w, pair->value, inner);
    }
}

bool canonical_yaml(Buf *out, const Value *map)
{
    Writer writer = {.out = out, .line_start = out->len};
    write_block(&writer, map, 0);
    buf_char(out, '\n');
    return !writer.failed;
}
