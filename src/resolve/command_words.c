// One pass over the text, with POSIX quoting. A word is unknown as soon as any part of it is: a
// variable without a known value, a pattern, a command's output, or Windows syntax.
#include "resolve/command_words.h"

#include "base/buf.h"

#define NAME_CHARACTERS ALNUM "_"
#define BLANKS " \t\r"
#define WORD_ENDS BLANKS "\n;&|<>()"

typedef struct {
    Buf text, written;
    bool is_unknown;
} Draft;

static Draft draft_new(Arena *arena)
{
    return (Draft){.text = buf_new(arena), .written = buf_new(arena)};
}

static ShellWord draft_word(const Draft *draft)
{
    return (ShellWord){.text = buf_str(&draft->text),
                       .written = buf_str(&draft->written),
                       .is_unknown = draft->is_unknown};
}

static void add_literal(Draft *draft, Str text)
{
    buf_add(&draft->text, text);
    buf_add(&draft->written, text);
}

static Str take(ShellReader *reader, size_t count)
{
    Str taken = str_take(reader->rest, count);
    reader->rest = str_skip(reader->rest, count);
    return taken;
}

// Takes the closing bracket too, and returns what precedes it.
static Str take_bracketed(ShellReader *reader, char open, char close)
{
    size_t depth = 1;
    size_t end = 0;
    for (; end < reader->rest.len; end++) {
        char c = reader->rest.ptr[end];
        if (c == close && --depth == 0)
            break;
        if (c == open)
            depth++;
    }
    return str_take(take(reader, end + 1), end);
}

bool spend_room(ShellReader *reader, size_t bytes)
{
    if (bytes > reader->room)
        return false;
    reader->room -= bytes;
    return true;
}

// NULL if it is unknown.
static const Str *known(const Str *text)
{
    return text->len ? text : NULL;
}

static const Str *variable_value(ShellReader *reader, Str name)
{
    if (str_is(name, "PWD"))
        return known(&reader->folder);
    const ShellWord *value = map_get(&reader->variables, name);
    return value && !value->is_unknown ? &value->text : NULL;
}

// NAME, or NAME:-default and the like where the variable has a value.
static const Str *braced_value(ShellReader *reader, Str inside)
{
    Str name = str_take(inside, str_span(inside, NAME_CHARACTERS));
    Str modifier = str_skip(inside, name.len);
    const Str *value = variable_value(reader, name);
    if (!value || !modifier.len)
        return value;
    str_eat(&modifier, ":");
    return is_one_of(str_at(modifier, 0), "-=?") ? known(value) : NULL;
}

static const Str *command_output(ShellReader *reader, SimpleCommand *command, Str inside)
{
    if (str_is(inside, "pwd"))
        return known(&reader->folder);
    PUSH(reader->arena, command->nested, inside);
    if (!str_eat(&inside, "git rev-parse --show-toplevel"))
        return NULL;
    bool only_falls_back = str_count(inside, '|') % 2 == 0 && !str_any(inside, ";&\n");
    return only_falls_back ? known(&reader->git_root) : NULL;
}

static void add_value(ShellReader *reader, Draft *draft, const Str *value)
{
    if (value && spend_room(reader, value->len))
        buf_add(&draft->text, *value);
    else
        draft->is_unknown = true;
}

// At a dollar sign or a backtick.
static void read_expansion(ShellReader *reader, SimpleCommand *command, Draft *draft,
                           bool is_quoted)
{
    Str start = reader->rest;
    const Str *value = NULL;
    if (str_eat(&reader->rest, "`"))
        value = command_output(reader, command, take_bracketed(reader, '`', '`'));
    else if (str_eat(&reader->rest, "$("))
        value = command_output(reader, command, take_bracketed(reader, '(', ')'));
    else if (str_eat(&reader->rest, "${"))
        value = braced_value(reader, take_bracketed(reader, '{', '}'));
    else if (str_eat(&reader->rest, "$"))
        value = variable_value(reader, take(reader, str_span(reader->rest, NAME_CHARACTERS)));
    buf_add(&draft->written, str_take(start, start.len - reader->rest.len));
    add_value(reader, draft, value);
    if (!is_quoted && !draft->is_unknown && value && str_any(*value, BLANKS))
        draft->is_unknown = true;
}

static void read_escape(ShellReader *reader, Draft *draft)
{
    Str escaped = take(reader, 1);
    if (is_alnum(str_at(escaped, 0)) || str_is(escaped, "."))
        draft->is_unknown = true;
    if (!str_is(escaped, "\n"))
        add_literal(draft, escaped);
}

static void read_double_quoted(ShellReader *reader, SimpleCommand *command, Draft *draft)
{
    while (reader->rest.len && !str_eat(&reader->rest, "\"")) {
        if (str_eat(&reader->rest, "\\"))
            read_escape(reader, draft);
        else if (is_one_of(str_at(reader->rest, 0), "$`"))
            read_expansion(reader, command, draft, true);
        else
            add_literal(draft, take(reader, 1));
    }
}

static void read_tilde(ShellReader *reader, Draft *draft)
{
    buf_add(&draft->written, take(reader, 1));
    bool is_own_home = !reader->rest.len || is_one_of(str_at(reader->rest, 0), "/" WORD_ENDS);
    add_value(reader, draft, is_own_home ? variable_value(reader, S("HOME")) : NULL);
}

bool starts_file_name(char c)
{
    return is_one_of(c, NAME_CHARACTERS ".@-+") || c & 0x80;
}

static ShellWord read_word(ShellReader *reader, SimpleCommand *command)
{
    Draft draft = draft_new(reader->arena);
    Str start = reader->rest;
    bool loses_backslash = false;
    while (reader->rest.len && !is_one_of(str_at(reader->rest, 0), WORD_ENDS)) {
        char c = str_at(reader->rest, 0);
        if (str_eat(&reader->rest, "'")) {
            add_literal(&draft, take_bracketed(reader, '\'', '\''));
        } else if (str_eat(&reader->rest, "\"")) {
            read_double_quoted(reader, command, &draft);
        } else if (str_eat(&reader->rest, "\\")) {
            loses_backslash |= starts_file_name(str_at(reader->rest, 0));
            read_escape(reader, &draft);
        } else if (c == '$' || c == '`') {
            read_expansion(reader, command, &draft, false);
        } else if (c == '~' && (!draft.written.len || str_ends(buf_str(&draft.written), "="))) {
            read_tilde(reader, &draft);
        } else {
            draft.is_unknown |= is_one_of(c, "*?[{");
            add_literal(&draft, take(reader, 1));
        }
    }
    ShellWord word = draft_word(&draft);
    word.source = str_take(start, start.len - reader->rest.len);
    word.loses_backslash = loses_backslash;
    return word;
}

static void skip_blanks(ShellReader *reader)
{
    do
        take(reader, str_span(reader->rest, BLANKS));
    while (str_eat(&reader->rest, "\\\n"));
}

static bool read_redirection(ShellReader *reader, SimpleCommand *command)
{
    size_t descriptor = str_starts(reader->rest, "&>") ? 1 : str_span(reader->rest, DIGITS);
    if (!is_one_of(str_at(reader->rest, descriptor), "<>"))
        return false;
    take(reader, descriptor);
    Str sign = take(reader, str_span(reader->rest, "<>&"));
    skip_blanks(reader);
    ShellWord target = read_word(reader, command);
    if (str_ends(sign, ">") && !str_starts(target.text, "/dev/"))
        command->writes_file = true;
    command->discards_output |= str_ends(sign, ">") && str_is(target.text, "/dev/null");
    // The lines that follow are a here-document.
    if (str_is(sign, "<<") && spend_room(reader, reader->rest.len))
        reader->rest = str_take(reader->rest, str_span_not(reader->rest, "\n"));
    return true;
}

static Sequel read_sequel(ShellReader *reader)
{
    if (str_eat(&reader->rest, "&&"))
        return THEN_AND;
    if (str_eat(&reader->rest, "||"))
        return THEN_OR;
    return str_is(take(reader, 1), "|") ? THEN_PIPE : THEN_ALWAYS;
}

SimpleCommand read_simple_command(ShellReader *reader)
{
    SimpleCommand command = {0};
    for (skip_blanks(reader); reader->rest.len; skip_blanks(reader)) {
        if (read_redirection(reader, &command))
            continue;
        if (is_one_of(str_at(reader->rest, 0), "\n;&|)"))
            break;
        if (str_eat(&reader->rest, "#")) {
            take(reader, str_span_not(reader->rest, "\n"));
        } else if (str_eat(&reader->rest, "(")) {
            PUSH(reader->arena, command.nested, take_bracketed(reader, '(', ')'));
        } else {
            ShellWord word = read_word(reader, &command);
            PUSH(reader->arena, command.words, word);
        }
    }
    command.sequel = read_sequel(reader);
    return command;
}

ShellWord expand_argument(ShellReader *reader, Str argument)
{
    Draft draft = draft_new(reader->arena);
    reader->rest = argument;
    while (reader->rest.len) {
        if (str_starts(reader->rest, "${"))
            read_expansion(reader, &(SimpleCommand){0}, &draft, true);
        else
            add_literal(&draft, take(reader, 1));
    }
    return draft_word(&draft);
}
