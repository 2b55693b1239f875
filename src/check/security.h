// What the security checks share.
#pragma once

#include "check/checker.h"

#define CANNOT_JUDGE_INTENT "(this flags text, and cannot judge intent)"

// Quotes the hit's line, with any credential in it masked.
void cite_hit(Checker *c, Finding *f, Str file, Hit hit);
// How to get rid of a file. Never a command that would take other skills or a plugin store with it.
void suggest_removal(Checker *c, Finding *f, const Asset *asset);
// The ack that approves what a finding lists.
Fix approval_fix(Checker *c, const Finding *f, Str name);
