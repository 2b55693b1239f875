// Why a finding matters to the user, which decides where a report puts it.
#pragma once

#include "check/finding.h"

// In the order of a report.
typedef enum {
    CONCERN_BROKEN, // An agent loses something, or takes it for something else
    CONCERN_SECURITY,
    CONCERN_COST,
    CONCERN_STYLE,
} Concern;

typedef struct {
    const char *checks; // Space-separated
    Concern concern;
} ConcernRow;

// The checks whose concern is not that of their family.
extern const ConcernRow CONCERN_EXCEPTIONS[];

Concern finding_concern(const Finding *finding);
// "BROKEN", "SECURITY" and so on.
const char *concern_title(Concern concern);
