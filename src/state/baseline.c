// Stores the commands that an ack approves, and shows how they have changed since.
#include "state/baseline.h"

#include "base/path.h"
#include "base/sha256.h"
#include "secret/secret.h"
#include "state/approved_grants.h"

static Str portable_path(const Loadout *loadout, const Project *project, Str path)
{
    const Context *context = loadout->context;
    if (!loadout->without_project && path_within(path, project->root))
        return fmt(context->arena, "./{}", path_below(path, project->root));
    if (path_within(path, context->home))
        return fmt(context->arena, "~/{}", path_below(path, context->home));
    return path;
}

static Cache baseline_cache(Arena *arena, const Project *project, const Finding *finding,
                            bool for_machine)
{
    return cache_of(arena, project, for_machine,
                    finding->skills.len ? SHELL_BASELINES : HOOK_BASELINES);
}

static Str baseline_key(Arena *arena, Str name, Str path)
{
    return sha256(arena, fmt(arena, "{}\n{}", name, path));
}

bool baseline_is_personal(const Loadout *loadout, const Finding *finding)
{
    Str path = finding->approval.path;
    const GrantScope *scope = finding->approval.scope;
    if (scope && scope->grants.len && scope->grants.at[0]->is_ignored)
        return true;
    return str_ends(path, ".local.json") ||
           (path_is_absolute(path) && !path_in_project(loadout, path));
}

typedef struct {
    Cache cache;
    Str name, path, key;
} BaselinePlace;

static BaselinePlace baseline_place(const Loadout *loadout, const Finding *finding,
                                    bool for_machine)
{
    Arena *arena = loadout->context->arena;
    const GrantScope *scope = finding->approval.scope;
    BaselinePlace place = {.name = scope ? S("grants") : finding->names.at[0],
                           .path =
                               portable_path(loadout, finding->project, finding->approval.path)};
    bool is_personal = !for_machine && baseline_is_personal(loadout, finding);
    if (is_personal || (scope && for_machine))
        place.path = finding->approval.path;
    place.cache = baseline_cache(arena, finding->project, finding, for_machine || is_personal);
    place.key = baseline_key(arena, place.name, place.path);
    return place;
}

const Value *baseline_of(const Loadout *loadout, const Finding *finding, bool for_machine)
{
    BaselinePlace place = baseline_place(loadout, finding, for_machine);
    return baseline_read(loadout->context->arena, place.cache, place.key);
}

bool baseline_is_earlier(const Loadout *loadout, const Ack *ack)
{
    Arena *arena = loadout->context->arena;
    if (ack->names.len != 1)
        return false;
    Str name = ack->names.at[0];
    Cache cache = cache_of(arena, loadout->project, ack->is_machines, HOOK_BASELINES);
    const Value *stored =
        baseline_read(arena, cache, baseline_key(arena, name, fmt(arena, "./{}", name)));
    Strs digests = {0};
    FOR_EACH (command, value_items(value_get(stored, "commands")))
        PUSH(arena, digests, sha256(arena, value_text(command)));
    FingerprintInput input = {
        .check_id = ack->check, .fields = digests, .extra = name, .has_extra = true};
    return str_eq(drskill_fingerprint(arena, input), ack->fingerprint);
}

Error baseline_edit(const Loadout *loadout, const Finding *finding, bool for_machine, Edit *edit)
{
    Arena *arena = loadout->context->arena;
    BaselinePlace place = baseline_place(loadout, finding, for_machine);
    Value *baseline = value_map(arena);
    value_put_text(arena, baseline, "name", place.name);
    value_put_text(arena, baseline, "path", place.path);
    if (finding->approval.scope)
        value_put(arena, baseline, "grants", stored_grants(arena, finding->approval.scope->grants));
    else
        value_put(arena, baseline, "commands", value_strings(arena, finding->approval.commands));
    value_put_text(arena, baseline, "date", loadout->context->today);
    return cache_edit(arena, place.cache, place.key, stored_json(arena, baseline), edit);
}

const Value *baseline_read(Arena *arena, Cache cache, Str key)
{
    const Value *root = cache_value(arena, cache, key);
    bool has_list = value_is(value_get(root, "commands"), VALUE_LIST) ||
                    value_is(value_get(root, "grants"), VALUE_LIST);
    return has_list ? root : NULL;
}

Str baseline_subject(const Context *context, const Project *project, const Value *baseline)
{
    Str path = value_get_text(baseline, "path");
    if (str_eat(&path, "~/"))
        return path_join(context->arena, context->home, path);
    if (str_starts(path, "./"))
        return path_join(context->arena, project->root, path);
    return path;
}

// A project and a home may each have a skill of one name, and an ack of one says nothing of the
// other.
static bool is_about_a_namesake(Arena *arena, Cache cache, Str name, Str path)
{
    Strs keys = cache_keys(arena, cache);
    FOR_EACH (key, keys) {
        const Value *other = baseline_read(arena, cache, key);
        if (str_eq(value_get_text(other, "name"), name) &&
            str_at(value_get_text(other, "path"), 0) != str_at(path, 0))
            return true;
    }
    return false;
}

static void add_missing(Arena *arena, Finding *finding, const char *sign, Strs commands,
                        Strs others)
{
    Strs missing = strs_without(arena, commands, others);
    FOR_EACH (command, missing)
        PUSH(arena, finding->evidence,
             (Evidence){.file = finding->files.at[0],
                        .text = fmt(arena, "{} {}", sign, command),
                        .is_bare = true});
}

static void mark_changed(Arena *arena, Finding *finding, const Ack *ack, const Value *baseline)
{
    finding->severity = SEVERITY_WARNING;
    finding->message =
        fmt(arena, "the commands that '{}' runs have CHANGED since they were approved{}{}{}",
            finding->names.at[0], ack->date.len ? " on " : "", ack->date,
            baseline ? "" : "; there is no baseline to compare with, so these are all of them");
    if (!baseline)
        return;
    // An older baseline may hold what is masked today.
    Strs approved = {0};
    FOR_EACH (command, value_items(value_get(baseline, "commands")))
        PUSH(arena, approved, mask_secrets(arena, value_text(command)));
    finding->evidence.at[0].text = S("");
    finding->evidence.len = 1;
    add_missing(arena, finding, "-", approved, finding->approval.commands);
    add_missing(arena, finding, "+", finding->approval.commands, approved);
}

void compare_with_baseline(const Loadout *loadout, Finding *finding)
{
    const Project *project = finding->project;
    Arena *arena = loadout->context->arena;
    Str name = finding->names.at[0];
    Str path = portable_path(loadout, project, finding->approval.path);
    const Ack *latest = NULL;
    const Value *baseline = NULL;
    for (size_t i = 0; i < project->acks.len; i++) {
        const Ack *ack = &project->acks.at[i];
        if (str_eq(ack->fingerprint, finding->fingerprint))
            return; // These very commands were approved, though perhaps only for a while
        if (!str_is(ack->check, finding->check->id) || !strs_have_all(ack->names, finding->names))
            continue;
        Cache cache = baseline_cache(arena, project, finding, ack->is_machines);
        const Value *own = NULL;
        if (!ack->is_machines && baseline_is_personal(loadout, finding))
            own = baseline_read(arena, baseline_cache(arena, project, finding, true),
                                baseline_key(arena, name, finding->approval.path));
        if (!own)
            own = baseline_read(arena, cache, baseline_key(arena, name, path));
        if (!baseline)
            baseline = own;
        if ((own || (!ack->has_match && !is_about_a_namesake(arena, cache, name, path))) &&
            (!latest || str_cmp(ack->date, latest->date) >= 0))
            latest = ack;
    }
    if (latest)
        mark_changed(arena, finding, latest, baseline);
}
