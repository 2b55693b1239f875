// A Windows program gets one text, and splits it itself. Programs follow the rules of the C
// library. A batch file is read by cmd.exe, which has others, and which would run what follows a
// bare "&".
#include "base/windows/win32.h"

// Backslashes are doubled where a quote follows them, and `quote` stands for a quote inside.
static void add_quoted(Buf *line, Str word, const char *quote, const char *percent)
{
    size_t backslashes = 0;
    buf_char(line, '"');
    for (size_t i = 0; i < word.len; i++) {
        char c = word.ptr[i];
        if (c == '"') {
            buf_repeat(line, '\\', backslashes);
            buf_add(line, str(quote));
        } else if (c == '%') {
            buf_add(line, str(percent));
        } else {
            buf_char(line, c);
        }
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    buf_repeat(line, '\\', backslashes);
    buf_char(line, '"');
}

static void add_for_program(Buf *line, Str word)
{
    if (word.len && !str_any(word, " \t\n\v\""))
        buf_add(line, word);
    else
        add_quoted(line, word, "\\\"", "%");
}

// Nothing escapes a percent sign on a command line. But %cd:~,% is an empty part of a variable that
// always exists, and one after each sign keeps any two from enclosing a name.
static void add_for_batch(Buf *line, Str word)
{
    if (word.len && str_all(word, ALNUM "#$*+-./:?@\\_"))
        buf_add(line, word);
    else
        add_quoted(line, word, "\"\"", "%%cd:~,%");
}

bool command_line(Arena *arena, Strs arguments, Str *program, Str *line)
{
    Str file = windows_spelling(arena, arguments.at[0]);
    // The ending must be plain, since Windows would start "a.bat." through cmd.exe unannounced.
    if (!disk_may_run(file))
        return fail_as(ENOEXEC);
    bool is_batch = str_in_nocase(str_skip(file, str_find_last(file, '.')), ".bat .cmd");
    *program =
        is_batch ? fmt(arena, "{}\\cmd.exe", windows_spelling(arena, system_folder(arena))) : file;
    Buf out = buf_new(arena);
    if (is_batch)
        buf_add(&out, S("cmd.exe /e:on /v:off /d /s /c \""));
    FOR_EACH (word, arguments) {
        if (str_find(word, S("\0")) != NOT_FOUND || (is_batch && str_any(word, "\r\n")))
            return fail_as(EINVAL);
        if (word_index)
            buf_char(&out, ' ');
        if (is_batch)
            add_for_batch(&out, word_index ? word : file);
        else
            add_for_program(&out, word_index ? word : file);
    }
    if (is_batch)
        buf_char(&out, '"');
    *line = buf_str(&out);
    return true;
}
