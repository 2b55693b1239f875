// Shell completion. Each shell's script only passes the typed words to `completion --suggest`, so
// what is offered always comes from the tables of the program that is being run.
#include "ops/pipeline.h"

extern const unsigned char COMPLETION_BASH[], COMPLETION_ZSH[], COMPLETION_FISH[], COMPLETION_PS1[];

typedef struct {
    Arena *arena;
    const char *kind; // "words", or "files" or "folders" for the shell to list
    Strs words;       // Each may have a space and a description after it
} Offer;

static void offer_word(Offer *offer, Str word, const char *description)
{
    PUSH(offer->arena, offer->words,
         description ? fmt(offer->arena, "{} {}", word, description) : word);
}

static void offer_names(Offer *offer, Names names)
{
    Checks checks = all_checks(offer->arena);
    if (names == CHECK_IDS)
        FOR_EACH (check, checks)
            offer_word(offer, str(check->id), check->summary);
    if (names == HARNESS_IDS)
        for (size_t i = 0; i < HARNESS_COUNT; i++)
            offer_word(offer, str(HARNESSES[i].id), HARNESSES[i].name);
}

// In a placeholder such as "stats|prune" or "[PATH...]", a word in lower case stands for itself.
static void offer_values(Offer *offer, const char *placeholder, Names names)
{
    FOR_EACH_FIELD (choice, str_swap(offer->arena, str(placeholder), "|[]", ' '), ' ') {
        Str word = str_cut(&choice, '.');
        if (is_lower(str_at(word, 0)))
            offer_word(offer, word, NULL);
        else if (str_in(word, "DIR FOLDER ROOT"))
            offer->kind = "folders";
        else if (str_in(word, "FILE PATH SOURCE TARGET"))
            offer->kind = "files";
    }
    offer_names(offer, names);
}

static void offer_options(Offer *offer, const Operation *operation)
{
    FOR_ROWS (option, operation->options, name)
        offer_word(offer, fmt(offer->arena, "--{}", option->name), option->help);
    offer_word(offer, S("--help"), HELP_OPTION_TEXT);
}

static void offer_commands(Offer *offer)
{
    for (const Operation *const *operation = OPERATIONS; *operation; operation++)
        offer_word(offer, str((*operation)->name), (*operation)->summary);
}

// `words` start with the command's name, and end with the word that is being typed.
static void offer_for_command(Offer *offer, const Operation *operation, Strs words)
{
    const Option *awaiting = NULL;
    size_t arguments = 0;
    bool options_ended = false;
    for (size_t at = 1; at + 1 < words.len; at++) {
        Str word = words.at[at];
        bool is_option = !options_ended && str_starts(word, "--");
        arguments += !is_option && !awaiting;
        options_ended |= str_is(word, "--");
        const Option *option = option_find(operation, word);
        awaiting = is_option && option && option->value ? option : NULL;
    }
    Str typed = LAST(words);
    bool is_option = !options_ended && str_starts(typed, "-");
    if (is_option && str_has(typed, "=")) {
        const Option *option = option_find(operation, str_cut(&typed, '='));
        if (option && option->value)
            offer_values(offer, option->value, option->names);
    } else if (!is_option && awaiting) {
        offer_values(offer, awaiting->value, awaiting->names);
    } else if (!is_option && arguments < operation->most_arguments) {
        offer_values(offer, operation->arguments, operation->names);
    } else if (!options_ended) {
        offer_options(offer, operation);
    }
}

static Strs suggestions(Arena *arena, Strs words)
{
    Offer offer = {.arena = arena, .kind = "words"};
    const Operation *operation = operation_find(words.at[0]);
    if (words.len == 1 && str_starts(words.at[0], "-")) {
        offer_word(&offer, S("--help"), HELP_OPTION_TEXT);
        offer_word(&offer, S("--version"), "Print the version");
    } else if (words.len == 1 || (words.len == 2 && str_is(words.at[0], "help"))) {
        offer_commands(&offer);
    } else if (operation) {
        offer_for_command(&offer, operation, words);
    }
    Strs lines = {0};
    PUSH(arena, lines, str(offer.kind));
    FOR_EACH (word, offer.words)
        PUSH(arena, lines, word);
    return lines;
}

// Empty for an unknown shell.
static Str script_for(Str shell)
{
    if (str_is(shell, "bash"))
        return str((const char *)COMPLETION_BASH);
    if (str_is(shell, "zsh"))
        return str((const char *)COMPLETION_ZSH);
    if (str_is(shell, "fish"))
        return str((const char *)COMPLETION_FISH);
    if (str_is(shell, "powershell"))
        return str((const char *)COMPLETION_PS1);
    return S("");
}

static Result completions(const Context *context, const Request *request)
{
    Result result = {.kind = RESULT_LINES};
    Str script = script_for(request->arguments.at[0]);
    Strs lines = {0};
    if (request->suggest)
        lines = suggestions(context->arena, request->arguments);
    else if (str_eat_end(&script, "\n") && request->arguments.len == 1)
        lines = strs_split(context->arena, script, '\n');
    else
        fail_with(&result, EXIT_USAGE, S("name one shell: bash, zsh, fish or powershell"));
    FOR_EACH (line, lines)
        result_add_line(context->arena, &result, line);
    return result;
}

const Operation COMPLETIONS_OPERATION = {
    .name = "completion",
    .purpose = TO_SET_UP,
    .summary = "Print a shell's script for completing commands with Tab",
    .description = "It completes commands, options, and values such as the ids of agents and "
                   "checks. An installed loadout has put the first three in place already.",
    .arguments = "bash|zsh|fish|powershell",
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = OPTIONS(OPTION("suggest", suggest, NULL,
                              "For the scripts: list what the last of the words after -- can be")),
    .examples = "source <(loadout completion bash)  # in ~/.bashrc\n"
                "source <(loadout completion zsh)  # in ~/.zshrc, after compinit\n"
                "loadout completion fish | source  # in config.fish\n"
                "loadout completion powershell >loadout.ps1  # then dot-source it in $PROFILE",
    .exit_codes = "0 done; 2 an unknown shell",
    .run = completions,
};
