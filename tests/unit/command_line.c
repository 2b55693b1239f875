// Which files a command runs.
#include "resolve/command_line.h"
#include "base/buf.h"
#include "base/map.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Shell test_shell(Arena *arena)
{
    Shell shell = {.folder = S("/p"), .home = S("/h"), .git_root = S("/g")};
    PUSH(arena, shell.variables, (ShellVariable){.name = S("DIR"), .value = S("/d")});
    return shell;
}

// "python3:/p/a.py?" has an interpreter and is guarded.
static const char *described(Arena *arena, Scripts scripts)
{
    Strs parts = {0};
    FOR_EACH (script, scripts)
        PUSH(arena, parts,
             fmt(arena, "{}{}{}{}", script.interpreter, script.interpreter.len ? ":" : "",
                 script.path, script.is_guarded ? "?" : ""));
    return str_c(arena, strs_join(arena, parts, " "));
}

static const char *const CASES[][2] = {
    {"./a.sh --flag b/c.sh", "/p/a.sh"},
    {"\"$DIR\"/a 'x y'; ${DIR}/b && \"${DIR:-.}/c d\"", "/d/a /d/b /d/c d"},
    {"~/a; $HOME/b; '~'/c; ~other/d", "/h/a /h/b /p/~/c"},
    {"cd \"$DIR\" && cd sub && X=1 bash -euo pipefail a.sh", "bash:/d/sub/a.sh"},
    {"(cd sub && ./a); ./b", "/p/sub/a /p/b"},
    {"cd $UNKNOWN && /b; ./a", "/b"},
    {"S=$DIR/s; export T=~/t; $S/a; $T/b", "/d/s/a /h/t/b"},
    {"C='node x/a.js'; $C", ""},
    {"\"$(git rev-parse --show-toplevel 2>/dev/null || pwd)/a\"", "/g/a"},
    {"/usr/bin/env -i A=1 /usr/bin/python3.12 -u a.py", "python3.12:/p/a.py"},
    {".venv/bin/python a.py", "/p/.venv/bin/python python:/p/a.py"},
    {"uv run --with x/y a.py; timeout 5s uv run python b.py", "uv:/p/a.py python:/p/b.py"},
    {"npx -y tsx a.ts; bun run b.ts; node -r ./pre x/c", "tsx:/p/a.ts bun:/p/b.ts node:/p/x/c?"},
    {"jq -r .path | ./a 2>&1 >/dev/null", "/p/a"},
    {"bash -lc 'cd sub && ./a'", "/p/sub/a"},
    {"echo \"$(./a)\" `./b` # ./c", "/p/a /p/b"},
    {"./a \\\n  b/c\n./d", "/p/a /p/d"},
    {"cat <<END\n./a\nEND", ""},
    {"test -f a && ./a", "/p/a?"},
    {"[ -x a ] || exit 0; ./a", "/p/a?"},
    {"if true; then ./a; fi", "/p/a?"},
    {"./a || true", "/p/a?"},
    {"./a; exit 0", "/p/a?"},
    {"make && ./out", "/p/out?"},
    {"echo x >a && ./a", "/p/a?"},
    {"npx @scope/tool a.js; npx @scope/tool@1; prettier x/a.js; bun run lint", ""},
    {"python3 -m a.b x/c.py; node -e 'x/y'; uv --directory d run a.py; uv tool x/a.py", ""},
    {"$UNKNOWN/a; ./*.sh; %DIR%/a; pwsh -File x\\a.ps1; deno run https://h.example/a.ts", ""},
};

static void finds_what_a_command_runs(void **state)
{
    (void)state;
    Arena arena = {0};
    Shell shell = test_shell(&arena);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(
            described(&arena, command_line_scripts(&arena, str(CASES[i][0]), &shell)), CASES[i][1]);
    arena_free(&arena);
}

static void arguments_are_not_split(void **state)
{
    (void)state;
    Arena arena = {0};
    Shell shell = test_shell(&arena);
    Strs arguments = strs_split(&arena, S("${DIR}/a b;$c.js,x/d.js"), ',');
    assert_string_equal(described(&arena, program_scripts(&arena, S("node"), arguments, &shell)),
                        "node:/d/a b;$c.js");
    arena_free(&arena);
}

static void doubling_variables_become_unknown(void **state)
{
    (void)state;
    Arena arena = {0};
    Shell shell = test_shell(&arena);
    Buf command = buf_new(&arena);
    PUT(&command, "A=/a;");
    for (size_t i = 0; i < 100; i++)
        PUT(&command, "A=$A$A;");
    PUT(&command, "./b; $A");
    assert_string_equal(described(&arena, command_line_scripts(&arena, buf_str(&command), &shell)),
                        "/p/b");
    arena_free(&arena);
}

static void any_text_gives_clean_absolute_paths(void **state)
{
    (void)state;
    Arena arena = {0};
    Shell shell = test_shell(&arena);
    Strs pieces = strs_split(
        &arena,
        S(" , ,\n,;,&&,|,(,),$(,${,},`,',\",\\,<<,>,#,~,$DIR,A=,$A,cd ,bash -c ,env ,../,./a"),
        ',');
    size_t found = 0;
    for (uint64_t seed = 1; seed <= 3000; seed++) {
        Buf command = buf_new(&arena);
        for (uint64_t i = 0; i < 12; i++)
            buf_add(&command, pieces.at[hash_mix(seed * 12 + i) % pieces.len]);
        Scripts scripts = command_line_scripts(&arena, buf_str(&command), &shell);
        FOR_EACH (script, scripts)
            assert_true(str_starts(script.path, "/") && !str_has(script.path, "/../"));
        found += scripts.len;
    }
    assert_true(found > 100);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_a_command_runs),
        cmocka_unit_test(arguments_are_not_split),
        cmocka_unit_test(any_text_gives_clean_absolute_paths),
        cmocka_unit_test(doubling_variables_become_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
