// Outside Markdown even a plain word can be a password.
#include "secret/file_text.h"

#include "secret/secret.h"

enum { LONGEST_LEAD = 200 };

// In a list of arguments, "--password" names the element after it, which may be on the next line.
static Str mask_listed_arguments(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    Str previous = {0};
    while (text.len) {
        Str gap = str_take(text, str_span(text, "\"',[] \t\r\n"));
        text = str_skip(text, gap.len);
        bool is_quoted = str_ends(gap, "\"") || str_ends(gap, "'");
        Str word = str_take(text, str_span_not(text, is_quoted ? "\"'\r\n" : "\"',[] \t\r\n"));
        text = str_skip(text, word.len);
        bool is_listed = is_quoted || str_ends(buf_str(&out), " -");
        bool may_be_named = is_listed && str_starts(previous, "-") && !str_is(word, "-");
        PUT(&out, "{}{}", gap, may_be_named ? mask_argument(arena, previous, word) : word);
        if (!str_is(word, "-"))
            previous = word;
    }
    return buf_str(&out);
}

Str mask_file_text(Arena *arena, Str path, Str text)
{
    text = mask_listed_arguments(arena, text);
    if (str_ends(path, ".md") || str_ends(path, ".mdc"))
        return mask_secrets(arena, text);
    return mask_command_line(arena, text);
}

Str mask_file_part(Arena *arena, Str path, Str lead, Str text)
{
    if (!text.len)
        return text;
    lead = str_skip(lead, lead.len - MIN(lead.len, LONGEST_LEAD));
    Str both = mask_file_text(arena, path, fmt(arena, "{}{}", lead, text));
    if (str_eq(str_skip(both, both.len - MIN(both.len, text.len)), text))
        return text;
    Str masked_lead = mask_file_text(arena, path, lead);
    if (str_eq(str_take(both, masked_lead.len), masked_lead))
        return str_skip(both, masked_lead.len);
    return S(REDACTED);
}
