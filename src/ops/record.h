// Recording decisions, for `ack` and `review`.
#pragma once

#include "ops/pipeline.h"

typedef enum { TO_EITHER, TO_PROJECT, TO_MACHINE } Destination;

typedef struct {
    Destination destination;
    Str note, expires;
} Decision;

typedef struct {
    const Finding *finding;
    Str ledger;
    bool for_machine;
} Recorded;

typedef struct AckResult {
    const Loadout *loadout;
    VEC(Recorded) recorded;
} AckResult;

// Writes an ack, and what it approves, for each finding, and notes each in `done->recorded`.
bool record_acks(AckResult *done, Findings findings, Decision decision, Result *result);
// Takes the acks with these fingerprints out of the ledgers that are the keys of `by_file`.
bool erase_acks(const Loadout *loadout, const Map *by_file, Strs fingerprints, Result *result);
