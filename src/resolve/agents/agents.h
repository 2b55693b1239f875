// The agents' true special cases, which the harness table points to.
#pragma once

#include "model/harness.h"

extern const Quirks CLAUDE_CODE_QUIRKS, CODEX_QUIRKS, COPILOT_QUIRKS, EVE_QUIRKS, GEMINI_QUIRKS,
    OPENCODE_QUIRKS, PI_QUIRKS;

// Rows of the table for what plugins hold. Their folders come from manifests, not from a Place.
extern const Source CLAUDE_PLUGIN_SKILLS, CLAUDE_PLUGIN_COMMANDS, CLAUDE_PLUGIN_SUBAGENTS;
extern const Source CODEX_PLUGIN_SKILLS, CODEX_PORTABLE_PLUGIN_SKILLS;
extern const Source COPILOT_PLUGIN_SKILLS, COPILOT_PLUGIN_COMMANDS;
extern const Source GEMINI_EXTENSION_SKILLS, PI_LISTED_SKILLS;
extern const InstructionFile GEMINI_EXTENSION_CONTEXT;
extern const ServerFile PLUGIN_SERVER_FILE;
