// The names of each agent's built-in tools, as space-separated lists for str_in().
#pragma once

// Some exist only in an interactive session, on one platform, or with a feature turned on.
extern const char CLAUDE_TOOLS[];
// Those of earlier versions. They name nothing now.
extern const char CLAUDE_FORMER_TOOLS[];
extern const char CODEX_TOOLS[], COPILOT_TOOLS[], GEMINI_TOOLS[], OPENCODE_TOOLS[];
