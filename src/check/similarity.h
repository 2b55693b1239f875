// Finds the skills whose texts are nearly the same.
#pragma once

#include "check/checker.h"

// Every pair of active skills whose word shingles have a Jaccard index of at least the threshold.
// More than a dozen that are all linked come back as one crowd instead of as pairs. The work is
// done once, for the first check that asks.
Resemblances find_resemblances(Checker *c);
