// How an agent starts an MCP server: with which variables, and with how much time.
#pragma once

#include "model/rules/servers.h"

// When a program in the server's folder is started before one of that name on PATH.
typedef enum {
    FOLDER_FIRST_NEVER,
    FOLDER_FIRST_IN_CMD, // If the command is cmd /c NAME
    FOLDER_FIRST_ALWAYS,
} FolderFirst;

typedef struct {
    const char *unstartable; // Endings of scripts, besides ps1
    bool reads_shebangs;     // It starts the interpreter that a #! line names
    bool keeps_quotes;       // Those around a command count as part of its path
    bool takes_command_line; // The command may hold arguments, since cmd.exe gets it
    bool fills_percent_in_env;
    FolderFirst folder_first;
} WindowsLaunch;

struct LaunchRules {
    // Patterns for names, which are matched in upper case.
    const char *passed;     // The variables of its own that a server gets; NULL for all
    const char *withheld;   // Less these
    bool withholds_secrets; // And less any whose value looks like a credential
    const char *dropped;    // From the entry's own `env`

    const char *added;        // NAME=value words; the value $project is the folder that it runs in
    const char *env_files;    // The nearest of these, or else the home folder's, adds to its own
    const char *env_file_key; // An entry's key that names such a file for that server

    unsigned only_in_pairs; // A set of Expansion: it fills in these, in `env` and headers alone
    bool needs_all_set;     // It does not start a server that refers to an unset variable
    bool empty_is_unset;    // So ${NAME:-default} gives the default
    bool args_see_env;      // They may refer to the entry's own variables
    const char *tilde_in;   // The keys in which it takes ~ for the home folder
    bool cwd_from_plugin;   // A plugin's relative `cwd` starts from the plugin
    bool applies_cwd_twice; // To a relative command, if `cwd` is relative too
    const char *helper_key; // Of a shell command that gives headers

    size_t seconds; // For the opening, and as long again for the list
    const char *seconds_key, *milliseconds_key, *milliseconds_variable; // Which change that

    WindowsLaunch windows;
};

extern const LaunchRules CLAUDE_LAUNCH, CODEX_LAUNCH, COPILOT_LAUNCH, GEMINI_LAUNCH,
    OPENCODE_LAUNCH, PI_LAUNCH, EDITOR_LAUNCH, USUAL_LAUNCH;
