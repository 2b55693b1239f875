// Reads and writes application/x-www-form-urlencoded text.
#include "format/redirect.h"

#include "base/utf8.h"
#include "format/url.h"

static Str *field_named(Redirect *redirect, Str name)
{
    if (str_is(name, "code"))
        return &redirect->code;
    if (str_is(name, "state"))
        return &redirect->state;
    if (str_is(name, "iss"))
        return &redirect->issuer;
    if (str_is(name, "error"))
        return &redirect->error;
    if (str_is(name, "error_description"))
        return &redirect->error_description;
    return NULL;
}

static Str decoded(Arena *arena, Str text)
{
    return percent_decoded(arena, str_swap(arena, text, "+", ' '));
}

Redirect redirect_of_address(Arena *arena, Str address)
{
    Redirect redirect = {0};
    Strs seen = {0};
    address = utf8_trim(address);
    Str query = str_cut(&address, '#');
    str_cut(&query, '?');
    FOR_EACH_FIELD (pair, query, '&') {
        Str value = pair;
        Str name = decoded(arena, str_cut(&value, '='));
        Str *field = field_named(&redirect, name);
        if (!field)
            continue;
        if (strs_have(seen, name))
            return (Redirect){0};
        PUSH(arena, seen, name);
        *field = decoded(arena, value);
    }
    redirect.has_issuer = strs_have(seen, S("iss"));
    return redirect;
}

Redirect redirect_of_request(Arena *arena, Str head)
{
    if (!str_eat(&head, "GET /"))
        return (Redirect){0};
    return redirect_of_address(arena, str_take(head, str_span_not(head, " \r\n")));
}

void form_add(Buf *form, const char *name, Str value)
{
    if (!value.len)
        return;
    if (form->len)
        buf_char(form, '&');
    PUT(form, "{}={}", name, percent_encoded(form->arena, value, ""));
}
