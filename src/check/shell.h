// What makes a command dangerous, wherever it is written.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name; // Part of the fingerprint
    const char *what;
    unsigned threats;
    unsigned severe;        // These make it an error
    unsigned unless;        // A command with one of these is another row's
    bool is_found_in_prose; // In a skill, the checks of its text report it
} Danger;

extern const Danger DANGERS[];
