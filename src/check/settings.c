// Settings files that an agent discards or does not read, and settings that do nothing.
#include "check/checker.h"

const Check SETTINGS_CHECKS[] = {
    {.id = "settings-invalid",
     .severity = SEVERITY_ERROR,
     .summary = "An agent refuses a settings file, or a value in it",
     .cause = "The file does not parse, a value has the wrong type or is not one of the choices, "
              "or a file that it names is missing. Depending on the agent, that costs the value, "
              "the whole file with its deny rules and hooks, or the agent's start. It is a warning "
              "when only the value is lost.",
     .cure = "Correct the line that the finding names.",
     .fault = FAULT_SETTINGS_INVALID,
     .run = report_faults},
    {.id = "settings-key-ignored",
     .severity = SEVERITY_WARNING,
     .summary = "A setting does nothing",
     .cause = "The key is misspelt, out of date, another agent's, in the wrong place or given "
              "twice, or it names something that it cannot reach. It is a note when the key is "
              "merely unknown, since a newer version may read it.",
     .cure = "Rename, move or remove the key.",
     .fault = FAULT_SETTING_IGNORED,
     .run = report_faults},
    {.id = "settings-not-read",
     .severity = SEVERITY_WARNING,
     .summary = "An agent does not read a file that looks like its settings",
     .cause = "The file has the wrong name or is in the wrong folder. It is a note when it may be "
              "meant for another tool, or applies only when the agent starts in another folder.",
     .cure = "Move what it holds to a file that the agent reads.",
     .fault = FAULT_SETTINGS_NOT_READ,
     .run = report_faults},
    {.id = "permission-rule-ineffective",
     .severity = SEVERITY_WARNING,
     .summary = "A permission rule never applies",
     .cause = "The rule is malformed, names no tool, gives a path to a tool whose paths are not "
              "checked, or writes an absolute path with one slash. The agent skips it, so a deny "
              "rule protects nothing.",
     .cure = "Write it as the finding shows.",
     .fault = FAULT_PERMISSION_RULE,
     .run = report_faults},
    {0},
};
