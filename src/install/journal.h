// What making a transaction and undoing one agree on.
#pragma once

#include "install/transaction.h"

#define JOURNAL_FILE "journal.json"

// A transaction's folder holds a slot for each thing in transit, named for its role and
// destination.
#define SLOT_NEW "new"   // Staged, and not yet in place
#define SLOT_OLD "prev"  // Displaced
#define SLOT_KEPT "keep" // The same, to become a backup

Str slot_path(const Site *site, Str folder, const char *role, Str dest);

// Undoes what the folder's journal lists, if it has one, files its backups, and removes it.
// `is_recovery` if it is another run's, so that what is undone may have been edited since.
Error settle(Site *site, Str folder, bool is_recovery);
