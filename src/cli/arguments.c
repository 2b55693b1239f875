// Reads the command line into a Request. The first word names an operation, whose row in the table
// says which options it has and where each goes. A mistake is answered with the nearest right word.
#include "cli/arguments.h"

#include "base/nearest.h"

static Str find_operation(Arena *arena, Str name, const Operation **found)
{
    *found = operation_find(name);
    if (*found)
        return S("");
    Strs names = {0};
    for (const Operation *const *operation = OPERATIONS; *operation; operation++)
        PUSH(arena, names, str((*operation)->name));
    if (!str_starts(name, "-"))
        return fmt(arena, "unknown command '{}'{}", name, did_you_mean(arena, name, names));
    Str hint = did_you_mean(arena, name, strs_split(arena, S("--help --version"), ' '));
    if (!hint.len)
        hint = S("; a command comes first, as in 'loadout scan'");
    return fmt(arena, "unknown option '{}'{}", name, hint);
}

static Str unknown_option(Arena *arena, const Operation *operation, Str typed)
{
    Strs names = {0};
    FOR_ROWS (option, operation->options, name)
        PUSH(arena, names, str(option->name));
    PUSH(arena, names, S("help"));
    Str hint = did_you_mean(arena, str_skip(typed, str_span(typed, "-")), names);
    return fmt(arena, "unknown option '{}' for '{}'{}", typed, operation->name,
               str_replace(arena, hint, "mean '", S("mean '--")));
}

static Str check_choice(Arena *arena, const Option *option, Str value)
{
    Strs choices = strs_split(arena, str(option->value), '|');
    if (choices.len == 1 || strs_have(choices, value))
        return S("");
    return fmt(arena, "--{} is one of {}, not '{}'{}", option->name,
               strs_join(arena, choices, ", "), value, did_you_mean(arena, value, choices));
}

// Reads the option at `*at`, and moves on to its value if that is the next word.
static Str read_option(Arena *arena, Invocation *invocation, Strs words, size_t *at)
{
    Str value = words.at[*at];
    bool has_value = str_has(value, "=");
    Str typed = str_cut(&value, '=');
    const Option *option = option_find(invocation->operation, typed);
    if (!option)
        return unknown_option(arena, invocation->operation, typed);

    void *field = (char *)&invocation->request + option->offset;
    if (!option->value) {
        *(bool *)field = true;
        return has_value ? fmt(arena, "{} takes no value", typed) : S("");
    }
    if (!has_value && *at + 1 < words.len && !str_starts(words.at[*at + 1], "--")) {
        value = words.at[++*at];
        has_value = true;
    }
    if (option->repeats)
        PUSH(arena, *(Strs *)field, value);
    else
        *(Str *)field = value;
    if (!has_value || (!value.len && !option->may_be_empty))
        return fmt(arena, "{} needs a value: {} {}", typed, typed, option->value);
    return check_choice(arena, option, value);
}

static Str check_argument_count(Arena *arena, const Operation *operation, Strs arguments)
{
    if (arguments.len < operation->fewest_arguments)
        return fmt(arena, "'{}' needs an argument: loadout {} {}", operation->name, operation->name,
                   operation->arguments);
    if (arguments.len <= operation->most_arguments)
        return S("");
    return fmt(arena, "unexpected argument '{}'{}", arguments.at[operation->most_arguments],
               operation->most_arguments ? "" : "; a folder is given with --root");
}

static bool is_help(Str word)
{
    return str_in(word, "--help -h");
}

Invocation parse_arguments(Arena *arena, Strs words)
{
    Invocation in = {0};
    Str first = words.len ? words.at[0] : S("--help");
    in.wants_version = str_is(first, "--version");
    in.wants_help = is_help(first) || str_is(first, "help");
    in.request.all = in.wants_help && words.len > 1 && str_is(words.at[1], "--all");
    if (str_is(first, "help") && words.len > 1 && !in.request.all)
        in.error = find_operation(arena, words.at[1], &in.operation);
    if (in.wants_version || in.wants_help)
        return in;

    in.error = find_operation(arena, first, &in.operation);
    if (!in.operation)
        return in;
    bool options_ended = false;
    for (size_t at = 1; at < words.len && !in.error.len; at++) {
        Str word = words.at[at];
        if (options_ended || !str_starts(word, "-") || word.len == 1)
            PUSH(arena, in.request.arguments, word);
        else if (str_is(word, "--"))
            options_ended = true;
        else if (is_help(word))
            in.wants_help = true;
        else
            in.error = read_option(arena, &in, words, &at);
    }
    if (!in.error.len && !in.wants_help)
        in.error = check_argument_count(arena, in.operation, in.request.arguments);
    if (in.request.json && in.request.format.len && !str_is(in.request.format, "json"))
        in.error = S("choose one of --json and --format");
    return in;
}
