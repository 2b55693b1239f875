#include "state/baseline.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/write.h"
#include "format/json.h"

static Str portable_path(const Loadout *loadout, const Ledger *ledger, Str path)
{
    const Context *context = loadout->context;
    if (!loadout->without_project && path_within(path, ledger->settings.project))
        return fmt(context->arena, "./{}", path_below(path, ledger->settings.project));
    return path_within(path, context->home)
               ? fmt(context->arena, "~/{}", path_below(path, context->home))
               : path;
}

static Str baseline_folder(Arena *arena, const Ledger *ledger, const Finding *finding,
                           bool for_machine)
{
    Str cache = for_machine ? ledger->machine_cache : ledger->project_cache;
    return cache.len ? path_join(arena, cache, finding->skills.len ? S("skill-shell") : S("hooks"))
                     : cache;
}

static Str baseline_name(Arena *arena, Str name, Str path)
{
    return fmt(arena, "{}.json", sha256(arena, fmt(arena, "{}\n{}", name, path)));
}

Error baseline_save(const Loadout *loadout, const Ledger *ledger, const Finding *finding,
                    bool for_machine)
{
    Arena *arena = loadout->context->arena;
    Str folder = baseline_folder(arena, ledger, finding, for_machine);
    if (!for_machine && !stays_within(arena, folder, ledger->settings.project))
        return (Error){.cause = fmt(arena, "{} leads out of the project", shown(loadout, folder))};
    Str path = portable_path(loadout, ledger, finding->approval.path);
    Value *baseline = value_map(arena);
    value_put(arena, baseline, "name", value_string(arena, finding->names.at[0]));
    value_put(arena, baseline, "path", value_string(arena, path));
    value_put(arena, baseline, "commands", value_strings(arena, finding->approval.commands));
    value_put(arena, baseline, "date", value_string(arena, loadout->context->today));
    return file_replace(arena,
                        path_join(arena, folder, baseline_name(arena, finding->names.at[0], path)),
                        fmt(arena, "{}\n", json_text(arena, baseline, JSON_INDENTED)));
}

static const Value *read_baseline(Arena *arena, Str folder, Str file)
{
    const Value *root =
        folder.len ? config_read(arena, ON_DISK, path_join(arena, folder, file), SYNTAX_BOM).root
                   : NULL;
    return value_is(value_get(root, "commands"), VALUE_LIST) ? root : NULL;
}

// A project and a home may each have a skill of one name, and an ack of one says nothing of the
// other.
static bool is_about_a_namesake(Arena *arena, Str folder, Str name, Str path)
{
    Folders folders = {.arena = arena};
    const Folder *listing = folder_at(&folders, folder);
    FOR_EACH (child, listing->children) {
        const Value *other = read_baseline(arena, folder, child.name);
        if (str_eq(value_get_text(other, "name"), name) &&
            str_at(value_get_text(other, "path"), 0) != str_at(path, 0))
            return true;
    }
    return false;
}

static void add_missing(Arena *arena, Finding *finding, const char *sign, Strs commands,
                        Strs others)
{
    Map present = {0};
    FOR_EACH (command, others)
        map_add(arena, &present, command);
    FOR_EACH (command, commands)
        if (!map_get(&present, command))
            PUSH(arena, finding->evidence,
                 (Evidence){finding->files.at[0], .text = fmt(arena, "{} {}", sign, command),
                            .is_diff = true});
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
    Strs approved = value_texts(arena, value_get(baseline, "commands"));
    finding->evidence.at[0].text = S("");
    finding->evidence.len = 1;
    add_missing(arena, finding, "-", approved, finding->approval.commands);
    add_missing(arena, finding, "+", finding->approval.commands, approved);
}

void compare_with_approved(const Loadout *loadout, const Ledger *ledger, Finding *finding)
{
    Arena *arena = loadout->context->arena;
    Str name = finding->names.at[0];
    Str path = portable_path(loadout, ledger, finding->approval.path);
    const Ack *latest = NULL;
    const Value *baseline = NULL;
    for (size_t i = 0; i < ledger->acks.len; i++) {
        const Ack *ack = &ledger->acks.at[i];
        if (str_eq(ack->fingerprint, finding->fingerprint))
            return; // These very commands were approved, though perhaps only for a while
        if (!str_is(ack->check, finding->check->id) || !strs_have_all(ack->names, finding->names))
            continue;
        Str folder = baseline_folder(arena, ledger, finding, ack->is_machines);
        const Value *own = read_baseline(arena, folder, baseline_name(arena, name, path));
        baseline = baseline ? baseline : own;
        if ((own || !is_about_a_namesake(arena, folder, name, path)) &&
            (!latest || str_cmp(ack->date, latest->date) >= 0))
            latest = ack;
    }
    if (latest)
        mark_changed(arena, finding, latest, baseline);
}
