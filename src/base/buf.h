// Building text. fmt() and PUT() fill each placeholder from an argument whose type the compiler
// knows (Str, C string or count), so a format cannot misread its arguments.
//
//   {}   the argument as it is
//   {q}  quoted as one word of the user's shell
//   {Q}  always in quotes, and the same on every system: one word for sh, or a name in prose
//   {n}  a count with thousands separators
//   {s}  "s" unless the last count was 1; takes no argument
#pragma once

#include "base/str.h"

typedef struct {
    Arena *arena;
    char *ptr;
    size_t len, cap;
} Buf;

static inline Buf buf_new(Arena *arena)
{
    return (Buf){.arena = arena};
}

static inline Str buf_str(const Buf *buf)
{
    return (Str){buf->ptr, buf->len};
}

void buf_grow(Buf *buf, size_t extra);

static inline void buf_reserve(Buf *buf, size_t extra)
{
    if (!buf->ptr || extra > buf->cap - buf->len)
        buf_grow(buf, extra);
}

static inline void buf_add(Buf *buf, Str text)
{
    if (!text.len)
        return;
    buf_reserve(buf, text.len);
    memcpy(buf->ptr + buf->len, text.ptr, text.len);
    buf->len += text.len;
}

static inline void buf_char(Buf *buf, char c)
{
    buf_reserve(buf, 1);
    buf->ptr[buf->len++] = c;
}

void buf_count(Buf *buf, size_t count);
void buf_repeat(Buf *buf, char c, size_t count);
void buf_drop(Buf *buf, size_t count);              // From the front.
void buf_hex(Buf *buf, uint64_t value, int digits); // Lower case.

Str strs_join(Arena *arena, Strs list, const char *separator);
// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
Str strs_sentence(Arena *arena, Strs list, size_t most);
Str str_replace(Arena *arena, Str s, const char *from, Str to);

bool quotes_for_powershell(const Arena *arena);
// What {q} gives for sh, whatever the user's shell: for text that is hashed or parsed.
Str sh_word(Arena *arena, Str word);
// Always in quotes, so that it is also an expression.
Str powershell_string(Arena *arena, Str text);

typedef struct {
    Str text;
    size_t count;
    bool is_count;
} FmtArg;

static inline FmtArg fmt_str(Str text)
{
    return (FmtArg){.text = text};
}

static inline FmtArg fmt_c_string(const char *text)
{
    return (FmtArg){.text = str(text)};
}

static inline FmtArg fmt_count(size_t count)
{
    return (FmtArg){.count = count, .is_count = true};
}

// The first argument is the format.
void buf_format(Buf *buf, const FmtArg *args, size_t count);
Str str_format(Arena *arena, const FmtArg *args, size_t count);

#define FMT_1(x) \
    _Generic((x), Str : fmt_str, char * : fmt_c_string, const char * : fmt_c_string, default : fmt_count)(x)
#define FMT_2(x, ...) FMT_1(x), FMT_1(__VA_ARGS__)
#define FMT_3(x, ...) FMT_1(x), FMT_2(__VA_ARGS__)
#define FMT_4(x, ...) FMT_1(x), FMT_3(__VA_ARGS__)
#define FMT_5(x, ...) FMT_1(x), FMT_4(__VA_ARGS__)
#define FMT_6(x, ...) FMT_1(x), FMT_5(__VA_ARGS__)
#define FMT_7(x, ...) FMT_1(x), FMT_6(__VA_ARGS__)
#define FMT_PICK(a, b, c, d, e, f, g, chosen, ...) chosen
#define FMT_ARGS(...)                                                                           \
    (const FmtArg[]){                                                                           \
        FMT_PICK(__VA_ARGS__, FMT_7, FMT_6, FMT_5, FMT_4, FMT_3, FMT_2, FMT_1, )(__VA_ARGS__)}, \
        FMT_PICK(__VA_ARGS__, 7, 6, 5, 4, 3, 2, 1, )

#define PUT(buf, ...) buf_format(buf, FMT_ARGS(__VA_ARGS__))
#define fmt(arena, ...) str_format(arena, FMT_ARGS(__VA_ARGS__))
