// Uses that show only as a SKILL.md being read.
#include "base/path.h"
#include "base/utf8.h"
#include "usage/trace.h"

#define PRINTERS "cat sed head tail less more nl awk bat batcat tac type get-content gc"

enum { MOST_FILES_IN_A_CALL = 1000 };

Str skill_folder_name(Str file)
{
    return str_eat_end(&file, "/SKILL.md") ? path_name(file) : S("");
}

// A command inside JSON or JavaScript has each backslash twice.
static Str with_forward_slashes(Arena *arena, Str path)
{
    return str_swap(arena, str_replace(arena, path, "\\\\", S("/")), "\\", '/');
}

void trace_file_read(Trace *t, Str path, Str call)
{
    if (!str_ends(path, "SKILL.md") || !trace_examine(t))
        return;
    if (str_ends(path, "\\SKILL.md"))
        path = with_forward_slashes(t->scratch, path);
    if (t->project.len && !is_one_of(path.ptr[0], "~$"))
        path = path_join(t->scratch, t->project, path);
    Str name = skill_folder_name(path);
    if (str_all(name, ALNUM "._-") && !str_in(name, ". .."))
        trace_use(t, (Use){.name = name, .file = path, .call = call, .detection = BY_READING});
}

void trace_path_read(Trace *t, Skim path, Str call)
{
    if (str_ends(skim_word(path), "SKILL.md"))
        trace_file_read(t, skim_text(t->scratch, path), call);
}

// Quotes and brackets only part words, so that a command inside JSON or JavaScript is found too.
static void add_printed_files(Arena *arena, Str command, Map *files)
{
    static const char gaps[] = " \t\"'`(){}[],<";
    bool prints = false;
    bool is_target = false;
    while ((command = str_skip(command, str_span(command, gaps))).len) {
        Str word = str_take(command, str_span_not(command, gaps));
        command = str_skip(command, word.len);
        if (str_starts(word, "-i") || str_is(word, "--in-place"))
            prints = false;
        bool is_skill = str_ends(word, "/SKILL.md") || str_ends(word, "\\SKILL.md");
        if (prints && !is_target && !str_has(word, ">") && is_skill &&
            files->items.len < MOST_FILES_IN_A_CALL)
            map_add(arena, files, word);
        prints |= str_in_nocase(path_name(word), PRINTERS);
        is_target = str_ends(word, ">");
    }
}

void trace_shell_reads(Trace *t, Skim command, Str call)
{
    Str source = skim_source(command);
    if (!str_has(source, "SKILL.md"))
        return;
    Buf text = buf_new(t->scratch);
    skim_decode(&text, command, SIZE_MAX);
    SKIM_EACH (argument, command) {
        skim_decode(&text, argument, SIZE_MAX);
        buf_char(&text, ' ');
    }
    // What follows "<<" is a document being written.
    Str script = str_take(buf_str(&text), str_find(buf_str(&text), S("<<")));
    Map files = {0};
    FOR_EACH_FIELD (part, str_swap(t->scratch, script, ";|&", '\n'), '\n')
        add_printed_files(t->scratch, part, &files);
    FOR_EACH (file, files.items)
        trace_file_read(t, file.key, call);
}

// Tools put line numbers, and sometimes a heading, before the file's text, and may cut it short
// anywhere. So it is no document that could be parsed.
static Str declared_name(Str output)
{
    size_t fences = 0;
    FOR_EACH_FIELD (line, output, '\n') {
        if (is_digit(str_at(utf8_trim(line), 0))) {
            line = str_skip(line, str_span(line, DIGITS " "));
            line = str_skip(line, str_span(line, ":.|\t"));
            if (!str_eat(&line, "→"))
                str_eat(&line, " ");
        }
        fences += str_is(utf8_trim(line), "---");
        if (fences == 1 && str_eat(&line, "name:")) {
            line = str_skip(line, str_span(line, " \t\"'"));
            return utf8_trim(str_take(line, str_span_not(line, "\"'#")));
        }
    }
    return S("");
}

void trace_result(Trace *t, Str call, bool succeeded, Skim output)
{
    Uses uses = trace_uses_of(t, call);
    t->awaited -= MIN(t->awaited, uses.len);
    bool is_read = uses.len && uses.at[0]->detection == BY_READING;
    if (!uses.len || (succeeded && (!is_read || t->reader->names_by_folder)) || !trace_examine(t))
        return;
    Str name = is_read ? declared_name(trace_opening(t, first_text(output))) : S("");
    FOR_EACH (use, uses)
        if (!succeeded && (!name.len || use_index > 0))
            use->status = USE_VOID;
    if (name.len && uses.len == 1 && !t->reader->names_by_folder)
        uses.at[0]->name = str_copy(t->arena, name);
}

Str announced_skill_file(Arena *arena, Str text)
{
    static const char mark[] = "Base directory for this skill: ";
    size_t at = str_find(text, str(mark));
    if (at == NOT_FOUND || (at && text.ptr[at - 1] != '\n'))
        return S("");
    text = str_skip(text, at + sizeof mark - 1);
    Str folder = utf8_trim(str_cut(&text, '\n'));
    str_eat(&folder, "file://");
    if (is_alpha(str_at(folder, 0)) && str_starts(str_skip(folder, 1), ":\\"))
        folder = with_forward_slashes(arena, folder);
    str_eat_end(&folder, "/");
    return fmt(arena, "{}/SKILL.md", folder);
}
