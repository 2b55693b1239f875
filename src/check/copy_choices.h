// The choices for a finding about copies of a skill: one for each copy that could be kept.
#pragma once

#include "check/checker.h"

// Each other copy becomes a link to the one that is kept, so that no agent loses the skill.
void offer_links_to_one(Checker *c, Finding *f);
// Each other copy is removed.
void offer_keeping_one(Checker *c, Finding *f);
