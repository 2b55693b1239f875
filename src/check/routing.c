// BM25 over stemmed words and pairs of words. A name counts for more than a description, and so
// does a request's opening, where people say what they want. A sentence that sends the reader
// elsewhere ("for X, see other-skill", "not for X") is no claim on X: it is left out, and credited
// to the other skill.
#include "check/routing.h"

#include "base/utf8.h"
#include "check/words.h"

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
    const sb_symbol *text =
        stem->len || !stemmer
            ? NULL
            : sb_stemmer_stem(stemmer, (const sb_symbol *)word.ptr, (int)word.len);
    if (text)
        *stem =
            str_copy(router->arena, (Str){(const char *)text, (size_t)sb_stemmer_length(stemmer)});
    return stem->len ? *stem : word;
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
        previous = follows_break ? (Term){0} : previous;
        // "A/B" keeps its "a".
        if (map_get(&router->stop_words, word) && !str_starts(text, "/"))
            continue;
        Term term = {stem_of(router, stemmer, word), word, position++};
        PUSH(router->arena, terms, term);
        if (previous.term.len)
            PUSH(router->arena, terms,
                 (Term){fmt(router->arena, "{} {}", previous.term, term.term), word, term.position,
                        true});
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
        *OBTAIN(router->arena, &router->frequencies, term.term, size_t) += *count == 0;
        *count += weight;
        candidate->length += term.is_pair ? 0 : 1;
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
        if (*other != own &&
            (looks_like_one || str_is(LAST(words), "instead") ||
             (*other && (is_conditional || str_is(words.at[i], "see") || str_has(named, "-")))))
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

static void add_candidate(Router *router, const Asset *asset)
{
    Route route = {asset};
    FOR_EACH (item, asset->items) {
        bool is_listed = item->kind == ITEM_SERVER || item->kind == ITEM_SKILL ||
                         (item->kind == ITEM_COMMAND && !item->source->typed_only);
        if (!is_listed || !item_is_effective(item))
            continue;
        bool is_offered = item->status.state != STATE_HIDDEN && !item->manual;
        if (!route.item || (is_offered && !route.is_offered))
            route = (Route){asset, item, asset->tool ? asset->name : item->name,
                            asset->tool ? asset->description : item->description, is_offered};
    }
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
    *short_name = *short_name ? *short_name : candidate;
}

Router *router_new(const Loadout *loadout)
{
    Arena *arena = loadout->context->arena;
    Router *router = NEW(arena, Router);
    *router = (Router){arena, .stop_words = stop_words(arena), .stems = NEW(arena, Map)};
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
} Wish;

typedef VEC(Wish) Wishes;

static int by_weight(const void *a, const void *b)
{
    return ORDER(((const Wish *)b)->weight, ((const Wish *)a)->weight);
}

static double rarity(const Router *router, const size_t *frequency)
{
    return frequency ? log(1 + ((double)(router->candidates.len - *frequency) + 0.5) /
                                   ((double)*frequency + 0.5))
                     : 0;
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

static Wishes wishes_of(const Router *router, Str request)
{
    Terms terms = request_terms(router, request);
    Map by_term = {0};
    FOR_EACH (term, terms) {
        const size_t *frequency = map_get(&router->frequencies, term.term);
        if (!frequency)
            continue;
        double earliness =
            LATE_WEIGHT + (1 - LATE_WEIGHT) * exp(-(double)term.position / OPENING_WORDS);
        double weight = rarity(router, frequency) * earliness * (term.is_pair ? PAIR_WEIGHT : 1);
        double name_rarity = rarity(router, map_get(&router->name_frequencies, term.term));
        bool is_repeat = map_get(&by_term, term.term);
        Wish *wish = OBTAIN(router->arena, &by_term, term.term, Wish);
        if (is_repeat)
            wish->weight += weight / 2;
        else
            *wish = (Wish){term, weight, NAME_WEIGHT * earliness * name_rarity};
    }
    Wishes wishes = {0};
    FOR_EACH (entry, by_term.items)
        PUSH(router->arena, wishes, *(const Wish *)entry.value);
    SORT(wishes, by_weight);
    return wishes;
}

static int by_score(const void *a, const void *b)
{
    const Route *first = a;
    const Route *second = b;
    int order = ORDER(second->score, first->score);
    return order ? order : str_cmp(first->name, second->name);
}

Routes route_request(const Router *router, Str request)
{
    Wishes wishes = wishes_of(router, request);
    Routes routes = {0};
    double best = 0;
    FOR_EACH (candidate, router->candidates) {
        Route route = candidate->route;
        double damping =
            SATURATION *
            (1 - LENGTH_BIAS + LENGTH_BIAS * candidate->length / MAX(router->mean_length, 1));
        FOR_EACH (wish, wishes) {
            const double *count = map_get(&candidate->counts, wish.term.term);
            route.score += count ? wish.weight * *count / (*count + damping) : 0;
            if (count && strs_have(candidate->name_terms, wish.term.term))
                route.score += wish.name_weight / sqrt((double)candidate->name_terms.len);
            if (count && !wish.term.is_pair)
                PUSH(router->arena, route.words, wish.term.written);
        }
        if (route.score > 0)
            PUSH(router->arena, routes, route);
        best = route.is_offered ? MAX(best, route.score) : best;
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
