// Near duplicates, exactly and without comparing all pairs.
//
// Two sets with a Jaccard index of t differ in at most (1 - t) of either one's shingles. So, in any
// fixed order of shingles, they share one among the first (1 - t) of each, plus one: the prefix.
// The order used puts first the shingles that no other text has. Most skills have so many of those
// that they are ruled out before anything is sorted; the rest are indexed by their prefixes.
#include "check/similarity.h"

#include "base/memo.h"
#include "base/parallel.h"
#include "check/clusters.h"
#include "check/repeats.h"
#include "check/shingles.h"

#include <stdlib.h>

enum { CROWD = 12 };

typedef struct {
    const Asset *skill;
    uint64_t *shingles; // Hashes. Sorted and distinct once the text is a candidate.
    size_t count;
    bool is_candidate;
    bool is_borrowed;     // A memo has the shingles, so they must not be reordered
    size_t compared_with; // The latest text, plus one
} Text;

typedef struct {
    size_t a, b;
    double similarity;
} Link;

typedef struct {
    Arena *arena;
    const Overlay *overlay;
    double threshold;
    Text *texts;
    size_t count;
    Repeats repeats;
    Map postings; // Indexes of texts, by shingle
    Clusters clusters;
    VEC(Link) links;
} Finder;

static void shingle(Arena *arena, void *shared, size_t index)
{
    const Finder *f = shared;
    Text *text = &f->texts[index];
    const Asset *skill = text->skill;
    Memo memo = MEMO(f->overlay, skill->path, "shingles", arena, text);
    if (!memo_recall(memo)) {
        text->shingles =
            shingles_of(memo.arena, skill->description, skill->document.body, &text->count);
        text->is_borrowed = memo.arena != arena;
        memo_keep(memo);
    }
    text->skill = skill;
}

static void find_repeats(Finder *f)
{
    size_t total = 0;
    for (size_t i = 0; i < f->count; i++)
        total += f->texts[i].count;
    Repeats repeats = repeats_new(f->arena, total);
    f->repeats = repeats;
    for (const Text *text = f->texts; text < f->texts + f->count; text++)
        for (size_t i = 0; i < text->count; i++)
            repeats_add(repeats, text->shingles[i]);
}

// How many shingles of the prefix are not the text's own.
static size_t shared_prefix(const Finder *f, const Text *text)
{
    size_t prefix = MIN((size_t)((1 - f->threshold) * (double)text->count + 1e-6) + 1, text->count);
    for (size_t i = 0; i < text->count && prefix; i++)
        prefix -= !may_repeat(f->repeats, text->shingles[i]);
    return prefix;
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void keep_if_candidate(Arena *arena, void *shared, size_t index)
{
    const Finder *f = shared;
    Text *text = &f->texts[index];
    text->is_candidate = shared_prefix(f, text) > 0;
    if (!text->is_candidate)
        return;
    if (text->is_borrowed)
        text->shingles = memcpy(NEW_ARRAY(arena, uint64_t, text->count), text->shingles,
                                text->count * sizeof(uint64_t));
    qsort(text->shingles, text->count, sizeof(uint64_t), by_value);
    size_t kept = 1;
    for (size_t i = 1; i < text->count; i++)
        if (text->shingles[i] != text->shingles[kept - 1])
            text->shingles[kept++] = text->shingles[i];
    text->count = kept;
}

// Gives up, with 0, once the two differ too much to reach the threshold.
static double jaccard(const Text *a, const Text *b, double threshold)
{
    size_t total = a->count + b->count;
    size_t tolerated = (size_t)((double)total * (1 - threshold) / (1 + threshold)) + 1;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint64_t x = a->shingles[i];
        uint64_t y = b->shingles[j];
        shared += x == y;
        i += x <= y;
        j += y <= x;
        if (i + j - 2 * shared > tolerated)
            return 0;
    }
    return (double)shared / (double)(total - shared);
}

static bool in_one_crowd(const Finder *f, size_t a, size_t b)
{
    size_t cluster = cluster_of(f->clusters, a);
    return f->clusters.size[cluster] > CROWD && cluster == cluster_of(f->clusters, b);
}

static void compare(Finder *f, size_t earlier, size_t later)
{
    if (f->texts[earlier].compared_with == later + 1 || in_one_crowd(f, earlier, later))
        return;
    f->texts[earlier].compared_with = later + 1;
    double similarity = jaccard(&f->texts[earlier], &f->texts[later], f->threshold);
    if (similarity > 0 && similarity >= f->threshold - 1e-12) {
        PUSH(f->arena, f->links, (Link){.a = earlier, .b = later, .similarity = similarity});
        cluster_join(f->clusters, later, earlier);
    }
}

static void link_to_earlier_texts(Finder *f, size_t index)
{
    const Text *text = &f->texts[index];
    if (!text->is_candidate)
        return;
    size_t left = shared_prefix(f, text);
    for (size_t i = 0; i < text->count && left; i++) {
        if (!may_repeat(f->repeats, text->shingles[i]))
            continue;
        left--;
        Indexes *others = OBTAIN(f->arena, &f->postings, hash_as_key(&text->shingles[i]), Indexes);
        FOR_EACH (other, *others)
            compare(f, other, index);
        // A few members stand for a crowd, which keeps 5,000 near copies from being quadratic.
        if (others->len < CROWD || !in_one_crowd(f, LAST(*others), index))
            PUSH(f->arena, *others, index);
    }
}

static Resemblances collect_resemblances(const Finder *f)
{
    Resemblances found = {0};
    Resemblance *crowds = NEW_ARRAY(f->arena, Resemblance, f->count);
    FOR_EACH (link, f->links) {
        Strs pair = STRS(f->arena, f->texts[link.a].skill->content_hash,
                         f->texts[link.b].skill->content_hash);
        Resemblance *crowd = &crowds[cluster_of(f->clusters, link.a)];
        if (!in_one_crowd(f, link.a, link.b))
            PUSH(f->arena, found, (Resemblance){.hashes = pair, .similarity = link.similarity});
        else if (crowd->similarity == 0 || link.similarity < crowd->similarity)
            crowd->similarity = link.similarity;
    }
    for (size_t i = 0; i < f->count; i++)
        if (in_one_crowd(f, i, i))
            PUSH(f->arena, crowds[cluster_of(f->clusters, i)].hashes,
                 f->texts[i].skill->content_hash);
    for (size_t i = 0; i < f->count; i++)
        if (crowds[i].hashes.len)
            PUSH(f->arena, found, crowds[i]);
    return found;
}

Resemblances find_resemblances(Checker *c)
{
    if (c->has_resemblances)
        return c->resemblances;
    Finder f = {.arena = c->arena,
                .overlay = c->loadout->context->overlay,
                .threshold = c->settings->near_duplicate,
                .count = c->active_by_hash.items.len};
    f.texts = NEW_ARRAY(c->arena, Text, f.count);
    f.clusters = clusters_new(c->arena, f.count);
    FOR_EACH (copies, c->active_by_hash.items)
        f.texts[copies_index].skill = ((const Skills *)copies.value)->at[0];
    parallel_for(c->loadout->context, "comparing skills", f.count, shingle, &f);
    find_repeats(&f);
    parallel_for(c->loadout->context, "comparing skills", f.count, keep_if_candidate, &f);
    for (size_t i = 0; i < f.count; i++)
        link_to_earlier_texts(&f, i);
    c->resemblances = collect_resemblances(&f);
    c->has_resemblances = true;
    return c->resemblances;
}
