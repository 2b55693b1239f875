// A project's instruction files taken together: what they repeat, where they disagree, and what
// they refer to that is gone. Matching is on words, so a paraphrase is not caught.
#pragma once

#include "base/map.h"
#include "format/object.h"
#include "model/loadout.h"

typedef struct InstructionDocument InstructionDocument;

typedef struct {
    const InstructionDocument *file;
    Str text, heading;
    Str key; // What repeats of it share
} Directive;

typedef VEC(Directive) Directives;

struct InstructionDocument {
    Str path; // From the project's root
    const Asset *asset;
    Strs harnesses;
    size_t tokens;
    bool is_path_scoped;
    Directives directives;
    Strs blocks, unclassified;
};

typedef struct {
    VEC(InstructionDocument *) files; // In path order
    Strs unreadable;
} InstructionSet;

// instruction_files.c

InstructionSet find_instruction_documents(const Context *context, Str root);
bool is_path_scoped(Str path, const Document *document);
// `path`, `scope_kind` and `precedence`.
void put_instruction_rank(Object o, Str path);
size_t instruction_precedence(Str path);
Value *describe_instruction_documents(Arena *arena, const InstructionSet *set);

// directives.c

void parse_directives(Arena *arena, InstructionDocument *file);
// Of the directives that are always sent, in tenths of a percent.
size_t overlap_tenths(Arena *arena, const InstructionSet *set);
Value *percentage(Arena *arena, size_t tenths);
// Where `word` stands whole in lower-case `text`, from `start` on.
size_t find_whole_word(Str text, Str word, size_t start);

// conflicts.c

// False if there were too many to find them all.
bool add_conflicts(Arena *arena, Directives directives, Value *conflicts);
