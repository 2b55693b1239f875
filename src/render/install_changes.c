// What a command changed, or would have, and what the trail remembers of it.
#include "base/path.h"
#include "install/document.h"
#include "render/install_views.h"

enum { MOST_ROWS = 20, FEW_NAMES = 3 };

static Str shown_dest(const View *v, Str dest)
{
    Str root = value_get_text(v->document, "root");
    bool is_home = str_is(value_get_text(v->document, "scope"), "user");
    return path_within(dest, root)
               ? fmt(v->arena, "{}{}", is_home ? "~/" : "", path_below(dest, root))
               : dest;
}

static Values rows_of(const View *v)
{
    Values rows = {0};
    FOR_EACH_FIELD (key, S("installed synchronized results skipped"), ' ') {
        Values list = value_items(value_key(v->document, key));
        FOR_EACH (row, list)
            PUSH(v->arena, rows, row);
    }
    return rows;
}

static void write_rows(const View *v, Values rows)
{
    static const Column columns[] = {{"skill"}, {"harness"}, {"action"}, {"destination"}};
    Table table = TABLE(columns);
    bool is_long = !v->is_verbose && rows.len > MOST_ROWS;
    size_t shown = 0;
    FOR_EACH (row, rows) {
        Str action = value_get_text(row, "action");
        bool is_change = str_in(action, "created updated removed");
        if (is_long && (str_is(action, "unchanged") || shown == SHORT_LIST))
            continue;
        shown++;
        table_add(v->page, &table, PLAIN, value_get_text(row, "skill"));
        table_add(v->page, &table, PLAIN, value_get_text(row, "harness"));
        table_add(v->page, &table, is_change ? GREEN : DIM, action);
        table_add(v->page, &table, PLAIN, shown_dest(v, value_get_text(row, "dest")));
    }
    if (shown)
        table_write(v->page, &table, 2);
    if (shown && shown < rows.len)
        PARAGRAPH(v->page, DIM, 2, "and {n} more; --verbose shows all", rows.len - shown);
}

static void write_headline(const View *v, Values rows)
{
    Map skills = {0};
    Map actions = {0};
    FOR_EACH (row, rows) {
        map_add(v->arena, &skills, value_get_text(row, "skill"));
        ++*OBTAIN(v->arena, &actions, value_get_text(row, "action"), size_t);
    }
    Strs counts = {0};
    FOR_EACH (entry, actions.items)
        PUSH(v->arena, counts, fmt(v->arena, "{n} {}", *(const size_t *)entry.value, entry.key));
    Str source = value_get_text(v->document, "source");
    Str commit = str_take(value_get_text(v->document, "resolved_commit"), SHORT_HASH);
    Str from = fmt(v->arena,
                   commit.len   ? " from {} at {}"
                   : source.len ? " from {}"
                                : "",
                   source, commit);
    PARAGRAPH(v->page, BOLD, 0, "{n} skill{s}{}: {}", skills.items.len, from,
              strs_join(v->arena, counts, ", "));
}

static void write_quote(const View *v, Str quote)
{
    enum { QUOTE_WIDTH = 200 };
    Str text = escaped(v->arena, quote);
    if (text.len)
        PARAGRAPH(v->page, PLAIN, 4, "> {}",
                  v->is_verbose ? text : shortened(v->arena, text, QUOTE_WIDTH));
}

void write_hazards(const View *v)
{
    const Value *plan = value_get(v->document, "plan");
    Values found = value_items(value_get(plan ? plan : v->document, "security_findings"));
    if (found.len)
        PARAGRAPH(v->page, BOLD, 0, "Security findings");
    size_t shown = 0;
    FOR_EACH_FIELD (severity, S("CRITICAL HIGH MEDIUM LOW INFO"), ' ') {
        bool is_grave = str_in(severity, "CRITICAL HIGH");
        FOR_EACH (hazard, found) {
            if (!str_eq(value_get_text(hazard, "severity"), severity) || shown++ >= view_room(v))
                continue;
            size_t line = view_count(hazard, "line");
            page_indent(v->page, 2);
            page_write(v->page, is_grave ? RED : YELLOW, severity);
            WRITE(v->page, PLAIN, line ? " {} {}/{}:{}" : " {} {}/{}",
                  value_get_text(hazard, "code"), value_get_text(hazard, "skill"),
                  value_get_text(hazard, "file"), line);
            page_end_line(v->page);
            page_paragraph(v->page, DIM, 4, value_get_text(hazard, "message"));
            write_quote(v, value_get_text(hazard, "quote"));
        }
    }
    write_left_out(v, found.len);
}

static void write_agents(const View *v)
{
    FOR_EACH (agent, value_items(value_get(v->document, "agents"))) {
        Str name = value_get_text(agent, "display_name");
        Str loaded = strs_sentence(v->arena, value_texts(v->arena, value_get(agent, "loads")),
                                   v->is_verbose ? SIZE_MAX : FEW_NAMES);
        if (loaded.len)
            PARAGRAPH(v->page, PLAIN, 0,
                      "{} loads {}: about {n} token{s} at each start, of {n} in all", name, loaded,
                      view_count(agent, "added_tokens"), view_count(agent, "startup_tokens"));
        else
            PARAGRAPH(v->page, YELLOW, 0, "{} will not load it", name);
        Strs notes = value_texts(v->arena, value_get(agent, "notes"));
        for (size_t i = 0; i < MIN(notes.len, view_room(v)); i++)
            page_paragraph(v->page, YELLOW, 2, notes.at[i]);
        write_left_out(v, notes.len);
    }
}

void write_changes(const View *v)
{
    Values rows = rows_of(v);
    if (rows.len) {
        write_headline(v, rows);
        write_rows(v, rows);
    } else if (!v->has_stopped) {
        PARAGRAPH(v->page, PLAIN, 0, "There is no skill to put in place.");
    }
    write_hazards(v);
    write_list(v, "Spec errors", "spec_errors", PLAIN);
    write_list(v, "Different from what you have", "plan.version_conflicts", PLAIN);
    Str missing = view_sentence(v, v->document, "missing_harnesses");
    if (missing.len)
        PARAGRAPH(v->page, YELLOW, 0, "Left out, as unknown or not detected here: {}", missing);
    write_agents(v);
    if (v->has_stopped)
        PARAGRAPH(v->page, DIM, 0, "Nothing was changed.");
    else if (value_is_true(value_get(v->document, "dry_run")))
        PARAGRAPH(v->page, DIM, 0, "This was a dry run: nothing was written.");
}

void write_export(const View *v)
{
    const Value *d = v->document;
    PARAGRAPH(v->page, BOLD, 0, "Packed {n} skill{s} into {}",
              value_items(value_get(d, "skills_exported")).len, value_get_text(d, "output_path"));
    page_paragraph(v->page, PLAIN, 2, view_sentence(v, d, "skills_exported"));
    Str profiles = view_sentence(v, d, "profiles_exported");
    if (profiles.len)
        PARAGRAPH(v->page, PLAIN, 2, "with the profiles {}", profiles);
    View in_full = *v;
    in_full.is_verbose = true;
    write_list(&in_full, "Left out as sensitive", "excluded_sensitive_files", YELLOW);
}

static Str event_subject(const View *v, const Value *event)
{
    Strs names = {0};
    Members scanned = value_members(value_get(event, "scan_results"));
    FOR_EACH (member, scanned)
        PUSH(v->arena, names, member.key);
    bool tells_why = v->is_verbose && !str_is(value_get_text(event, "status"), "succeeded");
    if (names.len && !tells_why)
        return strs_sentence(v->arena, names, FEW_NAMES);
    return value_get_text(event, "detail");
}

void write_log(const View *v)
{
    static const Column columns[] = {{"time"},
                                     {"command"},
                                     {"status"},
                                     {"flags"},
                                     {"source", .narrowest = 24},
                                     {"what", .is_prose = true, .narrowest = 24}};
    Table table = TABLE(columns);
    Values events = value_items(value_get(v->document, "events"));
    FOR_EACH (event, events) {
        Str status = value_get_text(event, "status");
        Strs flags = {0};
        if (value_is_true(value_get(event, "force")))
            PUSH(v->arena, flags, S("force"));
        if (value_is_true(value_get(event, "risk_accepted")))
            PUSH(v->arena, flags, S("accept-risk"));
        table_add(v->page, &table, DIM, value_get_text(event, "timestamp"));
        table_add(v->page, &table, PLAIN, value_get_text(event, "operation"));
        table_add(v->page, &table, str_is(status, "succeeded") ? GREEN : RED, status);
        table_add(v->page, &table, YELLOW, strs_join(v->arena, flags, " "));
        table_add(v->page, &table, PLAIN, value_get_text(event, "source"));
        table_add(v->page, &table, PLAIN, event_subject(v, event));
    }
    if (events.len)
        table_write(v->page, &table, 0);
    else
        PARAGRAPH(v->page, PLAIN, 0, "Nothing has been installed or removed here.");
}
