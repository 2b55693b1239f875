// How each agent tells the model about its skills, subagents and instructions. The counts are
// o200k_base tokens in first requests of the versions in harnesses.c, with tools written as JSON.
// An agent with skills of its own sends the heading of their list anyway, in its fixed part.
#include "model/rules/listing.h"

// clang-format off

#define XML_ENTRY "  <skill>\n    <name>$name</name>\n    <description>$description</description>\n    <location>$path</location>\n  </skill>\n"

// For an agent whose requests nobody has seen.
const ListingRules PLAIN_LISTING = {0};

// Claude Code

#define CLAUDE_HEADER {.tokens = 12, .paths = 1}

const ListingRules CLAUDE_LISTING = {.entry = "- $name: $description\n", .bare_entry = "- $name\n", .escapes = "<>",
    .frame = {.tokens = 12}, .ellipsis = "…", .cap_counts_utf16 = true, .joins_lines = true, .overflow = OVERFLOW_DROPS_WHAT_WONT_FIT,
    .budget_variable = "SLASH_COMMAND_TOOL_CHAR_BUDGET", .advice = "Raise skillListingBudgetFraction in settings.json to $fraction",
    .subagents = {.entry = "- $name: $description (Tools: $tools)\n"},
    .instructions = {.tokens = 45, .file = CLAUDE_HEADER, .rule = CLAUDE_HEADER, .import = CLAUDE_HEADER, .style_tokens = 28},
    .fixed_tokens = 11073};

// Pi

const ListingRules PI_LISTING = {.entry = XML_ENTRY, .escapes = "<>&\"'", .frame = {.tokens = 62}};

// Codex

const ListingRules CODEX_LISTING = {.entry = "- $name: $description (file: $short)\n", .bare_entry = "- $name: (file: $short)\n", .cap = 1024, .ellipsis = "...",
    .frame = {.tokens = 106, .bytes = 494, .bare_tokens = 103, .bare_bytes = 480},
    .rooted_frame = {.tokens = 80, .bytes = 353, .bare_tokens = 77, .bare_bytes = 339},
    .squeezes_spaces = true, .overflow = OVERFLOW_CUTS_ALL_ALIKE, .advice = "Raise max_context_tokens under [skills] in config.toml; it stops at 10,000",
    // Its three built-in roles are described only once there is a custom one.
    .subagents = {.entry = "$name: {\n$description\n}\n", .frame_tokens = 462, .noted_keys = "model model_reasoning_effort", .note_tokens = 18},
    .instructions = {.tokens = 14, .project = {.tokens = 1, .paths = 1}, .divider_tokens = 5},
    .fixed_tokens = 10067};

// Copilot CLI

const ListingRules COPILOT_LISTING = {.entry = "<skill>\n  <name>$name</name>\n  <description>$description</description>\n  <location>$scope</location>\n</skill>\n",
    .overflow_entry = " $name,", .escapes = "<>&\"'", .overflow = OVERFLOW_DROPS_THE_REST, .budget = 15000,
    .budget_variable = "SKILL_CHAR_BUDGET", .advice = "Set the variable SKILL_CHAR_BUDGET to $needed",
    // A subagent's name is also one of the choices in a tool's schema.
    .subagents = {.entry = "- **$name**: $description\n\n\"$name\",", .frame_tokens = 9},
    .instructions = {.file = {.tokens = 8}, .import = {.tokens = 13, .paths = 1}, .scoped_table_tokens = 100},
    .fixed_tokens = 10276};

// Gemini CLI

const ListingRules GEMINI_LISTING = {.entry = XML_ENTRY,
    .subagents = {.entry = "- $name -> $description\n"},
    .instructions = {.user_tokens = 179, .project = {.tokens = 16}, .file = {.tokens = 12, .paths = 2}, .import = {.tokens = 12, .paths = 1, .is_relative = true},
        .lost_import = {.tokens = 28, .paths = 1}},
    .file_tree = {.most_lines = 200, .skips = ".git node_modules dist __pycache__"},
    .fixed_tokens = 6881};

// OpenCode

#define OPENCODE_HEADER {.tokens = 4, .paths = 1}

const ListingRules OPENCODE_LISTING = {.entry = XML_ENTRY,
    .subagents = {.entry = "- $name: $description\n", .stock_tokens = 11},
    .instructions = {.file = OPENCODE_HEADER, .rule = OPENCODE_HEADER},
    .fixed_tokens = 6614};

// clang-format on
