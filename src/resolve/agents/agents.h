// The agents' true special cases, which the harness table points to.
#pragma once

#include "model/harness.h"

extern const Quirks CLAUDE_CODE_QUIRKS, CODEX_QUIRKS, COPILOT_QUIRKS, EVE_QUIRKS, GEMINI_QUIRKS,
    OPENCODE_QUIRKS, PI_QUIRKS;
