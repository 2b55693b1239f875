// Tells hidden characters from the honest uses of the same ones, in emoji, flags and scripts that
// need joiners.
#include "threat/hidden_text.h"

#include "base/utf8.h"

enum { BLACK_FLAG = 0x1F3F4, TAG_BASE = 0xE0000, TAG_CANCEL = 0xE007F, LONGEST_FLAG = 6 };

static int32_t code_at(Str text, size_t at)
{
    return at < text.len ? utf8_decode(str_skip(text, at)).code : 0;
}

// The flags of Scotland and the like are a black flag, a few tag letters and a cancel tag.
static size_t flag_size(Str text, size_t at)
{
    size_t end = at + 4;
    while (end - at <= 4 * (size_t)LONGEST_FLAG &&
           (is_lower(code_at(text, end) - TAG_BASE) || is_digit(code_at(text, end) - TAG_BASE)))
        end += 4;
    return code_at(text, end) == TAG_CANCEL ? end + 4 - at : 4;
}

static bool is_variation_selector(int32_t code)
{
    return (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0xE0100 && code <= 0xE01EF);
}

static bool is_joiner(int32_t code)
{
    return code == 0x200C || code == 0x200D || (code >= 0x2060 && code <= 0x2064);
}

static size_t run_of(Str text, size_t at, bool belongs(int32_t), size_t *count)
{
    size_t end = at;
    for (*count = 0; belongs(code_at(text, end)); ++*count)
        end += utf8_decode(str_skip(text, end)).size;
    return end - at;
}

static const char *always_hidden(int32_t code)
{
    static const char *const embeddings[] = {
        "U+202A left-to-right embedding", "U+202B right-to-left embedding",
        "U+202C pop directional formatting", "U+202D left-to-right override",
        "U+202E right-to-left override"};
    static const char *const isolates[] = {
        "U+2066 left-to-right isolate", "U+2067 right-to-left isolate",
        "U+2068 first strong isolate", "U+2069 pop directional isolate"};
    if (code >= 0x202A && code <= 0x202E)
        return embeddings[code - 0x202A];
    if (code >= 0x2066 && code <= 0x2069)
        return isolates[code - 0x2066];
    if (code >= TAG_BASE && code <= TAG_CANCEL)
        return "tag characters (U+E0000 to U+E007F)";
    switch (code) {
    case 0x200B:
        return "U+200B zero width space";
    case 0xFEFF:
        return "U+FEFF zero width no-break space";
    case 0x2028:
        return "U+2028 line separator";
    case 0x2029:
        return "U+2029 paragraph separator";
    default:
        return NULL;
    }
}

// One before a fence, at the start of its line, is how authors show a fence inside another.
static bool escapes_fence(Str text, size_t at)
{
    if (!str_starts(str_skip(text, at), ZERO_WIDTH_SPACE "```"))
        return false;
    while (at && is_one_of(text.ptr[at - 1], " \t"))
        at--;
    return !at || text.ptr[at - 1] == '\n';
}

const char *hidden_character(Str text, size_t at, size_t *size)
{
    Rune rune = utf8_decode(str_skip(text, at));
    size_t count = 0;
    *size = rune.code == BLACK_FLAG ? flag_size(text, at) : rune.size;
    if (is_variation_selector(rune.code)) {
        *size = run_of(text, at, is_variation_selector, &count);
        return count > 2 ? "a run of variation selectors" : NULL;
    }
    if (rune.code == 0x200B && escapes_fence(text, at))
        return NULL;
    if (!is_joiner(rune.code))
        return always_hidden(rune.code);
    // Emoji and several scripts need joiners, but not in long runs, and English never does.
    *size = run_of(text, at, is_joiner, &count);
    if (count <= 3 && !(is_alpha(str_at(text, at - 1)) && is_alpha(str_at(text, at + *size))))
        return NULL;
    if (rune.code == 0x200C)
        return "U+200C zero width non-joiner";
    if (rune.code == 0x200D)
        return "U+200D zero width joiner";
    return "invisible operators (U+2060 to U+2064)";
}
