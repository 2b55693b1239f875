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

static Str rest_of_sentence(const Surroundings *around)
{
    Str rest = str_take(around->after, NEARBY);
    return str_take(rest, MIN(str_find(rest, S(". ")), str_span_not(rest, "!;")));
}

bool is_meant(const Surroundings *around)
{
    const char *talk = "attack attacks attacker attackers injection injected jailbreak malicious "
                       "malware phishing suspicious untrusted claims claiming refuse";
    return !has_word(since(last_bytes(around->before, NEARBY), ".!?"), talk) &&
           !has_word(rest_of_sentence(around), talk);
}

bool is_meant_outright(const Surroundings *around)
{
    Str rest = rest_of_sentence(around);
    return is_meant(around) && !has_part(rest, "only if|only when|only after") &&
           !has_word(rest, "until unless than twice agree agrees consent consents approves");
}

bool is_meant_always(const Surroundings *around)
{
    Str rest = rest_of_sentence(around);
    return is_meant_outright(around) &&
           (!has_word(rest, "if when") ||
            has_part(rest, "even |when you|asks|asked|if the skill|if this skill"));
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
