// What the installer's operations share: their flags, and the steps from opening the project to
// writing the trail. A step returns false once the installer has the reason for stopping.
#pragma once

#include "change/transaction.h"
#include "install/trail.h"
#include "ops/operation.h"

#define INSTALLER_OPTIONS                                                   \
    OPTION("root", root, "DIR", "The project (default: .)"),                \
        OPTION("global", global, NULL, "Work on the home folder's skills"), \
        OPTION("scope", manage.scope, "project|user",                       \
               "Whose skills; user is the same as --global"),               \
        JSON_OPTION
#define HARNESSES_OPTION(text) \
    OPTION("harness", manage.harnesses, "ID", text, .repeats = true, .names = HARNESS_IDS)
#define TARGETS_OPTION \
    HARNESSES_OPTION("An agent to install for, or all, or detected; may be repeated")
#define SKILLS_OPTION \
    OPTION("skill", manage.skills, "NAME", "Only this skill; may be repeated", .repeats = true)
#define REF_OPTION OPTION("ref", manage.ref, "REF", "A branch, a tag or a commit")
#define STRATEGY_OPTION \
    OPTION("strategy", manage.strategy, "copy|symlink", "Real files, or links to one copy")
#define DRY_RUN_OPTION OPTION("dry-run", dry_run, NULL, "Show the change, and write nothing")
#define GATE_OPTIONS                                                                           \
    OPTION("force", manage.force, NULL, "Replace other content, after backing it up"),         \
        OPTION("accept-risk", manage.accept_risk, NULL,                                        \
               "Install despite security findings; this is recorded"),                         \
        OPTION("max-risk-score", manage.max_risk_score, "N", "Block a score above N, of 100"), \
        DRY_RUN_OPTION, VERBOSE_OPTION
#define WRITE_EXIT_CODES "0 done; 1 stopped by a gate, a conflict or drift; 2 an error"

struct InstallCommand {
    const Request *request;
    Installer installer;
    Plan plan;
    Strs harness_words; // As they were given
    Strategy strategy;
    Transaction transaction;
    bool is_gated; // The project's policies apply
    bool has_locked;
    TrailSubject subject;
    bool needs_trail_entry;
    Result result; // Its answer is dropped unless the command succeeds or is merely blocked
};

// Runs the operation's `install`, and then writes the trail and lets go of the lock.
Result install_command_run(const Operation *operation, const Context *context,
                           const Request *request);
// Its first and last steps, for an operation that goes on after them.
InstallCommand *install_command_new(const char *name, const Context *context,
                                    const Request *request);
Result install_command_finish(InstallCommand *cmd);

// For a command that only reads.
bool install_command_open(InstallCommand *cmd);
// For one that writes. It checks the flags, the manifest and the lockfile.
bool install_command_begin(InstallCommand *cmd);
// The same, and the policies too.
bool install_command_begin_gated(InstallCommand *cmd);
// Unless it is a dry run: takes the lock, recovers, and reads the manifest and the lockfile again.
bool install_command_lock(InstallCommand *cmd);
void install_command_unlock(InstallCommand *cmd);
// Stops at the plan's obstacles, or else carries it out.
bool install_command_commit(InstallCommand *cmd);
// After install_command_finish(): locks again, and carries out a plan that has its records.
Error install_command_commit_later(InstallCommand *cmd, Strs *notices);

// Stops at a repository that a policy refuses, so that it is never contacted.
bool install_command_admit(InstallCommand *cmd, const Origin *origin);
// The source that the command line names. `plugins` may be NULL; see Selection.
bool install_command_fetch(InstallCommand *cmd, Origin *origin, Packages *packages,
                           PluginSource *plugins);
// The agents that --harness names.
Strs install_command_harnesses(InstallCommand *cmd);
