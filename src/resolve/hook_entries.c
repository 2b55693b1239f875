// Reads {"Event": [{"matcher": …, "hooks": [HANDLER]}]}, or {"Event": [HANDLER]}, by an agent's
// rules. Whatever looks like a handler becomes an entry, even where the agent drops it, so that it
// can be listed with the reason.
#include "resolve/hook_entries.h"

#include "base/nearest.h"
#include "secret/secret.h"

// Finding the event that was meant means a search of every agent's.
enum { MOST_EVENTS_MENDED = 100 };

typedef struct {
    Resolver *r;
    const HookRules *rules;
    HookEntries *found;
    size_t unknown_events;
    bool is_quiet;
} Reader;

const Fault *add_hook_fault(Resolver *r, const HookSource *source, Fault fault)
{
    fault.path = source->file.path;
    fault.plugin = source->file.plugin;
    return add_fault(r, fault);
}

static Status weigh(Reader *reader, const Fault *fault)
{
    if (!fault || fault->loses <= LOSES_NOTHING)
        return (Status){0};
    HookEntries *found = reader->found;
    if (!found->worst || fault->loses > found->worst->loses)
        found->worst = fault;
    return fault_status(reader->r, fault);
}

static Status reject(Reader *reader, Fault fault)
{
    Resolver *r = reader->r;
    if (!fault.effect.len && fault.loses == LOSES_ENTRY)
        fault.effect = S("drops the hook");
    if (!reader->is_quiet)
        return weigh(reader, add_hook_fault(r, &reader->found->source, fault));
    if (!fault.effect.len)
        fault.effect = S("discards the whole file");
    Fault *unreported = NEW(r->arena, Fault);
    *unreported = fault;
    return weigh(reader, unreported);
}

static Status hold_to(Reader *reader, const Value *value, KeyPath at, const Shape *shape,
                      Consequence loses)
{
    Resolver *r = reader->r;
    if (!reader->is_quiet)
        return weigh(reader, validate(r, (Validation){.kind = FAULT_HOOK_INVALID,
                                                      .file = reader->found->source.file,
                                                      .value = value,
                                                      .at = at,
                                                      .shape = shape,
                                                      .loses = loses,
                                                      .entry = "the hook"}));
    Mismatches found = shape_mismatches(r->arena, value, at, shape, loses);
    if (!found.len)
        return (Status){0};
    return reject(reader, (Fault){.loses = MAX(loses, LOSES_ENTRY),
                                  .line = found.at[0].line,
                                  .cause = found.at[0].cause});
}

static Consequence entry_cost(const Reader *reader, const HookEvent *event)
{
    const HookSource *source = &reader->found->source;
    return source->can_be_void ? MAX(source->loses, event->loses) : source->loses;
}

static Str file_word(const Reader *reader)
{
    return shell_path(reader->r->loadout, reader->found->source.file.path);
}

static const Member *action_member(const HookHandler *type, const Value *handler)
{
    FOR_EACH_FIELD (key, str(type ? type->actions : "command bash url prompt"), ' ') {
        const Member *member = value_member(handler, key);
        if (member && value_text(member->value).len)
            return member;
    }
    return NULL;
}

static size_t timeout_ms(const HookRules *rules, const Value *handler)
{
    enum { LONGEST = 1000 * 1000 };
    const Value *timeout = value_get(handler, "timeoutSec");
    if (!timeout || rules->counts_milliseconds)
        timeout = value_get(handler, "timeout");
    if (!value_is(timeout, VALUE_INTEGER))
        return 0;
    return MIN(str_to_count(timeout->text), LONGEST) * (rules->counts_milliseconds ? 1 : 1000);
}

static void describe(const Reader *reader, HookEntry *entry)
{
    Arena *arena = reader->r->arena;
    const Value *handler = entry->handler;
    const HookHandler *type = hook_handler(reader->rules, handler);
    const Member *action = action_member(type, handler);
    Hook *hook = &entry->hook;
    entry->line = action ? action->value->line : handler->line;
    entry->action_key = action ? action->key : S("");
    hook->type = type ? type->type : HOOK_UNKNOWN;
    hook->action = action ? action->value->text : S("");
    if (hook->type == HOOK_MCP_TOOL)
        hook->action = fmt(arena, "{}/{}", value_get_text(handler, "server"), hook->action);
    hook->handler = handler;
    hook->matcher = value_text(entry->matcher);
    if (reader->rules->has_conditions)
        hook->condition = value_get_text(handler, "if");
    if (reader->rules->has_conditions || str_is(entry->action_key, "exec"))
        hook->arguments = value_texts(arena, value_get(handler, "args"));
    hook->timeout_ms = timeout_ms(reader->rules, handler);
    hook->is_borrowed = reader->found->source.is_borrowed;
}

static Status reject_typeless(Reader *reader, const HookEntry *entry)
{
    Resolver *r = reader->r;
    KeyPath at = key_path_with(r->arena, entry->at, fmt_c_string("type"));
    Str key = key_path_text(r->arena, at);
    Str sentence = fmt(r->arena, "Set {Q} to 'command' in {}", key, file_word(reader));
    Fix fix = set_value_fix(r, reader->found->source.file, at, value_string(r->arena, S("command")),
                            sentence);
    return reject(reader, (Fault){.kind = FAULT_HOOK_INVALID,
                                  .loses = entry_cost(reader, entry->event),
                                  .line = entry->handler->line,
                                  .subject = key,
                                  .cause = fmt(r->arena, "'{}' is missing", key),
                                  .fix = fix_certain(fix)});
}

static Status reject_idle(Reader *reader, const HookEntry *entry, const HookHandler *type)
{
    Arena *arena = reader->r->arena;
    Str key = key_path_text(arena, entry->at);
    Fault fault = {
        .kind = FAULT_HOOK_INVALID, .loses = LOSES_ENTRY, .line = entry->line, .subject = key};
    if (type->shape) {
        Str actions = str_replace(arena, str(type->actions), " ", S("' or '"));
        fault.cause = fmt(arena, "'{}' has no '{}'", key, actions);
        fault.effect = S("has nothing to run");
        fault.fix = fix_advice(fmt(arena, "Complete or remove {Q} in {}", key, file_word(reader)));
    } else {
        fault.kind = FAULT_HOOK_NEVER_FIRES;
        fault.cause =
            fmt(arena, "'{}' is of the type '{}', which is not supported", key, type->name);
        fault.effect = S("skips it");
        fault.names_version = true;
        fault.fix = fix_advice(fmt(arena, "Make it a command hook in {}", file_word(reader)));
    }
    return reject(reader, fault);
}

static Status judge_handler(Reader *reader, const HookEntry *entry)
{
    Resolver *r = reader->r;
    const Value *handler = entry->handler;
    const HookHandler *type = hook_handler(reader->rules, handler);
    if (!type && hook_handler(reader->found->source.shared_with, handler))
        return (Status){.state = STATE_IGNORED,
                        .cause = CAUSE_INTENDED,
                        .reason = fmt(r->arena, "{} has no such type of hook", r->harness->name)};
    if (!type && !value_get(handler, "type") && str_is(entry->action_key, "command"))
        return reject_typeless(reader, entry);
    Status status =
        hold_to(reader, handler, entry->at, hook_handler_shape(r->arena, reader->rules, handler),
                entry_cost(reader, entry->event));
    if (status.state != STATE_LOADED || !type || (type->shape && entry->action_key.len))
        return status;
    const HookHandler *others = hook_handler(reader->found->source.shared_with, handler);
    if (others && action_member(others, handler))
        return (Status){.state = STATE_IGNORED,
                        .cause = CAUSE_INTENDED,
                        .reason = S("its command is written for another agent")};
    return reject_idle(reader, entry, type);
}

// `entry` has what the event and the group gave it, with any state that they lost.
static void read_handler(Reader *reader, HookEntry entry, const Value *handler)
{
    entry.handler = handler;
    describe(reader, &entry);
    if (entry.status.state == STATE_LOADED)
        entry.status = judge_handler(reader, &entry);
    if (handler->kind == VALUE_MAP)
        PUSH(reader->r->arena, reader->found->entries, entry);
}

// {"matcher": M, "command": C} as {"matcher": M, "hooks": [{"type": "command", "command": C}]}
static const Value *as_group(Arena *arena, const Value *lone)
{
    Value *group = value_map(arena);
    Value *handler = value_map(arena);
    if (!value_get(lone, "type"))
        value_put_text(arena, handler, "type", S("command"));
    FOR_EACH (member, lone->members) {
        Value *owner = str_is(member.key, "matcher") ? group : handler;
        PUSH(arena, owner->members, member);
    }
    Value *handlers = value_list(arena);
    PUSH(arena, handlers->items, handler);
    value_put(arena, group, "hooks", handlers);
    return group;
}

// Where a group's list may be left out, the agent just finds nothing to run.
static Status reject_lone_handler(Reader *reader, const HookEntry *entry, const Value *lone)
{
    Resolver *r = reader->r;
    Str key = key_path_text(r->arena, entry->at);
    Str sentence =
        fmt(r->arena, "In {}, put the hook of {Q} in a list under 'hooks'", file_word(reader), key);
    Fault fault = {.kind = FAULT_HOOK_INVALID,
                   .loses = LOSES_ENTRY,
                   .line = lone->line,
                   .subject = key,
                   .cause = fmt(r->arena, "'{}' has no inner 'hooks' list", key),
                   .fix = fix_advice(sentence)};
    if (shape_find_field(reader->rules->group->fields, S("hooks"))->required)
        fault.loses = entry_cost(reader, entry->event);
    // The edit repeats the command, and edits are printed.
    Str command = value_get_text(lone, "command");
    if (command.len && str_eq(command, mask_command_line(r->arena, command)) &&
        !value_get(lone, "env") && !value_get(lone, "args"))
        fault.fix = fix_certain(set_value_fix(r, reader->found->source.file, entry->at,
                                              as_group(r->arena, lone), sentence));
    return reject(reader, fault);
}

static void read_group(Reader *reader, HookEntry entry, const Value *group)
{
    Arena *arena = reader->r->arena;
    const HookRules *rules = reader->rules;
    const Value *handlers = value_get(group, "hooks");
    bool is_sound = entry.status.state == STATE_LOADED;
    entry.matcher = value_get(group, "matcher");
    entry.matcher_at = key_path_with(arena, entry.at, fmt_c_string("matcher"));
    if (!rules->group || (!handlers && group->kind == VALUE_MAP)) {
        if (is_sound && rules->group && !rules->takes_lone_handlers)
            entry.status = reject_lone_handler(reader, &entry, group);
        read_handler(reader, entry, group);
        return;
    }
    if (is_sound)
        entry.status =
            hold_to(reader, group, entry.at, rules->group, entry_cost(reader, entry.event));
    entry.hook.is_grouped = true;
    KeyPath list_at = key_path_with(arena, entry.at, fmt_c_string("hooks"));
    FOR_EACH (handler, value_items(handlers)) {
        entry.at = key_path_with(arena, list_at, fmt_count(handler_index));
        read_handler(reader, entry, handler);
    }
}

static void read_event(Reader *reader, Member event, KeyPath at, Status status)
{
    HookEntry entry = {
        .hook.event = event.key, .event = hook_event(reader->rules, event.key), .status = status};
    if (status.state == STATE_LOADED) {
        Consequence loses = entry_cost(reader, entry.event);
        if (reader->found->source.can_be_void)
            loses = MAX(loses, reader->rules->list_loses);
        entry.status = hold_to(reader, event.value, at, SHAPE("a list", KIND(LIST)), loses);
    }
    if (event.value->kind == VALUE_MAP)
        read_group(reader, entry, event.value);
    FOR_EACH (group, event.value->items) {
        entry.at = key_path_with(reader->r->arena, at, fmt_count(group_index));
        read_group(reader, entry, group);
    }
}

static Strs event_names(Arena *arena, const HookRules *rules)
{
    Strs names = {0};
    FOR_ROWS (event, rules->events, names)
        FOR_EACH_FIELD (name, str(event->names), ' ')
            PUSH(arena, names, name);
    return names;
}

// This agent's name for what another agent calls `name`.
static Str translated_event(const HookRules *rules, Str name)
{
    for (size_t i = 0; i < HARNESS_COUNT; i++) {
        const HookEvent *foreign = hook_event(HARNESSES[i].hooks, name);
        FOR_ROWS (event, foreign && foreign->moment ? rules->events : NULL, names)
            if (event->moment == foreign->moment)
                return str_take(str(event->names), str_span_not(str(event->names), " "));
    }
    return S("");
}

static Str event_hint(Arena *arena, Str written, Strs names)
{
    enum { MOST_NAMED = 4 };
    Str guess = did_you_mean(arena, written, names);
    return guess.len ? guess : fmt(arena, ": {}", strs_sentence(arena, names, MOST_NAMED));
}

static Fix event_fix(Reader *reader, KeyPath at)
{
    Resolver *r = reader->r;
    Str written = LAST(at).text;
    Strs names = event_names(r->arena, reader->rules);
    Str slip = slip_of(written, names);
    Str meant = slip.len ? slip : translated_event(reader->rules, written);
    if (!meant.len)
        return fix_advice(fmt(r->arena, "Move its hooks to an event that {} has{}",
                              r->harness->name, event_hint(r->arena, written, names)));
    KeyPath to = key_path_with(r->arena, reader->found->source.at, fmt_str(meant));
    Str sentence = fmt(r->arena, "Change {Q} to {Q} in {}", written, meant, file_word(reader));
    return fix_certain(move_key_fix(r, reader->found->source.file, at, to, sentence));
}

static Status unknown_event_status(Reader *reader, Member event, KeyPath at)
{
    Resolver *r = reader->r;
    const HookSource *source = &reader->found->source;
    if (source->is_borrowed || hook_event(source->shared_with, event.key))
        return (Status){.state = STATE_IGNORED,
                        .cause = CAUSE_INTENDED,
                        .reason = fmt(r->arena, "{} has no such event", r->harness->name)};
    Fault fault = {.kind = FAULT_HOOK_NEVER_FIRES,
                   .loses = LOSES_ENTRY,
                   .line = event.line,
                   .subject = key_path_text(r->arena, at),
                   .cause = fmt(r->arena, "'{}' is not a known event", event.key),
                   .effect = S("never runs its hooks"),
                   .names_version = true};
    if (!state_is_active(source->status.state) || ++reader->unknown_events > MOST_EVENTS_MENDED)
        return fault_status(r, &fault);
    fault.fix = event_fix(reader, at);
    return fault_status(r, add_hook_fault(r, source, fault));
}

// Not a comment, an empty list, or a setting that lives among the events.
static bool holds_hooks(const Reader *reader, Member event)
{
    if (str_in(event.key, reader->rules->other_keys) || is_one_of(str_at(event.key, 0), "_$/#"))
        return false;
    return event.value->items.len || event.value->members.len;
}

static void read_stray_event(Reader *reader, Member event)
{
    Resolver *r = reader->r;
    const HookSource *source = &reader->found->source;
    KeyPath at = key_path_with(r->arena, (KeyPath){0}, fmt_str(event.key));
    Str sentence = fmt(r->arena, "Move {Q} under 'hooks' in {}", event.key, file_word(reader));
    Fault fault = {.kind = FAULT_HOOK_INVALID,
                   .loses = LOSES_ENTRY,
                   .line = event.line,
                   .subject = event.key,
                   .cause = fmt(r->arena, "the event '{}' is outside 'hooks'", event.key),
                   .fix = fix_certain(
                       move_key_fix(r, source->file, at, KEY_PATH("hooks", event.key), sentence))};
    if (source->can_be_void)
        fault.loses = MAX(fault.loses, hook_event(reader->rules, event.key)->loses);
    if (fault.loses == LOSES_ENTRY)
        fault.effect = S("never runs its hooks");
    read_event(reader, event, at, reject(reader, fault));
}

HookEntries *read_hook_entries(Resolver *r, HookSource source, const Value *root,
                               const Value *events)
{
    Reader reader = {.r = r,
                     .rules = r->harness->hooks,
                     .found = NEW(r->arena, HookEntries),
                     .is_quiet = source.is_quiet || source.is_borrowed ||
                                 !state_is_active(source.status.state)};
    reader.found->source = source;
    Consequence loses = source.can_be_void ? reader.rules->events_lose : LOSES_VALUE;
    if (!value_is_absent(events))
        hold_to(&reader, events, source.at, &AN_OBJECT,
                source.loses == LOSES_START ? LOSES_START : loses);
    FOR_EACH (event, value_members(events)) {
        KeyPath at = key_path_with(r->arena, source.at, fmt_str(event.key));
        if (hook_event(reader.rules, event.key))
            read_event(&reader, event, at, (Status){0});
        else if (holds_hooks(&reader, event))
            read_event(&reader, event, at, unknown_event_status(&reader, event, at));
    }
    FOR_EACH (member, value_members(root))
        if (hook_event(reader.rules, member.key) && holds_hooks(&reader, member))
            read_stray_event(&reader, member);
    return reader.found;
}
