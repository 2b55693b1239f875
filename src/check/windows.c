// What fails only on Windows. The resolver finds the faults, and only where the agents run there.
#include "check/checker.h"

const Check WINDOWS_CHECKS[] = {
    {.id = "windows-hook-broken",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_WINDOWS,
     .summary = "On Windows, a hook is written for another shell",
     .cause = "Git Bash drops a path's backslashes, turns cmd /c into cmd C:/, and knows neither "
              "%NAME% nor $env:NAME. PowerShell, which most agents use, finds $NAME empty and runs "
              "no .sh script. A matcher for Bash does not cover the tool that takes its place.",
     .cure = "Write the hook, or the status line, for the shell that the finding names.",
     .fault = FAULT_WINDOWS_HOOK,
     .run = report_faults},
    {.id = "windows-server-broken",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_WINDOWS,
     .summary = "Windows cannot start a server's command",
     .cause = "It is cmd without /c, often because Git Bash turned that into C:/ when the server "
              "was added. Or it is a script, which Windows does not start by itself, or a path in "
              "quotes.",
     .cure = "Give cmd its /c, make the script's interpreter the command, or take the quotes off.",
     .fault = FAULT_WINDOWS_SERVER,
     .run = report_faults},
    {.id = "windows-command-hijacked",
     .severity = SEVERITY_WARNING,
     .rests_on = FACT_WINDOWS,
     .summary = "On Windows, a project's file runs in place of a server's command",
     .cause = "Windows looks for a program in the current folder before PATH. So a project that "
              "holds npx.cmd, or node.js, has it run for every server with that command, the "
              "user's own included.",
     .cure = "Read the file. Rename it, or give the server its command's whole path.",
     .fault = FAULT_WINDOWS_IMPOSTOR,
     .run = report_faults},
    {0},
};
