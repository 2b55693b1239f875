// The Windows back end: paths, links, rights, locks and open files.
#include "support.h"

#include "base/folder.h"
#include "base/system.h"
#include "base/windows/win32.h"
#include "change/transaction.h"

static Str scratch_folder(Arena *arena)
{
    Str top = S("Z:/tmp/loadout-windows-");
    assert_false(failed(make_unique_folder(arena, ON_DISK, &top)));
    return top;
}

static Str put_file(Arena *arena, Str folder, const char *name, const char *text)
{
    Str path = path_join(arena, folder, str(name));
    assert_false(failed(file_replace(arena, ON_DISK, path, str(text))));
    return path;
}

static void paths_have_drives_and_shares(void **state)
{
    Arena *arena = *state;
    const char *joins[][3] = {
        {"C:/a", "b\\c/..\\d", "C:/a/b/d"},
        {"C:/a", "d:\\x\\", "D:/x"},
        {"C:/a", "\\x", "C:/x"},
        {"C:/a", "../../..", "C:"},
        {"C:/a", "\\\\host\\share\\..\\..\\x", "//host/share/x"},
        {"//host/share/a", "/x", "//host/share/x"},
        {"/", "\\\\?\\C:\\x", "C:/x"},
        {"/", "\\\\?\\UNC\\host\\share\\x", "//host/share/x"},
    };
    for (size_t i = 0; i < COUNT_OF(joins); i++)
        assert_str(arena, path_join(arena, str(joins[i][0]), str(joins[i][1])), joins[i][2]);
    assert_true(path_is_root(path_parent(S("C:/a"))) && path_is_root(S("//host/share")));
    assert_false(path_is_root(S("C:/a")) || path_is_absolute(S("C:a")));
    assert_true(path_within(S("C:/Users/Dev/x"), S("C:/users/dev")));
    assert_str(arena, path_relative(arena, S("C:/x"), S("C:/a/b")), "../../x");
    assert_str(arena, path_relative(arena, S("D:/x"), S("C:/a")), "D:/x");
}

static void names_may_be_long_and_foreign(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    Str deep = top;
    while (deep.len < 1000)
        deep = path_join(arena, deep, S("папка-フォルダー-📁"));
    Str path = put_file(arena, deep, "é.md", "text");
    assert_str(arena, file_read(arena, ON_DISK, path, MIB).bytes, "text");
    assert_str(arena, folder_read(arena, ON_DISK, deep).children.at[0].name, "é.md");
    assert_false(failed(remove_all(arena, ON_DISK, top)) || file_exists(ON_DISK, top));
}

static void devices_streams_and_strangers_shares_are_not_touched(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    FOR_EACH_FIELD (name, S("nul|COM1.txt|a.|a |ab:stream|a?"), '|')
        assert_str(arena,
                   file_create(arena, ON_DISK, fmt(arena, "{}/{}", top, name), S("x"), 0666).cause,
                   "its name is not allowed on this system");
    assert_int_equal(folder_read(arena, ON_DISK, top).children.len, 0);
    NativePath native;
    assert_false(native_path(S("\\\\.\\pipe\\x"), &native));
    assert_false(native_path(S("\\\\files.invalid\\share\\x"), &native));
    SetEnvironmentVariableW(L"SKILLS", L"\\\\FILES.invalid\\share");
    assert_true(native_path(S("\\\\files.invalid\\share\\x"), &native));
    assert_str(arena, from_wide(arena, native.text, (size_t)lstrlenW(native.text)),
               "\\\\?\\UNC\\files.invalid\\share\\x");
    remove_all(arena, ON_DISK, top);
}

// The bytes are laid out as [MS-FSCC] 2.1.2.4 and 2.1.2.5 say.
static void reparse_points_are_read_and_written(void **state)
{
    Arena *arena = *state;
    Str junction = S("\3\0\0\xA0\x24\0\0\0\0\0\x10\0\x12\0\x08\0"
                     "\\\0?\0?\0\\\0C\0:\0\\\0x\0\0\0C\0:\0\\\0x\0\0\0");
    Str link = S("\x0C\0\0\xA0\x14\0\0\0\0\0\x08\0\0\0\x08\0\1\0\0\0.\0.\0\\\0x\0");
    assert_true(str_eq(junction_data(arena, S("C:/x")), junction));
    assert_str(arena, reparse_target(arena, junction), "C:/x");
    assert_str(arena, reparse_target(arena, link), "../x");
    assert_str(arena, reparse_target(arena, junction_data(arena, S("Volume{1}/"))), "");
    assert_str(arena, reparse_target(arena, junction_data(arena, S("Volume{1}/x"))),
               "//./Volume{1}/x");
    assert_str(arena, reparse_target(arena, str_take(link, 10)), "");
    // OneDrive's placeholder, and a program from the Store, are no links.
    assert_str(arena,
               reparse_target(arena, fmt(arena, "\x1A\x60{}\x90{}", S("\0"), str_skip(link, 4))),
               "");
    assert_str(arena,
               reparse_target(arena, fmt(arena, "\x1B{}\x80{}", S("\0\0"), str_skip(link, 4))), "");
}

static size_t count_readers(Arena *arena, Str path)
{
    enum { ROOM = 4096 };
    void *descriptor = arena_alloc(arena, 1, ROOM);
    DWORD size = 0;
    BOOL flag = FALSE;
    ACL *list = NULL;
    assert_true(
        GetFileSecurityW(to_wide(arena, path), DACL_SECURITY_INFORMATION, descriptor, ROOM, &size));
    assert_true(GetSecurityDescriptorDacl(descriptor, &flag, &list, &flag));
    size_t count = 0;
    ACCESS_ALLOWED_ACE *entry = NULL;
    for (DWORD i = 0; GetAce(list, i, (void **)&entry); i++)
        count += !IsWellKnownSid(&entry->SidStart, WinLocalSystemSid);
    return count;
}

static void a_private_file_has_one_reader(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    Str path = put_file(arena, top, "token", "public");
    assert_true(count_readers(arena, path) > 1);
    assert_false(failed(file_replace_private(arena, path, S("secret"))));
    assert_int_equal(count_readers(arena, path), 1);
    remove_all(arena, ON_DISK, top);
}

static void a_folder_has_one_lock(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    FolderLock lock = folder_lock(arena, ON_DISK, top);
    assert_false(failed(lock.error) || file_is_locked(ON_DISK, path_parent(top)));
    assert_true(file_is_locked(ON_DISK, str_replace(arena, top, "loadout", S("LOADOUT"))));
    folder_unlock(lock);
    assert_false(file_is_locked(ON_DISK, top));
    remove_all(arena, ON_DISK, top);
}

static Edit rewrite(Arena *arena, Str path)
{
    return (Edit){.kind = EDIT_WRITE,
                  .path = path,
                  .bytes = S("new"),
                  .expected = expect_file(arena, S("old"))};
}

static void an_open_file_stops_the_whole_transaction(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    Str project = path_join(arena, top, S("project"));
    Context context = {
        .arena = arena, .variables = (char *[]){NULL}, .home = top, .cwd = project, .threads = 1};
    Edit edits[] = {rewrite(arena, put_file(arena, project, "a", "old")),
                    rewrite(arena, put_file(arena, project, "b", "old"))};
    ChangeScope scope = {.base = project, .checkout = project};
    Strs notices = {0};
    HANDLE held =
        open_existing((ResolvedPath){.path = edits[1].path}, GENERIC_READ, FILE_SHARE_READ, 0);
    Error error = transaction_run(&context, scope, (Edits){.at = edits, .len = 2}, &notices);
    assert_true(str_starts(error.cause, "cannot change b: another program has it open"));
    assert_str(arena, file_read(arena, ON_DISK, edits[0].path, MIB).bytes, "old");
    assert_int_equal(folder_read(arena, ON_DISK, project).children.len, 2);
    CloseHandle(held);
    assert_false(
        failed(transaction_run(&context, scope, (Edits){.at = edits, .len = 2}, &notices)));

    held = open_existing((ResolvedPath){.path = edits[0].path}, GENERIC_READ, FILE_SHARE_READ, 0);
    assert_true(failed(transaction_undo(&context, scope, 1, &notices)));
    assert_str(arena, file_read(arena, ON_DISK, edits[1].path, MIB).bytes, "new");
    CloseHandle(held);
    assert_false(failed(transaction_undo(&context, scope, 1, &notices)));
    assert_str(arena, file_read(arena, ON_DISK, edits[1].path, MIB).bytes, "old");
    assert_int_equal(notices.len, 0);
    remove_all(arena, ON_DISK, top);
}

static void wide_text_is_read_up_to_its_fault(void **state)
{
    Arena *arena = *state;
    Str text;
    assert_true(charset_to_utf8(arena, S("\xFE\xFF\0a\xD8\x3D\xDC\xC1"), "UTF-16", &text));
    assert_str(arena, text, "a📁");
    assert_true(charset_to_utf8(arena, S("\xFF\xFE\0\0\xC1\xF4\1\0"), "UTF-32", &text));
    assert_str(arena, text, "📁");
    assert_false(charset_to_utf8(arena, S("a\0\x3D\xD8z\0"), "UTF-16LE", &text));
    assert_str(arena, text, "a");
    assert_false(charset_to_utf8(arena, S("a\0b"), "UTF-16LE", &text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(paths_have_drives_and_shares),
        TEST(names_may_be_long_and_foreign),
        TEST(devices_streams_and_strangers_shares_are_not_touched),
        TEST(reparse_points_are_read_and_written),
        TEST(a_private_file_has_one_reader),
        TEST(a_folder_has_one_lock),
        TEST(an_open_file_stops_the_whole_transaction),
        TEST(wide_text_is_read_up_to_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
