// The tests on a match that a rule's pattern cannot express.
#include "secret/secret.h"
#include "secret/token.h"
#include "threat/rule.h"

bool is_live_private_key(Str match)
{
    return !is_sample_secret(str_skip(match, str_find_last(match, '-') + 1));
}

bool names_secret_variable(Str match)
{
    Str name = str_skip(match, str_span_not(match, "$ "));
    return name_is_secret(name) && !name_is_public(name);
}
