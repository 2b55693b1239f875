// How each agent tells the model about its skills and subagents.
#include "model/rules/listing.h"

// clang-format off

#define XML_ENTRY "  <skill>\n    <name>$name</name>\n    <description>$description</description>\n    <location>$path</location>\n  </skill>\n"

// For an agent whose requests nobody has seen.
const ListingRules PLAIN_LISTING = {0};

// Claude Code

const ListingRules CLAUDE_LISTING = {.entry = "- $name: $description\n", .bare_entry = "- $name\n", .subagent_entry = "- $name: $description (Tools: $tools)\n", .escapes = "<>",
    .frame = {.tokens = 12}, .ellipsis = "…", .cap_counts_utf16 = true, .joins_lines = true, .overflow = OVERFLOW_DROPS_WHAT_WONT_FIT,
    .budget_variable = "SLASH_COMMAND_TOOL_CHAR_BUDGET", .advice = "Raise skillListingBudgetFraction in settings.json to $fraction",
    .fixed_tokens = 11073, .start_events = "SessionStart UserPromptSubmit"};

// Pi

const ListingRules PI_LISTING = {.entry = XML_ENTRY, .escapes = "<>&\"'", .frame = {.tokens = 62}};

// Codex

const ListingRules CODEX_LISTING = {.entry = "- $name: $description (file: $short)\n", .bare_entry = "- $name: (file: $short)\n", .cap = 1024, .ellipsis = "...",
    .frame = {.tokens = 106, .bytes = 494, .bare_tokens = 103, .bare_bytes = 480},
    .rooted_frame = {.tokens = 80, .bytes = 353, .bare_tokens = 77, .bare_bytes = 339},
    .squeezes_spaces = true, .overflow = OVERFLOW_CUTS_ALL_ALIKE, .advice = "Raise max_context_tokens under [skills] in config.toml; it stops at 10,000",
    .fixed_tokens = 10067, .start_events = "SessionStart UserPromptSubmit"};

// Copilot CLI

const ListingRules COPILOT_LISTING = {.entry = "<skill>\n  <name>$name</name>\n  <description>$description</description>\n  <location>$scope</location>\n</skill>\n",
    .overflow_entry = " $name,", .escapes = "<>&\"'", .frame = {.tokens = 14}, .overflow = OVERFLOW_DROPS_THE_REST, .budget = 15000,
    .budget_variable = "SKILL_CHAR_BUDGET", .advice = "Set the variable SKILL_CHAR_BUDGET to $needed",
    .fixed_tokens = 10276, .start_events = "sessionStart SessionStart"};

// Gemini CLI

const ListingRules GEMINI_LISTING = {.entry = XML_ENTRY, .frame = {.tokens = 50}, .fixed_tokens = 6881, .start_events = "SessionStart BeforeAgent"};

// OpenCode

const ListingRules OPENCODE_LISTING = {.entry = XML_ENTRY, .frame = {.tokens = 33}, .fixed_tokens = 6614};

// clang-format on
