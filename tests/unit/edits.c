// An edit has three renderings: the overlay, the transaction and the shell command. On random trees
// and edits, all three must leave the same files, and an undo must bring back the old ones.
#include "support.h"

#include "base/process.h"
#include "change/history.h"
#include "change/transaction.h"
#include "model/edit_overlay.h"
#include "model/fix.h"

#define NAMES "a|b c|-d|$(e)|it's|é"
#define LINES "name: x\n|x\n|\n|say \"$HOME\" \\Q\r\n|a.*b|'\n"

typedef struct {
    Arena *arena;
    Random *random;
    Context context;
    Str top, project;
} Sandbox;

static Str random_path(const Sandbox *s)
{
    Strs names = strs_split(s->arena, S(NAMES), '|');
    Str path = s->project;
    for (size_t depth = 1 + random_below(s->random, 2); depth; depth--)
        path = path_join(s->arena, path, names.at[random_below(s->random, names.len)]);
    return path;
}

static Sandbox sandbox_new(Arena *arena, Random *random)
{
    static char *const variables[] = {NULL};
    Sandbox s = {.arena = arena, .random = random, .top = S("/tmp/loadout-edits-")};
    assert_false(failed(make_unique_folder(arena, ON_DISK, &s.top)));
    s.top = file_real_path(arena, ON_DISK, s.top);
    s.project = path_join(arena, s.top, S("project"));
    s.context = context_gather(arena, variables);
    s.context.cwd = s.project;
    s.context.home = path_join(arena, s.top, S("home"));
    assert_false(failed(make_folders(arena, ON_DISK, s.context.home)));
    for (int i = 0; i < 10; i++) {
        Str path = random_path(&s);
        if (!failed(make_folders(arena, ON_DISK, path_parent(path))))
            file_create(arena, ON_DISK, path, random_text(arena, random, LINES, 8), 0644);
    }
    return s;
}

static bool is_free(const Sandbox *s, Str path)
{
    return !file_mode(ON_DISK, path) && file_kind(ON_DISK, path_parent(path)) != FILE_REGULAR &&
           path.len > s->project.len;
}

static Edit random_splice(const Sandbox *s, Str path)
{
    Str bytes = file_read(s->arena, ON_DISK, path, MIB).bytes;
    size_t start = random_below(s->random, bytes.len + 1);
    Span span = {.start = start, .end = start + random_below(s->random, bytes.len - start + 1)};
    return edit_splice(s->arena, path, bytes, span, random_text(s->arena, s->random, LINES, 2));
}

static Edit random_edit(const Sandbox *s)
{
    for (;;) {
        Str path = random_path(s);
        Str other = random_path(s);
        FileKind kind = file_kind(ON_DISK, path);
        size_t choice = random_below(s->random, 6);
        if (choice <= 1 && kind == FILE_REGULAR)
            return random_splice(s, path);
        if (choice == 2 && kind != FILE_MISSING && is_free(s, other) && !path_within(other, path))
            return edit_move(path, other);
        if (choice == 3 && kind != FILE_MISSING)
            return edit_remove(path);
        if (choice == 4 && is_free(s, path) && link_support(path) == LINKS_SYMBOLIC)
            return edit_link(path, fmt(s->arena, "../{}", path_name(other)));
        if (choice == 5 && kind == FILE_REGULAR && HAS_EXECUTE_BITS)
            return (Edit){.kind = EDIT_SET_MODE,
                          .path = path,
                          .expected = expect_as_it_is(s->arena, ON_DISK, path),
                          .is_executable = true};
    }
}

static bool is_state(Str name)
{
    return str_is(name, ".loadout");
}

static const char *describe(const Sandbox *s, const Overlay *overlay)
{
    TreeOptions options = {.keeps_bytes = true, .omits = is_state};
    Tree tree = tree_read(s->arena, overlay, s->project, options);
    Buf out = buf_new(s->arena);
    FOR_EACH (file, tree.files)
        PUT(&out, "{} {} {Q}\n", file.path, file.is_executable ? "x" : "-", file.bytes);
    return str_c(s->arena, buf_str(&out));
}

#ifndef _WIN32
static void paste(const Sandbox *s, Str command)
{
    Str script = fmt(s->arena, "export HOME={q} PATH=/usr/bin:/bin; cd {q} && {}", s->context.home,
                     s->project, command);
    feed_program(&s->context, strs_split(s->arena, S("/bin/bash"), ' '), script, 60);
}
#endif

static void the_overlay_foretells_the_transaction(void **state)
{
    Random random = {41};
    for (int i = 0; i < 100; i++) {
        Sandbox s = sandbox_new(*state, &random);
        Edit edit = random_edit(&s);
        Edits edits = {.at = &edit, .len = 1};
        const char *before = describe(&s, ON_DISK);
        const char *foretold = describe(&s, context_with_edits(&s.context, edits)->overlay);
        assert_string_equal(describe(&s, ON_DISK), before);
        assert_str(
            s.arena,
            transaction_run(&s.context, (ChangeScope){.base = s.project}, edits, &(Strs){0}).cause,
            "");
        assert_string_equal(describe(&s, ON_DISK), foretold);
        remove_all(s.arena, ON_DISK, s.top);
    }
}

static const char *exact_hash(const Sandbox *s)
{
    return str_c(s->arena,
                 tree_read(s->arena, ON_DISK, s->project, (TreeOptions){.is_exact = true}).hash);
}

static Str take_back(const Sandbox *s, ChangeScope scope)
{
    size_t last = history_list(&s->context, scope.base, 1).at[0].number;
    return transaction_undo(&s->context, scope, last, &(Strs){0}).cause;
}

// The edits are made one at a time and taken back, and then made again as one transaction.
static void a_sequence_is_made_as_one_and_taken_back(void **state)
{
    enum { ROUNDS = 40, LENGTH = 5 };
    Random random = {43};
    size_t made = 0;
    for (int i = 0; i < ROUNDS; i++) {
        Sandbox s = sandbox_new(*state, &random);
        ChangeScope scope = {.base = s.project};
        const char *start = exact_hash(&s);
        Edits edits = {0};
        for (int tries = 0; tries < LENGTH; tries++) {
            Edit edit = random_edit(&s);
            edit.keeps_backup &= random_below(&random, 2);
            if (!failed(transaction_run(&s.context, scope, (Edits){&edit, 1, 1}, &(Strs){0})))
                PUSH(s.arena, edits, edit);
        }
        const char *end = describe(&s, ON_DISK);
        for (size_t count = edits.len; count; count--)
            assert_str(s.arena, take_back(&s, scope), "");
        assert_string_equal(exact_hash(&s), start);
        Error error = transaction_run(&s.context, scope, edits, &(Strs){0});
        if (failed(error)) {
            assert_true(str_has(error.cause, "another edit changes a folder above it"));
        } else {
            assert_string_equal(describe(&s, ON_DISK), end);
            assert_str(s.arena, take_back(&s, scope), "");
            made++;
        }
        assert_string_equal(exact_hash(&s), start);
        remove_all(s.arena, ON_DISK, s.top);
    }
    assert_true(made > ROUNDS / 2);
}

static void a_command_does_the_same_and_may_be_pasted_twice(void **state)
{
#ifdef _WIN32
    (void)state;
    skip(); // The commands are pasted into bash.
#else
    Random random = {42};
    size_t splices = 0;
    for (int i = 0; i < 100; i++) {
        Sandbox s = sandbox_new(*state, &random);
        Fix fix = fix_edit(&s.context, random_edit(&s));
        const char *foretold = describe(&s, context_with_edits(&s.context, fix.edits)->overlay);
        for (int pastes = 0; fix.command.len && pastes < 2; pastes++) {
            paste(&s, fix.command);
            assert_string_equal(describe(&s, ON_DISK), foretold);
        }
        splices += fix.command.len && fix.edits.at[0].kind == EDIT_SPLICE;
        remove_all(s.arena, ON_DISK, s.top);
    }
    assert_true(splices >= 10);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_overlay_foretells_the_transaction),
                                       TEST(a_sequence_is_made_as_one_and_taken_back),
                                       TEST(a_command_does_the_same_and_may_be_pasted_twice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
