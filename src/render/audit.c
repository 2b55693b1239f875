// `audit` as text: the ranking, or each use of one name.
#include "render/audit.h"

#include "base/nearest.h"
#include "base/utf8.h"
#include "render/table.h"

enum { BAR_WIDTH = 5, ROOM_FOR_GRAPHS = 78, LONGEST_QUERY = 600, MOST_FAULTS = 5 };

static Str bar(Arena *arena, size_t part, size_t whole)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t length = part ? MAX(part * BAR_WIDTH * 8 / whole, 1) : 0;
    Buf out = buf_new(arena);
    for (size_t i = 0; i < length / 8; i++)
        buf_add(&out, S("█"));
    buf_add(&out, str(eighths[length % 8]));
    return buf_str(&out);
}

static Str trend(Arena *arena, const UsageRow *row)
{
    static const char *const heights[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    size_t most = 1;
    for (size_t i = 0; i < TREND_WEEKS; i++)
        most = MAX(most, row->weeks[i]);
    Buf out = buf_new(arena);
    for (size_t i = 0; i < TREND_WEEKS; i++)
        buf_add(&out, str(heights[(row->weeks[i] * 7 + most - 1) / most]));
    return buf_str(&out);
}

static bool has_graphs(const Page *page)
{
    return page->look.wraps && page->look.width >= ROOM_FOR_GRAPHS;
}

static void add_subject(Page *page, Table *table, const UsageRow *row)
{
    Arena *arena = page->out.arena;
    // A narrow terminal has no room for the word on each row; the legend has it.
    const char *subagent = page->look.wraps && page->look.width < 110 ? "" : " subagent";
    table_add(page, table, PLAIN, fmt(arena, "{}{}", row->name, row->is_inferred ? " ~" : ""));
    table_add(page, table, DIM, row->server.len ? S("tool") : S("skill"));
    table_add(page, table, PLAIN, row->server);
    if (row->sidechain_uses)
        table_add(page, table, PLAIN,
                  fmt(arena, "{n} (+{n}{})", row->uses, row->sidechain_uses, subagent));
    else
        table_add(page, table, PLAIN, fmt(arena, "{n}", row->uses));
}

static void write_harness(Page *page, const HarnessUsage *usage)
{
    static const Column columns[] = {{.title = "name", .narrowest = 14},
                                     {.title = "kind"},
                                     {.title = "server", .narrowest = 7},
                                     {.title = "uses"},
                                     {.title = "share"},
                                     {.title = "sessions"},
                                     {.title = "last used"},
                                     {.title = "trend"}};
    Arena *arena = page->out.arena;
    page_write(page, BOLD, str(usage->harness));
    PARAGRAPH(page, DIM, 2, "  coverage: {} to {} · {n} session{s} · {n} invocation{s}",
              moment_day(arena, usage->span.first), moment_day(arena, usage->span.last),
              usage->sessions, usage->invocations);
    Table table = TABLE(columns);
    FOR_EACH (row, usage->rows) {
        size_t share = usage->main_uses ? (row->uses * 200 / usage->main_uses + 1) / 2 : 0;
        Str graph = has_graphs(page) ? bar(arena, row->uses, usage->rows.at[0]->uses) : S("");
        add_subject(page, &table, row);
        if (graph.len)
            table_add(page, &table, CYAN,
                      fmt(arena, "{}%{}{}", share, share < 10 ? "  " : " ", graph));
        else
            table_add(page, &table, PLAIN, fmt(arena, "{}%", share));
        table_add(page, &table, PLAIN, fmt(arena, "{n}", row->sessions));
        table_add(page, &table, PLAIN, moment_day(arena, LAST(row->all)->time));
        table_add(page, &table, CYAN, has_graphs(page) ? trend(arena, row) : S(""));
    }
    table_write(page, &table, 0);
    page_end_line(page);
}

static void write_window_notice(Page *page, const Ranking *ranking)
{
    Arena *arena = page->out.arena;
    Moment shortest = INT64_MAX;
    Moment longest = 0;
    Strs windows = {0};
    FOR_EACH (usage, ranking->harnesses) {
        Moment time = rate_period(usage.span);
        shortest = MIN(shortest, time);
        longest = MAX(longest, time);
        PUSH(arena, windows,
             fmt(arena, "{} {n} days", usage.harness, (size_t)((time + DAY / 2) / DAY)));
    }
    if (longest > 2 * shortest)
        PARAGRAPH(page, DIM, 0,
                  "The traces cover different windows ({}), so these ranks compare rates.",
                  strs_join(arena, windows, ", "));
}

static void write_rollup(Page *page, const Ranking *ranking)
{
    static const Column columns[] = {
        {.title = "name", .narrowest = 14},      {.title = "kind"},
        {.title = "server", .narrowest = 7},     {.title = "uses"},
        {.title = "/wk", .right_aligned = true}, {.title = "last used"}};
    Arena *arena = page->out.arena;
    PARAGRAPH(page, BOLD, 0, "all harnesses");
    Table table = TABLE(columns);
    FOR_EACH (row, ranking->overall) {
        size_t tenths = (size_t)(row->rate * 20 + 1) / 2;
        add_subject(page, &table, row);
        table_add(page, &table, PLAIN, fmt(arena, "{n}.{}", tenths / 10, tenths % 10));
        table_add(page, &table, PLAIN, moment_day(arena, LAST(row->all)->time));
    }
    table_write(page, &table, 0);
    write_window_notice(page, ranking);
    page_end_line(page);
}

static void add_count(Page *page, Table *table, const char *harness, size_t uses, Moment last)
{
    table_add(page, table, DIM, str(harness));
    table_add(page, table, PLAIN, fmt(page->out.arena, "{n}", uses));
    table_add(page, table, PLAIN, moment_day(page->out.arena, last));
}

static void write_subagents_and_plugins(Page *page, const AuditResult *audit)
{
    static const Column columns[] = {{.title = "name", .narrowest = 14},
                                     {.title = "kind"},
                                     {.title = "harness"},
                                     {.title = "uses"},
                                     {.title = "last used"}};
    if (!audit->subagents.invocations.len && !audit->plugins.len)
        return;
    PARAGRAPH(page, BOLD, 0, "subagents and plugins");
    Table table = TABLE(columns);
    FOR_EACH (usage, audit->subagents.harnesses) {
        FOR_EACH (row, usage.rows) {
            table_add(page, &table, PLAIN, row->name);
            table_add(page, &table, DIM, S("subagent"));
            add_count(page, &table, usage.harness, row->all.len, LAST(row->all)->time);
        }
    }
    FOR_EACH (plugin, audit->plugins) {
        table_add(page, &table, PLAIN, plugin->id);
        table_add(page, &table, DIM, S("plugin"));
        add_count(page, &table, plugin->harness, plugin->uses, plugin->last);
    }
    table_write(page, &table, 0);
    page_end_line(page);
}

static void write_ranking(Page *page, const AuditResult *audit)
{
    const Ranking *ranking = &audit->ranking;
    FOR_EACH (usage, ranking->harnesses)
        write_harness(page, &usage);
    if (ranking->harnesses.len > 1)
        write_rollup(page, ranking);
    write_subagents_and_plugins(page, audit);
    bool any_inferred = false;
    bool any_sidechain = false;
    FOR_EACH (row, ranking->overall) {
        any_inferred |= row->is_inferred;
        any_sidechain |= row->sidechain_uses > 0;
    }
    if (any_inferred)
        PARAGRAPH(page, DIM, 0, "~ Some uses are inferred from a SKILL.md read.");
    if (any_sidechain && page->look.wraps)
        PARAGRAPH(page, DIM, 0, "Uses by a subagent are in brackets.");
    if (has_graphs(page) && ranking->invocations.len)
        PARAGRAPH(page, DIM, 0, "The trend is uses a week, for the {} weeks up to {}.",
                  (size_t)TREND_WEEKS,
                  moment_day(page->out.arena, LAST(ranking->invocations)->time));
    PARAGRAPH(page, DIM, 0, "Each use: loadout audit NAME. What has none: loadout audit --unused");
}

static Str trigger_of(Arena *arena, const Use *use)
{
    if (use->detection == BY_CALL)
        return S("explicit tool call");
    if (use->detection == BY_READING)
        return S("SKILL.md read");
    if (reader_agent(use->trace->reader)->mentions_skills)
        return fmt(arena, "${} mention", use->name);
    if (use->sidechain)
        return S("preloaded by the subagent");
    return fmt(arena, "/{} slash command", use->name);
}

static void write_field(Page *page, const char *label, Str text)
{
    Arena *arena = page->out.arena;
    text = escaped(arena, utf8_one_line(arena, text));
    if (!text.len)
        return;
    page_indent(page, 4);
    WRITE(page, DIM, "{}: ", label);
    page_paragraph(page, PLAIN, 6, page->look.wraps ? shortened(arena, text, LONGEST_QUERY) : text);
}

static void write_use(Page *page, const Use *use)
{
    Arena *arena = page->out.arena;
    const TraceReader *reader = use->trace->reader;
    LINE(page, PLAIN, "  {}  {}  {}{}", moment_minute(arena, use->time), reader->harness,
         use->project.len ? use->project : S("unknown project"),
         use->sidechain ? "  (subagent)" : "");
    write_field(page, "via", trigger_of(arena, use));
    Str query = use->query;
    if (reader->as_typed)
        query = reader->as_typed(arena, query);
    write_field(page, "query", query);
    write_field(page, "reasoning", use->reasoning);
    page_write(page, DIM, S("    trace: "));
    page_write(page, PLAIN, use->trace->path);
    if (use->line)
        WRITE(page, PLAIN, ":{}", use->line);
    page_end_line(page);
}

static void write_uses(Page *page, const Ranking *ranking, const UsageRow *row)
{
    Arena *arena = page->out.arena;
    page_write(page, BOLD, row->name);
    if (row->server.len)
        WRITE(page, PLAIN, " (MCP tool, server {})", row->server);
    else
        WRITE(page, PLAIN, " ({})", row->all.at[0]->is_subagent ? "subagent" : "skill");
    FOR_EACH (usage, ranking->harnesses) {
        size_t count = 0;
        FOR_EACH (use, row->all)
            count += strcmp(use->trace->reader->harness, usage.harness) == 0;
        if (count)
            page_prose(page, DIM, 2, fmt(arena, "  {} {n}", usage.harness, count));
    }
    page_end_line(page);
    for (size_t i = row->all.len; i-- > 0;)
        write_use(page, row->all.at[i]);
}

static void write_nothing(Page *page, const AuditResult *audit)
{
    Arena *arena = page->out.arena;
    if (!audit->traces.len) {
        PARAGRAPH(page, PLAIN, 0, "No invocations found: there are no session traces to read.");
        return;
    }
    Str of_name = {0};
    Str for_project = {0};
    Str hint = {0};
    if (audit->name.len)
        of_name = fmt(arena, " of {Q}", audit->name);
    if (audit->project.len)
        for_project = fmt(arena, " for {}", audit->project);
    if (audit->elsewhere)
        hint = fmt(arena, "; --global has {n} in other projects.", audit->elsewhere);
    else if (audit->name.len)
        hint = did_you_mean(arena, audit->name, strs_unique(arena, audit->near_names));
    PARAGRAPH(page, PLAIN, 0, "No invocations{} found{} in {n} trace{s}{}", of_name, for_project,
              audit->traces.len, hint.len ? hint : S("."));
}

void write_trace_faults(Page *page, const AuditResult *audit)
{
    Traces unreadable = {0};
    size_t long_lines = 0;
    FOR_EACH (trace, audit->traces) {
        long_lines += trace->long_lines;
        if (failed(trace->error))
            PUSH(page->out.arena, unreadable, trace);
    }
    if (unreadable.len)
        PARAGRAPH(page, YELLOW, 0, "{n} unreadable trace{s}:", unreadable.len);
    for (size_t i = 0; i < MIN(unreadable.len, MOST_FAULTS); i++)
        PARAGRAPH(page, PLAIN, 2, "{}: {}", shown(audit->loadout, unreadable.at[i]->path),
                  unreadable.at[i]->error.cause);
    if (long_lines)
        PARAGRAPH(page, YELLOW, 0, "Skipped {n} line{s} over the limit of 64 MiB.", long_lines);
    Map drifted = count_drifted_traces(page->out.arena, audit->traces);
    FOR_EACH (count, drifted.items)
        PARAGRAPH(page, YELLOW, 0,
                  "{}: {n} trace{s} with no recognised event; the format may have changed, so uses "
                  "may be missing.",
                  count.key, *(const size_t *)count.value);
}

static void write_each_use(Page *page, const Ranking *ranking)
{
    FOR_EACH (row, ranking->overall) {
        if (page->out.len)
            page_end_line(page);
        write_uses(page, ranking, row);
    }
}

static void write_audit(Page *page, const Result *result)
{
    const AuditResult *audit = result->usage;
    if (!audit->ranking.invocations.len && !audit->subagents.invocations.len) {
        write_nothing(page, audit);
    } else if (!audit->name.len) {
        write_ranking(page, audit);
    } else {
        write_each_use(page, &audit->ranking);
        write_each_use(page, &audit->subagents);
    }
    write_trace_faults(page, audit);
}

const View AUDIT_VIEW = {.write = write_audit, .json_text = audit_json_text};
