// Groups the agents' items by real folder and by name, adds the folders that the records name
// (sources, the store and each destination), and hashes the copies on every core.
#include "resolve/install_inventory.h"

#include "base/parallel.h"
#include "base/path.h"
#include "format/limits.h"
#include "model/rules/skills.h"
#include "resolve/install_hash.h"

enum { SHOWN_HASH = 8 };

typedef struct {
    Arena *arena;
    const Overlay *disk;
    Folders *folders;
    InstallScope *scope;
    Map skills, copies;
    bool is_complete;
} InventoryBuilder;

static InventorySkill *skill_named(InventoryBuilder *b, Str name)
{
    InventorySkill *skill = OBTAIN(b->arena, &b->skills, name, InventorySkill);
    skill->name = name;
    return skill;
}

static SkillCopy *add_copy(InventoryBuilder *b, Str name, Str folder)
{
    SkillCopy *copy = OBTAIN(b->arena, &b->copies, folder, SkillCopy);
    if (!copy->name.len) {
        *copy = (SkillCopy){.name = name, .folder = folder};
        InventorySkill *skill = skill_named(b, name);
        PUSH(b->arena, skill->copies, copy);
    }
    return copy;
}

// NULL if no skill is there.
static SkillCopy *add_folder(InventoryBuilder *b, Str name, Str folder)
{
    if (!folder.len || !file_exists(b->disk, path_join(b->arena, folder, S("SKILL.md"))) ||
        !scope_may_reach(b->scope, folder))
        return NULL;
    return add_copy(b, name, file_real_path(b->arena, b->disk, folder));
}

// A source that is no local folder names nothing when it is read as a path.
static void add_source(InventoryBuilder *b, Str name, Str source)
{
    if (!source.len || str_starts(source, "local:") || is_git_address(source))
        return;
    Str from = str_eat(&source, "~/") ? b->scope->context->home : b->scope->base;
    Str folder = path_join(b->arena, from, source);
    if (str_is(path_name(folder), "SKILL.md"))
        folder = path_parent(folder);
    SkillCopy *copy = add_folder(b, name, folder);
    if (copy)
        copy->is_source = true;
}

// These come first, since a source goes by its entry's name whatever its folder is called.
static void add_records(InventoryBuilder *b)
{
    FOR_EACH (item, b->scope->files->lock.entries.items) {
        const LockEntry *entry = item.value;
        skill_named(b, entry->name)->locked = entry;
        add_source(b, entry->name, entry->source);
        if (entry->strategy == STRATEGY_SYMLINK)
            add_folder(b, entry->name, scope_store(b->scope, entry->name));
    }
    FOR_EACH (item, b->scope->manifest->skills.items) {
        const Declared *entry = item.value;
        InventorySkill *skill = skill_named(b, entry->name);
        skill->declared = entry;
        if (!skill->locked || !str_eq(skill->locked->source, entry->source))
            add_source(b, entry->name, entry->source);
    }
}

// An agent that was not resolved, or that is started further down, does not show its copy.
static void add_destinations(InventoryBuilder *b, const LockEntry *entry)
{
    FOR_EACH (target, entry->targets) {
        Str destination = scope_destination(b->scope, target, entry->name);
        SkillCopy *copy = map_get(&b->copies, destination);
        if (!copy)
            copy = add_folder(b, entry->name, destination);
        if (copy)
            copy->is_installed = true;
    }
}

static bool is_skill_of_scope(const InstallScope *scope, const Item *item)
{
    if (item->kind != ITEM_SKILL || item->level != scope->level || item->plugin ||
        item->skill.source->system || item->status.state == STATE_IGNORED)
        return false;
    if (!str_is(path_name(item->path), "SKILL.md") ||
        str_eq(path_parent(item->path), item->skill.root))
        return false;
    return scope->level == LEVEL_USER || path_within(item->path, scope->root);
}

// Some agents list a skill's own examples as skills. They are still part of that one.
static bool is_nested(const InventoryBuilder *b, const Item *item)
{
    for (Str above = path_parent(path_parent(item->path)); above.len > item->skill.root.len;
         above = path_parent(above))
        if (file_exists(b->disk, path_join(b->arena, above, S("SKILL.md"))))
            return true;
    return false;
}

// Items come agent by agent, so a repeat can only be the last.
static void add_agent_once(Arena *arena, Strs *ids, const Agent *agent)
{
    if (!ids->len || !str_is(LAST(*ids), agent->harness->id))
        PUSH(arena, *ids, str(agent->harness->id));
}

static void add_item(InventoryBuilder *b, const Item *item)
{
    if (!is_skill_of_scope(b->scope, item) || is_nested(b, item))
        return;
    Str path = path_parent(item->path);
    Str folder = path;
    if (item->skill.link_count) {
        folder = folders_real_path(b->folders, path);
        if (!scope_may_reach(b->scope, folder))
            return;
    }
    SkillCopy *copy = add_copy(b, path_name(path), folder);
    copy->skill = item->asset;
    copy->is_installed = true;
    if (state_claims_name(item->status.state))
        add_agent_once(b->arena, &copy->readers, item->agent);
    if (state_is_active(item->status.state))
        add_agent_once(b->arena, &skill_named(b, copy->name)->reached_by, item->agent);
}

// Its installer knows it by the name in its frontmatter, and so would find it in a renamed folder.
static InventorySkill *skill_of_entry(InventoryBuilder *b, const Map *by_key,
                                      const ForeignEntry *entry)
{
    InventorySkill *skill = map_get(&b->skills, entry->name);
    if (!skill)
        skill = map_get(by_key, entry->key);
    // `gh skill` also lists in the home folder's lockfile what it put in some project.
    if (!skill && b->scope->level == LEVEL_PROJECT)
        skill = skill_named(b, entry->name);
    return skill;
}

static void add_foreign_records(InventoryBuilder *b, const ForeignLock *lock)
{
    Map by_key = {0};
    FOR_EACH (item, b->copies.items) {
        const SkillCopy *copy = item.value;
        InventorySkill *skill = skill_named(b, copy->name);
        if (!copy->skill)
            continue;
        *map_slot(b->arena, &by_key, copy->skill->name) = skill;
        if (!skill->foreign)
            skill->foreign =
                foreign_entry_of_frontmatter(b->arena, skill->name, copy->skill->document.fields);
    }
    FOR_EACH (item, lock->entries.items) {
        ForeignEntry *entry = item.value;
        InventorySkill *skill = skill_of_entry(b, &by_key, entry);
        if (!skill)
            continue;
        entry->name = skill->name;
        // With a tree id, the entry is that of `gh skill`, and the frontmatter says the same.
        if (!skill->foreign || !foreign_has_tree_id(entry))
            skill->foreign = entry;
    }
}

static LockMatch foreign_match(const Overlay *disk, const ForeignEntry *entry, Str folder)
{
    if (!entry || !entry->hash.len || foreign_has_tree_id(entry))
        return LOCK_UNCHECKED;
    return install_hash_matches(disk, folder, entry->hash) ? LOCK_MATCHES : LOCK_DIFFERS;
}

static bool copies_look_alike(const InventorySkill *skill)
{
    const Asset *first = skill->copies.at[0]->skill;
    FOR_EACH (copy, skill->copies)
        if (copy_index && (!first || !copy->skill || !skills_are_same(first, copy->skill)))
            return false;
    return true;
}

static void hash_copy(Arena *arena, void *shared, size_t index)
{
    const InventoryBuilder *b = shared;
    SkillCopy *copy = b->copies.items.at[index].value;
    const InventorySkill *skill = map_get(&b->skills, copy->name);
    if (!b->is_complete && !skill->locked && copies_look_alike(skill))
        return;
    copy->tree = tree_read(arena, b->disk, copy->folder, (TreeOptions){0});
    copy->foreign_match = foreign_match(b->disk, skill->foreign, copy->folder);
    if (!skill->locked)
        return;
    copy->tree =
        tree_with_locked_line_ends(arena, b->disk, copy->folder, copy->tree, skill->locked);
    FOR_EACH (path, skill->locked->executables) {
        const TreeFile *file = tree_file(&copy->tree, path);
        if (HAS_EXECUTE_BITS && !copy->is_source && file && file->kind == TREE_FILE &&
            !(file_mode(b->disk, path_join(arena, copy->folder, path)) & S_IXUSR))
            PUSH(arena, copy->lost_executables, path);
    }
}

static void add_problems(const InventoryBuilder *b, Loadout *loadout, const SkillCopy *copy)
{
    FOR_EACH (file, copy->tree.files)
        if (file.kind == TREE_UNREADABLE)
            PUSH(b->arena, loadout->problems,
                 (Problem){.kind = PROBLEM_UNREADABLE,
                           .path = path_join(b->arena, copy->folder, file.path),
                           .error.cause = file.bytes});
}

static Strs wanted_harnesses(InstallScope *scope, const InventorySkill *skill)
{
    if (skill->declared && skill->declared->harnesses.len)
        return scope_expand_harnesses(scope, skill->declared->harnesses);
    if (skill->locked)
        return skill->locked->targets;
    return scope->level == LEVEL_PROJECT ? scope_selected_harnesses(scope) : (Strs){0};
}

Str inventory_foreign_lock_path(const InstallScope *scope)
{
    if (scope->level == LEVEL_USER)
        return foreign_home_lock_path(scope->context);
    return path_join(scope->context->arena, scope->base, S(PROJECT_SKILLS_LOCK));
}

static void hash_drifted_copies(const InventoryBuilder *b, const InventorySkill *skill)
{
    bool differ = skill_copies_differ(skill);
    FOR_EACH (copy, skill->copies)
        if (differ || skill_copy_differs_from_lock(skill, copy))
            copy->lf_hash = tree_hash_with_lf(b->arena, b->disk, copy->folder, &copy->tree);
}

static int by_folder(const void *a, const void *b)
{
    return str_cmp((*(SkillCopy *const *)a)->folder, (*(SkillCopy *const *)b)->folder);
}

const Inventory *inventory_take(Loadout *loadout, Folders *folders, InstallScope *scope,
                                bool is_complete)
{
    const Context *context = loadout->context;
    InventoryBuilder b = {.arena = context->arena,
                          .disk = context->overlay,
                          .folders = folders,
                          .scope = scope,
                          .is_complete = is_complete};
    add_records(&b);
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (item, agent->skills)
            if (!item->nested_in.len)
                add_item(&b, item);
    FOR_EACH (item, scope->files->lock.entries.items)
        add_destinations(&b, item.value);
    ForeignLock foreign = {0};
    if (is_complete) {
        foreign = foreign_lock_read(context, inventory_foreign_lock_path(scope));
        add_foreign_records(&b, &foreign);
    }
    parallel_for(context, "hashing skills", b.copies.items.len, hash_copy, &b);
    FOR_EACH (item, b.copies.items)
        add_problems(&b, loadout, item.value);

    Inventory *inventory = NEW(b.arena, Inventory);
    *inventory = (Inventory){.scope = scope, .copies = b.copies, .foreign_lock = foreign};
    Strs names = {0};
    FOR_EACH (item, b.skills.items)
        PUSH(b.arena, names, item.key);
    SORT(names, str_compare);
    FOR_EACH (name, names) {
        InventorySkill *skill = map_get(&b.skills, name);
        SORT(skill->copies, by_folder);
        hash_drifted_copies(&b, skill);
        SORT(skill->reached_by, str_compare);
        if (is_complete || skill->reached_by.len < loadout->agents.len)
            skill->wanted_by = wanted_harnesses(scope, skill);
        *map_slot(b.arena, &inventory->skills, name) = skill;
    }
    return inventory;
}

const InventorySkill *inventory_on_disk(const Inventory *inventory, Str name)
{
    const InventorySkill *skill = map_get(&inventory->skills, name);
    return skill && skill->copies.len ? skill : NULL;
}

Strs inventory_recorded_harnesses(const Inventory *inventory, const InventorySkill *skill)
{
    InstallScope *scope = inventory->scope;
    if (skill->locked)
        return skill->locked->targets;
    if (skill->declared && skill->declared->harnesses.len)
        return scope_expand_harnesses(scope, skill->declared->harnesses);
    return ids_shared(scope->context->arena, scope_selected_harnesses(scope), skill->reached_by);
}

Str inventory_describe_copies(const Inventory *inventory, const InventorySkill *skill)
{
    Arena *arena = inventory->scope->context->arena;
    Strs parts = {0};
    FOR_EACH (copy, skill->copies)
        PUSH(arena, parts,
             fmt(arena, "{} ({})", scope_shown_path(inventory->scope, copy->folder),
                 str_take(copy->tree.hash, SHOWN_HASH)));
    return strs_join(arena, parts, ", ");
}

Str skill_version(const Value *frontmatter)
{
    const Value *version = value_get(frontmatter, "metadata.version");
    if (!value_is_scalar(version))
        version = value_get(frontmatter, "version");
    return value_is_scalar(version) ? version->text : S("");
}

Str skill_copy_version(const Inventory *inventory, const SkillCopy *copy)
{
    if (copy->skill)
        return skill_version(copy->skill->document.fields);
    const Context *context = inventory->scope->context;
    Str path = path_join(context->arena, copy->folder, S("SKILL.md"));
    Str bytes = file_read(context->arena, context->overlay, path, MAX_TEXT_BYTES).bytes;
    return skill_version(document_parse(context->arena, bytes).fields);
}

bool skill_copies_differ(const InventorySkill *skill)
{
    FOR_EACH (copy, skill->copies)
        if (!str_eq(copy->tree.hash, skill->copies.at[0]->tree.hash))
            return true;
    return false;
}

bool skill_copy_differs_from_lock(const InventorySkill *skill, const SkillCopy *copy)
{
    return skill->locked && !str_eq(copy->tree.hash, skill->locked->tree_hash);
}

const SkillCopy *skill_copy_with_hash(const InventorySkill *skill, Str hash)
{
    const SkillCopy *found = NULL;
    FOR_EACH (copy, skill->copies)
        if (str_eq(copy->tree.hash, hash) && (!found || copy->is_source))
            found = copy;
    return found;
}

SkillCopies skill_copies_read_by(Arena *arena, const InventorySkill *skill, Str harness)
{
    SkillCopies copies = {0};
    FOR_EACH (copy, skill->copies)
        if (strs_have(copy->readers, harness))
            PUSH(arena, copies, copy);
    return copies;
}
