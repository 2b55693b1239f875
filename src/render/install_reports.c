// The commands that only look: status, diff and inspect.
#include "base/utf8.h"
#include "install/document.h"
#include "render/install_views.h"

static Str joined(const View *v, const Value *map, const char *path)
{
    return strs_join(v->arena, value_texts(v->arena, value_get(map, path)), ", ");
}

static void add_status_row(const View *v, Table *table, const Value *skill)
{
    Str state = value_get_text(skill, "status");
    Str missing = joined(v, skill, "missing_harnesses");
    Str doubled = joined(v, skill, "duplicate_harnesses");
    table_add(v->page, table, PLAIN, value_get_text(skill, "name"));
    table_add(v->page, table,
              str_is(state, "SYNCED")                ? GREEN
              : str_in(state, "UNMANAGED DUPLICATE") ? DIM
                                                     : YELLOW,
              state);
    table_add(v->page, table, PLAIN, value_get_text(skill, "version"));
    table_add(v->page, table, PLAIN, value_get_text(skill, "source"));
    table_add(v->page, table, DIM,
              missing.len   ? fmt(v->arena, "missing from {}", missing)
              : doubled.len ? fmt(v->arena, "read twice by {}", doubled)
                            : S(""));
}

// Nothing is wrong with a skill that is merely unmanaged, so those commands must not bury the rest.
static void write_remediations(const View *v)
{
    Strs commands = value_texts(v->arena, value_get(v->document, "remediations"));
    Strs repairs = {0};
    Strs adoptions = {0};
    FOR_EACH (text, commands)
        PUSH(v->arena, *(str_starts(text, "loadout install ") ? &adoptions : &repairs), text);
    write_lines(v, "To put it in order", repairs, CYAN);
    write_lines(v, "To have loadout manage the rest", adoptions, CYAN);
}

void write_status(const View *v)
{
    static const Column columns[] = {
        {"skill"}, {"state"}, {"version"}, {"source", .narrowest = 20}, {"notes", .narrowest = 20}};
    Table table = TABLE(columns);
    Members skills = value_members(value_get(v->document, "skills"));
    Strs counts = {0};
    size_t shown = 0;
    FOR_EACH_FIELD (state, S("ORPHANED OUT_OF_SYNC INVALID DRIFTED DUPLICATE SYNCED UNMANAGED"),
                    ' ') {
        size_t count = 0;
        FOR_EACH (skill, skills) {
            if (!str_eq(value_get_text(skill.value, "status"), state))
                continue;
            count++;
            if (shown++ < view_room(v))
                add_status_row(v, &table, skill.value);
        }
        if (count)
            PUSH(v->arena, counts,
                 fmt(v->arena, "{n} {}", count,
                     str_swap(v->arena, str_lower(v->arena, state), "_", ' ')));
    }
    PARAGRAPH(v->page, BOLD, 0, "{n} skill{s} in {}{}{}", skills.len,
              value_get_text(v->document, "root"), counts.len ? ": " : "",
              strs_join(v->arena, counts, ", "));
    if (skills.len)
        table_write(v->page, &table, 2);
    write_left_out(v, skills.len);
    write_list(v, "Findings", "findings", PLAIN);
    write_list(v, "Against the lockfile", "lock_drift", PLAIN);
    write_remediations(v);
    bool is_healthy = value_is_true(value_get(v->document, "healthy"));
    page_paragraph(v->page, is_healthy ? GREEN : YELLOW, 0,
                   is_healthy ? S("Healthy.") : S("Not healthy."));
}

static Str version_change(const View *v, const Value *d)
{
    Str sides[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Str commit = value_get_text(d, i ? "right_commit" : "left_commit");
        sides[i] = utf8_trim(fmt(v->arena, commit.len ? "{} at {}" : "{}",
                                 value_get_text(d, i ? "right_version" : "left_version"), commit));
    }
    return fmt(v->arena, "{} here, {} there", sides[0], sides[1]);
}

static Str content_change(const View *v, const Value *d)
{
    return view_sentence(v, d, "changed_files");
}

static Str harness_change(const View *v, const Value *d)
{
    Str here = joined(v, d, "left_harnesses");
    Str there = joined(v, d, "right_harnesses");
    return fmt(v->arena, "{} here; {} there", here.len ? here : S("none"),
               there.len ? there : S("none"));
}

static void write_differences(const View *v, const char *heading, const char *key,
                              Str (*describe)(const View *, const Value *))
{
    Values list = value_items(value_get(v->document, key));
    if (list.len)
        PARAGRAPH(v->page, BOLD, 0, "{}", heading);
    for (size_t i = 0; i < MIN(list.len, view_room(v)); i++)
        PARAGRAPH(v->page, PLAIN, 2, "{}: {}", value_get_text(list.at[i], "skill"),
                  describe(v, list.at[i]));
    write_left_out(v, list.len);
}

void write_diff(const View *v)
{
    const Value *d = v->document;
    PARAGRAPH(v->page, DIM, 0, "{} against {}", value_get_text(d, "left"),
              value_get_text(d, "right"));
    write_list(v, "Only here", "only_in_left", PLAIN);
    write_list(v, "Only there", "only_in_right", PLAIN);
    write_differences(v, "Other versions", "version_diffs", version_change);
    write_differences(v, "Other files", "content_diffs", content_change);
    write_differences(v, "Other agents", "harness_diffs", harness_change);
    PARAGRAPH(v->page, PLAIN, 0, "{}{n} identical skill{s}.",
              value_is_true(value_get(d, "has_differences")) ? "" : "No differences: ",
              value_items(value_get(d, "identical_skills")).len);
}

static int riskiest_first(const void *a, const void *b)
{
    return ORDER(view_count(*(const Value *const *)b, "risk_score"),
                 view_count(*(const Value *const *)a, "risk_score"));
}

void write_inspection(const View *v)
{
    static const Column columns[] = {{"skill"},
                                     {"risk", true},
                                     {"verdict"},
                                     {"scripts", true},
                                     {"findings", .narrowest = 24},
                                     {"description", .narrowest = 20}};
    Table table = TABLE(columns);
    Values skills = {0};
    FOR_EACH (skill, value_items(value_get(v->document, "skills")))
        PUSH(v->arena, skills, skill);
    SORT(skills, riskiest_first);
    Str commit = str_take(value_get_text(v->document, "resolved_commit"), SHORT_HASH);
    PARAGRAPH(v->page, BOLD, 0, commit.len ? "{n} skill{s} in {} at {}" : "{n} skill{s} in {}",
              skills.len, value_get_text(v->document, "source"), commit);
    FOR_EACH (skill, skills) {
        if (skill_index == view_room(v))
            break;
        Str verdict = value_get_text(skill, "recommendation");
        table_add(v->page, &table, PLAIN, value_get_text(skill, "name"));
        table_add(v->page, &table, PLAIN, fmt(v->arena, "{}", view_count(skill, "risk_score")));
        table_add(v->page, &table,
                  str_is(verdict, "APPROVE")  ? GREEN
                  : str_is(verdict, "REJECT") ? RED
                                              : YELLOW,
                  verdict);
        table_add(v->page, &table, PLAIN,
                  fmt(v->arena, "{}", value_items(value_get(skill, "scripts")).len));
        table_add(v->page, &table, PLAIN, joined(v, skill, "finding_codes"));
        table_add(v->page, &table, DIM,
                  utf8_one_line(v->arena, value_get_text(skill, "description")));
    }
    table_write(v->page, &table, 2);
    write_left_out(v, skills.len);
    write_hazards(v);
    PARAGRAPH(v->page, DIM, 0, "A clean scan does not prove that a skill is safe.");
}
