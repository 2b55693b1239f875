// Adding acks to a ledger, and removing them, as edits. Every other byte stays as it is. The ledger
// must have been read under the transaction's lock.
#pragma once

#include "model/edit.h"
#include "project/ledger.h"

// Each adds one edit, or none if there is nothing to change.
Error ledger_add_acks(Arena *arena, const Ledger *ledger, Acks acks, Edits *edits);
Error ledger_remove_acks(Arena *arena, const Ledger *ledger, Strs fingerprints, Edits *edits);
