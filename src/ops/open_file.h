// What an editor asks about one of its files. The context's overlay is a Mirror that has the
// unsaved text, so each answer is the one that `scan` and `lint` would give once the file is saved.
#pragma once

#include "ops/report.h"

typedef struct {
    Str path; // Absolute, as the editor names it
    Str real_path;
    Str text;       // As the editor shows it
    Strs workspace; // The editor's real folders. An agent would be started in the nearest.
} OpenFile;

typedef struct {
    Finding *finding;
    const Loadout *loadout; // Of the scan or the lint that found it
    Span span;              // In the file's text
} PlacedFinding;

typedef struct {
    const Context *context; // Its working folder is the one that the commands would be run in
    Str real_path, shown_path, text;
    size_t hidden_bytes;         // Of a BOM that is saved before the text
    Document document;           // Of that text
    Str error;                   // Why nothing was checked
    bool is_known;               // An agent or `lint` reads the file
    VEC(PlacedFinding) findings; // One may have several places, which are then together
    Items items;                 // Each agent's view of it
} FileReport;

FileReport examine_open_file(const Context *context, OpenFile file);
bool file_report_is_about(const FileReport *report, Str path);

// file_places.c. Where a piece of evidence stands in the text. Without a line, it is about the
// whole.
Span place_in_file(const FileReport *report, const Finding *finding, Evidence evidence);

// file_fixes.c

// Those of its fixes that only replace text.
Fixes text_fixes(const FileReport *report, const Finding *finding);

typedef struct {
    size_t count; // Of the fixes
    Edits edits;
} FixAll;

// All the certain fixes of this file alone, each tried on the result of those before it.
FixAll fix_open_file(const Context *context, OpenFile file);
Error ack_in_open_file(const Context *context, OpenFile file, Str fingerprint);
