// The normal form is the frontmatter as PyYAML would write it, and then the body. A file whose
// frontmatter has no such form stands for itself.
#include "compat/drskill/content_hash.h"

#include "base/sha256.h"
#include "compat/drskill/canonical_yaml.h"

// The normal form is these two parts, end to end; the body is not copied just to be hashed.
static void normal_parts(Arena *arena, const Document *d, Str parts[2])
{
    parts[0] = S("");
    parts[1] = d->normalized;
    if (!d->fields || d->has_bom || d->is_utf16 || d->opening_tail.len || d->yaml.exotic)
        return;
    Value *kept = value_map(arena);
    FOR_EACH (member, d->fields->members)
        if (!str_in(member.key, "source ref tree_sha"))
            PUSH(arena, kept->members, member);
    Buf head = buf_new(arena);
    buf_reserve(&head, d->block.len + d->block.len / 4);
    if (!canonical_yaml(&head, kept))
        return;
    buf_add(&head, S("\n---\n"));
    parts[0] = buf_str(&head);
    parts[1] = d->body;
}

Str document_normal_form(Arena *arena, const Document *document)
{
    Str parts[2];
    normal_parts(arena, document, parts);
    return fmt(arena, "{}{}", parts[0], parts[1]);
}

Str document_content_hash(Arena *arena, const Document *document)
{
    Str parts[2];
    normal_parts(arena, document, parts);
    Sha256 hash = sha256_start();
    sha256_add(sha256_add(&hash, parts[0]), parts[1]);
    return fmt(arena, "sha256:{}", sha256_hex(arena, &hash));
}
