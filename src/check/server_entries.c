// Server entries that are not in their agent's dialect. The resolver finds the faults.
#include "check/checker.h"

const Check SERVER_ENTRY_CHECKS[] = {
    {.id = "mcp-entry-invalid",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "An agent refuses or garbles a server's entry",
     .cause = "A type, a value or a name is not one that this agent takes, or a path leads "
              "elsewhere than was meant. It is an error where the agent then does not start.",
     .cure = "Change the entry as the finding says.",
     .fault = FAULT_SERVER_ENTRY,
     .run = report_faults},
    {.id = "mcp-key-ignored",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A key of a server's entry does nothing",
     .cause = "It is another agent's word, such as env for environment, or a near miss. It is a "
              "note for any other unknown key.",
     .cure = "Rename or remove the key.",
     .fault = FAULT_SERVER_KEY,
     .run = report_faults},
    {.id = "mcp-variable-literal",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_MCP,
     .summary = "A variable in a server's entry is not filled in",
     .cause = "It is written in a form that this agent never expands. It is a note for a variable "
              "that is merely not set here.",
     .cure = "Write it in the agent's own form, or set it.",
     .fault = FAULT_SERVER_VARIABLE,
     .run = report_faults},
    {0},
};
