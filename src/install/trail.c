// Writes and reads the trail's lines, which are JSON objects with sorted keys.
#include "install/trail.h"

#include "base/path.h"
#include "base/utf8.h"
#include "change/journal.h"
#include "change/transaction.h"
#include "format/moment.h"
#include "secret/object.h"

#define TRAIL_FILE "audit.jsonl"
enum { LONGEST_DETAIL = 500 };

static const char *const STATUS_NAMES[] = {[STOP_NONE] = "succeeded",
                                           [STOP_BLOCKED] = "blocked",
                                           [STOP_FAILED] = "failed",
                                           [STOP_DENIED] = "failed"};

static const Value *masked_and_sorted(Arena *arena, const Value *value)
{
    if (value->kind == VALUE_STRING)
        return value_string(arena, mask_secrets(arena, value->text));
    Value *copy = value_new(arena, value->kind, value->text);
    FOR_EACH (item, value->items)
        PUSH(arena, copy->items, masked_and_sorted(arena, item));
    Members members = value_sorted_members(arena, value);
    FOR_EACH (member, members)
        PUSH(arena, copy->members,
             (Member){.key = mask_secrets(arena, member.key),
                      .value = masked_and_sorted(arena, member.value)});
    return copy;
}

static void put_scan_result(Object o, const Assessment *found)
{
    put_flag(o, "passed", assessment_passed(found));
    put_text(o, "posture", str(assessment_posture(found)));
    put_flag(o, "scan_complete", assessment_is_complete(found));
    put_count(o, "risk_score", found->score);
    put_text(o, "recommendation", str(recommendation_name(assessment_recommendation(found))));
    put_texts(o, "finding_codes", assessment_codes(o.arena, found, RISK_INFO));
}

static void put_plan(Object o, const Plan *plan)
{
    Strs destinations = {0};
    bool overwrites = false;
    FOR_EACH (row, plan->rows) {
        if (row.destination.len)
            PUSH(o.arena, destinations, row.destination);
        overwrites |= row.action == ACTION_UPDATED;
    }
    put_texts(o, "destinations", strs_unique(o.arena, destinations));
    put_texts(o, "harnesses", plan_harnesses(plan));
    put_flag(o, "overwrite", overwrites && plan->installer->stop == STOP_NONE);
    put_flag(o, "force", plan->force);
    put_flag(o, "risk_accepted", plan->accept_risk);
    Object results = put_object(o, "scan_results");
    FOR_EACH (install, plan->installs)
        if (install.assessment)
            put_scan_result(put_object(results, str_c(o.arena, install.package.name)),
                            install.assessment);
}

static Object event_object(const Context *context, TrailSubject subject, Stop stop)
{
    Arena *arena = context->arena;
    bool is_mcp = context->workspace.len > 0;
    Object o = object(arena);
    put_count(o, "schema_version", 1);
    put_text(o, "timestamp", moment_text(arena, context->now * SECOND));
    put_text(o, "interface", is_mcp ? S("mcp") : S("cli"));
    put_text(o, "operation", fmt(arena, is_mcp ? "loadout_{}" : "{}", subject.command));
    put_text(o, "status", str(STATUS_NAMES[stop]));
    put_text(o, "source", subject.source);
    put_text(o, "resolved_commit", subject.commit);
    // A credential that was cut in two would no longer be known as one.
    put_text(o, "detail", utf8_take(mask_secrets(arena, subject.detail), LONGEST_DETAIL));
    return o;
}

static Str event_line(Object o)
{
    return json_text(o.arena, masked_and_sorted(o.arena, o.map), JSON_COMPACT);
}

static Str trail_in(Arena *arena, Str base)
{
    return path_join(arena, base, S(".loadout/" TRAIL_FILE));
}

static Str trail_with_history(const Context *context, Str base)
{
    return path_join(context->arena, records_folder(context, base), S(TRAIL_FILE));
}

static Error append_in(const Context *context, Str base, Object event)
{
    Error error = transaction_ignore_state(context, base);
    return TRY(error, file_append_line(context->arena, context->overlay,
                                       trail_in(context->arena, base), event_line(event)));
}

Error trail_append(const Plan *plan, TrailSubject subject)
{
    const Installer *installer = plan->installer;
    if (installer->stop != STOP_NONE)
        subject.detail = installer->error;
    Object o = event_object(installer->context, subject, installer->stop);
    put_plan(o, plan);
    return append_in(installer->context, installer->scope->base, o);
}

// It has every key of the installer's events, and names paths but never their content.
static Object change_event(const Context *context, ChangeScope change, Edits edits, Error outcome)
{
    Arena *arena = context->arena;
    TrailSubject subject = {.command = str_c(arena, change.command),
                            .detail = failed(outcome) ? outcome.cause : change.summary};
    Object o = event_object(context, subject, failed(outcome) ? STOP_FAILED : STOP_NONE);
    Strs paths = {0};
    FOR_EACH (edit, edits)
        PUSH(arena, paths, edit.path);
    put_texts(o, "destinations", strs_unique(arena, paths));
    put_list(o, "harnesses");
    put_flag(o, "overwrite", false);
    put_flag(o, "force", false);
    put_flag(o, "risk_accepted", false);
    put_object(o, "scan_results");
    return o;
}

Error trail_append_change(const Context *context, ChangeScope change, Edits edits, Error outcome)
{
    Arena *arena = context->arena;
    Object event = change_event(context, change, edits, outcome);
    Str own = trail_in(arena, change.base);
    bool is_behind_link = !str_eq(file_eventual_path(arena, ON_DISK, own), own);
    if (!is_behind_link && file_exists(context->overlay, own))
        return append_in(context, change.base, event);
    if (make_records_folder(context, change.base))
        return file_append_line(arena, ON_DISK, trail_with_history(context, change.base),
                                event_line(event));
    if (is_behind_link || file_is_link(ON_DISK, path_parent(own)))
        return (Error){.cause = S("it is behind a link")};
    return append_in(context, change.base, event);
}

static TrailEvent event_of(Arena *arena, const Value *stored)
{
    TrailEvent event = {.time = value_get_text(stored, "timestamp"),
                        .command = value_get_text(stored, "operation"),
                        .status = value_get_text(stored, "status"),
                        .source = value_get_text(stored, "source"),
                        .detail = utf8_take(value_get_text(stored, "detail"), LONGEST_DETAIL),
                        .was_forced = value_is_true(value_get(stored, "force")),
                        .accepted_risk = value_is_true(value_get(stored, "risk_accepted")),
                        .stored = stored};
    event.has_succeeded = str_is(event.status, STATUS_NAMES[STOP_NONE]);
    Members scanned = value_members(value_get(stored, "scan_results"));
    FOR_EACH (member, scanned)
        PUSH(arena, event.skills, member.key);
    return event;
}

static void add_newest_first(Arena *arena, Str lines, size_t limit, Values *events)
{
    for (Str rest = lines; rest.len && (!limit || events->len < limit);) {
        size_t start = str_find_last(rest, '\n') + 1;
        Str line = str_skip(rest, start);
        const Value *stored = str_starts(line, "{") ? json_parse(arena, line).root : NULL;
        if (value_is(stored, VALUE_MAP))
            PUSH(arena, *events, masked_and_sorted(arena, stored));
        rest = str_take(rest, start ? start - 1 : 0);
    }
}

bool trail_read(Installer *installer, Str history_base, size_t limit, TrailEvents *events)
{
    Arena *arena = installer->arena;
    Str path = trail_in(arena, installer->scope->base);
    if (file_is_link(installer->disk, path))
        return installer_fail(installer, "{} is a symlink", installer_shown_path(installer, path));
    FileContent file = file_read(arena, installer->disk, path, MAX_TREE_BYTES);
    if (!file.missing && !installer_check(installer, "read", path, file.error))
        return false;
    Values newest_first = {0};
    add_newest_first(arena, file.bytes, limit, &newest_first);
    if (history_base.len) {
        path = trail_with_history(installer->context, history_base);
        add_newest_first(arena, file_read(arena, ON_DISK, path, MAX_TREE_BYTES).bytes, limit,
                         &newest_first);
    }
    for (size_t i = newest_first.len; i-- > 0;)
        PUSH(arena, *events, event_of(arena, newest_first.at[i]));
    return true;
}
