// An open file is checked twice. `scan` says what the agents that are in use here make of it,
// beside all else that they load. `lint` adds what only an author needs to know, and is all that
// there is for a file that is not installed.
#include "ops/open_file.h"

#include "base/path.h"
#include "format/text.h"
#include "ops/pipeline.h"

enum { MOST_PLACES = 100 };

// Each costs a pass over the text to find its line. The gravest come first.
static size_t most_findings(Str text)
{
    enum { FEWEST = 20, MOST = 1000, MOST_PASSED_BYTES = 100 * MIB };
    return MIN(MOST, MAX(FEWEST, MOST_PASSED_BYTES / (text.len + 1)));
}

bool file_report_is_about(const FileReport *report, Str path)
{
    const Context *context = report->context;
    return str_eq(file_real_path(context->arena, context->overlay, path), report->real_path);
}

static Str starting_folder(const Context *context, OpenFile file)
{
    Str folder = file_eventual_path(context->arena, context->overlay, path_parent(file.path));
    Str nearest = {0};
    FOR_EACH (root, file.workspace)
        if ((path_within(folder, root) || path_within(file.path, root)) && root.len > nearest.len)
            nearest = root;
    if (nearest.len)
        return nearest;
    return project_find_root(context, (ProjectScope){.start = folder});
}

static bool has_asset_with(const FileReport *report, const Loadout *loadout)
{
    FOR_EACH (asset, loadout->assets)
        if (str_eq(asset->path, report->real_path) ||
            (asset->folder.len && path_within(report->real_path, asset->folder)))
            return true;
    return false;
}

// Adds the agents' views of the file, unless the scan has given some. True if the loadout reads it.
static bool add_items(FileReport *report, const Loadout *loadout)
{
    Arena *arena = report->context->arena;
    bool is_read = has_asset_with(report, loadout);
    Items found = {0};
    FOR_EACH (agent, loadout->agents) {
        Items items = agent_items(arena, agent);
        FOR_EACH (item, items)
            if (item->asset ? str_eq(item->asset->path, report->real_path)
                            : file_report_is_about(report, item->path))
                PUSH(arena, found, item);
    }
    if (!report->items.len)
        report->items = found;
    if (loadout->target)
        FOR_EACH (manifest, loadout->target->manifests)
            is_read |= file_report_is_about(report, manifest->path);
    FOR_EACH (part, loadout->parts)
        is_read |= add_items(report, part);
    return is_read || found.len;
}

static Evidences places_of(const FileReport *report, const Finding *finding)
{
    Arena *arena = report->context->arena;
    Evidences places = {0};
    FOR_EACH (evidence, finding->evidence)
        if (places.len < MOST_PLACES && evidence.file.len &&
            file_report_is_about(report, evidence.file))
            PUSH(arena, places, evidence);
    FOR_EACH (file, finding->files)
        if (!places.len && file_report_is_about(report, file))
            PUSH(arena, places, (Evidence){.file = file});
    return places;
}

static void add_finding(FileReport *report, const Loadout *loadout, Finding *finding)
{
    Evidences places = places_of(report, finding);
    size_t first = report->findings.len;
    FOR_EACH (place, places) {
        if (report->findings.len == most_findings(report->text))
            return;
        PlacedFinding placed = {
            .finding = finding, .loadout = loadout, .span = place_in_file(report, finding, place)};
        bool is_repeat =
            report->findings.len > first && LAST(report->findings).span.start == placed.span.start;
        if (!is_repeat)
            PUSH(report->context->arena, report->findings, placed);
    }
}

// The checks that the scan has found something by, whether that is shown or not.
static Strs checks_that_spoke(const FileReport *report, const Report *scan)
{
    Arena *arena = report->context->arena;
    Strs ids = {0};
    Findings findings = report_unacked(scan);
    FOR_EACH (finding, scan->acked)
        PUSH(arena, findings, finding);
    FOR_EACH (finding, findings)
        if (!strs_have(ids, str(finding->check->id)) && places_of(report, finding).len)
            PUSH(arena, ids, str(finding->check->id));
    return ids;
}

// True if it has read the file.
static bool add_report(FileReport *report, const Report *whole, Strs except)
{
    size_t before = report->findings.len;
    FOR_EACH (finding, whole->active)
        if (!strs_have(except, str(finding->check->id)))
            add_finding(report, whole->loadout, finding);
    bool is_read = add_items(report, whole->loadout) || report->findings.len > before;
    report->is_known |= is_read;
    return is_read;
}

// `type` is as for --type. True if the file was part of what was linted.
static bool add_lint(FileReport *report, Str path, Str type, Strs except)
{
    Request request = {.skip_unknown = true, .type = type};
    Result result = {0};
    Strs paths = {.at = &path, .len = 1};
    const Report *lint = examine_targets(report->context, &request, paths, &result);
    if (!lint)
        report->error = result.error;
    return !lint || add_report(report, lint, except);
}

// As `lint` of the whole repository would take it: with its plugin, or with the skills beside it.
static bool add_lint_of_collection(FileReport *report, Str top, Strs except)
{
    Str folder = report->real_path;
    Str skills = {0};
    while (path_within(folder, top) && !str_eq(folder, top)) {
        folder = path_parent(folder);
        if (add_lint(report, folder, S("plugin"), except))
            return true;
        if (!skills.len && str_is(path_name(folder), "skills"))
            skills = folder;
    }
    return skills.len && add_lint(report, skills, S(""), except);
}

FileReport examine_open_file(const Context *context, OpenFile file)
{
    Context *inside = NEW(context->arena, Context);
    *inside = *context;
    inside->cwd = starting_folder(context, file);
    FileReport report = {.context = inside, .real_path = file.real_path, .text = file.text};
    report.document = document_parse(context->arena, file.text);
    if (!str_starts(file.text, BOM) &&
        str_is(file_read_start(context->arena, context->overlay, file.real_path, strlen(BOM)).bytes,
               BOM))
        report.hidden_bytes = strlen(BOM);
    Request request = {.root = inside->cwd, .focus = file.real_path};
    Result result = {0};
    const Report *scan = examine(inside, &request, &result);
    if (!scan) {
        report.error = result.error;
        return report;
    }
    report.shown_path = shown(scan->loadout, file.real_path);
    bool is_installed = add_report(&report, scan, (Strs){0});
    Strs except = checks_that_spoke(&report, scan);
    if (is_installed || !add_lint_of_collection(&report, inside->cwd, except))
        add_lint(&report, file.path, S(""), except);
    return report;
}
