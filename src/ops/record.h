// Recording decisions, for `ack` and `review`.
#pragma once

#include "ops/pipeline.h"

typedef enum { TO_EITHER, TO_PROJECT, TO_MACHINE } Destination;

typedef struct {
    Destination destination;
    Str note, expires;
} Decision;

// Writes an ack, and any baseline, for each finding, and notes each in `result->recorded`.
bool record_acks(Result *result, Findings findings, Decision decision);
