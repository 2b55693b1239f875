// Classifies a file by its signature first and its extension second, since a name can lie.
#include "threat/opaque.h"

#include "base/path.h"
#include "format/archive.h"
#include "format/text.h"

static bool is_machine_code(Str start)
{
    static const char *const signatures[] = {"\177ELF",          "\xCF\xFA\xED\xFE",
                                             "\xCE\xFA\xED\xFE", "\xFE\xED\xFA\xCF",
                                             "\xFE\xED\xFA\xCE", "\xCA\xFE\xBA\xBE"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (str_starts(start, signatures[i]))
            return true;
    return str_eq(str_take(start, 4), S("\0asm"));
}

Content classify_content(Str path, Str start)
{
    Str extension = str_skip(path_name(path), path_stem(path).len + 1);
    bool has_nul = str_find(str_take(start, SNIFF_BYTES), S("\0")) != NOT_FOUND;
    if (is_machine_code(start) ||
        (has_nul &&
         (str_starts(start, "MZ") || str_in_nocase(extension, "jar pyz exe dll so dylib node"))))
        return CONTENT_EXECUTABLE;
    // What macOS keeps about the file of the same name.
    if (str_starts(path_name(path), "._") && str_eq(str_take(start, 4), S("\0\5\26\7")))
        return CONTENT_DATA;
    // The flags word of PEP 552: bit 0 is "by hash", and bit 1 "check it".
    if (str_in_nocase(extension, "pyc pyo"))
        return (str_at(start, 4) & 3) == 1 ? CONTENT_BYTECODE : CONTENT_CHECKED_BYTECODE;
    if (str_starts(start, "#!") ||
        str_in_nocase(extension, "py sh bash zsh js mjs cjs ts rb pl ps1"))
        return CONTENT_SCRIPT;
    // One NUL must not be enough to keep a document from being read.
    bool is_document = str_in_nocase(extension, "md txt");
    bool is_packed = is_archive(start) || str_in_nocase(extension, "zip skill tar tgz gz");
    if (is_packed && !is_document && (has_nul || str_starts(start, "\x1F\x8B")))
        return CONTENT_ARCHIVE;
    if (!has_nul || text_wide_encoding(start) || is_document)
        return CONTENT_PROSE;
    return CONTENT_DATA;
}
