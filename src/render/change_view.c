// The answer of a writing command: its steps, the diff, the effect on each agent, and the outcome.
#include "render/change_view.h"

#include "render/formats.h"
#include "render/patch.h"

enum { MOST_NAMES = 5 };

static void write_steps(Page *page, ChangeSteps steps)
{
    FOR_EACH (step, steps) {
        page_write(page, GREEN, S("* "));
        page_prose(page, PLAIN, 2, step.text);
        if (step.finding)
            page_prose(page, DIM, 2, fmt(page->out.arena, " [{}]", step.finding->check->id));
        page_end_line(page);
    }
}

// "skill 'a'" or "3 skills (a, b and c)", for each kind.
static Str describe_items(Arena *arena, Items items)
{
    Map by_kind = {0};
    FOR_EACH (item, items)
        GROUP(arena, &by_kind, str(item_kind_name(item->kind)), Items, item);
    Strs parts = {0};
    FOR_EACH (group, by_kind.items) {
        Items alike = *(const Items *)group.value;
        Strs names = {0};
        FOR_EACH (item, alike)
            PUSH(arena, names, item_label(item));
        PUSH(arena, parts,
             fmt(arena, "{} ({})", count_by_kind(arena, alike),
                 strs_sentence(arena, names, MOST_NAMES)));
    }
    return strs_join(arena, parts, ", ");
}

static void write_items(Page *page, const char *verb, Items items)
{
    if (items.len)
        PARAGRAPH(page, PLAIN, 2, "{} {}", verb, describe_items(page->out.arena, items));
}

// The diff shows a new settings file, and a caution names one that is mended.
static Items without_settings(Arena *arena, Items items)
{
    Items others = {0};
    FOR_EACH (item, items)
        if (item->kind != ITEM_SETTINGS)
            PUSH(arena, others, item);
    return others;
}

static Str describe_tokens(Arena *arena, Delta tokens)
{
    if (tokens.before == tokens.after)
        return fmt(arena, "still {n} token{s}", tokens.after);
    return fmt(arena, "{n} -> {n} token{s} ({})", tokens.before, tokens.after,
               signed_change(arena, tokens));
}

static void write_effect(Page *page, const Effect *effect)
{
    Arena *arena = page->out.arena;
    Str tokens = describe_tokens(arena, effect->tokens);
    Str trusted = describe_tokens(arena, effect->trusted_tokens);
    Str text = fmt(arena, "{} at each start", tokens);
    if (!str_eq(tokens, trusted))
        text = fmt(arena, "{}; once the folder is trusted, {}", text, trusted);
    WRITE(page, BOLD, "{}: ", effect->harness->name);
    page_prose(page, PLAIN, 2, text);
    page_end_line(page);
    if (effect->can_start != effect->could_start)
        page_paragraph(page, effect->can_start ? GREEN : RED, 2,
                       effect->can_start ? S("starts again") : S("no longer starts"));
    write_items(page, "gains", without_settings(arena, effect->gained));
    write_items(page, "loses", effect->lost);
    write_items(page, "offers the model", effect->offered);
    write_items(page, "no longer offers the model", effect->hidden);
    write_items(page, "has room again for the description of", effect->described);
    write_items(page, "has no more room for the description of", effect->undescribed);
}

void write_effects(Page *page, Effects effects)
{
    Strs unchanged = {0};
    FOR_EACH (effect, effects) {
        if (effect_is_none(&effect))
            PUSH(page->out.arena, unchanged, str(effect.harness->name));
        else
            write_effect(page, &effect);
    }
    if (unchanged.len)
        PARAGRAPH(page, DIM, 0, "{} load{} the same things, at the same cost.",
                  strs_sentence(page->out.arena, unchanged, 8), unchanged.len == 1 ? "s" : "");
}

static void write_proposal(Page *page, const ChangeResult *change)
{
    write_steps(page, change->proposal.steps);
    page_end_line(page);
    write_patch(page, change->proposal.before, change->edits);
    page_end_line(page);
    write_effects(page, change->effects);
    FOR_EACH (caution, change->proposal.cautions)
        page_paragraph(page, YELLOW, 0, caution);
}

Str render_proposal(Arena *arena, const Result *result, Look look)
{
    Page page = page_new(arena, look);
    page.is_verbose = result->is_verbose;
    if (result->kind == RESULT_UPDATE)
        write_update_proposal(&page, result->update);
    else
        write_proposal(&page, result->change);
    return buf_str(&page.out);
}

void write_change_outcome(Page *page, const ChangeResult *change)
{
    switch (change->outcome) {
    case OUTCOME_NOTHING_TO_DO:
        break;
    case OUTCOME_DRY_RUN:
        PARAGRAPH(page, BOLD, 0, "This was a dry run: nothing was changed.");
        break;
    case OUTCOME_UNCONFIRMED:
        PARAGRAPH(page, BOLD, 0, "Nothing was changed. Add --yes to make this change.");
        break;
    case OUTCOME_DECLINED:
    case OUTCOME_FAILED:
        PARAGRAPH(page, BOLD, 0, "Nothing was changed.");
        break;
    case OUTCOME_APPLIED:
        if (change->proposal.is_final)
            PARAGRAPH(page, GREEN, 0, "Done.");
        else
            PARAGRAPH(page, GREEN, 0, "Done. 'loadout undo{}' takes it back.",
                      scope_options(change->proposal.before, NULL));
        break;
    }
}

static void write_change(Page *page, const Result *result)
{
    const ChangeResult *change = result->change;
    if (change->outcome == OUTCOME_FAILED || change->outcome == OUTCOME_DECLINED) {
        write_change_outcome(page, change);
        return;
    }
    if (change->proposal.steps.len && !change->was_shown)
        write_proposal(page, change);
    FOR_EACH (note, change->proposal.notes)
        page_paragraph(page, PLAIN, 0, note);
    write_change_outcome(page, change);
}

static void put_items(Object o, const char *key, Items items)
{
    Value *list = put_list(o, key);
    FOR_EACH (item, items) {
        Object one = add_object(o.arena, list);
        put_text(one, "kind", str(item_kind_name(item->kind)));
        put_text(one, "name", item_label(item));
        put_text(one, "path", item->path);
    }
}

static void put_effect(Object o, const Effect *effect)
{
    put_text(o, "harness", str(effect->harness->id));
    put_count(o, "tokens_before", effect->tokens.before);
    put_count(o, "tokens_after", effect->tokens.after);
    put_count(o, "trusted_tokens_before", effect->trusted_tokens.before);
    put_count(o, "trusted_tokens_after", effect->trusted_tokens.after);
    put_flag(o, "started_before", effect->could_start);
    put_flag(o, "starts_after", effect->can_start);
    put_items(o, "gained", effect->gained);
    put_items(o, "lost", effect->lost);
    put_items(o, "offered", effect->offered);
    put_items(o, "hidden", effect->hidden);
    put_items(o, "described", effect->described);
    put_items(o, "undescribed", effect->undescribed);
}

// The text of an edit is left to the diff, where it is masked with the lines around it.
static void put_step(Object o, const ChangeStep *step)
{
    put_text(o, "text", step->text);
    if (step->finding) {
        put_text(o, "check_id", str(step->finding->check->id));
        put_text(o, "fingerprint", step->finding->fingerprint);
    }
    Value *list = put_list(o, "edits");
    FOR_EACH (edit, step->edits) {
        Object one = add_object(o.arena, list);
        put_text(one, "kind", str(edit_kind_name(edit.kind)));
        put_text(one, "path", edit.path);
        put_optional(one, "target", edit.target);
    }
}

void put_effects(Object o, Effects effects)
{
    Value *list = put_list(o, "effects");
    FOR_EACH (effect, effects)
        put_effect(add_object(o.arena, list), &effect);
}

void put_change_outcome(Object o, const ChangeResult *change)
{
    static const char *const outcomes[] = {[OUTCOME_NOTHING_TO_DO] = "nothing_to_do",
                                           [OUTCOME_DRY_RUN] = "dry_run",
                                           [OUTCOME_UNCONFIRMED] = "unconfirmed",
                                           [OUTCOME_DECLINED] = "declined",
                                           [OUTCOME_FAILED] = "failed",
                                           [OUTCOME_APPLIED] = "applied"};
    put_text(o, "outcome", str(outcomes[change->outcome]));
    put_flag(o, "applied", change->outcome == OUTCOME_APPLIED);
}

static const Value *change_json(Arena *arena, const Result *result)
{
    const ChangeResult *change = result->change;
    Object o = object(arena);
    put_count(o, "schema", JSON_SCHEMA);
    put_change_outcome(o, change);
    Value *list = put_list(o, "steps");
    FOR_EACH (step, change->proposal.steps)
        put_step(add_object(arena, list), &step);
    Page page = page_new(arena, (Look){0});
    write_patch(&page, change->proposal.before, change->edits);
    put_text(o, "diff", buf_str(&page.out));
    put_effects(o, change->effects);
    put_texts(o, "cautions", change->proposal.cautions);
    put_texts(o, "notes", change->proposal.notes);
    return o.map;
}

const View CHANGE_VIEW = {.write = write_change, .json = change_json};
