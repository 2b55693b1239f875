// An agent's settings files, and the switches in them that turn items off.
#include "resolve/resolver.h"

const Config *read_config(Resolver *r, Str path, Syntax syntax)
{
    Str key = fmt(r->arena, "{}:{}", (size_t)syntax, path);
    void **slot = map_slot(r->arena, &r->disk->configs, key);
    if (!*slot) {
        Config *config = NEW(r->arena, Config);
        *config = config_read(r->arena, r->overlay, path, syntax);
        *slot = config;
    }
    return *slot;
}

static const Value *read_or_report(Resolver *r, Str path, Syntax syntax)
{
    const Config *config = read_config(r, path, syntax);
    if (failed(config->error))
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE, .path = path, .error = config->error});
    return config->root;
}

const Value *read_state(Resolver *r, Str path)
{
    return path.len ? read_or_report(r, path, SYNTAX_JSONC) : NULL;
}

static bool is_project_place(const Place *place)
{
    return !is_one_of(place->paths[0], "~/$");
}

static const Value *with_only(Arena *arena, const Value *map, const char *keys)
{
    Value *kept = value_map(arena);
    FOR_EACH (member, map->members)
        if (str_in(member.key, keys))
            PUSH(arena, kept->members, member);
    return kept;
}

static void load_layers(Resolver *r, bool with_project)
{
    Settings layers = {0};
    FOR_ROWS (file, r->harness->settings, place.paths) {
        Spots spots = with_project || !is_project_place(&file->place) ? find_spots(r, &file->place)
                                                                      : (Spots){0};
        FOR_EACH (spot, spots) {
            const Value *root = read_or_report(r, spot.path, file->syntax);
            if (root && spot.status.state == STATE_LOADED)
                PUSH(r->arena, layers,
                     (Setting){file->only_keys ? with_only(r->arena, root, file->only_keys) : root,
                               spot.path, spot.level});
        }
    }
    r->layers = layers;
}

// Two rounds, because a project must not get a say in where it starts or whether it is trusted.
void load_settings(Resolver *r)
{
    const Harness *harness = r->harness;
    load_layers(r, false);
    Setting markers =
        harness->root_markers ? setting(r, harness->root_markers, S("")) : (Setting){0};
    if (markers.value)
        r->project_root =
            find_marked_folder(r->context, r->loadout->root, value_texts(r->arena, markers.value));
    if (harness->quirks && harness->quirks->trust)
        r->trust = harness->quirks->trust(r);
    load_layers(r, true);
}

const Value *look_up(const Resolver *r, const Value *value, const char *key, Str name)
{
    FOR_EACH_FIELD (part, str(key), '.')
        value = value_key(value, str_is(part, "$name")      ? name
                                 : str_is(part, "$project") ? project_folder(r)
                                                            : part);
    return value;
}

Settings settings(Resolver *r, const char *key, Str name)
{
    Settings found = {0};
    FOR_EACH (layer, r->layers) {
        layer.value = look_up(r, layer.value, key, name);
        if (layer.value)
            PUSH(r->arena, found, layer);
    }
    return found;
}

Setting setting(Resolver *r, const char *key, Str name)
{
    Settings found = settings(r, key, name);
    return found.len ? LAST(found) : (Setting){0};
}

size_t count_setting(Resolver *r, const char *key, size_t otherwise)
{
    const Value *value = key ? setting(r, key, S("")).value : NULL;
    return value_is(value, VALUE_INTEGER) ? MIN(str_to_count(value->text), INT32_MAX) : otherwise;
}

static bool reaches(const Switch *rule, const Item *item)
{
    return (rule->kinds & 1U << item->kind) && (!rule->affects || (rule->affects & item->level)) &&
           !(rule->spares_plugins && item->plugin) &&
           (!rule->system_only || (item->source && item->source->system)) &&
           (!rule->only_in || str_is(path_name(item->path), rule->only_in));
}

static bool element_matches(const Switch *rule, const Value *element, Str wanted)
{
    Str text = value_text(rule->field ? value_get(element, rule->field) : element);
    if (rule->lists_path)
        return path_matches(text, wanted);
    return rule->any_case ? str_eq_nocase(text, wanted) : str_eq(text, wanted);
}

static bool is_thrown(Resolver *r, const Switch *rule, const Value *value, const Item *item)
{
    if (value_is_scalar(value))
        return rule->is && str_is(value->text, rule->is);
    Str wanted = rule->lists_path ? item->path
                                  : str_replace(r->arena, str(rule->lists), "$name", item->name);
    if (str_has(wanted, "$toolname"))
        wanted =
            str_replace(r->arena, wanted, "$toolname", str_swap(r->arena, item->name, ". :", '_'));
    wanted = str_replace(r->arena, wanted, "$plugin", item->plugin ? item->plugin->name : S(""));
    FOR_EACH (element, value_items(value))
        if (wanted.len && element_matches(rule, element, wanted))
            return true;
    return false;
}

// Lists add up across settings files; of single values, only the strongest counts.
static Str file_that_throws(Resolver *r, const Switch *rule, const Item *item)
{
    if (rule->file) {
        Str file = locate(r, rule->file);
        const Value *value = look_up(r, read_state(r, file), rule->key, item->name);
        return is_thrown(r, rule, value, item) ? file : S("");
    }
    Str file = {0};
    Settings found = settings(r, rule->key, item->name);
    FOR_EACH (one, found) {
        if (rule->set_at && !(rule->set_at & one.level))
            continue;
        if (is_thrown(r, rule, one.value, item))
            file = one.file;
        else if (rule->is || rule->strongest_only)
            file = S("");
    }
    return file;
}

void apply_switches(Resolver *r, Item *item)
{
    FOR_ROWS (rule, r->harness->switches, key) {
        Str file = reaches(rule, item) ? file_that_throws(r, rule, item) : S("");
        if (!file.len)
            continue;
        Str key = str_replace(r->arena, str(rule->key), "projects.$project.", S(""));
        key = str_replace(r->arena, key, "$name", item->name);
        if (rule->state != STATE_LOADED) {
            turn_off(r, item, rule->state, key, file);
        } else if (item->status.state == STATE_LOADED) {
            item->description = S("");
            item->status.reason =
                fmt(r->arena, "listed by name only, by {q} in {}", key, shown(r->loadout, file));
        }
    }
    if (r->harness->quirks && r->harness->quirks->judge)
        r->harness->quirks->judge(r, item);
}
