// What a view measures for the checks that only it runs. A check does no I/O, so the operation
// gathers these facts and passes them in the settings.
#pragma once

#include "base/map.h"
#include "check/finding.h"

struct Measurements {
    // size_t, by a skill's listed name. A skill whose calls were not counted is absent.
    Map calls;
    // The most bytes that a catalogue's descriptions may have; NULL for no limit.
    const size_t *byte_budget;
};

typedef struct Measurements Measurements;

// The bytes of all the descriptions that an agent is offered.
size_t description_bytes(const Agent *agent);
