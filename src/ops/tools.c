#include "ops/tools.h"

#define PARAMETERS(...) ((const Parameter[]){__VA_ARGS__, {0}})
#define AT(field) offsetof(Request, field)
#define PROJECT                      \
    {                                \
        "path", TAKES_PATH, AT(root) \
    }
#define HARNESS                                     \
    {                                               \
        "harness", TAKES_HARNESS, AT(harness), true \
    }

// clang-format off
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
    {0},
};
// clang-format on
