// The table of MCP tools. Each is an operation, with the parameters that fill in its request.
#include "ops/tools.h"

#include "change/transaction.h"
#include "ops/pipeline.h"

#define PARAMETERS(...) ((const Parameter[]){__VA_ARGS__, {0}})
#define AT(field) offsetof(Request, field)

// clang-format off
#define PROJECT {"path", TAKES_PATH, AT(root)}
#define SCOPE {"scope", TAKES_SCOPE, AT(global), .choices = "project user"}
#define HARNESS {"harness", TAKES_HARNESS, AT(harness), true}
#define HARNESSES_IF(is_required) {"harnesses", TAKES_HARNESSES, AT(manage.harnesses), is_required}
#define STRATEGY {"strategy", TAKES_CHOICE, AT(manage.strategy), .choices = "copy symlink"}
#define GATE {"force", TAKES_FLAG, AT(manage.force)}, {"accept_risk", TAKES_FLAG, AT(manage.accept_risk)}

const McpTool MCP_TOOLS[] = {
    {"skill_audit", "Call when skills cost too much or the wrong one fires. Sums the description bytes of each SKILL.md under root; "
     "finds shared trigger phrases and bad frontmatter.", &CATALOG_OPERATION, READS,
     PARAMETERS({"root", TAKES_CATALOG, AS_ARGUMENT, true},
                {"enabled", TAKES_TEXT_LIST, AT(catalog.enabled_ids), .help = "plugin@marketplace ids"},
                {"usage", TAKES_COUNT_MAP, AT(catalog.usage), .help = "Calls by skill id"},
                {"check", TAKES_CHOICE, AT(catalog.check), .choices = "all phrase budget frontmatter"},
                {"budget", TAKES_COUNT, AT(catalog.budget)},
                {"versions", TAKES_TEXT_MAP, AT(catalog.versions), .help = "Served folder by plugin id"}),
     .title = "Audit the skill catalogue"},
    {"loadout_diagnose", "Start here: every problem in the skills, MCP servers and instructions that agents load, with fixes.",
     &DIAGNOSE_OPERATION, READS, PARAMETERS(PROJECT, SCOPE), "loadout scan --json"},
    {"loadout_status", "Installed skills against the manifest and the lockfile.", &STATUS_OPERATION, READS,
     PARAMETERS(PROJECT, SCOPE), "loadout status --json"},
    {"loadout_diff", "Compare the project's skills with a pack, a folder or profile:NAME.", &DIFF_OPERATION, READS,
     PARAMETERS({"target", TAKES_PATH_OR_PROFILE, AS_ARGUMENT, true}, PROJECT), "loadout diff --json TARGET"},
    {"loadout_scan", "Security assessment of one skill folder.", &ASSESS_OPERATION, READS,
     PARAMETERS({"path", TAKES_PATH, AT(root), true}), "loadout lint --json PATH"},
    {"loadout_inspect", "List and rate the skills in a source (folder, archive, git URL, owner/repo) without installing.",
     &INSPECT_OPERATION, READS, PARAMETERS({"source", TAKES_SOURCE, AS_ARGUMENT, true}), "loadout inspect --json SOURCE"},
    {"loadout_detect", "Which coding agents are in use here.", &DETECT_OPERATION, READS, PARAMETERS(PROJECT), "loadout detect --json"},
    {"loadout_matrix", "Every known agent and its skill folders.", &MATRIX_OPERATION, READS, NULL, "loadout matrix --json"},
    {"loadout_consolidate_preview", "Repeats, conflicts and dead references among instruction files.", &INSTRUCTIONS_OPERATION, READS,
     PARAMETERS(PROJECT), "loadout instructions --json"},
    {"loadout_context", "Itemise the tokens one agent (e.g. claude-code) loads at start.", &CONTEXT_OPERATION, READS,
     PARAMETERS(HARNESS, PROJECT), "loadout context --json --harness ID"},
    {"loadout_suggest", "Public skills that fit the project's stack.", &SUGGEST_OPERATION, READS, PARAMETERS(PROJECT), "loadout suggest --json"},
    {"loadout_insights", "Large, duplicated or unused skills worth trimming.", &INSIGHTS_OPERATION, READS, PARAMETERS(PROJECT),
     "loadout insights --json", .preset.usage = true},
    {"loadout_preview", "What an agent would make of a skill (name or ./folder).", &PREVIEW_OPERATION, READS,
     PARAMETERS({"target", TAKES_NAME_OR_PATH, AS_ARGUMENT, true}, HARNESS, PROJECT), "loadout preview --json TARGET --harness ID"},
    {"loadout_add", "Scan and install a source's skills. harnesses: agent ids, or detected. force overwrites other content; "
     "accept_risk installs despite findings, and is for the user to decide.", &ADD_OPERATION, WRITES,
     PARAMETERS({"source", TAKES_SOURCE, AS_ARGUMENT, true}, HARNESSES_IF(true), PROJECT, STRATEGY, GATE), "loadout log"},
    {"loadout_install", "As loadout_add, for one local skill folder.", &INSTALL_OPERATION, WRITES,
     PARAMETERS({"skill", TAKES_PATH, AS_ARGUMENT, true}, HARNESSES_IF(true), PROJECT, STRATEGY, GATE), "loadout log"},
    {"loadout_sync", "Bring each agent's copies in line with the manifest and the lockfile.", &SYNC_OPERATION, WRITES,
     PARAMETERS(PROJECT, HARNESSES_IF(false), STRATEGY, GATE), "loadout log"},
    {"loadout_remove", "Uninstall a managed skill by name.", &REMOVE_OPERATION, DESTROYS,
     PARAMETERS({"skill", TAKES_TEXT, AS_ARGUMENT, true}, HARNESSES_IF(false), PROJECT), "loadout log"},
    {"loadout_export", "Pack the project's skills into a .skillpack file.", &EXPORT_OPERATION, WRITES,
     PARAMETERS({"output", TAKES_PATH, AS_ARGUMENT, true}, PROJECT, {"managed_only", TAKES_FLAG, AT(manage.managed_only)}),
     "loadout log"},
    {"loadout_import", "Unpack a .skillpack into the project; dry_run only shows the plan.", &IMPORT_OPERATION, DESTROYS,
     PARAMETERS({"pack", TAKES_PATH, AS_ARGUMENT, true}, PROJECT, HARNESSES_IF(false),
                {"dry_run", TAKES_FLAG, AT(manage.dry_run)}, GATE), "loadout import --json --dry-run PACK"},
    {0},
};
// clang-format on

bool awaits_recovery(const Context *context, const Request *request)
{
    ProjectScope scope = {0};
    if (!find_root(context, request, &(Result){0}, &scope.start))
        return false;
    return transaction_is_unfinished(context, project_find_root(context, scope));
}
