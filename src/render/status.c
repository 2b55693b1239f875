// `status`: a table of the skills, the worst first; the active findings; and what to run.
#include "base/path.h"
#include "render/install_lists.h"

static Ink skill_state_ink(SkillState state)
{
    switch (state) {
    case SKILL_SYNCED:
        return GREEN;
    case SKILL_UNMANAGED:
    case SKILL_UNVERIFIED:
    case SKILL_DUPLICATE:
        return DIM;
    default:
        return YELLOW;
    }
}

static bool differs_from_record(const InventorySkill *skill)
{
    FOR_EACH (copy, skill->copies)
        if (copy->foreign_match == LOCK_DIFFERS)
            return skill_is_foreign(skill);
    return false;
}

static Str foreign_note(Arena *arena, const InventorySkill *skill)
{
    Str record = foreign_record_name(skill->foreign);
    if (differs_from_record(skill))
        return fmt(arena, "does not match its hash in {}", record);
    return fmt(arena, foreign_is_gh(skill->foreign) ? "from {}" : "in {}", record);
}

static void add_row(Page *page, Table *table, const StatusResult *result, const SkillStatus *status)
{
    Arena *arena = page->out.arena;
    Str note = {0};
    if (status->missing.len)
        note = fmt(arena, "missing from {}", strs_join(arena, status->missing, ", "));
    else if (status->doubled.len)
        note = fmt(arena, "read twice by {}", strs_join(arena, status->doubled, ", "));
    else if (result->has_unusable_lock)
        note = S("not compared with the lockfile");
    else if (status->is_outdated)
        note = S("older than the lockfile");
    else if (!status->has_drifted && (status->copies_differ || status->differs_from_lock))
        note = status->is_accepted ? S("changed, and accepted") : S("changed, and not reported");
    else if (skill_is_foreign(status->skill))
        note = foreign_note(arena, status->skill);
    table_add(page, table, PLAIN, status->skill->name);
    table_add(page, table, skill_state_ink(status->state), str(skill_state_name(status->state)));
    table_add(page, table, PLAIN, status->version);
    table_add(page, table, PLAIN, status->source);
    table_add(page, table, DIM, note);
}

static void write_skills(Page *page, const StatusResult *result)
{
    static const Column columns[] = {{.title = "skill"},
                                     {.title = "state"},
                                     {.title = "version"},
                                     {.title = "source", .narrowest = 20},
                                     {.title = "notes", .narrowest = 20}};
    Arena *arena = page->out.arena;
    Table table = TABLE(columns);
    Strs counts = {0};
    size_t shown = 0;
    for (SkillState state = 0; state < SKILL_STATE_COUNT; state++) {
        size_t count = 0;
        FOR_EACH (status, result->skills) {
            if (status.state != state)
                continue;
            count++;
            if (shown++ < install_list_limit(page))
                add_row(page, &table, result, &status);
        }
        Str words = str_swap(arena, str_lower(arena, str(skill_state_name(state))), "_", ' ');
        if (count)
            PUSH(arena, counts, fmt(arena, "{n} {}", count, words));
    }
    PARAGRAPH(page, BOLD, 0, "{n} skill{s} in {}{}{}", result->skills.len,
              result->inventory->scope->base, counts.len ? ": " : "",
              strs_join(arena, counts, ", "));
    if (result->skills.len)
        table_write(page, &table, 2);
    install_write_omitted(page, result->skills.len);
}

static Str finding_line(Arena *arena, const InstallScope *scope, const Finding *finding)
{
    Str line = fmt(arena, "{} {}: {}", finding->id, finding->check->id, finding->message);
    // Copies of one skill would otherwise have the same line.
    if (finding->family == FAMILY_LOCKFILE && finding->evidence.len > 1)
        return fmt(arena, "{} ({})", line,
                   scope_shown_path(scope, path_parent(finding->evidence.at[0].file)));
    return line;
}

// Healthy is not the same as up to date.
static void write_upstream_note(Page *page, const StatusResult *result)
{
    size_t count = 0;
    size_t doubts = 0;
    FOR_EACH (status, result->skills) {
        count += status.follows_ref;
        doubts += differs_from_record(status.skill);
    }
    if (doubts)
        PARAGRAPH(
            page, YELLOW, 0,
            "A hash that does not match may be an edit, or only a file that its installer did "
            "not copy: 'loadout sync --dry-run{}' asks upstream which. An edit is drift only once "
            "loadout has adopted the skill.",
            scope_option(result->inventory->scope));
    if (count)
        PARAGRAPH(page, DIM, 0, "Not compared with upstream: 'loadout update --check{}' does that.",
                  scope_option(result->inventory->scope));
}

static void write_status(Page *page, const Result *outcome)
{
    const StatusResult *result = outcome->status;
    Arena *arena = page->out.arena;
    write_skills(page, result);
    Strs lines = {0};
    FOR_EACH (finding, result->report->active)
        PUSH(arena, lines, finding_line(arena, result->inventory->scope, finding));
    install_write_list(page, "Findings", lines, PLAIN);
    install_write_list(page, "Interrupted", result->interruptions, PLAIN);
    install_write_list(page, "To put it in order", result->repairs, CYAN);
    install_write_list(page, "To have loadout manage the rest", result->adoptions, CYAN);
    if (result->report->acked.len)
        PARAGRAPH(page, DIM, 0, "{n} finding{s} acknowledged.", result->report->acked.len);
    write_upstream_note(page, result);
    if (result->is_healthy)
        PARAGRAPH(page, GREEN, 0, "Healthy.");
    else
        PARAGRAPH(page, YELLOW, 0, "Not healthy.");
}

const View STATUS_VIEW = {.write = write_status, .json = skillporter_status};
const View DIAGNOSE_VIEW = {.json = skillporter_diagnose};
