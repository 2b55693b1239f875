// The core harnesses, which `--harness all` means to the installer. resolve/profile.h explains the
// fields. An instruction that has several harnesses' keywords belongs to the first of them here.
#include "resolve/profile.h"

// clang-format off
const Profile PROFILES[] = {
    {"claude-code", "claude", "claude", "CLAUDE.md .claude-plugin", "https://code.claude.com/docs/en/skills", TRAIT_FORK | TRAIT_HOOKS,
     .keywords = "claude;claudecode;subagent", .limitation = "Claude Code does not read .agents/skills."},
    {"cursor", NULL, "cursor cursor-agent", ".cursorrules", "https://cursor.com/docs/context/skills", 0,
     .keywords = "cursor;.mdc;alwaysapply;composer",
     .format = {"cursor-mdc", ".cursor/rules/$name.mdc", "---\ndescription: \"$description\"\nglobs:\nalwaysApply: false\n---"}},
    {"copilot", "github-copilot", "copilot", ".github/instructions", "https://docs.github.com/en/copilot/how-tos/copilot-cli/customize-copilot/add-skills", 0,
     .keywords = "copilot",
     .format = {"copilot-instructions", ".github/instructions/$name.instructions.md", "---\ndescription: \"$description\"\napplyTo: \"**\"\n---"}},
    {"windsurf", NULL, "windsurf", ".windsurf .windsurfrules", "https://docs.windsurf.com/windsurf/cascade/skills", 0,
     .keywords = "windsurf;cascade",
     .format = {"windsurf-rules", ".windsurf/rules/$name.md", "# $name\n\n> $description"}},
    {"aider-desk", "aider", "aider", ".aider.conf.yml .aider-desk CONVENTIONS.md", "https://aider.chat/docs/usage/conventions.html", TRAIT_NO_ALLOWED_TOOLS,
     "ADAPTED",
     {"aider-conventions", ".aider-desk/conventions/$name.md", "# Skill: $name\n\nTrigger / Scope: $description"},
     "aider;/add;/architect", "The aider CLI loads nothing without --read."},
    {"gemini-cli", "gemini", "gemini", "GEMINI.md", "https://geminicli.com/docs/cli/skills/", 0,
     .keywords = "gemini cli;gemini.md"},
    {"cline", NULL, "cline", ".cline", "https://docs.cline.bot/customization/skills", TRAIT_HOOKS,
     .keywords = "cline"},
    {"roo", "roo-code roocode", NULL, ".roo .roorules", "https://roocodeinc.github.io/Roo-Code/features/skills/", 0,
     .keywords = "roo code;roocode"},
    {"codex", "openai-codex", "codex", "AGENTS.md", "https://developers.openai.com/codex/skills", 0,
     .keywords = "codex", .limitation = "Codex does not read .claude/skills."},
    {"antigravity", "google-antigravity", "antigravity", ".antigravity-plugin", "https://antigravity.google/docs/skills"},
    {"opencode", NULL, "opencode", "opencode.json", "https://opencode.ai/docs/skills"},
    {"zed", NULL, "zed", ".zed", "https://zed.dev/docs/ai/skills"},
    {"replit", "replit-agent", NULL, "replit.nix", "https://docs.replit.com/features/agent/skills"},
    {"junie", "jetbrains jetbrains-ai", "junie", ".junie", "https://junie.jetbrains.com/docs/agent-skills.html"},
    {"hermes-agent", "hermes", "hermes", ".hermes", "https://hermes-agent.nousresearch.com/docs", TRAIT_AUTONOMOUS | TRAIT_FORK | TRAIT_HOOKS},
    {"openclaw", NULL, "openclaw", ".openclaw", "https://docs.openclaw.ai/tools/skills", TRAIT_AUTONOMOUS},
    {"openhands", NULL, "openhands", ".openhands", "https://docs.openhands.dev/overview/skills", TRAIT_AUTONOMOUS},
    {"goose", NULL, "goose", ".goose .goosehints", "https://block.github.io/goose/docs/guides/context-engineering/using-skills/", TRAIT_AUTONOMOUS},
    {"continue", "continue-dev", "cn", ".continuerules", "https://docs.continue.dev/customize/deep-dives/rules", TRAIT_NO_ALLOWED_TOOLS,
     "COMPATIBLE",
     {"continue-rules", ".continue/rules/$name.md", "---\nname: $name\ndescription: \"$description\"\n---"}},
    {0},
};
// clang-format on
