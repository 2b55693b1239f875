// .gitignore rules: as Pi obeys them inside its skill folders, and as git does.
#pragma once

#include "base/folder.h"

typedef struct IgnoreRule IgnoreRule;

// `outer` plus the rules in the ignore files of `folder`, which was reached as `path`.
const IgnoreRule *ignore_rules_in(const Folders *folders, const Folder *folder, Str path,
                                  bool nested, const IgnoreRule *outer);
// The file whose rule excludes `path`; empty if none does.
Str ignoring_file(Arena *arena, const IgnoreRule *rules, Str path, bool is_folder);

// The rules that git has in force in one folder.
typedef struct GitIgnore GitIgnore;

// `outer` may be NULL.
GitIgnore *git_ignore_new(Arena *arena, const GitIgnore *outer);
// One line of a file whose rules are for `folder`.
void git_ignore_add(Arena *arena, GitIgnore *ignore, Str folder, Str line);
// `outer` plus all the lines of such a file.
const GitIgnore *git_ignore_with(Arena *arena, const Overlay *overlay, Str file, Str folder,
                                 const GitIgnore *outer);
// For the path itself, whatever holds for the folders above it. The work done is added to `tries`.
bool git_ignores(const GitIgnore *ignore, Str path, bool is_folder, size_t *tries);
