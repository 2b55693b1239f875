// Different skills whose descriptions say the same thing. Each description becomes a vector that
// counts its pairs of neighbouring words, and two overlap when their cosine reaches the threshold.
// An index from word pair to skills gives the dot products, so skills that share nothing are never
// compared.
#include "base/memo.h"
#include "base/parallel.h"
#include "base/utf8.h"
#include "check/clusters.h"
#include "check/repeats.h"
#include "check/similarity.h"
#include "check/words.h"

enum { LONGEST_PHRASE = 6, MOST_PHRASES = 3, WORDS_COMPARED = 400 };

typedef struct {
    size_t a, b;
} Pair;

typedef VEC(Pair) Pairs;

static int by_first_then_second(const void *left, const void *right)
{
    const Pair *x = left;
    const Pair *y = right;
    if (x->a != y->a)
        return ORDER(x->a, y->a);
    return ORDER(x->b, y->b);
}

static void pair_with_first(Arena *arena, Map *firsts, Str key, size_t index, Pairs *pairs)
{
    size_t *first = OBTAIN(arena, firsts, key, size_t);
    if (*first)
        PUSH(arena, *pairs, (Pair){*first - 1, index});
    else
        *first = index + 1;
}

// Copies of one skill are other checks' business, so one of them stands for all. Which one is part
// of the fingerprint: pairs are taken in discovery order, and the later skill's group absorbs.
static Skills without_copies(Checker *c, Skills skills)
{
    Pairs pairs = {0};
    Map names = {0};
    Map hashes = {0};
    FOR_EACH (skill, skills) {
        pair_with_first(c->arena, &names, skill->tool ? skill->path : skill->name, skill_index,
                        &pairs);
        pair_with_first(c->arena, &hashes, skill->content_hash, skill_index, &pairs);
    }
    Resemblances resemblances = find_resemblances(c);
    FOR_EACH (alike, resemblances) {
        const size_t *first = map_get(&hashes, alike.hashes.at[0]);
        FOR_EACH (hash, alike.hashes) {
            const size_t *other = map_get(&hashes, hash);
            if (first && other)
                PUSH(c->arena, pairs, (Pair){MIN(*first, *other) - 1, MAX(*first, *other) - 1});
        }
    }
    SORT(pairs, by_first_then_second);
    Clusters groups = clusters_new(c->arena, skills.len);
    FOR_EACH (pair, pairs)
        cluster_join(groups, pair.a, pair.b);
    Skills representatives = {0};
    FOR_EACH (skill, skills)
        if (cluster_of(groups, skill_index) == skill_index)
            PUSH(c->arena, representatives, skill);
    return representatives;
}

typedef struct {
    size_t skill, count;
} Posting;

typedef VEC(Posting) Postings;

typedef struct {
    uint64_t hash; // Of two neighbouring content words
    size_t count;
} Term;

typedef struct {
    VEC(Term) terms;
    uint64_t hash; // Of all its content words, in order
} Vector;

typedef struct {
    Arena *arena;
    const Overlay *overlay;
    double threshold;
    Map stop_words;
    Skills skills;
    Vector *vectors;
    Repeats repeats;
    Map postings;             // By term, for those that may repeat
    Map same_words;           // The first skill with each sequence of content words, plus one
    size_t *norms, *products; // Squared length of each vector; dot product with the current one
    size_t *touched;          // The skills whose product is not zero
    Clusters clusters;
} Index;

static void make_vector(Arena *arena, void *shared, size_t skill)
{
    const Index *index = shared;
    const Asset *asset = index->skills.at[skill];
    Vector *vector = &index->vectors[skill];
    Memo memo =
        MEMO(asset->tool ? ON_DISK : index->overlay, asset->path, "word pairs", arena, vector);
    if (memo_recall(memo))
        return;
    Arena scratch = {0};
    Strs words = words_not_in(&scratch, words_of(&scratch, asset->description), &index->stop_words);
    uint64_t *hashes = NEW_ARRAY(&scratch, uint64_t, words.len);
    Map places = {0};
    // A lone word stands for a pair.
    size_t first = words.len > 1 ? 1 : 0;
    for (size_t i = first; i < words.len; i++) {
        uint64_t previous = i ? hash_bytes(words.at[i - 1], 0) : 0;
        hashes[i] = hash_bytes(words.at[i], previous);
        vector->hash = hash_mix(vector->hash + hashes[i]);
        size_t *place = OBTAIN(&scratch, &places, hash_as_key(&hashes[i]), size_t);
        if (!*place) {
            PUSH(memo.arena, vector->terms, (Term){.hash = hashes[i]});
            *place = vector->terms.len;
        }
        vector->terms.at[*place - 1].count++;
    }
    memo_keep(memo);
    arena_free(&scratch);
}

static void find_repeats(Index *index)
{
    size_t total = 0;
    for (size_t i = 0; i < index->skills.len; i++)
        total += index->vectors[i].terms.len;
    index->repeats = repeats_new(index->arena, total);
    for (size_t i = 0; i < index->skills.len; i++)
        FOR_EACH (term, index->vectors[i].terms)
            repeats_add(index->repeats, term.hash);
}

static void link_to_earlier(Index *index, size_t skill)
{
    size_t touched = 0;
    const Vector *vector = &index->vectors[skill];
    for (const Term *term = vector->terms.at; term < vector->terms.at + vector->terms.len; term++) {
        index->norms[skill] += term->count * term->count;
        if (!may_repeat(index->repeats, term->hash))
            continue;
        Postings *postings =
            OBTAIN(index->arena, &index->postings, hash_as_key(&term->hash), Postings);
        FOR_EACH (other, *postings) {
            if (!index->products[other.skill])
                index->touched[touched++] = other.skill;
            index->products[other.skill] += term->count * other.count;
        }
        PUSH(index->arena, *postings, (Posting){.skill = skill, .count = term->count});
    }
    for (size_t i = 0; i < touched; i++) {
        size_t other = index->touched[i];
        double product = (double)index->products[other];
        if (product * product >= index->threshold * index->threshold * (double)index->norms[skill] *
                                         (double)index->norms[other] -
                                     1e-9)
            cluster_join(index->clusters, skill, other);
        index->products[other] = 0;
    }
}

static void add_description(Index *index, size_t skill)
{
    if (!index->vectors[skill].terms.len)
        return;
    size_t *twin =
        OBTAIN(index->arena, &index->same_words, hash_as_key(&index->vectors[skill].hash), size_t);
    if (*twin) {
        cluster_join(index->clusters, skill, *twin - 1);
        return;
    }
    *twin = skill + 1;
    link_to_earlier(index, skill);
}

static bool all_contain(Strs texts, Str phrase)
{
    FOR_EACH (text, texts)
        if (str_find(text, phrase) == NOT_FOUND)
            return false;
    return true;
}

static Strs first_words(Arena *arena, Str text)
{
    Strs words = words_of(arena, text);
    words.len = MIN(words.len, WORDS_COMPARED);
    return words;
}

// Longest first, and never two that share a word position.
static Strs shared_phrases(Checker *c, const Index *index, Skills members)
{
    Strs texts = {0};
    FOR_EACH (skill, members)
        PUSH(c->arena, texts,
             fmt(c->arena, " {} ",
                 strs_join(c->arena, first_words(c->arena, skill->description), " ")));
    Strs words = first_words(c->arena, members.at[0]->description);
    bool *used = NEW_ARRAY(c->arena, bool, words.len);
    Strs phrases = {0};
    for (size_t length = LONGEST_PHRASE; length > 0; length--) {
        for (size_t start = 0; start + length <= words.len && phrases.len < MOST_PHRASES; start++) {
            Strs run = {words.at + start, length, length};
            Str phrase = strs_join(c->arena, run, " ");
            if (memchr(used + start, true, length) ||
                !words_not_in(c->arena, run, &index->stop_words).len ||
                !all_contain(texts, fmt(c->arena, " {} ", phrase)))
                continue;
            memset(used + start, true, length);
            PUSH(c->arena, phrases, fmt(c->arena, "\"{}\"", phrase));
        }
    }
    return phrases;
}

static int by_name(const void *a, const void *b)
{
    return str_cmp((*(const Asset *const *)a)->name, (*(const Asset *const *)b)->name);
}

static bool are_tools_of_one_server(Skills members)
{
    FOR_EACH (member, members)
        if (!member->tool ||
            member->items.at[0]->server->snapshot != members.at[0]->items.at[0]->server->snapshot)
            return false;
    return true;
}

static void report_cluster(Checker *c, const Index *index, Skills members)
{
    SORT(members, by_name);
    Strs phrases = shared_phrases(c, index, members);
    Finding *f = finding_report(c, "{} compete for the same requests{}{}",
                                checker_skill_names(c, members), phrases.len ? "; all say " : "",
                                strs_sentence(c->arena, phrases, MOST_PHRASES));
    Strs texts = {0};
    FOR_EACH (skill, members) {
        finding_add_skill(c, f, skill);
        Evidence place = asset_place(skill, "description");
        Str text = utf8_one_line(c->arena, skill->description);
        if (skill->tool)
            text =
                fmt(c->arena, "the tool {} of {}: {}", skill->name, skill->items.at[0]->name, text);
        finding_cite(c, f, place.file, place.line, text);
        PUSH(c->arena, texts, name_and_description(c->arena, skill));
    }
    // Nobody but its author can reword a server's tools, and they were written to be used together.
    if (are_tools_of_one_server(members) && !c->loadout->is_authored) {
        f->severity = SEVERITY_NOTE;
        finding_add_advice(c, f, "Turn off any of these tools that you do not need");
    } else {
        finding_add_advice(c, f, "Give each description a condition that the others lack");
    }
    f->widening = WIDEN_ONE_PER_NAME;
    fingerprint_texts(c, f, texts, S(""));
}

static void description_overlap(Checker *c)
{
    Skills skills = {0};
    FOR_EACH (skill, c->active)
        if (is_routed_by_description(skill))
            PUSH(c->arena, skills, skill);
    FOR_EACH (tool, c->loadout->tools)
        PUSH(c->arena, skills, tool);
    skills = without_copies(c, skills);
    Index index = {
        .arena = c->arena,
        .overlay = c->loadout->context->overlay,
        .threshold = c->settings->description_overlap,
        .stop_words = stop_words(c->arena),
        .skills = skills,
        .vectors = NEW_ARRAY(c->arena, Vector, skills.len),
        .norms = NEW_ARRAY(c->arena, size_t, skills.len),
        .products = NEW_ARRAY(c->arena, size_t, skills.len),
        .touched = NEW_ARRAY(c->arena, size_t, skills.len),
        .clusters = clusters_new(c->arena, skills.len),
    };
    parallel_for(c->loadout->context, NULL, skills.len, make_vector, &index);
    find_repeats(&index);
    for (size_t i = 0; i < skills.len; i++)
        add_description(&index, i);
    Skills *members = NEW_ARRAY(c->arena, Skills, skills.len);
    FOR_EACH (skill, skills) {
        Skills *cluster = &members[cluster_of(index.clusters, skill_index)];
        PUSH(c->arena, *cluster, skill);
    }
    for (size_t i = 0; i < skills.len; i++)
        if (members[i].len > 1)
            report_cluster(c, &index, members[i]);
}

const Check OVERLAP_CHECKS[] = {
    {.id = "description-overlap",
     .severity = SEVERITY_WARNING,
     .summary = "Skills or tools compete for the same requests",
     .cause = "Their descriptions share so many pairs of words (a cosine of at least [thresholds] "
              "description_overlap) that a model may pick either. It is a note among the tools of "
              "one server, and once --deep has judged every pair distinct.",
     .cure = "Give each description a condition that the others lack.",
     .run = description_overlap,
     .compares_rivals = true},
    {0},
};
