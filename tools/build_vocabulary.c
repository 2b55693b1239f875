// Build step: turns a .tiktoken file ("<base64 token> <rank>" a line, in rank order) into the
// C tables that format/vocabulary.h declares.
#include "base/base64.h"
#include "base/file.h"
#include "base/utf8.h"
#include "base/write.h"
#include "format/vocabulary.h"

#include <stdio.h>

static bool decode(Buf *bytes, Str base64)
{
    Str token = from_base64(bytes->arena, base64);
    buf_add(bytes, token);
    return token.len > 0 && token.len <= VOCABULARY_LONGEST;
}

static void insert(uint32_t *slots, Str token, size_t rank)
{
    uint64_t hash = vocabulary_hash(token);
    size_t at = hash % VOCABULARY_SLOTS;
    while (slots[at])
        at = (at + 1) % VOCABULARY_SLOTS;
    slots[at] = vocabulary_tag(hash) + (uint32_t)rank + 1;
}

// A lower rank is a commoner token, and so the first keeps a slot.
static void insert_common(CommonToken *common, Str token)
{
    char padded[LONGEST_COMMON + 1] = {0};
    if (token.len > LONGEST_COMMON || ascii_prefix(token) < token.len)
        return;
    CommonToken entry = common_token(memcpy(padded, token.ptr, token.len), token.len);
    if (!common[common_slot(entry)].tail)
        common[common_slot(entry)] = entry;
}

static void put_item(Buf *source, size_t index, size_t number)
{
    PUT(source, "{},{}", number, index % 32 == 31 ? "\n" : "");
}

static Str generate(Arena *arena, Str vocabulary)
{
    Buf bytes = buf_new(arena);
    Buf source = buf_new(arena);
    uint32_t *slots = NEW_ARRAY(arena, uint32_t, VOCABULARY_SLOTS);
    CommonToken *common = NEW_ARRAY(arena, CommonToken, 1 << COMMON_BITS);
    uint32_t *pairs = NEW_ARRAY(arena, uint32_t, COUNT_OF(byte_pair_ranks));
    size_t rank = 0;
    PUT(&source, "#include \"format/vocabulary.h\"\nconst uint32_t vocabulary_offsets[] = {0,\n");
    FOR_EACH_FIELD (line, vocabulary, '\n') {
        size_t start = bytes.len;
        if (!decode(&bytes, str_cut(&line, ' ')) || !str_eq(line, fmt(arena, "{}", rank)))
            return S("");
        Str token = str_skip(buf_str(&bytes), start);
        insert(slots, token, rank);
        insert_common(common, token);
        if (token.len == 2)
            pairs[byte_pair_slot(token.ptr)] = (uint32_t)rank + 1;
        put_item(&source, rank++, bytes.len);
    }
    PUT(&source, "};\nconst uint32_t vocabulary_slots[] = {\n");
    for (size_t i = 0; i < VOCABULARY_SLOTS; i++)
        put_item(&source, i, slots[i]);
    PUT(&source, "};\nconst uint32_t byte_pair_ranks[] = {\n");
    for (size_t i = 0; i < COUNT_OF(byte_pair_ranks); i++)
        put_item(&source, i, pairs[i]);
    PUT(&source, "};\nconst CommonToken common_tokens[] = {\n");
    for (size_t i = 0; i < 1 << COMMON_BITS; i++)
        PUT(&source, "{ {}, {} },\n", (size_t)common[i].head, (size_t)common[i].tail);
    PUT(&source, "};\nconst unsigned char vocabulary_bytes[] = {\n");
    for (size_t i = 0; i < bytes.len; i++)
        put_item(&source, i, (unsigned char)bytes.ptr[i]);
    PUT(&source, "};\n");
    return rank ? buf_str(&source) : S("");
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Str source = {0};
    if (argc == 3)
        source = generate(&arena, file_read(&arena, ON_DISK, str(argv[1]), SIZE_MAX).bytes);
    bool ok = source.len && !failed(file_create(&arena, ON_DISK, str(argv[2]), source, 0666));
    if (!ok)
        (void)fputs("usage: build_vocabulary VALID.tiktoken NEW.c\n", stderr);
    arena_free(&arena);
    return !ok;
}
