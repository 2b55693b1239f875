// The table of MCP tools. Each is an operation, with the parameters that fill in its request.
// None changes an agent's settings or a grant: `fix`, `disable`, `enable`, `undo` and `ack` stay
// with the person at the terminal.
#include "ops/tools.h"

#include "change/transaction.h"
#include "ops/pipeline.h"

#define PARAMETERS(...) ((const Parameter[]){__VA_ARGS__, {0}})
// What it takes may be followed by more of a Parameter's fields.
#define FIELD(key, field, ...)                                                \
    {                                                                         \
        .name = key, .offset = offsetof(Request, field), .takes = __VA_ARGS__ \
    }
#define ARGUMENT(key, kind)                                                    \
    {                                                                          \
        .name = key, .offset = AS_ARGUMENT, .takes = kind, .is_required = true \
    }

#define PROJECT FIELD("path", root, TAKES_PATH)
#define SCOPE FIELD("scope", global, TAKES_SCOPE, .choices = "project user")
#define HARNESS FIELD("harness", harness, TAKES_HARNESS, .is_required = true)
#define ONE_HARNESS FIELD("harness", harness, TAKES_HARNESS)
#define HARNESSES_IF(required) \
    FIELD("harnesses", manage.harnesses, TAKES_HARNESSES, .is_required = required)
#define STRATEGY FIELD("strategy", manage.strategy, TAKES_TEXT, .choices = "copy symlink")
#define GATE \
    FIELD("force", manage.force, TAKES_FLAG), FIELD("accept_risk", manage.accept_risk, TAKES_FLAG)

const McpTool MCP_TOOLS[] = {
    {.name = "skill_audit",
     .description =
         "Call when skills cost too much or the wrong one fires. Sums the description "
         "bytes of each SKILL.md under root; finds shared trigger phrases and bad frontmatter.",
     .operation = &CATALOG_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(
         ARGUMENT("root", TAKES_CATALOG),
         FIELD("enabled", catalog.enabled_ids, TAKES_TEXT_LIST, .help = "plugin@marketplace ids"),
         FIELD("usage", catalog.usage, TAKES_COUNT_MAP, .help = "Calls by skill id"),
         FIELD("check", catalog.check, TAKES_TEXT, .choices = "all phrase budget frontmatter"),
         FIELD("budget", catalog.budget, TAKES_COUNT),
         FIELD("versions", catalog.versions, TAKES_TEXT_MAP, .help = "Served folder by plugin id")),
     .returns = "result:string",
     .title = "Audit the skill catalogue"},
    {.name = "loadout_diagnose",
     .description = "Start here: every problem in agents' skills, servers, instructions, "
                    "settings and hooks, with fixes.",
     .operation = &DIAGNOSE_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(PROJECT, SCOPE),
     .returns = "checks:array start_faults:array",
     .command = "loadout scan --json"},
    {.name = "loadout_status",
     .description = "Installed skills against the manifest and the lockfile.",
     .operation = &STATUS_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(PROJECT, SCOPE),
     .returns = "healthy:boolean findings:array",
     .command = "loadout status --json"},
    {.name = "loadout_diff",
     .description = "Compare the project's skills with a pack, a folder or profile:NAME.",
     .operation = &DIFF_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ARGUMENT("target", TAKES_PATH_OR_PROFILE), PROJECT),
     .returns = "has_differences:boolean content_diffs:array",
     .command = "loadout diff --json TARGET"},
    {.name = "loadout_scan",
     .description = "Security assessment of one skill folder.",
     .operation = &ASSESS_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(FIELD("path", root, TAKES_PATH, .is_required = true)),
     .returns = "passed:boolean risk_level:string findings:array",
     .command = "loadout lint --json PATH"},
    {.name = "loadout_inspect",
     .description = "List and rate the skills in a source (folder, archive, git URL, owner/repo) "
                    "without installing.",
     .operation = &INSPECT_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ARGUMENT("source", TAKES_SOURCE)),
     .returns = "skills:array",
     .command = "loadout inspect --json SOURCE"},
    {.name = "loadout_detect",
     .description = "Which coding agents are in use here.",
     .operation = &DETECT_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(PROJECT),
     .returns = "detected:array",
     .command = "loadout detect --json"},
    {.name = "loadout_matrix",
     .description = "Every known agent and its skill folders.",
     .operation = &MATRIX_OPERATION,
     .access = READS,
     .returns = "harnesses:array",
     .command = "loadout matrix --json"},
    {.name = "loadout_consolidate_preview",
     .description = "Repeats, conflicts and dead references among instruction files.",
     .operation = &INSTRUCTIONS_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(PROJECT),
     .returns = "shared_instructions:array conflicts:array",
     .command = "loadout instructions --json"},
    {.name = "loadout_context",
     .description = "Itemise the tokens one agent (e.g. claude-code) loads at start.",
     .operation = &CONTEXT_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(HARNESS, PROJECT),
     .returns = "starts:boolean token_summary:object",
     .command = "loadout context --json --harness ID"},
    {.name = "loadout_suggest",
     .description = "Public skills that fit the project's stack.",
     .operation = &SUGGEST_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(PROJECT),
     .returns = "recommendations:array",
     .command = "loadout suggest --json"},
    {.name = "loadout_insights",
     .description = "Large, duplicated or unused skills worth trimming.",
     .operation = &INSIGHTS_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(PROJECT),
     .returns = "large_skills:array optimization_opportunities:array",
     .command = "loadout insights --json",
     .preset.usage = true},
    {.name = "loadout_preview",
     .description = "What an agent would make of a skill (name or ./folder).",
     .operation = &PREVIEW_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ARGUMENT("target", TAKES_NAME_OR_PATH), HARNESS, PROJECT),
     .returns = "state:string information_lost:array",
     .command = "loadout preview --json TARGET --harness ID"},
    {.name = "loadout_findings",
     .description = "Every finding with its evidence and the exact edits that would mend it.",
     .operation = &SCAN_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ONE_HARNESS, PROJECT),
     .returns = "findings:array",
     .command = "loadout scan --json"},
    {.name = "loadout_why",
     .description = "Why a skill, server, subagent, plugin or file loads, or does not.",
     .operation = &WHY_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ARGUMENT("name", TAKES_NAME_OR_PATH), ONE_HARNESS, PROJECT),
     .returns = "harnesses:array",
     .command = "loadout why --json NAME"},
    {.name = "loadout_list",
     .description = "What each agent loads or passes over.",
     .operation = &LIST_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ONE_HARNESS, PROJECT),
     .returns = "harnesses:array",
     .command = "loadout list --json"},
    {.name = "loadout_explain",
     .description = "Which skill or tool a request would go to.",
     .operation = &EXPLAIN_OPERATION,
     .access = READS,
     .parameters = PARAMETERS(ARGUMENT("request", TAKES_TEXT), ONE_HARNESS, PROJECT),
     .returns = "ranking:array contested:boolean",
     .command = "loadout explain --json REQUEST"},
    {.name = "loadout_add",
     .description = "Scan and install a source's skills. harnesses: agent ids, or detected. force "
                    "overwrites other content; accept_risk installs despite findings, and is for "
                    "the user to decide.",
     .operation = &ADD_OPERATION,
     .access = WRITES,
     .parameters =
         PARAMETERS(ARGUMENT("source", TAKES_SOURCE), HARNESSES_IF(true), PROJECT, STRATEGY, GATE),
     .returns = "installed:array security_findings:array",
     .command = "loadout log"},
    {.name = "loadout_install",
     .description = "As loadout_add, for one local skill folder.",
     .operation = &INSTALL_OPERATION,
     .access = WRITES,
     .parameters =
         PARAMETERS(ARGUMENT("skill", TAKES_PATH), HARNESSES_IF(true), PROJECT, STRATEGY, GATE),
     .returns = "installed:array security_findings:array",
     .command = "loadout log"},
    {.name = "loadout_sync",
     .description = "Bring each agent's copies in line with the manifest and the lockfile.",
     .operation = &SYNC_OPERATION,
     .access = WRITES,
     .parameters = PARAMETERS(PROJECT, HARNESSES_IF(false), STRATEGY, GATE),
     .returns = "synchronized:array",
     .command = "loadout log"},
    {.name = "loadout_update",
     .description = "Update skills from their git sources, keeping local edits.",
     .operation = &UPDATE_OPERATION,
     .access = WRITES,
     .parameters = PARAMETERS({.name = "skill", .offset = AS_ARGUMENT, .takes = TAKES_TEXT},
                              PROJECT, FIELD("dry_run", dry_run, TAKES_FLAG),
                              FIELD("accept_risk", manage.accept_risk, TAKES_FLAG)),
     .returns = "skills:array",
     .command = "loadout update --json --dry-run",
     .preset.yes = true},
    {.name = "loadout_remove",
     .description = "Uninstall a managed skill by name.",
     .operation = &REMOVE_OPERATION,
     .access = DESTROYS,
     .parameters = PARAMETERS(ARGUMENT("skill", TAKES_TEXT), HARNESSES_IF(false), PROJECT),
     .returns = "results:array",
     .command = "loadout log"},
    {.name = "loadout_export",
     .description = "Pack the project's skills into a .skillpack file.",
     .operation = &EXPORT_OPERATION,
     .access = WRITES,
     .parameters = PARAMETERS(ARGUMENT("output", TAKES_PATH), PROJECT,
                              FIELD("managed_only", manage.managed_only, TAKES_FLAG)),
     .returns = "output_path:string skills_exported:array",
     .command = "loadout log"},
    {.name = "loadout_import",
     .description = "Unpack a .skillpack into the project; dry_run only shows the plan.",
     .operation = &IMPORT_OPERATION,
     .access = DESTROYS,
     .parameters = PARAMETERS(ARGUMENT("pack", TAKES_PATH), PROJECT, HARNESSES_IF(false),
                              FIELD("dry_run", dry_run, TAKES_FLAG), GATE),
     .returns = "plan:object installed:array",
     .command = "loadout import --json --dry-run PACK"},
    {0},
};

bool awaits_recovery(const Context *context, const Request *request)
{
    ProjectScope scope = {0};
    if (!find_root(context, request, &(Result){0}, &scope.start))
        return false;
    return transaction_is_unfinished(context, project_find_root(context, scope));
}
