// Finds and decodes base64, and tells a blob from a digest or a URL. Decoding is lenient, as a
// model is: either alphabet, with or without padding, across lines.
#include "threat/encoded.h"

#include "base/base64.h"
#include "base/bytes.h"
#include "base/utf8.h"
#include "format/text.h"
#include "threat/sieve.h"

enum { SHORTEST_BLOB = 120, SHA512_DIGITS = 128, FEWEST_SYMBOLS = 8, LONGEST_URL_PREFIX = 2048 };
enum { WIDEST_MARGIN = 80, ONE_STRAY_IN = 8, MOST_HEAD_STRAYS = 2 };

static bool is_standard(char c)
{
    return is_alnum(c) || c == '+' || c == '/';
}

static inline bool is_base64(char c)
{
    static const bool table[256] = {
        ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['+'] = true,
        ['/'] = true,         ['-'] = true,         ['_'] = true};
    return table[(unsigned char)c];
}

// How many of the bytes that the text starts with are base64.
static size_t base64_length(Str text)
{
    size_t at = 0;
#ifdef HAS_BYTE_VECTORS
    for (; at + sizeof(Bytes) <= text.len; at += sizeof(Bytes)) {
        Bytes bytes = bytes_at(text.ptr + at);
        uint32_t others = ~mask_of((Bytes)(((bytes | 0x20) - 'a' < 26) | (bytes - '/' < 11) |
                                           (bytes == '+') | (bytes == '-') | (bytes == '_')));
        if ((uint16_t)others)
            return at + (size_t)__builtin_ctz(others);
    }
#endif
    while (at < text.len && is_base64(text.ptr[at]))
        at++;
    return at;
}

Span base64_run(Str text, size_t at)
{
    Span run = {.start = at, .end = at + base64_length(str_skip(text, at))};
    while (run.start && is_base64(text.ptr[run.start - 1]))
        run.start--;
    return run;
}

static bool is_readable(Rune rune)
{
    return rune.valid && (rune.code >= ' ' || is_space(rune.code));
}

// Encoded text has capitals all through it, and its first bytes read as text.
bool may_be_encoded(Arena *arena, Str run)
{
    if (run.len >= SHORTEST_BLOB)
        return true;
    size_t capitals = 0;
    for (size_t at = 0; at + sizeof(uint64_t) <= run.len; at += sizeof(uint64_t)) {
        uint64_t word = word_at(run.ptr + at, sizeof word);
        // The product's top byte is the sum of all eight.
        capitals += ((word ^ word_lowered(word)) >> 5) * (UINT64_MAX / 0xFF) >> 56;
    }
    if (capitals < run.len / 8)
        return false;
    Str head = from_base64(arena, str_take(run, SIEVE_RUN));
    Str rest = head;
    size_t strays = 0;
    for (Rune rune; strays <= MOST_HEAD_STRAYS && utf8_next(&rest, &rune);)
        strays += rune.code && !is_readable(rune);
    return strays <= MOST_HEAD_STRAYS || str_starts(head, "PK") || str_starts(head, "\x1F\x8B");
}

// Quotes, commas and the marks of comments may stand between two lines of one string.
Span base64_wrapped(Str text, Span run)
{
    for (size_t width = run.end - run.start, last = width; last >= SIEVE_RUN;) {
        Str rest = str_take(str_skip(text, run.end), WIDEST_MARGIN);
        size_t gap = str_span(rest, " \t\\\"',+");
        if (str_at(rest, gap++) != '\n')
            break;
        gap += str_span(str_skip(rest, gap), " \t>#\"'");
        Span next = base64_run(text, run.end + gap);
        last = next.end - next.start;
        // A word of the next sentence is not the end of it, and neither is a longer string.
        bool is_prose = str_at(text, next.end) == ' ' && last < SIEVE_RUN &&
                        is_alpha(str_at(text, next.end + 1)) && width % 4 == 0 && last % 4;
        if (!last || is_prose)
            break;
        width += last;
        run.end = next.end;
    }
    return run;
}

Str base64_decode(Arena *arena, Str encoded)
{
    Buf digits = buf_new(arena);
    buf_reserve(&digits, encoded.len);
    for (size_t i = 0; i < encoded.len; i++) {
        // The plus that joins two strings stands alone.
        bool joins = encoded.ptr[i] == '+' && is_one_of(str_at(encoded, i - 1), " \"'") &&
                     !is_base64(str_at(encoded, i + 1));
        if (!joins)
            buf_char(&digits, encoded.ptr[i]);
    }
    return from_base64(arena, buf_str(&digits));
}

// A few stray bytes must not keep the rest from being read.
Str decoded_text(Arena *arena, Str bytes)
{
    size_t allowed = bytes.len / ONE_STRAY_IN;
    size_t strays = 0;
    Buf text = buf_new(arena);
    for (Rune rune; strays <= allowed && utf8_next(&bytes, &rune);) {
        if (is_readable(rune))
            buf_rune(&text, rune.code);
        else if (rune.code || str_at(bytes, 0) < '\t')
            strays += rune.size;
    }
    if (strays > allowed)
        return S("");
    return text_normalize(arena, buf_str(&text));
}

bool is_picture(Str bytes)
{
    static const char *const signatures[] = {"\x89PNG\r\n", "\xFF\xD8\xFF", "GIF8", "RIFF", "wOF"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (str_starts(bytes, signatures[i]))
            return true;
    return false;
}

static size_t distinct_symbols(Str run)
{
    bool seen[128] = {0};
    size_t count = 0;
    for (size_t i = 0; i < run.len; i++) {
        count += !seen[run.ptr[i] & 127];
        seen[run.ptr[i] & 127] = true;
    }
    return count;
}

// What comes before the run in the same word.
static Str lead_in(Str text, size_t start)
{
    size_t from = start;
    while (from && start - from < LONGEST_URL_PREFIX &&
           !is_one_of(text.ptr[from - 1], " \t\n\"'`<>()"))
        from--;
    return str_skip(str_take(text, start + 2), from);
}

static bool is_blob(Str text, Span span)
{
    Str run = span_text(text, span);
    if (run.len < SHORTEST_BLOB || str_all(run, UPPER) || distinct_symbols(run) < FEWEST_SYMBOLS)
        return false;
    Str digits = run;
    str_eat(&digits, "0x");
    if (str_all(digits, HEX_DIGITS) && digits.len <= SHA512_DIGITS)
        return false;
    Str before = lead_in(text, span.start);
    return !str_has(before, "http://") && !str_has(before, "https://");
}

Span find_blob(Str text, Span span)
{
    for (size_t at = span.start; at + SHORTEST_BLOB <= span.end; at++) {
        Span stretch = {.start = at};
        while (at < span.end && is_standard(text.ptr[at]))
            at++;
        stretch.end = at;
        if (is_blob(text, stretch))
            return stretch;
    }
    return (Span){0};
}
