// The one detector: which agents show signs of use, and which of them a scan covers.
#pragma once

#include "resolve/resolve.h"

typedef enum {
    SIGN_PROGRAM = 1, // Its command is on PATH. It is never run.
    SIGN_HOME = 2,    // A marker in the home folder, or elsewhere on this machine
    SIGN_PROJECT = 4, // A marker in the project
    SIGN_NAMED = 8,   // loadout.toml names it
    // No sign of use: it stands in for whichever agent reads a project file that no other one does.
    SIGN_FALLBACK = 16,
    SIGNS_OF_USE = SIGN_PROGRAM | SIGN_HOME | SIGN_PROJECT | SIGN_NAMED,
} SignKind;

typedef struct {
    SignKind kind;
    Str text; // The command, the marker as the table writes it, or the file
} Sign;

typedef struct {
    const Harness *harness;
    VEC(Sign) signs;     // In the order of their kinds
    unsigned sign_kinds; // A set of SignKind
    bool is_scanned;     // resolve() covers it, given the same options
} DetectedHarness;

typedef VEC(DetectedHarness) DetectedHarnesses;

// One for each row of the table, in its order, or for `options->harness` alone. Under
// `without_home`, neither PATH nor the home folder is looked at.
DetectedHarnesses detect_harnesses(const Context *context, const ResolveOptions *options);
