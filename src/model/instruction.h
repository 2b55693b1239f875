// What only the item of an instruction file or a rule has.
#pragma once

#include "model/fix.h"

// Text of an instruction file that does not reach the model.
typedef struct {
    size_t line;
    Str what, subject; // A clause, and what identifies the loss without counts
    bool is_missing_import;
    Fix fix;
} Loss;

// What only an instruction file has.
typedef struct {
    VEC(Loss) losses;
    bool is_import;
    bool is_path_scoped; // It is sent only once it applies, as a rule for some paths is
} InstructionFields;
