// Instruction files, imports and rules that do not reach the model as their author meant.
#include "check/checker.h"

const Check INSTRUCTION_CHECKS[] = {
    {0},
};
