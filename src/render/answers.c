// `why` as text and as JSON.
#include "base/utf8.h"
#include "compat/agent_json.h"
#include "model/hook.h"
#include "ops/views.h"
#include "render/table.h"
#include "render/view.h"

enum { STATE_COLUMN = 2, DETAIL_COLUMN = 13, DESCRIPTION_WIDTH = 300 };

static void write_status(Page *page, Status status)
{
    if (status.reason.len)
        page_paragraph(page, PLAIN, DETAIL_COLUMN, status.reason);
    page_fix(page, DETAIL_COLUMN, status.fix);
}

static void write_label(Page *page, Ink ink, const char *label)
{
    page_indent(page, STATE_COLUMN);
    page_write(page, ink, str(label));
    page_indent(page, DETAIL_COLUMN);
}

static Str describe_item(Arena *arena, const Item *item)
{
    const char *scope = scope_name(item->level);
    if (item->kind == ITEM_INSTRUCTION)
        return fmt(arena, "{n} token{s}", item_cost(item));
    if (item->kind == ITEM_SETTINGS)
        return fmt(arena, "{} settings", scope);
    Str text = fmt(arena, "{} {} '{}'", scope, item_kind_name(item->kind), item->name);
    if (item->hook && item->hook->matcher.len)
        return fmt(arena, "{} for '{}'", text, item->hook->matcher);
    return text;
}

// What a void file loses shares one reason, so that is not repeated from `previous`.
static void write_copy(Page *page, const Item *item, const Item *previous)
{
    Arena *arena = page->out.arena;
    write_label(page, state_ink(item->status.state), state_name(item->status.state));
    page_write(page, CYAN, display_path(item->agent->loadout, item->path));
    size_t line = item->kind == ITEM_SETTINGS ? item->status.line : item->line;
    if (line)
        WRITE(page, CYAN, ":{}", line);
    PARAGRAPH(page, DIM, DETAIL_COLUMN, " ({})", describe_item(arena, item));
    if (item->kind == ITEM_HOOK)
        PARAGRAPH(page, PLAIN, DETAIL_COLUMN, "runs: {}",
                  excerpt(arena, utf8_one_line(arena, hook_shown_action(arena, item)),
                          DESCRIPTION_WIDTH));
    if (!previous || !str_eq(previous->path, item->path) ||
        !str_eq(previous->status.reason, item->status.reason))
        write_status(page, item->status);
    FOR_EACH (loss, item->instruction.losses)
        PARAGRAPH(page, YELLOW, DETAIL_COLUMN, "{} {}", item->agent->harness->name, loss.what);
    if (item->status.state == STATE_LOADED && item->skill.sending != SENT_WHOLE)
        page_paragraph(page, YELLOW, DETAIL_COLUMN, describe_sending(arena, item));
    if (item->skill.misreading.cause.len && item_is_active(item)) {
        PARAGRAPH(page, PLAIN, DETAIL_COLUMN, "misread: {}", item->skill.misreading.cause);
        page_fix(page, DETAIL_COLUMN, item->skill.misreading.fix);
    }
}

static void write_parts(Page *page, PluginParts unit)
{
    static const Column columns[] = {{.title = "", .right_aligned = true},
                                     {.title = ""},
                                     {.title = "", .narrowest = 20},
                                     {.title = "", .is_prose = true}};
    Arena *arena = page->out.arena;
    Table table = TABLE(columns);
    FOR_EACH (item, unit.parts) {
        Status status = item->status;
        Str note = {0};
        if (status.state != unit.plugin->status.state)
            note = fmt(arena, "{}: {}", state_name(status.state), status.reason);
        table_add(page, &table, PLAIN, item_cost_text(arena, item));
        table_add(page, &table, DIM, str(item_kind_name(item->kind)));
        table_add(page, &table, PLAIN, item_label(item));
        table_add(page, &table, state_ink(status.state), note);
    }
    if (unit.parts.len)
        table_write(page, &table, DETAIL_COLUMN + 2);
}

static void write_plugin(Page *page, const Loadout *loadout, PluginParts unit)
{
    Arena *arena = page->out.arena;
    const Plugin *plugin = unit.plugin;
    write_label(page, state_ink(plugin->status.state), state_name(plugin->status.state));
    page_write(page, CYAN, display_path(loadout, plugin->folder));
    PARAGRAPH(page, DIM, DETAIL_COLUMN, " ({} plugin '{}')", scope_name(plugin->level), plugin->id);
    write_status(page, plugin->status);
    PARAGRAPH(page, PLAIN, DETAIL_COLUMN, "It holds {}, and adds {n} token{s} at start{}.",
              count_by_kind(arena, unit.parts), items_billed_cost(unit.parts, false),
              any_cost_is_unknown(unit.parts) ? ", besides what only running it would show (?)"
                                              : "");
    write_parts(page, unit);
    if (state_is_active(plugin->status.state))
        PARAGRAPH(page, DIM, DETAIL_COLUMN, "to turn it off: {}", plugin->off.text);
}

static void write_answer(Page *page, Answer answer)
{
    const Harness *harness = answer.agent->harness;
    page_write(page, BOLD, str(harness->name));
    PARAGRAPH(page, DIM, 0, " ({}{})", harness->id,
              harness->verified & FACT_PATHS ? "" : ", paths unverified");
    page_start_fault(page, STATE_COLUMN, answer.agent);
    FOR_EACH (unit, answer.plugins)
        write_plugin(page, answer.agent->loadout, unit);
    FOR_EACH (item, answer.copies)
        write_copy(page, item, item_index ? answer.copies.at[item_index - 1] : NULL);
    FOR_EACH (fault, answer.faults) {
        bool is_harmless = fault->may_be_meant || fault->loses == LOSES_NOTHING;
        write_label(page, is_harmless ? BLUE : YELLOW, is_harmless ? "note" : "fault");
        write_status(page,
                     (Status){.reason = describe_fault(page->out.arena, fault), .fix = fault->fix});
    }
    if (!answer_is_empty(answer))
        return;
    write_label(page, DIM, "not seen");
    write_status(page, answer.absence);
}

// A skill that loads and still does not fire is a matter of its description.
static void write_offer(Page *page, const Result *result)
{
    FOR_EACH (answer, result->why->answers)
        FOR_EACH (item, answer.copies) {
            if (item->kind != ITEM_SKILL || item->status.state != STATE_LOADED ||
                !item->skill.sent_description.len)
                continue;
            Arena *arena = page->out.arena;
            page_end_line(page);
            PARAGRAPH(page, PLAIN, 0, "The model chooses it by its description: {}",
                      excerpt(arena, utf8_one_line(arena, item->skill.sent_description),
                              DESCRIPTION_WIDTH));
            PARAGRAPH(page, DIM, 0,
                      "To see which skill a request would go to: loadout explain \"REQUEST\"");
            return;
        }
}

static void write_answers(Page *page, const Result *result)
{
    if (!result->why->answers.len)
        PARAGRAPH(page, PLAIN, 0,
                  "No agent was detected here, so nothing loads '{}'. Name one with --harness.",
                  result->why->query);
    if (result->why->role.len)
        page_paragraph(page, PLAIN, 0, result->why->role);
    FOR_EACH (answer, result->why->answers) {
        if (answer_index || result->why->role.len)
            page_end_line(page);
        write_answer(page, answer);
    }
    write_offer(page, result);
}

static void describe_copy(Object o, const Item *item)
{
    put_text(o, "name", item->name);
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "path", item->path);
    put_status(o, item);
    put_billed_tokens(o, item);
    put_optional(o, "fix", item->status.fix.text);
}

static void describe_one_fault(Object o, const Fault *fault)
{
    put_text(o, "message", describe_fault(o.arena, fault));
    put_text(o, "path", fault->path);
    put_count(o, "line", fault->line);
    put_optional(o, "loses", str(consequence_name(fault->loses)));
    put_optional(o, "fix", fault->fix.text);
}

static void describe_answer(Object o, Answer answer)
{
    put_text(o, "id", str(answer.agent->harness->id));
    put_start(o, answer.agent);
    put_items(o, "copies", answer.copies, describe_copy);
    Value *list = put_list(o, "plugins");
    FOR_EACH (unit, answer.plugins) {
        Object plugin = add_object(o.arena, list);
        describe_plugin(plugin, unit);
        put_items(plugin, "parts", unit.parts, describe_copy);
    }
    list = put_list(o, "faults");
    FOR_EACH (fault, answer.faults)
        describe_one_fault(add_object(o.arena, list), fault);
    put_optional(o, "reason", answer.absence.reason);
    put_optional(o, "fix", answer.absence.fix.text);
}

static const Value *why_json(Arena *arena, const Result *result)
{
    Object o = object(arena);
    put_count(o, "schema", JSON_SCHEMA);
    put_text(o, "query", result->why->query);
    Value *list = put_list(o, "harnesses");
    FOR_EACH (answer, result->why->answers)
        describe_answer(add_object(arena, list), answer);
    return o.map;
}

const View WHY_VIEW = {.write = write_answers, .json = why_json};
