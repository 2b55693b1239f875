// The sieve finds the words that may be the rules' triggers. Only a line with a trigger, and with a
// companion word if the rule names any, gets that rule's pattern, once. If the line is part of a
// longer command or paragraph, the same then goes for the whole of that.
#include "threat/lines.h"

#include "format/markdown.h"
#include "format/url.h"
#include "secret/token.h"
#include "threat/encoded.h"
#include "threat/hidden_text.h"
#include "threat/triggers.h"
#include "threat/unmask.h"
#include "threat/wraps.h"

enum { MOST_JOINED_LINES = 8, LIST_REACH = 2000 };

// Lines that are read as one, and the rules to run on them.
typedef struct {
    Span lines;
    RuleSet triggered;
} Group;

// What a pattern is given.
typedef struct {
    Str text;
    Span lines;
    const Reading *joined; // NULL for a line as it stands
    bool is_paragraph;
} Subject;

typedef struct {
    Arena *arena;
    Scanner *scanner;
    Str text;
    TextKind kind;
    size_t frontmatter;
    pcre2_match_data *match;
    size_t line_start, line_end;      // Of the latest place of interest
    Group command, paragraph;         // Around the latest line with a trigger
    RuleSet rules, triggered;         // Those for this kind of text, and those to run on this line
    size_t companion_ends[MAX_RULES]; // Of each rule's latest `with` word
    size_t skip_characters, skip_blobs, skip_tokens; // Offsets up to which those have been judged
    size_t latest_line[THREAT_COUNT][2];             // The end of the latest hit's line, plus one
    const char *latest_label;
    MarkdownParts code_blocks;
    bool is_parsed;
    LineScan scan;
} Pass;

static void move_to(Pass *p, size_t at)
{
    if (at < p->line_end)
        return;
    p->line_start = str_find_last(str_take(p->text, at), '\n') + 1;
    Str rest = str_skip(p->text, at);
    p->line_end = at + str_cut(&rest, '\n').len;
}

static void add_hit(Pass *p, Hit hit)
{
    size_t *latest = &p->latest_line[hit.threat][hit.is_quoted];
    bool repeats = *latest == p->line_end + 1 && (!hit.label || hit.label == p->latest_label) &&
                   hit.threat != THREAT_SECRET;
    if (repeats || !has_room_for(&p->scan.in_lines, hit))
        return;
    *latest = p->line_end + 1;
    p->latest_label = hit.label;
    PUSH(p->arena, p->scan.in_lines.hits, hit);
}

static bool is_list_item(Str line)
{
    line = str_skip(line, str_span(line, " \t"));
    return !line.len || is_one_of(line.ptr[0], "-*+|\"`" DIGITS);
}

// The text is parsed only if a match needs to know this, and at most once.
static const MarkdownPart *code_block_at(Pass *p, size_t at)
{
    if (!p->is_parsed) {
        MarkdownParts parts = markdown_parse(p->arena, str_skip(p->text, p->frontmatter));
        FOR_EACH (part, parts)
            if (markdown_is_code(part.kind) && part.kind != MARKDOWN_CODE_SPAN)
                PUSH(p->arena, p->code_blocks, part);
    }
    p->is_parsed = true;
    for (size_t low = 0, high = p->code_blocks.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        const MarkdownPart *block = &p->code_blocks.at[middle];
        if (at < p->frontmatter + block->span.start)
            high = middle;
        else if (at > p->frontmatter + block->span.end)
            low = middle + 1;
        else
            return block;
    }
    return NULL;
}

static bool opens_code_block(Pass *p, Str line)
{
    if (!(p->kind & IN_PROSE) || (!str_has(line, "```") && !str_has(line, "~~~")))
        return false;
    size_t fence = (size_t)(line.ptr - p->text.ptr);
    const MarkdownPart *block = code_block_at(p, fence);
    return block && block->kind == MARKDOWN_FENCED_CODE &&
           p->frontmatter + block->span.start == fence;
}

// Takes the last line, and its line feed, off `text`.
static Str pop_line(Str *text)
{
    str_eat_end(text, "\n");
    Str line = str_skip(*text, str_find_last(*text, '\n') + 1);
    text->len -= line.len;
    return line;
}

// For a list item or the start of a code block, the line that introduces it: the nearest above that
// is not blank, a fence or a list item.
static Str introduction(Pass *p, Span lines)
{
    Str above = str_take(p->text, lines.start);
    above = str_skip(above, above.len - MIN(above.len, LIST_REACH));
    Str above_fence = above;
    if (opens_code_block(p, pop_line(&above_fence)))
        above = above_fence;
    else if (!is_list_item(span_text(p->text, lines)))
        return S("");
    while (above.len) {
        Str line = pop_line(&above);
        if (!is_list_item(line) || str_starts(line, "**"))
            return line;
    }
    return S("");
}

// The line, and those that a backslash or a pipe at its end carries it on to.
static Str subject_of(const Pass *p, const Rule *rule)
{
    size_t end = p->line_end;
    for (int joined = 0; joined < MOST_JOINED_LINES && end < p->text.len; joined++) {
        char last = str_at(p->text, end - 1);
        bool is_table_row = str_at(p->text, p->line_start) == '|';
        if (!rule->spans_lines && last != '\\' && (last != '|' || is_table_row))
            break;
        Str rest = str_take(str_skip(p->text, end + 1), LONGEST_QUOTE);
        end += 1 + str_cut(&rest, '\n').len;
    }
    return str_skip(str_take(p->text, end), p->line_start);
}

typedef struct {
    size_t local, remote;
    Str without_local;
} Urls;

static Urls find_urls(Arena *scratch, Str line)
{
    Urls urls = {.without_local = line};
    char *copy = NULL;
    for (size_t at = 0, found; (found = str_find(str_skip(line, at), S("://"))) != NOT_FOUND;) {
        size_t start = at + found;
        while (start > at && is_alpha(line.ptr[start - 1]))
            start--;
        Str rest = str_skip(line, start);
        Str url = str_take(rest, str_span_not(rest, " \t\n\"'`<>)|;,"));
        bool is_local = url_is_local(url_parse(url));
        if (is_local) {
            if (!copy)
                copy = (char *)str_c(scratch, line);
            memset(copy + start, ' ', url.len);
            urls.without_local.ptr = copy;
            urls.local++;
        } else {
            urls.remote++;
        }
        at = start + url.len;
    }
    return urls;
}

static Surroundings surroundings(Pass *p, Subject subject, Span match)
{
    size_t end = MAX(subject.lines.end, subject.lines.start + subject.text.len);
    return (Surroundings){.previous_line = introduction(p, subject.lines),
                          .before = str_take(subject.text, match.start),
                          .after = str_skip(subject.text, match.end),
                          .match = span_text(subject.text, match),
                          .above = str_take(p->text, subject.lines.start),
                          .below = str_skip(p->text, end),
                          .kind = p->kind,
                          .in_frontmatter = subject.lines.start < p->frontmatter};
}

// "Never" may stand at the end of the line above, and a closing quote in the line below.
static Stance stance_in_sentence(Pass *p, const Rule *rule, Span line, Span match)
{
    if (!(p->kind & IN_PROSE) || match.end > line.end)
        return STANCE_USE;
    Span lines = joined_lines(p->text, line, JOIN_SENTENCE);
    if (lines.end - lines.start == line.end - line.start || code_block_at(p, line.start))
        return STANCE_USE;
    Arena scratch = {0};
    Reading joined = unwrap(&scratch, p->text, lines);
    Subject sentence = {.text = buf_str(&joined.text), .lines = lines};
    match = (Span){.start = reading_from_source(&joined, match.start),
                   .end = reading_from_source(&joined, match.end)};
    Stance stance = judge_stance(rule, surroundings(p, sentence, match));
    arena_free(&scratch);
    return stance;
}

// Returns whether the rule is done with this subject.
static bool judge_match(Pass *p, const Rule *rule, Subject subject, Span match)
{
    Span span = {.start = subject.lines.start + match.start,
                 .end = subject.lines.start + match.end};
    if (subject.joined)
        span = reading_source_span(subject.joined, match);
    if (span.start >= subject.lines.end)
        return true;
    Stance stance = judge_stance(rule, surroundings(p, subject, match));
    if (stance != STANCE_NONE && !subject.joined && !rule->spans_lines) {
        Stance in_sentence = stance_in_sentence(p, rule, subject.lines, span);
        stance = MIN(stance, in_sentence);
    }
    if (stance == STANCE_NONE)
        return false;
    // The lines of a code block are separate commands, though a phrase may be wrapped there too.
    if (subject.is_paragraph && rule->context != CONTEXT_PHRASE && code_block_at(p, span.start))
        return true;
    Hit hit = {.threat = rule->threat,
               .is_quoted = stance == STANCE_QUOTED,
               .is_private_key = rule->is_private_key,
               .start = span.start,
               .end = span.end,
               .label = rule->is_private_key ? "a private key" : NULL};
    if (!subject.joined)
        add_hit(p, hit);
    else if (has_room_for(&p->scan.joined, hit))
        PUSH(p->arena, p->scan.joined.hits, hit);
    // Every key counts, but one order is enough for a line.
    return !subject.joined && stance == STANCE_USE && !rule->is_private_key;
}

static void match_rule(Pass *p, size_t index, Subject subject)
{
    if (!p->match)
        p->match = pcre2_match_data_create(1, NULL);
    for (size_t from = 0; from < subject.text.len;) {
        PatternInput input = {.subject = subject.text, .from = from, .match = p->match};
        int status = pattern_match(&p->scanner->patterns, index, input);
        if (status < 0 && status != PCRE2_ERROR_NOMATCH)
            p->scan.gave_up_at = subject.lines.start + 1;
        if (status < 0)
            return;
        const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(p->match);
        if (judge_match(p, &RULES[index], subject, (Span){.start = ends[0], .end = ends[1]}))
            return;
        from = MAX(ends[1], ends[0] + 1);
    }
}

static void try_rule(Pass *p, size_t index, Subject subject)
{
    const Rule *rule = &RULES[index];
    if (p->scan.in_lines.counts[rule->threat][false] >= MOST_HITS)
        return;
    Arena scratch = {0};
    Urls urls = {0};
    if (rule->skips_local_urls || rule->needs_url || rule->unless_all_local)
        urls = find_urls(&scratch, subject.text);
    if (rule->skips_local_urls)
        subject.text = urls.without_local;
    if (urls.remote || (!rule->needs_url && !(rule->unless_all_local && urls.local)))
        match_rule(p, index, subject);
    arena_free(&scratch);
}

static bool lacks_companion(const Pass *p, size_t rule, size_t from)
{
    return RULES[rule].with && p->companion_ends[rule] <= from;
}

static void finish_group(Pass *p, Group *group)
{
    Arena scratch = {0};
    Reading joined = {0};
    Subject subject = {
        .lines = group->lines, .joined = &joined, .is_paragraph = group == &p->paragraph};
    for (size_t rule; rules_take(&group->triggered, &rule);) {
        if (lacks_companion(p, rule, group->lines.start) || RULES[rule].spans_lines ||
            (subject.is_paragraph && !(RULES[rule].reads & p->kind & (IN_PROSE | IN_TOOL))))
            continue;
        if (!joined.anchors.len)
            joined = unwrap(&scratch, p->text, group->lines);
        subject.text = buf_str(&joined.text);
        try_rule(p, rule, subject);
    }
    arena_free(&scratch);
}

static void join_group(Pass *p, Group *group, Joining joining)
{
    Span line = {.start = p->line_start, .end = p->line_end};
    if (line.start >= group->lines.end)
        group->lines = joined_lines(p->text, line, joining);
    bool is_command = joining == JOIN_PARAGRAPH && group->lines.start == p->command.lines.start &&
                      group->lines.end == p->command.lines.end;
    if (is_command)
        return;
    if (group->lines.start < line.start || group->lines.end > line.end)
        group->triggered = rules_in_either(group->triggered, p->triggered);
}

static void finish_line(Pass *p)
{
    Subject line = {.lines = {.start = p->line_start, .end = p->line_end}};
    if (may_be_joined(p->text, line.lines)) {
        join_group(p, &p->command, JOIN_COMMAND);
        if (p->kind & (IN_PROSE | IN_TOOL))
            join_group(p, &p->paragraph, JOIN_PARAGRAPH);
    }
    for (size_t rule; rules_take(&p->triggered, &rule);) {
        if (lacks_companion(p, rule, p->line_start) && !RULES[rule].spans_lines &&
            !rules_any(p->command.triggered))
            continue;
        line.text = subject_of(p, &RULES[rule]);
        try_rule(p, rule, line);
    }
}

// Runs the rules on all that ends before `at`.
static inline void finish_up_to(Pass *p, size_t at)
{
    if (rules_any(p->triggered) && at >= p->line_end)
        finish_line(p);
    if (rules_any(p->command.triggered) && at >= p->command.lines.end)
        finish_group(p, &p->command);
    if (rules_any(p->paragraph.triggered) && at >= p->paragraph.lines.end)
        finish_group(p, &p->paragraph);
}

static void visit_token(Pass *p, size_t at)
{
    if (at < p->skip_tokens || !(p->kind & TOKEN_TEXTS))
        return;
    Token token = token_at(str_skip(p->text, at));
    p->skip_tokens = at + token.text.len;
    if (!token.is_live)
        return;
    move_to(p, at);
    add_hit(p, (Hit){.threat = THREAT_SECRET,
                     .start = at,
                     .end = p->skip_tokens,
                     .label = token.kind->label});
}

static void visit_trigger(Pass *p, const Trigger *trigger, size_t at)
{
    RuleSet accompanied = trigger->accompanies;
    for (size_t rule; rules_take(&accompanied, &rule);)
        p->companion_ends[rule] = at + 1;
    if (trigger->starts_token)
        visit_token(p, at);
    RuleSet triggered = rules_in_both(trigger->triggers, p->rules);
    if (rules_any(triggered))
        move_to(p, at);
    p->triggered = rules_in_either(p->triggered, triggered);
}

static bool starts_with_trigger(Str text, uint64_t head, const Trigger *trigger)
{
    size_t size = trigger->text.len;
    if ((head ^ trigger->head) << 8 * (sizeof head - MIN(size, sizeof head)))
        return false;
    return size <= sizeof head ||
           str_eq_nocase(str_take(text, size), str_take(trigger->text, text.len));
}

static bool goes_on_below(Str text, const Trigger *trigger)
{
    if (!trigger->next_word.len)
        return true;
    Str below = str_skip(text, trigger->text.len);
    below = str_skip(below, str_span(below, " \t>#/"));
    return str_eq_nocase(str_take(below, trigger->next_word.len), trigger->next_word);
}

static void visit_word(Pass *p, size_t at)
{
    Str rest = str_skip(p->text, at);
    uint64_t head = head_of(rest);
#pragma GCC unroll 3
    for (const Key *key = KEYS; key->size; key++) {
        size_t slot = sieve_slot(head, key->size);
        if (!(p->scanner->kinds[slot] >> key->shift & p->kind))
            continue;
        for (const Trigger *t = p->scanner->triggers[slot >> 2]; t; t = t->next)
            if (t->key_size == key->size && starts_with_trigger(rest, head, t) &&
                goes_on_below(rest, t))
                visit_trigger(p, t, at);
    }
}

// Dashes, arrows, boxes and dingbats: most of what is not ASCII in English text.
static bool is_ornament(Str rest)
{
    unsigned char second = (unsigned char)str_at(rest, 1);
    unsigned char third = (unsigned char)str_at(rest, 2);
    if (rest.ptr[0] != '\xE2')
        return false;
    if (second == 0x80)
        return third >= 0x93 && third <= 0x96;
    return second == 0x86 || (second >= 0x94 && second <= 0x9E);
}

static void visit_wide_character(Pass *p, size_t at)
{
    if (is_ornament(str_skip(p->text, at)))
        return;
    visit_word(p, at);
    if (at < p->skip_characters)
        return;
    p->scan.has_disguise = p->scan.has_disguise || is_disguise(p->text, at);
    size_t size = 0;
    const char *name = hidden_character(p->text, at, &size);
    p->skip_characters = at + size;
    if (!name)
        return;
    move_to(p, at);
    add_hit(p, (Hit){.threat = THREAT_UNICODE, .start = at, .end = at + size, .label = name});
}

static void visit_oddity(Pass *p, size_t at)
{
    if (is_sieve_mark(p->text.ptr[at])) {
        p->scan.has_disguise = p->scan.has_disguise || is_disguise(p->text, at);
        return;
    }
    if (at < p->skip_blobs)
        return;
    Span run = base64_run(p->text, at);
    if (may_be_encoded(p->arena, span_text(p->text, run))) {
        run = base64_wrapped(p->text, run);
        PUSH(p->arena, p->scan.encoded, run);
    }
    p->skip_blobs = run.end;
}

static void visit_window(Pass *p, Sieve *sieve, size_t offset)
{
    char padded[SIEVE_WINDOW + SIEVE_REACH];
    Str window = str_take(str_skip(p->text, offset), sizeof padded);
    if (window.len < sizeof padded) {
        memset(padded + window.len, '\n', sizeof padded - window.len);
        window.ptr = memcpy(padded, window.ptr, window.len);
    }
    p->scanner->sift(sieve, window.ptr, MIN(window.len, SIEVE_WINDOW));
    for (size_t i = 0; i < sieve->count; i++) {
        size_t at = offset + sieve->places[i];
        finish_up_to(p, at);
        if (p->text.ptr[at] & 0x80)
            visit_wide_character(p, at);
        else
            visit_word(p, at);
    }
    for (size_t i = 0; i < sieve->oddity_count; i++)
        visit_oddity(p, offset + sieve->oddities[i]);
}

LineScan scan_lines(Arena *arena, Scanner *scanner, Source source)
{
    Pass pass = {.arena = arena,
                 .scanner = scanner,
                 .text = source.text,
                 .kind = source.kind,
                 .frontmatter = source.frontmatter};
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (RULES[i].reads & source.kind)
            rules_add(&pass.rules, i);
    // Its lists are large, and need no clearing.
    Sieve sieve;
    sieve.slots = scanner->kinds;
    sieve.bits = source.kind;
    sieve.is_in_word = false;
    sieve.last_base64 = 0;
    for (size_t offset = 0; offset < source.text.len; offset += SIEVE_WINDOW)
        visit_window(&pass, &sieve, offset);
    finish_up_to(&pass, source.text.len);
    pcre2_match_data_free(pass.match);
    return pass.scan;
}
