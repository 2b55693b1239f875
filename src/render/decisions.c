// What `ack` and `review` print.
#include "render/findings.h"
#include "render/table.h"
#include "render/view.h"
#include "secret/object.h"
#include "state/coverage.h"

static void write_recorded_line(Page *page, const Loadout *loadout, Recorded recorded,
                                bool names_ledger)
{
    Arena *arena = page->out.arena;
    const Finding *finding = recorded.finding;
    page_write(page, GREEN, S("Acknowledged "));
    PARAGRAPH(page, PLAIN, 2, "{}{}{}{}", finding->check->id, finding->names.len ? " " : "",
              strs_sentence(arena, finding->names, 6),
              names_ledger ? fmt(arena, " (in {})", shown(loadout, recorded.ledger)) : S(""));
}

static void write_recorded(Page *page, const Result *result)
{
    Map counts = {0};
    FOR_EACH (recorded, result->ack->recorded) {
        write_recorded_line(page, result->ack->loadout, recorded, recorded.for_machine);
        ++*OBTAIN(page->out.arena, &counts, recorded.ledger, size_t);
    }
    FOR_EACH (count, counts.items)
        PARAGRAPH(page, BOLD, 0, "{n} ack{s} added to {}", *(const size_t *)count.value,
                  shown(result->ack->loadout, count.key));
}

typedef enum { ACK_ACTIVE, ACK_STALE, ACK_EXPIRED, ACK_UNCHECKED } AckStatus;

static const char *const ACK_STATUS_NAMES[] = {[ACK_ACTIVE] = "active",
                                               [ACK_STALE] = "stale",
                                               [ACK_EXPIRED] = "expired",
                                               [ACK_UNCHECKED] = "unchecked"};

static AckStatus ack_status(const Loadout *loadout, const Ack *ack)
{
    const Context *context = loadout->context;
    const Check *check = check_find(context->arena, ack->check);
    if (!check || check->view_only || !check_applies(check, loadout) ||
        (check->each_manifest && !loadout->is_authored))
        return ACK_UNCHECKED;
    if (has_expired(context, ack))
        return ACK_EXPIRED;
    return ack->has_match ? ACK_ACTIVE : ACK_STALE;
}

static Str ack_id(const Ack *ack)
{
    return str_take(fingerprint_digits(ack->fingerprint), 8);
}

static void write_acks(Page *page, const Result *result)
{
    static const Column columns[] = {{.title = "id"},
                                     {.title = "status"},
                                     {.title = "check"},
                                     {.title = "names", .narrowest = 12},
                                     {.title = "date"},
                                     {.title = "expires"},
                                     {.title = "note", .narrowest = 12}};
    Arena *arena = page->out.arena;
    Map by_file = {0};
    FOR_EACH (ack, result->report->loadout->project->acks)
        GROUP(arena, &by_file, ack.file, Acks, ack);
    if (!by_file.items.len)
        PARAGRAPH(page, PLAIN, 0, "No acks.");
    FOR_EACH (group, by_file.items) {
        Table table = TABLE(columns);
        FOR_EACH (ack, *(const Acks *)group.value) {
            AckStatus status = ack_status(result->report->loadout, &ack);
            table_add(page, &table, PLAIN, ack_id(&ack));
            table_add(page, &table, status == ACK_ACTIVE ? PLAIN : YELLOW,
                      str(ACK_STATUS_NAMES[status]));
            table_add(page, &table, PLAIN, ack.check);
            table_add(page, &table, PLAIN, strs_sentence(arena, ack.names, 3));
            table_add(page, &table, PLAIN, ack.date);
            table_add(page, &table, PLAIN, ack.expires);
            table_add(page, &table, PLAIN, ack.note);
        }
        if (group_index)
            page_end_line(page);
        page_paragraph(page, BOLD, 0, display_path(result->report->loadout, group.key));
        table_write(page, &table, 2);
    }
}

static const Value *acks_json(Arena *arena, const Result *result)
{
    Value *list = value_list(arena);
    FOR_EACH (ack, result->report->loadout->project->acks) {
        Object o = add_object(arena, list);
        put_text(o, "id", ack_id(&ack));
        put_text(o, "status", str(ACK_STATUS_NAMES[ack_status(result->report->loadout, &ack)]));
        put_text(o, "check", ack.check);
        put_texts(o, "skills", ack.names);
        put_text(o, "fingerprint", ack.fingerprint);
        put_optional(o, "note", ack.note);
        put_optional(o, "date", ack.date);
        put_optional(o, "expires", ack.expires);
        put_text(o, "ledger", ack.file);
    }
    return list;
}

const View RECORDED_VIEW = {.write = write_recorded};
const View ACKS_VIEW = {.write = write_acks, .json = acks_json};

Str render_review_step(Arena *arena, const Report *report, size_t index, size_t count, Look look)
{
    Page page = page_new(arena, look);
    FindingWriter writer = {.page = &page, .loadout = report->loadout, .in_full = true};
    const Finding *finding = report->active.at[index];
    page_end_line(&page);
    WRITE(&page, BOLD, "{n} of {n} ", index + 1, count);
    PARAGRAPH(&page, severity_ink(finding->severity), 0, severity_name(finding->severity));
    write_finding(&writer, finding);
    write_legend(&writer);
    return buf_str(&page.out);
}

Str render_fix_script(Arena *arena, Findings findings)
{
    Buf script = buf_new(arena);
    FOR_EACH (finding, findings)
        FOR_EACH (fix, finding->fixes)
            if (fix.command.len)
                PUT(&script, "{}\n", escaped(arena, fix.command));
            else
                PUT(&script, "# {}\n", escaped(arena, fix.text));
    return buf_str(&script);
}

Str render_review_summary(Arena *arena, const AckResult *acks, ReviewOutcome outcome, Look look)
{
    Page page = page_new(arena, look);
    page_end_line(&page);
    FOR_EACH (recorded, acks->recorded)
        write_recorded_line(&page, acks->loadout, recorded, true);
    if (outcome.script.len) {
        PARAGRAPH(&page, BOLD, 0,
                  "Queued fixes{}:", outcome.copied ? " (copied to the clipboard)" : "");
        buf_add(&page.out, outcome.script);
    }
    if (outcome.fixed)
        WRITE(&page, BOLD, "{n} fixed, ", outcome.fixed);
    PARAGRAPH(&page, BOLD, 0, "{n} acknowledged, {n} queued, {n} undecided", acks->recorded.len,
              outcome.queued, outcome.undecided);
    return buf_str(&page.out);
}
