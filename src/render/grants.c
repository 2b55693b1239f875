// `grants`: a section for each group. Neighbours that differ only in their text, as the rules of
// one list do, share a heading, so that a long list takes a line a rule. Only restrictions are cut
// short.
#include "render/grants.h"

#include "render/formats.h"
#include "secret/object.h"

enum { LONGEST_TEXT = 2000, MOST_LINES = 30, BRIEF_WIDTH = 160, MOST_BRIEF = 8, MOST_SCRIPTS = 12 };

static const struct {
    const char *name, *title;
} GROUPS[GROUP_COUNT] = {
    [GROUP_DANGEROUS] = {.name = "dangerous", .title = "Read these first"},
    [GROUP_RUNS] = {.name = "runs", .title = "What runs"},
    [GROUP_SENDS] = {.name = "sends", .title = "What is sent where"},
    [GROUP_ALLOWS] = {.name = "allows", .title = "What is allowed without asking"},
    [GROUP_RESTRICTS] = {.name = "restricts", .title = "What holds the agent back"},
};

static const struct {
    const char *name, *words;
    Ink ink;
} APPROVALS[] = {
    [APPROVAL_NOT_ASKED] = {.name = "not-asked", .words = ""},
    [APPROVAL_MISSING] = {.name = "unapproved", .words = "not approved", .ink = YELLOW},
    [APPROVAL_OUTGROWN] = {.name = "changed", .words = "changed since approval", .ink = RED},
    [APPROVAL_GIVEN] = {.name = "approved", .words = "approved", .ink = GREEN},
};

static Strs harness_id_list(Arena *arena, const Grant *grant)
{
    Strs ids = {0};
    FOR_EACH (harness, grant->harnesses)
        PUSH(arena, ids, str(harness->id));
    return ids;
}

// "PreToolUse [Bash]"
static Str grant_heading(Arena *arena, const Grant *grant)
{
    if (grant->kind == GRANT_SERVER)
        return str(grant_kind_noun(grant->kind));
    Grant without_text = *grant;
    without_text.text = S("");
    return grant_line(arena, &without_text);
}

// What the heading leaves out, line by line.
static Strs grant_body(Arena *arena, const Grant *grant)
{
    Str text = grant->text;
    if (grant->kind == GRANT_SERVER)
        text = fmt(arena, "{}: {}", grant->key, text);
    Strs lines = {0};
    FOR_EACH_FIELD (line, mask_secrets(arena, text), '\n')
        if (line.len)
            PUSH(arena, lines, escaped(arena, line));
    return lines;
}

static Str grant_place(const Loadout *loadout, const Grant *grant)
{
    Arena *arena = loadout->context->arena;
    Str place = evidence_place(loadout, (Evidence){.file = grant->path, .line = grant->line});
    if (grant->plugin)
        place = fmt(arena, "plugin {}, {}", grant->plugin->id, place);
    return fmt(arena, "{} · {}", place, strs_join(arena, harness_id_list(arena, grant), ", "));
}

static Strs script_names(Arena *arena, const Grant *grant)
{
    Strs names = {0};
    FOR_EACH (script, grant->scripts)
        PUSH(arena, names, fmt(arena, script->digest.len ? "{}" : "{} (not read)", script->name));
    return names;
}

static bool shares_heading(Arena *arena, GrantRow a, GrantRow b)
{
    return a.group == b.group && a.approval == b.approval && !a.warnings.len && !b.warnings.len &&
           str_eq(a.grant->path, b.grant->path) &&
           str_eq(str(a.grant->effect), str(b.grant->effect)) &&
           strs_have_all(harness_id_list(arena, a.grant), harness_id_list(arena, b.grant)) &&
           a.grant->harnesses.len == b.grant->harnesses.len &&
           str_eq(grant_heading(arena, a.grant), grant_heading(arena, b.grant));
}

static bool starts_group(const GrantsResult *grants, size_t index)
{
    return !index || grants->rows.at[index - 1].group != grants->rows.at[index].group;
}

static bool starts_entry(Arena *arena, const GrantsResult *grants, size_t index)
{
    return !index || !shares_heading(arena, grants->rows.at[index - 1], grants->rows.at[index]);
}

static Str warning_text(Arena *arena, const Finding *finding)
{
    return fmt(arena, "{} {}: {}", severity_name(finding->severity), finding->check->id,
               finding->message);
}

// A warning about a grant's own risk only repeats its effect.
static bool adds_to_effect(const Finding *finding)
{
    return !str_in(str(finding->check->id), "grant-unprotects grant-redirects");
}

static void write_heading(Page *page, const Loadout *loadout, GrantRow row)
{
    Arena *arena = page->out.arena;
    page_indent(page, 2);
    page_write(page, row.group == GROUP_DANGEROUS ? RED : BOLD,
               excerpt(arena, grant_heading(arena, row.grant), BRIEF_WIDTH));
    page_prose(page, PLAIN, 4, fmt(arena, ": {}", row.grant->effect));
    page_end_line(page);
    page_indent(page, 4);
    page_write(page, DIM, grant_place(loadout, row.grant));
    if (row.approval != APPROVAL_NOT_ASKED) {
        page_write(page, DIM, S(" · "));
        page_write(page, APPROVALS[row.approval].ink, str(APPROVALS[row.approval].words));
    }
    page_end_line(page);
}

// Further lines have a mark, so that none can pass for an entry of its own.
static void write_body(Page *page, Strs lines)
{
    bool is_cut = false;
    FOR_EACH (line, lines) {
        if (!page->is_verbose && line_index == MOST_LINES) {
            is_cut = true;
            break;
        }
        Str cut = page->is_verbose ? line : shortened(page->out.arena, line, LONGEST_TEXT);
        is_cut |= !str_eq(cut, line);
        page_indent(page, 4);
        page_write(page, DIM, line_index ? S("| ") : S(""));
        page_line(page, CYAN, cut);
    }
    if (is_cut)
        PARAGRAPH(page, RED, 6, "It goes on; --verbose shows all.");
}

static void write_row(Page *page, GrantRow row)
{
    Arena *arena = page->out.arena;
    write_body(page, grant_body(arena, row.grant));
    Strs scripts = script_names(arena, row.grant);
    if (scripts.len)
        PARAGRAPH(page, PLAIN, 6, "script{}: {}", scripts.len > 1 ? "s" : "",
                  strs_sentence(arena, scripts, page->is_verbose ? SIZE_MAX : MOST_SCRIPTS));
    FOR_EACH (finding, row.warnings)
        if (adds_to_effect(finding))
            page_paragraph(page, severity_ink(finding->severity), 6, warning_text(arena, finding));
}

static Grants grants_in(Arena *arena, const GrantsResult *grants, bool restricting)
{
    Grants chosen = {0};
    FOR_EACH (row, grants->rows)
        if ((row.group == GROUP_RESTRICTS) == restricting)
            PUSH(arena, chosen, (Grant *)row.grant);
    return chosen;
}

Strs grant_caveats(Arena *arena, const Loadout *loadout)
{
    Strs caveats = {0};
    FOR_EACH (problem, loadout->problems)
        PUSH(arena, caveats,
             fmt(arena, "Not read: {}: {}.", shown(loadout, problem.path),
                 error_text(arena, problem.error)));
    Map skills = {0};
    Strs names = {0};
    FOR_EACH (asset, loadout->assets)
        if (asset->commands.len && (asset_in_project(asset) || asset_plugin(asset)) &&
            map_add(arena, &skills, asset->name))
            PUSH(arena, names, asset->name);
    if (names.len)
        PUSH(arena, caveats,
             fmt(arena,
                 "These skills or commands run shell commands when they are invoked: {}. "
                 "'loadout show{} injection-shell-unreviewed' lists them.",
                 strs_sentence(arena, names, MOST_BRIEF), scope_options(loadout, NULL)));
    return strs_unique(arena, caveats);
}

static void write_ending(Page *page, const GrantsResult *grants)
{
    Arena *arena = page->out.arena;
    const Loadout *loadout = grants->report->loadout;
    Grants restrictions = grants_in(arena, grants, true);
    Strs caveats = grant_caveats(arena, loadout);
    if (grants->to_approve.len || caveats.len || (restrictions.len && !page->is_verbose))
        page_end_line(page);
    if (restrictions.len && !page->is_verbose)
        PARAGRAPH(page, DIM, 0, "Held back by {}; --verbose lists them.",
                  grants_summary(arena, restrictions));
    FOR_EACH (caveat, caveats)
        page_paragraph(page, YELLOW, 0, caveat);
    Strs ids = {0};
    FOR_EACH (finding, grants->to_approve)
        PUSH(arena, ids, finding->id);
    if (!ids.len)
        return;
    page_write(page, PLAIN, S("To approve: "));
    LINE(page, CYAN, "loadout ack{} {}", scope_options(loadout, NULL), strs_join(arena, ids, " "));
}

static void write_grants(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const GrantsResult *grants = result->grants;
    Grants given = grants_in(arena, grants, false);
    if (given.len)
        PARAGRAPH(page, BOLD, 0, "Once it is trusted, this set-up grants {}.",
                  grants_summary(arena, given));
    else
        PARAGRAPH(page, GREEN, 0,
                  "No setting, hook or server of a project or a plugin grants anything here.");
    FOR_EACH (row, grants->rows) {
        if (row.group == GROUP_RESTRICTS && !page->is_verbose)
            break;
        if (starts_group(grants, row_index)) {
            page_end_line(page);
            LINE(page, BOLD, "{}", GROUPS[row.group].title);
        }
        if (starts_entry(arena, grants, row_index))
            write_heading(page, grants->report->loadout, row);
        write_row(page, row);
    }
    write_ending(page, grants);
}

void write_grants_briefly(Page *page, const GrantsResult *grants, size_t indent)
{
    Arena *arena = page->out.arena;
    size_t most = page->is_verbose ? SIZE_MAX : MOST_BRIEF;
    size_t width = page->is_verbose ? SIZE_MAX : BRIEF_WIDTH;
    for (size_t i = 0; i < MIN(grants->rows.len, most); i++) {
        GrantRow row = grants->rows.at[i];
        page_indent(page, indent);
        WRITE(page, row.group == GROUP_DANGEROUS ? RED : DIM, "{} ", GROUPS[row.group].name);
        page_line(page, PLAIN, excerpt(arena, grant_line(arena, row.grant), width));
        Strs scripts = script_names(arena, row.grant);
        if (scripts.len)
            PARAGRAPH(page, DIM, indent + 2, "script{}: {}", scripts.len > 1 ? "s" : "",
                      strs_sentence(arena, scripts, most));
    }
    if (grants->rows.len > most)
        PARAGRAPH(page, DIM, indent, "and {n} more; --verbose shows all", grants->rows.len - most);
}

static void put_row(Object o, const Loadout *loadout, GrantRow row)
{
    const Grant *grant = row.grant;
    put_text(o, "group", str(GROUPS[row.group].name));
    put_text(o, "kind", str(grant_kind_name(grant->kind)));
    put_text(o, "key", grant->key);
    put_optional(o, "matcher", grant->matcher);
    put_optional(o, "condition", grant->condition);
    put_text(o, "text", grant->text);
    put_text(o, "effect", str(grant->effect));
    put_text(o, "file", display_path(loadout, grant->path));
    put_count(o, "line", grant->line);
    put_optional(o, "plugin", grant->plugin ? grant->plugin->id : S(""));
    put_texts(o, "harnesses", harness_id_list(o.arena, grant));
    put_text(o, "approval", str(APPROVALS[row.approval].name));
    Value *list = put_list(o, "scripts");
    FOR_EACH (script, grant->scripts) {
        Object one = add_object(o.arena, list);
        put_text(one, "name", script->name);
        put_optional(one, "sha256", script->digest);
    }
    list = put_list(o, "warnings");
    FOR_EACH (finding, row.warnings)
        add_text(o.arena, list, warning_text(o.arena, finding));
}

const Value *grants_value(Arena *arena, const Loadout *loadout, const GrantsResult *grants)
{
    Value *list = value_list(arena);
    FOR_EACH (row, grants->rows)
        put_row(add_object(arena, list), loadout, row);
    return list;
}

static const Value *grants_json(Arena *arena, const Result *result)
{
    const Loadout *loadout = result->grants->report->loadout;
    Object o = object(arena);
    put_count(o, "schema", JSON_SCHEMA);
    put_value(o, "grants", grants_value(arena, loadout, result->grants));
    put_texts(o, "caveats", grant_caveats(arena, loadout));
    return o.map;
}

static Value *put_entry(Object o, const Loadout *loadout, GrantRow row)
{
    put_text(o, "group", str(GROUPS[row.group].title));
    put_flag(o, "isDangerous", row.group == GROUP_DANGEROUS);
    put_flag(o, "isRestriction", row.group == GROUP_RESTRICTS);
    put_text(o, "heading", escaped(o.arena, grant_heading(o.arena, row.grant)));
    put_text(o, "effect", str(row.grant->effect));
    put_text(o, "place", escaped(o.arena, grant_place(loadout, row.grant)));
    put_text(o, "approval", str(APPROVALS[row.approval].name));
    put_text(o, "approvalWords", str(APPROVALS[row.approval].words));
    Value *warnings = put_list(o, "warnings");
    FOR_EACH (finding, row.warnings)
        if (adds_to_effect(finding))
            add_text(o.arena, warnings, escaped(o.arena, warning_text(o.arena, finding)));
    return put_list(o, "lines");
}

const Value *grant_entries_value(Arena *arena, const GrantsResult *grants)
{
    Value *entries = value_list(arena);
    Value *lines = NULL;
    FOR_EACH (row, grants->rows) {
        if (!lines || starts_entry(arena, grants, row_index))
            lines = put_entry(add_object(arena, entries), grants->report->loadout, row);
        Object line = add_object(arena, lines);
        put_text(line, "text", strs_join(arena, grant_body(arena, row.grant), "\n"));
        put_text(line, "scripts",
                 escaped(arena, strs_join(arena, script_names(arena, row.grant), ", ")));
    }
    return entries;
}

Evidences granted_places(Arena *arena, const Report *report)
{
    Evidences places = {0};
    FOR_EACH (change, report->base.grants) {
        const Grant *grant = change.after ? change.after : change.before;
        PUSH(arena, places,
             (Evidence){.file = grant->path,
                        .line = change.after ? grant->line : 0,
                        .text = grant_change_sentence(arena, change)});
    }
    return places;
}

const View GRANTS_VIEW = {.write = write_grants, .json = grants_json};
