// `why` as text and as JSON.
#include "base/utf8.h"
#include "ops/views.h"
#include "render/view.h"
#include "resolve/bill.h"
#include "secret/object.h"

enum { STATE_COLUMN = 2, DETAIL_COLUMN = 13, DESCRIPTION_WIDTH = 300 };

static void write_status(Page *page, Status status)
{
    if (status.reason.len)
        page_paragraph(page, PLAIN, DETAIL_COLUMN, status.reason);
    page_fix(page, DETAIL_COLUMN, status.fix);
}

static void write_copy(Page *page, const Loadout *loadout, const Item *item)
{
    page_indent(page, STATE_COLUMN);
    page_write(page, state_ink(item->status.state), str(state_name(item->status.state)));
    page_indent(page, DETAIL_COLUMN);
    page_write(page, CYAN, display_path(loadout, item->path));
    if (item->line)
        WRITE(page, CYAN, ":{}", item->line);
    if (item->kind == ITEM_INSTRUCTION)
        PARAGRAPH(page, DIM, DETAIL_COLUMN, " ({n} token{s})", item_cost(item));
    else
        PARAGRAPH(page, DIM, DETAIL_COLUMN, " ({} {} '{}')", scope_name(item->level),
                  item_kind_name(item->kind), item->name);
    write_status(page, item->status);
    if (item->status.state == STATE_LOADED && item->skill.sending != SENT_WHOLE)
        page_paragraph(page, YELLOW, DETAIL_COLUMN, describe_sending(page->out.arena, item));
    if (item->skill.misreading.cause.len && item_is_active(item)) {
        PARAGRAPH(page, PLAIN, DETAIL_COLUMN, "misread: {}", item->skill.misreading.cause);
        page_fix(page, DETAIL_COLUMN, item->skill.misreading.fix);
    }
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
    FOR_EACH (answer, result->why->answers) {
        const Harness *harness = answer.agent->harness;
        if (answer_index)
            page_end_line(page);
        page_write(page, BOLD, str(harness->name));
        PARAGRAPH(page, DIM, 0, " ({}{})", harness->id,
                  harness->verified & FACT_PATHS ? "" : ", paths unverified");
        FOR_EACH (item, answer.copies)
            write_copy(page, result->why->loadout, item);
        if (answer.copies.len)
            continue;
        page_indent(page, STATE_COLUMN);
        page_write(page, DIM, S("not seen"));
        write_status(page, answer.absence);
    }
    write_offer(page, result);
}

static void describe_copy(Object o, const Item *item)
{
    put_text(o, "name", item->name);
    put_text(o, "kind", str(item_kind_name(item->kind)));
    put_text(o, "path", item->path);
    put_text(o, "state", str(state_name(item->status.state)));
    put_optional(o, "reason", item->status.reason);
    put_text(o, "scope", str(scope_name(item->level)));
    put_optional(o, "fix", item->status.fix.text);
}

static const Value *why_json(Arena *arena, const Result *result)
{
    Object o = object(arena);
    put_count(o, "schema", JSON_SCHEMA);
    put_text(o, "query", result->why->query);
    Value *list = put_list(o, "harnesses");
    FOR_EACH (answer, result->why->answers) {
        Object agent = add_object(arena, list);
        put_text(agent, "id", str(answer.agent->harness->id));
        Value *copies = put_list(agent, "copies");
        FOR_EACH (item, answer.copies)
            describe_copy(add_object(arena, copies), item);
        put_optional(agent, "reason", answer.absence.reason);
        put_optional(agent, "fix", answer.absence.fix.text);
    }
    return o.map;
}

const View WHY_VIEW = {.write = write_answers, .json = why_json};
