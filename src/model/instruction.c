// The names by which output knows an instruction file's kind, and when it loads.
#include "model/instruction.h"

const char *instruction_kind_name(InstructionKind kind)
{
    static const char *const names[] = {[INSTRUCTION_MAIN] = "main",
                                        [INSTRUCTION_RULE] = "rule",
                                        [INSTRUCTION_IMPORT] = "import",
                                        [INSTRUCTION_STYLE] = "style"};
    return names[kind];
}

const char *load_time_name(LoadTime loads)
{
    static const char *const names[] = {[LOADS_AT_START] = "start",
                                        [LOADS_FOR_PATTERNS] = "patterns",
                                        [LOADS_IN_FOLDER] = "folder",
                                        [LOADS_IF_STARTED_THERE] = "started-there",
                                        [LOADS_ON_REQUEST] = "request"};
    return names[loads];
}
