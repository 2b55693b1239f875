// .gitignore rules, for the agent that obeys them inside its skill folders.
#pragma once

#include "base/folder.h"

typedef struct IgnoreRule IgnoreRule;

// `outer` plus the rules in the ignore files of `folder`, which was reached as `path`.
const IgnoreRule *ignore_rules_in(const Folders *folders, const Folder *folder, Str path,
                                  bool nested, const IgnoreRule *outer);
// The file whose rule excludes `path`; empty if none does.
Str ignoring_file(Arena *arena, const IgnoreRule *rules, Str path, bool is_folder);
