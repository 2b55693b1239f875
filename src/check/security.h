// What the security checks share.
#pragma once

#include "check/checker.h"

// For sets of threats.
#define THREAT(name) (1U << THREAT_##name)

#define CANNOT_JUDGE_INTENT "(this flags text, and cannot judge intent)"

// Quotes the hit's line, with any credential in it masked.
void finding_cite_hit(Checker *c, Finding *f, Str file, Hit hit);
// Adds how to get rid of a file. That never takes other skills or a plugin store with it.
void finding_add_removal(Checker *c, Finding *f, const Asset *asset);
// The ack that approves what a finding lists.
Fix approval_fix(Checker *c, const Finding *f, Str name);
