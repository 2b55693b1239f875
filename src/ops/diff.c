#include "base/path.h"
#include "format/frontmatter.h"
#include "format/limits.h"
#include "install/inventory.h"
#include "install/pack.h"
#include "install/profiles.h"
#include "install/targets.h"
#include "ops/job.h"
#include "project/fields.h"

typedef struct {
    Str hash;
    const Value *files;
} Hashes;

// What one side says of a skill. What is empty is not compared.
typedef struct {
    Str version, commit;
    VEC(Hashes) copies;
    Strs harnesses;
    bool has_harnesses;
} Facts;

typedef struct {
    Str label;
    Map skills; // Facts
} Side;

static Str version_in(const Site *site, const Copy *copy)
{
    if (copy->skill)
        return skill_version(copy->skill->document.fields);
    Str path = path_join(site->arena, copy->folder, S("SKILL.md"));
    Str bytes = file_read(site->arena, site->disk, path, MAX_TEXT_BYTES).bytes;
    return skill_version(document_parse(site->arena, bytes).fields);
}

static Side read_project(Site *site, bool as_packed)
{
    Arena *arena = site->arena;
    Side side = {fmt(arena, "{}:{}", scope_name(site->level), site->base)};
    Inventory inventory = take_inventory(site);
    Strs selected = selected_harnesses(site);
    FOR_EACH (item, inventory.holdings.items) {
        const Holding *holding = item.value;
        const LockEntry *locked = map_get(&site->lock.entries, item.key);
        Facts *facts = OBTAIN(arena, &side.skills, item.key, Facts);
        *facts = (Facts){version_in(site, holding->copies.at[0]), locked ? locked->commit : S(""),
                         .harnesses = recorded_harnesses(site, holding, selected),
                         .has_harnesses = true};
        FOR_EACH (copy, holding->copies) {
            Tree tree = as_packed ? packable_tree(site, copy->folder, false) : copy->tree;
            PUSH(arena, facts->copies, (Hashes){tree.hash, file_hashes_value(arena, &tree)});
        }
    }
    return side;
}

static bool read_pack(Site *site, Str path, Side *side)
{
    Arena *arena = site->arena;
    Pack pack;
    if (!pack_read(site, path, &pack))
        return false;
    side->label = fmt(arena, "skillpack:{}", path);
    FOR_EACH (skill, pack.skills) {
        const Package *package = &skill.package;
        Facts *facts = OBTAIN(arena, &side->skills, package->name, Facts);
        *facts = (Facts){package->version, package->commit, .harnesses = skill.harnesses,
                         .has_harnesses = pack.lists_targets};
        if (skill.is_bundled)
            PUSH(arena, facts->copies,
                 (Hashes){package->tree.hash, file_hashes_value(arena, &package->tree)});
        else if (skill.tree_hash.len)
            PUSH(arena, facts->copies, (Hashes){skill.tree_hash, skill.file_hashes});
    }
    return true;
}

static Error add_profile_skill(Site *site, Str name, const Value *entry, Strs usual, Side *side)
{
    if (!name.len)
        return (Error){S("a skill needs a 'name'"), entry->line};
    Strs words = {0};
    Error error = read_harness_list(site->arena, entry, "harnesses", &words);
    const Value *version = value_get(entry, "version");
    const Value *ref = value_get(entry, "ref");
    *OBTAIN(site->arena, &side->skills, name, Facts) =
        (Facts){value_is_scalar(version) ? version->text : S(""),
                ref && is_commit(ref->text) ? ref->text : S(""),
                .harnesses = expand_harnesses(site, words.len ? words : usual),
                .has_harnesses = words.len || usual.len};
    return error;
}

static bool read_profile(Site *site, Str name, Side *side)
{
    Arena *arena = site->arena;
    Value *profiles = value_map(arena);
    if (!profiles_read(site, profiles))
        return false;
    if (!value_key(profiles, name))
        return site_fail(site, "there is no profile '{}' in {}", name,
                         site_shown(site, site_state_path(site, "profiles")));
    side->label = fmt(arena, "profile:{}", name);
    const Value *root = NULL;
    Strs usual = {0};
    Error error = parse_yaml_or_json(arena, value_text(value_key(profiles, name)), &root);
    TRY(error, read_harness_list(arena, root, "harnesses", &usual));
    const Value *skills = value_get(root, "skills");
    FOR_EACH (entry, value_items(skills))
        TRY(error,
            add_profile_skill(
                site, value_text(entry->kind == VALUE_MAP ? value_get(entry, "name") : entry),
                entry, usual, side));
    FOR_EACH (member, value_members(skills))
        TRY(error, add_profile_skill(site, member.key, member.value, usual, side));
    return site_check(site, "use", side->label, error);
}

static bool read_other_project(Site *site, Str path, Side *side)
{
    Site other;
    if (!site_open(site->context, path, false, &other) || !site_read_manifest(&other) ||
        !site_read_lock(&other))
        return site_stop(site, other.stop, fmt(site->arena, "in {}: {}", path, other.error));
    *side = read_project(&other, false);
    return true;
}

static bool read_sides(Site *site, Str target, Side *left, Side *right)
{
    Str path = site_typed_path(site, target);
    bool is_profile = str_eat(&target, "profile:");
    bool is_pack = !is_profile && file_kind(site->disk, path) != FILE_FOLDER;
    if (!(is_profile ? read_profile(site, target, right)
          : is_pack  ? read_pack(site, path, right)
                     : read_other_project(site, path, right)))
        return false;
    *left = read_project(site, is_pack);
    return true;
}

static Object add_difference(Arena *arena, Value *list, Str name)
{
    Object o = add_object(arena, list);
    put_text(o, "skill", name);
    return o;
}

static bool compare_versions(Arena *arena, Value *list, Str name, const Facts *a, const Facts *b)
{
    size_t shared = MIN(a->commit.len, b->commit.len);
    if ((!b->version.len || str_eq(a->version, b->version)) &&
        str_eq_nocase(str_take(a->commit, shared), str_take(b->commit, shared)))
        return true;
    Object o = add_difference(arena, list, name);
    put_text(o, "left_version", a->version);
    put_text(o, "right_version", b->version);
    put_text(o, "left_commit", str_take(a->commit, SHORT_HASH));
    put_text(o, "right_commit", str_take(b->commit, SHORT_HASH));
    return false;
}

static Strs changed_files(Arena *arena, Hashes a, Hashes b)
{
    Map unmatched = {0};
    const Value *sides[] = {a.files, b.files};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        FOR_EACH (file, value_members(sides[i])) {
            void **digest = map_slot(arena, &unmatched, file.key);
            *digest =
                str_eq(value_text(*digest), value_text(file.value)) ? NULL : (void *)file.value;
        }
    Strs paths = {0};
    FOR_EACH (entry, unmatched.items)
        if (entry.value)
            PUSH(arena, paths, entry.key);
    return strs_sorted(arena, paths);
}

static bool compare_contents(Arena *arena, Value *list, Str name, const Facts *a, const Facts *b)
{
    FOR_EACH (left, a->copies)
        FOR_EACH (right, b->copies) {
            if (str_eq(left.hash, right.hash))
                continue;
            Object o = add_difference(arena, list, name);
            put_text(o, "left_hash", str_take(left.hash, SHORT_HASH));
            put_text(o, "right_hash", str_take(right.hash, SHORT_HASH));
            put_texts(o, "changed_files", changed_files(arena, left, right));
            return false;
        }
    return true;
}

static bool compare_harnesses(Arena *arena, Value *list, Str name, const Facts *a, const Facts *b)
{
    Strs missing = ids_without(arena, b->harnesses, a->harnesses);
    Strs extra = ids_without(arena, a->harnesses, b->harnesses);
    if (!b->has_harnesses || (!missing.len && !extra.len))
        return true;
    Object o = add_difference(arena, list, name);
    put_texts(o, "left_harnesses", a->harnesses);
    put_texts(o, "right_harnesses", b->harnesses);
    put_texts(o, "missing_in_left", missing);
    put_texts(o, "extra_in_left", extra);
    return false;
}

static Strs only_in(Arena *arena, const Side *side, const Side *other)
{
    Strs names = {0};
    FOR_EACH (item, side->skills.items)
        if (!map_get(&other->skills, item.key))
            PUSH(arena, names, item.key);
    return strs_sorted(arena, names);
}

static void compare(Object o, const Side *left, const Side *right)
{
    Arena *arena = o.arena;
    put_text(o, "left", left->label);
    put_text(o, "right", right->label);
    Value *identical = put_list(o, "identical_skills");
    put_texts(o, "only_in_left", only_in(arena, left, right));
    put_texts(o, "only_in_right", only_in(arena, right, left));
    Value *versions = put_list(o, "version_diffs");
    Value *contents = put_list(o, "content_diffs");
    Value *harnesses = put_list(o, "harness_diffs");
    FOR_EACH (item, left->skills.items) {
        const Facts *theirs = map_get(&right->skills, item.key);
        if (!theirs)
            continue;
        bool is_same = compare_versions(arena, versions, item.key, item.value, theirs);
        is_same &= compare_contents(arena, contents, item.key, item.value, theirs);
        is_same &= compare_harnesses(arena, harnesses, item.key, item.value, theirs);
        if (is_same)
            PUSH(arena, identical->items, value_string(arena, item.key));
    }
    put_flag(o, "has_differences",
             identical->items.len < MAX(left->skills.items.len, right->skills.items.len));
}

static Result diff(const Context *context, const Request *request)
{
    Job job;
    Side left = {0};
    Side right = {0};
    if (job_open(&job, context, request, "diff") && site_read_manifest(&job.site) &&
        site_read_lock(&job.site) && read_sides(&job.site, request->arguments.at[0], &left, &right))
        compare(job.document, &left, &right);
    Result result = job_end(&job);
    if (value_is_true(value_get(result.document, "has_differences")))
        result.exit_code = EXIT_FAILED;
    return result;
}

const Operation DIFF_OPERATION = {
    .name = "diff",
    .purpose = TO_INSTALL,
    .summary = "Compare the project's skills with a pack, a project or a profile",
    .description = "A TARGET is a .skillpack, another project's folder, or profile:NAME. Versions, "
                   "files and agents are compared.",
    .arguments = "TARGET",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .options = OPTIONS(VERBOSE_OPTION, SITE_OPTIONS),
    .examples = "loadout diff team.skillpack\n"
                "loadout diff ../other-project",
    .exit_codes = "0 no difference; 1 a difference; 2 an error",
    .run = diff,
};
