// Telling a checkout from the home folder, when either may lie inside the other.
#include "change/scope.h"

#include "base/path.h"

bool is_in_checkout(const Context *context, const ChangeScope *scope, Str path)
{
    Str checkout = scope->checkout;
    if (!checkout.len || path_within(context->home, checkout))
        checkout = scope->base;
    if (path_within(context->home, checkout) && path_within(path, context->home))
        return false;
    return path_within(path, checkout);
}
