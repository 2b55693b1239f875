// Subagents that are dropped, or that get other tools than their author wrote; and links that are
// none.
#include "check/checker.h"

const Check SUBAGENT_CHECKS[] = {
    {.id = "subagent-not-loaded",
     .severity = SEVERITY_WARNING,
     .summary = "An agent drops a subagent or a command, or never sees it",
     .cause = "The file has a key or a value that the agent refuses, loses its name to another, or "
              "is in the wrong folder or format. It is an error when the agent does not start. "
              "Frontmatter that is broken, or lacks a name or a description, is skill-not-loaded.",
     .cure = "Apply the fix in the finding.",
     .fault = FAULT_SUBAGENT_NOT_LOADED,
     .run = report_faults},
    {.id = "subagent-tools",
     .severity = SEVERITY_WARNING,
     .summary = "A subagent gets other tools than were written",
     .cause = "The agent ignores a key such as allowed-tools and gives it every tool, or leaves "
              "out a name that it does not know.",
     .cure = "Use the agent's own keys and names.",
     .fault = FAULT_SUBAGENT_TOOLS,
     .run = report_faults},
    {.id = "subagent-misread",
     .severity = SEVERITY_WARNING,
     .summary = "A subagent loads, but not as it was written",
     .cause = "The agent ignores one of its values, cuts its description, or does not know its "
              "model or a skill that it names.",
     .cure = "Apply the fix in the finding.",
     .fault = FAULT_SUBAGENT_MISREAD,
     .run = report_faults},
    {.id = "link-as-text",
     .severity = SEVERITY_WARNING,
     .summary = "A link was checked out as a text file",
     .cause = "Where git makes no links, as on Windows by default, it writes the target's path "
              "into a small file. The agent then loads nothing, or just that path.",
     .cure = "Make it a link again, or turn on git's core.symlinks and check it out anew.",
     .fault = FAULT_LINK_AS_TEXT,
     .run = report_faults},
    {0},
};
