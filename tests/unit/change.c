// The transaction, with the kinds of edit and the conflicts that no command can be made to show.
#include "change/transaction.h"
#include "support.h"

#include <sys/stat.h>

// A scratch folder with home/ and project/.
typedef struct {
    Arena *arena;
    Str top, project;
    Context context;
    Strs notices;
} Fixture;

static Str at(const Fixture *f, const char *path)
{
    return path_join(f->arena, f->project, str(path));
}

static void write_file(const Fixture *f, const char *path, const char *text)
{
    assert_false(failed(file_replace(f->arena, ON_DISK, at(f, path), str(text))));
}

static void assert_file(const Fixture *f, const char *path, const char *text)
{
    assert_str(f->arena, file_read(f->arena, ON_DISK, at(f, path), MIB).bytes, text);
}

static Fixture fixture_new(Arena *arena)
{
    Fixture f = {.arena = arena, .top = S("/tmp/loadout-test-")};
    assert_false(failed(make_unique_folder(arena, ON_DISK, &f.top)));
    f.top = file_real_path(arena, ON_DISK, f.top);
    f.project = path_join(arena, f.top, S("project"));
    f.context = (Context){.arena = arena, .home = path_join(arena, f.top, S("home")), .threads = 1};
    write_file(&f, "../home/.profile", "");
    write_file(&f, "notes.md", "old");
    write_file(&f, "skill/SKILL.md", "skill");
    return f;
}

static Edit rewrite(const Fixture *f, const char *path, const char *before, const char *after)
{
    return (Edit){.kind = EDIT_WRITE,
                  .path = at(f, path),
                  .expected = expect_file(f->arena, str(before)),
                  .bytes = str(after)};
}

static Str run_edits(Fixture *f, Edit *edits, size_t count)
{
    Edits list = {.at = edits, .len = count};
    return transaction_run(&f->context, (ChangeScope){.base = f->project}, list, &f->notices).cause;
}

static void every_kind_of_edit_is_made(void **state)
{
    SKIP_WITHOUT_LINKS();
    Fixture f = fixture_new(*state);
    write_file(&f, "run.sh", "echo");
    file_set_mode(ON_DISK, at(&f, "run.sh"), 0640);
    file_set_mode(ON_DISK, at(&f, "notes.md"), 0666);
    Edit edits[] = {
        edit_splice(f.arena, at(&f, "notes.md"), S("old"), (Span){.start = 0, .end = 1}, S("to")),
        {.kind = EDIT_SET_MODE,
         .path = at(&f, "run.sh"),
         .expected = expect_file(f.arena, S("echo")),
         .is_executable = true},
        edit_move(at(&f, "skill"), at(&f, "shared/deep/skill")),
        edit_link(at(&f, "skill"), S("shared/deep/skill")),
    };
    assert_str(f.arena, run_edits(&f, edits, COUNT_OF(edits)), "");
    assert_file(&f, "notes.md", "told");
    assert_int_equal(file_mode(ON_DISK, at(&f, "notes.md")) & 0777, 0666);
    assert_int_equal(file_mode(ON_DISK, at(&f, "run.sh")) & 0777, 0750);
    assert_true(file_is_link(ON_DISK, at(&f, "skill")));
    assert_file(&f, "skill/SKILL.md", "skill");
    assert_false(file_exists(ON_DISK, at(&f, ".loadout")));
    assert_int_equal(file_mode(ON_DISK, at(&f, "../home/.loadout/changes")) & 0777, S_IRWXU);
    remove_all(f.arena, ON_DISK, f.top);
}

static void one_stale_edit_stops_all(void **state)
{
    Fixture f = fixture_new(*state);
    Edit edits[] = {edit_remove(at(&f, "skill")), rewrite(&f, "notes.md", "older", "new")};
    assert_true(str_has(run_edits(&f, edits, COUNT_OF(edits)), "notes.md: it has changed"));
    assert_file(&f, "notes.md", "old");
    assert_file(&f, "skill/SKILL.md", "skill");
    Edit overwrite = edit_move(at(&f, "skill"), at(&f, "notes.md"));
    assert_true(str_has(run_edits(&f, &overwrite, 1), "something else is there"));
    assert_false(file_exists(ON_DISK, at(&f, ".loadout")));
    remove_all(f.arena, ON_DISK, f.top);
}

static void links_are_followed_only_within_the_project(void **state)
{
    SKIP_WITHOUT_LINKS();
    Fixture f = fixture_new(*state);
    write_file(&f, "../outside", "old");
    write_file(&f, ".git/config", "old");
    link_create(f.arena, ON_DISK, at(&f, "inner"), S("notes.md"));
    link_create(f.arena, ON_DISK, at(&f, "outer"), S("../outside"));
    link_create(f.arena, ON_DISK, at(&f, "gits"), S(".git/config"));
    Edit edit = rewrite(&f, "inner", "old", "new");
    assert_str(f.arena, run_edits(&f, &edit, 1), "");
    assert_file(&f, "notes.md", "new");
    assert_true(file_is_link(ON_DISK, at(&f, "inner")));
    edit = rewrite(&f, "outer", "old", "new");
    assert_true(str_has(run_edits(&f, &edit, 1), "leads out of the project"));
    edit = rewrite(&f, "gits", "old", "new");
    assert_true(str_has(run_edits(&f, &edit, 1), "inside a .git folder"));
    remove_all(f.arena, ON_DISK, f.top);
}

static void what_cannot_be_recorded_is_backed_up(void **state)
{
    Fixture f = fixture_new(*state);
    write_file(&f, "skill/.git/HEAD", "work");
    Edit edit = {.kind = EDIT_REMOVE,
                 .path = at(&f, "skill"),
                 .expected = expect_as_it_is(f.arena, ON_DISK, at(&f, "skill"))};
    assert_str(f.arena, run_edits(&f, &edit, 1), "");
    assert_file(&f, ".loadout/backups/skill/0001/.git/HEAD", "work");
    remove_all(f.arena, ON_DISK, f.top);
}

static void a_link_in_the_checkout_binds_a_path_from_home(void **state)
{
    SKIP_WITHOUT_LINKS();
    Fixture f = fixture_new(*state);
    write_file(&f, "../home/private", "old");
    link_create(f.arena, ON_DISK, at(&f, "../home/linked"), at(&f, "skill"));
    link_create(f.arena, ON_DISK, at(&f, "skill/notes.md"), S("../../home/private"));
    Edit edit = rewrite(&f, "../home/linked/notes.md", "old", "new");
    assert_true(str_has(run_edits(&f, &edit, 1), "leads out of the project"));
    assert_file(&f, "../home/private", "old");
    remove_all(f.arena, ON_DISK, f.top);
}

static void backups_from_home_stay_there(void **state)
{
    Fixture f = fixture_new(*state);
    Edit edit = edit_remove(at(&f, "../home/.profile"));
    assert_str(f.arena, run_edits(&f, &edit, 1), "");
    assert_file(&f, "../home/.loadout/backups/.profile/0001", "");
#ifndef _WIN32 // A mode there does not show who may enter.
    assert_int_equal(file_mode(ON_DISK, at(&f, "../home/.loadout/backups")) & 0777, S_IRWXU);
#endif
    assert_false(file_exists(ON_DISK, at(&f, ".loadout")));
    remove_all(f.arena, ON_DISK, f.top);
}

static void write_as_the_agent(void *state, const char *stage, size_t done, size_t total)
{
    (void)stage;
    if (done + 1 == total)
        write_file(state, "skill/SKILL.md", "the agent's");
}

static void a_write_during_the_transaction_is_kept(void **state)
{
    Fixture f = fixture_new(*state);
    f.context.progress = (Progress){.show = write_as_the_agent, .state = &f};
    Edit edits[] = {rewrite(&f, "notes.md", "old", "new"),
                    rewrite(&f, "skill/SKILL.md", "skill", "new")};
    assert_true(str_has(run_edits(&f, edits, COUNT_OF(edits)), "SKILL.md: it has changed"));
    assert_file(&f, "notes.md", "old");
    assert_file(&f, "skill/SKILL.md", "the agent's");
    remove_all(f.arena, ON_DISK, f.top);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_edit_is_made),
        TEST(one_stale_edit_stops_all),
        TEST(links_are_followed_only_within_the_project),
        TEST(what_cannot_be_recorded_is_backed_up),
        TEST(a_link_in_the_checkout_binds_a_path_from_home),
        TEST(backups_from_home_stay_there),
        TEST(a_write_during_the_transaction_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
