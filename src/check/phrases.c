// Skills whose descriptions quote the same trigger phrase. A phrase is the text between two
// straight quotes, less a comma or a full stop that was tucked inside them. For each agent the
// phrases are indexed, and those that have the same holders make one finding.
#include "check/phrases.h"

#include "base/utf8.h"
#include "check/checker.h"
#include "resolve/bill.h"

#include <utf8proc.h>

enum { MOST_QUOTED = 5, LONGEST_RUNE = 4 };

static bool has_letter_or_number(Str text)
{
    for (Rune rune; utf8_next(&text, &rune);)
        if (is_one_of(utf8proc_category_string(rune.code)[0], "LN"))
            return true;
    return false;
}

// A ' between two letters.
static bool is_apostrophe(Str text, size_t at)
{
    if (text.ptr[at] != '\'' || at == 0 || at + 1 == text.len)
        return false;
    size_t before = at - 1;
    while (before && at - before < LONGEST_RUNE && (text.ptr[before] & 0xC0) == 0x80)
        before--;
    return rune_is_letter(utf8_decode(str_skip(text, before)).code) &&
           rune_is_letter(utf8_decode(str_skip(text, at + 1)).code);
}

static void add_quotations(Arena *arena, Str text, char quote, Map *phrases)
{
    size_t open = NOT_FOUND;
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] != quote || is_apostrophe(text, at))
            continue;
        if (open == NOT_FOUND) {
            open = at;
            continue;
        }
        Str written = str_skip(str_take(text, at), open + 1);
        Str phrase = written;
        if (!str_eat_end(&phrase, ","))
            str_eat_end(&phrase, ".");
        if (has_letter_or_number(phrase))
            *OBTAIN(arena, phrases, phrase, Str) = written;
        open = NOT_FOUND;
    }
}

// Each as it is written, by the phrase. Agents mostly list the same descriptions, so each is read
// once and kept in `cache`.
static const Map *phrases_in(Arena *arena, Map *cache, Str description)
{
    Map *phrases = map_get(cache, description);
    if (phrases)
        return phrases;
    phrases = OBTAIN(arena, cache, description, Map);
    add_quotations(arena, description, '"', phrases);
    add_quotations(arena, description, '\'', phrases);
    return phrases;
}

// Such a skill quotes other skills' phrases by design.
static bool is_router(const Asset *skill)
{
    const Value *value = value_get(skill->document.fields, "router");
    return value && str_in(value->text, "true True TRUE yes Yes YES on On ON");
}

// Copies of one skill are for the duplicate checks to report. Those do not run on a catalogue, so
// there a description under two names counts twice.
static Items distinct_holders(Checker *c, Items holders)
{
    Items distinct = {0};
    Map names = {0};
    Map descriptions = {0};
    FOR_EACH (item, holders) {
        bool has_new_name = map_add(c->arena, &names, item->name);
        bool has_new_description = map_add(c->arena, &descriptions, item->description);
        if (has_new_name && (has_new_description || c->loadout->is_catalog))
            PUSH(c->arena, distinct, item);
    }
    return distinct;
}

static void find_shared_phrases(Checker *c, const Agent *agent, Map *cache, Map *by_holders)
{
    Map by_phrase = {0};
    FOR_EACH (item, agent->skills) {
        if (!item_is_billed(item, true) || !str_any(item->description, "\"'") ||
            is_router(item->asset))
            continue;
        const Map *phrases = phrases_in(c->arena, cache, item->description);
        FOR_EACH (phrase, phrases->items)
            GROUP(c->arena, &by_phrase, phrase.key, Items, item);
    }
    FOR_EACH (entry, by_phrase.items) {
        Items holders = *(const Items *)entry.value;
        if (holders.len > 1)
            holders = distinct_holders(c, holders);
        if (holders.len < 2)
            continue;
        Strs paths = {0};
        FOR_EACH (holder, holders)
            PUSH(c->arena, paths, holder->asset->path);
        Str key = strs_join(c->arena, strs_sorted(c->arena, paths), "\n");
        SharedPhrases *shared = OBTAIN(c->arena, by_holders, key, SharedPhrases);
        shared->holders = holders;
        PUSH(c->arena, shared->phrases, entry.key);
        agent_set_add(&shared->agents, agent);
    }
}

// Release 0.1.0 compared phrases with their punctuation, and its acks hold those that were alike
// so.
static Strs written_alike(Checker *c, Map *cache, const SharedPhrases *shared)
{
    Strs alike = {0};
    FOR_EACH (phrase, shared->phrases) {
        Strs forms = {0};
        FOR_EACH (holder, shared->holders) {
            const Str *written = map_get(phrases_in(c->arena, cache, holder->description), phrase);
            PUSH(c->arena, forms, written ? *written : phrase);
        }
        forms = strs_unique(c->arena, forms);
        if (forms.len == 1)
            PUSH(c->arena, alike, forms.at[0]);
    }
    return strs_sorted(c->arena, alike);
}

static void report_shared_phrases(Checker *c, Map *cache, SharedPhrases *shared)
{
    Finding *f = finding_new(c, S(""));
    FOR_EACH (holder, shared->holders) {
        finding_add_asset(c, f, holder->asset);
        finding_cite(c, f, holder->asset->path, asset_key_line(holder->asset, "description"),
                     S(""));
    }
    shared->phrases = strs_unique(c->arena, shared->phrases);
    Strs quoted = {0};
    FOR_EACH (phrase, shared->phrases)
        PUSH(c->arena, quoted, fmt(c->arena, "\"{}\"", phrase));
    f->message = fmt(c->arena, "{} each claim the phrase{} {}", checker_skill_names(c, f->skills),
                     quoted.len > 1 ? "s" : "", strs_sentence(c->arena, quoted, MOST_QUOTED));
    f->agents = shared->agents;
    f->detail = shared;
    finding_add_advice(c, f,
                       "Keep each phrase in one description only, or add 'router: true' to a skill "
                       "that only routes to the others");
    Str names = strs_join(c->arena, strs_sorted(c->arena, f->names), "\n");
    fingerprint_texts(c, f, shared->phrases, names);
    fingerprint_texts(c, f, written_alike(c, cache, shared), names);
}

static void shared_trigger_phrase(Checker *c)
{
    Map cache = {0};
    Map by_holders = {0};
    FOR_EACH (agent, c->loadout->agents)
        find_shared_phrases(c, agent, &cache, &by_holders);
    FOR_EACH (entry, by_holders.items)
        report_shared_phrases(c, &cache, entry.value);
}

const Check PHRASE_CHECKS[] = {
    {.id = "shared-trigger-phrase",
     .severity = SEVERITY_WARNING,
     .summary = "Skills quote the same trigger phrase",
     .cause =
         "The descriptions of skills that one agent is offered hold the same text in quotation "
         "marks, so that request could go to either. A skill with 'router: true' is exempt.",
     .cure = "Keep each phrase in one description.",
     .run = shared_trigger_phrase,
     .scan_only = true},
    {0},
};
