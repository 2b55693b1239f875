// All of a command's changes, or none.
//
// Everything new is first written to .loadout/tmp/txn-*/. A journal then lists the moves to come,
// the moves are made, and deleting the journal commits them. Whoever next takes the lock and finds
// a journal undoes what it lists, so a failure and a kill are mended by the same code.
#pragma once

#include "base/write.h"
#include "install/site.h"

typedef enum { STEP_TREE, STEP_LINK, STEP_FILE, STEP_REMOVE } StepKind;

typedef struct {
    StepKind kind;
    Str dest;
    const Tree *tree;
    Str bytes;     // A file's content, or a link's target
    bool replaces; // Something is there now
    bool backs_up; // And it goes to .loadout/backups
} Step;

typedef VEC(Step) Steps;

// Refuses a state folder that links could lead astray.
bool state_is_sound(Site *site);
// Makes .loadout and its .gitignore.
Error state_prepare(Site *site);
// Waits for its turn, then undoes what an earlier command left unfinished.
bool state_lock(Site *site, FolderLock *lock);
// Whether an unfinished transaction awaits recovery.
bool state_is_interrupted(const Site *site);

// Makes every move. `folder` is for transaction_end(), which must follow even on failure.
bool transaction_apply(Site *site, Steps steps, Str *folder);
// Commits, unless the site has stopped; then it undoes.
bool transaction_end(Site *site, Str folder);
