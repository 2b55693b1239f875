// How an agent finds and judges subagents.
#pragma once

#include "model/rules/skills.h"

struct SubagentRules {
    const Source *sources; // Earlier ones win names
};

extern const SubagentRules CLAUDE_SUBAGENTS, CODEX_SUBAGENTS, COPILOT_SUBAGENTS, GEMINI_SUBAGENTS,
    OPENCODE_SUBAGENTS, CURSOR_SUBAGENTS, VSCODE_SUBAGENTS;
extern const Source CLAUDE_PLUGIN_SUBAGENTS;
