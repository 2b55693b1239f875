// The steps that operations share: open the project, resolve the loadout, check it. Each returns
// NULL or false once it has put an error in the result.
#pragma once

#include "ops/operation.h"
#include "ops/report.h"
#include "project/project.h"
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

// With the servers' stored tools. `options` says only which optional work is wanted. Without a
// project in it, that is opened leniently.
const Loadout *load_loadout(const Context *context, const Request *request, ResolveOptions options,
                            Result *result);

// All that `scan` finds.
Report *examine(const Context *context, const Request *request, Result *result);
// The same for what `lint` is given. The loadout's project is the first target's.
Report *examine_targets(const Context *context, const Request *request, Strs paths, Result *result);
// Those that --lint, --catalog and the REFs among the arguments ask for.
Report *examine_requested(const Context *context, const Request *request, Result *result);

// Leaves only the findings that --base does not have, and sets the report's `base`.
bool compare_with_base(const Context *context, const Request *request, Report *report,
                       Result *result);
