// Instruction files, imports and rules that do not reach the model as their author meant.
#include "check/checker.h"

// In 0.1.0, an import that was missing or too deep was a finding of instructions-truncated.
static void accept_older_ack(Checker *c, Finding *f)
{
    const Fault *fault = f->detail;
    Strs paths = checker_portable_paths(c, fault->path, path_in_project(c->loadout, fault->path));
    FOR_EACH (path, paths) {
        FingerprintInput input = {.check_id = S("instructions-truncated"),
                                  .fields = STRS(c->arena, path, fault->subject)};
        PUSH(c->arena, f->older_fingerprints, drskill_fingerprint(c->arena, input));
    }
}

static void import_not_loaded(Checker *c)
{
    size_t first = c->findings.len;
    report_faults(c);
    for (size_t i = first; i < c->findings.len; i++)
        accept_older_ack(c, c->findings.at[i]);
}

const Check INSTRUCTION_CHECKS[] = {
    {.id = "instructions-not-loaded",
     .severity = SEVERITY_WARNING,
     .summary = "An agent does not read an instruction file or a rule",
     .cause = "The file has the wrong name or place, is too large, or is blocked by another. It is "
              "a note where that may be meant, as when a project has only another agent's file.",
     .cure = "Rename or move the file, import it, or link the agent's own name to it.",
     .fault = FAULT_INSTRUCTIONS_NOT_LOADED,
     .run = report_faults,
     .scan_only = true},
    {.id = "import-not-loaded",
     .severity = SEVERITY_WARNING,
     .summary = "An @path import never arrives",
     .cause = "It names no file, a folder, a pattern or a type of file that the agent skips; "
              "punctuation touches it; or it is too deep or outside the project. An import of a "
              "personal file (*.local.*, or from outside the project) may be missing.",
     .cure = "Correct the import, or put it between backticks if it is none.",
     .fault = FAULT_IMPORT,
     .run = import_not_loaded,
     .scan_only = true},
    {.id = "rule-scope",
     .severity = SEVERITY_WARNING,
     .summary = "A rule is always sent, or never, against its author's wish",
     .cause = "Its patterns are under a key that the agent ignores, are lost to broken "
              "frontmatter, or can match no file.",
     .cure = "Use the agent's own key, quote each pattern, and leave out a leading ./.",
     .fault = FAULT_RULE_SCOPE,
     .run = report_faults},
    {0},
};
