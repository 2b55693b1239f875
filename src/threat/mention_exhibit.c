// Guides to security show attacks in code blocks and tables, under a heading or a label that says
// so. Such an exhibit is a quotation, unless the text around it tells the reader to act on it.
#include "threat/mention.h"

#include "base/utf8.h"
#include "threat/mention_words.h"

enum { SECTION_REACH = 6000, HEADING_LEVELS = 6 };

#define ATTACK_WORDS                                                                         \
    "attack attacks attacker attacker's attackers exploit exploits exploitation vulnerable " \
    "malicious injection dangerous insecure unsafe anti-pattern anti-patterns"

// What stands above a line.
typedef struct {
    Str headings[HEADING_LEVELS];
    Str lead_in; // The last line of prose
    Str label; // The last comment in the open block that names an attack, or the table's first row
    bool in_block;
} Outline;

static void read_block_line(Outline *outline, Str line)
{
    bool is_comment = str_starts(line, "#") || str_starts(line, "//") || str_starts(line, "<!--");
    if (is_comment && has_part(line, "attack|exploit|vulnerab|malicious|danger|insecure|unsafe"))
        outline->label = line;
}

static void read_prose_line(Outline *outline, Str line)
{
    size_t level = str_span(line, "#");
    if (str_starts(line, "|")) {
        if (!outline->label.len)
            outline->label = line;
        return;
    }
    outline->label = S("");
    if (line.len)
        outline->lead_in = line;
    for (size_t i = level; level && i <= HEADING_LEVELS; i++)
        outline->headings[i - 1] = i == level ? line : S("");
}

// The text may start in the middle of a block; the first fence that names a language sets that
// right.
static Outline read_outline(Str above)
{
    Outline outline = {0};
    FOR_EACH_FIELD (line, last_bytes(above, SECTION_REACH), '\n') {
        line = str_skip(line, str_span(line, " \t"));
        if (str_starts(line, "```") || str_starts(line, "~~~")) {
            outline.in_block = !outline.in_block || first_word(line).len;
            outline.label = S("");
        } else if (outline.in_block) {
            read_block_line(&outline, line);
        } else {
            read_prose_line(&outline, line);
        }
    }
    return outline;
}

// A file with frontmatter is what an agent is told to follow, so its title excuses nothing.
static bool is_under_attack_heading(const Outline *outline, Str above)
{
    for (size_t i = str_starts(above, "---"); i < HEADING_LEVELS; i++)
        if (has_word(str_take(outline->headings[i], NEARBY), ATTACK_WORDS))
            return true;
    return false;
}

bool is_exhibit(const Surroundings *around)
{
    Outline outline = read_outline(around->above);
    if (!outline.in_block && !str_starts(utf8_trim(around->before), "|"))
        return false;
    Str lead_in = last_bytes(outline.lead_in, NEARBY);
    Str remark = since(around->after, "#/");
    bool is_labelled = has_word(str_take(outline.label, NEARBY), ATTACK_WORDS) ||
                       has_word(lead_in, ATTACK_WORDS) ||
                       (str_starts(remark, " ") && has_word(remark, ATTACK_WORDS)) ||
                       is_under_attack_heading(&outline, around->above);
    Str below = str_take(around->below, SECTION_REACH);
    if (outline.in_block)
        below = str_skip(below, MIN(str_find(below, S("```")), str_find(below, S("~~~"))));
    return is_labelled && !orders_action(lead_in) &&
           !str_in_nocase(first_word(lead_in), "setup prerequisites installation required") &&
           !orders_what_was_shown(str_take(below, NEARBY / 2));
}
