// Runs one rule on one subject, and records the matches that count.
#include "format/url.h"
#include "threat/pass.h"

void add_hit(Pass *p, Hit hit)
{
    size_t *latest = &p->latest_line[hit.threat][hit.is_quoted];
    bool repeats = *latest == p->line_end + 1 && (!hit.label || hit.label == p->latest_label) &&
                   hit.threat != THREAT_SECRET;
    if (repeats || !has_room_for(&p->scan.in_lines, hit))
        return;
    *latest = p->line_end + 1;
    p->latest_label = hit.label;
    if (!hit.is_quoted)
        p->latest_use[hit.threat] = hit.start + 1;
    PUSH(p->arena, p->scan.in_lines.hits, hit);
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

// Returns whether the rule is done with this subject.
static bool judge_match(Pass *p, const Rule *rule, Subject subject, Span match)
{
    Span span = {.start = subject.lines.start + match.start,
                 .end = subject.lines.start + match.end};
    if (subject.joined)
        span = reading_source_span(subject.joined, match);
    if (span.start >= subject.lines.end)
        return true;
    // Its own line has shown it already.
    if (subject.joined && p->latest_use[rule->threat] == span.start + 1)
        return false;
    Stance stance = stance_of_match(p, rule, subject, match);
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
    if (!outline_matches(pattern_outline(&p->scanner->patterns, index), &p->trigrams, subject.text))
        return;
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

void try_rule(Pass *p, size_t index, Subject subject)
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
