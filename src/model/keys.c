// Turns the tables about: they say which keys an agent reads, and this says which agents read a
// key.
#include "model/keys.h"

#include "model/rules/instructions.h"
#include "model/rules/subagents.h"

typedef struct {
    Arena *arena;
    ItemKind kind;
    bool in_toml;
    FrontmatterKeys keys;
} Gatherer;

const FrontmatterKey *frontmatter_key(FrontmatterKeys keys, Str name)
{
    for (size_t i = 0; i < keys.len; i++)
        if (str_eq(keys.at[i].name, name))
            return &keys.at[i];
    return NULL;
}

static const char *meaning_of(Str name, ItemKind kind)
{
    FOR_ROWS (row, KEY_MEANINGS, keys)
        if (row->kinds & 1U << kind && str_in(name, row->keys))
            return row->meaning;
    return "";
}

static FrontmatterKey *obtain_key(Gatherer *g, Str name)
{
    const FrontmatterKey *known = frontmatter_key(g->keys, name);
    if (known)
        return &g->keys.at[known - g->keys.at];
    PUSH(g->arena, g->keys, (FrontmatterKey){.name = name, .meaning = meaning_of(name, g->kind)});
    return &LAST(g->keys);
}

static void add_shape(Gatherer *g, const Harness *harness, const Shape *shape)
{
    if (!shape)
        return;
    FOR_ROWS (field, shape->fields, key) {
        FrontmatterKey *key = obtain_key(g, str(field->key));
        if (!key->uses.len || LAST(key->uses).harness != harness)
            PUSH(g->arena, key->uses, (KeyUse){.harness = harness, .field = field});
    }
}

static void add_sources(Gatherer *g, const Harness *harness, const Source *sources)
{
    FOR_ROWS (source, sources, place.paths)
        if (source->kind == g->kind && str_is(str(source->walk->extension), ".toml") == g->in_toml)
            add_shape(g, harness, source->reader->shape);
}

FrontmatterKeys frontmatter_keys(Arena *arena, ItemKind kind, bool in_toml)
{
    Gatherer g = {.arena = arena, .kind = kind, .in_toml = in_toml};
    if (kind == ITEM_SKILL)
        FOR_ROWS (field, SKILL_SPEC.fields, key)
            obtain_key(&g, str(field->key))->spec = field;
    for (const Harness *harness = HARNESSES; harness < HARNESSES + HARNESS_COUNT; harness++) {
        add_sources(&g, harness, harness->sources);
        if (harness->subagents)
            add_sources(&g, harness, harness->subagents->sources);
        if (kind == ITEM_INSTRUCTION)
            FOR_ROWS (file, harness->instructions, place.paths)
                add_shape(&g, harness, file->scoping.shape);
    }
    return g.keys;
}

Span frontmatter_span(const Asset *asset, Span in_block)
{
    const Document *document = &asset->document;
    if (!in_block.end || !document->fields || document->is_utf16)
        return (Span){0};
    if (str_ends(asset->path, ".toml"))
        return in_block;
    return document_file_span(document, in_block);
}
