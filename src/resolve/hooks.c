// Finds an agent's hooks and makes an item of each. A hook is judged step by step, and only as far
// as it gets: its file, its form, the switches, its matcher, and last its scripts.
#include "resolve/hooks.h"

#include "resolve/agents/plugins.h"
#include "resolve/hook_entries.h"

// Each one that is judged further costs patterns and visits to the disk.
enum { MOST_JUDGED_PER_FILE = 500 };

static KeyPath under_hooks(Resolver *r)
{
    return key_path_with(r->arena, (KeyPath){0}, fmt_c_string("hooks"));
}

static void switch_hook(Resolver *r, Item *item, const Value *handler)
{
    const HookRules *rules = r->harness->hooks;
    if (rules->review && item->level != LEVEL_MACHINE)
        item_demote(item, (Status){.state = STATE_UNTRUSTED, .reason = str(rules->review)});
    if (rules->needs_trust && !item->plugin)
        item_demote(item, trust_status(r, NEEDS_TRUST, S("")));
    apply_switches(r, item);
    if (!rules->disabled_list)
        return;
    Str name = value_get_text(handler, "name");
    Settings lists = find_settings(r, rules->disabled_list, S(""));
    FOR_EACH (list, lists)
        if (setting_lists(r, list.value, name.len ? name : item->description, MATCH_EXACT))
            item_turn_off(r, item, STATE_DISABLED, str(rules->disabled_list), list.file);
}

static const Fault *judge_condition(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    if (!entry->hook.condition.len || entry->event->matches_tools)
        return NULL;
    KeyPath at = key_path_with(r->arena, entry->at, fmt_c_string("if"));
    Str key = key_path_text(r->arena, at);
    Str sentence =
        fmt(r->arena, "Remove {Q} from {}", key, shell_path(r->loadout, source->file.path));
    return add_hook_fault(r, source,
                          (Fault){.kind = FAULT_HOOK_NEVER_FIRES,
                                  .loses = LOSES_ENTRY,
                                  .line = value_get(entry->handler, "if")->line,
                                  .subject = key,
                                  .cause = fmt(r->arena, "'{}' tests a tool call, and {} has none",
                                               key, entry->hook.event),
                                  .effect = S("never runs the hook"),
                                  .fix = remove_key_fix(r, source->file, at, sentence)});
}

static void note_long_timeout(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    enum { LIKELY_MILLISECONDS = 5000 };
    size_t seconds = entry->hook.timeout_ms / 1000;
    if (r->harness->hooks->counts_milliseconds || seconds < LIKELY_MILLISECONDS)
        return;
    Str advice = fmt(r->arena, "Give the timeouts in {} in seconds",
                     shell_path(r->loadout, source->file.path));
    add_hook_fault(
        r, source,
        (Fault){.kind = FAULT_HOOK_SCRIPT,
                .loses = LOSES_NOTHING,
                .line = entry->line,
                .subject = S("timeout"),
                .cause = S("a hook's timeout counts seconds, not milliseconds"),
                .effect = fmt(r->arena, "waits {n} minutes for one that hangs", seconds / 60),
                .fix = fix_advice(advice)});
}

// Starting a shell and an interpreter takes about as long as the shortest limit here.
static const Fault *judge_timeout(Resolver *r, const HookSource *source, const HookEntry *entry)
{
    enum { SHORTEST_MS = 120, LIKELY_SECONDS = 600 };
    size_t limit = entry->hook.timeout_ms;
    if (!r->harness->hooks->counts_milliseconds || !limit || limit > LIKELY_SECONDS)
        return NULL;
    KeyPath at = key_path_with(r->arena, entry->at, fmt_c_string("timeout"));
    Str key = key_path_text(r->arena, at);
    Str sentence = fmt(r->arena, "Set {Q} to {} in {}", key, limit * 1000,
                       shell_path(r->loadout, source->file.path));
    Fault fault = {
        .kind = FAULT_HOOK_SCRIPT,
        .loses = LOSES_ENTRY,
        .line = value_get(entry->handler, "timeout")->line,
        .subject = key,
        .cause = fmt(r->arena, "'{}' counts milliseconds, not seconds", key),
        .effect = fmt(r->arena, "ends the hook after {} ms, and goes on without it", limit),
        .fix = set_value_fix(r, source->file, at, value_count(r->arena, limit * 1000), sentence),
        .may_be_meant = limit > SHORTEST_MS};
    if (!fault.may_be_meant)
        fault.fix = fix_certain(fault.fix);
    return add_hook_fault(r, source, fault);
}

static bool fires_at_start(const HookEntry *entry)
{
    Str matcher = entry->hook.matcher;
    if (entry->event->moment != AT_SESSION_START)
        return entry->event->moment == AT_PROMPT;
    return !entry->event->values || !str_all(matcher, LOWER "|, ") || str_has(matcher, "startup");
}

static void judge_hook(Resolver *r, const HookSource *source, HookEntry *entry, Item *item)
{
    const Fault *fault = source->is_borrowed ? NULL : judge_hook_matcher(r, source, entry);
    if (!fault)
        fault = judge_condition(r, source, entry);
    if (fault) {
        item_demote(item, fault_status(r, fault));
        return;
    }
    entry->hook.feeds_context = fires_at_start(entry);
    fault = judge_hook_on_windows(r, source, entry);
    if (!fault)
        fault = judge_hook_scripts(r, source, entry);
    if (!fault)
        fault = judge_timeout(r, source, entry);
    if (!fault && !source->is_borrowed)
        note_long_timeout(r, source, entry);
    // It still fires, so its state stays.
    if (fault && item->status.state == STATE_LOADED) {
        item->status = fault_status(r, fault);
        item->status.state = STATE_LOADED;
    }
}

static void report_excess(Resolver *r, const HookSource *source)
{
    Error error = {.kind = ERROR_LIMIT,
                   .cause = fmt(r->arena, "only its first {} hooks were checked",
                                (size_t)MOST_JUDGED_PER_FILE)};
    add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                             .path = source->file.path,
                             .error = error,
                             .plugin = source->file.plugin});
}

static void add_entries(Resolver *r, const HookEntries *found, Status file_status)
{
    const HookSource *source = &found->source;
    Location location = {
        .path = source->file.path, .level = source->file.level, .status = file_status};
    size_t judged = 0;
    find_powershell_twins(r, found->entries.at, MIN(found->entries.len, MOST_JUDGED_PER_FILE));
    for (size_t i = 0; i < found->entries.len; i++) {
        HookEntry *entry = &found->entries.at[i];
        Item *item = add_item(r, ITEM_HOOK, &location, source->file.plugin);
        item->hook = &entry->hook;
        item->name = entry->hook.event;
        item->description = entry->hook.action;
        item->line = entry->line;
        entry->hook.scripts = find_hook_scripts(r, source, entry);
        item_demote(item, entry->status);
        switch_hook(r, item, entry->handler);
        if (item_is_active(item))
            judge_matcher_type(r, source, entry, item);
        if (item_is_active(item) && judged++ < MOST_JUDGED_PER_FILE)
            judge_hook(r, source, entry, item);
    }
    if (judged > MOST_JUDGED_PER_FILE)
        report_excess(r, source);
}

// Settings

// Another agent's file has a row among this one's hook files.
static bool holds_own_hooks(const Resolver *r, const Item *settings)
{
    if (!r->harness->hooks || !r->harness->hooks->settings_lose)
        return false;
    FOR_ROWS (file, r->harness->settings, place.paths)
        if (file->only_keys && str_ends(settings->path, file->place.paths))
            return false;
    return true;
}

static void *read_settings_hooks(Resolver *r, const void *subject)
{
    const Item *settings = subject;
    const Value *root = settings->config->meant;
    HookSource source = {.file = item_file(settings),
                         .status = settings->status,
                         .at = under_hooks(r),
                         .loses = r->harness->hooks->settings_lose,
                         .can_be_void = settings->level != LEVEL_MACHINE};
    return read_hook_entries(r, source, root, value_get(root, "hooks"));
}

void validate_settings_hooks(Resolver *r, const Item *settings)
{
    if (holds_own_hooks(r, settings))
        cached_index(r, settings, read_settings_hooks);
}

// A file that keeps the agent from starting is taken as it would be once mended.
static Status settings_status(const Resolver *r, const Item *settings)
{
    FOR_EACH (layer, r->layers)
        if (str_eq(layer.file, settings->path))
            return (Status){0};
    return settings->status;
}

// Files of hooks

static Status unreadable_status(Resolver *r, const HookSource *source)
{
    Error error = source->file.config->error;
    bool is_ours = !source->file.config->text.ptr || error.kind == ERROR_LIMIT;
    bool is_quiet = source->is_quiet || source->is_borrowed;
    if (!is_quiet && !is_ours)
        return fault_status(r, add_syntax_fault(r, FAULT_HOOK_INVALID, source->file, LOSES_FILE));
    if (!is_quiet)
        add_problem(r, (Problem){.kind = PROBLEM_UNREADABLE,
                                 .path = source->file.path,
                                 .error = error,
                                 .plugin = source->file.plugin});
    return (Status){
        .state = STATE_REJECTED, .cause = CAUSE_UNREADABLE, .reason = error_text(r->arena, error)};
}

static Status whole_file_status(Resolver *r, const HookSource *source)
{
    const Config *config = source->file.config;
    if (failed(config->error))
        return unreadable_status(r, source);
    if (source->is_quiet || source->is_borrowed)
        return (Status){0};
    const Fault *fault = validate(r, (Validation){.kind = FAULT_HOOK_INVALID,
                                                  .file = source->file,
                                                  .value = config->root,
                                                  .shape = r->harness->hooks->file_shape,
                                                  .loses = LOSES_FILE});
    if (fault)
        return fault_status(r, fault);
    if (value_is_true(value_get(config->root, "disableAllHooks")))
        return (Status){.state = STATE_DISABLED, .reason = S("its file sets 'disableAllHooks'")};
    return (Status){0};
}

static void add_hook_file(Resolver *r, HookSource source)
{
    if (!source.file.config->exists)
        return;
    Status own = whole_file_status(r, &source);
    if (state_is_better(source.status.state, own.state))
        source.status = own;
    source.at = under_hooks(r);
    const Value *root = source.file.config->meant;
    const HookEntries *found = read_hook_entries(r, source, root, value_get(root, "hooks"));
    bool is_void = found->worst && found->worst->loses >= LOSES_FILE;
    add_entries(r, found, is_void ? fault_status(r, found->worst) : source.status);
}

// A copy of hooks that are also in the right place, or a plugin's own file, misleads nobody.
static bool is_missed(Resolver *r, const HookEntries *found)
{
    Map actions = {0};
    FOR_EACH (item, r->agent->hooks)
        if (item->status.state != STATE_IGNORED)
            map_add(r->arena, &actions, item->description);
    bool lacks_one = false;
    FOR_EACH (entry, found->entries) {
        if (str_has(entry.hook.action, "PLUGIN_ROOT"))
            return false;
        lacks_one |= entry.hook.action.len && !map_get(&actions, entry.hook.action);
    }
    return lacks_one;
}

static void add_unread_file(Resolver *r, HookSource source, const char *belongs_in)
{
    Str path = source.file.path;
    Str target = path_join(r->arena, path_parent(path), str(belongs_in));
    const Value *root = source.file.config->meant;
    source.status = (Status){.state = STATE_IGNORED,
                             .cause = CAUSE_WRONG_FILE,
                             .reason = fmt(r->arena, "{} reads hooks from {}", r->harness->name,
                                           shown(r->loadout, target))};
    const HookEntries *found = read_hook_entries(r, source, root, value_get(root, "hooks"));
    if (is_missed(r, found)) {
        Fault fault = {.kind = FAULT_HOOK_NEVER_FIRES,
                       .loses = LOSES_ENTRY,
                       .subject = S("file"),
                       .cause = fmt(r->arena, "hooks belong in {}", shown(r->loadout, target)),
                       .effect = S("never reads this file"),
                       .fix = fix_certain(move_file_fix(r, path, target))};
        source.status.fix = add_hook_fault(r, &source, fault)->fix;
    }
    add_entries(r, found, source.status);
}

// A folder of hooks may also hold their scripts' data.
static bool is_about_hooks(const HookRules *rules, const Config *config)
{
    FOR_EACH (member, value_members(config->meant))
        if (hook_event(rules, member.key))
            return true;
    if (config->meant)
        return value_get(config->meant, "hooks");
    return !config->text.ptr || config->error.kind == ERROR_ENCODING ||
           str_has(config->text, "\"hooks\"");
}

static void add_hook_files(Resolver *r, const HookFile *file)
{
    const HookRules *rules = r->harness->hooks;
    Locations locations = find_locations(r, &file->place);
    FOR_EACH (location, locations) {
        HookSource source = {.file = {.path = location.path,
                                      .level = location.level,
                                      .config = read_config(r, location.path, file->syntax)},
                             .status = location.status,
                             .shared_with = file->shared_with,
                             .loses = file->is_settings ? rules->settings_lose : rules->loses,
                             .can_be_void = true,
                             .is_borrowed = file->is_borrowed};
        if (location.from_pattern && !is_about_hooks(rules, source.file.config))
            continue;
        if (file->belongs_in)
            add_unread_file(r, source, file->belongs_in);
        else if (location.status.state != STATE_SHADOWED)
            add_hook_file(r, source);
    }
}

void add_settings_hooks(Resolver *r)
{
    FOR_EACH (settings, r->agent->settings)
        if (holds_own_hooks(r, settings))
            add_entries(r, cached_index(r, settings, read_settings_hooks),
                        settings_status(r, settings));
}

void resolve_hooks(Resolver *r)
{
    if (!r->harness->hooks)
        return;
    add_settings_hooks(r);
    FOR_EACH (settings, r->agent->settings)
        if (holds_own_hooks(r, settings))
            judge_status_line_on_windows(r, settings);
    FOR_ROWS (file, r->harness->hooks->files, place.paths)
        add_hook_files(r, file);
}

// Plugins and frontmatter

// Under `lint`, the checks of manifests report the form of the hooks that are among them.
static bool is_form_judged_elsewhere(const Loadout *loadout)
{
    if (!loadout->is_linted)
        return loadout->is_authored;
    return target_manifest(loadout->target, MANIFEST_CLAUDE_HOOKS);
}

static HookSource plugin_source(Resolver *r, const Plugin *plugin, Location location)
{
    const char *foreign = r->harness->hooks->foreign_plugin;
    return (HookSource){
        .file = {.path = location.path, .level = location.level, .plugin = plugin},
        .status = location.status,
        .loses = r->harness->hooks->loses,
        .is_borrowed =
            foreign && file_exists(r->overlay, path_join(r->arena, plugin->folder, str(foreign))),
        .is_quiet = is_form_judged_elsewhere(r->loadout)};
}

static const Value *usual_plugin_file(Resolver *r, const Plugin *plugin)
{
    FOR_EACH_FIELD (name, str(r->harness->hooks->plugin_files), ' ')
        if (file_exists(r->overlay, path_join(r->arena, plugin->folder, name)))
            return value_string(r->arena, name);
    return NULL;
}

void add_plugin_hooks(Resolver *r, const Plugin *plugin, const Value *declared, Str file)
{
    if (!declared)
        declared = usual_plugin_file(r, plugin);
    FOR_EACH (part, value_items(declared))
        add_plugin_hooks(r, plugin, part, file);
    if (value_text(declared).len) {
        HookSource source = plugin_source(r, plugin, plugin_location(r, plugin, declared->text));
        source.file.config = read_config(r, source.file.path, r->harness->hooks->plugin_syntax);
        add_hook_file(r, source);
    } else if (value_is(declared, VALUE_MAP)) {
        HookSource source = plugin_source(r, plugin, declaration_location(plugin, file));
        const Value *wrapped = value_get(declared, "hooks");
        source.at = under_hooks(r);
        source.is_quiet = false;
        add_entries(r, read_hook_entries(r, source, NULL, wrapped ? wrapped : declared),
                    source.status);
    }
}

void add_frontmatter_hooks(Resolver *r, const Item *item)
{
    const Value *events = value_get(item->asset->document.fields, "hooks");
    if (!events)
        return;
    HookSource source = {.file = item_file(item), .at = under_hooks(r), .loses = LOSES_ENTRY};
    size_t first = r->agent->hooks.len;
    add_entries(r, read_hook_entries(r, source, NULL, events), (Status){0});
    // They wait until their skill or subagent is called.
    for (size_t i = first; i < r->agent->hooks.len; i++)
        r->agent->hooks.at[i]->hook->feeds_context = false;
}
