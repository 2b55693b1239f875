// Where each agent reads hooks, and what it accepts in one.
#include "model/rules/hooks.h"

const HookRules CLAUDE_HOOKS = {.in_settings = true};
const HookRules CODEX_HOOKS = {0};
const HookRules COPILOT_HOOKS = {0};
const HookRules GEMINI_HOOKS = {0};
const HookRules CURSOR_HOOKS = {0};
const HookRules VSCODE_HOOKS = {0};
const HookRules WINDSURF_HOOKS = {0};
