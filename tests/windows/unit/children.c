// Starting and ending programs on Windows. As a child, this one does what its first argument says.
#include "support.h"

#include "base/console.h"
#include "base/process.h"
#include "base/windows/win32.h"

enum { TIME_LIMIT_MS = 60000 };

static Str own_path(Arena *arena)
{
    NativePath own;
    DWORD length = GetModuleFileNameW(NULL, own.text, COUNT_OF(own.text));
    return path_join(arena, S("/"), from_wide(arena, own.text, length));
}

static Launch launch_of(Arena *arena, Str program, const char *task)
{
    Launch launch = {0};
    PUSH(arena, launch.arguments, program);
    PUSH(arena, launch.arguments, str(task));
    return launch;
}

static Str output_of(Arena *arena, Launch launch)
{
    Process child = process_start(arena, launch);
    int64_t deadline = clock_ms() + TIME_LIMIT_MS;
    assert_str(arena, child.error.cause, "");
    while (process_listen(&child, deadline))
        continue;
    assert_int_equal(process_end(&child, deadline), 0);
    return buf_str(&child.stdout_text);
}

static void expect_arguments_back(Arena *arena, Str program, const char *pieces, int count)
{
    Random random = {7};
    Launch launch = launch_of(arena, program, "arguments");
    Buf expected = buf_new(arena);
    for (int i = 0; i < count; i++) {
        PUSH(arena, launch.arguments, random_text(arena, &random, pieces, 5));
        PUT(&expected, "<{}>", LAST(launch.arguments));
    }
    assert_str(arena, output_of(arena, launch), str_c(arena, buf_str(&expected)));
}

static void a_program_gets_its_arguments_whole(void **state)
{
    expect_arguments_back(*state, own_path(*state), "a|\"|\\| |\t|\n|&|%PATH%|^|é|📁|*", 500);
}

static Str scratch_folder(Arena *arena)
{
    Str top = S("Z:/tmp/loadout children ");
    assert_false(failed(make_unique_folder(arena, ON_DISK, &top)));
    return top;
}

static void a_batch_file_gets_its_arguments_whole(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    Str text = fmt(arena, "@\"{}\" %*\r\n", windows_spelling(arena, own_path(arena)));
    file_replace(arena, ON_DISK, path_join(arena, top, S("tool.cmd")), text);
    Str batch =
        find_program(arena, fmt(arena, "C:\\none;\"{}\"", windows_spelling(arena, top)), S("tool"));
    expect_arguments_back(arena, batch, "a|é|\\| |&|>|<|(|)|!|=|,|;|\"", 100);
    assert_true(failed(process_start(arena, launch_of(arena, batch, "a\nb")).error));
    remove_all(arena, ON_DISK, top);
}

// Wine's cmd.exe reads these otherwise than that of Windows, so only the line is checked.
static void quotes_and_percent_signs_are_escaped_for_a_batch_file(void **state)
{
    Arena *arena = *state;
    Str program;
    Str line;
    assert_true(
        command_line(arena, launch_of(arena, S("C:/a.CMD"), "\"&%A%").arguments, &program, &line));
    assert_str(arena, line,
               "cmd.exe /e:on /v:off /d /s /c \"C:\\a.CMD \"\"\"&%%cd:~,%A%%cd:~,%\"\"");
    assert_false(
        command_line(arena, launch_of(arena, S("C:/a.cmd."), "x").arguments, &program, &line));
}

static void no_program_is_taken_from_the_current_folder(void **state)
{
    Arena *arena = *state;
    Str top = scratch_folder(arena);
    file_replace(arena, ON_DISK, path_join(arena, top, S("git.exe")), S(""));
    assert_true(SetCurrentDirectoryW(to_wide(arena, top)));
    assert_str(arena, find_program(arena, S(";.;Z:.;C:\\none"), S("git")), "");
    assert_true(find_program(arena, top, S("git")).len);
    SetCurrentDirectoryW(L"C:\\");
    remove_all(arena, ON_DISK, top);
}

static void a_full_pipe_blocks_neither_side(void **state)
{
    Arena *arena = *state;
    Str sent = random_text(arena, &(Random){3}, "\r\n|\n|\x1a|text", MIB);
    Str rest = sent;
    Process child = process_start(arena, launch_of(arena, own_path(arena), "echo"));
    int64_t deadline = clock_ms() + TIME_LIMIT_MS;
    assert_true(sent.len > MIB / 4 && process_send(&child, &rest, deadline));
    while (child.stdout_text.len < sent.len && process_listen(&child, deadline))
        continue;
    assert_true(str_eq(buf_str(&child.stdout_text), sent));
    assert_int_equal(process_end(&child, deadline), 0);
}

static void a_timeout_ends_the_whole_tree(void **state)
{
    Arena *arena = *state;
    Process child = process_start(arena, launch_of(arena, own_path(arena), "parent"));
    assert_true(process_listen(&child, clock_ms() + TIME_LIMIT_MS));
    HANDLE grandchild =
        OpenProcess(SYNCHRONIZE, FALSE, (DWORD)str_to_count(buf_str(&child.stdout_text)));
    assert_int_equal(WaitForSingleObject(grandchild, 0), WAIT_TIMEOUT);
    assert_int_equal(process_end(&child, 0), -1);
    assert_int_equal(WaitForSingleObject(grandchild, TIME_LIMIT_MS), WAIT_OBJECT_0);
}

static int act_as_child(Arena *arena, Strs arguments)
{
    Str task = arguments.at[0];
    for (size_t i = 1; i < arguments.len; i++)
        print_text(stdout, fmt(arena, "<{}>", arguments.at[i]));
    for (Buf input = buf_new(arena); str_is(task, "echo") && input_read(&input); input.len = 0)
        print_text(stdout, buf_str(&input));
    if (str_is(task, "parent")) {
        PROCESS_INFORMATION child;
        CreateProcessW(to_wide(arena, own_path(arena)), to_wide(arena, S("child wait")), NULL, NULL,
                       FALSE, DETACHED_PROCESS, NULL, NULL,
                       &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &child);
        print_text(stdout, fmt(arena, "{}", child.dwProcessId));
    }
    if (str_in(task, "parent wait"))
        sleep_ms((int64_t)2 * TIME_LIMIT_MS);
    return 0;
}

int main(int argc, char **argv, char **variables)
{
    Arena arena = {0};
    if (argc > 1)
        return act_as_child(&arena, program_start(&arena, argc, argv, variables).arguments);
    const struct CMUnitTest tests[] = {
        TEST(a_program_gets_its_arguments_whole),
        TEST(a_batch_file_gets_its_arguments_whole),
        TEST(quotes_and_percent_signs_are_escaped_for_a_batch_file),
        TEST(no_program_is_taken_from_the_current_folder),
        TEST(a_full_pipe_blocks_neither_side),
        TEST(a_timeout_ends_the_whole_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
