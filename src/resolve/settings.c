// Looking up an agent's settings. They are kept as layers, weakest first, and a key is looked up in
// each, so that every answer comes with the file that gave it.
#include "base/registry.h"
#include "model/windows.h"
#include "resolve/patterns.h"
#include "resolve/resolver.h"

// A map with more keys than this is indexed before a name is looked up in it.
enum { SMALL_MAP = 16 };

static Config config_at(Resolver *r, Str path, Syntax syntax)
{
    Str value;
    if (!registry_read(r->arena, path, &value))
        return config_read(r->arena, r->overlay, path, syntax);
    Config config = config_parse(r->arena, value, syntax);
    config.path = path;
    config.exists = true;
    return config;
}

const Config *read_config(Resolver *r, Str path, Syntax syntax)
{
    Str key = fmt(r->arena, "{}:{}", (size_t)syntax, path);
    void **slot = map_slot(r->arena, &r->disk->configs, key);
    if (!*slot) {
        Config *config = NEW(r->arena, Config);
        *config = config_at(r, path, syntax);
        *slot = config;
    }
    return *slot;
}

void *cached_index(Resolver *r, const void *subject, IndexBuilder *build)
{
    struct {
        const void *subject;
        IndexBuilder *build;
    } pair = {subject, build};
    Str key = {(const char *)&pair, sizeof pair};
    void *index = map_get(&r->indexes, key);
    if (!index) {
        index = build(r, subject);
        *map_slot(r->arena, &r->indexes, str_copy(r->arena, key)) = index;
    }
    return index;
}

static void *index_members(Resolver *r, const void *map)
{
    Map *index = NEW(r->arena, Map);
    FOR_EACH (member, value_members(map))
        *map_slot(r->arena, index, member.key) = (void *)member.value;
    return index;
}

const Value *setting_member(Resolver *r, const Value *map, Str key)
{
    if (value_members(map).len <= SMALL_MAP)
        return value_key(map, key);
    return map_get(cached_index(r, map, index_members), key);
}

static void *index_windows_folders(Resolver *r, const void *map)
{
    Map *index = NEW(r->arena, Map);
    FOR_EACH (member, value_members(map)) {
        Str folder = str_lower(r->arena, with_plain_slashes(r->context, member.key));
        *map_slot(r->arena, index, folder) = (void *)member.value;
    }
    return index;
}

const Value *folder_member(Resolver *r, const Value *map, Str folder)
{
    const Value *exact = setting_member(r, map, folder);
    if (exact || !r->context->on_windows)
        return exact;
    return map_get(cached_index(r, map, index_windows_folders), str_lower(r->arena, folder));
}

static void *index_lower_case_members(Resolver *r, const void *map)
{
    Map *index = NEW(r->arena, Map);
    FOR_EACH (member, value_members(map))
        *map_slot(r->arena, index, str_lower(r->arena, member.key)) = (void *)member.value;
    return index;
}

static const Value *native_path_member(Resolver *r, const Value *map, Str folder)
{
    if (!r->context->on_windows)
        return setting_member(r, map, folder);
    Str key = str_lower(r->arena, str_swap(r->arena, folder, "/", '\\'));
    return map_get(cached_index(r, map, index_lower_case_members), key);
}

Str with_project_key(Resolver *r, Str part)
{
    Str folder = project_folder(r);
    if (str_is(part, "$project"))
        return folder;
    if (!str_is(part, "$project_small_drive") || str_at(folder, 1) != ':')
        return part;
    return fmt(r->arena, "{}{}", str_lower(r->arena, str_take(folder, 1)), str_skip(folder, 1));
}

const Value *setting_look_up(Resolver *r, const Value *value, const char *key, Str name)
{
    FOR_EACH_FIELD (part, str(key), '.') {
        bool is_folder = str_is(part, "$folder");
        if (str_is(part, "$name"))
            part = name;
        else
            part = with_project_key(r, part);
        value = is_folder ? native_path_member(r, value, name) : setting_member(r, value, part);
    }
    return value;
}

static void *index_texts(Resolver *r, const void *list)
{
    Map *index = NEW(r->arena, Map);
    FOR_EACH (element, value_items(list))
        map_add(r->arena, index, value_text(element));
    return index;
}

static void *index_lower_case_texts(Resolver *r, const void *list)
{
    Map *index = NEW(r->arena, Map);
    FOR_EACH (element, value_items(list))
        map_add(r->arena, index, str_lower(r->arena, value_text(element)));
    return index;
}

static void *index_patterns(Resolver *r, const void *list)
{
    PatternList *index = NEW(r->arena, PatternList);
    FOR_EACH (element, value_items(list))
        patterns_add(r->arena, index, with_plain_slashes(r->context, value_text(element)));
    return index;
}

bool setting_lists(Resolver *r, const Value *list, Str text, ListMatch match)
{
    if (!text.len || !value_items(list).len)
        return false;
    switch (match) {
    case MATCH_ANY_CASE:
        return map_get(cached_index(r, list, index_lower_case_texts), str_lower(r->arena, text));
    case MATCH_PATH:
        return patterns_last_match(cached_index(r, list, index_patterns), path_matches, text);
    default:
        return map_get(cached_index(r, list, index_texts), text);
    }
}

Settings find_settings(Resolver *r, const char *key, Str name)
{
    Settings found = {0};
    FOR_EACH (layer, r->layers) {
        layer.value = setting_look_up(r, layer.value, key, name);
        if (layer.value)
            PUSH(r->arena, found, layer);
    }
    return found;
}

Setting find_setting(Resolver *r, const char *key, Str name)
{
    Settings found = find_settings(r, key, name);
    return found.len ? LAST(found) : (Setting){0};
}

const Value *setting_value(Resolver *r, const char *key)
{
    return key ? find_setting(r, key, S("")).value : NULL;
}

size_t count_setting(Resolver *r, const char *key, size_t otherwise)
{
    const Value *value = setting_value(r, key);
    if (!value_is(value, VALUE_INTEGER))
        return otherwise;
    return MIN(str_to_count(value->text), INT32_MAX);
}
