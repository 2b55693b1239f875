// The hooks of one file, as the stages of resolving them hand them on.
#pragma once

#include "model/rules/hooks.h"
#include "resolve/command_words.h"
#include "resolve/faults.h"

// Where some hooks are written.
typedef struct {
    DataFile file;
    Status status; // Of the file
    KeyPath at;    // Of the events in it
    const HookRules *shared_with;
    Consequence loses; // By a malformed entry
    bool can_be_void;  // A malformed entry can cost more than itself
    bool is_borrowed;  // See HookFile
    bool is_quiet;     // Faults of form decide states, but something else reports them
} HookSource;

typedef struct {
    Hook hook;
    const HookEvent *event; // NULL if the agent does not know it
    const Value *handler;
    const Value *matcher; // May be NULL
    KeyPath at, matcher_at;
    Str action_key;
    size_t line;
    Status status;            // By its form alone
    bool has_powershell_twin; // Its event has a hook for that tool alone, in the same file
} HookEntry;

typedef struct {
    HookSource source;
    VEC(HookEntry) entries;
    const Fault *worst;
} HookEntries;

// hook_entries.c

// `events` is what stands under "hooks", and `root`, which may be NULL, the object around it.
HookEntries *read_hook_entries(Resolver *r, HookSource source, const Value *root,
                               const Value *events);
// For a flaw that is not one of form. It fills in the file.
const Fault *add_hook_fault(Resolver *r, const HookSource *source, Fault fault);

// hook_matchers.c

// The fault by which it never fires, or NULL.
const Fault *judge_hook_matcher(Resolver *r, const HookSource *source, const HookEntry *entry);

// For an active hook: rejects it, and all others of its event, if the agent trips on a matcher
// there.
void judge_matcher_type(Resolver *r, const HookSource *source, const HookEntry *entry, Item *item);
// Whether it matches one tool and not another.
bool matcher_tells_apart(Resolver *r, const HookEntry *entry, Str matched, Str missed);

// hook_scripts.c

Scripts find_hook_scripts(Resolver *r, const HookSource *source, const HookEntry *entry);
// The first fault by which it fails, or NULL.
const Fault *judge_hook_scripts(Resolver *r, const HookSource *source, const HookEntry *entry);
// What the agent does when the hook exits with that status; 0 if it is not known.
Str hook_failure_effect(const HookRules *rules, const HookEntry *entry, int status);

// hook_windows.c

// What a handler comes to on Windows.
typedef struct {
    Str key, command;
    WindowsShell shell; // Unstated also where there is none
} WindowsRun;

typedef struct {
    Str cause; // Empty if nothing is wrong
    Str cure;
    Str mended; // The whole command; may be empty
    bool fails; // It is sure to exit with an error
} CommandFlaw;

#define PROGRAM_OR_SCRIPT "exe cmd bat ps1 sh py js mjs cjs ts rb"

WindowsRun hook_run_on_windows(Resolver *r, const HookEntry *entry);
// The command in the syntax of sh, as far as finding its scripts needs. Empty if it cannot be.
Str windows_command_for_sh(Arena *arena, WindowsRun run);
// Whether a word starts like %NAME%\path, which only cmd fills in, and the program is another.
bool needs_cmd(ShellWord word, ShellWord program);
// For a command that starts bash or sh by name. It has no cause if there is a bash on PATH.
CommandFlaw missing_bash_flaw(Resolver *r);
// Sets has_powershell_twin, before the entries are judged.
void find_powershell_twins(Resolver *r, HookEntry *entries, size_t count);
// The fault by which it fails on Windows; NULL if there is none, and on other systems.
const Fault *judge_hook_on_windows(Resolver *r, const HookSource *source, const HookEntry *entry);
// A status line is run by the same shell.
void judge_status_line_on_windows(Resolver *r, const Item *settings);

// hook_powershell.c

CommandFlaw powershell_flaw(Resolver *r, Str text, bool is_in_plugin);
