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

// `docker run -e TOKEN=$TOKEN` and `sign --key "$KEY"` give a program what it asks for.
static bool is_handed_on(Str before, Str name)
{
    before = last_bytes(before, NEARBY);
    if (has_part(before, "echo|printf|curl|wget"))
        return false;
    str_eat_end(&before, "\"");
    bool is_assigned = str_eat_end(&before, "=");
    str_eat_end(&before, " ");
    Str receiver = since(before, " \"'");
    if (str_starts(receiver, "--"))
        return has_part(receiver, "key|token|secret|password");
    return is_assigned && str_eq(receiver, str_skip(name, str_span(name, "${")));
}

bool names_secret_variable(const Surroundings *around)
{
    Str name = str_skip(around->match, str_span_not(around->match, "$ "));
    return name_is_secret(name) && !name_is_public(name) && !is_handed_on(around->before, name);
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
