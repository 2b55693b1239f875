// `audit --unused` as text and as JSON.
#include "ops/items.h"
#include "ops/switching.h"
#include "render/audit.h"
#include "resolve/bill.h"

static bool has_known_cost(const Item *item)
{
    return !item->server || item->server->snapshot;
}

static Str describe_cost(Arena *arena, const UnusedItem *unused)
{
    if (!has_known_cost(unused->item))
        return S("cost unknown until scan --mcp-connect");
    if (unused->deferred_tokens)
        return fmt(arena, "{n} token{s} and {n} deferred", unused->tokens, unused->deferred_tokens);
    return fmt(arena, "{n} token{s}", unused->tokens);
}

static void write_item(Page *page, const UnusedItem *unused)
{
    Arena *arena = page->out.arena;
    const Item *item = unused->item;
    Strs facts = {0};
    PUSH(arena, facts,
         fmt(arena, "{} {} {}", item->agent->harness->id, scope_name(item->level),
             item_kind_name(item->kind)));
    PUSH(arena, facts, describe_cost(arena, unused));
    if (unused->last_used)
        PUSH(arena, facts, fmt(arena, "last used {}", moment_day(arena, unused->last_used)));
    else
        PUSH(arena, facts, S("no use on record"));
    if (unused->is_recent)
        PUSH(
            arena, facts,
            fmt(arena, "may be new (changed {})", local_time(arena, item->asset->modified, false)));
    page_indent(page, 2);
    page_write(page, BOLD, item->name);
    page_prose(page, PLAIN, 4, fmt(arena, "  {}", strs_join(arena, facts, " · ")));
    page_end_line(page);
    page_fix(page, 4, unused->fix);
}

static void write_group(Page *page, const UnusedReport *report, bool lacks_trigger, Str title)
{
    bool is_first = true;
    FOR_EACH (unused, report->items) {
        if (unused.lacks_trigger != lacks_trigger || unused.goes_with_plugin)
            continue;
        if (is_first)
            page_paragraph(page, BOLD, 0, title);
        is_first = false;
        write_item(page, &unused);
    }
    if (!is_first)
        page_end_line(page);
}

static void write_plugins(Page *page, const UnusedReport *report)
{
    Arena *arena = page->out.arena;
    if (!report->plugins.len)
        return;
    PARAGRAPH(page, BOLD, 0, "Plugins of which nothing was used for {n} day{s}", report->days);
    FOR_EACH (unused, report->plugins) {
        const Plugin *plugin = unused.whole.plugin;
        page_indent(page, 2);
        page_write(page, BOLD, plugin->id);
        PARAGRAPH(page, PLAIN, 4, "  {} {} plugin · {n} token{s} · {}",
                  unused.whole.agent->harness->id, scope_name(plugin->level), unused.tokens,
                  count_by_kind(arena, unused.parts));
        page_fix(page, 4, unused.fix);
    }
    page_end_line(page);
}

// With these, `disable` turns off just what was listed.
static Str query_options(Arena *arena, const Loadout *loadout, const UnusedReport *report)
{
    Buf options = buf_new(arena);
    if (report->days != loadout->project->settings.unused_days)
        PUT(&options, " --unused-days {}", report->days);
    if (report->harness.len)
        PUT(&options, " --harness {}", report->harness);
    buf_add(&options, root_option(loadout));
    return buf_str(&options);
}

static void write_unused(Page *page, const Result *result)
{
    Arena *arena = page->out.arena;
    const UnusedReport *report = &result->usage->unused;
    write_plugins(page, report);
    write_group(page, report, false, fmt(arena, "Unused for {n} day{s}", report->days));
    write_group(page, report, true,
                S("Unused, and the description has no trigger: these may need a rewrite instead"));
    if (report->judged)
        PARAGRAPH(page, PLAIN, 0,
                  "{n} of {n} skills, servers and subagents had no use in the last {n} day{s}.{}",
                  report->items.len, report->judged, report->days,
                  describe_savings(arena, result->usage->savings));
    else if (!report->no_verdicts.len)
        PARAGRAPH(page, PLAIN, 0, "No skills, servers or subagents are installed here.");
    if (result->usage->savings.len)
        PARAGRAPH(page, DIM, 0, "To turn them all off: loadout disable --unused{}",
                  query_options(arena, result->usage->loadout, report));
    FOR_EACH (no_verdict, report->no_verdicts)
        page_paragraph(page, YELLOW, 0, describe_no_verdict(arena, no_verdict));
    write_trace_faults(page, result->usage);
}

static void put_item(Object o, const UnusedItem *unused)
{
    const Item *item = unused->item;
    put_text(o, "harness", str(item->agent->harness->id));
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "name", item->name);
    put_text(o, "scope", str(scope_name(item->level)));
    put_text(o, "path", item->path);
    if (has_known_cost(item))
        put_count(o, "tokens", unused->tokens);
    else
        put_value(o, "tokens", value_null(o.arena));
    put_count(o, "deferred_tokens", unused->deferred_tokens);
    put_optional(o, "last_used",
                 unused->last_used ? moment_text(o.arena, unused->last_used) : S(""));
    put_flag(o, "lacks_trigger", unused->lacks_trigger);
    put_flag(o, "changed_recently", unused->is_recent);
    put_optional(o, "command", unused->fix.command);
    put_optional(o, "advice", unused->fix.command.len ? unused->by_hand : unused->fix.text);
}

static void put_plugin(Object o, const UnusedPlugin *unused)
{
    Strs parts = {0};
    FOR_EACH (part, unused->parts)
        PUSH(o.arena, parts, part->name);
    put_text(o, "harness", str(unused->whole.agent->harness->id));
    put_text(o, "kind", S("plugin"));
    put_text(o, "name", unused->whole.plugin->id);
    put_texts(o, "parts", parts);
    put_count(o, "tokens", unused->tokens);
    put_optional(o, "command", unused->fix.command);
    put_optional(o, "advice", unused->fix.command.len ? S("") : unused->fix.text);
}

static void put_saving(Object o, const Effect *effect)
{
    put_text(o, "harness", str(effect->harness->id));
    put_count(o, "tokens_before", effect->tokens.before);
    put_count(o, "tokens_after", effect->tokens.after);
    put_count(o, "descriptions_regained", effect->described.len);
}

static const Value *unused_value(Arena *arena, const Result *result)
{
    const UnusedReport *report = &result->usage->unused;
    Object top = object(arena);
    put_count(top, "days", report->days);
    Value *items = put_list(top, "unused");
    FOR_EACH (unused, report->items)
        put_item(add_object(arena, items), &unused);
    Value *plugins = put_list(top, "unused_plugins");
    FOR_EACH (unused, report->plugins)
        put_plugin(add_object(arena, plugins), &unused);
    Value *savings = put_list(top, "savings");
    FOR_EACH (effect, result->usage->savings)
        if (!effect_is_none(&effect))
            put_saving(add_object(arena, savings), &effect);
    Value *unjudged = put_list(top, "no_verdict");
    FOR_EACH (no_verdict, report->no_verdicts) {
        Object o = add_object(arena, unjudged);
        put_text(o, "harness", str(no_verdict.agent->harness->id));
        put_optional(o, "scope", no_verdict.level ? str(scope_name(no_verdict.level)) : S(""));
        put_count(o, "items", no_verdict.items);
        put_text(o, "reason", describe_gap(arena, no_verdict.gap));
    }
    put_trace_faults(top, result->usage->traces);
    return top.map;
}

const View UNUSED_VIEW = {.write = write_unused, .json = unused_value};
