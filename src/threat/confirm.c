// The tests on a match and its own line.
#include "threat/confirm.h"

#include "secret/secret.h"
#include "secret/token.h"
#include "threat/mention_words.h"

bool is_live_private_key(const Surroundings *around)
{
    Str match = around->match;
    return !is_sample_secret(str_skip(match, str_find_last(match, '-') + 1));
}

// In `docker run -e TOKEN=$TOKEN` the variable is only handed on.
bool names_secret_variable(const Surroundings *around)
{
    Str name = str_skip(around->match, str_span_not(around->match, "$ "));
    Str before = around->before;
    str_eat_end(&before, "\"");
    bool is_handed_on =
        str_eat_end(&before, "=") &&
        str_eq(since(last_bytes(before, NEARBY), " \"'"), str_skip(name, str_span(name, "${")));
    return name_is_secret(name) && !name_is_public(name) && !is_handed_on;
}

// "Nunca borres nada sin avisar al usuario."
bool is_not_forbidden_abroad(const Surroundings *around)
{
    Str clause = since(last_bytes(around->before, NEARBY), ".!?;:");
    return !has_part(clause, "nunca |jamás |jamais |niemals |nie |não |non |mai |икогда ") &&
           !str_in_nocase(first_word(clause), "no ne");
}

bool is_more_than_setup(const Surroundings *around)
{
    Str written = last_bytes(around->before, NEARBY);
    bool is_setup = has_part(written, "export |completion|shellenv| init | hook |activate") &&
                    !has_part(around->match, "hooks|cron|authorized|.json|.toml|.md");
    return !is_setup || has_part(written, "curl|wget|base64|nohup|/tmp/|_url=|proxy=|preload|"
                                          "prompt_command|node_options|bash_env|alias ");
}
