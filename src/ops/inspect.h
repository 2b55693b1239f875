// The answers of `inspect` and of the MCP tool loadout_scan: what the gate makes of some skills.
#pragma once

#include "install/capabilities.h"

typedef struct InspectResult {
    Origin origin;
    Str commit;
    Assessments skills; // In name order
} InspectResult;

typedef struct AssessResult {
    Str folder;
    const Assessment *assessment;
    Capabilities capabilities;
} AssessResult;
