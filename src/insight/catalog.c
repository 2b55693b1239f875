#include "insight/catalog.h"

#include "check/phrases.h"
#include "format/object.h"
#include "format/semver.h"

typedef VEC(CatalogFile *) CatalogFiles;

typedef struct {
    Arena *arena;
    const CatalogQuery *query;
    CatalogFiles all, counted; // By id; ties in scan order
    Value *findings;
} Auditor;

static Str winning_version(const CatalogQuery *query, const CatalogTree *tree, Str plugin)
{
    const Value *named = value_key(query->versions, plugin);
    const Strs *candidates = map_get(&tree->versions, plugin);
    if (named || !candidates)
        return value_text(named);
    bool are_semver = true;
    FOR_EACH (version, *candidates)
        are_semver &= is_semver(version);
    Str best = candidates->at[0];
    // They are in byte order, so of equals the last wins.
    FOR_EACH (version, *candidates)
        best = !are_semver || semver_compare(version, best) >= 0 ? version : best;
    return best;
}

static void omit_the_unserved(Arena *arena, const CatalogQuery *query, const CatalogTree *tree)
{
    Map enabled = {0};
    Map winners = {0};
    Map served = {0}; // The CatalogFile, by plugin and folder
    FOR_EACH (id, value_items(query->enabled))
        map_add(arena, &enabled, id->text);
    for (size_t i = 0; i < tree->files.len; i++) {
        CatalogFile *file = &tree->files.at[i];
        Str *winner = OBTAIN(arena, &winners, file->plugin, Str);
        *winner = winner->ptr ? *winner : winning_version(query, tree, file->plugin);
        if (!file->omission && file->plugin.len && query->enabled &&
            !map_get(&enabled, file->plugin))
            file->omission = OMIT_NOT_ENABLED;
        if (!file->omission && (!file->plugin.len || str_eq(file->version, *winner)))
            *map_slot(arena, &served, fmt(arena, "{}/{}", file->plugin, file->folder)) = file;
    }
    for (size_t i = 0; i < tree->files.len; i++) {
        CatalogFile *file = &tree->files.at[i];
        const CatalogFile *winner =
            map_get(&served, fmt(arena, "{}/{}", file->plugin, file->folder));
        if (!file->omission && winner != file)
            file->omission = winner ? OMIT_DUPLICATE : OMIT_STALE;
    }
}

static void add_finding(const Auditor *a, const char *kind, const char *severity, Strs skills,
                        Str detail)
{
    Object o = add_object(a->arena, a->findings);
    put_text(o, "kind", str(kind));
    put_text(o, "severity", str(severity));
    put_texts(o, "skills", skills);
    put_text(o, "detail", detail);
}

static void find_shared_phrases(const Auditor *a)
{
    Map holders = {0};
    Strs shared = {0};
    FOR_EACH (file, a->counted) {
        Strs phrases = file->is_router ? (Strs){0} : trigger_phrases(a->arena, file->description);
        FOR_EACH (phrase, phrases) {
            Strs *ids = OBTAIN(a->arena, &holders, phrase, Strs);
            if (ids->len && str_eq(LAST(*ids), file->id))
                continue;
            PUSH(a->arena, *ids, file->id);
            if (ids->len == 2)
                PUSH(a->arena, shared, phrase);
        }
    }
    SORT(shared, str_compare);
    FOR_EACH (phrase, shared)
        add_finding(a, "shared-trigger-phrase", "high", *(const Strs *)map_get(&holders, phrase),
                    phrase);
}

static void find_waste(const Auditor *a, size_t bytes)
{
    size_t budget = a->query->budget;
    if (a->query->has_budget && bytes > budget)
        add_finding(a, "catalogue-over-budget", "high", (Strs){0},
                    fmt(a->arena, "{} > {}, over by {}", bytes, budget, bytes - budget));
    Map called = {0};
    FOR_EACH (member, value_members(a->query->usage))
        if (str_to_count(member.value->text))
            map_add(a->arena, &called, member.key);
    FOR_EACH (file, a->counted)
        if (a->query->usage && !map_get(&called, file->id))
            add_finding(a, "never-invoked", "low", (Strs){&file->id, 1}, S("0 calls"));
}

static void find_faults(const Auditor *a)
{
    FOR_EACH (file, a->all)
        if (file->fault)
            add_finding(a, "frontmatter-malformed", "medium", (Strs){&file->id, 1},
                        str(file->fault));
    FOR_EACH (file, a->counted)
        if (file->name.len && !str_eq(file->name, file->folder))
            add_finding(a, "name-mismatch", "medium", (Strs){&file->id, 1}, file->name);
}

static void put_omissions(Object top, const CatalogTree *tree)
{
    static const char *const subjects[] = {[OMIT_NOT_ENABLED] = "plugin-not-enabled",
                                           [OMIT_DUPLICATE] = "duplicate-skill",
                                           [OMIT_STALE] = "stale-version",
                                           [OMIT_UNREADABLE] = "unreadable-file",
                                           [OMIT_UNPARSED] = "unparsed-frontmatter"};
    Value *omissions = put_list(top, "omissions");
    for (Omission omission = OMIT_NOT + 1; omission < OMIT_COUNT; omission++) {
        Strs paths = {0};
        size_t size = 0;
        FOR_EACH (file, tree->files) {
            if (file.omission == omission)
                PUSH(top.arena, paths, file.path);
            size += file.omission == omission ? file.description.len : 0;
        }
        if (!paths.len)
            continue;
        Object o = add_object(top.arena, omissions);
        put_text(o, "subject", str(subjects[omission]));
        put_count(o, "count", paths.len);
        put_count(o, "size", size);
        put_text(o, "what", strs_join(top.arena, paths, ", "));
    }
}

static int by_id(const void *a, const void *b)
{
    return str_cmp((*(CatalogFile *const *)a)->id, (*(CatalogFile *const *)b)->id);
}

Value *audit_catalog(const Context *context, const CatalogQuery *query, Strs *degraded)
{
    Auditor a = {context->arena, query};
    CatalogTree tree = read_catalog_tree(context, query);
    omit_the_unserved(a.arena, query, &tree);
    for (size_t i = 0; i < tree.files.len; i++)
        PUSH(a.arena, a.all, &tree.files.at[i]);
    SORT(a.all, by_id);
    size_t bytes = 0;
    FOR_EACH (file, a.all) {
        if (!file->omission)
            PUSH(a.arena, a.counted, file);
        bytes += file->omission ? 0 : file->description.len;
    }
    Object top = object(a.arena);
    put_texts(top, "roots", (Strs){(Str *)&query->root, 1});
    put_count(top, "skills", a.counted.len);
    put_count(top, "catalogue_bytes", bytes);
    a.findings = put_list(top, "findings");
    if (str_in(query->check, "all phrase"))
        find_shared_phrases(&a);
    if (str_in(query->check, "all budget"))
        find_waste(&a, bytes);
    if (str_in(query->check, "all frontmatter"))
        find_faults(&a);
    put_omissions(top, &tree);
    if (tree.is_incomplete)
        PUSH(a.arena, *degraded,
             S("some directories could not be read, so the answer may be incomplete"));
    return top.map;
}
