// `instructions`: the project's instruction files, as every known agent would read them. It sorts
// their directives into those that all agents could share and those about one agent, and runs the
// checks for conflicts and stale references.
#include "ops/instructions.h"

#include "base/path.h"
#include "check/conflicts.h"
#include "check/references.h"

static bool is_about_project(const Loadout *loadout, const Finding *finding)
{
    FOR_EACH (file, finding->files)
        if (path_in_project(loadout, file))
            return true;
    return false;
}

static Report *check_instructions(const Context *context, const Request *request,
                                  InstructionDocuments *documents, Result *result)
{
    Arena *arena = context->arena;
    const Project *project = open_project_leniently(context, request, result);
    if (!project)
        return NULL;
    ResolveOptions options = options_in_scope(project, request);
    options.every_harness = true;
    options.only_instructions = true;
    options.for_references = true;
    const Loadout *loadout = resolve(context, &options);
    *documents = instruction_documents(loadout);
    directives_parse(arena, *documents);
    Findings findings = {0};
    Findings all = run_check_families(loadout, &project->settings, FAMILY_CONFLICT);
    FOR_EACH (finding, all)
        if (is_about_project(loadout, finding))
            PUSH(arena, findings, finding);
    Findings unread = run_named_checks(loadout, &project->settings, "unreadable-skill");
    FOR_EACH (finding, unread)
        if (is_about_project(loadout, finding))
            PUSH(arena, findings, finding);
    return report_findings(loadout, findings);
}

Report *examine_instructions(const Context *context, const Request *request, Result *result)
{
    InstructionDocuments documents = {0};
    return check_instructions(context, request, &documents, result);
}

// The first in the table, if a directive names several.
static const Harness *harness_named_in(const Directive *directive)
{
    for (size_t i = 0; i < HARNESS_COUNT; i++)
        if (HARNESSES[i].keywords && directive_has_word(directive, HARNESSES[i].keywords))
            return &HARNESSES[i];
    return NULL;
}

static void add_to_group(Arena *arena, Map *groups, Str name, Str directive)
{
    DirectiveGroup *group = OBTAIN(arena, groups, name, DirectiveGroup);
    group->name = name;
    PUSH(arena, group->directives, directive);
}

static void sort_directives(Arena *arena, InstructionsResult *answer)
{
    Map seen = {0};
    Map by_heading = {0};
    Map by_harness = {0};
    OBTAIN(arena, &by_heading, S(""), DirectiveGroup); // Those under no heading come first.
    FOR_EACH (document, answer->documents) {
        FOR_EACH (directive, document->directives) {
            if (document->is_path_scoped || !map_add(arena, &seen, directive.key))
                continue;
            const Harness *harness = harness_named_in(&directive);
            if (harness)
                add_to_group(arena, &by_harness, str(harness->id), directive.text);
            else
                add_to_group(arena, &by_heading, directive.heading, directive.text);
        }
    }
    FOR_EACH (entry, by_heading.items)
        if (((const DirectiveGroup *)entry.value)->directives.len)
            PUSH(arena, answer->shared, entry.value);
    FOR_EACH (entry, by_harness.items)
        PUSH(arena, answer->agent_specific, entry.value);
}

static CitedDirective cite(const Loadout *loadout, Evidence evidence)
{
    Arena *arena = loadout->context->arena;
    return (CitedDirective){.path = display_path(loadout, evidence.file),
                            .line = evidence.line,
                            .text = directive_excerpt(arena, evidence.text)};
}

static void add_conflict(Arena *arena, const Loadout *loadout, const Finding *finding,
                         InstructionsResult *answer)
{
    PUSH(arena, answer->conflicts,
         (ConflictRow){.finding = finding,
                       .category = ((const Conflict *)finding->detail)->category,
                       .a = cite(loadout, finding->evidence.at[0]),
                       .b = cite(loadout, finding->evidence.at[1])});
}

// A row for each thing that is missing, at the first line that names it.
static void add_outdated(Arena *arena, const Loadout *loadout, const Finding *finding,
                         InstructionsResult *answer)
{
    const Asset *asset = finding->skills.at[0];
    Str rest = asset->document.text;
    Evidence place = {.file = asset->path};
    Map seen = {0};
    FOR_EACH (reference, *(const References *)finding->detail) {
        for (; place.line < reference.line; place.line++)
            place.text = directive_text(str_cut(&rest, '\n'));
        if (map_add(arena, &seen, reference.target))
            PUSH(arena, answer->outdated,
                 (OutdatedRow){.finding = finding,
                               .directive = cite(loadout, place),
                               .reference = reference.target,
                               .reason = describe_stale_reference(loadout, &reference)});
    }
}

static void sort_findings(Arena *arena, const Report *report, InstructionsResult *answer,
                          Strs *degraded)
{
    FOR_EACH (finding, report->active) {
        if (finding->family != FAMILY_CONFLICT)
            PUSH(arena, answer->unread, finding);
        else if (str_is(str(finding->check->id), "instruction-conflict"))
            add_conflict(arena, report->loadout, finding, answer);
        else
            add_outdated(arena, report->loadout, finding, answer);
    }
    if (answer->unread.len)
        PUSH(arena, *degraded, S("some files could not be read, so the answer may be incomplete"));
}

static Result instructions(const Context *context, const Request *request)
{
    Arena *arena = context->arena;
    Result result = {.kind = RESULT_INSTRUCTIONS};
    InstructionsResult *answer = NEW(arena, InstructionsResult);
    Report *report = check_instructions(context, request, &answer->documents, &result);
    if (!report)
        return result;
    if (request->ci && worst_severity(report->active) >= SEVERITY_WARNING)
        result.exit_code = EXIT_FAILED;
    answer->report = report;
    answer->overlap_tenths = directives_overlap_tenths(arena, answer->documents);
    sort_directives(arena, answer);
    sort_findings(arena, report, answer, &result.degraded);
    result.instructions = answer;
    return result;
}

const Operation INSTRUCTIONS_OPERATION = {
    .name = "instructions",
    .summary = "Find repeats and conflicts among instruction files",
    .description =
        "Reads CLAUDE.md, AGENTS.md and the project's other instruction files together, and "
        "reports what they repeat, "
        "where they disagree, and the paths that they name which are gone. It merges nothing.",
    .options = OPTIONS(
        OPTION("ci", ci, NULL, "Fail on a conflict, an outdated reference or an unreadable file"),
        OPTION("format", format, "text|json|sarif|github", "How to write the answer"), JSON_OPTION,
        VERBOSE_OPTION, ROOT_OPTION),
    .examples = "loadout instructions\n"
                "loadout instructions --verbose  # with the directives that all agents could share",
    .exit_codes =
        "0 done; 1 a conflict, an outdated reference or an unreadable file (with --ci); 2 an error",
    .error_code = EXIT_USAGE,
    .run = instructions,
};
