// Hashes the runs of five words in a text. The text is folded to lower case, its spaces are found
// 64 bytes at a time, each word is hashed, and a rolling hash over the words gives each run's.
#include "check/shingles.h"

#include "base/bytes.h"
#include "base/map.h"
#include "base/utf8.h"

enum { SHINGLE_WORDS = 5, BLOCK = 64, WINDOW = 32 * BLOCK, ROTATION = 13 };

// Outside ASCII, letters are lowered and spaces made plain, so that the rest can work on bytes.
static void add_folded(Buf *out, Str text)
{
    while (text.len) {
        size_t plain = ascii_prefix(text);
        buf_add(out, str_take(text, plain));
        text = str_skip(text, plain);
        for (Rune rune; str_at(text, 0) & 0x80 && utf8_next(&text, &rune);)
            buf_rune(out, rune_is_space(rune.code) ? ' ' : rune_lower(rune.code));
    }
    buf_char(out, ' ');
}

static uint64_t spaces_in(const char *block)
{
    uint64_t spaces = 0;
#ifdef HAS_BYTE_VECTORS
    for (size_t at = 0; at < BLOCK; at += sizeof(Bytes)) {
        Bytes bytes = bytes_at(block + at);
        spaces |= (uint64_t)mask_of((Bytes)(bytes - '\t' < 5) | (Bytes)(bytes == ' ')) << at;
    }
#else
    for (size_t at = 0; at < BLOCK; at++)
        spaces |= (uint64_t)is_space(block[at]) << at;
#endif
    return spaces;
}

static uint64_t hash_word(const char *word, size_t size)
{
    uint64_t hash = size;
    for (; size > sizeof hash; size -= sizeof hash, word += sizeof hash)
        hash = hash_mix(hash ^ word_lowered(word_at(word, sizeof hash)));
    hash = (hash * 0x9E3779B97F4A7C15U + word_lowered(word_at(word, size))) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 32;
}

// Lists the offsets of the spaces in the first `size` bytes, and returns the end of the list.
// It is never inlined: inside one more loop, GCC 12 takes half a minute to unroll list_bits().
__attribute__((noinline)) static uint16_t *list_spaces(const char *window, size_t size,
                                                       uint16_t *list)
{
    for (size_t at = 0; at < size; at += BLOCK)
        list = list_bits(spaces_in(window + at), at, list);
    return list;
}

// The text ends in spaces, and goes on for a block past `size`.
static size_t hash_words(const char *text, size_t size, uint64_t *hashes)
{
    uint16_t ends[WINDOW + LISTING_SLACK];
    size_t count = 0;
    size_t start = 0;
    for (size_t offset = 0; offset < size; offset += WINDOW) {
        const uint16_t *last = list_spaces(text + offset, MIN(size - offset, WINDOW), ends);
        for (const uint16_t *end = ends; end < last; start = offset + *end++ + 1) {
            hashes[count] = hash_word(text + start, offset + *end - start);
            count += offset + *end > start;
        }
    }
    return count;
}

static uint64_t rotate_left(uint64_t hash, unsigned bits)
{
    return hash << bits | hash >> (64 - bits);
}

// Each shingle takes the place of a word that is no longer needed.
static Shingles roll(uint64_t *words, size_t count, uint64_t highest)
{
    Shingles shingles = {.at = words};
    uint64_t hash = 0;
    size_t next = 0;
    for (; next < MIN(count, SHINGLE_WORDS); next++)
        hash = rotate_left(hash, ROTATION) ^ words[next];
    if (count)
        shingles.total = count - next + 1;
    for (size_t first = 0; first < shingles.total; first++, next++) {
        uint64_t leaving = rotate_left(words[first], ROTATION * SHINGLE_WORDS % 64);
        shingles.at[shingles.len] = hash;
        shingles.len += hash <= highest;
        if (next < count)
            hash = rotate_left(hash, ROTATION) ^ words[next] ^ leaving;
    }
    return shingles;
}

Shingles shingles_of(Arena *arena, Str first, Str second, uint64_t highest)
{
    Arena scratch = {0};
    Buf text = buf_new(&scratch);
    buf_reserve(&text, first.len + second.len + 4 * (size_t)BLOCK);
    add_folded(&text, first);
    add_folded(&text, second);
    size_t size = text.len;
    buf_repeat(&text, ' ', 2 * (size_t)BLOCK);
    uint64_t *words = (uint64_t *)arena_alloc_unzeroed(&scratch, (size / 2 + 2) * sizeof *words);
    size_t word_count = hash_words(text.ptr, size, words);

    Shingles shingles = roll(words, word_count, highest);
    size_t bytes = shingles.len * sizeof *shingles.at;
    shingles.at = memcpy(arena_alloc_unzeroed(arena, bytes), shingles.at, bytes);
    arena_free(&scratch);
    return shingles;
}
