// Hooks that are dropped, can never fire, or fail when they do.
#include "check/checker.h"

const Check HOOK_CHECKS[] = {
    {.id = "hook-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "An agent drops a malformed hook, or its whole file",
     .cause = "A key is missing or has the wrong type, or a file of hooks does not parse. Under "
              "PreToolUse or PermissionRequest, Claude Code then discards the whole settings file. "
              "It is a warning where only the hook is lost.",
     .cure = "Correct the entry that the finding names.",
     .fault = FAULT_HOOK_INVALID,
     .run = report_faults},
    {.id = "hook-never-fires",
     .severity = SEVERITY_WARNING,
     .summary = "A hook can never fire",
     .cause = "Its event is unknown, its matcher or its 'if' can match nothing, the agent skips "
              "its type, or it is in a file that the agent does not read. A matcher that only "
              "names an unknown tool is a note.",
     .cure = "Use the agent's own names, and its own file.",
     .fault = FAULT_HOOK_NEVER_FIRES,
     .run = report_faults},
    {.id = "hook-script-broken",
     .severity = SEVERITY_WARNING,
     .summary = "A hook's script or timeout keeps it from working",
     .cause = "Its script is missing, is not executable, has CRLF line ends or lacks a #! line, or "
              "its timeout is in the wrong unit. The tool then runs unguarded, or is always "
              "blocked.",
     .cure = "Mend the script or the command.",
     .fault = FAULT_HOOK_SCRIPT,
     .run = report_faults},
    {0},
};
