// Questions about a lint target's manifests that both its resolver and its checks ask.
#include "model/target.h"

#include "base/path.h"

bool manifest_is_of_agent_plugin(const Manifest *manifest)
{
    ManifestKind kind = manifest->kind;
    return kind == MANIFEST_PLUGIN || kind == MANIFEST_MCP || kind == MANIFEST_HOOKS;
}

bool manifest_is_of_claude_plugin(const Manifest *manifest)
{
    ManifestKind kind = manifest->kind;
    return kind == MANIFEST_CLAUDE_PLUGIN || kind == MANIFEST_CLAUDE_HOOKS ||
           kind == MANIFEST_CLAUDE_PART;
}

Probe manifest_probe(Arena *arena, const Manifest *manifest, Str relative_path)
{
    const Probe *probe =
        map_get(&manifest->probes, path_join(arena, manifest->root, relative_path));
    return probe ? *probe : (Probe){0};
}

Str marketplace_source(Arena *arena, const Value *marketplace, const Value *entry)
{
    Str source = value_get_text(entry, "source");
    Str root = value_get_text(marketplace, "metadata.pluginRoot");
    bool is_bare = source.len && !str_has(source, "/") && !str_is(source, ".");
    str_eat_end(&root, "/");
    if (is_bare && root.len)
        return fmt(arena, "{}/{}", root, source);
    return source;
}

Values claude_pointer_paths(Arena *arena, const Value *manifest, Str field)
{
    const Value *value = value_get(manifest, str_c(arena, field));
    Values paths = {0};
    if (value_is(value, VALUE_STRING))
        PUSH(arena, paths, value);
    FOR_EACH (item, value_items(value))
        if (item->kind == VALUE_STRING)
            PUSH(arena, paths, item);
    FOR_EACH (command, value_members(value))
        if (str_is(field, "commands") && value_is(value_get(command.value, "source"), VALUE_STRING))
            PUSH(arena, paths, value_get(command.value, "source"));
    return paths;
}

const Manifest *target_manifest(const Target *target, ManifestKind kind)
{
    FOR_EACH (manifest, target->manifests)
        if (manifest->kind == kind)
            return manifest;
    return NULL;
}

bool target_takes(const Target *target, Str path)
{
    return target->kind != TARGET_SET_UP || map_get(&target->chosen_files, path);
}
