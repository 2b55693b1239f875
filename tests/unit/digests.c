// SHA-256 and base64, against the standards' examples and against themselves.
#include "support.h"

#include "base/base64.h"
#include "base/sha256.h"

static Str random_bytes(Arena *arena, Random *random, size_t count)
{
    Buf bytes = buf_new(arena);
    while (bytes.len < count)
        buf_char(&bytes, (char)random_below(random, 256));
    return buf_str(&bytes);
}

static void digests_are_the_standard_s(void **state)
{
    Arena *arena = *state;
    Buf million = buf_new(arena);
    buf_repeat(&million, 'a', 1000000);
    assert_str(arena, sha256(arena, S("")),
               "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    assert_str(arena, sha256(arena, S("abc")),
               "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_str(arena, sha256(arena, buf_str(&million)),
               "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

// The expected digest, of the 200 digests end to end, is from Python's hashlib.
static void every_length_is_padded_right(void **state)
{
    Arena *arena = *state;
    Buf message = buf_new(arena);
    Sha256 all = sha256_start();
    for (size_t i = 0; i < 200; i++) {
        sha256_add(&all, sha256(arena, buf_str(&message)));
        buf_char(&message, (char)i);
    }
    assert_str(arena, sha256_hex(arena, &all),
               "7a38a844c9e159de39f0862ee2e28569a8250831150a3fbf0a59c001129b2fb2");
}

static void pieces_give_the_digest_of_the_whole(void **state)
{
    Arena *arena = *state;
    Random random = {1};
    for (size_t i = 0; i < 200; i++) {
        Str whole = random_bytes(arena, &random, random_below(&random, 600));
        Sha256 hash = sha256_start();
        for (Str rest = whole; rest.len;) {
            Str piece = str_take(rest, random_below(&random, 150));
            sha256_add(&hash, piece);
            rest = str_skip(rest, piece.len);
        }
        assert_true(str_eq(sha256_hex(arena, &hash), sha256(arena, whole)));
    }
}

static void the_processor_agrees_with_plain_code(void **state)
{
    enum { BLOCKS = 50 };
    Random random = {2};
    Str bytes = random_bytes(*state, &random, (size_t)BLOCKS * SHA256_BLOCK + 1);
    const uint8_t *unaligned = (const uint8_t *)bytes.ptr + 1;
    Sha256 fast = sha256_start();
    Sha256 plain = sha256_start();
    sha256_blocks(fast.state, unaligned, BLOCKS);
    sha256_blocks_portably(plain.state, unaligned, BLOCKS);
    assert_memory_equal(fast.state, plain.state, sizeof plain.state);
}

static void base64_is_padded_and_reads_back(void **state)
{
    Arena *arena = *state;
    assert_str(arena, to_base64(arena, S("foob")), "Zm9vYg==");
    assert_str(arena, to_base64(arena, S("fooba")), "Zm9vYmE=");
    assert_str(arena, to_base64(arena, S("\xFB\xFF\xFE")), "+//+");
    assert_str(arena, from_base64(arena, S("-_\n_-")), "\xFB\xFF\xFE");
    Random random = {3};
    for (size_t length = 0; length < 100; length++) {
        Str bytes = random_bytes(arena, &random, length);
        assert_true(str_eq(from_base64(arena, to_base64(arena, bytes)), bytes));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(digests_are_the_standard_s),          TEST(every_length_is_padded_right),
        TEST(pieces_give_the_digest_of_the_whole), TEST(the_processor_agrees_with_plain_code),
        TEST(base64_is_padded_and_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
