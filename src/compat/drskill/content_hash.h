// What identifies a skill's text, as drskill computes it. Acks and approvals store these hashes.
#pragma once

#include "format/frontmatter.h"

// The text that identifies a skill whatever its line ends, key order and provenance keys.
Str document_normal_form(Arena *arena, const Document *document);
// "sha256:" and the digest of the normal form.
Str document_content_hash(Arena *arena, const Document *document);
