// The sieve finds the words that may be the rules' triggers. Only a line with a trigger, and with a
// companion word if the rule names any, gets that rule's pattern, once. The prefixes of the table
// of tokens are triggers too, and need no pattern.
#include "threat/scanner.h"

#include "base/buf.h"
#include "format/markdown.h"
#include "format/url.h"
#include "secret/token.h"
#include "threat/hidden_text.h"
#include "threat/patterns.h"
#include "threat/sieve.h"

enum { MOST_HITS = 500, LONGEST_QUOTE = 2000, MOST_JOINED_LINES = 8, LIST_REACH = 2000 };

// The kinds of text in which tokens are looked for.
enum { TOKEN_TEXTS = IN_PROSE | IN_SCRIPT };

typedef uint64_t RuleSet;

typedef struct Trigger Trigger;
struct Trigger {
    uint64_t head; // Its first eight bytes
    Str text;
    RuleSet triggers, accompanies;
    bool starts_token;
    Trigger *next;
};

struct Scanner {
    uint16_t kinds[1 << SIEVE_BITS];         // The TextKinds that have a trigger in each slot
    Trigger *triggers[1 << SIEVE_BITS >> 2]; // By the slot's high bits
    Patterns patterns;
    Sifter *sift;
};

static inline uint64_t head_of(Str text)
{
    char padded[sizeof(uint64_t)] = {0};
    const char *start = text.len < sizeof padded ? memcpy(padded, text.ptr, text.len) : text.ptr;
    return word_lowered(word_at(start, sizeof padded));
}

static Trigger *obtain_trigger(Arena *arena, Scanner *scanner, Str text, unsigned kinds)
{
    size_t slot = sieve_slot(head_of(text), 3);
    scanner->kinds[slot] |=
        (uint16_t)(kinds << STARTS_ANY | (text.len == 3 ? kinds << IS_SHORT : 0));
    if (text.len > 3)
        scanner->kinds[sieve_slot(head_of(text), 4)] |= (uint16_t)(kinds << STARTS_LONG);
    Trigger **link = &scanner->triggers[slot >> 2];
    while (*link && !str_eq((*link)->text, text))
        link = &(*link)->next;
    if (!*link) {
        *link = NEW(arena, Trigger);
        **link = (Trigger){.head = head_of(text), .text = text};
    }
    return *link;
}

Scanner *scanner_new(Arena *arena)
{
    Scanner *scanner = NEW(arena, Scanner);
    scanner->sift = sifters()[0];
    for (size_t i = 0; i < RULE_COUNT; i++) {
        FOR_EACH_FIELD (text, str(RULES[i].triggers), '|')
            obtain_trigger(arena, scanner, text, RULES[i].reads)->triggers |= (RuleSet)1 << i;
        FOR_EACH_FIELD (text, str(RULES[i].with), '|')
            obtain_trigger(arena, scanner, text, RULES[i].reads)->accompanies |= (RuleSet)1 << i;
    }
    FOR_ROWS (kind, TOKEN_KINDS, prefix)
        obtain_trigger(arena, scanner, str(kind->prefix), TOKEN_TEXTS)->starts_token = true;
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    patterns_free(&scanner->patterns);
}

typedef struct {
    Arena *arena;
    Scanner *scanner;
    Str text;
    TextKind kind;
    size_t frontmatter;
    pcre2_match_data *match;
    size_t line_start, line_end;      // Of the latest place of interest
    size_t counted, line_number;      // Line ends before `counted`, plus one
    RuleSet rules, triggered;         // Those for this kind of text, and those to run on this line
    size_t companion_ends[MAX_RULES]; // Of each rule's latest `with` word
    size_t skip_characters, skip_blobs, skip_tokens; // Offsets up to which those have been judged
    size_t hit_counts[THREAT_COUNT][2];
    size_t latest_line[THREAT_COUNT][2];
    const char *latest_label;
    Arena markdown; // Holds `parts`
    MarkdownParts parts;
    size_t next_part; // The first that does not lie above the current line
    bool is_parsed;
    Scan scan;
} Pass;

static void move_to(Pass *p, size_t at)
{
    if (at < p->line_end)
        return;
    p->line_start = str_find_last(str_take(p->text, at), '\n') + 1;
    Str rest = str_skip(p->text, at);
    p->line_end = at + str_cut(&rest, '\n').len;
}

static size_t line_number(Pass *p)
{
    p->line_number += str_count(str_skip(str_take(p->text, p->line_start), p->counted), '\n');
    p->counted = p->line_start;
    return p->line_number;
}

// Quoted hits are capped apart, so that a flood of them cannot crowd out a real one.
static void add_hit(Pass *p, Hit hit)
{
    hit.line = line_number(p);
    size_t *latest = &p->latest_line[hit.threat][hit.is_quoted];
    bool repeats = *latest == hit.line && (!hit.label || hit.label == p->latest_label) &&
                   hit.threat != THREAT_SECRET;
    if (repeats || p->hit_counts[hit.threat][hit.is_quoted]++ >= MOST_HITS)
        return;
    *latest = hit.line;
    p->latest_label = hit.label;
    size_t from = hit.start - MIN(hit.start - p->line_start, LONGEST_QUOTE / 2);
    size_t to = MIN(MAX(p->line_end, hit.end), from + LONGEST_QUOTE);
    hit.text = str_copy(p->arena, str_skip(str_take(p->text, to), from));
    hit.start -= from;
    hit.end = MIN(hit.end, to) - from;
    PUSH(p->arena, p->scan.hits, hit);
}

static bool is_list_item(Str line)
{
    line = str_skip(line, str_span(line, " \t"));
    return !line.len || is_one_of(line.ptr[0], "-*+|\"`" DIGITS);
}

// Whether the line is the first inside a fenced block. The text is parsed only if a match stands
// below what may be a fence, and at most once.
static bool opens_code_block(Pass *p, Str line_above)
{
    if (!(p->kind & IN_PROSE) || (!str_has(line_above, "```") && !str_has(line_above, "~~~")))
        return false;
    if (!p->is_parsed)
        p->parts = markdown_parse(&p->markdown, str_skip(p->text, p->frontmatter));
    p->is_parsed = true;
    size_t fence = (size_t)(line_above.ptr - p->text.ptr);
    for (; p->next_part < p->parts.len; p->next_part++) {
        MarkdownPart part = p->parts.at[p->next_part];
        size_t start = p->frontmatter + part.span.start;
        if (start > fence)
            return false;
        if (start == fence && part.kind == MARKDOWN_FENCED_CODE)
            return true;
    }
    return false;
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
static Str introduction(Pass *p)
{
    Str above = str_take(p->text, p->line_start);
    above = str_skip(above, above.len - MIN(above.len, LIST_REACH));
    Str above_fence = above;
    if (opens_code_block(p, pop_line(&above_fence)))
        above = above_fence;
    else if (!is_list_item(str_skip(str_take(p->text, p->line_end), p->line_start)))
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

static void match_rule(Pass *p, size_t index, Str subject)
{
    const Rule *rule = &RULES[index];
    if (!p->match)
        p->match = pcre2_match_data_create(1, NULL);
    for (size_t from = 0; from < subject.len;) {
        int status =
            pattern_match(&p->scanner->patterns, index,
                          (PatternInput){.subject = subject, .from = from, .match = p->match});
        if (status < 0 && status != PCRE2_ERROR_NOMATCH)
            p->scan.gave_up_at = line_number(p);
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(p->match);
        if (status < 0 || p->line_start + span[0] >= p->line_end)
            return;
        Surroundings around = {.previous_line = introduction(p),
                               .before = str_take(subject, span[0]),
                               .after = str_skip(subject, span[1]),
                               .match = str_skip(str_take(subject, span[1]), span[0]),
                               .above = str_take(p->text, p->line_start),
                               .below = str_skip(p->text, p->line_start + subject.len),
                               .kind = p->kind,
                               .in_frontmatter = p->line_start < p->frontmatter};
        Stance stance = judge_stance(rule, around);
        if (stance != STANCE_NONE)
            add_hit(p, (Hit){.threat = rule->threat,
                             .is_quoted = stance == STANCE_QUOTED,
                             .is_private_key = rule->is_private_key,
                             .start = p->line_start + span[0],
                             .end = p->line_start + span[1],
                             .label = rule->is_private_key ? "a private key" : NULL});
        // Every key counts, but one order is enough for a line.
        if (stance == STANCE_USE && !rule->is_private_key)
            return;
        from = MAX(span[1], span[0] + 1);
    }
}

static void try_rule(Pass *p, size_t index)
{
    const Rule *rule = &RULES[index];
    Arena scratch = {0};
    Str subject = subject_of(p, rule);
    if (rule->with && p->companion_ends[index] <= p->line_start &&
        subject.len == p->line_end - p->line_start)
        return;
    bool reads_urls = rule->skips_local_urls || rule->needs_url || rule->unless_all_local;
    Urls urls = {0};
    if (reads_urls)
        urls = find_urls(&scratch, subject);
    if (rule->skips_local_urls)
        subject = urls.without_local;
    if (urls.remote || (!rule->needs_url && !(rule->unless_all_local && urls.local)))
        match_rule(p, index, subject);
    arena_free(&scratch);
}

static void finish_line(Pass *p)
{
    for (; p->triggered; p->triggered &= p->triggered - 1)
        try_rule(p, (size_t)__builtin_ctzll(p->triggered));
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

static void visit_word(Pass *p, size_t at)
{
    Str rest = str_skip(p->text, at);
    uint64_t head = head_of(rest);
    for (const Trigger *t = p->scanner->triggers[sieve_slot(head, 3) >> 2]; t; t = t->next) {
        if ((head ^ t->head) << 8 * (sizeof head - MIN(t->text.len, sizeof head)) ||
            (t->text.len > sizeof head && !str_eq_nocase(str_take(rest, t->text.len), t->text)))
            continue;
        for (RuleSet rules = t->accompanies; rules; rules &= rules - 1)
            p->companion_ends[__builtin_ctzll(rules)] = at + 1;
        if (t->starts_token)
            visit_token(p, at);
        if (t->triggers & p->rules)
            move_to(p, at);
        p->triggered |= t->triggers & p->rules;
    }
}

static void visit_wide_character(Pass *p, size_t at)
{
    if (at < p->skip_characters)
        return;
    size_t size = 0;
    const char *name = hidden_character(p->text, at, &size);
    p->skip_characters = at + size;
    if (!name)
        return;
    move_to(p, at);
    add_hit(p, (Hit){.threat = THREAT_UNICODE, .start = at, .end = at + size, .label = name});
}

static void visit_base64_block(Pass *p, size_t at)
{
    size_t start = 0;
    if (at < p->skip_blobs)
        return;
    base64_run(p->text, at, &start, &p->skip_blobs);
    if (!is_encoded_blob(p->text, start, p->skip_blobs))
        return;
    move_to(p, at);
    add_hit(p, (Hit){.threat = THREAT_BLOB, .start = start, .end = p->skip_blobs});
}

static void visit_window(Pass *p, Sieve *sieve, size_t offset)
{
    char padded[SIEVE_WINDOW + SIEVE_REACH];
    Str window = str_take(str_skip(p->text, offset), sizeof padded);
    if (window.len < sizeof padded) {
        memset(padded + window.len, 0, sizeof padded - window.len);
        window.ptr = memcpy(padded, window.ptr, window.len);
    }
    p->scanner->sift(sieve, window.ptr, MIN(window.len, SIEVE_WINDOW));
    for (size_t i = 0; i < sieve->count; i++) {
        size_t at = offset + (sieve->places[i] & ~(unsigned)IS_BASE64_RUN);
        if (at >= p->line_end)
            finish_line(p);
        // Any run long enough to be a blob covers one of the sieve's.
        if (sieve->places[i] & IS_BASE64_RUN)
            visit_base64_block(p, at);
        else if (p->text.ptr[at] & 0x80)
            visit_wide_character(p, at);
        else
            visit_word(p, at);
    }
}

Scan scan_text(Arena *arena, Scanner *scanner, Str text, TextKind kind, size_t frontmatter)
{
    Pass pass = {.arena = arena,
                 .scanner = scanner,
                 .text = text,
                 .kind = kind,
                 .frontmatter = frontmatter,
                 .line_number = 1};
    for (size_t i = 0; i < RULE_COUNT; i++)
        pass.rules |= (RuleSet)((RULES[i].reads & kind) != 0) << i;
    Sieve sieve = {.slots = scanner->kinds, .bits = kind};
    for (size_t offset = 0; offset < text.len; offset += SIEVE_WINDOW)
        visit_window(&pass, &sieve, offset);
    finish_line(&pass);
    pcre2_match_data_free(pass.match);
    arena_free(&pass.markdown);
    return pass.scan;
}
