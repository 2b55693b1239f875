// Replays tests/data/scenarios.jsonl: small trees, each with what a real agent listed for it.
// The differences must be exactly those in known-differences.txt, so a fix shows up here too.
#include "support.h"

#include "base/map.h"
#include "base/utf8.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void touch_folder(Arena *arena, Str folder)
{
    Str placeholder = path_join(arena, folder, S(".placeholder"));
    assert_false(failed(file_replace(arena, ON_DISK, placeholder, S(""))));
    assert_int_equal(unlink(str_c(arena, placeholder)), 0);
}

static void unpack(Arena *arena, const Value *scenario, Str root)
{
    touch_folder(arena, path_join(arena, root, S("home")));
    touch_folder(arena, path_join(arena, root, value_get_text(scenario, "cwd")));
    Members files = value_members(value_get(scenario, "files"));
    FOR_EACH (file, files)
        assert_false(failed(
            file_replace(arena, ON_DISK, path_join(arena, root, file.key), file.value->text)));
    Members links = value_members(value_get(scenario, "symlinks"));
    FOR_EACH (link, links) {
        Str path = path_join(arena, root, link.key);
        touch_folder(arena, path_parent(path));
        assert_int_equal(symlink(str_c(arena, link.value->text), str_c(arena, path)), 0);
    }
}

static const Value *list_harness(Arena *arena, const Value *scenario, Str root)
{
    VEC(const char *) variables = {0};
    PUSH(arena, variables, str_c(arena, fmt(arena, "HOME={}/home", root)));
    PUSH(arena, variables, str_c(arena, fmt(arena, "LOADOUT_SYSTEM_ROOT={}", root)));
    Members extra = value_members(value_get(scenario, "env"));
    FOR_EACH (variable, extra)
        PUSH(arena, variables,
             str_c(arena, fmt(arena, "{}={}", variable.key, variable.value->text)));
    PUSH(arena, variables, NULL);
    const char *arguments[] = {LOADOUT_PROGRAM,
                               "list",
                               "--json",
                               "--harness",
                               str_c(arena, value_get_text(scenario, "harness")),
                               NULL};
    Str output = path_join(arena, root, S("output.json"));

    pid_t child = fork();
    if (child == 0) {
        if (chdir(str_c(arena, path_join(arena, root, value_get_text(scenario, "cwd")))) == 0 &&
            freopen(str_c(arena, output), "w", stdout) && freopen("/dev/null", "w", stderr))
            execve(arguments[0], (char *const *)arguments, (char *const *)variables.at);
        _exit(127);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    Values harnesses = value_items(value_get(
        json_parse(arena, file_read(arena, ON_DISK, output, SIZE_MAX).bytes).root, "harnesses"));
    return harnesses.len == 1 ? harnesses.at[0] : NULL;
}

typedef struct {
    Arena *arena;
    const Value *scenario, *ours;
    Str root;
    Strs *differences;
} Comparison;

static void differ(const Comparison *c, const char *how, Str name)
{
    PUSH(c->arena, *c->differences,
         fmt(c->arena, "{}: {} {}", value_get_text(c->scenario, "name"), how, utf8_trim(name)));
}

// Compares one of our lists, in the given states, with one of the scenario's, if it has that one.
static Map compare_names(const Comparison *c, const char *our_key, Strs states,
                         const char *their_key)
{
    Map ours = {0};
    Values items = value_items(value_get(c->ours, our_key));
    FOR_EACH (item, items) {
        Str name = value_get(item, "name") ? value_get_text(item, "name")
                                           : path_below(value_get_text(item, "path"), c->root);
        if (strs_have(states, value_get_text(item, "state")))
            *map_slot(c->arena, &ours, name) = (void *)item;
    }
    Strs theirs = value_texts(c->arena, value_get(c->scenario, their_key));
    FOR_EACH (name, theirs)
        if (!map_get(&ours, name))
            differ(c, "missing", name);
    FOR_EACH (item, ours.items)
        if (value_get(c->scenario, their_key) && !strs_have(theirs, item.key))
            differ(c, "extra", item.key);
    return ours;
}

static void compare(const Comparison *c)
{
    Strs loaded = strs_split(c->arena, S("loaded"), ' ');
    Map skills = compare_names(c, "skills", value_texts(c->arena, value_get(c->scenario, "states")),
                               "listed");
    Members descriptions = value_members(value_get(c->scenario, "descriptions"));
    FOR_EACH (theirs, descriptions) {
        const Value *ours = map_get(&skills, theirs.key);
        if (ours && !str_eq(utf8_one_line(c->arena, value_get_text(ours, "description")),
                            utf8_one_line(c->arena, theirs.value->text)))
            differ(c, "description of", theirs.key);
    }
    compare_names(c, "skills", loaded, "model_listed");
    compare_names(c, "servers", loaded, "servers");
    compare_names(c, "instructions", loaded, "instructions");
}

static void replay(Arena *arena, Str line, Strs *differences)
{
    char scratch[] = "/tmp/loadout-scenario-XXXXXX";
    assert_non_null(mkdtemp(scratch));
    Str root = file_real_path(arena, ON_DISK, str(scratch));
    const Value *scenario = json_parse(arena, str_replace(arena, line, "{ROOT}", root)).root;
    assert_non_null(scenario);
    unpack(arena, scenario, root);
    compare(&(Comparison){arena, scenario, list_harness(arena, scenario, root), root, differences});
    assert_int_equal(nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

static void agrees_with_the_real_agents(void **state)
{
    Arena *arena = *state;
    Strs differences = {0};
    size_t total = 0;
    size_t agreeing = 0;
    FOR_EACH_FIELD (line, test_data(arena, "scenarios.jsonl"), '\n') {
        size_t before = differences.len;
        replay(arena, line, &differences);
        agreeing += differences.len == before;
        total++;
    }
    print_message("%zu of %zu scenarios agree\n", agreeing, total);

    Strs known = {0};
    FOR_EACH_FIELD (line, test_data(arena, "known-differences.txt"), '\n')
        if (line.len && !str_starts(line, "#"))
            PUSH(arena, known, line);
    differences = strs_unique(arena, differences);
    FOR_EACH (difference, differences)
        if (!strs_have(known, difference))
            print_message("new: %s\n", str_c(arena, difference));
    FOR_EACH (difference, known)
        if (!strs_have(differences, difference))
            print_message("gone: %s\n", str_c(arena, difference));
    assert_true(str_eq(strs_join(arena, differences, "\n"),
                       strs_join(arena, strs_unique(arena, known), "\n")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(agrees_with_the_real_agents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
