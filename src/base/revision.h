// A git revision as an overlay on its work tree. Nothing is checked out, so no hook or filter runs
// and the work tree is not touched; files are fetched from the user's `git` as they are read.
#pragma once

#include "base/process.h"

// The user's `git` with these space-separated words, in English, and for the repository in `folder`
// alone. `variables` take the place of the context's.
Launch git_launch(const Context *context, Str git, Str folder, Str words, Strs variables);

// What it prints for a question that needs no network. Empty if it is missing or fails.
Str git_answer(const Context *context, Str folder, const char *words);

typedef struct Revision Revision;

// NULL with `error` set if git is missing, or does not know `name`.
Revision *revision_open(const Context *context, Str git_root, Str name, Error *error);
const Overlay *revision_overlay(const Revision *revision);
Str revision_commit(const Revision *revision);
// Submodules whose old commit is not at hand, and that therefore seem empty.
Strs revision_gaps(const Revision *revision);
// Fails if any file could not be fetched.
Error revision_close(Revision *revision);
