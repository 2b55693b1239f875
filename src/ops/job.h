// What the installer's operations share: opening the site, the lock, the transaction, the trail,
// and the parts of their documents that are alike.
#pragma once

#include "change/transaction.h"
#include "install/document.h"
#include "install/plan.h"
#include "ops/operation.h"

#define SITE_OPTIONS                                                        \
    OPTION("root", root, "DIR", "The project (default: .)"),                \
        OPTION("global", global, NULL, "Work on the home folder's skills"), \
        OPTION("scope", manage.scope, "project|user", "--scope user means --global"), JSON_OPTION
#define HARNESSES_OPTION(help)                                                                 \
    {                                                                                          \
        "harness", "ID", help, offsetof(Request, manage.harnesses), true, .names = HARNESS_IDS \
    }
#define TARGETS_OPTION \
    HARNESSES_OPTION("An agent to install for, or all, or detected; may be repeated")
#define SKILLS_OPTION \
    LIST_OPTION("skill", manage.skills, "NAME", "Only this skill; may be repeated")
#define REF_OPTION OPTION("ref", manage.ref, "REF", "A branch, a tag or a commit")
#define STRATEGY_OPTION \
    OPTION("strategy", manage.strategy, "copy|symlink", "Real files, or links to one copy")
#define DRY_RUN_OPTION OPTION("dry-run", manage.dry_run, NULL, "Show the plan, and write nothing")
#define GATE_OPTIONS                                                                           \
    OPTION("force", manage.force, NULL, "Replace other content, after backing it up"),         \
        OPTION("accept-risk", manage.accept_risk, NULL,                                        \
               "Install despite security findings; this is recorded"),                         \
        OPTION("max-risk-score", manage.max_risk_score, "N", "Block a score above N, of 100"), \
        DRY_RUN_OPTION, VERBOSE_OPTION
#define WRITE_EXIT_CODES "0 done; 1 stopped by a gate, a conflict or drift; 2 an error"

typedef struct {
    const Request *request;
    const char *name; // Of the command
    Site site;
    Plan plan;
    Object document;    // Shown if anything follows its `operation`
    Strs harness_words; // As they were given
    Transaction transaction;
    bool is_locked;
    // For the trail:
    bool is_logged;
    Str source, commit, detail;
} Job;

// For a command that only reads. The manifest and the lockfile are not read yet.
bool job_open(Job *job, const Context *context, const Request *request, const char *name);
// For one that writes. It checks the flags, and reads the manifest and the lockfile.
bool job_begin(Job *job, const Context *context, const Request *request, const char *name);
bool job_read_policies(Job *job);
// Unless it is a dry run: takes the lock, recovers, and reads the manifest and the lockfile again.
bool job_lock(Job *job);
// Stops at the plan's obstacles, or else carries it out.
bool job_commit(Job *job);
// Writes the trail and lets go of the lock. Every job ends here.
Result job_end(Job *job);

// The source that the command line names.
bool job_fetch(Job *job, Origin *origin, Packages *packages);
// Stops at a repository that a policy refuses, so that it is never contacted.
bool job_admit_origin(Job *job, const Origin *origin);
// What `add` does once it has the skills.
void job_install(Job *job, Packages packages);

// report.c

// The plan's rows; none if the job has stopped.
void put_rows(const Job *job, const char *key);
void add_row(Arena *arena, Value *list, Row row);
void add_hazards(const Job *job, Value *list, Str skill, const Assessment *assessment);
void put_security_findings(const Job *job, Object o);
// conflict_override, risk_accepted and security_findings.
void put_gate(const Job *job);
// What every change ends with: where it was made, and which agents now load the skills.
void put_outcome(Job *job);
// Every harness that the plan has a row for.
Strs planned_harnesses(const Job *job);
Value *trail_event(const Job *job);
