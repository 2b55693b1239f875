// The sentences around a report's findings, which every format shares.
#include "base/path.h"
#include "render/formats.h"
#include "resolve/tools.h"

enum { MOST_NAMED = 3 };

static void add_count(Arena *arena, Strs *parts, size_t count, const char *format)
{
    if (count)
        PUSH(arena, *parts, fmt(arena, format, count));
}

static size_t count_servers(const Loadout *loadout)
{
    size_t servers = 0;
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (server, agent->servers)
            servers += item_is_installed(server);
    FOR_EACH (part, loadout->parts)
        servers += count_servers(part);
    return servers;
}

// What the heading counts besides skills and servers, each once however many agents read it.
static void add_other_items(Arena *arena, const Loadout *loadout, Map *seen, Items *others)
{
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items) {
            bool counts = loadout->target ? target_takes(loadout->target, item->path)
                                          : item_is_installed(item);
            if (counts && item->kind != ITEM_SKILL && item->kind != ITEM_SERVER &&
                map_add(arena, seen, item_identity(arena, item)))
                PUSH(arena, *others, item);
        }
    }
    FOR_EACH (part, loadout->parts)
        add_other_items(arena, part, seen, others);
}

static void add_other_counts(Arena *arena, const Loadout *loadout, Strs *parts)
{
    Items others = {0};
    add_other_items(arena, loadout, &(Map){0}, &others);
    if (others.len)
        PUSH(arena, *parts, count_by_kind(arena, others));
}

static size_t count_plugins(Arena *arena, const Loadout *loadout)
{
    Map folders = {0};
    FOR_EACH (agent, loadout->agents)
        FOR_EACH (plugin, agent->plugins)
            if (state_is_active(plugin->status.state))
                map_add(arena, &folders, plugin->folder);
    return folders.items.len;
}

static Str describe_harnesses(Arena *arena, const Loadout *loadout)
{
    size_t empty = 0;
    FOR_EACH (agent, loadout->agents)
        empty += agent_is_empty(agent);
    size_t busy = loadout->agents.len - empty;
    Strs parts = {0};
    Str harnesses = fmt(arena, "{n} agent{s}", busy);
    if (empty)
        harnesses = fmt(arena, "{} ({} more empty)", harnesses, empty);
    PUSH(arena, parts, harnesses);
    PUSH(arena, parts, fmt(arena, "{n} skill{s}", loadout->skills.len));
    add_count(arena, &parts, count_servers(loadout), "{n} MCP server{s}");
    add_other_counts(arena, loadout, &parts);
    add_count(arena, &parts, count_plugins(arena, loadout), "{n} plugin{s}");
    return strs_join(arena, parts, ", ");
}

static Str describe_target(Arena *arena, const Loadout *part)
{
    static const char *const kinds[] = {[TARGET_PLUGIN] = "plugin",
                                        [TARGET_MARKETPLACE] = "marketplace",
                                        [TARGET_SKILL] = "skill",
                                        [TARGET_SKILL_FOLDER] = "folder of skills",
                                        [TARGET_PLUGIN_MCP] = "plugin MCP config",
                                        [TARGET_MCP] = "MCP config"};
    const Target *target = part->target;
    const char *format = "";
    if (target_manifest(target, MANIFEST_PLUGIN))
        format = "Agent Plugins ";
    else if (target_manifest(target, MANIFEST_CLAUDE_PLUGIN))
        format = "Claude Code ";
    return fmt(arena, "{}{} '{}'", format, kinds[target->kind],
               target->name.len ? target->name : display_path(part, target->path));
}

static Str describe_targets(Arena *arena, const Loadout *whole)
{
    size_t counts[TARGET_KIND_COUNT] = {0};
    size_t configs = 0;
    size_t entries = 0;
    FOR_EACH (part, whole->parts) {
        const Manifest *marketplace = target_manifest(part->target, MANIFEST_MARKETPLACE);
        counts[part->target->kind]++;
        configs += part->target->server_files.len;
        if (marketplace)
            entries += value_items(value_get(marketplace->config.root, "plugins")).len;
    }
    bool is_one = whole->parts.len == 1 && !counts[TARGET_SET_UP] && !counts[TARGET_LOOSE];
    Strs parts = {0};
    if (is_one) {
        PUSH(arena, parts, describe_target(arena, whole->parts.at[0]));
        add_count(arena, &parts, entries, "{n} plugin{s} listed");
        if (!counts[TARGET_SKILL])
            add_count(arena, &parts, whole->skills.len, "{n} skill{s}");
    } else {
        add_count(arena, &parts, counts[TARGET_PLUGIN], "{n} plugin{s}");
        add_count(arena, &parts, counts[TARGET_MARKETPLACE], "{n} marketplace{s}");
        add_count(arena, &parts, whole->skills.len, "{n} skill{s}");
        add_count(arena, &parts, configs, "{n} MCP config{s}");
    }
    add_count(arena, &parts, count_servers(whole), "{n} MCP server{s}");
    add_other_counts(arena, whole, &parts);
    return parts.len ? strs_join(arena, parts, ", ") : S("nothing to check");
}

Str describe_subject(Arena *arena, const Report *report)
{
    if (report->loadout->is_authored)
        return describe_targets(arena, report->loadout);
    return describe_harnesses(arena, report->loadout);
}

Str describe_stopped_agents(Arena *arena, const Loadout *loadout)
{
    Strs names = {0};
    FOR_EACH (agent, loadout->agents)
        if (agent_start_fault(agent) && !loadout->is_authored)
            PUSH(arena, names, str(agent->harness->name));
    if (!names.len)
        return S("");
    return fmt(arena, "{} {} not start here. All else is as it will be once that is mended.",
               strs_sentence(arena, names, names.len), names.len == 1 ? "does" : "do");
}

Str render_tally(Arena *arena, const Report *report)
{
    size_t counts[SEVERITY_ERROR + 1] = {0};
    FOR_EACH (finding, report->active)
        counts[finding->severity]++;
    Strs parts = {0};
    PUSH(arena, parts,
         fmt(arena, "{n} error{s}, {n} warning{s}", counts[SEVERITY_ERROR],
             counts[SEVERITY_WARNING]));
    add_count(arena, &parts, counts[SEVERITY_NOTE], "{n} note{s}");
    return strs_join(arena, parts, ", ");
}

Strs tally_details(Arena *arena, const Report *report)
{
    size_t unseen = 0;
    FOR_EACH (finding, report->active)
        unseen += finding->is_new;
    Strs details = {0};
    add_count(arena, &details, unseen, "{n} new");
    add_count(arena, &details, report->acked.len,
              report->base.name.len ? "{n} new but acknowledged" : "{n} acknowledged");
    add_count(arena, &details, report->base.old_findings, "{n} older not shown");
    add_count(arena, &details, report->base.gone_findings, "{n} fixed");
    add_count(arena, &details, report->switched_off.len, "{n} hidden by [checks]");
    add_count(arena, &details, report->ignored.len, "{n} hidden by [scan] ignore");
    return details;
}

Str describe_unasked_servers(Arena *arena, const Loadout *loadout)
{
    Map unasked = {0};
    Items servers = server_entries(loadout, true);
    FOR_EACH (item, servers)
        if (!item->server->snapshot && !item->server->failure.len)
            map_add(arena, &unasked, item->name);
    if (!unasked.items.len)
        return S("");
    return fmt(
        arena,
        "the tools of {n} MCP server{s} are not counted or checked; --mcp-connect asks for them",
        unasked.items.len);
}

// A text file that was not read is a finding. A binary one is only named here.
static void add_binary_files(Arena *arena, const Report *report, Strs *caveats)
{
    Strs files = {0};
    Strs holders = {0};
    FOR_EACH (skill, report->loadout->skills)
        FOR_EACH (file, skill->bundle) {
            if (file->content < CONTENT_DATA)
                continue;
            PUSH(arena, files, shown(report->loadout, file->path));
            PUSH(arena, holders, skill->name);
        }
    files = strs_unique(arena, files);
    bool cut = files.len > MOST_NAMED && !report->tables;
    if (files.len)
        PUSH(arena, *caveats,
             fmt(arena, "{n} binary file{s} in {n} skill{s} not scanned: {}{}", files.len,
                 strs_unique(arena, holders).len,
                 strs_sentence(arena, files, cut ? MOST_NAMED : SIZE_MAX),
                 cut && !report->loadout->is_authored ? " (--detailed names them all)" : ""));
}

static void add_foreign_manifests(Arena *arena, const Loadout *whole, Strs *caveats)
{
    Map by_name = {0};
    size_t count = 0;
    FOR_EACH (part, whole->parts)
        FOR_EACH (manifest, part->target->manifests) {
            if (manifest->kind == MANIFEST_FOREIGN)
                GROUP(arena, &by_name, path_below(manifest->path, manifest->root), Strs,
                      shown(whole, manifest->path));
            count += manifest->kind == MANIFEST_FOREIGN;
        }
    Strs named = {0};
    FOR_EACH (group, by_name.items) {
        const Strs *paths = group.value;
        PUSH(arena, named,
             paths->len > MOST_NAMED ? fmt(arena, "{n}× {}", paths->len, group.key)
                                     : strs_join(arena, *paths, ", "));
    }
    if (count)
        PUSH(arena, *caveats,
             fmt(arena,
                 "{n} manifest{s} in other vendors' formats, checked as JSON and otherwise "
                 "unchecked: {}",
                 count, strs_join(arena, named, ", ")));
}

Strs render_caveats(Arena *arena, const Report *report)
{
    Strs caveats = {0};
    add_binary_files(arena, report, &caveats);
    if (report->loadout->is_authored)
        add_foreign_manifests(arena, report->loadout, &caveats);
    if (report->model_error.len)
        PUSH(arena, caveats,
             fmt(arena, "model calls failed; the last error: {}", report->model_error));
    add_count(arena, &caveats, report->left_for_model.unjudged,
              "{n} overlapping pair{s} still unjudged; --deep goes on where it stopped");
    add_count(arena, &caveats, report->left_for_model.rewrites_pending,
              "{n} rewrite{s} pending; --deep asks for those first");
    return caveats;
}

Str signed_change(Arena *arena, Delta delta)
{
    if (delta.after == delta.before)
        return S("±0");
    if (delta.after > delta.before)
        return fmt(arena, "+{n}", delta.after - delta.before);
    return fmt(arena, "-{n}", delta.before - delta.after);
}

const char *change_verb(ChangeKind kind)
{
    static const char *const verbs[] = {
        [CHANGE_ADDED] = "added", [CHANGE_REMOVED] = "removed", [CHANGE_EDITED] = "changed"};
    return verbs[kind];
}

Str describe_change(Arena *arena, const Change *change)
{
    Strs parts = {0};
    if (change->tokens.before != change->tokens.after)
        PUSH(arena, parts, fmt(arena, "{} tokens", signed_change(arena, change->tokens)));
    if (change->details.len)
        PUSH(arena, parts, strs_sentence(arena, change->details, 6));
    return strs_join(arena, parts, "; ");
}

Str ack_command(Arena *arena, const Report *report, const Finding *finding)
{
    return fmt(arena, "loadout ack{} {}{}", scope_options(report->loadout, finding->target),
               finding->check->needs_connection ? "--mcp-connect " : "", finding->id);
}

Str fix_all_command(const Report *report)
{
    const Loadout *loadout = report->loadout;
    if (report->linted)
        return fmt(loadout->context->arena, "loadout lint --fix{}", lint_arguments(report));
    return fmt(loadout->context->arena, "loadout fix{}", scope_options(loadout, NULL));
}

Evidences finding_places(Arena *arena, const Finding *finding)
{
    Evidences places = finding->evidence;
    if (!places.len && finding->files.len) {
        places = (Evidences){0};
        PUSH(arena, places, (Evidence){.file = finding->files.at[0]});
    }
    return places;
}

Str repository_path(const Loadout *loadout, Str path)
{
    Str top = loadout->git_root.len ? loadout->git_root : loadout->root;
    return path_within(path, top) ? path_relative(loadout->context->arena, path, top) : S("");
}
