// A file that is one letter away is offered in any case, but it is the one right answer only where
// the two cannot be members of a series.
#include "resolve/reference_correction.h"

#include "base/nearest.h"
#include "base/path.h"
#include "format/url.h"

// As "step1.md" and "step10.md" are, or "plan-a.md" and "plan-b.md", or "build.js" and "build.ts".
static bool may_be_siblings(Str a, Str b)
{
    size_t differences = 0;
    for (size_t i = 0; a.len == b.len && i < a.len; i++)
        differences += is_alnum(a.ptr[i]) && a.ptr[i] != b.ptr[i];
    return differences == 1 || str_any(a, DIGITS) || str_any(b, DIGITS);
}

void correct_to_bundled_file(Arena *arena, const Asset *skill, Reference *reference)
{
    Str target = reference->target;
    if (!skill->folder.len || str_starts(target, "../"))
        return;
    Strs paths = {0};
    FOR_EACH (file, skill->bundle)
        PUSH(arena, paths, path_below(file->path, skill->folder));
    const char *start = str_eat(&target, "./") ? "./" : "";
    Str meant = slip_of(target, paths);
    if (meant.len)
        reference->is_guess = may_be_siblings(path_name(target), path_name(meant));
    else if (reference->moved_to.len)
        meant = path_below(reference->moved_to, skill->folder);
    if (reference->kind == REFERENCE_LINK)
        meant = percent_encoded(arena, meant, "/");
    if (meant.len && !str_has(meant, " "))
        reference->correction = fmt(arena, "{}{}", start, meant);
}
