// BM25 over stemmed words and pairs of words. A name counts for more than a description, and so
// does a request's opening, where people say what they want. A sentence that sends the reader
// elsewhere ("for X, see other-skill", "not for X") is no claim on X: it is left out, and credited
// to the other skill.
#include "check/routing.h"

#include "base/utf8.h"
#include "check/words.h"
#include "model/rules/skills.h"
#include "resolve/bill.h"

#include <libstemmer.h>
#include <math.h>

#define SATURATION 1.6
#define LENGTH_BIAS 0.5
#define NAME_WEIGHT 0.4
#define PAIR_WEIGHT 0.6
#define LATE_WEIGHT 0.4 // What a word's weight falls to, far into a request
#define OPENING_WORDS 8.0

enum { LONGEST_TEXT = 16 * 1024, FIRST_CJK = 0x2E80 };

typedef struct {
    Route route;
    Map counts; // double, by term
    double length;
    Strs name_terms;
} Candidate;

struct Router {
    Arena *arena;
    VEC(Candidate *) candidates;
    Map by_name;          // Candidate, with and without a plugin's prefix
    Map frequencies;      // size_t, by term: the candidates that have it
    Map name_frequencies; // The same, for names alone
    Map stop_words;
    Map *stems;
    double mean_length;
};

typedef struct {
    Str term, written;
    size_t position;
    bool is_pair;
} Term;

typedef VEC(Term) Terms;

static Str stem_of(const Router *router, struct sb_stemmer *stemmer, Str word)
{
    Str *stem = OBTAIN(router->arena, router->stems, word, Str);
    if (stem->len)
        return *stem;
    *stem = word;
    if (!stemmer)
        return word;
    const sb_symbol *text = sb_stemmer_stem(stemmer, (const sb_symbol *)word.ptr, (int)word.len);
    size_t length = (size_t)sb_stemmer_length(stemmer);
    if (text && length)
        *stem = str_copy(router->arena, (Str){(const char *)text, length});
    return *stem;
}

// In lower case. Scripts without spaces give a word for each character, and so are matched by
// pairs.
static Str next_word(Arena *arena, Str *rest, bool *follows_break)
{
    Buf word = buf_new(arena);
    *follows_break = false;
    while (rest->len) {
        Rune rune = utf8_decode(*rest);
        bool is_inner = word.len && is_one_of(rune.code, "'") && is_alpha(str_at(*rest, 1));
        bool belongs = is_digit(rune.code) || rune_is_letter(rune.code) || is_inner;
        if (word.len && (!belongs || rune.code >= FIRST_CJK))
            break;
        *rest = str_skip(*rest, rune.size);
        *follows_break |= is_one_of(rune.code, ",.;:?!()");
        if (belongs)
            buf_rune(&word, rune_lower(rune.code));
        if (belongs && rune.code >= FIRST_CJK)
            break;
    }
    return buf_str(&word);
}

static Terms terms_of(const Router *router, struct sb_stemmer *stemmer, Str text)
{
    Terms terms = {0};
    Term previous = {0};
    size_t position = 0;
    bool follows_break;
    text = str_take(text, LONGEST_TEXT);
    for (Str word; (word = next_word(router->arena, &text, &follows_break)).len;) {
        if (follows_break)
            previous = (Term){0};
        // "A/B" keeps its "a".
        if (map_get(&router->stop_words, word) && !str_starts(text, "/"))
            continue;
        Term term = {
            .term = stem_of(router, stemmer, word), .written = word, .position = position++};
        PUSH(router->arena, terms, term);
        if (previous.term.len)
            PUSH(router->arena, terms,
                 (Term){.term = fmt(router->arena, "{} {}", previous.term, term.term),
                        .written = word,
                        .position = term.position,
                        .is_pair = true});
        previous = term;
    }
    return terms;
}

static void index_text(Router *router, struct sb_stemmer *stemmer, Candidate *candidate, Str text,
                       double weight)
{
    Terms terms = terms_of(router, stemmer, text);
    FOR_EACH (term, terms) {
        double *count = OBTAIN(router->arena, &candidate->counts, term.term, double);
        if (*count == 0)
            ++*OBTAIN(router->arena, &router->frequencies, term.term, size_t);
        *count += weight;
        if (!term.is_pair)
            candidate->length++;
    }
}

static void index_name(Router *router, struct sb_stemmer *stemmer, Candidate *candidate)
{
    Str name = candidate->route.name;
    size_t prefix = str_find_last(name, ':') + 1;
    index_text(router, stemmer, candidate, str_take(name, prefix), 0.5);
    index_text(router, stemmer, candidate, str_skip(name, prefix), 1);
    Terms terms = terms_of(router, stemmer, str_skip(name, prefix));
    FOR_EACH (term, terms) {
        if (term.is_pair || strs_have(candidate->name_terms, term.term))
            continue;
        PUSH(router->arena, candidate->name_terms, term.term);
        ++*OBTAIN(router->arena, &router->name_frequencies, term.term, size_t);
    }
}

static Str next_sentence(Str *rest)
{
    size_t end = 0;
    while (end < rest->len &&
           !(is_one_of(rest->ptr[end], ".;!?") && is_space(str_at(*rest, end + 1)) &&
             !str_ends(str_take(*rest, end), "e.g")))
        end++;
    Str sentence = str_take(*rest, end);
    *rest = str_skip(*rest, end + 1);
    return sentence;
}

// Where "see other-skill" or "use other-skill instead" starts. `other` is set if that is installed.
static size_t find_referral(const Router *router, const Candidate *own, Str sentence,
                            Candidate **other)
{
    Strs words = words_of(router->arena, sentence);
    for (size_t i = 0; i + 1 < words.len; i++) {
        if (!str_in(words.at[i], "see use prefer try"))
            continue;
        Str named = words.at[MIN(i + 1 + str_is(words.at[i + 1], "the"), words.len - 1)];
        *other = map_get(&router->by_name, named);
        bool is_last = named.ptr == LAST(words).ptr || str_in(LAST(words), "instead skill");
        bool is_conditional = i > 0 && str_in(words.at[0], "for if when to");
        bool looks_like_one =
            is_conditional && (str_is(words.at[i], "see") || (is_last && str_has(named, "-")));
        bool names_one =
            *other && (is_conditional || str_is(words.at[i], "see") || str_has(named, "-"));
        if (*other != own && (looks_like_one || names_one || str_is(LAST(words), "instead")))
            return i;
    }
    *other = NULL;
    return NOT_FOUND;
}

// The sentence up to where it says what the skill is not for.
static Str without_exclusion(Arena *arena, Str sentence)
{
    Str lower = str_lower(arena, sentence);
    size_t end = sentence.len;
    FOR_EACH_FIELD (cue,
                    S("not for |not use |n't use |never use |not trigger|n't trigger|not "
                      "intended|not meant|skip when|skip if|not when "),
                    '|')
        end = MIN(end, str_find(lower, cue));
    return str_take(sentence, end);
}

static void index_description(Router *router, struct sb_stemmer *stemmer, Candidate *candidate)
{
    for (Str rest = str_take(candidate->route.description, LONGEST_TEXT); rest.len;) {
        Str sentence = next_sentence(&rest);
        Str claim = without_exclusion(router->arena, sentence);
        Candidate *other = NULL;
        if (find_referral(router, candidate, claim, &other) == NOT_FOUND)
            index_text(router, stemmer, candidate, claim, 1);
        else if (other)
            index_text(router, stemmer, other, str_replace(router->arena, claim, " see ", S(", ")),
                       0.5);
    }
}

static bool is_listed(const Item *item)
{
    if (item->kind == ITEM_COMMAND)
        return !item->skill.source->typed_only;
    return item->kind == ITEM_SKILL || item->kind == ITEM_SERVER;
}

// By the first agent that offers it to the model, or else the first that lists it.
static Route route_to(const Asset *asset)
{
    Route route = {.asset = asset};
    FOR_EACH (item, asset->items) {
        if (!is_listed(item) || !item_is_effective(item))
            continue;
        bool is_offered = item_is_billed(item, true);
        if (!route.item || (is_offered && !route.is_offered)) {
            route.item = item;
            route.is_offered = is_offered;
        }
    }
    if (asset->tool) {
        route.name = asset->name;
        route.description = asset->description;
    } else if (route.item) {
        route.name = route.item->name;
        route.description = route.item->description;
    }
    return route;
}

static void add_candidate(Router *router, const Asset *asset)
{
    Route route = route_to(asset);
    // Identical copies are one choice.
    const Candidate *namesake = map_get(&router->by_name, route.name);
    if (!route.item || (namesake && !asset->tool && str_eq(namesake->route.name, route.name) &&
                        str_eq(namesake->route.description, route.description)))
        return;
    Candidate *candidate = NEW(router->arena, Candidate);
    candidate->route = route;
    PUSH(router->arena, router->candidates, candidate);
    *map_slot(router->arena, &router->by_name, route.name) = candidate;
    void **short_name = map_slot(router->arena, &router->by_name,
                                 str_skip(route.name, str_find_last(route.name, ':') + 1));
    if (!*short_name)
        *short_name = candidate;
}

Router *router_new(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Router *router = NEW(arena, Router);
    *router = (Router){.arena = arena, .stop_words = stop_words(arena), .stems = NEW(arena, Map)};
    FOR_EACH_FIELD (word,
                    S("i'm we're we've i've it's don't help please like get make just there here "
                      "mentions says"),
                    ' ')
        map_add(arena, &router->stop_words, word);
    FOR_EACH (asset, loadout->assets)
        add_candidate(router, asset);
    FOR_EACH (tool, loadout->tools)
        add_candidate(router, tool);
    struct sb_stemmer *stemmer = sb_stemmer_new("english", "UTF_8");
    FOR_EACH (candidate, router->candidates) {
        index_name(router, stemmer, candidate);
        index_description(router, stemmer, candidate);
    }
    sb_stemmer_delete(stemmer);
    FOR_EACH (candidate, router->candidates)
        router->mean_length += candidate->length / (double)router->candidates.len;
    return router;
}

typedef struct {
    Term term;
    double weight, name_weight;
} WeightedTerm;

typedef VEC(WeightedTerm) WeightedTerms;

static int by_weight(const void *a, const void *b)
{
    return ORDER(((const WeightedTerm *)b)->weight, ((const WeightedTerm *)a)->weight);
}

static double rarity(const Router *router, const size_t *frequency)
{
    if (!frequency)
        return 0;
    double with = (double)*frequency + 0.5;
    double without = (double)(router->candidates.len - *frequency) + 0.5;
    return log(1 + without / with);
}

static Terms request_terms(const Router *router, Str request)
{
    struct sb_stemmer *stemmer = sb_stemmer_new("english", "UTF_8");
    Terms terms = terms_of(router, stemmer, request);
    sb_stemmer_delete(stemmer);
    return terms;
}

Strs unmatched_words(const Router *router, Str request)
{
    Terms terms = request_terms(router, request);
    Strs words = {0};
    FOR_EACH (term, terms)
        if (!term.is_pair && !map_get(&router->frequencies, term.term))
            PUSH(router->arena, words, term.written);
    return strs_unique(router->arena, words);
}

static WeightedTerms weigh_request(const Router *router, Str request)
{
    Terms terms = request_terms(router, request);
    Map by_term = {0};
    FOR_EACH (term, terms) {
        const size_t *frequency = map_get(&router->frequencies, term.term);
        if (!frequency)
            continue;
        double earliness =
            LATE_WEIGHT + (1 - LATE_WEIGHT) * exp(-(double)term.position / OPENING_WORDS);
        double weight = rarity(router, frequency) * earliness;
        if (term.is_pair)
            weight *= PAIR_WEIGHT;
        double name_rarity = rarity(router, map_get(&router->name_frequencies, term.term));
        bool is_repeat = map_get(&by_term, term.term);
        WeightedTerm *weighted = OBTAIN(router->arena, &by_term, term.term, WeightedTerm);
        if (is_repeat)
            weighted->weight += weight / 2;
        else
            *weighted = (WeightedTerm){.term = term,
                                       .weight = weight,
                                       .name_weight = NAME_WEIGHT * earliness * name_rarity};
    }
    WeightedTerms weighted_terms = {0};
    FOR_EACH (entry, by_term.items)
        PUSH(router->arena, weighted_terms, *(const WeightedTerm *)entry.value);
    SORT(weighted_terms, by_weight);
    return weighted_terms;
}

static int by_score(const void *a, const void *b)
{
    const Route *first = a;
    const Route *second = b;
    if (first->score != second->score)
        return ORDER(second->score, first->score);
    return str_cmp(first->name, second->name);
}

Routes route_request(const Router *router, Str request)
{
    WeightedTerms weighted_terms = weigh_request(router, request);
    Routes routes = {0};
    double best = 0;
    FOR_EACH (candidate, router->candidates) {
        Route route = candidate->route;
        double damping =
            SATURATION *
            (1 - LENGTH_BIAS + LENGTH_BIAS * candidate->length / MAX(router->mean_length, 1));
        FOR_EACH (weighted, weighted_terms) {
            const double *count = map_get(&candidate->counts, weighted.term.term);
            if (!count)
                continue;
            route.score += weighted.weight * *count / (*count + damping);
            if (strs_have(candidate->name_terms, weighted.term.term))
                route.score += weighted.name_weight / sqrt((double)candidate->name_terms.len);
            if (!weighted.term.is_pair)
                PUSH(router->arena, route.words, weighted.term.written);
        }
        if (route.score > 0)
            PUSH(router->arena, routes, route);
        if (route.is_offered)
            best = MAX(best, route.score);
    }
    SORT(routes, by_score);
    for (size_t i = 0; i < routes.len; i++)
        routes.at[i].score = best > 0 ? MIN(routes.at[i].score / best, 1) : 1;
    return routes;
}

Routes all_routes(const Router *router, Routes matches)
{
    Routes all = {0};
    Map matched = {0};
    FOR_EACH (route, matches) {
        PUSH(router->arena, all, route);
        map_add(router->arena, &matched, route.name);
    }
    FOR_EACH (candidate, router->candidates)
        if (!map_get(&matched, candidate->route.name))
            PUSH(router->arena, all, candidate->route);
    return all;
}

Routes offered_routes(Arena *arena, Routes routes, size_t most)
{
    Routes offered = {0};
    FOR_EACH (route, routes)
        if (route.is_offered && offered.len < most)
            PUSH(arena, offered, route);
    return offered;
}

bool is_contested(Routes offered, double margin)
{
    return offered.len > 1 && offered.at[0].score - offered.at[1].score < margin;
}
