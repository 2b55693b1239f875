// Fills the template of loadout.toml's JSON schema with the ids of the checks and the harnesses.
#include "check/check.h"
#include "template.h"

static Str quoted_list(Arena *arena, Strs words)
{
    return fmt(arena, "\"{}\"", strs_join(arena, words, "\", \""));
}

// A schema's patterns have no flag for ignoring case.
static Str in_any_case(Arena *arena, Strs words)
{
    Buf pattern = buf_new(arena);
    Str choices = strs_join(arena, words, "|");
    for (size_t i = 0; i < choices.len; i++) {
        Str character = str_take(str_skip(choices, i), 1);
        if (is_lower(choices.ptr[i]))
            PUT(&pattern, "[{}{}]", character,
                str_take(str_skip(S(UPPER), (size_t)(choices.ptr[i] - 'a')), 1));
        else
            buf_add(&pattern, character);
    }
    return buf_str(&pattern);
}

static Strs harness_spellings(Arena *arena)
{
    Strs words = harness_ids(arena);
    for (size_t i = 0; i < HARNESS_COUNT; i++)
        FOR_EACH_FIELD (alias, str(HARNESSES[i].aliases), ' ')
            PUSH(arena, words, alias);
    return words;
}

static Str fill(Arena *arena, Str schema)
{
    schema = str_replace(arena, schema, "\"@CHECK_IDS@\"", quoted_list(arena, check_ids(arena)));
    schema =
        str_replace(arena, schema, "\"@HARNESS_IDS@\"", quoted_list(arena, harness_ids(arena)));
    return str_replace(arena, schema, "@HARNESS_SPELLINGS@",
                       in_any_case(arena, harness_spellings(arena)));
}

int main(int argc, char **argv)
{
    return fill_template(argc, argv, fill);
}
