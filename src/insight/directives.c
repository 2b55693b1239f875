// An instruction file as a list of directives. Nothing but comments is dropped: a line that is none
// goes into a verbatim block, or among the unclassified.
#include "base/utf8.h"
#include "insight/instructions.h"

enum { SHORTEST_SENTENCE = 15 };

// With the white space after it; 0 for none.
static size_t bullet_length(Str line)
{
    size_t digits = str_span(line, DIGITS);
    size_t marker = is_one_of(str_at(line, digits), digits ? "." : "-*+") ? digits + 1 : 0;
    return marker && is_space(str_at(line, marker))
               ? marker + str_span(str_skip(line, marker), " \t")
               : 0;
}

static Str key_of(Arena *arena, Str text)
{
    Buf out = buf_new(arena);
    for (Rune rune; utf8_next(&text, &rune);)
        if (!is_one_of(rune.code, "`*_"))
            buf_rune(&out, rune_lower(rune.code));
    Str key = utf8_one_line(arena, buf_str(&out));
    key = str_skip(key, bullet_length(key));
    while (key.len && is_one_of(key.ptr[key.len - 1], ".;: "))
        key.len--;
    return key;
}

static Str up_to(Str start, Str last)
{
    return (Str){start.ptr, (size_t)(last.ptr + last.len - start.ptr)};
}

static bool is_table_row(Str line)
{
    return str_starts(line, "|") && str_ends(line, "|");
}

// Takes the rest of the block that `first` opens off `rest`, and returns its last line.
static Str take_block(Str first, Str *rest)
{
    Str last = first;
    Str fence = str_take(first, str_span(first, first.ptr[0] == '`' ? "`" : "~"));
    for (Str after = *rest, line; str_next(&after, '\n', &line);) {
        Str text = utf8_trim(line);
        if (!fence.len && !is_table_row(text))
            break;
        *rest = after;
        last = line;
        if (fence.len && str_eq(str_take(text, fence.len), fence))
            break;
    }
    return last;
}

static Str skip_comment(Str line, Str rest)
{
    size_t end = str_has(line, "-->") ? NOT_FOUND : str_find(rest, S("-->"));
    if (end != NOT_FOUND) {
        rest = str_skip(rest, end);
        str_cut(&rest, '\n');
    }
    return rest;
}

void parse_directives(Arena *arena, InstructionDocument *file)
{
    const Document *document = &file->asset->document;
    Str heading = S("");
    bool in_bullet = false;
    bool may_close_comment = true;
    for (Str rest = document->fence == FENCE_CLOSED ? document->body : document->text, raw;
         str_next(&rest, '\n', &raw);) {
        Str line = utf8_trim(raw);
        size_t bullet = bullet_length(line);
        bool continues = in_bullet && bullet && line.ptr != raw.ptr;
        in_bullet = bullet || (in_bullet && !line.len);
        if (str_starts(line, "```") || str_starts(line, "~~~") || is_table_row(line)) {
            PUSH(arena, file->blocks, up_to(line, take_block(line, &rest)));
        } else if (str_starts(line, "#")) {
            heading = utf8_trim(str_skip(line, str_span(line, "#")));
        } else if (continues) {
            LAST(file->directives).text = up_to(LAST(file->directives).text, line);
        } else if (str_starts(line, "<!--")) {
            Str after = may_close_comment ? skip_comment(line, rest) : rest;
            may_close_comment &= after.len < rest.len || str_has(line, "-->");
            rest = after;
        } else if (bullet || (line.len > 1 && str_starts(line, ">")) ||
                   (utf8_length(str_take(line, 64)) >= SHORTEST_SENTENCE && !str_ends(line, ":"))) {
            PUSH(arena, file->directives,
                 (Directive){file, utf8_trim(str_skip(line, bullet + str_span(line, ">"))),
                             heading});
        } else if (line.len) {
            PUSH(arena, file->unclassified, line);
        }
    }
    for (size_t i = 0; i < file->directives.len; i++)
        file->directives.at[i].key = key_of(arena, file->directives.at[i].text);
}

size_t overlap_tenths(Arena *arena, const InstructionSet *set)
{
    Map counts = {0};
    size_t all = 0;
    size_t repeated = 0;
    FOR_EACH (file, set->files) {
        Directives directives = file->is_path_scoped ? (Directives){0} : file->directives;
        FOR_EACH (directive, directives) {
            size_t count = ++*OBTAIN(arena, &counts, directive.key, size_t);
            repeated += count == 2 ? 2 : count > 2;
            all++;
        }
    }
    return all ? (repeated * 2000 / all + 1) / 2 : 0;
}

Value *percentage(Arena *arena, size_t tenths)
{
    return value_new(arena, VALUE_FLOAT, fmt(arena, "{}.{}", tenths / 10, tenths % 10));
}

size_t find_whole_word(Str text, Str word, size_t start)
{
    for (size_t found; (found = str_find(str_skip(text, start), word)) != NOT_FOUND;
         start += found + 1) {
        size_t at = start + found;
        char before = str_at(text, at - 1);
        char after = str_at(text, at + word.len);
        if (!(is_alnum(before) && word.ptr[0] != '.') && !is_alnum(after) && after != '_')
            return at;
    }
    return NOT_FOUND;
}
