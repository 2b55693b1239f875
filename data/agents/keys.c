// The frontmatter of the Agent Skills specification, and the meaning of each key that it or an
// agent has.
#include "model/rules/keys.h"

#include "model/rules/skills.h"

// clang-format off

const Shape SKILL_SPEC = {"a map", KIND(MAP), .fields = FIELDS(
    {"name", &A_STRING, .required = true},
    {"description", &A_STRING, .required = true},
    {"license", &A_STRING},
    {"compatibility", &A_STRING},
    {"metadata", SHAPE("a map of strings", KIND(MAP), .others = &A_STRING)},
    {"allowed-tools", SHAPE("one string", KIND(STRING))})};

#define SKILLS FOR_KIND(SKILL)
#define COMMANDS FOR_KIND(COMMAND)
#define PROMPTS (SKILLS | COMMANDS)
#define SUBAGENTS FOR_KIND(SUBAGENT)
#define RULES FOR_KIND(INSTRUCTION)

// The first row that fits holds.
const KeyMeaning KEY_MEANINGS[] = {
    {"name", SKILLS, "The skill's name, which is also its folder's: up to 64 lowercase letters, digits and single hyphens between them."},
    {"name", COMMANDS | SUBAGENTS | RULES, "The name that it goes by."},
    {"description", SKILLS, "What the skill does and when to use it, in up to 1,024 characters. The model chooses by this text alone."},
    {"description", COMMANDS, "What the command does."},
    {"description", SUBAGENTS, "When to hand work to this subagent. The model chooses by this text alone."},
    {"description", RULES, "What the rule is about."},
    {"license", SKILLS, "The name of a licence, or of a bundled file that holds one."},
    {"compatibility", SKILLS, "What the skill needs of its surroundings, such as a product, a program or a network, in up to 500 characters."},
    {"metadata", SKILLS, "Keys of your own, such as an author or a version, each with a string."},
    {"allowed-tools", PROMPTS, "Tools that are approved in advance, with spaces between them: Read Bash(git log *). It does not take the others away."},
    {"disallowed-tools disallowedTools", PROMPTS | SUBAGENTS, "Tools that it may not use."},
    {"when_to_use", PROMPTS, "More words on when to use it, such as requests that should reach it."},
    {"argument-hint", PROMPTS | SUBAGENTS, "A hint at what to type after its name. Put brackets in quotes, or YAML takes them for a list."},
    {"arguments", PROMPTS, "Names for its arguments, in their order."},
    {GUARD_KEY, PROMPTS | SUBAGENTS, "True if only a person may call it."},
    {"user-invocable", PROMPTS | SUBAGENTS, "False if only the model may call it."},
    {"model", PROMPTS | SUBAGENTS, "The model that it runs on."},
    {"effort", PROMPTS | SUBAGENTS, "How hard the model thinks while it runs."},
    {"context", PROMPTS, "With fork, it runs in a subagent that does not see the conversation."},
    {"agent", PROMPTS, "The agent or subagent that runs it."},
    {"background is_background", PROMPTS | SUBAGENTS, "True if the conversation goes on while it runs."},
    {"hooks", PROMPTS | SUBAGENTS, "Hooks of its own, by event, written as in a settings file."},
    {"shell", PROMPTS, "The shell for the commands that are embedded in its body."},
    {"paths", SKILLS, "Patterns for the files that the skill is about."},
    {"prompt", COMMANDS, "The text that the command sends."},
    {"subtask", COMMANDS, "True if the command runs in a subagent."},
    {"tools", COMMANDS | SUBAGENTS, "The tools that it may use. Without this key it has them all."},
    {"permissionMode permission", SUBAGENTS, "What the subagent may do without asking."},
    {"readonly", SUBAGENTS, "True if the subagent may not change anything."},
    {"sandbox_mode", SUBAGENTS, "What the subagent's commands may touch."},
    {"maxTurns max_turns steps maxSteps", SUBAGENTS, "The most turns that the subagent may take."},
    {"timeout_mins", SUBAGENTS, "The most minutes that the subagent may take."},
    {"memory", SUBAGENTS, "Where the subagent keeps notes between sessions."},
    {"isolation", SUBAGENTS, "With worktree, the subagent works in a copy of the repository."},
    {"skills", SUBAGENTS, "The subagent's skills."},
    {"mcpServers mcp-servers mcp_servers", SUBAGENTS, "MCP servers for this subagent."},
    {"color", SUBAGENTS, "The colour in which the subagent is shown."},
    {"display_name nickname_candidates", SUBAGENTS, "What the subagent is called on the screen."},
    {"initialPrompt", SUBAGENTS, "The first request of a session that starts as this agent."},
    {"omitClaudeMd", SUBAGENTS, "True if the subagent does without the instruction files."},
    {"developer_instructions", SUBAGENTS, "The subagent's prompt."},
    {"infer", SUBAGENTS, "False if only a person may call it. The newer key is " GUARD_KEY "."},
    {"kind", SUBAGENTS, "Whether the subagent runs here or is a remote service."},
    {"temperature top_p", SUBAGENTS, "How much the model's answers vary."},
    {"variant options", SUBAGENTS, "Further settings of the model."},
    {"mode", SUBAGENTS, "Whether it is a subagent, an agent that a person talks to, or both."},
    {"disable", SUBAGENTS, "True if the subagent is switched off."},
    {"hidden", SUBAGENTS, "True if only the model may call it."},
    {"agents", SUBAGENTS, "The subagents that this one may call."},
    {"handoffs", SUBAGENTS, "Agents to which a person can pass the work on."},
    {"target", SUBAGENTS, "The product that the file is for: vscode or github-copilot."},
    {"paths globs applyTo", RULES, "Patterns for the files that the rule is about."},
    {"alwaysApply", RULES, "True if the rule holds for every request."},
    {"trigger", RULES, "When the rule is sent."},
    {0},
};

// clang-format on
