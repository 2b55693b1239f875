#pragma once

#include "check/checker.h"

// Every pair of active skills whose word shingles have a Jaccard index of at least the threshold.
// More than a dozen that are all linked come back as one crowd instead of as pairs.
Resemblances find_resemblances(const Checker *c);
