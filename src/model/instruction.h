// What only the item of an instruction file or a rule has.
#pragma once

#include "model/fix.h"

typedef struct Item Item;

typedef enum {
    INSTRUCTION_MAIN, // CLAUDE.md, AGENTS.md and their like
    INSTRUCTION_RULE, // One of a folder of rules
    INSTRUCTION_IMPORT,
    INSTRUCTION_STYLE, // An output style
} InstructionKind;

// When the agent sends it, if its state lets it be sent at all.
typedef enum {
    LOADS_AT_START,
    LOADS_FOR_PATTERNS,     // Once it works on a file that matches one of `patterns`
    LOADS_IN_FOLDER,        // Once it works on a file in the item's `nested_in`
    LOADS_IF_STARTED_THERE, // Only if it is started in or below that folder
    LOADS_ON_REQUEST,       // When the user or the model asks for it
} LoadTime;

// Text of an instruction file that is past the agent's cap.
typedef struct {
    size_t line;
    Str what, subject; // A clause, and what identifies the loss without counts
    Fix fix;
} Loss;

// What only an instruction file has. An import loads when its importer does.
typedef struct {
    InstructionKind kind;
    LoadTime loads;
    Strs patterns; // As written, but cut at commas
    const Item *importer;
    VEC(Loss) losses;
} InstructionFields;

// "main", "rule", "import" or "style"
const char *instruction_kind_name(InstructionKind kind);
// "start", "patterns", "folder", "started-there" or "request"
const char *load_time_name(LoadTime loads);
