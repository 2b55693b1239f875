// The built-in tools of each agent, which permission rules, hooks' matchers and subagents name.
#include "model/rules/tools.h"

// The first two lines resolved in a headless 2.1.358. The rest are in its documentation or its
// published schema.
const char CLAUDE_TOOLS[] =
    "Agent Task Bash KillShell KillBash Read Write Edit Glob Grep NotebookEdit WebFetch WebSearch "
    "Skill TaskStop Monitor ToolSearch SendMessage EnterWorktree CronCreate "
    "Artifact AskUserQuestion Cd CronDelete CronList EnterPlanMode ExitPlanMode ExitWorktree LSP "
    "ListMcpResourcesTool PowerShell PushNotification ReadMcpResourceTool RemoteTrigger "
    "ScheduleWakeup SendUserFile ShareOnboardingGuide TaskCreate TaskGet TaskList TaskOutput "
    "TaskUpdate TeamCreate TeamDelete TodoWrite WaitForMcpServers Workflow";

const char CLAUDE_FORMER_TOOLS[] = "BashOutput LS MultiEdit NotebookRead SlashCommand TodoRead";

// Each name occurs in the 0.177.3 program. Hooks see the shell as Bash.
const char CODEX_TOOLS[] =
    "apply_patch close_agent exec_command list_mcp_resource_templates list_mcp_resources "
    "read_mcp_resource request_user_input resume_agent send_input shell shell_command spawn_agent "
    "update_plan view_image wait_agent web_search write_stdin";

// Not every name was confirmed in the running program.
const char COPILOT_TOOLS[] =
    "apply_patch ask_user bash create edit glob grep list_agents list_bash powershell read_agent "
    "read_bash report_intent rg skill sql stop_bash task update_todo view web_fetch web_search "
    "write_bash";

// Each name occurs in the 0.72.0 program.
const char GEMINI_TOOLS[] =
    "activate_skill ask_user complete_task enter_plan_mode exit_plan_mode get_internal_docs glob "
    "google_web_search grep_search invoke_agent list_directory list_mcp_resources read_file "
    "read_many_files read_mcp_resource replace run_shell_command save_memory search_file_content "
    "tracker_add_dependency tracker_create_task tracker_get_task tracker_list_tasks "
    "tracker_update_task tracker_visualize update_topic web_fetch write_file write_todos";

// Not every name was confirmed in the running program.
const char OPENCODE_TOOLS[] = "apply_patch bash codesearch edit glob grep list lsp patch question "
                              "read skill task todoread todowrite webfetch websearch write";
