// Build step: turns a .tiktoken file ("<base64 token> <rank>" a line, in rank order) into the
// C tables that format/vocabulary.h declares.
#include "base/base64.h"
#include "base/file.h"
#include "base/utf8.h"
#include "base/write.h"
#include "format/vocabulary.h"

#include <stdio.h>

static void insert(uint64_t *slots, Str token, size_t rank)
{
    uint64_t hash = vocabulary_hash(token);
    size_t at = hash % VOCABULARY_SLOTS;
    while (slots[at])
        at = (at + 1) % VOCABULARY_SLOTS;
    slots[at] = vocabulary_tag(hash) + rank + 1;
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
    PUT(source, "{}U,{}", number, index % 32 == 31 ? "\n" : "");
}

static Str generate(Arena *arena, Str vocabulary)
{
    Buf source = buf_new(arena);
    uint64_t *slots = NEW_ARRAY(arena, uint64_t, VOCABULARY_SLOTS);
    CommonToken *common = NEW_ARRAY(arena, CommonToken, 1 << COMMON_BITS);
    uint32_t *pairs = NEW_ARRAY(arena, uint32_t, COUNT_OF(byte_pair_ranks));
    size_t rank = 0;
    FOR_EACH_FIELD (line, vocabulary, '\n') {
        Str token = from_base64(arena, str_cut(&line, ' '));
        if (!token.len || token.len > VOCABULARY_LONGEST || !str_eq(line, fmt(arena, "{}", rank)))
            return S("");
        insert(slots, token, rank);
        insert_common(common, token);
        if (token.len == 2)
            pairs[byte_pair_slot(token.ptr)] = (uint32_t)rank + 1;
        rank++;
    }
    PUT(&source, "#include \"format/vocabulary.h\"\nconst uint64_t vocabulary_slots[] = {\n");
    for (size_t i = 0; i < VOCABULARY_SLOTS; i++)
        put_item(&source, i, slots[i]);
    PUT(&source, "};\nconst uint32_t byte_pair_ranks[] = {\n");
    for (size_t i = 0; i < COUNT_OF(byte_pair_ranks); i++)
        put_item(&source, i, pairs[i]);
    PUT(&source, "};\nconst CommonToken common_tokens[] = {\n");
    for (size_t i = 0; i < 1 << COMMON_BITS; i++)
        PUT(&source, "{ {}, {} },\n", (size_t)common[i].head, (size_t)common[i].tail);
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
