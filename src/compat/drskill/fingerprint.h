// drskill's fingerprints, by which an ack names the finding that it accepts. They are a stored
// format that both programs read, so none of these forms may change: see docs/state.md.
#pragma once

#include "base/str.h"

// What a fingerprint is made of.
typedef struct {
    Str check_id;
    Strs fields; // In any order
    Str extra;
    bool has_extra; // An empty one is not the same as none
} FingerprintInput;

// "sha256:" and the digest of the check id, the sorted fields and the extra, joined by "|".
Str drskill_fingerprint(Arena *arena, FingerprintInput input);

// The text that stands for a skill where only its description is judged.
Str drskill_description_text(Arena *arena, Str name, Str description);
// The text that stands for one fault in a file of a Claude Code plugin.
Str drskill_reason_text(Arena *arena, Str check_id, Str file_digest, Str reason);
// drskill writes a project's path below --root just as that was typed. Empty if there was none.
Str drskill_typed_path(Arena *arena, Str typed_root, Str relative_path);

// drskill's word lists are not ours, so its ack may cover more files, commands, tools or skills
// than our finding does. These give the fingerprints that such an ack would have.

// With these fields added.
Str drskill_wider_fingerprint(Arena *arena, FingerprintInput input, Strs more);
// With each subset of `spares` added; none if there are more than MAX_SPARE_ITEMS.
Strs drskill_subset_fingerprints(Arena *arena, FingerprintInput input, Strs spares);

enum { MAX_SPARE_ITEMS = 12 };
