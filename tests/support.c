// The arena of each C test, its data files and its seeded random numbers.
#include "support.h"

#include "base/map.h"

#include <stdlib.h>

int arena_setup(void **state)
{
    *state = calloc(1, sizeof(Arena));
    return *state == NULL;
}

int arena_teardown(void **state)
{
    arena_free(*state);
    free(*state);
    return 0;
}

Str test_data(Arena *arena, const char *name)
{
    FileContent file =
        file_read(arena, ON_DISK, path_join(arena, S(TEST_DATA), str(name)), SIZE_MAX);
    assert_false(failed(file.error));
    return file.bytes;
}

size_t random_below(Random *random, size_t bound)
{
    return hash_mix(++random->state * 0x9E3779B97F4A7C15U) % bound;
}

Str random_text(Arena *arena, Random *random, const char *pieces, size_t most)
{
    Strs choices = strs_split(arena, str(pieces), '|');
    Buf text = buf_new(arena);
    for (size_t count = random_below(random, most + 1); count > 0; count--)
        buf_add(&text, choices.at[random_below(random, choices.len)]);
    return buf_str(&text);
}
