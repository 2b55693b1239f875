// The steps that operations share: open the project, resolve the loadout, check it. Each returns
// NULL or false once it has put an error in the result.
#pragma once

#include "ops/operation.h"
#include "ops/report.h"
#include "project/project.h"
#include "remote/model.h"
#include "resolve/resolve.h"

// The real path of --root.
bool find_root(const Context *context, const Request *request, Result *result, Str *root);
// An empty id gives NULL.
bool find_harness(Arena *arena, Str id, Result *result, const Harness **harness);

// Its warnings become notices. Its `error` is left for the caller.
Project *open_project(const Context *context, const Request *request, Result *result);
// The same for a view, to which that error is one more notice.
Project *open_project_leniently(const Context *context, const Request *request, Result *result);
void add_project_warnings(Arena *arena, const Project *project, Result *result);
// Fails if its settings or its acks cannot be used.
bool require_sound_project(const Project *project, Result *result);

// What --root, --global and --no-home say, with no optional work.
ResolveOptions options_in_scope(const Project *project, const Request *request);

// Adds what --with and --alone say.
bool take_as_installed(const Context *context, const Request *request, ResolveOptions *options,
                       Result *result);
// A sentence for someone who asks a view about an author's folder without --with; else empty.
Str hint_at_with(const Context *context, const Request *request);

// With the servers' stored tools. `options` says only which optional work is wanted. Without a
// project in it, that is opened leniently.
const Loadout *load_loadout(const Context *context, const Request *request, ResolveOptions options,
                            Result *result);

// Runs only the checks with these space-separated ids.
Findings run_named_checks(const Loadout *loadout, const ProjectSettings *settings, const char *ids);

// All that `scan` finds.
Report *examine(const Context *context, const Request *request, Result *result);
// The same for what `lint` is given. The loadout's project is the first target's.
Report *examine_targets(const Context *context, const Request *request, Strs paths, Result *result);
// Those that --lint, --catalog and the REFs among the arguments ask for.
Report *examine_requested(const Context *context, const Request *request, Result *result);

// `fix` for the findings of a report. The request's arguments are REFs.
void fix_findings(const Context *context, const Request *request, const Report *report,
                  Result *result);

// Leaves only the findings that --base does not have, and sets the report's `base`.
Error compare_with_base(const Request *request, Report *report, Strs *notices);

// outside.c: the two steps that may leave the disk, --mcp-connect and --deep.

typedef struct {
    Model *model; // NULL without --deep
    size_t most_calls;
} Deep;

// Fails before anything is scanned if --deep cannot work. A bad --max-calls exits with
// `usage_code`.
bool prepare_deep(const Context *context, const Request *request, const Project *project,
                  int usage_code, Deep *deep, Result *result);
typedef struct {
    bool connects;   // They are asked for now, and stored; otherwise the stored ones are used
    bool for_checks; // Their text is scanned
} ToolOptions;

void add_tools(const Loadout *loadout, ToolOptions options, Strs *notices);

// Judges the overlaps under --deep, and applies the stored verdicts.
void apply_model_verdicts(const Deep *deep, Report *report);
