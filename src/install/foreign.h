// The skills that `npx skills` and `gh skill` installed. Their records name no commit, only a hash
// of the source's folder, so the recorded version is searched for in upstream's history.
#pragma once

#include "install/plan.h"

Error foreign_origin(const InstallScope *scope, const ForeignEntry *entry, Origin *origin);
// Whether it names the repository of this locked source.
bool foreign_has_upstream(const InstallScope *scope, const ForeignEntry *entry, Str source);

typedef enum {
    RECORDED_IS_NEWEST, // Or there is no hash to tell
    RECORDED_IS_EARLIER,
    RECORDED_IS_LOST,
    RECORDED_IS_UNKNOWN, // Upstream could not be read
} RecordedState;

typedef struct {
    RecordedState state;
    Package package; // For the first two,
    Str folder;      // with its place in the repository
    Str error;       // For the last
} RecordedVersion;

// The caller has admitted the origin. Neither stops the installer.
RecordedVersion foreign_find_recorded(Installer *installer, const ForeignEntry *entry,
                                      const Origin *origin);
// Whether the copy is, unedited, some version that upstream has had.
bool foreign_was_upstream(Installer *installer, const ForeignEntry *entry, const Origin *origin,
                          const Tree *copy);

// The real folder that other agents' links lead to in the layout of `npx skills`. Empty unless it
// holds the skill, or is where one of these agents gets it.
Str foreign_shared_copy(const Installer *installer, Str name, Strs harnesses);
void foreign_ask_for_hash(const ForeignEntry *entry, Selection *selection);
// The entry as it would be for a package that was fetched so.
ForeignEntry foreign_entry_for(const ForeignEntry *old, const Package *package, Str folder);
// Adds the edit that gives the other installer's lockfile this text.
void foreign_plan_lock(Plan *plan, const ForeignLock *lock, Str text);
// Takes an adopted skill out of that lockfile too, where `sync` would otherwise find it missing.
bool foreign_plan_removal(Plan *plan, const LockEntry *removed);
// Says so if the starting folder has a skills-lock.json that is not the project's.
void foreign_notice_inner_lock(Installer *installer);

// foreign_copy.c: upstream's files as the other installer would have left them in place of `copy`.
Tree foreign_as_installed(Arena *arena, const ForeignEntry *entry, Tree upstream, const Tree *copy);
// The same for what loadout installs: all of upstream's files, and for `gh skill` its keys.
Tree foreign_with_provenance(Arena *arena, const ForeignEntry *entry, Tree upstream,
                             const Tree *copy);
