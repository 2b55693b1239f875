// Fills the man page's template from the operations table.
#include "base/utf8.h"
#include "ops/operation.h"
#include "template.h"

static Str roff(Arena *arena, Str text)
{
    static const char *const escapes[][2] = {{"\\", "\\e"},   {"-", "\\-"},   {"'", "\\(aq"},
                                             {"\"", "\\(dq"}, {"`", "\\(ga"}, {"~", "\\(ti"}};
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        text = str_replace(arena, text, escapes[i][0], str(escapes[i][1]));
    return text;
}

// In short lines. The "\&" keeps one that starts with a dot from being read as a request.
static void put_prose(Buf *out, Str text)
{
    enum { WIDTH = 72 };
    size_t column = 0;
    FOR_EACH_FIELD (word, roff(out->arena, utf8_one_line(out->arena, text)), ' ') {
        if (column && column + word.len > WIDTH) {
            buf_char(out, '\n');
            column = 0;
        }
        if (column)
            buf_char(out, ' ');
        else if (str_starts(word, "."))
            buf_add(out, S("\\&"));
        buf_add(out, word);
        column += word.len + 1;
    }
    buf_char(out, '\n');
}

static void put_option(Buf *out, const Option *option)
{
    Arena *arena = out->arena;
    PUT(out, ".TP\n\\fB\\-\\-{}\\fR", roff(arena, str(option->name)));
    if (option->value)
        PUT(out, " \\fI{}\\fR", roff(arena, str(option->value)));
    buf_char(out, '\n');
    put_prose(out, fmt(arena, "{}.", option->help));
}

static void put_examples(Buf *out, const char *examples)
{
    Arena *arena = out->arena;
    PUT(out, ".PP\nExamples:\n.RS 4\n");
    FOR_EACH_FIELD (line, str(examples), '\n') {
        PUT(out, ".TP 4\n.B {}\n", roff(arena, utf8_trim(str_cut(&line, '#'))));
        if (line.len)
            put_prose(out, line);
    }
    PUT(out, ".RE\n");
}

static void put_command(Buf *out, const Operation *operation)
{
    Arena *arena = out->arena;
    PUT(out, ".SS {}\n",
        roff(arena, utf8_trim(fmt(arena, "loadout {} [OPTIONS] {}", operation->name,
                                  operation->arguments))));
    put_prose(out, fmt(arena, "{}. {}", operation->summary, operation->description));
    for (const Option *option = operation->options; option->name; option++)
        put_option(out, option);
    put_examples(out, operation->examples);
    if (operation->exit_codes) {
        PUT(out, ".PP\n");
        put_prose(out, fmt(arena, "Exit codes: {}.", operation->exit_codes));
    }
}

static Str fill(Arena *arena, Str page)
{
    Buf summary = buf_new(arena);
    Buf index = buf_new(arena);
    Buf commands = buf_new(arena);
    put_prose(&summary, str(PROGRAM_SUMMARY));
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
        PUT(&index, ".SS {}\n", purpose_title(purpose));
        for (const Operation *const *operation = OPERATIONS; *operation; operation++) {
            if ((*operation)->purpose != purpose)
                continue;
            PUT(&index, ".TP 14\n.B {}\n", roff(arena, str((*operation)->name)));
            put_prose(&index, str((*operation)->summary));
            put_command(&commands, *operation);
        }
    }
    page = str_replace(arena, page, "@SUMMARY@\n", buf_str(&summary));
    page = str_replace(arena, page, "@INDEX@\n", buf_str(&index));
    page = str_replace(arena, page, "@COMMANDS@\n", buf_str(&commands));
    page = str_replace(arena, page, "@DATE@", S(BUILD_DATE));
    return str_replace(arena, page, "@VERSION@", S(LOADOUT_VERSION));
}

int main(int argc, char **argv)
{
    return fill_template(argc, argv, fill);
}
