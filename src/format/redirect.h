// The answer that an authorization server sends back through the browser, and the forms that go
// the other way.
#pragma once

#include "base/buf.h"

// Decoded. One with neither a code nor an error is no answer.
typedef struct {
    Str code, state, issuer, error, error_description;
    bool has_issuer;
} Redirect;

// From the address in the browser's bar. It is empty if a parameter is repeated.
Redirect redirect_of_address(Arena *arena, Str address);
// From the head of the browser's request, which must be a GET.
Redirect redirect_of_request(Arena *arena, Str head);

// Adds a field to a query or a form, unless its value is empty.
void form_add(Buf *form, const char *name, Str value);
