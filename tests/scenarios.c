// Replays small trees, each with what a real agent listed for it. The differences must be exactly
// those in known-differences.txt, so a fix shows up here too.
// With the arguments LOADOUT FILE, it prints the differences for the one scenario in that file.
#include "support.h"

#include "base/map.h"
#include "base/utf8.h"
#include "format/tokens.h"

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

typedef struct {
    Arena *arena;
    const char *program;
    const Value *scenario;
    Str root;
    Strs differences;
} Replay;

static const Value *run_loadout(const Replay *r, const char *command)
{
    Arena *arena = r->arena;
    VEC(const char *) variables = {0};
    PUSH(arena, variables, str_c(arena, fmt(arena, "HOME={}/home", r->root)));
    PUSH(arena, variables, str_c(arena, fmt(arena, "LOADOUT_SYSTEM_ROOT={}", r->root)));
    Members extra = value_members(value_get(r->scenario, "env"));
    FOR_EACH (variable, extra)
        PUSH(arena, variables,
             str_c(arena, fmt(arena, "{}={}", variable.key, variable.value->text)));
    PUSH(arena, variables, NULL);
    const char *harness = str_c(arena, value_get_text(r->scenario, "harness"));
    const char *arguments[] = {r->program, command, "--json", "--harness", harness, NULL};
    Str folder = path_join(arena, r->root, value_get_text(r->scenario, "cwd"));
    Str output = path_join(arena, r->root, S("output.json"));

    pid_t child = fork();
    if (child == 0) {
        if (chdir(str_c(arena, folder)) == 0 && freopen(str_c(arena, output), "w", stdout) &&
            freopen("/dev/null", "w", stderr))
            execve(arguments[0], (char *const *)arguments, (char *const *)variables.at);
        _exit(127);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    return json_parse(arena, file_read(arena, ON_DISK, output, SIZE_MAX).bytes).root;
}

static void differ(Replay *r, const char *how, const char *kind, Str name)
{
    PUSH(r->arena, r->differences, fmt(r->arena, "{} {} {}", how, kind, utf8_trim(name)));
}

// A skill that is left out to fit a budget is loaded, but the agent does not list it.
static Values in_states(Arena *arena, const Value *items, Strs states)
{
    Values kept = {0};
    FOR_EACH (item, value_items(items))
        if (strs_have(states, value_get_text(item, "state")) &&
            !str_is(value_get_text(item, "sent"), "unlisted"))
            PUSH(arena, kept, item);
    return kept;
}

static Str real_path_in_tree(const Replay *r, Str path)
{
    return path_below(file_real_path(r->arena, ON_DISK, path), r->root);
}

static Map by_name(const Replay *r, Values items)
{
    Map named = {0};
    FOR_EACH (item, items) {
        Str name = value_get(item, "name") ? value_get_text(item, "name")
                                           : path_below(value_get_text(item, "path"), r->root);
        *map_slot(r->arena, &named, name) = (void *)item;
    }
    return named;
}

// With one of the scenario's lists, if it has that one.
static void compare_keys(Replay *r, const char *kind, Map ours, const char *their_key)
{
    Strs theirs = value_texts(r->arena, value_get(r->scenario, their_key));
    FOR_EACH (name, theirs)
        if (!map_get(&ours, name))
            differ(r, "missing", kind, name);
    FOR_EACH (item, ours.items)
        if (value_get(r->scenario, their_key) && !strs_have(theirs, item.key))
            differ(r, "extra", kind, item.key);
}

static void compare_skills(Replay *r, Values skills)
{
    Map named = by_name(r, skills);
    compare_keys(r, "skill", named, "listed");
    Map files = {0};
    FOR_EACH (skill, skills)
        *map_slot(r->arena, &files, real_path_in_tree(r, value_get_text(skill, "path"))) =
            (void *)skill;
    compare_keys(r, "file", files, "skill_files");
    Members descriptions = value_members(value_get(r->scenario, "descriptions"));
    FOR_EACH (theirs, descriptions) {
        const Value *ours = map_get(&named, theirs.key);
        // A description that was read off a listing may have been cut; then its cost is compared.
        if (!ours || (value_get(r->scenario, "entries") &&
                      str_in(value_get_text(ours, "sent"), "capped cut")))
            continue;
        if (!str_eq(utf8_one_line(r->arena, value_get_text(ours, "description")),
                    utf8_one_line(r->arena, theirs.value->text)))
            differ(r, "description of", "skill", theirs.key);
    }
}

static void compare_servers(Replay *r, Values servers)
{
    Map named = by_name(r, servers);
    compare_keys(r, "server", named, "servers");
    Members files = value_members(value_get(r->scenario, "server_files"));
    FOR_EACH (theirs, files) {
        const Value *ours = map_get(&named, theirs.key);
        if (ours &&
            !str_eq(real_path_in_tree(r, value_get_text(ours, "config")), theirs.value->text))
            differ(r, "file of", "server", theirs.key);
    }
}

static size_t count_at(const Value *map, const char *key)
{
    return str_to_count(value_get(map, key)->text);
}

// Each line that the agent sent must cost what the bill says, and so must the text around them.
static void compare_bill(Replay *r, const Value *context)
{
    Values skills = value_items(value_get(context, "active_skills"));
    Members entries = value_members(value_get(r->scenario, "entries"));
    FOR_EACH (entry, entries) {
        size_t billed = 0;
        FOR_EACH (skill, skills)
            if (str_eq(value_get_text(skill, "name"), entry.key))
                billed += count_at(skill, "billed_tokens");
        if (billed != count_tokens(entry.value->text))
            differ(r, "cost of", "skill", entry.key);
    }
    size_t frame = count_at(context, "bill.skills");
    FOR_EACH (skill, skills)
        frame -= count_at(skill, "billed_tokens");
    const Value *sent = value_get(r->scenario, "frame");
    if (sent && entries.len && frame != count_tokens(sent->text))
        differ(r, "cost of", "the", S("frame"));
}

static void compare(Replay *r)
{
    Arena *arena = r->arena;
    Values harnesses = value_items(value_get(run_loadout(r, "list"), "harnesses"));
    const Value *ours = harnesses.len == 1 ? harnesses.at[0] : NULL;
    const Value *skills = value_get(ours, "skills");
    Strs loaded = strs_split(arena, S("loaded"), ' ');
    compare_skills(r,
                   in_states(arena, skills, value_texts(arena, value_get(r->scenario, "states"))));
    compare_keys(r, "skill", by_name(r, in_states(arena, skills, loaded)), "model_listed");
    compare_servers(r, in_states(arena, value_get(ours, "servers"), loaded));
    compare_keys(r, "file", by_name(r, in_states(arena, value_get(ours, "instructions"), loaded)),
                 "instructions");
    if (value_get(r->scenario, "entries"))
        compare_bill(r, run_loadout(r, "context"));
}

static Replay replay(Arena *arena, const char *program, Str json)
{
    char scratch[] = "/tmp/loadout-scenario-XXXXXX";
    assert_non_null(mkdtemp(scratch));
    Replay r = {arena, program, .root = file_real_path(arena, ON_DISK, str(scratch))};
    r.scenario = json_parse(arena, str_replace(arena, json, "{ROOT}", r.root)).root;
    assert_non_null(r.scenario);
    unpack(arena, r.scenario, r.root);
    compare(&r);
    assert_int_equal(nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    return r;
}

static void replay_file(Arena *arena, const char *name, Strs *differences)
{
    size_t total = 0;
    size_t agreeing = 0;
    FOR_EACH_FIELD (line, test_data(arena, name), '\n') {
        Replay r = replay(arena, LOADOUT_PROGRAM, line);
        FOR_EACH (difference, r.differences)
            PUSH(arena, *differences,
                 fmt(arena, "{}: {}", value_get_text(r.scenario, "name"), difference));
        agreeing += !r.differences.len;
        total++;
    }
    print_message("%s: %zu of %zu agree\n", name, agreeing, total);
}

static void agrees_with_the_real_agents(void **state)
{
    Arena *arena = *state;
    Strs differences = {0};
    replay_file(arena, "scenarios.jsonl", &differences);
    replay_file(arena, "regressions.jsonl", &differences);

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

static int print_differences(const char *program, const char *file)
{
    Arena arena = {0};
    Replay r = replay(&arena, program, file_read(&arena, ON_DISK, str(file), SIZE_MAX).bytes);
    FOR_EACH (difference, r.differences)
        puts(str_c(&arena, difference));
    arena_free(&arena);
    return 0;
}

int main(int count, char **arguments)
{
    if (count == 3)
        return print_differences(arguments[1], arguments[2]);
    const struct CMUnitTest tests[] = {TEST(agrees_with_the_real_agents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
