// What a command changed, or would have; what `export` packed; and what the trail remembers.
#include "render/install_lists.h"

enum { MOST_ROWS = 20, FEW_NAMES = 3 };

static bool is_change(PlanAction action)
{
    return action == ACTION_CREATED || action == ACTION_UPDATED || action == ACTION_REMOVED;
}

static void write_rows(Page *page, const InstallScope *scope, PlanRows rows)
{
    static const Column columns[] = {
        {.title = "skill"}, {.title = "harness"}, {.title = "action"}, {.title = "destination"}};
    Table table = TABLE(columns);
    bool is_long = !page->is_verbose && rows.len > MOST_ROWS;
    size_t shown = 0;
    FOR_EACH (row, rows) {
        if (is_long && (row.action == ACTION_UNCHANGED || shown == install_list_limit(page)))
            continue;
        shown++;
        table_add(page, &table, PLAIN, row.skill);
        table_add(page, &table, PLAIN, row.harness);
        table_add(page, &table, is_change(row.action) ? GREEN : DIM,
                  str(plan_action_name(row.action)));
        table_add(page, &table, PLAIN, scope_shown_path(scope, row.destination));
    }
    if (shown)
        table_write(page, &table, 2);
    if (shown && shown < rows.len)
        PARAGRAPH(page, DIM, 2, "and {n} more; --verbose shows all", rows.len - shown);
}

static Str source_phrase(Arena *arena, const InstallResult *result)
{
    if (!result->source.len || result->kind == INSTALL_BY_REMOVE ||
        result->kind == INSTALL_BY_IMPORT)
        return S("");
    if (!result->commit.len)
        return fmt(arena, " from {}", result->source);
    return fmt(arena, " from {} at {}", result->source, str_take(result->commit, SHORT_HASH));
}

static void write_headline(Page *page, const InstallResult *result, PlanRows rows)
{
    Arena *arena = page->out.arena;
    Map skills = {0};
    size_t counts[ACTION_COUNT] = {0};
    FOR_EACH (row, rows) {
        map_add(arena, &skills, row.skill);
        counts[row.action]++;
    }
    Strs parts = {0};
    for (PlanAction action = 0; action < ACTION_COUNT; action++)
        if (counts[action])
            PUSH(arena, parts, fmt(arena, "{n} {}", counts[action], plan_action_name(action)));
    PARAGRAPH(page, BOLD, 0, "{n} skill{s}{}: {}", skills.items.len, source_phrase(arena, result),
              strs_join(arena, parts, ", "));
}

static void write_effect(Page *page, const AgentEffect *effect)
{
    if (effect->loaded.len)
        PARAGRAPH(
            page, PLAIN, 0, "{} loads {}: about {n} token{s} at each start, of {n} in all",
            effect->harness->name,
            strs_sentence(page->out.arena, effect->loaded, page->is_verbose ? SIZE_MAX : FEW_NAMES),
            effect->added_tokens, effect->startup_tokens);
    else
        PARAGRAPH(page, YELLOW, 0, "{} will not load it", effect->harness->name);
    for (size_t i = 0; i < MIN(effect->notes.len, install_list_limit(page)); i++)
        page_paragraph(page, YELLOW, 2, effect->notes.at[i]);
    install_write_omitted(page, effect->notes.len);
}

static void write_import_notes(Page *page, const ImportPlan *import)
{
    install_write_list(page, "Different from what you have", import->version_conflicts, PLAIN);
    if (import->missing_harnesses.len)
        PARAGRAPH(
            page, YELLOW, 0, "Left out, as unknown or not detected here: {}",
            strs_sentence(page->out.arena, import->missing_harnesses, install_list_limit(page)));
}

static void write_skills_for_others(Page *page, const InstallResult *result)
{
    Arena *arena = page->out.arena;
    PARAGRAPH(
        page, PLAIN, 0,
        "The manifest does not list {} among the harnesses of {}, so nothing was put in place. "
        "--harness only chooses among those.",
        strs_sentence(arena, result->asked_harnesses, FEW_NAMES),
        strs_sentence(arena, result->for_others, FEW_NAMES));
    install_write_list(page, "To add it", result->extensions, CYAN);
}

static void write_changes(Page *page, const InstallResult *result)
{
    Arena *arena = page->out.arena;
    PlanRows rows = {0};
    FOR_EACH (row, result->rows)
        PUSH(arena, rows, row);
    if (result->import)
        FOR_EACH (row, result->import->skipped)
            PUSH(arena, rows, row);
    if (rows.len) {
        write_headline(page, result, rows);
        write_rows(page, result->scope, rows);
    } else if (result->for_others.len) {
        write_skills_for_others(page, result);
    } else if (!result->is_blocked) {
        PARAGRAPH(page, PLAIN, 0, "There is no skill to put in place.");
    }
    Assessments assessments = {0};
    FOR_EACH (install, result->plan->installs)
        PUSH(arena, assessments, install.assessment);
    install_write_risks(page, assessments);
    install_write_list(page, "Spec errors", result->spec_errors, PLAIN);
    if (result->import)
        write_import_notes(page, result->import);
    FOR_EACH (effect, result->agents)
        write_effect(page, &effect);
    if (result->is_blocked)
        PARAGRAPH(page, DIM, 0, "Nothing was changed.");
    else if (result->is_dry_run)
        PARAGRAPH(page, DIM, 0, "This was a dry run: nothing was written.");
}

static void write_install(Page *page, const Result *result)
{
    if (result->install->kind != INSTALL_SHOWS_SELF_SKILL) {
        write_changes(page, result->install);
        return;
    }
    FOR_EACH_FIELD (line, str(SELF_SKILL), '\n')
        page_line(page, PLAIN, line);
}

const View INSTALL_VIEW = {.write = write_install, .json = skillporter_install};

static void write_export(Page *page, const Result *result)
{
    const ExportResult *pack = result->export;
    Arena *arena = page->out.arena;
    size_t most = install_list_limit(page);
    PARAGRAPH(page, BOLD, 0, "Packed {n} skill{s} into {}", pack->skills.len, pack->path);
    page_paragraph(page, PLAIN, 2, strs_sentence(arena, pack->skills, most));
    if (pack->profiles.len)
        PARAGRAPH(page, PLAIN, 2, "with the profiles {}",
                  strs_sentence(arena, pack->profiles, most));
    page->is_verbose = true; // Every one is named.
    install_write_list(page, "Left out as sensitive", pack->excluded, YELLOW);
}

const View EXPORT_VIEW = {.write = write_export, .json = skillporter_export};

static void add_event_row(Page *page, Table *table, const TrailEvent *event)
{
    Arena *arena = page->out.arena;
    Strs flags = {0};
    if (event->was_forced)
        PUSH(arena, flags, S("force"));
    if (event->accepted_risk)
        PUSH(arena, flags, S("accept-risk"));
    Str subject = event->detail;
    if (event->skills.len && (event->has_succeeded || !page->is_verbose))
        subject = strs_sentence(arena, event->skills, FEW_NAMES);
    table_add(page, table, DIM, event->time);
    table_add(page, table, PLAIN, event->command);
    table_add(page, table, event->has_succeeded ? GREEN : RED, event->status);
    table_add(page, table, YELLOW, strs_join(arena, flags, " "));
    table_add(page, table, PLAIN, event->source);
    table_add(page, table, PLAIN, subject);
}

static void write_undoable(Page *page, PastChanges changes)
{
    enum { FEW_CHANGES = 10 };
    static const Column columns[] = {{.title = "time"},
                                     {.title = "command"},
                                     {.title = "what", .is_prose = true, .narrowest = 24}};
    Table table = TABLE(columns);
    size_t count = page->is_verbose ? changes.len : MIN(changes.len, FEW_CHANGES);
    for (size_t i = 0; i < count; i++) {
        table_add(page, &table, DIM, moment_text(page->out.arena, changes.at[i].time * SECOND));
        table_add(page, &table, PLAIN, changes.at[i].command);
        table_add(page, &table, PLAIN, changes.at[i].summary);
    }
    page_end_line(page);
    PARAGRAPH(page, BOLD, 0, "Can be undone, the latest first:");
    table_write(page, &table, 2);
    if (count < changes.len)
        PARAGRAPH(page, DIM, 2, "and {n} more; --verbose lists them", changes.len - count);
}

static void write_log(Page *page, const Result *result)
{
    static const Column columns[] = {{.title = "time"},
                                     {.title = "command"},
                                     {.title = "status"},
                                     {.title = "flags"},
                                     {.title = "source", .narrowest = 24},
                                     {.title = "what", .is_prose = true, .narrowest = 24}};
    Table table = TABLE(columns);
    FOR_EACH (event, result->log->events)
        add_event_row(page, &table, &event);
    if (result->log->events.len)
        table_write(page, &table, 0);
    else
        PARAGRAPH(page, PLAIN, 0, "Nothing has been installed or removed here.");
    if (result->log->undoable.len)
        write_undoable(page, result->log->undoable);
}

const View LOG_VIEW = {.write = write_log, .json = skillporter_log};
