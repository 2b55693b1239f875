// The masker hides whatever may be a credential. A finding needs more, so this goes over what the
// masker would hide and keeps only live tokens, keys, and values that nobody would make up.
#include "secret/find.h"

#include "secret/secret.h"
#include "secret/token.h"
#include "secret/value.h"

enum { SHORT_RUN = 8, LONG_RUN = 16, LONGEST_JUDGED = 256, SHORTEST_PRIVATE_KEY = 40 };

// Few lines have a run of letters and digits that is long enough, and the rest need no closer look.
static bool may_hold_credential(Str line)
{
    size_t run = 0;
    bool has_digit = false;
    for (size_t i = 0; i < line.len; i++) {
        if (!is_alnum(line.ptr[i])) {
            run = 0;
            has_digit = false;
            continue;
        }
        has_digit |= is_digit(line.ptr[i]);
        if (++run >= (has_digit ? SHORT_RUN : LONG_RUN))
            return true;
    }
    return str_has(line, "PRIVATE KEY");
}

static bool has_random_run(Str value, size_t shortest)
{
    for (size_t length; value.len; value = str_skip(value, length + 1)) {
        length = str_span(value, ALNUM);
        Str run = str_take(value, length);
        if (length >= shortest && has_letter_and_digit(run) && !reads_as_words(run) &&
            !is_sample_secret(run))
            return true;
    }
    return false;
}

static bool is_made_up(Str value, CredentialPlace place)
{
    value = str_take(value, LONGEST_JUDGED);
    return !has_random_run(value, place == IN_SETTING ? SHORT_RUN : LONG_RUN) ||
           is_sample_secret(value);
}

// What follows the masked value in `text`.
static Str after_value(Str text, Str value)
{
    return str_skip(text, (size_t)(value.ptr - text.ptr) + value.len);
}

// With no label if it is not worth a finding.
static FoundCredential judge(Arena *arena, Str text, Masked masked, CredentialPlace place)
{
    FoundCredential found = {.value = masked.secret};
    Token token = token_at(masked.secret);
    Str after = after_value(text, masked.secret);
    if (str_starts(after, "...") || str_starts(after, "…"))
        return found;
    if (token.kind) {
        found.has_known_shape = true;
        if (token.is_live)
            found.label = str(token.kind->label);
    } else if (str_is(masked.word, "PRIVATE")) {
        found.has_known_shape = found.is_private_key = true;
        if (masked.secret.len >= SHORTEST_PRIVATE_KEY && !is_made_up(masked.secret, IN_DOCUMENT))
            found.label = S("a private key");
    } else if (str_starts(after, "@")) {
        Str password = str_skip(masked.secret, str_find_last(masked.secret, ':') + 1);
        if (!is_made_up(password, place))
            found.label = S("a password in an address");
    } else if (!is_made_up(masked.secret, place)) {
        found.label = S("a key");
        if (masked.word.ptr + masked.word.len <= masked.secret.ptr)
            found.label = fmt(arena, "the value of {}", str_take(masked.word, LONGEST_JUDGED));
    }
    return found;
}

FoundCredentials find_credentials(Arena *arena, Str text, CredentialPlace place)
{
    FoundCredentials all = {0};
    size_t at = 0;
    size_t number = 0;
    FOR_EACH_FIELD (line, text, '\n') {
        number++;
        if (!may_hold_credential(line))
            continue;
        size_t start = (size_t)(line.ptr - text.ptr);
        for (at = MAX(at, start); at < start + line.len;) {
            Masked masked = next_masked(text, &at, start + line.len);
            if (!masked.secret.len)
                break;
            FoundCredential found = judge(arena, text, masked, place);
            found.line = number;
            if (found.label.len)
                PUSH(arena, all, found);
        }
    }
    return all;
}
