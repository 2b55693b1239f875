// Looks events and handlers up in an agent's hook rules.
#include "model/rules/hooks.h"

const HookEvent *hook_event(const HookRules *rules, Str name)
{
    if (!rules)
        return NULL;
    FOR_ROWS (event, rules->events, names)
        if (str_in(name, event->names))
            return event;
    return NULL;
}

const HookHandler *hook_handler(const HookRules *rules, const Value *handler)
{
    if (!rules || !value_is(handler, VALUE_MAP))
        return NULL;
    const Value *type = value_get(handler, "type");
    if (!type && !rules->needs_type)
        return rules->handlers;
    FOR_ROWS (row, rules->handlers, name)
        if (str_is(value_text(type), row->name))
            return row;
    return NULL;
}

const Shape *hook_handler_shape(Arena *arena, const HookRules *rules, const Value *handler)
{
    const HookHandler *known = hook_handler(rules, handler);
    if (known)
        return known->shape ? known->shape : &AN_OBJECT;
    Strs names = {0};
    FOR_ROWS (row, rules->handlers, name)
        if (row->shape)
            PUSH(arena, names, str(row->name));
    struct {
        Shape type, handler;
        Field fields[2];
    } *made = NEW(arena, __typeof__(*made));
    made->type = (Shape){
        .name = str_c(arena, fmt(arena, "a known type ({})", strs_join(arena, names, ", "))),
        .kinds = KIND(STRING),
        .words = str_c(arena, strs_join(arena, names, " "))};
    made->fields[0] = (Field){.key = "type", .shape = &made->type, .required = true};
    made->handler = (Shape){.name = AN_OBJECT.name, .kinds = KIND(MAP), .fields = made->fields};
    return &made->handler;
}

const Member *hook_windows_command(const HookRules *rules, const Value *handler)
{
    FOR_EACH_FIELD (key, str(rules->windows.actions), ' ') {
        const Member *member = value_member(handler, key);
        if (member && value_text(member->value).len)
            return member;
    }
    return NULL;
}
