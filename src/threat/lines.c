// Visits the places that the sieve has picked, in order: words that may be the rules' triggers,
// characters outside ASCII, and what may be base64 or markup.
#include "threat/lines.h"

#include "secret/token.h"
#include "threat/encoded.h"
#include "threat/hidden_text.h"
#include "threat/pass.h"
#include "threat/unmask.h"

static void move_to(Pass *p, size_t at)
{
    if (at < p->line_end)
        return;
    p->line_start = str_find_last(str_take(p->text, at), '\n') + 1;
    Str rest = str_skip(p->text, at);
    p->line_end = at + str_cut(&rest, '\n').len;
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
    RuleSet accompanied = rules_in_both(trigger->accompanies, p->rules);
    for (size_t rule; rules_take(&accompanied, &rule);)
        p->companion_ends[rule] = at + 1;
    if (trigger->starts_token)
        visit_token(p, at);
    RuleSet triggered = rules_in_both(trigger->triggers, p->rules);
    if (!rules_any(triggered))
        return;
    move_to(p, at);
    p->triggered = rules_in_either(p->triggered, triggered);
}

// `keys` has a bit for each size of key that the word may have.
static inline void visit_word(Pass *p, size_t at, unsigned keys)
{
    Str rest = str_skip(p->text, at);
    uint64_t bytes = head_of(rest);
    const Scanner *scanner = p->scanner;
    for (; keys; keys &= keys - 1) {
        size_t slot = sieve_slot(bytes, KEY_SIZES[__builtin_ctz(keys)]);
        for (size_t next = scanner->chains[slot / SLOTS_PER_CHAIN]; next;) {
            const TriggerHead *head = &scanner->heads.at[next];
            next = head->next;
            if (bytes << head->unused_bits != head->bytes)
                continue;
            const Trigger *trigger = scanner->triggers.at[head->trigger];
            if (head->is_whole || trigger_goes_on(rest, head, trigger))
                visit_trigger(p, trigger, at);
        }
    }
}

// Dashes, arrows, boxes and dingbats: most of what is not ASCII in English text.
static bool is_ornament(Str rest)
{
    if (rest.ptr[0] != '\xE2')
        return false;
    unsigned char second = (unsigned char)str_at(rest, 1);
    unsigned char third = (unsigned char)str_at(rest, 2);
    if (second == 0x80)
        return third >= 0x93 && third <= 0x96;
    return second == 0x86 || (second >= 0x94 && second <= 0x9E);
}

static void visit_wide_character(Pass *p, size_t at)
{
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
        if (is_ornament(str_skip(p->text, at)))
            continue;
        finish_up_to(p, at);
        visit_word(p, at, sieve->keys[i]);
        if (p->text.ptr[at] & 0x80)
            visit_wide_character(p, at);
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
    sieve.slots = source.kind & (IN_TOOL | IN_COMMAND) ? scanner->all_slots : scanner->file_slots;
    sieve.is_in_word = false;
    sieve.last_base64 = 0;
    for (size_t offset = 0; offset < source.text.len; offset += SIEVE_WINDOW)
        visit_window(&pass, &sieve, offset);
    finish_up_to(&pass, source.text.len);
    pcre2_match_data_free(pass.match);
    return pass.scan;
}
