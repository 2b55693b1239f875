// The operations table. Flag parsing, --help, completions and the man page come from it, so a
// command is one row in one file.
#pragma once

#include "ops/result.h"

#include <stddef.h>

typedef struct {
    Str root; // For `ack` and `show`
    Str enabled, usage_file, budget, check;
    Strs plugin_versions;
    const Value *enabled_ids, *usage, *versions; // The same, from an MCP client
} CatalogRequest;

typedef struct {
    Strs harnesses, skills;
    Str scope, ref, strategy, prefer, max_risk_score, limit;
    bool force, accept_risk, managed_only, check, follow;
} ManageRequest;

typedef struct {
    Str client_id, client_key, key_id, client_metadata, redirect, issuer, scope;
    bool client_credentials;
} LoginRequest;

// Every argument that some operation takes.
typedef struct {
    Strs arguments;
    Str root, harness, note, expires, remove, format, output, base, type, fail_on, lint, max_calls;
    Str choice, since, file, unused_days;
    Str focus; // No argument; as in Loadout
    bool stdio;
    bool yes, dry_run;
    bool global, no_home, last, unused;
    bool json, ci, detailed, all, tokens, mcp, list, local, global_ack, skip_unknown, mcp_connect,
        deep;
    Strs with;
    bool alone, fix;
    bool verbose, usage, allow_writes, allow_user_scope, suggest;
    CatalogRequest catalog;
    ManageRequest manage;
    LoginRequest login;
} Request;

static inline Str request_format(const Request *request)
{
    if (request->json)
        return S("json");
    return request->format.len ? request->format : S("text");
}

// What completion offers for a value, beyond what its placeholder says.
typedef enum { NO_NAMES, HARNESS_IDS, CHECK_IDS } Names;

typedef struct {
    const char *name;  // Without the dashes
    const char *value; // Its placeholder, or its choices as a|b; NULL for a switch
    const char *help;
    size_t offset; // In Request: of a Str, of a switch's bool, or of Strs if it repeats
    bool repeats;
    bool may_be_empty;
    Names names;
} Option;

// The help may be followed by more of an Option's fields, such as `.repeats = true`.
#define OPTION(flag, field, placeholder, ...)                                   \
    {                                                                           \
        .name = flag, .offset = offsetof(Request, field), .value = placeholder, \
        .help = __VA_ARGS__                                                     \
    }

#define HELP_OPTION_TEXT "Print this help"
#define VERBOSE_OPTION OPTION("verbose", verbose, NULL, "Cut no list short")
#define USAGE_OPTION \
    OPTION("usage", usage, NULL, "Add how often each is used, from the agents' traces")
#define ROOT_OPTION \
    OPTION("root", root, "DIR", "The folder that the agent would be started in (default: .)")
#define GLOBAL_OPTION OPTION("global", global, NULL, "Only the home folder's skills and configs")
#define NO_HOME_OPTION OPTION("no-home", no_home, NULL, "Only the project, as CI sees it")
#define HARNESS_OPTION                                                                         \
    OPTION("harness", harness, "ID", "Only this agent, such as codex; --agent means the same", \
           .names = HARNESS_IDS)
#define SCOPE_OPTIONS ROOT_OPTION, HARNESS_OPTION, GLOBAL_OPTION, NO_HOME_OPTION
#define WITH_OPTIONS                                                                       \
    OPTION("with", with, "PATH",                                                           \
           "Take this skill, folder, plugin or marketplace as installed; may be repeated", \
           .repeats = true),                                                               \
        OPTION("alone", alone, NULL, "With --with, leave out the project and the home folder")
#define JSON_OPTION OPTION("json", json, NULL, "Print JSON")
#define OUTPUT_OPTIONS                                                   \
    JSON_OPTION,                                                         \
        OPTION("format", format, "text|json|sarif|github|markdown|html", \
               "How to write the report"),                               \
        OPTION("output", output, "FILE", "Write it to this file")
#define MCP_CONNECT_OPTION                   \
    OPTION("mcp-connect", mcp_connect, NULL, \
           "Start or contact each MCP server, and store its list of tools")
#define CATALOG_OPTION \
    OPTION("catalog", catalog.root, "ROOT", "Take the findings of 'loadout catalog ROOT'")
#define OUTSIDE_OPTIONS                                                                \
    MCP_CONNECT_OPTION,                                                                \
        OPTION("deep", deep, NULL,                                                     \
               "Have a model judge overlapping descriptions, and store its verdicts"), \
        OPTION("max-calls", max_calls, "N",                                            \
               "The most model calls for --deep: a number, or all (default: 25)")
#define OPTIONS(...) ((const Option[]){__VA_ARGS__, {0}})

enum { ANY_NUMBER = 1000000 };

// What the user wants to do, by which --help groups the commands.
typedef enum { TO_CHECK, TO_UNDERSTAND, TO_DECIDE, TO_INSTALL, TO_SET_UP, PURPOSE_COUNT } Purpose;

typedef struct InstallCommand InstallCommand;

typedef struct {
    const char *name;
    Purpose purpose;
    const char *summary, *description;
    const char *arguments; // As the usage line shows them
    size_t fewest_arguments, most_arguments;
    Names names;
    const Option *options;
    const char *examples; // Lines of "command  # what it does"
    const char *exit_codes;
    int error_code;           // For every error, if set
    const char *error_prefix; // In place of "loadout: "
    bool needs_terminal;
    Result (*run)(const Context *context, const Request *request);
    void (*install)(InstallCommand *cmd); // In its place, for an operation of the installer
} Operation;

extern const Operation SCAN_OPERATION, LINT_OPERATION, LIST_OPERATION, WHY_OPERATION,
    SHOW_OPERATION, ACK_OPERATION, FIX_OPERATION, REVIEW_OPERATION, CHECKS_OPERATION,
    CACHE_OPERATION, INIT_OPERATION, AUDIT_OPERATION, CONTEXT_OPERATION, EXPLAIN_OPERATION,
    CATALOG_OPERATION, DETECT_OPERATION, MATRIX_OPERATION, INSIGHTS_OPERATION, PREVIEW_OPERATION,
    INSTRUCTIONS_OPERATION, SUGGEST_OPERATION, MCP_OPERATION, INSPECT_OPERATION, ADD_OPERATION,
    INSTALL_OPERATION, SYNC_OPERATION, REMOVE_OPERATION, STATUS_OPERATION, DIFF_OPERATION,
    EXPORT_OPERATION, IMPORT_OPERATION, LOG_OPERATION, UNDO_OPERATION, SELF_SKILL_OPERATION,
    COMPLETIONS_OPERATION;
extern const Operation LSP_OPERATION;
extern const Operation GRANTS_OPERATION;
extern const Operation UPDATE_OPERATION;
extern const Operation DISABLE_OPERATION, ENABLE_OPERATION;
extern const Operation LOGIN_OPERATION, LOGOUT_OPERATION;
extern const Operation DIAGNOSE_OPERATION, ASSESS_OPERATION; // MCP tools that are no commands
extern const Operation *const OPERATIONS[];                  // Ends with NULL.

extern const char PROGRAM_SUMMARY[];
const char *purpose_title(Purpose purpose);

// NULL if there is none. An option is named with its dashes.
const Operation *operation_find(Str name);
const Option *option_find(const Operation *operation, Str typed);

// Runs it, and finishes what all results have in common.
Result run_operation(const Operation *operation, const Context *context, const Request *request);
// Whether a report that is written at this absolute path would destroy decisions or history.
bool is_protected_output(Arena *arena, Str path);
