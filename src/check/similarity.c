// Near duplicates, exactly and without comparing all pairs.
//
// Two sets with a Jaccard index of t differ in at most (1 - t) of either one's shingles. So, in any
// fixed order of shingles, they share one among the first (1 - t) of each, plus one: the prefix.
// The order used puts first the shingles that no other text has. Most skills have so many of those
// that a sample, chosen by hash, is enough to rule them out. The others get a second round with all
// their shingles, and those that are left are indexed by their prefixes.
#include "check/similarity.h"

#include "base/memo.h"
#include "base/parallel.h"
#include "check/clusters.h"
#include "check/repeats.h"
#include "check/shingles.h"

#include <stdlib.h>

enum { CROWD = 12, SAMPLE_ONE_IN = 3 };

typedef struct {
    const Asset *skill;
    Shingles shingles; // A sample at first. Sorted and distinct once the text is a candidate.
    bool is_candidate;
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

static void take_sample(Arena *arena, void *shared, size_t index)
{
    const Finder *f = shared;
    const Asset *skill = f->texts[index].skill;
    Shingles *sample = &f->texts[index].shingles;
    Memo memo = MEMO(f->overlay, skill->path, "shingles", arena, sample);
    if (memo_recall(memo))
        return;
    *sample = shingles_of(memo.arena, skill->description, skill->document.body,
                          UINT64_MAX / SAMPLE_ONE_IN);
    memo_keep(memo);
}

static void find_repeats(Finder *f)
{
    size_t total = 0;
    for (size_t i = 0; i < f->count; i++)
        total += f->texts[i].shingles.len;
    Repeats repeats = repeats_new(f->arena, total);
    f->repeats = repeats;
    for (size_t i = 0; i < f->count; i++) {
        Shingles shingles = f->texts[i].shingles;
        FOR_EACH (shingle, shingles)
            repeats_add(repeats, shingle);
    }
}

// How many shingles of the prefix may not be the text's own.
static size_t shared_prefix(const Finder *f, Shingles shingles)
{
    size_t prefix =
        MIN((size_t)((1 - f->threshold) * (double)shingles.total + 1e-6) + 1, shingles.total);
    for (size_t i = 0; i < shingles.len && prefix; i++)
        prefix -= !may_repeat(f->repeats, shingles.at[i]);
    return prefix;
}

static void take_all_or_none(Arena *arena, void *shared, size_t index)
{
    const Finder *f = shared;
    Text *text = &f->texts[index];
    if (shared_prefix(f, text->shingles))
        text->shingles =
            shingles_of(arena, text->skill->description, text->skill->document.body, UINT64_MAX);
    else
        text->shingles = (Shingles){0};
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void keep_if_candidate(Arena *arena, void *shared, size_t index)
{
    (void)arena;
    const Finder *f = shared;
    Shingles *shingles = &f->texts[index].shingles;
    if (!shared_prefix(f, *shingles))
        return;
    f->texts[index].is_candidate = true;
    qsort(shingles->at, shingles->len, sizeof(uint64_t), by_value);
    size_t kept = 1;
    for (size_t i = 1; i < shingles->len; i++)
        if (shingles->at[i] != shingles->at[kept - 1])
            shingles->at[kept++] = shingles->at[i];
    shingles->len = shingles->total = kept;
}

// Gives up, with 0, once the two differ too much to reach the threshold.
static double jaccard(Shingles a, Shingles b, double threshold)
{
    size_t total = a.len + b.len;
    size_t tolerated = (size_t)((double)total * (1 - threshold) / (1 + threshold)) + 1;
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a.len && j < b.len;) {
        uint64_t x = a.at[i];
        uint64_t y = b.at[j];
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
    double similarity = jaccard(f->texts[earlier].shingles, f->texts[later].shingles, f->threshold);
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
    size_t left = shared_prefix(f, text->shingles);
    for (size_t i = 0; i < text->shingles.len && left; i++) {
        if (!may_repeat(f->repeats, text->shingles.at[i]))
            continue;
        left--;
        Indexes *others =
            OBTAIN(f->arena, &f->postings, hash_as_key(&text->shingles.at[i]), Indexes);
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
    parallel_for(c->loadout->context, "comparing skills", f.count, take_sample, &f);
    find_repeats(&f);
    parallel_for(c->loadout->context, "comparing skills", f.count, take_all_or_none, &f);
    find_repeats(&f);
    parallel_for(c->loadout->context, "comparing skills", f.count, keep_if_candidate, &f);
    for (size_t i = 0; i < f.count; i++)
        link_to_earlier_texts(&f, i);
    c->resemblances = collect_resemblances(&f);
    c->has_resemblances = true;
    return c->resemblances;
}
