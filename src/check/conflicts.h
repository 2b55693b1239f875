// The `detail` of a finding of instruction-conflict. Its evidence is the two orders.
#pragma once

typedef struct {
    const char *category; // The job for which the orders pick different options, if they do
} Conflict;
