// Builds drskill's fingerprints from strings. Nothing here knows what a finding is.
#include "compat/drskill/fingerprint.h"

#include "base/buf.h"
#include "base/sha256.h"

Str drskill_wider_fingerprint(Arena *arena, FingerprintInput input, Strs more)
{
    Strs fields = {0};
    FOR_EACH (field, input.fields)
        PUSH(arena, fields, field);
    FOR_EACH (field, more)
        PUSH(arena, fields, field);
    SORT(fields, str_compare);
    Sha256 hash = sha256_start();
    sha256_add(&hash, input.check_id);
    FOR_EACH (field, fields)
        sha256_add(sha256_add(&hash, S("|")), field);
    if (input.has_extra)
        sha256_add(sha256_add(&hash, S("|")), input.extra);
    return fmt(arena, "sha256:{}", sha256_hex(arena, &hash));
}

Str drskill_fingerprint(Arena *arena, FingerprintInput input)
{
    return drskill_wider_fingerprint(arena, input, (Strs){0});
}

Strs drskill_subset_fingerprints(Arena *arena, FingerprintInput input, Strs spares)
{
    Strs fingerprints = {0};
    if (spares.len > MAX_SPARE_ITEMS)
        return fingerprints;
    for (unsigned subset = 1; subset < 1U << spares.len; subset++) {
        Arena scratch = {0};
        Strs chosen = {0};
        FOR_EACH (spare, spares)
            if (subset >> spare_index & 1)
                PUSH(&scratch, chosen, spare);
        Str fingerprint = str_copy(arena, drskill_wider_fingerprint(&scratch, input, chosen));
        PUSH(arena, fingerprints, fingerprint);
        arena_free(&scratch);
    }
    return fingerprints;
}

Str drskill_description_text(Arena *arena, Str name, Str description)
{
    return fmt(arena, "{}\n{}", name, description);
}

Str drskill_reason_text(Arena *arena, Str check_id, Str file_digest, Str reason)
{
    return fmt(arena, "{}|{}|{}", check_id, file_digest, reason);
}

Str drskill_typed_path(Arena *arena, Str typed_root, Str relative_path)
{
    str_eat(&typed_root, "./");
    str_eat_end(&typed_root, "/");
    if (!typed_root.len)
        return S("");
    return fmt(arena, "{}/{}", typed_root, relative_path);
}
