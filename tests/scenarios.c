// Replays small trees, each with what a real agent did there. What loadout lists and bills must
// differ from that exactly as known-differences.txt says, so a fix shows up here too. In
// faults.jsonl, `scan` must report each broken set-up and be quiet about each healthy one.
//
// With the arguments LOADOUT FILE, it prints the differences for the one scenario in that file, and
// with --count FILE, that file's tokens.
#include "support.h"

#include "base/map.h"
#include "base/utf8.h"
#include "format/tokens.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BILL_TOLERANCE_PERCENT = 5 };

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
    Strs executables = value_texts(arena, value_get(scenario, "executable"));
    FOR_EACH (path, executables)
        assert_int_equal(chmod(str_c(arena, path_join(arena, root, path)), 0755), 0);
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
    PUSH(arena, variables, "PATH=/usr/bin:/bin");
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
    assert_true(WIFEXITED(status));
    assert_true(WEXITSTATUS(status) <= str_is(str(command), "scan")); // Its 1 means findings
    return json_parse(arena, file_read(arena, ON_DISK, output, SIZE_MAX).bytes).root;
}

static void differ(Replay *r, const char *how, const char *kind, Str name)
{
    PUSH(r->arena, r->differences, fmt(r->arena, "{} {} {}", how, kind, utf8_trim(name)));
}

// A skill that is left out to fit a budget is loaded, but the agent does not list it. Nor does it
// list what lies below the starting folder.
static Values in_states(Arena *arena, const Value *items, Strs states)
{
    Values kept = {0};
    FOR_EACH (item, value_items(items))
        if (strs_have(states, value_get_text(item, "state")) &&
            !value_get_text(item, "nested_in").len &&
            !str_is(value_get_text(item, "sent"), "unlisted"))
            PUSH(arena, kept, item);
    return kept;
}

static Str real_path_in_tree(const Replay *r, Str path)
{
    return path_below(file_real_path(r->arena, ON_DISK, path), r->root);
}

static Map by_path(const Replay *r, Values items)
{
    Map paths = {0};
    FOR_EACH (item, items)
        *map_slot(r->arena, &paths, path_below(value_get_text(item, "path"), r->root)) =
            (void *)item;
    return paths;
}

static Map by_name(const Replay *r, Values items)
{
    Map named = {0};
    FOR_EACH (item, items)
        *map_slot(r->arena, &named, value_get_text(item, "name")) = (void *)item;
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

// A hook is known by the file that its command leaves.
static void compare_hooks(Replay *r, const Value *hooks)
{
    Strs states = value_texts(r->arena, value_get(r->scenario, "hook_states"));
    Values loaded = in_states(r->arena, hooks, states);
    Map marks = {0};
    FOR_EACH (hook, loaded)
        *map_slot(r->arena, &marks, path_name(value_get_text(hook, "command"))) = (void *)hook;
    compare_keys(r, "hook", marks, "hooks");
}

static void compare_total(Replay *r, const Value *ours)
{
    if (!value_get(r->scenario, "added_tokens"))
        return;
    size_t added = count_at(r->scenario, "added_tokens");
    size_t billed = count_at(ours, "bill.total");
    if ((MAX(added, billed) - MIN(added, billed)) * 100 > added * BILL_TOLERANCE_PERCENT)
        differ(r, "cost of", "the", fmt(r->arena, "set-up ({}, not {})", billed, added));
}

// Returns whether there is more to compare.
static bool compare_start(Replay *r, const Value *ours)
{
    const Value *theirs = value_get(r->scenario, "starts");
    if (theirs && value_is_false(theirs) != value_is_false(value_get(ours, "starts")))
        differ(r, value_is_false(theirs) ? "missing" : "extra", "refusal", S("to start"));
    return !value_is_false(theirs);
}

static void compare(Replay *r)
{
    Arena *arena = r->arena;
    Values harnesses = value_items(value_get(run_loadout(r, "list"), "harnesses"));
    const Value *ours = harnesses.len == 1 ? harnesses.at[0] : NULL;
    if (!compare_start(r, ours))
        return;
    const Value *skills = value_get(ours, "skills");
    Strs loaded = strs_split(arena, S("loaded"), ' ');
    compare_skills(r,
                   in_states(arena, skills, value_texts(arena, value_get(r->scenario, "states"))));
    compare_keys(r, "skill", by_name(r, in_states(arena, skills, loaded)), "model_listed");
    compare_servers(r, in_states(arena, value_get(ours, "servers"), loaded));
    compare_keys(r, "file", by_path(r, in_states(arena, value_get(ours, "instructions"), loaded)),
                 "instructions");
    compare_keys(r, "subagent", by_path(r, in_states(arena, value_get(ours, "subagents"), loaded)),
                 "subagent_files");
    compare_hooks(r, value_get(ours, "hooks"));
    if (value_get(r->scenario, "entries"))
        compare_bill(r, run_loadout(r, "context"));
    if (!r->differences.len) // Else the total could only repeat them
        compare_total(r, ours);
}

static bool cites(const Replay *r, const Value *finding)
{
    Str path = path_join(r->arena, r->root, value_get_text(r->scenario, "path"));
    Strs files = value_texts(r->arena, value_get(finding, "contributors"));
    FOR_EACH (evidence, value_items(value_get(finding, "evidence")))
        PUSH(r->arena, files, value_get_text(evidence, "file"));
    FOR_EACH (file, files)
        if (str_starts(file, str_c(r->arena, path)))
            return true;
    return false;
}

static bool says_the_words(const Replay *r, const Value *finding)
{
    Arena *arena = r->arena;
    Str fixes = strs_join(arena, value_texts(arena, value_get(finding, "fix_commands")), " ");
    Str text = str_lower(arena, fmt(arena, "{} {}", value_get_text(finding, "message"), fixes));
    Strs words = value_texts(arena, value_get(r->scenario, "words"));
    FOR_EACH (word, words)
        if (str_has(text, str_c(arena, str_lower(arena, word))))
            return true;
    return !words.len;
}

// Some checks cite a file without saying what the agent does with it.
static bool is_diagnosis(const Replay *r, const Value *finding)
{
    Str check = value_get_text(finding, "check_id");
    if (str_ends(check, "-unreviewed") || str_ends(check, "unreadable-skill"))
        return false;
    return cites(r, finding) && says_the_words(r, finding);
}

static void expect_no_loaded_hook(Replay *r)
{
    Values harnesses = value_items(value_get(run_loadout(r, "list"), "harnesses"));
    FOR_EACH (harness, harnesses)
        FOR_EACH (hook, value_items(value_get(harness, "hooks")))
            if (str_is(value_get_text(hook, "state"), "loaded"))
                differ(r, "extra", "hook", S("of a void file"));
}

// `expect` is "quiet" for no warning or error, "alarm" for one about `path`, or "mention" if a note
// is enough.
static void compare_findings(Replay *r)
{
    Str expected = value_get_text(r->scenario, "expect");
    bool is_reported = false;
    Values findings = value_items(run_loadout(r, "scan"));
    FOR_EACH (finding, findings) {
        bool is_alarm = !str_is(value_get_text(finding, "severity"), "note");
        if (is_alarm && str_is(expected, "quiet"))
            differ(r, "false", "alarm", value_get_text(finding, "check_id"));
        if ((is_alarm || str_is(expected, "mention")) && is_diagnosis(r, finding))
            is_reported = true;
    }
    if (!is_reported && !str_is(expected, "quiet"))
        differ(r, "missing", "finding", expected);
    if (value_is_true(value_get(r->scenario, "void")))
        expect_no_loaded_hook(r);
}

// Agents send paths, and any six digits cost the same number of tokens.
static const char *make_root(Arena *arena)
{
    for (size_t number = (size_t)getpid();; number++) {
        const char *path =
            str_c(arena, fmt(arena, "/tmp/loadout-scenario-{}", 100000 + number % 900000));
        if (mkdir(path, 0700) == 0)
            return path;
        assert_int_equal(errno, EEXIST);
    }
}

static Replay replay(Arena *arena, const char *program, Str json)
{
    const char *scratch = make_root(arena);
    Replay r = {arena, program, .root = file_real_path(arena, ON_DISK, str(scratch))};
    r.scenario = json_parse(arena, str_replace(arena, json, "{ROOT}", r.root)).root;
    assert_non_null(r.scenario);
    unpack(arena, r.scenario, r.root);
    if (value_get(r.scenario, "expect"))
        compare_findings(&r);
    else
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
    replay_file(arena, "faults.jsonl", &differences);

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

static int print_tokens(const char *file)
{
    Arena arena = {0};
    printf("%zu\n", count_tokens(file_read(&arena, ON_DISK, str(file), SIZE_MAX).bytes));
    arena_free(&arena);
    return 0;
}

int main(int count, char **arguments)
{
    if (count == 3 && strcmp(arguments[1], "--count") == 0)
        return print_tokens(arguments[2]);
    if (count == 3)
        return print_differences(arguments[1], arguments[2]);
    const struct CMUnitTest tests[] = {TEST(agrees_with_the_real_agents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
