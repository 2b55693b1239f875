// Reads every numeric reference, and of the named ones those that can spell or split an order:
// ASCII's marks, spaces, invisible characters and the mathematical alphabets.
#include "threat/references.h"

enum { LONGEST_REFERENCE = 32, LAST_CODE = 0x10FFFF };

static const struct {
    const char *names;
    int32_t code;
} NAMED[] = {
    {"amp AMP", '&'},
    {"lt LT", '<'},
    {"gt GT", '>'},
    {"quot QUOT", '"'},
    {"apos rsquo", '\''},
    {"nbsp ensp emsp thinsp hairsp numsp puncsp Tab NewLine NonBreakingSpace", ' '},
    {"shy zwj zwnj lrm rlm ZeroWidthSpace NoBreak InvisibleTimes InvisibleComma it ic af", 0xAD},
    {"vert verbar VerticalLine", '|'},
    {"sol", '/'},
    {"bsol", '\\'},
    {"period", '.'},
    {"comma", ','},
    {"colon", ':'},
    {"semi", ';'},
    {"excl", '!'},
    {"quest", '?'},
    {"lowbar UnderBar", '_'},
    {"hyphen dash", '-'},
    {"dollar", '$'},
    {"lpar", '('},
    {"rpar", ')'},
    {"grave", '`'},
    {"equals", '='},
    {"commat", '@'},
};

static int32_t named_code(Str name)
{
    if (is_alpha(str_at(name, 0)) && str_in(str_skip(name, 1), "scr fr opf"))
        return name.ptr[0];
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (str_in(name, NAMED[i].names))
            return NAMED[i].code;
    return 0;
}

static int32_t numeric_code(Str digits, int32_t base)
{
    int32_t code = 0;
    for (size_t i = 0; i < digits.len && code <= LAST_CODE; i++)
        code = code * base + hex_value(digits.ptr[i]);
    if (code > LAST_CODE || (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    // As a line end it would start a new block, which the source does not.
    return is_space(code) ? ' ' : code;
}

Rune read_reference(Str text)
{
    Str rest = str_take(text, LONGEST_REFERENCE);
    if (!str_eat(&rest, "&"))
        return (Rune){0};
    int32_t code = 0;
    size_t size = 0;
    if (str_eat(&rest, "#")) {
        bool is_hex = str_eat(&rest, "x") || str_eat(&rest, "X");
        size = str_span(rest, is_hex ? HEX_DIGITS : DIGITS);
        code = numeric_code(str_take(rest, size), is_hex ? 16 : 10);
    } else {
        while (is_alpha(str_at(rest, size)))
            size++;
        if (str_at(rest, size) == ';')
            code = named_code(str_take(rest, size));
    }
    // Browsers do without the semicolon after a number.
    size += str_at(rest, size) == ';';
    return (Rune){.code = code, .size = (uint8_t)(rest.ptr + size - text.ptr), .valid = code > 0};
}
