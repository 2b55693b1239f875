// What the C tests share.
#pragma once

#include "base/file.h"
#include "base/path.h"
#include "base/write.h"
#include "format/json.h"

// cmocka.h needs these first.
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// A test whose state is a fresh arena.
#define TEST(function) cmocka_unit_test_setup_teardown(function, arena_setup, arena_teardown)
int arena_setup(void **state);
int arena_teardown(void **state);

#define assert_str(arena, actual, expected) assert_string_equal(str_c(arena, actual), expected)

// Wine cannot make symbolic links.
#define SKIP_WITHOUT_LINKS() (link_support(S("/tmp")) == LINKS_SYMBOLIC ? (void)0 : skip())

// A file from tests/data.
Str test_data(Arena *arena, const char *name);

// A seeded generator, so that a failing property fails the same way every time.
typedef struct {
    uint64_t state;
} Random;

size_t random_below(Random *random, size_t bound);
// Up to `most` of the '|'-separated pieces, end to end.
Str random_text(Arena *arena, Random *random, const char *pieces, size_t most);
