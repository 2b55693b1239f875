// Holds names to what Linux, macOS and Windows all accept, and folds them with utf8proc.
#include "format/file_names.h"

#include "base/path.h"
#include "base/utf8.h"
#include "format/limits.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { LONGEST_NAME = 255 };

bool has_control_character(Str text)
{
    for (Rune rune; utf8_next(&text, &rune);)
        if (rune.code < ' ' || (rune.code >= 0x7F && rune.code <= 0x9F))
            return true;
    return false;
}

// A name that is not UTF-8 stays as it is.
static Str mapped(Arena *arena, Str name, utf8proc_option_t options)
{
    utf8proc_uint8_t *text = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)name.ptr, (utf8proc_ssize_t)name.len, &text,
                     options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    Str result = length < 0 ? name : str_copy(arena, (Str){(const char *)text, (size_t)length});
    free(text);
    return result;
}

Str name_composed(Arena *arena, Str name)
{
    return mapped(arena, name, 0);
}

Str name_folded(Arena *arena, Str name)
{
    return mapped(arena, str_lower(arena, name), UTF8PROC_CASEFOLD);
}

const char *path_fault(Str path)
{
    if (str_starts(path, "/"))
        return "is an absolute path";
    if (has_control_character(path) || str_any(path, ":\\"))
        return "has a colon, a backslash or a control character in its name";
    if (str_count(path, '/') >= MAX_NESTING)
        return "is deeper than the limit of 64 folder levels";
    FOR_EACH_FIELD (name, path, '/') {
        if (str_is(name, ".."))
            return "leads out of its folder with '..'";
        if (str_ends(name, ".") || str_ends(name, " "))
            return "has a name that ends in a dot or a space";
        if (is_windows_device(name))
            return "is named like a Windows device";
        if (name.len > LONGEST_NAME)
            return "has a name over the limit of 255 bytes";
    }
    return NULL;
}

static Error collision(Arena *arena, Str a, Str b)
{
    return new_error(arena, "'{}' and '{}' collide where case or Unicode form is ignored", a, b);
}

Error check_collisions(Arena *arena, const Tree *tree)
{
    Map files = {0};
    FOR_EACH (file, tree->files) {
        Str *earlier = OBTAIN(arena, &files, name_folded(arena, file.path), Str);
        if (earlier->len)
            return collision(arena, *earlier, file.path);
        *earlier = file.path;
    }
    FOR_EACH (entry, files.items)
        for (Str above = entry.key; str_has(above, "/") && above.len > 1;) {
            above = path_parent(above);
            const Str *file = map_get(&files, above);
            if (file)
                return new_error(arena, "'{}' is a file, but '{}' needs a folder there", *file,
                                 *(const Str *)entry.value);
        }
    return (Error){0};
}
