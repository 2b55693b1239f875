// `diff`: one list for each kind of difference.
#include "render/install_lists.h"

static Str version_text(Arena *arena, Str version, Str commit)
{
    if (!commit.len)
        return version.len ? version : S("no version");
    return version.len ? fmt(arena, "{} at {}", version, commit) : commit;
}

static Str harnesses_text(Arena *arena, Strs ids)
{
    return ids.len ? strs_join(arena, ids, ", ") : S("none");
}

static void write_diff(Page *page, const Result *result)
{
    const DiffResult *diff = result->diff;
    Arena *arena = page->out.arena;
    Strs versions = {0};
    Strs contents = {0};
    Strs harnesses = {0};
    FOR_EACH (d, diff->versions)
        PUSH(arena, versions,
             fmt(arena, "{}: {} here, {} there", d.skill,
                 version_text(arena, d.left_version, d.left_commit),
                 version_text(arena, d.right_version, d.right_commit)));
    FOR_EACH (d, diff->contents)
        PUSH(arena, contents,
             fmt(arena, "{}: {}", d.skill,
                 strs_sentence(arena, d.changed_files, install_list_limit(page))));
    FOR_EACH (d, diff->harnesses)
        PUSH(arena, harnesses,
             fmt(arena, "{}: {} here; {} there", d.skill, harnesses_text(arena, d.left),
                 harnesses_text(arena, d.right)));
    PARAGRAPH(page, DIM, 0, "{} against {}", diff->left, diff->right);
    install_write_list(page, "Only here", diff->only_in_left, PLAIN);
    install_write_list(page, "Only there", diff->only_in_right, PLAIN);
    install_write_list(page, "Other versions", versions, PLAIN);
    install_write_list(page, "Other files", contents, PLAIN);
    install_write_list(page, "Other agents", harnesses, PLAIN);
    PARAGRAPH(page, PLAIN, 0, "{}{n} identical skill{s}.",
              diff->has_differences ? "" : "No differences: ", diff->identical.len);
}

const View DIFF_VIEW = {.write = write_diff, .json = skillporter_diff};
