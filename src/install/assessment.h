// How dangerous a skill looks: the findings of `lint` on its tree, weighed. No ack, setting or
// ledger has a say in it, and nothing is run.
#pragma once

#include "check/finding.h"
#include "install/package.h"

typedef enum {
    CATEGORY_ESCAPE,
    CATEGORY_SECRETS,
    CATEGORY_INJECTION,
    CATEGORY_EXECUTION,
    CATEGORY_EXFILTRATION,
    CATEGORY_SUPPLY_CHAIN,
    CATEGORY_COUNT,
} Category;

// One check's finding in one file.
typedef struct {
    const Check *check;
    Risk risk;
    Category category;
    Str file; // In the skill
    size_t line;
    Str message, quote;
} RiskFinding;

typedef struct {
    const Package *package;
    const Asset *skill;        // NULL if its SKILL.md cannot be read
    VEC(RiskFinding) findings; // Worst first
    Strs other_issues;         // "[level] check: message", for the findings that do not score
    Strs spec_errors;          // The errors among those
    size_t score, by_category[CATEGORY_COUNT];
    bool has_escape;
    size_t files_scanned;
    Strs scripts; // All that is in scripts/, and any other file that could be run
    Strs truncated, unreadable, binary_scripts; // What was not scanned
} Assessment;

typedef VEC(const Assessment *) Assessments;

// One for each package. Their names must differ.
Assessment *assess_packages(const Context *context, Packages packages);
// Weighs findings about something other than a skill, such as a plugin's hooks. It has no package.
Assessment assess_findings(Arena *arena, Findings findings, Str folder);

bool assessment_is_complete(const Assessment *a);
// The ids of the checks with a finding of that risk or more.
Strs assessment_codes(Arena *arena, const Assessment *a, Risk least);
Strs assessment_unscanned(Arena *arena, const Assessment *a);
// Why the gate stops it, as phrases; none if it does not.
Strs assessment_obstacles(Arena *arena, const Assessment *a, RiskLimit limit);
bool assessment_passed(const Assessment *a);
const char *assessment_level(const Assessment *a);
const char *assessment_posture(const Assessment *a);

typedef enum { RECOMMEND_APPROVE, RECOMMEND_CAUTION, RECOMMEND_REJECT } Recommendation;

Recommendation assessment_recommendation(const Assessment *a);
const char *recommendation_name(Recommendation recommendation);

// "[level] check: message"
Str issue_text(Arena *arena, const Finding *finding);
