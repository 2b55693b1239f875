// Growing buffers, joining lists, and the formatter behind fmt() and PUT(), with its shell quoting.
#include "base/buf.h"

#include "base/system.h"
#include "base/utf8.h"

void buf_grow(Buf *buf, size_t extra)
{
    buf->cap = MAX(buf->len + extra, MAX(buf->cap * 2, 64));
    char *grown = arena_alloc_unzeroed(buf->arena, buf->cap);
    if (buf->ptr)
        memcpy(grown, buf->ptr, buf->len);
    buf->ptr = grown;
}

void buf_repeat(Buf *buf, char c, size_t count)
{
    buf_reserve(buf, count);
    memset(buf->ptr + buf->len, c, count);
    buf->len += count;
}

void buf_drop(Buf *buf, size_t count)
{
    buf->len -= count;
    if (count)
        memmove(buf->ptr, buf->ptr + count, buf->len);
}

void buf_hex(Buf *buf, uint64_t value, int digits)
{
    while (digits-- > 0)
        buf_char(buf, "0123456789abcdef"[(value >> (4 * digits)) & 15]);
}

Str strs_join(Arena *arena, Strs list, const char *separator)
{
    Buf out = buf_new(arena);
    FOR_EACH (item, list)
        PUT(&out, "{}{}", item_index ? separator : "", item);
    return buf_str(&out);
}

Str strs_sentence(Arena *arena, Strs list, size_t most)
{
    if (list.len < 2)
        return strs_join(arena, list, "");
    Str last = list.len > most ? fmt(arena, "{n} more", list.len - most) : LAST(list);
    list.len = MIN(list.len - 1, most);
    return fmt(arena, "{} and {}", strs_join(arena, list, ", "), last);
}

Str str_replace(Arena *arena, Str s, const char *from, Str to)
{
    if (!str_has(s, from))
        return s;
    Buf out = buf_new(arena);
    for (size_t at; (at = str_find(s, str(from))) != NOT_FOUND; s = str_skip(s, at + strlen(from)))
        PUT(&out, "{}{}", str_take(s, at), to);
    buf_add(&out, s);
    return buf_str(&out);
}

void buf_count(Buf *buf, size_t count)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = DIGITS[count % 10];
    while (count /= 10);
    buf_add(buf, (Str){digits + start, sizeof digits - start});
}

static void add_grouped_count(Buf *buf, size_t count)
{
    if (count >= 1000) {
        add_grouped_count(buf, count / 1000);
        buf_char(buf, ',');
        if (count % 1000 < 100)
            buf_char(buf, '0');
        if (count % 1000 < 10)
            buf_char(buf, '0');
    }
    buf_count(buf, count % 1000);
}

// $'…' spells out what a terminal must not be shown. A quote is spelled out too, so that a shell
// without this form still reads one inert word.
static void add_spelled_word(Buf *buf, Str word)
{
    buf_add(buf, S("$'"));
    for (size_t i = 0; i < word.len; i++) {
        unsigned char c = (unsigned char)word.ptr[i];
        if (c >= ' ' && c <= '~' && !is_one_of(c, "'\\"))
            buf_char(buf, (char)c);
        else
            PUT(buf, "\\{}{}{}", c / 64U, c / 8U % 8U, c % 8U);
    }
    buf_char(buf, '\'');
}

static void add_shell_word(Buf *buf, Str word)
{
    if (utf8_is_showable(word))
        PUT(buf, "'{}'", str_replace(buf->arena, word, "'", S("'\\''")));
    else
        add_spelled_word(buf, word);
}

Str sh_word(Arena *arena, Str word)
{
    if (str_all(word, ALNUM "_-./:@+,"))
        return word;
    return fmt(arena, "{Q}", word);
}

// Only between double quotes can a character be given by its number.
static void add_spelled_powershell_string(Buf *buf, Str text)
{
    buf_char(buf, '"');
    for (Rune rune; utf8_next(&text, &rune);) {
        if (rune.code >= ' ' && rune.code <= '~' && !is_one_of(rune.code, "\"`$"))
            buf_char(buf, (char)rune.code);
        else if (rune.code <= 0xFFFF)
            PUT(buf, "$([char]{})", (size_t)rune.code);
        else
            PUT(buf, "$([char]::ConvertFromUtf32({}))", (size_t)rune.code);
    }
    buf_char(buf, '"');
}

Str powershell_string(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    if (!utf8_is_showable(text)) {
        add_spelled_powershell_string(&out, text);
        return buf_str(&out);
    }
    buf_char(&out, '\'');
    for (Rune rune; utf8_next(&text, &rune);) {
        // PowerShell also ends a string at any of the four curly single quotes.
        if (rune.code == '\'' || (rune.code >= 0x2018 && rune.code <= 0x201B))
            buf_rune(&out, rune.code);
        buf_rune(&out, rune.code);
    }
    buf_char(&out, '\'');
    return buf_str(&out);
}

bool quotes_for_powershell(const Arena *arena)
{
    return arena->quoting == QUOTING_POWERSHELL || (ON_WINDOWS && arena->quoting == QUOTING_NATIVE);
}

// To PowerShell a comma makes a list, @NAME is a variable, and -a.b is two words.
static void add_powershell_word(Buf *buf, Str word)
{
    // A bare -- does not get through the .ps1 launcher of an npm package, and the word would then
    // be taken for an option.
    if (str_starts(word, "-") && str_ends(buf_str(buf), " -- ")) {
        buf->len -= strlen("-- ");
        buf_add(buf, S("'--' "));
    }
    if (str_all(word, ALNUM "_-./:@+") && !is_one_of(word.ptr[0], "-@"))
        buf_add(buf, word);
    else
        buf_add(buf, powershell_string(buf->arena, word));
}

static void add_argument(Buf *buf, const FmtArg *arg, char style)
{
    if (arg->is_count && style == 'n')
        add_grouped_count(buf, arg->count);
    else if (arg->is_count)
        buf_count(buf, arg->count);
    else if (style == 'Q')
        add_shell_word(buf, arg->text);
    else if (style == 'q' && quotes_for_powershell(buf->arena))
        add_powershell_word(buf, arg->text);
    else if (style == 'q')
        buf_add(buf, sh_word(buf->arena, arg->text));
    else
        buf_add(buf, arg->text);
}

// 0 unless `format` starts with one that takes an argument.
static inline size_t placeholder_length(Str format)
{
    if (format.ptr[0] != '{')
        return 0;
    if (str_at(format, 1) == '}')
        return 2;
    if (is_one_of(str_at(format, 1), "qQn") && str_at(format, 2) == '}')
        return 3;
    return 0;
}

void buf_format(Buf *buf, const FmtArg *args, size_t count)
{
    Str rest = args[0].text;
    size_t next = 1;
    size_t last_count = 0;
    while (rest.len) {
        size_t placeholder = placeholder_length(rest);
        if (placeholder && next < count) {
            if (args[next].is_count)
                last_count = args[next].count;
            add_argument(buf, &args[next++], rest.ptr[1]);
            rest = str_skip(rest, placeholder);
        } else if (str_eat(&rest, "{s}")) {
            if (last_count != 1)
                buf_char(buf, 's');
        } else {
            size_t literal = 1;
            while (literal < rest.len && rest.ptr[literal] != '{')
                literal++;
            buf_add(buf, str_take(rest, literal));
            rest = str_skip(rest, literal);
        }
    }
}

Str str_format(Arena *arena, const FmtArg *args, size_t count)
{
    // Most are short, and so take no more of the arena than they need.
    char draft[512];
    Buf out = {.arena = arena, .ptr = draft, .cap = sizeof draft};
    buf_format(&out, args, count);
    if (out.ptr != draft)
        return buf_str(&out);
    return out.len ? str_copy(arena, buf_str(&out)) : (Str){0};
}
