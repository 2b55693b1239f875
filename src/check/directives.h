// A project's instruction files as lists of directives, the single things that they tell an agent.
#pragma once

#include "check/finding.h"

typedef struct InstructionDocument InstructionDocument;

typedef struct {
    Str text, heading;
    Str key; // The text without case, emphasis and final punctuation, which repeats of it share
} Directive;

// One real file, however many agents and links lead to it.
struct InstructionDocument {
    Str path; // From the project's root
    const Asset *asset;
    Strs harnesses; // The ids of those that read it
    size_t tokens;  // The most that any of them is sent
    bool is_path_scoped;

    // Set by directives_parse():
    VEC(Directive) directives;
    Strs blocks;       // Code and tables, verbatim
    Strs unclassified; // Lines that are too short to be directives
};

typedef VEC(InstructionDocument *) InstructionDocuments;

// The project's instruction files that could be read, in path order. One that is only imported is
// not among them.
InstructionDocuments instruction_documents(const Loadout *loadout);
// How fingerprints name an instruction file, the same on every machine.
Str instruction_fingerprint_path(Checker *c, const Asset *asset);

void directives_parse(Arena *arena, InstructionDocuments documents);
// How many of the directives that are always sent occur more than once, in tenths of a percent.
size_t directives_overlap_tenths(Arena *arena, InstructionDocuments documents);
// "40.0"
Str tenths_text(Arena *arena, size_t tenths);

// A line without its bullet or quotation marks.
Str directive_text(Str line);
// The text, cut short if it is very long. It may be quoted for each of many findings.
Str directive_excerpt(Arena *arena, Str text);
// Whether it has any of the ';'-separated words, whole and in any case.
bool directive_has_word(const Directive *directive, const char *words);
