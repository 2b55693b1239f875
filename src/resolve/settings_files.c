// Reads an agent's settings files and holds each to the agent's rules. Only what the agent keeps of
// a file becomes a layer, so a void file enables, hides and runs nothing.
#include "format/text.h"
#include "model/rules/servers.h"
#include "resolve/hooks.h"
#include "resolve/settings.h"

// A settings file that has been judged.
typedef struct {
    Item *item;
    const SettingsFile *file;
    const Value *in_force; // NULL if none of it is
    bool is_listed;
} Judged;

static Str syntax_key(const Resolver *r, Str path)
{
    return fmt(r->arena, "syntax:{}:{}", r->harness->id, path);
}

bool syntax_is_reported(const Resolver *r, Str path)
{
    return map_get(&r->disk->reported, syntax_key(r, path));
}

// Scripts and acks know a broken file with servers in it by the check for servers' files.
static FaultKind syntax_fault_kind(Resolver *r, Str path)
{
    FOR_ROWS (file, r->harness->mcp->files, place.paths) {
        Locations locations = find_locations(r, &file->place);
        FOR_EACH (location, locations)
            if (str_eq(location.path, path))
                return FAULT_SERVER_CONFIG;
    }
    return FAULT_SETTINGS_INVALID;
}

// A file that loadout cannot open, or that is past one of its limits, may be fine for the agent.
static void report_unusable(Resolver *r, DataFile file, Consequence loses)
{
    Error error = file.config->error;
    if (!file.config->text.ptr || error.kind == ERROR_LIMIT)
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE, .path = file.path, .error = error});
    else if (map_add(r->arena, &r->disk->reported, syntax_key(r, file.path)))
        add_syntax_fault(r, syntax_fault_kind(r, file.path), file, loses);
}

// Replaces a recorded fault with a copy that may be changed.
static Fault *reopen_fault(Resolver *r, size_t index)
{
    Fault *copy = NEW(r->arena, Fault);
    *copy = *r->agent->faults.at[index];
    r->agent->faults.at[index] = copy;
    return copy;
}

const Value *read_state(Resolver *r, Str path)
{
    if (!path.len)
        return NULL;
    const Config *config = read_config(r, path, SYNTAX_JSONC);
    size_t first = r->agent->faults.len;
    if (failed(config->error))
        report_unusable(r, (DataFile){.path = path, .level = LEVEL_USER, .config = config},
                        LOSES_FILE);
    if (r->agent->faults.len > first)
        reopen_fault(r, first)->effect = S("cannot use what is recorded there");
    return config->root;
}

const Item *settings_item(const Resolver *r, Str path)
{
    FOR_EACH (item, r->agent->settings)
        if (str_eq(item->path, path))
            return item;
    return NULL;
}

// The keys of a file that this agent looks at.
static const Value *keys_that_count(Resolver *r, const Value *root, const SettingsFile *file)
{
    Value *kept = value_map(r->arena);
    FOR_EACH (member, value_members(root)) {
        if (file->only_keys && !str_in(member.key, file->only_keys))
            continue;
        if (r->project_root.len || !str_in(member.key, file->repository_keys))
            PUSH(r->arena, kept->members, member);
    }
    return kept;
}

static Str address_of(const Value *const *value)
{
    return (Str){(const char *)value, sizeof(const Value *)};
}

// `dropped` holds values by address. An element becomes null, so that the others keep their
// indexes.
static const Value *without(Arena *arena, const Value *value, const Map *dropped)
{
    if (map_get(dropped, address_of(&value)))
        return NULL;
    if (!value->items.len && !value->members.len)
        return value;
    Value *copy = value_copy(arena, value);
    copy->items = (Values){0};
    copy->members = (Members){0};
    FOR_EACH (element, value->items) {
        element = without(arena, element, dropped);
        PUSH(arena, copy->items, element ? element : value_null(arena));
    }
    FOR_EACH (member, value->members) {
        member.value = without(arena, member.value, dropped);
        if (member.value)
            PUSH(arena, copy->members, member);
    }
    return copy;
}

// Leaves out the values that do not fit their shape, or only those of them that `picks` takes.
static const Value *without_misfits(Arena *arena, const Value *root, const SettingsRules *rules,
                                    bool (*picks)(Str text))
{
    Map dropped = {0};
    Mismatches found = shape_mismatches(arena, root, (KeyPath){0}, rules->shape, rules->bad_value);
    FOR_EACH (mismatch, found)
        if (mismatch.kind != MISMATCH_KEY && mismatch.value &&
            (!picks || picks(mismatch.value->text)))
            map_add(arena, &dropped, str_copy(arena, address_of(&mismatch.value)));
    return dropped.items.len ? without(arena, root, &dropped) : root;
}

// The agent fills these in before it parses the file, so what stands there is not what it judges.
static bool has_placeholder(Str text)
{
    return str_has(text, "{env:") || str_has(text, "{file:");
}

static bool fails_at_placeholder(const Config *config)
{
    if (!config->error.column)
        return false;
    Str rest = str_skip(text_line(config->text, config->error.line), config->error.column - 1);
    return str_starts(rest, "env:") || str_starts(rest, "file:");
}

static size_t count_entries(const Value *value)
{
    return value_items(value).len + value_members(value).len + (value_text(value).len > 0);
}

static size_t count_hooks(const Value *events)
{
    size_t count = 0;
    FOR_EACH (event, value_members(events))
        FOR_EACH (group, value_items(event.value))
            count += MAX(value_items(value_get(group, "hooks")).len, 1);
    return count;
}

// "discards the whole file, with its 2 deny rules and 1 hook"
static Str void_effect(Arena *arena, const Value *root)
{
    const struct {
        size_t count;
        const char *noun;
    } parts[] = {
        {count_entries(value_get(root, "permissions.deny")), "deny rule"},
        {count_entries(value_get(root, "permissions.ask")), "ask rule"},
        {count_entries(value_get(root, "permissions.allow")), "allow rule"},
        {count_hooks(value_get(root, "hooks")), "hook"},
        {count_entries(value_get(root, "enabledPlugins")), "plugin setting"},
        {count_entries(value_get(root, "skillOverrides")), "skill override"},
        {count_entries(value_get(root, "disabledSkills")), "disabled skill"},
        {count_entries(value_get(root, "disabledMcpServers")), "disabled server"},
    };
    Strs lost = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].count)
            PUSH(arena, lost, fmt(arena, "{n} {}{s}", parts[i].count, parts[i].noun));
    if (!lost.len)
        return S("discards the whole file");
    Str last = lost.at[--lost.len];
    return fmt(arena, "discards the whole file, with its {}{}{}", strs_join(arena, lost, ", "),
               lost.len ? " and " : "", last);
}

// Of a void file nothing else is said, and of one key only one thing.
static void drop_lesser_faults(Resolver *r, size_t first)
{
    Faults *faults = &r->agent->faults;
    Map explained = {0};
    bool is_void = false;
    for (size_t i = first; i < faults->len; i++) {
        is_void |= faults->at[i]->loses == LOSES_FILE;
        if (faults->at[i]->kind != FAULT_SETTING_IGNORED)
            map_add(r->arena, &explained, faults->at[i]->subject);
    }
    size_t kept = first;
    for (size_t i = first; i < faults->len; i++) {
        const Fault *fault = faults->at[i];
        bool is_repeat =
            fault->kind == FAULT_SETTING_IGNORED && map_get(&explained, fault->subject);
        if (!is_repeat && (!is_void || fault->loses >= LOSES_FILE))
            faults->at[kept++] = fault;
    }
    faults->len = kept;
}

static void weigh_fault(Resolver *r, Fault *fault, const Item *item, const SettingsFile *file)
{
    const Config *config = item->config;
    if (config->root && file->rules->most && fault->loses >= LOSES_FILE) {
        fault->loses = file->rules->most;
        fault->effect = S("ignores it");
    } else if (fault->loses == LOSES_FILE) {
        fault->effect = void_effect(r->arena, keys_that_count(r, config->meant, file));
    } else if (fault->loses == LOSES_START && file->rules->waits_for_trust &&
               item->status.state == STATE_UNTRUSTED) {
        fault->loses = LOSES_FILE;
        fault->effect = S("will not start once this folder is trusted");
    }
}

Consequence weigh_faults(Resolver *r, size_t first, Item *item, const SettingsFile *file)
{
    const Fault *worst = NULL;
    for (size_t i = first; i < r->agent->faults.len; i++) {
        Fault *fault = reopen_fault(r, i);
        weigh_fault(r, fault, item, file);
        if (!worst || fault->loses > worst->loses)
            worst = fault;
    }
    drop_lesser_faults(r, first);
    if (worst && worst->loses >= LOSES_FILE)
        item_demote(item, fault_status(r, worst));
    return worst ? worst->loses : LOSES_NOTHING;
}

static void validate_file(Resolver *r, const Item *item, const SettingsFile *file)
{
    const SettingsRules *rules = file->rules;
    const Config *config = item->config;
    if (rules->expands_files && fails_at_placeholder(config)) {
        map_add(r->arena, &r->disk->reported, syntax_key(r, item->path));
        add_problem(
            r, (Problem){.kind = PROBLEM_UNREADABLE, .path = item->path, .error = config->error});
    } else if (failed(config->error)) {
        report_unusable(r, item_file(item), rules->bad_syntax);
    }
    const Value *root = config->root;
    if (!root)
        return;
    if (rules->expands_files)
        root = without_misfits(r->arena, root, rules, has_placeholder);
    validate(r, (Validation){.kind = FAULT_SETTINGS_INVALID,
                             .ignored_kind = FAULT_SETTING_IGNORED,
                             .file = item_file(item),
                             .value = root,
                             .shape = rules->shape,
                             .loses = rules->bad_value,
                             .item = item});
    validate_settings_hooks(r, item);
    if (!file->only_keys)
        judge_setting_keys(r, item, rules);
    if (rules->permissions)
        judge_permission_rules(r, item, rules->permissions);
}

static Judged judge_file(Resolver *r, const SettingsFile *file, const Location *location)
{
    Item *item = add_item(r, ITEM_SETTINGS, location, NULL);
    item->name = path_name(item->path);
    const Config *config = item->config = read_config(r, item->path, file->syntax);
    size_t first = r->agent->faults.len;
    validate_file(r, item, file);
    Consequence loses = weigh_faults(r, first, item, file);
    if (failed(config->error))
        item_demote(item, (Status){.state = STATE_REJECTED,
                                   .cause = CAUSE_UNREADABLE,
                                   .reason = error_text(r->arena, config->error)});

    if (loses == LOSES_FILE || location->status.state != STATE_LOADED || !config->meant)
        return (Judged){.item = item, .file = file, .is_listed = true};
    const Value *kept = config->meant;
    if (loses > LOSES_NOTHING)
        kept = without_misfits(r->arena, kept, file->rules, NULL);
    return (Judged){
        .item = item, .file = file, .in_force = keys_that_count(r, kept, file), .is_listed = true};
}

static void add_layer(Resolver *r, const Judged *one)
{
    if (one->in_force)
        PUSH(r->arena, r->layers,
             (Setting){.value = one->in_force, .file = one->item->path, .level = one->item->level});
}

void add_settings_file(Resolver *r, const SettingsFile *file, const Location *location)
{
    Judged one = judge_file(r, file, location);
    add_layer(r, &one);
}

static void report_overruled(Resolver *r, Item *item, const Item *winner)
{
    Str advice = fmt(r->arena, "Move its settings to {}", shown(r->loadout, winner->path));
    Fault fault = {
        .kind = FAULT_SETTINGS_NOT_READ,
        .loses = LOSES_ENTRY,
        .path = item->path,
        .subject = item->name,
        .cause = fmt(r->arena, "the policy in {} outranks it", shown(r->loadout, winner->path)),
        .effect = S("uses none of its settings"),
        .fix = fix_advice(advice),
        .item = item,
        .may_be_meant = true};
    Status status = fault_status(r, add_fault(r, fault));
    status.state = STATE_SHADOWED;
    item_demote(item, status);
}

static bool states_policy(const Judged *one)
{
    return one->file->policy && value_members(one->in_force).len;
}

static void overrule_weaker_policies(Resolver *r, const Map *judged, const Judged *winner)
{
    const char *key = winner->file->merged_by;
    bool merges = key && str_is(value_get_text(winner->in_force, key), "merge");
    FOR_EACH (entry, judged->items) {
        Judged *one = entry.value;
        if (one->file >= winner->file || !states_policy(one) ||
            (merges && one->file->policy == POLICY_MANAGED))
            continue;
        one->in_force = NULL;
        report_overruled(r, one->item, winner->item);
    }
}

// `judged` holds the files that an earlier round met, by path.
static void load_layers(Resolver *r, Map *judged, bool with_project)
{
    VEC(const Judged *) met = {0};
    const Judged *policy = NULL; // The strongest
    Items *items = &r->agent->settings;
    items->len = 0;
    FOR_EACH (entry, judged->items)
        ((Judged *)entry.value)->is_listed = false;
    FOR_ROWS (file, r->harness->settings, place.paths) {
        if (file->role != ROLE_SETTINGS ||
            (!with_project && place_path_is_relative(str(file->place.paths))))
            continue;
        Locations locations = find_locations(r, &file->place);
        FOR_EACH (location, locations) {
            Judged *one = OBTAIN(r->arena, judged, location.path, Judged);
            if (!one->item)
                *one = judge_file(r, file, &location);
            else if (!one->is_listed)
                PUSH(r->arena, *items, one->item);
            one->is_listed = true;
            PUSH(r->arena, met, one);
            if (states_policy(one))
                policy = one;
        }
    }
    if (policy)
        overrule_weaker_policies(r, judged, policy);
    r->layers = (Settings){0};
    FOR_EACH (one, met)
        add_layer(r, one);
}

// Two rounds, because a project must not get a say in where it starts or whether it is trusted.
void load_settings(Resolver *r)
{
    const Harness *harness = r->harness;
    Map judged = {0};
    load_layers(r, &judged, false);
    const Value *markers = setting_value(r, harness->root_markers);
    if (markers)
        r->project_root =
            find_marked_folder(r->context, r->loadout->root, value_texts(r->arena, markers));
    if (harness->quirks && harness->quirks->trust)
        r->trust = harness->quirks->trust(r);
    load_layers(r, &judged, true);
}
