// Writes the table's switches, and takes them out again. Nothing here knows whether a flip works:
// each function offers ways in order, and ops/switching.c tries them on the overlay.
#include "resolve/switches.h"

#include "base/path.h"
#include "secret/secret.h"

// One flip of one subject, at its place in a file.
typedef struct {
    Resolver *r;
    Switchable subject;
    const Switch *rule;
    FileChange *change;
    KeyPath at;
} Spot;

static Spot find_spot(Resolver *r, FileChanges *changes, Switchable subject, Flip flip)
{
    Spot spot = {.r = r,
                 .subject = subject,
                 .rule = flip.rule,
                 .change = file_change_of(r, changes, flip.file)};
    FOR_EACH_FIELD (part, str(flip.rule->key), '.')
        PUSH(r->arena, spot.at, fmt_str(switch_text(r, part, subject)));
    return spot;
}

static KeyPath first_steps(KeyPath path, size_t count)
{
    return (KeyPath){.at = path.at, .len = MIN(count, path.len)};
}

static const Value *typed_value(Arena *arena, const char *text)
{
    if (str_in(str(text), "true false"))
        return value_bool(arena, str_is(str(text), "true"));
    return value_string(arena, str(text));
}

static Indexes positions_of(const Spot *spot, const char *element)
{
    Str text = switch_text(spot->r, str(element), spot->subject);
    return file_change_positions(spot->change, spot->at, spot->rule->element_key, text,
                                 spot->rule->match == MATCH_ANY_CASE);
}

static KeyPath element_path(const Spot *spot, size_t position)
{
    return key_path_with(spot->r->arena, spot->at, fmt_count(position));
}

// What the strongest of the files before this one has at `at`.
static const Value *weaker_value(const Spot *spot, KeyPath at)
{
    const Value *found = NULL;
    bool is_for_user = !path_in_project(spot->r->loadout, spot->change->path);
    FOR_EACH (layer, spot->r->layers) {
        if (str_eq(layer.file, spot->change->path) || (is_for_user && layer.level == LEVEL_PROJECT))
            break;
        const Value *value = layer.value;
        FOR_EACH (step, at)
            value = setting_member(spot->r, value, step.text);
        if (value)
            found = value;
    }
    return found;
}

// Writing

// "skill": "ask" must go on asking about the other skills once it is a map. The user's own
// "allow" is not handed on to a project's other users.
static void keep_single_values(const Spot *spot)
{
    Arena *arena = spot->r->arena;
    for (size_t depth = 1; depth < spot->at.len; depth++) {
        KeyPath above = first_steps(spot->at, depth);
        const Value *value = file_change_value(spot->change, above);
        if (!value && !str_is(value_text(weaker_value(spot, above)), spot->rule->on))
            value = weaker_value(spot, above);
        if (!value_is(value, VALUE_STRING) ||
            !map_add(arena, &spot->change->appended, key_path_text(arena, above)))
            continue;
        Value *map = value_map(arena);
        value_put_text(arena, map, spot->rule->wildcard, value_text(value));
        file_change_set(spot->change, above, map);
    }
}

static Member transport_of(Arena *arena, const Item *server)
{
    const ServerDefinition *definition = &server->server->effective;
    if (definition->is_remote)
        return (Member){.key = S("url"), .value = value_string(arena, definition->url)};
    return (Member){.key = S("command"), .value = value_string(arena, definition->command)};
}

// The file may reach somebody who lacks the server, and whose agent a bare entry would stop.
static void add_transport(const Spot *spot)
{
    KeyPath entry = first_steps(spot->at, spot->at.len - 1);
    Member transport = transport_of(spot->r->arena, spot->subject.item);
    if (!file_change_value(spot->change, entry))
        file_change_set(spot->change, key_path_with(spot->r->arena, entry, fmt_str(transport.key)),
                        transport.value);
}

static void set_single(const Spot *spot, const char *text)
{
    if (spot->rule->wildcard)
        keep_single_values(spot);
    if (spot->rule->needs_transport)
        add_transport(spot);
    file_change_set(spot->change, spot->at, typed_value(spot->r->arena, text));
}

static void add_element(const Spot *spot, const char *template, bool is_on)
{
    Arena *arena = spot->r->arena;
    const Switch *rule = spot->rule;
    // A new list would hide the weaker one, so it starts with what that has.
    if (rule->strongest_only && !file_change_value(spot->change, spot->at) &&
        map_add(arena, &spot->change->appended, key_path_text(arena, spot->at)))
        FOR_EACH (element, value_items(weaker_value(spot, spot->at)))
            file_change_append(spot->change, spot->at, value_string(arena, value_text(element)));
    const Value *element = value_string(arena, switch_text(spot->r, str(template), spot->subject));
    if (rule->element_key) {
        Value *object = value_map(arena);
        value_put(arena, object, rule->element_key, element);
        if (rule->flag)
            value_put(arena, object, rule->flag, value_bool(arena, is_on));
        element = object;
    }
    file_change_append(spot->change, spot->at, element);
}

static void write_switch(const Spot *spot, bool is_on)
{
    Arena *arena = spot->r->arena;
    const Switch *rule = spot->rule;
    if (!rule->lists) {
        set_single(spot, is_on ? rule->on : rule->is);
        return;
    }
    Indexes known = positions_of(spot, rule->lists);
    if (!rule->flag || !known.len) {
        add_element(spot, is_on && rule->on ? rule->on : rule->lists, is_on);
        return;
    }
    KeyPath flag = key_path_with(arena, element_path(spot, LAST(known)), fmt_c_string(rule->flag));
    file_change_set(spot->change, flag, value_bool(arena, is_on));
}

// Taking out

// The paths of the values by which this file has the switch.
typedef VEC(KeyPath) KeyPaths;

static KeyPaths where_it_is_set(const Spot *spot)
{
    const Switch *rule = spot->rule;
    KeyPaths found = {0};
    const Value *value = file_change_value(spot->change, spot->at);
    if (value_is_scalar(value) && rule->is && str_is(value->text, rule->is))
        PUSH(spot->r->arena, found, spot->at);
    Indexes positions = rule->lists ? positions_of(spot, rule->lists) : (Indexes){0};
    FOR_EACH (position, positions)
        if (!rule->flag || value_is_false(value_get(value->items.at[position], rule->flag)))
            PUSH(spot->r->arena, found, element_path(spot, position));
    return found;
}

static bool have_same_text(const Value *a, const Value *b)
{
    return value_text(a).len && str_eq(value_text(a), value_text(b));
}

// What add_transport() wrote.
static void take_out_transport(const Spot *spot)
{
    KeyPath entry = first_steps(spot->at, spot->at.len - 1);
    Str key = transport_of(spot->r->arena, spot->subject.item).key;
    KeyPath at = key_path_with(spot->r->arena, entry, fmt_str(key));
    if (value_members(file_change_value(spot->change, entry)).len == 2 &&
        have_same_text(file_change_value(spot->change, at), weaker_value(spot, at)))
        file_change_remove(spot->change, at);
}

// What add_element() copied, once nothing else is left.
static void take_out_copied_list(const Spot *spot)
{
    Values own = value_items(file_change_value(spot->change, spot->at));
    Values weaker = value_items(weaker_value(spot, spot->at));
    if (own.len != weaker.len + file_change_losses(spot->change, spot->at))
        return;
    FOR_EACH (element, weaker)
        if (!have_same_text(element, own.at[element_index]) ||
            file_change_removes(spot->change, own.at[element_index]))
            return;
    file_change_remove(spot->change, spot->at);
}

// What keep_single_values() copied, likewise.
static void take_out_copied_values(const Spot *spot)
{
    for (size_t depth = spot->at.len; depth > 1; depth--) {
        KeyPath above = first_steps(spot->at, depth - 1);
        const Value *map = file_change_value(spot->change, above);
        if (value_members(map).len == file_change_losses(spot->change, above) + 1 &&
            have_same_text(value_key(map, str(spot->rule->wildcard)), weaker_value(spot, above)))
            file_change_remove(spot->change, above);
    }
}

static void take_out(const Spot *spot)
{
    KeyPaths paths = where_it_is_set(spot);
    FOR_EACH (path, paths) {
        // An element that says more than the switch is a record, which must stay.
        if (spot->rule->flag && value_members(file_change_value(spot->change, path)).len > 2)
            write_switch(spot, true);
        else
            file_change_remove(spot->change, path);
    }
    if (spot->rule->needs_transport)
        take_out_transport(spot);
    if (spot->rule->strongest_only)
        take_out_copied_list(spot);
    if (spot->rule->wildcard)
        take_out_copied_values(spot);
}

void write_flip(Resolver *r, FileChanges *changes, Switchable subject, Flip flip)
{
    Spot spot = find_spot(r, changes, subject, flip);
    if (flip.kind == FLIP_TAKE_OUT)
        take_out(&spot);
    else
        write_switch(&spot, flip.kind == FLIP_ON);
}

// The ways

static SwitchScope scope_of_level(Level level)
{
    return level == LEVEL_PROJECT ? SCOPE_PROJECT : SCOPE_USER;
}

// An entry in the user's file for a project's server would be left bare in other projects.
static Str entry_file(Resolver *r, const Switch *rule, const Item *server, SwitchScope scope)
{
    if (server->level != LEVEL_MACHINE && scope == scope_of_level(server->level))
        return server->path;
    if (server->level == LEVEL_PROJECT)
        return S("");
    Str transport = transport_of(r->arena, server).value->text;
    if (rule->needs_transport &&
        (url_has_credential(transport) || !str_eq(mask_secrets(r->arena, transport), transport)))
        return S("");
    return file_to_write(r, rule->files[scope]);
}

static void add_way(Arena *arena, Ways *ways, Flip flip)
{
    Way way = {0};
    PUSH(arena, way, flip);
    PUSH(arena, *ways, way);
}

static bool can_overrule(const Switch *rule)
{
    return rule->on || rule->flag;
}

static void add_ways_to_write(Resolver *r, Switchable subject, unsigned wanted, FlipKind kind,
                              Ways *ways)
{
    for (SwitchScope scope = 0; scope < SCOPE_COUNT; scope++) {
        FOR_ROWS (rule, r->harness->switches, key) {
            if ((wanted != ANY_SCOPE && wanted != scope) || !switch_reaches(rule, subject) ||
                (kind == FLIP_ON && !can_overrule(rule)))
                continue;
            if (rule->doubt && wanted == ANY_SCOPE && scope != SCOPE_USER)
                continue;
            Flip flip = {.kind = kind, .rule = rule, .scope = scope};
            flip.file = rule->is_in_entry ? entry_file(r, rule, subject.item, scope)
                                          : file_to_write(r, rule->files[scope]);
            if (flip.file.len)
                add_way(r->arena, ways, flip);
        }
    }
}

Ways ways_to_turn_off(Resolver *r, Switchable subject, unsigned scope)
{
    Ways ways = {0};
    add_ways_to_write(r, subject, scope, FLIP_OFF, &ways);
    return ways;
}

static SwitchScope scope_of_file(Resolver *r, const Switch *rule, Setting place)
{
    if (str_has(str(rule->key), "$project"))
        return SCOPE_LOCAL;
    FOR_ROWS (row, r->harness->switches, key)
        if ((row == rule || place.level == LEVEL_PROJECT) &&
            str_eq(place.file, file_to_write(r, row->files[SCOPE_LOCAL])))
            return SCOPE_LOCAL;
    return scope_of_level(place.level);
}

// Weakest first.
static Settings files_that_may_hold(Resolver *r, const Switch *rule, Switchable subject)
{
    Settings one = {0};
    if (rule->file)
        PUSH(r->arena, one, (Setting){.file = locate(r, rule->file), .level = LEVEL_USER});
    else if (rule->is_in_entry)
        PUSH(r->arena, one, (Setting){.file = subject.item->path, .level = subject.item->level});
    return one.len ? one : r->layers;
}

// A switch for all skills at once is not this subject's to take out.
static bool names_its_subject(const Switch *rule)
{
    return str_has(str(rule->key), "$name") || str_has(str(rule->lists), "$");
}

static int narrowest_first(const void *a, const void *b)
{
    return ORDER(((const Flip *)a)->scope, ((const Flip *)b)->scope);
}

static void *new_changes(Resolver *r, const void *agent)
{
    (void)agent;
    return NEW(r->arena, FileChanges);
}

static Way switches_in_place(Resolver *r, Switchable subject, unsigned wanted)
{
    Way found = {0};
    FileChanges *unchanged = cached_index(r, r->agent, new_changes);
    FOR_ROWS (rule, r->harness->switches, key) {
        if (!switch_reaches(rule, subject) || !names_its_subject(rule))
            continue;
        Settings places = files_that_may_hold(r, rule, subject);
        FOR_EACH (place, places) {
            Flip flip = {.kind = FLIP_TAKE_OUT,
                         .rule = rule,
                         .scope = scope_of_file(r, rule, place),
                         .file = place.file};
            if (place.level == LEVEL_MACHINE || !path_is_absolute(place.file) ||
                (wanted != ANY_SCOPE && wanted != flip.scope))
                continue;
            Spot spot = find_spot(r, unchanged, subject, flip);
            if (where_it_is_set(&spot).len)
                PUSH(r->arena, found, flip);
        }
    }
    SORT(found, narrowest_first);
    return found;
}

// Taking the narrowest switch out leaves the file as it was before. Where it was written over
// "true", or over a wider switch, it is turned around instead.
Ways ways_to_turn_on(Resolver *r, Switchable subject, unsigned scope)
{
    Ways ways = {0};
    Way in_place = switches_in_place(r, subject, scope);
    if (in_place.len) {
        Flip narrowest = in_place.at[0];
        add_way(r->arena, &ways, narrowest);
        narrowest.kind = FLIP_ON;
        if (can_overrule(narrowest.rule))
            add_way(r->arena, &ways, narrowest);
    }
    if (in_place.len > 1)
        PUSH(r->arena, ways, in_place);
    // A pattern or a missing entry can keep it off too.
    State state = switchable_status(subject).state;
    if (in_place.len || state == STATE_DISABLED || state == STATE_HIDDEN)
        add_ways_to_write(r, subject, scope, FLIP_ON, &ways);
    return ways;
}
