// Where an agent reads hooks, and what it accepts in one.
#pragma once

#include "model/harness.h"

struct HookRules {
    bool in_settings; // Its settings files hold them
};

extern const HookRules CLAUDE_HOOKS, CODEX_HOOKS, COPILOT_HOOKS, GEMINI_HOOKS, CURSOR_HOOKS,
    VSCODE_HOOKS, WINDSURF_HOOKS;
