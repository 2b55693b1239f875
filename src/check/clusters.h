// Disjoint sets of indexes.
#pragma once

#include "base/vec.h"

typedef struct {
    size_t *parent, *size;
} Clusters;

static inline Clusters clusters_new(Arena *arena, size_t count)
{
    Clusters clusters = {.parent = NEW_ARRAY(arena, size_t, count),
                         .size = NEW_ARRAY(arena, size_t, count)};
    for (size_t i = 0; i < count; i++) {
        clusters.parent[i] = i;
        clusters.size[i] = 1;
    }
    return clusters;
}

// The representative of the set that holds `member`.
static inline size_t cluster_of(Clusters clusters, size_t member)
{
    while (clusters.parent[member] != member) {
        // Pointing each member at its grandparent keeps the paths short.
        clusters.parent[member] = clusters.parent[clusters.parent[member]];
        member = clusters.parent[member];
    }
    return member;
}

// The set of `a` joins that of `b`, and takes its representative.
static inline void cluster_join(Clusters clusters, size_t a, size_t b)
{
    a = cluster_of(clusters, a);
    b = cluster_of(clusters, b);
    if (a == b)
        return;
    clusters.size[b] += clusters.size[a];
    clusters.parent[a] = b;
}
